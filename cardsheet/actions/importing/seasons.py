"""Which season each row of a file belongs to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cardsheet.errors import CardsheetError, InputError
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.listed import ListedMatch, Warn
from cardsheet.season import past
from cardsheet.season.facts import Facts
from cardsheet.words import plural

Seasons = dict[str, Sequence[ListedMatch]]
"""By label, oldest first. The label is empty for a file of one season that does not name it."""
_SUMMER = 30  # days
_SHORTEST_YEAR = 300
_OPENING_MATCHES = 20


def by_season(rows: Sequence[ListedMatch], warn: Warn, *, guess: bool) -> Seasons:
    """The rows are in playing order. With no column for it, and leave to `guess`, their dates tell."""
    if any(row.season for row in rows):
        named: dict[str, list[ListedMatch]] = {}
        label = next(row.season for row in rows if row.season)
        for row in rows:
            label = row.season or label
            named.setdefault(label, []).append(row)
        order = next((key for key in (_year, _number) if all(map(key, named))), None)
        return {label: named[label] for label in (sorted(named, key=order) if order else named)}
    runs = list(_between_summers(rows)) if guess and not rows[0].exported else []
    if len(runs) < 2:
        return {"": rows}
    seasons: Seasons = {}
    for run in runs:
        first, *_, last = sorted(row.date.year for row in run * 2 if row.date)
        label = f"{first}-{last % 100:02}" if last > first else str(first)
        seasons[f"{label} ({len(seasons) + 1})" if label in seasons else label] = run
    warn(
        CardsheetError(
            f"the file's dates make {plural(len(runs), 'season')}, and the last is {[*seasons][-1]}.",
            "If it is all one, give it a Season column that says so.",
            kind=ImportFault.GUESSED_SEASONS,
        )
    )
    return seasons


def in_play(seasons: Seasons, facts: Facts) -> str | None:
    """The one that is the workbook's own: the last, unless the workbook has moved on from it."""
    ours, last = past.label_of(facts, ""), [*seasons][-1]
    if not (ours and last):
        return None if last in past.labels(facts) else last
    later = [label for label in seasons if label != ours and _year(label) > _year(ours)]
    if later and past.year_of(ours):
        raise InputError(
            f"the file has {later[0]}, and this workbook is playing {ours}.",
            "Import it into a new workbook, or start the next season first.",
        )
    if ours in seasons:
        return ours
    return None if last in past.labels(facts) or 0 < _year(last) < _year(ours) else last


def _year(label: str) -> int:
    return past.year_of(label) or 0


def _number(label: str) -> int:
    """3 for `Season 3`."""
    return int(found[1]) if (found := re.fullmatch(r"\D*(\d{1,3})", label)) else 0


def _between_summers(rows: Sequence[ListedMatch]) -> Iterator[list[ListedMatch]]:
    """A season starts after a break, most of a year after the last began, with fixtures that it had too."""
    run: list[ListedMatch] = []
    began = previous = None
    for at, row in enumerate(rows):
        if row.date and began and previous:
            is_due = (row.date - previous).days >= _SUMMER and (row.date - began).days >= _SHORTEST_YEAR
            if is_due and _come_again(rows[at : at + _OPENING_MATCHES], run):
                yield run
                run, began = [], None
        run.append(row)
        began, previous = began or row.date, row.date or previous
    yield run


def _come_again(opening: Sequence[ListedMatch], last: Sequence[ListedMatch]) -> bool:
    met = {row.keys for row in last}
    return 3 * sum(row.keys in met for row in opening) >= len(opening)
