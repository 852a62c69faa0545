"""Puts a ready-made workbook together."""

from __future__ import annotations

from cardsheet.season.model import Season
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.ledger import STATUS
from cardsheet.sheets.parsed import SHEET_ORDER
from cardsheet.sheets.soccer import bracket, teams
from cardsheet.sheets.soccer.book import SoccerSheets, Written
from cardsheet.sheets.workbook import READY_MADE, Workbook
from cardsheet.xlsx.edits import DressSheet, Highlight, SetColumn
from cardsheet.xlsx.package import Package
from cardsheet.xlsx.refs import letters
from templates.ready_made import cup, league
from templates.ready_made.cells import constant
from templates.ready_made.overlay import Overlay
from templates.ready_made.start import start_sheet
from templates.ready_made.team_list import flag_extra_names, show_places
from templates.ready_made.wording import IGNORED, standing_alone

_OVERLAYS = {"league": league.lay_over, "cup": cup.lay_over}
_STATUS_WIDTH = 38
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
    book.ledger(teams.WITHOUT_OWNERS)
    written = SoccerSheets(book).write_sheets(season, live_only=True)
    _widen_statuses(written)
    show_places(written.teams)
    if lay_over := _OVERLAYS.get(preset):
        lay_over(Overlay(book, season, written))
        values[READY_MADE] = str(len(season.facts.teams))
        for section in ("team", "tie", "pairs", "listed"):
            book.meta.replace_section(section, {})
    else:
        flag_extra_names(written.teams)
        for league_ in season.leagues.values():
            for line in league_.standings:
                constant(written.teams, line.team.id, "Notes", league_.competition.name)
    return package.patched(standing_alone(book.patch(_ORDER)))


def _widen_statuses(written: Written) -> None:
    """With nobody else to ask, every word has to show. An edit that is not in force is red."""
    for ledger in (written.teams, written.matches):
        status, top = ledger.columns[STATUS], ledger.header_row + 1
        ignored = f'ISNUMBER(SEARCH("{IGNORED}",{letters(status)}{top}))'
        cells = f"{letters(status)}{top}:{letters(status)}{max(ledger.rows.values())}"
        ledger.canvas.edits += [
            SetColumn(ledger.canvas.name, status, _STATUS_WIDTH),
            DressSheet(ledger.canvas.name, [Highlight(cells, ignored, colour=styles.ALERT, bold=True)]),
        ]
