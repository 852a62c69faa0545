"""The workbook and every export, as downloads. Nothing is left in the folder."""

from __future__ import annotations

import asyncio
import mimetypes
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote, urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions import export
from cardsheet.actions.export import ExportOptions
from cardsheet.actions.saving.deferred import whole_copy
from cardsheet.play.session import Session
from cardsheet.reports.occasion import Scope
from cardsheet.reports.part import of_competition
from cardsheet.season.model import Season
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Routes
from cardsheet.web.state import session_of

ROUTES = Routes()
_EXPORTING = asyncio.Semaphore(1)


class Download(NamedTuple):
    title: str
    about: str
    options: ExportOptions = ExportOptions()


DOWNLOADS = {
    "summary.html": Download("Season summary", "A web page to send round"),
    "summary.pdf": Download("Season review", "A PDF to print"),
    "wall-chart.pdf": Download("Wall chart", "To fill in by hand", ExportOptions(wall_chart=True)),
    "score-sheets.pdf": Download(
        "Score sheets", "The matches still to play", ExportOptions(score_sheets=True)
    ),
    "summary.xlsx": Download("Summary spreadsheet", "Plain values and charts"),
    "matches.csv": Download("Every match", "CSV, for other programs"),
    "summary.json": Download("Summary as JSON", "For other programs"),
    "summary.md": Download("Summary as Markdown", "For a forum or a wiki"),
}


@ROUTES.get("/downloads", Role.PLAY)
async def downloads(request: Request) -> Response:
    season, scope = session_of(request).season, _scope(request)
    return page(
        request,
        "downloads.html",
        downloads=DOWNLOADS,
        scope=scope,
        asked=urlencode({name: value for name, value in scope._asdict().items() if value}),
        competitions=[each.name for each in season.facts.competitions.values() if not each.format.parent],
        rounds=list(dict.fromkeys(f.round_name for f in of_competition(season, scope.competition).fixtures)),
    )


@ROUTES.get("/downloads/workbook", Role.PLAY)
async def workbook(request: Request) -> Response:
    session = session_of(request)
    return _attached(await session.read(whole_copy), session.path.name)


@ROUTES.get("/downloads/{name}", Role.PLAY)
async def exported(request: Request) -> Response:
    session, name = session_of(request), request.path_params["name"]
    if name not in DOWNLOADS:
        raise HTTPException(404)
    return await download(session, name, DOWNLOADS[name].options._replace(scope=_scope(request)))


def _scope(request: Request) -> Scope:
    asked = request.query_params
    return Scope(round=asked.get("round") or None, competition=asked.get("competition") or None)


async def download(session: Session, name: str, options: ExportOptions) -> Response:
    await session.flush()
    async with _EXPORTING:
        data = await session.runner(partial(_export, session.season, session.path, name, options))
    return _attached(data, f"{session.path.stem} {name}")


def _export(season: Season, book: Path, name: str, options: ExportOptions) -> bytes:
    with TemporaryDirectory() as folder:
        export.write(season, book, out := Path(folder, name), options)
        return out.read_bytes()


def _attached(data: bytes, name: str) -> Response:
    headers = {"content-disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return Response(
        data, headers=headers, media_type=mimetypes.guess_type(name)[0] or "application/octet-stream"
    )
