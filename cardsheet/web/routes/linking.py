"""Keeping a spreadsheet of the host's own up to date: one in the folder, or one that is sent."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from cardsheet import limits
from cardsheet.actions.importing.job import Import
from cardsheet.actions.linking import linking
from cardsheet.errors import InputError
from cardsheet.importers.fixtures.headings import Field
from cardsheet.web.pages import page
from cardsheet.web.remedies import worded
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, done, go
from cardsheet.web.state import app_of, session_of
from cardsheet.web.uploads import uploaded
from cardsheet.words import sentence

ROUTES = Routes()
_FIELDS = (
    Field.HOME,
    Field.AWAY,
    Field.SCORE,
    Field.HOME_GOALS,
    Field.AWAY_GOALS,
    Field.CARDS,
    Field.DATE,
    Field.ROUND,
)
_MOST_WARNINGS = 4


@ROUTES.get("/link", Role.HOST)
async def choose(request: Request) -> Response:
    books = [path.name for path in app_of(request).seasons()]
    return page(request, "link.html", books=books, chosen=request.query_params.get("name"), fields=_FIELDS)


@ROUTES.post("/link", Role.HOST, upload_bytes=limits.IMPORT_BYTES)
async def link(request: Request, form: Form) -> Response:
    app = app_of(request)
    await app.check_cards_are_kept(form.consent)
    async with uploaded(form) as sent:
        if sent:
            path = app.new_path(sent.stem, sent.suffix.lower())
            action = partial(linking.link_a_copy, sent.read_bytes(), _job(path, form))
        elif form.text("name"):
            path = app.season_named(form.text("name"))
            action = partial(linking.link, _job(path, form), confirm=form.consent)
        else:
            raise InputError("no workbook was chosen.", "Choose one from the list, or send one.")
        outcome, warnings = await app.run(partial(action, show=bool(form.text("show"))))
    await app.open(path)
    await session_of(request).try_refresh()
    told = [sentence(outcome.what), f"Each result will be written there, in {path.name}."]
    return go(request, "/tables", *told, *(str(worded(each)) for each in warnings[:_MOST_WARNINGS]))


@ROUTES.post("/unlink", Role.HOST)
async def unlink(request: Request, _: Form) -> Response:
    return done(request, "/workbook", await session_of(request).change(linking.unlink))


def _job(path: Path, form: Form) -> Import:
    return Import(
        path,
        columns={field: heading for field in _FIELDS if (heading := form.text(f"column-{field}"))},
        day_first={"day": True, "month": False}.get(form.text("dates")),
        sheet=form.text("sheet") or None,
        new_teams=bool(form.text("new-teams")),
        replace=bool(form.text("replace")),
        fill=bool(form.text("fill")),
    )
