"""Mending how a season was set up: a name that is wrong, or a competition that is not wanted."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec import structs

from cardsheet import names
from cardsheet.competition.bracket import Source
from cardsheet.errors import InputError
from cardsheet.season import owners, past
from cardsheet.season.facts import Competition, Facts, PastSeason
from cardsheet.season.faults import SeasonFault
from cardsheet.words import listed


class NameKind(StrEnum):
    """A player is a person: at the poker table, as the owner of teams, or both."""

    TEAM = "team"
    PLAYER = "player"
    COMPETITION = "competition"


class Named(NamedTuple):
    kind: NameKind
    name: str


def everything_named(facts: Facts) -> list[Named]:
    people = {names.key(owner.name): owner.name for owner in owners.everyone(facts)}
    people |= {names.key(player.name): player.name for player in facts.players.values()}
    return [
        *(Named(NameKind.TEAM, team.name) for team in facts.teams.values()),
        *(Named(NameKind.PLAYER, person) for person in people.values()),
        *(Named(NameKind.COMPETITION, each.name) for each in facts.competitions.values()),
    ]


def find_named(facts: Facts, typed: str, kind: NameKind | None = None) -> Named:
    among = [each for each in everything_named(facts) if kind in (None, each.kind)]
    one_of_each = {names.key(each.name): each for each in among}.values()
    name = names.find(typed, one_of_each, kind or "team, player or competition").name
    found = [each for each in among if names.key(each.name) == names.key(name)]
    if len(found) > 1:
        what = f"{name} is the name of {listed([f'a {each.kind}' for each in found])}."
        raise InputError(what, "Say which is meant.", kind=SeasonFault.WHICH_KIND)
    return found[0]


def renamed(facts: Facts, old: Named, name: str) -> Facts:
    """With the new name in this season, and in the record of earlier ones."""
    if name == old.name:
        raise InputError(f"{name} is called that already.", "Give the new name.")
    others = (each for each in everything_named(facts) if each.kind is old.kind and each != old)
    if any(names.key(each.name) == names.key(name) for each in others):
        raise InputError(f"there is already a {old.kind} called {name}.", "Give each a name of its own.")
    places = {
        NameKind.TEAM: {"teams": "name", "finishes": "team"},
        NameKind.PLAYER: {"players": "name", "teams": "owner", "owner_finishes": "owner"},
        NameKind.COMPETITION: {"competitions": "name", "finishes": "competition"},
    }[old.kind]
    for table, field in places.items():
        if table.endswith("finishes") and (season := _season_with_both(facts, table, field, old.name, name)):
            raise _would_merge(old.name, name, season)
    changed = {
        table: {
            key: structs.replace(record, **{field: name})
            for key, record in getattr(facts, table).items()
            if names.key(getattr(record, field)) == names.key(old.name)
        }
        for table, field in places.items()
    }
    for key, competition in changed.get("competitions", {}).items():
        if competition.is_group != facts.competitions[key].is_group:
            what = "a league is a group, with no champion, if its name ends like Group A."
            raise InputError(what, "Choose a name that keeps it as it is.")
    if old.kind is not NameKind.PLAYER:
        changed["past_seasons"] = _renamed_in_the_past(facts, old, name)
    return facts.changed(**changed)


def _renamed_in_the_past(facts: Facts, old: Named, name: str) -> dict[int, PastSeason]:
    def name_for(known: str) -> str:
        return name if names.key(known) == names.key(old.name) else known

    for season in facts.past_seasons.values():
        known = getattr(season, f"{old.kind}s")
        if len({names.key(name_for(each)) for each in known}) < len(set(map(names.key, known))):
            raise _would_merge(old.name, name, season.season)
    return {each.id: each for each in past.renamed(facts.past_seasons.values(), f"{old.kind}s", name_for)}


def _would_merge(one: str, other: str, season: str) -> InputError:
    what = f"{one} and {other} were both in {season}, and their records would be merged."
    return InputError(what, "Choose another name.")


def _season_with_both(facts: Facts, table: str, field: str, one: str, other: str) -> str:
    """An earlier season that shows these to be two different things, and not two spellings of one."""
    rows = {(row.season, names.key(getattr(row, field))) for row in getattr(facts, table).values()}
    both = (season for season, name in rows if name == names.key(one) and (season, names.key(other)) in rows)
    return min(both, default="") if names.key(one) != names.key(other) else ""


def removable(facts: Facts) -> list[Competition]:
    """Not a group by itself, and not all that the workbook has."""
    return [
        each
        for each in facts.competitions.values()
        if not each.format.parent
        and (facts.nights or facts.competitions.keys() - {each.id, *_resting_on(facts, each)})
    ]


def without(facts: Facts, competition: Competition) -> Facts:
    """Without it, its groups, its play-offs, and any team that plays in nothing else."""
    if parent := facts.competitions.get(competition.format.parent or 0):
        raise InputError(f"{competition.name} is part of {parent.name}.", "Remove the whole of that instead.")
    if competition not in removable(facts):
        raise InputError(
            f"{competition.name} is all that this workbook has.", "Add what you want in its place first."
        )
    going = {competition.id, *_resting_on(facts, competition)}
    matches = {key for key, match in facts.matches.items() if match.competition in going}
    leaving = {team for key in matches for team in facts.matches[key].entrants}
    staying = {team for key in facts.matches.keys() - matches for team in facts.matches[key].entrants}
    staying |= {
        host for key in facts.competitions.keys() - going for host in facts.competitions[key].format.hosts
    }
    teams = facts.teams.keys() & leaving - staying
    decisions = [key for key, d in facts.decisions.items() if d.competition in going or d.team in teams]
    return facts.changed(
        competitions=dict.fromkeys(going),
        matches=dict.fromkeys(matches),
        decisions=dict.fromkeys(decisions),
        teams=dict.fromkeys(teams),
    )


def _resting_on(facts: Facts, competition: Competition) -> Iterator[int]:
    for key, other in facts.competitions.items():
        fed_by = {slot.of for slot in other.format.qualifiers if slot.source is Source.PLACE}
        if competition.id in (other.format.parent, *fed_by):
            yield key
