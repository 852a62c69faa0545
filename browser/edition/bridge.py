"""Passes a page's request to the app as a server would, and its answer back."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import unquote, urlsplit

from pyodide.ffi import to_js
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardsheet.web.app import make_app
from cardsheet.web.policy import safe_headers
from cardsheet.web.roles import Role
from cardsheet.web.state import AppState
from edition import copies, device, later, opening

Callback = Callable[..., None]
_ADDRESS = re.compile(rb'( (?:href|src|action|data-events|data-address)=\\?")/')
"""In a page, or in JSON that holds one. A page escapes the quotation marks in users' text."""
_HAS_ADDRESSES = ("text/html", "application/json", "text/event-stream")
_COOKIES = device.FOLDER / ".cookies"


class Bridge:
    """The pages know nothing of the `prefix` that the site's own address puts before theirs."""

    def __init__(self, prefix: str) -> None:
        later.fetch_when_imported("numpy", "babel")
        self._prefix = prefix
        self._cookies = SimpleCookie()  # a service worker's answer cannot set one
        with suppress(OSError):
            self._cookies.load(_COOKIES.read_text("utf-8"))
        state = AppState(device.FOLDER, device.stored)
        self._app = make_app(state, Middleware(_as_host), [*opening.ROUTES, *copies.ROUTES])

    async def answer(self, request: Any, start: Callback, write: Callback, hung_up: Any = None) -> None:
        """`start` is given the status and the headers, and then `write` each piece of the body.

        A stream goes on until the promise `hung_up` is kept.
        """
        body, is_a_page = request.body.to_bytes(), False

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            nonlocal is_a_page
            if message["type"] == "http.response.start":
                headers = self._headers_out(message["headers"])
                is_a_download = "content-disposition" in headers
                is_a_page = headers.get("content-type", "").startswith(_HAS_ADDRESSES) and not is_a_download
                start(message["status"], to_js(list(headers.items())))
            elif piece := message.get("body"):
                write(
                    to_js(_ADDRESS.sub(rb"\1" + self._prefix.encode() + b"/", piece) if is_a_page else piece)
                )

        answering = asyncio.ensure_future(self._app(self._scope(request, len(body)), receive, send))
        if hung_up:
            asyncio.ensure_future(hung_up).add_done_callback(lambda _: answering.cancel())
        with suppress(asyncio.CancelledError):
            await answering

    def _scope(self, request: Any, length: int) -> Scope:
        address = urlsplit(request.url)
        headers = dict(request.headers.to_py()) | {
            "content-length": str(length),
            "cookie": "; ".join(f"{name}={each.coded_value}" for name, each in self._cookies.items()),
            "referer": urlsplit(request.referrer).path.removeprefix(self._prefix),
        }
        return {
            "type": "http",
            "asgi": {"spec_version": "2.4"},
            "method": request.method,
            "path": unquote(address.path.removeprefix(self._prefix)),
            "query_string": address.query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }

    def _headers_out(self, given: list[tuple[bytes, bytes]]) -> dict[str, str]:
        headers = {name.decode(): value.decode("latin-1") for name, value in given}
        headers.pop("content-length", None)
        if cookie := headers.pop("set-cookie", None):
            self._cookies.load(cookie)
            _COOKIES.write_text(self._cookies.output(attrs=["path"], header="", sep="; "), "utf-8")
        if "location" in headers:
            headers["location"] = self._prefix + headers["location"]
        return headers | safe_headers(framed_by="'self'") | {"cache-control": "no-store"}


def _as_host(app: ASGIApp) -> ASGIApp:
    """There is one device, and whoever holds it is the host."""

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, "state": {"role": Role.HOST, "last_copy": copies.last_copy}}, receive, send)

    return admit
