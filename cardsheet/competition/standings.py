"""League tables. Teams are numbers here, so no name can ever affect an order."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec import Struct

from cardsheet.competition.tiebreak import DEFAULT, Criterion, Tiebreak


class Scoreline(NamedTuple):
    home: int
    away: int
    home_goals: int
    away_goals: int
    both_lose: bool = False


class Scoring(NamedTuple):
    win: int = 3
    draw: int = 1
    tiebreak: Tiebreak = DEFAULT


class Record(Struct):
    """A team's totals. `results` is its W, D and L, oldest first; `points` include any adjustment."""

    results: str = ""
    goals: int = 0
    conceded: int = 0
    away_goals: int = 0
    points: int = 0
    away_wins: int = 0

    @property
    def played(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return self.results.count("W")

    @property
    def draws(self) -> int:
        return self.results.count("D")

    @property
    def losses(self) -> int:
        return self.results.count("L")

    @property
    def points_per_game(self) -> float:
        return self.points / self.played if self.played else 0

    @property
    def difference(self) -> int:
        return self.goals - self.conceded

    @property
    def defence(self) -> int:
        """Higher for conceding fewer."""
        return -self.conceded


class Place(NamedTuple):
    """Teams level on everything have the same `position`.

    `split_by` put this one above the next. A team that shares its place has none, since it is not ahead.
    """

    position: int
    team: int
    record: Record
    split_by: Criterion | None = None


def tally(
    teams: Iterable[int],
    scores: Iterable[Scoreline],
    scoring: Scoring,
    *,
    home: bool = True,
    away: bool = True,
) -> dict[int, Record]:
    """Each team's record. Turn `home` or `away` off to count only the other."""
    records = {team: Record() for team in teams}
    for score in scores:
        lead = score.home_goals - score.away_goals
        level = "L" if score.both_lose else "D"
        if home and (record := records.get(score.home)) is not None:
            record.results += "W" if lead > 0 else "L" if lead else level
            record.goals += score.home_goals
            record.conceded += score.away_goals
        if away and (record := records.get(score.away)) is not None:
            record.results += "W" if lead < 0 else "L" if lead else level
            record.goals += score.away_goals
            record.away_goals += score.away_goals
            record.away_wins += lead < 0
            record.conceded += score.home_goals
    for record in records.values():
        record.points = record.wins * scoring.win + record.draws * scoring.draw
    return records


def rank(
    records: Mapping[int, Record],
    scores: Sequence[Scoreline],
    scoring: Scoring,
    lots: Mapping[int, int],
    merit: Callable[[int], tuple[float, ...]] | None = None,
) -> list[Place]:
    """Order teams by points, then the tie-breaks, then `lots` (lowest first) where all of them have one.

    A team's `merit` takes the place of its points, if it is given.
    """
    hosted: dict[int, list[Scoreline]] = {}
    for score in scores:
        hosted.setdefault(score.home, []).append(score)
    splitter = _Splitter(records, hosted, scoring, lots)
    places: list[Place] = []
    for level_on_points in _split(list(records), merit or (lambda team: (records[team].points,))):
        for level in splitter.separate(level_on_points, scoring.tiebreak):
            position = len(places) + 1
            reason = splitter.reasons.get(level[0]) if len(level) == 1 else None
            places += [Place(position, team, records[team], reason) for team in level]
    return places


def _split(teams: list[int], measure: Callable[[int], int | tuple[float, ...]]) -> list[list[int]]:
    return [list(level) for _, level in groupby(sorted(teams, key=measure, reverse=True), measure)]


class _Splitter:
    def __init__(
        self,
        records: Mapping[int, Record],
        hosted: Mapping[int, list[Scoreline]],
        scoring: Scoring,
        lots: Mapping[int, int],
    ) -> None:
        self.records, self.hosted, self.scoring, self.lots = records, hosted, scoring, lots
        self.reasons: dict[int, Criterion] = {}

    def separate(self, teams: list[int], criteria: Tiebreak) -> list[list[int]]:
        if len(teams) == 1:
            return [teams]
        if not criteria:
            if all(team in self.lots for team in teams):
                return self._by(teams, Criterion.LOTS, {team: -self.lots[team] for team in teams})
            return [teams]
        run = tuple(takewhile(lambda criterion: criterion.is_head_to_head, criteria))
        levels = self._mini_league(teams, run) if run else self._by_record(teams, criteria[0], self.records)
        rest = criteria[len(run) or 1 :]
        return [level for still_level in levels for level in self.separate(still_level, rest)]

    def _mini_league(self, teams: list[int], run: Tiebreak) -> list[list[int]]:
        """A run of head-to-head criteria shares one mini-league, of all who were level when it began."""
        records = tally(teams, self._among(set(teams)), self.scoring)
        levels = [teams]
        for criterion in run:
            if criterion is not Criterion.H2H_AGAIN:
                levels = [part for level in levels for part in self._by_record(level, criterion, records)]
        if Criterion.H2H_AGAIN in run and len(levels) > 1:
            return [part for level in levels for part in self._mini_league(level, run)]
        return levels

    def _among(self, teams: Collection[int]) -> list[Scoreline]:
        return [score for team in teams for score in self.hosted.get(team, ()) if score.away in teams]

    def _by_record(
        self, teams: list[int], criterion: Criterion, records: Mapping[int, Record]
    ) -> list[list[int]]:
        measure = criterion.measure
        return self._by(teams, criterion, {team: getattr(records[team], measure) for team in teams})

    def _by(self, teams: list[int], criterion: Criterion, values: Mapping[int, int]) -> list[list[int]]:
        levels = _split(teams, values.__getitem__)
        # Later criteria split within a level and overwrite this for all but the level's last team.
        for level in levels[:-1]:
            self.reasons.update(dict.fromkeys(level, criterion))
        return levels
