"""Signs that an office program may have a workbook open. Every command checks, so no process is started."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import NamedTuple

from cardsheet.store import disk


class OfficeSigns(NamedTuple):
    libreoffice_locks: list[Path]
    excel_locks: list[Path]
    excel_suspected: bool
    """Excel leaves no lock file beside a workbook in OneDrive, nor always on macOS."""

    @property
    def locks(self) -> list[Path]:
        return self.libreoffice_locks + self.excel_locks


def detect_office(path: Path) -> OfficeSigns:
    target = disk.real(path)
    # A program that was given a link may have put its lock beside either name.
    names = dict.fromkeys((target, disk.real(path.parent) / path.name))

    def present(form: str) -> list[Path]:
        return list(filter(os.path.lexists, (name.parent / form.format(name.name) for name in names)))

    return OfficeSigns(present(".~lock.{}#"), present("~${}"), _excel_suspected(target))


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    def _excel_suspected(path: Path) -> bool:
        """Whether the title of one of Excel's windows has the workbook's name."""
        user32 = ctypes.WinDLL("user32")
        user32.FindWindowExW.restype = wintypes.HWND
        title = ctypes.create_unicode_buffer(512)
        window = None
        while window := user32.FindWindowExW(None, wintypes.HWND(window), "XLMAIN", None):
            user32.GetWindowTextW(wintypes.HWND(window), title, len(title))
            if path.stem.casefold() in title.value.casefold():
                return True
        return False

elif sys.platform == "darwin":
    import ctypes

    def _excel_suspected(path: Path) -> bool:
        """Whether Excel is running: its windows' titles are not ours to see."""
        libproc = ctypes.CDLL("/usr/lib/libproc.dylib")
        pids = (ctypes.c_int * 16384)()
        name = ctypes.create_string_buffer(256)
        return any(
            libproc.proc_name(pid, name, len(name)) > 0 and name.value == b"Microsoft Excel"
            for pid in pids[: libproc.proc_listallpids(pids, ctypes.sizeof(pids))]
        )

else:

    def _excel_suspected(path: Path) -> bool:
        return False
