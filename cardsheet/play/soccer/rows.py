"""The cards that lie on the table, kept in step with the season until their results are safe."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.record import ChangedError, still_as_shown
from cardsheet.cards import parse, spell
from cardsheet.errors import CardsheetError, InputError
from cardsheet.play.soccer.match import MatchInPlay
from cardsheet.play.touches import Revisions, Touches
from cardsheet.season.effects import Consequences, TableMove, consequences
from cardsheet.season.model import Fixture, Season, State
from cardsheet.soccer.conditions import Conditions
from cardsheet.soccer.entry import Result, is_score, read_new_result
from cardsheet.soccer.game import Game
from cardsheet.store.access import Location
from cardsheet.words import capitalised

_MOST_LANDED = 40


@dataclass
class DealtRow:
    """One fixture's cards, or its plain `score`, until it is saved. `trouble` is why a save failed."""

    match: MatchInPlay
    score: Result | None = None
    virtual: bool = False
    trouble: CardsheetError | None = None
    touched: Touches = field(default_factory=dict)

    @property
    def fixture(self) -> Fixture:
        return self.match.fixture

    @property
    def result(self) -> Result | None:
        return self.score or self.match.result

    @property
    def entry(self) -> str:
        return self.score.text if self.score else spell(self.match.game.cards)

    def enter(self, text: str) -> None:
        """Add typed cards, or a plain score for a match that has none."""
        if not is_score(text):
            self.match.push(*parse(text))
        elif self.entry:
            raise InputError("this match has cards already.", "Take them back before you give a score.")
        else:
            self.score = read_new_result(text, self.fixture.conditions)

    def take_back(self) -> None:
        if not self.entry:
            raise InputError("there is no card to take back.", "Undo reopens a match that has been saved.")
        if self.score:
            self.score = None
        else:
            self.match.pop()
        self.trouble = None
        self.virtual = self.virtual and bool(self.entry)

    def is_start_of(self, game: Game) -> bool:
        """Whether the game began as this row did, so that nothing is lost if it takes the row's place."""
        ours = [event.worth for event in self.match.game.events]
        same_play = ours == [event.worth for event in game.events[: len(ours)]]
        kicks = self.match.game.scored
        return not self.score and same_play and kicks == game.scored[: len(kicks)]


class SetAside(Struct, frozen=True):
    """Cards whose match was played or changed elsewhere. They are kept until someone uses or drops them."""

    id: int
    entry: str
    why: str
    virtual: bool = False


class Landed(NamedTuple):
    """A result that is safe. `step` undoes it, if it was dealt here; `where` is None if saved elsewhere.

    `moves` are those that it made in its league when it was played. A correction has none.
    """

    fixture: Fixture
    moves: Sequence[TableMove]
    step: str
    where: Location | None


class KeptRow(Struct, frozen=True):
    """A row as it survives a restart."""

    number: int
    names: tuple[str, str]
    conditions: Conditions
    entry: str
    virtual: bool
    touched: Touches


class Rows:
    """`by_match` and `landed` are keyed by match number, oldest first."""

    def __init__(self, season: Season, revisions: Revisions) -> None:
        self.season, self._revisions = season, revisions
        self.by_match: dict[int, DealtRow] = {}
        self.landed: dict[int, Landed] = {}
        self.set_aside: list[SetAside] = []

    def of(self, number: int | None) -> DealtRow | None:
        """The row of a match that can be played now, laid out if it is not already."""
        if number is None:
            return None
        if number not in self.by_match:
            fixture = self.season.fixture(number)
            if fixture and fixture.state is State.READY and not fixture.misplaced:
                self.by_match[number] = DealtRow(MatchInPlay(fixture))
        return self.by_match.get(number)

    def needs_cards(self, number: int | None) -> bool:
        row = self.of(number)
        return row is not None and row.result is None

    def begun(self) -> dict[int, DealtRow]:
        return {number: row for number, row in self.by_match.items() if row.entry}

    def to_save(self) -> list[DealtRow]:
        return [row for row in self.by_match.values() if row.result and not row.trouble]

    def failed(self) -> list[DealtRow]:
        return [row for row in self.by_match.values() if row.trouble]

    def effect_of(self, landed: Landed) -> Consequences:
        """As the season is now. The places gained and lost are told until either team's line changes."""
        now = consequences(self.season, self.season, landed.fixture)
        still_true = [move._replace(rise=0) for move in landed.moves] == now.moves
        return now._replace(moves=landed.moves) if still_true else now

    def put_aside(self, entry: str, why: str, *, virtual: bool = False) -> None:
        self._revisions.advance()
        self.set_aside.append(SetAside(self._revisions.current, entry, capitalised(why), virtual))

    def drop(self, aside: int) -> None:
        self.set_aside = [each for each in self.set_aside if each.id != aside]

    def keep_up(
        self, season: Season, outcome: Outcome | None, *, is_news: Callable[[Fixture], bool]
    ) -> set[int]:
        """Move to a new season, and give the numbers of the rows that it has taken off the table."""
        before, self.season = self.season, season
        self._note_results(before, outcome, is_news)
        gone = set()
        for number, row in list(self.by_match.items()):
            try:
                row.match.fixture = still_as_shown(season, row.fixture)
            except ChangedError as error:
                gone.add(number)
                del self.by_match[number]
                if row.entry and not _is_saved(row, season.fixture(number)):
                    self.put_aside(row.entry, error.what, virtual=row.virtual)
        return gone

    def kept(self) -> list[KeptRow]:
        return [
            KeptRow(number, row.fixture.names, row.fixture.conditions, row.entry, row.virtual, row.touched)
            for number, row in self.begun().items()
        ]

    def bring_back(self, kept: KeptRow) -> None:
        fixture, row = self.season.fixture(kept.number), self.of(kept.number)
        if row and (row.fixture.names, row.fixture.conditions) == (kept.names, kept.conditions):
            row.enter(kept.entry)
            row.virtual, row.touched = kept.virtual, kept.touched
        elif not (fixture and fixture.result and fixture.result.text == kept.entry):
            why = f"match {kept.number}, {' v '.join(kept.names)} has changed in the workbook."
            self.put_aside(kept.entry, why, virtual=kept.virtual)

    def _note_results(
        self, before: Season, outcome: Outcome | None, is_news: Callable[[Fixture], bool]
    ) -> None:
        was = {fixture.number: fixture.result.text for fixture in before.played if fixture.result}
        now = {fixture.number: fixture for fixture in self.season.played}
        changed = {number: f for number, f in now.items() if f.result and f.result.text != was.get(number)}
        fresh = list(filter(is_news, changed.values()))
        landed = {
            number: each._replace(fixture=now[number])
            for number, each in self.landed.items()
            if number in now and number not in changed
        }
        for fixture in fresh[-_MOST_LANDED:]:
            row = self.by_match.get(fixture.number)
            dealt_here = row is not None and row.result is not None and _is_saved(row, fixture)
            step = outcome.step if outcome and dealt_here and list(outcome.meant) == [fixture.number] else ""
            moves = () if fixture.number in was else consequences(before, self.season, fixture).moves
            landed[fixture.number] = Landed(fixture, moves, step, outcome.saved if outcome else None)
        self.landed = dict(list(landed.items())[-_MOST_LANDED:])


def _is_saved(row: DealtRow, fixture: Fixture | None) -> bool:
    """Whether the fixture's result holds all that the row did."""
    result = fixture.result if fixture else None
    if result is None:
        return False
    return result.text == row.entry or (result.game is not None and row.is_start_of(result.game))
