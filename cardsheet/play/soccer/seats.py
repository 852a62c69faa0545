"""Each phone's seat at the table, or the prompt's, and which match it is shown next."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import dropwhile

from msgspec import Struct

from cardsheet.actions.pipeline import Proposal
from cardsheet.errors import InputError
from cardsheet.play.soccer.auto_deal import AutoDeal
from cardsheet.play.soccer.order import RunningOrder
from cardsheet.play.soccer.rows import KeptRow, Row, Rows
from cardsheet.season.model import Fixture, Season

MOST_ROWS = 4
_MOST_ABSENT = 60


class LastResult(Struct):
    """What a seat's Undo takes back: the rows as they were `before` one entry, and those that it finished.

    `step` is the change that saved those, once there is one. `listed` are a photograph's matches, with any
    that were left out, so that a retake finds them in the same order.
    """

    before: list[KeptRow]
    finished: list[KeptRow]
    step: str = ""
    listed: Sequence[int] = ()


class Seat(Struct, eq=False):
    """The matches laid out in front of one screen, `size` at a time. The `active` one takes its taps.

    With a `competition`, it is shown only that one's. `passed` are the matches that it asked to go past.
    A seat that `is_dealing` has entered or chosen something itself. One that only looks on keeps no match
    from anyone. `tapped` is the match that its last card went to.
    """

    size: int = 1
    rows: list[int] = []
    active: int | None = None
    competition: int | None = None
    passed: set[int] = set()
    is_dealing: bool = False
    tapped: int | None = None
    last: LastResult | None = None


class Seats:
    """`present` are the names of the seats that have a page open."""

    def __init__(self, rows: Rows, auto_deal: AutoDeal, present: Collection[str]) -> None:
        self._rows, self._auto_deal, self._present = rows, auto_deal, present
        self.by_name: dict[str, Seat] = {}

    def named(self, name: str) -> Seat:
        """With a match in front of it, if there is one. A newcomer joins the one being dealt, or the next."""
        if name not in self.by_name:
            absent = [other for other in self.by_name if other not in self._present]
            for other in absent[:-_MOST_ABSENT]:
                del self.by_name[other]
            seat = self.by_name[name] = Seat()
            dealing = [number for number, row in self._rows.begun().items() if not row.result]
            first = dealing[-1:] or [fixture.number for fixture in self.coming(seat, shared=True)[:1]]
            self.lay_out(seat, *first)
        self.move_on(self.by_name[name])
        return self.by_name[name]

    def on(self, numbers: Collection[int | None]) -> list[str]:
        """The names of the seats whose active match is one of these."""
        return [name for name, seat in self.by_name.items() if seat.active in numbers]

    def phones_on(self, seat: Seat) -> int:
        """How many open pages are on this seat's match."""
        return sum(name in self._present for name in self.on({seat.active} - {None}))

    def order(self, seat: Seat) -> RunningOrder:
        season = self._rows.season
        return RunningOrder(season, season.facts.competitions.get(seat.competition or 0), seat.passed)

    def go_to(self, seat: Seat, number: int) -> None:
        """Make this match the seat's active one. If it is not among its rows, play carries on from there."""
        row = self._rows.of(number)
        if row is None or row.result:
            raise InputError(f"match {number} cannot be dealt now.", "Choose one that is still to play.")
        seat.is_dealing, seat.tapped, seat.active = True, None, number
        if number not in seat.rows:
            if row.fixture.match.competition not in self.order(seat).ids:
                seat.competition = None
            self.order(seat).go_to(number)
            self.lay_out(seat, number)

    def mark_last_card(self, number: int) -> None:
        """Point Take back at this match for the seats that are on it, and not for any that has left it."""
        for seat in self.by_name.values():
            if seat.active == number:
                seat.tapped = number
            elif seat.tapped == number:
                seat.tapped = None

    def skip(self, seat: Seat, fixture: Fixture) -> None:
        self.order(seat).skip(fixture)
        self.lay_out(seat)

    def keep_to(self, seat: Seat, competition: int | None) -> None:
        """Start from the first unplayed match of one competition, or with None, of them all."""
        seat.competition, seat.is_dealing, seat.tapped = competition, True, None
        seat.passed.clear()
        self.lay_out(seat)

    def resize(self, seat: Seat, size: int) -> None:
        """The seat keeps its match, unless another is dealing that."""
        was, seat.active, seat.is_dealing, seat.size = (
            seat.active or 0,
            None,
            True,
            max(1, min(size, MOST_ROWS)),
        )
        is_own = self._rows.needs_cards(was) and was not in self._claimed(but=seat)
        self.lay_out(seat, *([was] if is_own else []))

    def lay_out(self, seat: Seat, *first: int) -> None:
        """Give the seat these matches, and as many of the next as it has room for."""
        more = self.coming(seat) if len(first) < seat.size else []
        seat.rows = list(dict.fromkeys([*first, *(f.number for f in more)]))[: max(seat.size, len(first))]
        seat.active = next(iter(seat.rows), None)

    def go_back(self, seat: Seat, numbers: Sequence[int]) -> None:
        """Put these matches in front of the seat again. Rows that it has begun since stay below them."""
        if not {*numbers} <= {*seat.rows}:
            is_under_way = self._rows.begun().keys() & {*seat.rows} - {*numbers}
            seat.rows = list(dict.fromkeys([*numbers, *(self.unfinished(seat) if is_under_way else ())]))
        seat.active = numbers[0]

    def start_again(self) -> None:
        """Show every seat the first matches to play: now, or once it has finished those that it has begun."""
        for seat in self.by_name.values():
            seat.passed.clear()
            if not self._rows.begun().keys() & {*seat.rows}:
                seat.rows, seat.active = [], None

    def move_on(self, seat: Seat) -> None:
        """If the seat's match is over, give it another. Seats that shared that one go along with it."""
        was = seat.active
        if self._rows.needs_cards(was):
            return
        if left := self.unfinished(seat, in_normal_time=True) or self.unfinished(seat):
            seat.active = left[0]
        elif self.coming(seat) or not self._rows.to_save():  # a cup's next tie is not known until the save
            self.lay_out(seat)
        if seat.active is None or seat.active == was:
            return
        for other in self.by_name.values():
            if other.active == was and other.competition == seat.competition and not self.unfinished(other):
                other.passed, other.is_dealing = set(seat.passed), False
                self.lay_out(other, *[seat.active, *self.unfinished(seat)[:-1]][: other.size])

    def coming(self, seat: Seat, *, shared: bool = False) -> list[Fixture]:
        """The next matches for this seat. Unless they may be `shared`, other seats' are the last resort."""
        order = self.order(seat)
        closed = {number for number, row in self._rows.by_match.items() if row.result}
        closed |= self._auto_deal.left_to_it(self._rows.season)
        avoided = closed if shared else closed | self._claimed(but=seat)
        if free := [fixture for fixture in order.upcoming() if fixture.number not in avoided]:
            return free
        earlier = RunningOrder(order.season, order.competition).upcoming()
        free = [fixture for fixture in earlier if fixture.number not in avoided]
        return free or [fixture for fixture in earlier if fixture.number not in closed]

    def on_offer(self, seat: Seat) -> list[Fixture]:
        """What a photograph may fill: the seat's unfinished rows from the top, then the next."""
        own = [row.fixture for number in seat.rows if (row := self._rows.of(number)) and not row.result]
        return [*own, *(fixture for fixture in self.coming(seat) if fixture.number not in seat.rows)]

    def line_at(self, seat: Seat) -> list[Fixture]:
        """What a typed line may fill: those on offer, from the active match on."""
        return list(dropwhile(lambda fixture: fixture.number != seat.active, self.on_offer(seat)))

    def on_show(self) -> list[Row]:
        """For a big screen: the matches being dealt, those about to be, or else the next."""
        in_view = {number for name in self._present for number in self.named(name).rows}
        numbers = self._rows.begun().keys() | in_view
        numbers = numbers or {fixture.number for fixture in self.coming(Seat(), shared=True)[:1]}
        rows = [row for number in sorted(numbers) if (row := self._rows.of(number))]
        return sorted(rows, key=lambda row: not row.entry)

    def auto_deal_due(self) -> Callable[[Season], Proposal] | None:
        """The next deal by the virtual pack. It leaves any match that a seat has in hand, or has passed."""
        if not self._auto_deal.on or self._auto_deal.trouble:
            return None
        seats = list(self.by_name.values())
        in_hand = self._rows.begun().keys() | {number for seat in seats for number in seat.rows}
        spare = self._auto_deal.left_to_it(self._rows.season) & in_hand
        starts = {(self.order(seat).competition, frozenset(seat.passed)) for seat in seats}
        due = (self._auto_deal.due(self._rows.season, within, spare | passed) for within, passed in starts)
        return next(filter(None, due), None)

    def unfinished(self, seat: Seat, *, in_normal_time: bool = False) -> list[int]:
        """The seat's rows that need more cards, starting after the active one."""
        at = seat.rows.index(seat.active) + 1 if seat.active in seat.rows else 0
        numbers = [n for n in seat.rows[at:] + seat.rows[:at] if self._rows.needs_cards(n)]
        return [n for n in numbers if not (in_normal_time and self._rows.by_match[n].match.game.extra_time)]

    def _claimed(self, but: Seat) -> set[int]:
        """The matches of other seats that are dealing, unless they share the one that this seat is on.

        A phone that has gone to sleep has no page open, but a match that it began is still its own.
        """
        begun = self._rows.begun()
        return {
            number
            for name, seat in self.by_name.items()
            if seat is not but and seat.is_dealing and but.active not in seat.rows
            for number in seat.rows
            if name in self._present or number in begun
        }
