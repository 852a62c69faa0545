"""What Python asks of the browser. `worker` is the module that worker.js provides."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import worker
from pyodide.ffi import JsException, to_js

from cardsheet.errors import CardsheetError

T = TypeVar("T")
FOLDER = Path("/seasons")
_storing = asyncio.Lock()


async def stored(job: Callable[[], T], /) -> T:
    """The app's runner. A job is over only once the browser has stored all that it wrote, or none of it."""
    async with _storing:
        await asyncio.sleep(0)  # so that an answer which is ready goes out first
        try:
            return job()
        finally:
            if not await worker.store():
                hint = "Save a copy of the season, and make room on this device."
                raise CardsheetError("the browser would not store that, so nothing has changed.", hint)


def ask(path: str, data: bytes = b"") -> bytes:
    """Fetch one of the edition's files, or have the page do a job, and wait for the answer."""
    try:
        return bytes(worker.ask(path, to_js(data)).to_bytes())
    except JsException as error:
        what = "a part of cardsheet that this needs could not be loaded."
        hint = "Try again when you are online. If you are, close cardsheet and open it again."
        raise CardsheetError(what, hint) from error
