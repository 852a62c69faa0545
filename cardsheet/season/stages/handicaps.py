"""Tier handicaps in leagues and groups, under the house rule `handicaps=on`. A cup always has its own.

They are written into each match still to play, so that scoring, odds, forecasts and formulas all see them.
"""

from __future__ import annotations

from msgspec import structs

from cardsheet.season.facts import Competition, Facts, Match, TiersApplied
from cardsheet.season.model import League, Season
from cardsheet.soccer.conditions import Handicaps, handicap_for


def follow_tiers(season: Season) -> Facts:
    """A played match keeps its handicap, and so does one whose handicap was typed by hand."""
    competitions: dict[int, Competition] = {}
    matches: dict[int, Match] = {}
    for key, league in season.leagues.items():
        was, now = league.competition.tiers_applied, _to_apply(league)
        if was == now:
            continue
        competitions[key] = structs.replace(league.competition, tiers_applied=now)
        old, new = dict(was.tiers), dict(now.tiers)
        for match in (fixture.match for fixture in league.fixtures):
            filled_in = _handicap(match, old) if match.number <= was.last_match else 0
            if match.readable and not match.is_entered and match.handicap == filled_in:
                matches[match.number] = structs.replace(match, handicap=_handicap(match, new))
    return season.facts.changed(competitions=competitions, matches=matches)


def unevenly_matched(season: Season) -> list[Competition]:
    """The leagues and groups in which teams of different tiers meet as equals."""
    return [
        league.competition
        for league in season.leagues.values()
        if league.competition.rules.house.handicaps is Handicaps.OFF
        and len({line.team.tier for line in league.standings} - {None}) > 1
    ]


def _to_apply(league: League) -> TiersApplied:
    if league.competition.rules.house.handicaps is Handicaps.OFF:
        return TiersApplied()
    tiers = sorted((line.team.id, line.team.tier) for line in league.standings if line.team.tier)
    return TiersApplied(tuple(tiers), max((fixture.number for fixture in league.fixtures), default=0))


def _handicap(match: Match, tiers: dict[int, int]) -> int:
    return handicap_for(tiers.get(match.home or 0), tiers.get(match.away or 0))
