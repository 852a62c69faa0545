"""A column of dates. Whether the day or the month comes first is decided once, for all of them."""

from __future__ import annotations

import datetime as dt
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardsheet.errors import InputError
from cardsheet.importers.cells import DASHES, Cell, is_error, shown
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.scores import is_nothing
from cardsheet.importers.problems import Problems

# English, German, French, Spanish, Italian, Dutch and Portuguese. Any start of three letters or more will do.
_MONTHS = (
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_TIME = r"""(?x)
    (?:t|\b) \d\d? (?: (?::\d\d){1,2} (?:\.\d+)? (?:\ ?[ap]\.?m\b\.?)? | \ ?[ap]m\b | h\d\d\b )
    (?: \ ?(?:z|[-+]\d\d:?(?:\d\d)?)$ )?
"""
_SERIAL_ZERO = dt.date(1899, 12, 30)
_LEAVE_OUT = "or leave the dates out."


class _Readings(NamedTuple):
    """What a cell means if the day comes first, and if the month does. None where it then means nothing."""

    day_first: dt.date | None
    month_first: dt.date | None

    def chosen(self, day_first: bool) -> dt.date | None:
        return self.day_first if day_first else self.month_first


@lru_cache(maxsize=1024)
def possible_dates(cell: Cell) -> tuple[dt.date, ...]:
    return tuple(dict.fromkeys(filter(None, _readings(cell))))


def read_dates(
    cells: Sequence[tuple[str, Cell]], day_first: bool | None, problems: Problems
) -> list[dt.date | None]:
    """The date in each (where, cell). One that is blank, or is added to `problems`, gives None."""
    known = {cell: _readings(cell) for cell in {cell for _, cell in cells}}
    if day_first is None:
        day_first = _day_comes_first(cells, known, problems)
    _check_half_converted(cells, known, day_first, problems)
    dates = []
    for where, cell in cells:
        date = known[cell].chosen(day_first)
        if date is None and any(known[cell]):
            order = "day" if day_first else "month"
            what = f"{shown(cell)} is not a date if the {order} comes first."
            problems.add(InputError(what, "Write every date in the same order."), where)
        elif date is None and (is_error(cell) or not is_nothing(str(cell))):
            hint = f"Write it like 2024-08-17 or 17 Aug 2024, {_LEAVE_OUT}"
            what = f"{shown(cell)} is not a date with a day, a month and a year."
            problems.add(InputError(what, hint, kind=ImportFault.UNREADABLE_DATE), where)
        dates.append(date)
    return dates


def with_years(
    cells: Sequence[tuple[str, Cell]], warn: Callable[[InputError], None]
) -> list[tuple[str, Cell]]:
    """The cells, with a blank for each date like `7 Sep` or `7.9.`."""
    lacking = {cell for _, cell in cells if not possible_dates(cell) and possible_dates(f"{cell} 2000")}
    for where, cell in [pair for pair in cells if pair[1] in lacking][:1]:
        what = f"dates such as {shown(cell)} have no year, so they are left out."
        warn(InputError(what, "To keep them, write them like 17 Aug 2024.", where=where))
    return [(where, "" if cell in lacking else cell) for where, cell in cells]


def _day_comes_first(
    cells: Sequence[tuple[str, Cell]], known: dict[Cell, _Readings], problems: Problems
) -> bool:
    by_day = sum(known[cell].day_first is not None for _, cell in cells)
    by_month = sum(known[cell].month_first is not None for _, cell in cells)
    if by_day != by_month:
        return by_day > by_month
    if any(bool(day) != bool(month) for day, month in known.values()):
        return True
    for where, cell in cells:
        day, month = known[cell]
        # Nobody who writes 01.02.2024 means January.
        if day and month and day != month and not re.search(r"\d\. ?\d\d?\. ?\d", str(cell)):
            what = f"{shown(cell)} could be {day.day} {day:%B} or {month.day} {month:%B}."
            hint = "Say whether the day or the month comes first."
            problems.add(InputError(what, hint, kind=ImportFault.AMBIGUOUS_DATE), where)
            break
    return True


def _check_half_converted(
    cells: Sequence[tuple[str, Cell]], known: dict[Cell, _Readings], day_first: bool, problems: Problems
) -> None:
    """A spreadsheet set to the other order swaps 05/08 as it opens the file, and leaves 15/08 as text."""
    typed = [(where, cell) for where, cell in cells if isinstance(cell, dt.date)]
    left = [readings for cell, readings in known.items() if isinstance(cell, str) and any(readings)]
    if not typed or not left or any(map(all, left)) or any(cell.day > 12 for _, cell in typed):
        return
    dates = [date for _, cell in cells if (date := known[cell].chosen(day_first))]
    swapped = next((where for where, cell in typed if cell.day != cell.month), None)
    if swapped and dates != sorted(dates):
        what = "some dates are text and some are not, so a spreadsheet may have swapped this day and month."
        hint = f"Import the file that this one was made from, {_LEAVE_OUT}"
        problems.add(InputError(what, hint, kind=ImportFault.HALF_CONVERTED_DATES), swapped)


def _readings(cell: Cell) -> _Readings:
    if isinstance(cell, dt.date):
        date: dt.date | None = dt.date(cell.year, cell.month, cell.day)
        return _Readings(date, date)
    if not isinstance(cell, str) or len(cell) > 60:
        return _Readings(None, None)
    if found := re.fullmatch(r"([1-7]\d{4})(?:[.,]\d+)?", cell):
        return _readings(_SERIAL_ZERO + dt.timedelta(int(found[1])))
    text = re.sub(f"[{DASHES}]", "-", unicodedata.normalize("NFKD", cell.lower()))
    text = re.sub(_TIME, " ", re.sub(r"[\u0300-\u036f]|\(w\d+\)", "", text))  # Accents, and a week number.
    text = re.sub(r"^((?:18|19|20)\d\d)(\d\d)(\d\d)(?:t\d+z?)?\b", r"\1-\2-\3", text)
    numbers, words = re.findall(r"\d+", text), re.findall(r"[a-z]{3,}", text)
    # The last month named counts, because "mar" is also Tuesday in three of the languages.
    month = next(filter(None, map(_month, reversed(words))), None)
    if month and len(numbers) == 2:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        date = _date(year, month, int(day))
        return _Readings(date, date)
    if len(numbers) != 3:
        return _Readings(None, None)
    first, second, third = numbers
    if len(first) == 4:
        date = _date(first, int(second), int(third))
        return _Readings(date, date)
    both = _Readings(_date(third, int(second), int(first)), _date(third, int(first), int(second)))
    return _on_weekday(both, words)


def _on_weekday(readings: _Readings, words: Sequence[str]) -> _Readings:
    """`Sat 03/08/2024` is 3 August, because 8 March was a Friday."""
    named = {word[:3] for word in words}
    fitting = _Readings(*(date if date and WEEKDAYS[date.weekday()] in named else None for date in readings))
    return fitting if any(fitting) else readings


def _month(word: str) -> int | None:
    months = [number for number, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    return months[0] if len(months) == 1 else None


def _date(year: str, month: int, day: int) -> dt.date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 50 else 1900
    try:
        return dt.date(number, month, day) if number >= 1800 else None
    except (ValueError, OverflowError):
        return None
