"""Checks that a zipped spreadsheet (.xlsx or .ods) is safe for calamine, which trusts what it is told."""

from __future__ import annotations

import re
from collections.abc import Mapping
from xml.parsers import expat

from cardsheet import limits
from cardsheet.errors import WorkbookError
from cardsheet.xlsx import markup, values
from cardsheet.xlsx.faults import SAVE_AS, damaged, naming, too_large
from cardsheet.xlsx.parts import unzip
from cardsheet.xlsx.refs import column_number
from cardsheet.xlsx.worksheet.cells import Strings
from cardsheet.xlsx.worksheet.grid import SheetXml


def check_zip(data: bytes, name: str) -> None:
    """Raises `WorkbookError` for a zip that is damaged, past a limit, or holds XML entities."""
    with naming(name):
        parts = unzip(data)
        if any(key.endswith("workbook.bin") for key in parts):
            raise WorkbookError("this is a binary (.xlsb) workbook.", SAVE_AS)
        shared = [part.content for key, part in parts.items() if key.endswith("sharedstrings.xml")]
        items = Strings(max(shared, key=len, default=b"")).items
        sizes = {b"%d" % index: len(item) for index, item in enumerate(items)}
        for content in shared:
            _check_string_count(content)
        for key, part in parts.items():
            content = part.content
            # Any part at all can be named as a sheet, so they are told by what they hold.
            if key == "content.xml":
                _OpenDocument().check(content)
            elif b"sheetData" in content and re.search(rb"<(?:[^<>\s:]*+:)?c[\s/>]", content):
                _check_size(part.entry.name, SheetXml(content, part.entry.name), sizes)


def _check_string_count(shared_strings: bytes) -> None:
    """calamine makes room for as many strings as the part claims to have."""
    for claim in re.findall(rb"""uniqueCount\s*=\s*["']([^"']*)""", shared_strings):
        if not re.fullmatch(rb"[0-9]{0,10}", claim) or int(claim or 0) > limits.SHEET_CELLS:
            raise too_large(f"it claims to hold more than {limits.SHEET_CELLS:,} different texts")


def _check_size(sheet: str, grid: SheetXml, string_sizes: Mapping[bytes, int]) -> None:
    """calamine holds a sheet as a rectangle, with a copy of its shared string in each cell."""
    longest, width, text = max(string_sizes.values(), default=0), 0, 0
    for number, cells in grid.cells():
        if filled := [(column, kind, stored) for column, _, kind, _, stored in cells if stored]:
            width = max(width, *(column_number(column.decode()) for column, _, _ in filled))
            values.check_extent(sheet, number, width)
        text += sum(string_sizes.get(stored, longest) for _, kind, stored in filled if kind == b"s")
    values.check_text(sheet, text)


class _OpenDocument:
    """Measures sheets in which one element may stand for a million rows, columns or spaces.

    calamine holds every sheet of an .ods at once, so their sizes are added up.
    """

    def __init__(self) -> None:
        self._sheet = ""
        self._earlier_cells = self._text = 0
        self._rows = self._columns = self._height = self._width = 0
        self._row_repeats = self._repeats = 1

    def check(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._add_text(len(text))
        markup.run(parser, [content], "content.xml")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if tag == "table":
            self._sheet = attributes.get("table:name", "")
            self._earlier_cells += self._height * self._width
            self._rows = self._height = self._width = 0
        elif tag == "table-row":
            self._row_repeats = _count(attributes, "number-rows-repeated")
            self._rows += self._row_repeats
            self._columns = 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._cell(attributes)
        elif tag == "s":
            self._add_text(_count(attributes, "c"))

    def _cell(self, attributes: dict[str, str]) -> None:
        repeats = _count(attributes, "number-columns-repeated")
        self._columns += repeats
        self._repeats = repeats * self._row_repeats
        content = [value for name, value in attributes.items() if "value" in name or "formula" in name]
        if content:
            self._height, self._width = self._rows, max(self._width, self._columns)
            values.check_extent(self._sheet, self._height, self._width)
            if self._earlier_cells + self._height * self._width > limits.SHEET_CELLS:
                raise too_large(f"its sheets have more than {limits.SHEET_CELLS:,} cells between them")
            self._add_text(sum(map(len, content)))
        else:
            self._repeats = 1

    def _add_text(self, length: int) -> None:
        self._text += length * self._repeats
        values.check_text(self._sheet, self._text)


def _count(attributes: dict[str, str], name: str) -> int:
    """The attribute `name`, under whatever prefix."""
    texts = [text for key, text in attributes.items() if key.rpartition(":")[2] == name]
    if not all(re.fullmatch("[0-9]{1,12}", text) for text in texts):
        raise damaged(f"{name} is not a number")
    return max([1, *map(int, texts)])
