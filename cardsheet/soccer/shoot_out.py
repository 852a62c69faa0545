"""The exact chance of winning a shoot-out, off what is left of the pack."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cardsheet.cards import Card
from cardsheet.soccer.conditions import Conditions
from cardsheet.soccer.game import KICKS_EACH
from cardsheet.soccer.values import scores_penalty


class KickCards(NamedTuple):
    """How many cards score as a kick for either side, for the favoured side alone, and for neither."""

    scoring: int
    favoured: int
    missing: int

    @classmethod
    def among(cls, cards: Iterable[Card], conditions: Conditions) -> KickCards:
        sides = [sum(scores_penalty(card, conditions, home=home) for home in (True, False)) for card in cards]
        return cls(sides.count(2), sides.count(1), sides.count(0))

    def without(self, used: Iterable[int]) -> KickCards:
        return KickCards(*(max(0, held - gone) for held, gone in zip(self, used, strict=True)))


def home_wins(left: KickCards, home_favoured: bool, taken: int = 0, lead: int = 0) -> float:
    """The home side's chance once `taken` kicks have given it this lead."""
    return _home_wins(*left, home_favoured, taken, lead)


@lru_cache(maxsize=2**17)
def _home_wins(
    scoring: int, favoured: int, missing: int, home_favoured: bool, taken: int, lead: int
) -> float:
    """With no favoured card left, a level shoot-out is even: swapping each pair of kicks swaps the winner."""
    home_kicks, size = taken % 2 == 0, scoring + favoured + missing
    pairs_to_come = max(KICKS_EACH - (taken + 1) // 2, 0)
    if lead > pairs_to_come + taken % 2 or lead < -pairs_to_come:
        return float(lead > 0)
    if not size or (home_kicks and not lead and not favoured):
        return 0.5
    on_a_goal = lead + 1 if home_kicks else lead - 1
    # Every round of sudden death is like the first, so they share their answers.
    kick = 2 * KICKS_EACH if taken > 2 * KICKS_EACH and not home_kicks else taken + 1
    ways = 0.0
    if scoring:
        ways += scoring * _home_wins(scoring - 1, favoured, missing, home_favoured, kick, on_a_goal)
    if favoured:
        after = on_a_goal if home_kicks == home_favoured else lead
        ways += favoured * _home_wins(scoring, favoured - 1, missing, home_favoured, kick, after)
    if missing:
        ways += missing * _home_wins(scoring, favoured, missing - 1, home_favoured, kick, lead)
    return ways / size
