"""A tap or a typed line, in either game: from its form down to the table, and back as the new board."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from cardsheet.errors import InputError
from cardsheet.play.revisions import Entry, Verb
from cardsheet.play.table import Table
from cardsheet.web.events import rendered_when_changed
from cardsheet.web.pages import render
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, go, live
from cardsheet.web.state import Tables, tables_of

TableT = TypeVar("TableT", bound=Table)
_COOKIE = "cardsheet-seat"


def seat_name(request: Request) -> str:
    """A tab keeps its seat in its address. A new tab takes the browser's last, unless it names a match."""
    remembered = None if "match" in request.query_params else request.cookies.get(_COOKIE)
    name = request.query_params.get("seat") or remembered or ""
    return name if name.isascii() and name.isalnum() and len(name) <= 16 else secrets.token_hex(4)


def remembering_seat(response: Response, name: str) -> Response:
    response.set_cookie(_COOKIE, name, httponly=True)
    return response


def add_table_routes(
    routes: Routes,
    path: str,
    table_of: Callable[[Tables], TableT],
    template: str,
    view: Callable[[TableT, str], dict[str, Any]],
    shown: Callable[[TableT, str], object],
) -> None:
    """The taps and the event stream of a table's page. A seat's board is `template`, filled by `view`.

    It is drawn again only when what is `shown` on it has changed.
    """

    @routes.post(path, Role.PLAY)
    async def tap(request: Request, form: Form) -> Response:
        """A script is answered with the seat's new board. A plain form is sent back to its page."""
        table, entry = table_of(tables_of(request)), _entry_in(request, form)
        refusal = await table.enter(entry)
        if "json" not in request.headers.get("accept", ""):
            return go(request, f"{path}?seat={entry.seat}")
        why, is_kept = (refusal.why, refusal.usable) if refusal else ("", False)
        board = render(request, template, **view(table, entry.seat))
        return JSONResponse({"board": board, "refused": why, "kept": is_kept})

    @routes.get(f"{path}/events", Role.PLAY)
    async def events(request: Request) -> Response:
        table, name = table_of(tables_of(request)), seat_name(request)
        board = rendered_when_changed(
            lambda: (_shown_in_both_games(table, name), shown(table, name)),
            lambda: render(request, template, **view(table, name)),
        )
        return live(request, board, table.attended(name))


def _shown_in_both_games(table: Table, name: str) -> object:
    session = table.session
    refusals = [(r.id, len(r.entries), len(r.waiting)) for r in table.refusals.shown_at(name, table.present)]
    workbook = id(session.season), session.problems, session.queued, session.location, session.trouble
    return workbook, bool(table.note_trouble), refusals


def _entry_in(request: Request, form: Form) -> Entry:
    word, _, text = form.text("do").partition(" ")
    verb = next((each for each in Verb if each == word), None)
    if verb is None:
        raise InputError("that key does nothing here.", "Reload the page.")
    name, (target, *then) = seat_name(request), form.text("for").split() or [""]
    return Entry(
        verb,
        form.text("typed") if verb is Verb.TYPE else text,
        target,
        seat=name,
        author=form.text("author")[:32] or name,
        seen=form.number("seen"),
        id=form.text("tap")[:32] or secrets.token_hex(8),
        also_for=tuple(then) if verb in (Verb.TYPE, Verb.USE) else (),
        doubled=bool(form.text("doubled")),
        by_host=request.state.role is Role.HOST,
    )
