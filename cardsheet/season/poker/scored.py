"""One stored hand, scored, with the problems in its rows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from cardsheet.errors import InputError
from cardsheet.poker.outcome import SeatRow, decide
from cardsheet.poker.outcome import problems as row_problems
from cardsheet.poker.rules import PokerRules, parse_rules
from cardsheet.poker.scoring import score
from cardsheet.poker.stacks import Stacks, parse_stored
from cardsheet.poker.wording.replay import replay
from cardsheet.season.facts import Seat
from cardsheet.season.model import Problem
from cardsheet.season.poker.model import StoredHand

_FIELDS = {"Player": "player", "Cards": "cards", "Put in": "put_in", "Folded": "folded"}
_SHARED = {"night": "is on two nights", "rules": "has two sets of rules"}


@lru_cache(maxsize=256)
def stored_rules(text: str) -> PokerRules:
    return parse_rules(text)


@lru_cache(maxsize=8192)
def scored(seats: tuple[Seat, ...], players: tuple[str, ...]) -> tuple[StoredHand, tuple[Problem, ...]]:
    """A hand's rows, scored. Cached, since every change derives the same hands more than once."""
    faults: list[Problem] = []
    stacks = [_stacks(seat, faults) for seat in seats]
    betting = next((seat.betting for seat in seats if seat.betting), "")
    if any(seat.void or not seat.readable for seat in seats):
        return _not_counted(seats, stacks), ()
    if faults := faults or _disagreements(seats, betting):
        return _not_counted(seats, stacks), tuple(faults)
    rules = stored_rules(seats[0].rules)
    rows = [
        SeatRow(player, shown or Stacks(), seat.put_in, seat.folded)
        for player, shown, seat in zip(players, stacks, seats, strict=True)
    ]
    try:
        outcome = replay(rows, betting, rules).outcome() if betting else decide(rows, rules)
    except InputError as error:
        found = row_problems(rows, rules)
        faults = [Problem("seats", seats[p.seat].key, _FIELDS[p.fact], p.error) for p in found]
        holder = next((seat for seat in seats if seat.betting), seats[0])
        return _not_counted(seats, stacks), tuple(faults or [Problem("seats", holder.key, "betting", error)])
    return StoredHand(seats, tuple(result.scorecard for result in outcome.results), outcome), ()


def _not_counted(seats: tuple[Seat, ...], stacks: Sequence[Stacks | None]) -> StoredHand:
    """Its cards are still scored, as far as they can be read."""
    cards = (
        score(shown, stored_rules(s.rules)) if shown else None for s, shown in zip(seats, stacks, strict=True)
    )
    return StoredHand(seats, tuple(cards))


def _stacks(seat: Seat, faults: list[Problem]) -> Stacks | None:
    try:
        return parse_stored(seat.cards, stored_rules(seat.rules)) if seat.rules else None
    except InputError as error:
        faults.append(Problem("seats", seat.key, "cards", error))
        return None


def _disagreements(seats: Sequence[Seat], betting: str) -> list[Problem]:
    """The first way in which a hand's rows contradict each other."""
    for place, seat in enumerate(seats, 1):
        if seat.seat != place:
            gap = InputError(f"seat {place} is missing.", "Number the seats 1, 2, 3 from the dealer's left.")
            return [Problem("seats", seat.key, "seat", gap)]
        if seat.betting not in ("", betting):
            twice = InputError("the betting is given twice.", "Keep it on one of the hand's rows.")
            return [Problem("seats", seat.key, "betting", twice)]
        for field, what in _SHARED.items():
            if getattr(seat, field) != getattr(seats[0], field):
                split = InputError(f"this hand {what}.", "Make all of its rows the same.")
                return [Problem("seats", seat.key, field, split)]
    return []
