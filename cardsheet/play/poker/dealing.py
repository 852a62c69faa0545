"""What the prompt's table and the phones' share: who deals, and what may happen during a hand."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from cardsheet.actions.poker.record import NightChange, change_night
from cardsheet.errors import InputError
from cardsheet.play.poker.hand import HandInPlay, KeptHand
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.poker.rules import spell_rules
from cardsheet.poker.wording.takings import is_takings
from cardsheet.season.facts import Facts
from cardsheet.season.poker import hands, lines
from cardsheet.season.poker.entry import NightEditor, next_hand
from cardsheet.season.poker.faults import PokerFault
from cardsheet.season.poker.model import PlayedNight

_DURING_A_HAND = ("buyin", "rebuy", "arrive", "sitin", "pay")


def deal_next(
    night: PlayedNight,
    facts: Facts,
    dealer: str | None,
    unsaved: Sequence[HandInPlay] = (),
    *,
    asks_at_fold: bool,
) -> HandInPlay:
    """The hand that follows those in `facts`, and those that are finished but `unsaved`."""
    outcomes = [each.hand.outcome() for each in unsaved if each.kept.night == night.number]
    hand = hands.deal(hands.table_stakes(night, outcomes), night.rules, dealer)
    kept = KeptHand(
        night=night.number,
        number=next_hand(facts) + len(unsaved),
        moves_before=max(facts.movements, default=0),
        players=hand.players,
        chips=hand.chips,
        rules=spell_rules(hand.rules),
        rate=str(night.rate),
        asks_at_fold=asks_at_fold,
    )
    return HandInPlay(kept)


def revived(kept: KeptHand) -> HandInPlay | None:
    """A hand that was kept, played again. None if its pushes no longer make sense."""
    try:
        return HandInPlay(kept)
    except (InputError, ValueError):
        return None


def next_dealer(dealer: str | None, was: PlayedNight, now: PlayedNight) -> str | None:
    """The deal moves on after a hand, and goes back to the dealer of one that is voided or undone."""
    played, before = now.outcomes, was.outcomes
    if now.number != was.number or len(played) > len(before):
        return None
    return before[len(played)].results[-1].row.player if len(played) < len(before) else dealer


def resting(night: PlayedNight, hand: HandInPlay) -> list[str]:
    """Those who could play, but are not in this hand."""
    return [player for player in night.ledger.ready if player not in hand.hand.players]


def save_edit(
    workbook: OpenWorkbook, edit: Callable[[NightEditor], object], night: int | None = None
) -> NightChange:
    changed = change_night(workbook.path, edit, night=night)
    workbook.follow(changed.outcome)
    return changed


def is_for_the_ledger(line: str, *, begun: bool) -> bool:
    """Whether a line is an event or a whole hand, and no answer within a hand, which may have `begun`."""
    written_out = ";" in line and (":" in line or "|" in line)
    return lines.is_event(line) or written_out or (not begun and is_takings(line))


def check_may_interrupt(line: str) -> None:
    """Chips may be bought and people may arrive during a hand. They count from the next."""
    if lines.verb_of(line) not in _DURING_A_HAND:
        raise under_way()


def under_way() -> InputError:
    what = "that has to wait until this hand is over."
    return InputError(what, "Finish it, or call a misdeal.", kind=PokerFault.HAND_UNDER_WAY)


def poker_in(facts: Facts) -> object:
    """The facts about poker, to compare with another season's."""
    return facts.players, facts.nights, facts.seats, facts.movements
