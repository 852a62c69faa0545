"""A working copy of a workbook: its sheets, names, strings and styles, found through their relationships."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from xml.etree.ElementTree import Element

from cardsheet.errors import WorkbookError
from cardsheet.xlsx import markup
from cardsheet.xlsx.archive import Unpacked
from cardsheet.xlsx.faults import SAVE_AS, damaged
from cardsheet.xlsx.parts import CONTENT_TYPES, Parts, Relationship, link_id
from cardsheet.xlsx.styles import Styles
from cardsheet.xlsx.worksheet.cells import Strings
from cardsheet.xlsx.worksheet.grid import SheetXml
from cardsheet.xlsx.worksheet.sheet import Sheet

BEFORE_NAMES = ("sheets", "functionGroups", "externalReferences")
_SHEET_KINDS = ("worksheet", "chartsheet", "dialogsheet", "xlMacrosheet", "xlIntlMacrosheet")


class WorkingCopy:
    def __init__(
        self, originals: Mapping[str, Unpacked], grids: Mapping[str, SheetXml] | None = None
    ) -> None:
        """`grids` are the sheets that another copy has indexed already."""
        self.parts = Parts(originals)
        self.part = self._find_workbook()
        self.grids = dict(grids or {})
        self.links = self._find_sheets()
        """By sheet name, in the order of the tabs."""
        self.lost_a_table = False
        self._sheets: dict[str, Sheet] = {}
        properties = self.root.find("workbookPr")
        self.date1904 = properties is not None and markup.flag(properties, "date1904")

    def _find_workbook(self) -> str:
        if "content.xml" in self.parts:
            raise WorkbookError("this is an OpenDocument file, not an Excel workbook.", SAVE_AS)
        documents = self.parts.links("", "officeDocument")
        if not documents or CONTENT_TYPES not in self.parts:
            raise WorkbookError("this is a zip file, not an Excel workbook.", "choose the .xlsx file itself.")
        part = documents[0].target
        if part.endswith(".bin"):
            raise WorkbookError("this is a binary (.xlsb) workbook.", SAVE_AS)
        root = self.parts.tree(part)
        if root.tag != "workbook":
            raise WorkbookError("this Office document is not a workbook.", "choose an .xlsx file.")
        if "purl.oclc.org" in root.get("xmlns", ""):
            raise WorkbookError('this workbook is saved as "Strict Open XML".', SAVE_AS)
        if root.get("xmlns") != markup.MAIN:
            raise damaged(f"{part} is not a workbook")
        return part

    def _find_sheets(self) -> dict[str, Relationship]:
        by_id = {link.id: link for link in self.parts.links(self.part) if link.target in self.parts}
        tabs = self.root.findall("sheets/sheet")
        links = {}
        for tab in tabs:
            name, link = markup.from_xstring(tab.get("name", "")), by_id.get(link_id(tab))
            if link and link.kind in _SHEET_KINDS:
                links[name] = link
            elif not link_id(tab) and tab.get("state") == "veryHidden":  # An Excel 95 macro module.
                links[name] = Relationship("", "module", "")
            else:
                raise damaged(f'sheet "{name}" is missing')
        targets = [link.target.lower() for link in links.values() if link.id]
        if not targets or len(links) != len(tabs) or len(set(targets)) != len(targets):
            raise damaged("its list of sheets is broken")
        return links

    @property
    def root(self) -> Element:
        return self.parts.tree(self.part)

    @cached_property
    def strings(self) -> Strings:
        """They are searched as bytes, so any unusual spelling is put right first."""
        links = self.parts.links(self.part, "sharedStrings")
        data = self.parts.read(links[0].target) if links else b""
        return Strings(data if markup.is_literal(data) else markup.document(self.parts.tree(links[0].target)))

    @cached_property
    def styles(self) -> Styles:
        return Styles(self.parts, self.part)

    @property
    def worksheets(self) -> list[str]:
        """The sheets that have cells."""
        return [name for name, link in self.links.items() if link.kind == "worksheet"]

    def link(self, name: str) -> Relationship:
        if name not in self.links:
            raise WorkbookError(f'there is no sheet "{name}".', "if it was renamed, give it that name again.")
        return self.links[name]

    def sheet(self, name: str) -> Sheet:
        if name not in self._sheets:
            link = self.link(name)
            if link.kind != "worksheet":
                raise WorkbookError(f'sheet "{name}" has no cells.', "give that sheet another name.")
            if name not in self.grids:
                self.grids[name] = SheetXml(self.parts.read(link.target), link.target)
            self._sheets[name] = Sheet(name, self.grids[name])
        return self._sheets[name]

    @property
    def changed_sheets(self) -> list[Sheet]:
        return [sheet for sheet in self._sheets.values() if sheet.changed]

    def recalculate_on_load(self) -> None:
        """Excel rebuilds the calculation chain, whereas one that names a cell with no formula is an error."""
        for link in self.parts.links(self.part, "calcChain"):
            self.parts.remove(self.part, link)
        settings = self.root.find("calcPr")
        if settings is None or not markup.flag(settings, "fullCalcOnLoad"):
            root = self.parts.edit(self.part)
            markup.ensure(root, "calcPr", (*BEFORE_NAMES, "definedNames")).set("fullCalcOnLoad", "1")

    def zipped(self) -> bytes:
        return self.parts.zipped({sheet.part: sheet.chunks() for sheet in self.changed_sheets})
