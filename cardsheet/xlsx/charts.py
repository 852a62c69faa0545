"""Refreshes the copy that each chart stores of the values that it plots."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement

from cardsheet.xlsx import markup
from cardsheet.xlsx.book import WorkingCopy
from cardsheet.xlsx.formulas.references import references
from cardsheet.xlsx.formulas.sources import Range, Sources
from cardsheet.xlsx.parts import CONTENT_TYPES
from cardsheet.xlsx.worksheet.cells import Cell, spell_number

_CONTENT_TYPES = ("drawingml.chart+xml", "chartex+xml")
_COPIES = ("numCache", "strCache", "multiLvlStrCache", "lvl")
_MOST_POINTS = 100_000


def refresh(book: WorkingCopy) -> None:
    """A copy that cannot be worked out is removed, and office programs then go to the cells."""
    sources = Sources(book)
    for part, root in _charts(book):
        refreshed = [_refresh_series(book, sources, holder) for holder in list(root.iter())]
        if any(refreshed):
            book.parts.write(part, markup.document(root))


def _charts(book: WorkingCopy) -> list[tuple[str, Element]]:
    """Each chart that stores a copy, with the name of its part."""
    found = []
    for item in book.parts.tree(CONTENT_TYPES):
        part = item.get("PartName", "").lstrip("/")
        if item.get("ContentType", "").endswith(_CONTENT_TYPES) and part in book.parts:
            xml = book.parts.read(part)
            if any(copy.encode() in xml for copy in _COPIES):
                found.append((part, book.parts.tree(part, markup.parse_as_written)))
    return found


def _children(parent: Element, *names: str) -> list[Element]:
    return [child for child in parent if child.tag.rpartition(":")[2] in names]


def _refresh_series(book: WorkingCopy, sources: Sources, holder: Element) -> bool:
    formula = "".join(child.text or "" for child in _children(holder, "f"))
    copies = _children(holder, *_COPIES) if formula else []
    read = sources.of(formula, next(iter(book.links))) if copies else frozenset()
    if not any(
        sheet.changed_in(area) for name, area in read for sheet in book.changed_sheets if sheet.name == name
    ):
        return False
    named = list(references(formula))
    is_one_range = len(read) == 1 and len(named) == 1 and named[0].area is not None
    for copy in copies:
        if not (is_one_range and _refill(book, copy, *read)):
            holder.remove(copy)
    return True


def _refill(book: WorkingCopy, copy: Element, source: Range) -> bool:
    prefix, colon, kind = copy.tag.rpartition(":")
    name, area = source
    height, width = area.bottom - area.top + 1, len(area.columns)
    if kind not in ("numCache", "strCache") or min(height, width) > 1 or height > _MOST_POINTS:
        return False
    points = [Element(f"{prefix}{colon}ptCount", val=str(height * width))]
    for row in book.sheet(name).rows(area):
        for column in area.columns:
            cell = row.cells.get(column, Cell())
            value = book.strings.value(cell)
            # A label is a number as formatted, which only an office program can tell.
            if (value is None and cell.formula) or (kind == "strCache" and not isinstance(value, str | None)):
                return False
            if isinstance(value, str if kind == "strCache" else float):
                index = row.number - area.top + column - area.left
                points.append(Element(f"{prefix}{colon}pt", idx=str(index)))
                text = spell_number(value) if isinstance(value, float) else markup.to_xstring(str(value))
                SubElement(points[-1], f"{prefix}{colon}v").text = text
    copy[:] = [*_children(copy, "formatCode"), *points, *_children(copy, "extLst")]
    return True
