"""A renamed workbook finds its backups and queue, and a copy does not take them."""

import shutil

import pytest

from cardsheet.store.backups import all_copies
from cardsheet.store.last_save import note_file
from cardsheet.store.queue import QueueFile
from tests.support.books import new_book, scores
from tests.support.cli import attempt, ok, refused

BOTH = {1: (1, 0), 2: (2, 0)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One result in the workbook, and one in its queue."""
    book = new_book(tmp_path_factory.mktemp("renames"))
    ok("record", book, "1-0")
    (lock := book.with_name(f"~${book.name}")).touch()
    ok("record", book, "2-0")
    lock.unlink()
    return book.parent


@pytest.fixture
def old(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "folder") / "season.xlsx"


@pytest.mark.parametrize("released", [False, True])
def test_backups_and_queue_follow(old, released):
    if released:
        note_file(old).unlink()
    new = old.rename(old.with_name("Family league.xlsx"))
    assert len(ok("restore", new).out.splitlines()) == 1
    assert scores(new) == BOTH
    ok("sync", new)
    assert not list(new.parent.glob("*.txt"))
    assert scores(new.rename(old)) == BOTH
    ok("restore", old, 2)
    assert scores(old) == {}


@pytest.mark.parametrize("damaged", [False, True])
def test_a_copy_takes_nothing(old, damaged):
    copy = shutil.copyfile(old, old.with_name("copy.xlsx"))
    if damaged:
        old.write_bytes(b"ruined")
    ok("record", copy, "0-7")
    assert scores(copy) == {1: (1, 0), 2: (0, 7)}
    assert (len(all_copies(old)), len(QueueFile(old).entries())) == (2, 1)
    old.unlink()
    ok("sync", copy)
    assert (len(all_copies(old)), len(QueueFile(old).entries())) == (2, 1)


def test_a_copy_takes_nothing_from_the_renamed_original(old):
    ok("sync", old)
    copy = shutil.copyfile(old, old.with_name("copy.xlsx"))
    new = old.rename(old.with_name("new.xlsx"))
    assert "no backups" in ok("restore", copy).err
    assert len(ok("restore", new).out.splitlines()) == 2


def test_a_new_workbook_under_the_old_name_leaves_the_backups_to_the_renamed_one(old):
    ok("sync", old)
    last_year = old.rename(old.with_name("2025.xlsx"))
    ok("new", old, "--teams", "W,X,Y,Z")
    for _ in range(4):
        ok("record", old, "0-1")
    ok("restore", last_year, 1)
    assert scores(last_year) == {1: (1, 0)}


def test_two_workbooks_that_swap_names(old):
    other = new_book(old.parent, name="other.xlsx")
    ok("record", other, "0-9")
    spare = other.rename(old.with_name("spare"))
    old.rename(other)
    spare.rename(old)
    assert (scores(other), scores(old)) == (BOTH, {1: (0, 9)})
    assert [attempt("check", book).code for book in (old, other)] == [0, 0]
    assert [all_copies(book)[0].path.read_bytes() == book.read_bytes() for book in (old, other)] == [True] * 2


def test_renamed_and_then_cut_short(old):
    new, whole = old.with_name("new.xlsx"), old.read_bytes()
    old.rename(new).write_bytes(b"ruined")
    assert "under the name season.xlsx" in refused("restore", new, 1)
    new.write_bytes(whole[:5000])
    ok("restore", new, 1)
    assert scores(new) == BOTH


def test_gone_back_and_then_renamed(old):
    old.write_bytes(all_copies(old)[-1].path.read_bytes())
    new = old.rename(old.with_name("new.xlsx"))
    assert "1-0" in refused("record", new, "5-5")
    ok("sync", new, "--put-back")
    assert scores(new) == BOTH
