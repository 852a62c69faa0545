import re

from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.chart.data_source import AxDataSource, NumData, NumVal, StrData, StrRef, StrVal

from cardsheet.xlsx.edits import SetCell
from tests.support import needs
from tests.support.ooxml import new_sdk_errors
from tests.support.packages import patched, saved, unzipped, xml

CHART = "xl/charts/chart1.xml"


def charted(second_value=2):
    workbook = Workbook()
    sheet = workbook.active
    sheet.append(["Leeds", 1])
    sheet.append(["Hull", second_value])
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 1, 2, 2))
    series = chart.series[0]
    series.val.numRef.numCache = NumData("0.0", 2, [NumVal(0, v="1"), NumVal(1, v="2")])
    labels = StrData(2, [StrVal(0, "Leeds"), StrVal(1, "Hull")])
    series.cat = AxDataSource(strRef=StrRef("Sheet!$A$1:$A$2", labels))
    workbook.create_sheet("Mine").add_chart(chart)
    return saved(workbook)


def copied(data):
    return re.findall("<v>(.*?)</v>", xml(data, CHART))


def test_a_chart_over_changed_cells_is_refreshed(tmp_path):
    after = patched(charted(), SetCell("Sheet", 1, 1, "A&B"), SetCell("Sheet", 2, 2, 7.5))
    assert copied(after) == ["A&amp;B", "Hull", "1", "7.5"]
    assert "<formatCode>0.0</formatCode>" in xml(after, CHART)
    (tmp_path / "after.xlsx").write_bytes(after)
    (tmp_path / "before.xlsx").write_bytes(charted())
    assert not new_sdk_errors(tmp_path / "after.xlsx", tmp_path / "before.xlsx")


def test_a_chart_over_other_cells_is_left_alone():
    data = charted()
    assert unzipped(patched(data, SetCell("Sheet", 1, 3, 1)))[CHART] == unzipped(data)[CHART]


def test_a_chart_over_a_stale_formula_loses_its_copy():
    data = patched(charted(), SetCell("Sheet", 2, 2, 2, "C1*2"))
    assert copied(data) == ["Leeds", "Hull", "1", "2"]
    assert copied(patched(data, SetCell("Sheet", 1, 3, 4), ours={"Sheet": []})) == ["Leeds", "Hull"]


def test_excels_own_charts_stay_valid_when_their_cells_change(tmp_path):
    path = needs.shared("data/workbooks/charts.xlsx")
    edits = [SetCell("Sheet1", row, column, 4321) for row in range(2, 6) for column in range(1, 6)]
    (tmp_path / "after.xlsx").write_bytes(patched(path.read_bytes(), *edits))
    assert not new_sdk_errors(tmp_path / "after.xlsx", path)
