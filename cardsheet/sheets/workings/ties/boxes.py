"""What a tie's box on the Bracket says, as a formula and as its value."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cardsheet.season.facts import Leg
from cardsheet.season.model import Fixture, Tie
from cardsheet.sheets.layout.formula import Expr, F, cases, join
from cardsheet.sheets.layout.spec import Formula
from cardsheet.sheets.workings.codes import goals_of
from cardsheet.sheets.workings.ties.formulas import SIDES
from cardsheet.sheets.workings.ties.rows import Ties

WON = "won"
"""Hidden beside a winner, whose name it makes bold."""

Row = Callable[[str], Expr]
"""A cup match's cells in the workings, by header."""


class BoxFormulas(NamedTuple):
    """`sides` has a name, a score and a mark for each team, in the order of the tie's first match."""

    caption: Expr
    sides: list[tuple[Expr, Expr, Expr]]


def _played(row: Row) -> Expr:
    return F.ISNUMBER(row("Score"))


def _score(row: Row, *, turned: bool) -> Expr:
    home, away = row("Home score"), row("Away score")
    return join(away, "-", home) if turned else join(home, "-", away)


def _ending(row: Row, *, turned: bool) -> Expr:
    home, away = goals_of(row("Pens"))
    pens = join(", ", away, "-", home, " pens") if turned else join(", ", home, "-", away, " pens")
    return join(F.IF(row("Extra").eq(1), " aet", ""), F.IF(row("Pens") < 0, "", pens))


def _kicks(row: Row, side: int) -> Expr:
    return F.IF(row("Pens") < 0, "", join(" (", goals_of(row("Pens"))[side], ")"))


def _mark(first: Row, side: int, winner: Expr) -> Expr:
    return F.IF(F.AND(winner > 0, winner.eq(first(f"{SIDES[side]} id"))), WON, "")


def single(row: Row) -> BoxFormulas:
    ending = F.IF(row("Walkover").eq(1), ", walkover", _ending(row, turned=False))
    sides = [
        (row(side), join(row(f"{side} score"), _kicks(row, at)), _mark(row, at, row("Winner")))
        for at, side in enumerate(SIDES)
    ]
    return BoxFormulas(join("Match ", row("Match"), ending), sides)


def _double(first: Row, second: Row, winner: Expr, *, legs: bool) -> BoxFormulas:
    """A box has the aggregate or the replay, and its caption each match, with the top team's goals first."""
    sides = []
    for at, (side, other) in enumerate((SIDES, SIDES[::-1])):
        goals = second(f"{other} score") + first(f"{side} score") if legs else second(f"{other} score")
        both = F.AND(_played(first), _played(second))
        score = F.IF(both, join(goals, _kicks(second, 1 - at)), join(first(f"{side} score"), ""))
        sides.append((first(side), score, _mark(first, at, winner)))
    opening = join("Legs " if legs else "", _score(first, turned=False), ", " if legs else ", replay ")
    level = (first("Home score") + second("Away score")).eq(first("Away score") + second("Home score"))
    away_goals = F.IF(F.AND(level, second("Pens") < 0), ", away goals", "") if legs else ""
    walkover = F.IF(first("Walkover") + second("Walkover") > 0, ", walkover", "")
    caption = cases(
        (F.NOT(_played(first)), join("Matches ", first("Match"), ", ", second("Match"), walkover)),
        (F.NOT(_played(second)), join(opening, "match ", second("Match"), walkover)),
        otherwise=join(opening, _score(second, turned=True), _ending(second, turned=True), away_goals),
    )
    return BoxFormulas(caption, sides)


def _said(fixture: Fixture, *, turned: bool) -> tuple[str, str]:
    """The values of `_score` and `_ending`."""
    result, step = fixture.result, -1 if turned else 1
    if result is None:
        return "", ""
    pens = ", {}-{} pens".format(*result.penalties[::step]) if result.penalties else ""
    return "{}-{}".format(*(result.home, result.away)[::step]), (" aet" if result.extra_time else "") + pens


def _caption(tie: Tie, walkover: str) -> str:
    first, last = tie.fixtures[0], tie.fixtures[-1]
    if first is last:
        return f"Match {first.number}{walkover or _said(first, turned=False)[1]}"
    if first.result is None:
        return f"Matches {first.number}, {last.number}{walkover}"
    score, legs = _said(first, turned=False)[0], first.leg is Leg.FIRST
    opening = f"Legs {score}, " if legs else f"{score}, replay "
    if last.result is None:
        return f"{opening}match {last.number}{walkover}"
    level = first.result.home + last.result.away == first.result.away + last.result.home
    away_goals = ", away goals" if legs and level and not last.result.penalties else ""
    return opening + "".join(_said(last, turned=True)) + away_goals


def _goals(tie: Tie, side: int) -> str:
    first, second = tie.fixtures[0].result, tie.fixtures[1].result if tie.fixtures[1:] else None
    if first is None:
        return ""
    goals, pens = (first.home, first.away)[side], first.penalties
    if second:
        carried = goals if tie.fixtures[0].leg is Leg.FIRST else 0
        goals, pens = carried + (second.away, second.home)[side], second.penalties and second.penalties[::-1]
    return f"{goals} ({pens[side]})" if pens else str(goals)


def box(ties: Ties, tie: Tie) -> tuple[Formula, list[tuple[Formula, ...]]]:
    """Its caption, and each side's three cells."""
    first, last = tie.fixtures[0], tie.fixtures[-1]
    rows = [partial(ties.cell, fixture) for fixture in tie.fixtures]
    live = (
        single(rows[0])
        if first is last
        else _double(rows[0], rows[1], ties.outcome(tie), legs=first.leg is Leg.FIRST)
    )
    opener, closer = ties.values[first.number], ties.values[last.number]
    winner = opener["Winner"] or closer["Winner"]
    caption = _caption(tie, ", walkover" if opener["Walkover"] or closer["Walkover"] else "")
    sides = []
    for at, (side, formulas) in enumerate(zip(SIDES, live.sides, strict=True)):
        values = opener[side], _goals(tie, at), WON if winner and winner == opener[f"{side} id"] else ""
        sides.append(
            tuple(Formula(formula.text, value) for formula, value in zip(formulas, values, strict=True))
        )
    return Formula(live.caption.text, caption), sides
