"""Pages about the season as a whole. They are sections of the HTML summary, so the two cannot drift apart."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions import chances
from cardsheet.actions.forecast_tables import forecast_views, small_print
from cardsheet.reports.model import ColumnKind, Note, Section, Table, TableColumn
from cardsheet.reports.sections import competitions, teams
from cardsheet.reports.summary import summarise
from cardsheet.season.stats.meetings import seasons_view
from cardsheet.season.stats.statistics import contested
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Routes
from cardsheet.web.state import app_of, session_of

ROUTES = Routes()
_FORECASTING = asyncio.Semaphore(1)


@ROUTES.get("/tables", Role.WATCH)
async def tables(request: Request) -> Response:
    """One competition at a time, since a pyramid's would not fit a phone."""
    season = session_of(request).season
    sections = await app_of(request).run(lambda: list(competitions.sections(season)))
    chosen = [each for each in sections if each.title == request.query_params.get("show")] or sections[:1]
    return await _sections(request, "Tables", chosen, [each.title for each in sections])


@ROUTES.get("/story", Role.WATCH)
async def review(request: Request) -> Response:
    session = session_of(request)
    season = session.season
    document = await app_of(request).run(partial(summarise, season, session.path.stem))
    elsewhere = {
        each.title for each in await app_of(request).run(lambda: list(competitions.sections(season)))
    }
    return await _sections(request, "The story", [s for s in document.sections if s.title not in elsewhere])


@ROUTES.get("/forecast", Role.WATCH)
async def forecast(request: Request) -> Response:
    season = session_of(request).season
    async with _FORECASTING:
        rows = await app_of(request).run(partial(chances.forecast, season))
    sections = []
    for view in forecast_views(season, rows):
        columns = [TableColumn("Team", ColumnKind.NAME), *map(TableColumn, view.headers[1:])]
        sections.append(Section(view.title, (Table.of(view._replace(title=""), *columns),)))
    sections.append(Section("How it is worked out", tuple(map(Note, small_print(rows)))))
    return await _sections(request, "Forecast", sections)


@ROUTES.get("/team/{id:int}", Role.WATCH)
async def team(request: Request) -> Response:
    season = session_of(request).season
    found = season.facts.teams.get(request.path_params["id"])
    if found is None:
        raise HTTPException(404)
    told = teams.sections(season, contested(season.fixtures), only=[found])
    profiles = [block for section in told for block in section.blocks]
    fixtures = [fixture for fixture in season.fixtures if found in (fixture.home, fixture.away)]
    minor = (TableColumn(header, minor=True) for header in "WDL")
    seasons = Table.of(seasons_view(season.facts, found.name), *minor, TableColumn("Pts", ColumnKind.TOTAL))
    return page(request, "team.html", team=found, profiles=profiles, fixtures=fixtures, seasons=seasons)


async def _sections(
    request: Request, title: str, sections: list[Section], choices: Sequence[str] = ()
) -> Response:
    """Off the event loop: a large league's results grid is thousands of cells."""
    links = {each.name: f"/team/{each.id}" for each in session_of(request).season.facts.teams.values()}
    context = {"title": title, "sections": sections, "choices": choices, "links": links}
    return await app_of(request).run(lambda: page(request, "sections.html", 200, **context))
