"""Facts in, a season and its problems out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardsheet.errors import InputError
from cardsheet.season.facts import Facts, Kind, Leg, Match
from cardsheet.season.faults import SeasonFault
from cardsheet.season.model import Cup, Fixture, League, LotsDue, Problem, Season
from cardsheet.season.stages import leagues
from cardsheet.season.stages.cups import cup
from cardsheet.season.stages.endings import ended
from cardsheet.season.stages.qualifying import with_destinations

if TYPE_CHECKING:
    from cardsheet.season.poker.model import PlayedNight


def derive(facts: Facts) -> Season:
    matches: dict[int, list[Match]] = {competition: [] for competition in facts.competitions}
    for number in sorted(facts.matches):
        match = facts.matches[number]
        if match.competition in matches:
            matches[match.competition].append(match)
    competitions = [facts.competitions[key] for key in sorted(facts.competitions)]
    problems: list[Problem] = []
    tables: dict[int, League] = {}
    cups: dict[int, Cup] = {}
    lots: list[LotsDue] = []
    fixtures: list[Fixture] = []
    for competition in competitions:
        if competition.format.kind is Kind.LEAGUE:
            listed = leagues.listed_fixtures(facts, competition, matches[competition.id], problems)
            tables[competition.id] = table = leagues.league(facts, competition, listed)
            lots += leagues.lots_due(competition, table.standings) if table.complete else ()
            fixtures += listed
    for competition in competitions:
        if competition.format.kind is Kind.CUP:
            bracket = cup(facts, competition, matches[competition.id], tables, problems)
            cups[competition.id] = bracket = ended(bracket, tables)
            lots += leagues.lots_due(competition, bracket.best, seeded=())
            groups = [group for group in tables.values() if group.competition.format.parent == competition.id]
            tables |= {group.competition.id: with_destinations(group, bracket) for group in groups}
            fixtures += bracket.fixtures
    problems += leagues.stray_decisions(facts, tables)
    # Once a tournament is closed, its groups send nobody anywhere.
    abandoned = {key for key, its in cups.items() if its.competition.closed}
    lots = [due for due in lots if abandoned.isdisjoint((due.competition.id, due.competition.format.parent))]
    evenings = _evenings(facts, problems)
    ordered = _in_playing_order(fixtures, tables, cups)
    return Season(facts, ordered, tables, cups, tuple(lots), tuple(problems), evenings)


def idle_teams(season: Season) -> Iterator[InputError]:
    """A warning for each team with no fixtures, unless it left after an earlier season.

    These are not problems: a spare team spoils no result, and must not hold up the next season.
    """
    facts, tables, cups = season.facts, season.leagues, season.cups
    idle = facts.teams.keys() - {line.team.id for table in tables.values() for line in table.standings}
    if not (idle and (tables or cups)):
        return
    for match in facts.matches.values():
        idle -= match.entrants
    former = {finish.team for finish in facts.finishes.values()}
    hint = f"{'Have it join a league' if tables else 'Add a competition with it in'}, or delete its row."
    kind = SeasonFault.TEAM_WITHOUT_MATCHES if tables else None
    for team in (facts.teams[key] for key in sorted(idle)):
        if team.name not in former:
            yield InputError(f"{team.name} has no matches.", hint, kind=kind)


def _evenings(facts: Facts, problems: list[Problem]) -> tuple[PlayedNight, ...]:
    if not (facts.nights or facts.seats or facts.movements):
        return ()
    from cardsheet.season.poker.derive import evenings  # here, because the poker rules are slow to load

    return evenings(facts, problems)


def _in_playing_order(
    fixtures: list[Fixture], tables: dict[int, League], cups: dict[int, Cup]
) -> tuple[Fixture, ...]:
    """By number, except that a replay follows its own round, and a rescheduled league goes by its rounds."""
    follows: dict[int, float] = {}
    for table in tables.values():
        if table.competition.rescheduled:
            numbers = [fixture.number for fixture in table.fixtures]
            follows |= zip(numbers, sorted(numbers), strict=True)
    for bracket in cups.values():
        for round_ in bracket.rounds:
            last = max(tie.fixtures[0].number for tie in round_.ties)
            for tie in round_.ties:
                link = tie.fixtures[-1].match.link
                if link and link.leg is Leg.REPLAY:
                    follows[tie.fixtures[-1].number] = last + 1 - 1 / (tie.number + 1)
    return tuple(sorted(fixtures, key=lambda f: follows.get(f.match.number, f.match.number)))
