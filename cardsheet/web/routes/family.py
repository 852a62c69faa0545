"""The people round the table: their standings, "my teams", who has which, and the sweepstake."""

from __future__ import annotations

from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import Response

from cardsheet import names
from cardsheet.actions import owners as actions
from cardsheet.play.soccer.auto_deal import was_auto_dealt
from cardsheet.reports.sections import family as sections
from cardsheet.reports.sections.teams import how_far
from cardsheet.season import owners
from cardsheet.season.model import State
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, done, go
from cardsheet.web.state import session_of, tables_of

ROUTES = Routes()
_COOKIE = "cardsheet-following"
_A_YEAR = 365 * 24 * 60 * 60
_MOST_MATCHES, _MOST_ELSEWHERE = 4, 12


@ROUTES.get("/family", Role.WATCH)
async def family(request: Request) -> Response:
    season = session_of(request).season
    people, following = owners.everyone(season.facts), unquote(request.cookies.get(_COOKIE, ""))
    me = next((person for person in people if names.key(person.name) == names.key(following)), None)
    mine = [fixture for fixture in season.fixtures if me and owners.involves(fixture, me.name)]
    return page(
        request,
        "family.html",
        table=tables_of(request).soccer,
        people=people,
        me=me,
        tables=sections.tables(season),
        how_far=how_far(season),
        coming=[f for f in mine if f.is_to_play][:_MOST_MATCHES],
        latest=[f for f in reversed(mine) if f.state is State.PLAYED][:_MOST_MATCHES],
    )


@ROUTES.post("/follow", Role.WATCH)
async def follow(request: Request, form: Form) -> Response:
    """It is remembered by the phone, and changes nothing for anyone else."""
    response = go(request, "/family")
    if typed := form.text("owner"):
        name = owners.find(typed, session_of(request).season.facts).name
        response.set_cookie(_COOKIE, quote(name), _A_YEAR, httponly=True)
    else:
        response.delete_cookie(_COOKIE)
    return response


@ROUTES.get("/owners", Role.HOST)
async def choose(request: Request) -> Response:
    facts = session_of(request).season.facts
    return page(request, "owners.html", teams=list(facts.teams.values()), people=owners.everyone(facts))


@ROUTES.post("/owners", Role.HOST)
async def assign(request: Request, form: Form) -> Response:
    """Only what was changed on the page, so that a page that is out of date undoes nobody's work."""
    fields = zip(*map(form.texts, ("team", "was", "owner")), strict=False)
    claims = [(owner, team) for team, was, owner in fields if owner != was]
    if not claims:
        return go(request, "/family", "Those are the owners already.")
    return done(
        request, "/family", await session_of(request).change(lambda path: actions.assign(path, claims))
    )


@ROUTES.post("/sweepstake", Role.HOST)
async def sweepstake(request: Request, form: Form) -> Response:
    people = actions.split_people(form.text("people"))
    each = form.number("each") if form.text("each") else None
    outcome = await session_of(request).change(lambda path: actions.draw(path, people, each=each))
    return done(request, "/family", outcome)


@ROUTES.post("/elsewhere", Role.PLAY)
async def deal_elsewhere(request: Request, form: Form) -> Response:
    table, on = tables_of(request).soccer, form.text("on") == "yes"
    if on:
        owners.check_any(table.season.facts)
    table.set_auto_deal(on)
    await table.session.save_finished()
    return go(request, "/play")


@ROUTES.get("/elsewhere", Role.WATCH)
async def elsewhere(request: Request) -> Response:
    virtual = list(filter(was_auto_dealt, session_of(request).season.played))
    numbers = {fixture.number for fixture in tables_of(request).soccer.auto_deal.latest}
    latest = [fixture for fixture in virtual if fixture.number in numbers]
    return page(request, "elsewhere.html", fixtures=latest or virtual[-_MOST_ELSEWHERE:])
