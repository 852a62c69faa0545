"""The titled tables that the sheets, the terminal and the reports share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from msgspec import structs

from cardsheet.competition.bracket import Source
from cardsheet.competition.standings import Record
from cardsheet.names import key
from cardsheet.season.facts import Competition, Finish, Leg, Team
from cardsheet.season.model import Cup, Fixture, League, Season, Standing, State, Tie, Zone
from cardsheet.soccer.conditions import Venue, spell_handicap
from cardsheet.words import in_words, ordinal, plural, with_article

Cell = str | int
TOTALS = ("P", "W", "D", "L", "GF", "GA", "GD", "Pts")
FORM_LENGTH = 5


class View(NamedTuple):
    """`zones` has one entry for each row, or none at all."""

    title: str
    headers: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    zones: Sequence[Zone | None] = ()


def even_runs(count: int, most: int) -> list[range]:
    """So many rows or columns, cut into as few equal runs as will keep each to `most`."""
    size = ceil(count / ceil(count / most)) if count else 1
    return [range(start, min(start + size, count)) for start in range(0, count, size)]


def with_owner(team: Team) -> str:
    """`Leeds (Gran)`, or `Leeds` if it is nobody's."""
    return f"{team.name} ({team.owner})" if team.owner else team.name


def sides(fixture: Fixture) -> tuple[str, str]:
    """Its teams with their owners, or where they will come from."""
    home = with_owner(fixture.home) if fixture.home else fixture.names[0]
    away = with_owner(fixture.away) if fixture.away else fixture.names[1]
    return home, away


def result_line(fixture: Fixture) -> str:
    """`Leeds (Gran) 2-1 Everton`."""
    return str(structs.replace(fixture, names=sides(fixture)))


def whose(fixture: Fixture) -> list[str]:
    """`Gran v Sam`, or `Gran's Leeds`; and nothing if neither team has an owner."""
    owned = [team for team in fixture.teams if team.owner]
    if len(owned) == 2:
        return [" v ".join(team.owner for team in owned)]
    return [f"{team.owner}'s {team.name}" for team in owned]


def victory(competition: Competition, team: Team, verb: str = "win") -> str:
    """`Leeds (Gran) win the Cup`."""
    return f"{with_owner(team)} {verb} {with_article(competition.name)}"


def ending(season: Season, competition: Competition | None = None) -> str:
    """Why nothing is left to play."""
    ids = season.family(competition)
    closed = (f for f in season.fixtures if f.competition.closed and f.match.competition in ids)
    if unplayed := sum(not fixture.match.is_entered for fixture in closed):
        return f"the season was closed, with {plural(unplayed, 'match')} unplayed"
    return "every match has been played"


def totals(record: Record) -> tuple[int, int, int, int, int, int, int, int]:
    return (
        record.played,
        record.wins,
        record.draws,
        record.losses,
        record.goals,
        record.conceded,
        record.difference,
        record.points,
    )


def form(record: Record) -> str:
    """The latest results, oldest first."""
    return record.results[-FORM_LENGTH:]


def standings_view(title: str, standings: Sequence[Standing]) -> View:
    rows: list[tuple[Cell, ...]] = [
        (s.position, s.team.name, *totals(s.record), form(s.record), s.note) for s in standings
    ]
    headers: tuple[str, ...] = ("Pos", "Team", *TOTALS, "Form", "Note")
    if any(line.team.owner for line in standings):
        headers = (*headers[:2], "Owner", *headers[2:])
        rows = [(*row[:2], line.team.owner, *row[2:]) for row, line in zip(rows, standings, strict=True)]
    started = any(line.record.played for line in standings)
    return View(title, headers, rows, [s.zone for s in standings if started])


def league_view(league: League) -> View:
    return standings_view(league.competition.name, league.standings)


def best_placed_name(cup: Cup) -> str:
    place = next(slot.of for slot in cup.competition.format.qualifiers if slot.source is Source.BEST)
    return "the best thirds" if place == 3 else f"the best of those placed {ordinal(place)}"


def best_placed_title(cup: Cup) -> str:
    return f"{cup.competition.name}: {best_placed_name(cup)}"


def best_placed_view(cup: Cup) -> View:
    return standings_view(best_placed_title(cup), cup.best)


def off_remark(fixture: Fixture) -> str:
    return "not played" if fixture.competition.closed and not fixture.result else "struck out"


def remark(fixture: Fixture) -> str:
    """Whatever is out of the ordinary about a match."""
    told = (
        off_remark(fixture) if fixture.state is State.VOID else "",
        "has a problem" if fixture.state is State.FAULTY else "",
        fixture.result.remark if fixture.result else "",
        "neutral" if fixture.conditions.venue is Venue.NEUTRAL else "",
        spell_handicap(fixture.conditions.handicap),
        "virtual" if fixture.match.virtual else "",
    )
    return ", ".join(filter(None, told))


def fixtures_view(title: str, fixtures: Iterable[Fixture]) -> View:
    rows: list[tuple[Cell, ...]] = [
        (
            f.number,
            sides(f)[0],
            f"{f.result.home}-{f.result.away}" if f.result else "v",
            sides(f)[1],
            f.result.text if f.result and f.result.game else "",
            remark(f),
        )
        for f in fixtures
    ]
    return View(title, ("Match", "Home", "Score", "Away", "Cards", "Note"), rows)


def by_round(fixtures: Iterable[Fixture]) -> list[View]:
    rounds: dict[str, list[Fixture]] = {}
    for fixture in fixtures:
        rounds.setdefault(f"{fixture.competition.name}, {fixture.round_name}", []).append(fixture)
    return [fixtures_view(title, listed) for title, listed in rounds.items()]


def honours_view(finishes: Iterable[Finish]) -> View:
    placed: dict[tuple[str, str], dict[int, str]] = {}
    for finish in finishes:
        placed.setdefault((finish.season, finish.competition), {}).setdefault(finish.position, finish.team)
    rows: list[tuple[Cell, ...]] = [
        (*title, teams.get(1, ""), teams.get(2, "")) for title, teams in placed.items()
    ]
    return View("Honours", ("Season", "Competition", "Winner", "Runner-up"), rows)


def all_time_view(finishes: Iterable[Finish]) -> View:
    """Each division's seasons added up and ranked apart, from the top one down. Cups are not in it."""
    divisions = _by_division(finishes)
    rows: list[tuple[Cell, ...]] = []
    for division, its_finishes in divisions.items():
        lines = []
        for career in _by_team(its_finishes):
            record = Record(
                "".join("W" * f.won + "D" * f.drawn + "L" * f.lost for f in career),
                sum(f.goals_for for f in career),
                sum(f.goals_against for f in career),
                points=sum(f.points for f in career),
            )
            titles = sum(finish.position == 1 for finish in career)
            lines.append((career[-1].team, len({f.season for f in career}), titles, record))
        lines.sort(key=lambda line: (-line[3].points, -line[3].difference, -line[3].goals, -line[2]))
        named = (division,) if len(divisions) > 1 else ()
        rows += [(at, *line[:3], *totals(line[3]), *named) for at, line in enumerate(lines, 1)]
    last = ("Division",) if len(divisions) > 1 else ()
    return View("All-time table", ("Pos", "Team", "Seasons", "Titles", *TOTALS, *last), rows)


def trophies_view(finishes: Iterable[Finish]) -> View:
    """Winning the top division, a lower one and a cup are counted apart. A play-off is no trophy."""
    finishes = list(finishes)
    top, *lower = list(_by_division(finishes).values()) or [[]]
    in_leagues = {finish.id for division in (top, *lower) for finish in division}
    cups = [f for f in finishes if f.id not in in_leagues and not f.competition.endswith("play-offs")]
    kinds = (top, cups, [finish for division in lower for finish in division])
    winners = [[finish for finish in kind if finish.position == 1] for kind in kinds]
    lines: list[tuple[Cell, ...]] = [
        (won[-1].team, *(sum(finish in kind for finish in won) for kind in winners))
        for won in _by_team(finish for kind in winners for finish in kind)
    ]
    lines.sort(key=lambda line: line[1:], reverse=True)
    headers = ("Team", "League titles", "Cups", "Lower-division titles")
    kept = len(headers) if lower else len(headers) - 1
    return View("Trophies", headers[:kept], [line[:kept] for line in lines])


def _is_a_league(table: Iterable[Finish]) -> bool:
    """A cup's finalists are kept with no results."""
    return any(finish.is_in_a_table for finish in table)


def _by_team(finishes: Iterable[Finish]) -> Iterable[list[Finish]]:
    careers: dict[str, list[Finish]] = {}
    for finish in finishes:
        careers.setdefault(key(finish.team), []).append(finish)
    return careers.values()


def _by_division(finishes: Iterable[Finish]) -> dict[str, list[Finish]]:
    """By the latest season's names, in its order. One that has been renamed is known by its place in that."""
    seasons: dict[str, dict[str, list[Finish]]] = {}
    for finish in finishes:
        seasons.setdefault(finish.season, {}).setdefault(finish.competition, []).append(finish)
    leagues = [
        {name: table for name, table in tables.items() if _is_a_league(table)} for tables in seasons.values()
    ]
    latest = list(leagues[-1]) if leagues else []
    divisions: dict[str, list[Finish]] = {name: [] for name in latest}
    for tables in leagues:
        for at, (name, table) in enumerate(tables.items()):
            renamed = name not in latest and at < len(latest) and latest[at] not in tables
            divisions.setdefault(latest[at] if renamed else name, []).extend(table)
    return divisions


def tie_score(tie: Tie, team: Team | None) -> str:
    """One side's goals in each match of a tie, with any kicks in brackets: `1, 2 (4)`."""
    scores = []
    for fixture in tie.fixtures:
        if team and fixture.result and team in fixture.teams:
            result, side = fixture.result, (fixture.home, fixture.away).index(team)
            kicks = f" ({result.penalties[side]})" if result.penalties else ""
            scores.append(f"{(result.home, result.away)[side]}{kicks}")
    return ", ".join(scores)


def tie_caption(tie: Tie) -> str:
    """`Match 12`, or `Matches 12, 14, aet`."""
    numbers = ", ".join(str(fixture.number) for fixture in tie.fixtures)
    last = tie.fixtures[-1]
    told = [f"Matches {numbers}" if len(tie.fixtures) > 1 else f"Match {numbers}"]
    if last.result and last.result.extra_time:
        told.append("aet")
    if last.result and last.result.penalties:
        told.append("pens")
    if last.state is State.VOID and tie.winner:
        told.append("walkover")
    return ", ".join(told)


def setting(fixture: Fixture) -> list[str]:
    """What to know before dealing: the venue, any handicap, and what a second leg starts from."""
    conditions, told = fixture.conditions, []
    if conditions.venue is Venue.NEUTRAL:
        told.append("neutral venue")
    if conditions.handicap:
        weaker = fixture.name_of(home=conditions.handicap > 0)
        told.append(f"{weaker} start {in_words(abs(conditions.handicap))} short")
    if conditions.decider and fixture.leg is Leg.SECOND:
        told.append("{}-{} from the first leg".format(*conditions.decider.carried))
    return told
