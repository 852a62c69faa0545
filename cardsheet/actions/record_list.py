"""Recording a list of results: all of them, or none."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from cardsheet.actions.pipeline import Outcome, Proposal, Transaction, change
from cardsheet.actions.record import described
from cardsheet.errors import InputError, together
from cardsheet.importers.deals import DealLine
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.listed import round_key
from cardsheet.importers.placing import Placing
from cardsheet.season.entry import Run, check_open, competition_named, nothing_to_play, read_for, upcoming
from cardsheet.season.facts import Competition
from cardsheet.season.model import Fixture, Season, State

_CHECK_THE_ROW = "Check the row against the fixtures."


def record_results(path: Path, lines: Sequence[DealLine], *, competition: str | None = None) -> Outcome:
    """Each line goes to the match that it numbers, or else to the next that fits what it says."""

    def propose(transaction: Transaction) -> Proposal:
        recorder = _Recorder(transaction.season, competition_named(transaction.season, competition))
        if any(line.placing.match is not None for line in lines):
            recorder.by_number(lines)
        else:
            recorder.in_order(lines)
        if recorder.faults:
            raise together(recorder.faults)
        run, count = recorder.run, len(recorder.run.entered)
        if lines and not count:
            raise InputError("all of its results are recorded already.", "Nothing was changed.")
        return Proposal(run.facts, recorder.latest if count == 1 else f"{count} results", run.entered)

    return change(path, propose)


class _Recorder:
    def __init__(self, season: Season, within: Competition | None) -> None:
        self.run, self.within = Run(season, within), within
        self.faults: list[InputError] = []
        self.latest = ""
        self._taken: dict[int, DealLine] = {}
        self._applied = 0
        self._competition_named = cache(lambda name: _competition(season, name, within))

    def by_number(self, lines: Sequence[DealLine]) -> None:
        """A cup tie may wait on results further down the file, so the file is gone through again for it."""
        while lines:
            fixtures = {fixture.number: fixture for fixture in self.run.season.fixtures}
            later = []
            for line in lines:
                fixture = fixtures.get(line.placing.match or 0)
                if fixture is None or fixture.state is State.WAITING:
                    later.append(line)
                else:
                    self._enter_numbered(line, fixture)
            lines = later
            if lines and not self._move_on():
                for line in lines:
                    self._enter_numbered(line, fixtures.get(line.placing.match or 0))
                return

    def in_order(self, lines: Sequence[DealLine]) -> None:
        queues: dict[Placing, deque[Fixture]] = {}
        for used, line in enumerate(lines):
            try:
                fixture = self._next(line.placing, queues)
                if fixture is None and self._move_on():
                    queues.clear()
                    fixture = self._next(line.placing, queues)
            except InputError as error:
                self.faults.append(error.at(line.where))
                return
            if fixture is None:
                if not self.faults:  # otherwise its match may only be waiting for a faulty line's result
                    self.faults.append(self._no_room(line.placing, used, len(lines)).at(line.where))
                return
            self._enter(line, fixture)

    def _next(self, placing: Placing, queues: dict[Placing, deque[Fixture]]) -> Fixture | None:
        if placing not in queues:
            queues[placing] = deque(self._candidates(placing))
        queue = queues[placing]
        while queue and queue[0].number in self._taken:
            queue.popleft()
        return queue[0] if queue else None

    def _candidates(self, placing: Placing) -> list[Fixture]:
        season, competition = self.run.season, self._competition_named(placing.competition)
        ready = season.ready(competition)
        # Where no fixture has a date, a Date column can only be the day of the deal.
        dated = placing.dates is not None and any(fixture.match.date for fixture in ready)
        if not placing.round and not dated:
            return upcoming(season, competition)
        fitting = [f for f in ready if _in_round(f, placing) and (not dated or _on_date(f, placing))]
        if dated and len({fixture.match.date for fixture in fitting}) > 1:
            raise InputError("its date could be read day first or month first.", "Write it like 2024-08-17.")
        return fitting

    def _enter_numbered(self, line: DealLine, fixture: Fixture | None) -> None:
        try:
            if fixture is None:
                raise InputError(f"there is no match {line.placing.match}.", _CHECK_THE_ROW)
            if earlier := self._taken.get(fixture.number):
                raise InputError(f"match {fixture.number} is also at {earlier.where}.", "Keep one of them.")
            self._taken[fixture.number] = line
            self._check_agrees(line.placing, fixture)
            if fixture.result:
                _check_same_result(line, fixture)
                return
            check_open(fixture, replace=False)
        except InputError as error:
            self.faults.append(error.at(line.where))
        else:
            self._enter(line, fixture)

    def _check_agrees(self, placing: Placing, fixture: Fixture) -> None:
        competition = self._competition_named(placing.competition)
        if competition and fixture.competition.id not in self.run.season.family(competition):
            what = f"{fixture.label} is in {fixture.competition.name}, not {competition.name}."
        elif not _in_round(fixture, placing):
            what = f'{fixture.label} is in {fixture.round_name}, but the row says "{placing.round}".'
        elif placing.dates and fixture.match.date and not _on_date(fixture, placing):
            what = f"{fixture.label} is on {fixture.match.date}, but the row has another date."
        else:
            return
        raise InputError(what, _CHECK_THE_ROW)

    def _enter(self, line: DealLine, fixture: Fixture) -> None:
        self._taken[fixture.number] = line
        try:
            result = read_for(fixture, line.text)
        except InputError as error:
            error.where = f"{line.where} ({fixture.label})"
            self.faults.append(error)
        else:
            self.run.enter(fixture, result)
            self.latest = described(fixture, result)

    def _move_on(self) -> bool:
        """Work out what follows from the results so far. False if there have been none since last time."""
        if len(self.run.entered) == self._applied:
            return False
        self._applied = len(self.run.entered)
        self.run.move_on(self.run.facts)
        return True

    def _no_room(self, placing: Placing, used: int, given: int) -> InputError:
        season, competition = self.run.season, self._competition_named(placing.competition)
        if placing.round or season.ready(competition):
            said = [f'in round "{placing.round}"'] if placing.round else []
            if competition:
                said.append(f"in {competition.name}")
            if placing.dates is not None and any(fixture.match.date for fixture in season.fixtures):
                said.append("on this row's date")
            return InputError(f"there is no match left to play {' '.join(said)}.", _CHECK_THE_ROW)
        full = nothing_to_play(season, competition)
        if not used:
            return full
        what = f"there are {given} entries and room for {used}: {full.what} Nothing was recorded."
        if placing.competition and competition:
            what = f"{competition.name} has no room for it: {full.what} Nothing was recorded."
        return InputError(what, full.hint, kind=full.kind)


def _competition(season: Season, name: str, within: Competition | None) -> Competition | None:
    """The competition that a row names, which has to be part of the one that was asked for."""
    is_group_letter = len(name) == 1 and name.isalpha()
    named = competition_named(season, f"Group {name}" if is_group_letter else name)
    if named and within and named.id not in season.family(within):
        raise InputError(f"this row is for {named.name}, not {within.name}.", "Record it separately.")
    return named or within


def _in_round(fixture: Fixture, placing: Placing) -> bool:
    """`Semi-finals` takes in `Semi-finals, first leg`."""
    label = fixture.match.round
    return not placing.round or round_key(placing.round) in map(round_key, (label, label.partition(",")[0]))


def _on_date(fixture: Fixture, placing: Placing) -> bool:
    return fixture.match.date in (placing.dates or ())


def _check_same_result(line: DealLine, fixture: Fixture) -> None:
    """A row that is recorded already is passed over, so that a file can be given again as it grows."""
    recorded = fixture.result.text if fixture.result else ""
    if line.text != recorded and read_for(fixture, line.text).text != recorded:
        raise InputError(
            f"match {fixture.number} has been played: {fixture}.",
            "Correct or remove the row, or replace that result by itself.",
            kind=ImportFault.LISTED_MATCH_PLAYED,
            details={"match": fixture.number},
        )
