"""Printing poker: a hand, a ledger, the leaderboard, and what a change did."""

from __future__ import annotations

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.poker.record import NightChange, change_lines
from cardsheet.actions.poker.rows import leaderboard, receipt
from cardsheet.cli.output.messages import asides, warn_of
from cardsheet.cli.output.printing import say, say_json, warn
from cardsheet.cli.output.tables import show
from cardsheet.cli.remedies import worded
from cardsheet.poker.ledger.night import Status
from cardsheet.poker.wording.replay import replay
from cardsheet.poker.wording.story import betting_told
from cardsheet.season.model import Season
from cardsheet.season.poker import views
from cardsheet.season.poker.faults import PokerFault
from cardsheet.season.poker.model import PlayedNight, StoredHand
from cardsheet.season.poker.scored import stored_rules
from cardsheet.season.poker.warnings import about_nights
from cardsheet.season.views import View
from cardsheet.words import listed, sentence


def show_leaderboard(season: Season, *, as_json: bool = False) -> None:
    if as_json:
        say_json(leaderboard(season))
        return
    _show(views.leaderboard_view(season.evenings))
    say(sentence(views.season_note(season.evenings)))


def balance_note(evening: PlayedNight) -> str:
    return views.balance_note(evening, "run cardsheet check")


def show_ledger(evening: PlayedNight) -> None:
    _show(views.ledger_view(evening))
    say(f"{evening.rate}. {balance_note(evening)}")
    if evening.debts.handed_over:
        say("")
        _show(views.payments_view(evening))


def show_hand(stored: StoredHand, *, betting: bool = False) -> None:
    if stored.outcome is None:
        say(sentence(str(stored)))
        return
    _show(views.hand_view(stored))
    if betting and stored.betting:
        rows = [result.row for result in stored.outcome.results]
        told = betting_told(replay(rows, stored.betting, stored_rules(stored.seats[0].rules)))
        say("\n  ".join(["Betting:", *told]))
    say("\n".join(stored.outcome.tell()))


def cautions(changed: NightChange) -> list[str]:
    """What the table should know after a change."""
    evening = changed.evening
    accounts = evening.ledger.accounts
    broke = [a.player for a in accounts if a.status is Status.PLAYING and not a.dealt_in]
    lines = [worded(warning) for warning in changed.warnings]
    if broke and not evening.faulty:
        lines.append(f"Out of chips, so not dealt in until a rebuy: {listed(broke)}.")
    gap_told = any(warning.kind in (PokerFault.NEW_GAP, PokerFault.BORNE_GAP) for warning in changed.warnings)
    chips_moved = any(
        night.ledger != evening.ledger
        for night in changed.outcome.before.evenings
        if night.number == evening.number
    )
    if accounts and not evening.ledger.present and chips_moved and not gap_told:
        lines.append(balance_note(evening))
    return lines


def tell_change(changed: NightChange, *, as_json: bool = False) -> None:
    if as_json:
        say_json(receipt(changed))
    elif len(changed.edits) == len(changed.hands) == 1:
        show_hand(changed.hands[0])
    else:
        say("\n".join(change_lines(changed)))
    for line in (*cautions(changed), *asides(changed.outcome)):
        warn(line)
    warn_of(changed.outcome.problems)


def after_undo(outcome: Outcome) -> list[str]:
    """What an undo did to the money besides."""
    return [
        str(each) for each in about_nights(outcome.before.evenings, outcome.season.evenings, undoing=True)
    ]


def warn_after_undo(outcome: Outcome) -> None:
    for line in after_undo(outcome):
        warn(line)


def _show(view: View) -> None:
    show([views.lined_up(view)])
