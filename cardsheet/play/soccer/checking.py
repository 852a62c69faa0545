"""Checking a photograph before it is saved: each row beside its fixture, with whatever is wrong with it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardsheet.actions.record import ChangedError, still_as_shown
from cardsheet.cards import CARDS, Card, Rank, spell
from cardsheet.errors import InputError
from cardsheet.photo.model import JOKER, UNKNOWN, PhotoReading, Point, SeenCard
from cardsheet.season.model import Fixture, Season
from cardsheet.soccer.conditions import BalancedJacks
from cardsheet.soccer.game import Game, Phase, play, read_game
from cardsheet.soccer.splitting import is_a_row
from cardsheet.words import in_words, sentence


class CheckedCard(NamedTuple):
    """`code` is as the reader gives it until it is corrected. `picture` counts the photographs from 0.

    A card that was tapped in has no `corners`.
    """

    code: str
    sure: bool = True
    others: tuple[str, ...] = ()
    corners: tuple[Point, ...] = ()
    picture: int = 0

    @property
    def card(self) -> Card | None:
        return CARDS.get(self.code)


@dataclass(eq=False)
class PhotoRow:
    """It keeps its `fixture` until it is moved. A level tie's first `carried` cards were there before."""

    fixture: Fixture | None
    cards: list[CheckedCard] = field(default_factory=list)
    carried: int = 0
    left_out: bool = False


class RowVerdict(NamedTuple):
    """`game` is the row as far as it can be played. With no `problem`, it is over, or is a level cup tie."""

    number: int
    row: PhotoRow
    game: Game | None = None
    problem: str = ""

    @property
    def fixture(self) -> Fixture | None:
        return self.row.fixture

    @property
    def is_whole(self) -> bool:
        return not self.problem and self.game is not None and self.game.complete

    @property
    def is_level(self) -> bool:
        return not self.problem and self.game is not None and not self.game.complete


class PhotoCheck:
    """New rows take the first of `fixtures` that have none. No card is ever made up to fill one.

    `revision` is the table's when the first picture was taken.
    """

    def __init__(
        self, fixtures: Sequence[Fixture], level: Mapping[int, Iterable[Card]], saved: Iterable[str] = ()
    ) -> None:
        """`level` are the cards so far of those that are level ties, by match number.

        `saved` are results whose cards may still be lying on the table.
        """
        self.fixtures = list(fixtures)
        self.conditions = fixtures[0].conditions
        self.rows = [
            PhotoRow(fixture, [CheckedCard(card.code) for card in level[fixture.number]])
            for fixture in fixtures
            if fixture.number in level
        ]
        self.pictures: list[PhotoReading] = []
        self.notes: list[str] = []
        self.revision = 0
        self._saved = set(saved)
        self._gone: set[int] = set()

    def add(self, reading: PhotoReading, tie: int | None = None) -> None:
        """A row is a level tie over again, the rest of one, or else a new match.

        Where there are fewer endings than level ties, the first is for the match numbered `tie`.
        """
        level = {v.row: v.game for v in self.verdicts() if v.is_level and v.game}
        for row in level:
            row.carried = len(row.cards)
        seen = [[self._checked(each) for each in row] for row in reading.rows]
        seen = self._without_repeats(seen, level)
        endings = [cards for cards in seen if any(not is_a_row(_known(cards), g) for g in level.values())]
        ties = list(level)
        if len(endings) < len(ties):
            ties.sort(key=lambda row: not (row.fixture and row.fixture.number == tie))
        for row, cards in zip(ties, endings, strict=False):
            row.cards += cards
            seen.remove(cards)
        self.notes += reading.notes
        free = self._free()
        if reading.lacks_top_row and seen and free:
            self.notes.append(f"A row seems to be cut off at the top, so {free.pop(0).label} has none.")
        self.rows += [PhotoRow(free.pop(0) if free else None, cards) for cards in seen]
        self.pictures.append(reading)
        self._sort()

    def add_row(self) -> None:
        self.rows.append(PhotoRow(next(iter(self._free()), None)))
        self._sort()

    def follow(self, season: Season) -> bool:
        """Leave out each row whose match has been played or changed meanwhile. True if there was one."""
        told = len(self.notes)
        for fixture in self.fixtures:
            try:
                still_as_shown(season, fixture)
            except ChangedError as error:
                self.give_up(fixture, error.what)
        return len(self.notes) > told

    def give_up(self, fixture: Fixture, why: str) -> None:
        """This match can take no row after all. The others keep their own."""
        for number, row in enumerate(self.rows, 1):
            if row.fixture is fixture and fixture.number not in self._gone:
                row.left_out = True
                self.notes.append(f"{sentence(why)} Row {number} is left out.")
        self._gone.add(fixture.number)

    def row(self, number: int) -> PhotoRow:
        if not 1 <= number <= len(self.rows):
            raise InputError(f"there is no row {number}.", f"Choose from 1 to {len(self.rows)}.")
        return self.rows[number - 1]

    def correct(self, number: int, at: int, card: Card) -> None:
        cards = self.row(number).cards
        cards[at : at + 1] = [each._replace(code=card.code, sure=True) for each in cards[at : at + 1]]

    def insert(self, number: int, at: int, card: Card) -> None:
        self.row(number).cards.insert(at, CheckedCard(card.code))

    def drop(self, number: int, at: int) -> None:
        del self.row(number).cards[at : at + 1]

    def neighbour(self, row: PhotoRow, step: int) -> Fixture | None:
        """The match that a row would move to, one up with -1 or one down with 1."""
        ties = [each.fixture for each in self.rows if each.carried]
        places = [fixture for fixture in self.fixtures if (fixture in ties) == bool(row.carried)]
        at = (places.index(row.fixture) if row.fixture in places else len(places)) + step
        return places[at] if 0 <= at < len(places) else None

    def move(self, number: int, step: int) -> None:
        """Up, a row changes places with the one above. Down, it pushes along those that are in its way.

        Only a level tie's new cards move, and only to another level tie.
        """
        row = self.row(number)
        if (to := self.neighbour(row, step)) is None:
            return
        other = self._row_for(to)
        if other and row.carried:
            ours, theirs = row.cards[row.carried :], other.cards[other.carried :]
            row.cards[row.carried :], other.cards[other.carried :] = theirs, ours
        elif other and step < 0:
            row.fixture, other.fixture = to, row.fixture
        else:
            row.fixture = to
            while other:
                onward = self.neighbour(other, step)
                pushed, other = other, self._row_for(onward) if onward else None
                pushed.fixture = onward
        self._sort()

    def verdicts(self) -> list[RowVerdict]:
        return [self._judged(number, row) for number, row in enumerate(self.rows, 1)]

    def doubts(self) -> list[str]:
        """Everything that stands between this and saving it unseen."""
        found = []
        if any(picture.may_lack_a_row for picture in self.pictures):
            found.append("Some cards are cut off or lie sideways, so the rows may be for other matches.")
        for verdict in self.verdicts():
            unsure = [f"card {at}" for at, each in enumerate(verdict.row.cards, 1) if not each.sure]
            if verdict.problem or verdict.is_level:
                found.append(
                    f"Row {verdict.number}: {verdict.problem or 'It is level, and needs extra time.'}"
                )
            elif unsure and not verdict.row.left_out:
                found.append(f"Row {verdict.number}: not sure of {', '.join(unsure)}.")
        return found

    def entries(self) -> list[tuple[Fixture, str]]:
        """The cards of each row that is kept, once none of those has a problem."""
        verdicts = self.verdicts()
        if faulty := next((verdict for verdict in verdicts if verdict.problem), None):
            raise InputError(faulty.problem, "Mend that row, or leave it out.", where=f"Row {faulty.number}")
        if not any(verdict.game for verdict in verdicts):
            raise InputError("every row is left out.", "Put one back, or cancel.")
        return [(v.fixture, spell(v.game.cards)) for v in verdicts if v.fixture and v.game]

    def _without_repeats(
        self, seen: list[list[CheckedCard]], level: dict[PhotoRow, Game]
    ) -> list[list[CheckedCard]]:
        """The rows that are not level ties over again. Those are given to their ties, which leave `level`.

        Such a picture is of the whole table, so it may have rows that are in already. They are dropped.
        """
        rest = []
        for cards in seen:
            known = _known(cards)
            repeated = [row for row, game in level.items() if _repeats(known, game)]
            exact = [row for row in repeated if _known(row.cards) == known[: len(row.cards)]]
            if repeated:
                row = (exact or repeated)[0]
                row.cards += cards[row.carried :]
                del level[row]
            else:
                rest.append(cards)
        here = self._saved | {spell(_known(row.cards)) for row in self.rows} if len(rest) < len(seen) else ()
        return [cards for cards in rest if spell(_known(cards)) not in here]

    def _checked(self, seen: SeenCard) -> CheckedCard:
        """The reader cannot see a mark on a jack, so where one may have a mark, a jack is never sure."""
        each = CheckedCard(seen.card, seen.sure, seen.others, seen.corners, len(self.pictures))
        may_be_marked = self.conditions.rules.balanced_jacks is BalancedJacks.ON
        if may_be_marked and each.card and each.card.rank is Rank.JACK and each.card.colour:
            return each._replace(sure=False, others=(f"M{each.card.colour}",))
        return each

    def _row_for(self, fixture: Fixture) -> PhotoRow | None:
        return next((row for row in self.rows if row.fixture is fixture), None)

    def _free(self) -> list[Fixture]:
        return [f for f in self.fixtures if not self._row_for(f) and f.number not in self._gone]

    def _sort(self) -> None:
        self.rows.sort(
            key=lambda row: self.fixtures.index(row.fixture) if row.fixture else len(self.fixtures)
        )

    def _judged(self, number: int, row: PhotoRow) -> RowVerdict:
        if row.left_out:
            return RowVerdict(number, row)
        if row.fixture is None:
            return RowVerdict(number, row, problem="No more matches can be played now.")
        if row.fixture.number in self._gone:
            return RowVerdict(number, row, problem="This match has been played or changed meanwhile.")
        return RowVerdict(number, row, *_played(row.cards, row.fixture))


def _known(cards: Sequence[CheckedCard]) -> list[Card]:
    return [each.card for each in cards if each.card]


def _repeats(cards: Sequence[Card], tie: Game) -> bool:
    """Whether a row is the tie over again, with more after it or with the very same cards."""
    is_longer = len(cards) > len(tie.cards) and tie.is_start_of(play(cards, tie.conditions))
    return is_longer or tuple(cards) == tie.cards


def _played(cards: Sequence[CheckedCard], fixture: Fixture) -> tuple[Game, str]:
    """A row as far as it can be played, and what is wrong with it."""
    for at, each in enumerate(cards):
        if each.card is None:
            what = {JOKER: "is a joker: say whose it is", UNKNOWN: "could not be read"}[each.code]
            return play(_known(cards[:at]), fixture.conditions), f"Card {at + 1} {what}."
    try:
        game = read_game(spell(_known(cards)), fixture.conditions)
    except InputError as error:
        return play(_known(cards), fixture.conditions), sentence(error.what)
    if game.phase is not Phase.NORMAL_TIME:
        return game, ""
    missing = game.cards_to_go
    return game, "One card is missing." if missing == 1 else sentence(
        f"{in_words(missing)} cards are missing"
    )
