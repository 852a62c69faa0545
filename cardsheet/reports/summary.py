"""A season as a document: what goes into a summary, and in what order."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby

from cardsheet.reports.model import (
    Banner,
    ColumnKind,
    Document,
    Figure,
    Figures,
    Note,
    Section,
    Table,
    TableColumn,
)
from cardsheet.reports.sections import competitions, deals, family, goals, luck, poker, teams
from cardsheet.reports.sections.headlines import headlines
from cardsheet.season import views
from cardsheet.season.model import Season, State
from cardsheet.season.stats.all_time import all_time_records
from cardsheet.season.stats.records import records
from cardsheet.season.stats.statistics import Goals, Played, contested, count_goals
from cardsheet.words import capitalised, listed, plural, sentence

_FEW_TEAMS = 30
_LEFT_OUT = "With so many teams, this leaves out some results and figures. A full summary has them all."

_UNCHOSEN = re.compile(r"League|Cup|[A-Z]{1,2}\d")
"""The names that a competition has when nobody gave it one: ours, or a publisher's code such as E0."""


class Length(Enum):
    """EVERY_FIGURE is for programs: it keeps those that would tell a reader nothing."""

    READABLE = auto()
    FULL = auto()
    EVERY_FIGURE = auto()


def summarise(
    season: Season, name: str, title: str | None = None, length: Length = Length.READABLE
) -> Document:
    """`name` is the workbook's. It is the title if none is given and there are several competitions."""
    sections = [*_soccer(season, length), *poker.sections(season)]
    banner = Banner.PITCH if season.fixtures else Banner.CARD_TABLE
    return Document(title or title_of(season, name), progress_of(season), tuple(sections), banner)


def title_of(season: Season, name: str) -> str:
    """The one competition's name, unless the workbook's `name` says more."""
    shown = [stage.competition for stages in (season.leagues, season.cups) for stage in stages.values()]
    titles = [each.name for each in shown if each.format.parent is None]
    workbook = capitalised(" ".join(name.replace("_", " ").split()))
    if len(titles) != 1 or workbook.startswith(f"{titles[0]} "):  # as Sunday League 3 does
        return workbook
    return workbook if _UNCHOSEN.fullmatch(titles[0]) and workbook != "Season" else titles[0]


def progress_of(season: Season) -> str:
    if not season.fixtures:
        return plural(len(season.evenings), "poker night")
    if not season.played:
        return f"Before kick-off · {matches_played(season)}"
    if season.complete:
        field = plural(len({team.id for f in season.fixtures for team in f.teams}), "team")
        return f"Season review · {field} · {plural(len(season.played), 'match')}"
    return f"The story so far · {matches_played(season)}"


def matches_played(season: Season) -> str:
    due = plural(sum(fixture.state is not State.VOID for fixture in season.fixtures), "match")
    return f"{len(season.played):,} of {due} played" if season.played else f"{due} to play"


def _soccer(season: Season, length: Length) -> Iterator[Section]:
    """Of a crowd of teams, only those with owners have their seasons told one by one."""
    every_figure = length is Length.EVERY_FIGURE
    field = {team for fixture in season.fixtures for team in fixture.teams}
    brief = length is Length.READABLE and len(field) > _FEW_TEAMS
    played = contested(season.fixtures)
    counted = count_goals(played)
    if season.played:
        yield headlines(season, counted, every_figure=every_figure)
    yield from family.sections(season)
    yield from competitions.sections(season, brief=brief)
    if played:
        yield from deals.sections(season, played)
        yield from _records(played, counted)
        yield goals.section(played, counted, every_figure=every_figure)
        if brief:
            yield from teams.sections(season, played, only={team for team in field if team.owner})
        else:
            yield from luck.sections(season, played, every_figure=every_figure)
            yield from teams.sections(season, played, every_figure=every_figure)
    if ever := all_time_records(season):
        broken = [record.label.lower() for record in ever if record.beaten]
        told = f"Broken this season: {listed(broken)}" if broken else ""
        figures = tuple(Figure(record.label, record.best.value, record.detail) for record in ever)
        yield Section("All-time records", (Figures("", figures),), told)
    if finishes := season.facts.finishes.values():
        columns = (
            *competitions.TABLE_COLUMNS,
            TableColumn("Winner", ColumnKind.NAME),
            *(TableColumn(header, minor=True) for header in ("Seasons", "W", "D", "L")),
        )
        all_time = views.all_time_view(finishes)
        tables = [all_time] if every_figure else _by_division(all_time)
        past = views.honours_view(finishes), *tables[: 1 if brief else None], views.trophies_view(finishes)
        yield Section("Earlier seasons", tuple(Table.of(view, *columns) for view in past if view.rows))
    if brief and played:
        yield Section("", (Note(_LEFT_OUT),))


def _by_division(all_time: views.View) -> list[views.View]:
    if all_time.headers[-1] != "Division":
        return [all_time]
    return [
        views.View(f"{all_time.title}: {division}", all_time.headers[:-1], [row[:-1] for row in rows])
        for division, rows in groupby(all_time.rows, lambda row: row[-1])
    ]


def _records(played: list[Played], counted: Goals) -> Iterator[Section]:
    figures = tuple(Figure(mark.label, mark.value, mark.detail) for mark in records(played) if mark.value)
    basis = counted.basis if counted.dealt else "not known, since every result is a plain score"
    note = sentence(f"comebacks, late winners and sendings-off are {basis}") if basis else ""
    if figures:
        yield Section("Records", (Figures("", figures, note),))
