import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table, TableStyleInfo

from cardsheet.errors import WorkbookError
from cardsheet.xlsx.edits import AddSheets, FitTable, Region, SetCell, SetResult, Style
from cardsheet.xlsx.package import Package
from tests.support import needs
from tests.support.ooxml import new_sdk_errors
from tests.support.packages import book, opened, patched, row, saved, through_libreoffice, unzipped, values

REAL = [
    *("Cf_examples", "ImageShapeZOrder-Input", "SparklineThemes_inputfile", "charts", "dynamic_array01"),
    *("form_control", "loadThreadComment", "pivot_notes", "table_slicer"),
]
LISTS = {
    "[Content_Types].xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "xl/styles.xml",
    "xl/calcChain.xml",
}


def league(title="League"):
    workbook = Workbook()
    sheet = workbook.active
    sheet.title = title
    for cells in (["Team", "Pts", "Day"], ["<b>&Co", 6, date(2024, 8, 17)], [" 東京", 3]):
        sheet.append(cells)
    sheet["E1"] = "=SUM(Table1[Pts])"
    sheet["A1"].font = Font(bold=True, color="FFFFFFFF")
    sheet["A1"].fill = PatternFill("solid", fgColor="FF1B5E20")
    sheet["A1"].comment = Comment("As they are known", "cardsheet")
    sheet["B2"].border = Border(bottom=Side("thick"))
    sheet["B2"].number_format = '0" pts"'
    sheet["G1"].hyperlink = "https://example.org/"
    sheet.column_dimensions["C"].width = 14
    sheet.column_dimensions["D"].alignment = Alignment("center")
    sheet.row_dimensions[5].font = Font(italic=True)
    sheet.conditional_formatting.add("A2:B3", FormulaRule(["$B2>5"], fill=PatternFill(bgColor="FFFFE082")))
    sheet.add_data_validation(DataValidation(type="list", formula1="Format", sqref="A2:A9"))
    sheet.add_table(
        Table(displayName="Table1", ref="A1:C3", tableStyleInfo=TableStyleInfo("TableStyleLight1"))
    )
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 1, 2, 3), titles_from_data=True)
    sheet.add_chart(chart, "A7")
    sheet.print_title_rows, sheet.print_area, sheet.freeze_panes = "1:1", "A1:J25", "A2"
    workbook.create_sheet(f"{title} data").sheet_state = "hidden"
    workbook.defined_names["Format"] = DefinedName("Format", attr_text=f"{title}!$A$2:$A$3")
    return saved(workbook)


def assert_league_arrived(workbook, title="League"):
    sheet = workbook[title]
    assert (sheet["A2"].value, sheet["A3"].value, sheet["C2"].value.date()) == (
        "<b>&Co",
        " 東京",
        date(2024, 8, 17),
    )
    assert (sheet["A1"].font.b, sheet["A1"].fill.fgColor.rgb) == (True, "FF1B5E20")
    assert (sheet["B2"].border.bottom.style, sheet["B2"].number_format) == ("thick", '0" pts"')
    assert (sheet.column_dimensions["D"].alignment.horizontal, sheet.row_dimensions[5].font.i) == (
        "center",
        True,
    )
    assert sheet.conditional_formatting["A2:B3"][0].dxf.fill.bgColor.rgb == "FFFFE082"
    assert (sheet["A1"].comment.text, sheet["G1"].hyperlink.target) == (
        "As they are known",
        "https://example.org/",
    )
    assert (len(sheet._charts), len(sheet.data_validations.dataValidation)) == (1, 1)
    assert (sheet.print_title_rows, sheet.print_area) == ("$1:$1", f"'{title}'!$A$1:$J$25")
    assert sheet["E1"].value == f"=SUM({next(iter(sheet.tables))}[Pts])"
    assert workbook[f"{title} data"].sheet_state == "hidden"


@pytest.mark.parametrize("settings", ["", '<workbookPr date1904="1"/>'])
def test_everything_on_a_sheet_arrives(settings):
    assert_league_arrived(opened(patched(book(row(1, 1), settings=settings), AddSheets(league()))))


def test_clashing_tables_names_and_parts_are_kept_apart():
    workbook = opened(patched(league("First"), AddSheets(league("Second")), AddSheets(league("Third"))))
    for title in ("First", "Second", "Third"):
        assert_league_arrived(workbook, title)
    assert workbook.defined_names["Format"].value == "First!$A$2:$A$3"
    assert workbook["Third"].defined_names["Format"].value == "Third!$A$2:$A$3"


def test_shared_strings_arrive_as_their_text():
    cell = '<row r="1"><c r="A1" t="s"><v>0</v></c></row>'
    source = book(cell, sharedStrings="<si><t>_x005F_x0041_ &amp;</t></si>")
    assert values(patched(league(), AddSheets(source))) == [["_x0041_ &"]]


def test_sheets_are_added_before_cells_and_cells_before_tables():
    edits = FitTable("League", "Table1", 1, 1, 4, 4), SetCell("League", 1, 4, "Form"), AddSheets(league())
    assert opened(patched(book(), *edits))["League"].tables["Table1"].column_names[-1] == "Form"


def test_a_taken_sheet_name_is_refused():
    with pytest.raises(WorkbookError, match='already a sheet "LEAGUE"'):
        patched(league(), AddSheets(league("LEAGUE")))


def into_real(path):
    style = Style(bold=True, fill="DDEEFF", number_format="0.0")
    edits = [SetCell("League", 4, 1, "Hull", style=style), SetCell("League", 4, 2, 1, style=style)]
    edits += [SetResult("League", 1, 5, 10), FitTable("League", "Ours", 1, 1, 4, 3)]
    return patched(path.read_bytes(), AddSheets(league()), *edits, ours={"League": [Region({1}, {5})]})


def packed(data):
    """Each part's compressed bytes."""
    found = {}
    for info in zipfile.ZipFile(io.BytesIO(data)).infolist():
        header = data[info.header_offset :][:30]
        skip = sum(int.from_bytes(header[at : at + 2], "little") for at in (26, 28))
        found[info.filename] = data[info.header_offset + 30 + skip :][: info.compress_size]
    return found


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", REAL)
def test_a_real_workbook_takes_new_sheets_and_keeps_its_own_bytes(name, tmp_path):
    path = needs.shared(f"data/workbooks/{name}.xlsx")
    before, after = packed(path.read_bytes()), into_real(path)
    now = packed(after)
    assert {part for part in unzipped(path.read_bytes()) if before[part] != now.get(part)} <= LISTS
    assert_league_arrived(opened(after))
    (tmp_path / "after.xlsx").write_bytes(after)
    assert not new_sdk_errors(tmp_path / "after.xlsx", path)


@pytest.mark.parametrize("name", REAL)
def test_a_real_workbook_takes_edits_on_every_sheet(name, tmp_path):
    path = needs.shared(f"data/workbooks/{name}.xlsx")
    sheets = Package(path.read_bytes(), name).sheet_names
    edits = [
        SetCell(s, n, c, f"r{n}c{c}", style=Style())
        for s in sheets
        for n in (1, 2, 3, 200)
        for c in (1, 2, 3)
    ]
    after = patched(path.read_bytes(), *edits, ours=dict.fromkeys(sheets, ()))
    assert all(values(after, sheet)[199][:2] == ["r200c1", "r200c2"] for sheet in sheets)
    (tmp_path / "after.xlsx").write_bytes(after)
    assert not new_sdk_errors(tmp_path / "after.xlsx", path)


def test_a_file_saved_by_libreoffice_goes_on_being_patched(tmp_path):
    resaved = through_libreoffice(patched(book(row(1, 1)), AddSheets(league())), tmp_path)
    assert values(resaved, "League")[0][:5] == ["Team", "Pts", "Day", "", 9]
    after = patched(
        resaved, SetCell("League", 4, 2, 1), FitTable("League", "Table1", 1, 1, 4, 3), ours={"League": []}
    )
    assert opened(after)["League"].tables["Table1"].ref == "A1:C4"
    assert values(through_libreoffice(after, tmp_path), "League")[0][4] == 10
