"""Turns a patch into a plan for a running program, where each call is slow: cells are sent as rectangles."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from cardsheet.xlsx.edits import Edit, FitTable, SetCell, SetColumn, Style, Value
from cardsheet.xlsx.refs import CellRange

_TOKEN = re.compile(
    r"""(?P<text> "(?:[^"]|"")*" | \[(?:[^\[\]]|\[[^\[\]]*\])*\] | \#[A-Z/0]+! )
      | (?P<sheet> '(?:[^']|'')*' | (?<![\w.])[\w.]+ )!
      | (?P<prefix> _xl(?:fn|ws)\. )
      | [,;]""",
    re.VERBOSE,
)


def plan(edits: Sequence[Edit], spell: Callable[[str], str]) -> dict[str, Any]:
    """What a driver's `write` takes. `spell` puts a formula into the program's own syntax."""
    contents: dict[tuple[str, int, int], object] = {}
    styles: dict[tuple[str, int, int], Style] = {}
    for edit in edits:
        if isinstance(edit, SetCell):
            place = edit.sheet, edit.row, edit.column
            contents[place] = (
                {"formula": "=" + spell(edit.formula_text)} if edit.formula else to_wire(edit.value)
            )
            if edit.style:
                styles[place] = edit.style

    # Excel takes formulas and values by different calls, so no rectangle mixes them.
    by_kind, by_style = defaultdict(list), defaultdict(list)
    for (sheet, row, column), cell in contents.items():
        by_kind[sheet, isinstance(cell, dict) and "formula" in cell].append((row, column))
    for (sheet, row, column), style in styles.items():
        by_style[sheet, style].append((row, column))

    def cells_of(sheet: str, area: CellRange) -> list[list[object]]:
        return [[contents[sheet, row, c] for c in area.columns] for row in range(area.top, area.bottom + 1)]

    return {
        "styles": [
            {"sheet": sheet, "areas": list(rectangles(places)), "style": style._asdict()}
            for (sheet, style), places in by_style.items()
        ],
        "blocks": [
            {"sheet": sheet, "area": area, "formulas": formulas, "cells": cells_of(sheet, area)}
            for (sheet, formulas), places in by_kind.items()
            for area in rectangles(places)
        ],
        "columns": [edit._asdict() for edit in edits if isinstance(edit, SetColumn)],
        "tables": [{**edit._asdict(), "area": edit.area} for edit in edits if isinstance(edit, FitTable)],
    }


def rectangles(places: Iterable[tuple[int, int]]) -> Iterator[CellRange]:
    """Cover these (row, column) pairs exactly, each once."""
    free = set(places)
    for top, left in sorted(free):
        if (top, left) not in free:
            continue
        bottom, right = top, left
        while (top, right + 1) in free:
            right += 1
        columns = range(left, right + 1)
        while all((bottom + 1, column) in free for column in columns):
            bottom += 1
        free -= {(row, column) for row in range(top, bottom + 1) for column in columns}
        yield CellRange(top, left, bottom, right)


def for_excel(formula: str) -> str:
    """A file marks newer functions with a prefix that is not typed."""
    return _TOKEN.sub(lambda token: "" if token["prefix"] else token[0], formula)


def for_libreoffice(formula: str) -> str:
    """UNO's spelling, in every language: `SUM('A b'!C:C,{1,2;3,4})` is `SUM($'A b'.C:C;{1;2|3;4})`."""

    def respell(token: re.Match[str]) -> str:
        if sheet := token["sheet"]:
            return f"${sheet}." if sheet.startswith("'") else f"$'{sheet}'."
        return "" if token["prefix"] else {",": ";", ";": "|"}.get(token[0], token[0])

    return _TOKEN.sub(respell, formula)


def to_wire(value: Value) -> object:
    if isinstance(value, date):
        return {"date": value.isoformat()}
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    return {"days": value / timedelta(days=1)} if isinstance(value, timedelta) else value


def from_wire(cell: Value | dict[str, Any]) -> Value:
    """With the types that the same cell has when it is read from a file."""
    if not isinstance(cell, dict):
        return cell
    if "date" in cell:
        moment = datetime.fromisoformat(cell["date"])
        return moment.date() if moment.time() == time.min else moment
    span = timedelta(milliseconds=round(cell["days"] * 86_400_000))
    return (datetime.min + span).time() if span.days == 0 else span
