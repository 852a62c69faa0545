"""What to type after an error about a poker night."""

from cardsheet.errors import ErrorKind
from cardsheet.poker.faults import LedgerFault
from cardsheet.season.poker.faults import PokerFault

REMEDIES: dict[ErrorKind, str] = {
    LedgerFault.GAP: (
        "Recount, look for a missing rebuy, or choose who bears it: settle --gap share or --gap PLAYER "
        "(at the table, rules gap=share)."
    ),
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
}
