"""A worksheet's XML in plain form, as runs of rows. Of a sheet that we saved, few are ever in memory."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from cardsheet.xlsx import blocks, markup
from cardsheet.xlsx.blocks import Block, Chunk
from cardsheet.xlsx.refs import column_number

ROWS_START, ROWS_END, NO_ROWS = b"<sheetData>", b"</sheetData>", b"<sheetData/>"
_ROW_START = b'<row r="'
_OPENING_BYTES = len(b'<row r="1048576"')
_BARE_FORMULA = re.compile(rb"<f>[^<]*+</f>")
_FORMULA_WITH_ATTRIBUTES = re.compile(rb"<f [^>]*+(?:(?<=/)>|>[^<]*+</f>)")
_FORMULA_COLUMN = re.compile(rb'<c r="([A-Z]++)[^>]*+><f')


class _Outline(NamedTuple):
    """`rows` are filed by the columns in which they have formulas. A group is a shared or array formula."""

    rows: Mapping[tuple[bytes, ...], Sequence[int]]
    has_groups: bool


def _numbered(xml: bytes) -> Iterator[tuple[int, bytes]]:
    """Each row's number, and its XML from that number on."""
    for rest in xml.split(_ROW_START)[1:]:
        yield int(rest[: rest.index(b'"')]), rest


class RowRun:
    """Rows that lie together, from the one numbered `first`."""

    def __init__(self, first: int, stored: Chunk | Block) -> None:
        self.first, self.stored = first, stored
        self._outline: _Outline | None = None

    def xml(self) -> bytes:
        return self.stored.content() if isinstance(self.stored, Block) else bytes(self.stored)

    @cached_property
    def rows(self) -> Mapping[int, bytes]:
        return {number: _ROW_START + rest for number, rest in _numbered(self.xml())}

    def without_formulas(self) -> bytes:
        """With `<f/>` for each. The `outline` is noted on the way, since this is most of its cost."""
        emptied, has_groups = _BARE_FORMULA.sub(b"<f/>", self.xml()), False
        if b"<f " in emptied:
            emptied, has_groups = _FORMULA_WITH_ATTRIBUTES.sub(b"<f/>", emptied), b' ref="' in emptied
        rows = defaultdict(list)
        for number, rest in _numbered(emptied):
            rows[tuple(_FORMULA_COLUMN.findall(rest))].append(number)
        self._outline = _Outline(rows, has_groups)
        return emptied

    @property
    def outline(self) -> _Outline:
        if self._outline is None:
            self.without_formulas()
        assert self._outline is not None
        return self._outline

    @property
    def last(self) -> int:
        return max((numbers[-1] for numbers in self.outline.rows.values()), default=0)


def in_runs(rows: Iterable[bytes]) -> Iterator[bytes]:
    """Rows, joined into runs of a block's size. A short last one goes with the one before."""
    runs: list[list[bytes]] = [[]]
    size = 0
    for xml in rows:
        if size >= blocks.BLOCK_BYTES:
            runs.append([])
            size = 0
        runs[-1].append(xml)
        size += len(xml)
    if len(runs) > 1 and size < blocks.BLOCK_BYTES // 2:
        runs[-2:] = [runs[-2] + runs[-1]]
    return (b"".join(run) for run in runs if run)


class SheetXml:
    """A read-only sheet. `frame` is the sheet with its rows taken out. There is always at least one run."""

    def __init__(self, part: str, frame: bytes, runs: Sequence[RowRun]) -> None:
        self.part, self.frame, self.runs = part, frame, runs or [RowRun(1, b"")]
        self._firsts = [run.first for run in self.runs]

    @classmethod
    def checked(cls, data: bytes, part: str) -> SheetXml:
        """From any program's XML. A sheet that is not sound is a `WorkbookError`."""
        from cardsheet.xlsx.worksheet.plain import PlainSheet  # here, because its pattern is slow to compile

        plain = PlainSheet(data, part)
        runs, at = [], 0
        while at < len(plain.numbers):
            end = min(bisect_right(plain.starts, plain.starts[at] + blocks.BLOCK_BYTES), len(plain.numbers))
            runs.append(
                RowRun(plain.numbers[at], memoryview(plain.data)[plain.starts[at] : plain.starts[end]])
            )
            at = end
        return cls(part, plain.frame, runs)

    @classmethod
    def as_saved(cls, saved: Sequence[Block], part: str) -> SheetXml | None:
        """From the blocks that `Sheet.chunks` gave, or None for any others.

        Their XML is not checked again: the zip's checksum shows damage, and other programs pack it afresh.
        """
        if len(saved) < 2:
            return None
        head, tail = saved[0].content(), saved[-1].content()
        openings = [re.match(rb'<row r="([0-9]+)"', block.opening(_OPENING_BYTES)) for block in saved[1:-1]]
        if not (head.endswith(ROWS_START) and tail.startswith(ROWS_END) and all(openings)):
            return None
        firsts = [int(opening[1]) for opening in filter(None, openings)]
        if any(earlier >= later for earlier, later in pairwise(firsts)):
            return None
        frame = head.removesuffix(ROWS_START) + NO_ROWS + tail.removeprefix(ROWS_END)
        return cls(part, frame, list(map(RowRun, firsts, saved[1:-1])))

    def run_for(self, row: int) -> RowRun:
        """The one that has this row, or that would have it."""
        return self.runs[max(bisect_right(self._firsts, row) - 1, 0)]

    def row(self, number: int) -> bytes:
        """Empty for one that is not there."""
        return self.run_for(number).rows.get(number, b"")

    @cached_property
    def numbers(self) -> Sequence[int]:
        return sorted(chain.from_iterable(rows for run in self.runs for rows in run.outline.rows.values()))

    @property
    def formula_texts(self) -> str:
        """Every formula, run together."""
        found = (text for run in self.runs for text in re.findall(rb"<f[^>]*+>([^<]++)", run.xml()))
        return markup.decode(b" ".join(found))

    @cached_property
    def formula_rows(self) -> Mapping[int, Set[int]]:
        """By column, the rows that hold a formula. Columns that are filled alike share one set."""
        rows: defaultdict[tuple[bytes, ...], list[int]] = defaultdict(list)
        for run in self.runs:
            for columns, numbers in run.outline.rows.items():
                rows[columns] += numbers
        kinds = list(rows.values())
        kinds_in: defaultdict[bytes, list[int]] = defaultdict(list)
        for kind, columns in enumerate(rows):
            for column in columns:
                kinds_in[column].append(kind)
        sets = {
            alike: frozenset(chain.from_iterable(kinds[kind] for kind in alike))
            for alike in set(map(tuple, kinds_in.values()))
        }
        return {column_number(name.decode()): sets[tuple(alike)] for name, alike in kinds_in.items()}
