"""A result, written as the user writes theirs."""

from __future__ import annotations

import datetime as dt
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from cardsheet.importers.cells import DASHES, Cell
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.importers.fixtures.scores import Pair
from cardsheet.soccer.entry import Result
from cardsheet.xlsx.edits import Value

_AS_A_TIME = "time"
_SCORE = rf"(\d\d?)( ?(?:[{DASHES}:x]|to) ?)\d\d?( ?\(\d)?"
_DATE_FORMATS = (
    *("%Y-%m-%d", "%d/%m/%Y", "%d/%m/%y", "%d.%m.%Y", "%d.%m.%y", "%d-%m-%Y", "%m/%d/%Y", "%m/%d/%y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%y"),
)


def commonest(texts: Iterable[str]) -> str:
    return next((text for text, _ in Counter(texts).most_common(1)), "")


def learnt(scores: Iterable[Cell]) -> str:
    """How 2-1 would be written among these: `2:1`, `02:01` or `2 - 1 (1-0)`. Empty if there are none."""
    return commonest(filter(None, map(_two_one, scores)))


def _two_one(score: Cell) -> str:
    if isinstance(score, dt.time | dt.timedelta):
        return _AS_A_TIME
    if not (found := re.match(_SCORE, str(score))):
        return ""
    zero = "0" if re.fullmatch(r"0\d", found[1]) else ""
    return f"{zero}2{found[2]}{zero}1{' (1-0)' if found[3] else ''}"


def cells_for(result: Result, spelling: str, fields: Container[Field]) -> dict[Field, Value]:
    """For a sheet that has these `fields`. A shoot-out with no column of its own follows the score."""
    goals, half_time, penalties = (result.home, result.away), result.half_time, result.penalties
    score = _pair(goals, spelling)
    if isinstance(score, str):
        if half_time and "(" in spelling:
            score += f" ({_pair(half_time, spelling)})"
        if penalties and Field.PENALTIES not in fields and Field.HOME_PENALTIES not in fields:
            score += f" ({_pair(penalties, spelling)} pens)"
    has_a_score = Field.SCORE in fields or Field.HOME_GOALS in fields
    text = "2-1" if spelling == _AS_A_TIME or spelling.startswith("0") else spelling
    cells: dict[Field, Value] = {
        Field.CARDS: result.text if result.game or not has_a_score else "",
        Field.SCORE: score,
        Field.HALF_TIME: _pair(half_time, text) if half_time else "",
        Field.PENALTIES: _pair(penalties, text) if penalties else "",
        Field.EXTRA_TIME: "yes" if result.extra_time else "",
        Field.AWARDED: "yes" if result.awarded else "",
    }
    for home, away, pair in (
        (Field.HOME_GOALS, Field.AWAY_GOALS, goals),
        (Field.HALF_TIME_HOME_GOALS, Field.HALF_TIME_AWAY_GOALS, half_time),
        (Field.HOME_PENALTIES, Field.AWAY_PENALTIES, penalties),
    ):
        cells[home], cells[away] = pair or ("", "")
    return cells


def _pair(goals: Pair, spelling: str) -> Value:
    found = re.fullmatch(r"(0?)2(\D+)0?1.*", spelling)
    if not found:
        return dt.time(*goals) if goals[0] < 24 and goals[1] < 15 else f"{goals[0]}:{goals[1]}"
    return found[2].join(str(number).zfill(2 if found[1] else 1) for number in goals)


def date_like(day: dt.date, others: Sequence[tuple[ListedMatch, Cell]]) -> Value:
    """A real date, unless the column has text. It is empty if that is in no spelling that we know."""
    texts = [(row.date, cell) for row, cell in others if isinstance(cell, str) and cell]
    if not texts:
        return day
    fitting = (
        f for f in _DATE_FORMATS if all(date and _same(date.strftime(f), cell) for date, cell in texts)
    )
    return next((day.strftime(format) for format in fitting), "")


def _same(ours: str, theirs: str) -> bool:
    return re.sub(r"\b0", "", ours) == re.sub(r"\b0", "", theirs)
