"""An evening at the prompt: makes its changes, and prints what came of each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.record import Entered
from cardsheet.cards import Card
from cardsheet.cli.output.messages import asides, confirmed, problem_lines
from cardsheet.cli.output.printing import working
from cardsheet.cli.prompt.prompter import Prompter
from cardsheet.cli.prompt.soccer import news
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError
from cardsheet.play.soccer.evening import Evening
from cardsheet.play.soccer.hat import Hat
from cardsheet.season.effects import milestones, newly_ready
from cardsheet.words import plural, sentence

_EARLIER_IS_SAFE = "What was entered before that is safe in a queue beside the workbook, and counts."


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
        self._tell_late_news()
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
        workbook, results = self.evening.workbook, plural(len({*self.evening.entered}), "result")
        told = [f"{results} saved in {workbook.path.name}."]
        if workbook.queued:
            waiting = plural(workbook.queued, "change")
            told = [f"{results} saved. {workbook.path.name} still has {waiting} waiting in its queue."]
        if self.screen.refused:
            told.append(f"{plural(self.screen.refused, 'line')} refused.")
        if self.evening.order.left:
            told.append(f"{self.evening.order.left:,} still to play.")
        return " ".join(told)

    def _tell(self, outcome: Outcome, *lines: Text) -> None:
        self._tell_late_news()  # first, since it is about earlier results
        titles = milestones(outcome.before, outcome.season).titles
        self.screen.show(*lines, *news.crowned(titles, plain=not self.screen.interactive))
        if outcome.is_queued:
            self._tell_why_queued(asides(outcome))
        else:
            self.screen.note(*asides(outcome))
        self.mention_problems()

    def _tell_late_news(self) -> None:
        """What came of writing the results that nobody waited for."""
        for written in self.evening.workbook.late_news():
            if isinstance(written, CardsheetError):
                self.screen.note(Text(worded(written), "red"), _EARLIER_IS_SAFE)
            elif written.is_queued:
                self._tell_why_queued([*asides(written), _EARLIER_IS_SAFE])
            else:
                self.screen.note(*asides(written))

    def _tell_why_queued(self, lines: list[str]) -> None:
        """The reason is long, and stays the same for as long as the workbook is held."""
        fresh = [line for line in lines if line not in self._told]
        self._told.update(fresh)
        self.screen.note(*fresh or ["Queued beside the workbook."])
