"""A forecast as titled tables, for the terminal and the table app."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, groupby

from cardsheet import words
from cardsheet.actions.chances import ForecastRow
from cardsheet.season.model import Season
from cardsheet.season.views import Cell, View, even_runs
from cardsheet.words import ordinal, plural

_CUP_ROUNDS = 4
_PLACES_ACROSS = 12


def forecast_views(season: Season, rows: Sequence[ForecastRow], *, places: bool = False) -> list[View]:
    """One for each competition. With `places`, a league also gets the chance of each place in it."""
    groups = {c.name for c in season.facts.competitions.values() if c.format.parent is not None}
    shown = []
    for name, teams in groupby(rows, lambda row: row.competition):
        listed = list(teams)
        shown.append(_cup_view(listed) if listed[0].rounds else _league_view(listed, name in groups))
        shown += _places_views(listed) if places and not listed[0].rounds else ()
    return shown


def percent(chance: float, sign: str = "%") -> str:
    """To one decimal place, with a dash for the impossible and a plain 100 for the certain."""
    if chance <= 0:
        return "-"
    return ("100" if chance >= 1 else words.percent(chance, 1).removesuffix("%")) + sign


def small_print(rows: Sequence[ForecastRow]) -> list[str]:
    points = max(row.points_margin for row in rows)
    error = f"{100 * rows[0].margin:.2g}% on a chance"
    if points > 0:
        error += f" and {points:.2g} on points"
    lines = [f"From {plural(rows[0].runs, 'run')} with seed {rows[0].seed}. A dash means in none of them."]
    if any(not row.rounds for row in rows):
        lines.append("Points are the final average. Likely is the middle half of a team's finishes.")
    return [*lines, f"Sampling error, 19 times in 20: within {error}."]


def _view(title: str, rows: Sequence[ForecastRow], columns: dict[str, list[str]]) -> View:
    widths = {header: max(map(len, (header, *cells))) for header, cells in columns.items()}
    lines: list[tuple[Cell, ...]] = [
        (row.team, *(cells[at].rjust(widths[header]) for header, cells in columns.items()))
        for at, row in enumerate(rows)
    ]
    return View(title, ("Team", *(header.rjust(width) for header, width in widths.items())), lines)


def _league_view(rows: Sequence[ForecastRow], is_group: bool) -> View:
    figures: dict[str, list[float | None]] = {
        "First" if is_group else "Title": [row.title for row in rows],
        "Through" if is_group else "Play-off": [row.through for row in rows],
        "Promoted": [row.promotion for row in rows],
        "Relegated": [row.relegation for row in rows],
    }
    columns = {header: [percent(p or 0) for p in ps] for header, ps in figures.items() if None not in ps}
    points = {"Points": [f"{row.expected_points:.1f}" for row in rows]}
    return _view(rows[0].competition, rows, points | columns | {"Likely": [_likely(row) for row in rows]})


def _likely(row: ForecastRow) -> str:
    """The middle half of the team's finishes."""
    so_far = list(accumulate(row.positions))
    best, worst = (next(at for at, p in enumerate(so_far, 1) if p > edge) for edge in (0.25, 0.75))
    return f"{ordinal(best)}-{ordinal(worst)}" if worst > best else ordinal(best)


def _places_views(rows: Sequence[ForecastRow]) -> list[View]:
    """In blocks of places, so that a large league still fits across a terminal."""
    views = []
    for places in even_runs(len(rows), _PLACES_ACROSS):
        there = [row for row in rows if any(row.positions[place] for place in places)]
        columns = {ordinal(at + 1): [percent(row.positions[at], "") for row in there] for at in places}
        views.append(_view(f"{rows[0].competition}: each place, in %", there, columns))
    return views


def _cup_view(rows: Sequence[ForecastRow]) -> View:
    """The last few rounds that are in doubt, for the teams that are still in."""
    rounds = {name: [(row.rounds or {})[name] for row in rows] for name in rows[0].rounds or ()}
    doubtful = [name for name, column in rounds.items() if any(0 < chance < 1 for chance in column)]
    names = doubtful or list(rounds)[-1:]
    alive = [at for at, chance in enumerate(rounds[names[0]]) if chance]
    columns = {name: [percent(rounds[name][at]) for at in alive] for name in names[-_CUP_ROUNDS:]}
    columns["Winner"] = [percent(rows[at].title) for at in alive]
    return _view(rows[0].competition, [rows[at] for at in alive], columns)
