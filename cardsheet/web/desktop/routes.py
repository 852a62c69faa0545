"""What only the host does with the app itself: invite phones, change the keys, and quit."""

from __future__ import annotations

import asyncio
from urllib.parse import urlsplit

import msgspec
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response

from cardsheet.errors import CardsheetError
from cardsheet.web.desktop.guard import give_key
from cardsheet.web.desktop.state import ServerState
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, go

ROUTES = Routes()


def _server_of(request: Request) -> ServerState:
    server: ServerState = request.app.state.server
    return server


@ROUTES.post("/again", Role.HOST)
async def started_again(request: Request, form: Form) -> Response:
    """What a second `serve` in the same folder asks of this one."""
    server, warning = _server_of(request), ""
    try:
        if name := form.text("name"):
            await server.app.open(server.app.season_named(name))
        if form.text("phones"):
            server.invite()
    except CardsheetError as error:
        warning = str(error)
    started = server.started(warning, already=True)
    return Response(msgspec.json.encode(started), media_type="application/json")


@ROUTES.get("/invite", Role.HOST)
async def invitation(request: Request) -> Response:
    server = _server_of(request)
    address = next((each for each in server.addresses if each == request.query_params.get("at")), None)
    links = {role: server.link(role, address) for role in (Role.PLAY, Role.WATCH)}
    tv = {"address": urlsplit(links[Role.WATCH]).netloc, "code": server.tv_code}
    return page(request, "invite.html", addresses=server.addresses, links=links, tv=tv)


@ROUTES.post("/invite", Role.HOST)
async def invite(request: Request, _: Form) -> Response:
    _server_of(request).invite()
    return go(request, "/invite")


@ROUTES.post("/keys", Role.HOST)
async def change_keys(request: Request, _: Form) -> Response:
    server = _server_of(request)
    server.change_keys()
    response = go(request, "/invite", "The keys are changed. Every phone and screen has to scan again.")
    give_key(response, server, Role.HOST)
    return response


@ROUTES.post("/quit", Role.HOST)
async def quit_app(request: Request, form: Form) -> Response:
    app = _server_of(request).app
    await app.check_cards_are_kept(form.consent)

    async def stop() -> None:
        await asyncio.sleep(0.3)  # for the last page's styles
        app.over.set()

    response = page(request, "stopped.html", tables=app.tables)
    response.background = BackgroundTask(stop)
    return response
