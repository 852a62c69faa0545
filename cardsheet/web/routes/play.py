"""The Play page: one phone's place at the table, and its taps."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.actions.deal import Extent, deal_matches
from cardsheet.actions.undo import undo_step
from cardsheet.errors import InputError
from cardsheet.play.soccer.hat import hats_due
from cardsheet.play.soccer.places import MOST_ROWS, TablePlace
from cardsheet.play.touches import WORKBOOK, Tap, touch
from cardsheet.season.entry import nothing_to_play
from cardsheet.web.events import rendered_when_changed
from cardsheet.web.hosted import Hosted
from cardsheet.web.keys import Role
from cardsheet.web.pages import page, render
from cardsheet.web.routing import Form, done, get, go, hosted_of, live, post, whole_number
from cardsheet.web.taps import answer_tap

_COOKIE = "cardsheet-place"
_MOST_OFFERED = 40


def place_name(request: Request) -> str:
    """A tab keeps its place in its address. A new tab takes the browser's last, unless it names a match."""
    remembered = None if "match" in request.query_params else request.cookies.get(_COOKIE)
    name = request.query_params.get("place") or remembered or ""
    return name if name.isascii() and name.isalnum() and len(name) <= 16 else secrets.token_hex(4)


async def play(request: Request) -> Response:
    hosted, name = hosted_of(request), place_name(request)
    if hosted.season.evenings and not hosted.season.fixtures:
        return go(request, f"/poker?{request.url.query}".removesuffix("?"))
    place = hosted.table.places.named(name)
    if "match" in request.query_params:
        hosted.table.places.go_to(place, whole_number(request.query_params["match"], "match"))
    hosted.moved()
    response = page(request, "play.html", **_view(hosted, name))
    response.set_cookie(_COOKIE, name, httponly=True)
    return response


async def events(request: Request) -> Response:
    hosted, name = hosted_of(request), place_name(request)

    @contextmanager
    def present() -> Iterator[None]:
        hosted.table.places.present[name] += 1
        hosted.moved()
        try:
            yield
        finally:
            hosted.table.places.present[name] -= 1

    def state() -> object:
        return (
            hosted.workbook.revision,
            hosted.trouble,
            hosted.table.state_of(hosted.table.places.named(name)),
        )

    return live(request, rendered_when_changed(state, lambda: _board(request, hosted, name)), present())


async def tap(request: Request, form: Form) -> Response:
    hosted, name = hosted_of(request), place_name(request)
    return await answer_tap(
        request,
        form,
        obey=lambda made: _obey(hosted, hosted.table.places.named(name), made, form),
        moved=hosted.moved,
        board=lambda: _board(request, hosted, name),
        page=f"/play?place={name}",
    )


async def _obey(hosted: Hosted, place: TablePlace, made: Tap, form: Form) -> None:
    table = hosted.table
    verb, _, argument = form.text("do").partition(" ")
    if place.active is None or verb == "undo":
        await hosted.saved()  # a cup's next tie is not known until then
    match verb:
        case "card":
            table.enter(place, made, argument)
        case "type":
            table.enter(place, made, form.text("typed"))
        case "turn":
            table.turn_over(place, made, Random())
        case "back":
            table.take_back(place, made)
        case "row":
            table.places.go_to(place, whole_number(argument, "match"))
            touch(place.touched, made.author, table.revisions.advance())
        case "undo":
            await _undo(hosted, place, made, whole_number(argument, "match"))
        case "retry":
            table.try_again()
        case "use":
            table.use(place, made, whole_number(argument, "cards"))
        case "drop":
            table.rows.drop(whole_number(argument, "cards"))
        case _:
            raise InputError("that key does nothing here.", "Reload the page.")


async def _undo(hosted: Hosted, place: TablePlace, made: Tap, number: int) -> None:
    """Only the step that saved this match from the table, so never anyone else's change."""
    table = hosted.table
    if (landed := table.rows.landed.get(number)) and landed.step:
        table.reopening.add(number)
        try:
            await hosted.change(lambda path: undo_step(path, landed.step))
            table.reopen(place, made, landed.fixture)
        finally:
            table.reopening.discard(number)
    elif (row := table.rows.by_match.get(number)) and row.trouble:
        table.reopen(place, made, row.fixture)
    else:
        raise InputError(
            f"match {number} cannot be undone from here now.", "Open it from Matches to correct it."
        )


async def options(request: Request) -> Response:
    hosted, name = hosted_of(request), place_name(request)
    place = hosted.table.places.named(name)
    ready = hosted.table.places.order(place).ready()[:_MOST_OFFERED]
    titles = [each for each in hosted.season.facts.competitions.values() if each.format.parent is None]
    sizes = range(1, MOST_ROWS + 1)
    return page(request, "layout.html", name=name, place=place, ready=ready, titles=titles, sizes=sizes)


async def choose(request: Request, form: Form) -> Response:
    hosted, name = hosted_of(request), place_name(request)
    place = hosted.table.places.named(name)
    if form.text("size"):
        hosted.table.places.resize(place, form.number("size"))
    elif form.text("match"):
        hosted.table.places.go_to(place, form.number("match"))
    else:
        hosted.table.places.keep_to(place, form.number("competition") or None)
    touch(place.touched, WORKBOOK, hosted.table.revisions.advance())
    hosted.moved()
    return go(request, f"/play?place={name}")


async def deal_round(request: Request, form: Form) -> Response:
    """The virtual pack plays what is left of the first round that is unfinished."""
    hosted, name = hosted_of(request), place_name(request)
    await hosted.saved()
    order = hosted.table.places.order(hosted.table.places.named(name))
    ready = order.ready()
    if not ready or ready[0].number != form.number("first"):
        raise InputError("play has moved on since this page was shown.", "Reload it.")
    for row in hosted.table.rows.begun().values():
        if row.fixture.match.round == ready[0].match.round:
            raise InputError(f"{row.fixture.label} is being dealt.", "Finish it, or take its cards back.")
    within = order.competition.name if order.competition else None
    action = partial(deal_matches, extent=Extent.ROUND, competition=within)
    return done(request, "/tables", await hosted.change(action), Role.PLAY)


def _board(request: Request, hosted: Hosted, name: str) -> str:
    return render(request, "board.html", **_view(hosted, name))


def _view(hosted: Hosted, name: str) -> dict[str, Any]:
    table, place = hosted.table, hosted.table.places.named(name)
    row = table.rows.of(place.active)
    order = table.places.order(place)
    between = row is None or not row.entry
    return {
        "name": name,
        "table": table,
        "place": place,
        "row": row,
        "hat": next(iter(hats_due(order)), None) if between else None,
        "idle": None if row else nothing_to_play(table.season, order.competition),
    }


ROUTES = [
    get("/play", play, Role.PLAY),
    get("/play/events", events, Role.PLAY),
    post("/play", tap, Role.PLAY),
    get("/play/layout", options, Role.PLAY),
    post("/play/layout", choose, Role.PLAY),
    post("/play/round", deal_round, Role.PLAY),
]
