"""The routes put together, and the one place where an error becomes a page."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from cardsheet import limits
from cardsheet.errors import CardsheetError, ConfirmationError, InputError, as_our_error
from cardsheet.photo.limits import PHOTO_BYTES
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routes import (
    downloads,
    family,
    hat,
    home,
    importing,
    linking,
    manage,
    matches,
    mend,
    organise,
    photo,
    play,
    poker,
    recap,
    screen,
    season,
    start,
    static,
    upkeep,
)
from cardsheet.web.routing import go, our_page
from cardsheet.web.state import AppState, NoSeasonOpen

ROUTE_GROUPS = (
    *(play, photo, hat, poker, screen),
    *(home, season, matches, family, recap, downloads),
    *(start, importing, linking, manage, mend, organise, upkeep, static),
)


def make_app(state: AppState, admit: Middleware, more_routes: Sequence[Route] = ()) -> Starlette:
    """`admit` gives each request its role, or turns it away."""
    # Starlette would move a large upload to a file, on a thread.
    MultiPartParser.spool_max_size = max(limits.IMPORT_BYTES, PHOTO_BYTES) + limits.FORM_BYTES
    app = Starlette(
        routes=[*(route for group in ROUTE_GROUPS for route in group.ROUTES), *more_routes],
        middleware=[admit],
        exception_handlers={
            NoSeasonOpen: _no_season,
            CardsheetError: _problem,
            HTTPException: _problem,
            ClientDisconnect: _problem,
            Exception: _problem,
        },
    )
    app.state.shared, app.state.messages, app.state.sent = state, {}, {}
    app.state.screen, app.state.checks, app.state.uploads = {}, {}, {}
    return app


async def _no_season(request: Request, _: Exception) -> Response:
    return go(request, "/seasons") if request.state.role is Role.HOST else page(request, "waiting.html")


async def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, ConfirmationError):
        fields = [
            (name, value) for name, value in request.state.form.data.multi_items() if isinstance(value, str)
        ]
        back = urlsplit(request.headers.get("referer", "")).path
        return page(request, "confirm.html", 409, error=error, fields=fields, back=our_page(back, "/play"))
    if isinstance(error, HTTPException):
        what = (
            "there is no such page." if error.status_code == 404 else f"{error.detail.lower().rstrip('.')}."
        )
        return page(
            request, "problem.html", error.status_code, error=InputError(what, "Go back, and try again.")
        )
    told = as_our_error(error)
    return page(request, "problem.html", 422 if isinstance(told, InputError) else 500, error=told)
