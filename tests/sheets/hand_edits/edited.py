"""A league with two results, for editing by hand."""

from tests.support.books import (
    new_book,
    scores,
    shown_tables,
    true_tables,
)
from tests.support.cli import ok

PLAYED = {1: (1, 0), 2: (0, 2)}


def two_played(folder):
    path = new_book(folder, teams="Leeds,Everton,Fulham,Wolves")
    ok("record", path, "--from", "-", stdin="KH.....\n0-2")
    return path


def still_works(book, played=PLAYED):
    """It reads as before, takes another result, and shows the true table."""
    assert scores(book) == played
    ok("record", book, "3-3", "--match", 7)
    assert scores(book) == played | {7: (3, 3)}
    assert shown_tables(book) == true_tables(book)
    assert ok("check", book).out.startswith("No problems")
