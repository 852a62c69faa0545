"""What to type after an error about a soccer season."""

from cardsheet.errors import ErrorKind
from cardsheet.play.faults import TableFault
from cardsheet.season.faults import SeasonFault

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
    SeasonFault.MATCH_CHANGED: "Nothing on that line was saved.",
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
}
