"""Server-sent events: each open page is sent its live part again whenever that has changed."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

HEARTBEAT = 5
"""Seconds. A page that hears nothing for three times this says that it has lost the connection."""
_REST = 0.002
"""Seconds between a page's updates, for each page that is open, so that a crowd costs no more."""


class Broadcast:
    """`listeners` counts the open streams."""

    def __init__(self) -> None:
        self.listeners = 0
        self._changed = asyncio.Event()

    def announce(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def next_change(self) -> None:
        await self._changed.wait()

    async def stream(
        self, current: Callable[[], str], ending: Callable[[], str | None]
    ) -> AsyncIterator[str]:
        """Send `current()` whenever it differs, until `ending()` names an event that ends the page.

        A slow phone skips to the latest state, so nothing piles up for it.
        """
        self.listeners += 1
        try:
            sent, spoke = None, 0.0
            while (last_word := ending()) is None:
                changed, now = self._changed, current()
                if now != sent or time.monotonic() - spoke > HEARTBEAT / 2:
                    yield _event("alive", "") if now == sent else _event("show", now)
                    sent, spoke = now, time.monotonic()
                await asyncio.sleep(_REST * self.listeners)
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await changed.wait()
            yield _event(last_word, "")
        finally:
            self.listeners -= 1


def rendered_when_changed(state: Callable[[], object], render: Callable[[], str]) -> Callable[[], str]:
    """`render`, run again only when `state` has changed. Most taps change nothing on most phones."""
    shown: tuple[object, str] | None = None

    def current() -> str:
        nonlocal shown
        now = state()
        if shown is None or shown[0] != now:
            shown = now, render()
        return shown[1]

    return current


def _event(name: str, data: str) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
