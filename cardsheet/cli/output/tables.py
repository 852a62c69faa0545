"""Titled tables in the terminal: readable at 80 columns, and with no colour at all."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from cardsheet.cli.output.printing import harmless, say
from cardsheet.season.model import Zone
from cardsheet.season.views import Cell, View

# Only the terminal's own colours, which its theme keeps readable on a light or a dark background.
ZONES = {
    Zone.CHAMPION: ("*", "bold"),
    Zone.PROMOTION: ("+", "green"),
    Zone.THROUGH: ("+", "green"),
    Zone.PLAY_OFF: ("~", "cyan"),
    Zone.MAYBE_THROUGH: ("~", "cyan"),
    Zone.RELEGATION: ("-", "red"),
}
_FORM = {"W": "green", "L": "red"}


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def show(views: Iterable[View]) -> None:
    screen = console() if sys.stdout.isatty() else None
    for at, view in enumerate(views):
        lines = table_lines(view, screen.width if screen else 200)
        text = Text("\n").join([Text(), *lines] if at else lines)
        if screen:
            screen.print(text)
        else:
            say(text.plain)


def table_lines(view: View, width: int) -> list[Text]:
    """Empty columns are dropped, and a last column that does not fit goes under the table as notes."""
    rows = [
        [_text(header, cell) for header, cell in zip(view.headers, row, strict=True)] for row in view.rows
    ]
    used = [at for at in range(len(view.headers)) if any(row[at] for row in rows)]
    widths = {
        at: max(cell_len(text) for text in (view.headers[at], *(row[at] for row in rows))) for at in used
    }
    notes: list[Text] = []
    if (
        view.headers[-1] == "Note"
        and rows
        and len(view.headers) - 1 in used
        and sum(widths.values()) + 2 * len(used) > width
    ):
        used.pop()
        notes = [
            Text(f"  {row[1] if view.zones else row[0]}: {row[-1]}", "italic") for row in rows if row[-1]
        ]
    gap = "  " if sum(widths[at] + 2 for at in used) <= width else " "
    numeric = {at for at in used if all(isinstance(row[at], int) or row[at] == "" for row in view.rows)}

    def laid_out(cells: Sequence[str], mark: str, style: str) -> Text:
        line = Text(f"{mark} " if view.zones else "")
        for at in used:
            room = " " * (widths[at] - cell_len(cells[at]))
            header = view.headers[at]
            right = at in numeric or (header == "Home" and "Score" in view.headers)
            lead = room if right else room[: len(room) // 2] if header == "Score" else ""
            line.append(lead)
            for part in cells[at] if header == "Form" and cells[at] != header else [cells[at]]:
                line.append(part, _FORM.get(part, "") if header == "Form" and len(part) == 1 else style)
            line.append(room[len(lead) :] + gap)
        line.rstrip()
        return line

    marks = [ZONES[zone] if zone else (" ", "") for zone in view.zones or [None] * len(rows)]
    body = [laid_out(row, *mark) for row, mark in zip(rows, marks, strict=True)]
    key = "   ".join(f"{ZONES[zone][0]} {zone}" for zone in dict.fromkeys(view.zones) if zone)
    heading = [laid_out(view.headers, " ", "underline")] if rows else []
    legend = [Text(f"  {key}")] if key else []
    return [Text(harmless(view.title), "bold"), *heading, *body, *legend, *notes]


def _text(header: str, cell: Cell) -> str:
    return f"{cell:+}" if header == "GD" and isinstance(cell, int) and cell else harmless(str(cell))
