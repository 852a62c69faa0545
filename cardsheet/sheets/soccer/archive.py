"""Earlier seasons: the Archive sheet of their final tables, and the Honours sheet worked out from it."""

from __future__ import annotations

from collections.abc import Mapping

from cardsheet.errors import InputError
from cardsheet.season import views
from cardsheet.season.facts import Finish
from cardsheet.sheets.layout.canvas import text_of, whole_number
from cardsheet.sheets.layout.ledger import LedgerSpec
from cardsheet.sheets.layout.roster import Roster
from cardsheet.sheets.layout.spec import Column, SheetSpec
from cardsheet.sheets.layout.styles import NUMBER, QUIET, SIGNED, STRONG_LABEL, TEXT
from cardsheet.sheets.workbook import Workbook
from cardsheet.xlsx.edits import Value

_NUMBERS = {
    "Pos": "position",
    "W": "won",
    "D": "drawn",
    "L": "lost",
    "GF": "goals_for",
    "GA": "goals_against",
    "Pts": "points",
}
LEDGER = LedgerSpec(
    SheetSpec(
        "archive", "Archive", freeze="A2", repeat_header=True, landscape=True, text_columns=("B", "C", "D")
    ),
    (
        Column("No.", 8, QUIET),
        Column("Season", 18, TEXT),
        Column("Competition", 24, TEXT),
        Column("Team", 26, TEXT),
        *(Column(header, 8, NUMBER) for header in _NUMBERS),
    ),
    required=("Season", "Competition", "Team", *_NUMBERS),
    fields={},
)
HONOURS = SheetSpec("honours", "Honours", optional=True)
ALL_TIME = SheetSpec("all-time", "All-time", optional=True, freeze="A3")
_MOST_RESULTS = 100_000


def read(book: Workbook, teams: Roster) -> dict[int, Finish]:
    ledger = book.existing(LEDGER)
    if ledger is None:
        return {}
    finishes = {}
    for key, cell in list(ledger.numbered("No.", ("Team",))):
        faults = len(ledger.problems)
        numbers = [ledger.parsed(key, header, _number, 0) for header in _NUMBERS]
        name = teams.current_name(text_of(cell("Team")))
        if len(ledger.problems) > faults:
            ledger.set_aside(key)
        else:
            finishes[key] = Finish(key, text_of(cell("Season")), text_of(cell("Competition")), name, *numbers)
    return finishes


def write(book: Workbook, old: Mapping[int, Finish], new: Mapping[int, Finish]) -> None:
    if not book.wants(LEDGER.sheet, needed=bool(new)):
        return
    ledger = book.ledger(LEDGER)
    ledger.write(old, new, _cells)
    for key, finish in new.items():
        ledger.put(key, "No.", key)
        ledger.put(key, "Team", finish.team)
    if book.wants(HONOURS):
        view = views.honours_view(new.values())
        styles = TEXT, TEXT, STRONG_LABEL, TEXT
        columns = [Column(header, 26, style) for header, style in zip(view.headers, styles, strict=True)]
        sheet, trophies = book.panels(HONOURS, len(columns) + 1), views.trophies_view(new.values())
        sheet.view("list", view, columns)
        team, *counts = trophies.headers
        sheet.view(
            "trophies", trophies, [Column(team, 26, STRONG_LABEL), *(Column(h, 26, NUMBER) for h in counts)]
        )
    if book.wants(ALL_TIME):
        view = views.all_time_view(new.values())
        special = {"Team": Column("Team", 28, STRONG_LABEL), "GD": Column("GD", 8, SIGNED)}
        special["Division"] = Column("Division", 24, TEXT)
        columns = [special.get(header) or Column(header, 8, NUMBER) for header in view.headers]
        book.panels(ALL_TIME, len(columns) + 1).view("table", view, columns)


def _cells(finish: Finish) -> dict[str, Value]:
    numbers: dict[str, Value] = {header: getattr(finish, field) for header, field in _NUMBERS.items()}
    return {"Season": finish.season, "Competition": finish.competition, **numbers}


def _number(text: str) -> int:
    number = whole_number(text or "0")
    if number is None or abs(number) > _MOST_RESULTS:
        raise InputError(f'"{text}" is not a number that a table could hold.', "Type a whole number.")
    return number
