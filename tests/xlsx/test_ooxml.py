"""The checks that the other tests lean on must be able to fail."""

import pytest

from tests.support.books import stale_cells
from tests.support.ooxml import assert_sound, sdk_errors
from tests.support.packages import SHEET, TABLE, altered, book, row, table, unzipped, zipped

WORKBOOK, TYPES, STYLES = "xl/workbook.xml", "[Content_Types].xml", "xl/styles.xml"
SELECTED = '<sheetViews><sheetView tabSelected="1" workbookViewId="0"/></sheetViews>'
SOUND = book(
    row(1, "a", "b") + row(2, 1, ("SUM(T[a],Other!A1)", 1)) + row(3, 2) + row(5, "x") + row(6, 0),
    before=f'<dimension ref="A1:B6"/>{SELECTED}<cols><col min="1" max="2"/><col min="3" max="3"/></cols>',
    after='<mergeCells><mergeCell ref="D1:E1"/><mergeCell ref="D2:E2"/></mergeCells>',
    others={"Other": ""},
    names='<definedName name="n" localSheetId="1">S!$A$1</definedName>',
    tables=[table("T", "A1:B3", "ab"), table("U", "A5:A6", "x")],
    calcChain='<c r="B2" i="1"/>',
)
RULE = '<conditionalFormatting sqref="A1"><cfRule dxfId="0"/></conditionalFormatting>'


def test_a_sound_workbook_passes(tmp_path):
    assert_sound(SOUND)
    (tmp_path / "sound.xlsx").write_bytes(SOUND)
    assert sdk_errors(tmp_path / "sound.xlsx") == []


def test_the_sdk_reports_a_break_of_the_schema(tmp_path):
    (tmp_path / "bad.xlsx").write_bytes(altered(SOUND, SHEET, "<cols>", "<nonsense/><cols>"))
    assert "nonsense" in sdk_errors(tmp_path / "bad.xlsx")[0]


def test_a_stored_value_that_its_formula_does_not_give_is_stale(tmp_path):
    (tmp_path / "old.xlsx").write_bytes(book(row(2, None, 2, ("B2*2", 4), ("B2*3", 5), ("B2/0", 0))))
    assert stale_cells(tmp_path / "old.xlsx") == [("S", 2, 4, 5, 6), ("S", 2, 5, 0, "#DIV/0!")]


@pytest.mark.parametrize(
    ("part", "old", "new", "fault"),
    [
        (SHEET, "</row>", "", "not well formed"),
        (SHEET, '<row r="5">', '<row r="3"/><row r="5">', "row 3 is repeated"),
        (SHEET, '<c r="A2">', '<c r="C2"/><c r="A2">', "cell A2 is repeated or out of order"),
        (SHEET, '<c r="A3">', '<c r="A4">', "cell A4 is repeated or out of order"),
        (SHEET, '<row r="2">', '<row r="2" spans="1:1">', "past its spans"),
        (SHEET, "A1:B6", "A1:B5", "outside its dimension"),
        (SHEET, 'min="3"', 'min="2"', "columns overlap"),
        (SHEET, '<c r="A2">', '<c r="A2" s="4">', "style that is missing"),
        (SHEET, '<c r="A2">', '<c r="A2" t="s">', "shared string that is missing"),
        (SHEET, "<tableParts", f"{RULE}<tableParts", "conditional style is missing"),
        (SHEET, "D2:E2", "E1:E2", "D1:E1 overlaps E1:E2"),
        (SHEET, "D2:E2", "B2:C2", "A1:B3 overlaps B2:C2"),
        (SHEET, "<f>", "<f>=", "stray operator"),
        (SHEET, ")</f>", ")+</f>", "stray operator"),
        (SHEET, ")</f>", "</f>", "unbalanced"),
        (SHEET, ")</f>", ')&amp;"</f>', "unbalanced"),
        (SHEET, "<f>", "<f>" + "1+" * 5000, "more length"),
        (SHEET, "Other!", "'No such'!", "unknown sheet"),
        (SHEET, "T[a]", "T[c]", "unknown table or column"),
        (SHEET, "T[a]", "V[a]", "unknown table or column"),
        (SHEET, "<v>2", '<f t="shared" si="0"/><v>2', "no master"),
        (SHEET, "<v>1", '<f t="array" ref="A2:B2">1</f><v>1', "array A2:B2 is broken"),
        (SHEET, "<t>b", "<t>c", "header cells"),
        (SHEET, "rId2", "rId9", "unknown link"),
        (SHEET, '<tablePart r:id="rId2"/>', "", "list of tables"),
        (TABLE, '<tableColumn id="2" name="b"/>', "", "width does not match"),
        (TABLE, 'id="2"', 'id="1"', "two columns"),
        (TABLE, 'Filter ref="A1:B3"', 'Filter ref="A1:B2"', "filter does not cover"),
        (TABLE, "A1:B3", "A1:B1", "no data row"),
        (TABLE, "A1:B3", "A1:B5", "overlaps A5:A6"),
        (TABLE, 'id="1"', 'id="2"', "repeated table id"),
        (TABLE, 'displayName="T"', 'displayName="u"', "repeated name"),
        (WORKBOOK, 'name="Other"', 'name="s"', "repeated sheet name"),
        (WORKBOOK, 'sheetId="2"', 'sheetId="1"', "repeated sheet id"),
        (WORKBOOK, 'localSheetId="1"', 'localSheetId="2"', "belongs to no sheet"),
        ("xl/worksheets/sheet2.xml", "<sheetData/>", f"{SELECTED}<sheetData/>", "more than one tab"),
        ("xl/calcChain.xml", "B2", "A2", "calcChain names A2"),
        (STYLES, 'fontId="2"', 'fontId="3"', "fontId that is missing"),
        (STYLES, 'fonts count="3"', 'fonts count="2"', "wrong count"),
        (TYPES, "/xl/styles.xml", "/xl/gone.xml", "has a content type but is missing"),
        (TYPES, "/xl/styles.xml", "/xl/workbook.xml", "two content types"),
        (TYPES, 'Extension="rels"', 'Extension="x"', "no content type"),
        ("xl/_rels/workbook.xml.rels", "styles.xml", "gone.xml", "links to missing"),
        ("xl/_rels/workbook.xml.rels", "rId3", "rId4", "two links"),
    ],
    ids=lambda text: text[:25],
)
def test_each_planted_defect_is_caught(part, old, new, fault):
    with pytest.raises(AssertionError, match=fault):
        assert_sound(altered(SOUND, part, old, new))


def test_a_totals_label_must_be_in_its_cell():
    totals = table("T", "A1:A3", "a", 'totalsRowCount="1"', "").replace('"a"', '"a" totalsRowLabel="Sum"')
    with pytest.raises(AssertionError, match="totals label"):
        assert_sound(book(row(1, "a") + row(3, "Total"), tables=[totals]))


def test_part_names_ignore_case():
    with pytest.raises(AssertionError, match="two parts"):
        assert_sound(zipped(unzipped(SOUND) | {"XL/Styles.xml": "<a/>"}))
