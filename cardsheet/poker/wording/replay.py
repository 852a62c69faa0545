"""A hand's betting as text, such as `all check / bet 5, raise 5, fold, call / ...`, and playing it back.

The text holds no names and no cards, so it need not change when a player is renamed. Besides
the moves it can say `#2 turns` (overtime, during a round), `#2 turns before #3` (ahead of that player's
stack), `#2 passes` (on overtime that they bought later), `#2 buys before #3`, and
`#2 has 3` (all-in by the ante or the fee).
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardsheet import limits
from cardsheet.errors import InputError, RuleError
from cardsheet.poker.hand import Hand
from cardsheet.poker.ledger.money import Rate
from cardsheet.poker.outcome import Chips, SeatRow
from cardsheet.poker.rules import QUARTERS, Depth, PokerRules
from cardsheet.poker.stacks import PERIODS, Span, underlined
from cardsheet.poker.steps import Act, Choose, HandStep, Move, Show, WantAction, WantChoice, WantStack
from cardsheet.poker.wording.phrases import Phrase, Word, holder, say, scan_phrases


def spell_betting(hand: Hand) -> str:
    """The canonical text, which is empty unless every action was recorded."""
    if hand.rules.money is not Depth.ACTIONS:
        return ""
    pushed = {step.seat for step in hand.steps if isinstance(step, Act) and step.move is Move.ALL_IN}
    short = [
        f"#{seat + 1} {Word.HAS} {held}"
        for seat, held in enumerate(hand.chips)
        if held is not None and seat not in pushed and (hand.rows[seat].put_in or 0) >= held
    ]
    groups: dict[int, list[str]] = {-1: short}
    for before, step in _history(hand):
        if words := _spell_step(step, before, hand):
            # What happens between rounds is told with the round that it leads up to.
            number = before.rounds_opened if before.round else before.rounds_opened + 1
            groups.setdefault(number, []).append(words)
    return " / ".join(_spell_group(group) for group in groups.values() if group)


def replay(
    rows: Sequence[SeatRow],
    text: str,
    rules: PokerRules,
    chips: Chips | None = None,
    span: Span | None = None,
    rate: Rate | None = None,
) -> Hand:
    """Play the rows' cards with the betting in `text`, or that slice of it, to the end of the hand.

    Whatever else the rows say must agree with it. The `rows` of the result have the amounts and folds.
    """
    if len(text) > limits.HAND_LENGTH:
        raise InputError(f"the betting is over {limits.HAND_LENGTH:,} characters long.", "Give one hand.")
    span = span or (0, len(text))
    players = [row.player for row in rows]
    said = deque(scan_phrases(text, span, players, rate=rate))
    held = list(chips or [None] * len(rows))
    while said and said[0].verb is Word.HAS:
        _declare(said.popleft(), held, text)
    hand = Hand.deal(players, replace(rules, money=Depth.ACTIONS), held)
    while hand.want is not None:
        if isinstance(hand.want, WantAction) and not said:
            end = (span[1], span[1])
            raise RuleError("the betting stops too soon.", f"next is {hand.question}", text=text, span=end)
        hand = _advance(hand, rows, said, text)
    for phrase in said:
        say(hand, phrase, text)
    _compare(rows, hand)
    return hand


def _declare(phrase: Phrase, held: list[int | None], text: str) -> None:
    if phrase.seat is None or phrase.amount is None:
        raise InputError("that needs a player and chips.", "as in #2 has 3", text=text, span=phrase.span)
    if held[phrase.seat] not in (None, phrase.amount):
        what = f"that player had {held[phrase.seat]:,} chips."
        raise RuleError(what, "check the buy-ins", text=text, span=phrase.span)
    held[phrase.seat] = phrase.amount


def _advance(hand: Hand, rows: Sequence[SeatRow], said: deque[Phrase], text: str) -> Hand:
    want, phrase = hand.want, said[0] if said else None
    if phrase and phrase.verb is Word.END:
        return say(hand, said.popleft(), text)
    if phrase and phrase.verb is Word.TURN and _turns_now(phrase, hand):
        seat = holder(said.popleft(), hand, text)
        try:
            return _show(hand, rows, seat, QUARTERS)
        except InputError as error:
            raise underlined(error, text, phrase.span) from None
    if isinstance(want, WantStack):
        if phrase and phrase.verb is Word.BUY and phrase.before == want.seat and phrase.seat in hand.buyers:
            return say(hand, said.popleft(), text)
        return _show(hand, rows, want.seat, want.period)
    if isinstance(want, WantChoice):
        answered = phrase and phrase.verb in (Word.BUY, Word.PASS) and phrase.seat in (None, want.seat)
        if not answered:
            return hand.after(Choose(want.seat, rows[want.seat].stacks.bought))
    return say(hand, said.popleft(), text)


def _turns_now(phrase: Phrase, hand: Hand) -> bool:
    want = hand.want
    if isinstance(want, WantStack):
        return want.period == QUARTERS or phrase.before == want.seat
    return isinstance(want, WantAction)


def _show(hand: Hand, rows: Sequence[SeatRow], seat: int, period: int) -> Hand:
    stacks = rows[seat].stacks
    cards = stacks.overtime if period == QUARTERS else next(iter(stacks.quarters[period:]), None)
    if not cards:
        what = f"{rows[seat].player}'s {PERIODS[period]} is missing."
        raise RuleError(what, "by the betting it was turned over, so give its cards or correct the betting")
    return hand.after(Show(seat, cards, period == QUARTERS))


def _compare(rows: Sequence[SeatRow], hand: Hand) -> None:
    for row, result in zip(rows, hand.outcome().results, strict=True):
        played, put_in = result.row, result.row.put_in or 0
        if row.stacks != played.stacks:
            what = f'{row.player} showed only "{played.stacks}"'
        elif row.folded != played.folded and (row.folded or row.put_in is not None):
            what = f"{row.player} {'folded' if played.folded else 'did not fold'}"
        elif row.put_in not in (None, put_in, put_in - result.returned):
            what = f"{row.player} put in {put_in:,}, not {row.put_in:,}"
        else:
            continue
        raise RuleError(f"by the betting, {what}.", "correct one or the other, or remove the betting")


def _history(hand: Hand) -> Iterator[tuple[Hand, HandStep]]:
    """Each step, with the hand as it stood before it."""
    states = []
    earlier = hand.previous
    while earlier:
        states.append(earlier)
        earlier = earlier.previous
    return zip(reversed(states), hand.steps, strict=True)


def _spell_step(step: HandStep, before: Hand, final: Hand) -> str:
    who = f"#{step.seat + 1}"
    match step, before.want:
        case Act(move=Move.BET | Move.RAISE | Move.ALL_IN as move, amount=amount), _:
            return f"{move} {amount}"
        case Act(move=move), _:
            return move
        case Choose(), WantStack(seat):
            return f"{who} {Word.BUY} before #{seat + 1}"
        case Choose(buy=buy), _ if final.rows[step.seat].stacks.bought:
            return f"{who} {Word.BUY if buy else Word.PASS}"
        case Show(overtime=True), WantAction():
            return f"{who} {Word.TURN}"
        # With no betting left, it makes no difference whether it was turned before the showdown.
        case Show(overtime=True), WantStack(seat, period) if period < QUARTERS and len(before.able) > 1:
            return f"{who} {Word.TURN} before #{seat + 1}"
    return ""


def _spell_group(words: list[str]) -> str:
    """One round and what led up to it. Two or more checks or calls that close it are told as one."""
    closing = 0
    while closing < len(words) and words[-1 - closing] == words[-1]:
        closing += 1
    if closing > 1 and words[-1] in (Move.CHECK, Move.CALL):
        words = [*words[:-closing], f"all {words[-1]}"]
    return ", ".join(words)
