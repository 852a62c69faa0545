"""What one card is worth. Scoring, explanations, odds, the crib and the sheet's formulas all ask here."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from cardsheet.cards import Card, Colour, Rank
from cardsheet.soccer.conditions import (
    BalancedJacks,
    Conditions,
    FavourStronger,
    FifthRedJack,
    Penalties,
    Venue,
)

DEEPEST_LEVEL = 5
NEEDS_COLOUR = frozenset({Rank.TWO, Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE})


class Worth(NamedTuple):
    home: int
    away: int
    why: str


@cache
def worth(card: Card, short: int, conditions: Conditions) -> Worth:
    """A card's value in open play. `short` is the net count against the home side, handicap included."""
    if conditions.old_reading and _is_favoured(card, conditions):
        return _goals(1, conditions.handicap < 0, "a goal for the higher tier, by the old favour-stronger")
    if card.is_joker:
        return Worth(0, 0, f"{_side(card.colour is Colour.RED)} player sent off")
    if card.rank not in NEEDS_COLOUR:
        return Worth(0, 0, "no goal")
    return _when_short(card, short, conditions) or _when_even(card, conditions)


@cache
def scores_penalty(card: Card, conditions: Conditions, *, home: bool) -> bool:
    """Whether a kick by the home side, or by the away side, scores on this card."""
    if conditions.rules.penalties is Penalties.SEVENTY:
        return card.rank not in (Rank.ACE, Rank.TWO, Rank.QUEEN, Rank.KING)
    if _is_favoured(card, conditions) and not conditions.old_reading:
        return home == (conditions.handicap < 0)
    if card.rank is Rank.JACK:
        return card.colour is Colour.BLACK
    return not card.is_joker and card.rank not in NEEDS_COLOUR


def sent_off(card: Card) -> int:
    """How a card moves the net count against the home side."""
    return (1 if card.colour is Colour.RED else -1) if card.is_joker else 0


def _side(home: bool) -> str:
    return "home" if home else "away"


def _goals(count: int, for_home: bool, why: str) -> Worth:
    return Worth(count, 0, why) if for_home else Worth(0, count, why)


def _is_favoured(card: Card, conditions: Conditions) -> bool:
    """Whether favour-stronger gives this card to the side from the higher tier."""
    rule = conditions.rules.favour_stronger
    if rule is FavourStronger.OFF or not conditions.handicap:
        return False
    red_jack = card.rank is Rank.JACK and card.colour is not Colour.BLACK
    return card.is_joker or (red_jack and rule is FavourStronger.JOKERS_AND_RED_JACKS)


def _when_short(card: Card, short: int, conditions: Conditions) -> Worth | None:
    """Levels 2, 4 and 5 name the same colours whichever side is short."""
    level, home_short, red = abs(short), short > 0, card.colour is Colour.RED
    because = f"{_side(home_short)} side {level} short"
    if card.rank is Rank.TWO and red == home_short and level >= 1:
        if level >= 3:
            return _goals(2, not home_short, f"{because}: its own 2 is two goals against")
        return Worth(1, 1, f"{because}: its own 2 is a goal each")
    if card.rank is Rank.ACE and not red and level >= 2:
        return _goals(2, not home_short, f"{because}: a black ace is two goals against")
    if card.rank is Rank.JACK and not red and level >= 4:
        return _goals(1, not home_short, f"{because}: a black jack is a goal against")
    if card.rank is Rank.JACK and red and level >= DEEPEST_LEVEL:
        opponent_scores = home_short and conditions.rules.fifth_red_jack is FifthRedJack.OPPONENT
        if conditions.venue is Venue.NEUTRAL or opponent_scores:
            return _goals(1, not home_short, f"{because}: a red jack is a goal against")
        if home_short:
            return Worth(0, 0, f"{because}: a red jack is no goal")
    return None


def _when_even(card: Card, conditions: Conditions) -> Worth:
    red = card.colour is Colour.RED
    name = f"{'red' if red else 'black'} {'2' if card.rank is Rank.TWO else card.rank.name.lower()}"
    at_home = conditions.venue is Venue.HOME
    if card.rank is Rank.TWO:
        return _goals(2, red, f"{name}: two {_side(red)} goals")
    if card.rank in (Rank.KING, Rank.QUEEN):
        return _goals(1, red, f"{name}: {_side(red)} goal")
    if card.marked and at_home and conditions.rules.balanced_jacks is BalancedJacks.ON:
        return Worth(0, 0, "marked red jack: no goal") if red else Worth(0, 1, "marked black jack: away goal")
    if red and at_home:
        return Worth(1, 0, f"{name}: home goal")
    venue = " at a neutral venue" if red else ""
    if card.rank is Rank.ACE:
        return Worth(1, 1, f"{name}{venue}: a goal each")
    return Worth(0, 0, f"{name}{venue}: no goal")
