"""Rows and columns that are sorted, moved, added or deleted."""

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from tests.sheets.hand_edits.edited import PLAYED, still_works, two_played
from tests.support.books import (
    editing,
    shown,
    stale_cells,
)
from tests.support.cli import as_json, attempt, ok
from tests.support.ooxml import assert_sound


@pytest.fixture
def book(tmp_path):
    return two_played(tmp_path)


def reorder(matches, arrange, last_column=None):
    rows = list(matches.sheet.iter_rows(min_row=2, max_col=last_column))
    for row, values in zip(rows, arrange([[cell.value for cell in row] for row in rows]), strict=True):
        for cell, value in zip(row, values, strict=True):
            cell.value = value


@pytest.mark.parametrize("last_column", [None, 14])
def test_sorted_rows(book, last_column):
    with editing(book) as matches:
        reorder(matches, lambda rows: sorted(rows, key=lambda row: row[5]), last_column)
    still_works(book)
    assert stale_cells(book) == []


def test_filtered_blank_and_note_rows_a_title_and_new_columns(book):
    with editing(book) as matches:
        sheet = matches.sheet
        sheet.insert_rows(4, 2)
        sheet["E5"] = "Christmas break"
        sheet.row_dimensions[2].hidden = True
        sheet.insert_cols(6)
        sheet["F1"], sheet["F2"] = "Referee", "Gran"
        sheet.insert_rows(1, 2)
        sheet["A1"] = "Our season"
    still_works(book)
    sheet = openpyxl.load_workbook(book)["Matches"]
    assert [sheet[cell].value for cell in ("A1", "F3", "F4", "E7")] == [
        "Our season",
        "Referee",
        "Gran",
        "Christmas break",
    ]
    assert stale_cells(book) == []
    assert_sound(book.read_bytes())


def test_moved_columns(book):
    with editing(book) as matches:
        matches.sheet.insert_cols(1)
        matches.sheet.move_range("H1:H13", cols=-7)
        matches.sheet.delete_cols(8)
    still_works(book)
    assert stale_cells(book) == []


@pytest.mark.parametrize(("first", "count"), [(4, 1), (8, 3), (11, 4), (15, 40)])
def test_deleted_columns_of_ours_lose_nothing(book, first, count):
    with editing(book) as matches:
        matches.set(3, Cards="AH.....", Venue="neutral")
    ok("sync", book)
    with editing(book) as matches:
        matches.sheet.delete_cols(first, count)
    still_works(book, PLAYED | {3: (1, 1)})


def test_changes_to_the_table_sheet(book):
    with editing(book, "Table", "Pts") as table:
        table.sheet["A1"] = "The Smith Shield"
        table.sheet["U4"] = "my note"
        table.cell(1, "Team").fill = PatternFill("solid", "FFFF00")
        table.set(2, Pts=99)
        table.sheet.insert_rows(1)
        table.sheet.insert_cols(3)
    assert "typed over" in ok("sync", book).err
    still_works(book)
    sheet = openpyxl.load_workbook(book)["Table"]
    assert (sheet["A2"].value, sheet["V5"].value, sheet["B5"].fill.fgColor.rgb) == (
        "The Smith Shield",
        "my note",
        "00FFFF00",
    )
    assert stale_cells(book) == []


def test_a_row_emptied_by_hand_is_gone(book):
    with editing(book) as matches:
        for column in range(1, 15):
            matches.sheet.cell(2, column).value = None
    still_works(book, {2: (0, 2)})
    assert stale_cells(book) == []


def test_a_copy_of_the_table_is_the_users_and_a_deleted_title_stays_deleted(book):
    with editing(book, "Table", "Pts") as table:
        for row in list(shown(book, "Table", "Pts").sheet.iter_rows()):
            for cell in row:
                table.sheet.cell(cell.row + 10, cell.column, cell.value)
        table.sheet.delete_rows(1)
    ok("record", book, "1-0")
    sheet = shown(book, "Table", "Pts").sheet
    assert sheet["A1"].value.startswith("3 of 12")
    assert [sum(sheet.cell(row, 3).value for row in range(top, top + 4)) for top in (3, 13)] == [6, 4]


def test_deleted_rows_are_problems_until_a_change_takes_them_in(book):
    with editing(book) as matches:
        matches.sheet.delete_rows(13)
        matches.sheet.delete_rows(2)
    checked = attempt("check", book)
    assert checked.code == 2
    assert "match 1 has been deleted, result and all" in checked.out
    assert "match 12 has been deleted." in checked.out
    assert "match 1 has been deleted" in ok("table", book).err
    assert "match 1 has been deleted" in ok("export", book, book.with_suffix(".csv")).err
    assert "Match 12: its row is gone" in ok("sync", book).out
    still_works(book, {2: (0, 2)})


def test_a_second_column_of_cards_is_a_problem(book):
    with editing(book) as matches:
        matches.sheet.cell(1, matches.sheet.max_column + 1, "Cards")
    assert 'two columns are headed "Cards"' in attempt("check", book).out


def test_every_row_deleted(book):
    with editing(book) as matches:
        matches.sheet.delete_rows(2, 12)
    assert "Match 12: its row is gone" in ok("sync", book).out
    assert as_json("fixtures", book) == []
