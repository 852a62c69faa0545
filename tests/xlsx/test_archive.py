"""Sheets that we have packed, checked by Python's own zipfile and by openpyxl."""

import io
import re
import zipfile
from random import Random

import openpyxl
import pytest

from cardsheet.errors import WorkbookError
from cardsheet.xlsx import archive
from cardsheet.xlsx.edits import Patch, SetCell
from cardsheet.xlsx.package import Package
from tests.support.packages import unzipped, zipped

SHEET = "xl/worksheets/sheet1.xml"


def numbered_rows(count):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for number in range(count):
        workbook.active.append([f"row {number}"])
    workbook.save(file)
    return file.getvalue()


def test_a_save_changes_only_its_own_row():
    random, wanted, data = Random(1), [f"row {n}" for n in range(300)], numbered_rows(300)
    for _ in range(60):
        row = random.randrange(300)
        wanted[row] = "x" * random.randrange(1, 200)
        data = Package(data, "a.xlsx").patched(Patch([SetCell("Sheet", row + 1, 1, wanted[row])]))
        assert zipfile.ZipFile(io.BytesIO(data)).testzip() is None
    assert [row[0] for row in openpyxl.load_workbook(io.BytesIO(data)).active.values] == wanted


def test_damage_to_a_sheet_that_we_saved_is_refused():
    data = Package(numbered_rows(300), "a.xlsx").patched(Patch([SetCell("Sheet", 1, 1, "x")]))
    middle = next(bytes(entry.packed) for entry in archive.entries(data) if entry.name == SHEET)
    at = data.index(middle) + len(middle) // 2
    with pytest.raises(WorkbookError, match="damaged"):
        Package(data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :], "a.xlsx")


def test_a_long_sheet_is_read_whole():
    """Some stretches start in another column, are narrower, or hold nothing."""
    wanted = {(row, 1 + row // 150): f"text {row}" for row in (*range(3, 700), *range(1500, 1800))}
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for (row, column), text in wanted.items():
        workbook.active.cell(row, column, text)
    for row in range(700, 1500):
        workbook.active.cell(row, 2).number_format = "0.00"
    workbook.save(file)
    rows = Package(file.getvalue(), "a.xlsx").rows("Sheet")
    assert rows == [[wanted.get((row, column), "") for column in range(1, 13)] for row in range(1, 1800)]


def saved(data, *edits):
    return Package(data, "a.xlsx").patched(Patch(edits))


def filled(data):
    """By row and column, as we read it. openpyxl must agree."""
    rows = Package(data, "a.xlsx").rows("Sheet")
    ours = {(y, x): cell for y, row in enumerate(rows, 1) for x, cell in enumerate(row, 1) if cell != ""}
    sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True).active
    assert ours == {(cell.row, cell.column): cell.value for row in sheet for cell in row if cell.value}
    return ours


def with_rows(xml):
    parts = unzipped(numbered_rows(1))
    parts[SHEET] = re.sub(rb"(?s)(?<=<sheetData>).*(?=</sheetData>)", xml.encode(), parts[SHEET])
    return zipped(parts)


def test_rows_come_and_go_before_between_and_after_the_others_in_a_sheet_that_was_empty():
    data, wanted = numbered_rows(0), {}
    steps = [
        (range(400, 600, 2), "middle"),
        ([3], "before"),
        ([900], "after"),
        (range(401, 500, 2), "between"),
        ([450], "long " * 200),
        (range(1, 901), ""),
        ([2], "again"),
    ]
    for rows, text in steps:
        data = saved(data, *(SetCell("Sheet", row, 2, text) for row in rows))
        wanted |= {(row, 2): text for row in rows}
        assert filled(data) == {place: text for place, text in wanted.items() if text}


def test_a_row_of_more_than_a_megabyte_is_read():
    texts = [Random(column).randbytes(15_000).hex() for column in range(40)]
    data = saved(numbered_rows(3), *(SetCell("Sheet", 2, x, text) for x, text in enumerate(texts, 1)))
    wanted = {(1, 1): "row 0", (3, 1): "x"} | {(2, x): text for x, text in enumerate(texts, 1)}
    assert filled(saved(data, SetCell("Sheet", 3, 1, "x"))) == wanted


def test_shared_and_array_formulas_reach_down_a_long_sheet():
    heads = '<f t="shared" ref="A1:A200" si="0">C1*2</f>', '<f t="array" ref="B1:B200">C1:C200</f>'
    formulas = [heads, *[('<f t="shared" si="0"/>', "")] * 199]
    data = with_rows(
        "".join(
            f'<row r="{n}"><c r="A{n}">{shared}<v>2</v></c><c r="B{n}">{array}<v>1</v></c></row>'
            for n, (shared, array) in enumerate(formulas, 1)
        )
    )
    data = saved(data, SetCell("Sheet", 100, 4, "saved by us"))
    data = saved(data, SetCell("Sheet", 1, 1, "typed over"), SetCell("Sheet", 199, 2, "typed over"))
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    assert [cell.value for cell in sheet["A"][1:]] == [f"=C{row}*2" for row in range(2, 201)]
    assert sheet["B1"].value.ref == "B1"


def test_an_error_is_read_wherever_it_lies():
    cells = {n: f"><v>{n}</v>" for n in range(1, 2000)} | {1500: ' t="e"><f>NA()</f><v>#N/A</v>'}
    cells[10] = ' t="e"><f>NA()</f><v></v>'
    data = with_rows("".join(f'<row r="{n}"><c r="A{n}"{cell}</c></row>' for n, cell in cells.items()))
    found = filled(saved(data, SetCell("Sheet", 1, 1, 1.5)))
    assert (found[1500, 1], found[1999, 1], found.get((10, 1))) == ("#N/A", 1999, None)


def test_a_sheet_that_a_zip_tool_has_changed_is_checked():
    ours, file = (
        zipfile.ZipFile(io.BytesIO(saved(numbered_rows(300), SetCell("Sheet", 1, 1, "x")))),
        io.BytesIO(),
    )
    with zipfile.ZipFile(file, "w") as theirs:
        for info in ours.infolist():
            theirs.writestr(info, ours.read(info).replace(b'<row r="200"', b'<row r="20"'))
    with pytest.raises(WorkbookError, match="damaged"):
        Package(file.getvalue(), "a.xlsx").rows("Sheet")


@pytest.mark.parametrize(
    ("forged", "message"),
    [
        (
            b'<row r="1"><c r="XFD1"><v>1</v></c></row><row r="999999"><c r="A999999"><v>1</v></c></row>',
            "large",
        ),
        (b'<row r="1"><c r="ZZZZZZZZ1"><v>1</v></c></row>', "damaged"),
        (b'<row r="1"><c r="A1" t="s"><v>4000000000</v></c></row>', "damaged"),
        (b'<row r="1"/><row r="two"/>', "damaged"),
    ],
)
def test_a_sheet_that_is_only_packed_like_ours_is_still_held_to_the_limits(forged, message):
    data = saved(numbered_rows(1), SetCell("Sheet", 1, 1, "x"))
    members = {entry.name: entry for entry in archive.entries(data)}
    head, _, tail = re.split(rb"(?s)(<row .*</row>)", archive.Unpacked(members[SHEET]).content)
    members[SHEET] = archive.deflated(SHEET, [head, forged, tail])
    with pytest.raises(WorkbookError, match=message):
        Package(archive.pack(members.values()), "a.xlsx").rows("Sheet")
