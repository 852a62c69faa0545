"""The user's own sheet, read as a list of matches that know their cells."""

from __future__ import annotations

from collections.abc import Mapping, Set
from functools import cached_property

from msgspec import structs

from cardsheet.actions.importing.rounds import in_playing_order
from cardsheet.actions.importing.seasons import by_season
from cardsheet.actions.importing.teams import without_tags
from cardsheet.actions.linking import layout, spelling
from cardsheet.errors import CardsheetError, InputError
from cardsheet.importers.cells import Cell, is_error, tidy
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.columns import Layout
from cardsheet.importers.fixtures.crosstable import Crosstable
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.fixtures.listed import ListedMatch, Origin
from cardsheet.importers.fixtures.reader import read_matches
from cardsheet.importers.grid import grid_of
from cardsheet.sheets.layout.canvas import Canvas
from cardsheet.sheets.link import Link
from cardsheet.xlsx.edits import Cells
from cardsheet.xlsx.package import Package

SIDES = (Field.HOME, Field.AWAY)
SCORE_FIELDS = (Field.SCORE, Field.HOME_GOALS, Field.AWAY_GOALS)
RESULT_CELLS = (
    *(Field.CARDS, *SCORE_FIELDS, Field.HALF_TIME, Field.HALF_TIME_HOME_GOALS, Field.HALF_TIME_AWAY_GOALS),
    *(Field.EXTRA_TIME, Field.PENALTIES, Field.HOME_PENALTIES, Field.AWAY_PENALTIES, Field.AWARDED),
)
_EMPTY_COLUMNS = 10
"""How far past the last value to look for formulas that have none."""


class TheirSheet:
    """`rows` are the matches of its last season, in playing order. What cannot be read is an `InputError`.

    `nameless` has, by row, each cell in which a formula should give a team and has no value saved.
    """

    def __init__(self, cells: Cells, book: str, link: Link) -> None:
        self.canvas = Canvas(link.sheet, cells)
        self._merged = cells.merged(link.sheet) if isinstance(cells, Package) else []
        self.warnings: list[CardsheetError] = []
        self.nameless: dict[int, str] = {}
        self.grid = grid_of(book, link.sheet, self.canvas.rows)
        try:
            self.arrangement = layout.arrangement_of(self.grid, link)
            if not isinstance(self.arrangement, Crosstable):
                self.arrangement = list(map(self._with_names, self.arrangement))
            rows = read_matches(self.grid, self.arrangement, link.day_first, self.warnings.append)
        except InputError as error:
            has_no_teams = error.kind in (ImportFault.NO_MATCHES, ImportFault.NO_TEAM_COLUMNS)
            raise (has_no_teams and self._first_without_a_value()) or error from None
        rows = list(without_tags(in_playing_order(rows), self.warnings.append))
        guess = link.seasons != 1 and Field.SEASON not in link.choices
        self.seasons = by_season(rows, self.warnings.append, guess=guess)
        *_, self.rows = self.seasons.values()
        self.link = self._with_its_ways(layout.remembering(link, self.arrangement))

    def cell(self, origin: Origin, field: Field) -> Cell:
        """As it will be once what has been written is saved."""
        return (
            tidy(self.canvas.value(origin.row, origin.columns[field] + 1)) if field in origin.columns else ""
        )

    def address(self, origin: Origin, *fields: Field) -> str:
        """Of the first of these fields that it has."""
        column = next((origin.columns[field] for field in fields if field in origin.columns), 0)
        return self.canvas.address(origin.row, column + 1)

    def is_formula(self, origin: Origin, field: Field) -> bool:
        return field in origin.columns and origin.row in self._formulas.get(origin.columns[field] + 1, ())

    def is_covered(self, origin: Origin, field: Field) -> bool:
        """Whether it is hidden under a merged cell. That is known only of a workbook that is closed."""
        place = origin.row, origin.columns.get(field, -1) + 1
        return any(area.holds(*place) and place != (area.top, area.left) for area in self._merged)

    def result_of(self, origin: Origin) -> tuple[str, ...]:
        """The text of the cells that hold its result."""
        return tuple(str(self.cell(origin, field)) for field in RESULT_CELLS if field in origin.columns)

    def without_values(self, row: ListedMatch) -> bool:
        """Whether its score comes from formulas that have none saved, which is not the same as no score."""
        return any(self.is_formula(row.origin, f) and self.cell(row.origin, f) == "" for f in SCORE_FIELDS)

    @cached_property
    def _formulas(self) -> Mapping[int, Set[int]]:
        return self.canvas.formula_rows(range(1, self.canvas.width + _EMPTY_COLUMNS))

    def _with_names(self, found: Layout) -> Layout:
        """Without the rows for which a formula gives no team. A spreadsheet shows 0 for an empty cell."""
        kept = {row.number: row for row in found.body}
        first = found.header.number if found.header else 0
        for column in found.sides:
            for number in sorted(number for number in self._formulas.get(column + 1, ()) if number > first):
                name = kept[number].cell(column) if number in kept else ""
                if name in ("", "0") or is_error(name):
                    self.nameless.setdefault(number, self.canvas.address(number, column + 1))
        body = tuple(row for number, row in kept.items() if number not in self.nameless)
        return found._replace(body=body, grid=found.grid.without(self.nameless))

    def _first_without_a_value(self) -> InputError | None:
        """Which explains a sheet that seems to have no matches."""
        empty = [
            (row, at)
            for at, rows in self._formulas.items()
            for row in rows
            if self.canvas.value(row, at) == ""
        ]
        if not self.nameless and len(empty) < max(2, 2 * len(self.grid.rows) - 2):
            return None
        where = self.nameless[min(self.nameless)] if self.nameless else self.canvas.address(*min(empty))
        return no_saved_value(where)

    def _with_its_ways(self, link: Link) -> Link:
        """How it writes a score, and what it has where there is none yet."""
        played = [self.cell(row.origin, Field.SCORE) for row in self.rows if row.entry]
        blanks = [str(self.cell(row.origin, Field.SCORE)) for row in self.rows if not row.entry]
        usual = spelling.commonest(blanks)
        blank = (
            usual
            if len(blanks) > 1 and len(usual) < 4 and usual.lower() not in ("p-p", "ppd")
            else link.blank
        )
        return structs.replace(link, spelling=spelling.learnt(played) or link.spelling, blank=blank)


def no_saved_value(where: str) -> InputError:
    what = "a formula gives the team here, and the workbook has no value saved for it."
    return InputError(what, "Open the workbook in Excel or LibreOffice, and save it.", where=where)
