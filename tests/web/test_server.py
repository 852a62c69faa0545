"""Starting, inviting, starting again and quitting."""

import asyncio
import contextlib
import json
import os
import plistlib
import shlex
import shutil
import socket
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import httpx
import psutil
import pytest

from cardsheet import limits
from cardsheet.errors import CardsheetError
from cardsheet.web.desktop import awake, network, shortcut
from cardsheet.web.desktop.keys import Keys
from cardsheet.web.desktop.state import ServerState
from cardsheet.web.state import AppState
from tests.support.app import App, Phone, eventually
from tests.support.cli import attempt, ok
from tests.support.needs import ROOT, missing, process_details, program
from tests.support.session import inline


def test_a_busy_port_a_second_start_and_quitting(made, tmp_path):
    book = shutil.copy(made(), tmp_path / "ours.xlsx")
    with (
        socket.create_server(("127.0.0.1", 0)) as busy,
        App(tmp_path, "--port", busy.getsockname()[1]) as app,
    ):
        assert app.port != busy.getsockname()[1] and list(app.links) == ["url", "join_url", "watch_url"]
        assert "The host is choosing a season" in app.client("join_url").text("/")
        assert json.loads(ok("serve", book, "--json", "--no-browser").out) == app.links
        assert "Kick-off" in app.client("join_url").text("/")
        Phone(app).tap("KR")
        last_page = app.client().post("/quit").text
        assert "has stopped" in last_page and "Some cards are not in the workbook" in last_page
        assert app.process.wait(30) == 0


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS lets a process open only 256 sockets")
def test_a_connection_past_the_limit_is_closed_and_the_app_carries_on(tmp_path):
    with App(tmp_path) as app:
        with contextlib.ExitStack() as held:
            for _ in range(limits.CONNECTIONS + 1):
                last = held.enter_context(socket.create_connection(("127.0.0.1", app.port), 30))
            assert last.recv(1) == b""
        assert eventually(lambda: is_answered(app))


def is_answered(app):
    with contextlib.suppress(httpx.TransportError):
        return app.client().get("/more").is_success


def test_it_listens_on_this_computer_alone(app):
    process_details()
    family = [psutil.Process(app.process.pid), *psutil.Process(app.process.pid).children()]
    sockets = [each for one in family for each in one.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(("name", "words"), [("nowhere", "no such folder"), ("none.xlsx", "none.xlsx")])
def test_a_missing_target_is_refused(tmp_path, name, words):
    ran = attempt("serve", tmp_path / name, "--no-browser")
    assert ran.code == 2 and words in ran.err


def pretend_network(monkeypatch, **interfaces):
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "down") for name in interfaces}
    )


def invited(tmp_path):
    """The server, and where it asked to listen. Nothing is really opened."""

    async def invite():
        asked = []
        server = ServerState(AppState(tmp_path, inline), 8460, Keys("w", "p", "h"), asked.append)
        server.invite()
        return server, asked

    return asyncio.run(invite())


def test_phones_are_invited_on_private_addresses_alone(monkeypatch, tmp_path):
    pretend_network(
        monkeypatch,
        lo="127.0.0.1",
        vm="172.17.0.1",
        wifi="192.168.1.7",
        public="8.8.8.8",
        down="10.0.0.2",
        cable="169.254.1.1",
    )
    server, asked = invited(tmp_path)
    assert asked == network.home_addresses() == ["192.168.1.7", "172.17.0.1"]
    assert (server.links.join_url, server.links.url) == (
        "http://192.168.1.7:8460/?key=p",
        "http://127.0.0.1:8460/?key=h",
    )


@pytest.mark.parametrize(
    ("adapters", "first"),
    [
        ({"Ethernet 2": "192.168.56.1", "Wi-Fi": "192.168.86.20"}, "192.168.86.20"),
        ({"Ethernet 2": "192.168.56.1", "Ethernet": "10.0.0.14"}, "10.0.0.14"),
        ({"vEthernet (WSL)": "172.20.16.1", "VPN": "192.168.0.6", "WLAN": "10.0.0.14"}, "10.0.0.14"),
        ({"bridge100": "192.168.64.1", "utun4": "10.8.0.2", "en0": "172.20.10.3"}, "172.20.10.3"),
        ({"Ethernet": "10.0.0.14", "Work VPN": "192.168.0.6", "Ethernet 3": "192.168.56.2"}, "10.0.0.14"),
        ({"Local Area Connection* 2": "192.168.137.1"}, "192.168.137.1"),
    ],
)
def test_the_code_names_the_wifi_and_not_a_virtual_adapter(monkeypatch, tmp_path, adapters, first):
    pretend_network(monkeypatch, **adapters)
    assert invited(tmp_path)[0].links.join_url.startswith(f"http://{first}:")


def test_the_computer_stays_awake_only_while_invited_phones_play(monkeypatch, tmp_path):
    pretend_network(monkeypatch, wifi="192.168.1.7")
    held = []

    @contextlib.contextmanager
    def running(**_):
        held.append("awake")
        yield
        held.append("may sleep")

    async def evening():
        server = ServerState(AppState(tmp_path, inline), 8460, Keys("w", "p", "h"), lambda address: None)
        task, loop = asyncio.create_task(awake.stay_awake(server)), asyncio.get_running_loop()
        tap = server.app.broadcast.announce

        async def after(action, minutes):
            action()
            for wait in (0, minutes * 60):
                loop.time = Mock(return_value=loop.time() + wait)
                for _ in range(10):
                    await asyncio.sleep(0)
            return held[-1] if held else "may sleep"

        assert await after(tap, 1) == "may sleep"
        assert await after(server.invite, 20) == await after(tap, 20) == await after(tap, 29) == "awake"
        assert await after(lambda: None, 2) == "may sleep"
        assert await after(tap, 1) == "awake"
        task.cancel()

    monkeypatch.setattr(awake.keep, "running", running)
    asyncio.run(evening())


_SAYING_WHEN_AWAKE = """
import contextlib, sys, wakepy
from cardsheet.cli import main
from cardsheet.web.desktop import network

network.home_addresses = lambda: [network.LOOPBACK]
wakepy.keep.running = lambda **_: contextlib.nullcontext(print("awake", file=sys.stderr, flush=True))
main()
"""


def test_the_app_asks_to_stay_awake_once_phones_are_invited(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.support.cli.COMMAND", [sys.executable, "-c", _SAYING_WHEN_AWAKE])
    with App(tmp_path) as app:
        app.client().post("/invite")
        app.client().post("/quit")
        assert app.process.stderr.read() == "awake\n"


def test_with_no_home_network_the_host_is_told(monkeypatch, tmp_path):
    pretend_network(monkeypatch, lo="127.0.0.1")
    with pytest.raises(CardsheetError, match="not on a home network"):
        invited(tmp_path)


@pytest.fixture
def desktop(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path / "Desktop")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    return tmp_path / "Desktop"


@pytest.mark.skipif(sys.platform != "linux", reason="these names and paths are Linux's")
def test_the_linux_icon_quotes_its_folder_as_the_specification_asks(desktop, tmp_path):
    ok("shortcut", tmp_path / 'Mum\'s "$5" 100%')
    lines = (desktop / "cardsheet.desktop").read_text().splitlines()
    assert (
        f'''Exec="{sys.executable}" "-P" "-m" "cardsheet" "serve" "{tmp_path}/Mum's \\\\"\\\\$5\\\\" 100%%"'''
        in lines
    )
    assert (tmp_path / 'Mum\'s "$5" 100%').is_dir()


def test_the_linux_icon_keeps_its_picture_when_the_download_is_deleted(desktop, tmp_path):
    entry = shortcut.make_shortcut(tmp_path / "Seasons", "linux")
    assert f"Icon={tmp_path / 'icon.png'}" in entry.read_text("utf-8").splitlines()
    assert (tmp_path / "icon.png").read_bytes()[:4] == b"\x89PNG"


def test_the_macos_icon_is_a_native_application_that_may_ask_to_control_excel(desktop, tmp_path):
    contents = shortcut.make_shortcut(tmp_path / "Gran's seasons", "darwin") / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert about["LSArchitecturePriority"][0] == "arm64" and "Excel" in about["NSAppleEventsUsageDescription"]
    command = [sys.executable, "-P", "-m", "cardsheet", "serve", str(tmp_path / "Gran's seasons")]
    assert f"$({shlex.join(command)} " in (contents / "MacOS" / about["CFBundleExecutable"]).read_text(
        "utf-8"
    )
    assert (contents / "Resources" / about["CFBundleIconFile"]).read_bytes()[:4] == b"icns"


@pytest.mark.skipif(sys.platform == "win32", reason="it runs a shell script")
def test_the_macos_icon_says_why_the_app_did_not_start(desktop, tmp_path):
    folder, alert = tmp_path / "Gran's {seasons}", tmp_path / "alert"
    icon = shortcut.make_shortcut(folder, "darwin") / "Contents" / "MacOS" / "cardsheet"
    folder.rmdir()
    (osascript := tmp_path / "osascript").write_text(f'#!/bin/sh\necho "$@" > {shlex.quote(str(alert))}\n')
    osascript.chmod(0o755)
    subprocess.run([icon], env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}, check=True)
    eventually(lambda: alert.exists() and alert.read_text())
    assert "display alert" in alert.read_text() and f"{folder}: there is no such folder" in alert.read_text()


_LIKE_WINDOWS = """
import asyncio, mimetypes
from cardsheet.cli import main

class ClosingLoop(asyncio.SelectorEventLoop):
    'As the default loop on Windows is after WinError 64 in accept.'
    def _accept_connection(self, factory, listener, *_, **__):
        self._stop_serving(listener)

asyncio.new_event_loop = asyncio.events.new_event_loop = ClosingLoop
mimetypes.add_type("text/plain", ".js")  # as the registry can have it
main()
"""


def test_neither_windows_default_loop_nor_its_registry_is_relied_on(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.support.cli.COMMAND", [sys.executable, "-c", _LIKE_WINDOWS])
    with App(tmp_path) as app:
        assert app.client().get("/static/main.js").headers["content-type"].startswith("text/javascript")


_AT_HOME = """
import sys
from pathlib import Path
import httpx
from tests.support.app import App, Phone

def status(link):
    try:
        return httpx.get(link, trust_env=False, follow_redirects=True).status_code
    except httpx.ConnectError:
        return "refused"

with App(Path(sys.argv[1])) as app:
    link = app.links["join_url"].replace("127.0.0.1", "192.168.77.1")
    print(status(link), link in app.client().post("/invite").text, status(link))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a network namespace")
def test_the_home_network_is_reached_only_once_phones_are_invited(made):
    """In a network of its own, which has one address and leads nowhere."""
    alone = [program("unshare"), "--user", "--map-root-user", "--net"]
    if subprocess.run([*alone, "true"], capture_output=True).returncode:
        missing("this user may not make a network namespace")
    set_up = f'{program("ip", "/sbin/ip")} -batch - && exec "$@"'
    command = [*alone, "sh", "-c", set_up, "sh", sys.executable, "-c", _AT_HOME, made()]
    steps = "link set lo up\naddress add 192.168.77.1/32 dev lo\n"
    ran = subprocess.run(command, input=steps, capture_output=True, text=True, cwd=ROOT)
    assert ran.stdout.split() == ["refused", "True", "200"], ran.stderr


def test_quit_asks_first_if_the_cards_cannot_be_kept_and_never_says_that_they_are(made, tmp_path):
    with App(shutil.copy(made(), tmp_path / "season.xlsx")) as app:
        (tmp_path / ".cardsheet" / "season.xlsx" / "soccer table.new").mkdir(parents=True)
        Phone(app).tap("KR 2B")
        host = app.client()
        asked = host.post("/quit")
        assert asked.status_code == 409 and "KR 2B" in asked.text
        last = host.submit_from(asked, "/quit").text
        assert "write them down" in last and "KR 2B" in last and "will be on the table" not in last
        assert "KR 2B" in app.process.stderr.read()
