"""The Decisions page: points, a withdrawal, a newcomer, an early end, a double forfeit and lots."""

from __future__ import annotations

from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions import decide, organise
from cardsheet.actions.record import record_result
from cardsheet.season import owners
from cardsheet.soccer.entry import DOUBLE_FORFEIT
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, done, get, post
from cardsheet.web.state import session_of


async def decisions(request: Request) -> Response:
    facts = session_of(request).season.facts
    teams = sorted(facts.teams.values(), key=lambda team: team.name.casefold())
    competitions, level = list(facts.competitions.values()), decide.shared_places(session_of(request).season)
    return page(request, "decisions.html", teams=teams, competitions=competitions, level=level)


async def adjust(request: Request, form: Form) -> Response:
    points = abs(form.number("points")) * (-1 if form.text("way") == "deduct" else 1)
    action = partial(
        decide.adjust,
        team=form.text("team"),
        points=points,
        reason=form.text("reason"),
        competition=form.text("competition") or None,
        confirm=form.confirmed,
    )
    return done(request, "/tables", await session_of(request).change(action))


async def withdraw(request: Request, form: Form) -> Response:
    action = partial(
        decide.withdraw,
        team=form.text("team"),
        competition=form.text("competition") or None,
        keep_results=form.text("results") == "keep",
        confirm=form.confirmed,
    )
    return done(request, "/tables", await session_of(request).change(action))


async def join(request: Request, form: Form) -> Response:
    team, league = form.text("team"), form.text("competition") or None
    action = partial(organise.join, team=team, competition=league, confirm=form.confirmed)
    outcome = await session_of(request).change(action)
    return done(request, "/owners" if owners.everyone(outcome.season.facts) else "/tables", outcome)


async def close(request: Request, form: Form) -> Response:
    by = None if form.text("reopen") else organise.closing(form.text("by"))
    action = partial(
        organise.close, by=by, competition=form.text("competition") or None, confirm=form.confirmed
    )
    return done(request, "/tables", await session_of(request).change(action))


async def forfeit(request: Request, form: Form) -> Response:
    action = partial(record_result, entry=DOUBLE_FORFEIT, match=form.number("match"), confirm=form.confirmed)
    return done(request, "/tables", await session_of(request).change(action))


async def lots(request: Request, form: Form) -> Response:
    action = partial(decide.lots, order=form.texts("team"), shuffled=bool(form.text("random")))
    return done(request, "/tables", await session_of(request).change(action))


ROUTES = [
    get("/decisions", decisions, Role.HOST),
    post("/adjust", adjust, Role.HOST),
    post("/withdraw", withdraw, Role.HOST),
    post("/decisions/join", join, Role.HOST),
    post("/decisions/close", close, Role.HOST),
    post("/decisions/forfeit", forfeit, Role.HOST),
    post("/decisions/lots", lots, Role.HOST),
]
