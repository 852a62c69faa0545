"""Drives a running LibreOffice through UNO. Runs in a child process, under the Python that has `uno`."""

from __future__ import annotations

import subprocess
import time
from contextlib import suppress
from datetime import datetime, timedelta
from importlib import import_module
from typing import Any

from cardsheet.store.office.driver import (
    OfficeError,
    OpenTable,
    UsedRange,
    overlap,
    same_file,
    serve,
    tables_to_fit,
)

# The bits of com.sun.star.util.NumberFormat.
_DATE, _TIME, _LOGICAL = 2, 4, 1024
# com.sun.star.sheet.CellFlags: numbers, dates, text and formulas.
_CONTENTS = 1 | 2 | 4 | 16
_FEW_CELLS = 200
_ALIGNMENTS = {"general": "STANDARD", "left": "LEFT", "right": "RIGHT"}
# Lengths are in hundredths of a millimetre.
_TWIP = 2540 / 1440
_INDENT = 300
_THIN_LINE = 26


class Calc:
    def __init__(self, pipe: str, soffice: list[str]) -> None:
        try:
            self._uno = import_module("uno")
        except ImportError:
            what = "LibreOffice's Python support (python3-uno) is not installed."
            raise OfficeError(what, "Install it, or close the workbook.") from None
        self._pipe = f"pipe,name={pipe};urp;"
        self._soffice = soffice
        self._book: Any = None
        self._in_bulk: list[Any] = []
        """Ranges that were written at once. LibreOffice's Undo does not empty their cells again."""

    def find(self, path: str) -> bool:
        try:
            context = self._connect()
        except self._uno.getClass("com.sun.star.connection.NoConnectException"):
            # A second soffice hands its arguments to the first and ends. Should the first have quit in
            # this instant, the other flags make the second end as well, unseen.
            flags = [f"--accept={self._pipe}", "--headless", "--norestore", "--terminate_after_init"]
            null = subprocess.DEVNULL
            subprocess.run([*self._soffice, *flags], stdin=null, stdout=null, timeout=10, check=False)
            context = self._connect(attempts=100)
        desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        for book in desktop.Components:
            is_local = hasattr(book, "Sheets") and book.getURL().startswith("file:")
            if (
                is_local
                and not book.isReadonly()
                and same_file(self._uno.fileUrlToSystemPath(book.URL), path)
            ):
                self._book = book
                return True
        return False

    def sizes(self) -> dict[str, tuple[int, int]]:
        ends = {name: self._used(name).RangeAddress for name in self._book.Sheets.ElementNames}
        return {name: (end.EndRow + 1, end.EndColumn + 1) for name, end in ends.items()}

    def entries(self, sheet: str) -> list[list[Any]]:
        return [list(row) for row in self._used(sheet).getFormulaArray()]

    def read(self, sheet: str) -> UsedRange:
        # Entries come first, so that anything typed between the two calls shows up later as a change.
        entries = self.entries(sheet)
        used = self._used(sheet)
        # An error comes as None.
        values = [
            [used.getCellByPosition(x, y).String if cell is None else cell for x, cell in enumerate(row)]
            for y, row in enumerate(used.getDataArray())
        ]
        epoch = self._epoch()
        for alike in used.getUniqueCellFormatRanges():
            kind = self._book.NumberFormats.getByKey(alike.NumberFormat).Type
            for area in alike.RangeAddresses if kind & (_DATE | _TIME | _LOGICAL) else ():
                for row in values[area.StartRow : area.EndRow + 1]:
                    span = slice(area.StartColumn, area.EndColumn + 1)
                    row[span] = [_typed(cell, kind, epoch) for cell in row[span]]
        return UsedRange(values, entries)

    def write(self, plan: dict[str, Any]) -> None:
        """As one step, which a failure takes back; so does the user's Ctrl+Z, if it is a small one."""
        history = self._book.UndoManager
        title = f"cardsheet {datetime.now():%H:%M:%S.%f}"[:-3]
        self._in_bulk = []
        history.enterUndoContext(title)
        self._book.addActionLock()
        try:
            try:
                self._edit(plan)
            finally:
                self._book.removeActionLock()
                history.leaveUndoContext()
        except Exception:
            if history.getAllUndoActionTitles()[:1] == (title,):
                history.lock()
                for target in self._in_bulk:
                    target.clearContents(_CONTENTS)
                history.unlock()
                history.undo()
            raise
        finally:
            if self._in_bulk:
                history.clear()

    def save(self) -> None:
        if self._book.isModified():
            self._book.store()

    def _connect(self, attempts: int = 1) -> Any:
        local = self._uno.getComponentContext()
        resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
        url = f"uno:{self._pipe}StarOffice.ComponentContext"
        for _ in range(attempts - 1):
            with suppress(self._uno.getClass("com.sun.star.connection.NoConnectException")):
                return resolver.resolve(url)
            time.sleep(0.05)
        return resolver.resolve(url)

    def _used(self, sheet: str) -> Any:
        cursor = self._book.Sheets.getByName(sheet).createCursor()
        cursor.gotoEndOfUsedArea(False)
        end = cursor.RangeAddress
        return self._range(sheet, [1, 1, end.EndRow + 1, end.EndColumn + 1])

    def _range(self, sheet: str, area: list[int]) -> Any:
        top, left, bottom, right = (side - 1 for side in area)
        return self._book.Sheets.getByName(sheet).getCellRangeByPosition(left, top, right, bottom)

    def _epoch(self) -> datetime:
        day = self._book.NullDate
        return datetime(day.Year, day.Month, day.Day)

    def _edit(self, plan: dict[str, Any]) -> None:
        tables = tables_to_fit(plan["tables"], self._tables())
        for styled in plan["styles"]:
            with suppress(Exception):  # A result is not lost for the sake of its looks.
                properties = self._properties(styled["style"])
                for area in styled["areas"]:
                    self._range(styled["sheet"], area).setPropertyValues(*properties)
        commented = {
            sheet: [note.Position for note in self._book.Sheets.getByName(sheet).Annotations]
            for sheet in {block["sheet"] for block in plan["blocks"]}
        }
        epoch = self._epoch()
        few = sum(len(row) for block in plan["blocks"] for row in block["cells"]) <= _FEW_CELLS
        for block in plan["blocks"]:
            notes = [[at.Row + 1, at.Column + 1] * 2 for at in commented[block["sheet"]]]
            self._put(block, epoch, singly=few or any(overlap(note, block["area"]) for note in notes))
        for column in plan["columns"]:
            target = self._book.Sheets.getByName(column["sheet"]).Columns.getByIndex(column["column"] - 1)
            target.Width = round(column["width"] * self._digit_width())
            target.IsVisible = not column["hidden"]
        for table, fit in tables:
            self._fit(table, fit)

    def _digit_width(self) -> float:
        """A column's width counts digits of the default font, or of whatever stands in for it here."""
        style = self._book.StyleFamilies.getByName("CellStyles").getByName("Default")
        wanted = self._uno.createUnoStruct("com.sun.star.awt.FontDescriptor")
        wanted.Name, wanted.Height = style.CharFontName, round(style.CharHeight * 20)  # in twips
        font = self._book.ReferenceDevice.getFont(wanted)
        return float(max(map(font.getStringWidth, "0123456789")) * _TWIP)

    def _put(self, block: dict[str, Any], epoch: datetime, *, singly: bool) -> None:
        """Writing a range at once wipes its comments, so one that has any is written cell by cell."""
        target = self._range(block["sheet"], block["area"])
        entries = tuple(tuple(_entry(cell, epoch) for cell in row) for row in block["cells"])
        # A single cell that is locked ignores what it is given, and says nothing.
        locked = singly and target.Spreadsheet.isProtected()
        if not singly:
            target.setFormulaArray(entries)
            self._in_bulk.append(target)
        for y, row in enumerate(block["cells"]):
            for x, content in enumerate(row):
                code = _usual_format(content)
                if not (singly or code):
                    continue
                cell = target.getCellByPosition(x, y)
                if locked and cell.CellProtection.IsLocked:
                    raise OfficeError(f"{block['sheet']} is protected")
                if singly:
                    cell.setFormula(entries[y][x])
                # Each language's General has a key that is a multiple of 10,000.
                if code and cell.NumberFormat % 10_000 == 0:
                    cell.NumberFormat = self._format_key(code)

    def _tables(self) -> list[OpenTable]:
        sheets, tables = self._book.Sheets.ElementNames, []
        for named in self._book.DatabaseRanges:
            at = named.DataArea
            area = [at.StartRow + 1, at.StartColumn + 1, at.EndRow + 1, at.EndColumn + 1]
            tables.append(OpenTable(sheets[at.Sheet], named.Name, area, named.TotalsRow))
        return tables

    def _fit(self, table: OpenTable, fit: dict[str, Any] | None) -> None:
        tables = self._book.DatabaseRanges
        address = self._range(table.sheet, table.area).RangeAddress
        if fit is None:
            tables.getByName(table.name).DataArea = address
        else:
            tables.addNewByName(table.name, address)
            tables.getByName(table.name).ContainsHeader = True
            tables.getByName(table.name).AutoFilter = fit["filter_buttons"]

    def _properties(self, style: dict[str, Any]) -> tuple[tuple[str, ...], tuple[Any, ...]]:
        uno = self._uno
        properties = {
            "CharFontName": "Calibri",
            "CharHeight": float(style["size"]),
            "CharWeight": 150.0 if style["bold"] else 100.0,
            "CharPosture": uno.Enum("com.sun.star.awt.FontSlant", "ITALIC" if style["italic"] else "NONE"),
            "CharColor": int(style["colour"], 16),
            "CellBackColor": int(style["fill"], 16) if style["fill"] else -1,
            "NumberFormat": self._format_key(style["number_format"]),
            "HoriJustify": uno.Enum(
                "com.sun.star.table.CellHoriJustify", _ALIGNMENTS.get(style["align"], "CENTER")
            ),
            "ParaIndent": style["indent"] * _INDENT,
            "IsTextWrapped": style["wrap"],
        }
        for side in ("left", "right", "top", "bottom"):
            line = uno.createUnoStruct("com.sun.star.table.BorderLine2")
            if style[side]:
                line.Color, line.LineWidth = int(style[side], 16), _THIN_LINE
            properties[f"{side.title()}Border2"] = line
        names = tuple(sorted(properties))
        return names, tuple(properties[name] for name in names)

    def _format_key(self, code: str) -> int:
        if code == "General":
            return 0
        # A format that is left in English is saved with a language tag, and shows English decimal points.
        english, own = (self._uno.createUnoStruct("com.sun.star.lang.Locale") for _ in range(2))
        english.Language, english.Country = "en", "US"
        return int(self._book.NumberFormats.addNewConverted(code, english, own))


def _typed(cell: Any, kind: int, epoch: datetime) -> Any:
    """UNO gives every date, time and truth value as a plain number."""
    if not isinstance(cell, float):
        return cell
    if kind & _LOGICAL:
        return bool(cell)
    with suppress(OverflowError):
        moment = epoch + timedelta(milliseconds=round(cell * 86_400_000))
        return {"date": moment.isoformat()} if kind & _DATE else {"days": cell}
    return cell


def _entry(cell: Any, epoch: datetime) -> str:
    if isinstance(cell, str):
        return "'" + cell if cell else ""
    if not isinstance(cell, dict):
        return repr(float(cell))
    if "date" in cell:
        return repr((datetime.fromisoformat(cell["date"]) - epoch) / timedelta(days=1))
    return str(cell["formula"]) if "formula" in cell else repr(cell["days"])


def _usual_format(cell: Any) -> str | None:
    if isinstance(cell, bool):
        return "BOOLEAN"
    if isinstance(cell, dict) and "date" in cell:
        return "YYYY-MM-DD HH:MM" if "T" in cell["date"] else "YYYY-MM-DD"
    return "[HH]:MM:SS" if isinstance(cell, dict) and "days" in cell else None


def main(pipe: str, *soffice: str) -> None:
    serve("LibreOffice", lambda: Calc(pipe, list(soffice)))
