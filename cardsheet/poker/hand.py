"""A hand in play. It says what it wants next, and each step gives a new hand; none is ever changed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from cardsheet.cards import Card
from cardsheet.errors import InputError, RuleError
from cardsheet.poker.betting import BettingRound, cost, options, resolve
from cardsheet.poker.outcome import Chips, HandOutcome, SeatRow, amount_fault, decide, shortfall
from cardsheet.poker.pots import uncalled
from cardsheet.poker.rules import QUARTERS, Depth, PokerRules, Schedule
from cardsheet.poker.seats import check_players
from cardsheet.poker.stacks import PERIODS, Stacks, check_cards, check_points, check_size
from cardsheet.poker.steps import (
    Act,
    Choose,
    FinalScore,
    HandStep,
    Move,
    PutIn,
    Show,
    Want,
    WantAction,
    WantChoice,
    WantPutIn,
    WantStack,
)


@dataclass(frozen=True)
class Hand:
    """Start one with `Hand.deal`, and give `after` a step until `want` is None.

    Three steps need no turn: buying overtime, showing it, and folding when bets are not being recorded.
    With `asks_at_fold`, a player's total is wanted as they fold, while their chips can still be counted.
    """

    rules: PokerRules
    rows: tuple[SeatRow, ...]
    chips: tuple[int | None, ...]
    steps: tuple[HandStep, ...] = ()
    offer: int | None = None
    round: BettingRound | None = None
    rounds_opened: int = 0
    rounds_due: int = 0
    quarters_done: int = 0
    asks_at_fold: bool = False
    previous: Hand | None = field(default=None, compare=False, repr=False)

    @classmethod
    def deal(cls, players: Sequence[str], rules: PokerRules, chips: Chips | None = None) -> Hand:
        """`players` run clockwise from the dealer's left. Table stakes apply to those with `chips`."""
        rules.check_table(len(players))
        check_players(players)
        held = tuple(chips) if chips and rules.money is not Depth.SCORES else (None,) * len(players)
        rows = []
        for player, count in zip(players, held, strict=True):
            if count is not None and count < 1:
                raise RuleError(f"{player} has no chips.", "Record a rebuy, or sit them out.")
            ante = min(rules.ante, count or rules.ante)
            rows.append(SeatRow(player, put_in=ante if rules.money is Depth.ACTIONS else None))
        return cls(rules, tuple(rows), held)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(row.player for row in self.rows)

    @cached_property
    def live(self) -> tuple[int, ...]:
        """The seats that have not folded."""
        return tuple(seat for seat, row in enumerate(self.rows) if not row.folded)

    @property
    def able(self) -> tuple[int, ...]:
        """The live seats that are not all-in."""
        return tuple(seat for seat in self.live if self.behind(seat) != 0)

    @property
    def holders(self) -> tuple[int, ...]:
        """The live seats with an overtime stack that is still face down."""
        return tuple(seat for seat in self.live if self.rows[seat].stacks.overtime == ())

    @property
    def buyers(self) -> tuple[int, ...]:
        """The seats that passed on overtime, and may change their minds now."""
        want = self.want
        in_play = isinstance(want, WantAction) or (isinstance(want, WantStack) and want.period < QUARTERS)
        if isinstance(want, WantPutIn):  # the last round of betting is not over until its totals are given
            in_play = len(self.live) > 1 and all(self.rows[seat].put_in is None for seat in self.live)
        return tuple(seat for seat in self.live if self._can_buy(seat)) if in_play else ()

    @property
    def seen(self) -> tuple[Card, ...]:
        return tuple(card for row in self.rows for card in row.stacks.cards)

    @property
    def pot(self) -> int:
        return sum(row.put_in or 0 for row in self.rows)

    def behind(self, seat: int) -> int | None:
        """The chips that a player still has, if they are counted. An uncalled bet is back between rounds."""
        held = self.chips[seat]
        if held is None:
            return None
        settled = self.rules.money is Depth.ACTIONS and not self.round
        back = uncalled([row.stake(self.rules) for row in self.rows])[seat] if settled else 0
        return held - (self.rows[seat].put_in or 0) + back

    @cached_property
    def want(self) -> Want | None:
        """What comes next, or None once the hand is over."""
        folded = (seat for seat, row in enumerate(self.rows) if row.folded)
        if self.asks_at_fold and (want := self._want_put_in(folded)):
            return want
        in_play = self._want_in_play() if len(self.live) > 1 else None
        return in_play or self._want_put_in(range(len(self.rows)))

    @property
    def question(self) -> str:
        """`want` in words."""
        match self.want:
            case WantStack(seat, period):
                return f"{self.players[seat]}'s {PERIODS[period]}"
            case WantAction(seat) as want:
                return f"{self.players[seat]} to {options(want)}"
            case WantChoice(seat, fee):
                return f"{self.players[seat]} to buy overtime for {fee:,}, or pass"
            case WantPutIn(seat):
                return f"{self.players[seat]}'s total put in"
        return "nothing: the hand is over"

    def outcome(self) -> HandOutcome:
        if self.want is not None:
            raise RuleError("the hand is not over.", f"Next is {self.question}.")
        return self._decided

    @cached_property
    def _decided(self) -> HandOutcome:
        return decide(self.rows, self.rules, self.chips)

    def refusal(self, step: HandStep) -> InputError | None:
        """Why `step` is not allowed now, or None if it is."""
        try:
            self.after(step)
        except InputError as error:
            return error
        return None

    def after(self, step: HandStep) -> Hand:
        """The hand one step on, or `RuleError`. The step as recorded is the last of its `steps`."""
        want = self.want
        if want is None:
            raise RuleError("the hand is over.", "step back to change it")
        if not 0 <= step.seat < len(self.rows):
            raise RuleError(f"there is no seat {step.seat + 1}.", f"there are {len(self.rows)} players")
        if self.rows[step.seat].folded and not isinstance(step, PutIn):
            raise RuleError(f"{self.players[step.seat]} has folded.", f"next is {self.question}")
        hand, record = self._take(step, want)
        hand = replace(hand._open_round(), steps=(*self.steps, record), previous=self)
        if hand.want is None:
            hand.outcome()  # Totals that do not fit together are refused while they can still be retyped.
        return hand

    def _want_put_in(self, seats: Iterable[int]) -> WantPutIn | None:
        seat = next((seat for seat in seats if self.rows[seat].put_in is None), None)
        if seat is None or self.rules.money is not Depth.TOTALS:
            return None
        alone = self.asks_at_fold and len(self.live) == 1
        matched = [row for row in self.rows if row.put_in is not None and (alone or not row.folded)]
        if self.rows[seat].folded or not matched:
            return WantPutIn(seat, None)
        likely = max(row.stake(self.rules) for row in matched) + self.rows[seat].fee(self.rules)
        return WantPutIn(seat, min(likely, self.chips[seat] or likely))

    def _want_in_play(self) -> Want | None:
        if self.offer is not None:
            return WantChoice(self.offer, self.rules.fee)
        if self.round:
            return self.round.want(self.rules, self.behind(self.round.waiting[0]), len(self.able) > 1)
        unscored = [seat for seat in self.live if self.rows[seat].stacks.points is None]
        turned, seat = min(
            ((len(self.rows[at].stacks.quarters), at) for at in unscored), default=(QUARTERS, 0)
        )
        if turned < QUARTERS:
            return WantStack(seat, turned)
        return next((WantStack(at, QUARTERS) for at in self.live if self.rows[at].stacks.to_come), None)

    def _take(self, step: HandStep, want: Want) -> tuple[Hand, HandStep]:
        in_turn = step.seat == want.seat
        match step, want:
            case Show(overtime=True) as show, WantStack() | WantAction():
                return self._show_overtime(show, want), step
            case Show() as show, WantStack(period=period) if in_turn and period == QUARTERS:
                return self._take(replace(show, overtime=True), want)
            case Show() as show, WantStack() if in_turn:
                return self._show_quarter(show), step
            case Act() as act, WantAction() as turn if in_turn:
                act = resolve(act, turn, self.players[act.seat])
                return self._act(act, cost(act, turn)), act
            case Act(move=Move.FOLD), _ if self.rules.money is not Depth.ACTIONS:
                return self._fold_freely(step.seat), Act(step.seat, Move.FOLD)
            case Choose(buy=buy), WantChoice() if in_turn:
                return replace(self._buy(step.seat) if buy else self, offer=None), step
            case Choose(buy=True), WantStack() | WantAction() | WantPutIn() if self.rules.overtime:
                return self._buy_late(step.seat), step
            case FinalScore(points=points), WantStack() if in_turn:
                return self._final_score(step.seat, points), step
            case PutIn(chips=chips), WantPutIn() if in_turn:
                return self._put_in(step.seat, chips), step
            case Act(), _ if self.rules.money is not Depth.ACTIONS:
                raise RuleError("bets are not being recorded, only folds.", f"next is {self.question}")
        raise RuleError("that is out of turn.", f"next is {self.question}")

    def _with(self, seat: int, **changes: Any) -> Hand:
        rows = (*self.rows[:seat], replace(self.rows[seat], **changes), *self.rows[seat + 1 :])
        return replace(self, rows=rows)

    def _check(self, show: Show) -> None:
        check_size(show.cards, self.rules)
        check_cards(show.cards, self.seen)

    def _show_quarter(self, show: Show) -> Hand:
        self._check(show)
        stacks = self.rows[show.seat].stacks
        hand = self._with(show.seat, stacks=Stacks((*stacks.quarters, show.cards), stacks.overtime))
        shows_it = any(card.rank is self.rules.overtime_card for card in show.cards)
        offer = show.seat if shows_it and hand._can_buy(show.seat) else None
        due = self.rounds_due + 1 if self.rules.betting is Schedule.STACK else self.rounds_due
        return replace(hand, offer=offer, rounds_due=due)

    def _can_buy(self, seat: int) -> bool:
        stacks, behind = self.rows[seat].stacks, self.behind(seat)
        # Where only totals are kept, the ante is all that is known to have gone in.
        needed = self.rules.fee + (self.rules.ante if self.rules.money is Depth.TOTALS else 0)
        if self.round:
            needed += 1  # to take a turn in it with
        return (
            self.rules.overtime
            and not stacks.bought
            and any(card.rank is self.rules.overtime_card for card in stacks.cards)
            and sum(row.stacks.bought for row in self.rows) < self.rules.spare_stacks(len(self.rows))
            and (behind is None or behind >= needed)
        )

    def _buy_late(self, seat: int) -> Hand:
        if seat not in self.buyers:
            hint = f"it takes a {self.rules.overtime_card} on show, the fee, and cards in the pack"
            raise RuleError(f"{self.players[seat]} cannot buy overtime now.", hint)
        return self._buy(seat)

    def _final_score(self, seat: int, points: int) -> Hand:
        if self.rules.money is Depth.ACTIONS:
            raise RuleError(
                "every bet is being recorded, so the cards are needed.", f"next is {self.question}"
            )
        if self.seen:
            raise RuleError("some cards have been given already.", "give the rest, or call a misdeal first")
        check_points(points, self.rules)
        return self._with(seat, stacks=Stacks(points=points))

    def _show_overtime(self, show: Show, want: Want) -> Hand:
        stacks = self.rows[show.seat].stacks
        if stacks.overtime != ():
            what = f"{self.players[show.seat]} has no overtime stack to turn over."
            raise RuleError(what, f"next is {self.question}")
        self._check(show)
        showdown = isinstance(want, WantStack) and want.period == QUARTERS
        hand = self._with(show.seat, stacks=Stacks(stacks.quarters, show.cards))
        return hand if showdown else replace(hand, rounds_due=self.rounds_due + 1)

    def _buy(self, seat: int) -> Hand:
        row = self.rows[seat]
        put_in = None if row.put_in is None else row.put_in + self.rules.fee
        return self._with(seat, stacks=Stacks(row.stacks.quarters, ()), put_in=put_in)

    def _act(self, act: Act, paid: int) -> Hand:
        put_in = (self.rows[act.seat].put_in or 0) + paid
        hand = self._with(act.seat, put_in=put_in, folded=act.move is Move.FOLD)
        if act.move is Move.ALL_IN:
            hand = replace(hand, chips=(*self.chips[: act.seat], put_in, *self.chips[act.seat + 1 :]))
        return replace(hand, round=self.round and self.round.after(act.seat, paid, hand.able))

    def _fold_freely(self, seat: int) -> Hand:
        if len(self.live) == 1:
            raise RuleError(f"{self.players[seat]} is the last player in.", f"next is {self.question}")
        return replace(self._with(seat, folded=True), offer=None if self.offer == seat else self.offer)

    def _put_in(self, seat: int, chips: int) -> Hand:
        hand = self._with(seat, put_in=chips)
        fault = amount_fault(hand.rows[seat], self.rules, self.chips[seat])
        if fault := fault or shortfall(hand.rows, self.rules, self.chips):
            raise fault
        return hand

    def _open_round(self) -> Hand:
        """Start a round that is due. One due during another, for an overtime, waits for it to end."""
        if self.round or self.offer is not None:
            return self
        done = min(len(self.rows[seat].stacks.quarters) for seat in self.live)
        due = self.rounds_due
        if self.rules.betting is Schedule.QUARTER and done > self.quarters_done:
            due += 1
        hand = replace(self, quarters_done=done, rounds_due=0)
        if not due or self.rules.money is not Depth.ACTIONS or len(self.able) < 2:
            return hand
        opening = BettingRound((0,) * len(self.rows), self.able)
        return replace(hand, round=opening, rounds_opened=self.rounds_opened + 1, rounds_due=due - 1)
