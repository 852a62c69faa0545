"""Which of a workbook's sheets are in view."""

from __future__ import annotations

from collections.abc import Collection

from cardsheet.xlsx import markup
from cardsheet.xlsx.book import WorkingCopy


def show(book: WorkingCopy, sheets: Collection[str], shown: bool) -> None:
    """A hidden sheet must not be the active one, or stay selected: what is typed would land on it too."""
    root = book.parts.edit(book.part)
    tabs = dict(zip(book.links, root.findall("sheets/sheet"), strict=True))
    for name in sheets:
        if shown:
            tabs[name].attrib.pop("state", None)
        else:
            tabs[name].set("state", "hidden")
            if book.sheet(name).frame.find("sheetViews/sheetView[@tabSelected]") is not None:
                for view in book.sheet(name).edit_frame().iterfind("sheetViews/sheetView"):
                    view.attrib.pop("tabSelected", None)
    if all(tab.get("state", "visible") != "visible" for tab in tabs.values()):
        next(tab for name, tab in tabs.items() if name not in sheets).attrib.pop("state")
    in_view = [at for at, tab in enumerate(tabs.values()) if tab.get("state", "visible") == "visible"]
    for view in root.iterfind("bookViews/workbookView"):
        for attribute in ("activeTab", "firstSheet"):
            if markup.integer(view, attribute) not in in_view:
                view.set(attribute, str(in_view[0]))
