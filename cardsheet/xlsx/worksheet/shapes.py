"""Cuts rows in plain form into their shape and what their cells store.

Most rows of a long sheet have one of a few shapes. Once a shape has been common, a pattern made from one of
its rows reads the others whole, which is twice as fast as reading them cell by cell.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress

from cardsheet.xlsx.refs import column_number

ROW_START = b'<row r="'
_CELL = re.compile(
    rb"""
    <c\ r="([A-Z]++)[0-9]++" ([^>]*+)>
    (?: (<f[^>]*+)> (?:[^<]*+</f>|) |)
    (?: (?: <v[^>]*+> | <is><t[^>]*+>(?=[^<]*+</t></is>) | (?=<is[ >]) ) (<is[ >].*?</is> | [^<]*+) |)
    """,
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTES = re.compile(rb'(?: s="([0-9]++)")?(?: t="(\w++)")?')
_COMMON = 50
"""A pattern repays its making after about 150 rows. A shape seen this often is taken to have that many."""
_MOST_PATTERNS = 6


class RowShape:
    """Which cells of a row have formulas, which have values, and the styles and kinds of those."""

    def __init__(
        self,
        letters: Sequence[bytes],
        attributes: Sequence[bytes],
        formula_tags: Sequence[bytes | None],
        filled: Sequence[bool | None],
    ) -> None:
        """`filled` is False for a cell that stores an empty value, and None for one that stores nothing."""
        columns = [column_number(name.decode()) for name in letters]
        self.formula_columns = tuple(compress(columns, formula_tags))
        self.has_groups = any(b' ref="' in tag for tag in formula_tags if tag)
        """Whether it starts a shared or an array formula."""
        self.columns = list(compress(columns, filled))
        self.types = list(map(_style_and_kind, compress(attributes, filled)))
        self.width = max(
            (x for x, is_filled in zip(columns, filled, strict=True) if is_filled is not None), default=0
        )
        self.sightings = 0


@lru_cache(maxsize=1024)
def _style_and_kind(attributes: bytes) -> tuple[int, bytes]:
    style, kind = _ATTRIBUTES.findall(attributes)[0]
    return int(style or 0), kind


CutRow = tuple[int, RowShape, Sequence[bytes]]
"""A row's number, its shape, and what is stored in each of the shape's `columns`. Rich text stays as XML."""


class RowCutter:
    """It learns the shapes of one sheet."""

    def __init__(self) -> None:
        self._shapes: dict[object, RowShape] = {}
        self._patterns: deque[tuple[re.Pattern[bytes], RowShape]] = deque(maxlen=_MOST_PATTERNS)

    def cut(self, xml: bytes) -> Iterator[CutRow]:
        at = 0
        while at < len(xml):
            for pattern, shape in self._patterns:
                if found := pattern.match(xml, at):
                    at, groups = found.end(), found.groups()
                    yield int(groups[0]), shape, groups[1:]
                    break
            else:
                end = xml.find(ROW_START, at + 1)
                row = xml[at:end] if end > 0 else xml[at:]
                at += len(row)
                yield self._cell_by_cell(row)

    def _cell_by_cell(self, row: bytes) -> CutRow:
        number, pieces = row[len(ROW_START) : row.index(b'"', len(ROW_START))], _CELL.split(row)
        letters, attributes, formula_tags, stored = (tuple(pieces[group::5]) for group in (1, 2, 3, 4))
        filled = tuple([None if content is None else bool(content) for content in stored])
        key = letters, attributes, formula_tags, filled
        shape = self._shapes.get(key) or self._shapes.setdefault(key, RowShape(*key))
        contents = tuple(filter(None, stored))
        shape.sightings += 1
        if shape.sightings == _COMMON:
            pattern = _pattern_like(row)
            if (found := pattern.match(row)) and found.groups() == (number, *contents):
                self._patterns.appendleft((pattern, shape))
        return int(number), shape, contents


def _pattern_like(row: bytes) -> re.Pattern[bytes]:
    """It matches a row that differs only in its number, its formulas' text and what its cells store."""
    pattern = re.escape(row)
    for part, wildcard in (
        (rb'(<row\\ r=")[0-9]+', rb"\1([0-9]++)"),
        (rb'(<c\\ r="[A-Z]+)[0-9]+', rb"\1[0-9]++"),
        (rb"(<f\b[^>]*>)[^<]*", rb"\1[^<]*+"),
        (rb"(<[vt]\b[^>]*>)[^<]+", rb"\1([^<]++)"),
    ):
        pattern = re.sub(part, wildcard, pattern)
    return re.compile(pattern)
