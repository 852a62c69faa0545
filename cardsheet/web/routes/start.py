"""Starting a competition, in a new workbook or the open one: first its teams, then tiers and rules."""

from __future__ import annotations

import csv
import io
from functools import partial
from itertools import zip_longest

from starlette.requests import Request
from starlette.responses import Response

from cardsheet import limits
from cardsheet.actions import create
from cardsheet.errors import InputError
from cardsheet.importers.text import encoding_warning
from cardsheet.season.setup.options import PastedTeams, SetupOptions
from cardsheet.soccer.conditions import MOST_TIERS
from cardsheet.web.choices import HOUSE_RULES, OFFERS, Offer
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, done, go
from cardsheet.web.state import app_of, session_of
from cardsheet.web.uploads import uploaded

ROUTES = Routes()
_COLUMNS = ("team", "tier", "pot", "group", "enters", "country")
_FEWEST_TIERS_OFFERED = 6


@ROUTES.get("/new", Role.HOST)
async def first_page(request: Request) -> Response:
    adding = "add" in request.query_params
    teams = [team.name for team in session_of(request).season.facts.teams.values()] if adding else []
    chosen = request.query_params.get("template", "")
    chosen = chosen if chosen in OFFERS else next(iter(OFFERS))
    return page(request, "new.html", offers=OFFERS, chosen=chosen, adding=adding, teams=teams)


@ROUTES.post("/new", Role.HOST, upload_bytes=limits.IMPORT_BYTES)
async def second_page(request: Request, form: Form) -> Response:
    offer, adding = _offer(form), bool(form.text("add"))
    async with uploaded(form) as file:
        given = file or (PastedTeams(form.text("teams")) if form.text("teams") else None)
        teams = await app_of(request).run(
            partial(create.teams_for, SetupOptions(form.text("template"), given))
        )
        guess = await app_of(request).run(partial(encoding_warning, file)) if file else None
    known = (
        {team.name: team.tier for team in session_of(request).season.facts.teams.values()} if adding else {}
    )
    tiers = [team.tier or known.get(team.name) for team in teams]
    return page(
        request,
        "new_rules.html",
        form=form,
        guess=guess,
        offer=offer,
        teams=list(zip(teams, tiers, strict=True)),
        tiers=range(1, min(MOST_TIERS, max(_FEWEST_TIERS_OFFERED, *filter(None, tiers), 0)) + 1),
        details=[detail for detail in _COLUMNS[2:] if any(getattr(team, detail) for team in teams)],
        house_rules=HOUSE_RULES,
    )


@ROUTES.post("/new/make", Role.HOST)
async def make(request: Request, form: Form) -> Response:
    app, offer = app_of(request), _offer(form)
    rules = [
        f"{choice.rule}={answer}"
        for choice in (*offer.choices, *HOUSE_RULES)
        if (answer := form.text(choice.rule)) and answer != next(iter(choice.answers))
    ]
    # Where there are divisions, the name would become theirs, so it names only the workbook.
    name = None if form.text("template") in ("pyramid", "england") else form.text("name") or None
    options = SetupOptions(form.text("template"), _team_list(form), name, rules=rules)
    if form.text("add"):
        outcome = await session_of(request).change(lambda path: create.add_competitions(path, options))
        return done(request, "/play/layout", outcome)
    path = app.new_path(form.text("name") or offer.title)
    await app_of(request).run(partial(create.create_workbook, path, options))
    await app.open(path)
    return go(request, "/play")


def _offer(form: Form) -> Offer:
    if form.text("template") not in OFFERS:
        raise InputError("no format was chosen.", "Choose one, such as a league or a cup.")
    return OFFERS[form.text("template")]


def _team_list(form: Form) -> PastedTeams:
    """Where only some teams were given a tier, the others are in the top one."""
    teams, tiers, *details = map(form.texts, _COLUMNS)
    tiers = [tier or "1" for tier in tiers] if any(tiers) else tiers
    tiers = [form.text(f"division-{tier}") or tier for tier in tiers]
    text = io.StringIO()
    csv.writer(text).writerows([_COLUMNS, *zip_longest(teams, tiers, *details, fillvalue="")])
    return PastedTeams(text.getvalue())
