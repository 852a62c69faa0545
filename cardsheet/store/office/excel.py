"""Drives a running Excel through xlwings. Runs in a child process, since any call may hang."""

from __future__ import annotations

import sys
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from cardsheet.store.office.driver import OfficeError, OpenTable, UsedRange, same_file, serve, tables_to_fit
from cardsheet.store.office.excel_reading import RangeReader
from cardsheet.xlsx.refs import CellRange, address, letters

# A file's column width includes the cell's padding; Excel's does not.
_PADDING = 0.71
_AUTOMATION_DENIED = "-1743"
_SIDES = ("left", "right", "top", "bottom")


class Excel:
    def __init__(self) -> None:
        # xlwings imports these if it can, which takes longer than all the rest of a command.
        for unwanted in ("numpy", "pandas", "polars", "matplotlib", "plotly", "PIL", "jinja2"):
            sys.modules.setdefault(unwanted, None)  # type: ignore[arg-type]
        self._xlwings: Any = None
        self._book: Any = None
        try:
            self._xlwings = import_module("xlwings")
        except ImportError:
            if sys.platform in ("win32", "darwin"):
                raise OfficeError("xlwings is not installed.", "Install it, or close the workbook.") from None

    def find(self, path: str) -> bool:
        if not self._xlwings or (
            not self._xlwings.engines.active and sys.platform not in ("win32", "darwin")
        ):
            return False
        try:
            self._book = self._open_book(path)
        except Exception as error:
            if _AUTOMATION_DENIED in str(error):
                raise OfficeError(
                    "macOS has not let cardsheet control Excel.", kind="automation-denied"
                ) from None
            raise
        return self._book is not None

    def _open_book(self, path: str) -> Any:
        names = {_folded(Path(path).name), _folded(Path(path).resolve().name)}
        # xlwings.Book(path) would start Excel, or open the workbook in it.
        for app in self._xlwings.apps:
            for book in app.books:
                if _folded(book.name) in names and _is_this_one(book, path) and not _read_only(book):
                    return book
        return None

    def sizes(self) -> dict[str, tuple[int, int]]:
        areas = {sheet.name: _area(sheet.used_range) for sheet in self._book.sheets}
        return {name: (bottom, right) for name, (_, _, bottom, right) in areas.items()}

    def entries(self, sheet: str) -> list[list[Any]]:
        return self.read(sheet).entries

    def read(self, sheet: str) -> UsedRange:
        return self._read(sheet, [1, 1, *_area(self._book.sheets[sheet].used_range)[2:]])

    def write(self, plan: dict[str, Any]) -> None:
        tables = tables_to_fit(plan["tables"], self._tables()) if plan["tables"] else []
        done = []
        try:
            for block in plan["blocks"]:
                done.append((block, self._read(block["sheet"], block["area"])))
                self._put(block["sheet"], block["area"], block["cells"], formulas=block["formulas"])
            for table, fit in tables:
                self._fit(table, fit)
        except Exception:
            # Excel's own Undo does not cover what another program writes.
            for block, before in reversed(done):
                self._put_back(block["sheet"], block["area"], before)
            raise
        self._style(plan["styles"])
        for column in plan["columns"]:
            target = self._range(column["sheet"], [1, column["column"]] * 2)
            _try_to_set(target, column_width=max(0, column["width"] - _PADDING))
            _try_to_set(target.columns, hidden=column["hidden"])

    def save(self) -> None:
        self._book.save()

    def _range(self, sheet: str, area: list[int]) -> Any:
        return _range_on(self._book.sheets[sheet], area)

    def _read(self, sheet: str, area: list[int]) -> UsedRange:
        return RangeReader(partial(self._range, sheet), CellRange(*area)).read()

    def _put(self, sheet: str, area: list[int], cells: list[list[Any]], *, formulas: bool) -> None:
        """Write at once, and then singly whatever did not arrive.

        Excel misplaces an array that is written across filtered rows, and takes a number or a formula as
        text in a cell that is formatted as text.
        """
        with suppress(Exception):
            given = [[_from_wire(cell) for cell in row] for row in cells]
            setattr(self._range(sheet, area), "formula" if formulas else "value", given)
        arrived = self._read(sheet, area).entries
        for y, row in enumerate(cells):
            for x, cell in enumerate(row):
                if not _is_entry_of(arrived[y][x], cell):
                    self._put_one(sheet, area[0] + y, area[1] + x, cell)

    def _put_one(self, sheet: str, row: int, column: int, cell: Any) -> None:
        target = self._range(sheet, [row, column] * 2)
        has_formula = isinstance(cell, dict) and "formula" in cell
        as_text = target.number_format == "@"
        # Each language has its own word for General, but all of them take 0.
        if as_text and not _try_to_set(target, number_format="General"):
            target.number_format = "0"
        try:
            setattr(target, "formula" if has_formula else "value", _from_wire(cell))
        finally:
            if as_text:
                target.number_format = "@"
        entry = self._read(sheet, [row, column] * 2).entries[0][0]
        # Excel may respell a formula.
        if not (str(entry).startswith("=") if has_formula else _is_entry_of(entry, cell)):
            raise OfficeError(f"{address(sheet, row, column)} did not keep what it was given")

    def _put_back(self, sheet: str, area: list[int], before: UsedRange) -> None:
        now = self._read(sheet, area).entries
        for y, row in enumerate(before.entries):
            for x, entry in enumerate(row):
                if now[y][x] != entry:
                    cell = {"formula": entry} if str(entry).startswith("=") else before.values[y][x]
                    with suppress(Exception):
                        self._put_one(sheet, area[0] + y, area[1] + x, cell)

    def _style(self, styles: list[dict[str, Any]]) -> None:
        """As far as Excel allows: a result is not lost for the sake of its looks."""
        targets = [(self._range(s["sheet"], area), area, s["style"]) for s in styles for area in s["areas"]]
        for target, _, style in targets:
            _try_to_set(target.font, name="Calibri", size=style["size"], color=f"#{style['colour']}")
            _try_to_set(target.font, bold=style["bold"], italic=style["italic"])
            # A non-English Excel may refuse a number format (xlwings issues 1925 and 638).
            _try_to_set(target, number_format=style["number_format"], wrap_text=style["wrap"])
            _try_to_set(target, color=style["fill"] and f"#{style['fill']}")
            with suppress(Exception):
                _set_indent(target, style["indent"])
            align = style["align"].replace("centerContinuous", "center_across_selection")
            _try_to_set(target, horizontal_alignment=align)
            with suppress(Exception):
                target.borders.clear("all")
        # Neighbours share their edges, so no line is drawn until all the old ones are gone.
        for target, (top, left, bottom, right), style in targets:
            lines = {side: style[side] for side in _SIDES}
            lines["inside_horizontal"] = bottom > top and (style["bottom"] or style["top"])
            lines["inside_vertical"] = right > left and (style["right"] or style["left"])
            for side, colour in lines.items():
                if colour:
                    name = f"edge_{side}" if side in _SIDES else side
                    with suppress(Exception):
                        target.borders.set(name, line_style="continuous", weight="thin", color=f"#{colour}")

    def _tables(self) -> list[OpenTable]:
        return [
            OpenTable(sheet.name, table.name, _area(table.range), table.show_totals)
            for sheet in self._book.sheets
            for table in sheet.tables
        ]

    def _fit(self, table: OpenTable, fit: dict[str, Any] | None) -> None:
        tables, target = self._book.sheets[table.sheet].tables, self._range(table.sheet, table.area)
        if fit is None:
            tables[table.name].resize(target)
        else:
            tables.add(target, table.name, table_style_name="").show_autofilter = fit["filter_buttons"]


def _is_this_one(book: Any, path: str) -> bool:
    """For a workbook in OneDrive Excel gives a URL, which xlwings often cannot trace. Its id then decides."""
    with suppress(Exception):
        if Path(local := book.fullname).exists():
            return same_file(str(local), path)
    from cardsheet.store.last_save import history_in

    if history := history_in(Path(path)):
        return history.book in _stored_ids(book)
    raise OfficeError(
        "Excel has a workbook of this name open, and it may be this one.", "Close that workbook."
    )


def _stored_ids(book: Any) -> list[Any]:
    from cardsheet.sheets.meta import SHEET

    ids = []
    for sheet in book.sheets:
        if sheet.name.casefold().startswith(SHEET.name):
            keys_and_values = CellRange(1, 1, _area(sheet.used_range)[2], 2)
            rows = RangeReader(partial(_range_on, sheet), keys_and_values).read().values
            ids += [value for key, value in rows if key == "id"]
    return ids


def _range_on(sheet: Any, area: list[int]) -> Any:
    top, left, bottom, right = area
    return sheet.range(f"{letters(left)}{top}:{letters(right)}{bottom}")


def _try_to_set(target: Any, **properties: Any) -> bool:
    """Set each property that Excel will take, and say whether it took them all."""
    taken = True
    for name, value in properties.items():
        try:
            setattr(target, name, value)
        except Exception:
            taken = False
    return taken


def _read_only(book: Any) -> bool:
    return bool(book.api.read_only.get() if sys.platform == "darwin" else book.api.ReadOnly)


def _set_indent(target: Any, level: int) -> None:
    if sys.platform == "darwin":
        target.api.indent_level.set(level)
    else:
        target.api.IndentLevel = level


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _area(target: Any) -> list[int]:
    top, left, (rows, columns) = target.row, target.column, target.shape
    return [top, left, top + rows - 1, left + columns - 1]


def _from_wire(cell: Any) -> Any:
    if isinstance(cell, str):
        # Without the apostrophe Excel reads text as if it had been typed, and 2-1 becomes a date.
        return "'" + cell if cell else None
    if not isinstance(cell, dict):
        return cell
    return datetime.fromisoformat(cell["date"]) if "date" in cell else cell.get("formula", cell.get("days"))


def _is_entry_of(entry: Any, cell: Any) -> bool:
    if isinstance(cell, str):
        return bool(entry == (cell and "'" + cell))
    wanted, found = _from_wire(cell), _from_wire(entry) if isinstance(entry, dict) else entry
    if isinstance(found, datetime):
        found = (found - datetime(1899, 12, 30)) / timedelta(days=1)
    if isinstance(wanted, datetime):
        wanted = (wanted - datetime(1899, 12, 30)) / timedelta(days=1)
    if isinstance(found, str) or isinstance(wanted, str):
        return bool(found == wanted)
    # A cell formatted as money comes back to four decimal places.
    return bool(abs(found - wanted) < 1e-4)


if __name__ == "__main__":
    serve("Excel", Excel)
