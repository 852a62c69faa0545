"""From a preset's blueprint to the stored format of a league or a cup."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from cardsheet import names
from cardsheet.errors import InputError
from cardsheet.season.facts import Facts, Format, Kind, Team
from cardsheet.season.setup.preset_bracket import round_plans
from cardsheet.season.setup.presets import Blueprint, Neutral


class Entrant(NamedTuple):
    """A team, with what its list says about where it starts."""

    team: Team
    pot: int | None = None
    group: str | None = None
    division: str | None = None
    enters: int | None = None


def teams_of(field: Iterable[Entrant]) -> list[Team]:
    return [entrant.team for entrant in field]


def hosts_of(facts: Facts, blueprint: Blueprint) -> list[int]:
    return list(dict.fromkeys(names.find(host, facts.teams.values()).id for host in blueprint.hosts))


def league_format(facts: Facts, blueprint: Blueprint, legs: int = 2) -> Format:
    neutral = int(blueprint.neutral is Neutral.ALL)
    format = Format(Kind.LEAGUE, blueprint.legs or legs, tier=blueprint.tier, neutral=neutral)
    return format.with_hosts(hosts_of(facts, blueprint))


def cup_format(facts: Facts, blueprint: Blueprint, legs: int) -> Format:
    if legs > 2:
        raise InputError(f"a cup tie cannot have {legs} legs.", "Choose 1 or 2.")
    if legs == 2 and blueprint.replays:
        raise InputError("a tie has either two legs or a replay.", "Turn one of them off.")
    return Format(
        Kind.CUP,
        legs,
        neutral=blueprint.neutral.last_rounds,
        draw=blueprint.draw,
        replays=blueprint.replays,
        final_legs=blueprint.final_legs,
        third_place=blueprint.third_place,
        late_entry=blueprint.late_entry,
        rounds=round_plans(blueprint),
    ).with_hosts(hosts_of(facts, blueprint))
