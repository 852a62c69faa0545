"""What is to be imported, and how far that has got."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import structs

from cardsheet import names
from cardsheet.actions.importing.rules import venue_rules
from cardsheet.actions.importing.teams import as_exported, enrol
from cardsheet.errors import CardsheetError, InputError
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.season.facts import Team
from cardsheet.season.model import Season


@dataclass(frozen=True)
class Import:
    """A file to import, and how to read it. `same` pairs names, as in `Man Utd=Manchester United`.

    With `earlier`, all that it holds is history. `season` names its season, if it has one and does not say.
    """

    file: Path
    competition: str | None = None
    tiebreak: str | None = None
    rules: Sequence[str] = ()
    fixtures_only: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    sheet: str | None = None
    same: Sequence[str] = ()
    new_teams: bool = False
    replace: bool = False
    encoding: str | None = None
    fill: bool = False
    legs: int | None = None
    earlier: bool = False
    season: str | None = None

    @property
    def label(self) -> str:
        """For an earlier season that the file does not name."""
        return names.checked(self.season or self.file.stem, "season")


class ImportState:
    """`facts` grow as the rows are taken. `sources` has the row for each match number that the file gives."""

    def __init__(
        self, season: Season, job: Import, rows: Sequence[ListedMatch], dated_in_words: Collection[int]
    ) -> None:
        self.before, self.job, self.rows, self.dated_in_words = season, job, rows, dated_in_words
        new_teams = job.new_teams or (not season.facts.teams and as_exported(rows))
        self.facts, self.teams = enrol(season.facts, _named(rows), job.same, new_teams)
        self.venues = venue_rules(job.rules, self.facts)
        self.sources: dict[int, ListedMatch] = {}
        self.spoken_for: Collection[int] = ()
        """The matches that no row can be, since others that are not being imported are those."""
        self.faults: list[InputError] = []
        self.assumed: list[CardsheetError] = []
        self.redrawn: list[str] = []
        """The rounds whose draw has given way to the file's."""

    def sides(self, row: ListedMatch) -> tuple[Team, Team]:
        home, away = row.keys
        return self.teams[home], self.teams[away]


def _named(rows: Sequence[ListedMatch]) -> list[ListedMatch]:
    """For their teams' names. A row that has only one team has it on both sides."""
    return [
        structs.replace(row, home=row.sides[row.open[0]], away=row.sides[not row.open[1]])
        for row in rows
        if not all(row.open)
    ]
