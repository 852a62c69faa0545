"""A tap or a typed line, in either game: from its form down to the table, and back as the new board."""

from __future__ import annotations

import secrets
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from cardsheet.errors import InputError
from cardsheet.play.revisions import Entry, Verb
from cardsheet.play.table import Table
from cardsheet.web.events import rendered_when_changed
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, go, live

_COOKIE = "cardsheet-seat"


def seat_name(request: Request) -> str:
    """A tab keeps its seat in its address. A new tab takes the browser's last, unless it names a match."""
    remembered = None if "match" in request.query_params else request.cookies.get(_COOKIE)
    name = request.query_params.get("seat") or remembered or ""
    return name if name.isascii() and name.isalnum() and len(name) <= 16 else secrets.token_hex(4)


def remembering_seat(response: Response, name: str) -> Response:
    response.set_cookie(_COOKIE, name, httponly=True)
    return response


async def answer_tap(request: Request, form: Form, table: Table, board: Callable[[str], str]) -> Response:
    """A script is answered with the seat's new `board`. A plain form is sent back to its page."""
    entry = _entry_in(request, form)
    refusal = await table.enter(entry)
    if "json" not in request.headers.get("accept", ""):
        return go(request, f"{request.url.path}?seat={entry.seat}")
    why, is_kept = (refusal.why, refusal.usable) if refusal else ("", False)
    return JSONResponse({"board": board(entry.seat), "refused": why, "kept": is_kept})


def follow_table(
    request: Request, table: Table, board: Callable[[str], str], shown: Callable[[str], object]
) -> Response:
    """A seat's event stream. Its `board` is drawn again only when what is `shown` on it has changed."""
    name, session = seat_name(request), table.session

    def state() -> object:
        refusals = [
            (r.id, len(r.entries), len(r.waiting)) for r in table.refusals.shown_at(name, table.present)
        ]
        workbook = id(session.season), session.problems, session.queued, session.location, session.trouble
        return workbook, bool(table.note_trouble), refusals, shown(name)

    return live(request, rendered_when_changed(state, lambda: board(name)), table.attended(name))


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
