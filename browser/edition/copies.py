"""Copies of a season that leave the browser, and those that are brought back."""

from __future__ import annotations

import datetime as dt
import hashlib
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from cardsheet import limits
from cardsheet.actions import pipeline
from cardsheet.errors import CardsheetError, InputError
from cardsheet.play.session import Session
from cardsheet.sheets.faults import SheetFault
from cardsheet.store import backups, disk
from cardsheet.store.last_save import history_in
from cardsheet.store.notes import NoteFile
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, go
from cardsheet.web.state import AppState, app_of, session_of
from cardsheet.web.uploads import uploaded

ROUTES = Routes()


class _Copy(NamedTuple):
    when: dt.datetime
    facts: str


def last_copy(session: Session) -> tuple[dt.datetime | None, bool]:
    """When one was last saved, and whether the season is still as it was then."""
    copy = _note(session.path).read()
    return (copy.when, copy.facts == _checksum(session)) if copy else (None, False)


@ROUTES.get("/copies", Role.HOST)
async def copies(request: Request) -> Response:
    return page(request, "copies.html")


@ROUTES.post("/copies/saved", Role.HOST)
async def saved(request: Request, _: Form) -> Response:
    """The page says so once it has handed the workbook over."""
    session = session_of(request)
    await session.runner(partial(_note(session.path).write, _Copy(dt.datetime.now(), _checksum(session))))
    return Response(status_code=204)


@ROUTES.post("/copies", Role.HOST, upload_bytes=limits.IMPORT_BYTES)
async def bring(request: Request, form: Form) -> Response:
    """A copy takes the place of its own season, as it would in a folder. An older one is then noticed."""
    app = app_of(request)
    async with uploaded(form) as sent:
        if sent is None:
            raise InputError("no file was chosen.", "Choose a workbook that you saved.")
        data, book = sent.read_bytes(), await app.run(partial(_id_of, sent))
    await app.check_cards_are_kept(form.consent)
    if own := await app.run(partial(_season_with_id, app, book, sent.suffix.lower())):
        await app.run(partial(_replace, own, data))
    else:
        await app.run(partial(disk.create, path := app.new_path(sent.stem, sent.suffix.lower()), data))
        if book is None:
            told = f"{path.name} is not a season that cardsheet saved. If it has your fixtures, link it here."
            return go(request, f"/link?{urlencode({'name': path.name})}", told)
    await app.open(own or path)
    await session_of(request).try_refresh()
    session = session_of(request)
    to = "/workbook" if session.problems else "/play" if session.season.fixtures else "/poker/money"
    return go(request, to, f"Brought in {sent.name}.")


def _note(book: Path) -> NoteFile[_Copy]:
    return NoteFile(book, "last copy", _Copy)


def _checksum(session: Session) -> str:
    tables = [sorted(table.items()) for table in msgspec.structs.astuple(session.season.facts)]
    return hashlib.sha256(msgspec.json.encode(tables)).hexdigest()


def _id_of(path: Path) -> str | None:
    """None for a workbook that is not cardsheet's, and empty for a ready-made one."""
    try:
        history = pipeline.read(path).history
    except CardsheetError as error:
        if error.kind is SheetFault.NOT_OURS:
            return None
        raise
    return history.book if history else ""


def _season_with_id(app: AppState, book: str | None, suffix: str) -> Path | None:
    histories = ((path, history_in(path)) for path in app.seasons() if book and path.suffix == suffix)
    return next((path for path, history in histories if history and history.book == book), None)


def _replace(path: Path, data: bytes) -> None:
    backups.back_up(path, disk.read_workbook(path))
    backups.keep(backups.all_copies(path)[0])
    disk.write_atomically(path, data)
