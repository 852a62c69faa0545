"""Poker, as the Python API returns it and `--json` prints it. Fields are never renamed or removed.

Chips and pence are whole numbers; pence are the minor unit of any currency.
Where a function takes a `night`, None is the latest.
"""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from cardsheet.actions.poker.record import NightChange
from cardsheet.poker.ledger.debts import net_paid
from cardsheet.poker.scoring import score_text
from cardsheet.season.model import Season
from cardsheet.season.poker import tab, views
from cardsheet.season.poker.lookup import night_numbered
from cardsheet.season.poker.model import PlayedNight, StoredHand


class PokerScore(Struct, frozen=True):
    """One player's stacks. An overtime is the last of the `quarters`; `calls` are in football's words."""

    quarters: tuple[int, ...]
    total: int
    cards: str
    calls: tuple[str, ...]


class HandSeatRow(Struct, frozen=True):
    """`quarters` has five places, the last for overtime, with None for a stack that was not seen."""

    player: str
    cards: str
    quarters: tuple[int | None, ...]
    total: int
    folded: bool
    put_in: int | None
    net: int | None


class HandRow(Struct, frozen=True):
    """`status` is played, void or faulty. Only a played hand has `seats`, from the dealer's left."""

    hand: int
    night: int
    status: str
    winners: tuple[str, ...]
    seats: tuple[HandSeatRow, ...]
    betting: str


class AccountRow(Struct, frozen=True):
    """In chips, apart from `pence`. `net` and `pence` are None until the player's chips are counted.

    `paid_pence` is what they have handed over, less what they have received. `due_pence` is still to come to
    them, or below zero, from them.
    """

    player: str
    status: str
    hands: int
    won: int
    bought: int
    cashed_out: int
    in_front: int | None
    net: int | None
    pence: int | None
    paid_pence: int = 0
    due_pence: int | None = None


class NightLedger(Struct, frozen=True):
    """`gap` is the chips counted less those bought: None while any are uncounted, or a row has a problem."""

    night: int
    date: str | None
    name: str
    rate: str
    players: tuple[AccountRow, ...]
    gap: int | None
    gap_borne_by: tuple[str, ...] = ()
    banker: str | None = None
    currency: str = ""
    decimals: int = 2


class LeaderRow(Struct, frozen=True):
    position: int
    player: str
    nights: int
    hands: int
    won: int
    best_score: int
    best_night_pence: int
    pence: int


class PaymentRow(Struct, frozen=True):
    payer: str
    payee: str
    pence: int


class PokerReceipt(Struct, frozen=True):
    """What a change did. It is `queued` if the workbook is open elsewhere and will be written later."""

    description: str
    hands: tuple[HandRow, ...]
    queued: bool
    notes: tuple[str, ...]
    problems: tuple[str, ...]


def score(cards: str, *, ace_conversion: bool = False, rules: Sequence[str] = ()) -> PokerScore:
    card = score_text(cards, *rules, ace_conversion=ace_conversion)
    return PokerScore(card.quarters, card.total, str(card.stacks), tuple(p.call for p in card.periods))


def evening(season: Season, night: int | None = None) -> PlayedNight:
    number = night_numbered(season.facts, night).number
    return next(each for each in season.evenings if each.number == number)


def hands(season: Season, night: int | None = None) -> list[HandRow]:
    return [hand_row(stored) for stored in evening(season, night).hands]


def ledger(season: Season, night: int | None = None) -> NightLedger:
    played = evening(season, night)
    pence, date, debts = played.pence, played.night.date, played.debts
    paid = net_paid(debts.handed_over)
    players = tuple(
        AccountRow(
            a.player,
            a.status.value,
            a.hands,
            a.wins,
            a.bought,
            a.cashed,
            a.stakes,
            a.balance,
            pence.get(a.player),
            paid[a.player],
            debts.due.get(a.player),
        )
        for a in played.ledger.accounts
    )
    gap = None if played.faulty else played.ledger.gap
    return NightLedger(
        played.number,
        date.isoformat() if date else None,
        played.night.name,
        str(played.rate),
        players,
        gap,
        debts.bearers if gap else (),
        debts.banker,
        *played.rate.currency,
    )


def leaderboard(season: Season) -> list[LeaderRow]:
    return [LeaderRow(*line) for line in views.leaders(season.evenings)]


def settlement(season: Season, night: int | None = None, *, all_nights: bool = False) -> tab.Settlement:
    """Raises InputError if a night does not balance."""
    played = evening(season, night)
    return tab.of_all(season.evenings) if all_nights else tab.of_night(season.evenings, played)


def payments(season: Season, night: int | None = None, *, all_nights: bool = False) -> list[PaymentRow]:
    """The fewest that are still to be made."""
    return [PaymentRow(*payment) for payment in settlement(season, night, all_nights=all_nights).payments]


def hand_row(stored: StoredHand) -> HandRow:
    night, outcome = stored.seats[0].night, stored.outcome
    if outcome is None:
        return HandRow(stored.number, night, "void" if stored.void else "faulty", (), (), stored.betting)
    seats = tuple(
        HandSeatRow(
            result.row.player,
            str(result.row.stacks),
            result.scorecard.line,
            result.scorecard.total,
            result.row.folded,
            result.row.put_in,
            result.net if outcome.has_money else None,
        )
        for result in outcome.results
    )
    winners = tuple(seats[at].player for at in outcome.winners)
    return HandRow(stored.number, night, "played", winners, seats, stored.betting)


def receipt(changed: NightChange) -> PokerReceipt:
    outcome = changed.outcome
    return PokerReceipt(
        outcome.what,
        tuple(map(hand_row, changed.hands)),
        outcome.is_queued,
        (*outcome.typed, *map(str, changed.warnings), *outcome.plain_notes),
        tuple(map(str, outcome.problems)),
    )
