"""Workbooks that are open, or seem to be, and programs that do not answer."""

import getpass
import socket
import time
import zipfile
from contextlib import suppress

import openpyxl
import pytest

from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError, WorkbookError
from cardsheet.store.access import clear_stale_lock, open_store
from cardsheet.store.contract import ChangedMeanwhile, Held, Location
from cardsheet.store.office import detect, holders, libreoffice, live
from cardsheet.xlsx.edits import Patch, SetCell
from tests.support.needs import process_details
from tests.support.office import LibreOffice
from tests.support.stores import CARDS, rows, saved, where, write


def libreoffice_lock(book):
    return book.with_name(f".~lock.{book.name}#")


def held_note(book):
    """Checks that the workbook is held, can be read, and is left alone."""
    before = book.read_bytes()
    with open_store(book, write=True) as store:
        with suppress(ChangedMeanwhile):
            store.read().rows("Games")
        assert store.read().rows("Games")[1][0] == "Leeds"
        assert store.where is Location.HELD
        with pytest.raises(Held) as caught:
            store.apply(Patch([CARDS]))
    assert caught.value is store.held
    assert book.read_bytes() == before
    return worded(store.held)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def only_our_libreoffice(monkeypatch):
    """The computer that runs the tests may have another LibreOffice running."""
    process_details()
    running = libreoffice._running
    monkeypatch.setattr(libreoffice, "_running", lambda: [i for i in running() if i.profile])


@pytest.mark.parametrize(
    ("form", "text", "words"),
    [
        ("~${}", b"\x03Sam", "in Excel"),
        (".~lock.{}#", b"Sam\\, jr,sam,attic,25.12.2026 19:00,file:///p;", "(sam on attic)"),
        (".~lock.{}#", b"", "in LibreOffice"),
        (".~lock.{}#", b"\xff\x00,;", "in LibreOffice"),
    ],
)
def test_a_lock_that_cannot_be_proved_stale_has_a_way_out(book, form, text, words):
    lock = book.with_name(form.format(book.name))
    lock.write_bytes(text)
    note = held_note(book)
    assert words in note
    assert f'cardsheet sync "{book}" --unlock' in note
    assert clear_stale_lock(book) == [lock]
    assert clear_stale_lock(book) == []
    assert write(book, CARDS) is Location.FILE


@pytest.mark.parametrize("differs", [None, "user", "host", "profile"])
def test_only_our_own_lock_can_be_proved_stale(book, differs, only_our_libreoffice):
    fields = {"user": getpass.getuser(), "host": socket.gethostname(), "profile": book.parent.as_uri()}
    fields[differs] = "elsewhere"
    libreoffice_lock(book).write_text(",{user},{host},now,{profile};".format_map(fields), encoding="utf-8")
    assert where(book) is (Location.HELD if differs else Location.FILE)


def test_libreoffice_saves_a_macro_workbook_as_one(book, office):
    xlsm = book.with_suffix(".xlsm")
    workbook = openpyxl.load_workbook(book, keep_vba=True)
    with workbook.vba_archive:  # openpyxl leaves it open
        workbook.save(xlsm)
    with office.open(xlsm):
        assert write(xlsm, CARDS) is Location.LIBREOFFICE
    assert saved(xlsm)["B3"].value == "AH 7S"
    with zipfile.ZipFile(xlsm) as archive:
        assert b"macroEnabled" in archive.read("[Content_Types].xml")


def test_a_workbook_opened_after_the_read_is_left_alone(book, excel):
    with open_store(book, write=True) as store:
        store.read()
        with excel.open(book), pytest.raises(Held, match="just been opened"):
            store.apply(Patch([CARDS]))
    assert saved(book)["B3"].value is None


def test_a_hung_libreoffice_is_held_and_a_crashed_one_is_not(
    book, tmp_path, monkeypatch, only_our_libreoffice
):
    with LibreOffice(tmp_path) as office:
        office.open(book)
        assert where(book) is Location.LIBREOFFICE
        for process in office.processes():
            process.suspend()
        monkeypatch.setattr(libreoffice, "ANSWER_SECONDS", 0.5)
        assert "LibreOffice is not answering" in held_note(book)
        with pytest.raises(CardsheetError, match="left in place"):
            clear_stale_lock(book)
    assert where(book) is Location.FILE
    assert libreoffice_lock(book).exists()
    assert write(book, CARDS) is Location.FILE
    assert not libreoffice_lock(book).exists()
    assert office.profile not in [instance.profile for instance in libreoffice._running()]


def test_a_lock_that_a_running_libreoffice_does_not_own_can_be_cleared(book, office):
    with office.open(book):
        text = libreoffice_lock(book).read_bytes()
        with pytest.raises(CardsheetError, match="open in LibreOffice"):
            clear_stale_lock(book)
    libreoffice_lock(book).write_bytes(text)
    assert "--unlock" in held_note(book)
    assert clear_stale_lock(book) == [libreoffice_lock(book)]


def test_the_right_window_of_two_with_one_name(book, office, tmp_path):
    twin = tmp_path / book.name
    twin.write_bytes(book.read_bytes())
    with office.open(twin) as other, office.open(book) as ours, office.open(twin) as again:
        write(book, CARDS)
        assert [window.value("Games", "B3") for window in (other, ours, again)] == ["", "AH 7S", ""]


def test_one_undo_in_libreoffice_takes_back_a_whole_patch(book, office):
    with office.open(book) as window:
        write(book, CARDS, SetCell("Blank", 1, 1, "x"))
        window.run("book.UndoManager.undo()")
        assert (window.value("Games", "B3"), window.value("Blank", "A1")) == ("", "")


def test_libreoffice_without_python_is_held(book, office, monkeypatch):
    monkeypatch.setattr(libreoffice, "python_for", lambda folder: str(folder / "no-such-python"))
    with office.open(book):
        assert "did not start" in held_note(book)


@pytest.mark.parametrize(
    ("programs", "python"),
    [("program", "program/python.exe"), ("Contents/MacOS", "Contents/Resources/python"), ("p", "p/python")],
    ids=["Windows", "macOS", "Linux"],
)
def test_libreoffices_own_python_is_preferred(tmp_path, programs, python):
    (tmp_path / python).parent.mkdir(parents=True)
    (tmp_path / python).touch()
    assert libreoffice.python_for(tmp_path / programs) == str(tmp_path / python)


def test_excel_in_the_middle_of_a_cell_is_held_and_nothing_lands_later(book, excel, monkeypatch):
    with excel.open(book):
        with excel.editing(), monkeypatch.context() as patch:
            patch.setattr(holders, "EXCEL_ANSWER_SECONDS", 0.3)
            assert "Press Enter or Esc" in held_note(book)
            with pytest.raises(CardsheetError, match="left in place"):
                clear_stale_lock(book)
        assert rows(book)[2][1] == ""
        assert "put" not in excel.calls


def test_excel_that_hangs_during_a_read_gives_the_saved_file(book, excel, monkeypatch):
    monkeypatch.setattr(live, "READ_SECONDS", 0.3)
    with excel.open(book):
        excel.busy_from = "get"
        assert "not answering" in held_note(book)


@pytest.mark.parametrize("call", ["put", "save"])
def test_a_write_that_has_begun_is_finished_when_excel_wakes(book, excel, monkeypatch, call):
    monkeypatch.setattr(live, "WRITE_SECONDS", 0.3)
    with excel.open(book):
        excel.busy_from = call
        with pytest.raises(Held, match="not answering"):
            write(book, CARDS, SetCell("Blank", 1, 1, "id"))
        eventually(lambda: excel.busy_from is None)
        excel.idle.set()
        eventually(lambda: "save" in excel.calls and excel.display_alerts)
    assert (saved(book)["B3"].value, saved(book, "Blank")["A1"].value) == ("AH 7S", "id")


def test_xlwings_exit_hook_never_runs(book, excel):
    with excel.open(book), open_store(book, write=False) as store:
        child = store._link._child
        child.stdin.close()
        assert child.wait(60) == 0
    assert not excel.exit_hook_ran.exists()


def test_a_save_that_fails_is_held(book, excel):
    with excel.open(book) as window:
        window.save_fails = True
        with pytest.raises(Held, match="could not save"):
            write(book, CARDS)
    assert excel.display_alerts


def test_filtered_rows_in_excel_get_their_own_values(book, excel):
    with excel.open(book) as window:
        window.book["Blank"].row_dimensions[2].hidden = True
        write(book, *(SetCell("Blank", n, 1, n) for n in (1, 2, 3)))
    assert list(saved(book, "Blank").values) == [(1,), (2,), (3,)]


def test_excel_is_written_in_batches(book, excel):
    with excel.open(book):
        write(book, *(SetCell("Blank", row, column, "2-1") for row in range(1, 99) for column in range(1, 9)))
    assert excel.calls.count("put") == 1


def test_excel_that_leaves_no_lock_file(book, excel, monkeypatch, tmp_path):
    monkeypatch.setattr(detect, "_excel_suspected", lambda path: True)
    twin = tmp_path / book.name
    twin.write_bytes(book.read_bytes())
    with excel.open(twin, lock=False):
        assert where(book) is Location.FILE
    with excel.open(book, lock=False) as window:
        assert where(book) is Location.EXCEL
        monkeypatch.setenv("OneDriveConsumer", str(tmp_path))
        window.fullname = f"https://d.docs.live.net/0123/our league/{book.name}"
        assert where(book) is Location.EXCEL
        window.fullname = f"https://d.docs.live.net/0123/elsewhere/{book.name}"
        assert "may be this one" in held_note(book)


def test_a_read_only_window_is_not_the_holder(book, excel):
    with excel.open(book) as window:
        window.read_only = True
        assert "another computer" in held_note(book)


def test_a_sheet_is_fetched_only_on_request(book, excel, monkeypatch):
    with excel.open(book), open_store(book, write=False) as store:
        cells = store.read()
        assert not excel.sheets_read
        assert cells.rows("Games")[1][0] == "Leeds"
        assert excel.sheets_read == {"Games"}
        monkeypatch.setattr("cardsheet.limits.SHEET_CELLS", 8)
        with pytest.raises(WorkbookError, match="more than 8 cells"):
            cells.rows("Sam's notes")
