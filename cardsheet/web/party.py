"""Everything that one running app knows: its folder, its keys, who can reach it, and the open workbook."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil
from msgspec import Struct
from starlette.requests import HTTPConnection

from cardsheet import names
from cardsheet.errors import CardsheetError, InputError
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.store.scratch import Scratch
from cardsheet.web import network
from cardsheet.web.events import Broadcast
from cardsheet.web.hosted import Hosted
from cardsheet.web.keys import Keys, Role

APP_NOTES = "table app"
"""Its notes go where those of a workbook of this name would, in the hidden folder."""


class Running(Struct, frozen=True):
    """Left in the folder, so that a second start finds the first, and a restart keeps the phones' links."""

    port: int
    keys: Keys
    process: int
    started: float
    book: str = ""

    @staticmethod
    def notes(folder: Path) -> Scratch[Running]:
        return Scratch(folder / APP_NOTES, "running", Running)

    @property
    def is_alive(self) -> bool:
        try:
            process = psutil.Process(self.process)
            return abs(process.create_time() - self.started) < 2 and process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False


class Links(Struct, frozen=True):
    """For the host, a player and a screen that only watches. These are the keys of `serve --json`."""

    url: str
    join_url: str
    watch_url: str


class Started(Struct, frozen=True):
    """How a start went. With `already`, it found the app running. `warning` is what it could not do."""

    links: Links
    invited: bool
    already: bool = False
    warning: str = ""


class Party:
    """`addresses` are those on the home network that the app listens at. `listen_at` adds one."""

    def __init__(self, folder: Path, port: int, keys: Keys, listen_at: Callable[[str], None]) -> None:
        self.folder, self.port, self.keys = folder, port, keys
        self.addresses: list[str] = []
        self.hosted: Hosted | None = None
        self.has_chosen = False
        self.broadcast = Broadcast()
        self.over = asyncio.Event()
        self._listen_at = listen_at
        self._opening = asyncio.Lock()

    def leave_note(self) -> None:
        started, book = psutil.Process().create_time(), self.hosted.path.name if self.hosted else ""
        Running.notes(self.folder).write(Running(self.port, self.keys, os.getpid(), started, book))

    def link(self, role: Role, address: str | None = None) -> str:
        """The host's link never leaves this computer."""
        address = address or (self.addresses[0] if self.addresses and role < Role.HOST else network.LOOPBACK)
        return f"http://{address}:{self.port}/?{urlencode({'key': self.keys.of(role)})}"

    @property
    def links(self) -> Links:
        return Links(self.link(Role.HOST), self.link(Role.PLAY), self.link(Role.WATCH))

    def invite(self) -> None:
        """Start listening on the home network, as it is now."""
        reached, reason = [], "this computer is not on a home network"
        for address in network.home_addresses():
            try:
                self._listen_at(address)
                reached.append(address)
            except OSError as error:
                reason = f"it cannot listen at {address} ({error.strerror})"
        if not reached:
            raise CardsheetError(
                f"phones cannot join: {reason}.", "Join the phones' Wi-Fi, and invite them again."
            )
        self.addresses = reached

    def change_keys(self) -> None:
        self.keys = Keys.fresh()
        self.leave_note()
        self.broadcast.announce()

    def seasons(self) -> list[Path]:
        """The workbooks in the folder, the latest first. A link to somewhere else is not in the folder."""
        found = [path for path in self.folder.iterdir() if path.suffix.lower() in (".xlsx", ".xlsm")]
        kept = [
            p for p in found if p.is_file() and p.resolve().parent == self.folder and p.name[0] not in "~."
        ]
        return sorted(kept, key=lambda path: -path.stat().st_mtime)

    def season_named(self, name: str) -> Path:
        for path in self.seasons():
            if path.name == name:
                return path
        raise InputError(f'there is no workbook called "{name}" in this folder.', "Choose one from the list.")

    def new_path(self, title: str) -> Path:
        """Where a new season of this title goes: the first free name like it."""
        taken = {names.key(path.stem) for path in self.folder.iterdir() if path.suffix.lower() == ".xlsx"}
        return self.folder / f"{names.unused(names.file_name(title.removesuffix('.xlsx')), taken)}.xlsx"

    async def carry_on_with(self, name: str) -> None:
        """Open the season that the last run had, for the phones that are still at it."""
        with suppress(CardsheetError):
            await self.open(self.season_named(name))
        self.has_chosen = False

    async def open(self, path: Path) -> Hosted:
        """Every phone and screen follows. Cards that are half dealt in the last workbook are kept for it."""
        async with self._opening:
            self.has_chosen = True
            if self.hosted and self.hosted.path == path:
                return self.hosted
            workbook = await asyncio.to_thread(OpenWorkbook, path)
            last, self.hosted = self.hosted, Hosted(workbook, self.broadcast.announce)
            self.leave_note()
            if last:
                await last.close()
            return self.hosted


def party_of(request: HTTPConnection) -> Party:
    party: Party = request.app.state.party
    return party
