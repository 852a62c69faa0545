"""One player's stacks as text, such as `6 A | 2 3 | K 9 | 7 8`, and what one pack can hold.

Each quarter keeps its place, so that a formula can find it. Overtime is always the fifth: a player who
folded early has `10 2 | - | - | - | 6 7`, or `10 2 | - | - | - | bought` if it was never turned over.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from cardsheet import limits
from cardsheet.cards import CARDS, RANKS, Card, Rank, Suit, Token, scan, spell
from cardsheet.errors import CardError, InputError, RuleError
from cardsheet.poker.rules import QUARTERS, STACK_SIZES, PokerRules
from cardsheet.words import plural

Stack = tuple[Card, ...]
Span = tuple[int, int]

UNSEEN = "-"
BOUGHT = "bought"
PERIODS = ("1st quarter", "2nd quarter", "3rd quarter", "4th quarter", "overtime")
_BAR = re.compile(r"[|/]")
_NO_CARDS = re.compile(
    r"\s*(?:(?P<points>[0-9]{1,3})\s*(?:points?|pts)|won\s+(?P<won>[0-9]{1,12}))\s*", re.IGNORECASE
)
_RANK_CODES = frozenset(rank.value for rank in RANKS)
_BEST_CARDS = (8, 7, 6, 3)
_NO_JOKERS = "this game uses one pack, with no jokers"


@dataclass(frozen=True, slots=True)
class Stacks:
    """What a player has turned over. `overtime` is None unless bought, and empty until it is turned.

    Where the cards were not written down there may be only the `points`, or only the chips that were `won`.
    """

    quarters: tuple[Stack, ...] = ()
    overtime: Stack | None = None
    points: int | None = None
    won: int | None = None

    def __str__(self) -> str:
        if self.points is not None:
            return plural(self.points, "point")
        if self.won is not None:
            return f"won {self.won}"
        parts = [spell(stack) for stack in self.quarters]
        if self.overtime is not None:
            parts += [UNSEEN] * (QUARTERS - len(parts)) + [spell(self.overtime) or BOUGHT]
        return " | ".join(parts)

    @property
    def cards(self) -> Stack:
        return tuple(card for stack in (*self.quarters, self.overtime or ()) for card in stack)

    @property
    def bought(self) -> bool:
        return self.overtime is not None

    @property
    def to_come(self) -> int:
        """Stacks still face down."""
        if self.points is not None:
            return 0
        return QUARTERS - len(self.quarters) + (1 if self.overtime == () else 0)


def card_fault(card: Card, seen: Sequence[Card]) -> str | None:
    """Why one pack cannot supply `card` after `seen`."""
    if card.is_joker:
        return f"is a joker, and {_NO_JOKERS}."
    if card.marked or card.rank is Rank.ANY:
        return "belongs to the soccer game; here every card needs its rank."
    if card.suit and card in seen:
        return "has been seen already."
    alike = [other for other in seen if other.rank is card.rank]
    if len(alike) >= 4:
        return f"would be a fifth {card.rank}."
    if card.colour and sum(other.colour is card.colour for other in alike) >= 2:
        return f"would be a third {card.colour.name.lower()} {card.rank}."
    return None


def check_cards(cards: Sequence[Card], seen: Sequence[Card]) -> None:
    if any(card_fault(card, (*seen, *cards[:at])) for at, card in enumerate(cards)):
        _check_pack(list(scan(text := spell(cards))), text, seen)


def check_size(stack: Sequence[object], rules: PokerRules, text: str = "", span: Span | None = None) -> None:
    if len(stack) != rules.stack_size:
        what = f"that stack has {plural(len(stack), 'card')}, not {rules.stack_size}."
        hint = f"give {rules.stack_size} cards a stack, or change the stack-size rule"
        raise RuleError(what, hint, text=text, span=span)


def check_points(points: int, rules: PokerRules, text: str = "", span: Span | None = None) -> None:
    """Refuse a final score that no cards could make."""
    cards = (QUARTERS + 1 if rules.overtime else QUARTERS) * rules.stack_size
    best = sum([value for value in _BEST_CARDS for _suit in Suit][:cards])
    if points == 1 or points > best:
        raise RuleError(
            f"no cards score {points}.", f"a score is 0, or from 2 to {best}", text=text, span=span
        )


def _overtime_fault(stacks: Stacks, rules: PokerRules) -> RuleError | None:
    """Why these stacks cannot have the overtime that they show."""
    if not stacks.bought:
        return None
    if not rules.overtime:
        return RuleError("there is a fifth stack, but overtime is off.", "remove it, or set overtime=on")
    if not any(card.rank is rules.overtime_card for stack in stacks.quarters for card in stack):
        what = f"there is a fifth stack, but no {rules.overtime_card} was shown to offer overtime."
        return RuleError(what, "check the cards, or the overtime-card rule")
    return None


def plainly_fit(everyones: Sequence[Stacks], rules: PokerRules) -> bool:
    """A quick test for the usual hand, given by rank alone. If it fails, the cards may still be right."""
    turned = [stack for stacks in everyones for stack in stacks.quarters]
    codes = [card.code for stack in turned for card in stack]
    return (
        not any(stacks.bought or stacks.points or len(stacks.quarters) > QUARTERS for stacks in everyones)
        and all(len(stack) == rules.stack_size for stack in turned)
        and _RANK_CODES.issuperset(codes)
        and max(Counter(codes).values(), default=0) <= len(Suit)
    )


def parse_stack(text: str, rules: PokerRules, seen: Iterable[Card] = (), span: Span | None = None) -> Stack:
    """One stack, from `text` or that slice of it."""
    span = span or (0, len(text))
    tokens = _tokens(text, span)
    _check_pack(tokens, text, seen)
    check_size(tokens, rules, text, span)
    return tuple(token.card for token in tokens)


def parse_stacks(text: str, rules: PokerRules, seen: Iterable[Card] = (), span: Span | None = None) -> Stacks:
    """One player's stacks so far. The bars may be left out, as in `6A 23 K9 78`."""
    span = span or (0, len(text))
    if summary := _NO_CARDS.fullmatch(text, *span):
        if summary["won"]:
            return Stacks(won=int(summary["won"]))
        check_points(int(summary["points"]), rules, text, span)
        return Stacks(points=int(summary["points"]))
    parts = _parts(text, span, rules.stack_size)
    if len(parts) > len(PERIODS):
        what = f"there are {len(parts)} stacks, but only four quarters and one overtime."
        raise RuleError(what, "remove the extra ones", text=text, span=(parts[5][0], parts[-1][1]))
    known = list(seen)
    quarters: list[Stack] = []
    overtime: Stack | None = None
    for period, part in enumerate(parts):
        typed = text[slice(*part)].lower()
        if typed in ("", UNSEEN, "–", "—"):
            continue
        stack = () if period == QUARTERS and typed == BOUGHT else parse_stack(text, rules, known, part)
        known += stack
        if period == QUARTERS:
            overtime = stack
        elif period == len(quarters):
            quarters.append(stack)
        else:
            what = f"the {PERIODS[len(quarters)]} is missing."
            raise RuleError(what, "quarters are turned in order", text=text, span=parts[len(quarters)])
    stacks = Stacks(tuple(quarters), overtime)
    if fault := _overtime_fault(stacks, rules):
        raise underlined(fault, text, parts[-1])
    return stacks


def parse_stored(text: str, rules: PokerRules) -> Stacks:
    """As `parse_stacks`, but quick for what a workbook usually holds: whole quarters, by rank alone."""
    stacks = Stacks(tuple(map(_by_rank, text.split(" | "))))
    return stacks if plainly_fit([stacks], rules) else parse_stacks(text, rules)


def stack_spans(text: str, span: Span, size: int) -> list[Span]:
    """Where each stack is in a line such as `74 Q5 6Q`. Cards that make no whole stacks count as one."""
    parts = _parts(text, span, size)
    whole = len(parts) > 1 and len(_tokens(text, parts[0])) == size
    return parts if whole and (len(parts) > 2 or len(_tokens(text, parts[1])) >= size) else [span]


def apparent_size(text: str) -> int:
    """The stack size that `text` seems to use."""
    if _BAR.search(text) or _typed_groups(text, _tokens(text, (0, len(text)))):
        sizes = _sizes(text)
        return max(STACK_SIZES, key=lambda size: (sizes.count(size), sizes[0] == size))
    return 3 if len(_tokens(text, (0, len(text)))) in (3, 9, 12, 15) else 2


def underlined(error: InputError, text: str, span: Span) -> InputError:
    """The same error, pointing at a slice of the text that it came from."""
    return type(error)(error.what, error.hint, where=error.where, text=text, span=span)


def trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return start, start + len(part.strip())


@lru_cache(maxsize=4096)
def _by_rank(text: str) -> Stack:
    """The stack of a text such as `6 A`. It is empty if the text is written in any other way."""
    codes = text.split(" ")
    return tuple(CARDS[code] for code in codes) if _RANK_CODES.issuperset(codes) else ()


def _sizes(text: str) -> list[int]:
    parts = [part for part in _parts(text, (0, len(text)), 2) if text[slice(*part)].lower() != BOUGHT]
    return [len(_tokens(text, part)) if text[slice(*part)].strip("-–—") else 0 for part in parts] or [0]


def _parts(text: str, span: Span, size: int) -> list[Span]:
    start, end = span
    bars = [found.start() for found in _BAR.finditer(text, start, end)]
    if bars or text[start:end].strip() == UNSEEN:
        edges = zip([start - 1, *bars], [*bars, end], strict=True)
        parts = [trimmed(text, left + 1, right) for left, right in edges]
        return parts if parts[-1][0] < parts[-1][1] else parts[:-1]
    tokens = _tokens(text, span)
    groups = _typed_groups(text, tokens) or [tokens[at : at + size] for at in range(0, len(tokens), size)]
    return [(group[0].span[0], group[-1].span[1]) for group in groups]


def _typed_groups(text: str, tokens: list[Token]) -> list[list[Token]]:
    """The stacks of `6 A, 2 3` or `6A 23`. Cutting these up afresh would hide a stack of the wrong size."""
    for separator in (re.compile("[,;]"), re.compile(r"\s")):
        groups = [tokens[:1]]
        for left, right in pairwise(tokens):
            if separator.search(text, left.span[1], right.span[0]):
                groups.append([])
            groups[-1].append(right)
        if len(groups) > 1 and 2 * sum(len(group) > 1 for group in groups) >= len(groups):
            return groups
    return []


def _tokens(text: str, span: Span) -> list[Token]:
    start, end = span
    if end - start > limits.ENTRY_LENGTH:
        what = f"those cards take {end - start:,} characters, and the most is {limits.ENTRY_LENGTH:,}."
        raise CardError(what, "Give one player's stacks at a time.")
    try:
        return list(_scanned(text[start:end], start))
    except CardError as error:
        left, right = error.span or (0, end - start)
        typed = text[start + left : start + right][:20]
        hint = error.hint if error.guess else "type 2-10, J, Q, K or A; suits are optional"
        hint = _NO_JOKERS if typed.lower().startswith(("joker", "j*")) else hint
        at = (start + left, start + right)
        raise CardError(f'"{typed}" is not a card.', hint, text=text, span=at) from None


@lru_cache(maxsize=4096)
def _scanned(part: str, start: int) -> tuple[Token, ...]:
    """Part of a text, from `start`. Cached, since hands hold the same few stacks over and over."""
    return tuple(Token(card, (start + left, start + right)) for card, (left, right) in scan(part))


def _check_pack(tokens: Iterable[Token], text: str, seen: Iterable[Card]) -> None:
    known = list(seen)
    for card, span in tokens:
        if fault := card_fault(card, known):
            what = f'"{text[slice(*span)]}" {fault}'
            raise RuleError(what, "check the cards on the table", text=text, span=span)
        known.append(card)
