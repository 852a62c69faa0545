"""Reading a photograph of the table. Its libraries are an extra, and are loaded only when one is read."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from cardsheet.errors import CardsheetError
from cardsheet.importers.text import read_bytes
from cardsheet.photo import limits
from cardsheet.photo.extra import LIBRARIES
from cardsheet.photo.model import PhotoReading


class PhotoCard(Struct, frozen=True):
    """`card` is a code such as `KC` or `KB`, `J*` for a joker, or `?`. Look at one that is not `sure`."""

    card: str
    sure: bool


class Photo(Struct, frozen=True):
    """`rows` run from the top, and each from the left. `notes` say what was left out or doubted."""

    rows: tuple[tuple[PhotoCard, ...], ...]
    notes: tuple[str, ...]


def is_installed() -> bool:
    return all(map(find_spec, LIBRARIES))


def check_installed() -> None:
    if not is_installed():
        raise CardsheetError(
            "reading photographs needs cardsheet's photo extra, which is not installed.",
            'Install cardsheet again with it: in its folder, pip install --prefer-binary ".[photo]"',
        )


def read_data(data: bytes, name: str) -> PhotoReading:
    check_installed()
    from cardsheet.photo.reader import read_picture

    return read_picture(data, name)


def read_file(path: Path) -> PhotoReading:
    check_installed()
    return read_data(read_bytes(path, limits.PHOTO_BYTES), path.name)


def as_photo(reading: PhotoReading) -> Photo:
    rows = tuple(tuple(PhotoCard(seen.card, seen.sure) for seen in row) for row in reading.rows)
    return Photo(rows, reading.notes)
