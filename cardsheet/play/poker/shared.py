"""The poker table that several phones share.

Nothing here waits for the disk. Whoever runs the table saves the hand that `to_save` gives, says when it has
`landed`, and calls `keep_up` with each new season. Meanwhile the next hand is dealt, as if it were saved.
"""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from cardsheet.actions.pipeline import Outcome
from cardsheet.errors import CardsheetError, InputError
from cardsheet.play.poker.dealing import deal_next, next_dealer, poker_in, resting, revived, under_way
from cardsheet.play.poker.hand import HandInPlay, KeptHand, Push
from cardsheet.play.touches import WORKBOOK, Revisions, Tap, Touches, check_unseen, touch
from cardsheet.season.model import Season
from cardsheet.season.poker.faults import PokerFault
from cardsheet.season.poker.lookup import night_numbered
from cardsheet.season.poker.model import PlayedNight
from cardsheet.store.access import Location


class KeptPoker(Struct):
    """What outlasts a restart: the `hands` that are finished or begun, and the latest taps."""

    hands: list[KeptHand] = []
    touched: Touches = {}
    taps: list[str] = []
    dealer: str | None = None


class LandedHand(NamedTuple):
    """A hand that is in the workbook. `step` undoes it, if it was saved since the app started."""

    number: int
    played: HandInPlay
    step: str = ""
    where: Location | None = None


class SharedTable:
    """`current` is None while nobody can be dealt in, and `stalled` then says why.

    `trouble` is why the first of the `unsaved` hands could not be saved. The table is `paused` during an
    undo. `news` is what the last line typed for the ledger did, until the poker changes again.
    """

    def __init__(self, season: Season, revisions: Revisions, kept: KeptPoker | None = None) -> None:
        kept = kept or KeptPoker()
        self.season, self.revisions, self.touched, self.dealer = season, revisions, kept.touched, kept.dealer
        revisions.taps = list(dict.fromkeys([*revisions.taps, *kept.taps]))
        hands = [hand for hand in map(revived, kept.hands) if hand]
        self.unsaved = [hand for hand in hands if hand.is_over]
        self.current = next((hand for hand in hands if not hand.is_over), None)
        self.last: LandedHand | None = None
        self.stalled: InputError | None = None
        self.trouble: CardsheetError | None = None
        self.paused = False
        self.news: list[str] = []
        self._note_saved()
        if not self.begun:
            self._deal()

    @property
    def night(self) -> PlayedNight | None:
        return self.season.evenings[-1] if self.season.evenings else None

    @property
    def begun(self) -> bool:
        return self.current is not None and self.current.begun

    @property
    def resting(self) -> list[str]:
        return resting(self.night, self.current) if self.night and self.current else []

    @property
    def just_ended(self) -> HandInPlay | None:
        """The hand before, until the next is begun."""
        ended = self.unsaved[-1] if self.unsaved else self.last.played if self.last else None
        return None if self.begun else ended

    def kept(self) -> KeptPoker:
        hands = [hand.kept for hand in (*self.unsaved, self.current) if hand and hand.begun]
        return KeptPoker(hands, self.touched, self.revisions.taps, self.dealer)

    def to_save(self) -> HandInPlay | None:
        return self.unsaved[0] if self.unsaved and not self.trouble else None

    def push(self, tap: Tap, push: Push) -> None:
        hand = self._hand_for(tap)
        hand.push(push)
        self._touch(tap.author)
        if hand.is_over:
            self.unsaved.append(hand)
            self.dealer = None
            self._deal()

    def take_back(self, tap: Tap) -> None:
        hand = self._hand_for(tap)
        if not hand.begun:
            what = "nothing has been entered in this hand."
            raise InputError(what, "Undo opens the last one again.", kind=PokerFault.NOTHING_TO_TAKE_BACK)
        hand.pop()
        self._touch(tap.author)
        if not hand.begun:
            self._deal()  # for anyone who came during it

    def misdeal(self) -> None:
        """Throw the hand in. The same player deals again."""
        self.dealer = self.current.dealer if self.current else None
        self._touch(WORKBOOK)
        self._deal()

    def choose_dealer(self, player: str) -> None:
        self.check_between_hands()
        self.current, self.dealer, self.stalled = self._dealt(player), player, None
        self._touch(WORKBOOK)

    def check_between_hands(self) -> None:
        if self.begun:
            raise under_way()

    def reopen(self, tap: Tap, hand: HandInPlay) -> None:
        """Lay out a hand that is not in the workbook, without its last answer: that is the likeliest slip."""
        if hand in self.unsaved:
            self.unsaved.remove(hand)
            self.trouble = self.trouble if self.unsaved else None
        hand.pop()
        self.current, self.dealer, self.last, self.stalled = hand, hand.dealer, None, None
        self._touch(tap.author)

    def note_seen(self, tap: Tap) -> None:
        """The new deal that a typed line led to is no surprise to its author, who may tap straight on."""
        self.touched.pop(WORKBOOK, None)
        self._touch(tap.author)

    def drop_unsaved(self, tap: Tap) -> None:
        """Give up the hand that could not be saved."""
        if self.trouble:
            self.unsaved, self.trouble = self.unsaved[1:], None
            self._touch(tap.author)
            if not self.begun:
                self.dealer = None
                self._deal()

    def landed(self, hand: HandInPlay, number: int, outcome: Outcome) -> None:
        """`hand` was saved from here. `keep_up` has seen that already, unless a player has been renamed."""
        self.last = LandedHand(number, hand, outcome.step, outcome.saved)
        if hand in self.unsaved:
            self.unsaved.remove(hand)
            if not self.begun:
                self.dealer = None
                self._deal()

    def keep_up(self, season: Season) -> None:
        changed, was = poker_in(season.facts) != poker_in(self.season.facts), self.night
        self.season = season
        if not changed:
            return
        self.news = []
        if not self._note_saved() and was and self.night:
            self.dealer = next_dealer(self.dealer, was, self.night)
        if self.last and self._number_of(self.last.played) is None:
            self.last = None
        if not self.begun:
            shown = self.current.hand.players if self.current else ()
            self._deal()
            if shown != (self.current.hand.players if self.current else ()):
                self._touch(WORKBOOK)

    def _note_saved(self) -> bool:
        """A hand is saved once the workbook has it, whether or not word of that came before a restart."""
        waiting = len(self.unsaved)
        while self.unsaved and (number := self._number_of(self.unsaved[0])):
            self.last, self.trouble = LandedHand(number, self.unsaved.pop(0)), None
        return len(self.unsaved) < waiting

    def _number_of(self, hand: HandInPlay) -> int | None:
        night = next((each for each in self.season.evenings if each.number == hand.kept.night), None)
        return hand.number_in(night) if night else None

    def _hand_for(self, tap: Tap) -> HandInPlay:
        check_unseen(tap, self.touched)
        if self.paused:
            raise InputError("the last hand is being opened again.", "Tap again in a moment.")
        if self.current is None:
            raise self.stalled or InputError("nobody is dealt in.")
        return self.current

    def _touch(self, author: str) -> None:
        touch(self.touched, author, self.revisions.advance())

    def _deal(self) -> None:
        ready = self.night.ledger.ready if self.night else ()
        try:
            self.current, self.stalled = self._dealt(self.dealer if self.dealer in ready else None), None
            self.dealer = self.current.dealer
        except InputError as error:
            self.current, self.dealer, self.stalled = None, None, error

    def _dealt(self, dealer: str | None) -> HandInPlay:
        facts = self.season.facts
        night_numbered(facts, None)  # refuses a workbook with no poker
        return deal_next(self.season.evenings[-1], facts, dealer, self.unsaved, asks_at_fold=True)
