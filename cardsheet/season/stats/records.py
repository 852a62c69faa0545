"""The season's records. Every command that writes works them out, so they are kept cheap."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardsheet.cards import CARDS
from cardsheet.season.model import Fixture
from cardsheet.season.stats.statistics import Played
from cardsheet.soccer.game import FULL_TIME, MINUTES_A_CARD, Game
from cardsheet.words import first_few, in_words, listed, plural

_JOKERS = CARDS["J*H"].code, CARDS["J*A"].code
# Each run, and the results that end it.
_RUNS = (
    ("Longest winning run", "DL"),
    ("Longest unbeaten run", "L"),
    ("Longest losing run", "WD"),
    ("Longest wait for a win", "W"),
)
_MOST_NAMED = 3


class Mark(NamedTuple):
    """One record. Its `value` is empty until someone sets it."""

    label: str
    value: str = ""
    detail: str = ""
    needs_cards: bool = False


def records(played: list[Played]) -> list[Mark]:
    """Always the same records, in the same order. Where several matches share one, the first is named."""
    results = results_by_team(played)
    return [
        _biggest_win(played),
        _highest_score(played),
        *(_longest_run(label, enders, results) for label, enders in _RUNS),
        *_card_records(played),
        _giant_killings(played),
        _shoot_outs(played),
    ]


def results_by_team(played: Iterable[Played]) -> dict[str, str]:
    """Each team's W, D and L in every competition, oldest first. A shoot-out follows a draw."""
    results: defaultdict[str, str] = defaultdict(str)
    for fixture, result in played:
        home, away = fixture.names
        letters = "WL" if result.home > result.away else "LW" if result.home < result.away else "DD"
        results[home] += letters[0]
        results[away] += letters[1]
    return dict(results)


def _biggest_win(played: list[Played]) -> Mark:
    margin = max([abs(result.home - result.away) for _, result in played], default=0)
    if not margin:
        return Mark("Biggest win")
    widest = [(f, max(r.home, r.away)) for f, r in played if abs(r.home - r.away) == margin]
    goals = max(scored for _, scored in widest)
    return Mark("Biggest win", f"{goals}-{goals - margin}", _first_of([f for f, n in widest if n == goals]))


def _highest_score(played: list[Played]) -> Mark:
    most = max([result.home + result.away for _, result in played], default=0)
    if not most:
        return Mark("Highest score")
    return Mark(
        "Highest score", plural(most, "goal"), _first_of([f for f, r in played if r.home + r.away == most])
    )


def _longest_run(label: str, enders: str, results: dict[str, str]) -> Mark:
    gaps = str.maketrans(enders, " " * len(enders))
    runs = {team: max(map(len, line.translate(gaps).split()), default=0) for team, line in results.items()}
    longest, teams = _leaders(runs)
    return Mark(label, plural(longest, "match"), teams) if longest > 1 else Mark(label)


def _card_records(played: list[Played]) -> list[Mark]:
    """The records that are in the cards and not in the score."""
    comebacks: list[tuple[int, Fixture]] = []
    late: Counter[str] = Counter()
    dismissed: Counter[str] = Counter()
    for fixture, result in played:
        if (game := result.game) is None:
            continue
        if len(game.events) * MINUTES_A_CARD > game.events[-1].minute:  # a joker takes no time
            codes = [event.card.code for event in game.events]
            for name, joker in zip(fixture.names, _JOKERS, strict=True):
                dismissed[name] += codes.count(joker)
        if result.home == result.away:
            continue
        away_won = result.away > result.home
        if result.home and result.away and (behind := worst_deficit(game, away_won)) > 0:
            comebacks.append((behind, fixture))
        if not result.extra_time and won_late(game, away_won):
            home, away = fixture.names
            late[away if away_won else home] += 1
    deepest = max((behind for behind, _ in comebacks), default=0)
    best = [fixture for behind, fixture in comebacks if behind == deepest]
    marks = (
        Mark("Biggest comeback", f"{plural(deepest, 'goal')} down", _first_of(best))
        if best
        else Mark("Biggest comeback"),
        _counted("Last-15-minute winners", late),
        _counted("Sendings-off", dismissed),
    )
    return [mark._replace(needs_cards=True) for mark in marks]


def worst_deficit(game: Game, away_won: bool) -> int:
    leads = [event.home_goals - event.away_goals for event in game.events]
    return max(leads) if away_won else -min(leads)


def won_late(game: Game, away_won: bool) -> bool:
    home, away = game.score_at(FULL_TIME - MINUTES_A_CARD) or (0, 0)
    return home >= away if away_won else away >= home


def _giant_killings(played: list[Played]) -> Mark:
    """Matches won, if only on penalties, by the side that began with the handicap."""
    upsets = []
    for fixture, result in played:
        if handicap := fixture.conditions.handicap:
            home, away = result.deciding_score
            if (home - away) * handicap > 0:
                upsets.append((abs(handicap), fixture))
    if not upsets:
        return Mark("Giant-killings")
    gap, fixture = max(upsets, key=lambda upset: upset[0])
    across = "one tier" if gap == 1 else f"{in_words(gap)} tiers"
    return Mark("Giant-killings", f"{len(upsets):,}", f"The biggest, across {across}: {_first_of([fixture])}")


def _shoot_outs(played: list[Played]) -> Mark:
    kicks = [(sum(result.penalties), fixture) for fixture, result in played if result.penalties]
    if not kicks:
        return Mark("Shoot-outs")
    _, fixture = max(kicks, key=lambda shoot_out: shoot_out[0])
    lead = "Most kicks scored: " if len(kicks) > 1 else ""
    return Mark("Shoot-outs", f"{len(kicks):,}", lead + _first_of([fixture]))


def _counted(label: str, by_team: Counter[str]) -> Mark:
    most, teams = _leaders(by_team)
    who = f"Most: {most:,}, by {teams}" if most > 1 else f"By {teams}"
    return Mark(label, f"{by_team.total():,}", who) if most else Mark(label)


def _leaders(by_team: dict[str, int]) -> tuple[int, str]:
    most = max(by_team.values(), default=0)
    teams = sorted(team for team, count in by_team.items() if count == most)
    if len(teams) > _MOST_NAMED:
        teams[_MOST_NAMED - 1 :] = [plural(len(teams) - _MOST_NAMED + 1, "other")]
    return most, listed(teams)


def _first_of(fixtures: Sequence[Fixture]) -> str:
    """The first match and its round, and how many more there are."""
    first = fixtures[0]
    stage = first.competition.name if first.competition.format.parent else first.round_name
    if first.competition.format.tier or first.match.link:
        stage = f"{first.competition.name} {stage[:1].lower()}{stage[1:]}"
    described, *others = first_few(fixtures, 1)
    return ", ".join([described, stage, *others])
