"""What cards score, and what football calls it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardsheet.cards import Rank
from cardsheet.errors import InputError
from cardsheet.poker.rules import QUARTERS, PokerRules, parse_rules
from cardsheet.poker.stacks import PERIODS, Stack, Stacks, apparent_size, parse_stacks


class CardValue(NamedTuple):
    """A rank's worth. With `needs`, it scores once for each card of that rank in the same stack."""

    points: int
    call: str
    needs: Rank | None = None


_VALUES = {
    Rank.TWO: CardValue(2, "safety"),
    Rank.THREE: CardValue(3, "field goal"),
    Rank.SIX: CardValue(6, "touchdown"),
    Rank.SEVEN: CardValue(7, "touchdown and extra point"),
    Rank.EIGHT: CardValue(8, "touchdown and two-point conversion"),
}
_CONVERSION = CardValue(1, "extra point", needs=Rank.SIX)
_NOTHING = CardValue(0, "no score")


def card_value(rank: Rank, rules: PokerRules) -> CardValue:
    """The one source of scores, for this module, the chances and the workbook's formulas."""
    return _CONVERSION if rank is Rank.ACE and rules.ace_conversion else _VALUES.get(rank, _NOTHING)


def plays(ranks: Sequence[Rank], rules: PokerRules) -> list[CardValue]:
    """The values that count in one stack, with each conversion after the touchdowns."""
    values = [card_value(rank, rules) for rank in ranks]
    scored = [value for value in values if value.points and not value.needs]
    for value in dict.fromkeys(values):
        if value.needs:
            scored += [value] * min(values.count(value), ranks.count(value.needs))
    return scored


class Period(NamedTuple):
    """One stack, scored."""

    name: str
    cards: Stack
    points: int
    call: str


class Scorecard(NamedTuple):
    """The stacks turned so far. `line` has five places, with None for a stack that was not seen."""

    stacks: Stacks
    periods: tuple[Period, ...]

    @property
    def quarters(self) -> tuple[int, ...]:
        return tuple(period.points for period in self.periods)

    @property
    def line(self) -> tuple[int | None, ...]:
        points = {period.name: period.points for period in self.periods}
        return tuple(points.get(name) for name in PERIODS)

    @property
    def total(self) -> int:
        return sum(self.quarters) if self.stacks.points is None else self.stacks.points

    @property
    def shown(self) -> int | str:
        """The total, or nothing where not even that was written down."""
        return self.total if self.stacks.won is None else ""


def score(stacks: Stacks, rules: PokerRules) -> Scorecard:
    turned = list(zip(PERIODS, stacks.quarters, strict=False))
    if stacks.overtime:
        turned.append((PERIODS[QUARTERS], stacks.overtime))
    return Scorecard(stacks, tuple(_period(name, stack, rules.ace_conversion) for name, stack in turned))


def score_text(text: str, *rule_texts: str, ace_conversion: bool = False) -> Scorecard:
    """Score stacks away from any table: their size, and any overtime, are taken from the text."""
    base = PokerRules(stack_size=apparent_size(text), ace_conversion=ace_conversion, overtime=True)
    rules = parse_rules(*rule_texts, base=base)
    stacks = parse_stacks(text, rules)
    if not stacks.cards:
        raise InputError("there are no cards to score.", 'Give them like "6 A | 2 3 | K 9 | 7 8".')
    return score(stacks, rules)


@lru_cache(maxsize=4096)
def _period(name: str, stack: Stack, ace_conversion: bool) -> Period:
    """Cached, since a workbook's hands hold the same few stacks over and over."""
    scored = plays([card.rank for card in stack], PokerRules(ace_conversion=ace_conversion))
    call = ", ".join(value.call for value in scored) or _NOTHING.call
    return Period(name, stack, sum(value.points for value in scored), call)
