"""The app's words for what to do about each kind of error. Any other kind keeps its own hint."""

from __future__ import annotations

from pathlib import PurePath

from cardsheet.actions.linking.faults import LinkFault
from cardsheet.actions.pipeline import Outcome
from cardsheet.errors import CardsheetError, ErrorKind
from cardsheet.play.faults import TableFault
from cardsheet.poker.faults import LedgerFault
from cardsheet.season.faults import SeasonFault
from cardsheet.season.poker.faults import PokerFault
from cardsheet.sheets.faults import SheetFault
from cardsheet.store.faults import StoreFault

_REMEDIES: dict[ErrorKind, str] = {
    LedgerFault.GAP: "Count again under Players, or settle the gap on the Money page.",
    PokerFault.HAND_UNDER_WAY: "Finish it, or call a misdeal under Players.",
    PokerFault.NO_POKER: "The host can start a poker night, under More.",
    PokerFault.UNCOUNTED_ROWS: "See The workbook, under More.",
    SeasonFault.ALREADY_PLAYED: "Open that match to correct it.",
    SeasonFault.ALL_PLAYED: "To correct one, open it from Matches.",
    SeasonFault.NO_SOCCER: "The host can add a league or a cup, under More.",
    SeasonFault.NO_OWNERS: "The host can share out the teams, under Family.",
    SeasonFault.FAULTY_ROW: "See The workbook, under More.",
    SeasonFault.FAULTY_ROWS: "See The workbook, under More.",
    SeasonFault.LOTS_DUE: "Draw lots from the Play page.",
    SeasonFault.DRAW_DUE: "Make the draw from the Play page.",
    SeasonFault.RULES_WAITING: "The host can confirm them under More, or put the old rules back.",
    SeasonFault.FIXTURES_MISSING: "Under Decisions, the host can add the {missing}, or close the season.",
    SeasonFault.SPLIT_LEAGUE: "Under Decisions, adjust any points that were halved, and close the season.",
    SeasonFault.TEAM_WITHOUT_MATCHES: "The host can have it join a league, under Decisions.",
    TableFault.RESTED_ON: "To undo both, see Changes, under More.",
    SeasonFault.NO_SUCH_STEP: "Reload the page.",
    SeasonFault.UNDO_CLASH: "Correct it instead, or change it on the sheet.",
    StoreFault.NO_WORKBOOK: "If it has been moved, put it back, or start cardsheet again where it is now.",
    StoreFault.DELETED: "The host can bring it back from a backup: see The workbook, under More.",
    StoreFault.LEFT_BEHIND: "The host can put that back, or carry on: see The workbook, under More.",
    SeasonFault.NOTHING_LEFT: "To strike out a finished league's results, choose that league too.",
    SeasonFault.WORKBOOK_EXISTS: "Choose another name.",
    StoreFault.GONE_BACK: "The host can put that back, or carry on without it: see The workbook, under More.",
    StoreFault.GONE_BACK_FOR_GOOD: "Wait for the drive to catch up, or see The workbook, under More.",
    SheetFault.DAMAGED_SHEET: "The host can go back to a backup: see The workbook, under More.",
    SheetFault.NOT_OURS: "If it has your fixtures, link it under Seasons. Or start a new season.",
    LinkFault.BOTH_CHANGED: "To keep that result, type it there. To take the sheet's, bring it up to date.",
}


def worded(error: CardsheetError) -> CardsheetError:
    """A file is called by its name alone, since a guest's phone must not show the host's folders."""
    told = error.reworded(_REMEDIES.get)
    if PurePath(told.where).is_absolute():
        told.where = PurePath(told.where).name
    return told


def notes_on(outcome: Outcome) -> list[str]:
    return [*outcome.notes, *([str(worded(outcome.held))] if outcome.held else ())]
