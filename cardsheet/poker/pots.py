"""Sharing out chips: uncalled bets, side pots and odd chips. Seats count from the dealer's left."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Pot:
    """`shares` go with `winners`, and both are in seat order."""

    chips: int
    winners: tuple[int, ...]
    shares: tuple[int, ...]


def split(chips: int, ways: int) -> tuple[int, ...]:
    """Odd chips go one each to the first winners."""
    each, odd = divmod(chips, ways)
    return tuple(each + 1 if at < odd else each for at in range(ways))


def uncalled(stakes: Sequence[int]) -> tuple[int, ...]:
    """The part of each stake that nobody matched."""
    second = sorted(stakes)[-2]
    return tuple(max(0, stake - second) for stake in stakes)


def leaders(scores: Mapping[int, int]) -> tuple[int, ...]:
    best = max(scores.values())
    return tuple(seat for seat in sorted(scores) if scores[seat] == best)


def make_pots(stakes: Sequence[int], fees: int, scores: Mapping[int, int]) -> tuple[Pot, ...]:
    """The main pot, then the side pots. `stakes` are all called; `scores` are of those still in.

    Nobody has to match an overtime fee, so fees go into the main pot, which everyone still in can win.
    """
    pots = []
    below = 0
    for level in sorted({stakes[seat] for seat in scores}):
        chips = fees + sum(min(stake, level) - min(stake, below) for stake in stakes)
        contenders = {seat: points for seat, points in scores.items() if stakes[seat] >= level}
        winners = leaders(contenders)
        if chips:
            pots.append(Pot(chips, winners, split(chips, len(winners))))
        below, fees = level, 0
    return tuple(pots)
