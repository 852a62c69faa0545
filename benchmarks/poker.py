"""What it costs to save one more poker hand, in a small workbook and in a large one."""

from __future__ import annotations

import asyncio
import statistics
import time
from pathlib import Path
from typing import NamedTuple

import cardsheet
from cardsheet.play.poker.table import PokerTable
from cardsheet.play.revisions import Entry, Verb
from cardsheet.play.session import Session

HANDS_A_NIGHT = 50
# With no names, the deal rotates, so each player wins in turn and nobody runs out of chips.
HAND = "6A 23 K9 78, in 5; 45, in 1, folded; 77 QJ 24 99, in 5; KK, in 2, folded"
_ANSWERS = ("#1 folds", "1", "#2 folds", "2", "#3 folds", "3", "3")


class Waits(NamedTuple):
    """Median seconds from a hand's last answer: until it is safe, and until it is in the workbook."""

    saved: float
    written: float


def prepare(book: Path, hands: int) -> None:
    """Nights of fifty hands between four players."""
    cardsheet.new(book, template="poker-night", teams="Ann,Bob,Cy,Dee")
    night = ["night", "buy-in all 500", *[HAND] * HANDS_A_NIGHT]
    cardsheet.poker_record(book, (night * (hands // HANDS_A_NIGHT))[1:])


async def waits(book: Path, hands: int) -> Waits:
    """At the table that the app and the prompt share."""
    session = await Session.open(book, asyncio.to_thread)
    table, saves, writes = PokerTable(session, "benchmark"), [], []
    for _ in range(hands):
        for answer in _ANSWERS:
            start = time.perf_counter()
            await table.obey(Entry(Verb.LINE, answer, table.target_at(""), seen=session.revision))
        table.changed()
        await session.save_finished()
        saves.append(time.perf_counter() - start)
        if table.failed:
            raise RuntimeError(table.failed.trouble)
        await session.flush()
        writes.append(time.perf_counter() - start)
    await session.close()
    return Waits(statistics.median(saves), statistics.median(writes))
