"""Where slow work runs. Nothing below the front ends starts a thread, so each supplies a runner.

A front end that has threads gives `asyncio.to_thread`, and one that has none gives `inline`.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Runner(Protocol):
    def __call__(self, job: Callable[[], T], /) -> Awaitable[T]: ...


async def inline(job: Callable[[], T], /) -> T:
    await asyncio.sleep(0)  # so that an answer which is ready goes out first
    return job()
