"""The columns of a file of deals that say which match a row is for. Each is either read or refused."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from cardsheet.errors import InputError
from cardsheet.importers.cells import Cell, shown, text_of, whole_number
from cardsheet.importers.dates import possible_dates
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.headings import SPELLINGS, Field, heading_key
from cardsheet.importers.grid import CellGrid, Row
from cardsheet.xlsx.refs import letters


class Placing(NamedTuple):
    """What a row says about its match. A row that says nothing is for the next one."""

    match: int | None = None
    competition: str = ""
    round: str = ""
    dates: tuple[dt.date, ...] | None = None
    """What its Date cell could mean: two dates for 03/08/2024, and none for "Boxing Day"."""


class _Says(StrEnum):
    MATCH = "match"
    COMPETITION = "competition"
    ROUND = "round"
    DATE = "date"


_NUMBER = r"(?:no|nr|num|number|id)"
_HEADINGS = {
    _Says.MATCH: rf"(?:match|game|fixture|tie|spiel|partido|partita){_NUMBER}?|matches|games|fixtures",
    _Says.COMPETITION: "|".join([*SPELLINGS[Field.COMPETITION].split(), "cup", "pool", "grp"]),
    _Says.ROUND: "|".join(SPELLINGS[Field.ROUND].split()),
    _Says.DATE: "|".join(SPELLINGS[Field.DATE].split()),
}
_TEAMS = frozenset(f"{SPELLINGS[Field.HOME]} {SPELLINGS[Field.AWAY]} team teams opponent opponents".split())
_MATCH_NUMBER = r"(?i)(?:match|game|m|no\.?)? ?#? ?(\d[\d.,e+]{0,15})"


class PlacingColumns:
    def __init__(self, grid: CellGrid, header: Row | None, body: Sequence[Row]) -> None:
        """A column with nothing under its heading says nothing, and is passed over."""
        self._columns: dict[_Says, int] = {}
        if header is None:
            return
        where = grid.where(header)
        body = [row for row in body if not re.match(r"#(?! ?\d+$)", str(row.first))]
        used = {at for row in body for at, cell in enumerate(row.cells) if cell != ""}
        keys = {at: heading_key(cell) for at, cell in enumerate(header.cells) if at in used}
        if _TEAMS.intersection(keys.values()):
            raise _names_the_teams().at(where)
        for says, pattern in _HEADINGS.items():
            found = [at for at, heading in keys.items() if re.fullmatch(pattern, heading)]
            if len(found) > 1:
                what = f"columns {letters(found[0] + 1)} and {letters(found[1] + 1)} both name the {says}."
                raise InputError(what, "Remove one of them.", where=where)
            if found:
                self._columns[says] = found[0]
        for at, heading in keys.items():
            if header.cells[at] == "#" or re.fullmatch(_NUMBER, heading):
                self._take_unless_counting(at, body)
        for at, heading in keys.items():
            several_seasons = heading == "season" and len({row.cell(at) for row in body} - {""}) > 1
            if several_seasons or (heading == "leg" and not self.by_number):
                what = f"cardsheet cannot place a deal by its {heading}."
                raise InputError(what, "Remove that column, and give each row a Match number.", where=where)

    @property
    def by_number(self) -> bool:
        return _Says.MATCH in self._columns

    def is_numbered(self, row: Row) -> bool:
        """`#3` under Match is a number, and no comment."""
        return _match_number(row.cell(self._columns.get(_Says.MATCH))) is not None

    def read(self, row: Row) -> Placing:
        if not self._columns:
            return Placing()
        date = row.cell(self._columns.get(_Says.DATE))
        return Placing(
            self._match(row),
            self._text(row, _Says.COMPETITION),
            self._text(row, _Says.ROUND),
            None if date == "" else possible_dates(date),
        )

    def _take_unless_counting(self, column: int, body: Sequence[Row]) -> None:
        """A column headed only # or No. holds match numbers, unless it just counts the rows from 1."""
        numbers = [number for row in body if (number := _match_number(row.cell(column))) is not None]
        if numbers != [*range(1, len(numbers) + 1)]:
            self._columns.setdefault(_Says.MATCH, column)

    def _match(self, row: Row) -> int | None:
        text = self._text(row, _Says.MATCH)
        number = _match_number(text)
        if number is None and re.search(r"(?i)\S (?:vs?\.?|[-–]) \S", text):
            raise _names_the_teams()
        if number is None and self.by_number:
            what = f"{shown(text)} is not a match's number." if text else "this row has no match number."
            raise InputError(what, "Give the number that the match has in the workbook.")
        return number

    def _text(self, row: Row, says: _Says) -> str:
        text = text_of(row.cell(self._columns.get(says)), f"a {says}")
        if not text and says in self._columns and not self.by_number:
            raise InputError(f"this row has no {says}, though others do.", "Fill it in.")
        return text


def _match_number(cell: Cell) -> int | None:
    found = re.fullmatch(_MATCH_NUMBER, str(cell))
    # 1,234 may be a thousand and more, which whole_number would read as a fraction.
    return whole_number(re.sub(r"^(\d\d?),(\d{3})$", r"\1\2", found[1])) if found else None


def _names_the_teams() -> InputError:
    return InputError(
        "this file names the teams, but deals go by match number or to the next fixtures, whoever plays.",
        "Import it as a list of fixtures.",
        kind=ImportFault.FIXTURES_AS_DEALS,
    )
