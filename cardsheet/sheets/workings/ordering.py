"""Formulas that add up a team's results and put teams in order, in a table or across groups."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardsheet.season.facts import Competition, Ruling
from cardsheet.sheets.layout.formula import Expr, F, Term
from cardsheet.sheets.layout.ledger import CHANGED, STATUS, Ledger
from cardsheet.sheets.layout.panels import Panel
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.workings.codes import totals_of
from cardsheet.xlsx.refs import letters, quote

_DECISION_ROWS = 500


class Lots:
    """Lots as the Decisions sheet has them now, so that they can be typed there with no cardsheet."""

    def __init__(self, decisions: Ledger) -> None:
        self._sheet = decisions
        filled = len(decisions.column_values("Team"))
        edits = F.COUNTIF(decisions.entire(STATUS), CHANGED)
        self.edited = edits + F.ABS(F.COUNTA(decisions.entire("Team")) - filled)

    def drawn_by(self, team: Expr, competition: Competition, *, implied: bool) -> Expr:
        """The place that a team drew, or 0. A competition that is `implied` may be left out."""
        named = self._column("Competition").eq(competition.name)
        ours = (named + self._column("Competition").eq("") > 0) if implied else named
        rows = ours * self._column("Team").eq(team) * self._column("Decision").eq(Ruling.LOTS.value)
        return F.SUMPRODUCT(rows, self._column("Place"))

    def _column(self, header: str) -> Expr:
        name, top = letters(self._sheet.column(header)), self._sheet.header_row
        return Expr(f"{quote(self._sheet.canvas.name)}!${name}${top}:${name}${top + _DECISION_ROWS}")


def ahead(panel: Panel, measures: Sequence[str | tuple[Expr, Expr]], within: str | None = None) -> Expr:
    """How many of a panel's rows rank higher: by each measure in turn, among those level on `within`.

    A measure is a column's header, or an expression for all of the rows and one for this row.
    """
    if not measures:
        return panel.own(within) if within else Expr("0")
    *earlier, last = [(panel.cells(by), panel.own(by)) if isinstance(by, str) else by for by in measures]
    higher = (last[0] > last[1]) * 1
    for theirs, ours in reversed(earlier):
        higher = (theirs > ours) + theirs.eq(ours) * higher
    if within is None:
        return F.SUMPRODUCT(higher)
    return panel.own(within) + F.SUMPRODUCT(panel.cells(within).eq(panel.own(within)) * higher)


def level(panel: Panel, header: str) -> Expr:
    """How many rows share this one's number, itself included."""
    return F.COUNTIF(panel.cells(header), panel.own(header))


def after_lots(panel: Panel) -> Expr:
    """`Place`, from `Rank` and `Lot`. Lots count only where every one of the level teams has one."""
    sharers = panel.cells("Rank").eq(panel.own("Rank"))
    without = F.SUMPRODUCT(sharers * panel.cells("Lot").eq(0))
    luckier = F.SUMPRODUCT(sharers * (panel.cells("Lot") < panel.own("Lot")))
    return panel.own("Rank") + F.IF(without > 0, 0, luckier)


def line(panel: Panel, order: str) -> Expr:
    """From 1. Teams that share a `Place` are listed by their `order`."""
    sharers = panel.cells("Place").eq(panel.own("Place"))
    return panel.own("Place") + 1 + F.SUMPRODUCT(sharers * (panel.cells(order) < panel.own(order)))


def outcomes(matches: Ledger, team: Expr, outcome: int, *only: Term) -> Expr:
    """How many matches a team's slot won (1), drew (0) or lost (-1). `only` is a column and a criterion."""
    home, away = map(matches.entire, col.SLOTS)
    results = matches.entire(col.OUTCOME)
    return F.COUNTIFS(home, team, results, outcome, *only) + F.COUNTIFS(away, team, results, -outcome, *only)


class GoalRanges(NamedTuple):
    scored: Expr
    conceded: Expr
    scored_away: Expr

    @classmethod
    def of(cls, matches: Ledger, team: Expr, *only: Term) -> GoalRanges:
        at_home, away = (
            totals_of(F.SUMIFS(matches.entire(col.COUNTED), matches.entire(side), team, *only))
            for side in col.SLOTS
        )
        return cls(at_home[0] + away[1], at_home[1] + away[0], away[1])
