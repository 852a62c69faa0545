"""A file of deals: one match's cards, or its score, on each line.

Unless a column places them, the entries go to the next fixtures in order, so a dropped line would move every
later result to the wrong match. What is not plainly a title or a heading is therefore kept, for the card
parser to accept or refuse.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cardsheet import cards, limits
from cardsheet.errors import CardError, InputError
from cardsheet.importers.cells import DASHES, entry_of, is_comment, key, tidy
from cardsheet.importers.dates import possible_dates
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.grid import HEADER_SEARCH, CellGrid, Row, is_spreadsheet, read_grids, split
from cardsheet.importers.placing import Placing, PlacingColumns
from cardsheet.importers.problems import Problems
from cardsheet.importers.sizes import most_entries
from cardsheet.importers.text import decode, name_of, read_bytes

# Where a file has several of these columns, the earliest here that has a value is the row's entry.
_HEADINGS = (
    "cards",
    "cardsdealt",
    "deal",
    "deals",
    "entry",
    "entries",
    "score",
    "scores",
    "result",
    "results",
)


class DealLine(NamedTuple):
    where: str
    text: str
    placing: Placing = Placing()


def read_deals(source: Path | str, encoding: str | None = None) -> list[DealLine]:
    """Every entry of a text file, a spreadsheet or (for "-") standard input."""
    data, name = read_bytes(source), name_of(source)
    if is_spreadsheet(data):
        return _entries(_choose_sheet(read_grids(data, name, most_entries()), name))
    text = decode(data, name, encoding)
    if re.search(r"(?i)card|deal|entr|score|result", text[:20_000]):
        table = split(text, name, _HEADINGS, most_entries())
        if (header := _header(table)) and not header.is_lone_cell:
            return _entries(table)
    return _entries(_lines(text, name))


def _lines(text: str, name: str) -> CellGrid:
    """Commas and semicolons separate cards as well as cells, so each line stays whole."""
    rows = []
    for number, line in enumerate(most_entries().lines(text, name), 1):
        if number == 1 and re.match(r'(?i)"?sep=.', line):
            continue
        bare = re.sub(r'=?"', " ", line).strip().strip(",;| \t")
        if cell := tidy(bare):
            rows.append(Row(number, (cell,)))
    return CellGrid(name, tuple(rows), unit="line")


def _choose_sheet(grids: Sequence[CellGrid], name: str) -> CellGrid:
    used = [grid for grid in grids if grid.rows]
    likely = [grid for grid in used if _header(grid) or any(map(_might_be_entry, grid.rows[:HEADER_SEARCH]))]
    if len(likely) > 1:
        raise InputError(
            f"several sheets may hold deals ({', '.join(grid.sheet for grid in likely)}).",
            "Save the one that you mean as CSV.",
            kind=ImportFault.SEVERAL_DEAL_SHEETS,
            where=name,
        )
    return (likely or used or [CellGrid(name, ())])[0]


def _header(grid: CellGrid) -> Row | None:
    """The last heading above the first entry, since a title may be the one word "Results"."""
    header = None
    for row in grid.rows[:HEADER_SEARCH]:
        if is_comment(row.first) and row.first != "#":
            continue
        if header and row.cells == header.cells:
            break
        if _entry_columns(row):
            header = row
        elif _might_be_entry(row) or (header and not header.is_lone_cell):
            break
    return header


def _entry_columns(header: Row) -> list[list[int]]:
    """The sets of columns that may hold an entry, best first."""
    keys = [key(cell) for cell in header.cells]
    spread = [column for column, heading in enumerate(keys) if re.fullmatch(r"card\d*", heading)]
    named = []
    for start in (keys.index(heading) for heading in _HEADINGS if heading in keys):
        # One card a column may run on under a single heading.
        stop = next((at for at in range(start + 1, len(keys)) if header.cells[at] != ""), start + 200)
        named.append(list(range(start, stop)))
    if spread and spread[-1] == len(keys) - 1:
        spread += range(len(keys), len(keys) + 200)
    return [spread, *named] if spread else named


def _might_be_entry(row: Row) -> bool:
    if not all(isinstance(cell, str) for cell in row.cells):
        return row.is_lone_cell
    text = " ".join(map(str, row.filled))[: limits.ENTRY_LENGTH]
    if re.search(rf"(?<![\d/:.-])\d\d? ?[{DASHES}:] ?\d\d?(?![\d/:.-])", text) and len(text.split()) < 7:
        return True
    words = re.findall(r"[^\s,;/|]+", text)
    dealt = [word for word in words if _is_cards(word)]
    prose = [word for word in words if word not in dealt and re.search(r"(?i)[eiouy]|[^\x00-\x7f]{2}", word)]
    return not prose or 2 * len(dealt) > len(words) or sum(len(word) > 1 for word in dealt) > 1


def _is_cards(word: str) -> bool:
    try:
        return bool(cards.parse(word))
    except CardError:
        return False


def _is_whole_entry(text: str) -> bool:
    is_score = re.match(rf"\d\d? ?[{DASHES}:] ?\d\d?(?: |$)", text)
    return bool(is_score) or (len(text) >= 6 and _is_cards(text) and not possible_dates(text))


def _title_length(rows: Sequence[Row]) -> int:
    """With no header, a title is words at the top that are set off by a blank row."""
    for at, (row, below) in enumerate(pairwise(rows[:5])):
        if _might_be_entry(row) and not is_comment(row.first):
            break
        if below.number > row.number + 1 and " " in str(row.first):
            return at + 1
    return 0


def _entries(grid: CellGrid) -> list[DealLine]:
    grid.check_length(most_entries())
    header = _header(grid)
    below = grid.rows[grid.rows.index(header) + 1 if header else _title_length(grid.rows) :]
    body = [row for row in below if not (header and row.cells == header.cells)]
    placings = PlacingColumns(grid, header, body)
    choices = _entry_columns(header) if header and not header.is_lone_cell else None
    lines, problems = [], Problems(grid.place)
    gap: Row | None = None
    for row in body:
        if is_comment(row.first) and not placings.is_numbered(row):
            continue
        where = grid.where(row)
        try:
            if text := _entry(row, choices or [range(len(row.cells))]):
                lines.append(DealLine(where, text, placings.read(row)))
            elif row.is_lone_cell and _is_whole_entry(str(row.first)):
                raise InputError("this entry is not in the column of cards.", "Move it there.")
        except InputError as error:
            problems.add(error, where)
            continue
        if not text and not placings.by_number:
            gap = gap or row
        elif gap:
            hint = "Fill it in or remove it: the entries below would go to the wrong matches."
            problems.add(InputError("this row has no cards or score.", hint), grid.where(gap))
            gap = None
    most_entries().check(len(lines), grid.place)
    problems.raise_any()
    if not lines:
        raise InputError(
            "it has no deals in it.", "Put one match's cards or score on each line.", where=grid.place
        )
    return lines


def _entry(row: Row, choices: Sequence[Sequence[int]]) -> str:
    for columns in choices:
        if text := " ".join(entry_of(cell) for cell in map(row.cell, columns) if cell != ""):
            without_comment = re.split(r" #(?![A-Z/0]+[!?]|N/A)", text)[0]
            return entry_of(without_comment.rstrip(",; "))
    return ""
