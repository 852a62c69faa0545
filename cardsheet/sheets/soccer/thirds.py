"""The Thirds sheet: the groups' third-placed teams, ranked once the groups are over."""

from __future__ import annotations

from cardsheet.season import views
from cardsheet.season.model import Season, Standing, Zone
from cardsheet.season.stages.qualifying import best_through
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import Expr, F, Term, cases, join, look_up
from cardsheet.sheets.layout.panels import Panel
from cardsheet.sheets.layout.spec import (
    Column,
    Formula,
    Highlight,
    SheetSpec,
    first_letters,
    helper,
    width_for,
)
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.sheets.workings.qualifiers import Qualifiers
from cardsheet.sheets.workings.sheet import Workings
from cardsheet.xlsx.edits import Pages, Value

_FIGURES = {"W": styles.NUMBER, "GF": styles.NUMBER, "GD": styles.SIGNED, "Pts": styles.STRONG}
_LIVE = ("Pos", "Id", "Group", *_FIGURES)
_COLUMNS = (
    Column("Pos", 5, styles.NUMBER),
    Column("Team", 26, styles.STRONG_LABEL),
    Column("Group", 14, styles.LABEL),
    *(Column(header, 6, style) for header, style in _FIGURES.items()),
    *map(helper, ("Line", "Id", "Zone", *(f"Last {header}" for header in _LIVE))),
)
_AT = first_letters(_COLUMNS)
_WAITING, _LOTS = "Fills in when the groups are over", "Level teams need lots: type them on Decisions"
SHEET = SheetSpec(
    "thirds",
    "Thirds",
    optional=True,
    extra=True,
    highlights=(Highlight(f"A1:{_AT['Pts']}5000", f'${_AT["Zone"]}1="{Zone.THROUGH}"', fill=styles.GREEN),),
)


def write(book: Workbook, season: Season, workings: Workings) -> None:
    ranked = [each for each in workings.ties.qualifiers.values() if each.best_slots]
    if not book.wants(SHEET, needed=bool(ranked)):
        return
    sheet = book.panels(SHEET, len(_COLUMNS) + 1)
    width = width_for([team.name for team in season.facts.teams.values()])
    columns = [column._replace(width=width) if column.header == "Team" else column for column in _COLUMNS]
    for qualifiers in ranked:
        cup, count = qualifiers.cup, len(qualifiers.groups)
        panel = sheet.panel(str(cup.competition.id), columns, count, captions=2)
        records = [_record(qualifiers, line) for line in cup.best]
        records += [{}] * (count - len(records))
        records = [record | {"Line": at} for at, record in enumerate(records, 1)]
        panel.show_records(records, _formulas(panel, qualifiers, workings.names), sheet.signatures)
        captions = (
            (views.best_placed_title(cup), styles.TITLE),
            (_subtitle(panel, qualifiers), styles.SUBTITLE),
        )
        panel.caption(captions, sheet.signatures)
    book.dress(sheet.canvas, pages=Pages(landscape=False))


def _record(qualifiers: Qualifiers, line: Standing) -> dict[str, Value]:
    group = next(each.league for each in qualifiers.groups if each.league.standing_of(line.team))
    record, is_through = line.record, line.team in best_through(qualifiers.cup.best)
    figures = record.wins, record.goals, record.difference, record.points
    values: tuple[Value, ...] = line.position, line.team.id, group.competition.name, *figures
    live = dict(zip(_LIVE, values, strict=True))
    last = {f"Last {header}": value for header, value in live.items()}
    return {**live, **last, "Team": line.team.name, "Zone": Zone.THROUGH.value if is_through else ""}


def _formulas(panel: Panel, qualifiers: Qualifiers, names: TeamNames) -> dict[str, Expr]:
    """What cardsheet last worked out shows until a group's result is typed on the sheet."""
    own, team = panel.own, panel.own("Id")
    live: dict[str, Term] = dict.fromkeys(_LIVE, "")
    if best := qualifiers.best:

        def on_this_line(header: str) -> Expr:
            return look_up(own("Line"), *(best.cells(each, elsewhere=True) for each in ("Line", header)))

        live = {header: on_this_line(header) for header in _FIGURES}
        live |= {"Pos": on_this_line("Place") + 1, "Id": on_this_line("Team"), "Group": on_this_line("Name")}
    formulas = {}
    for header, formula in live.items():
        last = own(f"Last {header}")
        formulas[header] = F.IF(qualifiers.is_settled, F.IF(last.eq(""), "", last), F.IFERROR(formula, ""))
    return formulas | {
        "Team": F.IF(team.eq(""), "", names.name(team)),
        "Zone": F.IF(team.eq(""), "", F.IF(qualifiers.is_through(team), Zone.THROUGH.value, "")),
    }


def _subtitle(panel: Panel, qualifiers: Qualifiers) -> Formula:
    best, top = qualifiers.cup.best, f"The top {len(qualifiers.best_slots)} go through"
    done = f"{top}  ·  green: through"
    is_empty = join(panel.cell(0, "Id"), "").eq("")
    formula = cases((is_empty, f"{_WAITING}. {top}"), (qualifiers.best_are_known, done), otherwise=_LOTS)
    return Formula(formula.text, done if best_through(best) else _LOTS if best else f"{_WAITING}. {top}")
