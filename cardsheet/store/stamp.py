"""A quick way to tell that a workbook or its queue has been written."""

from __future__ import annotations

from pathlib import Path

from cardsheet.store.queue import QueueFile

Stamp = tuple[tuple[int, int, int] | None, ...]


def stamp_of(path: Path) -> Stamp:
    return _stamp(path), _stamp(QueueFile(path).path)


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
