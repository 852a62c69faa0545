"""A hand in play as plain data, for a screen to draw. Seats count from 0, at the dealer's left."""

from __future__ import annotations

from enum import StrEnum
from functools import lru_cache
from random import Random

from msgspec import Struct

from cardsheet.cards import spell
from cardsheet.play.poker.hand import Position
from cardsheet.poker.betting import amounts_for
from cardsheet.poker.chances import WinChances, chances
from cardsheet.poker.hand import Hand
from cardsheet.poker.outcome import SeatRow
from cardsheet.poker.rules import Depth, PokerRules
from cardsheet.poker.scoring import score
from cardsheet.poker.stacks import PERIODS
from cardsheet.poker.steps import Act, Move, WantAction, WantChoice, WantPutIn, WantStack

_SLIM = 0.001
_SHUFFLES = 150
"""Each gives up to 26 deals. That is good to about a point, and quick enough to follow a tap."""


class Wanted(StrEnum):
    STACK = "stack"
    MOVE = "move"
    OVERTIME = "overtime"
    PUT_IN = "put-in"


_WANTED = {
    WantStack: Wanted.STACK,
    WantAction: Wanted.MOVE,
    WantChoice: Wanted.OVERTIME,
    WantPutIn: Wanted.PUT_IN,
}


class LegalMove(Struct, frozen=True):
    """`Act(seat, move, amount)` is accepted for any amount from `least` to `most`."""

    seat: int
    move: Move
    least: int
    most: int


class SeatSnapshot(Struct, frozen=True):
    """`quarters` has five places, the last for overtime, with None for a stack that is not seen.
    `stacks` are the cards in those places.

    `chance` is that of finishing top or level; an estimate of it is never 0 or 1.
    `chips` are those not yet put in, where they are counted.
    """

    player: str
    stacks: tuple[str, ...]
    quarters: tuple[int | None, ...]
    total: int
    chance: float
    put_in: int | None
    chips: int | None
    folded: bool
    bought_overtime: bool


class HandSnapshot(Struct, frozen=True):
    """The scoreboard, and all that may happen next. The dealer has the last seat."""

    seats: tuple[SeatSnapshot, ...]
    pot: int | None
    """None unless every bet is being recorded."""
    least_pot: int
    """What is known to be in the pot: the antes, the fees, and every total given so far."""
    turn: int | None
    wanted: Wanted | None
    question: str
    period: int | None
    """The quarter whose stack is wanted, from 0. Overtime is 4."""
    moves: tuple[LegalMove, ...]
    may_turn_overtime: tuple[int, ...]
    may_buy_overtime: tuple[int, ...]
    """Those who passed on it, and may change their minds."""
    turning: str
    """The cards so far of a stack that is being given one card at a time."""


def snapshot_of(position: Position) -> HandSnapshot:
    hand, turning = position.hand, position.turning
    want = WantStack(turning.seat, turning.period) if turning else hand.want
    odds = _chances(tuple(SeatRow(row.player, row.stacks, None, row.folded) for row in hand.rows), hand.rules)
    rules = hand.rules
    return HandSnapshot(
        seats=tuple(_seat(hand, seat, odds) for seat in range(len(hand.rows))),
        pot=hand.pot if hand.rules.money is Depth.ACTIONS else None,
        least_pot=sum(rules.ante + row.fee(rules) if row.put_in is None else row.put_in for row in hand.rows),
        turn=want.seat if want else None,
        wanted=_WANTED[type(want)] if want else None,
        question=f"{hand.players[turning.seat]}'s {PERIODS[turning.period]}" if turning else hand.question,
        period=want.period if isinstance(want, WantStack) else None,
        moves=() if turning else _moves(hand),
        may_turn_overtime=hand.holders if isinstance(want, WantStack | WantAction) and not turning else (),
        may_buy_overtime=() if turning else hand.buyers,
        turning=spell(turning.cards) if turning else "",
    )


def _seat(hand: Hand, seat: int, odds: WinChances) -> SeatSnapshot:
    row = hand.rows[seat]
    card = score(row.stacks, hand.rules)
    turned = {period.name: spell(period.cards) for period in card.periods}
    return SeatSnapshot(
        player=row.player,
        stacks=tuple(turned.get(period, "") for period in PERIODS),
        quarters=card.line,
        total=card.total,
        chance=odds.top[seat] if odds.exact else min(max(odds.top[seat], _SLIM), 1 - _SLIM),
        put_in=row.put_in,
        chips=hand.behind(seat),
        folded=row.folded,
        bought_overtime=row.stacks.bought,
    )


def _moves(hand: Hand) -> tuple[LegalMove, ...]:
    """Where bets are not recorded, the only move is a fold, and it needs no turn."""
    if isinstance(want := hand.want, WantAction):
        ranges = {move: amounts_for(move, want) for move in want.moves}
        return tuple(LegalMove(want.seat, move, span[0], span[-1]) for move, span in ranges.items())
    return tuple(
        LegalMove(seat, Move.FOLD, 0, 0) for seat in hand.live if not hand.refusal(Act(seat, Move.FOLD))
    )


@lru_cache(maxsize=64)
def _chances(rows: tuple[SeatRow, ...], rules: PokerRules) -> WinChances:
    """The same shuffles every time, so that the figures move only when the cards do."""
    return chances(rows, rules, Random(0), _SHUFFLES)
