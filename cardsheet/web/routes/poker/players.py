"""Who is at the table and what they have, and each player's own page."""

from __future__ import annotations

from starlette.requests import Request
from starlette.responses import Response

from cardsheet.errors import InputError
from cardsheet.season.poker import seating, tab, views
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routes.poker.common import ids_of, night_of, player_in, save
from cardsheet.web.routing import Form, Routes, go, live
from cardsheet.web.state import session_of, tables_of

ROUTES = Routes()
_COOKIE = "cardsheet-player"
_PLAYERS, _ME = "/poker/players", "/poker/me"


@ROUTES.get(_PLAYERS, Role.PLAY)
async def players(request: Request) -> Response:
    table = tables_of(request).poker
    return page(request, "poker/players.html", night=night_of(request), table=table, ids=ids_of(request))


@ROUTES.post(_PLAYERS, Role.PLAY)
async def change_player(request: Request, form: Form) -> Response:
    table = tables_of(request).poker
    player, amount = player_in(request, form), form.text("amount") or None
    to = _ME if form.text("from") == "me" else _PLAYERS
    match form.text("do"):
        case "buy":
            return await save(request, to, lambda editor: seating.buy_in(editor, player, amount))
        case "sit-in":
            return await save(request, to, lambda editor: seating.arrive(editor, player, amount))
    table.check_between_hands()
    match form.text("do"):
        case "leave":
            return await save(request, to, lambda editor: seating.cash_out(editor, player, amount))
        case "recount":
            return await save(request, to, lambda editor: seating.recount(editor, player, amount))
        case "sit-out":
            return await save(request, to, lambda editor: seating.sit_out(editor, player))
        case "deal":
            table.choose_dealer(player)
            return go(request, "/poker")
    raise InputError("that button does nothing here.", "Reload the page.")


@ROUTES.post("/poker/arrive", Role.PLAY)
async def arrive(request: Request, form: Form) -> Response:
    name, amount = form.text("name"), form.text("amount") or None
    beside = player_in(request, form, "beside") if form.text("beside") else None
    return await save(request, _PLAYERS, lambda editor: seating.arrive(editor, name, amount, beside))


@ROUTES.post("/poker/count", Role.PLAY)
async def count(request: Request, form: Form) -> Response:
    tables_of(request).poker.check_between_hands(form.text("hand"))
    counts = [(name, chips) for name, key in ids_of(request).items() if (chips := form.text(f"chips-{key}"))]
    return await save(request, _PLAYERS, lambda editor: seating.count(editor, counts))


@ROUTES.post("/poker/misdeal", Role.PLAY)
async def misdeal(request: Request, form: Form) -> Response:
    poker = tables_of(request).poker
    if not (poker.current and poker.current.target == form.text("hand")):
        raise InputError("that hand is over.", "Open it from Money to strike it out.")
    poker.throw_in(poker.current)
    return go(request, "/poker")


@ROUTES.get(_ME, Role.PLAY)
async def me(request: Request) -> Response:
    """A phone says whose it is once, and remembers that for this workbook."""
    session, night, ids = session_of(request), night_of(request), ids_of(request)
    chosen = request.query_params.get(
        "player", request.cookies.get(_COOKIE, "").removeprefix(f"{session.id}-")
    )
    account = next((each for each in night.ledger.accounts if str(ids[each.player]) == chosen), None)
    current = tables_of(request).poker.current
    rows = current.hand.rows if current and current.begun and account else ()
    response = page(
        request,
        "poker/me.html",
        night=night,
        ids=ids,
        account=account,
        in_hand=next((row.put_in for row in rows if account and row.player == account.player), None),
        on_tab=tab.due(session.season.evenings)[account.player] if account else 0,
        owing=views.owing,
    )
    if account:
        response.set_cookie(_COOKIE, f"{session.id}-{chosen}", httponly=True)
    return response


@ROUTES.get("/poker/me/events", Role.PLAY)
async def changes(request: Request) -> Response:
    """A player's page fetches itself again when the workbook or the pot changes."""
    table = tables_of(request).poker

    def mark() -> str:
        current = table.current
        return f"{id(table.season)} {current.hand.pot if current and current.begun else 0}"

    return live(request, mark)
