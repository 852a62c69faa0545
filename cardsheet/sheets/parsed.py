"""A whole workbook: read into a season, and planned back from a season."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from cardsheet.errors import InputError
from cardsheet.season.corrections import settle
from cardsheet.season.model import Season
from cardsheet.sheets.layout.ledger import CellProblem
from cardsheet.sheets.soccer.book import SoccerSheets
from cardsheet.sheets.workbook import Workbook
from cardsheet.xlsx.edits import Edit, Patch

if TYPE_CHECKING:
    from cardsheet.sheets.poker.book import PokerSheets

SHEET_ORDER = (
    *("table", "thirds", "bracket", "matches", "results", "family", "summary", "honours", "all-time"),
    *("teams", "competitions", "decisions", "archive", "rules", "workings", "past"),
    *("leaderboard", "seats", "poker-ledger", "movements"),
    *("nights", "players", "house-rules", "poker-workings"),
)


class ParsedWorkbook:
    """`facts` are as the cells give them, and `season` follows from those. It is good for one `plan`."""

    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self._soccer = SoccerSheets(workbook)
        self.facts = self._soccer.facts
        self._poker = self._poker_sheets() if "sheet seats" in workbook.meta.values else None
        if self._poker:
            poker = self._poker.facts
            self.facts = self.facts.changed(
                players=poker.players, nights=poker.nights, seats=poker.seats, movements=poker.movements
            )
        self.season = settle(self.facts)

    def problems(self, season: Season) -> list[InputError]:
        """Everything that is wrong, by cell, in sheet order."""
        found = [problem for ledger in self.workbook.ledgers.values() for problem in ledger.problems]
        found += self._placed(season)
        rows = {role: ledger.rows for role, ledger in self.workbook.ledgers.items()}
        found.sort(key=lambda p: (SHEET_ORDER.index(p.role), rows.get(p.role, {}).get(p.key, 0)))
        return [*self._soccer.deletions, *(problem.error for problem in found)]

    def queries(self) -> list[InputError]:
        return self._soccer.queries()

    @cached_property
    def hand_edits(self) -> list[str]:
        """What was typed on the sheets since cardsheet last wrote them."""
        in_poker = self._poker.hand_edits(self.season) if self._poker else ()
        return [*self._soccer.hand_edits(self.season), *in_poker]

    def plan(self, season: Season, theirs: Sequence[Edit] = ()) -> Patch:
        """The edits that make our sheets say what this season says, and those for a sheet of `theirs`."""
        for problem in self._placed(season):
            self.workbook.ledgers[problem.role].problems.append(problem)
        self.workbook.identify()
        self._soccer.write(season)
        if self._poker or season.facts.nights:
            (self._poker or self._poker_sheets()).write(season)
        ours = self.workbook.patch(SHEET_ORDER)
        return ours._replace(edits=[*ours.edits, *theirs])

    def _poker_sheets(self) -> PokerSheets:
        from cardsheet.sheets.poker.book import PokerSheets  # here, because the poker rules are slow to load

        return PokerSheets(self.workbook)

    def _placed(self, season: Season) -> list[CellProblem]:
        """The season's problems, each given its cell. A table of facts and its ledger share a name."""
        labels = (
            {fixture.match.number: fixture.label for fixture in season.fixtures} if season.problems else {}
        )
        placed = []
        for problem in season.problems:
            if ledger := self.workbook.ledgers.get(problem.table):
                where = ledger.address(problem.key, ledger.ledger.fields.get(problem.field, ""))
                if problem.table == "matches":
                    where += f" ({labels[problem.key]})"
                placed.append(CellProblem(problem.table, problem.key, problem.error.at(where)))
        return placed
