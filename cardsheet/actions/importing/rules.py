"""The Rules and Decisions columns of an exported file, for a competition that the import is making."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from cardsheet.errors import InputError
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.season.facts import Closing, Competition, Decision, Facts, Kind, Rules, Team, next_key
from cardsheet.season.setup import rule_columns
from cardsheet.season.setup.presets import amended

Sides = Callable[[ListedMatch], tuple[Team, Team]]


def _stated(rows: Sequence[ListedMatch]) -> Iterator[tuple[str, Kind | None, list[str]]]:
    """Each Rules cell that is filled in: where it is, the kind of competition, and the rules."""
    for row in rows:
        if row.exported and row.exported.rules:
            yield f"{row.where}, Rules", *rule_columns.read_rules(row.exported.rules)


def kind_of(rows: Sequence[ListedMatch]) -> Kind | None:
    return next((kind for _, kind, _ in _stated(rows) if kind), None)


def closing_of(rows: Sequence[ListedMatch]) -> Closing | None:
    return next((by for _, _, rules in _stated(rows) for by in Closing if f"closed={by}" in rules), None)


def rules_of(rows: Sequence[ListedMatch], kind: Kind, teams: int) -> Rules:
    rules = rule_columns.assumed_rules(kind, teams)
    for where, _, stated in _stated(rows):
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
