"""One hand as it is entered: each push, which can be taken back, and played again after a restart."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from cardsheet.cards import CARDS, Card
from cardsheet.errors import InputError, RuleError
from cardsheet.poker.hand import Hand
from cardsheet.poker.ledger.money import parse_rate
from cardsheet.poker.mending import mended, seen_besides
from cardsheet.poker.notation import HandRecord
from cardsheet.poker.rules import QUARTERS, parse_rules
from cardsheet.poker.stacks import PERIODS, Stack, check_cards
from cardsheet.poker.steps import Show, WantAction, WantPutIn, WantStack
from cardsheet.poker.wording.answers import answer
from cardsheet.season.poker import hands
from cardsheet.season.poker.entry import NightEditor
from cardsheet.season.poker.model import PlayedNight

_MOST_DIGITS = 12


class PushKind(StrEnum):
    LINE = "line"
    CARD = "card"
    DIGIT = "digit"
    OVERTIME = "overtime"
    MEND = "mend"


class Push(Struct, frozen=True, array_like=True):
    """`OVERTIME` and `MEND` choose the stack that the next cards are for, by `seat` and `period`."""

    kind: PushKind
    text: str = ""
    seat: int = 0
    period: int = 0


class Turning(NamedTuple):
    """A stack that is being given one card at a time. If it is `mending`, it replaces one given before."""

    seat: int
    period: int
    cards: Stack = ()
    mending: bool = False


class Position(NamedTuple):
    """`figure` is the digits so far of an amount. `said` is the push that led here, in words."""

    hand: Hand
    turning: Turning | None = None
    figure: str = ""
    said: str = ""

    @property
    def seen(self) -> list[Card]:
        stack = self.turning
        if stack is None:
            return list(self.hand.seen)
        others = seen_besides(self.hand, stack.seat, stack.period) if stack.mending else self.hand.seen
        return [*others, *stack.cards]


class KeptHand(Struct):
    """All that it takes to play a hand again.

    `number` is the least that it can have in the workbook. `moves_before` is the last movement before it.
    """

    night: int
    number: int
    moves_before: int
    players: tuple[str, ...]
    chips: tuple[int | None, ...]
    rules: str
    rate: str
    asks_at_fold: bool
    pushes: list[Push] = []


class HandInPlay:
    """A push that is refused changes nothing."""

    def __init__(self, kept: KeptHand) -> None:
        self.kept, self.rate = kept, parse_rate(kept.rate)
        dealt = Hand.deal(kept.players, parse_rules(kept.rules), kept.chips)
        self._positions = [Position(replace(dealt, asks_at_fold=kept.asks_at_fold))]
        for push in kept.pushes:
            self._positions.append(self.after(push))

    @property
    def now(self) -> Position:
        return self._positions[-1]

    @property
    def hand(self) -> Hand:
        return self.now.hand

    @property
    def dealer(self) -> str:
        return self.hand.players[-1]

    @property
    def said(self) -> list[str]:
        return [position.said for position in self._positions[1:]]

    @property
    def begun(self) -> bool:
        return bool(self.kept.pushes)

    @property
    def is_over(self) -> bool:
        return self.hand.want is None

    def push(self, push: Push) -> None:
        self._positions.append(self.after(push))
        self.kept.pushes.append(push)

    def pop(self) -> str:
        """Take back the last push, and say what it was."""
        self.kept.pushes.pop()
        return self._positions.pop().said

    def after(self, push: Push) -> Position:
        """Where `push` would leave the hand."""
        now = self.now
        if push.kind is PushKind.CARD:
            return _after_card(now, push.text)
        if now.turning:
            player = now.hand.players[now.turning.seat]
            raise RuleError(f"only part of {player}'s stack is turned.", "Give the rest, or take it back.")
        if push.kind is PushKind.LINE:
            return Position(answer(now.hand, push.text, self.rate), said=push.text.strip())
        if push.kind is PushKind.DIGIT:
            return _after_digit(now, push.text)
        return _after_choosing(now.hand, push)

    def write_to(self, editor: NightEditor) -> None:
        hands.add(editor, HandRecord.of(self.hand), self.hand.rules, moves_before=self.kept.moves_before)

    def number_in(self, night: PlayedNight) -> int | None:
        """Its number, if this finished hand has been saved."""
        ours = self.hand.outcome()
        saved = (
            each.number for each in night.hands if each.number >= self.kept.number and each.outcome == ours
        )
        return next(saved, None)


def _after_card(now: Position, code: str) -> Position:
    hand, want = now.hand, now.hand.want
    if code not in CARDS:
        raise InputError(f'"{code[:20]}" is not a card.', "Give a rank, from 2 to A.")
    stack = now.turning or (Turning(want.seat, want.period) if isinstance(want, WantStack) else None)
    if stack is None:
        raise RuleError("that stack cannot be turned now.", f"Next is {hand.question}.")
    check_cards([CARDS[code]], now.seen)
    stack = stack._replace(cards=(*stack.cards, CARDS[code]))
    if len(stack.cards) < hand.rules.stack_size:
        return Position(hand, stack, said=code)
    if stack.mending:
        return Position(mended(hand, stack.seat, stack.period, stack.cards), said=code)
    return Position(hand.after(Show(stack.seat, stack.cards, stack.period == QUARTERS)), said=code)


def _after_digit(now: Position, digit: str) -> Position:
    figure = (now.figure + digit).lstrip("0") or "0"
    if not (digit.isascii() and digit.isdecimal() and len(figure) <= _MOST_DIGITS):
        raise InputError(f'"{figure[:20]}" is not an amount.', "Give the chips in digits.")
    if not isinstance(now.hand.want, WantAction | WantPutIn):
        raise RuleError("no amount is wanted now.", f"Next is {now.hand.question}.")
    return Position(now.hand, figure=figure, said=digit)


def _after_choosing(hand: Hand, push: Push) -> Position:
    if not (0 <= push.seat < len(hand.rows) and 0 <= push.period <= QUARTERS):
        raise RuleError("there is no such stack.", f"Next is {hand.question}.")
    player = hand.players[push.seat]
    if push.kind is PushKind.MEND:
        seen_besides(hand, push.seat, push.period)  # refuses a stack that has not been turned
        said = f"fix {player}'s {PERIODS[push.period]}"
        return Position(hand, Turning(push.seat, push.period, mending=True), said=said)
    if push.seat not in hand.holders or not isinstance(hand.want, WantStack | WantAction):
        raise RuleError("that stack cannot be turned now.", f"Next is {hand.question}.")
    return Position(hand, Turning(push.seat, QUARTERS), said=f"{player} turns")
