"""Kills, crowds and races, through real processes."""

import time
from random import Random

from cardsheet.actions import pipeline, record
from tests.support.books import editing, new_book, numbered_teams, scores, shown_tables, true_tables
from tests.support.children import Child
from tests.support.cli import ok, spawn
from tests.support.ooxml import assert_sound

WRITER = """
from cardsheet import record
tell("ready")
for number in range(first, 10_000):
    record(book, f"{number % 10}-{number // 10 % 10}", match=number)
    tell(number)
"""


def time_to_first_result(book):
    """In a new process, whose first write is its slowest, and on this machine as busy as it now is."""
    with Child(WRITER, book=book, first=1) as writer:
        told = writer.told()
        assert next(told) == "ready"
        started = time.perf_counter()
        assert next(told) == 1
        return time.perf_counter() - started


def test_two_hundred_kills_lose_no_acknowledged_result(tmp_path):
    book, played, random, acknowledged = None, {}, Random(1), 0
    for kill in range(200):
        if book is None or len(played) > 20:
            book = new_book(tmp_path, teams=numbered_teams(6), name=f"{kill}.xlsx")
            one_write = time_to_first_result(book)  # so that kills fall all through a write
            played = scores(book)
        with Child(WRITER, book=book, first=len(played) + 1) as writer:
            assert next(writer.told()) == "ready"
            time.sleep(random.uniform(0, 2 * one_write))
            writer.kill()
            told = list(writer.told())
        before, played = played, scores(book)
        assert played.keys() >= {*before, *told}
        assert played == {number: (number % 10, number // 10 % 10) for number in range(1, len(played) + 1)}
        acknowledged += len(told)
    assert acknowledged > 20
    assert_sound(book.read_bytes())
    assert not [path for path in tmp_path.iterdir() if path.suffix != ".xlsx" and path.name != ".cardsheet"]


def test_eight_simultaneous_writers_all_land(tmp_path):
    book = new_book(tmp_path, teams=numbered_teams(6))
    for turn in range(3):
        writers = [spawn("record", book, f"{number}-{turn}") for number in range(8)]
        assert [(writer.communicate()[0][:5], writer.returncode) for writer in writers] == [("Match", 0)] * 8
    assert sorted(scores(book).values()) == [(number, turn) for number in range(8) for turn in range(3)]
    assert shown_tables(book) == true_tables(book)


def test_a_file_changed_between_our_read_and_our_write_is_read_again(tmp_path, monkeypatch):
    book, commit = new_book(tmp_path), pipeline._commit

    def interrupted(*arguments):
        monkeypatch.setattr(pipeline, "_commit", commit)
        with editing(book) as matches:
            matches.set(1, Cards="7-7")
        return commit(*arguments)

    monkeypatch.setattr(pipeline, "_commit", interrupted)
    record.record_result(book, "2-1")
    assert scores(book) == {1: (7, 7), 2: (2, 1)}


def test_a_damaged_workbook_comes_back_from_a_backup(tmp_path):
    book = new_book(tmp_path)
    ok("record", book, "1-0")
    ok("record", book, "2-0")
    book.write_bytes(b"ruined")
    assert ok("restore", book).out.split()[0] == "1"
    ok("restore", book, 1)
    assert scores(book) == {1: (1, 0), 2: (2, 0)}
