"""From a preset's blueprints and a list of teams to the facts of new competitions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from random import Random
from typing import NamedTuple, Protocol

from msgspec import structs

from cardsheet import limits, names
from cardsheet.competition.bracket import Slot, Source
from cardsheet.competition.written_bracket import Table
from cardsheet.errors import InputError
from cardsheet.season.facts import DrawMethod, Facts, Team, next_key
from cardsheet.season.setup.draft import Draft, check_field, check_room
from cardsheet.season.setup.formats import Entrant, cup_format, league_format, teams_of
from cardsheet.season.setup.knock_out import check_round_names
from cardsheet.season.setup.preset_bracket import with_ties
from cardsheet.season.setup.presets import Blueprint, Shape
from cardsheet.season.setup.tournaments import GROUP_SIZE, groups, league_phase
from cardsheet.soccer.conditions import MOST_TIERS

_FEWEST_TO_RELEGATE = 10


class TeamLine(Protocol):
    """A line of a team list."""

    @property
    def where(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def tier(self) -> int | None: ...
    @property
    def pot(self) -> int | None: ...
    @property
    def group(self) -> str | None: ...
    @property
    def division(self) -> str | None: ...
    @property
    def enters(self) -> int | None: ...
    @property
    def country(self) -> str: ...


class Promotion(NamedTuple):
    """How many go straight up from a division, and how many play off for one more place."""

    up: int
    play_off: int

    @property
    def places(self) -> int:
        return self.up + self.play_off

    @property
    def promoted(self) -> int:
        return self.up + bool(self.play_off)


def enrol(facts: Facts, listed: Iterable[TeamLine]) -> tuple[Facts, list[Entrant]]:
    """Add the listed teams, reusing any that the workbook already has."""
    known = {names.key(team.name): team for team in facts.teams.values()}
    entrants: dict[str, Entrant] = {}
    free = next_key(facts.teams)
    for line in listed:
        try:
            name = names.checked(line.name)
            if names.key(name) in entrants:
                raise InputError(f"{name} is in the list twice.", "Give each team a name of its own.")
            if line.tier is not None and not 1 <= line.tier <= MOST_TIERS:
                raise InputError(f"{name} cannot be in tier {line.tier}.", f"Use 1 to {MOST_TIERS}.")
            if (line.enters or 1) > limits.ENTRY_ROUND:
                what = f"{name} cannot enter in round {line.enters}."
                raise InputError(what, f"Use 1 to {limits.ENTRY_ROUND}.")
        except InputError as error:
            raise error.at(line.where) from None
        team = known.get(names.key(name)) or Team(free, name)
        free = max(free, team.id + 1)
        entrants[names.key(name)] = Entrant(
            structs.replace(
                team,
                tier=line.tier or team.tier,
                pot=line.pot or team.pot,
                country=line.country or team.country,
            ),
            line.pot,
            line.group,
            line.division,
            line.enters,
        )
    facts = facts.changed(teams={entrant.team.id: entrant.team for entrant in entrants.values()})
    check_room(teams=len(facts.teams))
    return facts, list(entrants.values())


def set_up(facts: Facts, blueprints: Sequence[Blueprint], entrants: list[Entrant], random: Random) -> Facts:
    for blueprint in blueprints:
        if blueprint.format is Shape.DIVISIONS:
            entrants = _in_tiers(entrants, blueprint)
    draft = Draft(facts.changed(teams={entrant.team.id: entrant.team for entrant in entrants}), random)
    build = {
        Shape.LEAGUE: _league,
        Shape.CUP: _cup,
        Shape.GROUPS: groups,
        Shape.LEAGUE_PHASE: league_phase,
        Shape.DIVISIONS: _divisions,
    }
    for blueprint in blueprints:
        field = [entrant for entrant in entrants if blueprint.tier in (None, entrant.team.tier)]
        build[blueprint.format](draft, blueprint, field)
    made = draft.finish()
    for key in made.competitions.keys() - facts.competitions.keys():
        check_round_names(made.competitions[key], made.matches.values())
    return made


def usual_relegation(teams: int) -> int:
    """Three of twenty, and in proportion for fewer. A league of under ten is a family's, and has none."""
    return min(3, round(teams * 0.15)) if teams >= _FEWEST_TO_RELEGATE else 0


def _cup(draft: Draft, blueprint: Blueprint, field: list[Entrant]) -> None:
    starts = (
        (entrant.team.id, entrant.enters or _entry_by_tier(blueprint, entrant.team)) for entrant in field
    )
    format = cup_format(draft.facts, blueprint, blueprint.legs or 1)
    format = structs.replace(format, enters=tuple((team, round_) for team, round_ in starts if round_ > 1))
    if blueprint.is_written_out:
        format = with_ties(format, blueprint, (), teams_of(field))
    draft.cup(draft.competition(blueprint.name or "Cup", format, blueprint.rules), teams_of(field))


def _entry_by_tier(blueprint: Blueprint, team: Team) -> int:
    """The last of the preset's rounds holds for any lower tier, and for a team with none."""
    rounds = blueprint.enters or (1,)
    return rounds[min(team.tier or len(rounds), len(rounds)) - 1]


def _league(draft: Draft, blueprint: Blueprint, field: list[Entrant], *, promotes: bool = False) -> None:
    name, up, play_off = blueprint.name or "League", blueprint.up_from(), blueprint.play_off or 0
    check_field(name, len(field))
    usual = min(usual_relegation(len(field)), max(0, len(field) - up - play_off))
    down = usual if blueprint.down is None else blueprint.down
    if up + play_off + down > len(field) or play_off == 1:
        raise InputError(
            f"{name} has {len(field)} teams: too few for {up} up, {play_off} in a play-off and {down} down.",
            "Lower up, play-off or down; a play-off takes at least 2.",
        )
    league = draft.competition(
        name, league_format(draft.facts, blueprint), structs.replace(blueprint.rules, down=down)
    )
    draft.league(league, teams_of(field))
    if play_off:
        format = structs.replace(
            cup_format(draft.facts, blueprint, blueprint.knockout_legs),
            neutral=max(1, blueprint.neutral.last_rounds),
            draw=DrawMethod.SEEDED,
            qualifiers=tuple(Slot(Source.PLACE, up + place, league.id) for place in range(1, play_off + 1)),
            promotes=promotes or up > 0,
        )
        if blueprint.is_written_out:
            format = with_ties(format, blueprint, [Table(league.id, league.name, len(field))], ())
        rules = structs.replace(blueprint.rules, up=0, down=0)
        draft.play_off(draft.competition(f"{league.name} play-offs", format, rules))


def _in_tiers(entrants: list[Entrant], blueprint: Blueprint) -> list[Entrant]:
    """A list with no tiers is cut into divisions from the top."""
    without = [entrant.team.name for entrant in entrants if entrant.team.tier is None]
    if not without:
        return entrants
    if len(without) < len(entrants):
        raise InputError(f"{without[0]} has no tier.", "Give every team a tier, or none of them.")
    count, sizes = len(entrants), blueprint.sizes
    if sizes and count >= sum(sizes):
        tiers = [1 + sum(at >= end for end in accumulate(sizes)) for at in range(count)]
    else:
        asked = len(sizes) or blueprint.divisions
        divisions = max(min(asked, count // GROUP_SIZE), min(asked, 2, count // 2), 1)
        tiers = [at * divisions // count + 1 for at in range(count)]
    return [
        entrant._replace(team=structs.replace(entrant.team, tier=tier))
        for entrant, tier in zip(entrants, tiers, strict=True)
    ]


def _divisions(draft: Draft, blueprint: Blueprint, field: list[Entrant]) -> None:
    """As many come down from each division as go up into it. Small divisions exchange fewer."""
    asked = Promotion(blueprint.up_from(), blueprint.play_off or 0)
    if blueprint.down not in (None, asked.promoted):
        what = f"{asked.promoted} would go up into each division and {blueprint.down} come down."
        raise InputError(what, "Leave down out, or change up and play-off to match it.")
    by_tier = groupby(
        sorted(field, key=lambda entrant: entrant.team.tier or 0), lambda entrant: entrant.team.tier
    )
    levels = [(tier, list(entrants)) for tier, entrants in by_tier][: len(blueprint.sizes) or None]
    own = Promotion(0, 0)
    for at, (tier, entrants) in enumerate(levels):
        from_below = Promotion(0, 0)
        if below := levels[at + 1 :]:
            # A division with another beneath it keeps its bottom place free to go down.
            may_rise = len(below[0][1]) - (len(below) > 1)
            wish = asked._replace(up=blueprint.up_from(at))
            from_below = _promotion_that_fits(wish, may_rise, len(entrants) - max(1, own.places))
        division = structs.replace(
            blueprint,
            name=_division_name(blueprint, at, entrants),
            tier=tier,
            up=own.up,
            play_off=own.play_off,
            down=from_below.promoted,
        )
        _league(draft, division, entrants, promotes=True)
        own = from_below


def _promotion_that_fits(asked: Promotion, may_rise: int, may_fall: int) -> Promotion:
    """What was asked for, or else no play-off and at most a third of the division, or else one team."""
    wishes = (asked, Promotion(min(asked.up or 1, may_rise // 3), 0), Promotion(1, 0)) if asked.places else ()
    fitting = (wish for wish in wishes if 0 < wish.places <= may_rise and wish.promoted <= may_fall)
    return next(fitting, Promotion(0, 0))


def _division_name(blueprint: Blueprint, at: int, entrants: list[Entrant]) -> str:
    """The preset's own list comes first, then what the team list called it, and then a number."""
    if at < len(blueprint.names):
        return blueprint.names[at]
    listed = next((entrant.division for entrant in entrants if entrant.division), None)
    return listed or f"{blueprint.name or 'Division'} {at + 1}"
