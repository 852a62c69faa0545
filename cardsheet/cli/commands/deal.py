"""`deal`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from cardsheet.actions.deal import Extent, deal_matches, deal_unowned
from cardsheet.cli.commands.options import Book, Competition, Seed
from cardsheet.cli.output.messages import next_up, tell, tell_results
from cardsheet.cli.output.printing import working
from cardsheet.errors import InputError


def deal(
    book: Book,
    everything: Annotated[
        bool, Option("--all", help="Every match that is left, with any draws and lots.")
    ] = False,
    round_: Annotated[bool, Option("--round", help="The rest of the next round.")] = False,
    unowned: Annotated[
        bool, Option("--unowned", help="Only matches that none of us is in: up to our next, unless --all.")
    ] = False,
    competition: Competition = None,
    seed: Seed = None,
) -> None:
    """Let a virtual pack play the next match, a round, a competition or everything.

    Example: cardsheet deal season.xlsx --all --competition "Division 3"
    """
    if everything and round_:
        raise InputError("--all and --round do not go together.", "Leave one out.")
    extent = Extent.ALL if everything else Extent.ROUND if round_ else Extent.MATCH
    with working("Dealing"):
        outcome = (deal_unowned if unowned else deal_matches)(
            book, extent, competition=competition, seed=seed
        )
    if outcome.step:
        tell_results(outcome)
    else:
        tell(outcome, "There is nothing to deal until one of us has played.", *next_up(outcome.season))
