"""A worksheet's XML in plain form, with its rows indexed and its cells found."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain, compress

from cardsheet.xlsx import markup
from cardsheet.xlsx.refs import column_number
from cardsheet.xlsx.worksheet.plain import PlainSheet

_CELL = re.compile(
    rb"""
    <c\ r="([A-Z]++)[0-9]++" (?:\ s="([0-9]++)"|) (?:\ t="(\w++)"|) [^>]*+>
    (?: (<f)[^>]*+> (?:[^<]*+</f>|) |)
    (?: (?: <v[^>]*+> | <is><t[^>]*+>(?=[^<]*+</t></is>) | (?=<is[ >]) ) (<is[ >].*?</is> | [^<]*+) |)
    """,
    re.VERBOSE | re.DOTALL,
)

FoundCell = tuple[bytes, bytes, bytes, bytes, bytes]
"""A cell's column letters, style and kind, whether it has a formula, and what it stores. Any may be empty."""


class SheetXml:
    """A read-only sheet. `frame` is the sheet with its rows taken out, and `numbers` are its rows'."""

    def __init__(self, data: bytes, part: str) -> None:
        """From any program's XML. A sheet that is not sound is a `WorkbookError`."""
        plain = PlainSheet(data, part)
        self.part, self.frame, self.numbers = part, plain.frame, plain.numbers
        self._data, self._starts = plain.data, plain.starts
        self._rows_by_formulas: Mapping[tuple[bytes, ...], Sequence[int]] | None = None

    def row(self, number: int) -> bytes:
        """Empty for one that is not there."""
        return bytes(self.between(number, number + 1))

    def between(self, first: int, stop: int) -> memoryview:
        """The XML of the rows from `first` up to, but not including, `stop`."""
        start, end = (self._starts[bisect_left(self.numbers, number)] for number in (first, stop))
        return memoryview(self._data)[start:end]

    def mentions(self, pattern: re.Pattern[bytes]) -> set[int]:
        """The rows whose XML matches."""
        found = pattern.finditer(self._data, self._starts[0], self._starts[-1])
        return {self.numbers[bisect_right(self._starts, each.start()) - 1] for each in found}

    def cells(self) -> Iterator[tuple[int, list[FoundCell]]]:
        """Each row's number and cells. The formulas are noted on the way, to save a second pass."""
        rows_by_formulas = defaultdict(list)
        for number, start, end in zip(self.numbers, self._starts, self._starts[1:], strict=False):
            if cells := _CELL.findall(self._data, start, end):
                columns, _, _, formulas, _ = zip(*cells, strict=True)
                rows_by_formulas[tuple(compress(columns, formulas))].append(number)
                yield number, cells
        self._rows_by_formulas = rows_by_formulas

    @property
    def formula_texts(self) -> str:
        """Every formula, run together."""
        rows = memoryview(self._data)[self._starts[0] : self._starts[-1]]
        return markup.decode(b" ".join(re.findall(rb"<f[^>]*+>([^<]++)", rows)))

    @cached_property
    def formula_rows(self) -> Mapping[int, Set[int]]:
        """By column, the rows that hold a formula. Columns that are filled alike share one set."""
        if self._rows_by_formulas is None:
            for _ in self.cells():
                pass
        groups = self._rows_by_formulas or {}
        groups_in = defaultdict(list)
        for columns in groups:
            for column in columns:
                groups_in[column_number(column.decode())].append(columns)
        sets = {
            alike: frozenset(chain.from_iterable(groups[columns] for columns in alike))
            for alike in set(map(tuple, groups_in.values()))
        }
        return {column: sets[tuple(alike)] for column, alike in groups_in.items()}
