"""The players round a table. A seat is a place in their list, from 0."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from cardsheet import limits, names
from cardsheet.errors import InputError


def check_players(players: Sequence[str]) -> None:
    """Refuse a name that cannot be used, or a player with two seats."""
    seated = set()
    for player in players:
        key = _checked_key(player)
        if key in seated:
            raise InputError(f'"{player}" is named twice.', "Give each player a different name.")
        seated.add(key)


def seat_of(name: str, players: Sequence[str]) -> int:
    """The seat of the player with that whole name."""
    if name in players:
        return players.index(name)
    for seat, player in enumerate(players):
        if names.key(player) == names.key(name):
            return seat
    hint = "the players are " + ", ".join(players) if players else "nobody has arrived yet"
    raise InputError(f'"{name[: limits.NAME_LENGTH]}" is not at the table.', hint)


@lru_cache(maxsize=256)
def _checked_key(player: str) -> str:
    """Cached, since every stored hand names the same few players."""
    return names.key(names.checked(player, "player"))
