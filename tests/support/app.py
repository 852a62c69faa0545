"""The table app as a process of its own, on loopback, and clients that speak to it without a browser."""

import json
import re
import secrets
import time
from urllib.parse import parse_qs, urlsplit

import httpx
from lxml import html

from tests.support.books import copied
from tests.support.cli import spawn

PATIENCE = 60


class App:
    """`cardsheet serve`. `links` are what it printed."""

    def __init__(self, target, *options, **more):
        self.folder = target if target.is_dir() else target.parent
        self.process = spawn("serve", target, "--json", "--no-browser", *(options or ["--port", 0]), **more)
        self.links = json.loads(self.process.stdout.readline() or self.process.stderr.read())
        self.port = urlsplit(self.links["url"]).port
        self.origin = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def key(self, link):
        return parse_qs(urlsplit(self.links[link]).query)["key"][0]

    def client(self, link="url"):
        """One that has followed this link: `url`, `join_url`, `watch_url`, or None for no link at all."""
        client = Client(
            base_url=self.origin, follow_redirects=True, timeout=PATIENCE, trust_env=False, verify=False
        )
        if link:
            client.get("/more", params={"key": self.key(link)})
        return client

    def open(self, book):
        """Open a copy of this workbook, and give the copy."""
        copy = copied(book, self.folder / f"{book.stem}-{secrets.token_hex(3)}.xlsx")
        assert self.client().post("/seasons", data={"name": copy.name}).is_success
        return copy


class Client(httpx.Client):
    def text(self, path):
        return words(self.get(path).text)

    def submit(self, path, action, button=None, **fields):
        """Fill in and send the page's form for `action`, as a browser with no scripts would."""
        return self.submit_from(self.get(path), action, button, **fields)

    def submit_from(self, response, action, button=None, **fields):
        form = next(form for form in html.fromstring(response.text).forms if form.action.startswith(action))
        data = {}
        for name, value in [*form.form_values(), *([button] if button else [])]:
            data.setdefault(name, []).append(value)
        return self.post(
            form.action, data=data | {name.replace("_", "-"): value for name, value in fields.items()}
        )


class Phone:
    """What the Play page's script does: sends taps, and keeps the board that comes back."""

    def __init__(self, app, match=None):
        self.client, self.author = app.client("join_url"), secrets.token_hex(4)
        self._show(self.client.get("/play", params={"match": match} if match else {}).text)
        self.refused = ""

    def _show(self, board):
        self.board = html.fromstring(board).get_element_by_id("live")
        self.address = self.board.get("action")

    def look(self):
        self._show(self.client.get(self.address).text)
        return self.text

    def message(self, do, **more):
        shown = {name: self.board.fields[name] for name in ("for", "seen")}
        return {"do": do, "tap": secrets.token_hex(8), "author": self.author, **shown, **more}

    def send(self, message):
        answer = self.client.post(self.address, data=message, headers={"accept": "application/json"}).json()
        self._show(answer["board"])
        self.refused = answer["refused"]
        return self

    def do(self, do, **more):
        return self.send(self.message(do, **more))

    def buttons(self, verb):
        return self.board.xpath(f".//button[starts-with(@value, '{verb}')]/@value")

    def press(self, verb):
        """The one button whose `do` starts like this."""
        (do,) = self.buttons(verb)
        return self.do(do)

    def tap(self, cards):
        for card in cards.split():
            assert not self.do(f"card {card}").refused
        return self

    @property
    def text(self):
        return " ".join(self.board.text_content().split())

    @property
    def cards(self):
        return [
            card.get("id").split("-")[-1]
            for card in self.board.xpath(".//div[contains(@class, 'pitch')]//li[@id]")
        ]

    @property
    def match(self):
        scores = self.board.xpath(".//div[contains(@class, 'pitch')]//p[@class='score']/strong/@id")
        return int(scores[0].split("-")[1]) if scores else None


def words(page):
    return re.sub(r"\s+", " ", html.fromstring(page).text_content())


def eventually(check):
    """The first true answer."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return answer
