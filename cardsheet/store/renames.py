"""Lets the backups, the notes and the queue follow a workbook that has been renamed in its folder.

They are filed under the workbook's name. Its id, which a rename keeps, says whose they are. A copy has that
id too, so nothing is taken from a name that still has the workbook, or from a likelier heir.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import msgspec

from cardsheet.errors import CardsheetError
from cardsheet.season.steps import Step
from cardsheet.sheets.history import History
from cardsheet.store import backups, disk
from cardsheet.store.last_save import LastSave, history_in
from cardsheet.store.lock import hidden_folder, write_lock
from cardsheet.store.notes import move_notes
from cardsheet.store.queue import SUFFIX, QueueFile

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")


def follow_rename(path: Path, history: History) -> bool:
    """Bring over what this workbook left under an earlier name, and say whether there was anything."""
    path, moved = disk.real(path), False
    for former in _other_names(path):
        try:
            last, queued = _last_save(former), _queued_for(former, history.book)
        except CardsheetError:  # another account's, which we may not read
            continue
        own = last if last and last.book == history.book else None
        if (own or queued) and _is_vacated(former, history.book) and _is_heir(path, history, own):
            with write_lock(path), disk.explained(path):
                if own:
                    protect_earlier_backups(path, history.book)
                    _move_backups(former, path)
                _move_queue(former, path, queued)
            moved = True
    return moved


def follow_damaged(path: Path) -> None:
    """A file that was cut short has lost its id, but is still the start of its newest copy."""
    if path.is_file() and not backups.all_copies(path):
        data = disk.read_workbook(path)
        with disk.explained(path):
            orphans = [name for name in backups.names_in_hidden_folder(path) if not name.exists()]
            fitting = [
                name
                for name in orphans
                if any(copy.path.read_bytes().startswith(data) for copy in backups.all_copies(name)[:1])
            ]
            if data and len(fitting) == 1:
                with write_lock(path):
                    _move_backups(fitting[0], path)
                    _move_queue(fitting[0], path, QueueFile(fitting[0]).entries())


def protect_earlier_backups(path: Path, book: str) -> None:
    """Before workbook `book` is backed up under this name, make safe the copies of any other that had it."""
    path, copies = disk.real(path), backups.all_copies(path)
    last = LastSave.of(path) or _last_backed_up(path)
    if not (copies and last) or last.book == book:
        return
    with write_lock(path), disk.explained(path):
        if _unclaimed_with_id(path, last.book):
            # It was renamed, and will look for its backups under any name that has no workbook.
            aside = path.with_stem(f"{path.stem} {last.book}")
            hidden_folder(aside).mkdir(exist_ok=True)
            _move_backups(path, aside)
        else:
            backups.keep(copies[0])


def _other_names(path: Path) -> list[Path]:
    names = backups.names_in_hidden_folder(path)
    with suppress(OSError):
        names += [
            queue.with_name(queue.name.removesuffix(SUFFIX)) for queue in path.parent.glob(f"?*{SUFFIX}")
        ]
    return [name for name in dict.fromkeys(names) if name != path]


def _last_save(former: Path) -> LastSave | None:
    return LastSave.of(former) or (None if former.exists() else _last_backed_up(former))


def _last_backed_up(path: Path) -> LastSave | None:
    """Release 1.0 left no note of its last save, so the newest whole backup stands in."""
    histories = (history_in(copy.path) for copy in backups.all_copies(path))
    history = next(filter(None, histories), None)
    return LastSave(history.book, history.last_save) if history else None


def _queued_for(former: Path, book: str) -> list[str]:
    lines = []
    for line in QueueFile(former).entries():
        with suppress(msgspec.MsgspecError):
            if msgspec.json.decode(line, type=Step).book == book:
                lines.append(line)
    return lines


def _is_vacated(former: Path, book: str) -> bool:
    """A file that cannot be read may be this workbook, damaged, and so in need of its backups."""
    if not former.exists():
        return True
    there = history_in(former)
    return there is not None and there.book != book


def _is_heir(path: Path, history: History, last: LastSave | None) -> bool:
    """Of the files with this id: the one that has the last save, and then the very file that was saved."""

    def claim(file: Path, its: History) -> tuple[bool, bool]:
        return (its.includes(last.save), file.stat().st_ino == last.inode) if last else (True, True)

    with disk.explained(path, "read"):
        own, note = claim(path, history), LastSave.of(path)
        rivals = [claim(*rival) for rival in _unclaimed_with_id(path, history.book).items()]
    if note and note.book == history.book:  # a copy with a life of its own, unless the file was put over it
        return bool(last) and own[0] and not note.is_last_in(history) and all(own > rival for rival in rivals)
    return all(own >= rival for rival in rivals)


def _unclaimed_with_id(path: Path, book: str) -> dict[Path, History]:
    """The other workbooks in the folder that have this id, and no backups of their own yet."""
    found = {}
    for file in path.parent.iterdir():
        if file.suffix.lower() in _WORKBOOK_SUFFIXES and not file.is_symlink() and file != path:
            note = LastSave.of(file)
            if not (note and note.book == book) and (history := history_in(file)) and history.book == book:
                found[file] = history
    return found


def _move_backups(former: Path, path: Path) -> None:
    backups.hand_over(former, path)
    move_notes(former, path)


def _move_queue(former: Path, path: Path, lines: list[str]) -> None:
    """Added before it is removed, so a kill leaves a line twice, which counts once."""
    if lines:
        old, new = QueueFile(former), QueueFile(path)
        new.replace([*dict.fromkeys([*lines, *new.entries()])])
        old.replace([line for line in old.entries() if line not in lines])
