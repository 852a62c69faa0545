"""Looking after a workbook: its problems, its queue and its backups."""

from __future__ import annotations

from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions import pipeline, upkeep
from cardsheet.season.derive import idle_teams
from cardsheet.store.backups import MOST_KEPT
from cardsheet.web.pages import page
from cardsheet.web.remedies import notes_on
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, go
from cardsheet.web.state import app_of, session_of, tables_of
from cardsheet.words import sentence

ROUTES = Routes()


@ROUTES.get("/workbook", Role.PLAY)
async def workbook(request: Request) -> Response:
    session = session_of(request)
    await session.try_refresh()
    linked = "" if session.trouble else (await session.read(pipeline.read)).linked_sheet
    return page(request, "workbook.html", idle=list(idle_teams(session.season)), linked=linked)


@ROUTES.post("/sync", Role.HOST)
async def sync(request: Request, form: Form) -> Response:
    """Or, when an older copy has taken the workbook's place, one of the two ways on from that."""
    session = session_of(request)
    plain = partial(upkeep.sync, unlock=bool(form.text("unlock")), drop_queued=bool(form.text("drop-queued")))
    action = {"put-back": upkeep.put_back, "carry-on": upkeep.carry_on}.get(form.text("way"), plain)
    outcome = await session.change(lambda path: action(path, confirm=form.consent))
    table = tables_of(request).soccer
    table.try_again()
    table.changed()
    lines = [*map(sentence, outcome.typed), *notes_on(outcome)]
    return go(request, "/workbook", *lines, *([] if outcome.is_queued else ["The workbook is up to date."]))


@ROUTES.get("/backups", Role.HOST)
async def backups(request: Request) -> Response:
    """Of any workbook in the folder, since a damaged one cannot be opened."""
    name = request.query_params.get("name")
    book = app_of(request).season_named(name) if name else session_of(request).path
    return page(
        request,
        "backups.html",
        book=book,
        most_kept=MOST_KEPT,
        backups=await app_of(request).run(partial(upkeep.list_backups, book)),
    )


@ROUTES.post("/backups", Role.HOST)
async def restore(request: Request, form: Form) -> Response:
    app = app_of(request)
    book = app.season_named(form.text("name"))
    if app.session:
        await app.session.flush()
    time = await app.run(partial(upkeep.restore, book, form.text("backup")))
    await app.open(book)
    await session_of(request).try_refresh()
    return go(request, "/workbook", f"{book.name} is back as it was at {time:%H:%M on %d %B %Y}.")
