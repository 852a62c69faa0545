"""Telling what came of the writes that the prompt did not wait for, and of the workbook's problems."""

from __future__ import annotations

from rich.text import Text

from cardsheet.actions.pipeline import Outcome
from cardsheet.cli.output.messages import asides, problem_lines, queued_note
from cardsheet.cli.output.printing import working
from cardsheet.cli.prompt.prompter import Prompter
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError
from cardsheet.play.session import Session

_EARLIER_IS_SAFE = "What was entered before that is safe in a queue beside the workbook, and counts."


class Writes:
    """Each problem, and each reason for queueing, is told once, and not after every match or hand."""

    def __init__(self, screen: Prompter, session: Session) -> None:
        self._screen, self._session = screen, session
        self._untold: list[Outcome | CardsheetError] = []
        self._told: set[str] = set()
        session.on_write = self._untold.append
        if session.queued:
            screen.note(queued_note(session.queued, session.path))
        self.tell()

    def read_again(self) -> None:
        with working("Reading"):
            self._screen.wait(self._session.refresh())
        self.tell()

    def finish(self) -> None:
        """Wait for the workbook to be written."""
        with working("Saving"):
            self._screen.wait(self._session.flush())
        self.tell()

    def after(self, outcome: Outcome) -> None:
        """A person need not wait for the write. A pipe does, and so stops at any failure."""
        self.tell()
        self._tell_asides(outcome)
        if not self._screen.interactive:
            self.finish()

    def tell(self) -> None:
        while self._untold:
            written = self._untold.pop(0)
            if isinstance(written, Outcome):
                self._tell_asides(written, _EARLIER_IS_SAFE)
            elif self._screen.interactive:
                self._screen.note(Text(worded(written), "red"), _EARLIER_IS_SAFE)
            else:
                self._screen.note(_EARLIER_IS_SAFE)
                raise written
        self._screen.note(*problem_lines([p for p in self._session.problems if self._is_new(str(p))]))

    def _tell_asides(self, outcome: Outcome, *if_queued: str) -> None:
        if not outcome.is_queued:
            self._screen.note(*asides(outcome))
            return
        fresh = [line for line in (*asides(outcome), *if_queued) if self._is_new(line)]
        self._screen.note(*fresh or ["Queued beside the workbook."])

    def _is_new(self, line: str) -> bool:
        is_new = line not in self._told
        self._told.add(line)
        return is_new
