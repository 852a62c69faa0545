"""The queue of entries that wait, in a visible file beside the workbook, until it can be written."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cardsheet.store import disk
from cardsheet.store.lock import write_lock

SUFFIX = ".pending.txt"


class QueueFile:
    """Lines of text, oldest first. Each change replaces the whole file, so a kill cannot tear a line.

    Without the lock, read the queue before the workbook: an entry that moves meanwhile is then seen twice
    rather than never.
    """

    def __init__(self, path: Path) -> None:
        """`path` is the workbook's."""
        self._workbook = disk.real(path)
        self.path = self._workbook.parent / f"{self._workbook.name}{SUFFIX}"

    def entries(self) -> list[str]:
        with disk.explained(self.path, "read"):
            try:
                data = disk.read_shared(self.path)
            except (FileNotFoundError, NotADirectoryError):
                return []
        # The file may have been through Notepad. Bytes are split, since text would also split at U+2028.
        lines = (line.decode("utf-8-sig", errors="replace") for line in data.splitlines())
        return [line for line in lines if line.strip()]

    def append(self, line: str) -> None:
        with write_lock(self._workbook):
            self.replace([*self.entries(), line])

    def replace(self, lines: Sequence[str]) -> None:
        """With no lines, the file goes."""
        if any("\n" in line or "\r" in line for line in lines):
            raise ValueError("a queued entry must be one line")
        if not lines and not self.path.exists():
            return
        with write_lock(self._workbook) as folder, disk.explained(self.path):
            if lines:
                data = "".join(f"{line}\n" for line in lines).encode("utf-8")
                disk.replace(self.path, data, scratch=folder, like=self._workbook)
            else:
                disk.remove(self.path)
