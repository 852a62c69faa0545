"""A stand-in for Excel, behind xlwings' real front end.

It has the habits that Excel is reported to have. It reads the strings it is given as if they were typed,
keeps whatever goes into a Text cell as text, misplaces an array written across filtered rows, and answers
nothing while a cell is being edited. It calculates nothing: a formula has its value from the file, or 0.
It cannot give the formulas of a range that has a very long cell.

With `mac`, it drops an error cell from a row of values, and macOS stands between it and cardsheet: see
`permission`. With `english` off, it refuses number formats that have English words in them.

    with FakeExcel(tmp_path, monkeypatch) as excel, excel.open(book) as window:
        window.type("Matches", "F2", "2-1")
        with excel.editing():
            ...

The workbooks live in the test's process. Any Excel driver started meanwhile, even by a cardsheet that is
itself a child process, loads the engine in fake_engine.py, which calls back here.
"""

import copy
import os
import re
import threading
import time
from contextlib import contextmanager, suppress
from datetime import date, datetime
from multiprocessing.connection import Client, Listener
from pathlib import Path

import openpyxl
from openpyxl.styles import PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table, TableColumn

from cardsheet.store.office import detect, holders, memory
from tests.support.needs import ROOT

_ERRORS = ("#N/A", "#DIV/0!", "#WERT!")
_SITECUSTOMIZE = """
import sys
if "cardsheet.store.office.excel" in sys.orig_argv:
    sys.path.append({root!r})
    sys.modules["numpy"] = None  # as the driver sees to, but here xlwings is loaded before it can
    from tests.support.fake_engine import install
    install({address!r}, {hook!r}, {mac!r})
"""


class FakeExcel:
    def __init__(self, folder, monkeypatch, *, mac=False):
        self.mac, self.english = mac, True
        self.permission = "allowed"
        """Or "denied"; or a number of seconds for which macOS's question stays up before it is allowed."""
        self.errors_asked_for = 0
        """How often the value of an error cell was read, which can crash Excel on a Mac."""
        self.sheets_read = set()
        self.windows = []
        self.calls = []
        """The name of every call that was answered."""
        self.busy_from = None
        """The name of a call. When it comes, the user starts to edit a cell, until `idle` is set."""
        self.idle = threading.Event()
        self.idle.set()
        self.display_alerts = True
        self._listener = Listener()
        self._quitting = False
        site = Path(folder) / "fake-excel"
        site.mkdir()
        self.exit_hook_ran = site / "exit-hook-ran"
        code = _SITECUSTOMIZE.format(
            root=str(ROOT), address=self._listener.address, hook=str(self.exit_hook_ran), mac=mac
        )
        (site / "sitecustomize.py").write_text(code, encoding="utf-8")
        monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        monkeypatch.setattr(memory, "_file", site.joinpath)
        if mac:
            monkeypatch.setattr(holders, "PERMISSION_SECONDS", 60)
            monkeypatch.setattr(detect, "_excel_suspected", lambda path: True)

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._quitting = True
        Client(self._listener.address).close()

    def open(self, path, *, lock=True):
        """With `lock` off there is no ~$ file, as in OneDrive."""
        self.windows.append(Window(self, Path(path), lock))
        return self.windows[-1]

    @contextmanager
    def editing(self):
        self.idle.clear()
        try:
            yield
        finally:
            self.idle.set()

    def books(self):
        if self.permission == "denied":
            raise OSError("Command failed: OSERROR: -1743 MESSAGE: The user has declined permission.")
        if self.permission != "allowed":
            time.sleep(self.permission)
            self.permission = "allowed"
        return [(window.path.name, window.fullname, window.read_only) for window in self.windows]

    def alerts(self, *value):
        self.display_alerts = value[0] if value else self.display_alerts
        return self.display_alerts

    def _accept(self):
        with self._listener:
            while (line := self._listener.accept()) and not self._quitting:
                threading.Thread(target=self._answer, args=[line], daemon=True).start()
            line.close()

    def _answer(self, line):
        with line, suppress(EOFError, OSError):
            while not self._quitting:
                book, name, arguments = line.recv()
                if name == self.busy_from:
                    self.busy_from = None
                    self.idle.clear()
                if not self.idle.is_set():
                    line.send(("busy", None))
                    continue
                self.calls.append(name)
                try:
                    reply = "done", getattr(self if book is None else self.windows[book], name)(*arguments)
                except Exception as error:
                    reply = "failed", repr(error)
                line.send(reply)


class Window:
    """An open workbook. Leaving its `with` block closes it without saving."""

    def __init__(self, excel, path, lock):
        self.excel, self.path, self.fullname = excel, path, str(path.absolute())
        self.read_only = self.save_fails = False
        self.book = openpyxl.load_workbook(path)
        self._results = openpyxl.load_workbook(path, data_only=True)
        self._lock = path.with_name(f"~${path.name}")
        if lock:
            self._lock.write_bytes(b"\x03Sam".ljust(165))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    # What a user does.

    def type(self, sheet, address, text):
        _enter(self.book[sheet][address], text)

    def value(self, sheet, address):
        value = self._value(self.book[sheet][address])
        return "" if value is None else value

    def protect(self, sheet):
        self.book[sheet].protection.sheet = True

    def save(self):
        if self.save_fails:
            raise OSError("Document not saved.")
        self.book.save(self.path)

    def close(self):
        if self in self.excel.windows:
            self.excel.windows.remove(self)
            self._lock.unlink(missing_ok=True)

    # What the engine calls. An area is (top, left, bottom, right).

    def sheets(self):
        return self.book.sheetnames

    def used(self, sheet):
        cells = self.book[sheet]
        return cells.min_row, cells.min_column, cells.max_row, cells.max_column

    def get(self, sheet, area, what):
        if what == "number_format":
            formats = {cell.number_format for row in self._cells(sheet, area) for cell in row}
            return formats.pop() if len(formats) == 1 else None
        self.excel.sheets_read.add(sheet)
        read = {"value": self._value, "shown": lambda cell: _text(self._value(cell)), "formula": _formula}[
            what
        ]
        rows = [[read(cell) for cell in row] for row in self._cells(sheet, area)]
        if self.excel.mac and what == "value":
            self.excel.errors_asked_for += sum(value in _ERRORS for row in rows for value in row)
            rows = [[value for value in row if value not in _ERRORS] for row in rows]
        return rows[0][0] if area[:2] == area[2:] and rows[0] else rows

    def put(self, sheet, area, data):
        rows = self._cells(sheet, area, writing=True)
        filtered = any(self.book[sheet].row_dimensions[row[0].row].hidden for row in rows)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                _enter(cell, data[0 if filtered else y][x] if isinstance(data, list) else data)

    def format(self, sheet, area, part, name, value):
        if name == "number_format" and not self.excel.english and re.search("General|yy|dd", value):
            raise ValueError("Die NumberFormat-Eigenschaft des Range-Objektes kann nicht festgelegt werden.")
        for cell in (cell for row in self._cells(sheet, area, writing=True) for cell in row):
            if part == "fill":
                cell.fill = PatternFill("solid", value) if value else PatternFill()
            elif part is None:
                setattr(cell, name, value)
            else:
                _restyle(cell, part, name, value)

    def border(self, sheet, area, which, colour):
        top, left, bottom, right = area
        side = Side("thin", colour) if colour else Side()
        for cell in (cell for row in self._cells(sheet, area, writing=True) for cell in row):
            outer = {"top": cell.row == top, "bottom": cell.row == bottom}
            outer |= {"left": cell.column == left, "right": cell.column == right}
            for name, is_outer in outer.items():
                inside = "inside_horizontal" if name in ("top", "bottom") else "inside_vertical"
                if which == (f"edge_{name}" if is_outer else inside):
                    _restyle(cell, "border", name, side)

    def column(self, sheet, number, name, value):
        dimension = self.book[sheet].column_dimensions[get_column_letter(number)]
        setattr(dimension, name, value + 5 / 7 if name == "width" else value)

    def tables(self, sheet):
        return dict(self.book[sheet].tables.items())

    def has_totals(self, sheet, name):
        return bool(self.book[sheet].tables[name].totalsRowCount)

    def set_table(self, sheet, name, ref):
        cells = self.book[sheet]
        if name not in cells.tables:
            cells.add_table(Table(displayName=name, ref=ref))
        table = cells.tables[name]
        table.ref = ref
        table.tableColumns = [TableColumn(n, name=str(c.value)) for n, c in enumerate(cells[ref][0], 1)]
        self.filter_buttons(sheet, name, table.autoFilter is not None)

    def filter_buttons(self, sheet, name, shown):
        table = self.book[sheet].tables[name]
        table.autoFilter = AutoFilter(table.ref) if shown else None

    def _cells(self, sheet, area, *, writing=False):
        if writing and self.book[sheet].protection.sheet:
            raise PermissionError("The cell you're trying to change is on a protected sheet.")
        top, left, bottom, right = area
        return list(self.book[sheet].iter_rows(top, bottom, left, right))

    def _value(self, cell):
        value = cell.value
        if cell.data_type == "f":
            value = self._results[cell.parent.title][cell.coordinate].value or 0
        return float(value) if type(value) is int else value


def _text(value):
    return "" if value is None else str(value)


def _formula(cell):
    if len(_text(cell.value)) > 8221:
        raise ValueError("Exception occurred.")
    return _text(cell.value)


def _restyle(cell, part, name, value):
    changed = copy.copy(getattr(cell, part))
    setattr(changed, name, value)
    setattr(cell, part, changed)


def _enter(cell, given):
    if given is None or given == "":
        cell.value = None
    elif isinstance(given, str) and given.startswith("'"):
        cell.value, cell.data_type = given[1:], "s"
    elif cell.number_format == "@":
        cell.value, cell.data_type = str(given), "s"
    else:
        cell.value = _parsed(given) if isinstance(given, str) else given


def _parsed(text):
    with suppress(ValueError):
        if day := re.fullmatch(r"(\d{1,2})[-/](\d{1,2})", text):
            return datetime(date.today().year, int(day[1]), int(day[2]))
        if day := re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return datetime.fromisoformat(text)
        if re.fullmatch(r"\s*[-+]?[\d.]+(E\d+)?\s*", text):
            return float(text)
    return {"TRUE": True, "FALSE": False}.get(text.upper(), text)
