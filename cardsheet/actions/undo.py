"""Taking a change back."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cardsheet.actions.pipeline import Outcome, Proposal, Transaction, change
from cardsheet.errors import InputError
from cardsheet.season.corrections import follow_through
from cardsheet.season.facts import Facts
from cardsheet.season.faults import SeasonFault
from cardsheet.season.model import Season
from cardsheet.season.steps import Clash, Step, apply_changes


def undo_step(path: Path, step: str | None = None, *, skip: bool = False, confirm: bool = False) -> Outcome:
    """Take back the last change that cardsheet made, or the one whose `Outcome.step` is given.

    An earlier step is refused if a later one rests on it. With `skip`, the step is only forgotten.
    """

    def propose(transaction: Transaction) -> Proposal:
        season = transaction.season
        wanted, *later = _wanted_and_later(transaction, step)
        if skip:
            return Proposal(season.facts, f"passed over {_named(wanted)}", undoes=wanted.id)
        _refuse_if_needed(wanted, [each for each in later if each.builds_on(wanted)])
        facts = _reversed(season, wanted, is_last=not later)
        if later:
            _, altered = follow_through(season, facts, wanted.matches_entered)
            spoiled = {each.fixture.number for each in altered}
            _refuse_if_needed(wanted, [each for each in later if spoiled & {*each.matches_entered}])
        return Proposal(facts, f"undid {_named(wanted)}", wanted.matches_entered, wanted.id)

    return change(path, propose, confirm=confirm)


def _named(step: Step) -> str:
    """A change to how the season is arranged is quoted, since it may be told as a sentence."""
    enters_a_result = any(each.after and each.after.get("entry") for each in step.changes)
    arranges = all(each.table in ("teams", "competitions", "matches") for each in step.changes)
    return f'"{step.what}"' if arranges and not enters_a_result else step.what


def _wanted_and_later(transaction: Transaction, wanted: str | None) -> list[Step]:
    steps: list[Step] = []
    for each in transaction.history.newest_first():
        steps.insert(0, each)
        if wanted in (None, each.id):
            return steps
    if wanted is not None:
        raise InputError("that change has been undone already.", "Nothing was changed.")
    raise InputError("there is nothing to undo.", "Edits made on the sheets are undone there.")


def _refuse_if_needed(wanted: Step, resting: Sequence[Step]) -> None:
    if resting:
        raise InputError(
            f"{_named(wanted)} cannot be undone, because a later change rests on it: {resting[-1].what}.",
            "Undo that one first, or correct the result instead.",
        )


def _reversed(season: Season, step: Step, *, is_last: bool) -> Facts:
    try:
        return apply_changes(season.facts, step.reversed_changes())
    except Clash:
        which = "the last change" if is_last else "that change"
        raise InputError(
            f"{which} ({step.what}) was edited on the sheet since, and undo would lose that.",
            "Change it on the sheet instead.",
            kind=SeasonFault.UNDO_CLASH,
        ) from None
