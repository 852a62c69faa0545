"""What a photograph was read as. This module needs none of the photo extra's libraries."""

from __future__ import annotations

from dataclasses import dataclass

from cardsheet.errors import InputError

JOKER = "J*"
"""A face-up card that is none of the 52. Only a player can say whose joker it is."""
UNKNOWN = "?"

Point = tuple[float, float]


class PhotoError(InputError):
    """A file that is not a usable picture, or a picture that has to be taken again."""


@dataclass(frozen=True)
class SeenCard:
    card: str
    """`KC`; `KB` or `KR` when only the colour is clear; `J*`; or `?`."""
    sure: bool
    corners: tuple[Point, Point, Point, Point]
    """Clockwise, as fractions of the upright picture's width and height."""
    others: tuple[str, ...] = ()
    """The next-best codes, best first."""


@dataclass(frozen=True)
class PhotoReading:
    rows: tuple[tuple[SeenCard, ...], ...]
    """From the top, each from the left."""
    preview: bytes
    """An upright JPEG with no EXIF."""
    size: tuple[int, int]
    """The upright picture's width and height."""
    notes: tuple[str, ...] = ()
    """Whole sentences, on what was left out or doubted."""
    may_lack_a_row: bool = False
    """Cards are cut off or lie sideways, so the rows may not be all that were dealt, in their order."""
    lacks_top_row: bool = False
    """Some of the cards that are cut off lie above every whole one."""
