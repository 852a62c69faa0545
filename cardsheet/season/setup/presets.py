"""Competition formats as data: the TOML presets, and the `NAME=VALUE` rules that adjust them."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, structs

from cardsheet import limits
from cardsheet.competition.tiebreak import parse_tiebreak
from cardsheet.errors import InputError
from cardsheet.season.facts import DrawMethod, Rules
from cardsheet.soccer.conditions import HOUSE_RULES, MOST_TIERS, HouseRules, split_rule

S = TypeVar("S", bound=Struct)
Points = Annotated[int, Meta(ge=0, le=20)]
Places = Annotated[int, Meta(ge=0, le=limits.TEAMS)]
Tier = Annotated[int, Meta(ge=1, le=MOST_TIERS)]
Entry = Annotated[int, Meta(ge=1, le=limits.ENTRY_ROUND)]
OneOrTwo = Annotated[int, Meta(ge=1, le=2)]
_SWITCHES = {"on": "true", "yes": "true", "off": "false", "no": "false"}


class Shape(StrEnum):
    LEAGUE = "league"
    CUP = "cup"
    GROUPS = "groups"
    DIVISIONS = "divisions"
    LEAGUE_PHASE = "league-phase"


class Neutral(StrEnum):
    NONE = "none"
    FINAL = "final"
    SEMI_FINALS = "semi-finals"
    ALL = "all"

    @property
    def last_rounds(self) -> int:
        return {"none": 0, "final": 1, "semi-finals": 2, "all": 99}[self]


class RoundBlueprint(Struct, frozen=True, forbid_unknown_fields=True):
    """One `[[competition.round]]`. What it leaves out is as the competition has it."""

    name: str
    ties: Annotated[tuple[str, ...], Meta(max_length=limits.TEAMS // 2)] = ()
    legs: OneOrTwo | None = None
    replays: bool | None = None
    neutral: bool | None = None


class Blueprint(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """One `[[competition]]` of a preset. docs/presets.md explains each key."""

    format: Shape = Shape.LEAGUE
    name: str = ""
    tier: Tier | None = None
    legs: Annotated[int, Meta(ge=1, le=20)] | None = None
    neutral: Neutral = Neutral.NONE
    host: str | tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    points_for_win: Points = 3
    points_for_draw: Points = 1
    tiebreak: str = "goal-difference"
    up: Places | Annotated[tuple[Places, ...], Meta(min_length=1)] | None = None
    down: Places | None = None
    play_off: Places | None = None
    divisions: Tier = 3
    names: tuple[str, ...] = ()
    groups: Annotated[int, Meta(ge=1, le=limits.TEAMS // 2)] | None = None
    advance: Annotated[int, Meta(ge=1, le=limits.TEAMS)] | None = None
    best_thirds: bool = True
    draw: DrawMethod = DrawMethod.SEEDED
    knockout_legs: OneOrTwo = 1
    final_legs: OneOrTwo = 1
    away_goals: bool = False
    replays: bool = False
    third_place: bool = False
    late_entry: bool = False
    enters: tuple[Entry, ...] = ()
    sizes: tuple[Places, ...] = ()
    pots: Annotated[int, Meta(ge=1, le=20)] | None = None
    fixtures: tuple[str, ...] = ()
    thirds: str = ""
    thirds_tiebreak: str = "difference, goals, wins"
    round: Annotated[tuple[RoundBlueprint, ...], Meta(max_length=20)] = ()

    @property
    def hosts(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.host] if isinstance(self.host, str) else self.host))

    @property
    def is_written_out(self) -> bool:
        return any(round_.ties for round_ in self.round)

    def up_from(self, division: int = 0) -> int:
        """Divisions count from 0 at the second. The last number in a list holds for any below it."""
        return self.up[min(division, len(self.up) - 1)] if isinstance(self.up, tuple) else self.up or 0

    @property
    def rules(self) -> Rules:
        return Rules(
            self.points_for_win,
            self.points_for_draw,
            parse_tiebreak(self.tiebreak),
            self.up_from(),
            self.down or 0,
            self.away_goals,
            HouseRules().amended(self.house_rules),
        )


class Preset(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """Its `teams` are names, or one text that is laid out as a file of teams.

    With `own_teams`, they take part even when it is added to a workbook that has others.
    """

    competition: Annotated[tuple[Blueprint, ...], Meta(min_length=1, max_length=20)]
    teams: tuple[str, ...] | str = ()
    own_teams: bool = False


_CHOICES: dict[str, type[StrEnum]] = {"format": Shape, "neutral": Neutral, "draw": DrawMethod}
_CHANGEABLE = ("points-for-win", "points-for-draw", "tiebreak", "up", "down", "away-goals")
_EVERYWHERE = {"name", "tier", "legs", "neutral", "host", *HOUSE_RULES}
_TABLES = {"points-for-win", "points-for-draw", "tiebreak"}
_TIES = {"final-legs", "away-goals", "replays", "third-place"}
_KEYS = {
    Shape.LEAGUE: _EVERYWHERE | _TABLES | _TIES | {"up", "down", "play-off", "knockout-legs"},
    Shape.DIVISIONS: _EVERYWHERE
    | _TABLES
    | {"up", "down", "play-off", "divisions", "knockout-legs", "away-goals"},
    Shape.GROUPS: _EVERYWHERE
    | _TABLES
    | _TIES
    | {"groups", "advance", "best-thirds", "knockout-legs", "draw", "thirds-tiebreak"},
    Shape.LEAGUE_PHASE: (_EVERYWHERE - {"legs"})
    | _TABLES
    | _TIES
    | {"pots", "advance", "knockout-legs", "draw"},
    Shape.CUP: _EVERYWHERE | _TIES | {"draw", "late-entry"},
}


def read_toml(text: str) -> dict[str, Any]:
    try:
        with suppress(ValueError):
            return _folded(tomllib.loads(text))
        # TextEdit and word processors curl quotes, and a copy from a web page brings hard spaces.
        return _folded(tomllib.loads(text.translate(str.maketrans("“”\u00a0", '"" '))))
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not a preset: {error}.", "Start from a copy of one of ours.") from None


def _folded(table: dict[str, Any]) -> dict[str, Any]:
    """Keys and choices in any letter case, and with underscores for hyphens."""
    folded = {}
    for key, value in table.items():
        name = key.lower().replace("_", "-")
        if isinstance(value, list):
            value = [_folded(item) if isinstance(item, dict) else item for item in value]
        folded[name] = value.strip().lower() if name in _CHOICES and isinstance(value, str) else value
    return folded


def convert(table: Mapping[str, Any], kind: type[S]) -> S:
    """Check keys and values against a structure, and say what is wrong in a preset's own terms."""
    try:
        return msgspec.convert(table, kind, strict=False)
    except msgspec.ValidationError as error:
        what, _, path = str(error).replace("`", "").partition(" - at $.")
        path = re.sub(r"\[(\d+)\]\.?", lambda index: f" {int(index[1]) + 1}, ", path).rstrip(", ")
        what = what.replace("Object contains unknown field", "there is no setting called")
        what = what.replace("Object missing required field competition", "it has no [[competition]]")
        what = re.sub(r"\bint\b", "a whole number", what).replace("bool", "true or false")
        what = what.replace(" | null", "").replace(", got str", "").replace("enum value", "choice")
        raise InputError(f"{what[0].lower()}{what[1:]}.", _choices(path), where=path) from None


def _choices(path: str) -> str:
    choices = _CHOICES.get(path.rpartition(" ")[2])
    return f"Choose {', '.join(choices)}." if choices else "The manual's page on presets lists the settings."


def adjusted(blueprints: Iterable[Blueprint], rules: Iterable[str]) -> list[Blueprint]:
    """Apply each `NAME=VALUE` to the competitions that it makes sense for. Each `host` adds one."""
    result, hosts = list(blueprints), list[str]()
    for rule in rules:
        name, value = split_rule(rule)
        hosts += [value] if name == "host" else []
        takers = [at for at, blueprint in enumerate(result) if name in _KEYS[blueprint.format]]
        if not takers:
            known = sorted(set().union(*(_KEYS[blueprint.format] for blueprint in result)))
            raise InputError(f'this template has no rule "{name}".', f"It has {', '.join(known)}.")
        if name in ("legs", "name", "neutral"):  # beside a league, a cup keeps its own
            takers = [at for at in takers if result[at].format is not Shape.CUP] or takers
        for at in takers:
            is_host = name == "host"
            result[at] = (
                structs.replace(result[at], host=tuple(hosts)) if is_host else _with(result[at], name, value)
            )
    return result


def amended(rules: Rules, changes: Iterable[str]) -> Rules:
    """The rules of a competition under way, with each `NAME=VALUE` applied."""
    for change in changes:
        name, value = split_rule(change)
        if name in HOUSE_RULES:
            rules = structs.replace(rules, house=rules.house.amended([change]))
        elif name in _CHANGEABLE:
            field = name.replace("-", "_")
            rules = structs.replace(rules, **{field: getattr(_with(Blueprint(), name, value).rules, field)})
        else:
            known = ", ".join((*_CHANGEABLE, *HOUSE_RULES))
            raise InputError(f'"{name}" is not a rule that can change mid-season.', f"These can: {known}.")
    return rules


def _with(blueprint: Blueprint, name: str, value: str) -> Blueprint:
    if name in HOUSE_RULES:
        return structs.replace(blueprint, house_rules=(*blueprint.house_rules, f"{name}={value}"))
    if name != "name":
        value = _SWITCHES.get(value.lower(), value.lower())
    return convert(msgspec.to_builtins(blueprint) | {name: value}, Blueprint)
