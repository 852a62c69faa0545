"""Small notes kept in a workbook's hidden folder, such as the cards of a match that is half dealt."""

from __future__ import annotations

from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from cardsheet.store import disk
from cardsheet.store.lock import hidden_folder, write_lock

T = TypeVar("T")


class NoteFile(Generic[T]):
    """One value as JSON. It survives a killed process, but is written too often to wait for the disk."""

    def __init__(self, workbook: Path, name: str, kind: type[T]) -> None:
        self._workbook, self._kind = workbook, kind
        self._file = hidden_folder(workbook) / f"{name}.json"

    def read(self) -> T | None:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=self._kind)
        except (OSError, msgspec.MsgspecError):
            return None

    def write(self, value: T | msgspec.Raw) -> None:
        """A value that may change meanwhile is given as JSON already."""
        staged = self._file.with_suffix(".new")
        with disk.explained(self._workbook):
            if not self._file.parent.is_dir():
                with write_lock(self._workbook):  # which makes the folder, and hides it
                    pass
            staged.touch(0o600)
            staged.write_bytes(msgspec.json.encode(value))
            disk.move(staged, self._file)


def move_notes(former: Path, workbook: Path) -> None:
    """Hand every note over to the workbook's new name."""
    for note in hidden_folder(former).glob("*.json"):
        disk.move(note, hidden_folder(workbook) / note.name)
