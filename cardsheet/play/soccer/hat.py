"""Names out of a real hat, one at a time: a cup draw, or the drawing of lots."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from cardsheet import names
from cardsheet.actions import decide
from cardsheet.actions.pipeline import Outcome
from cardsheet.competition.bracket import Slot, Source
from cardsheet.errors import InputError
from cardsheet.play.soccer.order import RunningOrder
from cardsheet.season.facts import Team
from cardsheet.season.model import Cup, LotsDue, Round, Season
from cardsheet.season.stages import draws
from cardsheet.words import ordinal


@dataclass
class Hat:
    """`teams` are in the order that chance would take them. One of `byes` may come out in another's place.

    `first_place` is the best place that lots decide, or None for a cup draw. Nothing is stored until `save`.
    """

    key: str
    title: str
    teams: Sequence[Team]
    store: Callable[[Path, Sequence[str]], Outcome]
    byes: Sequence[Team] = ()
    first_place: int | None = None
    out: list[Team] = field(default_factory=list)

    @classmethod
    def for_lots(cls, due: LotsDue) -> Hat:
        shuffled = Random().sample(due.teams, len(due.teams))
        return cls(
            f"lots-{due.competition.id}-{due.position}",
            f"{due}, so lots are drawn.",
            shuffled,
            decide.lots,
            first_place=due.position,
        )

    @classmethod
    def for_draw(cls, season: Season, cup: Cup, round_: Round) -> Hat:
        later_ties = [tie for later in cup.rounds if later.number > round_.number for tie in later.ties]
        later_slots = {slot for tie in later_ties for slot in tie.slots}
        teams = season.facts.teams
        tiers = {teams[key].tier for key, slot in (round_.hat or {}).items() if slot.source is Source.TEAM}
        return cls(
            f"draw-{cup.competition.id}-{round_.number}",
            f"The draw for {cup.competition.name}, {round_.name}",
            draws.random_order(season.facts, cup, round_),
            lambda path, order: decide.draw(path, order, competition=cup.competition.name),
            [
                team
                for team in teams.values()
                if Slot(Source.TEAM, team.id) in later_slots and team.tier in tiers
            ],
        )

    def is_for(self, other: Hat) -> bool:
        return (self.key, set(self.teams)) == (other.key, set(other.teams))

    @property
    def left(self) -> list[Team]:
        return sorted((team for team in self.teams if team not in self.out), key=lambda team: team.name)

    @property
    def empty(self) -> bool:
        return len(self.out) == len(self.teams)

    def knows(self, name: str) -> bool:
        """Whether this is the whole name of a team that may come out."""
        return any(names.key(team.name) == names.key(name) for team in (*self.teams, *self.byes))

    def push(self, name: str) -> None:
        """Take out the team with this name. The start of a name need only be clear among those left."""
        self._refuse_if_empty()
        everyone = [*self.teams, *self.byes]
        try:
            team = names.find(name, everyone if self.knows(name) else self.left, "team in the hat")
        except InputError as error:
            try:
                team = names.find(name, everyone)
            except InputError:
                raise error from None
        if team in self.out:
            raise InputError(f"{team.name} is out of the hat already.", "Name each team once.")
        self.out.append(team)

    def push_the_rest(self) -> None:
        """Let chance finish the draw."""
        self._refuse_if_empty()
        self.out += [team for team in self.teams if team not in self.out][: len(self.teams) - len(self.out)]

    def pop(self) -> Team:
        return self.out.pop()

    def drawn(self) -> list[str]:
        """The places, or the ties, that have come out so far."""
        if self.first_place is not None:
            return [f"{ordinal(place)}: {team.name}" for place, team in enumerate(self.out, self.first_place)]
        return [" v ".join(team.name for team in self.out[at : at + 2]) for at in range(0, len(self.out), 2)]

    def save(self, path: Path) -> Outcome:
        return self.store(path, [team.name for team in self.out])

    def _refuse_if_empty(self) -> None:
        if self.empty:
            raise InputError("the hat is empty by then.", "Leave this name out.")


def hats_due(order: RunningOrder) -> list[Hat]:
    """The lots and the draws that come before the next fixture, each with every name still in it."""
    cup_draws = [Hat.for_draw(order.season, cup, round_) for cup, round_ in order.draws_due()]
    return [*map(Hat.for_lots, order.lots_due()), *cup_draws]
