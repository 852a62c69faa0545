"""League tables for many seasons at once: `competition.standings` over arrays, with the same answers.

Teams are numbered from 0. The last axis of every array is the season.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardsheet.competition.standings import Scoring
from cardsheet.competition.tiebreak import Criterion, Tiebreak

Integers = NDArray[np.int64]
Goals = NDArray[np.int8]
"""By side (home, then away), match and season."""
Flags = NDArray[np.bool_]
TieBreaker = Callable[[Integers, Integers], Integers]
"""One tie-break: from the order so far, and the seasons that still have ties, to a finer order."""


class SeasonTotals(NamedTuple):
    """By team and season. The names are those of `standings.Record`, which `Criterion.measure` gives."""

    points: Integers
    wins: Integers
    goals: Integers
    difference: Integers
    away_goals: Integers
    away_wins: Integers
    defence: Integers


class Meetings:
    """Who meets whom, and what a result is worth."""

    def __init__(self, size: int, pairs: Sequence[tuple[int, int]], scoring: Scoring) -> None:
        self.size, self.scoring = size, scoring
        self.home, self.away = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
        self._matches = [
            (np.flatnonzero(self.home == team), np.flatnonzero(self.away == team)) for team in range(size)
        ]

    def totals(self, goals: Goals) -> SeasonTotals:
        level = goals[0] == goals[1]
        totals = SeasonTotals(*np.empty((len(SeasonTotals._fields), self.size, goals.shape[-1]), np.int64))
        for team, (home, away) in enumerate(self._matches):
            scored = np.concatenate((goals[0, home], goals[1, away]))
            conceded = np.concatenate((goals[1, home], goals[0, away]))
            totals.wins[team] = _sum(scored > conceded)
            totals.points[team] = self.scoring.draw * _sum(level[np.concatenate((home, away))])
            totals.away_goals[team] = _sum(scored[len(home) :])
            totals.goals[team] = _sum(scored[: len(home)]) + totals.away_goals[team]
            totals.difference[team] = _sum(scored - conceded)
            totals.away_wins[team] = _sum(scored[len(home) :] > conceded[len(home) :])
        totals.defence[:] = totals.difference - totals.goals
        totals.points[:] += self.scoring.win * totals.wins
        return totals

    def totals_within(self, goals: Goals, sets: Integers, seasons: Integers) -> SeasonTotals:
        """In these seasons, over only the matches between teams that have the same number in `sets`."""
        small = np.ascontiguousarray(sets, np.int16)
        counted = small.take(self.home, axis=0) == small.take(self.away, axis=0)
        match, at = np.divmod(np.flatnonzero(counted), len(seasons))
        cells = (np.array([self.home[match], self.away[match]]) * len(seasons) + at).ravel()
        scored = goals[:, match, seasons[at]]
        lead = scored - scored[::-1]
        points = self.scoring.win * (lead > 0) + self.scoring.draw * (lead == 0)
        each = points, lead > 0, scored, lead, scored * [[0], [1]], (lead > 0) * [[0], [1]], lead - scored
        sums = [np.bincount(cells, values.ravel(), sets.size) for values in each]
        return SeasonTotals(*np.array(sums, np.int64).reshape(len(each), *sets.shape))

    def ranked(self, goals: Goals, totals: SeasonTotals, lots: Integers) -> Integers:
        """How many teams finish above each. Teams level on everything have the same number."""
        steps: list[TieBreaker] = []
        for head_to_head, criteria in groupby(self.scoring.tiebreak, lambda rule: rule.is_head_to_head):
            run = tuple(criteria)
            steps += [partial(self._mini_league, goals, run)] if head_to_head else by_totals(totals, *run)
        return separated(totals.points, steps, lots)

    def _mini_league(self, goals: Goals, run: Tiebreak, above: Integers, seasons: Integers) -> Integers:
        """A run of head-to-head criteria shares one mini-league, of all who were level when it began."""
        among = self.totals_within(goals, above, seasons)
        split = above
        for criterion in run:
            if criterion is not Criterion.H2H_AGAIN:
                split = refined(split, getattr(among, criterion.measure))
        if Criterion.H2H_AGAIN in run:
            # A level that this did not split is left as it is by another try, so all can go again.
            again = np.flatnonzero((split != above).any(axis=0) & _has_ties(split))
            if again.size:
                split[:, again] = self._mini_league(goals, run, split[:, again], seasons[again])
        return split


def by_totals(totals: SeasonTotals, *criteria: Criterion) -> list[TieBreaker]:
    def step(values: Integers, above: Integers, seasons: Integers) -> Integers:
        return refined(above, values[:, seasons])

    return [partial(step, getattr(totals, criterion.measure)) for criterion in criteria]


def separated(points: Integers, steps: Sequence[TieBreaker], lots: Integers) -> Integers:
    """Order by points, then take each step in only the seasons that still have teams level."""
    above = refined(np.zeros_like(points), points)
    seasons = np.arange(points.shape[1])
    last: TieBreaker = partial(_by_lots, np.broadcast_to(lots, points.shape))
    for step in [*steps, last]:
        seasons = seasons[_has_ties(above[:, seasons])]
        if not seasons.size:
            break
        above[:, seasons] = step(above[:, seasons], seasons)
    return above


def lot_numbers(teams: Integers, lots: Mapping[int, int]) -> Integers:
    """The stored lots of the teams with these ids, renumbered from 1, and 0 where a team has none."""
    numbers, order = np.zeros_like(teams), sorted(lots.values())
    for team, lot in lots.items():
        numbers[teams == team] = order.index(lot) + 1
    return numbers


def refined(above: Integers, values: Integers) -> Integers:
    """Teams that were level are now ordered by `values`, highest first."""
    lowest, highest = values.min(initial=0), values.max(initial=0)
    keys = np.ascontiguousarray((above * (highest - lowest + 1) - values).T)
    order = keys.argsort(axis=1)
    keys = np.take_along_axis(keys, order, axis=1)
    first = np.zeros_like(order)
    first[:, 1:] = (keys[:, 1:] != keys[:, :-1]) * np.arange(1, len(above))
    np.put_along_axis(keys, order, np.maximum.accumulate(first, axis=1), axis=1)
    return keys.T


def sharing(above: Integers, among: Flags | None = None) -> Integers:
    """For each team, how many share its place, itself included; or how many of those are `among`."""
    cells = above * above.shape[1] + np.arange(above.shape[1])
    counts = np.bincount((cells if among is None else cells[among]).ravel(), minlength=above.size)
    sharers: Integers = counts[cells]
    return sharers


def in_order(above: Integers, random: np.random.Generator) -> Integers:
    """The team in each place, with lots drawn between any that are level."""
    return (above + random.random(above.shape) / 2).argsort(axis=0)


def _by_lots(lots: Integers, above: Integers, seasons: Integers) -> Integers:
    """Stored lots count only where every one of the level teams has one."""
    drawn = lots[:, seasons]
    return refined(above, np.where(sharing(above, drawn == 0), 0, -drawn))


def _has_ties(above: Integers) -> Flags:
    """Without any, the teams have 0, 1, 2... above them, and each tie lowers that sum."""
    ties: Flags = above.sum(axis=0) < len(above) * (len(above) - 1) // 2
    return ties


def _sum(rows: Goals | Flags) -> NDArray[np.int32]:
    summed: NDArray[np.int32] = rows.sum(axis=0, dtype=np.int32)
    return summed
