"""Final tables of earlier seasons: a line for each team, and no matches."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from cardsheet.errors import InputError
from cardsheet.importers.cells import DASHES, is_comment, is_total, key, shown, text_of, whole_number
from cardsheet.importers.grid import HEADER_SEARCH, CellGrid, Row, is_spreadsheet, read_grids, split
from cardsheet.importers.problems import Problems
from cardsheet.importers.sizes import most_matches
from cardsheet.importers.text import decode, name_of, read_bytes

_SPELLINGS = {
    "team": "team club name side teams mannschaft verein equipo equipe squadra ploeg",
    "points": "pts points pt pkt punkte puntos punti punten",
    "position": "pos position place rank platz",
    "season": "season year saison temporada",
    "competition": "competition league division div",
    "won": "w won wins s",
    "drawn": "d drawn draws u t",
    "lost": "l lost losses n",
    "goals_for": "gf f for goalsfor scored",
    "goals_against": "ga a against goalsagainst conceded",
    "goals": "goals tore",
}
_FIELDS = {heading: field for field, headings in _SPELLINGS.items() for heading in headings.split()}
_SEASON = r"\d{4}(?:[-/–]\d{2,4})?|\b\d\d[-/–]\d\d\b"
_FIGURES = ("won", "drawn", "lost", "goals_for", "goals_against", "points")


class TableLine(NamedTuple):
    """`figures` are those of `_FIGURES`, with 0 where the file has none."""

    season: str
    competition: str
    team: str
    position: int
    figures: tuple[int, ...]


def read_tables(path: Path, sheet: str | None = None, encoding: str | None = None) -> list[TableLine]:
    """Empty if the file has none. A season is named in a column, above its table, or by its sheet."""
    data, name = read_bytes(path), name_of(path)
    if is_spreadsheet(data):
        grids = read_grids(data, name, most_matches(), sheet)
    else:
        grids = [split(decode(data, name, encoding), name, _FIELDS, most_matches())]
    tabled = [grid for grid in grids if any(map(_columns, grid.rows[:HEADER_SEARCH]))]
    return [line for grid in tabled for line in _lines(grid, grid.sheet if len(tabled) > 1 else "")]


def _columns(row: Row) -> dict[str, list[int]]:
    """Empty unless the row is a table's header. Older tables have W, D and L twice, for home and away."""
    columns: dict[str, list[int]] = {}
    for at, cell in enumerate(row.cells):
        if field := _FIELDS.get(key(cell)):
            columns.setdefault(field, []).append(at)
    return columns if columns.keys() >= {"team", "points"} else {}


def _lines(grid: CellGrid, season: str) -> Iterator[TableLine]:
    grid.check_length(most_matches())
    problems = Problems(grid.place)
    columns: Mapping[str, list[int]] = {}
    last: TableLine | None = None
    for row in grid.rows:
        if header := _columns(row):
            columns = header
        elif row.is_lone_cell:
            season = found[0] if (found := re.search(_SEASON, str(row.first))) else season
        elif columns and not (is_comment(row.first) or is_total(row.first)):
            try:
                yield (last := _line(row, columns, season, last))
            except InputError as error:
                problems.add(error, grid.where(row))
    problems.raise_any()


def _line(row: Row, columns: Mapping[str, list[int]], season: str, last: TableLine | None) -> TableLine:
    def text(field: str) -> str:
        return text_of(row.cell(columns[field][0]), f"a {field}") if field in columns else ""

    if not text("team"):
        raise InputError("this line of the table has no team.", "Fill it in, or remove the row.")
    season = text("season") or (last.season if last and "season" in columns else season)
    if "season" in columns and not season:
        raise InputError("this line of the table has no season.", "Fill it in.")
    competition = text("competition") or (last.competition if last else "")
    figures = {field: _total([str(row.cell(at)) for at in columns.get(field, ())]) for field in _FIGURES}
    if found := re.fullmatch(rf"(\d+) ?[{DASHES}:] ?(\d+)", text("goals")):
        figures |= {"goals_for": int(found[1]), "goals_against": int(found[2])}
    above = last.position if last and (last.season, last.competition) == (season, competition) else 0
    position = _total([re.sub(r"(?:st|nd|rd|th|\.|=)$|^=", "", text("position"))]) or above + 1
    team = re.sub(r" ?(?:\([CPRQ]\)|[*†]+)$", "", text("team"))
    return TableLine(season, competition, team, position, tuple(figures.values()))


def _total(texts: list[str]) -> int:
    """Of a figure for home matches and one for away matches; a third is their total already."""
    numbers = []
    for text in (text.rstrip("*†") or "0" for text in texts):
        number = whole_number(text.lstrip(DASHES))
        if number is None:
            raise InputError(
                f"{shown(text)} is not a number that a table could hold.", "Type a whole number."
            )
        numbers.append(-number if text[0] in DASHES else number)
    return max(numbers) if len(numbers) > 2 else sum(numbers)
