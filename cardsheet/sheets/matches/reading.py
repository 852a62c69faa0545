"""The Matches sheet, read into facts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from cardsheet import limits, names
from cardsheet.errors import InputError, WorkbookError
from cardsheet.season.facts import Match
from cardsheet.sheets.layout.canvas import text_of, whole_number
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.roster import Roster
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.matches.changes import last_number
from cardsheet.sheets.matches.line_ups import LineUps
from cardsheet.sheets.matches.rows import PLACEHOLDER, MatchCells, MatchReader
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.codes import TEAMS_A_TABLE
from cardsheet.xlsx.edits import Value

_BLANKS = ("", "", "")
_HEADERS = (
    *(*col.LEDGER.required, "Date", "Venue", "Handicap", "Dealt"),
    *(*col.GOALS, col.SEEN, *col.SLOTS, col.CHANGED, col.SCORE, col.LINE_UP),
)
"""In the order of the fields of `MatchCells`."""


def read(
    book: Workbook, teams: Roster, competitions: Roster, planned: Mapping[int, Match]
) -> dict[int, Match]:
    """`planned` are the matches of a ready-made workbook, which has spare rows after them."""
    ledger = book.ledger(col.LEDGER)
    rows = dict(_rows(ledger))
    if planned:
        rows = _in_use(ledger, rows, planned)
    if len(rows) > limits.MATCHES:
        what = f"it has {len(rows):,} matches, and the most is {limits.MATCHES:,}."
        raise WorkbookError(what, "Spread them over two workbooks.", where=ledger.canvas.name)
    _follow_renames(list(rows.values()), teams)
    line_ups = LineUps(book, planned)
    reader, ties = MatchReader(book, teams, competitions, line_ups), line_ups.ties
    matches = {
        key: reader.match(key, row) for key, row in _numbered(ledger, rows, max([last_number(book), *ties]))
    }
    # A bracket cannot do without one of its matches, so a deleted row comes back, unless the whole cup went.
    running = {match.competition for match in matches.values()}
    for key, tie in ties.items():
        if key not in matches and tie.competition in running:
            matches[key] = tie
            book.notes.append(f"Match {key} is back on {ledger.canvas.name}, because its cup needs it.")
    return matches


def _rows(ledger: Ledger) -> Iterator[tuple[int, MatchCells]]:
    """Every row that is meant as a match. One that only holds a note or a total is not."""
    for number, cells in ledger.cells_under(*_HEADERS):
        row = MatchCells(*cells)
        numbered = isinstance(row.number, int | float) and (row.home, row.away, row.competition) != _BLANKS
        meant = numbered or (row.home != "" and row.away != "") or text_of(row.cards)
        if meant and (row.home, row.away, row.cards) != ("Home", "Away", "Cards"):  # a repeated header
            yield number, row


def _in_use(
    ledger: Ledger, rows: dict[int, MatchCells], planned: Mapping[int, Match]
) -> dict[int, MatchCells]:
    """A ready-made workbook's rows, with their rounds filled in. The spare ones are to be rubbed out."""
    used, formulas = {}, ledger.canvas.formula_rows([ledger.columns["Home"], ledger.columns["Away"]])
    for at, row in rows.items():
        if match := planned.get(whole_number(row.number) or 0):
            # Its formulas may not have been worked out since the names were typed.
            typed = {
                side: getattr(row, side.lower())
                for side in ("Home", "Away")
                if at not in formulas[ledger.columns[side]]
            }
            used[at] = structs.replace(
                row, round=match.round, home=typed.get("Home", ""), away=typed.get("Away", "")
            )
        elif text_of(row.cards):
            used[at] = row
        else:
            ledger.clear(at, [header for header in ledger.spec if header != "Notes"], unstyle=True)
    return used


def _numbered(
    ledger: Ledger, rows: dict[int, MatchCells], last_used: int
) -> Iterator[tuple[int, MatchCells]]:
    """A row with no number gets the one that it had, or else the next. A repeated number is a problem."""
    numbers = {
        at: number if 0 < (number := whole_number(row.number) or 0) <= col.HIGHEST_NUMBER else 0
        for at, row in rows.items()
    }
    taken = set(numbers.values())
    free = max([last_used, *taken])
    for at, row in rows.items():
        key = numbers[at]
        if not key:
            was = whole_number(text_of(row.seen).partition("|")[0])
            key = was if was and 0 < was <= col.HIGHEST_NUMBER and was not in taken else free + 1
            free = max(free, key)
            taken.add(key)
        if key in ledger.rows:
            ledger.rows[-at] = at
            what = f"match {key} is already in row {ledger.rows[key]}, so this row does not count."
            ledger.report(
                -at, "Match", InputError(what, "Delete the row, or clear this cell to make it a new match.")
            )
        else:
            ledger.rows[key] = at
            yield key, row


def _follow_renames(rows: Sequence[MatchCells], teams: Roster) -> None:
    """A team whose name was replaced in every one of its matches, and nowhere else, has been renamed."""
    strangers = {
        name
        for name in {cell for row in rows for cell in (row.home, row.away)}
        if not teams.id_of(text_of(name))
    }
    if all(PLACEHOLDER.fullmatch(text_of(name)) for name in strangers):
        return
    now: dict[int, Counter[Value]] = {}
    for row in rows:
        for name, slot in ((row.home, row.home_slot), (row.away, row.away_slot)):
            now.setdefault(abs(whole_number(slot) or 0) % TEAMS_A_TABLE, Counter())[name] += 1
    for team, spellings in now.items():
        (name, count), *others = spellings.items()
        if (
            team in teams.names
            and name in strangers
            and count > 1
            and not others
            and not teams.id_of(text_of(name))
        ):
            try:
                teams.rename(team, names.checked(text_of(name)))
            except InputError:
                continue  # each cell is reported as an unknown team
