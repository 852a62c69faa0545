"""Which of our matches each row of the user's sheet is: by what it says, and never by where it is alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import product

from cardsheet import names
from cardsheet.actions.importing.merge import has_no_home_side, round_label
from cardsheet.actions.linking.theirs import TheirSheet
from cardsheet.importers.fixtures.listed import ListedMatch, round_key
from cardsheet.importers.fixtures.sides import is_unknown
from cardsheet.season.facts import Facts
from cardsheet.season.model import Fixture, Season
from cardsheet.sheets.link import Link, Seen

Side = int | str | None
"""A team's id; or the key of what a row has in place of one, such as `W74`."""


class Pairing:
    """`rows` are by match number, and `strays` are the rest. A `turned` row names its sides the other way."""

    def __init__(self, season: Season, link: Link, sheet: TheirSheet) -> None:
        self._link, self._ids, self._sheet = link, team_ids(season.facts, link), sheet
        self.rows: dict[int, ListedMatch] = {}
        self.strays = list(sheet.rows)
        fixtures = [fixture for fixture in season.fixtures if fixture.match.competition in link.competitions]
        ties = [fixture for fixture in fixtures if fixture.match.link]
        either_way = [fixture for fixture in fixtures if link.meet_once or has_no_home_side(fixture)]
        self._pair(fixtures, self.sides, lambda f: (f.match.home, f.match.away))
        self._pair(either_way, self.sides, lambda f: (f.match.away, f.match.home))
        self.turned = {f.number for f in either_way if f.number in self.rows and self._is_turned(f)}
        # A tie keeps its row while that has slots for teams, or still has the teams that it once had.
        self._pair(
            [f for f in ties if f.number in link.seen],
            lambda row: row.keys,
            lambda f: link.seen[f.number].sides,
        )
        self._pair(ties, _open_round, lambda f: round_key(f.match.round))

    @cached_property
    def names(self) -> dict[int, str]:
        """What the sheet calls each team, by id."""
        named = (pair for row in self._sheet.rows for pair in zip(self.sides(row), row.sides, strict=True))
        return {team: name for team, name in named if isinstance(team, int)}

    def names_other_teams(self, fixture: Fixture) -> bool:
        """Whether its row has a team that an earlier result has since kept out of this tie."""
        sides = zip(
            self.sides(self.rows[fixture.number]), (fixture.match.home, fixture.match.away), strict=True
        )
        differ = any(isinstance(theirs, int) and ours not in (None, theirs) for theirs, ours in sides)
        return differ and fixture.number not in self.turned

    def sides(self, row: ListedMatch) -> tuple[Side, Side]:
        home, away = (
            key if is_open else self._ids.get(key, key)
            for key, is_open in zip(row.keys, row.open, strict=True)
        )
        return home, away

    def _is_turned(self, fixture: Fixture) -> bool:
        return self.sides(self.rows[fixture.number]) == (fixture.match.away, fixture.match.home)

    def _pair(
        self,
        fixtures: Sequence[Fixture],
        of_row: Callable[[ListedMatch], object],
        of_fixture: Callable[[Fixture], object],
    ) -> None:
        """Where two teams meet more than once, the rows and matches with most in common go together."""
        waiting: defaultdict[object, list[Fixture]] = defaultdict(list)
        for fixture in fixtures if self.strays else ():
            if fixture.number not in self.rows:
                waiting[of_fixture(fixture)].append(fixture)
        wanting: defaultdict[object, list[ListedMatch]] = defaultdict(list)
        for row in self.strays:
            wanting[of_row(row)].append(row)
        taken: set[str] = set()
        for sides, rows in wanting.items():
            options = list(product(rows, waiting.get(sides, ())))
            if len(options) > 1:
                options.sort(key=lambda pair: self._likeness(*pair), reverse=True)
            for row, fixture in options:
                if row.where not in taken and fixture.number not in self.rows:
                    self.rows[fixture.number] = row
                    taken.add(row.where)
        self.strays = [row for row in self.strays if row.where not in taken]

    def _likeness(self, row: ListedMatch, fixture: Fixture) -> tuple[int, bool, bool]:
        match = fixture.match
        seen = self._link.seen.get(fixture.number)
        was = seen or Seen(0, row.keys, match.round, match.date)
        alike = (
            names.key(row.competition).endswith(names.key(fixture.competition.name)),
            bool(row.date) and row.date == was.date,
            bool(was.round) and round_key(round_label(row)) == round_key(was.round),
            self._sheet.result_of(row.origin) == was.theirs,
        )
        return sum(alike), seen is not None, row.origin.row == was.row


def first_seen(row: ListedMatch) -> Seen:
    """As if neither sheet had had a result for it."""
    return Seen(row.origin.row, row.keys, round_label(row), row.date)


def _open_round(row: ListedMatch) -> str | None:
    """A tie that says only `TBC v TBC` is any of its round."""
    return round_key(round_label(row)) if all(map(is_unknown, row.sides)) else None


def team_ids(facts: Facts, link: Link) -> dict[str, int]:
    """By the key of a name: what the sheet has called each team, and otherwise what we call it."""
    ours = {names.key(team.name): team.id for team in facts.teams.values()}
    return ours | {name: team for name, team in link.teams.items() if team in facts.teams}


def renamings(facts: Facts, link: Link, rows: Sequence[ListedMatch]) -> Mapping[int, str]:
    """By id, each team whose name has gone from the sheet, and the one new name that has taken its places."""
    ids = team_ids(facts, link)
    present = {ids.get(key) for row in rows for key in row.keys}
    gone: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
    for seen in link.seen.values():
        for side, key in enumerate(seen.sides):
            if key in ids and ids[key] not in present:
                gone[ids[key]].add((seen.row, side))
    new: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for row in rows if gone else ():
        for side, key in enumerate(row.keys):
            if key not in ids and not row.open[side]:
                new[row.sides[side]].add((row.origin.row, side))
    in_place = {team: name for team, were in gone.items() for name, are in new.items() if were == are}
    if len(gone) == len(new) == 1:  # the rows may have been sorted as well
        return {team: name for team in gone for name in new if len(gone[team]) == len(new[name])}
    return in_place
