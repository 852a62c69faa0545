"""Finding the night, the hand or the player that was asked for."""

from __future__ import annotations

from collections.abc import Mapping

from cardsheet import names
from cardsheet.errors import InputError
from cardsheet.season.facts import SEATS, Facts, Player, PokerNight, Seat
from cardsheet.season.poker.faults import PokerFault

Names = Mapping[int, str]
"""The players' names, by id."""


def name_of(known: Names, player: int) -> str:
    if player not in known:
        raise InputError("this player is no longer on the Players sheet.", "Add them there again.")
    return known[player]


def night_numbered(facts: Facts, number: int | None) -> PokerNight:
    """That night, or the latest."""
    if not facts.nights:
        raise InputError("this workbook has no poker.", "Add a poker night to it.", kind=PokerFault.NO_POKER)
    if number is not None and number not in facts.nights:
        raise InputError(f"there is no night {number}.", f"The latest is night {max(facts.nights)}.")
    return facts.nights[max(facts.nights) if number is None else number]


def seats_of(facts: Facts, hand: int) -> list[Seat]:
    return [facts.seats[key] for key in range(hand * SEATS, (hand + 1) * SEATS) if key in facts.seats]


def seats_in(facts: Facts, hand: int) -> list[Seat]:
    """Those of a hand that has to exist."""
    if seats := seats_of(facts, hand):
        return seats
    raise InputError(f"there is no hand {hand}.", "Look at the list of hands.", kind=PokerFault.NO_SUCH_HAND)


def player_named(facts: Facts, typed: str) -> Player:
    try:
        return names.find(typed, facts.players.values(), "player")
    except names.UnknownNameError as error:
        error.hint += " Someone new has to arrive first."
        raise
