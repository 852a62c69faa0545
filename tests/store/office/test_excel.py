"""Excel's and macOS's reported habits, through the stand-in."""

import os
import shutil
from pathlib import Path

import psutil
import pytest

from cardsheet.actions import pipeline
from cardsheet.actions.record import record_result
from cardsheet.store.contract import Location
from cardsheet.store.faults import StoreFault
from cardsheet.store.office import detect, holders, libreoffice, live, memory
from cardsheet.xlsx.edits import SetCell, Style
from tests.support.books import new_book, scores
from tests.support.cli import attempt, ok
from tests.support.fake_excel import FakeExcel
from tests.support.needs import process_details
from tests.support.stores import rows, saved, where, write

SETTING = "Privacy & Security > Automation"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    book = new_book(tmp_path_factory.mktemp("season"))
    ok("record", book, "3-0")
    return book


@pytest.fixture
def season(original, tmp_path):
    return shutil.copyfile(original, tmp_path / original.name)


@pytest.fixture
def mac(tmp_path, monkeypatch):
    with FakeExcel(tmp_path, monkeypatch, mac=True) as running:
        yield running


@pytest.mark.parametrize("error", ["#N/A", "#WERT!"])
def test_an_error_cell_on_a_mac_shifts_nothing(book, mac, error):
    with mac.open(book) as window:
        for address in ("A2", "A4", "B4", "C4"):
            window.type("Games", address, error)
        window.type("Games", "A5", "Hull")
        assert rows(book)[1:] == [[error, "2D KC", 2], ["=Rovers", "", 0], [error] * 3, ["Hull", "", ""]]
    assert error == "#WERT!" or mac.errors_asked_for == 0


def test_an_error_in_a_played_row_on_a_mac_costs_no_score(season, mac):
    with mac.open(season) as window:
        window.type("Matches", "D2", "#WERT!")
        record_result(season, "2-1", match=2)
        assert [window.value("Matches", address) for address in ("G2", "G3")] == ["3-0", "2-1"]
        window.type("Matches", "D2", "")
        assert scores(season) == {1: (3, 0), 2: (2, 1)}


def test_a_very_long_cell_stops_nothing_and_the_users_sheets_are_not_read(season, excel):
    with excel.open(season) as window:
        window.book.create_sheet("Diary")["A1"] = "x" * 9000
        window.type("Matches", "N2", "y" * 9000)
        assert record_result(season, "2-1").saved is Location.EXCEL
        excel.sheets_read.clear()
        ok("record", season, "1-1")
    assert "Matches" in excel.sheets_read
    assert "Diary" not in excel.sheets_read


def test_a_refused_number_format_costs_only_itself(book, excel):
    excel.english = False
    look = Style(bold=True, number_format="yyyy-mm-dd", fill="1B5E20")
    with excel.open(book):
        write(book, SetCell("Games", 2, 1, "York", style=look), SetCell("Games", 4, 2, 3, "C2+1"))
    sheet = saved(book)
    assert (sheet["A2"].value, sheet["A2"].fill.fgColor.rgb[2:]) == ("York", "1B5E20")
    assert (sheet["A2"].number_format, sheet["B4"].data_type) == ("General", "f")


def test_excel_that_stops_answering_between_sheets_queues_the_entry(season, excel, monkeypatch):
    monkeypatch.setattr(live, "READ_SECONDS", 1)
    with excel.open(season):
        excel.busy_from = "get"
        assert record_result(season, "2-1").held.kind is StoreFault.NOT_ANSWERING
    assert scores(season) == {1: (3, 0), 2: (2, 1)}


def test_with_automation_denied_a_closed_workbook_is_written_and_a_lock_can_be_cleared(season, mac):
    process_details()
    mac.permission = "denied"
    assert record_result(season, "2-1").saved is Location.FILE
    season.with_name(f"~${season.name}").touch()
    assert SETTING in ok("record", season, "1-1").err
    ok("sync", season, "--unlock")
    assert saved(season, "Matches")["G4"].value == "1-1"


def test_with_automation_denied_an_open_workbook_is_left_alone(season, mac, monkeypatch):
    process_details()
    mac.permission = "denied"
    monkeypatch.setattr(holders, "EXCEL_PROCESS", psutil.Process().name())
    with season.open("rb"):
        assert record_result(season, "2-1").held.kind is StoreFault.AUTOMATION_DENIED
        unlock = attempt("sync", season, "--unlock")
    assert (unlock.code, SETTING in unlock.err, pipeline.read(season).queued) == (1, True, 1)


def test_the_first_question_for_permission_is_waited_for(book, mac, monkeypatch):
    monkeypatch.setattr(holders, "EXCEL_ANSWER_SECONDS", 0.2)
    with mac.open(book):
        mac.permission = 0.5
        assert where(book) is Location.EXCEL
        with mac.editing():
            assert where(book) is Location.HELD


def test_a_workbook_in_onedrive_is_known_by_its_name_and_id(season, excel, monkeypatch, tmp_path):
    monkeypatch.setattr(detect, "_excel_suspected", lambda path: True)
    (tmp_path / "other").mkdir()
    namesake = tmp_path / "other" / season.name
    ok("new", namesake, "--teams", "A,B,C,D")
    with excel.open(season, lock=False) as window:
        window.fullname = f"https://family.sharepoint.com/sites/Games/Shared Documents/{season.name}"
        assert (where(namesake), where(season)) == (Location.FILE, Location.EXCEL)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signals")
def test_libreoffices_python_that_is_killed_at_launch_is_tried_once(season, tmp_path, monkeypatch):
    program, launches = tmp_path / "program", tmp_path / "launches"
    program.mkdir()
    for name in ("python", "soffice"):
        Path(program, name).write_text(f"#!/bin/sh\necho >> '{launches}'\nkill -9 $$\n")
        Path(program, name).chmod(0o755)
    monkeypatch.setattr(memory, "_file", tmp_path.joinpath)
    monkeypatch.setattr(libreoffice.LockOwner, "is_here", True)
    monkeypatch.setattr(libreoffice, "_running", lambda: [libreoffice.Instance(7, program, "profile")])
    season.with_name(f".~lock.{season.name}#").write_text(",sam,mac,now,file:///profile;")
    for score in ("2-1", "1-1"):
        assert "The system stopped the Python" in ok("record", season, score).err
    assert (len(launches.read_text()), len(scores(season))) == (1, 3)
