"""Puts a ready-made workbook together. `templates/make.py` calls this, and nothing that a user runs does."""

from __future__ import annotations

from cardsheet.season.model import Season
from cardsheet.sheets.parsed import SHEET_ORDER
from cardsheet.sheets.ready_made import cup, league
from cardsheet.sheets.ready_made.overlay import Overlay, constant
from cardsheet.sheets.ready_made.start import start_sheet
from cardsheet.sheets.soccer import bracket
from cardsheet.sheets.soccer.book import SoccerSheets
from cardsheet.sheets.workbook import READY_MADE, Workbook
from cardsheet.xlsx.package import Package

_OVERLAYS = {"league": league.lay_over, "cup": cup.lay_over}
_ORDER = ("teams", "matches", *SHEET_ORDER)
"""As they are needed."""


def ready_made(preset: str, season: Season) -> bytes:
    """`season` is the preset's, unplayed, with as many teams as there is to be room for."""
    package = Package(start_sheet(preset), preset)
    book = Workbook(package, preset, adopt=True)
    values = book.meta.values
    del values["id"]  # each copy gets its own when cardsheet first writes it
    if preset == "cup":
        values[f"sheet {bracket.SHEET.role}"] = ""  # as if deleted, since the overlay draws its own
    written = SoccerSheets(book).write_sheets(season)
    if lay_over := _OVERLAYS.get(preset):
        lay_over(Overlay(book, season, written, by_tier=preset == "cup"))
        values[READY_MADE] = str(len(season.facts.teams))
        for section in ("team", "tie", "pairs", "listed"):
            book.meta.replace_section(section, {})
    else:
        for league_ in season.leagues.values():
            for line in league_.standings:
                constant(written.teams, line.team.id, "Notes", league_.competition.name)
    return package.patched(book.patch(_ORDER))
