"""Whole files, read and written so that a kill or a full disk leaves the old one or the new one."""

from __future__ import annotations

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cardsheet import limits
from cardsheet.errors import CardsheetError, InputError, WorkbookError
from cardsheet.store.faults import StoreFault

_TEMPORARY = ".cardsheet-{}.tmp"
_ABANDONED_SECONDS = 600
_STEP = 2**18
# Virus scanners and sync clients hold a new file for a moment; an office program holds it for good.
_RETRY_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)
# Windows reports replacing an open file as "access denied" (5), as well as by its two sharing errors.
_WINDOWS_IN_USE = (5, 32, 33)
_WINDOWS_FORBIDS = '<>:"|?*'
_WINDOWS_DEVICE = r"(?i)(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\..*)?"
_LONGEST_NAME = 240
"""In bytes. Drives allow 255, and the queue's name is longer than the workbook's."""


class InUse(CardsheetError):
    """Windows will not replace a file that another program has open."""


def real(path: Path) -> Path:
    """The file behind any symbolic links. Unlike Path.resolve, this leaves a loop for `stat` to report."""
    return Path(os.path.realpath(path))


@contextmanager
def explained(path: Path, verb: str = "save") -> Iterator[None]:
    """Turn an OSError into a CardsheetError that says what could not be done to `path`, and why."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            why, hint = "the disk is full", "free some space and try again."
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS) and verb == "save":
            why, hint = "its folder is read-only", "allow writing there, or work on a copy in another folder."
        else:
            why, hint = (error.strerror or str(error)).lower(), "check the file and its drive, and try again."
        raise CardsheetError(
            f"cannot {verb} it: {why}. Nothing was changed.", hint, where=str(path)
        ) from error


def check_workbook(path: Path) -> None:
    """Refuse what cannot be a workbook, without reading it."""
    try:
        status = path.stat()
    except PermissionError:
        with explained(path, "read"):
            raise
    except (OSError, ValueError):
        what, hint = "there is no such workbook.", "check the name, or start a new one."
        raise WorkbookError(what, hint, where=str(path), kind=StoreFault.NO_WORKBOOK) from None
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise WorkbookError(f"this is {kind}, not a workbook.", "name an .xlsx file.", where=str(path))
    if status.st_size > limits.FILE_BYTES:
        what = f"this file is larger than {limits.FILE_BYTES // 2**20} MB, the most that cardsheet opens."
        raise WorkbookError(what, "move its pictures or other sheets to another workbook.", where=str(path))


def read_workbook(path: Path) -> bytes:
    check_workbook(path)
    with explained(path, "read"):
        return read_shared(path)


def read_shared(path: Path) -> bytes:
    with _open_shared(path) as file:
        return file.read()


def _open_shared(path: Path) -> BinaryIO:
    """Open a file for reading, even while an office program has it open."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        # Plain `open` does not share deletion, so it fails beside a program that has asked for that right.
        share_everything = 7
        handle = _winapi.CreateFile(
            str(path), _winapi.GENERIC_READ, share_everything, 0, _winapi.OPEN_EXISTING, 0, 0
        )
        return os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY), "rb")
    return path.open("rb")


def holds(path: Path, data: bytes) -> bool:
    """Whether a file has these very bytes. It is read in steps, so that a large one is not held twice."""
    with _open_shared(path) as file:
        steps = range(0, len(data) + 1, _STEP)
        return all(file.read(_STEP) == data[start : start + _STEP] for start in steps)


def check_name(path: Path) -> None:
    """Refuse a name that this system cannot give to a new file."""
    why = ""
    if len(os.fsencode(path.name)) > _LONGEST_NAME:
        why = "this name is too long for a file."
    elif sys.platform == "win32" and (marks := [c for c in path.name if c in _WINDOWS_FORBIDS or c < " "]):
        why = f"Windows does not allow {marks[0]} in a file's name."
    elif sys.platform == "win32" and (device := re.fullmatch(_WINDOWS_DEVICE, path.name)):
        why = f"Windows keeps the name {device[1]} for a device."
    if why:
        raise InputError(why, "choose another name.", where=str(path))


def is_read_only(path: Path) -> bool:
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def check_writable(path: Path) -> None:
    """Replacing a file needs no right to write to it, so honour its read-only mark here."""
    if is_read_only(path):
        what = "cannot save it: the file is read-only. Nothing was changed."
        raise CardsheetError(what, "allow writing to it, or work on a copy.", where=str(path))


def write_atomically(path: Path, data: bytes) -> None:
    """Make or replace a file that needs no lock and no backup, such as an export."""
    check_name(path)
    with explained(path):
        target = real(path)
        if target.exists() and not target.is_file():
            raise InputError("this is a folder or a device, not a file.", "name a file.", where=str(path))
        check_writable(path)
        _prepare_folder(path)
        replace(target, data, scratch=target.parent)


def create(path: Path, data: bytes) -> None:
    """Make a new file. It never overwrites one, even one that appears meanwhile."""
    taken = InputError("there is already a file of this name.", "choose another name.", where=str(path))
    with explained(path):
        target = real(path)
        if os.path.lexists(target):
            raise taken
        _prepare_folder(path)
        with staging(data, target.parent, like=None) as staged:
            try:
                _name_exclusively(staged, target)
            except FileExistsError:
                raise taken from None
        flush_folder(target.parent)


def replace(
    target: Path,
    data: bytes,
    *,
    scratch: Path,
    like: Path | None = None,
    last_check: Callable[[], None] = lambda: None,
) -> None:
    """Put `data` at `target` in one step, by way of `scratch`, a folder on the same drive.

    The file gets the mode and owner of `like`, or keeps its own. `last_check` runs when all the slow work
    is done, and may raise to call the replacement off.
    """
    with staging(data, scratch, like or target) as staged:

        def swap() -> None:
            last_check()
            staged.replace(target)

        _retry_while_in_use(swap, target)
    flush_folder(target.parent)


def move(source: Path, target: Path) -> None:
    _retry_while_in_use(lambda: source.replace(target), source)


def remove(path: Path) -> None:
    _retry_while_in_use(lambda: path.unlink(missing_ok=True), path)
    flush_folder(path.parent)


def sweep(folder: Path, *, older_than: float | None = None) -> None:
    """Remove the temporary files that killed commands left. A young one may be a running command's."""
    with suppress(OSError):
        for leftover in folder.glob(_TEMPORARY.format("*")):
            if older_than is None or time.time() - leftover.stat().st_mtime > older_than:
                leftover.unlink()


def flush_folder(folder: Path) -> None:
    # Windows and some network drives cannot do this. The change has happened by now, so it is no failure.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def staging(data: bytes, folder: Path, like: Path | None, *, durable: bool = True) -> Iterator[Path]:
    """A temporary file that holds `data`. It is removed unless the block gives it another name."""
    staged = folder / _TEMPORARY.format(os.urandom(6).hex())
    try:
        with staged.open("xb") as file:
            if like is not None:
                copy_permissions(like, staged)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        yield staged
    finally:
        with suppress(OSError):
            staged.unlink()


def copy_permissions(source: Path, target: Path) -> None:
    """As far as this user and this drive allow: a memory stick has no modes or owners."""
    if sys.platform != "win32" and source.exists():
        status = source.stat()
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(target, owner, group)
        with suppress(OSError):
            target.chmod(stat.S_IMODE(status.st_mode))


def _prepare_folder(path: Path) -> None:
    folder = real(path).parent
    if not folder.is_dir():
        raise InputError("its folder does not exist.", "make the folder, or choose another.", where=str(path))
    sweep(folder, older_than=_ABANDONED_SECONDS)


def _name_exclusively(staged: Path, target: Path) -> None:
    try:
        os.link(staged, target)
    except (OSError, AttributeError):
        # The name is taken, or the drive or the system has no hard links.
        # There, looking first is the best to be had.
        if os.path.lexists(target):
            raise FileExistsError(target) from None
        staged.rename(target)


def _retry_while_in_use(step: Callable[[], object], path: Path) -> None:
    for pause in (*_RETRY_PAUSES, 0):
        try:
            step()
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _WINDOWS_IN_USE:
                raise
        time.sleep(pause)
    raise InUse("another program has this file open.", "close it there and try again.", where=str(path))
