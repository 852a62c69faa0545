"""A sheet's values, as a rectangle from A1."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from cardsheet import limits
from cardsheet.xlsx import dates
from cardsheet.xlsx.book import WorkingCopy
from cardsheet.xlsx.edits import Value
from cardsheet.xlsx.faults import damaged, too_large
from cardsheet.xlsx.refs import column_number, letters
from cardsheet.xlsx.worksheet.cells import read_number, read_text, reader_for

_Reader = Callable[[bytes], Value]
_MOST_REMEMBERED = 5_000


def check_extent(sheet: str, rows: int, columns: int) -> None:
    if rows > limits.SHEET_ROWS or rows * columns > limits.SHEET_CELLS:
        raise too_large(
            f'sheet "{sheet}" reaches row {rows:,} and column {letters(columns)}, and cardsheet reads '
            f"at most {limits.SHEET_ROWS:,} rows or {limits.SHEET_CELLS:,} cells",
            "press Ctrl+End on that sheet, and delete anything that has strayed far from the rest.",
        )


def check_text(sheet: str, size: int) -> None:
    if size > limits.SHEET_TEXT_BYTES:
        raise too_large(f'sheet "{sheet}" holds more than {limits.SHEET_TEXT_BYTES >> 20} MB of text')


def read(book: WorkingCopy, sheet: str) -> Sequence[Sequence[Value]]:
    try:
        return _SheetReader(book, sheet).rows()
    except ValueError as error:
        raise damaged(f'sheet "{sheet}" cannot be read: {error}') from error


class _SheetReader:
    def __init__(self, book: WorkingCopy, sheet: str) -> None:
        self._book, self._sheet = book, sheet
        self._dated = book.styles.dated
        self._shared_text = 0

    def rows(self) -> list[list[Value]]:
        reader, column_of = cache(self._reader), cache(lambda name: column_number(name.decode()))
        rows: list[list[Value]] = []
        width = 0
        for number, cells in self._book.sheet(self._sheet).grid.cells():
            filled = {
                column_of(column): reader(style, kind)(stored)
                for column, style, kind, _, stored in cells
                if stored
            }
            if filled:
                width = max(width, *filled)
                check_extent(self._sheet, number, width)
                rows += ([] for _ in range(number - 1 - len(rows)))
                rows.append([filled.get(column, "") for column in range(1, width + 1)])
        for row in rows:
            row += [""] * (width - len(row))
        return rows

    def _reader(self, style: bytes, kind: bytes) -> _Reader:
        if kind == b"s":
            return self._read_shared
        if kind == b"d":
            return lambda content: dates.from_iso(read_text(content))
        reader = reader_for(kind)
        if reader is read_number and (shown_as := self._dated.get(int(style or 0))):
            return lambda content: dates.from_days(read_number(content), shown_as, self._book.date1904)
        return lru_cache(_MOST_REMEMBERED)(reader)  # most values in a column are repeats

    def _read_shared(self, content: bytes) -> str:
        """Each use counts towards the limit, since each may be copied later."""
        text = self._book.strings.text(content)
        self._shared_text += len(text)
        check_text(self._sheet, self._shared_text)
        return text
