"""Exact chances for a match, from any point in it, off the real pack dealt without replacement."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import exp, factorial, fsum
from operator import eq, gt, lt
from types import MappingProxyType

from msgspec import Struct, structs

from cardsheet.cards import Card, Colour, Rank
from cardsheet.errors import RuleError
from cardsheet.soccer.conditions import Conditions, Decider
from cardsheet.soccer.counting import Stock, before_shoot_out, extra_time_edge, goals_from, stock_of
from cardsheet.soccer.game import Game, Phase, play
from cardsheet.soccer.pack import full_pack, overdrawn
from cardsheet.soccer.shoot_out import KickCards, home_wins
from cardsheet.soccer.values import NEEDS_COLOUR

Scores = Mapping[tuple[int, int], float]

# Past this many goals for one side, the Poisson tail is below a billionth.
_POISSON_GOALS = 20


class Chances(Struct, frozen=True):
    """The match after 90 minutes, or after 120 once extra time is certain.

    `scores` has every score that can happen, the goals so far included. `home_through` is the chance that
    the home side wins the tie in the end, and None where the match needs no winner.
    """

    home_win: float
    draw: float
    away_win: float
    expected_goals: tuple[float, float]
    scores: Scores
    home_through: float | None = None


def odds(conditions: Conditions, dealt: Sequence[Card] = ()) -> Chances:
    """The chances once these cards have been dealt. Any that follow the end of the match are ignored."""
    return _odds(conditions, tuple(dealt))


def poisson(exact: Chances, so_far: tuple[int, int] = (0, 0)) -> Chances:
    """The usual approximation: each side's goals still to come are independent, with the same means."""
    home, away = (
        {goals + n: exp(goals - mean) * (mean - goals) ** n / factorial(n) for n in range(_POISSON_GOALS + 1)}
        for mean, goals in zip(exact.expected_goals, so_far, strict=True)
    )
    return _summed({(h, a): home[h] * away[a] for h in home for a in away if home[h] * away[a] > 0})


@lru_cache(maxsize=1024)
def _odds(conditions: Conditions, dealt: tuple[Card, ...]) -> Chances:
    game = play(dealt, conditions)
    if shortage := overdrawn(game.cards):
        at, supply = shortage
        what = f"card {at + 1} is one too many: the pack has only {supply.held} {supply.name}."
        raise RuleError(what, "Check this card and the ones like it.")
    stock = stock_of(_left_after(game), game.short, structs.replace(conditions, decider=None))
    home, away = game.goals
    coming = goals_from(stock, game.cards_to_go)
    scores = {(home + h, away + a): chance for (h, a), chance in sorted(coming.items())}
    through = _through(game, conditions.decider, stock, scores) if conditions.decider else None
    return _summed(scores, through)


def _summed(scores: dict[tuple[int, int], float], through: float | None = None) -> Chances:
    total = fsum(scores.values())  # 1 but for rounding, which must not make a certainty 0.9999999999999998

    def share(compared: Callable[[int, int], bool]) -> float:
        return fsum(chance for score, chance in scores.items() if compared(*score)) / total

    def mean(side: int) -> float:
        least = min(score[side] for score in scores)
        return least + fsum((score[side] - least) * p for score, p in scores.items())

    return Chances(share(gt), share(eq), share(lt), (mean(0), mean(1)), MappingProxyType(scores), through)


def _left_after(game: Game) -> list[Card]:
    """The pack without the cards of open play. A card typed without its suit stands for any one like it."""

    def likeness(card: Card) -> tuple[Rank, Colour | None]:
        if card.rank in NEEDS_COLOUR or card.is_joker:
            return card.rank, card.colour or Colour.BLACK
        return Rank.ANY, None

    pack = full_pack(game.conditions.rules)
    for event in game.events:
        alike = [card for card in pack if likeness(card) == likeness(event.card)]
        if alike:
            pack.remove(min(alike, key=lambda card: card.marked != event.card.marked))
    return pack


def _through(game: Game, decider: Decider, stock: Stock, scores: Scores) -> float:
    """A level tie counts as an even chance, and then extra time and the shoot-out each add their edge."""
    conditions, (home, away) = game.conditions, game.goals
    left = KickCards.among(full_pack(conditions.rules), conditions)
    left = left.without(KickCards.among(game.cards, conditions))
    if game.penalties:
        return home_wins(
            left, conditions.handicap < 0, len(game.kicks), game.penalties[0] - game.penalties[1]
        )
    leads = {score: decider.lead(*score) for score in scores}
    through = fsum(p if leads[score] > 0 else p / 2 for score, p in scores.items() if leads[score] >= 0)
    if game.phase is Phase.NORMAL_TIME and 0 in leads.values():
        edges = extra_time_edge(stock, game.cards_to_go, decider.away_goals)
        through += fsum(edge for (h, a), edge in edges.items() if not decider.lead(home + h, away + a)) / 2
    if left.favoured and 0 in leads.values():
        through += _shoot_out_edge(game, decider, left)
    return through / fsum(scores.values())


def _shoot_out_edge(game: Game, decider: Decider, left: KickCards) -> float:
    """What favour-stronger adds to the home side's chance. It depends on the cards that open play leaves."""
    conditions, (home, away) = structs.replace(game.conditions, decider=None), game.goals
    stock = stock_of(_left_after(game), game.short, conditions, kicks=True)
    extra_time = Decider(away_goals=decider.away_goals) if game.phase is Phase.NORMAL_TIME else None
    return fsum(
        chance * (home_wins(left.without(gone), conditions.handicap < 0) - 0.5)
        for (h, a), ways in before_shoot_out(stock, game.cards_to_go, extra_time).items()
        if not decider.lead(home + h, away + a)
        for gone, chance in ways.items()
    )
