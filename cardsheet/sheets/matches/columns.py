"""The columns of the Matches sheet. The hidden ones remember each row as last read, and score an edit."""

from __future__ import annotations

from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.ledger import NOTE, STATUS, LedgerSpec, alerts, status_columns
from cardsheet.sheets.layout.spec import MARK, Column, Highlight, Prompt, SheetSpec, first_letters, helper
from cardsheet.sheets.workings.cards import STEPS as STEPS
from cardsheet.soccer.conditions import Venue

GOALS = ("Home goals", "Away goals")
VIRTUAL = "virtual"
SEEN = MARK + "matches"
"""Number, cards, venue and handicap, as cardsheet last read them."""
SEEN_TEAMS, SEEN_SCORE, SEEN_GOALS = "Last teams", "Last score", "Last goals"
SLOTS = ("Home slot", "Away slot")
"""Below zero for a match that is not to count, and with no team for a row that could not be read."""
MARKS = ("Home mark", "Away mark")
"""A result's place in each team's Form. Until there is one, the home mark is the match's turn."""
AMONG = ("Level teams", "Still level")
RULES, CHANGED, FAULT, SCORE, OUTCOME = "Rule set", "Changed", "Fault", "Score code", "Outcome"
COUNTED, LINE_UP = "Counted goals", "Line-up due"

STORED = (SEEN, SEEN_TEAMS, SEEN_SCORE, SEEN_GOALS, NOTE, *SLOTS, RULES)
WORKED_OUT = (*GOALS, STATUS, CHANGED, *STEPS, FAULT, SCORE, OUTCOME, *MARKS, COUNTED, *AMONG, LINE_UP)

LINE_UPS = " line-ups"
"""The part of the sheet that is its cup matches' venues and handicaps."""

BOTH_LOSE = 2
"""The Outcome of a double forfeit. Any other is 1, 0 or -1, as the home side sees it."""
MARKS_A_MATCH = 4
MARKS_A_SLOT = 1_000_000
HIGHEST_NUMBER = MARKS_A_SLOT // MARKS_A_MATCH - 1
GOALS_WIDTH = 7.5

_COLUMNS = (
    Column("Match", 6.5, styles.QUIET),
    Column("Competition", 14, styles.TEXT),
    Column("Round", 9, styles.NUMBER),
    Column("Date", 12, styles.DATE),
    Column("Home", 20, styles.LABEL),
    Column("Away", 20, styles.LABEL),
    Column("Cards", 23, styles.TEXT),
    *(Column(header, GOALS_WIDTH, styles.STRONG) for header in GOALS),
    *status_columns("matches", 29)[:1],
    Column("Venue", 7.5, styles.QUIET),
    Column("Handicap", 9.5, styles.QUIET),
    Column("Dealt", 8, styles.QUIET),
    Column("Notes", 16, styles.TEXT),
    *map(helper, (*STORED, *WORKED_OUT[3:])),
)
_AT = first_letters(_COLUMNS)


def _down(first: str, last: str | None = None) -> str:
    return f"{_AT[first]}2:{_AT[last or first]}1048576"


def _won(side: str, ours: str, theirs: str) -> Highlight:
    won = f"AND(ISNUMBER(${_AT[ours]}2),${_AT[ours]}2>${_AT[theirs]}2)"
    return Highlight(_down(side), won, bold=True)


LEDGER = LedgerSpec(
    SheetSpec(
        "matches",
        "Matches",
        freeze="A2",
        landscape=True,
        repeat_header=True,
        text_columns=tuple(_AT[header] for header in ("Home", "Away", "Cards", "Handicap")),
        highlights=(
            alerts(_COLUMNS),
            _won("Home", *GOALS),
            _won("Away", *GOALS[::-1]),
            Highlight(
                _down("Match", "Notes"),
                f"AND(ISNUMBER(${_AT['Round']}2),MOD(N(${_AT['Round']}2),2)=0)",
                fill=styles.BAND,
            ),
        ),
        prompts=(
            Prompt(_down("Venue"), tuple(Venue)),
            Prompt(_down("Handicap"), hint="Who starts short, like home -2 or away -1."),
        ),
    ),
    _COLUMNS,
    required=("Match", "Competition", "Round", "Home", "Away", "Cards"),
    fields={"number": "Match", "home": "Home", "away": "Away", "entry": "Cards", "typed": GOALS[0]},
)
