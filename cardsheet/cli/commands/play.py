"""`play`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from cardsheet.cli.commands.options import Book, Competition
from cardsheet.cli.prompt.poker import loop as poker
from cardsheet.cli.prompt.prompter import prompter
from cardsheet.cli.prompt.soccer import loop as soccer


def play(
    book: Book,
    competition: Competition = None,
    follow_pack: Annotated[
        bool, Option("--follow-pack", help="Catch a card that was dealt already since the last shuffle.")
    ] = False,
    no_odds: Annotated[bool, Option("--no-odds", help="Do not show the chances as the cards come.")] = False,
    unowned: Annotated[
        bool, Option("--unowned", help="Let the virtual pack play the matches that none of us is in.")
    ] = False,
) -> None:
    """Sit down and play: type each match's cards as they are dealt.

    Example: cardsheet play season.xlsx
    """
    with prompter(book) as (screen, session):
        if session.season.facts.competitions:
            soccer.play(
                screen, session, competition, follow_pack=follow_pack, odds=not no_odds, unowned=unowned
            )
        else:
            poker.play(screen, session)
