"""The rest of a league, played out many times at once, and who that sends into a cup."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardsheet.competition.bracket import Slot, Source
from cardsheet.competition.thirds import by_set
from cardsheet.competition.tiebreak import Tiebreak
from cardsheet.season.facts import Competition, Facts
from cardsheet.season.forecast.ranking import (
    Goals,
    Integers,
    Meetings,
    SeasonTotals,
    by_totals,
    in_order,
    lot_numbers,
    refined,
    separated,
    sharing,
)
from cardsheet.season.model import League, State
from cardsheet.season.stages.leagues import lots, section_numbers
from cardsheet.season.stages.qualifying import facing_the_best
from cardsheet.soccer.conditions import Conditions
from cardsheet.soccer.odds import odds

_CELLS = 2**16


class Scorelines:
    """Draws scores with their exact chances.

    The range from 0 to 1 is cut into equal cells, and nearly every cell lies within one score's share of
    it, so a draw is one look-up. A draw in a cell that holds a boundary is placed more finely.
    """

    def __init__(self, chances: Mapping[tuple[int, int], float]) -> None:
        self._scores = np.array([home << 8 | away for home, away in chances], np.int16)
        self._bounds = np.cumsum(list(chances.values()))[:-1] * _CELLS
        at_edges = self._bounds.searchsorted(np.arange(_CELLS + 1), "right")
        self._cells = np.where(at_edges[:-1] == at_edges[1:], self._scores[at_edges[:-1]], np.int16(-1))

    def draw(self, matches: int, seasons: int, random: np.random.Generator) -> Goals:
        cells = random.integers(_CELLS, size=matches * seasons, dtype=np.uint16)
        scores = self._cells.take(cells)
        unsure = np.flatnonzero(scores < 0)
        finely = cells[unsure] + random.random(unsure.size)
        scores[unsure] = self._scores[self._bounds.searchsorted(finely, "right")]
        return np.array([scores >> 8, scores & 0xFF], np.int8).reshape(2, matches, seasons)


@lru_cache(maxsize=128)
def _scorelines(conditions: Conditions) -> Scorelines:
    return Scorelines(odds(conditions).scores)


class Endings(NamedTuple):
    """Many ends to one league. `above` is by team, and `order` by place, with lots drawn where needed."""

    league: OpenLeague
    goals: Goals
    totals: SeasonTotals
    above: Integers
    order: Integers


class OpenLeague:
    """A league as it stands. `teams` leaves out any that withdrew; a match with a problem is played anew."""

    def __init__(self, facts: Facts, league: League) -> None:
        self.competition, self.standings = league.competition, league.standings
        lines = sorted((line for line in league.standings if not line.withdrawn), key=lambda s: s.team.id)
        self.teams = [line.team for line in lines]
        self.ids = np.array([team.id for team in self.teams], np.int64)
        self.adjustments = np.array([sum(d.amount for d in line.adjustments) for line in lines], np.int64)
        index = {team.id: at for at, team in enumerate(self.teams)}
        self._lots = lot_numbers(self.ids, lots(facts, league.competition))[:, None]
        self._places = np.array([line.position - 1 for line in lines], np.int64)[:, None]
        sections = section_numbers(league.competition)
        self._sections = np.array([sections.get(team.id, 0) for team in self.teams], np.int64)[:, None]
        played: list[tuple[int, int]] = []
        pairs: list[tuple[int, int]] = []
        coming: dict[Conditions, list[tuple[int, int]]] = defaultdict(list)
        for fixture in league.fixtures:
            home, away, result = fixture.home, fixture.away, fixture.result
            if not (home and away and home.id in index and away.id in index):
                continue
            if fixture.state is State.VOID or (result and result.both_lose):  # no points, and no goals
                continue
            if fixture.state is State.PLAYED and result:
                pairs.append((index[home.id], index[away.id]))
                played.append((result.home, result.away))
            else:
                coming[fixture.conditions].append((index[home.id], index[away.id]))
        self._coming = [(_scorelines(conditions), len(listed)) for conditions, listed in coming.items()]
        pairs += [pair for listed in coming.values() for pair in listed]
        self._results = np.array(played, np.int8).reshape(-1, 2).T[:, :, None]
        self.schedule = Meetings(len(self.teams), pairs, league.competition.rules.scoring)

    def play(self, seasons: int, random: np.random.Generator) -> Endings:
        played = np.broadcast_to(self._results, (*self._results.shape[:2], seasons))
        drawn = [scorelines.draw(count, seasons, random) for scorelines, count in self._coming]
        goals = np.ascontiguousarray(np.concatenate([played, *drawn], axis=1))
        totals = self.schedule.totals(goals)
        totals.points[:] += self.adjustments[:, None]
        above = self.schedule.ranked(goals, totals, self._lots)
        if self.competition.closed and not self._coming:  # its table may not be in order of points
            above[:] = self._places
        elif self.competition.sections:
            above = refined(
                refined(np.zeros_like(above), np.broadcast_to(-self._sections, above.shape)), -above
            )
        return Endings(self, goals, totals, above, in_order(above, random))


def qualifiers(
    facts: Facts,
    cup: Competition,
    leagues: Mapping[int, Endings],
    pairs: Sequence[tuple[Slot, Slot]],
    random: np.random.Generator,
) -> dict[Slot, Integers]:
    """`qualifying.qualified` for many seasons: the id of the team in each slot that can be filled."""
    teams: dict[Slot, Integers] = {}
    for slot in cup.format.qualifiers:
        ended = leagues.get(slot.of) if slot.source is Source.PLACE else None
        if ended and slot.number <= len(ended.order):
            teams[slot] = ended.league.ids[ended.order[slot.number - 1]]
    wanted = [slot for slot in cup.format.qualifiers if slot.source is Source.BEST]
    if not wanted:
        return teams
    place = wanted[0].of
    groups = [ended for ended in leagues.values() if ended.league.competition.format.parent == cup.id]
    if ranked := [group for group in groups if len(group.order) >= place]:
        best = _best_placed(ranked, place, len(wanted), cup.format.thirds_by, lots(facts, cup), random)
        if cup.format.thirds and len(best) == len(wanted):
            return teams | dict(zip(wanted, _by_table(cup, best, groups), strict=True))
        teams |= {Slot(Source.BEST, at, place): ids for at, ids in enumerate(best, 1)}
    if facing := facing_the_best(pairs, teams):
        homes, aways = (np.array([teams[pair[side]] for pair in facing]) for side in (0, 1))
        _keep_apart(homes, aways, groups)
        teams |= {pair[1]: ids for pair, ids in zip(facing, aways, strict=True)}
    return teams


def _best_placed(
    groups: Sequence[Endings],
    place: int,
    wanted: int,
    tiebreak: Tiebreak,
    drawn: Mapping[int, int],
    random: np.random.Generator,
) -> Integers:
    """Where groups are uneven, results against the extra, lowest teams of the larger ones are left out."""
    smallest = min(len(group.order) for group in groups)
    seasons = np.arange(groups[0].order.shape[1])
    ids, records = [], []
    for group in groups:
        schedule, totals, team = group.league.schedule, group.totals, group.order[place - 1]
        if len(group.order) > smallest:
            # No lots are drawn below the place that matters: level teams there stay as the table lists them.
            listed = refined(group.above, -np.arange(len(group.order))[:, None])
            lines = np.where(group.above < place, group.order.argsort(axis=0), listed)
            totals = schedule.totals_within(group.goals, np.maximum(lines, smallest - 1), seasons)
            totals.points[:] += group.league.adjustments[:, None]
        ids.append(group.league.ids[team])
        records.append([total[team, seasons] for total in totals])
    teams, totals = np.array(ids), SeasonTotals(*np.stack(records, axis=1))
    above = separated(totals.points, by_totals(totals, *tiebreak), lot_numbers(teams, drawn))
    # Lots are drawn only across the cut. Level teams that all go through keep the order of their groups.
    all_through = above + sharing(above) <= wanted
    above = refined(above, np.where(all_through, -np.arange(len(groups))[:, None], 0))
    return np.take_along_axis(teams, in_order(above, random), axis=0)[:wanted]


def _group_numbers(groups: Sequence[Endings], teams: int) -> Integers:
    """By team id, up to `teams` at least: which group it is in, or -1."""
    group_of = np.full(max(teams, *(group.league.ids.max(initial=0) for group in groups)) + 1, -1)
    for at, group in enumerate(groups):
        group_of[group.league.ids] = at
    return group_of


def _by_table(cup: Competition, best: Integers, groups: Sequence[Endings]) -> Integers:
    """The `best` thirds, in the order that the cup's table gives them their slots."""
    sets, rows = zip(*sorted(by_set(cup.format.thirds).items()), strict=True)
    came_from, seasons = _group_numbers(groups, 0)[best], np.arange(best.shape[1])
    thirds = np.zeros((len(groups), len(seasons)), np.int64)
    thirds[came_from, seasons] = best
    columns = np.array(rows)[np.searchsorted(sets, (2**came_from).sum(axis=0))].T
    return np.take_along_axis(thirds, columns, axis=0)


def _keep_apart(homes: Integers, aways: Integers, groups: Sequence[Endings]) -> None:
    """`bracket.keep_apart` for many seasons. It swaps `aways` in place."""
    group_of = _group_numbers(groups, max(homes.max(), aways.max()))
    hosts = group_of[homes]
    for at, host in enumerate(hosts):
        clashing = np.flatnonzero(host == group_of[aways[at]])
        for other in sorted(range(len(hosts)), key=lambda other: abs(other - at)):
            if not clashing.size:
                break
            free = (host[clashing] != group_of[aways[other, clashing]]) & (host != hosts[other])[clashing]
            swap, clashing = clashing[free], clashing[~free]
            aways[at, swap], aways[other, swap] = aways[other, swap], aways[at, swap]
