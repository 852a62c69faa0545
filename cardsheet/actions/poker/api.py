"""The poker half of the Python API, apart from the rest so that soccer never has to load it."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from cardsheet.actions import pipeline
from cardsheet.actions.poker import record, rows
from cardsheet.actions.poker.rows import LeaderRow, PaymentRow, PokerReceipt, PokerScore
from cardsheet.actions.public.arguments import File


def poker_score(stacks: str, *, ace_conversion: bool = False) -> PokerScore:
    """Score one player's stacks, such as `6 A | 2 3 | K 9 | 7 8`."""
    return rows.score(stacks, ace_conversion=ace_conversion)


def poker_record(book: File, lines: str | Iterable[str], *, night: int | None = None) -> PokerReceipt:
    """Record hands, and events such as `rebuy Ann 100`: all of them, or none."""
    numbered = enumerate([lines] if isinstance(lines, str) else lines, 1)
    return rows.receipt(
        record.record_lines(Path(book), [(f"line {n}", line) for n, line in numbered], night=night)
    )


def poker_leaderboard(book: File) -> list[LeaderRow]:
    """Everyone's winnings over all of the nights."""
    return rows.leaderboard(pipeline.read(Path(book)).season)


def poker_settle(book: File, *, night: int | None = None, all_nights: bool = False) -> list[PaymentRow]:
    """The fewest payments that settle a night, by default the latest, or the tab of all nights."""
    return rows.payments(pipeline.read(Path(book)).season, night, all_nights=all_nights)
