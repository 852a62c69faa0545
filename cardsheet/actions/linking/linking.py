"""Linking a sheet of the user's own, and removing the link."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from cardsheet.actions import pipeline
from cardsheet.actions.asking import Consent
from cardsheet.actions.importing.fixtures import FileContents, Import
from cardsheet.actions.linking.linked import Linked
from cardsheet.actions.linking.pairing import first_seen
from cardsheet.actions.linking.theirs import RESULT_CELLS, TheirSheet, no_saved_value
from cardsheet.actions.pipeline import Outcome, Proposal, Transaction
from cardsheet.errors import CardsheetError, InputError, WorkbookError
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.columns import read_choices
from cardsheet.importers.fixtures.crosstable import Crosstable
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.fixtures.reader import columns_in_words, find_matches
from cardsheet.importers.grid import grid_of
from cardsheet.season.model import Season
from cardsheet.sheets import link as links
from cardsheet.sheets.link import Link
from cardsheet.sheets.workbook import Workbook
from cardsheet.store import disk
from cardsheet.words import plural
from cardsheet.xlsx.edits import Cells


class Understood(NamedTuple):
    outcome: Outcome
    warnings: list[CardsheetError]


def link(job: Import, *, show: bool = False, confirm: Consent = False) -> Understood:
    """`job.file` is the workbook. Its fixtures are taken in as `import` would take them."""
    warnings: list[CardsheetError] = []

    def propose(transaction: Transaction) -> Proposal:
        book, cells = _closed(transaction)
        wanted = Link(_sheet_meant(book, cells, job), job.columns, job.day_first)
        sheet = TheirSheet(cells, book.name, wanted)
        _check_writable(sheet)
        contents = FileContents(job, sheet.seasons)
        season, _, step = pipeline.evaluate(
            transaction.season, contents.proposal(transaction.season), confirm
        )
        if step and transaction.season.fixtures:  # A first import is undone by removing the link.
            transaction.taken_in.append(step)
        warnings[:] = [*_cautions(sheet), *contents.warnings(season)]
        transaction.linked = Linked(book, season, _first_link(sheet, contents, season))
        transaction.season = transaction.linked.season
        book.keep_out_of_sight(not show)
        more = len(season.fixtures) - len(sheet.rows) if job.fill else 0
        added = f". {plural(more, 'match')} more will each get a row once played" if more > 0 else ""
        return Proposal(transaction.season.facts, _in_words(sheet) + added)

    return Understood(pipeline.change(job.file, propose, confirm=confirm, adopt=True), warnings)


def link_a_copy(data: bytes, job: Import, *, show: bool = False) -> Understood:
    """`job.file` is made from these bytes, and is gone again if it cannot be linked."""
    if job.file.suffix not in (".xlsx", ".xlsm"):
        raise InputError("only an Excel workbook can be linked.", "Save it as .xlsx first.")
    disk.create(job.file, data)
    try:
        return link(job, show=show)
    except CardsheetError:
        job.file.unlink()
        raise


def unlink(path: Path) -> Outcome:
    """Their sheet stays as it is, and ours come into view."""

    def propose(transaction: Transaction) -> Proposal:
        book, _ = _closed(transaction)
        if transaction.linked is None:
            raise InputError(f"{path.name} has no linked sheet.", "Nothing was changed.")
        name, transaction.linked = transaction.linked.link.sheet, None
        links.write(book.meta, None)
        book.keep_out_of_sight(False)
        return Proposal(transaction.season.facts, f'"{name}" is no longer linked')

    return pipeline.change(path, propose)


def _closed(transaction: Transaction) -> tuple[Workbook, Cells]:
    book = transaction.parsed.workbook
    if transaction.held or not (book.is_file and book.cells):
        raise CardsheetError(f"{book.name} is open, and this shows or hides sheets.", "Close it first.")
    return book, book.cells


def _sheet_meant(book: Workbook, cells: Cells, job: Import) -> str:
    theirs = book.their_sheets
    if not theirs:
        raise InputError("it has no sheet of your own to link.", "Choose your own workbook.", where=book.name)
    if job.sheet:
        named = [name for name in theirs if name.strip().casefold() == job.sheet.strip().casefold()]
        if not named:
            hint = f"Yours are {', '.join(theirs)}."
            raise InputError(f'it has no sheet of your own called "{job.sheet}".', hint, where=book.name)
        return named[0]
    grids = []
    for name in theirs:
        with suppress(WorkbookError):  # too large to be a list of fixtures
            grids.append(grid_of(book.name, name, cells.rows(name)))
    try:
        return find_matches(grids, book.name, read_choices(job.columns))[0].sheet
    except InputError as error:
        if len(theirs) > 1 or error.kind is ImportFault.SEVERAL_FIXTURE_SHEETS:
            raise
        return theirs[0]  # reading it will say why it cannot be read


def _check_writable(sheet: TheirSheet) -> None:
    if not all(row.origin.columns for row in sheet.rows):
        what = "in this grid a pair meets more than once at each ground, and cardsheet cannot write that."
        raise InputError(what, "Link a list of the matches instead.", where=sheet.grid.place)


def _first_link(sheet: TheirSheet, contents: FileContents, season: Season) -> Link:
    """A row that has a slot for a team can be told only by what the import made of it."""
    importer, link = contents.importer, structs.replace(sheet.link, seasons=len(sheet.seasons))
    if importer is None:
        what = f"its last season, {[*sheet.seasons][-1]}, is one that this workbook has finished."
        raise InputError(what, "Give the new season's rows its name.", where=sheet.grid.place)
    rows = {number: row for number, row in importer.sources.items() if number in season.facts.matches}
    teams = {name: team.id for name, team in importer.teams.items()}
    link = structs.replace(
        link, teams=teams, seen={n: first_seen(row) for n, row in rows.items() if any(row.open)}
    )
    return link.covering(season.facts.matches[number].competition for number in rows)


def _cautions(sheet: TheirSheet) -> Iterator[CardsheetError]:
    yield from (each for each in sheet.warnings if each.kind is not ImportFault.GUESSED_COLUMNS)
    if sheet.nameless:
        where = sheet.nameless[min(sheet.nameless)]
        what = f"left out {plural(len(sheet.nameless), 'row')} for which a formula gives no team yet."
        yield CardsheetError(what, f"If it should: {no_saved_value(where).hint}", where=where)
    for field in (*RESULT_CELLS, Field.DATE):
        worked_out = [row for row in sheet.rows if sheet.is_formula(row.origin, field)]
        if worked_out and (field is not Field.DATE or len(worked_out) < len(sheet.rows)):
            cells = plural(len(worked_out), "cell")
            yield CardsheetError(
                f"{field.replace('-', ' ')} comes from a formula in {cells}, so none is written there.",
                where=sheet.address(worked_out[0].origin, field),
            )


def _in_words(sheet: TheirSheet) -> str:
    played = sum(bool(row.entry) for row in sheet.rows)
    teams = {
        key for row in sheet.rows for key, is_open in zip(row.keys, row.open, strict=True) if not is_open
    }
    if isinstance(sheet.arrangement, Crosstable):
        how = "It is a grid, with a cell for each match"
    else:
        how = "It has " + "; then ".join(columns_in_words(layout.columns) for layout in sheet.arrangement)
    counts = f"{plural(len(teams), 'team')} and {plural(len(sheet.rows), 'match')}, {played:,} played"
    return f'linked "{sheet.canvas.name}": {counts}. {how}'
