"""The parts of a preset that write a real tournament out: its rounds, ties, thirds and group fixtures."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from msgspec import structs

from cardsheet import names
from cardsheet.competition import thirds
from cardsheet.competition.bracket import THIRD_PLACE, Slot, Source
from cardsheet.competition.slots import read_slot
from cardsheet.competition.written_bracket import Side, Table, Written, WrittenTie, resolved
from cardsheet.errors import InputError
from cardsheet.season.facts import Format, RoundPlan, Team
from cardsheet.season.setup.presets import Blueprint, RoundBlueprint
from cardsheet.words import plural

_HAT = ("?", "hat")


def round_plans(blueprint: Blueprint) -> tuple[RoundPlan, ...]:
    """How each of its rounds is played, without any ties."""
    for round_ in blueprint.round:
        if round_.legs == 2 and round_.replays:
            hint = "Turn one of them off."
            raise InputError("a tie has either two legs or a replay.", hint, where=round_.name)
    return tuple(
        RoundPlan(names.checked(each.name, "round"), (), each.legs, each.replays, each.neutral)
        for each in blueprint.round
    )


def with_ties(format: Format, blueprint: Blueprint, tables: Sequence[Table], teams: Sequence[Team]) -> Format:
    """With the knock-out that the preset writes out. Its sides are from the `tables`, or the `teams`."""
    ties = list(_ties(blueprint.round, tables, () if tables else teams))
    written = resolved(ties, tables)
    _check_whole(written, ties, () if tables else teams)
    settings = {plan.name: plan for plan in format.rounds}
    rounds = []
    for round_ in written.rounds:
        plan = settings[ties[round_.listed[0] - 1].round]
        drawn = None if round_.drawn else False
        rounds.append(structs.replace(plan, name=round_.name, ties=tuple(round_.ties), drawn=drawn))
    rows = blueprint.thirds.upper().split()
    return structs.replace(
        format,
        rounds=tuple(rounds),
        qualifiers=qualifiers_of(written),
        thirds=thirds_of(written, tables, rows),
    )


def qualifiers_of(written: Written) -> tuple[Slot, ...]:
    """The places that it takes from tables, with the best thirds last and in order."""
    slots = [slot for round_ in written.rounds for tie in round_.ties for slot in tie.slots]
    places = [slot for slot in slots if slot.source in (Source.PLACE, Source.BEST)]
    return tuple(sorted(places, key=lambda slot: (slot.source is Source.BEST, slot.number, slot.of)))


def thirds_of(written: Written, tables: Sequence[Table], rows: Sequence[str] = ()) -> thirds.ThirdsTable:
    """These rows, checked, or else a legal table. Slots that name no groups need none."""
    if not (rows or any(written.allowed)):
        return ()
    allowed = [[tables.index(table) for table in its or tables] for its in written.allowed]
    return thirds.checked(rows, len(tables), allowed) if rows else thirds.a_legal_table(len(tables), allowed)


def known_thirds(blueprint: Blueprint, written: Written, tables: Sequence[Table]) -> thirds.ThirdsTable:
    """The preset's table, if this bracket has the same places meet the same groups' thirds; or ()."""
    try:
        theirs = _facing_thirds(resolved(list(_ties(blueprint.round, tables, ())), tables))
        ours = _facing_thirds(written)
        if set(ours) != set(theirs):
            return ()
        rows = ["".join(row[theirs.index(slot)] for slot in ours) for row in blueprint.thirds.split()]
        return thirds_of(written, tables, rows)
    except InputError:
        return ()


def _facing_thirds(written: Written) -> list[Slot]:
    """Each third's opponent, in the order of the thirds' slots."""
    pairs = [
        pair for round_ in written.rounds for tie in round_.ties for pair in (tie.slots, tie.slots[::-1])
    ]
    facing = {third.number: other for third, other in pairs if third.source is Source.BEST}
    return [facing[number] for number in sorted(facing)]


def group_fixtures(fixtures: Sequence[str], groups: Mapping[str, Sequence[Team]]) -> list[tuple[Team, Team]]:
    """`A1 v A2` is between the first two teams of Group A. Each pair in a group must meet once."""
    places = {
        f"{label}{at}".casefold(): team for label, its in groups.items() for at, team in enumerate(its, 1)
    }
    pairs = []
    for fixture in fixtures:
        _, *sides = _split(fixture, "fixtures")
        if stray := next((side for side in sides if side.casefold() not in places), None):
            raise _misfit(f'no group has a team "{stray}"', groups)
        pairs.append((places[sides[0].casefold()], places[sides[1].casefold()]))
    due = {frozenset(pair) for teams in groups.values() for pair in combinations(teams, 2)}
    if len(pairs) != len(due) or set(map(frozenset, pairs)) != due:
        raise _misfit("they must have each pair in a group meet once", groups)
    return pairs


def _misfit(why: str, groups: Mapping[str, Sequence[Team]]) -> InputError:
    teams = sum(map(len, groups.values()))
    return InputError(
        f"the template's fixtures do not fit {teams} teams in {plural(len(groups), 'group')}: {why}.",
        "Give as many teams as it has, in the same groups. The world-cup template takes any number.",
    )


def _ties(
    rounds: Sequence[RoundBlueprint], tables: Sequence[Table], teams: Sequence[Team]
) -> Iterator[WrittenTie]:
    """A tie with no number has the one after the tie before."""
    labels, number = {names.key(table.label) for table in tables}, 0
    by_name = {names.key(team.name): team for team in teams}

    def side(text: str, where: str) -> Side:
        if team := by_name.get(names.key(text)):
            return Slot(Source.TEAM, team.id)
        mention = read_slot(text, labels)
        if (
            mention
            and mention.source is Source.PLACE
            and not mention.named
            and 0 < mention.number <= len(teams)
        ):
            return Slot(Source.TEAM, teams[mention.number - 1].id)
        if mention is None and text.lower() not in _HAT:
            hint = "Write a team's name, or a slot such as 2A, 3rd, W74 or hat."
            raise InputError(f'"{text}" points nowhere.', hint, where=where)
        return mention

    for round_ in rounds:
        name = names.tidy(round_.name)
        if not round_.ties:
            raise InputError("it has no ties, though other rounds have.", "Write them out too.", where=name)
        for text in round_.ties:
            where = f'{name}, "{text}"'
            label, home, away = _split(text, name)
            number = int(label) if label else number + 1
            yield WrittenTie(where, name, (number,), (side(home, where), side(away, where)))


def _split(tie: str, where: str) -> tuple[str, str, str]:
    found = re.fullmatch(r"(?:(\d{1,4}): )?(.+?) vs?\.? (.+)", names.tidy(tie))
    if not found:
        raise InputError(f'"{tie}" does not name two sides.', 'Write it like "73: 2A v 2B".', where=where)
    return found[1] or "", found[2], found[3]


def _check_whole(written: Written, ties: Sequence[WrittenTie], teams: Sequence[Team]) -> None:
    """Every team must be in it, and every winner must go on until one is left."""
    placed = {
        tie.tie: at for round_ in written.rounds for tie, at in zip(round_.ties, round_.listed, strict=True)
    }
    slots = {slot for round_ in written.rounds for tie in round_.ties for slot in tie.slots}
    numbers = [tie.numbers for tie in ties]
    for at, tie in enumerate(ties, 1):
        if numbers.index(tie.numbers) + 1 != at:
            raise InputError("another tie has the same number.", "Correct one of them.", where=tie.where)
        if at not in placed.values():
            what = '"hat" points nowhere: the round before does not leave that many winners.'
            raise InputError(what, "Name the sides.", where=tie.where)
    for round_ in written.rounds:
        is_an_end = round_.name == THIRD_PLACE or (round_ is written.rounds[-1] and len(round_.ties) == 1)
        for pairing in () if is_an_end else round_.ties:
            if Slot(Source.WINNER, pairing.tie) not in slots:
                where = ties[placed[pairing.tie] - 1].where
                raise InputError("its winner goes nowhere.", "Put it in a later tie.", where=where)
    if idle := next((team for team in teams if Slot(Source.TEAM, team.id) not in slots), None):
        raise InputError(f"{idle.name} is in none of the template's ties.", "Put it in one, or leave it out.")
