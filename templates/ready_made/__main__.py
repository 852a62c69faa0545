"""Makes the ready-made workbooks in `templates`: `python -m templates.ready_made`.

It needs LibreOffice, which works out the values that Protected View shows.
"""

from __future__ import annotations

import subprocess
import tempfile
from io import BytesIO
from pathlib import Path

import openpyxl

import cardsheet
from cardsheet.actions import pipeline
from cardsheet.xlsx.edits import Patch, SetResult
from cardsheet.xlsx.package import Package
from templates.ready_made import cup, league
from templates.ready_made.making import ready_made

PRESETS = {"league": league.MOST_TEAMS, "cup": cup.MOST_TEAMS, "world-cup": 0, "world-cup-2026": 0}
"""How many names each has room for. A World Cup has its preset's own."""


def without_values(preset: str) -> bytes:
    """The workbook, with every formula but not yet with their true values."""
    names = [f"Team {number}" for number in range(1, PRESETS[preset] + 1)]
    rules = {"down": 0} if preset == "league" else {}
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch, "full.xlsx")
        cardsheet.new(full, teams=names or None, template=preset, rules=rules, seed=1)
        return ready_made(preset, pipeline.read(full).season)


def with_values(data: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        folder, formulas = Path(scratch), openpyxl.load_workbook(BytesIO(data))
        formulas.save(folder / "bare.xlsx")
        command = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", "--headless"]
        subprocess.run(
            [*command, "--convert-to", "xlsx", "--outdir", "out", "bare.xlsx"], cwd=folder, check=True
        )
        values = openpyxl.load_workbook(folder / "out" / "bare.xlsx", data_only=True)
    results = [
        SetResult(sheet.title, cell.row or 0, cell.column or 0, "" if value is None else value)
        for sheet in formulas.worksheets
        for row in sheet.iter_rows()
        for cell in row
        if cell.data_type == "f"
        for value in [values[sheet.title][cell.coordinate].value]
    ]
    return Package(data, "workbook").patched(Patch(results))


if __name__ == "__main__":
    for preset in PRESETS:
        Path(__file__).parent.with_name(f"{preset}.xlsx").write_bytes(with_values(without_values(preset)))
