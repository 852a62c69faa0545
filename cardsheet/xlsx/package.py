"""An .xlsx or .xlsm file, read and patched in memory."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from cardsheet.xlsx import charts, tabs, values
from cardsheet.xlsx.book import WorkingCopy
from cardsheet.xlsx.edits import (
    AddSheets,
    DressSheet,
    FitTable,
    Patch,
    SetCell,
    SetColumn,
    SetResult,
    ShowSheets,
    Value,
)
from cardsheet.xlsx.faults import naming
from cardsheet.xlsx.formulas.stale import remove_stale_values
from cardsheet.xlsx.graft import Graft
from cardsheet.xlsx.parts import unzip
from cardsheet.xlsx.refs import CellRange, parse_area
from cardsheet.xlsx.tables.fitting import Fitter
from cardsheet.xlsx.worksheet.dress import dress
from cardsheet.xlsx.worksheet.writer import Writer


class Package:
    """A snapshot of a workbook, which implements `Cells`. A file that is not sound is a `WorkbookError`."""

    def __init__(self, data: bytes, name: str) -> None:
        """`name` is what messages call the file."""
        self._data = data
        self._name = name
        self._rows: dict[str, Sequence[Sequence[Value]]] = {}
        with naming(name):
            self._originals = unzip(data)
            self._book = book = WorkingCopy(self._originals)
            book.parts.check(besides=[book.link(sheet).target for sheet in book.worksheets])

    @property
    def sheet_names(self) -> Sequence[str]:
        return list(self._book.links)

    def rows(self, sheet: str) -> Sequence[Sequence[Value]]:
        """An error comes as its text, such as `#N/A`. A chart sheet has no rows."""
        book = self._book
        with naming(self._name):
            if sheet not in self._rows and book.link(sheet).kind == "worksheet":
                self._rows[sheet] = values.read(book, sheet)
        return self._rows.get(sheet, [])

    def formula_rows(self, sheet: str, columns: Sequence[int]) -> Mapping[int, Set[int]]:
        book = self._book
        with naming(self._name):
            found = book.sheet(sheet).grid.formula_rows if book.link(sheet).kind == "worksheet" else {}
        return {column: found.get(column, frozenset()) for column in columns}

    def merged(self, sheet: str) -> list[CellRange]:
        with naming(self._name):
            is_a_grid = self._book.link(sheet).kind == "worksheet"
            merges = self._book.sheet(sheet).frame.findall("mergeCells/mergeCell") if is_a_grid else []
        return [area for merge in merges if (area := parse_area(merge.get("ref", "")))]

    def patched(self, patch: Patch) -> bytes:
        """The file with `patch` applied; the very same object if that changes nothing."""
        with naming(self._name):
            book = WorkingCopy(self._originals, self._book.grids)
            cells = _apply(book, patch)
            if not book.parts.changed and not book.changed_sheets:
                return self._data
            remove_stale_values(book, patch.ours, cells)
            charts.refresh(book)
            book.recalculate_on_load()
            return book.zipped()


def _apply(book: WorkingCopy, patch: Patch) -> Mapping[str, Sequence[SetCell | SetResult]]:
    """Sheets are added first, then cells are written, then tables fitted. Returns the cell edits by sheet."""
    cells: dict[str, list[SetCell | SetResult]] = defaultdict(list)
    fits: dict[str, list[FitTable]] = defaultdict(list)
    columns, dresses = [], []
    for edit in patch.edits:
        if isinstance(edit, AddSheets):
            Graft(book, edit.package).apply(edit.hidden)
        elif isinstance(edit, ShowSheets):
            tabs.show(book, edit.sheets, edit.shown)
        elif isinstance(edit, FitTable):
            fits[edit.sheet].append(edit)
        elif isinstance(edit, DressSheet):
            dresses.append(edit)
        elif isinstance(edit, SetColumn):
            columns.append(edit)
        else:
            cells[edit.sheet].append(edit)
    for edit in columns:
        book.sheet(edit.sheet).set_column(edit.column, edit.width, edit.hidden)
    for sheet in dict.fromkeys([*cells, *fits]):
        fitter = Fitter(book, sheet, fits[sheet], cells[sheet])
        fitter.make_room()
        Writer(book, sheet).write(cells[sheet])
        fitter.finish()
    for edit in dresses:
        dress(book, edit)
    return cells
