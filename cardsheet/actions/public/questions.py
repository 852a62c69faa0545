"""The API that changes no workbook: scores, tables, chances, summaries and photographs."""

from __future__ import annotations

import datetime as dt
from pathlib import Path
from typing import Literal

from cardsheet.actions import chances, pipeline, query
from cardsheet.actions.chances import ForecastRow, Odds
from cardsheet.actions.photo import Photo, as_photo, read_file
from cardsheet.actions.public import rows
from cardsheet.actions.public.arguments import File, Rules, spelled
from cardsheet.actions.public.remedies import with_remedies
from cardsheet.actions.public.rows import MatchRow, MeetingRow, OwnerRow, Score, TableRow
from cardsheet.errors import InputError
from cardsheet.season.model import Season


def score(
    cards: str,
    *,
    neutral: bool = False,
    tiers: tuple[int, int] | None = None,
    cup: bool = False,
    rules: Rules | None = None,
) -> Score:
    """Score a deal, finished or not. `tiers` are the home side's and the away side's."""
    under = query.conditions(neutral=neutral, tiers=tiers, cup=cup, rules=spelled(rules))
    return rows.score_of(query.score(cards, under))


def odds(
    cards: str = "",
    *,
    neutral: bool = False,
    tiers: tuple[int, int] | None = None,
    cup: bool = False,
    rules: Rules | None = None,
) -> Odds:
    """A match's exact chances, after any cards that have been dealt."""
    return chances.odds(cards, neutral=neutral, tiers=tiers, cup=cup, rules=spelled(rules))


@with_remedies
def check(book: File) -> list[InputError]:
    """Every problem in the workbook. Each one's `where` is its cell."""
    return pipeline.read(Path(book)).problems


@with_remedies
def fixtures(
    book: File, *, competition: str | None = None, team: str | None = None, owner: str | None = None
) -> list[MatchRow]:
    """Every match, in playing order."""
    return [
        rows.match_row(each)
        for each in query.fixtures(_season(book), competition=competition, team=team, owner=owner)
    ]


@with_remedies
def table(
    book: File,
    *,
    competition: str | None = None,
    side: Literal["both", "home", "away"] = "both",
    after_round: int | None = None,
) -> list[TableRow]:
    """The lines of every league table, one table after another."""
    leagues = query.tables(_season(book), competition=competition, side=side, after_round=after_round)
    return [row for league in leagues for row in rows.table_rows(league)]


@with_remedies
def meetings(book: File, team: str, other: str) -> list[MeetingRow]:
    """Every match between two teams, in every season that the workbook remembers, oldest first."""
    found, _ = query.meetings(_season(book), Path(book), team, other)
    return list(map(rows.meeting_row, found))


@with_remedies
def owners(book: File) -> list[OwnerRow]:
    """The family standings, best first."""
    return rows.owner_rows(_season(book))


@with_remedies
def forecast(
    book: File, *, runs: int = chances.RUNS, seed: int = chances.SEED, competition: str | None = None
) -> list[ForecastRow]:
    """Each team's chances, from playing out the rest of the season `runs` times."""
    return chances.forecast(_season(book), runs=runs, seed=seed, competition=competition)


@with_remedies
def export(
    book: File,
    out: File,
    *,
    title: str | None = None,
    wall_chart: bool = False,
    score_sheets: bool = False,
    font: File | None = None,
    round: int | str | None = None,
    day: dt.date | str | None = None,
    match: int | None = None,
    competition: str | None = None,
    night: int | None = None,
    rules_card: bool = False,
    full: bool = False,
) -> list[str]:
    """Write a summary in the format that `out` ends in. Returns warnings, such as the workbook's problems.

    Any format can be of one `competition`, and of a `round`, a `day` or a `match`. Otherwise a .png is of
    the latest evening. `full` leaves nothing out of a large season. `night` and `rules_card` are for poker.
    """
    from cardsheet.actions.export import ExportOptions, write
    from cardsheet.reports.occasion import Scope

    scope = Scope(None if round is None else str(round), str(day) if day else None, match, competition)
    typeface = Path(font) if font else None
    options = ExportOptions(
        title, None, wall_chart, score_sheets, typeface, None, scope, night, rules_card, full=full
    )
    reading = pipeline.read(Path(book))
    warnings = write(reading.season, Path(book), Path(out), options, reading.history)
    return [*map(str, reading.problems), *map(str, warnings)]


def read_photo(photo: File) -> Photo:
    """The rows of cards in a photograph. It needs the `photo` extra."""
    return as_photo(read_file(Path(photo)))


def _season(book: File) -> Season:
    return pipeline.read(Path(book)).season
