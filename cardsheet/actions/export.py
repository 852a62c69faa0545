"""Writing a season summary, in the format that the file's name asks for."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from cardsheet import names
from cardsheet.actions.poker.rows import evening
from cardsheet.errors import CardsheetError, InputError, WorkbookError
from cardsheet.importers.grid import is_spreadsheet
from cardsheet.reports import part, poker_night
from cardsheet.reports.faults import ExportFault
from cardsheet.reports.formats import csv, json, markdown, matches
from cardsheet.reports.model import Document
from cardsheet.reports.occasion import Scope
from cardsheet.reports.pdf.paper import Paper
from cardsheet.reports.recap import recap, report
from cardsheet.reports.sections import poker
from cardsheet.reports.summary import Length, summarise, title_of
from cardsheet.season.bidi import Names
from cardsheet.season.entry import competition_named
from cardsheet.season.model import Season
from cardsheet.season.steps import Step
from cardsheet.season.views import View
from cardsheet.sheets import meta
from cardsheet.sheets.history import History
from cardsheet.store import disk
from cardsheet.words import listed
from cardsheet.xlsx.package import Package


class FileType(StrEnum):
    HTML = ".html"
    PDF = ".pdf"
    XLSX = ".xlsx"
    CSV = ".csv"
    JSON = ".json"
    MARKDOWN = ".md"
    PNG = ".png"


_ALSO = {".htm": FileType.HTML, ".markdown": FileType.MARKDOWN}


class ExportOptions(NamedTuple):
    title: str | None = None
    template: Path | None = None
    wall_chart: bool = False
    score_sheets: bool = False
    font: Path | None = None
    paper: Paper | None = None
    scope: Scope = Scope()
    night: int | None = None
    rules_card: bool = False
    whole_tab: bool = False
    full: bool = False


def check(book: Path, out: Path, options: ExportOptions) -> FileType:
    """Refuse what cannot be done, before any slow work."""
    suffix = out.suffix.lower()
    if suffix not in (*FileType, *_ALSO):
        endings = listed(list(FileType), "or")
        raise InputError(
            f"{out.name or out} does not say what format to write.", f"End its name with {endings}."
        )
    format = _ALSO.get(suffix) or FileType(suffix)
    for option, noun, given, needs in (
        ("template", "a template", options.template, [FileType.HTML]),
        ("wall-chart", "a wall chart", options.wall_chart, [FileType.PDF]),
        ("score-sheets", "a set of score sheets", options.score_sheets, [FileType.PDF]),
        ("rules-card", "a rules card", options.rules_card, [FileType.PDF, FileType.HTML, FileType.PNG]),
        ("font", "a font", options.font, [FileType.PDF, FileType.PNG]),
        ("paper", "a size of paper", options.paper, [FileType.PDF]),
    ):
        if given and format not in needs:
            raise InputError(
                f"{noun} is only for {listed([each.name for each in needs])}.",
                f"Export to {out.stem}{needs[0]}, or leave it out.",
                kind=ExportFault.OPTION_FOR_OTHER_FORMAT,
                details={"option": option, "file": f"{out.stem}{needs[0]}"},
            )
    if options.wall_chart and options.score_sheets:
        raise InputError("a wall chart and score sheets are two files.", "Export one, and then the other.")
    for_soccer = options.wall_chart or options.score_sheets or options.scope != Scope()
    if for_soccer and (options.rules_card or options.night is not None):
        raise InputError("that asks for both soccer and a poker night.", "Export one, and then the other.")
    if options.title is not None:
        names.checked(options.title, "summary")
    _check_replaceable(book, out, options.template)
    return format


def write(
    season: Season, book: Path, out: Path, options: ExportOptions, history: History | None = None
) -> list[CardsheetError]:
    """Returns warnings about the file, such as letters that would not print.

    A recap knows from the workbook's `history` which results were tonight's.
    """
    data, warnings = _render(season, book, check(book, out, options), options, history)
    _check_replaceable(book, out, options.template)  # a long season takes a while
    disk.write_atomically(out, data)
    return warnings


def _render(
    season: Season, book: Path, format: FileType, options: ExportOptions, history: History | None
) -> tuple[bytes, list[CardsheetError]]:
    """A format whose libraries are slow to load is imported only when it is asked for."""
    scope = options.scope
    steps = (
        list(history.newest_first()) if history and (format is FileType.PNG or scope.is_an_occasion) else []
    )
    if format is FileType.PNG:
        return recap_picture(season, book, options, steps)
    shown = part.of_competition(season, scope.competition)
    title = _title(season, book, options)
    if scope.is_an_occasion:
        shown = part.with_only(shown, part.fixtures_asked(season, scope, steps))
    of_a_night = _poker_night(season, title, format, options)
    if format is FileType.CSV:
        if of_a_night:
            return csv.render(_rows(season, options.night)), []
        no_poker = CardsheetError("a CSV is one table, so the poker is left out.")
        return csv.render(_rows(shown)), [no_poker] if shown.fixtures and shown.evenings else []
    paper = options.paper or Paper.A4
    if options.wall_chart or options.score_sheets:
        from cardsheet.reports.pdf import printouts

        make = printouts.chart if options.wall_chart else printouts.sheets
        return make(shown, title, paper, options.font)
    if scope.is_an_occasion:
        document = report(season, title, scope, steps)
    else:
        length = Length.FULL if options.full else Length.READABLE
        length = Length.EVERY_FIGURE if format is FileType.JSON else length
        document = of_a_night or summarise(shown, book.stem, title, length)
    named = Names.of(season, document.title)
    match format:
        case FileType.PDF:
            from cardsheet.reports.pdf import printouts

            return printouts.review(season, document, paper, options.font)
        case FileType.HTML:
            from cardsheet.reports.formats import html

            return html.render(document, named, options.template), []
        case FileType.XLSX:
            from cardsheet.reports.formats import xlsx

            return xlsx.render(document, _rows(shown, options.night), named), []
        case FileType.JSON:
            return json.render(document, matches.matches_view(shown)), []
        case FileType.MARKDOWN:
            return markdown.render(document, named), []


def recap_picture(
    season: Season, book: Path, options: ExportOptions, steps: Iterable[Step]
) -> tuple[bytes, list[CardsheetError]]:
    from cardsheet.reports.formats import png

    title = _title(season, book, options)
    document = _poker_night(season, title, FileType.PNG, options) or recap(
        season, title, options.scope, steps
    )
    return png.render(document, Names.of(season, title), options.font)


def _title(season: Season, book: Path, options: ExportOptions) -> str:
    named = competition_named(season, options.scope.competition)
    return names.tidy(options.title or "") or (named.name if named else title_of(season, book.stem))


def _poker_night(season: Season, title: str, format: FileType, options: ExportOptions) -> Document | None:
    """The document about one poker night, if one was asked for, or if a recap has no soccer to show."""
    only_poker = season.evenings and not season.played and options.scope == Scope()
    if options.night is None and not options.rules_card and not (format is FileType.PNG and only_poker):
        return None
    night = evening(season, options.night)
    if options.rules_card:
        return poker_night.rules_card(night, title)
    if format is not FileType.PNG:
        return poker_night.in_full(night, title)
    return poker_night.recap(night, title, season.evenings if options.whole_tab or night.on_tab else ())


def _rows(season: Season, night: int | None = None) -> View:
    """A table to sort and filter: the poker ledger if that is all there is, or was asked for."""
    ledger = poker.ledger_view(season, night) if night is not None or not season.fixtures else None
    return ledger or matches.matches_view(season)


def _check_replaceable(book: Path, out: Path, template: Path | None) -> None:
    """Never overwrite a workbook. The contents are checked, since it may be a link or have another ending."""
    with disk.explained(out, "read"):
        if not out.is_file():
            return
        for source, what in ((book, "the workbook itself"), (template, "the template")):
            if source and source.exists() and out.samefile(source):
                raise InputError(f"{out.name} is {what}.", f"Choose another name, like summary{out.suffix}.")
        data = disk.read_workbook(out)
    if not is_spreadsheet(data):  # a zip file, or a workbook with a password
        return
    try:
        sheets = Package(data, out.name).sheet_names
    except WorkbookError:
        what = f"{out.name} is there already, and may be a workbook that is damaged or has a password."
        raise InputError(what, "Choose another name, or delete it first.") from None
    if any(sheet.casefold().startswith(meta.SHEET.name) for sheet in sheets):
        raise InputError(f"{out.name} is a cardsheet workbook, so it was left alone.", "Choose another name.")
