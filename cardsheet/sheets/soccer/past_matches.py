"""The hidden sheet of earlier seasons' matches, which a save passes over unless they have changed.

Under its first row, column A says which `PastSeason` it is, and B has its JSON, in pieces that fit a cell.
"""

from __future__ import annotations

from collections.abc import Mapping

import msgspec

from cardsheet.season import past
from cardsheet.season.facts import PastSeason
from cardsheet.sheets.layout.canvas import joined
from cardsheet.sheets.layout.roster import Roster
from cardsheet.sheets.layout.spec import MARK, SheetSpec
from cardsheet.sheets.meta import damaged, pieces
from cardsheet.sheets.workbook import Workbook

SHEET = SheetSpec("past", "_seasons", hidden=True)


def read(book: Workbook, teams: Roster) -> dict[int, PastSeason]:
    """A team that has been renamed on Teams has its new name here too."""
    if not book.has_had(SHEET):
        return {}
    canvas = book.facts_sheet(SHEET)
    texts: dict[str, list[str]] = {}
    for row in range(2, canvas.last_used_row() + 1):
        texts.setdefault(joined(canvas.value(row, 1)), []).append(joined(canvas.value(row, 2)))
    try:
        seasons = [msgspec.json.decode("".join(text), type=PastSeason) for text in texts.values()]
    except msgspec.MsgspecError:
        raise damaged(f"the hidden sheet {canvas.name} has been altered.").at(book.name) from None
    return {season.id: season for season in past.renamed(seasons, "teams", teams.current_name)}


def write(book: Workbook, seasons: Mapping[int, PastSeason]) -> None:
    if not (seasons or book.has_had(SHEET)):
        return
    canvas = book.facts_sheet(SHEET)
    lines = [(MARK + SHEET.role, "Please leave this sheet to cardsheet.")]
    for key, season in sorted(seasons.items()):
        lines += [(f"season {key}", piece) for piece in pieces(msgspec.json.encode(season).decode())]
    lines += [("", "")] * (canvas.last_used_row() - len(lines))
    for row, line in enumerate(lines, 1):
        for column, text in enumerate(line, 1):
            if joined(canvas.value(row, column)) != text:
                canvas.put(row, column, text)
