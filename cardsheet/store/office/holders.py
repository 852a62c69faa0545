"""Finds which office program has a workbook open, and connects to it if it can."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardsheet.store.contract import Held, Location
from cardsheet.store.faults import StoreFault
from cardsheet.store.office.detect import OfficeSigns

if TYPE_CHECKING:
    from cardsheet.store.office.link import OfficeLink

EXCEL_ANSWER_SECONDS = 5.0
"""Excel answers at once, or not until the user has finished with a cell or a dialog."""
PERMISSION_SECONDS = 100.0 if sys.platform == "darwin" else 0.0
"""The first time that a program asks Excel anything, macOS waits for the user to allow it."""
EXCEL_PROCESS = "Microsoft Excel"
_SETTING = "Allow that in System Settings > Privacy & Security > Automation"


class Holder(NamedTuple):
    where: Location
    """FILE if nobody has it open."""
    reason: Held | None = None
    """Why the file itself must be left alone."""
    link: OfficeLink | None = None
    """Whoever is given this closes it."""
    running: bool = False
    """The program that may hold it is running here, so its lock cannot be called stale."""

    def close_link(self) -> None:
        if self.link:
            self.link.close()


def find_holder(path: Path, signs: OfficeSigns) -> Holder:
    for lock in signs.libreoffice_locks:
        holder = _ask_libreoffice(path, lock)
        if holder.where is not Location.FILE:
            return holder
    if signs.excel_locks or signs.excel_suspected:
        return _ask_excel(path, locked=bool(signs.excel_locks))
    return Holder(Location.FILE)


def _ask_libreoffice(path: Path, lock: Path) -> Holder:
    from cardsheet.store.office import libreoffice

    owner = libreoffice.read_lock(lock)
    if owner is None or not owner.is_here:
        return _unconfirmed(path, f"in LibreOffice{owner.description if owner else ''}")
    instances = libreoffice.running_for(owner)
    if not instances:
        return Holder(Location.FILE)
    try:
        link = libreoffice.connect(path, owner, instances)
    except Held as trouble:
        return _unreachable(path, "LibreOffice", trouble)
    return _reached(path, Location.LIBREOFFICE, link) if link else _unconfirmed(path, "in LibreOffice")


def _ask_excel(path: Path, *, locked: bool) -> Holder:
    from cardsheet.store.office import memory
    from cardsheet.store.office.link import OfficeLink

    # -P keeps the user's folder, and any module that lies in it, off the child's import path.
    command = [sys.executable, "-P", "-m", "cardsheet.store.office.excel"]
    # Permission is given to each terminal or other app separately.
    asked = f"asked-excel-from-{os.environ.get('__CFBundleIdentifier', 'here')}"  # noqa: SIM112
    first_time = PERMISSION_SECONDS and not memory.recalls(asked)
    try:
        link = OfficeLink.to_workbook(
            "Excel", command, path, PERMISSION_SECONDS if first_time else EXCEL_ANSWER_SECONDS
        )
    except Held as trouble:
        if trouble.kind is StoreFault.AUTOMATION_DENIED:
            return _not_allowed_to_ask(path, trouble, locked=locked)
        if PERMISSION_SECONDS and trouble.kind is StoreFault.NOT_ANSWERING:
            trouble.hint += " If macOS is asking whether Excel may be controlled, allow it."
        return _unreachable(path, "Excel", trouble)
    if first_time:
        memory.remember(asked)
    if link:
        return _reached(path, Location.EXCEL, link)
    if locked:
        return _unconfirmed(path, "in Excel, perhaps in Protected View or on another computer")
    return Holder(Location.FILE)


def _not_allowed_to_ask(path: Path, trouble: Held, *, locked: bool) -> Holder:
    """With no word from Excel, go by its lock file and by the files that it has open."""
    is_open = _excel_has_open(path)
    if not (locked or is_open):
        return Holder(Location.FILE)
    reason = trouble.after(f"{path.name} seems to be open in Excel.")
    reason.hint, reason.details = f"{_SETTING}, or close the workbook.", {"book": path, "setting": _SETTING}
    return Holder(Location.HELD, reason, running=is_open)


def _excel_has_open(path: Path) -> bool:
    import psutil

    from cardsheet.store.office.driver import same_file

    for process in psutil.process_iter(["name"]):
        with suppress(psutil.Error):
            if process.info["name"] == EXCEL_PROCESS and any(
                same_file(file.path, str(path)) for file in process.open_files()
            ):
                return True
    return False


def _reached(path: Path, where: Location, link: OfficeLink) -> Holder:
    reason = Held(f"{path.name} is open in {where.value}.", "Close it there first.", kind=StoreFault.OPEN)
    return Holder(where, reason, link, running=True)


def _unreachable(path: Path, program: str, trouble: Held) -> Holder:
    reason = trouble.after(f"{path.name} seems to be open in {program}.")
    reason.hint += f" If that does not help, quit {program}."
    return Holder(Location.HELD, reason, running=True)


def _unconfirmed(path: Path, place: str) -> Holder:
    reason = Held(
        f"{path.name} seems to be open {place}.",
        "Close it there. If it is open nowhere, clear the lock that was left behind.",
        kind=StoreFault.MAYBE_OPEN,
        details={"book": path},
    )
    return Holder(Location.HELD, reason)
