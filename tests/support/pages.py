"""The app's pages in this process, with no server or threads, and phones that know only their screens.

Nothing runs between two requests, so a test decides when the workbook is written and when the app is killed.
"""

import asyncio
import secrets
from urllib.parse import urlsplit

import httpx
from lxml import html
from starlette.middleware import Middleware

from cardsheet.web.app import make_app
from cardsheet.web.roles import Role
from cardsheet.web.state import AppState
from tests.support.app import Client, Phone
from tests.support.session import inline


def as_host(app):
    async def admit(scope, receive, send):
        await app({**scope, "state": {"role": Role.HOST}}, receive, send)

    return admit


class Pages(httpx.BaseTransport):
    def __init__(self, book, loop=None):
        self.book = book
        self.start(loop)

    def start(self, loop=None):
        self._loop = loop or asyncio.Runner()
        self.wait = self._loop.run
        self.state = AppState(self.book.parent, inline)
        self._app = make_app(self.state, Middleware(as_host))
        self.wait(self.state.open(self.book))

    def kill(self):
        self._loop.close()

    def restart(self):
        self.kill()
        self.start()

    def client(self, _link=None):
        return Client(base_url="http://pages", transport=self, follow_redirects=True)

    def handle_request(self, request):
        async def ask():
            asked = httpx.Request(
                request.method, request.url, headers=request.headers, content=request.read()
            )
            answer = await httpx.ASGITransport(self._app).handle_async_request(asked)
            return httpx.Response(answer.status_code, headers=answer.headers, content=await answer.aread())

        return self.wait(ask())

    def at_once(self, *posts):
        """Each is an address and a form. The app takes turns between them, wherever one has to wait."""

        async def send():
            transport, headers = httpx.ASGITransport(self._app), {"accept": "application/json"}
            async with httpx.AsyncClient(
                transport=transport, base_url="http://pages", headers=headers
            ) as client:
                return await asyncio.gather(*(client.post(address, data=form) for address, form in posts))

        return self.wait(send())

    def settle(self):
        """Let everything that is finished be saved."""
        self.wait(self.state.session.save_finished())

    def notice(self):
        """Let the workbook be written, and read again."""
        self.client().get("/workbook")
        self.settle()

    def rows(self):
        """The cards that lie on the soccer table, by match."""
        return {number: row.entry for number, row in self.state.tables.soccer.rows.begun().items()}

    def follow(self, address):
        """Open a page's event stream. Gives what closes it."""
        path, query = urlsplit(address)[2:4]
        scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode(), "headers": []}
        closed, started = asyncio.Event(), asyncio.Event()

        async def receive():
            await closed.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            if message["type"] == "http.response.body":
                started.set()

        async def begin():
            stream = asyncio.create_task(self._app(scope, receive, send))
            await started.wait()
            return stream

        async def end():
            closed.set()
            await stream

        stream = self.wait(begin())
        return lambda: stream.done() or self.wait(end())


class Device(Phone):
    """A phone whose page is open until it leaves. Its screen changes only when it looks, or is answered."""

    def __init__(self, pages, match=None):
        super().__init__(pages, match)
        self._pages, self._close = pages, None
        self.come_back()

    @property
    def is_here(self):
        return self._close is not None

    def leave(self):
        if self._close:
            self._close()
        self._close = None

    def come_back(self):
        """Or reload."""
        self.leave()
        self.author = secrets.token_hex(4)
        page = self.client.get(self.address).text
        self._show(page)
        body = html.fromstring(page).body
        events = body.get("data-events")
        self._close = self._pages.follow(
            f"{events}{'&' if '?' in events else '?'}book={body.get('data-book')}"
        )
        return self

    def choose(self, **choice):
        self.client.post(self.address.replace("/play", "/play/layout"), data=choice)
        self.look()
        return self

    @property
    def rows(self):
        """The matches on its screen."""
        return [int(do.split()[1]) for do in self.buttons("row ")] or [self.match] * bool(self.match)
