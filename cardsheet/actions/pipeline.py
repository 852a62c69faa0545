"""The path that every command takes: read the cells, derive the season, change a fact, write the cells."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from cardsheet.actions import honours
from cardsheet.actions.asking import Consent, Question, ask
from cardsheet.actions.saving import left_behind, rollback
from cardsheet.actions.saving.queue import Queue, new_id, new_step
from cardsheet.actions.saving.rollback import Rollback
from cardsheet.errors import CardsheetError, InputError
from cardsheet.season.corrections import Altered, follow_through, settle
from cardsheet.season.effects import titles_lost
from cardsheet.season.facts import Facts
from cardsheet.season.model import Season
from cardsheet.season.steps import Step, changes_between
from cardsheet.season.views import victory
from cardsheet.sheets import link as links
from cardsheet.sheets.history import History
from cardsheet.sheets.parsed import ParsedWorkbook
from cardsheet.sheets.workbook import Workbook
from cardsheet.store import access, places, renames
from cardsheet.store.contract import ChangedMeanwhile, Held, Location, Store
from cardsheet.store.last_save import LastSave, note_save
from cardsheet.store.stamp import Stamp, stamp_of
from cardsheet.words import first_few
from cardsheet.xlsx.edits import Edit

if TYPE_CHECKING:
    from cardsheet.actions.linking.linked import Linked

T = TypeVar("T")
_ATTEMPTS = 8
_MOST_WRITTEN = 20


class Proposal(NamedTuple):
    """New facts, and what to call the change. `meant` are the matches whose results it sets on purpose.

    `known` are the ids of queued steps that the caller already knows about, so they are not reported.
    A `question` is asked first, even if no other result would change.
    """

    facts: Facts
    what: str
    meant: Collection[int] = ()
    undoes: Sequence[str] = ()
    redoes: str = ""
    known: Collection[str] = ()
    question: Question | None = None


class FileVersion(NamedTuple):
    """The state of the workbook's file and queue that a season was read from, and the workbook's id."""

    stamp: Stamp
    book: str


class Snapshot(NamedTuple):
    """A workbook as it stands. `queued` counts changes that are in the season but not yet in the workbook.

    `file_version` is None if it was read from an office program's window.
    """

    season: Season
    problems: list[InputError]
    queued: int
    history: History | None = None
    file_version: FileVersion | None = None
    linked_sheet: str = ""


class Outcome(NamedTuple):
    """What a change did.

    `typed` is what was taken in from the sheets, `altered` the other results that were voided or rescored,
    and `notes` anything else to pass on. If it is waiting in the queue, `saved` is HELD and `held` says why.
    `step` names the change for `undo_step`, and is empty if nothing changed.
    """

    before: Season
    season: Season
    what: str
    meant: Collection[int]
    saved: Location
    typed: list[str]
    altered: list[Altered]
    notes: list[str]
    problems: list[InputError]
    step: str = ""
    held: Held | None = None
    file_version: FileVersion | None = None

    @property
    def is_queued(self) -> bool:
        return self.saved is Location.HELD

    @property
    def plain_notes(self) -> list[str]:
        """The `notes`, and why it was queued, for a caller that words no remedies."""
        return [*self.notes, str(self.held)] if self.held else self.notes


class Transaction:
    """One attempt to read or change a workbook. Its `season` has the queue replayed on top of the cells."""

    def __init__(self, store: Store, path: Path, *, adopt: bool = False, thorough: bool = False) -> None:
        # These come before the workbook, so that a save made meanwhile never looks like a lost one.
        stamp = stamp_of(path)
        self.path, self.queue, self.last_save = path, Queue(path), LastSave.of(path)
        self.parsed = ParsedWorkbook(Workbook(store.read(), path.name, adopt=adopt, thorough=thorough))
        self.history = self.parsed.workbook.history
        self.held = store.held
        self.file_version = FileVersion(stamp, self.history.book) if store.where is Location.FILE else None
        self._not_followed = self._follow_rename()
        self.taken_in: list[Step] = []
        """What a linked sheet changed is a step, so that cards which it overruled can be had back."""
        self._typed_on_theirs: list[str] = []
        self.linked = self._read_linked_sheet()
        self.season = self.queue.replay(
            self.linked.season if self.linked else self.parsed.season, self.history
        )
        self.rollback = self._find_rollback(store.where)
        self.left_behind = left_behind.find(path, self.history, self.queue)
        self.has_moved_on = False

    def leave_behind(self) -> None:
        """Go on without the queue that stayed where the workbook was."""
        self.left_behind, self.has_moved_on = None, True

    def snapshot(self) -> Snapshot:
        problems, queued = self.problems(self.season), len(self.queue.taken)
        linked_sheet = self.linked.link.sheet if self.linked else ""
        return Snapshot(self.season, problems, queued, self.history, self.file_version, linked_sheet)

    def problems(self, season: Season) -> list[InputError]:
        lacking = [each.error for each in (self.rollback, self.left_behind) if each]
        in_cells = [*self.parsed.problems(season), *(self.linked.problems if self.linked else ())]
        return [*lacking, *self._not_followed, *in_cells, *self.queue.stuck.values()]

    @property
    def typed(self) -> list[str]:
        """What was changed by hand since the last save, on our sheets or on a linked one."""
        return [*self.parsed.hand_edits, *self._typed_on_theirs]

    def notes(self, known: Collection[str] = ()) -> list[str]:
        """What else a write has done, apart from taking in these queued steps."""
        written = [
            f"Written from the queue: {step.what}" for step in self.queue.taken if step.id not in known
        ]
        return [*first_few(written, _MOST_WRITTEN, "...and {} more."), *self.parsed.workbook.notes]

    def _read_linked_sheet(self) -> Linked | None:
        if (link := links.read(self.parsed.workbook.meta)) is None:
            return None
        from cardsheet.actions.linking.linked import Linked  # here, because the importer is slow to load

        linked = Linked(self.parsed.workbook, self.parsed.season, link)
        if linked.taken:
            told = "; ".join(first_few(linked.taken, 2, "and {} more"))
            what = f"what was typed on {linked.link.sheet} ({told})"
            self.taken_in.append(
                new_step(what, changes_between(self.parsed.season.facts, linked.season.facts))
            )
            self._typed_on_theirs = linked.taken
        return linked

    def _follow_rename(self) -> list[InputError]:
        """A read-only folder must not stop the workbook from being read, so that is only a problem."""
        if self.last_save and self.last_save.is_last_in(self.history):
            return []
        try:
            if renames.follow_rename(self.path, self.history):
                self.queue, self.last_save = Queue(self.path), LastSave.of(self.path)
        except CardsheetError as error:
            what = "it has been renamed, and its backups and queue could not be moved to the new name."
            return [InputError(what, error.hint, where=self.path.name)]
        return []

    def _find_rollback(self, where: Location) -> Rollback | None:
        last = self.last_save
        if last is None or last.book != self.history.book or self.history.includes(last.save):
            return None
        return rollback.find(self.path, last, where, self.season, self.history)


def read(path: Path) -> Snapshot:
    return in_transaction(path, lambda _, transaction: transaction.snapshot(), write=False)


def change(
    path: Path,
    propose: Callable[[Transaction], Proposal],
    *,
    confirm: Consent = False,
    adopt: bool = False,
    thorough: bool = False,
) -> Outcome:
    """`propose` is called again if the workbook changes between our read and our write."""

    def make_change(store: Store, transaction: Transaction) -> Outcome:
        if transaction.rollback:
            raise transaction.rollback.error
        return _commit(store, transaction, propose(transaction), confirm)

    return in_transaction(path, make_change, write=True, adopt=adopt, thorough=thorough)


def in_transaction(
    path: Path,
    act: Callable[[Store, Transaction], T],
    *,
    write: bool,
    adopt: bool = False,
    thorough: bool = False,
) -> T:
    """Read the workbook and `act` on it, starting again if it changes meanwhile."""
    with access.open_store(path, write=write) as store:
        for _ in range(_ATTEMPTS):
            with suppress(ChangedMeanwhile):
                return act(store, Transaction(store, path, adopt=adopt, thorough=thorough))
    raise CardsheetError(f"{path.name} keeps changing, so nothing was written.", "Try again in a moment.")


def evaluate(
    before: Season, proposal: Proposal, confirm: Consent
) -> tuple[Season, list[Altered], Step | None]:
    """The season that a proposal leads to, the other results that it alters, and its step, if it has one."""
    season, altered, step = before, list[Altered](), None
    if proposal.facts is not before.facts:
        season, altered = follow_through(before, proposal.facts, proposal.meant)
        if any(competition.asked for competition in season.facts.competitions.values()):
            season = settle(season.facts)
    ask(_questions(proposal, altered, before, season), confirm, about=proposal.what)
    if (changes := changes_between(before.facts, season.facts)) or proposal.undoes:
        step = new_step(proposal.what, changes, proposal.undoes, proposal.redoes)
    return season, altered, step


def _questions(proposal: Proposal, altered: list[Altered], before: Season, season: Season) -> list[Question]:
    """A title that changes hands is not a reason to ask, but is the thing to know if there is one."""
    questions = [proposal.question] if proposal.question else []
    if altered:
        warnings = [each.as_warning() for each in altered]
        questions.append(Question("that would change results that are already recorded:", warnings))
    if questions:
        questions += [Question(f"{victory(*lost, 'would lose')}.") for lost in titles_lost(before, season)]
    return questions


def _commit(store: Store, transaction: Transaction, proposal: Proposal, confirm: Consent) -> Outcome:
    before = transaction.season
    season, altered, step = evaluate(before, proposal, confirm)
    typed, linked = transaction.typed, transaction.linked
    if linked:
        linked.check_rows_are_kept(before, season)
    theirs = linked.edits(season, proposal.meant) if linked and not store.held else ()
    problems = transaction.problems(season)
    held = store.held or _save(store, transaction, season, step, theirs)
    if held and step:
        transaction.queue.add(step, transaction.history.book, before, season)
    saved, notes = (Location.HELD, []) if held else (store.where, transaction.notes(proposal.known))
    return Outcome(
        before=before,
        season=season,
        what=proposal.what,
        meant=proposal.meant,
        saved=saved,
        typed=typed,
        altered=altered,
        notes=[*notes, *honours.left_out_of_date(transaction.path, before, season)],
        problems=problems,
        step=step.id if step else "",
        held=held,
        file_version=FileVersion(stamp_of(transaction.path), transaction.history.book)
        if saved is Location.FILE
        else None,
    )


def _save(
    store: Store, transaction: Transaction, season: Season, step: Step | None, theirs: Sequence[Edit]
) -> Held | None:
    """Write the season, or say why that cannot be done for now."""
    path, history, queue = transaction.path, transaction.history, transaction.queue
    if transaction.last_save and transaction.last_save.book != history.book:
        renames.protect_earlier_backups(path, history.book)
    for each in filter(None, (*transaction.taken_in, step)):
        history.add(each)
    steps = [*queue.taken, step] if step else queue.taken
    if steps or transaction.typed or not history.landed.issuperset(queue.done):
        undone = [step_id for each in steps for step_id in each.undone_ids]
        history.land([*undone, *queue.done, step.id if step else new_id()])
    if not transaction.left_behind and (steps or transaction.typed or transaction.has_moved_on):
        history.place = places.place_of(path)
    try:
        store.apply(transaction.parsed.plan(season, theirs))
    except Held as held:
        return held
    if not (transaction.last_save and transaction.last_save.is_last_in(history)):
        with suppress(CardsheetError):  # The change has happened by now, so this is no failure.
            note_save(path, history, steps[-1].what if steps else "", store.where)
    queue.keep_only_stuck()
    return None
