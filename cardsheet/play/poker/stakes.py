"""A hand in play and the ledger: dealing it, keeping its chips true, and writing it into its own place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import structs

from cardsheet.errors import InputError
from cardsheet.play.poker.hand import HandInPlay, KeptHand
from cardsheet.play.revisions import OutOfDateError, number_in, target_of
from cardsheet.poker.ledger.night import Night
from cardsheet.poker.notation import HandRecord
from cardsheet.poker.outcome import decide
from cardsheet.poker.rules import Depth, spell_rules
from cardsheet.season.facts import SEATS, Facts
from cardsheet.season.model import Season
from cardsheet.season.poker import hands
from cardsheet.season.poker.entry import NightEditor, next_hand
from cardsheet.season.poker.faults import PokerFault
from cardsheet.season.poker.lookup import night_numbered, seats_of
from cardsheet.season.poker.model import PlayedNight


def deal_next(
    season: Season, dealer: str | None, unsaved: Sequence[HandInPlay], *, asks_at_fold: bool
) -> HandInPlay:
    """The hand that follows the season's, and those that are finished but `unsaved`."""
    facts = season.facts
    night_numbered(facts, None)  # refuses a workbook with no poker
    night = season.evenings[-1]
    hand = hands.deal(_after(hands.table_stakes(night), night, unsaved, facts), night.rules, dealer)
    ids = {player.name: player.id for player in facts.players.values()}
    kept = KeptHand(
        night=night.number,
        number=max([next_hand(facts), *(each.kept.number + 1 for each in unsaved)]),
        moves_before=max(facts.movements, default=0),
        players=hand.players,
        ids=tuple(ids[player] for player in hand.players),
        chips=hand.chips,
        rules=spell_rules(hand.rules),
        rate=str(night.rate),
        asks_at_fold=asks_at_fold,
    )
    return HandInPlay(kept)


def ledger_target(facts: Facts) -> str:
    """It changes with each night, buy-in, count or payment, so a line for the ledger counts only once."""
    return target_of(max(facts.nights, default=0), len(facts.movements))


def for_night(shown: str, act: Callable[[NightEditor], object], editor: NightEditor) -> None:
    """Act only on the night that a screen has `shown`: its number, or to be exact, its `ledger_target`."""
    if shown and number_in(shown) != editor.number:
        raise OutOfDateError(f"that was for night {number_in(shown)}, which is over.", "Look again.")
    if shown not in ("", str(editor.number), ledger_target(editor.facts)):
        raise OutOfDateError("chips have been bought or counted since. Is this more?", "Look again.")
    act(editor)


def is_saved(hand: HandInPlay, facts: Facts) -> bool:
    """Whether the workbook has this very hand under its number."""
    stored = [(s.player, s.cards, s.put_in, s.folded, s.void) for s in seats_of(facts, hand.kept.number)]
    if not (stored and hand.is_over):
        return False
    rows = zip(hand.kept.ids, HandRecord.of(hand.hand).rows, strict=True)
    return stored == [(key, str(row.stacks), row.put_in, row.folded, False) for key, row in rows]


def refit(hand: HandInPlay, season: Season, earlier: Sequence[HandInPlay]) -> list[str]:
    """Give a hand the chips that its players really had, and return any answers that had to be dropped.

    `earlier` are the unsaved hands before it. A hand whose number is taken is given that as its `trouble`.
    """
    if (taken := _overtaken(hand.kept, season.facts)) or hand.is_overtaken:
        hand.trouble = taken
    night = next((each for each in season.evenings if each.number == hand.kept.night), None)
    if night and all(each.is_over for each in earlier):
        with suppress(InputError):  # the save will meet it again, and say so
            return hand.change_chips(_true_chips(hand, season.facts, night, earlier))
    return []


def write_hand(editor: NightEditor, kept: KeptHand) -> None:
    """Under the number that it was played as, and from the chips that the ledger gives at this moment."""
    if taken := _overtaken(kept, editor.facts):
        raise taken
    hand = HandInPlay(structs.replace(kept))
    if hand.change_chips(_true_chips(hand, editor.facts, editor.evening, ())) or not hand.is_over:
        raise InputError(f"the chips before hand {kept.number} have been changed.", "Check the hand.")
    record = hand.record_in(editor.facts)
    hands.add(editor, record, hand.hand.rules, number=kept.number, moves_before=hand.kept.moves_before)


def is_latest(hand: HandInPlay, facts: Facts) -> bool:
    """Undo never reaches past a later hand, or into a night that is over."""
    return (hand.kept.night, hand.kept.number) == (max(facts.nights, default=0), max(facts.seats) // SEATS)


def next_dealer(dealer: str | None, was: PlayedNight, now: PlayedNight) -> str | None:
    """The deal moves on after a hand, and goes back to the dealer of one that is voided or undone."""
    played, before = now.outcomes, was.outcomes
    if now.number != was.number or len(played) > len(before):
        return None
    return before[len(played)].results[-1].row.player if len(played) < len(before) else dealer


def poker_in(facts: Facts) -> object:
    return facts.players, facts.nights, facts.seats, facts.movements


def _overtaken(kept: KeptHand, facts: Facts) -> InputError | None:
    if not seats_of(facts, kept.number):
        return None
    return InputError(
        f"hand {kept.number} has been recorded elsewhere meanwhile.",
        "If this is another hand, carry on with it as the next.",
        kind=PokerFault.HAND_TAKEN,
    )


def _true_chips(
    hand: HandInPlay, facts: Facts, night: PlayedNight, earlier: Sequence[HandInPlay]
) -> tuple[int | None, ...]:
    kept = hand.kept
    if hand.hand.rules.money is Depth.SCORES:
        return kept.chips

    def chips() -> tuple[int | None, ...]:
        ledger = _after(
            hands.stakes_before(facts, night, kept.number, kept.moves_before), night, earlier, facts
        )
        return tuple(ledger.account(player).stakes for player in hand.names_in(facts))

    if any(held is not None and held < 1 for held in chips()):
        # Someone turns out to have been dealt in with nothing, so a rebuy since then has to come first.
        kept.moves_before = max(facts.movements, default=0)
    return chips()


def _after(ledger: Night, night: PlayedNight, unsaved: Sequence[HandInPlay], facts: Facts) -> Night:
    for hand in unsaved:
        if hand.kept.night == night.number:
            ledger = ledger.after(decide(hand.record_in(facts).rows, hand.hand.rules))
    return ledger
