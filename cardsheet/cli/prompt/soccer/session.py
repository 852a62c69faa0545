"""An evening at the prompt: makes its changes, and prints what came of each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.record import Entered
from cardsheet.cards import Card
from cardsheet.cli.output.messages import SAFE_IN_THE_QUEUE, asides, confirmed, problem_lines
from cardsheet.cli.output.printing import working
from cardsheet.cli.prompt.prompter import Prompter
from cardsheet.cli.prompt.soccer import news
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError
from cardsheet.play.soccer.evening import Evening
from cardsheet.play.soccer.hat import Hat
from cardsheet.season.effects import milestones, newly_ready
from cardsheet.words import plural, sentence


class Session:
    def __init__(self, evening: Evening, screen: Prompter) -> None:
        self.evening, self.screen = evening, screen
        self._told: set[str] = set()

    def read_again(self) -> None:
        with working("Reading"):
            self.evening.workbook.refresh()
        self.mention_problems()

    def catch_up(self) -> None:
        with working("Saving"):
            self.evening.workbook.catch_up()
        self.mention_problems()

    def mention_problems(self) -> None:
        """Each problem in the workbook is told once, not after every match."""
        for written in self.evening.workbook.late_news():
            if isinstance(written, CardsheetError):
                self.screen.note(Text(worded(written), "red"), SAFE_IN_THE_QUEUE)
            else:
                self.screen.note(*asides(written), *([SAFE_IN_THE_QUEUE] if written.is_queued else []))
        fresh = [problem for problem in self.evening.workbook.problems if str(problem) not in self._told]
        self._told.update(map(str, fresh))
        self.screen.note(*problem_lines(fresh))

    def save(self, results: Sequence[Entered], out: list[Card]) -> None:
        """A person need not wait for the workbook to be written. A pipe does, and so hears of any failure."""
        save = partial(self.evening.save, results, out, at_once=self.screen.interactive)
        outcome = confirmed(lambda yes: save(confirm=yes), ask=self.screen.confirm)
        season = outcome.season
        played = [fixture for number in outcome.meant if (fixture := season.fixture(number))]
        self._tell(
            outcome,
            *news.results(outcome.before, season, played, plain=not self.screen.interactive),
            *news.rounds_ended(season, played, self.screen.width),
        )
        self.deal_elsewhere()

    def deal_elsewhere(self) -> None:
        """A failure here is only mentioned: what was typed is safe, and the next save tries again."""
        try:
            with working("Dealing"):
                outcome = self.evening.deal_elsewhere()
        except CardsheetError as error:
            self.screen.note(f"The other matches were not dealt. {worded(error)}")
            return
        if outcome:
            self._tell(
                outcome, *news.elsewhere(outcome.season, self.evening.elsewhere.latest, self.screen.width)
            )

    def save_draw(self, hat: Hat) -> None:
        outcome = confirmed(lambda _: self.evening.workbook.change(hat.save), ask=self.screen.confirm)
        ties = news.rounds(newly_ready(outcome.before, outcome.season))
        self._tell(outcome, Text(sentence(f"saved {outcome.what}")), *news.tables(ties, self.screen.width))
        self.deal_elsewhere()

    def undo(self, *, skip: bool = False) -> None:
        outcome = confirmed(lambda yes: self.evening.undo(skip=skip, confirm=yes), ask=self.screen.confirm)
        self._tell(outcome, Text(sentence(outcome.what)))
        if self.evening.elsewhere.was_undone_by(outcome):  # what was meant is the match before them
            try:
                self.undo(skip=skip)
            finally:
                self.deal_elsewhere()

    def farewell(self) -> str:
        told = [
            f"{plural(len({*self.evening.entered}), 'result')} saved in {self.evening.workbook.path.name}."
        ]
        if self.screen.refused:
            told.append(f"{plural(self.screen.refused, 'line')} refused.")
        if self.evening.order.left:
            told.append(f"{self.evening.order.left:,} still to play.")
        return " ".join(told)

    def _tell(self, outcome: Outcome, *lines: Text) -> None:
        titles = milestones(outcome.before, outcome.season).titles
        self.screen.show(*lines, *news.crowned(titles, plain=not self.screen.interactive))
        told = asides(outcome)
        if outcome.is_queued:
            # The reason is long, and stays the same for as long as the workbook is held.
            told = [line for line in told if line not in self._told] or ["Queued beside the workbook."]
            self._told.update(told)
        self.screen.note(*told)
        self.mention_problems()
