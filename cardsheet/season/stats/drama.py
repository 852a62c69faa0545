"""Which matches were the best to watch, and why."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from cardsheet.season.model import Fixture
from cardsheet.season.stats.records import won_late, worst_deficit
from cardsheet.season.stats.statistics import Played
from cardsheet.soccer.entry import Result
from cardsheet.soccer.game import Game
from cardsheet.words import in_words, sentence

Merit = tuple[int, str]
"""Something that made a match good: its marks, and how to say it."""
_MANY_GOALS = 5


def best_matches(played: Iterable[Played], count: int) -> list[Played]:
    """The best first. Matches that people dealt come before virtual ones, and plain scores come last."""

    def rating(match: Played) -> tuple[bool, bool, int]:
        fixture, result = match
        marks = result.home + result.away + sum(marks for marks, _ in _merits(fixture, result))
        return result.game is not None, not fixture.match.virtual, marks

    return sorted(played, key=rating, reverse=True)[:count]


def story(fixture: Fixture, result: Result) -> str:
    """`Leeds came from two goals down. Five goals.` An ordinary match has none."""
    return " ".join(sentence(told) for _, told in _merits(fixture, result) if told)


def _merits(fixture: Fixture, result: Result) -> Iterator[Merit]:
    home, away = result.deciding_score
    winner, handicap = fixture.name_of(home=home > away), fixture.conditions.handicap
    if (home - away) * handicap > 0:
        yield 2 * abs(handicap), f"a giant-killing: {winner} started {in_words(abs(handicap))} short"
    if result.game:
        yield from _in_the_cards(result.game, fixture)
    if result.penalties:
        yield 3, f"{winner} won {max(home, away)}-{min(home, away)} on penalties"
    elif result.extra_time:
        yield 2, "it went to extra time"
    if result.home + result.away >= _MANY_GOALS:
        yield 0, f"{in_words(result.home + result.away)} goals in all"


def _in_the_cards(game: Game, fixture: Fixture) -> Iterator[Merit]:
    home, away = game.goals
    leads = [0, *(event.home_goals - event.away_goals for event in game.events)]
    yield sum(bool(before) and before * after <= 0 for before, after in pairwise(leads)), ""  # leads lost
    if home != away:
        winner = fixture.name_of(home=home > away)
        behind = worst_deficit(game, away > home)
        late = not game.extra_time and won_late(game, away > home)
        if behind > 0:
            ending = ", and won with the last card" if late else " to win"
            yield 2 * behind + (3 if late else 0), f"{winner} came from {_goals(behind)} down{ending}"
        elif late:
            yield 3, f"{winner} won with the last card"
    elif (behind := max(map(abs, leads))) > 1:
        yield behind, f"{fixture.name_of(home=-behind in leads)} came from {_goals(behind)} down"
    if jokers := sum(event.card.is_joker for event in game.events):
        yield jokers, f"{in_words(jokers)} sent off"


def _goals(count: int) -> str:
    return "a goal" if count == 1 else f"{in_words(count)} goals"
