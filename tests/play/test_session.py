"""A workbook that stays open: saves that are safe at once, and the writes that follow."""

import asyncio
import errno
import shutil
from unittest import mock

import pytest

from cardsheet.actions import pipeline
from cardsheet.actions.record import propose_results, record_result
from cardsheet.actions.saving.queue import Queue
from cardsheet.errors import CardsheetError
from cardsheet.play.session import Session
from cardsheet.season.entry import read_for
from cardsheet.store.queue import QueueFile
from tests.support.books import editing, new_book, scores, shown
from tests.support.cli import ok
from tests.support.needs import ROOT
from tests.support.session import inline


class Workbook:
    """A session whose every call is waited for. `heard` are the seasons that a table was told to follow."""

    def __init__(self, opened):
        self.session, self._wait, self.heard, self.written = opened.session, opened.wait, [], []
        self.path = self.session.path
        self.session.on_write = self.written.append
        table = mock.AsyncMock(follow=lambda _: self.heard.append(self.session.season))
        table.save_next.return_value = False
        self.session.tables.append(table)

    def __getattr__(self, name):
        found = getattr(self.session, name)
        return (lambda *arguments: self._wait(found(*arguments))) if callable(found) else found


@pytest.fixture
def unhurried(tmp_path, open_unhurried):
    return Workbook(open_unhurried(new_book(tmp_path)))


def next_result(season, entry):
    fixture = season.ready()[0]
    return lambda now: propose_results(now, [(fixture, read_for(fixture, entry))])


def enter_at_once(workbook, entry):
    return workbook.save(next_result(workbook.season, entry))


def on_the_sheet(path):
    return [row["Cards"] for row in shown(path).records() if row["Cards"]]


async def until(is_so):
    async with asyncio.timeout(60):
        while not is_so():
            await asyncio.sleep(0.02)


def test_its_own_change_is_followed_once_and_is_not_news_again(unhurried):
    outcome = unhurried.change(lambda path: record_result(path, "2-1"))
    revision = unhurried.revision
    unhurried.refresh()
    assert (unhurried.revision, unhurried.heard) == (revision, [outcome.season])
    assert [str(fixture.result) for fixture in unhurried.season.played] == ["2-1"]


def test_it_notices_a_command_and_an_edit_from_outside(tmp_path):
    async def watch():
        session = await Session.open(book := new_book(tmp_path), inline)
        record_result(book, "1-0")
        await until(lambda: session.season.played)
        with editing(book) as sheet:
            sheet.set(2, Cards="oops")
        await until(lambda: session.problems)
        await session.close()
        return len(session.season.played), len(session.problems)

    assert asyncio.run(watch()) == (1, 1)


def test_a_change_made_at_once_counts_for_everyone_before_it_is_written(unhurried):
    for entry in ("1-0", "2-0"):
        assert not enter_at_once(unhurried, entry).is_queued
    assert (on_the_sheet(unhurried.path), scores(unhurried.path)) == ([], {1: (1, 0), 2: (2, 0)})
    unhurried.flush()
    assert (on_the_sheet(unhurried.path), QueueFile(unhurried.path).entries()) == (["1-0", "2-0"], [])
    assert [written.notes for written in unhurried.written] == [[]]
    ok("undo", unhurried.path)
    assert scores(unhurried.path) == {1: (1, 0)}


def test_a_change_made_at_once_is_written_in_a_lull(tmp_path):
    async def play(book):
        session = await Session.open(book, inline)
        await session.save(next_result(session.season, "3-3"))
        await until(lambda: not QueueFile(book).entries())
        assert on_the_sheet(book) == ["3-3"]
        await session.close()

    asyncio.run(play(new_book(tmp_path)))


def test_results_that_leave_no_lull_are_still_written(tmp_path, open_unhurried):
    workbook = Workbook(open_unhurried(new_book(tmp_path, teams="A,B,C,D,E,F")))
    for _ in range(30):
        enter_at_once(workbook, "1-0")
    assert (len(on_the_sheet(workbook.path)), len(scores(workbook.path))) == (24, 30)


def test_a_change_is_never_made_at_once_over_someone_elses(unhurried):
    enter_at_once(unhurried, "1-0")
    ok("record", unhurried.path, "5-5")
    with pytest.raises(CardsheetError, match="filled in meanwhile"):
        enter_at_once(unhurried, "2-0")
    assert on_the_sheet(unhurried.path) == ["1-0", "5-5"]


def test_a_read_only_workbook_is_refused_and_not_queued_for(unhurried):
    unhurried.path.chmod(0o444)
    with pytest.raises(CardsheetError, match="read-only"):
        enter_at_once(unhurried, "1-0")
    assert scores(unhurried.path) == {}


def test_a_write_that_fails_is_news_and_its_change_lands_with_the_next(unhurried, monkeypatch):
    enter_at_once(unhurried, "1-0")
    with monkeypatch.context() as full:
        full.setattr("os.fsync", mock.Mock(side_effect=OSError(errno.ENOSPC, "")))
        unhurried.flush()
    assert ["the disk is full" in str(error) for error in unhurried.written] == [True]
    assert (scores(unhurried.path), unhurried.queued) == ({1: (1, 0)}, 1)
    enter_at_once(unhurried, "2-0")
    assert on_the_sheet(unhurried.path) == ["1-0", "2-0"]


def test_changes_stay_queued_and_are_counted_if_the_workbook_is_opened_before_the_lull(unhurried):
    for entry in ("1-0", "2-0"):
        enter_at_once(unhurried, entry)
    unhurried.path.with_name(f"~${unhurried.path.name}").write_bytes(b"")
    unhurried.flush()
    assert ([written.is_queued for written in unhurried.written], unhurried.queued) == ([True], 2)
    assert (on_the_sheet(unhurried.path), scores(unhurried.path)) == ([], {1: (1, 0), 2: (2, 0)})


def test_a_match_typed_on_the_sheet_before_the_lull_is_kept_and_so_is_ours(unhurried):
    enter_at_once(unhurried, "1-0")
    with editing(unhurried.path) as sheet:
        sheet.set(1, Cards="4-4")
    unhurried.flush()
    (problem,) = unhurried.problems
    assert "1-0" in problem.what and "held in the queue" in problem.what
    assert (on_the_sheet(unhurried.path), len(QueueFile(unhurried.path).entries())) == (["4-4"], 1)


def test_a_cup_with_a_random_draw_is_written_as_it_was_shown(tmp_path, open_unhurried):
    cup = new_book(tmp_path, "--template", "cup", "--rule=draw=random", teams="A,B,C,D,E,F,G,H")
    workbook = Workbook(open_unhurried(cup))
    for _ in range(7):
        as_told = enter_at_once(workbook, "0-1").season
    assert on_the_sheet(cup) == []
    workbook.flush()
    reading = pipeline.read(cup)
    assert (reading.season.facts, reading.queued, reading.problems) == (as_told.facts, 0, [])


def test_a_format_1_workbook_takes_a_change_at_once(tmp_path, open_unhurried):
    old = shutil.copy(ROOT / "tests/compatibility/format-1/cup.xlsx", tmp_path / "old.xlsx")
    workbook, before = Workbook(open_unhurried(old)), scores(old)
    (number,) = enter_at_once(workbook, "9-0").meant
    workbook.flush()
    assert (scores(old), QueueFile(old).entries()) == (before | {number: (9, 0)}, [])


def test_a_kill_during_the_first_write_of_a_ready_made_workbook_leaves_nothing_stuck(
    tmp_path, open_unhurried
):
    """That write gives it an id, and a change that was queued before would seem to be for another."""
    book = shutil.copy(ROOT / "templates/league.xlsx", tmp_path / "ours.xlsx")
    with editing(book, "Teams", "Team") as sheet:
        sheet.set(1, Team="Gran")
        sheet.set(2, Team="Sam")
    workbook = Workbook(open_unhurried(book))
    with mock.patch.object(Queue, "keep_only_stuck"):  # the last thing that a write does
        enter_at_once(workbook, "1-0")
        workbook.flush()
    assert (scores(book), pipeline.read(book).problems) == ({1: (1, 0)}, [])


def test_a_fault_of_ours_is_shown_and_the_loop_goes_on_saving(tmp_path, open_unhurried):
    opened = open_unhurried(new_book(tmp_path))
    table = mock.AsyncMock(save_next=mock.AsyncMock(side_effect=[ValueError("ours"), False, False]))
    opened.session.tables.append(table)
    for _ in range(2):
        opened.session.changed()
        opened.wait(asyncio.sleep(0.01))
    assert "ours" in str(opened.session.trouble) and table.keep_notes.await_count == 1
