"""The workbook that the app has open, with the table at which it is being played.

The table lives on the event loop, so a tap never waits. All work on the file is done by one other thread.
"""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.record import ChangedError, record_shown
from cardsheet.errors import CardsheetError
from cardsheet.play.soccer.rows import DealtRow
from cardsheet.play.soccer.table import CardTable, KeptTable
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.season.model import Season
from cardsheet.store.scratch import Scratch, all_written
from cardsheet.web.poker import PokerHost
from cardsheet.web.unexpected import as_our_error

T = TypeVar("T")
_LOOK_EVERY = 0.4
_LOOK_AGAIN_AFTER = 2
_MOST_WAITING = 6


class Hosted:
    """`trouble` is why the workbook cannot be read just now. `before` is the season one change ago."""

    def __init__(self, workbook: OpenWorkbook, announce: Callable[[], None]) -> None:
        self.workbook, self._announce = workbook, announce
        self.id = hashlib.sha256(bytes(workbook.path)).hexdigest()[:12]
        self.trouble: CardsheetError | None = None
        self.before = workbook.season
        self._scratch = Scratch(workbook.path, "table", KeptTable)
        self.table = CardTable(workbook.season, self._scratch.read())
        self._loop = asyncio.get_running_loop()
        self._worker = ThreadPoolExecutor(1, "workbook")
        self._saving: asyncio.Task[None] | None = None
        self._watching = asyncio.create_task(self._watch())
        self.poker = PokerHost(workbook, self.table.revisions, self.work, announce)
        self.poker.moved()
        workbook.listen(self._heard)
        self.moved()

    @property
    def path(self) -> Path:
        return self.workbook.path

    @property
    def season(self) -> Season:
        return self.table.season

    @property
    def has_unsaved(self) -> bool:
        """Whether either game has cards down that the workbook lacks."""
        rows, poker = self.table.rows, self.poker.table
        return bool(rows.begun() or rows.set_aside or poker.unsaved or poker.begun)

    def moved(self) -> None:
        """Call after any change to the table: keeps it, shows it, and saves any finished row."""
        self.table.revisions.advance()
        if self.table.places.by_name:
            self._scratch.write_soon(self.table.kept())
        busy = self._saving and not self._saving.done()
        if not busy and (self.table.rows.to_save() or self.table.due_elsewhere()):
            self._saving = asyncio.create_task(self._save_all())
        self._announce()

    async def saved(self) -> None:
        """Wait until no finished row is on its way to the disk."""
        if self._saving:
            await asyncio.shield(self._saving)
        await self.poker.saved()

    async def change(self, action: Callable[[Path], Outcome]) -> Outcome:
        return await self.work(partial(self.workbook.change, action))

    async def work(self, job: Callable[[], T]) -> T:
        """Do something with the file, in its turn."""
        return await self._loop.run_in_executor(self._worker, job)

    async def refresh(self) -> None:
        was = self.trouble
        try:
            await self.work(self.workbook.refresh)
            self.trouble = None
        except Exception as error:  # the watch must go on, whatever it was
            self.trouble = as_our_error(error)
        if str(was) != str(self.trouble):
            self.moved()

    async def close(self) -> None:
        self._watching.cancel()
        await self.saved()
        await asyncio.to_thread(self._worker.shutdown)
        await asyncio.wrap_future(all_written())

    def _heard(self, outcome: Outcome | None) -> None:
        """On the worker's thread."""
        self._loop.call_soon_threadsafe(self._keep_up, self.workbook.season, outcome)

    def _keep_up(self, season: Season, outcome: Outcome | None) -> None:
        self.before, self.trouble = self.season, None
        self.table.keep_up(season, outcome)
        self.poker.keep_up(season)
        self.moved()

    async def _save_all(self) -> None:
        await self._save_rows()
        while deal := self.table.due_elsewhere():
            await self._deal_elsewhere(deal)
            await self._save_rows()

    async def _save_rows(self) -> None:
        """Each result is a change of its own, so that it has its own Undo, unless too many are waiting."""
        while rows := self.table.rows.to_save():
            if len(rows) > _MOST_WAITING and await self._save(rows) is None:
                continue
            if error := await self._save(rows[:1]):
                rows[0].trouble = error
                if isinstance(error, ChangedError):
                    await self.refresh()
                self.moved()

    async def _save(self, rows: Sequence[DealtRow]) -> CardsheetError | None:
        """Any fault is returned, so that the cards stay and the page says that they are not saved."""
        results = [(row.fixture, row.result) for row in rows if row.result]
        virtual = [row.fixture.number for row in rows if row.virtual]
        try:
            await self.change(lambda path: record_shown(path, results, virtual=virtual))
        except Exception as error:
            return as_our_error(error)
        return None

    async def _deal_elsewhere(self, deal: Callable[[Path], Outcome]) -> None:
        try:
            self.table.elsewhere.landed(await self.change(deal))
        except Exception as error:  # play goes on, and the page says why
            self.table.elsewhere.trouble = as_our_error(error)
        self.moved()

    async def _watch(self) -> None:
        """Notice what the terminal or a spreadsheet writes."""
        while True:
            await asyncio.sleep(_LOOK_AGAIN_AFTER if self.trouble else _LOOK_EVERY)
            if not self.table.rows.to_save() and (self.trouble or self.workbook.may_have_changed()):
                await self.refresh()
