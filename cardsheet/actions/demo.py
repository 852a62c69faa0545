"""A sample season, made the way that a user would make it."""

from __future__ import annotations

from importlib import resources
from itertools import count
from pathlib import Path

from cardsheet.actions import create, export
from cardsheet.actions.record_list import record_results
from cardsheet.importers.deals import read_deals
from cardsheet.season.model import Season
from cardsheet.season.setup.options import SetupOptions
from cardsheet.store.disk import explained

_SEED = 1


def demo(folder: Path) -> tuple[Path, Season]:
    """An earlier demo may have been played on, so each run makes a workbook and a summary of its own."""
    with explained(folder, "make"):
        folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / (f"league-{number}.xlsx" if number > 1 else "league.xlsx") for number in count(1))
    path = next(path for path in paths if not (path.exists() or summary_of(path).exists()))
    season = make_league(path)
    export.write(season, path, summary_of(path), export.ExportOptions())
    return path, season


def make_league(path: Path) -> Season:
    samples = resources.files("cardsheet.samples")
    with resources.as_file(samples / "teams.txt") as teams, resources.as_file(samples / "deals.txt") as deals:
        create.create_workbook(path, SetupOptions(teams=teams, name="Kitchen Table League", seed=_SEED))
        return record_results(path, read_deals(deals)).season


def summary_of(book: Path) -> Path:
    return book.with_suffix(".html")
