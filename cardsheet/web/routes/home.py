"""The way in, and the host's list of seasons."""

from __future__ import annotations

import datetime as dt
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions import pipeline
from cardsheet.errors import CardsheetError
from cardsheet.reports.summary import progress_of, title_of
from cardsheet.sheets.faults import SheetFault
from cardsheet.web.choices import OFFERS
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, go, live
from cardsheet.web.state import app_of

ROUTES = Routes()
_MOST_DESCRIBED = 8


class ListedSeason(NamedTuple):
    path: Path
    changed: dt.datetime
    title: str
    progress: str
    damaged: bool = False
    is_theirs: bool = False


@ROUTES.get("/", Role.WATCH)
async def entrance(request: Request) -> Response:
    """The key goes along, for a client that keeps no cookies. The page then takes it out of the address."""
    hosts = "/play" if app_of(request).has_chosen else "/seasons"
    to = {Role.WATCH: "/screen", Role.PLAY: "/play", Role.HOST: hosts}[request.state.role]
    return go(request, f"{to}?{request.url.query}".removesuffix("?"))


@ROUTES.get("/events", Role.WATCH)
async def changes(request: Request) -> Response:
    """For pages that fetch themselves again when the workbook changes."""
    app = app_of(request)
    return live(request, lambda: f"{id(app.session.season)} {app.session.queued}" if app.session else "")


@ROUTES.get("/seasons", Role.HOST)
async def seasons(request: Request) -> Response:
    app = app_of(request)
    found = await app_of(request).run(
        lambda: [_described(path, read=at < _MOST_DESCRIBED) for at, path in enumerate(app.seasons())]
    )
    return page(
        request,
        "seasons.html",
        folder=app.folder,
        seasons=found,
        deleted=app.deleted_seasons(),
        offers=OFFERS,
    )


def _described(path: Path, *, read: bool) -> ListedSeason:
    listed = ListedSeason(path, dt.datetime.fromtimestamp(path.stat().st_mtime), path.stem, "")
    if not read:
        return listed
    try:
        season = pipeline.read(path).season
    except CardsheetError as error:  # opening it will say what is wrong
        is_theirs = error.kind is SheetFault.NOT_OURS
        return listed._replace(damaged=not is_theirs, is_theirs=is_theirs)
    return listed._replace(title=title_of(season, path.stem), progress=progress_of(season))


@ROUTES.post("/seasons", Role.HOST)
async def open_season(request: Request, form: Form) -> Response:
    app = app_of(request)
    await app.check_cards_are_kept(form.consent)
    await app.open(app.season_named(form.text("name")))
    return go(request, "/play")
