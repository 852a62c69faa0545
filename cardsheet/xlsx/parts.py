"""A package's parts, with the relationships and content types that tie them together."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from cardsheet.xlsx import archive, markup
from cardsheet.xlsx.archive import Unpacked
from cardsheet.xlsx.faults import damaged

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"


class Relationship(NamedTuple):
    """A relationship to another part. `kind` is the last word of its type, such as `worksheet`."""

    id: str
    kind: str
    target: str


def unzip(data: bytes) -> dict[str, Unpacked]:
    """Every part, checked, under its name in lower case: names in a package ignore case."""
    found = {}
    for entry in archive.entries(data):
        part = found[entry.name.lower()] = Unpacked(entry)
        if _is_xml(part):
            markup.check_prolog(markup.slices(part.content), entry.name)
    return found


def _is_xml(part: Unpacked) -> bool:
    return part.entry.size > 0 and part.entry.name.lower().endswith((".xml", ".rels"))


def links_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def link_id(element: Element) -> str:
    """An element's `r:id`, whatever the prefix."""
    return next((value for name, value in element.items() if name.endswith(":id")), "")


class Parts:
    """A working copy of a package. The originals are never changed, so many copies can share them."""

    def __init__(self, originals: Mapping[str, Unpacked]) -> None:
        self._originals = originals
        self._names = {key: original.entry.name for key, original in originals.items()}
        self._written: dict[str, bytes] = {}
        self._trees: dict[str, Element] = {}
        self._edited: set[str] = set()

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._names

    @property
    def changed(self) -> bool:
        return bool(self._written or self._edited)

    def read(self, part: str) -> bytes:
        key = part.lower()
        if key not in self._names:
            raise damaged(f"{part} is missing")
        if key in self._edited:
            return markup.document(self._trees[key])
        return self._written[key] if key in self._written else self._originals[key].content

    def tree(self, part: str, parse: Callable[[bytes, str], Element] = markup.parse) -> Element:
        """A part to look at. Changes to it are kept only once `edit` has been called."""
        key = part.lower()
        if key not in self._trees:
            self._trees[key] = parse(self.read(part), part)
        return self._trees[key]

    def edit(self, part: str) -> Element:
        root = self.tree(part)
        self._edited.add(part.lower())
        return root

    def add(self, like: str, content_type: str, content: bytes) -> str:
        """Add a part named `like`, or else the same with a free number, and return its name."""
        stem, extension = posixpath.splitext(like)
        numbered = (f"{re.sub('[0-9]+$', '', stem)}{n}{extension}" for n in count(1))
        part = like if self._is_free(like) else next(filter(self._is_free, numbered))
        self.write(part, content)
        self._forget_content_type(part)
        SubElement(self.edit(CONTENT_TYPES), "Override", PartName=f"/{part}", ContentType=content_type)
        return part

    def _is_free(self, part: str) -> bool:
        return part not in self and part.lower() not in self._originals and links_part(part) not in self

    def write(self, part: str, content: bytes) -> None:
        key = part.lower()
        self._names.setdefault(key, part)
        self._written[key] = content
        self._trees.pop(key, None)
        self._edited.discard(key)

    def _forget_content_type(self, part: str) -> None:
        types = self.edit(CONTENT_TYPES)
        types[:] = [item for item in types if item.get("PartName", "").lower() != f"/{part.lower()}"]

    def content_type(self, part: str) -> str:
        types, key = self.tree(CONTENT_TYPES), part.lower()
        own = [item for item in types if item.get("PartName", "").lower() == f"/{key}"]
        default = [item for item in types if item.get("Extension", "").lower() == key.rpartition(".")[2]]
        return next((item.get("ContentType", "") for item in own + default), "")

    def links(self, source: str, kind: str | None = None) -> list[Relationship]:
        """The links from a part, or from "" for the package itself, leaving out those to web addresses."""
        if links_part(source) not in self:
            return []
        root, found = self.tree(links_part(source)), []
        if len({item.get("Id") for item in root} - {None, ""}) != len(root):
            raise damaged(f"the links in {links_part(source)} are broken")
        for item in root:
            its_kind = item.get("Type", "").rpartition("/")[2]
            if item.get("TargetMode") != "External" and kind in (None, its_kind):
                path = posixpath.join(
                    "/", posixpath.dirname(source), item.get("Target", "").replace("\\", "/")
                )
                target = posixpath.normpath(path).lstrip("/")
                found.append(
                    Relationship(item.get("Id", ""), its_kind, target if target in self else unquote(target))
                )
        return found

    def edit_links(self, source: str) -> Element:
        part = links_part(source)
        if part not in self:
            self.write(part, markup.document(Element("Relationships", xmlns=_RELATIONSHIPS)))
            if not self.content_type(part).endswith("relationships+xml"):
                content_type = "application/vnd.openxmlformats-package.relationships+xml"
                SubElement(self.edit(CONTENT_TYPES), "Default", Extension="rels", ContentType=content_type)
        return self.edit(part)

    def link(self, source: str, kind: str, target: str) -> dict[str, str]:
        """Link two parts, and return the attributes by which an element of `source` refers to the link."""
        root = self.edit_links(source)
        taken = {item.get("Id") for item in root}
        free = next(name for n in count(len(taken) + 1) if (name := f"rId{n}") not in taken)
        relative = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(source)}")
        SubElement(root, "Relationship", Id=free, Type=f"{OFFICE}/{kind}", Target=relative)
        return {"xmlns:r": OFFICE, "r:id": free}

    def remove(self, source: str, link: Relationship) -> None:
        """Remove a link and the part that it leads to."""
        root = self.edit_links(source)
        root[:] = [item for item in root if item.get("Id") != link.id]
        for part in (link.target, links_part(link.target)):
            self._names.pop(part.lower(), None)
            self._forget_content_type(part)

    def check(self, besides: Iterable[str]) -> None:
        """Refuse a package in which any XML is not well formed."""
        skipped = {part.lower() for part in besides}
        for key, part in self._originals.items():
            if _is_xml(part) and key not in skipped:
                markup.check(markup.slices(part.content), part.entry.name)

    def zipped(self, replacements: Mapping[str, Iterable[markup.Chunk]]) -> bytes:
        """The whole package. `replacements` come in pieces, so that a large sheet is never copied whole."""
        pieces = {part.lower(): chunks for part, chunks in replacements.items()}
        entries = []
        for key, name in self._names.items():
            if key in pieces or key in self._edited or key in self._written:
                entries.append(archive.deflated(name, pieces[key] if key in pieces else [self.read(name)]))
            else:
                entries.append(self._originals[key].entry)
        return archive.pack(entries)
