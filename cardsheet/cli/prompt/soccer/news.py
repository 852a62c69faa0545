"""What is told between matches: the result, the table after a round, the next ties, and the champion."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.text import Text

from cardsheet.cli.output.messages import consequences, replacing
from cardsheet.cli.output.tables import table_lines
from cardsheet.cli.prompt.prompter import drawable, faces
from cardsheet.cli.prompt.soccer.live import dotted, scoreline
from cardsheet.season import views
from cardsheet.season.effects import ending_a_round, table_moves
from cardsheet.season.facts import Competition, Team
from cardsheet.season.model import Cup, Fixture, League, Season, State
from cardsheet.season.stages import leagues
from cardsheet.season.views import Cell, View
from cardsheet.words import first_few, plural

_MOST_TIES = 16
_MOST_ELSEWHERE = 12


def welcome(name: str, fixtures: Sequence[Fixture]) -> list[Text]:
    played = sum(fixture.state is State.PLAYED for fixture in fixtures)
    total = sum(fixture.state is not State.VOID for fixture in fixtures)
    how = "Type the cards, like .2d..ah. (a dot is any 3 to 10), or a score. ? for help."
    title = dotted(Text(name, "bold"), f"{played:,} of {total:,} played")
    return [title, Text(how)] if played < total else [title]


def results(before: Season, season: Season, fixtures: Sequence[Fixture], *, plain: bool) -> list[Text]:
    lines = []
    for fixture in fixtures:
        replaced = replacing(before, fixture)
        if plain or fixture.result is None:
            lines.append(Text(f"Match {fixture.number}: {views.result_line(fixture)}{replaced}"))
        else:
            cards = faces(fixture.result.game.cards) if fixture.result.game else ""
            saved = (drawable("✓ ", "Saved: "), "green")
            lines.append(Text.assemble(saved, scoreline(fixture, fixture.result), replaced, "   ", cards))
        if fixture.match.competition in season.cups or (
            len(fixtures) == 1 and not ending_a_round(season, [fixture])
        ):
            told = consequences(before, season, fixture)
            lines += [Text("  ") + dotted(*told)] if told else []
    return lines


def rounds_ended(season: Season, played: Sequence[Fixture], width: int) -> list[Text]:
    """A table for each league that has just finished a round, and a cup's next ties."""
    shown: list[View] = []
    for key in dict.fromkeys(fixture.match.competition for fixture in played):
        stage = season.leagues.get(key) or season.cups[key]
        ended = [fixture for fixture in ending_a_round(season, played) if fixture.match.competition == key]
        if ended and isinstance(stage, League):
            shown.append(_with_moves(season, stage, ended[0].round, ended[-1]))
            shown += _onward(season, stage)
        elif ended and isinstance(stage, Cup):
            shown += _next_ties(stage)
    return tables(shown, width)


def elsewhere(season: Season, dealt: Sequence[Fixture], width: int) -> list[Text]:
    """What the virtual pack has just played, and the table of any league of ours whose round it ended."""
    lines = first_few([f"  {f.competition.name}: {f}" for f in dealt], _MOST_ELSEWHERE, "  ...and {} more.")
    ours = {key for key, league in season.leagues.items() if any(s.team.owner for s in league.standings)}
    ended = rounds_ended(season, [fixture for fixture in dealt if fixture.match.competition in ours], width)
    return [Text("Elsewhere, by the virtual pack:", "cyan"), *map(Text, lines), *ended]


def tables(shown: Iterable[View], width: int) -> list[Text]:
    return [line for view in shown for line in (Text(), *table_lines(view, width))]


def rounds(fixtures: Iterable[Fixture]) -> list[View]:
    """Without the cards and the venues, so that what happened in a tie fits beside it."""
    listed: dict[str, list[tuple[Cell, ...]]] = {}
    for f in fixtures:
        score = f"{f.result.home}-{f.result.away}" if f.result else "v"
        note = "off" if f.state is State.VOID else f.result.remark if f.result else ""
        home, away = views.sides(f)
        row = f.number, home, score, away, note
        listed.setdefault(f"{f.competition.name}, {f.round_name}", []).append(row)
    return [View(title, ("Match", "Home", "Score", "Away", "Note"), rows) for title, rows in listed.items()]


def _with_moves(season: Season, league: League, since_round: int, last: Fixture) -> View:
    earlier = leagues.league(season.facts, league.competition, league.fixtures, after_round=since_round - 1)
    arrows = [_arrow(move.rise) for move in table_moves(earlier, league)]
    # Early on, nearly every team is level with another, and saying what splits them would fill the screen.
    notes = [line.note if league.complete else line.sanctions for line in league.standings]
    view = views.league_view(league)
    rows: list[tuple[Cell, ...]] = [
        (*row[:2], arrow, *row[2:-1], note) for row, arrow, note in zip(view.rows, arrows, notes, strict=True)
    ]
    ahead = sum(f.state is State.PLAYED and f.round > last.round for f in league.fixtures)
    when = f"after {last.round_name}"
    if league.complete:
        when = "final table"
    elif ahead:
        when += f" and {plural(ahead, 'later match')}"
    return View(f"{view.title}, {when}", (*view.headers[:2], "", *view.headers[2:]), rows, view.zones)


def _arrow(rise: int) -> str:
    if not rise:
        return ""
    return (drawable("▲", "up ") if rise > 0 else drawable("▼", "down ")) + str(abs(rise))


def _onward(season: Season, league: League) -> list[View]:
    """The knock-out that the groups feed, once the last of them is over."""
    cup = season.cups.get(league.competition.format.parent or 0)
    if cup is None or not all(
        season.leagues[key].complete for key in season.family(cup.competition) & {*season.leagues}
    ):
        return []
    return [views.best_placed_view(cup), *_next_ties(cup)] if cup.best else _next_ties(cup)


def _next_ties(cup: Cup) -> list[View]:
    ready = [fixture for fixture in cup.fixtures if fixture.state is State.READY]
    return rounds(ready) if 1 < len(ready) <= _MOST_TIES else []


def standing(season: Season, competition: Competition) -> list[View]:
    """A league's table; or a cup's latest ties, with its groups until the first tie is played."""
    cup, family = season.cups.get(competition.id), season.family(competition)
    known = [f for f in cup.fixtures if f.state is not State.WAITING] if cup else []
    groups = [views.league_view(league) for key, league in season.leagues.items() if key in family]
    if cup is None or not any(fixture.result for fixture in known):
        return [*groups, *rounds(cup.fixtures if cup and not (known or groups) else known)]
    return rounds(known)


def crowned(champions: Iterable[tuple[Competition, Team]], *, plain: bool) -> list[Text]:
    star = drawable("★", "*")
    lines = []
    for competition, team in champions:
        told = f"{views.victory(competition, team)}!"
        banner = Text(f" {star} {star} {star}  {told}  {star} {star} {star} ", "bold reverse")
        lines += [Text(told)] if plain else [Text(), banner]
    return lines
