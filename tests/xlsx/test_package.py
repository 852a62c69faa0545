from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.chart import BarChart

from cardsheet.errors import InputError, WorkbookError
from cardsheet.xlsx.edits import Patch, Region, SetCell, SetColumn, SetResult, Style
from cardsheet.xlsx.package import Package
from tests.support.packages import (
    MAIN,
    SHEET,
    altered,
    book,
    opened,
    patched,
    row,
    saved,
    unzipped,
    values,
    xml,
    zipped,
)

AWKWARD = [
    *("1860", "=Rovers", "A*", "Who?", "<b>&Co", "Atlético", "東京", "2-1", " lead", "trail ", " ", "#N/A"),
    *(
        "_x0041_",
        "_x005F_",
        "_x0041\x01",
        "a\x00b\x1f",
        "a\r\nb\tc",
        "]]>",
        "&amp;",
        ' t="e">#',
        "😀",
        "\uffff",
    ),
]


@pytest.mark.parametrize("text", AWKWARD, ids=ascii)
def test_text_comes_back_exactly(text):
    edits = SetCell("S", 1, 1, text), SetCell("S", 1, 2, text, "A1")
    data = patched(book(), *edits)
    assert values(data) == [[text, text]]
    assert patched(data, *edits) is data


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from(["_x", "00", "5F", "_", "\r", " "]) | st.characters(codec="utf-8"), min_size=1)
)
def test_any_text_comes_back_exactly(pieces):
    assert values(patched(book(), SetCell("S", 1, 1, "".join(pieces)))) == [["".join(pieces)]]


def test_text_is_text_to_another_reader():
    sheet = opened(patched(book(), SetCell("S", 1, 1, "=Rovers"), SetCell("S", 1, 2, "1860")))["S"]
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [("=Rovers", "s"), ("1860", "s")]


def test_text_too_long_for_a_cell_is_refused():
    with pytest.raises(InputError, match="32,767"):
        patched(book(), SetCell("S", 1, 1, "x" * 32_768))


def test_values_start_at_a1():
    assert values(book(row(2, None, None, 5))) == [["", "", ""], ["", "", 5]]
    assert values(book()) == []


def test_an_error_is_neither_a_number_nor_empty():
    assert values(book('<row r="1"><c r="A1" t="e"><f>1/0</f><v>#DIV/0!</v></c></row>')) == [["#DIV/0!"]]


def test_hidden_and_chart_sheets_are_listed():
    workbook = Workbook()
    workbook.create_sheet("<Hidden> & co").sheet_state = "veryHidden"
    workbook.create_chartsheet("Chart").add_chart(BarChart())
    package = Package(saved(workbook), "b")
    assert package.sheet_names == ["Sheet", "<Hidden> & co", "Chart"]
    assert (package.rows("Chart"), package.formula_rows("Chart", [1])) == ([], {1: set()})
    with pytest.raises(WorkbookError, match='b: there is no sheet "Gone"'):
        package.rows("Gone")
    with pytest.raises(WorkbookError, match="has no cells"):
        package.patched(Patch([SetCell("Chart", 1, 1, 1)]))


def test_formula_rows():
    shared = '<row r="3"><c r="A3"/><c r="B3"><f t="shared" si="0"/></c></row>'
    package = Package(book(row(1, ("1", 1), "&lt;f>") + row(2, 1, ("2", 2)) + shared), "b")
    assert package.formula_rows("S", [1, 2, 3]) == {1: {1}, 2: {2, 3}, 3: set()}


@pytest.mark.parametrize("result", ["", "text", 0, 2.5, -1e-20, True, False])
def test_a_formula_is_stored_with_its_result(result):
    for data in (
        patched(book(), SetCell("S", 1, 1, result, 'IF(B1<2,"a&b",1)'), SetCell("S", 1, 2, 1)),
        patched(book(row(1, ('IF(B1<2,"a&b",1)', 1), 1)), SetResult("S", 1, 1, result)),
    ):
        assert opened(data)["S"]["A1"].value == '=IF(B1<2,"a&b",1)'
        assert opened(data, data_only=True)["S"]["A1"].value == (None if result == "" else result)
        assert isinstance(values(data)[0][0], bool) == isinstance(result, bool)
        assert patched(data, SetResult("S", 1, 1, result)) is data


def test_edits_that_change_nothing_give_the_same_object():
    data = book(
        '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="n"><f aca="false">1&gt;2</f><v>2.0</v></c>'
        "</row>",
        before='<cols><col min="1" max="1" width="12"/></cols>',
        sharedStrings="<si><r><t>Le</t></r><r><t>eds</t></r><rPh sb='0' eb='1'><t>x</t></rPh></si>",
    )
    edits = [
        *(SetCell("S", 1, 1, "Leeds"), SetCell("S", 1, 2, 2, "1>2"), SetCell("S", 9, 9, "")),
        *(SetResult("S", 1, 1, "no formula"), SetResult("S", 5, 5, 1), SetColumn("S", 1, 12)),
        *(SetCell("S", 1, 3, "undone"), SetCell("S", 1, 3, "")),
    ]
    assert patched(data, *edits) is data


def test_a_package_is_not_changed_by_patching_it():
    package = Package(book(row(1, 1)), "b")
    package.patched(Patch([SetCell("S", 1, 1, 2, style=Style(bold=True))]))
    assert values(package.patched(Patch([SetCell("S", 1, 2, 3)]))) == [[1, 3]]
    assert package.rows("S") == [[1]]


def test_rows_and_cells_land_in_order_and_the_dimension_grows():
    rows = '<row r="2" spans="2:2" ht="30" customHeight="1"><c r="B2"><v>1</v></c></row><row r="4"/>'
    places = [(5, 1), (2, 3), (1, 2), (4, 1), (3, 28), (2, 1)]
    data = patched(book(rows, before='<dimension ref="B2"/>'), *(SetCell("S", r, c, r) for r, c in places))
    sheet = opened(data)["S"]
    assert [sheet.cell(*place).value for place in places] == [5, 2, 1, 4, 3, 2]
    assert (sheet["B2"].value, sheet.row_dimensions[2].height) == (1, 30)
    assert '<dimension ref="A1:AB5"/>' in xml(data)


@pytest.mark.parametrize("place", [(0, 1), (1, 0), (1_048_577, 1), (1, 16_385)])
def test_an_edit_off_the_sheet_is_a_programming_error(place):
    with pytest.raises(ValueError, match="not on a sheet"):
        patched(book(), SetCell("S", *place, 1))


ROWS = '<row r="1"><c r="A1"><v>1</v></c><c r="B1"><f>A1</f><v>1</v></c></row>'
SPELLINGS = {
    "no references": "<row><c><v>1</v></c><c><f>A1</f><v>1</v></c></row>",
    "single quotes": ROWS.replace('"', "'"),
    "indented": ROWS.replace("<c", "\n  <c").replace("<v", "\n    <v").replace("</row", "\n</row"),
    "attributes turned": ROWS.replace("<c ", '<c t="n" s="0" ').replace("<row ", '<row ht="9" '),
    "comment": f'<!-- <row r="1"></sheetData> -->{ROWS}',
    "cdata": ROWS.replace(">A1<", "><![CDATA[A1]]><"),
}
PLAIN = f'<worksheet xmlns="{MAIN}"><sheetData>{ROWS}</sheetData></worksheet>'
SHEETS = {name: PLAIN.replace(ROWS, rows) for name, rows in SPELLINGS.items()} | {
    "prefix": PLAIN.replace("<", "<x:").replace("<x:/", "</x:").replace("xmlns", "xmlns:x"),
    "utf-16": f'<?xml version="1.0" encoding="UTF-16"?>{PLAIN}'.encode("utf-16"),
    "byte order mark": PLAIN.encode("utf-8-sig"),
    "decoy": f"<!-- <sheetData></sheetData> -->{PLAIN}",
}


@pytest.mark.parametrize("spelling", SHEETS)
def test_any_spelling_of_a_sheet_is_read_and_patched(spelling):
    data = zipped(unzipped(book()) | {SHEET: SHEETS[spelling]})
    assert values(data) == [[1, 1]]
    assert Package(data, "b").formula_rows("S", [1, 2]) == {1: set(), 2: {1}}
    after = patched(data, SetCell("S", 1, 1, "é"), SetCell("S", 2, 2, 3), SetColumn("S", 1, 20))
    assert list(opened(after)["S"].values) == [("é", "=A1"), (None, 3)]


def test_prefixes_on_the_workbook_styles_and_strings():
    parts = unzipped(book('<row r="1"><c r="A1" t="s"><v>0</v></c></row>', sharedStrings="<si><t>a</t></si>"))
    for part in ("xl/workbook.xml", "xl/styles.xml", "xl/sharedStrings.xml"):
        parts[part] = (
            parts[part].replace(b"<", b"<x:").replace(b"<x:/", b"</x:").replace(b"xmlns=", b"xmlns:x=")
        )
    data = zipped(parts)
    assert patched(data, SetCell("S", 1, 1, "a")) is data
    after = patched(data, SetCell("S", 1, 2, 1, style=Style(bold=True)))
    assert values(after) == [["a", 1]]
    assert opened(after)["S"]["B1"].font.b


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_any_spelling_of_the_shared_strings_is_read(encoding):
    items = "<si/><!-- <si> --><si><t><![CDATA[é<]]></t></si>"
    parts = unzipped(book('<row r="1"><c r="A1" t="s"><v>1</v></c></row>', sharedStrings=items))
    text = f'<?xml version="1.0" encoding="{encoding}"?>{parts["xl/sharedStrings.xml"].decode()}'
    data = zipped(parts | {"xl/sharedStrings.xml": text.encode(encoding)})
    assert values(data) == [["é<"]]
    assert patched(data, SetCell("S", 1, 1, "é<")) is data


SHARED = (
    '<row r="1"><c r="B1"><f t="shared" ref="B1:C3" si="7">A1+$A$1&amp;"A1"</f><v>1</v></c></row>'
    '<row r="2"><c r="B2"><f t="shared" si="7"/><v>2</v></c></row>'
    '<row r="3"><c r="C3"><f t="shared" si="7"></f><v>3</v></c></row>'
)


def test_overwriting_the_master_of_a_shared_formula_keeps_the_rest():
    data = patched(book(SHARED), SetCell("S", 1, 2, 9), SetResult("S", 2, 2, 5))
    sheet = opened(data)["S"]
    assert [sheet[name].value for name in ("B1", "B2", "C3")] == [9, '=A2+$A$1&"A1"', '=B3+$A$1&"A1"']
    assert values(data) == [["", 9, ""], ["", 5, ""], ["", "", 3]]


def test_overwriting_a_member_of_a_shared_formula_keeps_the_rest():
    sheet = opened(patched(book(SHARED), SetCell("S", 2, 2, 4, "2+2")))["S"]
    assert [sheet[name].value for name in ("B1", "B2", "C3")] == ['=A1+$A$1&"A1"', "=2+2", '=B3+$A$1&"A1"']


def test_a_shared_formula_is_the_same_as_its_own_spelling():
    data = book(SHARED)
    assert patched(data, SetCell("S", 3, 3, 3, 'B3+$A$1&"A1"'), SetCell("S", 1, 2, 1, 'A1+$A$1&"A1"')) is data


ARRAY = (
    '<row r="1"><c r="A1" cm="1"><f t="array" ref="A1:A3">ROW(1:3)</f><v>1</v></c></row>'
    + row(2, 2)
    + row(3, 3)
)


def test_writing_inside_an_array_keeps_its_formula_and_its_other_values():
    data = patched(book(ARRAY), SetCell("S", 2, 1, 7, "7"), ours={"S": [Region({1}, {1})]})
    assert '<c r="A1" cm="1"><f t="array" ref="A1">ROW(1:3)</f>' in xml(data)
    assert values(data) == [[1], [7], [3]]


def test_overwriting_a_cell_drops_the_marks_of_what_it_held():
    picture = '<row r="4"><c r="A4" t="e" vm="1"><v>#VALUE!</v></c></row>'
    data = patched(book(ARRAY + picture), SetCell("S", 1, 1, 8), SetCell("S", 4, 1, 9))
    assert "cm=" not in xml(data) and "vm=" not in xml(data)
    assert values(data) == [[8], [2], [3], [9]]


def test_the_calculation_chain_goes_and_excel_is_told_to_recalculate():
    data = patched(book(row(1, ("1", 1)), calcChain='<c r="A1" i="1"/>'), SetCell("S", 1, 1, 2))
    assert not any(b"calcChain" in name.encode() + content for name, content in unzipped(data).items())
    assert '<calcPr fullCalcOnLoad="1"/>' in xml(data, "xl/workbook.xml")


def test_a_new_cell_takes_its_rows_style_or_else_its_columns():
    rows = '<row r="1" s="2" customFormat="1"/><row r="2" s="2"><c r="C2"/></row>'
    data = book(rows, before='<cols><col min="2" max="3" style="1"/></cols>')
    places = [(1, 2), (2, 1), (2, 2), (2, 3), (3, 3)]
    sheet = opened(patched(data, *(SetCell("S", *place, 1) for place in places)))["S"]
    assert [sheet.cell(*place).style_id for place in places] == [2, 0, 1, 0, 1]


def test_an_emptied_cell_keeps_its_style():
    cell = opened(patched(book('<row r="1"><c r="A1" s="1"><v>1</v></c></row>'), SetCell("S", 1, 1, "")))[
        "S"
    ]["A1"]
    assert (cell.value, cell.font.b) == (None, True)


def test_setting_a_column_splits_its_run():
    data = book(before='<cols><col min="1" max="5" width="9" style="1"/></cols>')
    after = patched(data, SetColumn("S", 3, 20.5, hidden=True), SetColumn("S", 7, 4))
    runs = opened(after)["S"].column_dimensions.values()
    assert [(run.min, run.max, run.width, run.hidden, run.font.b) for run in runs] == [
        (1, 2, 9, False, True),
        (3, 3, 20.5, True, True),
        (4, 5, 9, False, True),
        (7, 7, 4, False, False),
    ]
    assert patched(after, SetColumn("S", 3, 20.5, hidden=True)) is after


MOMENTS = [date(2024, 2, 29), datetime(2024, 8, 16, 19, 45), time(19, 45), timedelta(hours=30)]


@pytest.mark.parametrize(("settings", "serial"), [("", 45351), ('<workbookPr date1904="true"/>', 43889)])
def test_dates_show_as_dates_in_either_calendar(settings, serial):
    edits = [SetCell("S", 1, column, moment) for column, moment in enumerate(MOMENTS, 1)]
    data = patched(book('<row r="1"><c r="A1" s="1"/></row>', settings=settings), *edits)
    assert values(data) == [MOMENTS]
    assert f"<v>{serial}</v>" in xml(data)
    assert opened(data)["S"]["A1"].font.b
    assert patched(data, *edits) is data


def test_a_date_keeps_the_users_date_format():
    data = patched(book('<row r="1"><c r="A1" s="3"/></row>'), SetCell("S", 1, 1, date(2024, 1, 1)))
    assert opened(data)["S"]["A1"].number_format == "d-mmm-yy"


def test_a_date_from_before_excels_calendar_is_text():
    assert values(patched(book(), SetCell("S", 1, 1, date(1888, 9, 8)))) == [["1888-09-08"]]


@pytest.mark.parametrize("linked", [{}, {"styles": ""}], ids=["with styles", "without"])
def test_a_style_is_appended_once_and_found_again(linked):
    style = Style(True, True, 14, "112233", "abcdef", '+0;-0;"<0>"', "right", 2, True, bottom="445566")
    data = patched(book(**linked), SetCell("S", 1, 1, 1, style=style))
    cell = opened(data)["S"]["A1"]
    font, look = cell.font, cell.alignment
    assert (font.b, font.i, font.sz, font.color.rgb, font.name) == (True, True, 14, "FF112233", "Calibri")
    assert (cell.fill.fgColor.rgb, cell.number_format) == ("FFABCDEF", '+0;-0;"<0>"')
    assert (look.horizontal, look.indent, look.wrap_text) == ("right", 2, True)
    assert (cell.border.bottom.color.rgb, cell.border.top.style) == ("FF445566", None)
    again = patched(data, SetCell("S", 2, 1, 1, style=style))
    assert xml(again, "xl/styles.xml") == xml(data, "xl/styles.xml")


def test_macros_are_kept():
    macro_type = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
    plain_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
    binary = '<Default Extension="bin" ContentType="application/vnd.ms-office.vbaProject"/><Default'
    data = altered(book(calcChain=" "), "[Content_Types].xml", plain_type, macro_type)
    data = altered(data, "[Content_Types].xml", "<Default", binary)
    after = patched(zipped(unzipped(data) | {"xl/vbaProject.bin": bytes(range(256))}), SetCell("S", 1, 1, 1))
    assert unzipped(after)["xl/vbaProject.bin"] == bytes(range(256))
    assert macro_type in xml(after, "[Content_Types].xml")
    assert values(after) == [[1]]
