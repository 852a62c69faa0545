"""XML as Office needs it kept.

Names are held as they are written, with their prefixes and `xmlns` attributes, because `mc:Ignorable` and
`Requires` refer to prefixes by name and ElementTree's own reader would rename them. The one exception is the
root's namespace, which becomes the default one: `<x:row>` is read, and written back, as `<row>`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from cardsheet import limits
from cardsheet.xlsx.faults import damaged, has_entities, too_large

Chunk = bytes | memoryview

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

_DEEPEST = 100
_SLICE = 2**18
_NEEDS_CODE = "[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})"
_CODE = re.compile("_x([0-9A-Fa-f]{4})_")
_ENTITY = re.compile("&(?:(lt|gt|amp|quot|apos)|#([0-9]{1,6})|#x0*([0-9A-Fa-f]{1,5}));")
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}


def to_xstring(text: str) -> str:
    """Office writes what XML cannot hold as `_x001F_`, and so has to disguise text that looks like that."""
    if "_x" not in text and text.isprintable():
        return text
    return re.sub(_NEEDS_CODE, lambda found: f"_x{ord(found[0]):04X}_", text)


def from_xstring(text: str) -> str:
    if "_x" not in text:
        return text
    halves = _CODE.sub(lambda found: chr(int(found[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def encode(text: str) -> bytes:
    """Any text, as the content of an element."""
    return _escape(to_xstring(text)).encode()


def decode(content: bytes) -> str:
    text = content.decode(errors="replace").replace("\r\n", "\n")
    return from_xstring(_ENTITY.sub(_character, text) if "&" in text else text)


def _character(entity: re.Match[str]) -> str:
    name, decimal, hexadecimal = entity.groups()
    return _NAMED[name] if name else chr(int(decimal) if decimal else int(hexadecimal, 16))


def run(parser: expat.XMLParserType, chunks: Iterable[Chunk], part: str) -> None:
    """Put a whole part through `parser`, refusing entities and anything that is not well formed."""

    def refuse(*_: object) -> None:
        raise has_entities(part)

    parser.StartDoctypeDeclHandler = refuse
    parser.buffer_text = True
    try:
        for chunk in chunks:
            parser.Parse(chunk)
        parser.Parse(b"", True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # The last two: an unknown encoding.
        raise damaged(f"{part}: {error}") from error


def check(chunks: Iterable[Chunk], part: str) -> None:
    run(expat.ParserCreate(namespace_separator=" "), chunks, part)


def check_prolog(chunks: Iterable[Chunk], part: str) -> None:
    """Refuse a DOCTYPE, in any encoding, without reading past the place where one can stand."""

    def stop(*_: object) -> None:
        raise StopIteration

    parser = expat.ParserCreate()
    parser.StartElementHandler = stop
    with suppress(StopIteration):
        run(parser, chunks, part)


def slices(data: bytes) -> Iterator[bytes]:
    """For expat and decoders, which copy all that they are given."""
    return (data[start : start + _SLICE] for start in range(0, len(data), _SLICE))


class _TreeReader:
    def __init__(self, part: str, take_row: Callable[[Element], None] | None) -> None:
        self.builder = TreeBuilder()
        self._part = part
        self._take_row = take_row
        self._open: list[tuple[Element, tuple[str, ...]]] = []
        """Each open element, with the prefixes that mean the default namespace inside it."""
        self._held = 0
        self._held_before_row = 0

    def read(self, data: bytes) -> Element:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.builder.data
        run(parser, slices(data), self._part)
        return self.builder.close()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._open:
            prefixes = self._open[-1][1]
            if "xmlns" in attributes and attributes["xmlns"] != self._open[0][0].get("xmlns"):
                prefixes = ()
        else:
            prefixes = self._adopt_namespace(tag, attributes)
        if prefixes and tag.startswith(prefixes):
            tag = tag.partition(":")[2]
        if tag == "row":
            self._held_before_row = self._held
        self._held += 1
        if self._held > limits.XML_ELEMENTS or len(self._open) > _DEEPEST:
            raise too_large(f"{self._part} holds more XML than any workbook needs")
        self._open.append((self.builder.start(tag, attributes), prefixes))

    def _adopt_namespace(self, tag: str, attributes: dict[str, str]) -> tuple[str, ...]:
        if ":" in tag:
            attributes.setdefault("xmlns", attributes.get(f"xmlns:{tag.partition(':')[0]}", ""))
        same = (name for name, value in attributes.items() if value == attributes.get("xmlns"))
        return tuple(f"{name.removeprefix('xmlns:')}:" for name in same if name.startswith("xmlns:"))

    def end(self, _: str) -> None:
        element = self._open.pop()[0]
        self.builder.end(element.tag)
        if self._take_row and element.tag == "row" and self._open and self._open[-1][0].tag == "sheetData":
            self._take_row(element)
            self._open[-1][0].remove(element)
            self._held = self._held_before_row


def parse(data: bytes, part: str, take_row: Callable[[Element], None] | None = None) -> Element:
    """With `take_row`, a sheet's rows are handed over one by one and left out of the tree."""
    return _TreeReader(part, take_row).read(data)


class _LiteralReader(_TreeReader):
    def _adopt_namespace(self, tag: str, attributes: dict[str, str]) -> tuple[str, ...]:
        return ()


def parse_as_written(data: bytes, part: str) -> Element:
    """Like `parse`, but the root's prefix is kept too."""
    return _LiteralReader(part, None).read(data)


def spell_attributes(element: Element) -> str:
    if not element.attrib:
        return ""
    pairs = ((name, _escape(value).replace('"', "&quot;")) for name, value in element.items())
    return "".join(f' {name}="{value}"' for name, value in pairs).replace("\n", "&#10;").replace("\t", "&#9;")


def spell(element: Element) -> str:
    inside = _escape(element.text) if element.text else ""
    if len(element):
        inside += "".join([spell(e) + _escape(e.tail) if e.tail else spell(e) for e in element])
    opening = f"<{element.tag}{spell_attributes(element)}"
    return f"{opening}>{inside}</{element.tag}>" if inside else f"{opening}/>"


def document(root: Element) -> bytes:
    return DECLARATION + spell(root).encode()


def is_literal(data: bytes) -> bool:
    """Whether XML is UTF-8 with no comments, CDATA or instructions, so that every "<" starts a tag."""
    other_encoding = b"\0" in data[:4] or re.match(rb"""[^>]*encoding=["'](?!(?i:utf-8))""", data)
    return not other_encoding and b"<!" not in data and data.find(b"<?", len(b"\xef\xbb\xbf<")) < 0


def ensure(parent: Element, tag: str, after: Collection[str] = ()) -> Element:
    """The child `tag`. A new one follows any children named in `after`: Excel insists on their order."""
    child = parent.find(tag)
    if child is None:
        child = Element(tag)
        parent.insert(max((i + 1 for i, other in enumerate(parent) if other.tag in after), default=0), child)
    return child


def discard(parent: Element, *tags: str) -> None:
    parent[:] = [child for child in parent if child.tag not in tags]


def integer(element: Element, attribute: str, default: int = 0) -> int:
    text = element.get(attribute)
    if text is None:
        return default
    digits = text.strip()
    if not (digits.isascii() and digits.isdecimal() and len(digits) <= 10):
        raise damaged(f"{attribute} of a <{element.tag}> is not a number")
    return int(text)


def flag(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")
