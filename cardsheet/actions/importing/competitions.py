"""Which competition each row of an imported file belongs to."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from cardsheet import names
from cardsheet.actions.importing.rules import Sides, kind_of
from cardsheet.actions.importing.stages import (
    NAMED_GROUP,
    CompetitionRows,
    is_of_a_group,
    knock_out_of,
    stages_of,
)
from cardsheet.competition.bracket import Source
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.season.facts import Competition, Facts, Format, Kind, Team
from cardsheet.season.model import Season
from cardsheet.season.stages import scheduling


def by_competition(rows: Sequence[ListedMatch], asked: str | None) -> Iterator[CompetitionRows]:
    """The file's competitions, stage by stage. A name that is asked for never merges groups."""
    by_name: dict[str, list[ListedMatch]] = {}
    for row in rows:
        by_name.setdefault(row.competition, []).append(row)
    has_other_rows = any(not row.group for row in rows)
    merged: dict[str, tuple[str, list[ListedMatch]]] = {}
    for name, listed in by_name.items():
        group = found[0] if (found := NAMED_GROUP.search(name)) else listed[0].group
        if asked:
            name = f"{asked} {group}" if group and len(by_name) > 1 else asked
        merged.setdefault(names.key(name), (name, []))[1].extend(listed)
    for name, listed in merged.values():
        known = [row for row in listed if not any(row.open)]
        is_group = bool(NAMED_GROUP.search(name)) or (has_other_rows and all(row.group for row in listed))
        waiting = [row for row in listed if any(row.open) and not (is_group or is_of_a_group(row))]
        if not asked and (kind := kind_of(known)):
            yield CompetitionRows(name, kind, known, bool(name), waiting=waiting if kind is Kind.CUP else ())
        else:
            prefix = name if asked or len(merged) > 1 else ""
            yield from stages_of(name, known, prefix, waiting, is_group=is_group)


def called(facts: Facts, part: CompetitionRows) -> Competition | None:
    """The competition of that name and kind. A league's ties have its name with "knock-out" after it."""
    alike = {
        names.key(each.name): each for each in facts.competitions.values() if each.format.kind is part.kind
    }
    after_a_league = alike.get(names.key(knock_out_of(part.name))) if part.kind is Kind.CUP else None
    return alike.get(names.key(part.name)) or after_a_league


def with_first_round_as_a_cup(facts: Facts, part: CompetitionRows, sides: Sides) -> Facts:
    """A file of only a cup's first round is taken for a league, until a later one has those ties and more."""
    ties = {tuple(team.id for team in sides(row)) for row in part.rows if part.kind is Kind.CUP}
    for league in facts.competitions.values() if ties else ():
        if league.format.kind is not Kind.LEAGUE or not league.format.imported or league.is_group:
            continue
        shape = scheduling.shape_of(scheduling.matches_of(facts, league))
        if set(shape.games.values()) == {1} and ties.issuperset(shape.matches):
            taken = {names.key(other.name) for other in facts.competitions.values()}
            name = names.unused(part.name or "Cup", taken) if league.name == "League" else league.name
            rules = replace(league.rules, down=0)
            cup = replace(league, name=name, format=Format(Kind.CUP, imported=True), rules=rules)
            return facts.changed(competitions={cup.id: cup})
    return facts


def destinations(
    part: CompetitionRows, season: Season, sides: Sides, filled_in: Collection[int]
) -> list[tuple[Competition | None, CompetitionRows]]:
    """Where in the season the rows go, judging by their teams. None stands for a new competition.

    Ties go to a cup that follows leagues which the file has `filled_in`, or whose name is part of theirs.
    """
    for cup in (cup.competition for cup in season.cups.values() if part.kind is Kind.CUP):
        is_fed = any(slot.source is Source.PLACE and slot.of in filled_in for slot in cup.format.qualifiers)
        is_its_name = " " in cup.name and f" {names.key(cup.name)} " in f" {names.key(part.name)} "
        if (is_fed and (part.follows or len(season.family(cup)) > 1)) or (
            is_its_name and _cup_of(part, season, sides) == cup
        ):
            return [(cup, part)]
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
    if fitting_cup := _cup_of(part, season, sides):
        return [(fitting_cup, part)]
    shared: dict[Competition | None, list[ListedMatch]] = {}
    for row in part.rows:
        shared.setdefault(league_of(set(sides(row))), []).append(row)
    strays = shared.pop(None, [])
    if len(shared) < 2:
        return [(next((league for league, its in members.items() if teams & its), None), part)]
    placed = [(league, replace(part, rows=rows)) for league, rows in shared.items()]
    return placed + (destinations(replace(part, rows=strays), season, sides, ()) if strays else [])


def _cup_of(part: CompetitionRows, season: Season, sides: Sides) -> Competition | None:
    """The cup that has most of these ties. Rows that could be a league's must look like its results."""
    pairings = {frozenset(sides(row)) for row in part.rows}
    teams = {team for pairing in pairings for team in pairing}
    fitting = {}
    for cup in season.cups.values():
        ties = {frozenset((fixture.home, fixture.away)) for fixture in cup.fixtures}
        named = {slot.number for tie in cup.ties for slot in tie.slots if slot.source is Source.TEAM}
        entered = all(team.id in named or any(team in tie for tie in ties) for team in teams)
        common = sum(pairing in ties for pairing in pairings)
        if part.kind is Kind.CUP:
            fits = common > 0 or (entered and (part.named or not cup.final))
        else:
            fits = common > 0 and entered and len(pairings) < len(teams) + cup.competition.format.third_place
        if fits:
            fitting[cup.competition] = common
    return max(fitting, key=fitting.__getitem__, default=None)
