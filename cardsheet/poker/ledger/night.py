"""A night's ledger, in chips: who is at the table, who deals next, and what each is up or down."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from cardsheet import names
from cardsheet.errors import RuleError
from cardsheet.poker.faults import LedgerFault
from cardsheet.poker.hand import Hand
from cardsheet.poker.outcome import HandOutcome, SeatResult
from cardsheet.poker.rules import PokerRules
from cardsheet.poker.seats import check_players, seat_of


class LedgerKind(StrEnum):
    BUY_IN = "buy-in"
    CASH_OUT = "cash-out"
    SIT_OUT = "sit out"
    SIT_IN = "sit in"
    COUNT = "count"


class LedgerLine(Struct, frozen=True):
    """A line of the ledger. A buy-in is also a rebuy, and it or sitting in seats a new arrival.

    A count says what a player has now, after other games between the hands.

    A cash-out without `chips` takes what the hands say. An arrival sits on the left of `beside`, or else
    of the last seat. Someone who never buys in plays on account, with no table stakes.
    """

    kind: LedgerKind
    player: str
    chips: int | None = None
    beside: str | None = None


class Status(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting out"
    LEFT = "left"


class Account(Struct, frozen=True):
    """`chips` are those in front of the player: None once a hand without amounts has moved them.

    `won` is the net of the hands, and `between` is what counts found on top of that. `miscount` is how far
    cash-outs were from what the hands and counts said.
    """

    player: str
    status: Status = Status.PLAYING
    bought: int = 0
    cashed: int = 0
    chips: int | None = 0
    won: int = 0
    miscount: int = 0
    hands: int = 0
    wins: int = 0
    between: int = 0

    @property
    def balance(self) -> int | None:
        """Up or down on the night; None until a cash-out where only scores are kept."""
        return None if self.chips is None else self.chips + self.cashed - self.bought

    @property
    def stakes(self) -> int | None:
        """The most that they can put into a hand, if there is a known limit."""
        return self.chips if self.bought else None

    @property
    def took_part(self) -> bool:
        return bool(self.hands or self.bought or self.cashed)

    @property
    def dealt_in(self) -> bool:
        return self.status is Status.PLAYING and (self.stakes is None or self.stakes > 0)


class Night(Struct, frozen=True):
    """`accounts` run clockwise. A voided hand is simply never entered, so the same player deals again."""

    accounts: tuple[Account, ...] = ()
    last_dealer: str | None = None

    @classmethod
    def of(cls, events: Iterable[LedgerLine | HandOutcome]) -> Night:
        return reduce(cls.after, events, cls())

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(account.player for account in self.accounts)

    @property
    def present(self) -> tuple[str, ...]:
        """Those who have not cashed out."""
        return tuple(account.player for account in self.accounts if account.status is not Status.LEFT)

    @property
    def ready(self) -> tuple[str, ...]:
        """Those who can be dealt in."""
        return tuple(account.player for account in self.accounts if account.dealt_in)

    def account(self, player: str) -> Account:
        return self.accounts[seat_of(player, self.players)]

    def after(self, event: LedgerLine | HandOutcome) -> Night:
        return self._enter(event) if isinstance(event, LedgerLine) else self._play(event)

    def deal(self, rules: PokerRules, dealer: str | None = None) -> Hand:
        """The next hand, with the dealer last. Whoever has no chips is left out until they rebuy.

        If the pack cannot serve everyone, those on the dealer's right sit out, so that goes round too.
        """
        start = self.players.index(self.last_dealer) + 1 if self.last_dealer else 0
        if dealer is not None:
            start = seat_of(dealer, self.players)
        seated = [account for account in self.accounts[start:] + self.accounts[:start] if account.dealt_in]
        if dealer is not None and self.accounts[start] not in seated:
            raise RuleError(
                f"{self.players[start]} is not playing, so cannot deal.", "Choose another dealer."
            )
        seated = seated[1 : rules.dealt_in(len(seated))] + seated[:1]
        return Hand.deal(
            [account.player for account in seated], rules, [account.stakes for account in seated]
        )

    @property
    def gap(self) -> int | None:
        """Chips cashed out or on the table, less those bought; None while any are uncounted."""
        balances = [account.balance for account in self.accounts]
        return None if None in balances else sum(balance or 0 for balance in balances)

    def balances(self) -> dict[str, int]:
        """Everyone's result in chips, whether or not there is a gap."""
        if waiting := [account.player for account in self.accounts if account.balance is None]:
            raise RuleError(f"there is no cash-out yet for {', '.join(waiting)}.", "Count their chips first.")
        return {account.player: account.balance or 0 for account in self.accounts}

    def check_no_gap(self) -> None:
        self.balances()
        if gap := self.gap:
            bought = sum(account.bought for account in self.accounts)
            odd = [f"{a.player} {a.miscount:+,}" for a in self.accounts if a.miscount]
            differing = f" Cash-outs that differ from the hands: {', '.join(odd)}." if odd else ""
            raise RuleError(
                f"{bought:,} chips were bought but {bought + gap:,} are counted: "
                f"{abs(gap):,} too {'many' if gap > 0 else 'few'}.{differing}",
                "Recount, look for a missing rebuy, or choose who bears the gap.",
                kind=LedgerFault.GAP,
            )

    def _with(self, account: Account) -> Night:
        return replace(
            self, accounts=tuple(account if a.player == account.player else a for a in self.accounts)
        )

    def _enter(self, entry: LedgerLine) -> Night:
        arriving = entry.kind in (LedgerKind.BUY_IN, LedgerKind.SIT_IN)
        if arriving and names.key(entry.player) not in map(names.key, self.players):
            check_players([entry.player])
            at = len(self.accounts) if entry.beside is None else seat_of(entry.beside, self.players) + 1
            seated = (*self.accounts[:at], Account(entry.player), *self.accounts[at:])
            return replace(self, accounts=seated)._enter(entry)
        account = self.account(entry.player)
        if account.status is Status.LEFT and not arriving:
            raise RuleError(f"{account.player} has already cashed out.", "Correct that cash-out instead.")
        if entry.kind is LedgerKind.BUY_IN:
            return self._with(_buy_in(account, entry.chips))
        if entry.kind is LedgerKind.CASH_OUT:
            return self._with(_cash_out(account, entry.chips))
        if entry.kind is LedgerKind.COUNT:
            return self._with(_count(account, entry.chips))
        if entry.chips:
            raise RuleError(f'"{entry.kind}" moves no chips.', "Record a buy-in or a cash-out for them.")
        return self._with(replace(account, status=Status.PLAYING if arriving else Status.SITTING_OUT))

    def _play(self, outcome: HandOutcome) -> Night:
        """Table stakes are not checked again: correcting an early hand must not undo the later ones."""
        accounts, players = list(self.accounts), self.players
        seats = [seat_of(result.row.player, players) for result in outcome.results]
        for at, (seat, result) in enumerate(zip(seats, outcome.results, strict=True)):
            accounts[seat] = _played(accounts[seat], result, on_top=at in outcome.winners)
        return Night(tuple(accounts), last_dealer=accounts[seats[-1]].player)


def _played(account: Account, result: SeatResult, *, on_top: bool) -> Account:
    if account.status is not Status.PLAYING:
        away = "has left" if account.status is Status.LEFT else "is sitting out"
        raise RuleError(f"{account.player} {away}, but is in the hand.", "Sit them in first.")
    counted, net = result.row.put_in is not None or not account.bought, result.net
    return replace(
        account,
        chips=account.chips + net if counted and account.chips is not None else None,
        won=account.won + net,
        hands=account.hands + 1,
        wins=account.wins + 1 if on_top else account.wins,
    )


def _buy_in(account: Account, chips: int | None) -> Account:
    if chips is None or chips < 1:
        raise RuleError(f"{account.player}'s buy-in needs some chips.", "Say how many were bought.")
    held = None if account.chips is None else account.chips + chips
    return replace(account, status=Status.PLAYING, bought=account.bought + chips, chips=held)


def _count(account: Account, chips: int | None) -> Account:
    if chips is None:
        raise RuleError(f"{account.player}'s count needs a number of chips.", "Give 0 if none are left.")
    if not account.bought:
        raise RuleError(f"{account.player} has bought no chips to count.", "Record their buy-in first.")
    found = 0 if account.chips is None else chips - account.chips
    return replace(account, chips=chips, between=account.between + found)


def _cash_out(account: Account, counted: int | None) -> Account:
    chips = account.chips if counted is None else counted
    if chips is None or (counted is not None and counted < 0):
        raise RuleError(f"{account.player}'s cash-out needs a count of chips.", "Give 0 if none are left.")
    miscount = account.miscount + (0 if account.chips is None else chips - account.chips)
    return replace(account, status=Status.LEFT, cashed=account.cashed + chips, chips=0, miscount=miscount)
