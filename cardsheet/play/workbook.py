"""A workbook that stays open for an evening, and keeps up with whoever else changes it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from cardsheet.actions import pipeline
from cardsheet.actions.pipeline import Outcome, Proposal, Snapshot
from cardsheet.actions.saving.deferred import queue_change
from cardsheet.errors import CardsheetError, InputError
from cardsheet.play.backlog import Attempt, Backlog
from cardsheet.season.model import Season
from cardsheet.store.stamp import Stamp, stamp_of

Listener = Callable[[Outcome | None], None]
"""Told of each new revision: the outcome of a change made through here, or None for one from outside."""


class OpenWorkbook:
    """The season as last read or written. Its `revision` goes up whenever that is no longer the same.

    Any thread may look at it, but only one at a time may read or change it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.revision = 1
        self._listeners: list[Listener] = []
        self._stamp: Stamp | None = stamp_of(path)
        self._reading = pipeline.read(path)
        self._backlog = Backlog(path)
        self._late_news: list[Outcome | CardsheetError] = []

    @property
    def season(self) -> Season:
        return self._reading.season

    @property
    def problems(self) -> list[InputError]:
        return self._reading.problems

    @property
    def queued(self) -> int:
        """How many of the season's changes are still waiting to be written into the workbook."""
        return self._reading.queued

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def may_have_changed(self) -> bool:
        """A quick look at the files. It cannot see what is typed in an open window until that is saved."""
        return stamp_of(self.path) != self._stamp

    def refresh(self) -> bool:
        """Read the workbook again, and say whether it had changed."""
        self.catch_up()
        self._stamp = stamp_of(self.path)  # before the read, so that a write during it is noticed next time
        reading = pipeline.read(self.path)
        if _substance(reading) == _substance(self._reading):
            self._reading = self._reading._replace(file_version=reading.file_version)
            return False
        self._move_on(reading, None)
        return True

    def change(self, action: Callable[[Path], Outcome]) -> Outcome:
        """Carry out one of `actions` on this workbook."""
        self.catch_up()
        return self.follow(action(self.path))

    def follow(self, outcome: Outcome, changes: int = 1) -> Outcome:
        """Move on to the outcome of this many changes that have just been made to the workbook."""
        self._stamp = None  # a stamp taken now could cover someone else's write, just after ours
        queued = self.queued + changes if outcome.is_queued else 0
        self._move_on(
            Snapshot(outcome.season, outcome.problems, queued, file_version=outcome.file_version), outcome
        )
        return outcome

    def change_at_once(self, propose: Callable[[Season], Proposal], *, confirm: bool = False) -> Outcome:
        """Return as soon as the change is safe on the disk. What comes of writing it is in `late_news`."""
        self._take_in(self._backlog.stop(finish=False))
        try:
            if outcome := queue_change(self.path, self._reading, propose, confirm=confirm):
                self._backlog.steps.append(outcome.step)
                return self.follow(outcome)
        finally:
            self._backlog.start()
        return self.change(
            lambda path: pipeline.change(
                path, lambda transaction: propose(transaction.season), confirm=confirm
            )
        )

    def catch_up(self) -> None:
        """See that whatever was changed at once has been written."""
        self._take_in(self._backlog.stop(finish=True))

    def late_news(self) -> list[Outcome | CardsheetError]:
        """How each such write has gone, since the last call. A failure leaves its changes in the queue."""
        news, self._late_news = self._late_news, []
        return news

    def _take_in(self, attempt: Attempt | None) -> None:
        if attempt is None:
            return
        changes, result = attempt
        if isinstance(result, Outcome):
            self.follow(result, changes)
        elif isinstance(result, CardsheetError):
            self._reading = self._reading._replace(queued=self.queued + changes)
        else:
            raise result
        self._late_news.append(result)

    def _move_on(self, reading: Snapshot, outcome: Outcome | None) -> None:
        self._reading = reading
        self.revision += 1
        for listener in self._listeners:
            listener(outcome)


def _substance(reading: Snapshot) -> object:
    return reading.season.facts, [str(problem) for problem in reading.problems], reading.queued
