"""Judging an imported league by its matches: how many legs it has, and whether it decides a title."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from msgspec import structs

from cardsheet.errors import InputError
from cardsheet.importers.faults import ImportFault
from cardsheet.season.facts import Competition, Facts, Match, Team
from cardsheet.season.model import League
from cardsheet.season.stages import scheduling
from cardsheet.soccer.conditions import Venue
from cardsheet.words import plural

_BIG_LEAGUE = 10
_HALF_A_SEASON = range(56, 230)  # days


def likely_legs(league: Competition, matches: Sequence[Match], is_stage: bool) -> int:
    """A league that has begun is taken to be home and away, unless something says otherwise."""
    shape = scheduling.shape_of(matches)
    if not (shape.is_round_robin() or shape.is_under_way):
        return max(1, shape.fewest)
    if shape.most > 1 or _is_of_a_tournament(league, matches, is_stage):
        return shape.most
    is_big = len(shape.teams) >= _BIG_LEAGUE
    if shape.unmet:
        return 2 if is_big or shape.unmet > shape.pairs / 5 else 1
    # Real leagues reach Christmas with every pair having met exactly once.
    return 2 if is_big and _days_spanned(matches) in _HALF_A_SEASON else 1


def could_be_half(league: Competition, matches: Sequence[Match], is_stage: bool) -> bool:
    """Whether every pair meets once, and nothing shows if the return matches are still to come."""
    if _is_of_a_tournament(league, matches, is_stage):
        return False
    if not all(match.is_entered for match in matches):  # it lists what is to come, so it lists it all
        return False
    shape, took_a_season = scheduling.shape_of(matches), _days_spanned(matches) >= _HALF_A_SEASON.stop
    return shape.most == shape.fewest == 1 and len(shape.teams) > 2 and not took_a_season


def _is_of_a_tournament(league: Competition, matches: Sequence[Match], is_stage: bool) -> bool:
    """Such a table is not expected to have return matches."""
    return league.is_group or is_stage or all(match.venue is Venue.NEUTRAL for match in matches)


def _days_spanned(matches: Sequence[Match]) -> int:
    dates = [match.date for match in matches if match.date]
    return (max(dates) - min(dates)).days if dates else 0


def taken_as_whole(league: Competition, matches: Sequence[Match]) -> InputError:
    return InputError(
        f"every pair in {league.name} meets once, and cardsheet has assumed that this is the whole season.",
        "If it is only the first half, import it again with the missing fixtures filled in.",
        kind=ImportFault.MAYBE_HALF,
        details={"missing": plural(len(matches), "return match")},
    )


def placed(league: League, sections: Sequence[set[Team]], going_on: Collection[Team]) -> Competition:
    """With its sections in order, and with no title if its leader is `going_on` to another stage."""
    competition = league.competition
    if sections:
        rates = {line.team: line.record.points_per_game for line in league.standings}
        in_order = sorted(sections, key=lambda section: -sum(rates.get(t, 0) for t in section) / len(section))
        numbers = tuple(tuple(sorted(team.id for team in section)) for section in in_order)
        competition = structs.replace(competition, sections=numbers)
    return with_format(competition, preliminary=True) if league.standings[0].team in going_on else competition


def as_a_phase(league: Competition, games: int) -> Competition:
    """A table that was taken for a league under way loses the relegation places that were assumed for it."""
    rules = league.rules if league.is_group else structs.replace(league.rules, down=0)
    return with_format(structs.replace(league, rules=rules), games=games, preliminary=True)


def with_format(competition: Competition, **changes: int) -> Competition:
    return structs.replace(competition, format=structs.replace(competition.format, **changes))


def filled(facts: Facts, league: Competition, *, insist: bool) -> Facts:
    """With the missing fixtures, if it is under way or the user has said how many legs it has."""
    if league.sections or league.closed:
        return facts
    shape = scheduling.shape_of(scheduling.matches_of(facts, league))
    is_under_way = shape.is_under_way and not league.format.preliminary
    if not (insist or is_under_way or shape.is_round_robin()):
        raise InputError(
            f"{league.name} is not a round-robin under way, so there is no telling what is missing: {shape}.",
            "To make a league of it anyway, say how often each pair meets.",
            kind=ImportFault.CANNOT_FILL,
        )
    return scheduling.filled(facts, league)
