"""Poker on the big screen."""

from __future__ import annotations

from typing import Any

from cardsheet.play.poker.snapshot import snapshot_of
from cardsheet.play.poker.table import PokerTable
from cardsheet.play.revisions import WORKBOOK
from cardsheet.season.poker import views
from cardsheet.web.state import Tables

_LINGERS = 10 * 60 * 1000
"""Revisions are milliseconds, so this is how long poker keeps a screen that it shares with soccer."""


def is_on_show(tables: Tables) -> bool:
    soccer, poker = tables
    if poker.night is None or not poker.season.fixtures:
        return poker.night is not None
    touches = (touch for authors in poker.revisions.touched.values() for touch in authors.items())
    tapped = max((revision for author, revision in touches if author != WORKBOOK), default=0)
    return not soccer.rows.begun() and poker.session.revision - tapped < _LINGERS


def view(table: PokerTable) -> dict[str, Any]:
    """A hand's result stays up until the first card of the next."""
    shown, night = (
        table.current if table.begun else table.previous or table.current,
        table.season.evenings[-1],
    )
    accounts = sorted(night.ledger.accounts, key=lambda account: -night.pence.get(account.player, 0))
    return {
        "table": table,
        "night": night,
        "shown": shown,
        "now": snapshot_of(shown.now) if shown else None,
        "accounts": accounts,
        "periods": views.PERIOD_HEADERS,
    }
