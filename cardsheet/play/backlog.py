"""Changes that were queued so that nobody had to wait, and the thread that writes them into the workbook."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import NamedTuple

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.saving.deferred import write_queue

_LULL_SECONDS = 0.2
"""Lines that are pasted come sooner than this, and are written together."""


class Attempt(NamedTuple):
    """What came of trying to write this many changes."""

    changes: int
    result: Outcome | Exception


class Backlog:
    """`steps` are those not written yet. Call `stop` before adding to them, or touching the workbook."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.steps: list[str] = []
        self._timer: threading.Timer | None = None
        self._attempt: Attempt | None = None

    def start(self) -> None:
        """Write them in the background, after a lull."""
        if self.steps:
            self._timer = threading.Timer(_LULL_SECONDS, self._write)
            self._timer.start()

    def stop(self, *, finish: bool) -> Attempt | None:
        """Wait for any write that has begun, or with `finish` see that one is made, and say how it went."""
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        if finish and self.steps:
            self._write()
        attempt, self._attempt, self._timer = self._attempt, None, None
        return attempt

    def _write(self) -> None:
        """After a failure they are like any others in the queue, which every later change tries to write."""
        steps, self.steps = self.steps, []
        try:
            self._attempt = Attempt(len(steps), write_queue(self.path, steps))
        except Exception as error:
            self._attempt = Attempt(len(steps), error)
