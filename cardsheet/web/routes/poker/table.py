"""The poker table on a phone, and its taps."""

from __future__ import annotations

import datetime as dt
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.errors import InputError
from cardsheet.play.poker.dealing import check_may_interrupt, is_for_the_ledger
from cardsheet.play.poker.hand import Push, PushKind
from cardsheet.play.poker.keys import keypad
from cardsheet.play.poker.snapshot import snapshot_of
from cardsheet.play.touches import Tap, check_unseen
from cardsheet.poker.notation import HandRecord
from cardsheet.season.poker import lines, views
from cardsheet.web.hosted import Hosted
from cardsheet.web.keys import Role
from cardsheet.web.pages import page, render
from cardsheet.web.poker import PokerHost
from cardsheet.web.routes.poker.common import told
from cardsheet.web.routing import Form, get, hosted_of, live, post, whole_number
from cardsheet.web.taps import answer_tap

_HOSTS_EVENTS = ("rules", "night")


async def play(request: Request) -> Response:
    return page(request, "poker/play.html", **_view(hosted_of(request)))


async def events(request: Request) -> Response:
    hosted = hosted_of(request)
    return live(request, lambda: _board(request, hosted))


async def tap(request: Request, form: Form) -> Response:
    hosted = hosted_of(request)

    async def obey(made: Tap) -> None:
        hosted.poker.table.news = []
        hosted.poker.table.news = await _obey(hosted.poker, made, form, request.state.role)

    return await answer_tap(
        request,
        form,
        obey=obey,
        moved=hosted.poker.moved,
        board=lambda: _board(request, hosted),
        page="/poker",
    )


async def _obey(poker: PokerHost, made: Tap, form: Form, role: Role) -> list[str]:
    """Gives what there is to tell about a typed line that went to the ledger."""
    table = poker.table
    verb, _, argument = form.text("do").partition(" ")
    match verb:
        case PushKind.CARD | PushKind.DIGIT | PushKind.LINE:
            table.push(made, Push(PushKind(verb), argument))
        case PushKind.MEND | PushKind.OVERTIME:
            seat, _, period = argument.partition(" ")
            stack = whole_number(seat, "seat"), whole_number(period, "quarter")
            table.push(made, Push(PushKind(verb), "", *stack))
        case "type" if is_for_the_ledger(form.text("typed"), begun=table.begun):
            return await _write_down(poker, made, form.text("typed"), role)
        case "type":
            table.push(made, Push(PushKind.LINE, form.text("typed")))
        case "back":
            table.take_back(made)
        case "undo":
            await poker.undo(made)
        case "retry":
            table.trouble = None
        case "drop":
            check_unseen(made, table.touched)
            table.drop_unsaved(made)
        case _:
            raise InputError("that key does nothing here.", "Reload the page.")
    return []


async def _write_down(poker: PokerHost, made: Tap, line: str, role: Role) -> list[str]:
    check_unseen(made, poker.table.touched)
    if lines.verb_of(line) in _HOSTS_EVENTS and role < Role.HOST:
        raise InputError("only the host can do that.", "Ask at the computer that has the workbook.")
    if poker.table.begun:
        check_may_interrupt(line)
    dealer = poker.table.dealer
    changed = await poker.edit(lambda editor: lines.perform(editor, line, dt.date.today(), dealer))
    poker.table.note_seen(made)
    return told(changed)


def _board(request: Request, hosted: Hosted) -> str:
    """Every phone with the same key shows the same, so it is rendered once for them all."""
    boards, role, revision = hosted.poker.boards, request.state.role, hosted.poker.table.revisions.current
    if role not in boards or boards[role][0] != revision:
        boards[role] = revision, render(request, "poker/board.html", **_view(hosted))
    return boards[role][1]


def _view(hosted: Hosted) -> dict[str, Any]:
    table = hosted.poker.table
    current = table.current
    return {
        "table": table,
        "night": table.night,
        "now": snapshot_of(current.now) if current else None,
        "keypad": keypad(current.now) if current else None,
        "failed": HandRecord.of(table.unsaved[0].hand) if table.trouble else None,
        "periods": views.PERIOD_HEADERS,
    }


ROUTES = [
    get("/poker", play, Role.PLAY),
    get("/poker/events", events, Role.PLAY),
    post("/poker", tap, Role.PLAY),
]
