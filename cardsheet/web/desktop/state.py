"""What the running server knows beyond the pages: its port, its keys, and who can reach it."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil
from msgspec import Struct

from cardsheet.errors import CardsheetError
from cardsheet.store.notes import NoteFile
from cardsheet.web.desktop import network
from cardsheet.web.desktop.keys import Keys, fresh_tv_code
from cardsheet.web.roles import Role
from cardsheet.web.state import AppState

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
    def notes(folder: Path) -> NoteFile[Running]:
        return NoteFile(folder / APP_NOTES, "running", Running)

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
    tv_code: str = ""
    already: bool = False
    warning: str = ""


class ServerState:
    """`addresses` are those on the home network that the app listens at. `listen_at` adds one."""

    def __init__(self, app: AppState, port: int, keys: Keys, listen_at: Callable[[str], None]) -> None:
        self.app, self.port, self.keys = app, port, keys
        self.tv_code = fresh_tv_code()
        self.addresses: list[str] = []
        self._listen_at = listen_at
        app.on_open = self.leave_note

    def leave_note(self) -> None:
        """Without it, a restart only changes the links."""
        book = self.app.session.path.name if self.app.session else ""
        running = Running(self.port, self.keys, os.getpid(), psutil.Process().create_time(), book)
        with suppress(CardsheetError):
            Running.notes(self.app.folder).write(running)

    def link(self, role: Role, address: str | None = None) -> str:
        """The host's link never leaves this computer."""
        address = address or (self.addresses[0] if self.addresses and role < Role.HOST else network.LOOPBACK)
        return f"http://{address}:{self.port}/?{urlencode({'key': self.keys.of(role)})}"

    @property
    def links(self) -> Links:
        return Links(self.link(Role.HOST), self.link(Role.PLAY), self.link(Role.WATCH))

    def started(self, warning: str, *, already: bool = False) -> Started:
        return Started(self.links, bool(self.addresses), self.tv_code, already, warning)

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
        self.app.join_link = self.link(Role.PLAY)
        self.app.broadcast.announce()

    def change_keys(self) -> None:
        self.keys, self.tv_code = Keys.fresh(), fresh_tv_code()
        self.leave_note()
        self.app.join_link = self.link(Role.PLAY) if self.addresses else ""
        self.app.keys_changed += 1
        self.app.broadcast.announce()
