"""How several people share one table without a card being lost, doubled or put on the wrong match.

Every entry has an id, names the match or hand that its screen showed, and says which revision that was.
"""

from __future__ import annotations

import zlib
from enum import StrEnum

import msgspec
from msgspec import Struct

from cardsheet.errors import InputError

_IDS_REMEMBERED = 20
_SENDERS_REMEMBERED = 50
_TARGETS_REMEMBERED = 100
_AUTHORS_REMEMBERED = 4
WORKBOOK = ""
"""The author of a change that was nobody's entry: one from the workbook, or from another page."""


class Verb(StrEnum):
    CARD = "card"
    TYPE = "type"
    BACK = "back"
    UNDO = "undo"
    RETRY = "retry"
    # The two answers to a refusal.
    USE = "use"
    DROP = "drop"
    # Soccer's own: a card from the virtual pack, and a move to another row.
    TURN = "turn"
    ROW = "row"
    # Poker's own. See `Push`.
    LINE = "line"
    DIGIT = "digit"
    MEND = "mend"
    OVERTIME = "overtime"
    DISCARD = "discard"


class Entry(Struct, frozen=True, omit_defaults=True):
    """One tap or typed line, from an `author` at a `seat`. Its `id` is the same when it is sent twice.

    `target` is the match or hand that its screen showed, at revision `seen`. `also_for` are the targets of a
    line's later matches, or in poker, of the ledger. It is `doubled` if it came too soon after another tap to
    be sure that it was meant.
    """

    verb: Verb
    text: str = ""
    target: str = ""
    seat: str = ""
    author: str = WORKBOOK
    seen: int = 0
    id: str = ""
    also_for: tuple[str, ...] = ()
    doubled: bool = False
    by_host: bool = True


class OutOfDateError(InputError):
    """What an entry's screen showed is no longer so. The entry may still be wanted, so it is kept."""


def target_of(number: int, *identity: object) -> str:
    """A name for a match or a hand that changes if its teams, its players or its rules do."""
    return f"{number}-{zlib.crc32(msgspec.json.encode(identity)):08x}"


def number_in(text: str) -> int:
    """A target's number, or a plain one. It is 0 for anything else."""
    number = text.partition("-")[0]
    return int(number) if number.isascii() and number.isdecimal() and len(number) < 10 else 0


class Revisions(Struct):
    """Each author's latest entries, and by target, the revision at which each author last changed it."""

    ids: dict[str, list[str]] = {}
    touched: dict[str, dict[str, int]] = {}

    def remember(self, entry: Entry) -> None:
        """By author, so that a phone which has slept through a hundred other taps is still known."""
        self.ids[entry.author] = [*self.ids.pop(entry.author, [])[-_IDS_REMEMBERED:], entry.id]
        if len(self.ids) > _SENDERS_REMEMBERED:
            del self.ids[next(iter(self.ids))]

    def has_had(self, entry: Entry) -> bool:
        return entry.id in self.ids.get(entry.author, ())

    def touch(self, target: str, author: str, revision: int) -> None:
        """Only the latest change by anyone else matters to an author, so only the last few are kept."""
        authors = self.touched.pop(target, {})
        authors.pop(author, None)
        self.touched[target] = dict([*authors.items(), (author, revision)][-_AUTHORS_REMEMBERED:])
        if len(self.touched) > _TARGETS_REMEMBERED:
            del self.touched[next(iter(self.touched))]

    def has_missed_a_change(self, entry: Entry, target: str = "") -> bool:
        """Whether someone else has changed this target, or the entry's own, since its screen was drawn."""
        authors = self.touched.get(target or entry.target, {})
        return any(author != entry.author and at > entry.seen for author, at in authors.items())
