"""What the pages share: a folder of workbooks, and the one that is open, with its two tables."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from starlette.requests import HTTPConnection

from cardsheet import names
from cardsheet.actions.asking import Consent, Question, ask
from cardsheet.errors import InputError
from cardsheet.play.poker.table import PokerTable
from cardsheet.play.runner import Runner
from cardsheet.play.session import Session
from cardsheet.play.soccer.table import SoccerTable
from cardsheet.store import backups
from cardsheet.web.events import Broadcast
from cardsheet.web.remedies import worded


class NoSeasonOpen(Exception):
    """The page needs a workbook, and the host has not opened one."""


class Tables(NamedTuple):
    soccer: SoccerTable
    poker: PokerTable

    @property
    def session(self) -> Session:
        return self.soccer.session

    def unsaved(self) -> list[str]:
        return [line for table in self for line in table.unsaved()]

    def lost_on_exit(self) -> list[str]:
        """The cards that would be lost if the app stopped now, because no note of them could be written."""
        return [line for table in self if table.note_trouble for line in table.unsaved()]


class AppState:
    """`run` is where slow work goes. `join_link` is the players', once they have been invited.

    `keys_changed` counts the times that every open page has been shut out.
    """

    def __init__(self, folder: Path, run: Runner) -> None:
        self.folder, self.run = folder, run
        self.tables: Tables | None = None
        self.has_chosen = False
        self.join_link = ""
        self.keys_changed = 0
        self.on_open: Callable[[], None] = lambda: None
        self.broadcast = Broadcast()
        self.over = asyncio.Event()
        self._opening = asyncio.Lock()

    @property
    def session(self) -> Session | None:
        return self.tables.session if self.tables else None

    def seasons(self) -> list[Path]:
        """The workbooks in the folder, the latest first. A link to somewhere else is not in the folder."""
        found = [path for path in self._files() if path.suffix.lower() in (".xlsx", ".xlsm")]
        kept = [
            p for p in found if p.is_file() and p.resolve().parent == self.folder and p.name[0] not in "~."
        ]
        return sorted(kept, key=lambda path: -path.stat().st_mtime)

    def deleted_seasons(self) -> list[Path]:
        """Those that are gone from the folder, but still have backups."""
        return backups.orphans_in(self.folder)

    def _files(self) -> list[Path]:
        if not self.folder.is_dir():
            hint = "Put it back, or quit cardsheet and start it again where the folder is now."
            raise InputError(f'the folder "{self.folder.name}" has been moved, renamed or deleted.', hint)
        return list(self.folder.iterdir())

    def season_named(self, name: str) -> Path:
        for path in (*self.seasons(), *self.deleted_seasons()):
            if path.name == name:
                return path
        raise InputError(f'there is no workbook called "{name}" in this folder.', "Choose one from the list.")

    def new_path(self, title: str, suffix: str = ".xlsx") -> Path:
        """Where a new season of this title goes: the first free name like it."""
        taken = {names.key(path.stem) for path in self._files() if path.suffix.lower() == suffix.lower()}
        return self.folder / f"{names.unused(names.file_name(title.removesuffix('.xlsx')), taken)}{suffix}"

    def next_title(self, title: str) -> str:
        """For the season after one with this title: the first that is free."""
        taken = {names.key(path.stem) for path in self._files()}
        title = names.following(title)
        while names.key(title) in taken:
            title = names.following(title)
        return title

    async def open(self, path: Path) -> None:
        """Every phone and screen follows. Cards that are half dealt in the last workbook are kept for it."""
        async with self._opening:
            self.has_chosen, last = True, self.session
            if last and last.path == path:
                return
            if last:
                await last.flush()  # first, since this may be the same workbook under a new name
            session = await Session.open(path, self.run)
            session.on_change = self.broadcast.announce
            self.tables = Tables(SoccerTable(session, "soccer table"), PokerTable(session, "poker table"))
            for table in self.tables:
                table.worded = worded
            self.on_open()
            if last:
                await last.close()

    async def check_cards_are_kept(self, consent: Consent) -> None:
        """Before the open workbook is left."""
        if self.tables:
            await self.tables.session.flush()
            if lost_on_exit := self.tables.lost_on_exit():
                trouble = self.tables.soccer.note_trouble or self.tables.poker.note_trouble
                why = f"{trouble.what} {trouble.hint}" if trouble else ""
                lost = Question("these cards are not in the workbook, and would be lost:", lost_on_exit)
                ask([lost, Question(why)], consent)


def app_of(request: HTTPConnection) -> AppState:
    state: AppState = request.app.state.shared
    return state


def tables_of(request: HTTPConnection) -> Tables:
    if (tables := app_of(request).tables) is None:
        raise NoSeasonOpen
    return tables


def session_of(request: HTTPConnection) -> Session:
    return tables_of(request).session
