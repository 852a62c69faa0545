"""What the user has put in a workbook survives everything that we do to it."""

import shutil
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font

from tests.support import needs
from tests.support.books import editing, new_book, scores, shown_tables, true_tables
from tests.support.cli import ok
from tests.support.ooxml import assert_sound, new_sdk_errors, sdk_errors
from tests.support.packages import through_libreoffice

REAL_WORKBOOKS = [
    *("Cf_examples", "ImageShapeZOrder-Input", "SparklineThemes_inputfile", "charts", "dynamic_array01"),
    *("form_control", "loadThreadComment", "pivot_notes", "table_slicer"),
]
LISTS_OF_PARTS = {
    "[Content_Types].xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "xl/styles.xml",
    "xl/calcChain.xml",
}


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("name", REAL_WORKBOOKS)
def test_a_competition_goes_into_a_real_workbook_and_its_parts_stay_byte_for_byte(tmp_path, name):
    original = needs.shared(f"data/workbooks/{name}.xlsx")
    book = tmp_path / original.name
    shutil.copyfile(original, book)
    ok("add", book, "--teams", "A,B,C,D")
    ok("add", book, "--template", "cup")
    ok("record", book, "2-1")
    ok("deal", book, "--all", "--seed", 1)
    ok("undo", book)
    assert scores(book) == {1: (2, 1)}
    now = parts(book)
    assert {part for part, data in parts(original).items() if now.get(part) != data} <= LISTS_OF_PARTS
    assert_sound(book.read_bytes())
    assert not new_sdk_errors(book, original)


@pytest.mark.parametrize("template", ["league", "cup", "world-cup", "pyramid"])
def test_our_own_workbooks_are_valid(tmp_path, template):
    book = new_book(tmp_path, "--template", template, teams=None)
    ok("deal", book, "--all", "--seed", 1)
    ok("next-season", book, tmp_path / "next.xlsx")
    for path in (book, tmp_path / "next.xlsx"):
        assert_sound(path.read_bytes())
        assert sdk_errors(path) == []


def test_clashing_sheet_names_and_macros(tmp_path):
    theirs = openpyxl.Workbook()
    theirs.active.title = "table"
    theirs.create_sheet("Matches").append(["Match", "Competition", "Round", "Home", "Away", "Cards"])
    theirs.save(tmp_path / "plain.xlsx")
    book, stored = tmp_path / "theirs.xlsm", parts(tmp_path / "plain.xlsx")
    types = (
        stored["[Content_Types].xml"]
        .replace(
            b"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml",
            b"application/vnd.ms-excel.sheet.macroEnabled.main+xml",
        )
        .replace(
            b"</Types>",
            b'<Default Extension="bin" ContentType="application/vnd.ms-office.vbaProject"/></Types>',
        )
    )
    with zipfile.ZipFile(book, "w") as archive:
        for name, data in (stored | {"[Content_Types].xml": types, "xl/vbaProject.bin": b"\0macros"}).items():
            archive.writestr(name, data)
    ok("add", book, "--teams", "A,B")
    ok("record", book, "2-1")
    now = parts(book)
    assert (now["xl/vbaProject.bin"], b"macroEnabled" in now["[Content_Types].xml"]) == (b"\0macros", True)
    assert now["xl/worksheets/sheet2.xml"] == stored["xl/worksheets/sheet2.xml"]
    assert shown_tables(book, "Table (cards)") == true_tables(book)


def test_notes_formatting_charts_and_formulas_over_our_sheets(tmp_path):
    book = new_book(tmp_path)
    with editing(book) as matches:
        matches.set(1, Notes="Gran dealt")
        matches.cell(1, "Cards").font = Font(color="FF0000")
        matches.cell(1, "Home").comment = Comment("A grudge match", "Sam")
        matches.sheet["AZ2"] = "=H2+I2"
        mine = matches.sheet.parent.create_sheet("Mine")
        mine["A1"], mine["A2"] = "=SUM(Matches!H:H)", "=A1*10"
        chart = BarChart()
        chart.add_data(Reference(matches.sheet.parent["Table"], 10, 4, 10, 7))
        mine.add_chart(chart, "C1")
    book.write_bytes(
        through_libreoffice(book.read_bytes(), tmp_path)
    )  # so that their formulas hold old values
    charts = sum("charts/chart" in part for part in parts(book))
    ok("record", book, "4-1")
    assert sum("charts/chart" in part for part in parts(book)) == charts
    book.write_bytes(through_libreoffice(book.read_bytes(), tmp_path))
    opened = openpyxl.load_workbook(book, data_only=True)
    sheet = opened["Matches"]
    assert (opened["Mine"]["A1"].value, opened["Mine"]["A2"].value, sheet["AZ2"].value) == (4, 40, 5)
    assert (sheet["N2"].value, sheet["G2"].font.color.rgb, sheet["E2"].comment.text) == (
        "Gran dealt",
        "FFFF0000",
        "A grudge match",
    )
