"""Plays out the rest of a season many times, a batch at a time, and keeps only the counts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardsheet.competition.bracket import Source
from cardsheet.season.facts import Competition, Team
from cardsheet.season.forecast.cups import OpenCup
from cardsheet.season.forecast.leagues import Endings, OpenLeague, qualifiers
from cardsheet.season.forecast.ranking import Integers, refined, sharing
from cardsheet.season.model import Season

_BATCH = 2**20
"""Matches held at once, which is what keeps memory flat."""
_TEAM_WEIGHT = 8
"""A line of a table takes about as much memory as this many matches."""


class Prospect(NamedTuple):
    """One team's chances in one competition. A chance is None where the competition has no such thing.

    `through` is reaching the knock-out that a league or a group feeds. `rounds` is a cup's, each with the
    chance of getting at least that far. `points_error` is the standard error of `points`.
    """

    competition: Competition
    team: Team
    positions: tuple[float, ...]
    points: float = 0.0
    points_error: float = 0.0
    promotion: float | None = None
    relegation: float | None = None
    through: float | None = None
    rounds: Mapping[str, float] | None = None


def forecast(
    season: Season, wanted: Collection[int], runs: int, seed: int, progress: Callable[[float], None]
) -> list[Prospect]:
    """The competitions with these ids. `progress` is told what share of the work is done.

    Competitions that feed each other are played together, from a seed of their own, so asking for one
    competition gives the same figures as asking for all.
    """
    families = [_Family(season, ids) for ids in _linked(season) if not ids.isdisjoint(wanted)]
    work, done = runs * sum(family.size for family in families), 0
    for family in families:
        random = np.random.default_rng(Random(f"{seed}/{family.key}").getrandbits(128))
        batch = max(1, _BATCH // family.size)
        for start in range(0, runs, batch):
            seasons = min(batch, runs - start)
            family.play(seasons, random)
            done += seasons * family.size
            progress(done / work)
    found = [prospect for family in families for prospect in family.prospects(runs)]
    return [prospect for prospect in found if prospect.competition.id in wanted]


def _feeders(season: Season, cup: Competition) -> set[int]:
    places = {slot.of for slot in cup.format.qualifiers if slot.source is Source.PLACE}
    return (places | season.family(cup)) & season.leagues.keys()


def _linked(season: Season) -> list[set[int]]:
    """The ids of the competitions that feed each other. A cup with no final is left out."""
    families = [{key} for key, league in season.leagues.items() if league.standings]
    for key, cup in season.cups.items():
        if cup.final:
            feeders = _feeders(season, cup.competition)
            joined = {key}.union(*(ids for ids in families if ids & feeders))
            families = [*(ids for ids in families if not ids & feeders), joined]
    return sorted(families, key=min)


class _Places:
    """How often each team ends in each place. Teams that are level share their places equally."""

    def __init__(self, teams: int) -> None:
        self._teams = teams
        self._by_sharers: dict[int, Integers] = defaultdict(lambda: np.zeros(teams * teams, np.int64))

    def add(self, above: Integers) -> None:
        cells, sharers = above + self._teams * np.arange(self._teams)[:, None], sharing(above)
        for size in np.flatnonzero(np.bincount(sharers.ravel())).tolist():
            self._by_sharers[size] += np.bincount(cells[sharers == size], minlength=self._teams**2)

    def chances(self, runs: int) -> NDArray[np.float64]:
        """By team and place."""
        counts = np.zeros((self._teams, self._teams))
        for size, first in sorted(self._by_sharers.items()):
            for lower in range(size):
                counts[:, lower:] += first.reshape(counts.shape)[:, : self._teams - lower] / size
        return counts / runs


def _within(positions: tuple[float, ...], places: int) -> float:
    """Dividing by the whole, which is 1 but for rounding, keeps a certainty at exactly 1."""
    return fsum(positions[:places]) / fsum(positions)


class _LeagueCounts:
    def __init__(self, league: OpenLeague) -> None:
        self.league = league
        self.places = _Places(len(league.teams))
        self.points = np.zeros(len(league.teams), np.int64)
        self.squares = np.zeros(len(league.teams))
        self.through: Integers | None = None
        self.promoted: Integers | None = None

    def add(self, ended: Endings) -> None:
        self.places.add(ended.above)
        won = ended.totals.points - self.league.adjustments[:, None]
        self.points += won.sum(axis=1)
        self.squares += np.square(won, dtype=np.float64).sum(axis=1)

    def add_knock_out(self, ended: Endings, cup: OpenCup, reached: Integers) -> None:
        reached = reached[cup.ids.searchsorted(self.league.ids)]
        self.through = (reached > 0).sum(axis=1) + (0 if self.through is None else self.through)
        if cup.competition.format.promotes:
            straight_up = ended.order.argsort(axis=0) < self.league.competition.rules.up
            rising = (straight_up | (reached > 2 * len(cup.rounds))).sum(axis=1)
            self.promoted = rising + (0 if self.promoted is None else self.promoted)

    def prospects(self, runs: int) -> list[Prospect]:
        """In the order of today's table. Teams that withdrew keep the last places."""
        league, rules = self.league, self.league.competition.rules
        size, chances = len(league.standings), self.places.chances(runs)
        index = {team.id: at for at, team in enumerate(league.teams)}
        found = []
        for place, line in enumerate(league.standings):
            if (at := index.get(line.team.id)) is None:
                positions = tuple(float(other == place) for other in range(size))
                points, error = float(line.record.points), 0.0
            else:
                positions = (*chances[at].tolist(), *[0.0] * (size - len(index)))
                won = int(self.points[at]) / runs
                points = won + int(league.adjustments[at])
                error = sqrt(max(0, self.squares[at] / runs - won**2) / runs)
            through, promotion = (
                None if counts is None else 0.0 if at is None else int(counts[at]) / runs
                for counts in (self.through, self.promoted)
            )
            if rules.up and promotion is None:
                promotion = _within(positions, rules.up)
            relegation = _within(positions[::-1], rules.down) if rules.down else None
            found.append(
                Prospect(
                    league.competition, line.team, positions, points, error, promotion, relegation, through
                )
            )
        return found


class _CupCounts:
    def __init__(self, cup: OpenCup) -> None:
        self.cup = cup
        self.places = _Places(len(cup.teams))
        self.reaching = np.zeros((len(cup.rounds), len(cup.teams)), np.int64)

    def add(self, reached: Integers) -> None:
        self.places.add(refined(np.zeros_like(reached), reached))
        for at, counts in enumerate(self.reaching, 1):
            counts += (reached >= 2 * at).sum(axis=1)

    def prospects(self, runs: int) -> list[Prospect]:
        chances, names = self.places.chances(runs).tolist(), [round_.name for round_ in self.cup.rounds]
        return [
            Prospect(self.cup.competition, team, tuple(places), rounds=dict(zip(names, rounds, strict=True)))
            for team, places, rounds in zip(
                self.cup.teams, chances, (self.reaching.T / runs).tolist(), strict=True
            )
        ]


class _Family:
    """Leagues or groups and the knock-outs that they feed, or one competition on its own."""

    def __init__(self, season: Season, ids: set[int]) -> None:
        self.key, self._facts = min(ids), season.facts
        self._leagues = {
            key: _LeagueCounts(OpenLeague(season.facts, season.leagues[key]))
            for key in sorted(ids & season.leagues.keys())
        }
        self._cups: list[tuple[_CupCounts, set[int]]] = []
        for key in sorted(ids & season.cups.keys()):
            feeders = _feeders(season, season.cups[key].competition) & ids
            entrants = [line.team for league in feeders for line in season.leagues[league].standings]
            self._cups.append((_CupCounts(OpenCup(season.facts, season.cups[key], entrants)), feeders))
        teams = sum(len(counts.league.standings) for counts in self._leagues.values())
        teams += sum(len(counts.cup.teams) for counts, _ in self._cups)
        self.size = 1 + _TEAM_WEIGHT * teams + sum(len(season.leagues[key].fixtures) for key in self._leagues)

    def play(self, seasons: int, random: np.random.Generator) -> None:
        endings = {key: counts.league.play(seasons, random) for key, counts in self._leagues.items()}
        for key, ended in endings.items():
            self._leagues[key].add(ended)
        for counts, feeders in self._cups:
            cup = counts.cup
            reached = cup.play(
                qualifiers(self._facts, cup.competition, endings, cup.pairs, random), seasons, random
            )
            counts.add(reached)
            for key in feeders:
                self._leagues[key].add_knock_out(endings[key], cup, reached)

    def prospects(self, runs: int) -> list[Prospect]:
        stages: list[_LeagueCounts | _CupCounts] = [*self._leagues.values(), *(cup for cup, _ in self._cups)]
        return [prospect for stage in stages for prospect in stage.prospects(runs)]
