"""Poker on the big screen."""

from __future__ import annotations

from typing import Any

from cardsheet.play.poker.snapshot import snapshot_of
from cardsheet.play.touches import WORKBOOK
from cardsheet.season.poker import views
from cardsheet.web.hosted import Hosted

_LINGERS = 10 * 60 * 1000
"""Revisions are milliseconds, so this is how long poker keeps a screen that it shares with soccer."""


def is_on_show(hosted: Hosted) -> bool:
    table = hosted.poker.table
    if table.night is None or not hosted.season.fixtures:
        return table.night is not None
    tapped = max((revision for author, revision in table.touched.items() if author != WORKBOOK), default=0)
    return not hosted.table.rows.begun() and table.revisions.current - tapped < _LINGERS


def view(hosted: Hosted) -> dict[str, Any]:
    """A hand's result stays up until the first card of the next."""
    table = hosted.poker.table
    shown, night = table.just_ended or table.current, hosted.season.evenings[-1]
    accounts = sorted(night.ledger.accounts, key=lambda account: -night.pence.get(account.player, 0))
    return {
        "table": table,
        "night": night,
        "shown": shown,
        "now": snapshot_of(shown.now) if shown else None,
        "accounts": accounts,
        "periods": views.PERIOD_HEADERS,
    }
