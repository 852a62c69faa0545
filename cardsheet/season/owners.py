"""The people round the table: whose teams are whose, and the family standings."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardsheet import names
from cardsheet.errors import InputError
from cardsheet.season.facts import Facts, OwnerFinish, Team
from cardsheet.season.faults import SeasonFault
from cardsheet.season.model import Fixture, Season
from cardsheet.season.views import Cell, View
from cardsheet.words import first_few

WIN, DRAW = 3, 1
POINTS = f"{WIN} points a win, {DRAW} a draw"
RULE = (
    f"{WIN} points for each win by one of your teams and {DRAW} for each draw, in every league and cup. "
    "A match that goes to penalties is a draw."
)
_MOST_TEAMS_NAMED = 4
_TOTALS = ("P", "W", "D", "L", "Pts", "A match", "Trophies")


class Owner(NamedTuple):
    name: str
    teams: tuple[Team, ...]


class Tally(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


class OwnerStanding(NamedTuple):
    """One line of the family standings. People who are level on points share a position."""

    owner: str
    teams: tuple[Team, ...] = ()
    won: int = 0
    drawn: int = 0
    lost: int = 0
    trophies: int = 0
    position: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


def everyone(facts: Facts) -> list[Owner]:
    """In the order of their first teams. `gran` and `Gran` are one person, spelt as on the first."""
    teams: dict[str, list[Team]] = {}
    for team in facts.teams.values():
        if team.owner:
            teams.setdefault(names.key(team.owner), []).append(team)
    return [Owner(theirs[0].owner, tuple(theirs)) for theirs in teams.values()]


def check_any(facts: Facts) -> None:
    if not any(team.owner for team in facts.teams.values()):
        raise InputError("no team has an owner.", "Say whose are whose first.", kind=SeasonFault.NO_OWNERS)


def find(typed: str, facts: Facts) -> Owner:
    check_any(facts)
    return names.find(typed, everyone(facts), "owner")


def is_owned(fixture: Fixture) -> bool:
    """Whether either of its teams has an owner."""
    return any(team.owner for team in fixture.teams)


def involves(fixture: Fixture, owner: str) -> bool:
    return any(names.key(team.owner) == names.key(owner) for team in fixture.teams)


def tally(played: Iterable[Fixture]) -> defaultdict[int, Tally]:
    """By team id. Kicks are not goals, so a shoot-out follows a draw. Both sides lose a double forfeit."""
    margins: defaultdict[int, list[int]] = defaultdict(list)
    for fixture in played:
        if fixture.home and fixture.away and fixture.result:
            lead = fixture.result.home - fixture.result.away
            home, away = (-1, -1) if fixture.result.both_lose else (lead, -lead)
            margins[fixture.home.id].append(home)
            margins[fixture.away.id].append(away)
    counted = {
        team: Tally(sum(margin > 0 for margin in own), own.count(0), sum(margin < 0 for margin in own))
        for team, own in margins.items()
    }
    return defaultdict(Tally, counted)


def standings(season: Season) -> list[OwnerStanding]:
    """Best first. A team's whole season counts for whoever has it now, and awarded matches count too."""
    people = everyone(season.facts)
    if not people:
        return []
    tallies = tally(season.played)
    trophies = Counter(team.id for its, team in season.champions if not its.format.promotes)
    return _ranked(
        OwnerStanding(
            name,
            teams,
            won=sum(tallies[team.id].won for team in teams),
            drawn=sum(tallies[team.id].drawn for team in teams),
            lost=sum(tallies[team.id].lost for team in teams),
            trophies=sum(trophies[team.id] for team in teams),
        )
        for name, teams in people
    )


def all_time(season: Season) -> list[OwnerStanding]:
    """The earlier seasons and this one, added up."""
    seasons: dict[str, list[OwnerFinish | OwnerStanding]] = {}
    lines: list[OwnerFinish | OwnerStanding] = [*season.facts.owner_finishes.values(), *standings(season)]
    for line in lines:
        seasons.setdefault(names.key(line.owner), []).append(line)
    return _ranked(
        OwnerStanding(
            theirs[-1].owner,
            won=sum(line.won for line in theirs),
            drawn=sum(line.drawn for line in theirs),
            lost=sum(line.lost for line in theirs),
            trophies=sum(line.trophies for line in theirs),
        )
        for theirs in seasons.values()
    )


def finishes(season: Season, label: str) -> list[OwnerFinish]:
    """This season's standings, as they will be remembered."""
    return [
        OwnerFinish(0, label, line.owner, line.position, line.won, line.drawn, line.lost, line.trophies)
        for line in standings(season)
    ]


def standings_view(season: Season, *, with_teams: bool = True) -> View:
    headers = ("Pos", "Owner", *_TOTALS, "Teams") if with_teams else ("Pos", "Owner", *_TOTALS)
    rows = [
        (line.position, line.owner, *_totals(line), _team_names(line.teams)) for line in standings(season)
    ]
    return View("Family standings", headers, [row[: len(headers)] for row in rows])


def all_time_view(season: Season) -> View:
    won = Counter(names.key(f.owner) for f in season.facts.owner_finishes.values() if f.position == 1)
    rows = [(s.position, s.owner, *_totals(s), won[names.key(s.owner)]) for s in all_time(season)]
    return View("Every season so far", ("Pos", "Owner", *_TOTALS, "Seasons won"), rows)


def _team_names(teams: Sequence[Team]) -> str:
    return ", ".join(first_few([team.name for team in teams], _MOST_TEAMS_NAMED))


def _totals(line: OwnerStanding) -> tuple[Cell, ...]:
    average = f"{line.points / line.played:.2f}" if line.played else ""
    return line.played, line.won, line.drawn, line.lost, line.points, average, line.trophies


def _ranked(lines: Iterable[OwnerStanding]) -> list[OwnerStanding]:
    ordered = sorted(lines, key=lambda line: (-line.points, line.played))
    points = [line.points for line in ordered]
    return [line._replace(position=points.index(line.points) + 1) for line in ordered]
