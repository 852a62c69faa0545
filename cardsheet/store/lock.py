"""The hidden folder beside a workbook, and the lock file in it that lets one command write at a time.

The lock is the operating system's, so it ends with its process and can never be stale. It is taken directly,
because it has to work on a lock file that is read-only, as it often is for a second account on the computer.
"""

from __future__ import annotations

import errno
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardsheet.errors import CardsheetError
from cardsheet.store import disk

WAIT_SECONDS = 180.0
_POLL_SECONDS = 0.005
_held_by_thread: set[tuple[int, int, Path]] = set()


def hidden_folder(workbook: Path) -> Path:
    """Where this workbook's lock, backups and half-written files are kept."""
    target = disk.real(workbook)
    return target.parent / ".cardsheet" / target.name


@contextmanager
def write_lock(workbook: Path) -> Iterator[Path]:
    """Wait until no other command is writing, and give the hidden folder. A thread may nest these."""
    folder = hidden_folder(workbook)
    key = (os.getpid(), threading.get_ident(), folder)
    if key in _held_by_thread:
        yield folder
        return
    with disk.explained(workbook):
        descriptor = _open_lock(folder)
    try:
        _wait_for(descriptor, workbook)
        _held_by_thread.add(key)
        disk.sweep(folder)
        yield folder
    finally:
        _held_by_thread.discard(key)
        _release(descriptor)


def _open_lock(folder: Path) -> int:
    for level in (folder.parent, folder):
        with suppress(FileExistsError):
            level.mkdir()
            # Whoever may write beside the workbook must be able to take the lock too.
            disk.copy_permissions(level.parent, level)
            _hide(folder.parent)
    try:
        return os.open(folder / "lock", os.O_RDWR | os.O_CREAT, 0o666)
    except PermissionError:
        if not (folder / "lock").exists():
            raise
        return os.open(folder / "lock", os.O_RDONLY)


def _wait_for(descriptor: int, workbook: Path) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            return _lock(descriptor)
        except OSError as error:
            if error.errno in (errno.ENOLCK, errno.ENOTSUP, errno.ENOSYS):
                # Some network drives have no locks. A change since the read is still noticed before writing.
                return None
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                with disk.explained(workbook, "lock"):
                    raise
        if time.monotonic() > deadline:
            what = "another cardsheet command has been busy with this workbook for minutes."
            raise CardsheetError(what, "let it finish, or stop it, and try again.", where=str(workbook))
        time.sleep(_POLL_SECONDS)


if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _release(descriptor: int) -> None:
        with suppress(OSError):
            msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        os.close(descriptor)

    def _hide(folder: Path) -> None:
        import ctypes
        import stat

        ctypes.windll.kernel32.SetFileAttributesW(str(folder), stat.FILE_ATTRIBUTE_HIDDEN)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(descriptor: int) -> None:
        os.close(descriptor)

    def _hide(folder: Path) -> None:
        """The dot in its name has done that."""
