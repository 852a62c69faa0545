"""A working copy of one worksheet: the rows that have changed, laid over the original bytes."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from xml.etree.ElementTree import Element

from cardsheet.xlsx import markup
from cardsheet.xlsx.formulas.references import shifted
from cardsheet.xlsx.refs import LAST_COLUMN, LAST_ROW, CellRange, parse_area
from cardsheet.xlsx.worksheet.cells import Cell, XmlRow, spell_formula
from cardsheet.xlsx.worksheet.grid import SheetXml

_BEFORE_COLUMNS = ("sheetPr", "dimension", "sheetViews", "sheetFormatPr")


class Sheet:
    def __init__(self, name: str, grid: SheetXml) -> None:
        self.name = name
        self.grid = grid
        self._rows: dict[int, bytes] = {}
        self._last_column = 1
        self._frame_edited = False

    @property
    def part(self) -> str:
        return self.grid.part

    @property
    def changed(self) -> bool:
        return bool(self._rows) or self._frame_edited

    @cached_property
    def frame(self) -> Element:
        """Everything but the rows. Changes to it are kept only once `edit_frame` has been called."""
        return markup.parse(self.grid.frame, self.part)

    def edit_frame(self) -> Element:
        self._frame_edited = True
        return self.frame

    def row(self, number: int) -> XmlRow:
        """A copy, to change and `put` back."""
        return XmlRow.parse(number, self._rows.get(number) or self.grid.row(number))

    def row_numbers(self, area: CellRange) -> list[int]:
        """Those rows of an area that were in the file or have been written since."""
        known, span = self.grid.numbers, range(area.top, area.bottom + 1)
        before = known[bisect_left(known, area.top) : bisect_right(known, area.bottom)]
        few, many = (span, self._rows) if len(span) < len(self._rows) else (self._rows, span)
        return sorted({*before, *(number for number in few if number in many)})

    def rows(self, area: CellRange) -> Iterator[XmlRow]:
        return map(self.row, self.row_numbers(area))

    def put(self, row: XmlRow) -> None:
        if row == XmlRow.parse(row.number, self.grid.row(row.number)):
            self._rows.pop(row.number, None)
        else:
            self._rows[row.number] = row.spell()
            self._last_column = max([self._last_column, *row.cells])

    def changed_in(self, area: CellRange) -> bool:
        for number in self._rows.keys() & self.row_numbers(area):
            old, new = XmlRow.parse(number, self.grid.row(number)).cells, self.row(number).cells
            if any(area.holds(number, column) for column, _ in old.items() ^ new.items()):
                return True
        return False

    def mentions(self, pattern: re.Pattern[bytes]) -> list[int]:
        """The rows whose XML matches."""
        since = {number for number, xml in self._rows.items() if pattern.search(xml)}
        return sorted(self.grid.mentions(pattern).difference(self._rows) | since)

    def blank(self, row: XmlRow, column: int) -> Cell:
        """A cell that is not in the file still shows its row's style, or else its column's."""
        style = row.style if row.attributes else None
        return Cell(self._column_styles.get(column, 0) if style is None else style)

    @cached_property
    def _column_styles(self) -> dict[int, int]:
        styles: dict[int, int] = {}
        for run in self.frame.findall("cols/col")[:LAST_COLUMN]:
            first = max(markup.integer(run, "min"), next(reversed(styles), 0) + 1)
            last = min(markup.integer(run, "max"), LAST_COLUMN)
            styles |= dict.fromkeys(range(first, last + 1), markup.integer(run, "style"))
        return styles

    def set_column(self, column: int, width: float, hidden: bool) -> None:
        """One `<col>` may describe a run of columns, which is then split around this one."""
        runs = self.frame.findall("cols/col")
        spans = [(markup.integer(run, "min"), markup.integer(run, "max"), run) for run in runs]
        own = next((span for span in spans if span[0] <= column <= span[1]), (column, column, Element("col")))
        first, last, old = own
        if markup.flag(old, "hidden") == hidden and old.get("width", "").removesuffix(".0") == f"{width:g}":
            return
        new = Element("col", old.attrib, width=f"{width:g}", customWidth="1", hidden=f"{hidden:d}")
        new.attrib.pop("bestFit", None)
        pieces = [(first, column - 1, old), (column, column, new), (column + 1, last, old)]
        pieces = sorted([span for span in spans if span is not own] + pieces, key=lambda span: span[0])
        markup.ensure(self.edit_frame(), "cols", _BEFORE_COLUMNS)[:] = [
            Element("col", run.attrib, min=str(low), max=str(high)) if run in (old, new) else run
            for low, high, run in pieces
            if low <= high
        ]

    @cached_property
    def _group_heads(self) -> dict[tuple[int, int], Cell]:
        """The cells, as first read, whose formula serves a range: shared formulas and arrays."""
        return {
            (number, column): cell
            for number in sorted(self.grid.mentions(re.compile(rb' ref="')))
            for column, cell in XmlRow.parse(number, self.grid.row(number)).cells.items()
            if cell.formula_attribute(b"ref")
        }

    @cached_property
    def _masters(self) -> dict[str, tuple[int, int, str]]:
        return {
            cell.formula_attribute(b"si"): (*place, cell.formula_text)
            for place, cell in self._group_heads.items()
            if cell.formula_attribute(b"t") == "shared"
        }

    @cached_property
    def arrays(self) -> list[CellRange]:
        """The array formulas, as first read, that fill more than one cell."""
        areas = (cell.array for cell in self._group_heads.values())
        return [area for area in areas if area and area[:2] != area[2:]]

    def formula(self, cell: Cell, row: int, column: int) -> str:
        """A cell's formula, spelt out even if it only shares another's."""
        text = cell.formula_text
        if text or not (master := self._masters.get(cell.formula_attribute(b"si"))):
            return text
        return shifted(master[2], row - master[0], column - master[1])

    def unshare(self, groups: Iterable[str]) -> None:
        """Give each cell that shares one of these formulas its own, because their master is gone."""
        groups = set(groups)
        for number in self.mentions(re.compile(rb' si="')) if groups else ():
            row = self.row(number)
            for column, cell in row.cells.items():
                if cell.formula_attribute(b"si") in groups:
                    row.cells[column] = cell._replace(
                        formula=spell_formula(self.formula(cell, number, column), number)
                    )
            self.put(row)

    def chunks(self) -> Iterator[markup.Chunk]:
        """The sheet's XML, in pieces."""
        self._grow_dimension()
        frame = markup.document(self.frame) if self._frame_edited else self.grid.frame
        head, _, tail = frame.partition(b"<sheetData/>")
        yield head + b"<sheetData>"
        done = 0
        for number, xml in sorted(self._rows.items()):
            yield self.grid.between(done + 1, number)
            yield xml
            done = number
        yield self.grid.between(done + 1, LAST_ROW + 1)
        yield b"</sheetData>" + tail

    def _grow_dimension(self) -> None:
        for dimension in self.frame.findall("dimension") if self._rows else ():
            written = CellRange(min(self._rows), 1, max(self._rows), self._last_column)
            grown = str(written.joined(parse_area(dimension.get("ref", "")) or written))
            if grown != dimension.get("ref"):
                self.edit_frame()
                dimension.set("ref", grown)
