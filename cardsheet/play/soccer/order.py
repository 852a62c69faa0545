"""Which fixtures come next, when the players may skip one or jump to another."""

from __future__ import annotations

import re

from msgspec import structs

from cardsheet import names
from cardsheet.errors import InputError
from cardsheet.play.faults import TableFault
from cardsheet.season import entry
from cardsheet.season.facts import Competition
from cardsheet.season.faults import SeasonFault
from cardsheet.season.model import Cup, Fixture, LotsDue, Round, Season, State


class RunningOrder:
    """The season's playing order, except that fixtures which were passed over wait until the end."""

    def __init__(
        self, season: Season, competition: Competition | None = None, passed: set[int] | None = None
    ) -> None:
        """The numbers of those are kept in `passed`, which it changes."""
        self.season, self.competition = season, competition
        self._passed = set() if passed is None else passed

    @property
    def ids(self) -> set[int]:
        """The competitions being played."""
        return self.season.family(self.competition) if self.competition else {*self.season.facts.competitions}

    @property
    def fixtures(self) -> list[Fixture]:
        ids = self.ids
        return [fixture for fixture in self.season.fixtures if fixture.match.competition in ids]

    @property
    def left(self) -> int:
        return sum(not fixture.is_over for fixture in self.fixtures)

    def upcoming(self) -> list[Fixture]:
        """The fixtures that one line may hold, the next one first."""
        if self._passed:
            rest = tuple(fixture for fixture in self.season.fixtures if fixture.number not in self._passed)
            if batch := entry.upcoming(structs.replace(self.season, fixtures=rest), self.competition):
                return batch
            self._passed.clear()
        return entry.upcoming(self.season, self.competition)

    def ready(self) -> list[Fixture]:
        return self.season.ready(self.competition)

    def skip(self, fixture: Fixture) -> None:
        if len(self.ready()) < 2:
            raise InputError(
                "no other match can be played now.",
                "Play this one, or stop here.",
                kind=TableFault.NOTHING_ELSE,
            )
        self._passed.add(fixture.number)

    def go_to(self, number: int) -> None:
        """Carry on from this fixture, which has to be ready."""
        ready = [fixture.number for fixture in self.ready()]
        self._passed.clear()
        self._passed.update(ready[: ready.index(number)])

    def find(self, wanted: str, *, played: bool = False) -> Fixture:
        """By number, by one team, or by `home v away`: the first that is ready, or the last played."""
        state, found = State.PLAYED if played else State.READY, self.fixtures
        if wanted.isdecimal() and len(wanted) < 10 and (numbered := self.season.fixture(int(wanted))):
            if numbered not in found:
                raise InputError(
                    f"{numbered.label} is in {numbered.competition.name}.", "Play that separately."
                )
            found = [numbered]
        else:
            found = self._of_teams(wanted, found)
        if fitting := [f for f in found if f.state is state and not f.misplaced]:
            return fitting[-1] if played else fitting[0]
        raise _not_available(found[-1])

    def _of_teams(self, wanted: str, among: list[Fixture]) -> list[Fixture]:
        teams = self.season.facts.teams.values()
        if wanted.isdecimal() and all(team.name != wanted for team in teams):
            raise InputError(
                f"there is no match {wanted}.", "Check its number.", kind=TableFault.UNKNOWN_MATCH
            )
        sides = [names.find(name, teams) for name in re.split(r"\s+vs?\.?\s+", wanted, maxsplit=1)]
        found = [f for f in among if sides in ([f.home], [f.away], [f.home, f.away])]
        if not found:
            called = " v ".join(team.name for team in sides)
            raise InputError(f"there is no fixture for {called}.", "The side named first is red.")
        return found

    def lots_due(self) -> list[LotsDue]:
        return [due for due in self.season.lots_due if due.competition.id in self.ids]

    def draws_due(self) -> list[tuple[Cup, Round]]:
        """The rounds whose hat is full, and whose ties come before the next fixture."""
        cups, ids = self.season.cups, self.ids
        due = [(cup, round_) for key, cup in cups.items() if key in ids and (round_ := cup.draw_due)]
        if not due:
            return []
        order = {fixture.number: at for at, fixture in enumerate(self.season.fixtures)}
        following = next((order[fixture.number] for fixture in self.upcoming()), len(order))
        return [(cup, round_) for cup, round_ in due if order[round_.ties[0].fixtures[0].number] < following]


def _not_available(fixture: Fixture) -> InputError:
    why, hint, kind = {
        State.PLAYED: (f"has been played: {fixture}", "Its result can be corrected.", TableFault.PLAYED),
        State.READY: ("has not been played", "It can be played now.", TableFault.NOT_PLAYED),
        State.WAITING: ("cannot be played yet", "Play the matches before it first.", None),
        State.VOID: (f"is off, because {fixture.why_off}", "Choose another match.", None),
        State.FAULTY: ("has a problem in its row", "Mend that row in the workbook.", SeasonFault.FAULTY_ROW),
    }[State.FAULTY if fixture.misplaced else fixture.state]
    return InputError(f"match {fixture.number} {why}.", hint, kind=kind, details={"match": fixture.number})
