"""Rows of cells, from delimited text or from a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from cardsheet import limits
from cardsheet.errors import InputError
from cardsheet.importers.cells import Cell, key, tidy
from cardsheet.importers.sizes import RowLimit
from cardsheet.importers.text import OLE, ZIP
from cardsheet.xlsx.refs import letters

HEADER_SEARCH = 50
"""How many rows may come before the header."""
_DELIMITERS = "\t;,|"


class Row(NamedTuple):
    """A row with something in it, numbered as the user sees it. It stops at its last value."""

    number: int
    cells: tuple[Cell, ...]
    underlined: bool = False

    def cell(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def with_cell(self, column: int, cell: Cell) -> Row:
        before = [self.cell(at) for at in range(column)]
        return self._replace(cells=(*before, cell, *self.cells[column + 1 :]))

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]

    @property
    def first(self) -> Cell:
        return self.filled[0] if self.cells[0] == "" else self.cells[0]

    @property
    def is_lone_cell(self) -> bool:
        return len(self.cells) - self.cells.count("") == 1


@dataclass(frozen=True)
class CellGrid:
    name: str
    rows: tuple[Row, ...]
    sheet: str = ""
    too_long: bool = False
    unit: str = "row"

    def check_length(self, limit: RowLimit) -> None:
        limit.check_rows(limit.rows + 1 if self.too_long else len(self.rows), self.place)

    def without(self, numbers: Container[int]) -> CellGrid:
        return replace(self, rows=tuple(row for row in self.rows if row.number not in numbers))

    @property
    def place(self) -> str:
        return f'{self.name}, sheet "{self.sheet}"' if self.sheet else self.name

    def where(self, row: Row, column: int | None = None) -> str:
        if column is None or self.unit != "row":
            return f"{self.place}, {self.unit} {row.number}"
        return f"{self.place}, cell {letters(column + 1)}{row.number}"


def is_spreadsheet(data: bytes) -> bool:
    return data.startswith((ZIP, OLE))


def read_grids(data: bytes, name: str, limit: RowLimit, sheet: str | None = None) -> list[CellGrid]:
    """A spreadsheet's visible sheets, or the one that is named.

    A sheet past the limit is not read to its end, which is a fault only in the sheet that gets chosen.
    """
    from cardsheet.importers.spreadsheet import read_sheets

    sheets = read_sheets(data, name, sheet, limit)
    return [replace(grid_of(name, title, rows, limit.rows + 1), too_long=cut) for title, rows, cut in sheets]


def grid_of(name: str, sheet: str, rows: Iterable[Iterable[object]], most: int | None = None) -> CellGrid:
    """From a sheet's values, starting at A1."""
    return CellGrid(name, tuple(islice(_rows(enumerate(rows, 1), name), most)), sheet)


def split(text: str, name: str, headings: Container[str], limit: RowLimit) -> CellGrid:
    """Delimited text. The delimiter is the one that brings out most of `headings`, or else most columns."""
    if re.match(r"(?i)\s*<(?:!doctype|html|\?xml|table)", text):
        raise InputError(
            "it is a web page or XML.", "Open it in a spreadsheet, and save it as xlsx or CSV.", where=name
        )
    lines = limit.lines(text, name)
    if declared := re.fullmatch(r'(?i)"?sep=(.)"?[,;\t]*', lines[0]):
        lines[0], delimiter = "", declared[1]
    else:
        sample = text[:20_000].split("\n")
        delimiter = max(_DELIMITERS, key=lambda delimiter: _fit(sample, delimiter, headings))
    if sum(line.rstrip(delimiter).count(delimiter) + 1 for line in lines) > limit.cells:
        raise InputError(f"it has more than {limit.cells:,} cells.", "Split it.", where=name)
    try:
        return CellGrid(name, tuple(_rows(_records(lines, delimiter), name)))
    except (csv.Error, ValueError) as error:
        raise InputError(f"it is not a table ({error}).", "Save it as CSV or xlsx.", where=name) from error


def _fit(sample: Sequence[str], delimiter: str, headings: Container[str]) -> tuple[int, int, int]:
    records = [cells for _, cells in islice(_records(sample, delimiter), 2 * HEADER_SEARCH) if len(cells) > 1]
    known = max((sum(key(cell) in headings for cell in cells[:200]) for cells in records), default=0)
    return known, len(records), max(Counter(map(len, records)).values(), default=0)


def _records(lines: Sequence[str], delimiter: str) -> Iterable[tuple[int, list[str]]]:
    def records() -> Iterator[list[str]]:
        ended = (f"{line}\n" for line in lines)
        return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)

    try:
        if any('"' in line for line in lines):
            deque(records(), maxlen=0)  # a trial run that keeps nothing
    except csv.Error:
        return _line_by_line(lines, delimiter)
    return enumerate(records(), 1)


def _line_by_line(lines: Sequence[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """With a stray quotation mark about, no cell may run on and swallow the lines below it."""
    for number, line in enumerate(lines, 1):
        if line.count('"') % 2:
            yield number, line.split(delimiter)
        else:
            yield number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _is_ruled_line(cells: list[Cell]) -> bool:
    """The dashes under a title, or under the header of a Markdown table."""
    return str(cells[-1])[-1] in "-=:+" and all(re.fullmatch(r"|[-=:+ ]{3,}", str(cell)) for cell in cells)


def _rows(records: Iterable[tuple[int, Iterable[object]]], name: str) -> Iterator[Row]:
    tidied = lru_cache(maxsize=10_000, typed=True)(tidy)  # most cells of a long list are repeats
    row = None
    for number, values in records:
        cells = list(map(tidied, values))
        while cells and cells[-1] == "":
            cells.pop()
        if len(cells) > limits.IMPORT_COLUMNS:
            what = f"row {number} has more than {limits.IMPORT_COLUMNS:,} cells."
            raise InputError(what, "Check that it is the right file.", where=name)
        if cells and _is_ruled_line(cells):
            row = row._replace(underlined=True) if row else None
        elif cells:
            if row:
                yield row
            row = Row(number, tuple(cells))
    if row:
        yield row
