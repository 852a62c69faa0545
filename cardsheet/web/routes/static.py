"""The scripts, styles and icon. Starlette's StaticFiles needs threads."""

from __future__ import annotations

import zlib
from functools import cache
from importlib.resources import files

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from cardsheet.web.policy import media_type
from cardsheet.web.roles import Role
from cardsheet.web.routing import Routes

ROUTES = Routes()


@cache
def _files() -> dict[str, bytes]:
    ours = [*files("cardsheet.web.static").iterdir(), files("cardsheet.templates") / "blocks.css"]
    return {file.name: file.read_bytes() for file in ours if file.is_file()}


@ROUTES.get("/static/{name}", Role.WATCH)
async def static(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _files():
        raise HTTPException(404)
    headers = {"etag": f'"{zlib.crc32(_files()[name]):x}"'}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(_files()[name], headers=headers, media_type=media_type(name))
