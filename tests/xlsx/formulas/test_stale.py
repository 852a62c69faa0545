import re

import pytest

from cardsheet.xlsx.edits import Region, SetCell, SetResult
from tests.support.packages import (
    book,
    opened,
    patched,
    row,
    table,
    through_libreoffice,
    unzipped,
    values,
    xml,
)

MINE = "xl/worksheets/sheet2.xml"
NAMES = {
    "Goals": "S!$A$2",
    "Twice": "Goals*2",
    "Rate": "Mine!$A$1",
    "Loop": "Loop",
    "Beside": "Far!B1",
    "Shadow": "S!$A$2",
}
DEFINED = "".join(f'<definedName name="{name}">{text}</definedName>' for name, text in NAMES.items())
DEFINED += '<definedName name="Shadow" localSheetId="1">Mine!$A$1</definedName>'
OURS = {"S": [Region({2}, {2})]}


def workbook(mine):
    """On Far, A1 is a number and A2 depends on our sheet."""
    others = {"Mine": mine, "Far": row(1, 5) + row(2, ("S!A2", 1)), "It's far": row(1, ("Far!A2", 1))}
    rows = row(1, "a") + row(2, 1, ("A2*10", 10), ("A2+1", 2))
    return book(rows, others=others, names=DEFINED, tables=[table("T", "A1:A2", "a")])


def recorded(data, ours=OURS):
    return patched(data, SetCell("S", 2, 1, 7), SetResult("S", 2, 2, 70), ours=ours)


@pytest.mark.parametrize(
    "formula",
    [
        *("S!A2", "SUM('S'!A:A)", "s!$A$2", "Goals", "twice+1", "SUM(T[a])", "SUM(T)", "Far!Shadow"),
        *("Far!A2", "SUM(Far!1:3)", "'It''s far'!A1", "SUM(S:Far!A1)", "SUM('Mine:It''s far'!A1)"),
        *('INDIRECT("S!"&"A2")', "OFFSET(Far!A1,1,0)", "SUM(Far!A1:INDEX(Far!B:B,3))", "Beside", "Loop"),
    ],
)
def test_a_formula_that_may_depend_on_our_sheets_loses_its_value(formula):
    after = recorded(workbook(row(1, 3, (formula, 99))))
    assert "99" not in xml(after, MINE)
    assert opened(after)["Mine"]["B1"].value == f"={formula}"


@pytest.mark.parametrize(
    "formula", ["A1*2", '"S!A2"', "Far!A1", "Rate", "Shadow", "[1]S!A2", "TODAY()", "SUM(Far!B:C)", "#REF!"]
)
def test_any_other_formula_keeps_it(formula):
    data = workbook(row(1, 3, (formula, 99)))
    assert unzipped(recorded(data))[MINE] == unzipped(data)[MINE]


def test_on_our_sheet_only_formulas_outside_our_regions_lose_it():
    def stored(ours):
        return [cell.value for cell in opened(recorded(workbook(""), ours), data_only=True)["S"][2]]

    assert stored(OURS) == stored({"S": []}) == [7, 70, None]
    assert stored({"S": [Region({2}, {3})]}) == [7, 70, 2]


def test_nothing_is_lost_when_nothing_changes():
    data = workbook(row(1, ("S!A2", 1)))
    assert patched(data, SetCell("S", 2, 1, 1), ours=OURS) is data


def test_a_long_chain_is_followed_to_its_end_and_no_further():
    chain = "".join(row(n, (f"A{n + 1}", 1), (f"SUM(A$1:A{n})", 1), (f"D{n}", 2)) for n in range(1, 3000))
    stored = re.findall("<v>(.)", xml(recorded(workbook(chain + row(3000, ("S!A2", 1)))), MINE))
    assert stored == ["2"] * 2999


GROUPS = (
    '<row r="1"><c r="A1"><f t="shared" ref="A1:A2" si="0">Far!A1</f><v>5</v></c>'
    '<c r="B1"><f t="array" ref="B1:B2">S!A2*{1;2}</f><v>1</v></c><c r="C1"><f>B2+1</f><v>3</v></c>'
    '<c r="D1" t="str"><f>"n"&amp;Twice</f><v>n2</v></c></row>'
    '<row r="2"><c r="A2"><f t="shared" si="0"/><v>1</v></c><c r="B2"><v>2</v></c>'
    '<c r="C2"><f>SUM(T[a])</f><v>1</v></c><c r="D2"><f>INDIRECT("S!A2")</f><v>1</v></c></row>'
)


def test_shared_formulas_and_arrays_are_judged_cell_by_cell():
    assert re.findall("<v>(.*?)</v>", xml(recorded(workbook(GROUPS)), MINE)) == ["5"]


def test_libreoffice_shows_fresh_values(tmp_path):
    data = workbook(GROUPS)
    fresh = through_libreoffice(recorded(data), tmp_path)
    assert values(fresh, "Mine") == [[5, 7, 15, "n14"], [7, 14, 7, 7]]
    assert values(fresh)[1] == [7, 70, 8]
    # It trusts a value that is left in place, so the first half of this test does prove something.
    vouched_for = OURS | {"Far": [Region({1, 2}, {1})]}
    assert values(through_libreoffice(recorded(data, vouched_for), tmp_path), "Far") == [[5], [1]]
