"""Finds the user's formulas whose stored values a patch may have made untrue, and removes those values.

LibreOffice ignores `fullCalcOnLoad` and shows what is stored, but works out any formula that has no value.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import product

from cardsheet.xlsx.book import WorkingCopy
from cardsheet.xlsx.edits import Region, SetCell, SetResult
from cardsheet.xlsx.formulas.sources import Range, Sources
from cardsheet.xlsx.refs import CellRange

_LARGEST_ARRAY = 100_000
"""An array of more cells than this is taken to fill its sheet."""


def _blocks(first: int, last: int) -> Iterator[tuple[int, int]]:
    """Cut a run of rows or columns into a few blocks. Block (n, i) holds each x with (x - 1) >> n == i."""
    start = first - 1
    while start < last:
        level = (last - start).bit_length() - 1
        if start:
            level = min(level, (start & -start).bit_length() - 1)
        yield level, start >> level
        start += 1 << level


class _Readers:
    """The formulas that are not yet known to be stale, filed so that a cell finds its readers at once.

    Comparing each stale cell with each range would take minutes on a long column of running totals.
    """

    def __init__(self) -> None:
        self._formulas: dict[Range, list[Range]] = {}
        self._filed: dict[str, dict[tuple[int, int], dict[tuple[int, int], list[Range]]]] = {}
        """Ranges, by sheet, shape of block and position of block."""

    def add(self, formula: Range, sources: Iterable[Range]) -> None:
        for source in sources:
            self._formulas.setdefault(source, []).append(formula)

    def _file(self, sheet: str) -> None:
        shapes = self._filed[sheet] = defaultdict(lambda: defaultdict(list))
        for source in (source for source in self._formulas if source.sheet == sheet):
            top, left, bottom, right = source.area
            for (tall, down), (wide, across) in product(_blocks(top, bottom), _blocks(left, right)):
                shapes[tall, wide][down, across].append(source)

    def take(self, stale: Range) -> Iterator[Range]:
        """Remove and yield the formulas that read any of `stale`. Nothing can be added after this."""
        sheet, area = stale
        rows = range(area.top, area.bottom + 1)
        if sheet not in self._filed:
            self._file(sheet)
        if len(rows) * len(area.columns) > _LARGEST_ARRAY:
            sources = [source for source in self._formulas if source.sheet == sheet]
        else:
            sources = [
                source
                for (tall, wide), blocks in self._filed[sheet].items()
                for row, column in product(rows, area.columns)
                for source in blocks.pop(((row - 1) >> tall, (column - 1) >> wide), ())
            ]
        for source in sources:
            yield from self._formulas.pop(source, ())


def remove_stale_values(
    book: WorkingCopy,
    ours: Mapping[str, Sequence[Region]],
    edits: Mapping[str, Sequence[SetCell | SetResult]],
) -> None:
    """Remove the stored values that may depend on `ours` or on any other sheet's `edits`.

    Those that the edits have just written are kept.
    """
    sources, readers = Sources(book), _Readers()
    pending: list[Range] = []
    for name in _within_reach(book, sources, ours.keys() | edits.keys()):
        for place, formula in _users_formulas(book, name, ours.get(name, ()), edits.get(name, ())):
            read = sources.of(formula, name)
            if any(source.sheet in ours for source in read) or (book.lost_a_table and "#REF!" in formula):
                pending.append(place)
            else:
                readers.add(place, read)
    stale = set(pending)
    pending += (
        Range(name, CellRange(edit.row, edit.column, edit.row, edit.column))
        for name in edits.keys() - ours.keys()
        for edit in edits[name]
    )
    while pending:
        reached = set(readers.take(pending.pop())) - stale
        stale |= reached
        pending += reached
    _remove_values(book, stale)


def _within_reach(book: WorkingCopy, sources: Sources, ours: Set[str]) -> list[str]:
    """The sheets that may depend on ours. The rest may be large, and are not worth reading closely."""
    reached = set(book.worksheets if book.lost_a_table else ours)
    texts = {name: book.sheet(name).grid.formula_texts for name in book.worksheets if name not in reached}
    while more := [n for n, text in texts.items() if n not in reached and sources.may_read(text, reached)]:
        reached.update(more)
    return [name for name in book.worksheets if name in reached]


def _users_formulas(
    book: WorkingCopy, name: str, regions: Sequence[Region], edits: Sequence[SetCell | SetResult]
) -> Iterator[tuple[Range, str]]:
    """Each formula that is neither in `regions` nor just written, with the cells that it fills."""
    sheet = book.sheet(name)
    columns = defaultdict(set)
    for column, rows in sheet.grid.formula_rows.items():
        for row in set(rows).difference(*(region.rows for region in regions if column in region.columns)):
            columns[row].add(column)
    for edit in edits if columns else ():
        if edit.row in columns:
            columns[edit.row].discard(edit.column)
    for number, found in columns.items():
        cells = sheet.row(number).cells if found else {}
        for column in found:
            if (cell := cells.get(column)) and cell.formula:
                area = cell.array or CellRange(number, column, number, column)
                yield Range(name, area), sheet.formula(cell, number, column)


def _remove_values(book: WorkingCopy, stale: Iterable[Range]) -> None:
    by_row = defaultdict(list)
    for name, area in stale:
        for number in book.sheet(name).row_numbers(area):
            by_row[name, number].append(area)
    for (name, number), areas in by_row.items():
        row = book.sheet(name).row(number)
        for column in (column for area in areas for column in area.columns if column in row.cells):
            row.cells[column] = row.cells[column].with_result()
        book.sheet(name).put(row)
