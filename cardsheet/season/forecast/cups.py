"""The rest of a cup, played out many times at once. A tie is one draw against its exact chance."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import fsum

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from cardsheet.competition.bracket import Slot, Source
from cardsheet.season.facts import Facts, Leg, Link, Match, Team
from cardsheet.season.forecast.ranking import Integers
from cardsheet.season.model import Cup, Fixture, Round, Tie
from cardsheet.season.stages.cups import due_lineup, is_turned
from cardsheet.season.stages.leagues import withdrawn
from cardsheet.soccer.conditions import Conditions, Decider
from cardsheet.soccer.odds import odds

Sides = tuple[Team, Team]


class OpenCup:
    """A cup as it stands. Inside, teams are numbered by their place in `teams`, and one more is nobody."""

    def __init__(self, facts: Facts, cup: Cup, from_leagues: Iterable[Team]) -> None:
        self.cup, self.competition = cup, cup.competition
        ties = cup.ties
        self.pairs = [tie.slots for tie in ties]
        named = {slot.number for pair in self.pairs for slot in pair if slot.source is Source.TEAM}
        met = (team for tie in ties for f in tie.fixtures for team in (*tie.sides, *f.teams) if team)
        ids = named & facts.teams.keys() | {team.id for team in (*from_leagues, *met)}
        self.teams = [facts.teams[key] for key in sorted(ids)]
        self.ids = np.array(sorted(ids), np.int64)
        self.rounds = [round_ for round_ in cup.rounds if not _for_third_place(round_)]
        self._index = {team.id: at for at, team in enumerate(self.teams)}
        self._nobody = len(self.teams)
        self._gone = withdrawn(facts, cup.competition)
        # Only tier, hosting and withdrawal affect a tie, so chances are worked out for one team of each kind.
        likeness = [(t.tier, t.id in cup.competition.format.hosts, t.id in self._gone) for t in self.teams]
        examples = dict(zip(likeness, self.teams, strict=True))
        self._examples = list(examples.values())
        self._kinds = np.array([*map(list(examples).index, likeness), len(examples)])
        self._chances = {
            tie.number: self._chances_in(tie, round_.drawn) for round_ in cup.rounds for tie in round_.ties
        }

    def play(self, qualified: Mapping[Slot, Integers], seasons: int, random: np.random.Generator) -> Integers:
        """How far each team gets, in half-rounds.

        That is 0 if it did not qualify, 2 for the first of `rounds`, 4 for the next and so on, and one more
        for winning the final or the match for third place.
        """
        known = {slot: self.ids.searchsorted(ids) for slot, ids in qualified.items()}
        reached = np.zeros((self._nobody + 1, seasons), np.int64)
        every = np.arange(seasons)
        seeds = np.zeros_like(reached)
        for seed, slot in enumerate(self.competition.seeds, 1):
            seeds[self._team_in(slot, known), every] = seed
        stage = 0
        for round_ in self.cup.rounds:
            sides = np.empty((2 * len(round_.ties), seasons), np.int64)
            for at, (slot, team) in enumerate(_entrants(round_)):
                sides[at] = self._index[team.id] if team else self._team_in(slot, known)
            if not round_.drawn:
                sides = random.permuted(sides, axis=0)
            stage += 0 if _for_third_place(round_) else 2
            reached[sides, every] = stage
            for tie, first, second in zip(round_.ties, sides[::2], sides[1::2], strict=True):
                if self._goes_by_seed(tie):
                    turned = (seeds[second, every] < seeds[first, every]) != (
                        tie.fixtures[0].leg is Leg.FIRST
                    )
                    first, second = np.where(turned, (second, first), (first, second))
                through = (
                    random.random(seasons)
                    < self._chances[tie.number][self._kinds[first], self._kinds[second]]
                )
                winner = known[Slot(Source.WINNER, tie.number)] = np.where(through, first, second)
                known[Slot(Source.LOSER, tie.number)] = first + second - winner
                if tie is self.cup.final or _for_third_place(round_):
                    reached[winner, every] += 1
        return reached[:-1]

    def _team_in(self, slot: Slot, known: Mapping[Slot, Integers]) -> Integers | int:
        if slot.source is Source.TEAM:
            return self._index.get(slot.number, self._nobody)
        return known.get(slot, self._nobody)

    def _goes_by_seed(self, tie: Tie) -> bool:
        """Whether the home side is still to be settled by the seeds, as `is_turned` will do."""
        link = tie.fixtures[0].match.link
        return bool(self.competition.seeds and link and not (link.fixed or link.neutral or all(tie.sides)))

    def _chances_in(self, tie: Tie, drawn: bool) -> NDArray[np.float64]:
        """The chance that the first side goes through, by the kind of each. Facing nobody is a walkover."""
        chances = np.zeros((len(self._examples) + 1,) * 2)
        first, second = tie.sides
        if drawn and first and second:
            chances[:] = 1 if tie.winner else self._chance(tie, (first, second), known=True)
            return chances
        chances[:-1, -1] = 1
        for row, one in enumerate(self._examples):
            for column, other in enumerate(self._examples):
                chances[row, column] = self._chance(tie, (one, other), known=False)
        return chances

    def _chance(self, tie: Tie, sides: Sides, *, known: bool) -> float:
        opener = tie.fixtures[0]
        link = opener.match.link or Link(tie.number, tie.round)
        result = opener.result if known else None
        teams = sides[0].id, sides[1].id
        swapped = (
            opener.home != sides[0]
            if known
            else is_turned(structs.replace(link, drawn=True), self.competition, teams, {})
        )
        home, away = sides[::-1] if swapped else sides
        if self._gone & {home.id, away.id}:
            chance = float(home.id not in self._gone)
        else:
            returning = tie.fixtures[1] if len(tie.fixtures) > 1 else None
            chance = _tie_chance(
                link.leg,
                self._conditions(opener, (home, away), known),
                self._conditions(returning, (away, home), known),
                (result.home, result.away) if result else None,
                self.competition.rules.away_goals,
            )
        return 1 - chance if swapped else chance

    def _conditions(self, fixture: Fixture | None, sides: Sides, known: bool) -> Conditions:
        if fixture and known and (fixture.home, fixture.away) == sides:
            return structs.replace(fixture.conditions, decider=None)
        match = fixture.match if fixture else Match(0, self.competition.id, "")
        lineup = due_lineup(match, match.link or Link(0, 0), self.competition, sides)
        return Conditions(lineup.venue, lineup.handicap, self.competition.rules.house)


@lru_cache(maxsize=1024)
def _tie_chance(
    leg: Leg, opener: Conditions, returning: Conditions, score: tuple[int, int] | None, away_goals: bool
) -> float:
    """The chance that the side at home in a tie's first match goes through, given any score in it."""

    def through(conditions: Conditions, decider: Decider) -> float:
        return odds(structs.replace(conditions, decider=decider)).home_through or 0.0

    def after(home: int, away: int) -> float:
        if leg is Leg.FIRST:
            return 1 - through(returning, Decider((away, home), away_goals))
        return 1 - through(returning, Decider()) if home == away else float(home > away)

    if leg not in (Leg.FIRST, Leg.REPLAYABLE):
        return through(opener, Decider())
    return after(*score) if score else fsum(p * after(*goals) for goals, p in odds(opener).scores.items())


def _entrants(round_: Round) -> list[tuple[Slot, Team | None]]:
    """Each slot, with its team where the bracket has one. In a tie that is over, the winner comes first."""
    return [
        (slot, team if round_.drawn else None)
        for tie in round_.ties
        for slot, team in zip(tie.slots, (tie.winner, tie.loser) if tie.winner else tie.sides, strict=True)
    ]


def _for_third_place(round_: Round) -> bool:
    return round_.ties[0].slots[0].source is Source.LOSER
