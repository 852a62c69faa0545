"""Which results a recap is about: the latest evening's, a day's, a round's, or one match."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cardsheet import names
from cardsheet.errors import InputError
from cardsheet.reports.faults import ExportFault
from cardsheet.season.entry import competition_named, numbered
from cardsheet.season.facts import Leg
from cardsheet.season.model import Fixture, Season
from cardsheet.season.stages.cups import LEG_SUFFIXES
from cardsheet.season.steps import Step
from cardsheet.words import first_few, listed

_DAY_STARTS = dt.timedelta(hours=5)
"""An evening that runs past midnight is still that evening."""
_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1}

Days = Mapping[int, dt.date]
"""By match number."""


class Scope(NamedTuple):
    """What was asked for. With no round, day or match, it is the latest evening."""

    round: str | None = None
    day: str | None = None
    match: int | None = None
    competition: str | None = None

    @property
    def is_an_occasion(self) -> bool:
        """Whether it names a round, a day or a match. More than one is refused."""
        asked = sum(each is not None for each in (self.round, self.day, self.match))
        if asked > 1:
            raise InputError("a recap is of a round, a day or a match.", "Choose one of them.")
        return bool(asked)


class Occasion(NamedTuple):
    """`later` are the results that came after it, which its tables must leave out."""

    name: str
    fixtures: Sequence[Fixture]
    later: Sequence[Fixture] = ()


class _RoundName(NamedTuple):
    name: str


def choose(season: Season, scope: Scope, steps: Iterable[Step]) -> Occasion:
    """`steps` are the workbook's history, newest first."""
    named = competition_named(season, scope.competition)
    ids = season.family(named)
    among = [fixture for fixture in season.played if fixture.match.competition in ids]
    if not among:
        what = (
            f"no match has been played{f' in {named.name}' if named else ''}, so there is nothing to recap."
        )
        raise InputError(what, "Play one first.", kind=ExportFault.NOTHING_TO_RECAP)
    if not scope.is_an_occasion:
        return _latest(season, among, days_recorded(steps))
    if scope.round is not None:
        return _round(season, among, round_meant(among, scope.round))
    if scope.match is not None:
        return _match(season, scope.match, days_recorded(steps))
    return _day_asked(season, among, _read_day(scope.day or ""), days_recorded(steps))


def days_recorded(steps: Iterable[Step]) -> dict[int, dt.date]:
    """The evening of each result, newest first. A correction does not move it, and an import has none."""
    days: dict[int, dt.date] = {}
    for step in steps:
        day = _evening_of(dt.datetime.fromisoformat(step.when))
        for change in reversed(step.changes):
            before, after = change.before, change.after
            if change.table == "matches" and after and after.get("entry"):
                is_a_new_replay = before is None and after.get("link", {}).get("leg") == Leg.REPLAY
                if is_a_new_replay or (before and not before["entry"]):
                    days.setdefault(change.key, day)
    return days


def _latest(season: Season, among: Sequence[Fixture], recorded: Days) -> Occasion:
    """Results that were typed on the sheet, or imported, have no evening, so their order has to do."""
    timed = [fixture for fixture in among if fixture.number in recorded]
    if not timed:
        dates = _dates(among)
        if len(dates) == len(among):
            return _day(season, among, max(dates.values()), dates)
        return _round(season, among, among[-1].round_name)._replace(later=())
    day = max(recorded[fixture.number] for fixture in timed)
    typed_since = [f for f in among[among.index(timed[-1]) + 1 :] if not f.match.date]
    if typed_since and day < _evening_of(dt.datetime.now()):
        return Occasion("The latest results", typed_since)
    return _day(season, among, day, {**recorded, **dict.fromkeys((f.number for f in typed_since), day)})


def _day_asked(season: Season, among: Sequence[Fixture], day: dt.date, recorded: Days) -> Occasion:
    """The day that results were recorded on, or else the one in their Date column."""
    for days in (recorded, _dates(among)):
        if any(days.get(fixture.number) == day for fixture in among):
            return _day(season, among, day, days)
    known = sorted({recorded.get(f.number) or f.match.date or dt.date.min for f in among} - {dt.date.min})
    hint = f"Choose {listed(first_few(known[::-1], 5, '{} earlier'), 'or')}." if known else "Choose a round."
    raise InputError(f"no result is from {day}.", hint)


def _day(season: Season, among: Sequence[Fixture], day: dt.date, days: Days) -> Occasion:
    fixtures = [fixture for fixture in among if days.get(fixture.number) == day]
    later = [fixture for fixture in season.played if days.get(fixture.number, day) > day]
    return Occasion(f"{day:%A} {day.day} {day:%B %Y}", fixtures, later)


def round_meant(among: Sequence[Fixture], typed: str, *, played: bool = True) -> str:
    """A number is a league's round, or else a cup's, counted from its first."""
    rounds = list(dict.fromkeys(fixture.round_name for fixture in among))
    number = names.key(typed).removeprefix("round ")
    if not number.isdecimal():
        return names.find(typed, map(_RoundName, rounds), "played round" if played else "round").name
    found = [f for f in among if f.match.round == number] or [f for f in among if str(f.round) == number]
    if not found:
        what = f"round {number} has no {'results' if played else 'matches'}."
        raise InputError(what, f"The latest is {rounds[-1]}." if rounds else "")
    return found[0].round_name


def _round(season: Season, among: Sequence[Fixture], name: str) -> Occasion:
    replays = name + LEG_SUFFIXES[Leg.REPLAY]
    fixtures = [fixture for fixture in among if fixture.round_name in (name, replays)]
    places = {fixture.number: at for at, fixture in enumerate(season.fixtures)}
    rounds = {fixture.match.competition: fixture.round for fixture in fixtures}

    def is_later(fixture: Fixture) -> bool:
        its_round = rounds.get(fixture.match.competition, fixture.round)
        if its_round != fixture.round:
            return fixture.round > its_round
        return places[fixture.number] > places[fixtures[-1].number]

    return Occasion(name, fixtures, list(filter(is_later, season.played)))


def _match(season: Season, number: int, recorded: Days) -> Occasion:
    fixture = numbered(season, number)
    played = season.played
    if fixture not in played:
        raise InputError(f"{fixture.label} has not been played.", "Choose one that has.")
    later = played[played.index(fixture) + 1 :]
    if number in recorded:
        since = set(list(recorded)[: list(recorded).index(number)])
        later = [each for each in played if each.number in since]
    return Occasion(f"{fixture.competition.name}, {fixture.round_name}", [fixture], later)


def _read_day(typed: str) -> dt.date:
    if names.key(typed) in _DAYS_AGO:
        return _evening_of(dt.datetime.now()) - dt.timedelta(_DAYS_AGO[names.key(typed)])
    try:
        return dt.datetime.fromisoformat(typed.strip()).date()
    except ValueError:
        raise InputError(f'"{typed}" is not a day.', "Write today, yesterday or 2026-12-26.") from None


def _dates(fixtures: Iterable[Fixture]) -> dict[int, dt.date]:
    return {fixture.number: fixture.match.date for fixture in fixtures if fixture.match.date}


def _evening_of(moment: dt.datetime) -> dt.date:
    return (moment - _DAY_STARTS).date()
