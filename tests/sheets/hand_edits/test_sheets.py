"""Sheets that are renamed, copied or deleted, and files that other programs have saved."""

import re
import zipfile

import openpyxl
import pytest

from tests.sheets.hand_edits.edited import still_works, two_played
from tests.support.books import (
    editing,
    shown,
    stale_cells,
)
from tests.support.cli import ok, refused
from tests.support.ooxml import assert_sound
from tests.support.packages import through_libreoffice


@pytest.fixture
def book(tmp_path):
    return two_played(tmp_path)


def test_a_missing_column_or_sheet_of_facts_is_named(book):
    with editing(book) as matches:
        matches.sheet["G1"] = "Deal"
    assert '"Cards" is missing' in refused("record", book, "1-0")
    with editing(book, header="Deal") as matches:
        del matches.sheet.parent["Matches"]
    assert "cardsheet restore" in refused("record", book, "1-0")


def test_renamed_and_deleted_sheets(book):
    with editing(book) as matches:
        workbook = matches.sheet.parent
        matches.sheet.title = "Dad's fixtures"
        del workbook["Rules"], workbook["Table"], workbook["Workings"]
    still_works(book)
    assert "Rules" not in openpyxl.load_workbook(book).sheetnames
    ok("sync", book)
    assert "Rules" in openpyxl.load_workbook(book).sheetnames
    assert stale_cells(book) == []


def test_a_file_saved_by_libreoffice(book, tmp_path):
    book.write_bytes(through_libreoffice(book.read_bytes(), tmp_path))
    ok("undo", book)
    still_works(book, {})
    assert stale_cells(book) == []
    assert_sound(book.read_bytes())


def test_a_file_saved_with_values_only(book):
    openpyxl.load_workbook(book, data_only=True).save(book)
    still_works(book)
    assert openpyxl.load_workbook(book)["Table"]["J4"].data_type == "f"


def test_a_file_whose_formulas_are_shared_as_excel_saves_them(book):
    def shared(cell):
        if cell[2] == "2":
            return f'{cell[1]}<f t="shared" ref="H2:H13" si="0">{cell[3]}</f>'
        return f'{cell[1]}<f t="shared" si="0"/>'

    with zipfile.ZipFile(book) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    xml, count = re.subn(
        r'(<c r="H(\d+)"[^>]*>)<f>(.*?)</f>', shared, parts["xl/worksheets/sheet2.xml"].decode()
    )
    assert count == 12
    with zipfile.ZipFile(book, "w") as archive:
        for name, data in (parts | {"xl/worksheets/sheet2.xml": xml}).items():
            archive.writestr(name, data)
    still_works(book)
    ok("sync", book)
    assert_sound(book.read_bytes())
    assert stale_cells(book) == []


def copy_of_matches(book, copy, original):
    with editing(book) as matches:
        workbook = matches.sheet.parent
        duplicate = workbook.copy_worksheet(matches.sheet)
        matches.sheet.title, duplicate.title = original, copy
        workbook.move_sheet(duplicate, -workbook.index(duplicate))


def test_a_copied_and_a_renamed_sheet_are_not_guessed_between(book):
    copy_of_matches(book, "Backup", "Games")
    assert '"Backup" and "Games" each look like it' in refused("record", book, "1-0")


def test_a_copy_is_named_once_and_never_taken_for_the_original(book):
    copy_of_matches(book, "Backup", "Matches")
    assert '"Backup" is a copy of Matches' in ok("sync", book).err
    assert not ok("sync", book).err
    with editing(book) as matches:
        matches.sheet.title = "Games"
        matches.sheet.parent.create_sheet("Matches")["A1"] = "Real matches that we went to"
    still_works(book)
    assert [shown(book, name).cell(7, "Cards").value for name in ("Games", "Backup")] == ["3-3", None]
    with editing(book, "Games") as matches:
        del matches.sheet.parent["Games"]
    assert '"Backup" is an earlier copy' in refused("record", book, "1-0")
