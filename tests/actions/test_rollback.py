"""The newest state is always in a backup, and an older copy put over the workbook never goes unnoticed."""

import shutil

import pytest

from cardsheet.actions import pipeline, upkeep
from cardsheet.store.faults import StoreFault
from cardsheet.store.queue import QueueFile
from tests.support.books import editing, new_book, scores, shown
from tests.support.cli import as_json, attempt, ok, refused
from tests.support.fake_excel import FakeExcel
from tests.support.needs import ROOT

ALL = {1: (1, 0), 2: (2, 0), 3: (3, 0)}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder after three results, and the workbook's bytes after the first."""
    book = new_book(tmp_path_factory.mktemp("played"))
    ok("record", book, "1-0")
    older = book.read_bytes()
    ok("record", book, "2-0")
    ok("record", book, "3-0")
    return book, older


@pytest.fixture
def book(played, tmp_path):
    return shutil.copytree(played[0].parent, tmp_path / "folder") / played[0].name


@pytest.fixture
def gone_back(book, played):
    book.write_bytes(played[1])
    return book


def missing(book):
    (problem,) = pipeline.read(book).problems
    assert problem.kind is StoreFault.GONE_BACK
    return problem.details["missing"]


def label(book, number, score):
    row = as_json("fixtures", book)[number - 1]
    return f"match {number}, {row['home']} {score} {row['away']}"


def test_a_file_cut_short_comes_back_with_its_last_change(book):
    ok("record", book, "--from", "-", stdin="4-0\n5-0")
    whole = book.read_bytes()
    book.write_bytes(whole[:900])
    assert "after 2 results" in ok("restore", book).out.splitlines()[0]
    ok("restore", book, 1)
    assert (book.read_bytes(), attempt("check", book).code) == (whole, 0)


def test_a_new_workbook_can_be_brought_back_too(tmp_path):
    book = new_book(tmp_path)
    whole = book.read_bytes()
    assert "no backups" in ok("restore", book).err
    book.unlink()
    ok("restore", book, 1)
    assert book.read_bytes() == whole


def test_what_is_missing_is_named_by_every_reader_and_before_any_write(gone_back, tmp_path):
    names = [label(gone_back, 2, "2-0"), label(gone_back, 3, "3-0")]
    assert missing(gone_back) == names
    check = attempt("check", gone_back)
    assert check.code == 2
    for said in (
        check.out,
        ok("table", gone_back).err,
        ok("export", gone_back, tmp_path / "out.csv").err,
        refused("record", gone_back, "9-9", "--yes"),
        refused("undo", gone_back),
        refused("sync", gone_back),
    ):
        assert all(words in said for words in (*names, "--put-back", "--carry-on"))
    assert "--" not in pipeline.read(gone_back).problems[0].hint


def test_putting_back_brings_the_users_own_cells_and_the_undo_history(book, played):
    with editing(book) as matches:
        matches.set(2, Notes="a screamer")
    ok("record", book, "4-0")
    newest = scores(book)
    book.write_bytes(played[1])
    ok("sync", book, "--put-back")
    assert (scores(book), shown(book).cell(2, "Notes").value) == (newest, "a screamer")
    ok("undo", book)
    assert (scores(book), attempt("check", book).code) == (ALL, 0)


def test_carrying_on_keeps_the_newer_copy_from_ageing_out(gone_back):
    ok("sync", gone_back, "--carry-on")
    for _ in range(5):
        ok("record", gone_back, "0-1")
    assert attempt("check", gone_back).code == 0
    (kept,) = [backup for backup in upkeep.list_backups(gone_back) if backup.kept]
    upkeep.restore(gone_back, kept.name)
    assert scores(gone_back) == ALL


def test_a_deliberate_restore_or_undo_is_not_that_case_but_losing_one_is(book):
    ok("restore", book, 1)
    assert (attempt("check", book).code, len(scores(book))) == (0, 2)
    before_the_undo = book.read_bytes()
    ok("undo", book)
    assert attempt("check", book).code == 0
    book.write_bytes(before_the_undo)
    assert missing(book) == [f"the undoing of {label(book, 2, '2-0')}"]
    with editing(book) as matches:
        matches.set(7, Cards="7-0")
    upkeep.put_back(book)
    assert (scores(book), attempt("check", book).code) == ({1: (1, 0), 7: (7, 0)}, 0)


def test_play_and_undo_on_another_computer_are_not_that_case(book, tmp_path):
    there = shutil.copyfile(book, tmp_path / book.name)
    for command in (["undo"], ["undo"], ["record", "0-5"]):
        ok(command[0], there, *command[1:])
    shutil.copyfile(there, book)
    ok("record", book, "0-6")
    assert scores(book) == {1: (1, 0), 2: (0, 5), 3: (0, 6)}


def test_an_older_copy_that_was_then_edited_keeps_its_edits_and_loses_neither_result(gone_back):
    with editing(gone_back) as matches:
        matches.set(1, Cards="1-1", Notes="corrected")
        matches.set(3, Cards="0-3")
        matches.set(8, Cards="8-0")
    assert len(missing(gone_back)) == 2
    (clash,) = upkeep.put_back(gone_back).problems
    assert clash.kind is StoreFault.QUEUE_CLASH
    assert "3-0" in clash.what
    assert scores(gone_back) == {1: (1, 1), 2: (2, 0), 3: (0, 3), 8: (8, 0)}
    assert shown(gone_back).cell(1, "Notes").value == "corrected"


def test_one_clash_does_not_hold_back_the_rest_of_a_list(book, tmp_path):
    there = shutil.copyfile(book, tmp_path / book.name)
    ok("record", book, "--from", "-", stdin="4-0\n5-0\n6-0")
    ok("record", there, "0-5", "--match", 5)
    shutil.copyfile(there, book)
    assert len(missing(book)) == 3
    (clash,) = upkeep.put_back(book).problems
    assert "match 5, 5-0" in clash.what
    assert scores(book) == ALL | {4: (4, 0), 5: (0, 5), 6: (6, 0)}


@pytest.mark.parametrize("edited", [False, True])
def test_a_cups_typed_results_come_back_with_the_ties_that_rest_on_them(tmp_path, edited):
    book = new_book(tmp_path, "--template", "cup")
    older = book.read_bytes()
    with editing(book) as matches:
        matches.set(1, Cards="1-0")
    ok("sync", book)
    ok("record", book, "0-2")
    ok("record", book, "3-0")
    newest = as_json("fixtures", book)
    book.write_bytes(older)
    if edited:
        with editing(book) as matches:
            matches.set(1, Notes="mine")
    assert len(missing(book)) == 3
    assert upkeep.put_back(book).problems == []
    assert as_json("fixtures", book) == newest


def test_it_is_put_back_into_an_open_window(gone_back, tmp_path, monkeypatch):
    with FakeExcel(tmp_path, monkeypatch) as excel, excel.open(gone_back) as window:
        ok("sync", gone_back, "--put-back")
        assert window.value("Matches", "G4") == "3-0"
    assert (scores(gone_back), attempt("check", gone_back).code) == (ALL, 0)


def test_with_its_backups_gone_the_loss_is_still_told(gone_back):
    for copy in gone_back.parent.glob(".cardsheet/*/*.xlsx"):
        copy.unlink()
    assert "3-0" in refused("sync", gone_back, "--put-back")
    ok("sync", gone_back, "--carry-on")
    ok("record", gone_back, "1-1")


def test_a_queue_that_comes_back_repeats_nothing(book):
    (lock := book.with_name(f"~${book.name}")).touch()
    ok("record", book, "4-0")
    queued = QueueFile(book).entries()
    lock.unlink()
    ok("sync", book)
    ok("undo", book)
    QueueFile(book).replace(queued)
    assert scores(book) == ALL


@pytest.mark.parametrize(
    ("name", "change"), [("cup", ["record", "9-0"]), ("poker-night", ["undo"])], ids=["cup", "poker"]
)
def test_the_released_format_put_over_its_successor(tmp_path, name, change):
    released = ROOT / "tests" / "compatibility" / "format-1" / f"{name}.xlsx"
    book = shutil.copyfile(released, tmp_path / released.name)
    ok(change[0], book, *change[1:])
    newest = pipeline.read(book).season.facts
    shutil.copyfile(released, book)
    assert len(missing(book)) == 1
    assert upkeep.put_back(book).season.facts == newest
