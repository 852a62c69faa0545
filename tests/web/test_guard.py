"""Who can reach what."""

import contextlib
import socket

import pytest

from cardsheet import limits
from cardsheet.web.app import ROUTE_GROUPS
from cardsheet.web.desktop import routes
from tests.support.app import App, words
from tests.support.books import scores

PATHS = sorted(
    (method, route.path_format.format_map(dict.fromkeys(route.param_convertors, 1)))
    for group in (*ROUTE_GROUPS, routes)
    for route in group.ROUTES
    for method in route.methods - {"HEAD"}
)
HOSTS_OWN = (
    "/seasons",
    "/again",
    "/new",
    "/import",
    "/invite",
    "/keys",
    "/quit",
    "/rules",
    "/adjust",
    "/backups",
)


def status(client, method, path, **options):
    with client.stream(method, path, follow_redirects=False, **options) as response:
        return response.status_code


def test_every_request_needs_a_key(app, league):
    stranger = app.client(None)
    for method, path in [*PATHS, ("GET", "/static/app.css"), ("GET", "/?key=guess")]:
        assert status(stranger, method, path) in (403, 429), path


def test_a_watcher_changes_nothing_and_a_player_reaches_only_the_table(app, league):
    """Following an owner only sets a cookie on the watcher's own phone."""
    watcher, player = app.client("watch_url"), app.client("join_url")
    for method, path in PATHS:
        if (method == "POST" and path != "/follow") or path.startswith(("/play", "/downloads")):
            assert status(watcher, method, path) == 403, path
        if path.startswith(HOSTS_OWN):
            assert status(player, method, path) == 403, path
    assert watcher.get("/").url.path == "/screen" and player.get("/").url.path == "/play"
    assert app.key("join_url") not in watcher.get("/screen").text


@pytest.mark.parametrize(
    "headers", [{"host": "rebound.example"}, {"origin": "http://other.example"}, {"origin": "null"}]
)
def test_another_site_is_refused_even_with_the_key(app, league, headers):
    form = {"do": "type", "typed": "1-0", "seen": 2**48}
    response = app.client(None).post("/play", params={"key": app.key("url")}, data=form, headers=headers)
    assert response.status_code in (400, 403) and scores(league) == {}


def test_the_policy_allows_only_the_apps_own_files(app, league):
    response = app.client(None).get("/more", params={"key": app.key("watch_url")})
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert "HttpOnly" in response.headers["set-cookie"] and "SameSite" in response.headers["set-cookie"]


def test_nothing_outside_the_folder_is_reached(app, league, made):
    host, outside = app.client(), made()
    with contextlib.suppress(OSError):  # Windows may not allow one
        (app.folder / "link.xlsx").symlink_to(outside)
    for name in (str(outside), f"../{outside.parent.name}/{outside.name}", "link.xlsx"):
        assert "no workbook called" in words(host.post("/seasons", data={"name": name}).text)
        assert host.get("/backups", params={"name": name}).status_code == 422
    assert host.get("/static/%2e%2e/app.py").status_code == 404
    page = host.submit("/new", "/new", name="../Up:there", teams=str(outside))
    assert page.status_code == 422
    host.submit_from(host.submit("/new", "/new", name="../Up:there"), "/new/make")
    assert (app.folder / "Up there.xlsx").exists()


def test_a_body_past_the_limit_is_refused_before_it_is_sent(app, league):
    head = f"POST /new?key={app.key('url')} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {10**9}\r\n"
    with socket.create_connection(("127.0.0.1", app.port), timeout=30) as connection:
        connection.sendall(f"{head}Content-Type: multipart/form-data; boundary=b\r\n\r\n".encode())
        answer = connection.makefile("rb")
        assert b" 413 " in answer.readline()
        assert any(b"20 MB" in line for line in answer)


def test_limits_and_new_keys(made, tmp_path):
    """With a server of its own, since each of these shuts others out."""
    with App(made()) as app:
        host, player, stranger = app.client(), app.client("join_url"), app.client(None)
        assert 429 in {stranger.get("/").status_code for _ in range(limits.KEYLESS_REQUESTS_A_SECOND * 30)}
        assert player.get("/play").is_success
        with contextlib.ExitStack() as streams:
            book = player.get("/play").text.partition('data-book="')[2][:12]
            request = (
                f"GET /events?book={book}&key={app.key('watch_url')} HTTP/1.1\r\nHost: localhost\r\n\r\n"
            )
            answers = []
            for _ in range(limits.LIVE_PAGES + 1):
                connection = streams.enter_context(socket.create_connection(("127.0.0.1", app.port), 30))
                connection.sendall(request.encode())
                answers.append(streams.enter_context(connection.makefile("rb")))
                status_line = answers[-1].readline()
            assert b" 503 " in status_line
            assert host.post("/keys").is_success
            assert any(b"event: locked" in line for line in answers[0])
        assert (player.get("/play").status_code, host.get("/rules").status_code) in ((403, 200), (429, 200))


def test_a_tv_code_only_watches_and_cannot_be_guessed_at_speed(made):
    with App(made()) as app:
        host = app.client()
        code = host.post("/again").json()["tv_code"]
        for typed in [code, f"{code[:3]} {code[3:]}"] * limits.TV_CODE_TRIES:  # right ones use up no tries
            tv = app.client(None)
            assert tv.get("/", params={"code": typed}).url.path == "/screen"
        assert status(tv, "GET", "/play") == status(tv, "POST", "/undo") == 403
        host.post("/keys")
        assert status(tv, "GET", "/screen") == 403
        new_code = host.post("/again").json()["tv_code"]
        wrong = [f"{(int(new_code) + step) % 10**6:06}" for step in range(1, limits.TV_CODE_TRIES + 1)]
        assert {status(tv, "GET", "/", params={"code": guess}) for guess in wrong} == {403}
        assert "Too many wrong codes" in tv.text(f"/?code={new_code}")
        assert status(tv, "GET", "/screen") == 403
