"""What the Python API returns and `--json` prints. Fields may be added here, but never renamed or removed."""

from __future__ import annotations

import datetime as dt

from msgspec import Struct

from cardsheet.actions.pipeline import Outcome, Snapshot
from cardsheet.cards import spell
from cardsheet.season import owners, views
from cardsheet.season.changes import described
from cardsheet.season.model import Fixture, League, Season
from cardsheet.season.stats.meetings import Meeting
from cardsheet.season.steps import Step
from cardsheet.soccer.game import Game
from cardsheet.soccer.story import state


class Score(Struct, frozen=True):
    """A deal, finished or not."""

    cards: str
    complete: bool
    home_goals: int
    away_goals: int
    half_time: tuple[int, int] | None
    extra_time: bool
    penalties: tuple[int, int] | None
    summary: str


class MatchRow(Struct, frozen=True):
    """`status` is ready, played, waiting, void or faulty. `cards` is None for a plain score."""

    match: int
    competition: str
    round: int
    home: str | None
    away: str | None
    cards: str | None
    home_goals: int | None
    away_goals: int | None
    penalties: tuple[int, int] | None
    round_name: str
    status: str
    half_time: tuple[int, int] | None
    extra_time: bool
    awarded: bool
    virtual: bool
    venue: str
    handicap: int
    date: dt.date | None
    home_owner: str | None = None
    away_owner: str | None = None
    double_forfeit: bool = False


class TableRow(Struct, frozen=True):
    """`zone` is what the place leads to, and `note` gives deductions and the rule that split a tie."""

    competition: str
    position: int
    team: str
    played: int
    won: int
    drawn: int
    lost: int
    goals_for: int
    goals_against: int
    goal_difference: int
    points: int
    form: str
    zone: str | None
    note: str
    owner: str | None = None


class MeetingRow(Struct, frozen=True):
    """A match between two teams, in this season or an earlier one. Kicks are never added to the goals."""

    season: str
    competition: str
    home: str
    away: str
    home_goals: int
    away_goals: int


def meeting_row(met: Meeting) -> MeetingRow:
    return MeetingRow(met.season, met.competition, met.home, met.away, met.home_goals, met.away_goals)


class OwnerRow(Struct, frozen=True):
    """One line of the family standings: 3 points for each win by one of their `teams`, and 1 for a draw."""

    owner: str
    teams: tuple[str, ...]
    played: int
    points: int
    position: int
    won: int
    drawn: int
    lost: int
    trophies: int
    all_time_points: int


class ChangeRow(Struct, frozen=True):
    """One thing that was done. Its `step` names it for `undo`."""

    step: str
    what: str
    when: dt.datetime


class Receipt(Struct, frozen=True):
    """What a change did. It is `queued` if the workbook is open elsewhere and will be written later."""

    description: str
    matches: tuple[MatchRow, ...]
    queued: bool
    notes: tuple[str, ...]
    problems: tuple[str, ...]


def score_of(game: Game) -> Score:
    home, away = game.goals
    return Score(
        spell(game.cards),
        game.complete,
        home,
        away,
        game.half_time,
        game.extra_time,
        game.penalties,
        state(game),
    )


def match_row(fixture: Fixture) -> MatchRow:
    result = fixture.result
    home_owner, away_owner = (team.owner if team else "" for team in (fixture.home, fixture.away))
    return MatchRow(
        fixture.number,
        fixture.competition.name,
        fixture.round,
        fixture.home.name if fixture.home else None,
        fixture.away.name if fixture.away else None,
        result.text if result and result.game else None,
        result.home if result else None,
        result.away if result else None,
        result.penalties if result else None,
        fixture.round_name,
        fixture.state.value,
        result.half_time if result else None,
        bool(result and result.extra_time),
        bool(result and result.awarded),
        fixture.match.virtual,
        fixture.conditions.venue.value,
        fixture.conditions.handicap,
        fixture.match.date,
        home_owner or None,
        away_owner or None,
        bool(result and result.both_lose),
    )


def table_rows(league: League) -> list[TableRow]:
    return [
        TableRow(
            league.competition.name,
            line.position,
            line.team.name,
            *views.totals(line.record),
            views.form(line.record),
            line.zone.value if line.zone else None,
            line.note,
            line.team.owner or None,
        )
        for line in league.standings
    ]


def owner_rows(season: Season) -> list[OwnerRow]:
    ever = {line.owner: line.points for line in owners.all_time(season)}
    return [
        OwnerRow(
            line.owner,
            tuple(team.name for team in line.teams),
            line.played,
            line.points,
            line.position,
            line.won,
            line.drawn,
            line.lost,
            line.trophies,
            ever[line.owner],
        )
        for line in owners.standings(season)
    ]


def change_row(step: Step, season: Season) -> ChangeRow:
    return ChangeRow(step.id, described(step, season), dt.datetime.fromisoformat(step.when))


def change_rows(snapshot: Snapshot) -> list[ChangeRow]:
    steps = snapshot.history.newest_first() if snapshot.history else ()
    return [change_row(step, snapshot.season) for step in steps]


def receipt(outcome: Outcome) -> Receipt:
    meant = set(outcome.meant)
    return Receipt(
        outcome.what,
        tuple(match_row(fixture) for fixture in outcome.season.fixtures if fixture.number in meant),
        outcome.is_queued,
        (*outcome.typed, *(each.as_news() for each in outcome.altered), *outcome.plain_notes),
        tuple(map(str, outcome.problems)),
    )
