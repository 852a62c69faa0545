"""An evening at the card table: what comes next, and what is remembered only until it ends."""

from __future__ import annotations

from collections.abc import Sequence

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.record import Entered, propose_results, record_shown
from cardsheet.actions.undo import undo_step
from cardsheet.cards import Card
from cardsheet.errors import InputError
from cardsheet.play.faults import TableFault
from cardsheet.play.soccer.elsewhere import Elsewhere
from cardsheet.play.soccer.hat import Hat, hats_due
from cardsheet.play.soccer.order import RunningOrder
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.season.facts import Competition
from cardsheet.season.model import Fixture, Season, State


class Evening:
    """`out` is the cards dealt since the last shuffle, or None while the pack is not followed.

    `fixing` is a played match that is on offer again, and `entered` the numbers of tonight's matches.
    """

    def __init__(
        self, workbook: OpenWorkbook, competition: Competition | None = None, *, follow_pack: bool = False
    ) -> None:
        self.workbook = workbook
        self.order = RunningOrder(workbook.season, competition)
        self.out: list[Card] | None = [] if follow_pack else None
        self.fixing: Fixture | None = None
        self.entered: list[int] = []
        self.hat: Hat | None = None
        self.elsewhere = Elsewhere()
        self._put_off: list[Hat] = []
        self._out_before: dict[int, list[Card]] = {}
        workbook.listen(self._keep_up)

    @property
    def season(self) -> Season:
        return self.workbook.season

    def on_offer(self) -> list[Fixture]:
        """The fixtures that can be dealt together now, the next one first."""
        if self.fixing:
            return [self.fixing]
        upcoming, not_ours = self.order.upcoming(), self.elsewhere.to_deal(self.season)
        return [*upcoming[:1], *(fixture for fixture in upcoming[1:] if fixture.number not in not_ours)]

    def last_played(self) -> Fixture:
        """The last one entered this evening, or else the last in playing order."""
        played = {fixture.number: fixture for fixture in self.order.fixtures if fixture.state is State.PLAYED}
        if not played:
            raise InputError("no match has been played yet.", "Deal the first.", kind=TableFault.NONE_PLAYED)
        tonight = [number for number in self.entered if number in played]
        return played[(tonight or list(played))[-1]]

    def save(
        self,
        results: Sequence[Entered],
        out: Sequence[Card] = (),
        *,
        confirm: bool = False,
        at_once: bool = False,
    ) -> Outcome:
        """Save these as one change. `out` is what is out of the pack after them, if it is followed.

        With `at_once`, see `OpenWorkbook.change_at_once`.
        """
        following = None if self.fixing else self.out
        if at_once:
            outcome = self.workbook.change_at_once(
                lambda season: propose_results(season, results), confirm=confirm
            )
        else:
            outcome = self.workbook.change(lambda path: record_shown(path, results, confirm=confirm))
        if following is not None:
            self._out_before[results[0][0].number], self.out = following, list(out)
        self.fixing = None
        self.entered += outcome.meant
        self.elsewhere.dealt.difference_update(outcome.meant)
        return outcome

    def deal_elsewhere(self) -> Outcome | None:
        """Let the virtual pack play up to our next match, if it has been asked to."""
        action = self.elsewhere.due(self.season, self.order.competition, self.order.passed)
        if action is None:
            return None
        outcome = self.workbook.change(action)
        self.elsewhere.landed(outcome)
        return outcome

    def undo(self, step: str | None = None, *, skip: bool = False, confirm: bool = False) -> Outcome:
        """Take back the last change, or a named one. Its matches come next, and their cards go back."""
        outcome = self.workbook.change(lambda path: undo_step(path, step, skip=skip, confirm=confirm))
        self.fixing = None
        if reopened := [fixture for fixture in self.order.ready() if fixture.number in outcome.meant]:
            self.order.go_to(reopened[0].number)
            self.entered = [number for number in self.entered if number not in outcome.meant]
            if self.out is not None:
                self.out = self._out_before.pop(reopened[0].number, [])
        return outcome

    def shuffle(self) -> None:
        """Every card is back in the pack, and an undo must not take any out again."""
        self.out = []
        self._out_before.clear()

    def hat_due(self) -> Hat | None:
        """The lots or the draw to make now, with any names that are out of it already."""
        if self.fixing:
            return None
        due = hats_due(self.order)
        if self.on_offer():
            due = [hat for hat in due if not any(map(hat.is_for, self._put_off))]
        if not (due and self.hat and due[0].is_for(self.hat)):
            self.hat = due[0] if due else None
        return self.hat

    def put_off(self, hat: Hat) -> None:
        """Leave a draw until nothing else can be played."""
        if not self.on_offer():
            raise InputError(
                "nothing can be played until this is drawn.",
                "Draw it, or stop here.",
                kind=TableFault.NOTHING_ELSE,
            )
        self._put_off.append(hat)

    def _keep_up(self, _: Outcome | None) -> None:
        self.order.season = self.season
        if self.fixing:
            now = self.season.fixture(self.fixing.number)
            self.fixing = now if now and now.state is State.PLAYED else None
