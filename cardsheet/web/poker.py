"""Runs the poker table in the app: keeps it for a restart, and saves each hand as it ends."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from cardsheet.actions.poker.record import NightChange
from cardsheet.actions.undo import undo_step
from cardsheet.errors import InputError
from cardsheet.play.poker.dealing import save_edit
from cardsheet.play.poker.shared import KeptPoker, SharedTable
from cardsheet.play.touches import Revisions, Tap, check_unseen
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.season.model import Season
from cardsheet.season.poker.entry import NightEditor
from cardsheet.store.scratch import Scratch
from cardsheet.web.keys import Role
from cardsheet.web.unexpected import as_our_error


class PokerHost:
    """`work` does a job on the workbook's own thread. `announce` brings every page up to date."""

    def __init__(
        self,
        workbook: OpenWorkbook,
        revisions: Revisions,
        work: Callable[[Callable[[], Any]], Awaitable[Any]],
        announce: Callable[[], None],
    ) -> None:
        self._workbook, self._work, self._announce = workbook, work, announce
        self._scratch = Scratch(workbook.path, "poker-table", KeptPoker)
        self.table = SharedTable(workbook.season, revisions, self._scratch.read())
        self.boards: dict[Role, tuple[int, str]] = {}
        """As last rendered, each with its revision."""
        self._saving: asyncio.Task[None] | None = None

    def moved(self) -> None:
        """Call after any change to the table: keeps it, shows it, and saves any finished hand."""
        self.table.revisions.advance()
        if self.table.touched:
            self._scratch.write_soon(self.table.kept())
        if self.table.to_save() and (self._saving is None or self._saving.done()):
            self._saving = asyncio.create_task(self._save_hands())
        self._announce()

    def keep_up(self, season: Season) -> None:
        self.table.keep_up(season)
        self.moved()

    async def saved(self) -> None:
        """Wait until no finished hand is on its way to the disk."""
        if self._saving:
            await asyncio.shield(self._saving)

    async def edit(self, act: Callable[[NightEditor], object], night: int | None = None) -> NightChange:
        """Change the ledger, after the hands that are finished."""
        await self.saved()
        if self.table.unsaved:
            raise InputError(
                "a finished hand has not been saved.", "Save it or throw it away first, at the table."
            )
        return await self._enter(act, night)

    async def undo(self, tap: Tap) -> None:
        """Open the last hand again. It takes back the step that saved it, so never anyone else's change."""
        table = self.table
        check_unseen(tap, table.touched)
        await self.saved()
        table.check_between_hands()
        if table.unsaved:
            table.reopen(tap, table.unsaved[-1])
            return
        if table.paused or not ((last := table.last) and last.step):
            raise InputError("that hand cannot be undone from here now.", "Open it from Money to correct it.")
        table.paused = True
        try:
            await self._work(lambda: self._workbook.change(lambda path: undo_step(path, last.step)))
        finally:
            table.paused = False
        table.reopen(tap, last.played)

    async def _enter(self, act: Callable[[NightEditor], object], night: int | None) -> NightChange:
        changed: NightChange = await self._work(lambda: save_edit(self._workbook, act, night))
        return changed

    async def _save_hands(self) -> None:
        while hand := self.table.to_save():
            try:
                changed = await self._enter(hand.write_to, hand.kept.night)
                self.table.landed(hand, changed.hands[0].number, changed.outcome)
            except Exception as error:  # whatever went wrong, the cards stay, and the page says so
                self.table.trouble = as_our_error(error)
            self.moved()
