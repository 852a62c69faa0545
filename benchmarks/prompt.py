"""How long `play` takes from Enter to the next prompt, through a real pseudo-terminal (so not on Windows)."""

from __future__ import annotations

import os
import sys
import time
from pathlib import Path
from random import Random

from cardsheet.cards import Card
from cardsheet.soccer.conditions import Conditions
from cardsheet.soccer.dealer import deal_match
from cardsheet.soccer.values import NEEDS_COLOUR

_PATIENCE = 120
# The last thing that a new prompt draws is its odds, on this line.
_PROMPT = "Six cards to go"


def shorthand(cards: tuple[Card, ...]) -> str:
    """A deal in the fewest keys: a dot for each 3 to 10."""

    def keys(card: Card) -> str:
        if card.is_joker:
            return card.code.replace("J*", "X")
        return card.code if card.rank in NEEDS_COLOUR else "."

    return "".join(map(keys, cards)).lower()


def measure(book: Path, entries: int, typing: float) -> list[float]:
    """Seconds for each of `entries` matches, saved in `book`: a league with more than that left to play.

    `typing` is the seconds between a match's first key and Enter.
    """
    import pexpect

    random, times = Random(1), []
    child = pexpect.spawn(
        sys.executable,
        ["-m", "cardsheet", "play", str(book)],
        env={**os.environ, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"},
        dimensions=(50, 80),
        encoding="utf-8",
        timeout=_PATIENCE,
    )
    child.delaybeforesend = child.delayafterread = None
    try:
        child.expect_exact(_PROMPT)
        for _ in range(entries):
            child.send(shorthand(deal_match(Conditions(), random).cards))
            child.expect_exact("save")
            time.sleep(typing)
            start = time.perf_counter()
            child.send("\r")
            child.expect_exact("✓")
            child.expect_exact(_PROMPT)
            times.append(time.perf_counter() - start)
        child.sendeof()
        child.expect(pexpect.EOF)  # by which time the last results have left the queue
    finally:
        child.close(force=True)
    return times
