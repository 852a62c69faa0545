"""The part of a season that an export is of: a competition, and a round, a day or a match."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import structs

from cardsheet import names
from cardsheet.errors import InputError
from cardsheet.reports.occasion import Scope, choose, round_meant
from cardsheet.season.entry import competition_named, numbered
from cardsheet.season.facts import Leg
from cardsheet.season.model import Fixture, Season
from cardsheet.season.stages.cups import LEG_SUFFIXES
from cardsheet.season.steps import Step


def of_competition(season: Season, name: str | None) -> Season:
    """With its groups or its play-offs, and only its own history."""
    if (named := competition_named(season, name)) is None:
        return season
    facts = season.facts
    ids = season.family(named) | {
        c.id for c in facts.competitions.values() if c.format.promotes_from == named.id
    }
    called = {names.key(facts.competitions[key].name) for key in ids}
    past = {
        key: structs.replace(
            its, matches=tuple(m for m in its.matches if names.key(its.competitions[m.competition]) in called)
        )
        for key, its in facts.past_seasons.items()
    }
    finishes = {key: each for key, each in facts.finishes.items() if names.key(each.competition) in called}
    return structs.replace(
        with_only(season, [fixture for fixture in season.fixtures if fixture.match.competition in ids]),
        facts=structs.replace(facts, past_seasons=past, finishes=finishes, owner_finishes={}),
    )


def fixtures_asked(season: Season, scope: Scope, steps: Iterable[Step]) -> Sequence[Fixture]:
    """Those of the round, day or match, whether or not they have been played."""
    if scope.match is not None:
        fixture = numbered(season, scope.match)
        if fixture not in of_competition(season, scope.competition).fixtures:
            raise InputError(
                f"{fixture.label} is in {fixture.competition.name}.", "Leave out the competition."
            )
        return [fixture]
    if scope.round is None:
        return choose(season, scope, steps).fixtures
    among = of_competition(season, scope.competition).fixtures
    name = round_meant(among, scope.round, played=False)
    return [fixture for fixture in among if fixture.round_name in (name, name + LEG_SUFFIXES[Leg.REPLAY])]


def with_only(season: Season, fixtures: Sequence[Fixture]) -> Season:
    """To be shown, never stored: its tables and brackets are still those of the whole season."""
    numbers = {fixture.number for fixture in fixtures}
    ids = {fixture.match.competition for fixture in fixtures}
    leagues = {
        key: structs.replace(league, fixtures=tuple(f for f in league.fixtures if f.number in numbers))
        for key, league in season.leagues.items()
        if key in ids
    }
    cups = {key: cup for key, cup in season.cups.items() if key in ids}
    lots_due = tuple(due for due in season.lots_due if due.competition.id in ids)
    return Season(season.facts, tuple(fixtures), leagues, cups, lots_due, season.problems)
