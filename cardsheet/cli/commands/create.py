"""`demo`, `new`, `add`, `template` and `next-season`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardsheet.actions import create
from cardsheet.actions.asking import ask
from cardsheet.actions.demo import demo as make_demo
from cardsheet.actions.demo import summary_of
from cardsheet.cli.commands.options import Book, Encoding, Rules, Seed, Tiebreak
from cardsheet.cli.output.made import as_argument, contents, mention_handicaps, program_name, tell_made
from cardsheet.cli.output.messages import confirmed, tell, warn_of_guess
from cardsheet.cli.output.printing import at_a_terminal, say, warn, working
from cardsheet.cli.output.tables import show
from cardsheet.errors import InputError
from cardsheet.season import views
from cardsheet.season.model import Season
from cardsheet.season.setup import rollover
from cardsheet.season.setup.entrants import TeamChanges, withdrawn_teams
from cardsheet.season.setup.options import SetupOptions
from cardsheet.words import listed, with_article

Template = Annotated[
    str,
    Option(
        metavar="NAME|FILE",
        help="league, cup, world-cup, pyramid, world-cup-2026, champions-league, england, poker-night, "
        "or your own .toml file.",
    ),
]
Teams = Annotated[
    str | None,
    Option(
        metavar='FILE|"A,B,C"',
        help='The teams, or poker players. "Leeds:2" gives a tier.',
        show_default=False,
    ),
]
Name = Annotated[str | None, Option("--name", metavar="TEXT", help="What to call the competition.")]
Legs = Annotated[int | None, Option(metavar="N", help="How many times each pair meets.")]


def demo(
    folder: Annotated[Path, Argument(metavar="[FOLDER]", help="Where to put it.")] = Path("cardsheet-demo"),
) -> None:
    """Make a sample league, part played, to look at and play on.

    Example: cardsheet demo
    """
    with working("Making the demo"):
        path, season = make_demo(folder)
    show(map(views.league_view, season.leagues.values()))
    program, book = program_name(), as_argument(str(path))
    say(f"\nRecorded {len(season.played)} of {len(season.fixtures)} matches in {path}.")
    say(f"Open it, or its summary, {summary_of(path)}, or try:\n")
    say(f"  {program} serve {book}    (play in a browser, and on phones)")
    say(f'  {program} record {book} "2D KC 7S J*H 9H AH 4C"')
    say(f"  {program} play {book}")
    say(f'  {program} new ours.xlsx --teams "Mum,Dad,Gran,Sam"')


def new(
    book: Book,
    template: Template = "league",
    teams: Teams = None,
    name: Name = None,
    legs: Legs = None,
    tiebreak: Tiebreak = None,
    rule: Rules = None,
    seed: Seed = None,
    encoding: Encoding = None,
) -> None:
    """Make a workbook for a new season. It never overwrites a file.

    Example: cardsheet new season.xlsx --teams "Leeds,Everton,Fulham,Wolves"
    """
    warn_of_guess(encoding, teams, template)
    options = _checked(SetupOptions(template, teams, name, legs, tiebreak, rule or (), seed, encoding))
    with working("Making the workbook"):
        season = create.create_workbook(book, options)
    tell_made(book, season)


def add(
    book: Book,
    template: Template = "league",
    teams: Teams = None,
    name: Name = None,
    legs: Legs = None,
    tiebreak: Tiebreak = None,
    rule: Rules = None,
    seed: Seed = None,
    encoding: Encoding = None,
) -> None:
    """Put one more competition in any workbook, even one that cardsheet did not make.

    Example: cardsheet add season.xlsx --template cup --name "Boxing Day Cup"
    """
    warn_of_guess(encoding, teams, template)
    options = _checked(SetupOptions(template, teams, name, legs, tiebreak, rule or (), seed, encoding))
    with working("Adding"):
        outcome = create.add_competitions(book, options)
    tell(outcome, f"Added to {book}:", *contents(outcome.season, outcome.before))
    added = [
        each
        for key, each in outcome.season.facts.competitions.items()
        if key not in outcome.before.facts.competitions
    ]
    mention_handicaps(book, outcome.season, outcome.before)
    if added and outcome.before.ready():
        warn(
            "Its matches come after the others. To play them sooner: "
            f"cardsheet play {as_argument(str(book))} --competition {as_argument(added[0].name)}"
        )


def template(name: Annotated[str, Argument(metavar="NAME", help="Such as league or world-cup.")]) -> None:
    """Print a template, to save, change and pass to --template.

    Example: cardsheet template cup > my-cup.toml
    """
    say(create.template_text(name).rstrip())


def next_season(
    book: Book,
    new_book: Annotated[Path, Argument(metavar="NEW_BOOK", help="The workbook to make.")],
    swap: Annotated[
        list[str] | None, Option(metavar="OUT=IN", help="Give a team's place to another. Repeat for more.")
    ] = None,
    drop: Annotated[
        list[str] | None, Option(metavar="TEAM", help="Leave a team out. Repeat for more.")
    ] = None,
    add: Annotated[
        list[str] | None,
        Option(
            metavar="TEAM[=COMPETITION]", help="Bring a team in, by default at the bottom. Repeat for more."
        ),
    ] = None,
    seed: Seed = None,
) -> None:
    """Promote, relegate and start again in a new workbook. The old one is not touched.

    Example: cardsheet next-season 2026.xlsx 2027.xlsx
    """
    additions = [
        (team, into)
        for text in add or ()
        for teams, _, into in [text.partition("=")]
        for team in teams.split(",")
    ]
    changes = TeamChanges(list(map(_swap, swap or ())), drop or (), additions)
    with working("Making the workbook"):
        last, season, notes = create.create_next_season(book, new_book, seed=seed, changes=changes)
    _tell_who_came_and_went(last, season)
    for note in notes:
        warn(note)
    for move in rollover.moves_made(last, season.facts):
        way = "up" if move.promoted else "down"
        say(f"{views.with_owner(move.team)} go {way} to {with_article(move.destination.name)}.")
    with_a_way_down = {move.origin.id for move in rollover.moves(last) if not move.promoted}
    for key, league in last.leagues.items():
        if spared := [team.name for team in rollover.reprieved(league, season.leagues[key])]:
            if key in with_a_way_down:
                say(f"{listed(spared)} stay in {with_article(league.competition.name)}, to fill a place.")
                continue
            warn(
                f"{league.competition.name} has no division below it, so it keeps {listed(spared)}. "
                f'To replace one, start again with --swap "{spared[-1]}=New Team".'
            )
    for night in last.evenings:
        if not night.is_balanced:
            warn(f"Poker night {night.number} does not balance, so its debts stay in {book.name}.")
    tell_made(new_book, season)


def _tell_who_came_and_went(last: Season, season: Season) -> None:
    were, are = ({team.name for team in each.facts.entrants} for each in (last, season))
    withdrawn = {team.name for team in withdrawn_teams(last)} - are
    for name in sorted(withdrawn):
        say(f'{name} withdrew, and are left out. To keep them, start again with --add "{name}".')
    for heading, teams in (("Left out", were - are - withdrawn), ("New", are - were)):
        if teams:
            say(f"{heading}: {listed(sorted(teams))}.")


def _checked(options: SetupOptions) -> SetupOptions:
    """Any doubt is asked about at a terminal, and otherwise only said."""
    doubts = create.doubts_about(options)
    if at_a_terminal():
        confirmed(partial(ask, doubts))
    else:
        for doubt in doubts:
            warn(f"{doubt} This time it was taken as chips.")
    return options


def _swap(text: str) -> tuple[str, str]:
    leaving, _, arriving = text.partition("=")
    if not (leaving.strip() and arriving.strip()):
        raise InputError(f'"{text}" does not pair two teams.', 'Write it like "Wolves=Coventry".')
    return leaving, arriving
