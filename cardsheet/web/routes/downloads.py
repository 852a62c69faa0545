"""The workbook and every export, as downloads. Nothing is left in the folder."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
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
from cardsheet.reports.part import fixtures_asked, of_competition, with_only
from cardsheet.season.model import Season
from cardsheet.web.pages import page
from cardsheet.web.policy import media_type
from cardsheet.web.roles import Role
from cardsheet.web.routing import Routes
from cardsheet.web.state import session_of

ROUTES = Routes()
_EXPORTING = asyncio.Semaphore(1)


class Download(NamedTuple):
    title: str
    about: str
    options: ExportOptions = ExportOptions()
    applies: Callable[[Season], object] = lambda season: True


FOR_PEOPLE = {
    "summary.html": Download("A summary to send", "Tables, results and records, as one web page"),
    "summary.pdf": Download("The same, to print", "A PDF"),
    "wall-chart.pdf": Download(
        "Wall chart", "To fill in by hand", ExportOptions(wall_chart=True), lambda season: season.fixtures
    ),
    "score-sheets.pdf": Download(
        "Score sheets",
        "The matches still to play",
        ExportOptions(score_sheets=True),
        lambda season: any(f.is_to_play for f in season.fixtures),
    ),
}
FOR_PROGRAMS = {
    "summary.xlsx": Download("Excel", "Plain values and charts, with no formulas"),
    "matches.csv": Download("CSV", "A row for each match, or for each poker player's night"),
    "summary.json": Download("JSON", "Every figure"),
    "summary.md": Download("Markdown", "For a forum or a wiki"),
}
DOWNLOADS = FOR_PEOPLE | FOR_PROGRAMS


@ROUTES.get("/downloads", Role.PLAY)
async def downloads(request: Request) -> Response:
    season, scope = session_of(request).season, _scope(request)
    shown = of_competition(season, scope.competition)
    rounds = list(dict.fromkeys(fixture.round_name for fixture in shown.fixtures))
    scope = scope if scope.round in rounds else scope._replace(round=None)
    shown = with_only(shown, fixtures_asked(season, scope, [])) if scope.round else shown
    return page(
        request,
        "downloads.html",
        for_people={name: each for name, each in FOR_PEOPLE.items() if each.applies(shown)},
        for_programs=FOR_PROGRAMS,
        has_recap=bool(shown.played),
        scope=scope,
        asked=urlencode({name: value for name, value in scope._asdict().items() if value}),
        competitions=[each.name for each in season.facts.competitions.values() if not each.format.parent],
        rounds=rounds,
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
    return Response(data, headers=headers, media_type=media_type(name))
