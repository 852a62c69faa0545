"""Poker facts in, nights and their problems out. A row with a problem is left out, and the rest count."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cardsheet.errors import InputError
from cardsheet.poker.ledger.currency import same_sign
from cardsheet.poker.ledger.debts import Debts
from cardsheet.poker.ledger.money import parse_rate
from cardsheet.poker.ledger.night import LedgerKind, LedgerLine, Night
from cardsheet.season.facts import Facts, Happening, Movement, Player, PokerNight, Seat
from cardsheet.season.model import Problem
from cardsheet.season.poker.lookup import Names, name_of, seats_of
from cardsheet.season.poker.model import PlayedNight, StoredHand
from cardsheet.season.poker.money_rows import MONEY_MOVES, MoneyRows
from cardsheet.season.poker.scored import scored, stored_rules


class _NightRows(NamedTuple):
    """All that one night is derived from. A hand whose rows disagree about the night is in both."""

    night: PokerNight
    players: tuple[Player, ...]
    hands: tuple[tuple[Seat, ...], ...]
    moves: tuple[Movement, ...]


def evenings(facts: Facts, problems: list[Problem]) -> tuple[PlayedNight, ...]:
    found = []
    for rows in _rows_by_night(facts, sorted(facts.nights)):
        played, faults = _derived(rows)
        found.append(played)
        problems += faults
    for table in ("seats", "movements"):
        for key, row in getattr(facts, table).items():
            if row.readable and row.night not in facts.nights:
                lost = InputError(f"there is no night {row.night}.", "Add it on the Nights sheet.")
                problems.append(Problem(table, key, "night", lost))
    problems += _other_currencies(found)
    last_on_tab = max((each.number for each in found if each.on_tab), default=0)
    return tuple(replace(each, on_tab=True) if each.number < last_on_tab else each for each in found)


def evening(facts: Facts, number: int) -> PlayedNight:
    """One night, whatever the others hold."""
    return _derived(_rows_by_night(facts, [number])[0])[0]


def _rows_by_night(facts: Facts, numbers: Sequence[int]) -> list[_NightRows]:
    hands_of: dict[int, set[int]] = defaultdict(set)
    for seat in facts.seats.values():
        hands_of[seat.night].add(seat.hand)
    moves: dict[int, list[Movement]] = defaultdict(list)
    for move in facts.movements.values():
        moves[move.night].append(move)
    players = tuple(facts.players.values())
    return [
        _NightRows(
            facts.nights[number],
            players,
            tuple(tuple(seats_of(facts, hand)) for hand in sorted(hands_of[number])),
            tuple(moves[number]),
        )
        for number in numbers
    ]


def _other_currencies(nights: Sequence[PlayedNight]) -> list[Problem]:
    first = next((each for each in nights if each.rate.symbol), None)
    if first is None:
        return []
    sign, decimals = first.rate.currency
    what = f"night {first.number} was played for {sign}, and the leaderboard adds nights up."
    return [
        Problem("nights", each.number, "rate", InputError(what, f"Give the rate in {sign}."))
        for each in nights
        if each.rate.decimals != decimals or not same_sign(each.rate.symbol or sign, sign)
    ]


@lru_cache(maxsize=512)
def _derived(rows: _NightRows) -> tuple[PlayedNight, tuple[Problem, ...]]:
    """Cached, since a change is to one night, and a workbook may have a hundred."""
    night, rate = rows.night, parse_rate(rows.night.rate)
    names = {player.id: player.name for player in rows.players}
    own = [seats for seats in rows.hands if seats[0].night == night.number]
    events: dict[tuple[int, int], Movement | Sequence[Seat]] = {(seats[0].hand, 0): seats for seats in own}
    events |= {(move.after, move.id): move for move in rows.moves if move.what not in MONEY_MOVES}
    ledger, stored_hands, running = Night(), [], []
    implied: dict[int, int] = {}
    problems: list[Problem] = []
    faulty = not night.readable or len(own) < len(rows.hands)
    for _, event in sorted(events.items()):
        if isinstance(event, Movement):
            moved = _after_movement(names, ledger, event, problems)
            if moved and not faulty and event.what is Happening.CASH_OUT and event.chips is None:
                held = ledger.account(name_of(names, event.player)).stakes
                if held is not None and held >= 0:
                    implied[event.id] = held
            ledger, faulty = moved or ledger, faulty or moved is None
            continue
        ledger, stored = _after_hand(names, ledger, event, problems)
        stored_hands.append(stored)
        faulty = faulty or not (stored.outcome or stored.void)
        if stored.outcome:
            running.append({account.player: account.won + account.between for account in ledger.accounts})
    money = MoneyRows.of(rows.moves, names, rate.currency)
    debts = Debts(ledger, rate, money.made, _bearers(night, names, ledger), names.get(night.banker or 0))
    played = PlayedNight(
        night=night,
        rules=stored_rules(night.rules),
        debts=debts,
        hands=tuple(stored_hands),
        running=tuple(running),
        faulty=faulty or money.faulty,
        implied=implied,
        tab=money.tab,
        on_tab=money.pays_tab,
    )
    return played, (*problems, *money.problems)


def _bearers(night: PokerNight, names: Names, ledger: Night) -> tuple[str, ...]:
    if night.gap_shared:
        return tuple(account.player for account in ledger.accounts if account.took_part)
    return tuple(player for player in ledger.players if player == names.get(night.gap_borne_by or 0))


def ledger_line(names: Names, move: Movement) -> LedgerLine:
    beside = None if move.beside is None else name_of(names, move.beside)
    return LedgerLine(LedgerKind(move.what), name_of(names, move.player), move.chips, beside)


def _after_movement(names: Names, ledger: Night, move: Movement, problems: list[Problem]) -> Night | None:
    try:
        return ledger.after(ledger_line(names, move)) if move.readable else None
    except InputError as error:
        problems.append(Problem("movements", move.id, "what", error))
        return None


def _after_hand(
    names: Names, ledger: Night, seats: Sequence[Seat], problems: list[Problem]
) -> tuple[Night, StoredHand]:
    try:
        players = tuple(name_of(names, seat.player) if seat.readable else "" for seat in seats)
    except InputError as error:
        problems.append(Problem("seats", seats[0].key, "player", error))
        return ledger, StoredHand(tuple(seats), (None,) * len(seats))
    stored, faults = scored(tuple(seats), players)
    if stored.outcome:
        try:
            return _seated(ledger, players).after(stored.outcome), stored
        except InputError as error:
            stored, faults = replace(stored, outcome=None), (Problem("seats", seats[0].key, "player", error),)
    where = f"hand {stored.number}"
    problems += [Problem(f.table, f.key, f.field, f.error.at(where)) for f in faults]
    # The deal has still moved on, unless the hand was a misdeal.
    dealt = not stored.void and players[-1] in ledger.players
    return Night(ledger.accounts, players[-1]) if dealt else ledger, stored


def _seated(ledger: Night, players: Iterable[str]) -> Night:
    """A hand typed on the sheet needs no row to say that its players had arrived."""
    seated = ledger.players
    for player in players:
        if player not in seated:
            ledger = ledger.after(LedgerLine(LedgerKind.SIT_IN, player))
    return ledger
