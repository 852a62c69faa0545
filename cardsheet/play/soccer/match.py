"""A match in play: push a card, or ask how it stands."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from cardsheet.cards import Card, spell
from cardsheet.season.facts import Leg
from cardsheet.season.model import Fixture
from cardsheet.soccer.entry import Result, result_of
from cardsheet.soccer.game import KICKS_EACH, Game, Phase, read_game
from cardsheet.soccer.odds import Chances, odds
from cardsheet.soccer.pack import full_pack, supplies
from cardsheet.soccer.story import cards_to_go, changed_values
from cardsheet.soccer.values import Worth


class Snapshot(NamedTuple):
    """How a match stands. `game` has its cards, minute, goals and phase."""

    fixture: Fixture
    game: Game

    @property
    def over(self) -> bool:
        return self.game.complete

    @property
    def in_shoot_out(self) -> bool:
        """True from the end of extra time, and still when the last kick has been taken."""
        return bool(self.game.kicks) or self.game.phase is Phase.SHOOT_OUT

    @property
    def sudden_death(self) -> bool:
        return len(self.game.kicks) >= 2 * KICKS_EACH

    @property
    def kicker(self) -> str | None:
        """The team whose kick it is."""
        if self.game.phase is not Phase.SHOOT_OUT:
            return None
        return self.fixture.name_of(home=self.game.home_kicks_next)

    @property
    def changed_values(self) -> list[tuple[Card, Worth]]:
        return changed_values(self.game.short, self.game.conditions)

    @property
    def aggregate(self) -> tuple[int, int] | None:
        """The score over both legs, in a second leg."""
        decider = self.game.conditions.decider
        if decider is None or self.fixture.leg is not Leg.SECOND:
            return None
        return decider.carried[0] + self.game.goals[0], decider.carried[1] + self.game.goals[1]

    @property
    def ahead_on_away_goals(self) -> str | None:
        decider, aggregate = self.game.conditions.decider, self.aggregate
        if decider is None or aggregate is None or aggregate[0] != aggregate[1]:
            return None
        lead = decider.lead(*self.game.goals)
        return self.fixture.name_of(home=lead > 0) if lead else None

    @property
    def chances(self) -> Chances:
        return odds(self.game.conditions, self.game.cards)

    @property
    def shares(self) -> list[tuple[str, float]]:
        """Each way that it can end, named, with its chance. A tie that needs a winner has no draw."""
        chances, (home, away) = self.chances, self.fixture.names
        if chances.home_through is not None:
            return [(home, chances.home_through), (away, 1 - chances.home_through)]
        return [(home, chances.home_win), ("draw", chances.draw), (away, chances.away_win)]

    @property
    def clock(self) -> str:
        if self.in_shoot_out:
            return "Pens"
        if self.over:
            return "AET" if self.game.extra_time else "FT"
        return f"{self.game.minute}'"

    @property
    def to_come(self) -> str:
        """What the table is waiting for."""
        if self.kicker:
            return f"{'Sudden death' if self.sudden_death else 'Penalties'}: {self.kicker} to kick"
        if self.game.phase is Phase.EXTRA_TIME:
            return f"Extra time: {cards_to_go(self.game)}"
        return "Last card!" if self.game.cards_to_go == 1 else cards_to_go(self.game).capitalize()

    @property
    def is_tense(self) -> bool:
        """The last card of normal time, and everything after it."""
        return self.game.phase is not Phase.NORMAL_TIME or self.game.cards_to_go == 1

    @property
    def tie_notes(self) -> list[str]:
        """What the score alone does not say about a cup tie."""
        notes = []
        if aggregate := self.aggregate:
            ahead = f", {self.ahead_on_away_goals} ahead on away goals" if self.ahead_on_away_goals else ""
            notes.append(f"{aggregate[0]}-{aggregate[1]} on aggregate{ahead}")
        if self.over and (kicks := self.game.penalties):
            winner = self.fixture.name_of(home=kicks[0] > kicks[1])
            notes.append(f"{winner} win {max(kicks)}-{min(kicks)} on penalties")
        return notes


class MatchInPlay:
    """The cards that have been dealt for one fixture."""

    def __init__(self, fixture: Fixture, cards: Iterable[Card] = ()) -> None:
        self.fixture = fixture
        self.game = read_game(spell(cards), fixture.conditions)

    def push(self, *cards: Card) -> None:
        """Raises a RuleError, and takes none of them, if the match is over or the pack has no such card."""
        self.game = read_game(spell((*self.game.cards, *cards)), self.fixture.conditions)

    def push_virtual(self, random: Random) -> None:
        """Turn over one of the cards that a freshly shuffled pack would still hold."""
        pack = full_pack(self.fixture.conditions.rules)
        for card in sorted(self.game.cards, key=lambda card: -len(supplies(card))):  # the most exact first
            pack.remove(next(like for like in pack if {*supplies(card)} <= {*supplies(like)}))
        self.push(random.choice(pack))

    def snapshot(self) -> Snapshot:
        return Snapshot(self.fixture, self.game)

    @property
    def result(self) -> Result | None:
        return result_of(self.game) if self.game.complete else None
