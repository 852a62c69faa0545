"""The table app, on loopback: how soon a tap is answered and shown, and a season with a full house."""

from __future__ import annotations

import asyncio
import json
import re
import secrets
import statistics
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import psutil

import cardsheet
from cardsheet.soccer.conditions import Conditions
from cardsheet.soccer.dealer import deal_match

PHONES, SCREENS, MATCHES = 12, 30, 380
_TAPS_A_SECOND = 20
_LONGEST = 600


class Waits(NamedTuple):
    """Median seconds: for a tap's answer, for a second screen, and from a match's last tap to "Saved"."""

    answer: float
    screen: float
    answer_while_saving: float
    saved: float


class FullHouse(NamedTuple):
    matches: int
    wrong: int
    seconds: float
    answer: float
    megabytes: float


class Browser:
    """The requests that a page makes, with none of a browser's own costs."""

    def __init__(self, link: str) -> None:
        self._link, self._author = urlsplit(link), secrets.token_hex(4)
        self.board = self.event = ""
        self._heard = asyncio.Event()

    async def open(self, path: str) -> None:
        self._reader, self._writer = await self._connect()
        self.board = await self._ask("GET", path)
        events, book = _found(r'data-events="(.*?)"', self.board), _found(r'data-book="(.*?)"', self.board)
        self._following = asyncio.create_task(
            self._follow(f"{events}{'&' if '?' in events else '?'}book={book}")
        )

    def close(self) -> None:
        self._following.cancel()
        self._writer.close()

    @property
    def match(self) -> int | None:
        return int(_found(r'id="score-(\d+)-|$', self.board.partition('class="full-time"')[0]) or 0) or None

    async def tap(self, code: str) -> None:
        form = {
            "do": f"card {code}",
            "tap": secrets.token_hex(8),
            "author": self._author,
            "seen": self.revision,
            "for": _found(r'name="for" value="(.*?)"', self.board),
        }
        answer = json.loads(
            await self._ask("POST", _found(r'action="(/play.*?)"', self.board), urlencode(form))
        )
        self.board = answer["board"]
        if answer["refused"]:
            raise RuntimeError(answer["refused"])

    @property
    def revision(self) -> int:
        return _revision(self.board)

    async def until(self, shown: Callable[[str], bool]) -> None:
        while not shown(self.event):
            self._heard.clear()
            await self._heard.wait()

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection(self._link.hostname, self._link.port, limit=2**20)

    def _request(self, method: str, path: str, body: str = "") -> bytes:
        target = f"{path}{'&' if '?' in path else '?'}{self._link.query}"
        headers = f"Host: {self._link.netloc}\r\nAccept: application/json\r\nContent-Length: {len(body)}\r\n"
        form = "Content-Type: application/x-www-form-urlencoded\r\n"
        return f"{method} {target} HTTP/1.1\r\n{headers}{form}\r\n{body}".encode()

    async def _ask(self, method: str, path: str, body: str = "") -> str:
        self._writer.write(self._request(method, path, body))
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        return (await self._reader.readexactly(int(_found(r"content-length: (\d+)", head)))).decode()

    async def _follow(self, path: str) -> None:
        reader, writer = await self._connect()
        writer.write(self._request("GET", path))
        try:
            while True:
                if b"event: show" in (event := await reader.readuntil(b"\n\n")):
                    self.event = event.decode()
                    self._heard.set()
        finally:
            writer.close()


def _found(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    if found is None:
        raise RuntimeError(f"the app answered without {pattern}: {text[:300]}")
    return found[1]


def _revision(html: str) -> int:
    return int(_found(r'data-revision=\\?"(\d+)|$', html) or 0)


@asynccontextmanager
async def _serving(book: Path) -> AsyncIterator[tuple[dict[str, str], psutil.Process]]:
    command = ("-m", "cardsheet", "serve", str(book), "--port", "0", "--no-browser", "--json")
    server = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=asyncio.subprocess.PIPE)
    try:
        async with asyncio.timeout(_LONGEST):
            assert server.stdout
            yield json.loads(await server.stdout.readline()), psutil.Process(server.pid)
    finally:
        server.kill()
        await server.wait()


def _deal(match: int) -> list[str]:
    return [card.code for card in deal_match(Conditions(), Random(match)).cards]


async def waits(book: Path, matches: int) -> Waits:
    """One phone at three taps a second, and one screen. Each match's first tap is made during a save."""
    times: list[list[float]] = [[], [], [], []]
    answers, screens, while_saving, saves = times
    async with _serving(book) as (links, _):
        phone, screen = Browser(links["join_url"]), Browser(links["watch_url"])
        await phone.open("/play")
        await screen.open("/screen")
        await asyncio.sleep(2)
        for _ in range(matches):
            match = phone.match or 0
            cards = _deal(match)[1 if saves else 0 :]
            for card in cards[:-1]:
                await asyncio.sleep(0.3)
                start = time.perf_counter()
                await phone.tap(card)
                answers.append(time.perf_counter() - start)
                await screen.until(lambda event: _revision(event) >= phone.revision)
                screens.append(time.perf_counter() - start)
            start = time.perf_counter()
            await phone.tap(cards[-1])
            tapped = time.perf_counter()
            await phone.tap(_deal(match + 1)[0])
            while_saving.append(time.perf_counter() - tapped)
            await phone.until(lambda event, last=f'last-{match}\\"': last in event and " Saved" in event)
            saves.append(time.perf_counter() - start)
        phone.close()
        screen.close()
    return Waits(*map(statistics.median, times))


async def full_house(book: Path) -> FullHouse:
    """380 matches of an unplayed league, tapped in by 12 phones with 30 screens watching."""
    total, answers, peak = len(cardsheet.fixtures(book)), [], 0
    claimed: set[int] = set()
    ending = "Season review", f"{MATCHES} of {total:,}"  # the second if lots are due

    async def play(phone: Browser) -> None:
        while (match := phone.match) and match not in claimed and len(claimed) < MATCHES:
            claimed.add(match)
            for card in _deal(match):
                start = time.perf_counter()
                await phone.tap(card)
                answers.append(time.perf_counter() - start)
                await asyncio.sleep(1 / _TAPS_A_SECOND)

    async with _serving(book) as (links, server):
        phones = [Browser(links["join_url"]) for _ in range(PHONES)]
        screens = [Browser(links["watch_url"]) for _ in range(SCREENS)]
        for number, phone in enumerate(phones, 1):
            await phone.open(f"/play?match={number}")
        for screen in screens:
            await screen.open("/screen")
        await asyncio.sleep(1)
        start = time.perf_counter()
        playing = asyncio.gather(
            *map(play, phones),
            screens[0].until(lambda event: any(words in event for words in ending)),
        )
        while not playing.done():
            peak = max(peak, server.memory_info().rss)
            await asyncio.wait([playing], timeout=0.05)
        await playing
        seconds = time.perf_counter() - start
        for browser in (*phones, *screens):
            browser.close()
    dealt = {match: " ".join(_deal(match)) for match in claimed}
    wrong = sum((row.cards or None) != dealt.get(row.match) for row in cardsheet.fixtures(book))
    return FullHouse(len(claimed), wrong, seconds, statistics.median(answers), peak / 2**20)
