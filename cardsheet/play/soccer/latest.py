"""The evening's latest results, and what each did to its table."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from cardsheet.season.effects import Consequences, TableMove, consequences
from cardsheet.season.model import Fixture, Season

_MOST = 40


class LatestResults:
    """`fixtures` are oldest first, wherever they were entered."""

    def __init__(self, season: Season) -> None:
        self.fixtures: list[Fixture] = []
        self._season = season
        self._moves: dict[int, Sequence[TableMove]] = {}

    def effect_of(self, fixture: Fixture) -> Consequences:
        """As the season is now. The places gained and lost are told until either team's line changes."""
        now, moves = consequences(self._season, self._season, fixture), self._moves.get(fixture.number, ())
        still_true = [move._replace(rise=0) for move in moves] == now.moves
        return now._replace(moves=moves) if still_true else now

    def follow(self, season: Season, is_news: Callable[[Fixture], bool]) -> None:
        before, self._season = self._season, season
        was = {fixture.number: fixture.match.entry for fixture in before.played}
        now = {fixture.number: fixture for fixture in season.played}
        changed = {number: f for number, f in now.items() if f.match.entry != was.get(number)}
        moves = {n: made for n, made in self._moves.items() if n in now and n not in changed}
        for fixture in list(filter(is_news, changed.values()))[-_MOST:]:
            is_correction = fixture.number in was
            moves[fixture.number] = () if is_correction else consequences(before, season, fixture).moves
        self._moves = dict(list(moves.items())[-_MOST:])
        self.fixtures = [now[number] for number in self._moves]
