"""The big screen, which follows play by itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.play.session import Session
from cardsheet.play.soccer.hat import hats_due
from cardsheet.play.soccer.order import RunningOrder
from cardsheet.play.soccer.rows import Row
from cardsheet.play.soccer.standing import as_it_stands
from cardsheet.play.soccer.table import SoccerTable
from cardsheet.reports.drawing.shapes import estimate
from cardsheet.reports.model import Stage
from cardsheet.reports.sections.competitions import match_box
from cardsheet.reports.summary import matches_played, progress_of, title_of
from cardsheet.season import owners
from cardsheet.season.effects import table_moves
from cardsheet.season.facts import Team
from cardsheet.season.model import Fixture, League, Standing
from cardsheet.web.pages import page, render
from cardsheet.web.roles import Role
from cardsheet.web.routes.poker import gridiron
from cardsheet.web.routing import Routes, live
from cardsheet.web.state import Tables, app_of, tables_of

ROUTES = Routes()
_MOST_MATCHES = 4
_MOST_LINES = 24
_MOST_FROM_BELOW = 8
"""Of a table that does not fit, lines for teams further down that are playing or have moved."""
_MOST_TIES = 16
_MOST_PEOPLE = 5
_MOST_WITH_OWNERS_UNDER = 8
_TABLE_SIZES = {120: (12, 9), 105: (16, 11.5), 95: (20, 14), 80: (24, 19)}
"""For each size of type in screen.css, the lines that fit, and the width in ems that is left for a name."""
_SMALLEST_TABLE_SIZE = 68


class TableLine(NamedTuple):
    standing: Standing
    rise: int
    playing: bool


@ROUTES.get("/screen", Role.WATCH)
async def screen(request: Request) -> Response:
    """Only the host's own screen shows the players' code: a watcher must not be handed their key."""
    link = app_of(request).join_link if request.state.role is Role.HOST else ""
    template, view = _on_show(tables_of(request))
    return page(request, "screen.html", join_link=link, live_part=template, **view)


@ROUTES.get("/screen/events", Role.WATCH)
async def events(request: Request) -> Response:
    """Every screen shows the same, so it is rendered once for them all."""
    tables, shown = tables_of(request), request.app.state.screen

    def current() -> str:
        if (revision := (tables.session.id, tables.session.revision)) not in shown:
            shown.clear()
            template, view = _on_show(tables)
            shown[revision] = render(request, template, **view)
        return str(shown[revision])

    return live(request, current)


def _on_show(tables: Tables) -> tuple[str, dict[str, Any]]:
    if gridiron.is_on_show(tables):
        return "poker/gridiron.html", gridiron.view(tables.poker)
    return "stadium.html", _view(tables.soccer)


def _view(table: SoccerTable) -> dict[str, Any]:
    session, season = table.session, table.season
    rows, latest = table.seats.on_show(), table.latest.fixtures[::-1]
    dealing = [row.fixture for row in rows if row.entry]
    in_focus = [*dealing, *latest, *(row.fixture for row in rows), *season.fixtures[-1:]]
    focus = in_focus[0] if in_focus else None
    league = season.leagues.get(focus.match.competition) if focus else None
    if season.lots_due and not dealing:
        league = season.leagues.get(season.lots_due[0].competition.id, league)
    lines = _lines(session, league, rows) if league else []
    owners_under = len(lines) <= _MOST_WITH_OWNERS_UNDER
    return {
        "title": title_of(season, session.path.stem),
        "progress": progress_of(season) if season.complete else matches_played(season),
        "family": owners.standings(season)[:_MOST_PEOPLE] if season.played else [],
        "table": table,
        "hat": None if rows else next(iter(hats_due(RunningOrder(season))), None),
        "rows": rows[:_MOST_MATCHES],
        "latest": latest,
        "league": league,
        "lines": lines,
        "owners_under": owners_under,
        "table_size": _table_size([line.standing.team for line in lines], owners_under=owners_under),
        "ties": _ties(session, focus) if focus and not league else None,
    }


def _lines(session: Session, league: League, rows: Sequence[Row]) -> list[TableLine]:
    """While cards are down, the moves are those that the scores would make; otherwise, the last result's."""
    key = league.competition.id
    dealing = [row for row in rows if row.entry and row.fixture.match.competition == key]
    now = as_it_stands(session.season, league, dealing)
    moves = table_moves(league if dealing else session.before.leagues.get(key), now)
    playing = {team for row in dealing for team in (row.fixture.home, row.fixture.away)}
    lines = [
        TableLine(line, move.rise, line.team in playing)
        for line, move in zip(now.standings, moves, strict=True)
    ]
    if len(lines) <= _MOST_LINES:
        return lines
    moving = [line for line in lines[_MOST_LINES - _MOST_FROM_BELOW :] if line.playing or abs(line.rise) > 1]
    below = moving[:_MOST_FROM_BELOW]
    kept = [line for at, line in enumerate(lines) if at < _MOST_LINES - len(below) or line in below]
    return kept[:_MOST_LINES]


def _table_size(teams: Sequence[Team], *, owners_under: bool) -> int:
    """The largest in which every line fits, with its name whole."""
    names = [team.name if owners_under else f"{team.name} {team.owner}" for team in teams]
    widest = max((estimate(name, 1, True) for name in names), default=0)
    lines = len(teams) * (2 if owners_under and any(team.owner for team in teams) else 1)
    fitting = (size for size, (most, room) in _TABLE_SIZES.items() if lines <= most and widest <= room)
    return next(fitting, _SMALLEST_TABLE_SIZE)


def _ties(session: Session, focus: Fixture) -> Stage:
    """The round that a cup tie is in, or as much of it as fits."""
    cup = session.season.cups[focus.match.competition]
    ties = [fixture for fixture in cup.fixtures if fixture.match.round == focus.match.round]
    start = [tie.number for tie in ties].index(focus.number) // _MOST_TIES * _MOST_TIES
    title = f"{focus.competition.name}, {focus.round_name}"
    tie_of = {fixture.number: tie for tie in cup.ties for fixture in tie.fixtures}
    return Stage(title, tuple(match_box(f, tie_of.get(f.number)) for f in ties[start : start + _MOST_TIES]))
