"""The back end for a workbook that is open in Excel or LibreOffice."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardsheet import limits
from cardsheet.errors import CardsheetError, InputError, WorkbookError
from cardsheet.store import disk
from cardsheet.store.backups import back_up
from cardsheet.store.contract import ChangedMeanwhile, Held, Location
from cardsheet.store.lock import write_lock
from cardsheet.store.office import batches
from cardsheet.store.office.link import OfficeLink
from cardsheet.xlsx.edits import AddSheets, Cells, Patch, Value
from cardsheet.xlsx.package import Package

READ_SECONDS = 30.0
WRITE_SECONDS = 60.0
_CELLS_A_READ = 100_000
"""A larger sheet gets more time in proportion."""


class _Sheet(NamedTuple):
    rows: list[list[Value]]
    formula_rows: dict[int, list[int]]


class LiveCells:
    """Fetches a sheet only when it is asked for, so the user's own are left alone."""

    def __init__(self, link: OfficeLink, book_name: str, give_up: Callable[[Held], object]) -> None:
        self._link = link
        self._give_up = give_up
        self._book_name = book_name
        sizes = link.ask("sizes", READ_SECONDS)
        self._cells: dict[str, int] = {name: rows * columns for name, (rows, columns) in sizes.items()}
        self.fetched: dict[str, _Sheet] = {}

    @property
    def sheet_names(self) -> Sequence[str]:
        return list(self._cells)

    def rows(self, sheet: str) -> Sequence[Sequence[Value]]:
        return self._sheet(sheet).rows

    def formula_rows(self, sheet: str, columns: Sequence[int]) -> Mapping[int, Set[int]]:
        known = self._sheet(sheet).formula_rows
        return {column: set(known.get(column, ())) for column in columns}

    def _sheet(self, name: str) -> _Sheet:
        if name not in self._cells:
            raise WorkbookError(f'there is no sheet "{name}".', where=self._book_name)
        if self._cells[name] > limits.SHEET_CELLS:
            what = f'sheet "{name}" has more than {limits.SHEET_CELLS:,} cells.'
            raise WorkbookError(what, "delete the rows and columns beyond its table.", where=self._book_name)
        if name not in self.fetched:
            try:
                self.fetched[name] = self._fetch(name)
            except Held as trouble:
                self._give_up(trouble)
                raise ChangedMeanwhile from None  # The next read gives the saved file.
        return self.fetched[name]

    def _fetch(self, name: str) -> _Sheet:
        seconds = READ_SECONDS * max(1, self._cells[name] / _CELLS_A_READ)
        answer = self._link.ask("read", seconds, sheet=name)
        rows = [[batches.from_wire(cell) for cell in row] for row in answer["values"]]
        # A used range also takes in cells that are only formatted.
        while rows and all(cell == "" for cell in rows[-1]):
            rows.pop()
        width = max((n for row in rows for n, cell in enumerate(row, 1) if cell != ""), default=0)
        return _Sheet([row[:width] for row in rows], dict(answer["formula_rows"]))


class LiveStore:
    """If the program stops answering, this turns into a HELD store."""

    def __init__(self, path: Path, where: Location, link: OfficeLink) -> None:
        self.where = where
        self.held: Held | None = None
        self._path = path
        self._link = link
        self._seen: LiveCells | None = None

    def read(self) -> Cells:
        if not self.held:
            try:
                self._seen = LiveCells(self._link, self._path.name, self._give_up)
                return self._seen
            except Held as trouble:
                self._give_up(trouble)
        return Package(disk.read_workbook(self._path), self._path.name)

    def apply(self, patch: Patch) -> None:
        """Saves even if there are no edits: what was read may be unsaved, and the caller now relies on it."""
        if self.held:
            raise self.held
        if any(isinstance(edit, AddSheets) for edit in patch.edits):
            what = f"sheets cannot be added while it is open in {self.where.value}."
            raise InputError(what, "close it there and try again.", where=str(self._path))
        spell = batches.for_excel if self.where is Location.EXCEL else batches.for_libreoffice
        plan = batches.plan(patch.edits, spell)
        with write_lock(self._path):
            disk.check_writable(self._path)
            back_up(self._path, disk.read_workbook(self._path))
            try:
                if self._seen and self._link.ask("changed", READ_SECONDS, sheets=[*self._seen.fetched]):
                    raise ChangedMeanwhile
                self._link.ask("write", WRITE_SECONDS + len(patch.edits) / 100, plan=plan)
            except Held as trouble:
                raise self._give_up(trouble) from None
        self._seen = None
        with suppress(OSError), self._path.open("rb") as saved:
            os.fsync(saved.fileno())
        with suppress(CardsheetError):  # The change has happened by now, so this is no failure.
            back_up(self._path, disk.read_workbook(self._path))

    def _give_up(self, trouble: Held) -> Held:
        self.where = Location.HELD
        self.held = trouble.after(f"{self._path.name} is open in {self._link.program}.")
        return self.held
