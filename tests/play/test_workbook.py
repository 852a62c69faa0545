import errno
import shutil
from contextlib import ExitStack
from unittest import mock

import pytest

from cardsheet.actions import pipeline
from cardsheet.actions.record import propose_results, record_result
from cardsheet.actions.saving.queue import Queue
from cardsheet.errors import CardsheetError
from cardsheet.play import backlog
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.season.entry import read_for
from cardsheet.store.queue import QueueFile
from tests.support.app import eventually
from tests.support.books import editing, new_book, scores, shown
from tests.support.cli import ok
from tests.support.needs import ROOT


def opened(tmp_path):
    workbook, heard = OpenWorkbook(new_book(tmp_path)), []
    workbook.listen(heard.append)
    return workbook, heard


def test_its_own_change_is_one_revision_and_is_not_news_again(tmp_path):
    workbook, heard = opened(tmp_path)
    outcome = workbook.change(lambda path: record_result(path, "2-1"))
    assert not workbook.refresh()
    assert (workbook.revision, heard) == (2, [outcome])
    assert [str(fixture.result) for fixture in workbook.season.played] == ["2-1"]


def test_it_notices_a_command_and_an_edit_from_outside(tmp_path):
    workbook, heard = opened(tmp_path)
    assert not workbook.may_have_changed()
    record_result(workbook.path, "1-0")
    assert workbook.may_have_changed() and workbook.refresh()
    assert not workbook.may_have_changed()
    with editing(workbook.path) as sheet:
        sheet.set(2, Cards="oops")
    assert workbook.refresh()
    assert (workbook.revision, heard, len(workbook.problems)) == (3, [None, None], 1)


@pytest.fixture
def open_unhurried(monkeypatch):
    """Opens a workbook that writes its backlog only when it has to."""
    monkeypatch.setattr(backlog, "_LULL_SECONDS", 600)
    with ExitStack() as at_the_end:

        def open_it(path):
            workbook = OpenWorkbook(path)
            at_the_end.callback(workbook.catch_up)
            return workbook

        yield open_it


@pytest.fixture
def unhurried(tmp_path, open_unhurried):
    return open_unhurried(new_book(tmp_path))


def enter_at_once(workbook, entry):
    fixture = workbook.season.ready()[0]
    return workbook.change_at_once(
        lambda season: propose_results(season, [(fixture, read_for(fixture, entry))])
    )


def on_the_sheet(path):
    return [row["Cards"] for row in shown(path).records() if row["Cards"]]


def test_a_change_made_at_once_counts_for_everyone_before_it_is_written(unhurried):
    for entry in ("1-0", "2-0"):
        assert not enter_at_once(unhurried, entry).is_queued
    assert (on_the_sheet(unhurried.path), scores(unhurried.path)) == ([], {1: (1, 0), 2: (2, 0)})
    unhurried.catch_up()
    assert (on_the_sheet(unhurried.path), QueueFile(unhurried.path).entries()) == (["1-0", "2-0"], [])
    assert [written.notes for written in unhurried.late_news()] == [[]]
    ok("undo", unhurried.path)
    assert scores(unhurried.path) == {1: (1, 0)}


def test_a_change_made_at_once_is_written_in_a_lull(tmp_path):
    workbook = OpenWorkbook(new_book(tmp_path))
    enter_at_once(workbook, "3-3")
    eventually(lambda: not QueueFile(workbook.path).entries())
    workbook.catch_up()
    assert on_the_sheet(workbook.path) == ["3-3"]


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
        unhurried.catch_up()
    assert ["the disk is full" in str(error) for error in unhurried.late_news()] == [True]
    assert (scores(unhurried.path), unhurried.queued) == ({1: (1, 0)}, 1)
    enter_at_once(unhurried, "2-0")
    assert on_the_sheet(unhurried.path) == ["1-0", "2-0"]


def test_changes_stay_queued_and_are_counted_if_the_workbook_is_opened_before_the_lull(unhurried):
    for entry in ("1-0", "2-0"):
        enter_at_once(unhurried, entry)
    unhurried.path.with_name(f"~${unhurried.path.name}").write_bytes(b"")
    unhurried.catch_up()
    assert ([written.is_queued for written in unhurried.late_news()], unhurried.queued) == ([True], 2)
    assert (on_the_sheet(unhurried.path), scores(unhurried.path)) == ([], {1: (1, 0), 2: (2, 0)})


def test_a_match_typed_on_the_sheet_before_the_lull_is_kept_and_so_is_ours(unhurried):
    enter_at_once(unhurried, "1-0")
    with editing(unhurried.path) as sheet:
        sheet.set(1, Cards="4-4")
    unhurried.catch_up()
    (problem,) = unhurried.problems
    assert "1-0" in problem.what and "held in the queue" in problem.what
    assert (on_the_sheet(unhurried.path), len(QueueFile(unhurried.path).entries())) == (["4-4"], 1)


def test_a_cup_with_a_random_draw_is_written_as_it_was_shown(tmp_path, open_unhurried):
    cup = new_book(tmp_path, "--template", "cup", "--rule=draw=random", teams="A,B,C,D,E,F,G,H")
    workbook = open_unhurried(cup)
    for _ in range(7):
        as_told = enter_at_once(workbook, "0-1").season
    assert on_the_sheet(cup) == []
    workbook.catch_up()
    reading = pipeline.read(cup)
    assert (reading.season.facts, reading.queued, reading.problems) == (as_told.facts, 0, [])


def test_a_format_1_workbook_takes_a_change_at_once(tmp_path, open_unhurried):
    old = shutil.copy(ROOT / "tests/compatibility/format-1/cup.xlsx", tmp_path / "old.xlsx")
    workbook, before = open_unhurried(old), scores(old)
    (number,) = enter_at_once(workbook, "9-0").meant
    workbook.catch_up()
    assert (scores(old), QueueFile(old).entries()) == (before | {number: (9, 0)}, [])


def test_a_kill_during_the_first_write_of_a_ready_made_workbook_leaves_nothing_stuck(
    tmp_path, open_unhurried
):
    """That write gives it an id, and a change that was queued before would seem to be for another."""
    book = shutil.copy(ROOT / "templates/league.xlsx", tmp_path / "ours.xlsx")
    with editing(book, "Teams", "Team") as sheet:
        sheet.set(1, Team="Gran")
        sheet.set(2, Team="Sam")
    workbook = open_unhurried(book)
    with mock.patch.object(Queue, "keep_only_stuck"):  # the last thing that a write does
        enter_at_once(workbook, "1-0")
        workbook.catch_up()
    assert (scores(book), pipeline.read(book).problems) == ({1: (1, 0)}, [])
