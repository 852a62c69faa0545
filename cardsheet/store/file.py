"""The back end for the file on disk."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from cardsheet.store import disk
from cardsheet.store.backups import back_up, backing_up
from cardsheet.store.contract import ChangedMeanwhile, Held, Location
from cardsheet.store.faults import StoreFault
from cardsheet.store.lock import write_lock
from cardsheet.xlsx.edits import Cells, Patch
from cardsheet.xlsx.package import Package


class FileStore:
    """Given a reason why it is `held`, the file is only read."""

    def __init__(self, path: Path, opened_since: Callable[[], bool], held: Held | None = None) -> None:
        self.where = Location.HELD if held else Location.FILE
        self.held = held
        self._path = path
        self._opened_since = opened_since
        self._seen: tuple[bytes, Package] | None = None

    def read(self) -> Cells:
        return self._load()[1]

    def apply(self, patch: Patch) -> None:
        if self.held:
            raise self.held
        old, package = self._seen or self._load()
        new = package.patched(patch)
        if new is old:
            return

        def last_check() -> None:
            if self._opened_since():
                raise Held(
                    f"{self._path.name} has just been opened in another program.", kind=StoreFault.OPEN
                )
            disk.check_workbook(self._path)
            if not disk.holds(self._path, old):
                raise ChangedMeanwhile

        with write_lock(self._path) as folder, disk.explained(self._path):
            disk.check_writable(self._path)
            try:
                back_up(self._path, old)
                with backing_up(self._path, new):
                    disk.replace(disk.real(self._path), new, scratch=folder, last_check=last_check)
            except disk.InUse:
                what = f"{self._path.name} is in use by another program."
                raise Held(what, "Close it there.", kind=StoreFault.OPEN) from None
        self._seen = None

    def _load(self) -> tuple[bytes, Package]:
        data = disk.read_workbook(self._path)
        self._seen = data, Package(data, self._path.name)
        return self._seen
