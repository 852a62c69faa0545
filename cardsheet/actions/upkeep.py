"""Taking in edits made by hand, changing the rules, and recovering from backups."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from cardsheet.actions.asking import Consent
from cardsheet.actions.pipeline import Outcome, Proposal, Snapshot, Transaction, change, in_transaction
from cardsheet.actions.saving.rollback import keep_if_lost
from cardsheet.errors import CardsheetError, InputError
from cardsheet.season.corrections import with_asked_rules
from cardsheet.season.derive import idle_teams
from cardsheet.season.entry import competition_named
from cardsheet.season.setup.presets import amended
from cardsheet.store import backups, renames
from cardsheet.store.access import clear_stale_lock
from cardsheet.store.last_save import history_in, note_file, note_save
from cardsheet.store.lock import write_lock


class BackupRow(NamedTuple):
    """`number` is 1 for the newest. `name` picks the same backup even after newer ones have been made.

    `last_change` is the last step that it holds. One that is `kept` holds something that the workbook lost.
    """

    number: int
    name: str
    time: datetime
    last_change: str
    kept: bool
    readable: bool


def check(path: Path) -> tuple[Snapshot, list[InputError]]:
    """The workbook with its problems, and the warnings: things that spoil no result, but may not be meant."""

    def look(_: object, transaction: Transaction) -> tuple[Snapshot, list[InputError]]:
        return transaction.snapshot(), [*transaction.parsed.queries(), *idle_teams(transaction.season)]

    return in_transaction(path, look, write=False)


def sync(
    path: Path,
    *,
    confirm: Consent = False,
    unlock: bool = False,
    drop_queued: bool = False,
    leave_behind: bool = False,
) -> Outcome:
    if unlock:
        clear_stale_lock(path)

    def propose(transaction: Transaction) -> Proposal:
        if leave_behind and transaction.left_behind:
            transaction.leave_behind()
        if drop_queued:
            transaction.parsed.workbook.notes += [
                f"Given up: {error.what}" for error in transaction.queue.stuck.values()
            ]
            transaction.queue.stuck.clear()
        if transaction.linked and (settling := transaction.linked.giving_way(transaction.season)):
            return settling
        return Proposal(with_asked_rules(transaction.season.facts), "the change of rules")

    outcome = change(path, propose, confirm=confirm, thorough=True)
    if unlock and outcome.held:
        raise outcome.held.after("nothing was written.")
    return outcome


def put_back(path: Path, *, confirm: Consent = False) -> Outcome:
    """After a GONE_BACK or LEFT_BEHIND error: give the workbook what it lacks, keeping any edits to it."""

    def way_on(transaction: Transaction) -> list[str]:
        lacking = transaction.rollback or transaction.left_behind
        return lacking.put_back() if lacking else []

    return _sync_after(way_on, path, confirm)


def carry_on(path: Path, *, confirm: Consent = False) -> Outcome:
    """After either of those errors: go on without what the workbook lacks, which stays where it is."""
    return _sync_after(
        lambda read: read.rollback.carry_on() if read.rollback else [], path, confirm, leave=True
    )


def _sync_after(
    way_on: Callable[[Transaction], list[str]], path: Path, confirm: Consent, *, leave: bool = False
) -> Outcome:
    notes = in_transaction(path, lambda _, transaction: way_on(transaction), write=True)
    outcome = sync(path, confirm=confirm, leave_behind=leave)
    return outcome._replace(notes=[*notes, *outcome.notes])


def list_backups(path: Path) -> list[BackupRow]:
    """Newest first. The workbook may be damaged or missing."""
    _find_backups(path)
    return [_row(backup) for backup in backups.list_backups(path)]


def restore(path: Path, which: int | str) -> datetime:
    """Go back to a backup, by its `number` or `name`, and give its time. What was there becomes backup 1."""
    _find_backups(path)
    backups.choose(path, which)  # Before the lock, so that a mistyped name leaves no hidden folder.
    with write_lock(path):
        number = backups.choose(path, which).number
        keep_if_lost(path)
        backup = backups.restore(path, number)
        if history := history_in(path):
            note_save(path, history)
        else:
            note_file(path).unlink(missing_ok=True)
    return backup.time


def _find_backups(path: Path) -> None:
    """They may still be under a name that the workbook had before."""
    if history := history_in(path):
        renames.follow_rename(path, history)
    else:
        renames.follow_damaged(path)


def _row(backup: backups.Backup) -> BackupRow:
    history, last_change = history_in(backup.path), ""
    with suppress(CardsheetError):
        if history and (step := next(history.newest_first(), None)):
            last_change = step.what
    return BackupRow(backup.number, backup.path.name, backup.time, last_change, backup.kept, bool(history))


def set_rules(
    path: Path,
    rules: Sequence[str],
    *,
    in_words: str = "",
    competition: str | None = None,
    confirm: Consent = False,
) -> Outcome:
    """`in_words` names the change for someone who chose it from a list, and never saw `rules`."""
    what = f"the rules. {in_words}" if in_words else f"the rules {', '.join(rules)}"

    def propose(transaction: Transaction) -> Proposal:
        season = transaction.season
        named = competition_named(season, competition)
        ids = season.family(named)
        changed = {
            key: structs.replace(its, rules=amended(its.asked or its.rules, rules), asked=None)
            for key, its in season.facts.competitions.items()
            if key in ids
        }
        return Proposal(season.facts.changed(competitions=changed), what)

    return change(path, propose, confirm=confirm)
