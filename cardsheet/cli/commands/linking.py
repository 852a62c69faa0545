"""`link`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from cardsheet.actions.importing.job import Import
from cardsheet.actions.linking import linking
from cardsheet.cli.commands.importing import (
    Columns,
    DayFirst,
    Fill,
    NewTeams,
    Same,
    columns_from,
    warn_of_all,
)
from cardsheet.cli.commands.options import Book, Rules, Tiebreak, Yes
from cardsheet.cli.output.messages import confirmed, tell
from cardsheet.cli.output.printing import say


def link(
    book: Book,
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet that has the fixtures.")] = None,
    column: Columns = None,
    show: Annotated[bool, Option("--show", help="Show cardsheet's own sheets as well.")] = False,
    remove: Annotated[bool, Option("--remove", help="Stop writing on your sheet.")] = False,
    competition: Annotated[
        str | None, Option("--competition", "--name", metavar="NAME", help="What the competition is called.")
    ] = None,
    tiebreak: Tiebreak = None,
    rule: Rules = None,
    day_first: DayFirst = None,
    same: Same = None,
    new_teams: NewTeams = False,
    replace: Annotated[bool, Option("--replace", help="Let your sheet change recorded results.")] = False,
    fill: Fill = False,
    yes: Yes = False,
) -> None:
    """Keep a spreadsheet of your own up to date: each result is written in its row there.

    Example: cardsheet link "Our league.xlsx"
    """
    if remove:
        tell(linking.unlink(book))
        return
    job = Import(
        book,
        competition,
        tiebreak,
        rule or (),
        columns=columns_from(column),
        day_first=day_first,
        sheet=sheet,
        same=same or (),
        new_teams=new_teams,
        replace=replace,
        fill=fill,
    )
    outcome, warnings = confirmed(lambda confirm: linking.link(job, show=show, confirm=confirm), yes)
    tell(outcome)
    say("Each result will be written there." + ("" if show else " cardsheet's own sheets are hidden."))
    warn_of_all(warnings)
