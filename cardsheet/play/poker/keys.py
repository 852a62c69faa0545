"""The keys that a screen offers for whatever a hand wants next. Only a legal answer is ever `live`."""

from __future__ import annotations

from typing import NamedTuple

from cardsheet.cards import CARDS, RANKS
from cardsheet.play.poker.hand import Position, Push
from cardsheet.play.revisions import Verb
from cardsheet.poker.betting import amounts_for
from cardsheet.poker.hand import Hand
from cardsheet.poker.scoring import card_value
from cardsheet.poker.stacks import card_fault
from cardsheet.poker.steps import Act, Move, PutIn, WantAction, WantChoice, WantPutIn, WantStack

_DIGITS = "1234567890"


class PokerKey(NamedTuple):
    """`name` is how it is spoken, where its `label` will not do. `note` goes under the label."""

    label: str
    push: Push
    live: bool = True
    name: str = ""
    note: str = ""


class Keypad(NamedTuple):
    """A block of `small` keys, for ranks or numbers, and a row of `large` ones."""

    small: list[PokerKey]
    large: list[PokerKey]


def keypad(position: Position) -> Keypad:
    want = position.hand.want
    if position.turning or isinstance(want, WantStack):
        return Keypad(_ranks(position), [])
    if isinstance(want, WantChoice):
        return Keypad([], [_say(f"Buy overtime for {want.fee:,}", "buys"), _say("No overtime", "passes")])
    if isinstance(want, WantAction):
        return _betting(position, want)
    return _total(position, want) if want else Keypad([], [])


def _say(label: str, line: str, *, live: bool = True) -> PokerKey:
    return PokerKey(label, Push(Verb.LINE, line), live)


def _ranks(position: Position) -> list[PokerKey]:
    seen, keys = position.seen, []
    for rank in RANKS:
        value = card_value(rank, position.hand.rules)
        note = f"+{value.points}{f' with a {value.needs}' if value.needs else ''}" if value.points else ""
        name = rank.value if rank.value.isdecimal() else rank.name.lower()
        keys.append(
            PokerKey(rank.value, Push(Verb.CARD, rank.value), not card_fault(CARDS[rank], seen), name, note)
        )
    return keys


def _digits(figure: str, most: int | None) -> list[PokerKey]:
    return [
        PokerKey(digit, Push(Verb.DIGIT, digit), most is None or int(figure + digit) <= most)
        for digit in _DIGITS
    ]


def _betting(position: Position, want: WantAction) -> Keypad:
    """Each bet has a key of its own, unless there are too many, and then it is given in digits."""
    hand, figure = position.hand, position.figure
    small, large = [], [_say("Fold", "fold")]
    if Move.CHECK in want.moves:
        large += [_say("Check", "check"), _say("All check", "all check")]
    if Move.CALL in want.moves:
        large += [_say(f"Call {amounts_for(Move.CALL, want)[0]:,}", "call"), _say("All call", "all call")]
    if Move.ALL_IN in want.moves and want.behind:
        large.append(_say(f"All-in {want.behind:,}", "all-in"))
    for move in {Move.BET, Move.RAISE} & {*want.moves}:
        if want.most <= len(_DIGITS):
            bets = {chips: f"{move} {chips}" for chips in amounts_for(move, want)}
            small = [
                PokerKey(str(chips), Push(Verb.LINE, line), True, line, move) for chips, line in bets.items()
            ]
        else:
            small = _digits(figure, want.most)
            legal = bool(figure) and not hand.refusal(Act(want.seat, move, int(figure)))
            large.append(_say(f"{move.capitalize()} {figure}".strip(), f"{move} {figure}", live=legal))
    return Keypad(small, large)


def _total(position: Position, want: WantPutIn) -> Keypad:
    hand, held = position.hand, position.hand.chips[want.seat]
    chips = int(position.figure) if position.figure else want.likely
    large = []
    if chips is not None:
        whose = "Each put in" if _speaks_for_others(hand, want.seat, chips) else "Put in"
        large.append(
            _say(f"{whose} {chips:,}", f"all {chips}", live=not hand.refusal(PutIn(want.seat, chips)))
        )
    if held and want.seat in hand.live and not position.figure and not hand.refusal(PutIn(want.seat, held)):
        large.append(_say(f"All-in {held:,}", "all-in"))
    return Keypad(_digits(position.figure, held), large)


def _speaks_for_others(hand: Hand, seat: int, chips: int) -> bool:
    waiting = [other for other in hand.live if hand.rows[other].put_in is None]
    return seat in waiting and len(waiting) > 1 and chips != hand.chips[seat]
