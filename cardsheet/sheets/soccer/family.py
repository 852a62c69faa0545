"""The Family sheet: the standings of the people round the table, their teams, and their earlier seasons."""

from __future__ import annotations

from collections.abc import Sequence

from cardsheet.season import owners
from cardsheet.season.model import Season
from cardsheet.season.owners import OwnerStanding
from cardsheet.sheets.alerts import ALERT, STALE
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import Expr, F, cases, total
from cardsheet.sheets.layout.panels import PanelSheet
from cardsheet.sheets.layout.spec import Column, Formula, Highlight, SheetSpec, helper, width_for
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.sheets.workings.owners import RESULTS, Owners
from cardsheet.xlsx.edits import Pages, Value

FINISHES = "owner-finish"
"""The key of the earlier seasons on the hidden sheet."""
_TOTALS = (*(Column(header, 6, styles.NUMBER) for header in ("P", *RESULTS)), Column("Pts", 7, styles.STRONG))
_AVERAGE = Column("A match", 10, styles.NUMBER._replace(number_format="0.00"))
_MARK_COLUMN = 13
_NOTE = f"{owners.POINTS}, in every league and cup. Penalties are a draw."
_WIDEST_NAME = 34
SHEET = SheetSpec(
    "family",
    "Family",
    optional=True,
    extra=True,
    highlights=(ALERT, Highlight("A1:H5000", 'AND($A1=1,N($H1)>0,$I1<>"")', fill=styles.GOLD)),
)


def write(book: Workbook, season: Season, people: Owners | None, names: TeamNames, warning: Formula) -> None:
    facts = season.facts
    if not book.wants(SHEET, needed=bool(people or facts.owner_finishes)):
        return
    sheet, everyone = book.panels(SHEET, _MARK_COLUMN), owners.everyone(facts)
    sheet.arrange([len(everyone), sum(len(each.teams) for each in everyone), len(facts.owner_finishes)])
    owner = Column("Owner", _width([each.name for each in everyone]), styles.STRONG_LABEL)
    wide = _width([team.name for team in facts.teams.values()])
    if people:
        _standings(sheet, season, people, (owner, Column("Teams", wide, styles.LABEL)), warning)
        _teams(sheet, season, people, (owner, Column("Team", wide, styles.LABEL)), names)
    if facts.owner_finishes:
        _earlier(sheet, season, (owner, Column("Season", wide, styles.TEXT)))
    book.dress(sheet.canvas, pages=Pages(landscape=False))


def _standings(
    sheet: PanelSheet, season: Season, people: Owners, named: Sequence[Column], warning: Formula
) -> None:
    lines, ever = owners.standings(season), {line.owner: line.points for line in owners.all_time(season)}
    numbers = {person.name: at for at, person in enumerate(owners.everyone(season.facts), 1)}
    columns = (
        *(Column("Pos", 6, styles.NUMBER), *named, *_TOTALS, _AVERAGE),
        *(Column("All seasons", 13, styles.NUMBER), helper("Line"), helper("Row")),
    )
    panel = sheet.panel("standings", columns, len(lines), captions=2)
    note = cases((people.is_stale, STALE), (warning.expr.ne(""), warning.expr), otherwise=_NOTE)
    subtitle = Formula(note.text, warning.value or _NOTE)
    panel.caption([("Family standings", styles.TITLE), (subtitle, styles.SUBTITLE)], sheet.signatures)

    def theirs(header: str) -> Expr:
        return F.INDEX(people.people.cells(header, elsewhere=True), panel.own("Row"))

    formulas = {header: theirs(header) for header in ("Pos", "Owner", "Teams", "P", *RESULTS, "Pts")} | {
        "A match": F.IF(theirs("P") > 0, theirs("Pts") / theirs("P"), ""),
        "All seasons": theirs("Earlier") + theirs("Pts"),
        "Row": F.MATCH(panel.own("Line"), people.people.cells("Line", elsewhere=True), 0),
    }
    rows: list[tuple[Value, ...]] = [
        (
            line.position,
            line.owner,
            len(line.teams),
            *_totals(line),
            line.points / line.played if line.played else "",
            ever[line.owner],
            at,
            numbers[line.owner],
        )
        for at, line in enumerate(lines, 1)
    ]
    panel.show(rows, formulas, sheet.signatures)


def _teams(
    sheet: PanelSheet, season: Season, people: Owners, named: Sequence[Column], names: TeamNames
) -> None:
    teams = [team for person in owners.everyone(season.facts) for team in person.teams]
    panel = sheet.panel("teams", (Column("No.", 6, styles.QUIET), *named, *_TOTALS), len(teams))
    panel.caption([("Our teams", styles.TITLE)], sheet.signatures)
    own: dict[str, dict[int, Expr]] = {
        header: {at: people.teams.cell(team.id, header, elsewhere=True) for at, team in enumerate(teams)}
        for header in ("Owner", *RESULTS)
    }
    own["Team"] = {at: names.of(team.id) for at, team in enumerate(teams)}
    won, drawn, lost = map(panel.own, RESULTS)
    formulas = {"P": total((won, drawn, lost)), "Pts": won * owners.WIN + drawn * owners.DRAW}
    tallies = owners.tally(season.played)
    rows: list[tuple[Value, ...]] = [
        (at, t.owner, t.name, *_totals(OwnerStanding(t.owner, (), *tallies[t.id])))
        for at, t in enumerate(teams, 1)
    ]
    panel.show(rows, formulas, sheet.signatures, own)


def _earlier(sheet: PanelSheet, season: Season, named: Sequence[Column]) -> None:
    finishes = list(season.facts.owner_finishes.values())
    columns = (Column("Pos", 6, styles.NUMBER), *named, *_TOTALS, Column("Trophies", 10, styles.NUMBER))
    panel = sheet.panel("earlier", columns, len(finishes))
    panel.caption([("Earlier seasons", styles.TITLE)], sheet.signatures)
    rows: list[tuple[Value, ...]] = [
        (
            f.position,
            f.owner,
            f.season,
            *_totals(OwnerStanding(f.owner, (), f.won, f.drawn, f.lost)),
            f.trophies,
        )
        for f in finishes
    ]
    panel.show(rows, {}, sheet.signatures)


def _totals(line: OwnerStanding) -> tuple[int, ...]:
    return line.played, line.won, line.drawn, line.lost, line.points


def _width(names: list[str]) -> float:
    return min(width_for(names), _WIDEST_NAME)
