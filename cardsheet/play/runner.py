"""Where slow work runs. Nothing below the front ends starts a thread, so each supplies a runner.

A front end that has threads gives `asyncio.to_thread`, and the browser edition runs one job at a time.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Runner(Protocol):
    def __call__(self, job: Callable[[], T], /) -> Awaitable[T]: ...
