"""Writing a workbook for the first time."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from cardsheet.actions.saving.queue import Queue
from cardsheet.errors import CardsheetError, InputError
from cardsheet.season.corrections import settle
from cardsheet.season.facts import Facts
from cardsheet.season.faults import SeasonFault
from cardsheet.season.model import Season
from cardsheet.sheets.parsed import ParsedWorkbook
from cardsheet.sheets.workbook import Workbook
from cardsheet.store import backups, disk, places, renames
from cardsheet.store.last_save import note_save
from cardsheet.xlsx.edits import AddSheets, Patch
from cardsheet.xlsx.package import Package


def write_new(path: Path, facts: Facts) -> Season:
    """It never takes the place of a file."""
    check_new(path)
    season = settle(facts)
    workbook = Workbook(None, path.name)
    workbook.history.place = places.place_of(path)
    patch = ParsedWorkbook(workbook).plan(season)
    skeleton = next(edit for edit in patch.edits if isinstance(edit, AddSheets))
    cells = Patch([edit for edit in patch.edits if edit is not skeleton], patch.ours)
    create(path, Package(skeleton.package, path.name).patched(cells), workbook)
    return season


def create(path: Path, data: bytes, workbook: Workbook) -> None:
    disk.create(path, data)
    with suppress(CardsheetError):  # The workbook is there by now, so this is no failure.
        renames.protect_earlier_backups(path, workbook.history.book)
        backups.back_up(path, data)
        note_save(path, workbook.history)


def check_new(path: Path, suffix: str = ".xlsx") -> None:
    if path.suffix.lower() != suffix:
        raise InputError(
            f'"{path.name}" does not end in {suffix}.', f"Call it {path.stem or 'season'}{suffix}."
        )
    disk.check_name(path)
    if os.path.lexists(path):
        raise InputError(
            f"{path} already exists.",
            "Choose another name, or add to that workbook.",
            kind=SeasonFault.WORKBOOK_EXISTS,
        )
    queue = Queue(path)
    if queue.waiting:
        raise InputError(
            f"{queue.name} holds results for an earlier workbook of that name.",
            "Move it to where that workbook is now, or choose another name.",
        )
