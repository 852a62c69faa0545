"""The shape of a knock-out: who enters when, and whose winners meet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

from msgspec import Struct

T = TypeVar("T")
THIRD_PLACE = "Third place"


class Source(StrEnum):
    TEAM = "team"
    WINNER = "winner"
    LOSER = "loser"
    PLACE = "place"
    BEST = "best"


class Slot(Struct, frozen=True, array_like=True):
    """Where one side of a tie comes from.

    Team `number`; the winner or loser of tie `number`; place `number` in competition `of`; or the
    `number`th best of the teams that finished in place `of` in their groups. Where a table of thirds shares
    those out, it is the one in the table's `number`th column.
    """

    source: Source
    number: int
    of: int = 0

    @property
    def is_an_outcome(self) -> bool:
        return self.source in (Source.WINNER, Source.LOSER)


class Pairing(NamedTuple):
    tie: int
    home: Slot
    away: Slot

    @property
    def slots(self) -> tuple[Slot, Slot]:
        return self.home, self.away


def joining_by_tier(waves: Sequence[int]) -> list[int]:
    """How many entrants join in each round, from the final back to the first.

    `waves` counts the entrants by standing, highest first. A wave joins as late as it can while leaving a
    quarter of that round's places to those below. With one wave, this is byes for the top seeds.
    """
    waiting, places, joining = list(waves), 2, []
    while (left := sum(waiting)) > places:
        joins = max(0, 2 * places - left)
        if len(waiting) > 1 and 4 * waiting[0] <= 3 * places:
            joins = max(joins, waiting[0])
        joining.append(joins)
        places = 2 * (places - joins)
        while joins:
            taken = min(joins, waiting[0])
            waiting[0] -= taken
            joins -= taken
            waiting = [wave for wave in waiting if wave]
    return [*joining, left]


def joining_by_round(starts: Sequence[int]) -> list[int]:
    """How many entrants join in each round, from the final back, given the round that each `starts` in.

    Where those do not add up to one winner, the earliest starters make up the difference: a few of them
    play a round before the rest, if that is enough, and otherwise some get byes.
    """
    joining, first = Counter(starts), min(starts)
    early = plays_early(starts)
    joining.update({first - 1: early, first: -early})
    spare = 0 if early else 2 ** (_room(starts) - 1).bit_length() - _room(starts)
    counts, playing, round_ = [], 0, first - 1
    while playing != 1 or round_ <= max(+joining):
        if round_ >= first:
            byes = min(joining[round_], spare // 2 ** (round_ - first))
            spare -= byes * 2 ** (round_ - first)
            joining.update({round_: -byes, round_ + 1: byes})
        playing = (playing + joining[round_]) // 2
        counts += [joining[round_]] if playing else []
        round_ += 1
    return counts[::-1]


def plays_early(starts: Sequence[int]) -> int:
    """How many of the first starters must play a round before the rest, or 0 if that would not do."""
    early = 2 * (_room(starts) - 2 ** (_room(starts).bit_length() - 1))
    return early if early < starts.count(min(starts)) else 0


def _room(starts: Sequence[int]) -> int:
    """The first-round places that they take up. Starting a round later, a team takes twice as many."""
    first = min(starts)
    return sum(1 << (start - first) for start in starts)


def seeded_bracket(seeds: Sequence[Slot], joining: Sequence[int]) -> list[list[Pairing]]:
    """Rounds of ties, first round first. The best seed meets the worst, at home, and ties count from 1.

    `joining` counts those that join in each round, from the final back. The best seeds join last.
    """
    waiting = list(seeds)
    rounds: list[list[tuple[Slot, Slot]]] = []
    winners: list[Slot] = []
    for joins in reversed(joining):
        field = waiting[len(waiting) - joins :] + winners
        del waiting[len(waiting) - joins :]
        rounds.append([(field[rank], field[-1 - rank]) for rank in range(len(field) // 2)])
        winners = [Slot(Source.WINNER, rank) for rank in range(len(field) // 2)]
    return _numbered_down_the_page(rounds)


def _numbered_down_the_page(rounds: list[list[tuple[Slot, Slot]]]) -> list[list[Pairing]]:
    """Order each round so that ties whose winners meet are neighbours."""
    bracket: list[list[Pairing]] = []
    order = [0]
    before = sum(map(len, rounds))
    for depth in reversed(range(len(rounds))):
        before -= len(order)
        pairs = [rounds[depth][rank] for rank in order]
        order = [slot.number for pair in pairs for slot in pair if slot.source is Source.WINNER]
        first = before - len(order) + 1
        ties = {Slot(Source.WINNER, rank): Slot(Source.WINNER, first + at) for at, rank in enumerate(order)}
        renumbered = [(ties.get(home, home), ties.get(away, away)) for home, away in pairs]
        bracket.insert(0, [Pairing(before + at, *pair) for at, pair in enumerate(renumbered, 1)])
    return bracket


def seeds_of(ties: Mapping[int, Sequence[Slot]], final: int) -> list[Slot]:
    """The reverse of `seeded_bracket`: its seeds, best first, from the slots of each tie."""
    seeds: list[Slot] = []
    ranked = [final]
    while ranked:
        field = [ties[tie][0] for tie in ranked] + [ties[tie][1] for tie in reversed(ranked)]
        seeds += [slot for slot in field if slot.source is not Source.WINNER]
        ranked = [slot.number for slot in field if slot.source is Source.WINNER and slot.number in ties]
    return seeds


def keep_apart(pairs: Sequence[tuple[T, T]], group_of: Callable[[T], Hashable]) -> list[tuple[T, T]]:
    """Swap away sides until no pair shares a group, where that can be done."""
    homes, aways = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    for at, home in enumerate(homes):
        if group_of(home) != group_of(aways[at]):
            continue
        for other in sorted(range(len(pairs)), key=lambda other: abs(other - at)):
            if group_of(home) not in (group_of(aways[other]), group_of(homes[other])):
                aways[at], aways[other] = aways[other], aways[at]
                break
    return list(zip(homes, aways, strict=True))


def round_names(sizes: Sequence[int]) -> list[str]:
    """Names for rounds with these numbers of ties. A round with byes is not called a semi-final."""
    named = {(1, 1): "Final", (2, 2): "Semi-final", (3, 4): "Quarter-final"}
    names: list[str] = []
    for index, size in enumerate(sizes):
        from_end = len(sizes) - index
        full_field = size == 2 ** (from_end - 1) and index == 0
        plain = f"Round of {2 * size}" if full_field or names[-1:] == [f"Round of {4 * size}"] else ""
        names.append(named.get((from_end, size)) or plain or f"Round {index + 1}")
    return names
