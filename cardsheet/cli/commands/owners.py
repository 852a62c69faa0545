"""`owners`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from cardsheet.actions import owners as actions
from cardsheet.actions.public import rows
from cardsheet.cli.commands.options import AsJson, Book, Seed
from cardsheet.cli.output.messages import asides, season_in, warn_of
from cardsheet.cli.output.printing import say, say_json, warn, working
from cardsheet.cli.output.tables import show
from cardsheet.errors import InputError
from cardsheet.season import owners as family
from cardsheet.season.model import Season
from cardsheet.words import listed, sentence


def owners(
    book: Book,
    claims: Annotated[
        list[str] | None,
        Argument(
            metavar='["PERSON=TEAM"]...',
            help='"Gran=Leeds,Hull" gives teams. "=Leeds" frees one, and "Gran=" all of hers.',
            show_default=False,
        ),
    ] = None,
    draw: Annotated[
        str | None, Option(metavar='"A,B,C"', help="Share the teams among these people, by lot.")
    ] = None,
    each: Annotated[
        int | None, Option(metavar="N", help="With --draw: only this many teams each; the rest stay unowned.")
    ] = None,
    competition: Annotated[
        str | None,
        Option("--competition", "-c", metavar="NAME", help="With --draw: only this competition's teams."),
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Say whose teams are whose, hold a sweepstake, or show the family standings.

    Example: cardsheet owners season.xlsx "Gran=Leeds" "Sam=Arsenal"
    """
    wanted = [actions.read_claim(claim) for claim in claims or ()]
    if draw is None and (each is not None or competition):
        raise InputError("--each and --competition are for a sweepstake.", 'Add --draw "Gran,Sam".')
    if draw is None and not wanted:
        _show(season_in(book), as_json)
        return
    with working("Saving"):
        if draw is None:
            outcome = actions.assign(book, wanted)
        else:
            people = actions.split_people(draw)
            outcome = actions.draw(book, people, each=each, keep=wanted, competition=competition, seed=seed)
    if not as_json:
        say(sentence(f"saved: {outcome.what}" if outcome.step else outcome.what))
    _show(outcome.season, as_json)
    if draw is not None and family.everyone(outcome.before.facts):
        warn("That replaces the owners that those teams had. cardsheet undo brings them back.")
    for line in asides(outcome):
        warn(line)
    warn_of(outcome.problems)


def _show(season: Season, as_json: bool) -> None:
    if as_json:
        say_json(rows.owner_rows(season))
        return
    people = family.everyone(season.facts)
    for person in people:
        say(f"{person.name} has {listed([team.name for team in person.teams])}.")
    if not people:
        warn('No team has an owner. Give one, like "Gran=Leeds", or add --draw "Gran,Sam".')
    views = [family.standings_view(season, with_teams=False)] if people and season.played else []
    if season.facts.owner_finishes:
        views.append(family.all_time_view(season))
    if views:
        say("")
        show(views)
        say(family.RULE)
