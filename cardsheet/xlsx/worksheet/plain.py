"""Puts a worksheet's XML into a plain form that can be searched and cut as bytes.

In plain form there are no prefixes, comments or gaps between tags; rows rise; every row and cell starts with
its `r`; and a cell's attributes keep one order. Excel, LibreOffice and openpyxl all write that already, so
one pattern usually proves it. Any other spelling goes through a real parser and is rewritten.
"""

from __future__ import annotations

import codecs
import re
from array import array
from xml.etree.ElementTree import Element

from cardsheet.xlsx import markup
from cardsheet.xlsx.faults import damaged
from cardsheet.xlsx.refs import LAST_COLUMN, LAST_ROW, letters, parse_area

# Groups are made atomic with (?>...), because (...)*+ can match wrongly before Python 3.11.5.
_PLAIN_ROW = re.compile(
    rb"""
    <row\ r="([1-9][0-9]{0,6})" ((?>(?:\ [\w:]++="[^"<>]*+")*))
    (?: \ ?/> | > (?>(?:
        <c\ r="[A-Z]{1,3}+\1" (?:\ s="[0-9]{1,9}+"|) (?:\ t="[a-zA-Z]++"|)
        (?: \ ?/> | (?:\ cm="[0-9]++"|) (?:\ vm="[0-9]++"|) >
            (?: <f (?:\ aca="\w++" (?:\ t="\w++"|) | \ t="\w++" (?:\ aca="\w++"|) |)
                   (?:\ ref="[\w:]++"|) (?:\ ca="\w++"|) (?:\ si="\w++"|) (?:>[^<]*+</f> | \ ?/>) |)
            (?: <v (?:\ xml:space="preserve"|) (?:>[^<]*+</v> | \ ?/>)
              | <is><t (?:\ xml:space="preserve"|) >[^<]*+</t></is> |)
            </c> )
    )*) </row> )
    """,
    re.VERBOSE,
)
_RARE_ENTITY = re.compile(rb"&(?!lt;|gt;|amp;|quot;|apos;)[#\w]*+;?")
_CONTROL_CODES = frozenset(range(32)).difference(b"\t\n\r")
_EMPTY = re.compile(rb"<sheetData ?/>")
_CELL_ATTRIBUTES = {"s": "[0-9]{1,9}", "t": "[a-zA-Z]+", "cm": "[0-9]+", "vm": "[0-9]+", "ph": r"\w+"}
_STRUCTURE = frozenset({"sheetData", "row", "c", "f", "v", "is"})


def _is_plain_text(data: bytes) -> bool:
    """Whether `data` is UTF-8 that XML allows. These searches take a fifth of the time of parsing it."""
    if any(code in data for code in _CONTROL_CODES) or (b"]" in data and b"]]>" in data):
        return False
    try:
        pieces = () if data.isascii() else codecs.iterdecode(markup.slices(data), "utf-8")
        return not any("\ufffe" in piece or "\uffff" in piece for piece in pieces)
    except UnicodeDecodeError:
        return False


class PlainSheet:
    """A sheet that is known to be sound. The row `numbers[i]` is `data[starts[i]:starts[i + 1]]`."""

    def __init__(self, data: bytes, part: str) -> None:
        self.part = part
        self.data = data
        self.numbers = array("L")
        self.starts = array("Q")
        self.frame = b""
        """The sheet with its rows taken out."""
        if not self._index_plain():
            self._rewrite()

    def _index_plain(self) -> bool:
        data = self.data
        start, end = data.find(b"<sheetData>"), data.rfind(b"</sheetData>")
        if 0 <= start < end:
            head, tail, position = (
                data[:start],
                data[end + len(b"</sheetData>") :],
                start + len(b"<sheetData>"),
            )
        elif empty := _EMPTY.search(data):
            head, tail, position, end = data[: empty.start()], data[empty.end() :], 0, 0
        else:
            return False
        self.frame = head + b"<sheetData/>" + tail
        if not markup.is_literal(head):
            return False
        attributes = set()
        while position < end and (row := _PLAIN_ROW.match(data, position, end)):
            self._note_row(int(row[1]), position)
            attributes.add(row[2])
            position = row.end()
        self.starts.append(position)
        if position != end or not _is_plain_text(data):
            return False
        # What the pattern cannot judge goes to a real parser, one of each kind.
        rows = [b'<row r="1"%b/>' % found for found in attributes]
        markup.check([head, *rows, *set(_RARE_ENTITY.findall(data, self.starts[0], end)), tail], self.part)
        self._check_frame(markup.parse(self.frame, self.part))
        return True

    def _note_row(self, number: int, start: int) -> None:
        if not (self.numbers[-1] if self.numbers else 0) < number <= LAST_ROW:
            raise damaged(f"{self.part} has row {number} out of place")
        self.numbers.append(number)
        self.starts.append(start)

    def _check_frame(self, root: Element) -> None:
        holders = [element for element in root.iter() if element.tag.rpartition(":")[2] == "sheetData"]
        if len(holders) != 1 or holders[0] is not root.find("sheetData") or len(holders[0]):
            raise damaged(f"{self.part} is not a worksheet")

    def _rewrite(self) -> None:
        del self.numbers[:], self.starts[:]
        rows = bytearray()

        def take(row: Element) -> None:
            number = markup.integer(row, "r", self.numbers[-1] + 1 if self.numbers else 1)
            self._note_row(number, len(rows))
            rows.extend(self._plain_row(row, number).encode())

        markup.check(markup.slices(self.data), self.part)
        root = markup.parse(self.data, self.part, take)
        self._check_frame(root)
        markup.ensure(root, "sheetData").clear()
        self.starts.append(len(rows))
        self.data, self.frame = bytes(rows), markup.document(root)

    def _plain_row(self, row: Element, number: int) -> str:
        row.attrib.pop("r", None)
        cells, column = [], 0
        for cell in row:
            if cell.tag == "extLst":
                continue
            place = parse_area(cell.get("r") or f"{letters(min(column, LAST_COLUMN) + 1)}{number}")
            if cell.tag != "c" or not place or place != (number, place.left) * 2:
                raise damaged(f"{self.part} has a cell out of place in row {number}")
            column = place.left
            cells.append(self._plain_cell(cell, str(place)))
        return f'<row r="{number}"{markup.spell_attributes(row)}>{"".join(cells)}</row>'

    def _plain_cell(self, cell: Element, place: str) -> str:
        plain = Element("c", r=place)
        for name, pattern in _CELL_ATTRIBUTES.items():
            if value := cell.get(name):
                if not re.fullmatch(pattern, value):
                    raise damaged(f"{self.part} has a broken cell at {place}")
                plain.set(name, value)
        for tag in ("f", "v" if cell.find("is") is None else "is"):
            if (child := cell.find(tag)) is not None:
                nested = [element.tag.rpartition(":")[2] for element in child.iter()][1:]
                if nested and (tag != "is" or _STRUCTURE.intersection(nested)):
                    raise damaged(f"{self.part} has a broken cell at {place}")
                child.tail = None
                plain.append(child)
        return markup.spell(plain)
