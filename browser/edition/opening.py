"""The first page: the demo, or the season that was open last."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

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
    app = _noting_what_is_opened(app_of(request))
    with suppress(OSError, CardsheetError):  # The list of seasons says what is wrong with one.
        await app.open(FOLDER / _LAST.read_text("utf-8"))
        if app.session and app.session.queued:  # The tab was closed just after a result.
            await app.session.change(partial(write_queue, steps=()))
    return go(request, "/")


@ROUTES.get("/demo", Role.HOST)
async def demo(request: Request) -> Response:
    from cardsheet.actions.demo import make_league  # here, because most visits never need it

    app = _noting_what_is_opened(app_of(request))
    if not _DEMO.exists():
        await app.run(partial(make_league, _DEMO))
    await app.open(_DEMO)
    return go(request, "/play")


def _noting_what_is_opened(app: AppState) -> AppState:
    def note() -> None:
        _LAST.write_text(app.session.path.name if app.session else "", "utf-8")

    app.on_open = note
    return app
