"""A note, beside the backups, of the last save made here. A workbook that lacks that save has gone back."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import msgspec

from cardsheet.errors import CardsheetError
from cardsheet.sheets.history import History
from cardsheet.sheets.meta import Meta
from cardsheet.store import disk
from cardsheet.store.contract import Location
from cardsheet.store.lock import hidden_folder, write_lock
from cardsheet.xlsx.package import Package


class LastSave(msgspec.Struct, frozen=True):
    """`book` and `save` are ids from the workbook's `History`. A rename keeps the file's `inode`."""

    book: str
    save: str
    what: str = ""
    where: Location = Location.FILE
    inode: int = 0

    @classmethod
    def of(cls, path: Path) -> LastSave | None:
        with suppress(OSError, msgspec.MsgspecError):
            return msgspec.json.decode(note_file(path).read_bytes(), type=cls)
        return None

    def is_last_in(self, history: History) -> bool:
        return (self.book, self.save) == (history.book, history.last_save)


def note_file(path: Path) -> Path:
    return hidden_folder(path) / "last save.json"


def note_save(path: Path, history: History, what: str = "", where: Location = Location.FILE) -> None:
    """Take the workbook with this history as the one to go on from."""
    with write_lock(path) as folder, disk.explained(path):
        note = LastSave(history.book, history.last_save, what, where, path.stat().st_ino)
        # Not worth waiting for the disk: a note that a power cut takes is written again by the next save.
        with disk.staging(msgspec.json.encode(note), folder, like=path, durable=False) as staged:
            disk.move(staged, note_file(path))


def history_in(file: Path) -> History | None:
    """None if the file is missing, damaged or not a cardsheet workbook."""
    with suppress(CardsheetError):
        if meta := Meta.find(Package(disk.read_workbook(file), file.name), file.name):
            return History(meta)
    return None
