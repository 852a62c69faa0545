"""What a ready-made workbook says in place of "run cardsheet", since its owner may not have it.

The first change that cardsheet makes writes every formula afresh, and so brings the usual words back.
"""

from __future__ import annotations

from cardsheet.sheets import alerts
from cardsheet.sheets.layout.ledger import CHANGED
from cardsheet.sheets.layout.spec import CHECK, SYNC
from cardsheet.sheets.soccer import summary, table, teams
from cardsheet.sheets.workings.messages import Message
from cardsheet.xlsx.edits import Edit, Patch, SetCell

IGNORED = "not in force"
"""Formulas look for this in a Status, as they usually look for the command."""

_INSTEAD = {
    CHANGED: f"This edit is {IGNORED}: undo it",
    teams.SHARED_NAME: f"Blank or taken, so {IGNORED}",
    alerts.STALE: f"An edit is {IGNORED}: see Status on Teams and Decisions, or undo a row added to Matches",
    alerts.FAULTY: "Some rows have problems, and may not be counted",
    table.UNDECIDED: "The teams marked ? need a tie-break that formulas cannot work out",
    summary.ADVICE: "These follow the cards on Matches",
    summary.PARTLY: "These follow the cards on Matches",
    Message.IN_WORDS.value: "type codes, like KC or 10H",
    Message.UNSYNCED.value: "undo the last edit to this row",
    Message.REPLAY_DUE.value: "a replay is due",
    Message.DRAW_DUE.value: "type the draw",
    Message.TIE_BREAK.value: "a tie-break is due",
    f"*{SYNC}*": f"*{IGNORED}*",
    f"*{CHECK}*": f"*{IGNORED}*",
}


def standing_alone(patch: Patch) -> Patch:
    return patch._replace(edits=list(map(_reworded, patch.edits)))


def _reworded(edit: Edit) -> Edit:
    if not isinstance(edit, SetCell):
        return edit
    value = _instead(edit.value) if isinstance(edit.value, str) else edit.value
    return edit._replace(value=value, formula=edit.formula and _instead(edit.formula))


def _instead(text: str) -> str:
    for usual, alone in _INSTEAD.items() if "cardsheet" in text else ():
        text = text.replace(usual, alone)
    return text
