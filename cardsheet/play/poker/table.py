"""The poker table for one person at a keyboard: the hand in play and its dealer, on an open workbook."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from typing import NamedTuple

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.poker.record import NightChange
from cardsheet.actions.undo import undo_step
from cardsheet.errors import InputError
from cardsheet.play.poker.dealing import (
    check_may_interrupt,
    deal_next,
    next_dealer,
    poker_in,
    revived,
    save_edit,
    under_way,
)
from cardsheet.play.poker.hand import HandInPlay, KeptHand, Push, PushKind
from cardsheet.play.poker.snapshot import HandSnapshot, snapshot_of
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.poker.hand import Hand
from cardsheet.season.poker import lines
from cardsheet.season.poker.entry import NightEditor, next_hand
from cardsheet.season.poker.faults import PokerFault
from cardsheet.season.poker.lookup import night_numbered, player_named
from cardsheet.store.scratch import Scratch


class _SavedHand(NamedTuple):
    """What `pop` needs to open a hand again. `step` is its name in the undo history."""

    step: str
    played: HandInPlay


class PokerTable:
    """The latest night, being played. The push that ends a hand saves it, returns that change, and deals.

    A push that is refused, or cannot be saved, changes nothing. `hand` is None while nobody can be dealt in,
    and `stalled` then says why. A `dealer` who has been dealt the pack keeps it, whoever arrives.
    `left_over` is a hand that was not finished last time.
    """

    def __init__(self, workbook: OpenWorkbook, *, asks_at_fold: bool = False) -> None:
        self.workbook, self._asks_at_fold = workbook, asks_at_fold
        night_numbered(workbook.season.facts, None)
        self._facts, self.night = workbook.season.facts, workbook.season.evenings[-1]
        self.stalled: InputError | None = None
        self.dealer: str | None = None
        self._played: HandInPlay | None = None
        self._saved: _SavedHand | None = None
        self._scratch = Scratch(workbook.path, "poker-prompt", list[KeptHand])
        self.left_over = next(filter(None, map(revived, self._scratch.read() or ())), None)
        self._deal()
        workbook.listen(lambda _outcome: self._follow_workbook())

    @property
    def hand(self) -> Hand | None:
        return self._played.hand if self._played else None

    @property
    def hand_number(self) -> int:
        return next_hand(self._facts)

    @property
    def said(self) -> list[str]:
        """Each push of the unfinished hand, in words. It is empty between hands."""
        return self._played.said if self._played else []

    @property
    def can_resume(self) -> bool:
        """Not if a hand has been recorded or a night started since: it may well have been this one."""
        kept = self.left_over.kept if self.left_over else None
        return kept is not None and (kept.night, kept.number) == (self.night.number, self.hand_number)

    def in_play(self) -> HandInPlay:
        if self._played is None:
            raise self.stalled or InputError("nobody is dealt in.")
        return self._played

    def snapshot(self) -> HandSnapshot:
        return snapshot_of(self.in_play().now)

    def resume(self) -> None:
        if not (self.left_over and self.can_resume):
            raise InputError("there is no half-played hand to carry on with.", "Start the next.")
        self._played, self.left_over = self.left_over, None
        self.dealer, self.stalled = self._played.dealer, None

    def parse_line(self, line: str) -> Hand:
        """The hand as `push_line` would leave it."""
        return self.in_play().after(Push(PushKind.LINE, line)).hand

    def push_line(self, line: str) -> NightChange | None:
        return self.push(Push(PushKind.LINE, line))

    def push(self, push: Push) -> NightChange | None:
        played = self.in_play()
        played.push(push)
        if not played.is_over:
            self._keep(played)
            return None
        try:
            saved = save_edit(self.workbook, played.write_to, played.kept.night)
        except BaseException:
            played.pop()
            raise
        self._keep(None)
        self.dealer, self._saved = None, _SavedHand(saved.outcome.step, played)
        self._deal()
        return saved

    def pop(self) -> str:
        """Take back the last push, and say what it was. Between hands, this unsaves the one just played."""
        if not self.said:
            self._reopen()
        played = self.in_play()
        said = played.pop()
        self._keep(played)
        return said

    def misdeal(self) -> None:
        """Throw the hand in. Nothing is recorded, and the same player deals again."""
        self.dealer = self.in_play().dealer
        self._keep(None)
        self._deal()

    def choose_dealer(self, name: str) -> None:
        self._check_between_hands()
        self._start(player_named(self._facts, name).name)

    def change(self, edit: Callable[[NightEditor], object]) -> NightChange:
        """Save anything that happens between hands."""
        self._check_between_hands()
        return save_edit(self.workbook, edit)

    def record_line(self, line: str) -> NightChange:
        """Save a whole hand, or an event such as `rebuy Ann 100`, which in a hand counts from the next."""
        if self.said:
            check_may_interrupt(line)
        return save_edit(
            self.workbook, lambda editor: lines.perform(editor, line, dt.date.today(), self.dealer)
        )

    def undo(self, step: str | None = None, *, confirm: bool = False) -> Outcome:
        """Take back the workbook's last change, or the one named."""
        self._check_between_hands()
        return self.workbook.change(lambda path: undo_step(path, step, confirm=confirm))

    def _keep(self, played: HandInPlay | None) -> None:
        """Note the unfinished hand, for the next start."""
        self.left_over = None
        self._scratch.write([played.kept] if played and played.begun else [])

    def _reopen(self) -> None:
        if self._saved:
            self.workbook.refresh()  # which forgets the hand if any poker has been recorded since
        if not (saved := self._saved):
            raise InputError(
                "nothing has been entered in this hand.",
                "A saved change can be undone instead.",
                kind=PokerFault.NOTHING_TO_TAKE_BACK,
            )
        self.undo(saved.step)
        self._played, self.dealer, self.stalled = saved.played, saved.played.dealer, None

    def _follow_workbook(self) -> None:
        season, was = self.workbook.season, self.night
        if poker_in(season.facts) == poker_in(self._facts) and self.hand:
            return
        self._saved, self._facts = None, season.facts
        self.night = season.evenings[-1] if season.evenings else was
        self.dealer = next_dealer(self.dealer, was, self.night)
        if not self.said:
            self._deal()

    def _deal(self) -> None:
        self._played = None
        try:
            night_numbered(self._facts, None)  # an undo may have taken the poker out
            self._start(self.dealer if self.dealer in self.night.ledger.ready else None)
        except InputError as error:
            self.dealer, self.stalled = None, error

    def _start(self, dealer: str | None) -> None:
        self._played = deal_next(self.night, self._facts, dealer, asks_at_fold=self._asks_at_fold)
        self.dealer, self.stalled = self._played.dealer, None

    def _check_between_hands(self) -> None:
        if self.said:
            raise under_way()
