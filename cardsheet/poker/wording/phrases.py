"""The words of the table, such as `raise 5` or `Bob folds`, for a hand's betting and for the prompt.

A player is `#2` (counting from the dealer's left), a name, or a name in double quotes. Without one, a
phrase belongs to whoever's turn it is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from cardsheet.cards import skip_separators
from cardsheet.errors import InputError, RuleError
from cardsheet.poker.hand import Hand
from cardsheet.poker.ledger.money import Rate, is_money, parse_chips, sign_pattern
from cardsheet.poker.seats import seat_of
from cardsheet.poker.stacks import Span, underlined
from cardsheet.poker.steps import Act, Choose, HandStep, Move, WantAction
from cardsheet.poker.wording.names import QUOTED, unquote
from cardsheet.words import plural


class Word(StrEnum):
    """What is said that is not a move."""

    BUY = "buys"
    PASS = "passes"
    TURN = "turns"
    HAS = "has"
    END = "/"


@dataclass(frozen=True)
class Phrase:
    """`everyone` is `all check` or `all call`; `to` is `raise to 15`; `before` is `turns before #3`.

    `amount` is in chips. If it was typed as money, `money` is that text.
    """

    verb: Move | Word
    span: Span
    seat: int | None = None
    amount: int | None = None
    everyone: bool = False
    to: bool = False
    before: int | None = None
    money: str = ""


_VERBS: dict[Move | Word, tuple[str, str]] = {
    Move.ALL_IN: (r"(?:goes\s+)?all[\s-]?in", "a"),
    Move.CHECK: ("checks?|checked", "x|k"),
    Move.BET: ("bets?", "b"),
    Move.CALL: ("calls?|called", "c"),
    Move.RAISE: ("raises?|raised", "r"),
    Move.FOLD: ("folds?|folded", "f"),
    Word.BUY: (r"buys?(?:\s+overtime)?", "yes|y"),
    Word.PASS: ("pass|passes", "no|n"),
    Word.TURN: (r"turns?(?:\s+overtime)?|overtime", "ot"),
    Word.HAS: ("has", "has"),
}
_VERB = re.compile(
    "(?:"
    + "|".join(f"(?P<{verb.name}>{long}|{short})" for verb, (long, short) in _VERBS.items())
    + ")(?![a-z])",
    re.IGNORECASE,
)
_BEFORE_A_VERB = r"(?=[\s:]+(?:" + "|".join(long for long, _ in _VERBS.values()) + "|ot)(?![a-z]))"
ALL_IN = re.compile(_VERBS[Move.ALL_IN][0], re.IGNORECASE)
_BEFORE_AN_AMOUNT = r"\s*(?:(?P<to>to)|by|for)?\s*"
_WHOLE_DECIMAL = re.compile(r"[0-9][0-9,]*[.,]0{1,2}")
_EVERYONE = re.compile(r"(?:all|everyone)\s+(?=check|call|fold)", re.IGNORECASE)
_BEFORE = re.compile(r"\s+before\s+", re.IGNORECASE)
_NEXT_WORD = re.compile(r"\s*(?:(?:to|by|for)\b)?\s*(?P<word>[^\s,;/|]*)", re.IGNORECASE)
_GAP = re.compile(r"[\s,;:]*")
_MOVES = "use check, bet 5, call, raise 5, fold or all-in"
_TAKE_AMOUNTS = (Move.BET, Move.CALL, Move.RAISE, Move.ALL_IN, Word.HAS)


def amount_pattern(rate: Rate | None) -> str:
    """Chips or money, among other words. The c of `bet 50c` is cents, but that of `b5c` is a call."""
    sign = sign_pattern(rate)
    return (
        r"(?:(?<=\s)[0-9]+c(?![a-z])"
        rf"|(?:{sign}\s?)?-?[.]?[0-9](?:[.,]?[0-9])*(?:\s?(?:{sign}|¢)(?![0-9])|\s?(?:p|chips?)(?![a-z]))?)"
    )


def scan_phrases(
    text: str, span: Span, players: Sequence[str], hint: str = _MOVES, rate: Rate | None = None
) -> Iterator[Phrase]:
    """`hint` goes with a word that is not understood. Without a `rate`, amounts can only be chips."""
    position, text = span[0], text[: span[1]]
    while (position := skip_separators(text, position, _GAP)) < len(text):
        phrase = _phrase(text, position, players, hint, rate)
        yield phrase
        position = phrase.span[1]


def step_of(phrase: Phrase, hand: Hand) -> HandStep:
    """The step that a move, or an answer to an offer, stands for."""
    want = hand.want
    seat = phrase.seat if phrase.seat is not None else want.seat if want else 0
    if isinstance(phrase.verb, Move):
        amount = phrase.amount
        if phrase.to and amount is not None and isinstance(want, WantAction):
            amount -= want.level if phrase.verb is Move.RAISE else want.level - want.owed
        return Act(seat, phrase.verb, amount)
    if phrase.verb is Word.BUY and phrase.seat is None and len(hand.buyers) == 1:
        return Choose(hand.buyers[0], buy=True)
    if phrase.verb in (Word.BUY, Word.PASS):
        return Choose(seat, phrase.verb is Word.BUY)
    raise RuleError("that does not fit here.", f"next is {hand.question}")


def say(hand: Hand, phrase: Phrase, text: str) -> Hand:
    """Play a move, an answer to an offer or the end of a round, underlining it if it is refused."""
    try:
        if phrase.verb is Word.END:
            if hand.round and hand.round.begun:
                raise RuleError("that betting round is not over.", f"next is {hand.question}")
            return hand
        opened = hand.rounds_opened
        hand = hand.after(step_of(phrase, hand))
        while phrase.everyone and hand.round and hand.rounds_opened == opened:
            hand = hand.after(step_of(phrase, hand))
    except InputError as error:
        if phrase.money:
            error.what += f" {phrase.money} is {plural(phrase.amount or 0, 'chip')}."
        raise underlined(error, text, phrase.span) from None
    return hand


def holder(phrase: Phrase, hand: Hand, text: str) -> int:
    """Whose overtime is turned. The name can be left out when only one player has any to turn."""
    holders = hand.holders
    if phrase.seat is not None:
        return phrase.seat
    if len(holders) == 1:
        return holders[0]
    what = "more than one player has overtime to turn." if holders else "nobody has overtime to turn."
    hint = f"say who, as in #{holders[0] + 1} turns" if holders else f"next is {hand.question}"
    raise RuleError(what, hint, text=text, span=phrase.span)


def is_said(text: str, start: int, players: Sequence[str]) -> bool:
    """Whether a line is words, where cards are wanted. `A 2` is cards, not an all-in."""
    after_name = skip_separators(text, player_at(text, start, players)[1], _GAP)
    verbs = filter(None, (_VERB.match(text, start), _VERB.match(text, after_name)))
    spoken = any(len(verb[0]) > 2 or verb[0].lower() in ("f", "ot") for verb in verbs)
    return spoken or re.search(_BEFORE_A_VERB, text, re.IGNORECASE) is not None


def _phrase(text: str, start: int, players: Sequence[str], hint: str, rate: Rate | None) -> Phrase:
    if text[start] in "/|":
        return Phrase(Word.END, (start, start + 1))
    everyone = _EVERYONE.match(text, start)
    seat, position = (None, everyone.end()) if everyone else _player(text, start, players, _BEFORE_A_VERB)
    if seat is None and not _VERB.match(text, position):
        seat, position = player_at(text, start, players)  # before a short verb, or before no verb
    position = skip_separators(text, position, _GAP)
    found = _VERB.match(text, position)
    if found is None:
        kind = "an action or a player" if seat is None else f"an action for {players[seat]}"
        raise _unknown(text, position, kind, hint)
    verb, end = next(verb for verb in _VERBS if found[verb.name]), found.end()
    amounts = re.compile(rf"{_BEFORE_AN_AMOUNT}(?P<number>{amount_pattern(rate)})", re.IGNORECASE)
    if verb in _TAKE_AMOUNTS and (number := amounts.match(text, end)):
        amount = chips_at(text, number.span("number"), rate)
        money = number["number"] if is_money(number["number"]) else ""
        return Phrase(
            verb, (start, number.end()), seat, amount, bool(everyone), bool(number["to"]), money=money
        )
    if verb in (Move.BET, Move.RAISE) and (word := _NEXT_WORD.match(text, end)) and word["word"]:
        at = word.start("word")
        if not _VERB.match(text, at) and player_at(text, at, players)[0] is None:
            raise _unknown(text, at, "an amount", "give chips, as in 5, or money, as in 0.50")
    before = None
    if verb in (Word.TURN, Word.BUY) and (lead := _BEFORE.match(text, end)):
        before, end = player_at(text, lead.end(), players)
        if before is None:
            raise _unknown(text, end, "a player", "say whose stack was next, as in #3")
    return Phrase(verb, (start, end), seat, everyone=bool(everyone), before=before)


def player_at(text: str, start: int, players: Sequence[str]) -> tuple[int | None, int]:
    """The seat named at `start`, whatever follows it, and where the name ends."""
    return _player(text, start, players, r"(?!\w)")


def chips_at(text: str, span: Span, rate: Rate | None = None) -> int:
    typed = text[slice(*span)]
    try:
        if rate and _WHOLE_DECIMAL.fullmatch(typed):
            _refuse_if_ambiguous(typed, rate)
        return rate.read(typed) if rate else parse_chips(typed)
    except InputError as error:
        raise underlined(error, text, span) from None


def _refuse_if_ambiguous(typed: str, rate: Rate) -> None:
    """Inside a hand, `5.00` is as likely to be five chips from a spreadsheet as it is to be money."""
    chips = parse_chips(typed)
    if chips and rate.pence != rate.chips * 10**rate.decimals:
        money = f"{rate.currency.prefix}{chips} for money" if rate.symbol else "the chips that it buys"
        raise InputError(f'"{typed}" could be chips or money.', f"type {chips} for chips, or {money}")


def _player(text: str, start: int, players: Sequence[str], follows: str) -> tuple[int | None, int]:
    """The seat named at `start`, if any, and where the name ends."""
    if found := re.compile(rf"#([0-9]{{1,3}})|{QUOTED}").match(text, start):
        try:
            seat = int(found[1]) - 1 if found[1] else seat_of(unquote(found[0]), players)
            if not 0 <= seat < len(players):
                raise InputError(f"there is no seat {found[0]}.", f"they run from #1 to #{len(players)}")
        except InputError as error:
            raise underlined(error, text, found.span()) from None
        return seat, found.end()
    for seat, name in sorted(enumerate(players), key=lambda entry: -len(entry[1])):
        # A bare name with a separator in it could swallow the actions around it.
        bare = re.compile(re.escape(name) + follows, re.IGNORECASE)
        if not re.search("[,/]", name) and (found := bare.match(text, start)):
            return seat, found.end()
    return None, start


def _unknown(text: str, start: int, kind: str, hint: str) -> InputError:
    typed = re.split(r"[\s,;]", text[start:], maxsplit=1)[0][:20]
    what = f'"{typed}" is not {kind}.' if typed else f"{kind} is missing."
    return InputError(what, hint, text=text, span=(start, start + len(typed)))
