"""A finished season that is corrected after the next one has copied its honours."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardsheet.errors import CardsheetError
from cardsheet.season.facts import Finish
from cardsheet.season.model import Season
from cardsheet.season.past import finishes, unlabelled
from cardsheet.sheets.parsed import ParsedWorkbook
from cardsheet.sheets.workbook import Workbook
from cardsheet.store import disk
from cardsheet.xlsx.package import Package


def left_out_of_date(path: Path, before: Season, season: Season) -> list[str]:
    """A note for each later season in the workbook's folder whose Archive this change has made untrue."""
    if not (before.fixtures and before.complete) or season.facts is before.facts:
        return []
    if (were := unlabelled(finishes(before, ""))) == unlabelled(finishes(season, "")):
        return []
    return [
        f"The next season, {name}, still holds this one's old honours and tables. "
        f"To correct them, import {path.name} into it as an earlier season."
        for name, archive in _archives_beside(path)
        if set() < were <= unlabelled(archive) or any(finish.season == path.stem for finish in archive)
    ]


def _archives_beside(path: Path) -> Iterator[tuple[str, list[Finish]]]:
    for file in sorted(path.parent.glob("*.xls[xm]")):
        with suppress(CardsheetError):  # it is no workbook of ours
            if file.name != path.name:
                workbook = Workbook(Package(disk.read_workbook(file), file.name), file.name)
                if "sheet archive" in workbook.meta.values:
                    yield file.name, list(ParsedWorkbook(workbook).facts.finishes.values())
