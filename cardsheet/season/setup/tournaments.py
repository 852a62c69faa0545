"""Tables that feed a knock-out: groups, or one league phase."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import ceil, log2
from random import Random

from msgspec import structs

from cardsheet import names
from cardsheet.competition.bracket import Slot, Source
from cardsheet.competition.league_phase import SMALLEST_POT
from cardsheet.competition.schedule import draw_groups
from cardsheet.competition.tiebreak import ACROSS_GROUPS, parse_tiebreak
from cardsheet.competition.written_bracket import Table
from cardsheet.errors import InputError
from cardsheet.season.facts import Competition, Team
from cardsheet.season.setup.draft import Draft, check_field
from cardsheet.season.setup.formats import Entrant, cup_format, league_format, teams_of
from cardsheet.season.setup.preset_bracket import group_fixtures, with_ties
from cardsheet.season.setup.presets import Blueprint

GROUP_SIZE = 4
_USUAL_ADVANCE = 2
_USUAL_POTS = (4, 3, 5, 6, 2)
"""For a list that gives none: the first of these that cuts it evenly."""


def groups(draft: Draft, blueprint: Blueprint, field: list[Entrant]) -> None:
    cup, advance = _cup(draft, blueprint, field, "World Cup"), blueprint.advance or _USUAL_ADVANCE
    count = blueprint.groups or (1 if len(field) < 6 else ceil(len(field) / GROUP_SIZE))
    drawn = _named_groups(field) or into_groups(field, count, cup.format.hosts, draft.random)
    listed = group_fixtures(blueprint.fixtures, drawn) if blueprint.fixtures else []
    smallest = min(map(len, drawn.values()))
    if smallest < max(2, advance):
        raise InputError(
            f"{len(field)} teams in {len(drawn)} groups leave {smallest} in the smallest.",
            "Each needs at least 2, and as many as advance from it. Use fewer groups.",
        )
    tables = _tables(draft, blueprint, cup, [f"Group {label}" for label in drawn])
    members = dict(zip(tables, drawn.values(), strict=True))
    if listed:
        group_of = {team: group for group, teams in members.items() for team in teams}
        draft.listed([(group_of[home], home, away) for home, away in listed])
    for group, teams in () if listed else members.items():
        draft.league(group, teams)
    usual = _qualifiers(tables, advance, blueprint.best_thirds and smallest > advance)
    _knock_out(draft, blueprint, cup, members, usual)


def league_phase(draft: Draft, blueprint: Blueprint, field: list[Entrant]) -> None:
    cup, teams = _cup(draft, blueprint, field, "Champions League"), _in_pots(field, blueprint.pots)
    draft.facts = draft.facts.changed(teams={team.id: team for team in teams})
    (table,) = _tables(draft, blueprint, cup, ["League phase"], games=2 * len({team.pot for team in teams}))
    draft.league(table, teams)
    advance = blueprint.advance or _usual_places(len(teams))
    if advance > len(teams):
        raise InputError(f"{advance} teams cannot advance from {len(teams)}.", "Lower advance.")
    places = tuple(Slot(Source.PLACE, place, table.id) for place in range(1, advance + 1))
    _knock_out(draft, blueprint, cup, {table: teams}, places)


def into_groups(
    field: Sequence[Entrant], count: int, hosts: Sequence[int], random: Random
) -> dict[str, list[Team]]:
    """Without pots, the list is cut into them from the top. The hosts head the first groups."""
    ordered = sorted(field, key=lambda entrant: (entrant.team.id not in hosts, entrant.pot or len(field)))
    leading = [[entrant.team] for entrant in ordered if entrant.team.id in hosts]
    if any(entrant.pot for entrant in field):
        pots = [teams_of(pot) for _, pot in groupby(ordered, lambda entrant: entrant.pot)]
    else:
        pots = [teams_of(ordered[start : start + count]) for start in range(0, len(ordered), count)]
    pots = leading + [[team for team in pot if team.id not in hosts] for pot in pots]
    labels = [chr(ord("A") + at) if count <= 26 else str(at + 1) for at in range(count)]
    return dict(zip(labels, draw_groups(pots, count, random), strict=True))


def _cup(draft: Draft, blueprint: Blueprint, field: list[Entrant], usual_name: str) -> Competition:
    name, thirds_by = blueprint.name or usual_name, parse_tiebreak(blueprint.thirds_tiebreak)
    check_field(name, len(field))
    if not set(thirds_by) <= set(ACROSS_GROUPS):
        raise InputError("thirds cannot be ranked by that.", f"List any of {', '.join(ACROSS_GROUPS)}.")
    format = structs.replace(cup_format(draft.facts, blueprint, blueprint.knockout_legs), thirds_by=thirds_by)
    return draft.competition(name, format, structs.replace(blueprint.rules, up=0, down=0))


def _tables(
    draft: Draft, blueprint: Blueprint, cup: Competition, called: Sequence[str], games: int = 0
) -> list[Competition]:
    """They have the cup's name in front if the workbook has others of these names."""
    taken = {names.key(other.name) for other in draft.facts.competitions.values()}
    prefix = f"{cup.name} " if taken & set(map(names.key, called)) else ""
    format = structs.replace(league_format(draft.facts, blueprint, 1), parent=cup.id, tier=None, games=games)
    return [draft.competition(prefix + name, format, cup.rules) for name in called]


def _knock_out(
    draft: Draft,
    blueprint: Blueprint,
    cup: Competition,
    members: dict[Competition, list[Team]],
    usual: tuple[Slot, ...],
) -> None:
    format = structs.replace(cup.format, qualifiers=usual)
    if blueprint.is_written_out:
        tables = [Table(table.id, table.name, len(teams)) for table, teams in members.items()]
        format = with_ties(format, blueprint, tables, ())
    draft.play_off(draft.store(structs.replace(cup, format=format)))


def _named_groups(field: Sequence[Entrant]) -> dict[str, list[Team]]:
    named: dict[str, list[Team]] = {}
    if any(entrant.group for entrant in field):
        for entrant in field:
            if not entrant.group:
                raise InputError(
                    f"{entrant.team.name} has no group.", "Give every team a group, or none of them."
                )
            label = entrant.group[6:] if entrant.group.lower().startswith("group ") else entrant.group
            named.setdefault(label.upper() if len(label) == 1 else label, []).append(entrant.team)
    return dict(sorted(named.items(), key=lambda group: (len(group[0]), group[0])))


def _qualifiers(tables: Sequence[Competition], advance: int, top_up: bool) -> tuple[Slot, ...]:
    """In seed order. A's winner meets B's runner-up, in the other half from B's winner."""
    partners = [at - 1 if at % 2 else min(at + 1, len(tables) - 1) for at in range(len(tables))]
    swapped = [tables[partner] for partner in reversed(partners)]
    slots = [
        Slot(Source.PLACE, place, group.id)
        for place in range(1, advance + 1)
        for group in (tables if place % 2 else swapped)
    ]
    spare = 2 ** ceil(log2(len(slots))) - len(slots)  # the places left in a full bracket
    if top_up and spare <= len(tables):
        slots += [Slot(Source.BEST, rank, advance + 1) for rank in range(1, spare + 1)]
    return tuple(slots)


def _in_pots(field: Sequence[Entrant], count: int | None) -> list[Team]:
    """As the list has them. If it has none, or another `count` is asked for, it is cut from the top."""
    listed = {entrant.pot for entrant in field}
    if None in listed and len(listed) > 1:
        name = next(entrant.team.name for entrant in field if entrant.pot is None)
        raise InputError(f"{name} has no pot.", "Give every team a pot, or none of them.")
    if None not in listed and count in (None, len(listed)):
        return teams_of(field)
    even = (pots for pots in _USUAL_POTS if len(field) % pots == 0 and len(field) // pots >= SMALLEST_POT)
    count = count or next(even, len(field) < 2 * SMALLEST_POT)
    if not count:
        what = f"{len(field)} teams cannot be cut into equal pots."
        raise InputError(what, "Add or drop a team, or set pots=1 for two matches each.")
    ordered = teams_of(sorted(field, key=lambda entrant: entrant.pot or 0))
    return [structs.replace(team, pot=at * count // len(field) + 1) for at, team in enumerate(ordered)]


def _usual_places(teams: int) -> int:
    """24 of 36, and in proportion: a third of them go straight through, and some teams are always out."""
    return max((places for places in (6, 12, 24, 48, 96) if places < teams), default=2)
