"""What can be read from a workbook and what can be done to it, whether it is a file or an open window.

Rows and columns count from 1.
"""

from collections.abc import Mapping, Sequence, Set
from datetime import date, datetime, time, timedelta
from typing import Literal, NamedTuple, Protocol

from cardsheet.xlsx.refs import CellRange

Value = str | int | float | bool | date | datetime | time | timedelta
"""A cell's value. An empty cell is ""."""
ROW = "\0"
"""Stands for a formula's own row number, so that one text serves a whole column."""


class Cells(Protocol):
    """A snapshot of a workbook."""

    @property
    def sheet_names(self) -> Sequence[str]:
        """Every sheet, hidden ones too."""

    def rows(self, sheet: str) -> Sequence[Sequence[Value]]:
        """The values from A1 to the last one, as a rectangle. A whole number may come as a float."""

    def formula_rows(self, sheet: str, columns: Sequence[int]) -> Mapping[int, Set[int]]:
        """For each of `columns`, the rows in which it holds a formula."""


class Style(NamedTuple):
    """A whole cell format, in Calibri, centred in its row. Colours are RRGGBB; a border is a thin line."""

    bold: bool = False
    italic: bool = False
    size: float = 11
    colour: str = "000000"
    fill: str | None = None
    number_format: str = "General"
    align: Literal["general", "left", "center", "right", "centerContinuous"] = "general"
    indent: int = 0
    wrap: bool = False
    left: str | None = None
    right: str | None = None
    top: str | None = None
    bottom: str | None = None


class SetCell(NamedTuple):
    """Write a value, or a formula (without its "=") together with its true value.

    Text stays text, whatever it looks like; "" empties the cell. With no style, the cell keeps its own.
    """

    sheet: str
    row: int
    column: int
    value: Value
    formula: str | None = None
    style: Style | None = None

    @property
    def formula_text(self) -> str:
        return (self.formula or "").replace(ROW, str(self.row))


class SetResult(NamedTuple):
    """Store the true value of the formula that a cell already has. A running program needs none."""

    sheet: str
    row: int
    column: int
    value: Value


class SetColumn(NamedTuple):
    sheet: str
    column: int
    width: float
    hidden: bool = False


class FitTable(NamedTuple):
    """Make an Excel table cover at least this range, with `top` as its header row.

    The table is the one on `sheet` that has this name, or else the one that overlaps the range. It keeps
    any columns that the user added. Where there is none, one is made only if `create` is set.

    With the columns that are `ours` given, a formula that runs down any other is filled into the new rows.
    """

    sheet: str
    name: str
    top: int
    left: int
    bottom: int
    right: int
    create: bool = False
    filter_buttons: bool = True
    ours: tuple[int, ...] = ()

    @property
    def area(self) -> CellRange:
        """A table has at least one row below its header."""
        return CellRange(self.top, self.left, max(self.bottom, self.top + 1), self.right)


class AddSheets(NamedTuple):
    """Append every sheet of another workbook, given as the bytes of its file. The names must be free.

    Those that are to be `hidden` are named, because a workbook cannot consist of hidden sheets alone.
    """

    package: bytes
    hidden: tuple[str, ...] = ()


class ShowSheets(NamedTuple):
    """Show or hide sheets. One other must stay in view. A running program is never sent this edit."""

    sheets: tuple[str, ...]
    shown: bool


class Highlight(NamedTuple):
    """A conditional format. `when` is a formula for the top-left cell of `cells`."""

    cells: str
    when: str
    fill: str | None = None
    colour: str | None = None
    bold: bool | None = None
    lines: tuple[tuple[str, str], ...] = ()
    """Borders, as a side and a colour, in the order left, right, top, bottom."""


class Prompt(NamedTuple):
    """Data validation: a list to choose from, or a hint that shows when a cell is selected."""

    cells: str
    choices: tuple[str, ...] = ()
    hint: str = ""


class Guard(NamedTuple):
    """Data validation that refuses what is typed, and says `why`, unless the formula `allowed` is true."""

    cells: str
    allowed: str
    why: str


class Pages(NamedTuple):
    """How a sheet is fitted to A4. With `down` at 0 it takes as many pages down as it needs."""

    landscape: bool
    across: int = 1
    down: int = 0


class DressSheet(NamedTuple):
    """Bring the look of a sheet that already exists up to date, leaving whatever its owner has changed.

    `print_area` and each of `widths` say what they replace, and are skipped if something else is there.
    `formula_columns` lose the Text format, in which a formula turns into text once it is edited. A running
    program is never sent this edit.
    """

    sheet: str
    highlights: Sequence[Highlight] = ()
    prompts: Sequence[Prompt] = ()
    pages: Pages | None = None
    print_area: tuple[str, str] | None = None
    widths: Mapping[int, tuple[float, float]] = {}
    heights: Mapping[int, float] = {}
    formula_columns: Sequence[int] = ()
    guards: Sequence[Guard] = ()
    hidden_rows: Mapping[int, bool] = {}


Edit = SetCell | SetResult | SetColumn | FitTable | AddSheets | ShowSheets | DressSheet


class Region(NamedTuple):
    """The cells at the crossings of some rows and some columns."""

    rows: Set[int]
    columns: Set[int]


class Patch(NamedTuple):
    """Edits that land together or not at all.

    `ours` holds, by sheet, the cells whose stored values the edits leave true. Any other formula that may
    depend on one of those sheets, or on a cell that is set on another, loses its stored value, so that it is
    worked out afresh when next opened.
    """

    edits: Sequence[Edit]
    ours: Mapping[str, Sequence[Region]] = {}
