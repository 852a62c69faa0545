"""A real, headless LibreOffice with a profile of its own, and a user's hands on it.

with office.open(book) as window:
    window.type("Matches", "F2", "2-1")
    assert window.value("Table", "J2") == 3
"""

import json
import subprocess
import threading
import time
import uuid
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from cardsheet.store.office.libreoffice import python_for
from tests.support import needs

_HANDS = """
import json, os, sys, time, traceback, uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
for _ in range(1200):
    try:
        context = resolver.resolve(f"uno:pipe,name={sys.argv[1]};urp;StarOffice.ComponentContext")
        break
    except NoConnectException:
        time.sleep(0.1)
desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
cell = lambda sheet, address: book.Sheets.getByName(sheet).getCellRangeByName(address)
for line in sys.stdin:
    url, code, given = json.loads(line)
    try:
        book = next((b for b in desktop.Components if hasattr(b, "Sheets") and b.URL == url), None)
        scope = {**globals(), **given, "result": None}
        exec(code, scope)
        print(json.dumps([scope["result"], ""]), flush=True)
    except Exception:
        print(json.dumps([None, traceback.format_exc()]), flush=True)
os._exit(0)  # An orderly exit now and then crashes in UNO's own threads.
"""
_SAVE_AGAIN = """
options = [PropertyValue(name, 0, value, 0) for name, value in {"Hidden": True, **opening}.items()]
opened = desktop.loadComponentFromURL(source, "_blank", 0, options)
opened.storeToURL(target, (PropertyValue("FilterName", 0, kind, 0),))
opened.close(True)
"""
_READ_VALUES = """
opened = desktop.loadComponentFromURL(source, "_blank", 0, (PropertyValue("Hidden", 0, True, 0),))
result = {}
for sheet in opened.Sheets:
    last = sheet.createCursor()
    last.gotoEndOfUsedArea(False)
    used = sheet.getCellRangeByPosition(0, 0, last.RangeAddress.EndColumn, last.RangeAddress.EndRow)
    rows = result[sheet.Name] = list(map(list, used.DataArray))
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            if value is None:
                row[x] = sheet.getCellByPosition(x, y).String
opened.close(True)
"""
_FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".xls": "MS Excel 97", ".ods": "calc8"}
_shared = ExitStack()


@cache
def shared():
    """Starting takes seconds, so this one serves every test that does not need to crash it."""
    folder = _shared.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
    return _shared.enter_context(LibreOffice(folder))


def stop_shared():
    _shared.close()


def _alive(process):
    """In a container, nothing may ever reap an orphan."""
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class LibreOffice:
    def __init__(self, folder):
        self.profile = (Path(folder) / "libreoffice-profile").as_uri()
        # Not the pipe that cardsheet uses: that has to find its own way in, as it does on a user's computer.
        self._pipe = f"test-{uuid.uuid4().hex}"

    def __enter__(self):
        soffice = needs.libreoffice()
        self._python = python_for(Path(soffice).resolve().parent)
        if subprocess.run([self._python, "-c", "import uno"], capture_output=True).returncode:
            needs.missing("LibreOffice's Python support (python3-uno) is not installed")
        flags = [f"-env:UserInstallation={self.profile}", f"--accept=pipe,name={self._pipe};urp;"]
        self._launcher = psutil.Popen(
            [soffice, *flags, "--headless", "--norestore", "--nodefault"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._hands = psutil.Popen(
            [self._python, "-c", _HANDS, self._pipe], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        try:
            self.run("")
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *exception):
        self.kill()

    def processes(self):
        if self._launcher.poll() is not None:
            return []
        return [self._launcher, *self._launcher.children(recursive=True)]

    def kill(self):
        """As a crash would, leaving the lock files of whatever is open."""
        processes = [self._hands, *self.processes()]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._hands.stdout.close()
        self._hands.stdin.close()
        deadline = time.monotonic() + 2
        while any(map(_alive, processes)) and time.monotonic() < deadline:
            time.sleep(0.01)
        psutil.wait_procs(processes, timeout=0)  # reaps our own children

    def run(self, code, url="", **given):
        """Run UNO code that sees `desktop`, `book`, `cell(sheet, address)` and `given`, and sets `result`."""
        print(json.dumps([url, code, given]), file=self._hands.stdin, flush=True)
        watchdog = threading.Timer(120, self._hands.kill)
        watchdog.start()
        try:
            result, trouble = json.loads(self._hands.stdout.readline() or '[null, "it has stopped"]')
        finally:
            watchdog.cancel()
        if trouble:
            raise RuntimeError(trouble)
        return result

    def save_again(self, source, target, **opening):
        """Open a file, with the default settings but for `opening`, and save it as another."""
        urls = {"source": source.absolute().as_uri(), "target": target.absolute().as_uri()}
        self.run(_SAVE_AGAIN, kind=_FILTERS[target.suffix], opening=opening, **urls)

    def values(self, source):
        """Each sheet's rows, in half the time of a save. A date is a number, and an error is its text."""
        return self.run(_READ_VALUES, source=source.absolute().as_uri())

    def open(self, path):
        code = "result = desktop.loadComponentFromURL(target, '_blank', 0, ()).URL"
        return Window(self, self.run(code, target=Path(path).absolute().as_uri()))


class Window:
    """An open workbook. Leaving its `with` block closes it without saving."""

    def __init__(self, office, url):
        self.office = office
        self._url = url

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def run(self, code, **given):
        return self.office.run(code, self._url, **given)

    def type(self, sheet, address, text):
        """As at the keyboard: the text may turn into a number, a date or a formula."""
        self.run("cell(*at).FormulaLocal = text", at=[sheet, address], text=text)

    def rows(self, sheet, address):
        """The values of a range. An error is None."""
        return self.run("result = cell(*at).DataArray", at=[sheet, address])

    def value(self, sheet, address):
        return self.rows(sheet, address)[0][0]

    def protect(self, sheet):
        self.run("book.Sheets.getByName(sheet).protect('')", sheet=sheet)

    def recalculate(self):
        self.run("book.calculateAll()")

    def save(self):
        self.run("book.store()")

    def close(self):
        if self.office.processes():
            self.run("book and book.close(True)")
