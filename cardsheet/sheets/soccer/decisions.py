"""The Decisions sheet: points deducted or awarded, withdrawals, and lots."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from cardsheet import names
from cardsheet.errors import InputError
from cardsheet.season.facts import Decision, Facts, Kind, Ruling
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.canvas import text_of, whole_number
from cardsheet.sheets.layout.ledger import Ledger, LedgerSpec, alerts, status_columns
from cardsheet.sheets.layout.roster import Roster
from cardsheet.sheets.layout.spec import Column, Prompt, SheetSpec
from cardsheet.sheets.workbook import Workbook
from cardsheet.xlsx.edits import Pages, Value

_NOTHING = "$Z$1"
_WATCHED = ("Competition", "Team", "Decision", "Points", "Place", "Reason")
_COLUMNS = (
    Column("No.", 8, styles.QUIET),
    Column("Competition", 22, styles.TEXT),
    Column("Team", 26, styles.TEXT),
    Column("Decision", 14, styles.TEXT),
    Column("Points", 10, styles.SIGNED),
    Column("Place", 9, styles.NUMBER),
    Column("Reason", 36, styles.TEXT),
    *status_columns("decisions"),
)
LEDGER = LedgerSpec(
    SheetSpec(
        "decisions",
        "Decisions",
        freeze="A2",
        landscape=True,
        repeat_header=True,
        text_columns=("B", "C", "G"),
        highlights=(alerts(_COLUMNS),),
        prompts=(
            Prompt("D2:D2000", tuple(Ruling)),
            Prompt("E2:E2000", hint="Below zero for a deduction, such as -9."),
            Prompt(
                "F2:F2000", hint="For lots: the place that the team drew. Give each of the level teams a row."
            ),
        ),
    ),
    _COLUMNS,
    required=("Team", "Points"),
    fields={"competition": "Competition"},
)


def read(book: Workbook, facts: Facts, teams: Roster, competitions: Roster) -> dict[int, Decision]:
    ledger = book.ledger(LEDGER)
    decisions = {}
    for key, cell in list(ledger.numbered("No.", ("Team", "Points", "Decision"))):
        faults = len(ledger.problems)
        team = ledger.parsed(key, "Team", teams.find, 0)
        find = partial(_competition, facts, competitions, team)
        competition = ledger.parsed(key, "Competition", find, 0) if team else 0
        ruling = ledger.parsed(key, "Decision", _ruling, Ruling.WITHDRAWN)
        header = {Ruling.POINTS: "Points", Ruling.LOTS: "Place"}.get(ruling)
        amount = ledger.parsed(key, header, _amount, 0) if header else 0
        if len(ledger.problems) > faults:
            ledger.set_aside(key)
        else:
            decisions[key] = Decision(key, competition, team, ruling, amount, text_of(cell("Reason")))
    return decisions


def write(book: Workbook, old: Mapping[int, Decision], facts: Facts) -> Ledger:
    def naming(decision: Decision) -> dict[str, Value]:
        competition, team = facts.competitions.get(decision.competition), facts.teams.get(decision.team)
        named: dict[str, Value] = (
            {"Competition": competition.name, "Team": team.name} if competition and team else {}
        )
        return {"No.": decision.id, **named}

    ledger = book.ledger(LEDGER)
    ledger.write(old, facts.decisions, _cells)
    for key, decision in facts.decisions.items():
        for header, value in naming(decision).items():
            ledger.put(key, header, value)
    ledger.watch(_WATCHED, book.signatures)
    # An office program prints nothing of a sheet whose print area is one empty cell.
    book.print_only(ledger.canvas, "" if ledger.canvas.last_used_row() > ledger.header_row else _NOTHING)
    book.dress(ledger.canvas, pages=Pages(landscape=True))
    return ledger


def _cells(decision: Decision) -> dict[str, Value]:
    return {
        "Decision": decision.ruling.value,
        "Points": decision.amount if decision.ruling is Ruling.POINTS else "",
        "Place": decision.amount if decision.ruling is Ruling.LOTS else "",
        "Reason": decision.reason,
    }


def _competition(facts: Facts, competitions: Roster, team: int, text: str) -> int:
    """Left empty, it is the team's one league."""
    if text:
        return competitions.find(text)
    playing = {match.competition for match in facts.matches.values() if team in (match.home, match.away)}
    leagues = [
        key for key, its in facts.competitions.items() if key in playing and its.format.kind is Kind.LEAGUE
    ]
    if len(leagues) != 1:
        raise InputError("this decision names no competition.", "Type the one that it applies to.")
    return leagues[0]


def _ruling(text: str) -> Ruling:
    if names.key(text) not in ("", *Ruling):
        raise InputError(f'"{text}" is not a kind of decision.', f"Choose {', '.join(Ruling)}.")
    return Ruling(names.key(text) or Ruling.POINTS)


def _amount(text: str) -> int:
    if (amount := whole_number(text)) is None:
        raise InputError(
            f'"{text}" is not a whole number.' if text else "the number is missing.", "Type one, like -9."
        )
    return amount
