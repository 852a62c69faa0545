"""What to type after each kind of error."""

from cardsheet.actions.linking.faults import LinkFault
from cardsheet.errors import ErrorKind
from cardsheet.importers.faults import ImportFault
from cardsheet.play.faults import TableFault
from cardsheet.poker.faults import LedgerFault
from cardsheet.reports.faults import ExportFault
from cardsheet.season.faults import SeasonFault
from cardsheet.season.poker.faults import PokerFault
from cardsheet.season.setup.faults import SetupFault
from cardsheet.sheets.faults import SheetFault
from cardsheet.store.faults import StoreFault

_NO_DATES = "or leave dates out with --column date=none."
_NO_SCORES = "if not, --column score=none."
_REPLACE = "Add --replace to take the file's word."

REMEDIES: dict[ErrorKind, str] = {
    SeasonFault.ALREADY_PLAYED: "Add --replace to change it.",
    SeasonFault.ALL_PLAYED: "To correct one, name it with --match and add --replace.",
    SeasonFault.NO_SUCH_MATCH: "See the numbers with cardsheet fixtures.",
    SeasonFault.NO_SUCH_FIXTURE: "See cardsheet fixtures.",
    SeasonFault.WHICH_MATCH: "Name it with --match.",
    SeasonFault.REPLACE_WHICH: "Name it with --match, or --home and --away.",
    SeasonFault.WHICH_COMPETITION: "Say which with --competition.",
    SeasonFault.NOTHING_LEFT: "To strike it out anyway, add --competition.",
    SeasonFault.NO_OWNERS: 'Say whose are whose first: cardsheet owners BOOK "Gran=Leeds".',
    SeasonFault.NO_SOCCER: "Put some in with cardsheet add.",
    SeasonFault.FAULTY_ROW: "See it with cardsheet check.",
    SeasonFault.FAULTY_ROWS: "See them with cardsheet check.",
    SeasonFault.LOTS_DUE: "Draw lots with cardsheet lots.",
    SeasonFault.DRAW_DUE: "Type in the draw with cardsheet draw.",
    SeasonFault.NO_DRAW_DUE: 'A cup made with "--rule draw=hat" asks for one each round.',
    SeasonFault.RULES_WAITING: "Run cardsheet sync to see which, or put the old rules back.",
    SeasonFault.UNDO_CLASH: "Use undo --skip to keep it as it is and reach the changes before it.",
    SeasonFault.NO_SUCH_STEP: "See each change, with its step, in cardsheet changes.",
    SeasonFault.WHICH_KIND: "Say which with --kind.",
    SeasonFault.MATCH_CHANGED: "Nothing on that line was saved.",
    ImportFault.NO_FINAL: "Import it again with its later rounds, or with --fill to have those drawn.",
    SeasonFault.FIXTURES_MISSING: (
        "Import it again with --fill to add the {missing}, or end it where it stands with cardsheet close."
    ),
    SeasonFault.NOT_A_ROUND_ROBIN: (
        "If it has groups or play-offs, name them in a Round column and import it afresh. "
        "If the table is right as it is, run cardsheet close."
    ),
    SeasonFault.SPLIT_LEAGUE: (
        "If the points are right, run cardsheet close; if not, use cardsheet adjust first."
    ),
    SeasonFault.TWO_HALVES: (
        'To keep them apart, name them in the Round column, like "Spring, Round 1", and import into a new '
        "workbook. If the table is right as it is, run cardsheet close."
    ),
    SeasonFault.TEAM_WITHOUT_MATCHES: "Give it some with cardsheet join, or delete its row.",
    SeasonFault.CLOSED: "Carry on with cardsheet close --reopen.",
    SeasonFault.WORKBOOK_EXISTS: "Choose another name, or add to it with cardsheet add.",
    TableFault.NOTHING_ELSE: "Type quit to stop here.",
    TableFault.UNKNOWN_MATCH: "Type fixtures to see the numbers.",
    TableFault.PLAYED: "To change it, type fix {match}.",
    TableFault.NOT_PLAYED: "To play it now, type go {match}.",
    TableFault.NONE_PLAYED: "Type the first one's cards.",
    LedgerFault.GAP: (
        "Recount, look for a missing rebuy, or choose who bears it: settle --gap share, --gap here "
        "or --gap PLAYER (at the table, rules gap=share)."
    ),
    PokerFault.GONE: "To leave them out, choose the gap again, with here in place of share.",
    PokerFault.NO_POKER: "Add it with cardsheet add --template poker-night.",
    PokerFault.HAS_POKER: "Start another night with cardsheet poker night.",
    PokerFault.SOCCER_OPTION: "Leave out --legs and --tiebreak.",
    PokerFault.TABLE_SIZE: "{advice} Name the first hand's players with --teams; others can arrive later.",
    PokerFault.NO_SUCH_HAND: "cardsheet poker hands lists them.",
    PokerFault.NOTHING_TO_RECORD: "Give a hand, or a file of them with --from.",
    PokerFault.ALREADY_CASHED_OUT: "To change the count, use recount.",
    PokerFault.UNREADABLE_NIGHT: "Mend it first: cardsheet check says where.",
    PokerFault.UNCOUNTED_ROWS: "Mend them first: cardsheet check lists them.",
    PokerFault.UNBALANCED_NIGHT: "See poker ledger --night {night}.",
    PokerFault.NOBODY_HAS_CHIPS: "For {each} each, as last time, record buy-in all {chips}.",
    PokerFault.NO_AMOUNTS: "Add what each put in with poker record --replace {hand}, or use poker count.",
    PokerFault.NEW_GAP: "Record the hand as it was played, count everyone's chips, or undo.",
    PokerFault.ALL_LEFT: "Type settle, night to start another, or quit.",
    PokerFault.HAND_TAKEN: "If this is another hand, type resume to carry on with it. If not, type misdeal.",
    PokerFault.HAND_UNDER_WAY: "Finish it, or type misdeal.",
    PokerFault.NOTHING_TO_TAKE_BACK: "To take back a saved change, type undo.",
    ImportFault.GUESSED_ENCODING: (
        "If that is wrong, save it as UTF-8, or add --encoding with cp1252 (Western Europe), "
        "cp1250 (Central Europe), mac-roman or another."
    ),
    ImportFault.WRONG_ENCODING: 'Save it again as UTF-8 (in Excel, "CSV UTF-8"), or add --encoding.',
    ImportFault.AMBIGUOUS_DATE: "Add --day-first or --month-first.",
    ImportFault.UNREADABLE_DATE: f"Write it like 2024-08-17 or 17 Aug 2024, {_NO_DATES}",
    ImportFault.HALF_CONVERTED_DATES: f"Import the file that this one was made from, {_NO_DATES}",
    ImportFault.UNREADABLE_HANDICAP: (
        'Write it like "home -2", or leave handicaps out with --column handicap=none.'
    ),
    ImportFault.NO_SUCH_HEADING: "Give --column one of those headings or letters.",
    ImportFault.NO_SUCH_COLUMN: "Check --column.",
    ImportFault.NO_TEAM_COLUMNS: (
        "Head them Home and Away, or name them by heading or letter, as in --column home={home} "
        "--column away={away}."
    ),
    ImportFault.GUESSED_COLUMNS: "If that is wrong, say which is which, as in --column score=D.",
    ImportFault.GUESSED_SEASONS: "If it is all one, import it into a new workbook with --column season=none.",
    ImportFault.ONE_GOALS_COLUMN: "Name both, as in --column home-goals=C --column away-goals=D.",
    ImportFault.POSSIBLE_SCORE_COLUMN: "If so, add --column score={column}; " + _NO_SCORES,
    ImportFault.POSSIBLE_GOALS_COLUMNS: (
        "If so, add --column home-goals={home} --column away-goals={away}; " + _NO_SCORES
    ),
    ImportFault.REPEATED_HEADING: "Say which to read, as in --column {field}={column}.",
    ImportFault.HAS_NO_SHEETS: "Leave out --sheet.",
    ImportFault.HAS_NO_COLUMNS: "Leave out --column.",
    ImportFault.UNREAD_COLUMN: (
        "If it decided the match, name its column with --column penalties= or --column extra-time=, "
        'or write the score like "1-1 aet 4-2 pens".'
    ),
    ImportFault.ODD_TEAMS: "Remove whatever stands beside the names; or, if they are right, add --new-teams.",
    ImportFault.MAYBE_HALF: "If it is only the first half, import it again with --fill to add the {missing}.",
    ImportFault.CANNOT_FILL: "To make a league of it anyway, add --legs 1 or --legs 2.",
    ImportFault.SEVERAL_FIXTURE_SHEETS: "Choose one with --sheet.",
    ImportFault.SEVERAL_DEAL_SHEETS: (
        "Save the one that you mean as CSV, or use `cardsheet import` with --sheet."
    ),
    ImportFault.FIXTURES_AS_DEALS: "Use `cardsheet import` for it.",
    ImportFault.LISTED_MATCH_PLAYED: (
        "Correct or remove the row, or record it by itself with --match {match} --replace."
    ),
    ImportFault.SIMILAR_NAME: 'If they are one team, add --same "{theirs}={ours}"; if not, add --new-teams.',
    ImportFault.NO_SUCH_TIE: "Check the date and the teams, home side first, or name another --competition.",
    ImportFault.CARDS_AGAINST_GOALS: (
        "Correct one of them, or name the house rules that it was played by with --rule."
    ),
    ImportFault.DIFFERENT_RESULT: _REPLACE,
    ImportFault.DIFFERENT_RESULT_OR_MEETING: (
        f"{_REPLACE} If it is another meeting, give it a round of its own."
    ),
    ImportFault.DIFFERENT_CONDITIONS: f"That changes its result. {_REPLACE}",
    SetupFault.NO_LAST_SEASON: "Start one with cardsheet new.",
    SetupFault.LAST_SEASON_NEEDS_LOTS: "Settle that with cardsheet lots first.",
    SetupFault.LAST_SEASON_UNFINISHED: "Record them, or let cardsheet deal --all play them.",
    ExportFault.OPTION_FOR_OTHER_FORMAT: "Export to {file}, or leave out --{option}.",
    ExportFault.BROKEN_TEMPLATE: "Correct it, or leave out --template.",
    ExportFault.NOTHING_TO_CHART: "Leave out --wall-chart.",
    ExportFault.NO_SCORE_SHEETS: "Leave out --score-sheets for a review.",
    ExportFault.NOTHING_TO_RECAP: "Play a match first: cardsheet play BOOK.",
    ExportFault.MISSING_LETTERS: (
        "Add --font FILE, naming a .ttf, .otf or .ttc font that has them, or {instead}."
    ),
    SheetFault.DAMAGED_SHEET: "Go back to a backup with cardsheet restore.",
    SheetFault.MISSING_COLUMN: "Put that header back, or go back to a backup with cardsheet restore.",
    SheetFault.NOT_OURS: (
        "If it has your fixtures, run cardsheet link. Otherwise put a competition in it with cardsheet add, "
        "or start one with cardsheet new."
    ),
    LinkFault.BOTH_CHANGED: "To keep that result, type it there. To take the sheet's, run cardsheet sync.",
    LinkFault.NOWHERE_FOR_RESULTS: (
        "Say where, as in --column score={column}, or with --column home-goals= and --column away-goals=."
    ),
    SheetFault.ROW_DELETED: "See cardsheet restore, or, if that was meant, run cardsheet sync.",
    SheetFault.NO_COMPETITION: "Start one with cardsheet add.",
    StoreFault.NO_WORKBOOK: "Check the name, or start one with `cardsheet new`.",
    StoreFault.DELETED: 'To bring it back, run: cardsheet restore "{book}" 1',
    StoreFault.LEFT_BEHIND: 'To have that here too, run: cardsheet sync "{book}" --put-back\n'
    'To carry on without it: cardsheet sync "{book}" --carry-on',
    StoreFault.QUEUE_CLASH: "{mend}, or give it up with cardsheet sync --drop-queued.",
    StoreFault.GONE_BACK: 'To put that back, run: cardsheet sync "{book}" --put-back\n'
    'To carry on without it: cardsheet sync "{book}" --carry-on',
    StoreFault.GONE_BACK_FOR_GOOD: "Wait for the drive to catch up, or carry on without it: "
    'cardsheet sync "{book}" --carry-on',
    StoreFault.AUTOMATION_DENIED: "{setting}, or close the workbook. "
    'If it is open nowhere, run: cardsheet sync "{book}" --unlock',
    StoreFault.MAYBE_OPEN: 'Close it there. If it is open nowhere, run: cardsheet sync "{book}" --unlock',
}
