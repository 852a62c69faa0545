"""Nobody touches the computer while phones play, so it would fall asleep and take the table with it."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from wakepy import keep

from cardsheet.web.desktop.state import ServerState

IDLE_SECONDS = 30 * 60
"""The app may be left running for days, so the computer may sleep once nothing has happened for this long."""


async def stay_awake(server: ServerState) -> None:
    """Runs until it is cancelled. It does nothing until phones have been invited."""
    broadcast = server.app.broadcast
    while True:
        if server.addresses:
            with keep.running(on_fail="pass"), suppress(TimeoutError):
                while True:
                    await asyncio.wait_for(broadcast.next_change(), IDLE_SECONDS)
        await broadcast.next_change()
