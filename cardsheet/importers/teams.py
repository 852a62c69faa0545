"""A list of teams, typed on the command line or kept in a file."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardsheet.errors import InputError
from cardsheet.importers.cells import BLANKS, Cell, is_comment, is_total, key, shown, text_of, whole_number
from cardsheet.importers.grid import HEADER_SEARCH, CellGrid, Row, is_spreadsheet, read_grids, split
from cardsheet.importers.problems import Problems
from cardsheet.importers.sizes import most_teams
from cardsheet.importers.text import cleaned, decode, name_of, read_bytes

# In each, the earlier heading wins: with Player and Team side by side, the teams are under Team.
_SURELY_A_HEADING = ("team", "teams", "teamname", "teamnames", "club", "clubs", "clubname", "name", "names")
_NAME = (
    *_SURELY_A_HEADING,
    *("player", "players", "playername", "participant", "participants", "entrant"),
    *("squad", "side", "country", "nation"),
    *("mannschaft", "verein", "equipo", "equipe", "squadra"),
)
_TIER = ("tier", "level", "division", "div")
_POT = ("pot", "seedingpot")
_GROUP = ("group", "grp", "pool")
_ENTERS = ("enters", "entersin", "entryround", "startsin")
_COUNTRY = ("country", "nation", "association")
_HEADINGS = frozenset((*_NAME, *_TIER, *_POT, *_GROUP, *_ENTERS, *_COUNTRY))
_TYPED = "the team list"
_LADDER = ("premierleague", "championship", "leagueone", "leaguetwo", "nationalleague")
_FILE_NAME = r"(?i).*\.(?:txt|text|[ct]sv|tab|xls[xmb]?|ods|json|toml|docx?|rtf|numbers|md|list|dat|pdf)"
_TITLE_WORD = r"(?i)\b(?:league|cup|season|division|tournament|championship|list|draw|liga|export\w*)\b"
_SURELY_A_TITLE = r"(?i):$|\b(?:teams|clubs|players|entrants)\b|\b(?:19|20)\d\d[-/–](?:19|20)?\d\d\b"


@dataclass(frozen=True)
class ListedTeam:
    where: str
    name: str
    tier: int | None = None
    pot: int | None = None
    group: str | None = None
    division: str | None = None
    """The tier as it was written, if that was a name."""
    enters: int | None = None
    country: str = ""


class _Columns(NamedTuple):
    name: int
    tier: int | None = None
    pot: int | None = None
    group: int | None = None
    enters: int | None = None
    country: int | None = None


def read_teams(spec: str | Path, encoding: str | None = None) -> list[ListedTeam]:
    """The teams of a file, or of a list such as "Leeds:2, Everton". Duplicates are left in."""
    if isinstance(spec, str) and not _names_a_file(spec):
        return _every_cell(split(spec.replace("\r", "\n"), _TYPED, (), most_teams()))
    data, name = read_bytes(spec), name_of(spec)
    if is_spreadsheet(data):
        return _from_grid(_choose_sheet(read_grids(data, name, most_teams()), name))
    return _from_grid(split(decode(data, name, encoding), name, _HEADINGS, most_teams()))


def pasted_teams(text: str) -> list[ListedTeam]:
    """The teams in text that is laid out as a file of them would be. It is never taken for a file's name."""
    return _from_grid(split(cleaned(text, _TYPED), _TYPED, _HEADINGS, most_teams()))


def _names_a_file(spec: str) -> bool:
    if spec == "-" or os.path.exists(spec) or re.fullmatch(_FILE_NAME, spec.strip()):  # noqa: PTH110 (never raises)
        return True
    # A list has a separator, so Bodø/Glimt is a team in one; alone, it can only be a path.
    return not re.search(r"[,;|\t\n]", spec) and bool(re.search(r"[/\\]|\w\.[a-z]{2,4}$", spec))


def _every_cell(grid: CellGrid) -> list[ListedTeam]:
    cells = [cell for row in grid.rows for cell in row.filled]
    most_teams().check(len(cells), grid.place)
    return [_team(f"{grid.place}, team {number}", *_with_tier(cell)) for number, cell in enumerate(cells, 1)]


def _choose_sheet(grids: Sequence[CellGrid], name: str) -> CellGrid:
    used = [grid for grid in grids if grid.rows]
    named = [grid for grid in used if key(grid.sheet) in _NAME]
    likely = named or [grid for grid in used if _header(grid)] or used
    if len(likely) > 1:
        raise InputError(
            f"several sheets may hold the teams ({', '.join(grid.sheet for grid in likely)}).",
            'Name the one that you mean "Teams".',
            where=name,
        )
    return likely[0] if likely else CellGrid(name, ())


def _header(grid: CellGrid) -> Row | None:
    """The row with most headings, so that a title that says only "Teams" is not taken for it."""
    rows = [row for row in grid.rows[:HEADER_SEARCH] if _columns(row)]
    header = max(rows, key=lambda row: sum(key(cell) in _HEADINGS for cell in row.cells), default=None)
    if header is None:
        return None
    above = [row for row in grid.rows[: grid.rows.index(header)] if not _is_remark(row)]
    # Far down a plain list, or at its end, "Nation" or "Squad" is a team, and those above it are too.
    follows_names = header.is_lone_cell and _title_length([*above, header]) < len(above)
    is_sure = len(above) <= 4 and header is not grid.rows[-1] and key(header.first) in _SURELY_A_HEADING
    return None if follows_names and not is_sure else header


def _columns(header: Row) -> _Columns | None:
    keys = [key(re.sub(r"\(.*\)$", "", str(cell))) for cell in header.cells]
    name, tier, pot, group, enters, country = (
        next((keys.index(heading) for heading in headings if heading in keys), None)
        for headings in (_NAME, _TIER, _POT, _GROUP, _ENTERS, _COUNTRY)
    )
    return (
        None
        if name is None
        else _Columns(name, tier, pot, group, enters, None if country == name else country)
    )


def _from_grid(grid: CellGrid) -> list[ListedTeam]:
    """Under a header a cell is a name as it stands. In a plain list, # starts a comment and :2 is a tier."""
    grid.check_length(most_teams())
    header = _header(grid)
    headed = _columns(header) if header and not _is_title(header) else None
    rows = _body(grid, header, headed)
    columns = headed if header and not header.is_lone_cell else None
    if columns is None and len(rows) == 1 and (not headed or not rows[0].is_lone_cell):
        return _every_cell(CellGrid(grid.name, tuple(rows), grid.sheet))
    columns = columns or _guess_columns(grid, rows)
    names = _without_list_marks([row.cell(columns.name) for row in rows])
    teams, problems = [], Problems(grid.place)
    for row, name in zip(rows, names, strict=True):
        tier, *details = map(row.cell, columns[1:])
        if not headed and tier == "":
            name, tier = _with_tier(name)
        try:
            teams.append(_team(grid.where(row), name, tier, *details))
        except InputError as error:
            problems.add(error, grid.where(row))
    problems.raise_any()
    return teams


def _body(grid: CellGrid, header: Row | None, headed: _Columns | None) -> list[Row]:
    """The rows that hold teams."""

    def is_team(row: Row) -> bool:
        if header and row.cells == header.cells:
            return False
        return (headed is not None and row.cell(headed.name) != "") or not _is_remark(row)

    rows = list(filter(is_team, grid.rows[grid.rows.index(header) + 1 if header else 0 :]))
    if rows and is_total(rows[-1].first) and not rows[-1].is_lone_cell:
        del rows[-1]
    if header is None:
        rows = rows[_title_length(rows) :]
    if not rows:
        raise InputError("it has no teams in it.", "Put one name on each line.", where=grid.place)
    most_teams().check(len(rows), grid.place)
    return rows


def _is_title(header: Row) -> bool:
    """`Teams:`, `# Teams` or an underlined `Teams` heads a plain list, not a column."""
    text = str(header.cells[0])
    return len(header.cells) == 1 and (header.underlined or text.endswith(":") or text.startswith("#"))


def _is_remark(row: Row) -> bool:
    """`#1 Fans` is a team."""
    return is_comment(row.first) and not str(row.first)[1:2].isdigit()


def _title_length(rows: Sequence[Row]) -> int:
    """With no header, only a gap above columns or its own words make a row a title, and not a team."""
    start = next((at for at, row in enumerate(rows) if not row.is_lone_cell), 0)
    in_columns = all(not row.is_lone_cell for row in rows[start:]) and len(rows) > start + 1
    if 0 < start <= 3 and in_columns and rows[start].number > rows[start - 1].number + 1:
        return start
    length = 0
    for at, row in enumerate(rows[: min(3, len(rows) - 1)]):
        text, below = str(row.first), rows[at + 1]
        set_off = below.number > row.number + 1 or not below.is_lone_cell
        if not row.is_lone_cell:
            break
        if re.search(_SURELY_A_TITLE, text) or (set_off and re.search(_TITLE_WORD, text)):
            length = at + 1
        elif not re.search(_TITLE_WORD, text):
            break
    return length


def _guess_columns(grid: CellGrid, rows: Sequence[Row]) -> _Columns:
    """With no header: perhaps a running number, the name, numbers for tier and pot, a letter for group."""

    def every(column: int, test: Callable[[str], object]) -> bool:
        return all(test(str(cell)) for row in rows if (cell := row.cell(column)) != "")

    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell != ""})
    if len(used) > 1 and [whole_number(str(row.cell(used[0]))) for row in rows] == [*range(1, len(rows) + 1)]:
        del used[0]
    name, *rest = used
    numbers = [
        at for at in rest if every(at, lambda text: whole_number(text) is not None or key(text) in _LADDER)
    ]
    groups = [at for at in rest if every(at, re.compile(r"(?i)group \w+|[a-z]").fullmatch)]
    if unknown := [at for at in rest if at not in numbers[:2] + groups[:1]]:
        row = next(row for row in rows if row.cell(unknown[0]) != "")
        raise InputError(
            f"cardsheet cannot tell what {shown(row.cell(unknown[0]))} is, beside {shown(row.cell(name))}.",
            "Put one team on each line, in quotation marks if its name has a comma, "
            "or head the columns Team, Tier, Pot and Group.",
            where=grid.where(row),
        )
    tier, pot = [*numbers, None, None][:2]
    return _Columns(name, tier, pot, groups[0] if groups else None)


def _without_list_marks(names: list[Cell]) -> list[Cell]:
    """Numbers go only if they count up from 1, because of 1. FC Köln."""
    for mark in (r"{}[.)] ", r"[-*•] "):
        found = [re.match(mark.format(number), str(name)) for number, name in enumerate(names, 1)]
        if len(names) > 1 and all(found):
            return [match.string[match.end() :] for match in found if match]
    return names


def _with_tier(cell: Cell) -> tuple[Cell, Cell]:
    """The name and the tier in `Leeds:2`."""
    found = re.fullmatch(r"(.*?) ?: ?(-?\d{1,2})", cell) if isinstance(cell, str) else None
    return (found[1], found[2]) if found else (cell, "")


def _team(
    where: str,
    name: Cell,
    tier: Cell = "",
    pot: Cell = "",
    group: Cell = "",
    enters: Cell = "",
    country: Cell = "",
) -> ListedTeam:
    name = text_of(name, "a team's name")
    if not name:
        raise InputError("the team has no name.", "Type one, or remove it.", where=where)
    group = re.sub(r"(?i)^group ", "", text_of(group, "a group"))
    return ListedTeam(
        where,
        name,
        _LADDER.index(key(tier)) + 1 if key(tier) in _LADDER else _rank(tier, "tier", where),
        _rank(pot, "pot", where),
        (group.upper() if len(group) == 1 else group) or None,
        tier.strip() if isinstance(tier, str) and key(tier) in _LADDER else None,
        _rank(enters, "round", where),
        "" if key(country) in BLANKS else text_of(country, "a country"),
    )


def _rank(cell: Cell, what: str, where: str) -> int | None:
    text = text_of(cell, f"a {what}")
    if key(text) in BLANKS:
        return None
    number = whole_number(
        re.sub(r"(?i)tier|level|division|div\.?|pot|round|^r|(?<=\d)(?:st|nd|rd|th)| ", "", text)
    )
    if not number:
        raise InputError(
            f"{shown(text)} is not a {what}.",
            f"Number the {what}s from 1, the {'first' if what == 'round' else 'top'}.",
            where=where,
        )
    return number
