"""Card codes and packs: a forgiving parser with one canonical spelling."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from cardsheet import limits
from cardsheet.errors import CardError, RuleError


class Rank(StrEnum):
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"
    ANY = "."  # some 3 to 10
    JOKER = "J*"


class Colour(StrEnum):
    RED = "R"
    BLACK = "B"


class Suit(StrEnum):
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"
    SPADES = "S"

    @property
    def colour(self) -> Colour:
        return Colour.RED if self in "HD" else Colour.BLACK

    @property
    def symbol(self) -> str:
        return "♥♦♣♠"["HDCS".index(self)]


class Card(Struct, frozen=True, eq=False):
    """As much of a card as was typed. The home joker is red and the away joker black.

    There is one instance for each code, in `CARDS`, so cards compare by identity.
    """

    code: str
    rank: Rank
    colour: Colour | None = None
    suit: Suit | None = None
    marked: bool = False

    def __str__(self) -> str:
        return self.code

    @property
    def is_joker(self) -> bool:
        return self.rank is Rank.JOKER


class Token(NamedTuple):
    """A card, and the slice of the text that it was read from."""

    card: Card
    span: tuple[int, int]


RANKS = tuple(rank for rank in Rank if rank not in (Rank.ANY, Rank.JOKER))
PACK = tuple(Card(rank + suit, rank, suit.colour, suit) for suit in Suit for rank in RANKS)
"""The 52 cards of one pack."""
HOME_JOKER = Card("J*H", Rank.JOKER, Colour.RED)
AWAY_JOKER = Card("J*A", Rank.JOKER, Colour.BLACK)
CARDS = {
    card.code: card
    for card in (
        *PACK,
        *(Card(rank + colour, rank, colour) for colour in Colour for rank in RANKS),
        *(Card(rank.value, rank) for rank in (*RANKS, Rank.ANY)),
        *(Card("M" + colour, Rank.JACK, colour, marked=True) for colour in Colour),
        HOME_JOKER,
        AWAY_JOKER,
    )
}

_RANK_WORDS = {rank.name: rank for rank in RANKS} | {"DEUCE": Rank.TWO, "T": Rank.TEN}
_SUIT_SYMBOLS = dict(zip("♥♦♣♠♡♢♧♤", "HDCSHDCS", strict=True))
_RANK = "10|[2-9TJQKA]"
_RANK_WORD = "|".join(word for word in _RANK_WORDS if len(word) > 1)
_SUIT_WORD = "(?:HEART|DIAMOND|CLUB|SPADE)S?"
SEPARATORS = re.compile(r"[\s,;/|]*")
_CHUNK = re.compile(r"[^\s,;/|]+")
# ASCII case folding only: otherwise a Kelvin sign would pass for a K and a long s for spades.
_TOKEN = re.compile(rf"""(?aix)
      (?P<joker_side>HOME|AWAY)\s*JOKER
    | (?:J\*|X)(?P<joker>[HA])
    | M(?P<marked>[RB])
    | (?P<colour_word>RED|BLACK)\s*(?P<coloured>{_RANK_WORD}|{_RANK})\b
    | (?P<named>{_RANK_WORD}|{_RANK})\s*(?:OF\s*)?(?P<suit_word>{_SUIT_WORD})\b
    | (?P<word>{_RANK_WORD})\b
    | (?P<rank>{_RANK})(?!\*)(?P<suit>[HDCSRB♥♦♣♠♡♢♧♤])?[\ufe0e\ufe0f]?
    | (?P<dots>[.…])
""")


def scan(text: str) -> Iterator[Token]:
    """Read cards one at a time, raising `CardError` on reaching something that is not one."""
    if len(text) > limits.ENTRY_LENGTH:
        raise CardError(
            f"that entry is {len(text):,} characters long, and the most is {limits.ENTRY_LENGTH:,}.",
            "Give one match at a time.",
        )
    position = count = 0
    while (position := skip_separators(text, position)) < len(text):
        found = _TOKEN.match(text, position)
        if found is None:
            raise _not_a_card(text, position, count + 1)
        cards = _cards_of(found)
        if cards[0].colour is None and found["rank"] and _runs_into_a_fault(text, found.end()):
            raise _not_a_card(text, position, count + 1)
        for card in cards:
            yield Token(card, found.span())
        count += len(cards)
        position = found.end()


def parse(text: str) -> tuple[Card, ...]:
    """Every card in `text`."""
    if len(text) <= limits.ENTRY_LENGTH:
        try:
            return tuple([CARDS[code] for code in text.split()])
        except KeyError:
            pass
    return tuple(token.card for token in scan(text))


def spell(cards: Iterable[Card]) -> str:
    """The canonical spelling."""
    return " ".join([card.code for card in cards])


def fault(text: str, index: int, what: str, hint: str) -> RuleError:
    """An error that underlines the card at `index` (from 0) of `text`."""
    span = next(token.span for at, token in enumerate(scan(text)) if at == index)
    return RuleError(f'card {index + 1}, "{text[slice(*span)]}", {what}', hint, text=text, span=span)


def skip_separators(text: str, position: int, separators: re.Pattern[str] = SEPARATORS) -> int:
    found = separators.match(text, position)
    return found.end() if found else position


def _runs_into_a_fault(text: str, position: int) -> bool:
    """In `KZ` the fault is the whole of it: a lone K was never meant."""
    return text[position : position + 1].isalnum() and not _TOKEN.match(text, position)


def _cards_of(found: re.Match[str]) -> tuple[Card, ...]:
    part = {name: text.upper() for name, text in found.groupdict().items() if text}
    if "dots" in part:
        return (CARDS["."],) * (3 if part["dots"] == "…" else 1)
    if side := part.get("joker") or part.get("joker_side"):
        return (CARDS["J*" + side[0]],)
    if "marked" in part:
        return (CARDS["M" + part["marked"]],)
    rank = part.get("rank") or part.get("word") or part.get("named") or part["coloured"]
    suit = (part.get("suit") or part.get("suit_word") or part.get("colour_word") or "")[:1]
    return (CARDS[_RANK_WORDS.get(rank, rank) + _SUIT_SYMBOLS.get(suit, suit)],)


def _not_a_card(text: str, start: int, number: int) -> CardError:
    chunk = _CHUNK.match(text, start)
    end = chunk.end() if chunk else start + 1
    if end - start > 2 and not text[start:end].isalnum():  # it is in the middle of some shorthand
        end = start + 2
    typed = text[start:end]
    shown = typed if len(typed) <= 20 else typed[:20] + "..."
    hint = "type a rank (2-10, J, Q, K, A), then a suit (H, D, C, S)"
    if typed.upper().startswith(("J*", "X", "JOKER", "*")):
        hint = "a joker needs its side: XH (home) or XA (away)"
    if guess := _guess(typed.upper()):
        hint = f"did you mean {guess}?"
    what = f'card {number}, "{shown}", is not a card.'
    return CardError(what, hint, text=text, span=(start, end), guess=guess)


def _guess(typed: str) -> str:
    if typed[::-1] in CARDS:
        return typed[::-1]
    if typed[0] == "1" and "A" + typed[1:] in CARDS:
        return f"10{typed[1:]} or A{typed[1:]}"
    return f"1{typed}" if typed[0] == "0" and "1" + typed in CARDS else ""
