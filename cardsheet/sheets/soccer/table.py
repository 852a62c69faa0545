"""The Table sheet: every league table, live."""

from __future__ import annotations

from cardsheet.season import views
from cardsheet.season.model import League, Season, Zone
from cardsheet.sheets.alerts import ALERT, POINTER, Warnings
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import Expr, F, cases, join
from cardsheet.sheets.layout.printing import page_breaks, page_width
from cardsheet.sheets.layout.spec import (
    SYNC,
    Column,
    Formula,
    Highlight,
    SheetSpec,
    first_letters,
    helper,
    width_for,
)
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.codes import TEAMS_A_TABLE
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.sheets.workings.qualifiers import Qualifiers
from cardsheet.sheets.workings.ranking import Ranking
from cardsheet.sheets.workings.sheet import Workings
from cardsheet.xlsx.edits import Pages, Style, Value

_FORM = ("Form", *(f"Form {n}" for n in range(2, views.FORM_LENGTH + 1)))
_CHIP = Style(bold=True, colour=styles.MUTED, align="centerContinuous", bottom=styles.RULE)
_TOTALS = {"GD": styles.SIGNED, "Pts": styles.STRONG}
_NOTE = Column("Note", 24, styles.REMARK)
_COLUMNS = (
    Column("Pos", 5, styles.NUMBER),
    Column("Team", 26, styles.STRONG_LABEL),
    *(Column(header, 5, _TOTALS.get(header, styles.NUMBER)) for header in views.TOTALS),
    *(Column(header, 2.9, _CHIP, under="" if header == "Form" else "Form") for header in _FORM),
    _NOTE,
    *map(helper, ("Line", "Zone", "Row")),
)
MARK_COLUMN = len(_COLUMNS) + 1
_AT = first_letters(_COLUMNS)
_ZONES = {
    Zone.CHAMPION: ("gold", styles.GOLD),
    Zone.PROMOTION: ("green", styles.GREEN),
    Zone.THROUGH: ("green", styles.GREEN),
    Zone.MAYBE_THROUGH: ("blue", styles.BLUE),
    Zone.PLAY_OFF: ("blue", styles.BLUE),
    Zone.RELEGATION: ("red", styles.RED),
}
_WIDEST_NAME = 30
_LONGEST_SIDEWAYS = 21
UNDECIDED = f"The teams marked ? need a tie-break: run {SYNC}"
_CHIPS = f"{_AT[_FORM[0]]}1:{_AT[_FORM[-1]]}5000"

SHEET = SheetSpec(
    "table",
    "Table",
    highlights=(
        ALERT,
        *(
            Highlight(_CHIPS, f'{_AT[_FORM[0]]}1="{letter}"', fill=fill, colour=colour)
            for letter, fill, colour in (("W", styles.GREEN, styles.PITCH), ("L", styles.RED, styles.ALERT))
        ),
        *(
            Highlight(f"A1:{_AT['Pts']}5000", f'${_AT["Zone"]}1="{zone}"', fill=fill)
            for zone, (_, fill) in _ZONES.items()
        ),
    ),
)


def _columns_for(season: Season) -> list[Column]:
    """Where a table is too long for a page on its side, Note gives up the width that long names take."""
    widths = {"Team": min(width_for([team.name for team in season.facts.teams.values()]), _WIDEST_NAME)}
    if any(len(league.standings) > _LONGEST_SIDEWAYS for league in season.leagues.values()):
        others = sum(widths.get(each.header, each.width) for each in _COLUMNS[: _COLUMNS.index(_NOTE)])
        widths[_NOTE.header] = min(_NOTE.width, int(page_width(landscape=False) - others))
    return [column._replace(width=widths.get(column.header, column.width)) for column in _COLUMNS]


def write(book: Workbook, season: Season, workings: Workings, warnings: Warnings) -> None:
    """A lone table's header is frozen. Several are printed so that none is split between two pages."""
    if not book.wants(SHEET, needed=bool(season.leagues)):
        return
    columns, sizes = _columns_for(season), [len(league.standings) for league in season.leagues.values()]
    pages = Pages(sum(column.width for column in columns if not column.hidden) > page_width(landscape=False))
    breaks = page_breaks(sizes, landscape=pages.landscape)
    sheet = book.panels(
        SHEET._replace(freeze="A4" if len(sizes) == 1 else None, page_breaks=breaks), MARK_COLUMN
    )
    for key, ranking in workings.rankings.tables.items():
        league = ranking.league
        panel = sheet.panel(str(key), columns, len(league.standings), captions=2)
        row = panel.own("Row")
        formulas = {
            header: F.INDEX(ranking.cells(header), row) for header in ("Pos", "Team", *views.TOTALS, "Note")
        }
        formulas |= {
            header: F.MID(F.INDEX(ranking.cells("Form"), row), at, 1) for at, header in enumerate(_FORM, 1)
        }
        formulas["Row"] = F.MATCH(panel.own("Line"), ranking.cells("Line"), 0)
        thirds = _thirds_from(league, workings)
        zones = {thirds.best_slots[0].of - 1: _zone_of_a_third(ranking, thirds, row)} if thirds else {}
        panel.show(_rows(league), formulas, sheet.signatures, {"Zone": zones})
        progress = _progress(ranking, workings.names, thirds)
        subtitle = warnings.subtitle(key, warnings.uncounted_row(key), progress)
        panel.caption(
            [(league.competition.name, styles.TITLE), (subtitle, styles.SUBTITLE)], sheet.signatures
        )
        boxed = [header for header in ("Pos", "Team", *views.TOTALS) if header in panel.columns]
        if boxed:
            panel.fit_table(f"cardsheet_table_{key}", boxed, create=panel.is_new, is_ledger=False)
    book.dress(sheet.canvas, highlights=[POINTER], pages=pages)


def _thirds_from(group: League, workings: Workings) -> Qualifiers | None:
    """The qualifiers of the cup that may take this group's third."""
    cup = workings.ties.qualifiers.get(group.competition.format.parent or 0)
    place = cup.best_slots[0].of if cup and cup.best_slots else 0
    return (
        cup if group.competition.rules.up < place <= sum(not s.withdrawn for s in group.standings) else None
    )


def _zone_of_a_third(ranking: Ranking, thirds: Qualifiers, row: Expr) -> Expr:
    team = F.INDEX(ranking.cells("Slot"), row) % TEAMS_A_TABLE
    decided = F.IF(thirds.is_through(team), Zone.THROUGH.value, "")
    return F.IF(thirds.best_are_known, decided, Zone.MAYBE_THROUGH.value)


def _rows(league: League) -> list[tuple[Value, ...]]:
    ids = sorted(line.team.id for line in league.standings)
    return [
        (
            line.position,
            line.team.name,
            *views.totals(line.record),
            *(views.form(line.record)[n : n + 1] for n in range(views.FORM_LENGTH)),
            line.note,
            at,
            line.zone.value if line.zone else "",
            ids.index(line.team.id) + 1,
        )
        for at, line in enumerate(league.standings, 1)
    ]


def _key(*zones: Zone) -> str:
    return "".join(f"  ·  {_ZONES[zone][0]}: {zone}" for zone in zones)


def _progress(ranking: Ranking, names: TeamNames, thirds: Qualifiers | None) -> Formula:
    league, state = ranking.league, ranking.state
    zones = dict.fromkeys(line.zone for line in league.standings if line.zone)
    sure, unsure = _key(*(zone for zone in zones if zone is not Zone.MAYBE_THROUGH)), _key(Zone.MAYBE_THROUGH)
    key = join(sure, F.IF(thirds.best_are_known, "", unsure)) if thirds else sure
    crowned = Zone.CHAMPION in zones
    title = F.IF(state("Champion") > 0, join(": ", names.name(state("Champion")), " are champions"), "")
    formula = cases(
        (F.SUM(ranking.cells("Doubt")) > 0, UNDECIDED),
        (state("Complete").eq(1), join("Final table", title if crowned else "", key)),
        otherwise=join(state("Played"), " of ", state("Due"), " matches played", key),
    )
    value = f"{ranking.played} of {ranking.due} matches played"
    if league.complete:
        value = (
            f"Final table: {league.champion.name} are champions"
            if crowned and league.champion
            else "Final table"
        )
    return Formula(formula.text, value + sure + (unsure if thirds and Zone.MAYBE_THROUGH in zones else ""))
