"""A league's fixtures and table, and the places in it that matter."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Literal

from msgspec import structs

from cardsheet.competition.bracket import Source
from cardsheet.competition.standings import Scoreline, rank, tally
from cardsheet.errors import InputError
from cardsheet.season.facts import Closing, Competition, Decision, Facts, Kind, Match, Ruling
from cardsheet.season.model import Fixture, League, LotsDue, Problem, Standing, State, Zone
from cardsheet.season.results import as_recorded, judge
from cardsheet.season.stages.doubts import doubt_about
from cardsheet.soccer.conditions import Conditions, Decider
from cardsheet.soccer.entry import Result, is_score, read_result, read_score

Side = Literal["both", "home", "away"]

_conditions = cache(Conditions)
_INTO_A_BRACKET = (Zone.PLAY_OFF, Zone.THROUGH, Zone.MAYBE_THROUGH)


def decisions(facts: Facts, competition: Competition, ruling: Ruling) -> list[Decision]:
    return [d for d in facts.decisions.values() if d.competition == competition.id and d.ruling is ruling]


def withdrawn(facts: Facts, competition: Competition) -> set[int]:
    return {decision.team for decision in decisions(facts, competition, Ruling.WITHDRAWN)}


def departed(facts: Facts, competition: Competition) -> set[int]:
    """The teams that play no more in it, whether or not their results stand."""
    return withdrawn(facts, competition) | {d.team for d in decisions(facts, competition, Ruling.LEFT)}


def lots(facts: Facts, competition: Competition) -> dict[int, int]:
    return {decision.team: decision.amount for decision in decisions(facts, competition, Ruling.LOTS)}


def stray_decisions(facts: Facts, tables: Mapping[int, League]) -> Iterator[Problem]:
    """Decisions about a team in a table that it is not in, which would otherwise do nothing, unnoticed."""
    for decision in facts.decisions.values():
        table, team = tables.get(decision.competition), facts.teams.get(decision.team)
        if team and (not table.standing_of(team) if table else decision.ruling is Ruling.POINTS):
            error = InputError(f"{team.name} has no place in a table of that name.", "Check the competition.")
            yield Problem("decisions", decision.id, "competition", error)


def listed_fixtures(
    facts: Facts, competition: Competition, matches: Sequence[Match], problems: list[Problem]
) -> list[Fixture]:
    """Matches whose rows name their teams outright: a league's, or cup ties imported without a bracket."""
    gone = withdrawn(facts, competition)
    labels = dict.fromkeys(match.round for match in matches)
    numbered = {label: int(label) for label in labels if label.isdecimal() and len(label) < 7}
    named = [label for label in labels if label not in numbered]
    rounds = numbered | {label: at for at, label in enumerate(named, max(numbered.values(), default=0) + 1)}
    is_cup = competition.format.kind is Kind.CUP
    fixtures = []
    for match in matches:
        home, away = facts.teams.get(match.home or 0), facts.teams.get(match.away or 0)
        conditions = _conditions(match.venue, match.handicap, competition.rules.house)
        if home is None or away is None:
            state, result = State.FAULTY, None
        elif is_cup and (tie := _loose_tie(match, conditions)):
            state, result = State.PLAYED, tie
        else:
            state, result = judge(match, conditions, problems)
        if gone and state is not State.FAULTY and (match.home in gone or match.away in gone):
            state = State.VOID
        if competition.closed and state is State.READY:
            state = State.VOID
        names = (home.name if home else "?", away.name if away else "?")
        fixtures.append(
            Fixture(match, competition, rounds[match.round], home, away, names, conditions, state, result)
        )
    if competition.rescheduled:
        fixtures.sort(key=lambda fixture: fixture.round)
    return fixtures


def _loose_tie(match: Match, conditions: Conditions) -> Result | None:
    """Without a bracket, nothing says whether a tie had to be decided, so extra time is taken on trust."""
    if not match.readable or match.typed or not match.entry:
        return None
    try:
        if is_score(match.entry):
            return read_score(match.entry)
        return read_result(match.entry, structs.replace(as_recorded(match, conditions), decider=Decider()))
    except InputError:
        return None


def scores_of(fixtures: Iterable[Fixture]) -> list[Scoreline]:
    return [
        Scoreline(f.home.id, f.away.id, f.result.home, f.result.away, f.result.both_lose)
        for f in fixtures
        if f.state is State.PLAYED and f.home and f.away and f.result
    ]


def league(
    facts: Facts,
    competition: Competition,
    fixtures: Sequence[Fixture],
    *,
    side: Side = "both",
    after_round: int | None = None,
) -> League:
    """The table. A home or an away table has no adjustments or zones: they belong to neither."""
    members = sorted({team.id for f in fixtures for team in (f.home, f.away) if team})
    counted = fixtures if after_round is None else [f for f in fixtures if f.round <= after_round]
    scores, scoring, whole = scores_of(counted), competition.rules.scoring, side == "both"
    records = tally(members, scores, scoring, home=side != "away", away=side != "home")
    adjustments = [d for d in decisions(facts, competition, Ruling.POINTS) if whole and d.team in records]
    for decision in adjustments:
        records[decision.team].points += decision.amount
    gone = withdrawn(facts, competition)
    remaining = {team: record for team, record in records.items() if team not in gone}
    whole_season = whole and len(counted) == len(fixtures)
    sections = section_numbers(competition) if whole_season else {}
    per_game = whole_season and competition.closed is Closing.POINTS_PER_GAME

    def merit(team: int) -> tuple[int, float]:
        record = records[team]
        return -sections.get(team, len(sections)), record.points_per_game if per_game else record.points

    def basis(team: int) -> str:
        told = [_section_name(sections[team], len(competition.sections))] if team in sections else []
        return ", ".join([*told, f"{records[team].points_per_game:.2f} a game"] if per_game else told)

    places = rank(remaining, scores, scoring, lots(facts, competition) if whole_season else {}, merit)
    marks = zones(facts, competition, len(members)) if whole else {}
    standings = [
        Standing(
            place.position,
            facts.teams[place.team],
            place.record,
            marks.get(line),
            place.split_by,
            tuple(decision for decision in adjustments if decision.team == place.team),
            basis=basis(place.team),
        )
        for line, place in enumerate(places, 1)
    ]
    for line, team in enumerate([team for team in members if team in gone], len(places) + 1):
        standings.append(Standing(line, facts.teams[team], records[team], marks.get(line), withdrawn=True))
    played = whole_season and bool(fixtures) and all(f.is_over for f in fixtures)
    left = departed(facts, competition)
    doubt = doubt_about(competition, fixtures, left) if played else None
    return League(competition, tuple(standings), tuple(fixtures), played and not doubt, doubt, left)


def section_numbers(competition: Competition) -> dict[int, int]:
    """By team, counting from 0 at the top."""
    return {team: at for at, section in enumerate(competition.sections) for team in section}


def _section_name(at: int, count: int) -> str:
    return ("top half", "bottom half")[at] if count == 2 else f"section {at + 1}"


def zones(facts: Facts, competition: Competition, size: int) -> dict[int, Zone]:
    rules, is_group = competition.rules, competition.is_group
    marks = dict.fromkeys(range(max(1, size - rules.down + 1), size + 1), Zone.RELEGATION)
    for cup in facts.competitions.values():
        for slot in cup.format.qualifiers:
            if slot.source is Source.PLACE and slot.of == competition.id:
                marks[slot.number] = Zone.THROUGH if is_group else Zone.PLAY_OFF
            elif slot.source is Source.BEST and competition.format.parent == cup.id:
                marks[slot.of] = Zone.MAYBE_THROUGH
    marks |= dict.fromkeys(range(1, rules.up + 1), Zone.PROMOTION)
    return marks if is_group or marks.get(1) is Zone.PLAY_OFF else marks | {1: Zone.CHAMPION}


def level_teams(competition: Competition, standings: Sequence[Standing]) -> Iterator[LotsDue]:
    """Every shared place, whether it matters or not."""
    for position, sharing in groupby(standings, lambda line: line.position):
        if len(teams := tuple(line.team for line in sharing)) > 1:
            yield LotsDue(competition, position, teams)


def lots_due(
    competition: Competition, standings: Sequence[Standing], seeded: Collection[Zone] = _INTO_A_BRACKET
) -> Iterator[LotsDue]:
    """A shared place matters if its lines lead to different things, or to different `seeded` places."""
    for level in level_teams(competition, standings):
        marks = {line.zone for line in standings if line.position == level.position}
        if len(marks) > 1 or not marks.isdisjoint(seeded):
            yield level
