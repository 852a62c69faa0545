"""Importing fixtures, with or without results, into a new workbook or one that is under way."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from cardsheet.actions import pipeline
from cardsheet.actions.asking import Consent, Question
from cardsheet.actions.importing import earlier
from cardsheet.actions.importing.importer import Importer
from cardsheet.actions.importing.job import Import
from cardsheet.actions.importing.rounds import in_playing_order
from cardsheet.actions.importing.seasons import Seasons, by_season, in_play
from cardsheet.actions.importing.teams import without_tags
from cardsheet.actions.pipeline import Outcome, Proposal, Transaction
from cardsheet.actions.saving.new_workbook import write_new
from cardsheet.errors import CardsheetError, InputError
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.importers.fixtures.reader import read_fixtures
from cardsheet.importers.tables import TableLine, read_tables
from cardsheet.season import past
from cardsheet.season.advance import advance
from cardsheet.season.corrections import Altered, follow_through
from cardsheet.season.facts import Facts
from cardsheet.season.model import Season
from cardsheet.season.past import Remembered
from cardsheet.sheets.matches.columns import LEDGER
from cardsheet.sheets.parsed import ParsedWorkbook
from cardsheet.words import first_few, listed, plural

__all__ = ["FileContents", "Import", "Imported", "import_file", "import_into", "preview"]

_MOST_LEGS = 20
_MOST_NAMED = 4


class Imported(NamedTuple):
    """What an import did, or would do. There is an `outcome` only once an existing workbook has changed."""

    what: str
    season: Season
    warnings: Sequence[CardsheetError]
    outcome: Outcome | None = None
    altered: Sequence[Altered] = ()


class FileContents:
    """What a file holds: matches by season, final tables, or the seasons of one of our workbooks."""

    def __init__(self, job: Import, seasons: Seasons | None = None) -> None:
        """With no `seasons`, the file is read."""
        if job.legs is not None and not 1 <= job.legs <= _MOST_LEGS:
            raise InputError(
                f"each pair cannot meet {job.legs} times.", f"Give a number from 1 to {_MOST_LEGS}."
            )
        self.job = job
        self.seasons = seasons or {}
        self.tables: list[TableLine] = []
        self._as_read: list[CardsheetError] = []
        self._as_proposed: list[CardsheetError] = []
        self.importer: Importer | None = None
        self._workbook = earlier.season_in(job.file) if job.earlier else None
        if not (seasons or self._workbook):
            self._read()

    def proposal(self, before: Season, dated_in_words: Collection[int] = ()) -> Proposal:
        job, self._as_proposed = self.job, []
        label = in_play(self.seasons, before.facts) if self.seasons and not job.earlier else None
        if label is None and not before.facts.competitions:
            what = "it has only earlier seasons, and they need a season in play."
            raise InputError(what, "Import it into the workbook that you are playing.", where=job.file.name)
        proposal = Proposal(before.facts, "")
        if label is not None:
            self.importer = Importer(before, job, self._to_play(label), dated_in_words)
            proposal = self.importer.proposal()
        facts = past.labelled(proposal.facts, label) if label else proposal.facts
        history, lost = earlier.against_what_is_known(self._history(facts, besides=label), facts)
        if not history:
            return proposal._replace(facts=facts, what=proposal.what or f"nothing new from {job.file.name}")
        told = listed(first_few([season.label for season in history], _MOST_NAMED, "{} more"))
        what = f"{plural(len(history), 'earlier season')} ({told})"
        what = f"{proposal.what}, and {what}" if proposal.what else f"{what} from {job.file.name}"
        heading = "unless this season is given another name, these remembered results would be replaced:"
        question = Question(heading, lost) if lost else None
        return proposal._replace(facts=past.with_seasons(facts, history), what=what, question=question)

    def warnings(self, season: Season) -> list[CardsheetError]:
        return [
            *self._as_read,
            *self._as_proposed,
            *(self.importer.doubts(season) if self.importer else ()),
        ]

    def _read(self) -> None:
        job, warn = self.job, self._as_read.append
        try:
            rows: Sequence[ListedMatch] = read_fixtures(
                job.file,
                columns=job.columns,
                day_first=job.day_first,
                sheet=job.sheet,
                encoding=job.encoding,
                warn=warn,
            )
        except InputError as error:
            if error.kind in (ImportFault.NO_MATCHES, ImportFault.NO_TEAM_COLUMNS):
                self.tables = read_tables(job.file, job.sheet, job.encoding)
            if not self.tables:
                raise
            return
        rows = in_playing_order(rows)
        if not (job.new_teams or rows[0].exported):
            rows = without_tags(rows, warn)
        self.seasons = by_season(rows, warn, guess=not (job.season or Field.SEASON in job.columns))
        if len(self.seasons) == 1 and (job.season or (job.earlier and "" in self.seasons)):
            self.seasons = {job.label: rows}

    def _to_play(self, label: str) -> Sequence[ListedMatch]:
        rows = self.seasons[label]
        if self.job.fixtures_only:
            return [replace(row, entry="", goals=None, withheld=row.entry) for row in rows]
        return rows

    def _history(self, facts: Facts, besides: str | None) -> list[Remembered]:
        if self._workbook:
            return earlier.from_workbook(self._workbook, self.job, facts)
        return earlier.from_tables(self.tables, self.job, facts) + [
            earlier.from_results(label, rows, self.job, facts, self._as_proposed.append)
            for label, rows in self.seasons.items()
            if label not in (besides, past.label_of(facts, ""))
        ]


def import_file(path: Path, job: Import, *, confirm: Consent = False) -> Imported:
    """Into the workbook, which is made if there is none."""
    if path.exists():
        outcome, warnings = import_into(path, job, confirm=confirm)
        return Imported(outcome.what, outcome.season, warnings, outcome)
    contents = FileContents(job)
    proposal = contents.proposal(advance(Facts()))
    season = write_new(path, proposal.facts)
    return Imported(proposal.what, season, contents.warnings(season))


def import_into(path: Path, job: Import, *, confirm: Consent = False) -> tuple[Outcome, list[CardsheetError]]:
    """Into a workbook that exists. Returns the outcome and any warnings."""
    contents = FileContents(job)

    def propose(transaction: Transaction) -> Proposal:
        return contents.proposal(transaction.season, _dated_in_words(transaction.parsed))

    outcome = pipeline.change(path, propose, confirm=confirm, adopt=True)
    return outcome, contents.warnings(outcome.season)


def preview(before: Season | None, job: Import) -> Imported:
    """What importing into this season, or into a new workbook, would do. Nothing is written."""
    contents, before = FileContents(job), before or advance(Facts())
    proposal = contents.proposal(before)
    season, altered = follow_through(before, proposal.facts, proposal.meant)
    return Imported(proposal.what, season, contents.warnings(season), altered=altered)


def _dated_in_words(parsed: ParsedWorkbook) -> set[int]:
    """The matches whose Date cell holds something like "Boxing Day", which their facts do not show."""
    ledger = parsed.workbook.existing(LEDGER)
    undated = (number for number, match in parsed.facts.matches.items() if match.date is None)
    return {number for number in undated if ledger and ledger.value(number, "Date") != ""}
