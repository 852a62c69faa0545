"""What a row of the user's sheet changes in its match."""

from __future__ import annotations

from msgspec import structs

from cardsheet.actions.importing.merge import round_label, turned_score
from cardsheet.actions.linking.faults import LinkFault
from cardsheet.actions.linking.pairing import Pairing
from cardsheet.actions.linking.theirs import SCORE_FIELDS, TheirSheet
from cardsheet.errors import InputError
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.importers.fixtures.scores import ListedScore
from cardsheet.season.facts import Match
from cardsheet.season.model import Fixture, State
from cardsheet.sheets.link import Seen
from cardsheet.soccer.entry import is_score, read_result, read_score


def mark_of(fixture: Fixture) -> str:
    """What tells that our result has changed, as it does too when the same cards are scored by new rules."""
    result = fixture.result
    return f"{result.text} = {result}" if result and result.game else result.text if result else ""


def as_its_row_has_it(fixture: Fixture, sheet: TheirSheet, pairing: Pairing, seen: Seen) -> Match:
    """Whatever has changed there since it was `seen`. An `InputError` says why a result cannot be taken."""
    match, row = fixture.match, pairing.rows[fixture.number]
    if row.date != seen.date:
        match = structs.replace(match, date=row.date)
    if round_label(row) not in ("", seen.round) and not match.link:
        match = structs.replace(match, round=round_label(row))
    if sheet.result_of(row.origin) == seen.theirs or (sheet.without_values(row) and not row.entry):
        return match
    entry = _entry(sheet, row, seen)
    if entry and fixture.number in pairing.turned:
        entry = _turned(entry, fixture)
    if not (entry or seen.ours) or _says_the_same(entry, fixture):
        return match
    if entry:
        _check_playable(fixture, pairing)
    result = read_result(entry, fixture.conditions) if entry else None
    if mark_of(fixture) != seen.ours:
        raise InputError(
            f"this says {result or 'nothing'}, but match {fixture.number} has been changed to {fixture}.",
            "To keep that result, type it here. To take this one, bring the workbook up to date.",
            kind=LinkFault.BOTH_CHANGED,
            details={"entry": entry},
        )
    return structs.replace(match.cleared(), entry=result.text if result else "")


def _entry(sheet: TheirSheet, row: ListedMatch, seen: Seen) -> str:
    """Beside cards that are as they were, it is the goals that have been changed or cleared."""
    has_a_score = any(field in row.origin.columns for field in SCORE_FIELDS)
    cards = str(sheet.cell(row.origin, Field.CARDS))
    is_as_dealt = cards and not is_score(cards) and seen.ours and seen.theirs[:1] == (cards,)
    if is_as_dealt and has_a_score and not sheet.without_values(row):
        return ListedScore(row.goals).spell() if row.goals else ""
    return row.entry


def _turned(entry: str, fixture: Fixture) -> str:
    if not is_score(entry):
        what = f"cardsheet has this as {fixture.label}, and the side named first is red."
        raise InputError(what, "Swap the teams, or type the score.")
    return turned_score(entry)


def _says_the_same(entry: str, fixture: Fixture) -> bool:
    """Cards are not given up for their own score, nor a shoot-out for a sheet with no room for it."""
    ours = fixture.result
    if not (entry and ours and is_score(entry)):
        return entry == fixture.match.entry
    theirs = read_score(entry)
    return (
        (theirs.home, theirs.away) == (ours.home, ours.away)
        and theirs.penalties in (None, ours.penalties)
        and theirs.half_time in (None, ours.half_time)
    )


def _check_playable(fixture: Fixture, pairing: Pairing) -> None:
    if fixture.state is State.VOID:
        raise InputError(f"{fixture.label} is off, because {fixture.why_off}.", "Clear this score.")
    if fixture.state is State.WAITING:
        raise InputError(f"{fixture.label} cannot be played yet.", "Enter the matches before it first.")
    if pairing.names_other_teams(fixture):
        raise InputError(f"this row is for {fixture.label}.", "Correct its teams, or clear this score.")
