"""Importing fixtures, with or without results, into a new workbook or one that is under way."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from cardsheet.actions import pipeline
from cardsheet.actions.asking import Consent
from cardsheet.actions.importing.importer import Importer
from cardsheet.actions.importing.job import Import
from cardsheet.actions.importing.rounds import in_playing_order
from cardsheet.actions.importing.teams import without_tags
from cardsheet.actions.pipeline import Outcome, Proposal, Transaction
from cardsheet.actions.saving.new_workbook import write_new
from cardsheet.errors import CardsheetError, InputError
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.importers.fixtures.reader import read_fixtures
from cardsheet.season.advance import advance
from cardsheet.season.corrections import Altered, follow_through
from cardsheet.season.facts import Facts
from cardsheet.season.model import Season
from cardsheet.sheets.matches.columns import LEDGER
from cardsheet.sheets.parsed import ParsedWorkbook

__all__ = ["Import", "Imported", "import_file", "import_into", "preview"]

_MOST_LEGS = 20


class Imported(NamedTuple):
    """What an import did, or would do. There is an `outcome` only once an existing workbook has changed."""

    what: str
    season: Season
    warnings: Sequence[CardsheetError]
    outcome: Outcome | None = None
    altered: Sequence[Altered] = ()


def import_file(path: Path, job: Import, *, confirm: Consent = False) -> Imported:
    """Into the workbook, which is made if there is none."""
    if path.exists():
        outcome, warnings = import_into(path, job, confirm=confirm)
        return Imported(outcome.what, outcome.season, warnings, outcome)
    rows, warnings = _read(job)
    importer = Importer(advance(Facts()), job, rows)
    proposal = importer.proposal()
    season = write_new(path, proposal.facts)
    return Imported(proposal.what, season, warnings + importer.doubts(season))


def import_into(path: Path, job: Import, *, confirm: Consent = False) -> tuple[Outcome, list[CardsheetError]]:
    """Into a workbook that exists. Returns the outcome and any warnings."""
    rows, warnings = _read(job)
    attempts: list[Importer] = []

    def propose(transaction: Transaction) -> Proposal:
        attempts.append(Importer(transaction.season, job, rows, _dated_in_words(transaction.parsed)))
        return attempts[-1].proposal()

    outcome = pipeline.change(path, propose, confirm=confirm, adopt=True)
    return outcome, warnings + attempts[-1].doubts(outcome.season)


def preview(before: Season | None, job: Import) -> Imported:
    """What importing into this season, or into a new workbook, would do. Nothing is written."""
    rows, warnings = _read(job)
    before = before or advance(Facts())
    importer = Importer(before, job, rows)
    proposal = importer.proposal()
    season, altered = follow_through(before, proposal.facts, proposal.meant)
    return Imported(proposal.what, season, warnings + importer.doubts(season), altered=altered)


def _read(job: Import) -> tuple[Sequence[ListedMatch], list[CardsheetError]]:
    if job.legs is not None and not 1 <= job.legs <= _MOST_LEGS:
        raise InputError(f"each pair cannot meet {job.legs} times.", f"Give a number from 1 to {_MOST_LEGS}.")
    warnings: list[CardsheetError] = []
    rows: Sequence[ListedMatch] = read_fixtures(
        job.file,
        columns=job.columns,
        day_first=job.day_first,
        sheet=job.sheet,
        encoding=job.encoding,
        warn=warnings.append,
    )
    rows = in_playing_order(rows)
    if not (job.new_teams or rows[0].exported):
        rows = without_tags(rows, warnings.append)
    if job.fixtures_only:
        rows = [replace(row, entry="", goals=None, withheld=row.entry) for row in rows]
    return rows, warnings


def _dated_in_words(parsed: ParsedWorkbook) -> set[int]:
    """The matches whose Date cell holds something like "Boxing Day", which their facts do not show."""
    ledger = parsed.workbook.existing(LEDGER)
    undated = (number for number, match in parsed.facts.matches.items() if match.date is None)
    return {number for number in undated if ledger and ledger.value(number, "Date") != ""}
