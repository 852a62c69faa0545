"""The More page, and from it the rules and the next season."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from random import Random

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions import chances, create, pipeline, upkeep
from cardsheet.competition.tiebreak import spell_tiebreak
from cardsheet.errors import InputError
from cardsheet.season.facts import Competition
from cardsheet.season.model import Season
from cardsheet.season.setup import rollover
from cardsheet.season.setup.entrants import TeamChanges, withdrawn_teams
from cardsheet.web.choices import AWAY_GOALS, HOUSE_RULES, TIEBREAK, WIN, Choice
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, done, go
from cardsheet.web.state import app_of, session_of

ROUTES = Routes()


@ROUTES.get("/more", Role.WATCH)
async def more(request: Request) -> Response:
    return page(request, "more.html", can_forecast=chances.can_forecast)


@ROUTES.get("/rules", Role.HOST)
async def rules(request: Request) -> Response:
    season = session_of(request).season
    titles = [each for each in season.facts.competitions.values() if each.format.parent is None]
    return page(request, "rules.html", asked=[(each, _in_force(season, each)) for each in titles])


@ROUTES.post("/rules", Role.HOST)
async def set_rules(request: Request, form: Form) -> Response:
    session = session_of(request)
    competition = session.season.facts.competitions.get(form.number("competition"))
    answers = _in_force(session.season, competition) if competition else []
    changed = [(choice, form.text(choice.rule)) for choice, now in answers if form.text(choice.rule) != now]
    if not (competition and changed):
        return go(request, "/rules", "Those are the rules already.")
    action = partial(
        upkeep.set_rules,
        rules=[f"{choice.rule}={answer}" for choice, answer in changed],
        in_words=". ".join(choice.answered(answer) for choice, answer in changed),
        competition=competition.name,
        confirm=form.consent,
    )
    return done(request, "/rules", await session.change(action))


def _in_force(season: Season, competition: Competition) -> list[tuple[Choice, str]]:
    """Each rule that can change now, with its present value. A cup's table rules are its groups'."""
    held, answers = competition.rules, []
    if tables := sorted(season.family(competition) & season.leagues.keys()):
        scoring = season.facts.competitions[tables[0]].rules
        answers += [(WIN, str(scoring.points_for_win)), (TIEBREAK, spell_tiebreak(scoring.tiebreak))]
    if competition.id in season.cups:
        answers.append((AWAY_GOALS, "on" if held.away_goals else "off"))
    return [*answers, *((choice, str(held.house.choice(choice.rule))) for choice in HOUSE_RULES)]


@ROUTES.get("/next-season", Role.HOST)
async def next_season(request: Request) -> Response:
    session = session_of(request)
    season, withdrawn = session.season, withdrawn_teams(session.season)
    return page(
        request,
        "next_season.html",
        moves=_moves(season),
        teams=sorted(season.facts.entrants, key=lambda team: team.name.casefold()),
        withdrawn=withdrawn,
        name=app_of(request).next_title(session.path.stem),
    )


@ROUTES.post("/next-season", Role.HOST)
async def start_next_season(request: Request, form: Form) -> Response:
    app, session = app_of(request), session_of(request)
    await session.flush()
    is_linked = (await session.read(pipeline.read)).linked_sheet
    title = form.text("name") or app.next_title(session.path.stem)
    path = app.new_path(title, session.path.suffix if is_linked else ".xlsx")
    changes = _team_changes(form, session.season)
    *_, notes = await app.run(partial(create.create_next_season, session.path, path, changes=changes))
    await app.open(path)
    to = "/tables" if session.season.fixtures else "/poker/money"
    return go(request, to, f"Made {path.name}. The last season is still in {session.path.name}.", *notes)


def _moves(season: Season) -> list[rollover.DivisionMove]:
    """As they would be with no team added or dropped. Starting the season will say if that cannot be."""
    with suppress(InputError):
        return rollover.moves_made(season, rollover.next_season(season, "", Random(0)))
    return []


def _team_changes(form: Form, season: Season) -> TeamChanges:
    kept = form.texts("keep")
    leaving = [name for name in form.texts("team") if name not in kept]
    arriving = [line.strip() for line in form.text("add").splitlines() if line.strip()]
    return TeamChanges.paired(leaving, arriving, [t.name for t in withdrawn_teams(season) if t.name in kept])
