"""A photograph of the table, and the page on which it is checked. It is held in memory, and only for that."""

from __future__ import annotations

import asyncio
import secrets
from functools import partial

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions import photo
from cardsheet.cards import CARDS
from cardsheet.errors import InputError
from cardsheet.photo import limits
from cardsheet.photo.model import PhotoReading
from cardsheet.play.soccer.checking import PhotoCheck
from cardsheet.play.soccer.keys import key_cards
from cardsheet.play.soccer.photographs import check_photograph, save_photograph
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, go, remember, whole_number
from cardsheet.web.state import app_of, session_of, tables_of
from cardsheet.web.taps import seat_name

ROUTES = Routes()
_KEPT_SECONDS = 30 * 60
_MOST_KEPT = 12
_MOST_PICTURES = 6
_READING = asyncio.Semaphore(1)


@ROUTES.get("/photo", Role.PLAY)
async def camera(request: Request) -> Response:
    """For a browser with no scripts, for a picture that was taken earlier, or to say how to add the extra."""
    photo.check_installed()
    return page(request, "photo.html", action=f"/photo?{request.url.query}")


@ROUTES.post("/photo", Role.PLAY, upload_bytes=limits.PHOTO_BYTES)
async def taken(request: Request, form: Form) -> Response:
    """`for` in the address names the matches that were on the screen when the camera was opened."""
    table, name, key = tables_of(request).soccer, seat_name(request), secrets.token_hex(8)
    checks, kept_as, revision = request.app.state.checks, _key(request, key), table.session.revision
    reading = await _read(request, form)
    await table.session.save_finished()
    check = check_photograph(table, name, request.query_params.get("for", "").split(), reading)
    check.revision = revision
    remember(checks, kept_as, check, _MOST_KEPT)
    asyncio.get_running_loop().call_later(_KEPT_SECONDS, checks.pop, kept_as, None)
    return go(request, f"/photo/{key}?seat={name}")


async def _read(request: Request, form: Form) -> PhotoReading:
    upload = form.data.get("file")
    if not (isinstance(upload, UploadFile) and upload.filename):
        raise InputError("no picture was chosen.", "Take one, or choose one.")
    async with _READING:
        return await app_of(request).run(partial(photo.read_data, await upload.read(), ""))


@ROUTES.get("/photo/{key}", Role.PLAY)
async def checking(request: Request) -> Response:
    """`edit` in the address is the card, or the gap, whose keys are open: its verb, row and place."""
    if (check := _check(request)) is None:
        return _back_to_play(request)
    check.follow(session_of(request).season)
    editing = request.query_params.get("edit", "").split("-")
    edit = (editing[0], *(whole_number(part, "card") for part in editing[1:])) if len(editing) == 3 else None
    offered = key_cards(check.conditions)
    return page(request, "photo_check.html", name=seat_name(request), check=check, edit=edit, offered=offered)


@ROUTES.get("/photo/{key}/{at:int}", Role.PLAY)
async def picture(request: Request) -> Response:
    check, at = _check(request), request.path_params["at"]
    if check is None or at >= len(check.pictures):
        raise HTTPException(404)
    return Response(check.pictures[at].preview, media_type="image/jpeg")


@ROUTES.post("/photo/{key}", Role.PLAY, upload_bytes=limits.PHOTO_BYTES)
async def mend(request: Request, form: Form) -> Response:
    if (check := _check(request)) is None:
        return _back_to_play(request)
    here = f"{request.url.path}?seat={seat_name(request)}"
    match form.text("do").split():
        case ["edit", which]:
            return go(request, f"{here}&edit={which}" if which.replace("-", "").isalnum() else here)
        case ["correct" | "insert" as verb, row, at, code] if code in CARDS:
            change = check.correct if verb == "correct" else check.insert
            change(whole_number(row, "row"), whole_number(at, "card"), CARDS[code])
        case ["drop", row, at]:
            check.drop(whole_number(row, "row"), whole_number(at, "card"))
        case ["up" | "down" as way, row]:
            check.move(whole_number(row, "row"), -1 if way == "up" else 1)
        case ["out" | "in" as way, row]:
            check.row(whole_number(row, "row")).left_out = way == "out"
        case ["row"]:
            check.add_row()
        case ["save" | "cancel" as verb]:
            if verb == "cancel" or await save_photograph(
                tables_of(request).soccer, seat_name(request), check
            ):
                request.app.state.checks.pop(_key(request), None)
                return go(request, f"/play?seat={seat_name(request)}")
        case [] if "file" in form.data:
            if len(check.pictures) >= _MOST_PICTURES:
                raise InputError(f"{_MOST_PICTURES} pictures is the most at once.", "Save these first.")
            check.add(await _read(request, form), whole_number(request.query_params.get("tie", "0"), "match"))
    return go(request, here)


def _key(request: Request, key: str = "") -> str:
    """A photograph is for the workbook that was open when it was taken."""
    return f"{session_of(request).id} {key or request.path_params['key']}"


def _check(request: Request) -> PhotoCheck | None:
    check: PhotoCheck | None = request.app.state.checks.get(_key(request))
    return check


def _back_to_play(request: Request) -> Response:
    told = "That photograph is no longer here. If its results are not below, take it again."
    return go(request, f"/play?seat={seat_name(request)}", told)
