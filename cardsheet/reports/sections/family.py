"""The family standings: the people round the table, by their teams' results."""

from __future__ import annotations

from collections.abc import Iterator

from cardsheet.reports.model import Cell, ColumnKind, Section, Table, TableColumn
from cardsheet.season import owners
from cardsheet.season.model import Season

TITLE = "The family"
_MOST_IN_A_RECAP = 12
_OWNER, _POINTS = TableColumn("Owner", ColumnKind.NAME), TableColumn("Pts", ColumnKind.TOTAL)
_COLUMNS = (
    _OWNER,
    _POINTS,
    TableColumn("Teams", ColumnKind.REMARK, minor=True),
    TableColumn("A match"),
    *(TableColumn(header, minor=True) for header in ("W", "D", "L", "Trophies")),
)


def tables(season: Season) -> list[Table]:
    """This season's standings, and those of every season together once there has been another."""
    found = []
    if owners.standings(season):
        found.append(Table.of(owners.standings_view(season)._replace(title=""), *_COLUMNS, note=owners.RULE))
    if season.facts.owner_finishes:
        found.append(Table.of(owners.all_time_view(season), *_COLUMNS))
    return found


def sections(season: Season) -> Iterator[Section]:
    if blocks := tables(season):
        yield Section(TITLE, tuple(blocks))


def for_recap(before: Season, then: Season) -> Iterator[Section]:
    """With the places and the points that each person has just gained."""
    earlier = {line.owner: line for line in owners.standings(before)}
    started = any(line.played for line in earlier.values())
    rows: list[tuple[Cell, ...]] = [
        (
            line.position,
            earlier[line.owner].position - line.position if started else 0,
            line.owner,
            line.played,
            line.points - earlier[line.owner].points,
            line.points,
        )
        for line in owners.standings(then)[:_MOST_IN_A_RECAP]
    ]
    move = TableColumn("", ColumnKind.MOVE, minor=not any(row[1] for row in rows))
    gained = TableColumn("Gained", ColumnKind.SIGNED)
    columns = (TableColumn("Pos"), move, _OWNER, TableColumn("P"), gained, _POINTS)
    if rows:
        yield Section(TITLE, (Table("", columns, tuple(rows)),), owners.POINTS)
