import os
from datetime import date

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """The run against a real Excel is opt-in. It is deselected, because nothing skips in CI."""
    unwanted = [item for item in items if "real_excel" in item.name]
    if unwanted and not os.environ.get("CARDSHEET_TEST_EXCEL"):
        config.hook.pytest_deselected(items=unwanted)
        items[:] = [item for item in items if "real_excel" not in item.name]


@pytest.fixture
def book(tmp_path):
    workbook = openpyxl.Workbook()
    games = workbook.active
    games.title = "Games"
    for row in (["Home", "Cards", "Goals"], ["Leeds", "2D KC", 2], ["=Rovers", None, "=C2+1"]):
        games.append(row)
    games["A3"].data_type = "s"
    games["A2"].font = Font(bold=True)
    games["B2"].comment = Comment("What a game", "Sam")
    for row in range(2, 5):
        games.cell(row, 2).number_format = "@"
    games.add_table(Table(displayName="Played", ref="A1:C3"))
    notes = workbook.create_sheet("Sam's notes")
    notes["B2"], notes["B3"], notes["C2"], notes["C3"] = 5, 7, date(2026, 12, 25), True
    workbook.create_sheet("Blank")
    path = tmp_path / "our league" / "Liga ñ.xlsx"
    path.parent.mkdir()
    workbook.save(path)
    return path
