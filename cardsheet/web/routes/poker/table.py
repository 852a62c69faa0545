"""The poker table on a phone."""

from __future__ import annotations

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions.poker.record import change_lines
from cardsheet.play.poker.keys import keypad
from cardsheet.play.poker.snapshot import snapshot_of
from cardsheet.play.poker.stakes import ledger_target
from cardsheet.play.poker.table import PokerTable
from cardsheet.season.poker import views
from cardsheet.season.poker.entry import next_hand
from cardsheet.web.pages import page
from cardsheet.web.remedies import worded
from cardsheet.web.roles import Role
from cardsheet.web.routing import Routes
from cardsheet.web.state import tables_of
from cardsheet.web.taps import add_table_routes, remembering_seat, seat_name

ROUTES = Routes()


@ROUTES.get("/poker", Role.PLAY)
async def play(request: Request) -> Response:
    name = seat_name(request)
    return remembering_seat(page(request, "poker/play.html", **_view(tables_of(request).poker, name)), name)


def _view(table: PokerTable, name: str) -> dict[str, Any]:
    """`news` is what a typed line did to the ledger. A hand that was played here is told by the table."""
    current, change = table.current, table.change
    was_played_here = (
        change and table.last and [hand.number for hand in change.hands] == [table.last.kept.number]
    )
    return {
        "name": name,
        "table": table,
        "night": table.night,
        "targets": f"{table.target_at(name)} {ledger_target(table.season.facts)}",
        "now": snapshot_of(current.now) if current else None,
        "keypad": keypad(current.now) if current else None,
        "news": change_lines(change) if change and not was_played_here else [],
        "warnings": [str(worded(warning)) for warning in change.warnings] if change else [],
        "next_free": next_hand(table.season.facts) if table.failed else None,
        "periods": views.PERIOD_HEADERS,
    }


add_table_routes(
    ROUTES,
    "/poker",
    lambda tables: tables.poker,
    "poker/board.html",
    _view,
    lambda table, _: table.session.revision,
)
