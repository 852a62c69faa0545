"""A season as derived from its facts."""

from __future__ import annotations

from collections.abc import Mapping, Set
from enum import StrEnum
from typing import TYPE_CHECKING

from msgspec import Struct

from cardsheet.competition.bracket import THIRD_PLACE, Slot
from cardsheet.competition.standings import Record
from cardsheet.competition.tiebreak import Criterion
from cardsheet.errors import InputError
from cardsheet.season.facts import Competition, Decision, Facts, Leg, Lineup, Match, Team
from cardsheet.soccer.conditions import Conditions
from cardsheet.soccer.entry import Result
from cardsheet.words import listed

if TYPE_CHECKING:
    from cardsheet.season.poker.model import PlayedNight


class Problem(Struct, frozen=True):
    """Something wrong with one field of one fact. The sheets know which cell that is."""

    table: str
    key: int
    field: str
    error: InputError


class State(StrEnum):
    READY = "ready"
    PLAYED = "played"
    WAITING = "waiting"  # for its teams, or for its first leg
    VOID = "void"  # a team withdrew, or the competition was closed
    FAULTY = "faulty"  # its row has a problem


_TO_PLAY, _OVER = (State.READY, State.WAITING), (State.PLAYED, State.VOID)


class Fixture(Struct, frozen=True, gc=False):
    """A match, understood. `names` are the teams, or where they will come from.

    It is `misplaced` if its teams are not the ones that the bracket now sends to it.
    """

    match: Match
    competition: Competition
    round: int
    home: Team | None
    away: Team | None
    names: tuple[str, str]
    conditions: Conditions
    state: State
    result: Result | None = None
    misplaced: bool = False

    @property
    def number(self) -> int:
        return self.match.number

    @property
    def teams(self) -> list[Team]:
        """Those of its two sides that are known."""
        return [team for team in (self.home, self.away) if team]

    @property
    def identity(self) -> tuple[int, int | None, int | None]:
        """The ids of its competition and its teams, which a renaming leaves as they are."""
        lineup = self.lineup
        return self.match.competition, lineup.home, lineup.away

    @property
    def is_to_play(self) -> bool:
        return self.state in _TO_PLAY

    @property
    def is_over(self) -> bool:
        """Played, or called off. One with a problem is neither over nor to play."""
        return self.state in _OVER

    @property
    def round_name(self) -> str:
        return f"Round {self.match.round}" if self.match.round.isdecimal() else self.match.round

    @property
    def lineup(self) -> Lineup:
        home, away = (team.id if team else None for team in (self.home, self.away))
        return Lineup(home, away, self.conditions.venue, self.conditions.handicap)

    @property
    def why_off(self) -> str:
        """For one that is void."""
        return f"{self.competition.name} is closed" if self.competition.closed else "a team withdrew"

    @property
    def leg(self) -> Leg:
        return self.match.link.leg if self.match.link else Leg.ONLY

    def name_of(self, *, home: bool) -> str:
        return self.names[0] if home else self.names[1]

    def __str__(self) -> str:
        """`Leeds 2-1 Everton`, or `Leeds v Everton`."""
        if self.result is None:
            return " v ".join(self.names)
        remark = f" ({self.result.remark})" if self.result.remark else ""
        return f"{self.names[0]} {self.result.home}-{self.result.away} {self.names[1]}{remark}"

    @property
    def label(self) -> str:
        """How a message names it: `match 12, Leeds v Everton`."""
        return f"match {self.number}, {self.names[0]} v {self.names[1]}"


class Zone(StrEnum):
    """What a place in a table leads to."""

    CHAMPION = "champion"
    PROMOTION = "promotion"
    PLAY_OFF = "play-off"
    THROUGH = "through"
    MAYBE_THROUGH = "maybe through"
    RELEGATION = "relegation"


class Standing(Struct, frozen=True):
    """One line of a table. `split_by` is the rule that put it above the next, if they are level on points."""

    position: int
    team: Team
    record: Record
    zone: Zone | None = None
    split_by: Criterion | None = None
    adjustments: tuple[Decision, ...] = ()
    withdrawn: bool = False
    basis: str = ""
    """What places it, where points alone do not: `top half`, `1.33 a game`."""

    @property
    def sanctions(self) -> str:
        told = [
            f"{d.amount:+} pts: {d.reason}" if d.reason else f"{d.amount:+} pts" for d in self.adjustments
        ]
        if self.basis:
            told.append(self.basis)
        return "; ".join(["withdrawn", *told] if self.withdrawn else told)

    @property
    def tie_note(self) -> str:
        return f"ahead on {self.split_by.label}" if self.split_by and self.record.played else ""

    @property
    def note(self) -> str:
        return "; ".join(filter(None, (self.sanctions, self.tie_note)))


class League(Struct, frozen=True):
    """`doubt` says why it is not `complete` though it has nothing left to play.

    `departed` are the ids of the teams that have withdrawn, whether or not their results stand.
    """

    competition: Competition
    standings: tuple[Standing, ...]
    fixtures: tuple[Fixture, ...]
    complete: bool
    doubt: InputError | None = None
    departed: Set[int] = frozenset()

    def in_place(self, position: int) -> Team | None:
        """The team that finished there, once that is beyond doubt."""
        there = [line for line in self.standings if line.position == position and not line.withdrawn]
        return there[0].team if self.complete and len(there) == 1 else None

    def standing_of(self, team: Team | None) -> Standing | None:
        return next((line for line in self.standings if line.team == team), None)

    @property
    def champion(self) -> Team | None:
        return self.in_place(1)


class Tie(Struct, frozen=True):
    """One or two matches that send a team through. `sides` and `names` are in the order of `slots`."""

    number: int
    round: int
    slots: tuple[Slot, Slot]
    sides: tuple[Team | None, Team | None]
    names: tuple[str, str]
    fixtures: tuple[Fixture, ...]
    winner: Team | None = None
    loser: Team | None = None
    needs_replay: bool = False


class Round(Struct, frozen=True):
    """`hat` is the teams that its slots stand for, once all of them are known."""

    number: int
    name: str
    ties: tuple[Tie, ...]
    drawn: bool
    hat: Mapping[int, Slot] | None


class Cup(Struct, frozen=True):
    """`best` ranks the teams that may qualify from one place in their groups, such as the thirds.

    `winner` is for a cup that no final in a bracket decides.
    """

    competition: Competition
    rounds: tuple[Round, ...]
    fixtures: tuple[Fixture, ...]
    best: tuple[Standing, ...] = ()
    winner: Team | None = None

    @property
    def ties(self) -> list[Tie]:
        return [tie for round_ in self.rounds for tie in round_.ties]

    @property
    def main_rounds(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.name != THIRD_PLACE]

    @property
    def final(self) -> Tie | None:
        return self.rounds[-1].ties[0] if self.rounds and not self.competition.format.unfinished else None

    @property
    def champion(self) -> Team | None:
        return (self.final and self.final.winner) or self.winner

    @property
    def draw_due(self) -> Round | None:
        return next((round_ for round_ in self.rounds if not round_.drawn and round_.hat), None)


class LotsDue(Struct, frozen=True):
    """Teams level on everything, from `position` down, where the order matters."""

    competition: Competition
    position: int
    teams: tuple[Team, ...]

    def __str__(self) -> str:
        level = listed([team.name for team in self.teams])
        return f"{level} are level on everything in {self.competition.name}"


class Season(Struct, frozen=True):
    """`fixtures` are in playing order; `leagues` and `cups` are by competition id; `evenings` are poker."""

    facts: Facts
    fixtures: tuple[Fixture, ...]
    leagues: Mapping[int, League]
    cups: Mapping[int, Cup]
    lots_due: tuple[LotsDue, ...]
    problems: tuple[Problem, ...]
    evenings: tuple[PlayedNight, ...] = ()

    def fixture(self, number: int) -> Fixture | None:
        return next((fixture for fixture in self.fixtures if fixture.match.number == number), None)

    def family(self, competition: Competition | None) -> set[int]:
        """The ids of a competition and its groups; or, with none named, of every competition."""
        if competition is None:
            return set(self.facts.competitions)
        everything = self.facts.competitions.values()
        return {competition.id, *(other.id for other in everything if other.format.parent == competition.id)}

    def ready(self, competition: Competition | None = None) -> list[Fixture]:
        """The fixtures that could be played now."""
        ids = self.family(competition)
        return [f for f in self.fixtures if f.state is State.READY and f.match.competition in ids]

    def play_off_winners(self, league: League) -> list[Team]:
        """The teams that go up from this league by its play-offs."""
        play_offs = (
            cup for cup in self.cups.values() if cup.competition.format.promotes_from == league.competition.id
        )
        return [cup.champion for cup in play_offs if cup.champion]

    @property
    def played(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.state is State.PLAYED]

    @property
    def complete(self) -> bool:
        is_played = all(f.is_over for f in self.fixtures)
        return is_played and not self.lots_due and not self.doubts

    @property
    def doubts(self) -> list[InputError]:
        """Why a league that has nothing left to play is not over."""
        return [league.doubt for league in self.leagues.values() if league.doubt]

    @property
    def champions(self) -> list[tuple[Competition, Team]]:
        """Who has won each competition that is decided. A group is not a title."""
        stages: list[League | Cup] = [*self.leagues.values(), *self.cups.values()]
        titles = [stage for stage in stages if not stage.competition.is_group]
        return [(stage.competition, stage.champion) for stage in titles if stage.champion]
