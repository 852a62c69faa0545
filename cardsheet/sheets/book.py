"""A whole workbook: read into facts, and planned back from a season."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardsheet.errors import InputError
from cardsheet.season.model import Season
from cardsheet.sheets.layout.ledger import CellProblem
from cardsheet.sheets.soccer.book import SoccerSheets
from cardsheet.sheets.workbook import Workbook
from cardsheet.xlsx.edits import Patch

if TYPE_CHECKING:
    from cardsheet.sheets.poker.book import PokerSheets

SHEET_ORDER = (
    *("table", "bracket", "matches", "results", "family", "summary", "honours", "all-time"),
    *("teams", "competitions", "decisions", "archive", "rules", "workings"),
    *("leaderboard", "seats", "poker-ledger", "movements"),
    *("nights", "players", "house-rules", "poker-workings"),
)


class Book:
    """`facts` are as the cells give them. A Book is good for one `plan`."""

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

    def problems(self, season: Season) -> list[InputError]:
        """Everything that is wrong, by cell, in sheet order."""
        found = [problem for ledger in self.workbook.ledgers.values() for problem in ledger.problems]
        found += self._placed(season)
        rows = {role: ledger.rows for role, ledger in self.workbook.ledgers.items()}
        found.sort(key=lambda p: (SHEET_ORDER.index(p.role), rows.get(p.role, {}).get(p.key, 0)))
        return [*self._soccer.deletions, *(problem.error for problem in found)]

    def hand_edits(self, season: Season) -> list[str]:
        """What was typed on the sheets since cardsheet last wrote them. `season` is these facts, settled."""
        return [*self._soccer.hand_edits(season), *(self._poker.hand_edits(season) if self._poker else ())]

    def plan(self, season: Season) -> Patch:
        """The edits that make the workbook say what this season says."""
        for problem in self._placed(season):
            self.workbook.ledgers[problem.role].problems.append(problem)
        self.workbook.identify()
        self._soccer.write(season)
        if self._poker or season.facts.nights:
            (self._poker or self._poker_sheets()).write(season)
        return self.workbook.patch(SHEET_ORDER)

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
