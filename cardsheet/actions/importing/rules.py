"""The rules of a competition that an import is making: from the user, and an exported file's own columns."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from cardsheet.actions.importing.stages import CompetitionRows, shape_of
from cardsheet.competition.tiebreak import PRESETS
from cardsheet.errors import InputError
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.season.facts import Closing, Competition, Decision, Facts, Kind, Rules, Team, next_key
from cardsheet.season.setup import rule_columns
from cardsheet.season.setup.formats import hosts_of
from cardsheet.season.setup.presets import Blueprint, Neutral, adjusted, amended
from cardsheet.soccer.conditions import split_rule

Sides = Callable[[ListedMatch], tuple[Team, Team]]
_LARGEST_GROUP = 8


class Venues(NamedTuple):
    """What the user's `neutral` and `host` rules say, and the `other_rules` that came with them."""

    neutral: Neutral | None
    hosts: list[int]
    other_rules: list[str]

    @property
    def last_rounds(self) -> int | None:
        return self.neutral.last_rounds if self.neutral else None

    def neutral_groups(self, parts: Sequence[CompetitionRows], legs: int | None) -> bool:
        """Whether the file is of a tournament: several small groups, in which no pair meets twice."""
        shapes = [shape_of(part.rows) for part in parts if part.is_group and part.kind is Kind.LEAGUE]
        are_small = all(shape.most == 1 and len(shape.teams) <= _LARGEST_GROUP for shape in shapes)
        return self.neutral is None and legs in (None, 1) and len(shapes) > 1 and are_small


def venue_rules(rules: Sequence[str], facts: Facts) -> Venues:
    ours = [rule for rule in rules if split_rule(rule)[0] in ("neutral", "host")]
    (said,) = adjusted([Blueprint()], ours)
    neutral = said.neutral if any(split_rule(rule)[0] == "neutral" for rule in ours) else None
    return Venues(neutral, hosts_of(facts, said), [rule for rule in rules if rule not in ours])


def _stated(rows: Sequence[ListedMatch]) -> Iterator[tuple[str, Kind | None, list[str]]]:
    """Each Rules cell that is filled in: where it is, the kind of competition, and the rules."""
    for row in rows:
        if row.exported and row.exported.rules:
            yield f"{row.where}, Rules", *rule_columns.read_rules(row.exported.rules)


def kind_of(rows: Sequence[ListedMatch]) -> Kind | None:
    return next((kind for _, kind, _ in _stated(rows) if kind), None)


def closing_of(rows: Sequence[ListedMatch]) -> Closing | None:
    return next((by for _, _, rules in _stated(rows) for by in Closing if f"closed={by}" in rules), None)


def rules_of(part: CompetitionRows, teams: int) -> Rules:
    """Nobody is relegated from a group, and a league phase has the Champions League's tie-breaks."""
    rules = Rules() if part.is_group else rule_columns.assumed_rules(part.kind, teams)
    if part.is_phase and not part.rows[0].exported:
        rules = structs.replace(rules, tiebreak=PRESETS["champions-league"])
    for where, _, stated in _stated(part.rows):
        try:
            rules = amended(rules, [rule for rule in stated if not rule.startswith("closed=")])
        except InputError as error:
            raise error.at(where) from None
    return rules


def with_decisions(
    facts: Facts, competition: Competition, rows: Sequence[ListedMatch], sides: Sides
) -> Facts:
    decisions, first = list[Decision](), next_key(facts.decisions)
    for row in rows:
        try:
            listed = rule_columns.read_decisions(row.exported.decisions if row.exported else "")
        except InputError as error:
            raise error.at(f"{row.where}, Decisions") from None
        home, away = sides(row)
        for about_away, ruling, amount, reason in listed:
            key, team = first + len(decisions), away if about_away else home
            decisions.append(Decision(key, competition.id, team.id, ruling, amount, reason))
    return facts.changed(decisions={decision.id: decision for decision in decisions})
