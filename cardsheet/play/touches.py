"""How several people share one table without losing or doubling a card.

Every state has a revision, and every tap says who made it and which revision they were looking at.
"""

from __future__ import annotations

import time
from typing import NamedTuple

from msgspec import Struct

from cardsheet.errors import InputError
from cardsheet.play.faults import TableFault

_TAPS_REMEMBERED = 300
_AUTHORS_REMEMBERED = 4


class Tap(NamedTuple):
    """`id` is the same when a tap is sent twice. `seen` is the revision that its `author` was looking at."""

    id: str
    author: str
    seen: int


Touches = dict[str, int]
"""The revision at which each author last changed something."""
WORKBOOK = ""
"""The author of a change that was nobody's tap: one from the workbook, or from another page."""


class Revisions(Struct):
    """The table's present revision, and the ids of the latest taps."""

    current: int = 0
    taps: list[str] = []

    def advance(self) -> int:
        """By the clock, so that revisions keep rising after a restart."""
        self.current = max(self.current + 1, time.time_ns() // 1_000_000)
        return self.current

    def is_repeat(self, tap: Tap) -> bool:
        return tap.id in self.taps

    def take(self, tap: Tap) -> None:
        self.taps = [*self.taps[-_TAPS_REMEMBERED:], tap.id]
        self.advance()


def touch(touches: Touches, author: str, revision: int) -> None:
    """Only the latest change by anyone else matters to an author, so only the last few are kept."""
    touches[author] = revision
    for earlier in sorted(touches, key=touches.__getitem__)[:-_AUTHORS_REMEMBERED]:
        del touches[earlier]


def check_unseen(tap: Tap, *touched: Touches) -> None:
    """Refuse a tap if someone else has changed what it acts on, and its author had not seen that yet."""
    for touches in touched:
        if any(author != tap.author and revision > tap.seen for author, revision in touches.items()):
            raise InputError(
                "someone else changed this just before your tap.",
                "Check it, and tap again if that is still needed.",
                kind=TableFault.OUT_OF_DATE,
            )
