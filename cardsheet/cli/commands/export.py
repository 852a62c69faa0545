"""`export`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardsheet.actions.export import ExportOptions, check, write
from cardsheet.cli.commands.options import Book
from cardsheet.cli.output.messages import read_and_warn
from cardsheet.cli.output.printing import say, warn, working
from cardsheet.cli.remedies import worded
from cardsheet.reports.occasion import Scope
from cardsheet.reports.pdf.paper import Paper


def export(
    book: Book,
    out: Annotated[
        Path, Argument(metavar="OUT", help="The file to write: .html, .pdf, .xlsx, .csv, .json, .md or .png.")
    ],
    title: Annotated[str | None, Option(metavar="TEXT", help="The summary's heading.")] = None,
    wall_chart: Annotated[bool, Option("--wall-chart", help="PDF: a wall chart to fill in by hand.")] = False,
    score_sheets: Annotated[
        bool, Option("--score-sheets", help="PDF: the matches still to play, with room for their cards.")
    ] = False,
    paper: Annotated[str | None, Option(metavar="SIZE", help="PDF: a4 (the default), letter or a3.")] = None,
    font: Annotated[
        Path | None, Option(metavar="FILE", help="PDF, PNG: a font for letters that cardsheet's own lacks.")
    ] = None,
    template: Annotated[Path | None, Option(metavar="FILE", help="HTML: a template of your own.")] = None,
    round_: Annotated[
        str | None, Option("--round", metavar="ROUND", help="Only this round, such as 5 or Final.")
    ] = None,
    day: Annotated[
        str | None, Option(metavar="DAY", help="Only this day, such as yesterday or 2026-12-26.")
    ] = None,
    match: Annotated[int | None, Option(metavar="N", help="Only this match, card by card.")] = None,
    competition: Annotated[
        str | None, Option("--competition", "-c", metavar="NAME", help="Only this competition.")
    ] = None,
    full: Annotated[bool, Option("--full", help="Leave nothing out, however many teams there are.")] = False,
    night: Annotated[int | None, Option(metavar="N", help="Poker: only this night, with every hand.")] = None,
    rules_card: Annotated[bool, Option("--rules-card", help="Poker: the rules, on one page.")] = False,
) -> None:
    """Write a summary to share or print. OUT's ending sets the format; .png is a recap of the latest evening.

    Example: cardsheet export season.xlsx review.pdf
    """
    size = Paper.named(paper) if paper else None
    scope = Scope(round_, day, match, competition)
    options = ExportOptions(
        title, template, wall_chart, score_sheets, font, size, scope, night, rules_card, full=full
    )
    check(book, out, options)
    reading = read_and_warn(book)
    with working("Writing"):
        warnings = write(reading.season, book, out, options, reading.history)
    say(f"Wrote {out}.")
    for warning in warnings:
        warn(worded(warning))
