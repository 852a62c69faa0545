"""The child process's side of a link to an office program: one JSON request a line, and one reply.

LibreOffice's own Python runs this, so it and calc.py keep to Python 3.8 and its standard library.

On the wire a cell is text, a number, a truth value, {"formula": text}, {"date": ISO text} or
{"days": number}, and an area is [top, left, bottom, right], counted from 1.
"""

from __future__ import annotations

import faulthandler
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

LATE_WRITE_SECONDS = 600
"""How long a write that has begun waits for a program that has stopped answering."""


class OfficeError(Exception):
    """A failure that is worded for the user. The parent process raises it as `Held`."""

    def __init__(self, what: str, hint: str = "", kind: str = "unreachable") -> None:
        """`kind` is the value of a StoreFault, which an older Python cannot import."""
        super().__init__(what)
        self.reply = {"trouble": what, "hint": hint, "kind": kind}


class UsedRange(NamedTuple):
    """A sheet from A1 to the end of its used range."""

    values: list[list[Any]]
    entries: list[list[Any]]
    """What was typed into each cell. A formula's result is no part of it."""


class OpenTable(NamedTuple):
    sheet: str
    name: str
    area: list[int]
    has_totals: bool


class Office(Protocol):
    def find(self, path: str) -> bool:
        """Attach to this workbook, if it is open for editing."""

    def sizes(self) -> dict[str, tuple[int, int]]:
        """Each sheet's rows and columns."""

    def read(self, sheet: str) -> UsedRange: ...

    def entries(self, sheet: str) -> list[list[Any]]: ...

    def write(self, plan: dict[str, Any]) -> None:
        """Make the edits of a plan (see batches.py), or raise with the cells' contents as they were."""

    def save(self) -> None: ...


class OfficeSession:
    """Answers the requests: the `verb` of each names one of these methods."""

    def __init__(self, program: str, make_office: Callable[[], Office]) -> None:
        self._program = program
        self._make_office = make_office
        self._names: list[str] = []
        self._seen: dict[str, list[list[Any]]] = {}

    def start(self) -> None:
        self._office = self._make_office()

    def find(self, path: str) -> bool:
        return self._office.find(path)

    def sizes(self) -> dict[str, tuple[int, int]]:
        sizes = self._office.sizes()
        self._names, self._seen = list(sizes), {}
        return sizes

    def read(self, sheet: str) -> dict[str, Any]:
        grid = self._office.read(sheet)
        self._seen[sheet] = grid.entries
        formula_rows: dict[int, list[int]] = {}
        for row, (entries, values) in enumerate(zip(grid.entries, grid.values), 1):  # noqa: B905
            for column, (entry, value) in enumerate(zip(entries, values), 1):  # noqa: B905
                if is_formula(entry, value):
                    formula_rows.setdefault(column, []).append(row)
        return {"values": grid.values, "formula_rows": list(formula_rows.items())}

    def changed(self, sheets: list[str]) -> bool:
        """Whether anything was typed since these were read. A formula's result may change by itself."""
        if list(self._office.sizes()) != self._names:
            return True
        return any(self._office.entries(name) != self._seen[name] for name in sheets if name in self._seen)

    def write(self, plan: dict[str, Any]) -> None:
        try:
            self._office.write(plan)
        except Exception as error:
            what = f"{self._program} refused the change ({_reason(error)})."
            hint = "Close the workbook, or unprotect the sheet if it is protected."
            raise OfficeError(what, hint, "refused") from error
        try:
            self._office.save()
        except Exception as error:
            what = f"{self._program} took the change but could not save it ({_reason(error)})."
            raise OfficeError(what, "Save the workbook there.", "not-saved") from error


def serve(program: str, make_office: Callable[[], Office]) -> None:
    """Answer requests until the line is closed. Never returns."""
    replies, sys.stdout = sys.stdout, sys.stderr
    session = OfficeSession(program, make_office)
    try:
        for line in sys.stdin:
            request = json.loads(line)
            # If the parent is killed, nobody else would end a call that hangs.
            grace = LATE_WRITE_SECONDS if request["verb"] == "write" else 5
            faulthandler.dump_traceback_later(request["seconds"] + grace, exit=True)
            try:
                reply = {"answer": getattr(session, request["verb"])(**request["arguments"])}
            except OfficeError as error:
                reply = error.reply
            except Exception as error:
                reply = OfficeError(
                    f"{program} could not be reached ({_reason(error)}).", "Close the workbook."
                ).reply
            faulthandler.cancel_dump_traceback_later()
            print(json.dumps(reply), file=replies, flush=True)
    finally:
        # No exit hook may run: the one that xlwings registers kills every Excel that has no window.
        os._exit(0)


def same_file(first: str, second: str) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samefile(first, second)  # noqa: PTH121
    return False


def is_formula(entry: Any, value: Any) -> bool:
    """Text that only looks like a formula is its own value."""
    return isinstance(entry, str) and entry.startswith(("=", "{=")) and entry != value


def overlap(first: list[int], second: list[int]) -> bool:
    return all(first[side] <= second[side + 2] and second[side] <= first[side + 2] for side in (0, 1))


def tables_to_fit(
    fits: list[dict[str, Any]], tables: list[OpenTable]
) -> list[tuple[OpenTable, dict[str, Any] | None]]:
    """The tables to resize or make, lowest first. One to be made comes with its FitTable, as a dictionary."""
    names = {table.name.casefold() for table in tables}
    claimed = {fit["name"].casefold() for fit in fits}
    changes: list[tuple[OpenTable, dict[str, Any] | None]] = []
    for fit in fits:
        area, here = fit["area"], [table for table in tables if table.sheet == fit["sheet"]]
        found = [table for table in here if table.name.casefold() == fit["name"].casefold()]
        found += [t for t in here if t.name.casefold() not in claimed and overlap(t.area, area)]
        if found:
            old = found[0]
            claimed.add(old.name.casefold())
            if old.has_totals and area[2] >= old.area[2]:
                raise OfficeError(f"the totals row on {old.sheet} is in the way")
            if overlap(old.area, area):
                area = [
                    area[0],
                    min(old.area[1], area[1]),
                    max(old.area[2], area[2]),
                    max(old.area[3], area[3]),
                ]
            if area != old.area:
                changes.append((old._replace(area=area), None))
        elif fit["create"]:
            choices = (fit["name"], *(f"{fit['name']}_{n}" for n in range(2, len(names) + 2)))
            name = next(choice for choice in choices if choice.casefold() not in names)
            names.add(name.casefold())
            changes.append((OpenTable(fit["sheet"], name, area, False), fit))
    # One that moves down must have left before the one above it grows.
    return sorted(changes, key=lambda change: -change[0].area[0])


def _reason(error: Exception) -> str:
    return " ".join(str(error).split())[:200] or type(error).__name__
