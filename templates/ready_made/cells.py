"""Writing over the cells that the ordinary sheets have planned."""

from __future__ import annotations

from cardsheet.sheets.layout.area import Area
from cardsheet.sheets.layout.formula import Expr
from cardsheet.xlsx.edits import SetCell, Value


def constant(area: Area, key: int, header: str, value: Value) -> None:
    area.canvas.put(area.rows[key], area.column(header), value)


def formula(area: Area, key: int, header: str, content: Expr) -> None:
    area.canvas.put(area.rows[key], area.column(header), "", content.text)


def formulas_so_far(area: Area) -> dict[tuple[int, int], Expr]:
    """By row and column, the last that was planned for each cell."""
    edits = (edit for edit in area.canvas.edits if isinstance(edit, SetCell))
    return {(edit.row, edit.column): Expr(edit.formula_text) for edit in edits if edit.formula}
