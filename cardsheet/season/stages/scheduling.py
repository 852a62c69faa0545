"""Changing the fixtures of a league that has begun. No match that exists loses its number or its result."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import zip_longest

from msgspec import structs

from cardsheet.competition.completion import Pair, into_rounds, missing_matches
from cardsheet.competition.shape import FixtureShape
from cardsheet.errors import InputError
from cardsheet.season.facts import Competition, Facts, Lineup, Match, Team, next_key
from cardsheet.season.setup.draft import check_field, check_room
from cardsheet.season.stages.leagues import departed
from cardsheet.soccer.conditions import Venue


def filled(facts: Facts, league: Competition) -> Facts:
    """With the fixtures that the league lacks."""
    matches = matches_of(facts, league)
    teams = sorted(shape_of(matches).teams - departed(facts, league))
    check_room(matches=len(teams) * (len(teams) - 1) // 2 * league.format.legs)
    new = missing_matches(teams, shape_of(matches).matches, league.format.legs)
    return rescheduled(facts, league, new, ()) if new else facts


def joined(facts: Facts, league: Competition, team: Team) -> Facts:
    """The newcomer meets everyone, in turn at home and away, and what is unplayed is spread around that."""
    if league.format.games:
        what = f"{league.name} was drawn so that each team has {league.format.games} matches."
        raise InputError(what, "Rename a team to give its place to another.")
    matches = matches_of(facts, league)
    shape = shape_of(matches)
    check_field(league.name, len(shape.teams) + 1)
    hosting = Counter(home for home, _ in shape.matches)
    rivals = sorted(shape.teams - departed(facts, league), key=lambda rival: (hosting[rival], rival))
    # With an odd number of legs, those who have had fewer home matches get the extra one.
    hosts = rivals[: (len(rivals) + 1) // 2]
    in_turn = [rival for pair in zip_longest(hosts, rivals[len(hosts) :]) for rival in pair if rival]
    new = [
        (rival, team.id) if (rival in hosts) == (leg % 2 == 0) else (team.id, rival)
        for leg in range(league.format.legs)
        for rival in in_turn
    ]
    unplayed = [match.number for match in matches if is_open(match)]
    return rescheduled(facts.changed(teams={team.id: team}), league, new, unplayed)


def rescheduled(facts: Facts, league: Competition, new: Sequence[Pair], moving: Collection[int]) -> Facts:
    """With these new fixtures, and with fresh rounds for them and for the matches that are `moving`."""
    matches, moving = matches_of(facts, league), set(moving)
    check_room(matches=len(facts.matches) + len(new))
    moved = sorted((match for match in matches if match.number in moving), key=_round_of)
    staying = [match for match in matches if match.number not in moving]
    busy: list[set[int]] = [set() for _ in range(max(map(_round_of, staying), default=0))]
    for match in filter(_round_of, staying):
        busy[_round_of(match) - 1] |= {match.home or 0, match.away or 0}
    skipped = next((at for at, teams in enumerate(busy) if teams), 0)  # a file may start at round 20
    pairs = [*new, *shape_of(moved).matches]
    rounds = [skipped + number for number in into_rounds(pairs, busy[skipped:])]
    changed = {
        match.number: structs.replace(match, round=str(number))
        for match, number in zip(moved, rounds[len(new) :], strict=True)
    }
    neutral = league.format.neutral or all(match.venue is Venue.NEUTRAL for match in matches)
    in_order = sorted(zip(rounds, new, strict=False), key=lambda placed: placed[0])
    for key, (number, sides) in enumerate(in_order, next_key(facts.matches)):
        lineup = league.format.on_neutral_ground(*sides) if neutral else Lineup(*sides)
        changed[key] = Match(key, league.id, str(number), **structs.asdict(lineup))
    return facts.changed(matches=changed, competitions={league.id: structs.replace(league, rescheduled=True)})


def matches_of(facts: Facts, league: Competition) -> list[Match]:
    return [m for m in facts.matches.values() if m.competition == league.id and m.home and m.away]


def shape_of(matches: Sequence[Match]) -> FixtureShape[int]:
    return FixtureShape((match.home or 0, match.away or 0) for match in matches)


def is_open(match: Match) -> bool:
    """Whether nothing has been typed for it, so that it can be moved."""
    return match.readable and not match.is_entered and match.home != match.away


def _round_of(match: Match) -> int:
    """0 for a round that is a word, or that is too large a number to be one."""
    return int(match.round) if match.round.isdecimal() and len(match.round) < 4 else 0
