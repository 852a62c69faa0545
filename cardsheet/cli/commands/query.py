"""`table`, `fixtures` and `meetings`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from cardsheet.actions import query
from cardsheet.actions.public import rows
from cardsheet.cli.commands.options import AsJson, Book, Competition
from cardsheet.cli.output.messages import season_in
from cardsheet.cli.output.printing import say, say_json, warn
from cardsheet.cli.output.tables import show
from cardsheet.errors import InputError
from cardsheet.season import owners, views
from cardsheet.season.entry import competition_named
from cardsheet.season.stages.leagues import Side
from cardsheet.season.stats.meetings import meetings_view
from cardsheet.words import sentence


def table(
    book: Book,
    competition: Competition = None,
    home: Annotated[bool, Option("--home", help="Home matches only.")] = False,
    away: Annotated[bool, Option("--away", help="Away matches only.")] = False,
    after_round: Annotated[
        int | None,
        Option("--after-round", "--round", metavar="N", min=0, help="As it stood after this round."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the league tables, a cup's ties, or a poker leaderboard.

    Example: cardsheet table season.xlsx --after-round 10
    """
    if home and away:
        raise InputError("--home and --away do not go together.", "Leave both out for the whole table.")
    side: Side = "home" if home else "away" if away else "both"
    season = season_in(book)
    leagues = query.tables(season, competition=competition, side=side, after_round=after_round)
    if season.evenings and not (season.fixtures or as_json):
        from cardsheet.cli.output.poker import show_leaderboard

        show_leaderboard(season)
        return
    if as_json:
        say_json([row for league in leagues for row in rows.table_rows(league)])
        return
    which = "" if side == "both" else f", {side} matches"
    if after_round is not None:
        which += f", after round {after_round}"
    shown = [views.standings_view(league.competition.name + which, league.standings) for league in leagues]
    named = competition_named(season, competition)
    cups = [cup for cup in season.cups.values() if named in (None, cup.competition) and not which]
    shown += [views.best_placed_view(cup) for cup in cups if cup.best]
    if not leagues:
        shown += [view for cup in cups for view in views.by_round(cup.fixtures)]
    if owners.everyone(season.facts) and season.played and not (named or which):
        shown.append(owners.standings_view(season, with_teams=False))
    show(shown)
    for won, team in season.champions if not which else ():
        if named in (None, won):
            say(sentence(views.victory(won, team, "won")))
    for due in season.lots_due:
        warn(f"{due}: run cardsheet lots.")


def fixtures(
    book: Book,
    competition: Competition = None,
    team: Annotated[str | None, Option("--team", metavar="TEAM", help="Only this team's matches.")] = None,
    owner: Annotated[str | None, Option(metavar="PERSON", help="Only this person's teams' matches.")] = None,
    unplayed: Annotated[bool, Option("--unplayed", help="Only the matches still to come.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the matches in playing order, with their results.

    Example: cardsheet fixtures season.xlsx --unplayed
    """
    listed = query.fixtures(season_in(book), competition=competition, team=team, owner=owner)
    listed = [fixture for fixture in listed if not unplayed or not fixture.is_over]
    if as_json:
        say_json([rows.match_row(fixture) for fixture in listed])
        return
    if not listed:
        warn("There are no such matches.")
    show([views.fixtures_view("Matches", listed)] if (team or owner) and listed else views.by_round(listed))


def meetings(
    book: Book,
    team: Annotated[str, Argument(metavar="TEAM", help="One team.")],
    other: Annotated[str, Argument(metavar="TEAM", help="The other.")],
    as_json: AsJson = False,
) -> None:
    """Show two teams' record against each other, in every season.

    Example: cardsheet meetings season.xlsx Leeds Hull
    """
    found, record = query.meetings(season_in(book), book, team, other)
    if as_json:
        say_json(list(map(rows.meeting_row, found)))
        return
    show([meetings_view(found)] if found else [])
    say(f"{record}.")
