"""The first page: the demo, or the season that was open last."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions.saving.deferred import write_queue
from cardsheet.errors import CardsheetError
from cardsheet.web.roles import Role
from cardsheet.web.routing import Routes, go
from cardsheet.web.state import AppState, app_of
from edition.device import FOLDER

ROUTES = Routes()
_DEMO = FOLDER / "Demo league.xlsx"
_LAST = FOLDER / ".last"


@ROUTES.get("/resume", Role.HOST)
async def resume(request: Request) -> Response:
    app = app_of(request)
    app.on_open = partial(_note_what_is_open, app)
    if "demo" in request.query_params:
        return go(request, "/demo")
    with suppress(OSError, CardsheetError):  # The list of seasons says what is wrong with one.
        await _open(app, FOLDER / _LAST.read_text("utf-8"))
    return go(request, "/")


@ROUTES.get("/demo", Role.HOST)
async def demo(request: Request) -> Response:
    from cardsheet.actions.demo import make_league  # here, because most visits never need it

    app = app_of(request)
    if not _DEMO.exists():
        await app.run(partial(make_league, _DEMO))
    await _open(app, _DEMO)
    return go(request, "/play")


async def _open(app: AppState, book: Path) -> None:
    """If the tab was closed just after a result, that is still in the queue."""
    await app.open(book)
    if app.session and app.session.queued:
        with suppress(CardsheetError):  # It is safe there, and the pages say so.
            await app.session.change(partial(write_queue, steps=()))


def _note_what_is_open(app: AppState) -> None:
    name = app.session.path.name if app.session else ""
    if not (_LAST.exists() and _LAST.read_text("utf-8") == name):
        _LAST.write_text(name, "utf-8")
