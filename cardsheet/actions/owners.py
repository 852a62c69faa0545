"""Saying whose teams are whose: one by one, or by a sweepstake."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

from msgspec import structs

from cardsheet import names
from cardsheet.actions.pipeline import Outcome, Proposal, Transaction, change
from cardsheet.errors import InputError, together
from cardsheet.season import owners
from cardsheet.season.entry import competition_named
from cardsheet.season.facts import Facts, Team
from cardsheet.season.faults import SeasonFault
from cardsheet.season.setup import sweepstake
from cardsheet.words import first_few, listed

Claim = tuple[str, str]
"""A person and a team, as typed. With no person the team is set free, and with no team all of theirs are."""
_MOST_NAMED = 4
_ALIKE = 0.7


def assign(path: Path, claims: Sequence[Claim]) -> Outcome:
    """All of them, or none. A new name that is much like another person's gets a note."""
    notes: list[str] = []

    def propose(transaction: Transaction) -> Proposal:
        facts = transaction.season.facts
        wanted = _claimed(facts, claims)
        known = owners.everyone(facts)
        notes[:] = [
            f"{person} is new here. If you meant {near.name}, undo this."
            for person in dict.fromkeys(filter(None, wanted.values()))
            if (near := names.near_miss(person, known, _ALIKE)) and near.name != person
        ]
        changed = {team: person for team, person in wanted.items() if person != team.owner}
        return Proposal(_with_owners(facts, changed), _described(changed) or "no change of owner")

    outcome = change(path, propose)
    return outcome._replace(notes=[*outcome.notes, *notes])


def draw(
    path: Path,
    people: Sequence[str],
    *,
    each: int | None = None,
    keep: Sequence[Claim] = (),
    competition: str | None = None,
    seed: int | None = None,
) -> Outcome:
    """A sweepstake, in place of any earlier owners of those teams. The teams in `keep` are not drawn."""
    drawing = [names.checked(person, "person") for person in people]
    if not drawing:
        raise InputError("nobody is in the draw.", "Name the people, like Gran and Sam.")
    if twice := [p for at, p in enumerate(drawing) if names.key(p) in map(names.key, drawing[:at])]:
        raise InputError(f"{twice[0]} is in the draw twice.", "Give each person a name of their own.")
    if each is not None and each < 1:
        raise InputError(f"nobody can have {each} teams.", "Choose 1 or more.")

    def propose(transaction: Transaction) -> Proposal:
        season = transaction.season
        promised = _claimed(season.facts, keep, drawing)
        pots = sweepstake.pots(season, competition_named(season, competition))
        drawn = sweepstake.share_out(pots, drawing, Random(seed), each=each, promised=promised)
        wanted = {team: "" for pot in pots for team in pot} | drawn
        what = f"a sweepstake for {listed(first_few(drawing, 2 * _MOST_NAMED, '{} more'))}"
        return Proposal(_with_owners(season.facts, wanted), what)

    return change(path, propose)


def read_claim(text: str) -> Claim:
    person, equals, team = text.partition("=")
    if not (equals and (person.strip() or team.strip())):
        raise InputError(f'"{text}" does not give a team to anyone.', 'Write it like "Gran=Leeds".')
    return person, team


def split_people(text: str) -> list[str]:
    return [person.strip() for person in re.split(r"[,;\n]", text) if person.strip()]


def _claimed(facts: Facts, claims: Iterable[Claim], people: Iterable[str] = ()) -> dict[Team, str]:
    """Each team's new owner, in the spelling that the workbook or `people` has for them already."""
    if not facts.teams:
        raise InputError("this workbook has no teams.", "Add a league or a cup.", kind=SeasonFault.NO_SOCCER)
    spellings = {names.key(name): name for name in (*(o.name for o in owners.everyone(facts)), *people)}
    freed: dict[Team, str] = {}
    given: dict[Team, str] = {}
    faults: list[InputError] = []
    for typed, teams in claims:
        try:
            if not teams.strip():
                freed |= dict.fromkeys(owners.find(typed, facts).teams, "")
                continue
            person = names.checked(typed, "person") if typed.strip() else ""
            person = spellings.setdefault(names.key(person), person)
            for team in _teams_named(facts, teams, typed):
                if given.setdefault(team, person) != person:
                    both = f"{given[team] or 'nobody'} and to {person or 'nobody'}"
                    raise InputError(f"{team.name} is given to {both}.", "A team has one owner.")
        except InputError as error:
            faults.append(error)
    if faults:
        raise together(faults)
    return freed | given


def _teams_named(facts: Facts, text: str, person: str) -> list[Team]:
    """One team, or several with commas between them."""
    known = {names.key(team.name): team for team in facts.teams.values()}
    if names.key(text) in known:
        return [known[names.key(text)]]
    try:
        return [names.find(name, known.values()) for name in text.split(",") if name.strip()]
    except InputError as error:
        if names.key(person) in known and not error.guess:
            error.hint = f"The person comes first, and then the team. {error.hint}"
        raise


def _with_owners(facts: Facts, wanted: Mapping[Team, str]) -> Facts:
    changed = {t.id: structs.replace(t, owner=person) for t, person in wanted.items() if person != t.owner}
    return facts.changed(teams=changed)


def _described(changed: Mapping[Team, str]) -> str:
    told = [
        f"{team.name}{f' from {team.owner}' if team.owner else ''} to {person or 'nobody'}"
        for team, person in changed.items()
    ]
    return listed(first_few(told, _MOST_NAMED, "{} more"))
