"""What the two games' tables share: the way in for an entry, its refusal, and the notes for a restart."""

from __future__ import annotations

import asyncio
import time
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct, structs

from cardsheet.errors import CardsheetError, InputError, as_our_error
from cardsheet.play.refusals import Refusal, Refusals
from cardsheet.play.revisions import WORKBOOK, Entry, OutOfDateError, Revisions, Verb
from cardsheet.play.session import Follower, Session
from cardsheet.season.model import Season
from cardsheet.store.notes import NoteFile
from cardsheet.words import capitalised

GameT = TypeVar("GameT")
ECHO_SECONDS = 4.0
"""For this long after one phone ends a match or a hand, the same entry from another is probably that one."""
EVERY_SEAT = "*"
_NOTE_SECONDS = 0.25
"""How long an answer waits for its note. A disk that is slower than this does not hold up play."""
_CONTROLS = (Verb.BACK, Verb.UNDO, Verb.RETRY, Verb.USE, Verb.DROP, Verb.ROW, Verb.DISCARD)
"""Every other verb puts something down on the table."""


class Notes(Struct):
    """All that outlasts a restart, for the workbook whose id is `book`. `game` is each table's own part."""

    book: str
    revision: int
    revisions: Revisions
    refusals: list[Refusal]
    game: msgspec.Raw


class _Ending(NamedTuple):
    """An entry that ended a match or a hand, and when."""

    entry: Entry
    time: float

    def is_echoed_by(self, other: Entry) -> bool:
        is_the_same = (self.entry.verb, self.entry.text) == (other.verb, other.text)
        return (
            is_the_same and self.entry.author != other.author and time.monotonic() - self.time < ECHO_SECONDS
        )


class Table(Follower):
    """A table keeps its notes under `name`, or with None keeps none. `present` counts each seat's open pages.

    `note_trouble` is why the last note could not be written. `worded` puts a refusal in a front end's words.
    """

    def __init__(self, session: Session, name: str | None) -> None:
        self.session = session
        self.revisions, self.refusals = Revisions(), Refusals()
        self.present: Counter[str] = Counter()
        self.note_trouble: CardsheetError | None = None
        self.worded: Callable[[CardsheetError], CardsheetError] = lambda error: error
        self._file = NoteFile(session.path, name, Notes) if name else None
        self._notes_are_current, self._noting = True, asyncio.Lock()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._endings: dict[str, _Ending] = {}
        session.tables.append(self)
        session.changed()

    @property
    def season(self) -> Season:
        return self.session.season

    @abstractmethod
    async def obey(self, entry: Entry) -> None:
        """Do what the entry says, or raise why not and change nothing."""

    @abstractmethod
    def target_at(self, seat: str) -> str:
        """The match or hand that this seat is on. It is empty if there is none."""

    @abstractmethod
    def _is_begun(self, target: str) -> bool | None:
        """Whether this match or hand has cards down. None if it is no longer being played, at any seat."""

    @abstractmethod
    def _unsaved(self) -> list[str]:
        """A line for each match or hand that has cards down."""

    @abstractmethod
    def _game_notes(self) -> Struct:
        """The game's own part of the notes."""

    @abstractmethod
    def _why_gone(self, target: str) -> str: ...

    def unsaved(self) -> list[str]:
        """Everything on the table that the workbook lacks, in words."""
        kept = [[*each.entries, *each.waiting] for each in self.refusals.all if each.usable]
        return [*self._unsaved(), *(f"not counted: {' '.join(e.text for e in each)}" for each in kept)]

    async def enter(self, entry: Entry) -> Refusal | None:
        """Obey an entry, or else keep it as a refusal. One that is sent again counts once."""
        async with self._turns.setdefault(entry.seat, asyncio.Lock()):
            if not self.revisions.has_had(entry):
                if entry.verb not in (Verb.USE, Verb.DROP):
                    self.refusals.check_room(entry.seat, self.present)
                await self._attempt(entry)
                self.revisions.remember(entry)
                self.changed()
                await asyncio.wait([asyncio.create_task(self.keep_notes())], timeout=_NOTE_SECONDS)
        return self.refusals.of(entry)

    def can_use(self, refusal: Refusal, seat: str) -> bool:
        """Its cards can go to their own match, or to one that has none."""
        here = self.target_at(seat)
        return refusal.usable and (refusal.entries[0].target == here or self._is_begun(here) is False)

    def take_refusals(self) -> list[tuple[str, str]]:
        """Each one's entries and its reason, for a screen that prints them, so that they stay in sight."""
        taken, self.refusals.all = self.refusals.all, []
        self._notes_are_current &= not taken
        return [(" ".join(entry.text for entry in each.entries), each.why) for each in taken]

    def changed(self) -> None:
        """Call after any change to the table."""
        self._notes_are_current = False
        self.session.changed()

    @contextmanager
    def attended(self, seat: str) -> Iterator[None]:
        """For as long as one of this seat's pages is open."""
        self.present[seat] += 1
        self.session.changed()
        try:
            yield
        finally:
            self.present -= Counter([seat])
            self.session.changed()

    async def keep_notes(self) -> None:
        async with self._noting:
            if self._file is None or self._notes_are_current:
                return
            session, game = self.session, msgspec.Raw(msgspec.json.encode(self._game_notes()))
            notes = Notes(session.workbook_id, session.revision, self.revisions, self.refusals.all, game)
            was, self._notes_are_current = self.note_trouble, True
            try:
                await session.runner(partial(self._file.write, msgspec.Raw(msgspec.json.encode(notes))))
                self.note_trouble = None
            except CardsheetError as error:
                self.note_trouble, self._notes_are_current = error, False
            if bool(was) != bool(self.note_trouble):
                session.changed()

    def _read_notes(self, kind: type[GameT]) -> GameT | None:
        """Carry on from the last run. Gives the game's own part."""
        notes = self._file.read() if self._file else None
        if notes is None or notes.book not in ("", self.session.workbook_id):
            return None
        self.revisions, self.refusals = notes.revisions, Refusals(notes.refusals)
        self.session.revision = max(self.session.revision, notes.revision)
        try:
            return msgspec.json.decode(notes.game, type=kind)
        except msgspec.MsgspecError:  # damaged notes must not keep the workbook from opening
            return None

    async def _attempt(self, entry: Entry, *, held_since: int = 0) -> None:
        hold = self._hold_on(entry, held_since)
        if entry.verb is Verb.TYPE:
            self.refusals.forget_typing_slips(entry)
        try:
            if entry.verb in (Verb.USE, Verb.DROP):
                await self._answer(entry)
            elif hold and entry.verb is Verb.BACK:
                self.refusals.take_back(hold)
            elif hold and entry.verb not in _CONTROLS:
                is_late_too = entry.target != self.target_at(entry.seat) and not (
                    hold.waiting or hold.is_closed
                )
                (hold.entries if is_late_too else hold.waiting).append(entry)
            else:
                if hold and entry.verb is Verb.ROW:
                    hold.is_closed = True
                self._check_meant(entry)
                await self.obey(entry)
        except Exception as error:  # whatever went wrong, the entry is kept and the screen says so
            told = self.worded(as_our_error(error))
            usable = isinstance(error, OutOfDateError) and entry.verb not in _CONTROLS
            why = capitalised(told.what) if usable else f"{capitalised(told.what)} {capitalised(told.hint)}"
            self.refusals.add(entry, why.strip(), self.session.next_revision(), usable=usable)

    def _hold_on(self, entry: Entry, since: int) -> Refusal | None:
        """The refusal that an entry has to wait for, of those made after a revision.

        Cards hold up their own match. Once that has gone they hold up the next, unless it has begun already
        and they were only set aside.
        """
        for each in self.refusals.holding(entry.seat):
            first = each.entries[0]
            is_passed = first.author == WORKBOOK and self._is_begun(entry.target)
            is_adrift = self._is_begun(first.target) is None and not is_passed
            if each.id > since and (entry.target == first.target or is_adrift):
                return each
        return None

    async def _answer(self, answer: Entry) -> None:
        """Use refused entries for what the screen now shows, or throw them away.

        Those that waited follow, each for its own match.
        """
        if answer.verb is Verb.USE:
            self._check_current(answer)
        if refusal := self.refusals.take(answer.text):
            moved = {"target": answer.target, "also_for": answer.also_for, "seat": answer.seat}
            used = refusal.entries if answer.verb is Verb.USE and refusal.usable else []
            self._endings.clear()
            now = self.session.revision
            for each in (*(structs.replace(each, **moved) for each in used), *refusal.waiting):
                fresh = structs.replace(each, author=answer.author, seen=now, doubled=False)
                await self._attempt(fresh, held_since=now)

    def _check_meant(self, entry: Entry) -> None:
        if entry.doubled:
            raise OutOfDateError("that came very quickly after the last tap. Were there two?")
        ending = self._endings.get(entry.seat) or self._endings.get(EVERY_SEAT)
        if ending and ending.is_echoed_by(entry) and entry.target == self.target_at(entry.seat):
            raise OutOfDateError("another phone has just entered the same, and that has been counted.")

    def _check_current(self, entry: Entry) -> None:
        """Refuse an entry unless its target is still in front of its seat, as its author knows it."""
        now = self.target_at(entry.seat)
        if not entry.target:
            raise InputError("that does not say what it is for.", "Reload the page.")
        if entry.target != now:
            raise OutOfDateError(self._why_gone(entry.target), "Look again.")
        if self.revisions.has_missed_a_change(entry):
            raise OutOfDateError("someone else changed this just before your tap.", "Look again.")

    def _touch(self, target: str, author: str) -> None:
        self.revisions.touch(target, author, self.session.next_revision())

    def _remember_ending(self, entry: Entry, seats: Iterable[str], *, is_ending: bool) -> None:
        """An entry has counted for these seats. If it ended what they were on, they may yet send the same."""
        for seat in seats:
            if is_ending:
                self._endings[seat] = _Ending(entry, time.monotonic())
            else:
                self._endings.pop(seat, None)
