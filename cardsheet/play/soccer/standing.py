"""A league table as it stands: with the matches in play counted at their present scores."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import structs

from cardsheet.play.soccer.rows import Row
from cardsheet.season.model import League, Season, State
from cardsheet.season.stages import leagues
from cardsheet.soccer.entry import Result


def as_it_stands(season: Season, league: League, rows: Iterable[Row]) -> League:
    scores = {
        row.fixture.number: row.result or Result("", *row.match.game.goals) for row in rows if row.entry
    }
    if not scores:
        return league
    fixtures = [
        structs.replace(fixture, state=State.PLAYED, result=scores[fixture.number])
        if fixture.match.number in scores
        else fixture
        for fixture in league.fixtures
    ]
    return leagues.league(season.facts, league.competition, fixtures)
