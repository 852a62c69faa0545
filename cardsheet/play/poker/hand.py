"""One hand as it is entered: each push, which can be taken back, and played again after a restart."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from cardsheet.cards import CARDS, Card
from cardsheet.errors import CardsheetError, InputError, RuleError
from cardsheet.play.revisions import Entry, Verb, number_in, target_of
from cardsheet.poker.hand import Hand
from cardsheet.poker.ledger.money import parse_rate
from cardsheet.poker.mending import mended, seen_besides
from cardsheet.poker.notation import HandRecord
from cardsheet.poker.rules import QUARTERS, parse_rules
from cardsheet.poker.stacks import PERIODS, Stack, check_cards
from cardsheet.poker.steps import Show, WantAction, WantPutIn, WantStack
from cardsheet.poker.wording.answers import answer
from cardsheet.season.facts import Facts
from cardsheet.season.poker.faults import PokerFault

_MOST_DIGITS = 12


class Push(Struct, frozen=True, array_like=True):
    """A line, a card or a digit. Or, with `OVERTIME` and `MEND`, which stack the next cards are for."""

    kind: Verb
    text: str = ""
    seat: int = 0
    period: int = 0


def push_of(entry: Entry) -> Push:
    if entry.verb is Verb.TYPE:
        return Push(Verb.LINE, entry.text)
    if entry.verb not in (Verb.MEND, Verb.OVERTIME):
        return Push(entry.verb, entry.text)
    seat, _, period = entry.text.partition(" ")
    return Push(entry.verb, "", number_in(seat), number_in(period))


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

    It is saved as hand `number`, and no other. `moves_before` is the last movement before it, and `ids` are
    its players', which outlast a change of name. `step` is the change that saved it.
    """

    night: int
    number: int
    moves_before: int
    players: tuple[str, ...]
    ids: tuple[int, ...]
    chips: tuple[int | None, ...]
    rules: str
    rate: str
    asks_at_fold: bool
    pushes: list[Push] = []
    is_reopened: bool = False
    step: str = ""


class HandInPlay:
    """A push that is refused changes nothing. `trouble` is why the hand cannot be saved."""

    def __init__(self, kept: KeptHand) -> None:
        self.kept, self.rate = kept, parse_rate(kept.rate)
        self.trouble: CardsheetError | None = None
        self._positions = [self._dealt(kept.chips)]
        for push in kept.pushes:
            self._positions.append(self.after(push))

    @classmethod
    def revived(cls, kept: KeptHand) -> HandInPlay | None:
        """One from the last run. None if its pushes make no sense."""
        try:
            return cls(kept)
        except (InputError, ValueError):
            return None

    @property
    def target(self) -> str:
        return target_of(self.kept.number, self.kept.night, self.kept.ids, self.kept.rules)

    @property
    def is_overtaken(self) -> bool:
        """Whether another hand has been recorded under its number."""
        return self.trouble is not None and self.trouble.kind is PokerFault.HAND_TAKEN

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
        return bool(self.kept.pushes) or self.kept.is_reopened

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
        if push.kind is Verb.CARD:
            return _after_card(now, push.text)
        if now.turning:
            player = now.hand.players[now.turning.seat]
            raise RuleError(f"only part of {player}'s stack is turned.", "Give the rest, or take it back.")
        if push.kind is Verb.LINE:
            return Position(answer(now.hand, push.text, self.rate), said=push.text.strip())
        if push.kind is Verb.DIGIT:
            return _after_digit(now, push.text)
        return _after_choosing(now.hand, push)

    def change_chips(self, chips: tuple[int | None, ...]) -> list[str]:
        """Play it again from other chips, so that an all-in is for the right amount.

        From the first answer that no longer fits its question, they are dropped, and returned in words.
        """
        if chips == self.kept.chips:
            return []
        old, pushes = self._positions, self.kept.pushes
        self._positions = [self._dealt(chips)]
        self.kept.chips, self.kept.pushes = chips, []
        with suppress(InputError):
            for push, (was, then) in zip(pushes, pairwise(old), strict=True):
                if not _is_same_answer(was.hand, then.hand, self.hand, self.after(push).hand):
                    break
                self.push(push)
        return [position.said for position in old[len(self._positions) :]]

    def names_in(self, facts: Facts) -> list[str]:
        """Its players, as they are called now."""
        dealt = zip(self.kept.ids, self.kept.players, strict=True)
        return [facts.players[key].name if key in facts.players else name for key, name in dealt]

    def record_in(self, facts: Facts) -> HandRecord:
        """The finished hand, with its players as they are called now."""
        record = HandRecord.of(self.hand)
        rows = zip(record.rows, self.names_in(facts), strict=True)
        return replace(record, rows=tuple(replace(row, player=name) for row, name in rows))

    def _dealt(self, chips: tuple[int | None, ...]) -> Position:
        dealt = Hand.deal(self.kept.players, parse_rules(self.kept.rules), chips)
        return Position(replace(dealt, asks_at_fold=self.kept.asks_at_fold))


def _is_same_answer(was: Hand, led_to: Hand, now: Hand, leads_to: Hand) -> bool:
    """Whether a push is still asked of the same player. A total must not change: others may match it."""
    if not (was.want and now.want) or (type(was.want), was.want.seat) != (type(now.want), now.want.seat):
        return False
    return not isinstance(now.want, WantPutIn) or led_to.rows == leads_to.rows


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
    if push.kind is Verb.MEND:
        seen_besides(hand, push.seat, push.period)  # refuses a stack that has not been turned
        said = f"fix {player}'s {PERIODS[push.period]}"
        return Position(hand, Turning(push.seat, push.period, mending=True), said=said)
    if push.seat not in hand.holders or not isinstance(hand.want, WantStack | WantAction):
        raise RuleError("that stack cannot be turned now.", f"Next is {hand.question}.")
    return Position(hand, Turning(push.seat, QUARTERS), said=f"{player} turns")
