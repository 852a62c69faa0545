"""The soccer table: what each entry does to the rows and the seats, and what Undo puts back."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.record import ChangedError, propose_results, still_as_shown
from cardsheet.errors import InputError, as_our_error
from cardsheet.play.refusals import Refusal
from cardsheet.play.revisions import WORKBOOK, Entry, OutOfDateError, Verb, number_in
from cardsheet.play.session import Session
from cardsheet.play.soccer.auto_deal import AutoDeal, was_auto_dealt
from cardsheet.play.soccer.latest import LatestResults
from cardsheet.play.soccer.rows import KeptRow, Row, Rows
from cardsheet.play.soccer.seats import LastResult, Seat, Seats
from cardsheet.play.table import Table
from cardsheet.season.model import Fixture, Season
from cardsheet.soccer.splitting import split
from cardsheet.words import capitalised


class SoccerNotes(Struct):
    rows: list[KeptRow]
    seats: dict[str, Seat]
    auto_deal: bool


class SoccerTable(Table):
    def __init__(self, session: Session, name: str | None) -> None:
        super().__init__(session, name)
        self.rows, self.latest = Rows(session.season), LatestResults(session.season)
        self.auto_deal = AutoDeal()
        self.seats = Seats(self.rows, self.auto_deal, self.present)
        if noted := self._read_notes(SoccerNotes):
            self.seats.by_name, self.auto_deal.on = noted.seats, noted.auto_deal
            for kept in noted.rows:
                if not (self.rows.put(kept) or self.rows.was_finished(kept)):
                    self._set_aside(kept, f"{kept.label} has changed in the workbook.")

    def target_at(self, seat: str) -> str:
        row = self.rows.of(self.seats.named(seat).active)
        return row.target if row and not row.result else ""

    def can_undo(self, seat: Seat) -> bool:
        """Not once a result has been corrected."""
        if (last := seat.last) is None:
            return False
        return all(map(self.rows.is_saved if last.step else self.rows.has, last.finished))

    async def obey(self, entry: Entry) -> None:
        seat = self.seats.named(entry.seat)
        match entry.verb:
            case Verb.TYPE if ";" in entry.text and seat.active not in self.rows.begun():
                await self._enter_line(entry)
            case Verb.CARD | Verb.TYPE | Verb.TURN:
                self._deal(seat, entry)
            case Verb.BACK:
                await self._take_back(seat, entry)
            case Verb.UNDO:
                await self._undo(seat, number_in(entry.text), entry.author)
            case Verb.ROW:
                self.seats.go_to(seat, number_in(entry.text))
            case Verb.RETRY:
                self.try_again()
            case _:
                raise InputError("that key does nothing here.", "Reload the page.")
        if not self.target_at(entry.seat):
            await self.session.save_finished()  # so that the answer has a cup's next tie

    async def save_rows(
        self, entry: Entry, filled: Sequence[tuple[Fixture, str]], listed: Sequence[int] = ()
    ) -> Outcome | None:
        """Save whole rows, typed or photographed, as one change, and lay out the level ties among them.

        They replace the level ties that the seat was shown. Any other cards that they do not start with are
        set aside. If they cannot be saved, nothing changes.
        """
        await self.session.save_finished()
        seat = self.seats.named(entry.seat)
        rows = [Row.of(still_as_shown(self.season, fixture), text) for fixture, text in filled]
        replaced = {
            number: row.kept()
            for number, row in self.rows.begun().items()
            if number in seat.rows
            and row.match.game.extra_time
            and not self.revisions.has_missed_a_change(entry, row.target)
        }
        before = [replaced.get(row.fixture.number, Row.of(row.fixture).kept()) for row in rows]
        results = [(row.fixture, row.result) for row in rows if row.result]
        outcome = await self.session.save(partial(propose_results, results=results)) if results else None
        for kept in before:
            self.refusals.all = [each for each in self.refusals.all if each.entries != kept.as_entries()]
            if self.rows.has(kept):
                self.rows.clear(kept.number)
        level = [row for row in rows if not row.result and self._put_unfinished(row)]
        for row in rows:
            self._touch(row.target, entry.author)
        finished = [row.kept() for row in rows if row.result]
        self._finish(seat, entry, LastResult(before, finished, outcome.step if outcome else "", listed))
        if level:
            self.seats.go_back(seat, [row.fixture.number for row in level])
        self.changed()
        return outcome

    def take_up_ties(self, last: LastResult) -> set[int]:
        """Take back the level ties that a line laid out, and give their numbers."""
        level = self.rows.begun().keys() & {kept.number for kept in last.before}
        return {kept.number for kept in last.before if kept.number in level and self.rows.put(kept)}

    def try_again(self) -> None:
        self.auto_deal.trouble = None
        for row in self.rows.failed():
            row.trouble = None

    def set_auto_deal(self, on: bool) -> None:
        """Let the virtual pack play the matches that none of us is in, or stop it."""
        self.auto_deal.on, self.auto_deal.trouble = on, None
        self.seats.start_again()
        self.changed()

    async def save_next(self) -> bool:
        """Each result is a change of its own, so that it has its own Undo."""
        for row in self.rows.to_save()[:1]:
            results = [(row.fixture, row.result)] if row.result else []
            virtual = [row.fixture.number] if row.virtual else []
            try:
                outcome = await self.session.save(partial(propose_results, results=results, virtual=virtual))
                for seat in self.seats.by_name.values():
                    if seat.last and seat.last.finished == [row.kept()]:
                        seat.last.step = outcome.step
            except Exception as error:  # whatever went wrong, the cards stay, and the screen says so
                row.trouble = as_our_error(error)
                if isinstance(error, ChangedError):
                    await self.session.try_refresh()
            self.changed()
            return True
        if deal := self.seats.auto_deal_due():
            try:
                self.auto_deal.remember_deal(await self.session.save(deal))
            except Exception as error:  # play goes on
                self.auto_deal.trouble = as_our_error(error)
            self.changed()
        return deal is not None

    def follow(self, before: Season) -> None:
        season = self.season
        self.auto_deal.follow(season)
        self.latest.follow(season, lambda fixture: not (self.auto_deal.on and was_auto_dealt(fixture)))
        for kept, why in self.rows.follow(season):
            self._set_aside(kept, why)
        if _league_rounds(season) != _league_rounds(before):
            self.seats.start_again()
        for seat in self.seats.by_name.values():
            undone = seat.last.finished if seat.last else []
            if undone and all(self.rows.needs_cards(kept.number) for kept in undone):
                if seat.active not in self.rows.begun():
                    self.seats.go_back(seat, [kept.number for kept in undone])
                for kept in undone:
                    self._touch(kept.target, WORKBOOK)
                seat.last = seat.tapped = None
        if self.seats.by_name:
            self.changed()

    def _deal(self, seat: Seat, entry: Entry) -> None:
        row = self.rows.of(number_in(entry.target))
        is_duplicate = row and not row.result and row.entry.split()[-1:] == [entry.text]
        if is_duplicate and self.revisions.has_missed_a_change(entry):
            raise InputError("someone else changed this just before your tap, with the same card.")
        self._check_current(entry)
        row = self.rows.by_match[number_in(entry.target)]
        if entry.verb is Verb.TURN:
            row.turn_over(entry.text)
        else:
            row.enter(entry.text)
        self._touch(entry.target, entry.author)
        self._remember_ending(entry, self.seats.on([seat.active]), is_ending=False)
        self.seats.mark_last_card(row.fixture.number)
        seat.is_dealing = True
        if row.result:
            self._finish(seat, entry, LastResult([row.one_card_ago()], [row.kept()]))
            seat.tapped = row.fixture.number
        elif row.match.game.awaits_extra_time and (
            others := self.seats.unfinished(seat, in_normal_time=True)
        ):
            seat.active = others[0]

    async def _enter_line(self, entry: Entry) -> None:
        """Several rows, taken all or none, for the matches that the screen listed."""
        self._check_current(entry)
        targets = [entry.target, *entry.also_for]
        fixtures = [fixture for each in targets if (fixture := self.season.fixture(number_in(each)))]
        read = split(entry.text, [fixture.conditions for fixture in fixtures])
        if read.fault:
            raise read.fault
        for shown in targets[: len(read.parts)]:
            row = self.rows.of(number_in(shown))
            if row is None or row.target != shown:
                raise OutOfDateError(self._why_gone(shown))
            if row.entry:
                raise InputError(f"{row.fixture.label} has cards already.", "Type the rows one at a time.")
        await self.save_rows(entry, [(f, part.text) for f, part in zip(fixtures, read.parts, strict=False)])

    def _finish(self, seat: Seat, entry: Entry, last: LastResult) -> None:
        """Every seat that was on these matches can undo them, and goes on with this one."""
        sharing = self.seats.on({kept.number for kept in last.before})
        self._remember_ending(entry, sharing, is_ending=True)
        for other in (self.seats.by_name[name] for name in sharing):
            other.last, other.tapped = last, None
        seat.last, seat.tapped, seat.is_dealing = last, None, True
        self.seats.move_on(seat)

    async def _take_back(self, seat: Seat, entry: Entry) -> None:
        """The seat's last card, even if that ended its row and the seat has moved on to another."""
        number = seat.tapped or seat.active or 0
        if seat.last and number in (kept.number for kept in seat.last.finished):
            await self._undo(seat, number, entry.author)
            return
        if number == seat.active:
            self._check_current(entry)
        row = self.rows.of(number)
        if row is None or not row.entry or row.result:
            raise InputError("there is no card to take back.", "Undo reopens a match that has been saved.")
        self._reopen(seat, [row.one_card_ago()], entry.author)

    async def _undo(self, seat: Seat, number: int, author: str) -> None:
        """A match comes back without its last card, the likeliest slip. A tie that has gone on stays."""
        await self.session.save_finished()
        last, row = seat.last, self.rows.by_match.get(number)
        if row and row.trouble:
            self._reopen(seat, [row.one_card_ago()], author)
            return
        if not (last and self.can_undo(seat) and number in (kept.number for kept in last.before)):
            what = f"match {number} cannot be undone from here now."
            raise InputError(what, "Open it from Matches to correct it.")
        beside = [self.seats.by_name[name] for name in self.seats.on([seat.active])]
        together = [other for other in beside if other.last == last]
        if last.finished:
            await self.session.undo(last.step)
        rows = [kept for kept in last.before if not self.rows.is_in_extra_time(kept.number)]
        for each in together:
            self._reopen(each, rows, author)
            if listed := list(filter(self.rows.needs_cards, last.listed)):
                self.seats.go_back(each, listed)

    def _reopen(self, seat: Seat, rows: Sequence[KeptRow], author: str) -> None:
        self._endings.clear()
        if numbers := [kept.number for kept in rows if self.rows.put(kept)]:
            self.seats.go_back(seat, numbers)
            seat.tapped = seat.active
        for kept in rows:
            self.revisions.touched.get(kept.target, {}).pop(WORKBOOK, None)  # it was this author's Undo
            self._touch(kept.target, author)
        for other in self.seats.by_name.values():
            if other.last and (
                other.last.before == rows or {*numbers} & {k.number for k in other.last.finished}
            ):
                other.last = None

    def _put_unfinished(self, row: Row) -> bool:
        """Put down a row that is not finished. Whichever cards then have no place are set aside."""
        there = self.rows.of(row.fixture.number)
        if there and there.target == row.target and there.is_start_of(row.match.game):
            return self.rows.put(row.kept())
        self._set_aside(row.kept(), f"{row.fixture.label} has changed meanwhile.")
        return False

    def _is_begun(self, target: str) -> bool | None:
        row = self.rows.of(number_in(target))
        return bool(row.entry) if row and row.target == target and not row.result else None

    def _set_aside(self, kept: KeptRow, why: str) -> None:
        seats, revision = self.seats.on([kept.number]), self.session.next_revision()
        self.refusals.all.append(Refusal(revision, capitalised(why), seats, kept.as_entries(), usable=True))

    def _why_gone(self, target: str) -> str:
        return self.rows.why_gone(target)

    def _unsaved(self) -> list[str]:
        return [f"{row.fixture.label}: {row.entry}" for row in self.rows.begun().values()]

    def _game_notes(self) -> SoccerNotes:
        return SoccerNotes(
            [row.kept() for row in self.rows.begun().values()], self.seats.by_name, self.auto_deal.on
        )


def _league_rounds(season: Season) -> dict[int, str]:
    """Each league match's round, by its number. A team that joins changes these."""
    return {m.number: m.round for m in season.facts.matches.values() if m.competition in season.leagues}
