"""Reads a range from Excel, where one odd cell can spoil the answer for all the rest.

On macOS an error cell may be dropped from its row, which shifts the others, and asking for its value may
crash Excel (xlwings issues 1924, 1028 and 1188). Asking for formulas fails if one cell is very long (887).
So an answer counts only if it has the shape that was asked for. Otherwise the range is read in parts.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from cardsheet.store.office.driver import OfficeError, UsedRange, is_formula
from cardsheet.xlsx.refs import CellRange

Rows = list[list[Any]]

_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!")
_LONG_TEXT = 8_000


class RangeReader:
    def __init__(self, range_at: Callable[[list[int]], Any], area: CellRange) -> None:
        """`range_at` gives xlwings' Range for any part of `area`."""
        self._range_at, self._area = range_at, area
        self._shown: Rows = []
        if sys.platform == "darwin":
            with suppress(Exception):  # The check of shapes still holds without this.
                self._shown = _shaped(range_at([*area]).api.string_value.get(), area) or []

    def read(self) -> UsedRange:
        values = _in_parts(self._area, self._values)
        typed = _in_parts(self._area, lambda part: self._formulas(part, values))
        for y, row in enumerate(values):
            for x, value in enumerate(row):
                if value == "":
                    # As a blank, an error would pass for a match that has not been played.
                    texts = (typed[y][x], self._shown[y][x] if self._shown else "")
                    row[x] = next((text for text in texts if str(text).startswith("#")), "")
        entries = [[*map(_entry, *rows)] for rows in zip(typed, values, strict=True)]
        return UsedRange(values, entries)

    def _values(self, part: CellRange) -> Rows | None:
        shown = self._cut(self._shown, part)
        errors = [text in _ERRORS for row in shown for text in row]
        if any(errors):
            return shown if all(errors) else None
        try:
            # On macOS, xlwings fails when it is asked to name the errors in more than one row.
            found = self._range_at([*part]).options(ndim=2, err_to_str=sys.platform != "darwin").value
        except IndexError:  # xlwings' own failure on a row that has lost every cell
            found = []
        if rows := _shaped(found, part):
            return [[_to_wire(cell) for cell in row] for row in rows]
        return (shown or [["#N/A"]]) if _is_one_cell(part) else None

    def _formulas(self, part: CellRange, values: Rows) -> Rows | None:
        own = self._cut(values, part)
        try:
            return _shaped(self._range_at([*part]).formula, part)
        except Exception:
            if not any(isinstance(cell, str) and len(cell) > _LONG_TEXT for row in own for cell in row):
                raise
        return own if _is_one_cell(part) else None

    def _cut(self, rows: Rows, part: CellRange) -> Rows:
        top, left = self._area.top, self._area.left
        return [
            row[part.left - left : part.right - left + 1]
            for row in rows[part.top - top : part.bottom - top + 1]
        ]


def _in_parts(area: CellRange, fetch: Callable[[CellRange], Rows | None]) -> Rows:
    """Halve the area until `fetch` answers. Columns go first, since errors tend to fill one."""
    if rows := fetch(area):
        return rows
    if _is_one_cell(area):
        raise OfficeError(f"Excel would not say what is in cell {area}.", "Close the workbook.")
    if area.left < area.right:
        middle = (area.left + area.right) // 2
        left, right = area._replace(right=middle), area._replace(left=middle + 1)
        return [
            one + other for one, other in zip(_in_parts(left, fetch), _in_parts(right, fetch), strict=True)
        ]
    middle = (area.top + area.bottom) // 2
    return _in_parts(area._replace(bottom=middle), fetch) + _in_parts(area._replace(top=middle + 1), fetch)


def _is_one_cell(area: CellRange) -> bool:
    return (area.top, area.left) == (area.bottom, area.right)


def _shaped(answer: Any, area: CellRange) -> Rows | None:
    """The answer as rows, or None if it has not one cell for each of the area's."""
    cells, width = _flat(answer), len(area.columns)
    if len(cells) != width * (area.bottom - area.top + 1):
        return None
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _flat(nested: Any) -> list[Any]:
    """One cell comes bare, and one row may come as a plain list."""
    return [cell for part in nested for cell in _flat(part)] if isinstance(nested, list | tuple) else [nested]


def _to_wire(cell: Any) -> Any:
    if isinstance(cell, datetime):
        return {"date": cell.replace(tzinfo=None).isoformat()}
    if isinstance(cell, Decimal):
        return float(cell)
    return "" if cell is None else cell


def _entry(typed: Any, value: Any) -> Any:
    if is_formula(typed, value):
        return typed
    return "'" + value if isinstance(value, str) and value else value
