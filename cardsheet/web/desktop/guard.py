"""Every request is checked for its Host, Origin, rate and key before any route sees it."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass, field

from markupsafe import Markup
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardsheet import limits
from cardsheet.web.desktop import network
from cardsheet.web.desktop.state import ServerState
from cardsheet.web.error_page import error_page
from cardsheet.web.policy import safe_headers
from cardsheet.web.roles import Role

_COOKIE_SECONDS = 90 * 24 * 3600
_TV_FORM = Markup(
    '<form action="/"><p><label for="code">To watch on a TV, type the code from Invite phones:</label></p>'
    '<input id="code" name="code" inputmode="numeric" size="7" autocomplete="off" required autofocus> '
    "<button>Watch</button></form>"
)


@dataclass
class _Allowance:
    """A token bucket."""

    a_second: float
    left: float
    most: float
    counted: float = field(default_factory=time.monotonic)

    def take(self) -> bool:
        now = time.monotonic()
        self.left, self.counted = min(self.most, self.left + (now - self.counted) * self.a_second), now
        if self.left < 1:
            return False
        self.left -= 1
        return True


def cookie_name(server: ServerState, role: Role) -> str:
    """A browser shares cookies between ports, and the host's browser may open the other two links."""
    return f"cardsheet-{server.port}-{role.name.lower()}"


def give_key(response: Response, server: ServerState, role: Role) -> None:
    response.set_cookie(cookie_name(server, role), server.keys.of(role), _COOKIE_SECONDS, httponly=True)


def role_of(request: Request, server: ServerState) -> Role | None:
    """A key in the link is taken at its word, whatever else the browser holds."""
    if "key" in request.query_params and (role := server.keys.role_of([request.query_params["key"]])):
        return role
    return server.keys.role_of(request.cookies.get(cookie_name(server, role), "") for role in Role)


class Guard:
    def __init__(self, app: ASGIApp, server: ServerState) -> None:
        self._app, self._server = app, server
        self._names = network.own_names()
        self._allowances: dict[tuple[str, bool], _Allowance] = {}
        self._guesses = _Allowance(1 / limits.TV_CODE_SECONDS, limits.TV_CODE_TRIES, limits.TV_CODE_TRIES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        role = request.state.role = role_of(request, self._server)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(safe_headers())
                headers.setdefault("cache-control", "no-cache" if "etag" in headers else "no-store")
                if role and "key" in request.query_params:
                    give_key(carrier := Response(), self._server, role)
                    headers.append("set-cookie", carrier.headers["set-cookie"])
            await send(message)

        await (self._refused(request, role) or self._app)(scope, receive, send_guarded)

    def _refused(self, request: Request, role: Role | None) -> Response | None:
        host = request.headers.get("host", "").lower()
        if host.rsplit(":", 1)[0] not in (*self._names, *self._server.addresses):
            return error_page(
                400, "That is not this app's address.", "Use the link or the code that the host has."
            )
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return error_page(403, "That came from another site.", "Use the app's own pages.")
        if not self._allowance(request, has_key=role is not None).take():
            return error_page(429, "That is too many requests at once.", "Wait a moment, and try again.")
        if role:
            return None
        if "code" in request.query_params:
            return self._try_tv_code(request.query_params["code"])
        if request.url.path in ("/", "/screen") and "key" not in request.query_params:
            return error_page(403, "Join the table", "To play, scan the host's code with a phone.", _TV_FORM)
        hint = "Scan the host's code again: the keys may have changed."
        return error_page(403, "This page needs a key.", hint)

    def _try_tv_code(self, typed: str) -> Response:
        """While guesses are used up, the right code is refused too, or it would stand out."""
        if not self._guesses.take():
            hint = f"Wait {limits.TV_CODE_SECONDS} seconds, and type it again."
            return error_page(429, "Too many wrong codes have been tried.", hint, _TV_FORM)
        digits = "".join(filter(str.isdecimal, typed))
        if not secrets.compare_digest(digits.encode(), self._server.tv_code.encode()):
            return error_page(
                403, "That is not the code.", "It changes each time cardsheet starts.", _TV_FORM
            )
        self._guesses.left += 1
        give_key(response := RedirectResponse("/screen", 303), self._server, Role.WATCH)
        return response

    def _allowance(self, request: Request, *, has_key: bool) -> _Allowance:
        """Requests with no key are counted apart, so that they cannot use up a player's."""
        who = (request.client.host if request.client else "", has_key)
        if who not in self._allowances:
            rate = limits.REQUESTS_A_SECOND if has_key else limits.KEYLESS_REQUESTS_A_SECOND
            self._allowances[who] = _Allowance(rate, rate * 5, rate * 5)
        return self._allowances[who]
