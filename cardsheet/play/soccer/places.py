"""Each phone's place at the table, and which match it is offered next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from msgspec import Struct

from cardsheet.errors import InputError
from cardsheet.play.soccer.elsewhere import Elsewhere
from cardsheet.play.soccer.order import RunningOrder
from cardsheet.play.soccer.rows import Rows
from cardsheet.play.touches import WORKBOOK, Touches, touch

MOST_ROWS = 4
_MOST_ABSENT = 60


class TablePlace(Struct, eq=False):
    """The matches laid out in front of one phone, `size` at a time, and the one that its taps go to.

    `last` is the match that it finished most recently. With a `competition`, it is offered only that one's.
    """

    size: int = 1
    rows: list[int] = []
    active: int | None = None
    last: int | None = None
    competition: int | None = None
    touched: Touches = {}


class Places:
    """`present` counts each place's open pages.

    `_overtaken` are the matches that were in hand at `start_again`. After one, play goes back to the first.
    """

    def __init__(self, rows: Rows, elsewhere: Elsewhere, by_name: dict[str, TablePlace]) -> None:
        self._rows, self._elsewhere = rows, elsewhere
        self.by_name = by_name
        self.present: Counter[str] = Counter()
        self._overtaken: set[int] = set()

    def named(self, name: str) -> TablePlace:
        """A newcomer joins the match that is being dealt, or else the next."""
        if name not in self.by_name:
            absent = [other for other in self.by_name if not self.present[other]]
            for other in absent[:-_MOST_ABSENT]:
                del self.by_name[other]
            dealing = [number for number, row in self._rows.begun().items() if not row.result]
            self.by_name[name] = TablePlace()
            self.lay_out(self.by_name[name], dealing[-1] if dealing else None)
        return self.by_name[name]

    def order(self, place: TablePlace) -> RunningOrder:
        season = self._rows.season
        return RunningOrder(season, season.facts.competitions.get(place.competition or 0))

    def go_to(self, place: TablePlace, number: int) -> None:
        """Make this match the one that the place's taps go to."""
        row = self._rows.of(number)
        if row is None or row.result:
            raise InputError(f"match {number} cannot be dealt now.", "Choose one that is still to play.")
        if number in place.rows:
            place.active = number
            return
        if row.fixture.match.competition not in self.order(place).ids:
            place.competition = None
        self.lay_out(place, number)

    def keep_to(self, place: TablePlace, competition: int | None) -> None:
        """Offer this place one competition's matches, or with None, all of them in their order."""
        place.competition = competition
        self.lay_out(place, None)

    def resize(self, place: TablePlace, size: int) -> None:
        place.size = max(1, min(size, MOST_ROWS))
        self.lay_out(place, place.active)

    def lay_out(self, place: TablePlace, first: int | None) -> None:
        place.rows = self.coming(place, first)[: place.size]
        place.active = next(iter(place.rows), None)

    def start_again(self, revision: int) -> None:
        """Offer every place the first matches to play: now, or once it has finished those in hand."""
        self._overtaken = set()
        for place in self.by_name.values():
            was = place.active
            if self._rows.begun().keys() & {*place.rows}:
                self._overtaken.update(place.rows)
            else:
                self.lay_out(place, None)
            if place.active != was:
                touch(place.touched, WORKBOOK, revision)

    def move_on(self, author: str, revision: int) -> None:
        """Give each place whose match is over another. Places that shared one stay together."""
        stuck = [place for place in self.by_name.values() if not self._rows.needs_cards(place.active)]
        # A phone that has gone to sleep has no page open, but the match that it began is still its own.
        others = {number for place in self.by_name.values() if place not in stuck for number in place.rows}
        taken = self.in_hand(but=stuck) | (others & self._rows.begun().keys())
        went: dict[tuple[int | None, int, int | None], list[int]] = {}
        for place in stuck:
            was = place.active
            if left := self.unfinished(place, in_normal_time=True) or self.unfinished(place):
                place.active = left[0]
            else:
                group = (was, place.size, place.competition)
                if group not in went:
                    start = None if was in self._overtaken else was
                    went[group] = self.coming(place, start, taken)[: place.size]
                    taken |= {*went[group]} if was else set()
                place.rows, place.active = list(went[group]), next(iter(went[group]), None)
            if was is not None:
                touch(place.touched, author, revision)

    def coming(self, place: TablePlace, start: int | None, taken: Collection[int] = ()) -> list[int]:
        """The next matches from `start`, or from the first. Those that are `taken` are the last resort."""
        order = self.order(place)
        order.go_to(start)
        onward = [fixture.number for fixture in order.upcoming()]
        order.go_to(None)
        earlier = [fixture.number for fixture in order.upcoming()]
        closed = {number for number, row in self._rows.by_match.items() if row.result}
        closed |= self._elsewhere.to_deal(self._rows.season) - {start}
        avoided = closed | {*taken}
        for listed, skipped in ((onward, avoided), (earlier, avoided), (earlier, closed)):
            if free := [number for number in listed if number not in skipped]:
                return free
        return []

    def in_hand(self, but: Collection[TablePlace] = ()) -> set[int]:
        """The matches on the pages that are open."""
        places = (place for name, place in self.by_name.items() if self.present[name] and place not in but)
        return {number for place in places for number in place.rows}

    def unfinished(self, place: TablePlace, *, in_normal_time: bool = False) -> list[int]:
        """The place's rows that need more cards, starting after the active one."""
        at = place.rows.index(place.active) + 1 if place.active in place.rows else 0
        numbers = [n for n in place.rows[at:] + place.rows[:at] if self._rows.needs_cards(n)]
        return [n for n in numbers if not (in_normal_time and self._rows.by_match[n].match.game.extra_time)]
