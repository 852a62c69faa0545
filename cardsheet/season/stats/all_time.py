"""The records of every season together, and whether the one in play has broken them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cardsheet import names
from cardsheet.season import past
from cardsheet.season.facts import Finish
from cardsheet.season.model import Season
from cardsheet.season.stats.meetings import Meeting
from cardsheet.words import plural

_THIS_SEASON = "this season"


class Feat(NamedTuple):
    """The greater `size` is the record. Of equal ones, the first keeps it."""

    size: tuple[int, ...]
    value: str
    by: str
    season: str

    def __str__(self) -> str:
        return f"{self.by}, {self.season}"


class AllTimeRecord(NamedTuple):
    """`beaten` is the earlier seasons' record, if this season has broken it."""

    label: str
    best: Feat
    beaten: Feat | None

    @property
    def detail(self) -> str:
        if self.beaten is None:
            return str(self.best)
        return f"New record: {self.best.by}. It was {self.beaten.value}: {self.beaten}"


def all_time_records(season: Season) -> list[AllTimeRecord]:
    """Only those for which earlier seasons have something to show."""
    facts = season.facts
    matches = [
        Meeting.of(each, match)
        for each in (*facts.past_seasons.values(), past.packed(season, _THIS_SEASON))
        for match in each.matches
        if not match.remark.endswith(("awarded", "forfeit"))
    ]
    tables = [finish for finish in facts.finishes.values() if finish.is_in_a_table] + list(_tables(season))
    contests: dict[str, Iterable[Feat]] = {
        "Biggest win": _wins(matches),
        "Highest score": _totals(matches),
        "Longest winning run": _runs(matches, lambda match, team: match.winner == team),
        "Longest unbeaten run": _runs(matches, lambda match, team: match.winner in ("", team)),
        "Most points in a league": _most(tables, "points", "point"),
        "Most goals in a league": _most(tables, "goals_for", "goal"),
    }
    return [record for label, feats in contests.items() if (record := _record(label, list(feats)))]


def _record(label: str, feats: Sequence[Feat]) -> AllTimeRecord | None:
    greatest = partial(max, key=lambda feat: feat.size)
    earlier = [feat for feat in feats if feat.season != _THIS_SEASON]
    if not earlier:
        return None
    best = greatest(feats)
    return AllTimeRecord(label, best, greatest(earlier) if best.season == _THIS_SEASON else None)


def _wins(matches: Iterable[Meeting]) -> Iterator[Feat]:
    for match in (match for match in matches if match.winner):
        fewer, more = sorted((match.home_goals, match.away_goals))
        yield Feat((more - fewer, more), f"{more}-{fewer}", str(match), match.season)


def _totals(matches: Iterable[Meeting]) -> Iterator[Feat]:
    for match in matches:
        if goals := match.home_goals + match.away_goals:
            yield Feat((goals,), plural(goals, "goal"), str(match), match.season)


def _runs(matches: Iterable[Meeting], goes_on: Callable[[Meeting, str], bool]) -> Iterator[Feat]:
    """A run carries on from one season into the next."""
    lengths: Counter[str] = Counter()
    longest = 1
    for match in matches:
        for team in (match.home, match.away):
            length = lengths[names.key(team)] = lengths[names.key(team)] + 1 if goes_on(match, team) else 0
            if length > longest:
                longest = length
                yield Feat((length,), plural(length, "match"), team, match.season)


def _tables(season: Season) -> Iterator[Finish]:
    """As they stand, since points and goals that are in the bag stay there."""
    for league in season.leagues.values():
        for line in league.standings if league.competition.format.parent is None else ():
            place = _THIS_SEASON, league.competition.name, line.team.name, line.position
            yield Finish(0, *place, goals_for=line.record.goals, points=line.record.points)


def _most(tables: Iterable[Finish], field: str, unit: str) -> Iterator[Feat]:
    for finish in tables:
        if (count := getattr(finish, field)) > 0:
            yield Feat((count,), plural(count, unit), f"{finish.team}, {finish.competition}", finish.season)
