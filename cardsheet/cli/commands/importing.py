"""`import`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardsheet.actions.importing.fixtures import Import, import_file
from cardsheet.cli.commands.options import Book, Encoding, Rules, Tiebreak, Yes
from cardsheet.cli.output.made import tell_made
from cardsheet.cli.output.messages import confirmed, tell, warn_of_guess
from cardsheet.cli.output.printing import say, warn
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError, InputError
from cardsheet.words import first_few

_MOST_WARNINGS = 8
Columns = Annotated[
    list[str] | None,
    Option("--column", metavar="FIELD=HEADER", help="Say which column is which, like home=Hosts."),
]
DayFirst = Annotated[
    bool | None, Option("--day-first/--month-first", help="How to read a date like 01/02/2024.")
]
Same = Annotated[
    list[str] | None,
    Option("--same", metavar="THEIRS=OURS", help="The file's name for a team that has another."),
]
NewTeams = Annotated[bool, Option("--new-teams", help="Names that look like known ones are new teams.")]
Fill = Annotated[bool, Option("--fill", help="Add the fixtures that a season under way lacks.")]


def import_(
    book: Book,
    file: Annotated[
        Path, Argument(metavar="FILE", help="A list or a grid: text, CSV, a spreadsheet or JSON.")
    ],
    tiebreak: Tiebreak = None,
    fixtures_only: Annotated[
        bool, Option("--fixtures-only", help="Leave out the results, to replay them.")
    ] = False,
    competition: Annotated[
        str | None,
        Option("--competition", "--name", metavar="NAME", help="The competition to put them in, or to make."),
    ] = None,
    rule: Rules = None,
    column: Columns = None,
    day_first: DayFirst = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet to read.")] = None,
    same: Same = None,
    new_teams: NewTeams = False,
    replace: Annotated[bool, Option("--replace", help="Let the file change recorded results.")] = False,
    fill: Fill = False,
    legs: Annotated[int | None, Option(metavar="N", help="How often each pair meets in all.")] = None,
    earlier: Annotated[
        bool, Option("--earlier", help="It is history: results, or an older workbook of this league.")
    ] = False,
    season: Annotated[
        str | None, Option(metavar="NAME", help="What its season is called, like 1991-92.")
    ] = None,
    encoding: Encoding = None,
    yes: Yes = False,
) -> None:
    """Bring in fixtures, with or without results. It makes BOOK if there is none.

    Example: cardsheet import season.xlsx results.csv --fill
    """
    job = Import(
        file,
        competition,
        tiebreak,
        rule or (),
        fixtures_only=fixtures_only,
        columns=columns_from(column),
        day_first=day_first,
        sheet=sheet,
        same=same or (),
        new_teams=new_teams,
        replace=replace,
        encoding=encoding,
        fill=fill,
        legs=legs,
        earlier=earlier,
        season=season,
    )
    warn_of_guess(encoding, file)
    imported = confirmed(lambda confirm: import_file(book, job, confirm=confirm), yes)
    if imported.outcome:
        tell(imported.outcome, f"Imported {imported.what}.")
    else:
        say(f"Imported {imported.what}.")
        tell_made(book, imported.season)
    warn_of_all(imported.warnings)


def warn_of_all(warnings: Sequence[CardsheetError]) -> None:
    for line in first_few(list(map(worded, warnings)), _MOST_WARNINGS, "...and {} more."):
        warn(line)


def columns_from(texts: Sequence[str] | None) -> dict[str, str]:
    return dict(map(_column, texts or ()))


def _column(text: str) -> tuple[str, str]:
    name, equals, header = text.partition("=")
    if not equals:
        raise InputError(f'"{text}" does not name a column.', "Write FIELD=HEADER, such as home=Hosts.")
    return name.strip(), header.strip()
