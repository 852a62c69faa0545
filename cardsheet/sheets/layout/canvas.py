"""A sheet's values, and the edits planned for it so far."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain

from cardsheet.xlsx.edits import Cells, Edit, Region, SetCell, SetResult, Style, Value
from cardsheet.xlsx.refs import address

_EPOCH = dt.datetime(1899, 12, 30)


def text_of(value: Value) -> str:
    """A cell as the user would read it."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, dt.timedelta):
        value = (_EPOCH + value).time()
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    return joined(value)


def joined(value: Value) -> str:
    """A cell as a formula's `&` reads it."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, dt.time):
        value = dt.datetime.combine(_EPOCH, value)
    if isinstance(value, dt.date):
        value = (value if isinstance(value, dt.datetime) else dt.datetime.combine(value, dt.time())) - _EPOCH
    return f"{value / dt.timedelta(days=1) if isinstance(value, dt.timedelta) else value:.15g}"


def whole_number(value: Value) -> int | None:
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    text = text_of(value).replace("−", "-")
    digits = text[1:] if text[:1] in ("+", "-") else text
    return int(text) if digits.isascii() and digits.isdecimal() and len(digits) < 10 else None


def marks_among(rows: Iterable[Sequence[Value]], prefix: str) -> set[str]:
    """The different texts in these rows that start with `prefix`."""
    values = set(chain.from_iterable(rows))
    return {value for value in values if isinstance(value, str) and value.startswith(prefix)}


class Canvas:
    """`rows` always shows the values as they will be once the edits are applied."""

    def __init__(self, name: str, cells: Cells | None) -> None:
        """With no `cells`, the sheet is about to be made."""
        self.name = name
        self._cells = cells
        self.rows: list[Sequence[Value]] = list(cells.rows(name)) if cells else []
        self.width = len(self.rows[0]) if self.rows else 0
        self.edits: list[Edit] = []
        self.ours: list[Region] = []
        self.has_text_formats = False
        """Whether cells that now take formulas are still formatted as Text, which Excel would obey."""
        self._copied: dict[int, list[Value]] = {}
        self._formulas: dict[int, Set[int]] = {}

    def value(self, row: int, column: int) -> Value:
        try:
            return self.rows[row - 1][column - 1]
        except IndexError:
            return ""

    def address(self, row: int, column: int) -> str:
        return address(self.name, row, column)

    def is_blank(self, row: int) -> bool:
        return row > len(self.rows) or all(value == "" for value in self.rows[row - 1])

    def last_used_row(self) -> int:
        return next((row for row in range(len(self.rows), 0, -1) if not self.is_blank(row)), 0)

    def formula_rows(self, columns: Sequence[int]) -> Mapping[int, Set[int]]:
        """Where the formulas were when the sheet was read. Ask for every column at once: it is a scan."""
        unread = [column for column in columns if column not in self._formulas]
        if unread:
            found = self._cells.formula_rows(self.name, unread) if self._cells else {}
            self._formulas |= {column: found.get(column, frozenset()) for column in unread}
        return self._formulas

    def formulas_in(self, column: int) -> Set[int]:
        """The rows in which one column had them."""
        return (self._formulas if column in self._formulas else self.formula_rows([column]))[column]

    def put(
        self, row: int, column: int, value: Value, formula: str | None = None, style: Style | None = None
    ) -> None:
        self.edits.append(SetCell(self.name, row, column, value, formula, style))
        self._remember(row, column, value)

    def put_result(self, row: int, column: int, value: Value) -> None:
        self.edits.append(SetResult(self.name, row, column, value))
        self._remember(row, column, value)

    def _remember(self, row: int, column: int, value: Value) -> None:
        line = self._copied.get(row)
        if line is None:
            self.rows += [()] * (row - len(self.rows))
            line = self._copied[row] = self.rows[row - 1] = list(self.rows[row - 1])
        if len(line) < column:
            self.width = max(self.width, column)
            line += [""] * (self.width - len(line))
        line[column - 1] = value
