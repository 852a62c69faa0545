"""A hand's result, worked out and checked from one row of facts for each player.

Rows run clockwise from the dealer's left, so the dealer is last. A seat is a place in that order, from 0.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cardsheet.cards import Card
from cardsheet.errors import InputError, RuleError
from cardsheet.poker.pots import Pot, leaders, make_pots, uncalled
from cardsheet.poker.rules import PokerRules
from cardsheet.poker.scoring import Scorecard, score
from cardsheet.poker.seats import check_players
from cardsheet.poker.stacks import PERIODS, Stacks, parse_stacks, plainly_fit
from cardsheet.words import listed

Chips = Sequence[int | None]
"""What each seat had in front of it before the hand; None where nobody is counting."""
_MATCH_OR_ALL_IN = "a player still in has matched every bet, or is all-in"


@dataclass(frozen=True, slots=True)
class SeatRow:
    """`put_in` is every chip pushed in, ante and overtime fee included; None if only scores are kept."""

    player: str
    stacks: Stacks = field(default_factory=Stacks)
    put_in: int | None = None
    folded: bool = False

    def fee(self, rules: PokerRules) -> int:
        """What was paid for overtime."""
        return rules.fee if self.stacks.bought else 0

    def stake(self, rules: PokerRules) -> int:
        """The ante and bets: what the others have to match."""
        return 0 if self.put_in is None else self.put_in - self.fee(rules)


class HandField(StrEnum):
    PLAYER = "Player"
    CARDS = "Cards"
    PUT_IN = "Put in"
    FOLDED = "Folded"


class HandProblem(NamedTuple):
    """A fault, with the row and column to blame."""

    seat: int
    fact: HandField
    error: InputError


class SeatResult(NamedTuple):
    """`won` comes from the pots, and `returned` is an uncalled bet."""

    row: SeatRow
    scorecard: Scorecard
    won: int
    returned: int

    @property
    def net(self) -> int:
        return self.won + self.returned - (self.row.put_in or 0)


@dataclass(frozen=True)
class HandOutcome:
    """`winners` are the seats that finished top; others may still have won a side pot."""

    results: tuple[SeatResult, ...]
    winners: tuple[int, ...]
    pots: tuple[Pot, ...]

    @property
    def nets(self) -> tuple[int, ...]:
        return tuple(result.net for result in self.results)

    @property
    def has_money(self) -> bool:
        return self.results[0].row.put_in is not None

    @property
    def showdown(self) -> bool:
        return not self.declared and sum(not result.row.folded for result in self.results) > 1

    @property
    def declared(self) -> bool:
        """Whether all that is known is who won how much."""
        return _is_declared([result.row for result in self.results])

    def tell(self) -> tuple[str, ...]:
        """The result in sentences."""
        names = [result.row.player for result in self.results]
        top = listed([names[seat] for seat in self.winners])
        points = self.results[self.winners[0]].scorecard.total
        verb = "tie on" if len(self.winners) > 1 else "wins with"
        lines = [f"{top} {verb} {points}." if self.showdown else f"{top} wins as the last player in."]
        if self.declared:
            lines = [f"{top} {'win' if len(self.winners) > 1 else 'wins'}."]
        for at, pot in enumerate(self.pots):
            title = f"Side pot {at}" if at else "Main pot" if len(self.pots) > 1 else "Pot"
            shares = zip(pot.winners, pot.shares, strict=True)
            paid = ", ".join(f"{share:,} to {names[seat]}" for seat, share in shares)
            lines.append(f"{title}: {paid}.")
        lines += [f"Uncalled: {r.returned:,} back to {r.row.player}." for r in self.results if r.returned]
        return tuple(lines)


def decide(rows: Sequence[SeatRow], rules: PokerRules, chips: Chips | None = None) -> HandOutcome:
    """The result of a finished hand. Raises the first of its `problems`."""
    for problem in problems(rows, rules, chips):
        raise problem.error
    cards = [score(row.stacks, rules) for row in rows]
    if _is_declared(rows):
        taken = [row.stacks.won or 0 for row in rows]
        takers = tuple(seat for seat, chips in enumerate(taken) if chips)
        whole = Pot(sum(taken), takers, tuple(filter(None, taken)))
        return HandOutcome(tuple(map(SeatResult, rows, cards, taken, [0] * len(rows))), takers, (whole,))
    scores = {seat: cards[seat].total for seat, row in enumerate(rows) if not row.folded}
    stakes = [row.stake(rules) for row in rows]
    returned = uncalled(stakes)
    fees = sum(row.put_in or 0 for row in rows) - sum(stakes)
    pots = make_pots([stake - back for stake, back in zip(stakes, returned, strict=True)], fees, scores)
    won = [0] * len(rows)
    for pot in pots:
        for seat, share in zip(pot.winners, pot.shares, strict=True):
            won[seat] += share
    return HandOutcome(tuple(map(SeatResult, rows, cards, won, returned)), leaders(scores), pots)


def problems(rows: Sequence[SeatRow], rules: PokerRules, chips: Chips | None = None) -> list[HandProblem]:
    """Everything that stops these rows from being a finished hand.

    Without `chips`, a player still in who put in less than the others is taken to be all-in.
    """
    try:
        rules.check_table(len(rows))
        check_players([row.player for row in rows])
    except InputError as error:
        return [HandProblem(max(0, len(rows) - 1), HandField.PLAYER, error)]
    if all(row.folded for row in rows):
        nobody = RuleError("everyone has folded.", "the last player left wins, so does not fold")
        return [HandProblem(len(rows) - 1, HandField.FOLDED, nobody)]
    if _is_declared(rows):
        return list(_declared_problems(rows, chips))
    found = list(_card_problems(rows, rules))
    given = [row for row in rows if row.put_in is not None]
    if given:
        held = chips or [None] * len(rows)
        unmatched = dict(_match_faults(rows, rules, held)) if len(given) == len(rows) else {}
        for seat, row in enumerate(rows):
            if fault := amount_fault(row, rules, None) or unmatched.get(seat):
                found.append(HandProblem(seat, HandField.PUT_IN, fault))
    return found


def amount_fault(row: SeatRow, rules: PokerRules, held: int | None) -> RuleError | None:
    """What is wrong with one player's amount, whatever the others put in."""
    if row.put_in is None:
        return RuleError(f"what {row.player} put in is missing.", "give it for everyone, or for nobody")
    if held is not None and row.put_in > held:
        return _overspent(row, held)
    # Someone all-in for less than the ante could neither fold nor buy overtime.
    least = rules.ante if row.folded or row.stacks.bought else min(rules.ante, 1)
    if row.stake(rules) < least:
        owed = f"the ante of {rules.ante:,}"
        if row.stacks.bought:
            owed += f" and the overtime fee of {rules.fee:,}"
        return RuleError(f"{row.player} put in {row.put_in:,}, less than {owed}.", "count every chip put in")
    return None


def _match_faults(
    rows: Sequence[SeatRow], rules: PokerRules, chips: Chips
) -> Iterator[tuple[int, RuleError]]:
    """Each seat whose amount does not fit the others', once all of them are given."""
    stakes = [row.stake(rules) for row in rows]
    top = max(stake for stake, row in zip(stakes, rows, strict=True) if not row.folded)
    aside = " (overtime fees aside)" if any(row.stacks.bought for row in rows) else ""
    for seat, (row, stake, held) in enumerate(zip(rows, stakes, chips, strict=True)):
        put_in, short = row.put_in or 0, max(top, rules.ante) - stake
        if stake > top:
            what = f"{row.player} folded, yet put in more than anyone still in{aside}."
            yield seat, RuleError(what, "check the amounts, and who folded")
        elif held is not None and put_in - uncalled(stakes)[seat] > held:
            yield seat, _overspent(row, held)
        elif held is not None and not row.folded and put_in < held and short > 0:
            yield (
                seat,
                RuleError(f"{row.player} is {short:,} short{aside}, with chips to spare.", _MATCH_OR_ALL_IN),
            )


def shortfall(rows: Sequence[SeatRow], rules: PokerRules, chips: Chips) -> RuleError | None:
    """A clash among the amounts given so far, which the rest cannot put right."""
    given = [(row, held) for row, held in zip(rows, chips, strict=True) if row.put_in is not None]
    top, _ = max(given, key=lambda entry: entry[0].stake(rules))
    for row, held in given:
        short = top.stake(rules) - row.stake(rules)
        if short > 0 and not row.folded and held is not None and (row.put_in or 0) < held:
            what = f"{row.player} is {short:,} short of {top.player}'s {top.put_in:,}, with chips to spare."
            return RuleError(what, _MATCH_OR_ALL_IN)
    return None


def _is_declared(rows: Sequence[SeatRow]) -> bool:
    return any(row.stacks.won is not None for row in rows)


def _declared_problems(rows: Sequence[SeatRow], chips: Chips | None) -> Iterator[HandProblem]:
    for seat, (row, held) in enumerate(zip(rows, chips or [None] * len(rows), strict=True)):
        if row.stacks.won is None and row.stacks != Stacks():
            mixed = RuleError(
                f"{row.player} has cards, in a hand that says who won.", "give one or the other"
            )
            yield HandProblem(seat, HandField.CARDS, mixed)
        elif row.put_in is None:
            missing = RuleError(f"what {row.player} put in is missing.", "give it for everyone")
            yield HandProblem(seat, HandField.PUT_IN, missing)
        elif held is not None and row.put_in > held:
            yield HandProblem(seat, HandField.PUT_IN, _overspent(row, held))
    won, put_in = sum(row.stacks.won or 0 for row in rows), sum(row.put_in or 0 for row in rows)
    if won != put_in or not won:
        unequal = RuleError(f"{won:,} is won, and {put_in:,} put in.", "the winners take all that is put in")
        yield HandProblem(len(rows) - 1, HandField.PUT_IN, unequal)


def _overspent(row: SeatRow, held: int) -> RuleError:
    return RuleError(
        f"{row.player} put in {row.put_in:,} but had only {held:,}.",
        "record any rebuy, or count the chips, first",
    )


def _card_problems(rows: Sequence[SeatRow], rules: PokerRules) -> Iterator[HandProblem]:
    seen: list[Card] = []
    showdown = sum(not row.folded for row in rows) > 1
    spare = rules.spare_stacks(len(rows))
    doubtful = not plainly_fit([row.stacks for row in rows], rules)
    for seat, row in enumerate(rows):
        try:
            if doubtful:
                parse_stacks(str(row.stacks), rules, seen)
        except InputError as error:
            yield HandProblem(seat, HandField.CARDS, error.at(row.player))
        seen += row.stacks.cards
        if row.stacks.bought and (spare := spare - 1) < 0:
            what = f"the pack had too few cards left for {row.player}'s overtime."
            hint = f"{len(rows)} players leave enough for {rules.spare_stacks(len(rows))}"
            yield HandProblem(seat, HandField.CARDS, RuleError(what, hint))
        if showdown and not row.folded and row.stacks.to_come:
            what = f"{row.player}'s {PERIODS[len(row.stacks.quarters)]} is missing."
            yield HandProblem(seat, HandField.CARDS, RuleError(what, "give its cards, or say who folded"))
