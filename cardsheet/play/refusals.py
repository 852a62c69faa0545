"""Entries that did not count. Each is kept, and shown, until somebody answers it."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from msgspec import Struct

from cardsheet.errors import InputError
from cardsheet.play.revisions import Entry, Verb

_MOST_KEPT = 500


class Refusal(Struct, eq=False):
    """`entries` that did not count, and `why`. Its `id` is the revision at which it was made.

    They are `usable` if they were sound, and only came too late or too quickly. `waiting` are later taps from
    the same `seats`, held back so that they do not take these ones' places. It `is_closed` once its
    seat has moved to another row, since later cards are then no part of the same match.
    """

    id: int
    why: str
    seats: list[str]
    entries: list[Entry]
    usable: bool = False
    waiting: list[Entry] = []
    is_closed: bool = False

    @property
    def is_typed(self) -> bool:
        return all(entry.verb is Verb.TYPE for entry in self.entries)


class Refusals:
    def __init__(self, kept: Iterable[Refusal] = ()) -> None:
        self.all = list(kept)

    def shown_at(self, seat: str, present: Collection[str]) -> list[Refusal]:
        """The seat's own, with any that holds up its taps first. Then cards whose own seats have all gone."""
        own = [each for each in self.all if seat in each.seats or not each.seats]
        left = [each for each in self.all if each.usable and not any(name in present for name in each.seats)]
        return list(dict.fromkeys([*self.holding(seat), *own, *left]))

    def holding(self, seat: str) -> list[Refusal]:
        """A missing card would shift every later one. A typed line is whole, so it holds nothing up."""
        return [each for each in self.all if seat in each.seats and each.usable and not each.is_typed]

    def of(self, entry: Entry) -> Refusal | None:
        """The one that has this entry."""
        ours = (each for each in self.all for kept in (*each.entries, *each.waiting) if kept.id == entry.id)
        return next(ours, None)

    def add(self, entry: Entry, why: str, revision: int, *, usable: bool) -> None:
        """A seat's entries that went wrong in the same way, for the same match, are told together."""
        for each in self.all:
            if (each.seats, each.entries[0].target, each.why) == ([entry.seat], entry.target, why):
                each.entries.append(entry)
                return
        self.all.append(Refusal(revision, why, [entry.seat], [entry], usable))

    def take(self, key: str) -> Refusal | None:
        """Remove the one with this id, unless it has been answered already."""
        found = next((each for each in self.all if str(each.id) == key), None)
        if found:
            self.all.remove(found)
        return found

    def take_back(self, hold: Refusal) -> None:
        (hold.waiting or hold.entries).pop()
        if not hold.entries:
            self.all.remove(hold)

    def forget_typing_slips(self, entry: Entry) -> None:
        """A slip comes back to its box with the reason, so whoever types the next line has seen it."""
        self.all = [
            each
            for each in self.all
            if each.usable or not (each.is_typed and each.seats == [entry.seat] and each.id <= entry.seen)
        ]

    def check_room(self, seat: str, present: Collection[str]) -> None:
        if sum(len(each.entries) + len(each.waiting) for each in self.shown_at(seat, present)) >= _MOST_KEPT:
            raise InputError("too many taps are waiting for an answer.", "Use them or throw them away first.")
