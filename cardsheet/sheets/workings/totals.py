"""The whole season at a glance: which match is next, and the Summary's figures once anything is typed."""

from __future__ import annotations

from typing import NamedTuple

from cardsheet.season.model import Season, State
from cardsheet.season.stats.statistics import GOAL_COUNTS
from cardsheet.sheets.layout.formula import Expr, F, flag, join, largest
from cardsheet.sheets.layout.ledger import NOTE, Ledger
from cardsheet.sheets.layout.panels import PanelSheet
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.workings.codes import score_code, totals_of
from cardsheet.sheets.workings.ties.rows import Ties

_STATE = ("Due", "Last played", "Next", "Played", "Edited")
RECORDS = ("Widest", "Highest")
_FIGURES = ("Contested", "Goals", *GOAL_COUNTS, *RECORDS, *(f"{record} match" for record in RECORDS))
_ROWS = 2**20
"""A record is its measure times this, less its row, so that the first match to set it comes out highest."""


class _Results(NamedTuple):
    """Ranges with a row for each match."""

    goals: Expr
    contested: Expr
    home: Expr
    away: Expr


class Totals:
    """League matches and cup ties are scored in different places, so each has a row of figures."""

    def __init__(self, sheet: PanelSheet) -> None:
        self._sheet = sheet
        self.state_panel = sheet.working("season", _STATE, 1)
        self._figures = sheet.working("figures", _FIGURES, 2)

    def state(self, header: str) -> Expr:
        return self.state_panel.cell(0, header, elsewhere=True)

    def figures(self, header: str) -> Expr:
        return self._figures.cells(header, elsewhere=True)

    def measure(self, record: str) -> Expr:
        """The Highest score's goals, or a score code of the Widest win's margin and its winner's goals."""
        return F.MAX(self.figures(record)) // _ROWS

    def holder(self, record: str) -> Expr:
        return F.INDEX(
            self.figures(f"{record} match"), F.MATCH(F.MAX(self.figures(record)), self.figures(record), 0)
        )

    def write(self, season: Season, matches: Ledger, ties: Ties, following: float) -> None:
        """`following` is the next match's turn, as `Next` gives it."""
        own, played = self.state_panel.own, len(season.played)
        marks, count = [matches.entire(col.MARKS[0])], F.COUNT(matches.entire(col.OUTCOME))
        edits = F.COUNTIF(matches.entire(col.CHANGED), ">0") + F.ABS(own("Played") - own("Last played"))
        counted = F.ISNUMBER(matches.cells(col.OUTCOME, elsewhere=True))
        contested = counted * F.ISERROR(F.FIND("awarded", matches.cells(NOTE, elsewhere=True)))
        goals, home, away = (
            matches.cells(header, elsewhere=True) for header in (col.COUNTED, "Home", "Away")
        )
        sources = [_Results(goals, contested, home, away)]
        if ties.matches:
            cups = ties.panel
            marks.append(cups.cells("Due"))
            count += F.COUNT(cups.cells("Score"))
            edits += F.COUNTIF(cups.cells("Same entry"), 0)
            sources.append(_Results(*map(cups.cells, ("Counted goals", "Contested", "Home", "Away"))))
        # Marks from a slot upwards are results; below that they are matches still to play.
        formulas = {"Next": F.MIN(*marks, col.MARKS_A_SLOT), "Played": count, "Edited": flag(edits > 0)}
        due = sum(fixture.state is not State.VOID for fixture in season.fixtures)
        self.state_panel.show([(due, played, following, played, 0)], formulas, self._sheet.signatures)
        rows = [self._figures_of(source) for source in sources]
        unedited = self.state("Edited").eq(0)
        special = {
            header: {at: F.IF(unedited, "", F.IFERROR(row[header], 0)) for at, row in enumerate(rows)}
            for header in _FIGURES
        }
        self._figures.show_records([{}, {}], {}, self._sheet.signatures, special)

    def _figures_of(self, results: _Results) -> dict[str, Expr]:
        (home, away), counts = totals_of(results.goals), results.contested
        most = len(GOAL_COUNTS) - 1
        figures = {
            "Contested": F.SUMPRODUCT(counts * 1),
            "Goals": F.SUMPRODUCT(counts * (home + away)),
            **{
                label: F.SUMPRODUCT(counts * (home + away).eq(n))
                for n, label in enumerate(GOAL_COUNTS[:most])
            },
            GOAL_COUNTS[most]: F.SUMPRODUCT(counts * (home + away >= most)),
        }
        margin = F.ABS(home - away)
        for record, measure in zip(
            RECORDS, (score_code(margin, (home + away + margin) / 2), home + away), strict=True
        ):
            figures[record] = largest(counts * ((measure + 1) * _ROWS - F.ROW(results.goals)))
            row = _ROWS - self._figures.own(record) % _ROWS - F.ROW(F.INDEX(results.goals, 1)) + 1
            scored, conceded = totals_of(F.INDEX(results.goals, row))
            teams = F.INDEX(results.home, row), F.INDEX(results.away, row)
            figures[f"{record} match"] = join(teams[0], " ", scored, "-", conceded, " ", teams[1])
        return figures
