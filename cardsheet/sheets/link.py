"""What is remembered of the user's own sheet, once it is linked. As JSON, it is part of the file format."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Mapping
from enum import StrEnum

import msgspec
from msgspec import Struct, structs

from cardsheet.sheets.meta import Meta, damaged, pieces

_SECTION = "link"


class Added(StrEnum):
    """What cardsheet put in a row besides a result, and takes out again with that result."""

    NOTHING = ""
    DATE = "date"
    ROW = "row"


class Seen(Struct, frozen=True, array_like=True):
    """A match's row when the two sheets last agreed. Whichever now differs from this has been changed.

    `theirs` is the text of its result's cells, and `ours` the result as cardsheet had it. `unplayed` is
    what those cells had before that was written, such as `P-P`.
    """

    row: int
    sides: tuple[str, str]
    round: str = ""
    date: dt.date | None = None
    theirs: tuple[str, ...] = ()
    ours: str = ""
    added: Added = Added.NOTHING
    unplayed: tuple[str, ...] = ()


class Link(Struct, frozen=True, omit_defaults=True):
    """`columns` count from 0, and are found again by the `header`. `choices` are those that the user gave.

    It held so many `seasons` when it was linked, and has the matches of these `competitions`.

    `teams` has the id for the key of each name on the sheet. `spelling` is a score as the user writes one,
    and `blank` what they leave in its place until then.
    """

    sheet: str
    choices: Mapping[str, str] = {}
    day_first: bool | None = None
    header: tuple[str, ...] = ()
    columns: Mapping[str, int] = {}
    meet_once: bool | None = None
    seasons: int = 0
    competitions: tuple[int, ...] = ()
    spelling: str = "2-1"
    blank: str = ""
    teams: Mapping[str, int] = {}
    seen: Mapping[int, Seen] = {}

    def covering(self, competitions: Iterable[int]) -> Link:
        return structs.replace(self, competitions=tuple(sorted({*self.competitions, *competitions})))


def read(meta: Meta) -> Link | None:
    stored = meta.section(_SECTION)
    if not stored:
        return None
    try:
        return msgspec.json.decode("".join(stored[str(at)] for at in range(len(stored))), type=Link)
    except (KeyError, msgspec.MsgspecError):
        raise damaged(f"the hidden sheet {meta.canvas.name} has been altered.") from None


def write(meta: Meta, link: Link | None) -> None:
    text = msgspec.json.encode(link).decode() if link else ""
    meta.replace_section(_SECTION, {str(at): piece for at, piece in enumerate(pieces(text))})
