"""Which competition each row of an imported file belongs to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cardsheet import names
from cardsheet.actions.importing.rules import Sides, kind_of
from cardsheet.actions.importing.stages import NAMED_GROUP, CompetitionRows, stages_of
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.season.facts import Competition, Kind, Team
from cardsheet.season.model import Season


def by_competition(rows: Sequence[ListedMatch], asked: str | None) -> Iterator[CompetitionRows]:
    """The file's competitions, stage by stage. A name that is asked for never merges groups."""
    by_name: dict[str, list[ListedMatch]] = {}
    for row in rows:
        by_name.setdefault(row.competition, []).append(row)
    merged: dict[str, tuple[str, list[ListedMatch]]] = {}
    for name, listed in by_name.items():
        group = NAMED_GROUP.search(name)
        if asked:
            name = f"{asked} {group[0]}" if group and len(by_name) > 1 else asked
        merged.setdefault(names.key(name), (name, []))[1].extend(listed)
    for name, listed in merged.values():
        if not asked and (kind := kind_of(listed)):
            yield CompetitionRows(name, kind, listed, bool(name))
        else:
            yield from stages_of(name, listed, name if asked or len(merged) > 1 else "")


def destinations(
    part: CompetitionRows, season: Season, sides: Sides
) -> list[tuple[Competition | None, CompetitionRows]]:
    """Where in the season the rows go, judging by their teams. None stands for a new competition."""
    teams = {team for row in part.rows for team in sides(row)}
    members = {
        league.competition: {line.team for line in league.standings}
        for league in season.leagues.values()
        if part.kind is Kind.LEAGUE
    }

    def league_of(wanted: set[Team]) -> Competition | None:
        return next((league for league, its in members.items() if wanted <= its), None)

    if (league := league_of(teams)) or part.named:
        return [(league, part)]
    if cup := _cup_of(part, season, sides):
        return [(cup, part)]
    shared: dict[Competition | None, list[ListedMatch]] = {}
    for row in part.rows:
        shared.setdefault(league_of(set(sides(row))), []).append(row)
    strays = shared.pop(None, [])
    if len(shared) < 2:
        return [(next((league for league, its in members.items() if teams & its), None), part)]
    placed = [(league, replace(part, rows=rows)) for league, rows in shared.items()]
    return placed + (destinations(replace(part, rows=strays), season, sides) if strays else [])


def _cup_of(part: CompetitionRows, season: Season, sides: Sides) -> Competition | None:
    """The cup that has most of these ties. Rows that could be a league's must look like its results."""
    pairings = {frozenset(sides(row)) for row in part.rows}
    teams = {team for pairing in pairings for team in pairing}
    fitting = {}
    for cup in season.cups.values():
        ties = {frozenset((fixture.home, fixture.away)) for fixture in cup.fixtures}
        entered = teams <= {team for tie in ties for team in tie}
        common = sum(pairing in ties for pairing in pairings)
        if part.kind is Kind.CUP:
            fits = common > 0 or (entered and not cup.rounds)
        else:
            fits = common > 0 and entered and len(pairings) < len(teams) + cup.competition.format.third_place
        if fits:
            fitting[cup.competition] = common
    return max(fitting, key=fitting.__getitem__, default=None)
