"""Starting and stopping the app. A second start for the same folder hands over to the first."""

from __future__ import annotations

import asyncio
import gc
import os
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

import msgspec
import uvicorn
from starlette.middleware import Middleware
from uvicorn.protocols.http.h11_impl import H11Protocol

from cardsheet import limits
from cardsheet.errors import CardsheetError, InputError
from cardsheet.store import disk
from cardsheet.store.lock import write_lock
from cardsheet.web.app import make_app
from cardsheet.web.desktop import network, routes
from cardsheet.web.desktop.awake import stay_awake
from cardsheet.web.desktop.guard import Guard
from cardsheet.web.desktop.keys import Keys
from cardsheet.web.desktop.state import APP_NOTES, Running, ServerState, Started
from cardsheet.web.state import AppState

_PATIENCE = 60


class _Listener(uvicorn.Server):
    """There is one for each address, so none of them may take over Ctrl-C."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class _Connection(H11Protocol):
    """One too many is closed at once, because on Windows our loop fails if it has over 512 sockets."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > limits.CONNECTIONS:
            transport.close()


def serve(target: Path, port: int | None, *, phones: bool, ready: Callable[[Started], None]) -> None:
    """Serve a folder, or a workbook and the folder that it is in, until the host quits.

    `ready` is called once a browser can be sent to the app, whether it is this one or one that was running.
    """
    folder, book = _folder_and_book(target)
    with ExitStack() as starting:
        starting.enter_context(write_lock(folder / APP_NOTES))  # an icon is often clicked twice
        last = Running.notes(folder).read()
        if last and last.is_alive and (started := _hand_over(last, book, phones=phones)):
            ready(started)
            return
        wanted = port if port is not None else last.port if last else network.USUAL_PORT
        listener = starting.enter_context(network.listen_near(wanted)).dup()

        def started_here(started: Started) -> None:
            starting.close()
            ready(started)

        # A save keeps Python busy. Short turns let a tap be answered in the middle of one.
        sys.setswitchinterval(0.0005)
        gc.set_threshold(50_000, 20, 20)
        # Windows' default loop stops listening if a phone drops out as it connects (CPython 93821).
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_run(folder, book, listener, last, phones, started_here))


def _folder_and_book(target: Path) -> tuple[Path, Path | None]:
    target = target.expanduser()
    if target.is_dir():
        return target.resolve(), None
    if not target.suffix and not target.exists():
        raise InputError("there is no such folder.", "Check the name.", where=str(target))
    disk.check_workbook(target)
    return target.resolve().parent, target.resolve()


def _hand_over(running: Running, book: Path | None, *, phones: bool) -> Started | None:
    """Ask the running app to open the workbook and invite phones. None if it does not answer."""
    fields = {"name": book.name if book else "", "phones": "yes" if phones else ""}
    connection = HTTPConnection(network.LOOPBACK, running.port, timeout=_PATIENCE)
    try:
        headers = {"content-type": "application/x-www-form-urlencoded"}
        connection.request("POST", f"/again?key={running.keys.host}", urlencode(fields), headers)
        return msgspec.json.decode(connection.getresponse().read(), type=Started)
    except (OSError, HTTPException, msgspec.MsgspecError):
        return None
    finally:
        connection.close()


async def _run(
    folder: Path,
    book: Path | None,
    listener: socket.socket,
    last: Running | None,
    phones: bool,
    ready: Callable[[Started], None],
) -> None:
    port = listener.getsockname()[1]
    serving: dict[str, tuple[_Listener, asyncio.Task[None]]] = {}

    def listen_at(address: str) -> None:
        if address not in serving:
            bound = listener if address == network.LOOPBACK else network.listen(address, port)
            new = _Listener(config)
            serving[address] = new, asyncio.create_task(new.serve([bound]))

    app = AppState(folder, asyncio.to_thread)
    server = ServerState(app, port, last.keys if last else Keys.fresh(), listen_at)
    pages = make_app(app, Middleware(Guard, server), routes.ROUTES)
    pages.state.server = server
    config = uvicorn.Config(
        pages,
        http=_Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error" if os.environ.get("CARDSHEET_DEBUG") else "critical",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=2,
    )
    staying_awake = asyncio.create_task(stay_awake(server))
    try:
        if book:
            await app.open(book)
        elif last and last.book:  # for the phones that are still at it. The host may choose another.
            with suppress(CardsheetError):
                await app.open(app.season_named(last.book))
            app.has_chosen = False
        listen_at(network.LOOPBACK)
        server.leave_note()
        warning = ""
        try:
            if phones:
                server.invite()
        except CardsheetError as error:
            warning = str(error)
        ready(server.started(warning))
        await app.over.wait()
    finally:
        staying_awake.cancel()
        app.over.set()
        app.broadcast.announce()
        for each, _ in serving.values():
            each.should_exit = True
        await asyncio.gather(*(task for _, task in serving.values()))
        if app.tables:
            await app.tables.session.close()
            if lost_on_exit := app.tables.lost_on_exit():
                raise CardsheetError(
                    "\n  ".join(["these cards could not be kept, so write them down:", *lost_on_exit])
                )
