"""Commands on a workbook that an office program has open."""

import shutil

import pytest

from cardsheet.store.queue import QueueFile
from tests.support.books import editing, new_book, scores, shown, shown_tables, stale_cells, true_tables
from tests.support.cli import as_json, attempt, ok, refused
from tests.support.fake_excel import FakeExcel
from tests.support.needs import ROOT


@pytest.fixture
def book(tmp_path):
    return new_book(tmp_path, teams="1860,=Rovers,Who?,東京")


@pytest.fixture
def lock(book):
    """Excel's lock file, as it is seen from another computer or after a crash."""
    path = book.with_name("~$" + book.name)
    path.write_bytes(b"\x03Sam".ljust(165))
    return path


def test_an_entry_waits_in_the_queue_and_counts(book, lock):
    before = book.read_bytes()
    assert "queue" in ok("record", book, "2-1").err
    ok("record", book, "KH.....")
    ok("record", book, "9-9")
    ok("undo", book)
    assert book.read_bytes() == before
    assert scores(book) == {1: (2, 1), 2: (1, 0)}
    assert sum(row["played"] for row in as_json("table", book)) == 4
    with editing(book) as matches:
        matches.set(5, Cards="0-3")
    lock.unlink()
    ok("record", book, "1-1")
    assert not QueueFile(book).path.exists()
    assert [row["Cards"] for row in shown(book).records()[:5]] == ["2-1", "KH . . . . .", "1-1", None, "0-3"]
    for _ in range(3):
        ok("undo", book)
    assert scores(book) == {5: (0, 3)}


def test_a_stale_lock_has_a_way_out(book, lock):
    assert "--unlock" in ok("record", book, "2-1").err
    ok("sync", book, "--unlock")
    assert (lock.exists(), shown(book).cell(1, "Home goals").value) == (False, 2)


def test_a_queued_result_that_clashes_with_a_typed_one_loses_neither(book, lock):
    ok("record", book, "2-1")
    with editing(book) as matches:
        matches.set(1, Cards="0-3")
    lock.unlink()
    assert "2-1" in ok("sync", book).err
    assert scores(book) == {1: (0, 3)}
    assert attempt("check", book).code == 2
    ok("sync", book, "--drop-queued")
    assert (attempt("check", book).code, QueueFile(book).entries()) == (0, [])


def test_a_queue_that_outlives_its_writing_is_not_written_twice(book, lock):
    ok("adjust", book, "1860", "--points=-2")
    ok("record", book, "2-1")
    queued = QueueFile(book).entries()
    lock.unlink()
    ok("sync", book)
    QueueFile(book).replace(queued)
    ok("undo", book)
    ok("undo", book)
    assert "nothing to undo" in refused("undo", book)
    assert {row["points"] for row in as_json("table", book)} == {0}


def test_a_ready_made_workbook_knows_a_queued_result_that_it_has_taken_in(tmp_path):
    book = shutil.copy(ROOT / "templates" / "world-cup.xlsx", tmp_path / "cup.xlsx")
    (lock := book.with_name("~$cup.xlsx")).touch()
    ok("record", book, "2-1")
    queued = QueueFile(book).entries()
    lock.unlink()
    ok("sync", book)
    QueueFile(book).replace(queued)
    assert not ok("sync", book).err
    assert (scores(book), QueueFile(book).entries()) == ({1: (2, 1)}, [])


def test_a_damaged_line_of_the_queue_is_kept_and_reported(book, lock):
    ok("record", book, "2-1")
    QueueFile(book).append("{oops")
    lock.unlink()
    assert "line 2" in ok("sync", book).err
    assert (scores(book), QueueFile(book).entries()) == ({1: (2, 1)}, ["{oops"])


def test_live_in_libreoffice(book, office):
    with office.open(book) as window:
        window.type("Matches", "G2", "2d 2h ....")
        window.type("Matches", "N2", "not saved yet")
        leader = window.value("Matches", "E2")
        assert window.rows("Table", "A4:C4") == [[1, leader, 1]]
        assert "Match 2:" in ok("record", book, "5-0").out
        assert window.rows("Matches", "G3:I3") == [["5-0", 5, 0]]
        assert window.rows("Table", "B4:B5") == [[window.value("Matches", "E3")], [leader]]
        ok("deal", book, "--all", "--seed", 1)
        ok("adjust", book, "1860", "--points=-1", "--reason", "=late")
        ok("sync", book)
        assert window.value("Table", "A2").startswith("Final table")
        assert "Close" in attempt("add", book, "--template", "cup").err
    assert not QueueFile(book).entries()
    assert (len(scores(book)), scores(book)[1]) == (12, (4, 0))
    assert shown(book).cell(1, "Notes").value == "not saved yet"
    assert shown_tables(book) == true_tables(book)
    assert stale_cells(book) == []


def test_live_in_a_stand_in_for_excel(book, tmp_path, monkeypatch):
    with FakeExcel(tmp_path, monkeypatch) as excel, excel.open(book) as window:
        window.type("Matches", "G2", "KS.....")
        ok("record", book, "2-1")
        assert window.value("Matches", "G3") == "2-1"
    assert (scores(book), QueueFile(book).entries()) == ({1: (0, 1), 2: (2, 1)}, [])


@pytest.mark.parametrize(
    ("sheet", "header", "edit"),
    [("Teams", "Team", {"Tier": 3}), ("Competitions", "Win", {"House_rules": "balanced-jacks=on"})],
)
def test_a_queued_result_is_never_rescored_as_it_lands(tmp_path, sheet, header, edit):
    book = new_book(tmp_path, "--template", "cup", "--rule", "neutral=none", teams="A:1,B:1")
    lock = book.with_name("~$" + book.name)
    lock.touch()
    assert "A 3-1 B" in ok("record", book, "2D KC MR ...").out
    with editing(book, sheet, header) as cells:
        cells.set(1, **edit)
    lock.unlink()
    assert "A 3-1 B" in ok("sync", book).err
    assert (scores(book), len(QueueFile(book).entries())) == ({}, 1)


def test_a_queue_stays_out_of_another_workbook_of_the_same_name(book, lock, tmp_path):
    ok("record", book, "5-0")
    lock.unlink()
    new_book(tmp_path, name="other.xlsx").replace(book)
    assert "another workbook" in ok("sync", book).err
    assert (scores(book), len(QueueFile(book).entries())) == ({}, 1)


def test_cards_cut_and_pasted_to_another_row_are_not_counted_twice(book, office):
    ok("record", book, "3-0")
    move = "to = cell(name, 'G3'); to.Spreadsheet.moveRange(to.CellAddress, cell(name, 'G2').RangeAddress)"
    with office.open(book) as window:
        window.run(move, name="Matches")
        assert window.rows("Matches", "H2:I3") == [["", ""], [3, 0]]
        assert "cardsheet sync" in window.value("Table", "A2")
        ok("record", book, "1-1", "--match", 3)
        window.type("Matches", "G2", "0-2")
        assert window.rows("Matches", "H2:I3") == [[0, 2], [3, 0]]
        assert window.value("Table", "A2").startswith("3 of 12")


REARRANGE = """
sheet = book.Sheets.getByName("Matches")
field = uno.createUnoStruct("com.sun.star.table.TableSortField")
field.Field, field.IsAscending = 5, True
fields = uno.Any("[]com.sun.star.table.TableSortField", (field,))
uno.invoke(cell("Matches", "A2:AH13"), "sort", ((PropertyValue("SortFields", 0, fields, 0),),))
sheet.Columns.insertByIndex(6, 1)
sheet.Rows.insertByIndex(5, 1)
sheet.Rows.insertByIndex(0, 2)
"""


def test_the_formulas_survive_a_real_sort_and_inserted_rows_and_columns(book, office):
    ok("record", book, "--from", "-", stdin="3-0\n2H KS ....\n0-0")
    before = scores(book)
    with office.open(book) as window:
        window.run(REARRANGE)
        window.type("Matches", "A1", "Our season")
        numbers = [row[0] for row in window.rows("Matches", "A4:A16")]
        assert numbers[:4] != [1, 2, 3, 4]
        window.type("Matches", f"H{4 + numbers.index(9)}", "xa 2c 2c ....")
        assert window.value("Table", "A2").startswith("4 of 12")
        live = window.rows("Table", "A4:J7")
        ok("sync", book)
    assert scores(book) == before | {9: (2, 2)}
    assert live == [list(line.values()) for line in true_tables(book)]


def test_ctrl_z_in_libreoffice_is_not_taken_for_an_older_copy(book, office):
    with office.open(book) as window:
        ok("record", book, "1-0")
        ok("record", book, "2-0")
        window.run("book.UndoManager.undo()")
        ok("record", book, "3-0")
    assert scores(book) == {1: (1, 0), 2: (3, 0)}
