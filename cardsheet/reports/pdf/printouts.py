"""The three kinds of PDF: a season review, a wall chart and score sheets."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from cardsheet.errors import CardsheetError, InputError
from cardsheet.reports.drawing.banners import masthead
from cardsheet.reports.drawing.blocks import section_strips
from cardsheet.reports.drawing.fonts import Typeface
from cardsheet.reports.drawing.strips import Strip
from cardsheet.reports.faults import ExportFault
from cardsheet.reports.model import Document
from cardsheet.reports.pdf import pages, score_sheets, wall_chart, writer
from cardsheet.reports.pdf.paper import Paper
from cardsheet.season.bidi import Names
from cardsheet.season.model import Season

Printed = tuple[bytes, list[CardsheetError]]
"""The file, and what to tell the user about any names that it could not print."""
_FIXTURES_ELSEWHERE = "print the workbook's Matches sheet instead"


def review(season: Season, document: Document, paper: Paper, font: Path | None) -> Printed:
    typeface = Typeface(Names.of(season, document.title), font)
    sheet = pages.area_inside(paper.points, typeface)
    strips = [masthead(document.title, document.subtitle, sheet, 78, document.banner)]
    strips += [strip for section in document.sections for strip in section_strips(section, sheet)]
    data = _written(strips, document.title, paper.points, typeface)
    return data, typeface.warnings("export to HTML and print that")


def chart(season: Season, title: str, paper: Paper, font: Path | None) -> Printed:
    if not season.fixtures:
        what = "there are no fixtures to put on a wall chart."
        raise InputError(what, "Export a review instead.", kind=ExportFault.NOTHING_TO_CHART)
    typeface, size = Typeface(Names.of(season, title), font), paper.points[::-1]
    strips = wall_chart.strips(season, title, pages.area_inside(size, typeface))
    return _written(strips, title, size, typeface), typeface.warnings(_FIXTURES_ELSEWHERE)


def sheets(season: Season, title: str, paper: Paper, font: Path | None) -> Printed:
    if not score_sheets.to_play(season):
        what = "there are no matches left to play."
        raise InputError(what, "Export a review instead.", kind=ExportFault.NO_SCORE_SHEETS)
    typeface = Typeface(Names.of(season, title), font)
    strips = score_sheets.strips(season, title, pages.area_inside(paper.points, typeface))
    return _written(strips, title, paper.points, typeface), typeface.warnings(_FIXTURES_ELSEWHERE)


def _written(strips: Iterable[Strip], title: str, size: tuple[float, float], typeface: Typeface) -> bytes:
    return writer.write(
        pages.numbered(strips, title, pages.area_inside(size, typeface)), title, size, typeface
    )
