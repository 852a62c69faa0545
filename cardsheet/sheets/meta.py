"""The hidden sheet: the format version, and whatever no other cell shows.

A key is in column A and its value in column B. They are part of the file format.

    format                  the format version
    id                      tells this workbook's queue from that of another of the same name
    place                   a checksum of its path, so that a queue which is left behind can be found
    sheet ROLE              what each of our sheets is called
    other sheets            the user's own sheets, so that a copy of one of ours is never taken for it
    sheets hidden           there if ours are all kept out of sight
    link PIECE              as JSON, the user's own sheet that is kept up to date, and its rows as last seen
    team N, competition N   as JSON, each as last seen, with a competition's format, the rules in force, the
                            tiers that its handicaps came from, and whether it is split or closed
    owner-finish N          as JSON, how one person finished an earlier season
    ready-made              how many names there is room for, while the fixtures still follow from Teams
    summary rows hidden     a ready-made workbook's, until cardsheet has filled them in
    pairs N                 the teams of league matches, whose names on Matches are formulas
    tie N                   as JSON, match N's place in a bracket
    listed N, played N      the last of a run of matches, or played matches, that starts at N, so that a
                            deleted row is noticed
    old-reading N           match N's cards, if format 1's favour-stronger scores them
    step N.PIECE            as JSON, one change that undo can take back, in pieces that fit a cell
    undone N.PIECE          the same, for a change that was undone lately and can be put back
    landed                  the queued changes that recent saves took in
    player N, poker-rules N                poker's names and sets of rules
    poker-winnings N, poker-rows SHEET     its money and row counts, as last written
    checksum AREA, print ROLE              the layout that an area's formulas and looks were written for
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from cardsheet.errors import WorkbookError
from cardsheet.sheets.faults import SheetFault
from cardsheet.sheets.layout.canvas import Canvas, joined
from cardsheet.sheets.layout.spec import MARK, SheetSpec
from cardsheet.xlsx.edits import Cells

T = TypeVar("T")
FORMAT = 3
SHEET = SheetSpec("meta", "_cardsheet", hidden=True)
_HEADER = MARK + SHEET.role
_PIECE = 8_000
"""Well under what a cell holds, and what Excel accepts from another program at one go."""


def pieces(text: str) -> list[str]:
    return [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)]


def damaged(what: str) -> WorkbookError:
    return WorkbookError(what, "Go back to a backup.", kind=SheetFault.DAMAGED_SHEET)


class Meta:
    """Keys are `section name`. Change `values` freely; `save` writes the difference."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._rows = {joined(line[0]): row for row, line in enumerate(canvas.rows, 1) if line[0] != ""}
        self.values = {key: joined(canvas.value(row, 2)) for key, row in self._rows.items()}
        self.format = FORMAT
        """The format that the workbook was read in. It is always saved in the latest."""

    @classmethod
    def find(cls, cells: Cells, name: str) -> Meta | None:
        for sheet in sorted(cells.sheet_names, key=len):  # ours before any "_cardsheet (2)"
            meta = cls(Canvas(sheet, cells)) if sheet.casefold().startswith(SHEET.name) else None
            if meta and meta.values.get(_HEADER):
                meta.format = meta._read_format(name)
                return meta
        return None

    def section(self, section: str) -> dict[str, str]:
        prefix = section + " "
        return {key[len(prefix) :]: value for key, value in self.values.items() if key.startswith(prefix)}

    def replace_section(self, section: str, values: Mapping[str, str]) -> None:
        for name in self.section(section).keys() - values.keys():
            del self.values[f"{section} {name}"]
        self.values |= {f"{section} {name}": value for name, value in values.items()}

    def records(self, section: str, kind: type[T]) -> dict[int, T]:
        decoder = msgspec.json.Decoder(kind)
        try:
            return {int(key): decoder.decode(text) for key, text in self.section(section).items()}
        except (ValueError, msgspec.MsgspecError):
            raise damaged(f"the hidden sheet {self.canvas.name} has been altered.") from None

    def replace_records(self, section: str, records: Mapping[int, object]) -> None:
        self.replace_section(
            section, {str(key): msgspec.json.encode(r).decode() for key, r in records.items()}
        )

    def save(self) -> None:
        stamp = {_HEADER: "Please leave this sheet to cardsheet.", "format": str(FORMAT)}
        values = stamp | self.values | stamp  # a new sheet has these two at the top
        spare = sorted((row for key, row in self._rows.items() if key not in values), reverse=True)
        for row in spare:
            self.canvas.put(row, 1, "")
            self.canvas.put(row, 2, "")
        last = self.canvas.last_used_row()
        for key, value in values.items():
            if key not in self._rows:
                self._rows[key] = last = last + 1
                self.canvas.put(last, 1, key)
            if joined(self.canvas.value(self._rows[key], 2)) != value:
                self.canvas.put(self._rows[key], 2, value)

    def _read_format(self, name: str) -> int:
        version = self.values.get("format", "")
        if not (version.isascii() and version.isdecimal() and len(version) < 9):
            raise damaged(f"the hidden sheet {self.canvas.name} has lost its format version.").at(name)
        if int(version) > FORMAT:
            raise WorkbookError(
                f"it is in format {version}, from a newer cardsheet; this one reads up to {FORMAT}.",
                "Upgrade cardsheet to use it.",
                where=name,
            )
        return int(version)
