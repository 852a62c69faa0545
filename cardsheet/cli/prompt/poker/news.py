"""What the poker prompt prints between hands: its help, the rules, and the money."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from cardsheet.cli.output import tables
from cardsheet.cli.output.poker import balance_note
from cardsheet.poker.rules import Depth, announce
from cardsheet.season.poker import tab, views
from cardsheet.season.poker.model import PlayedNight
from cardsheet.season.views import View
from cardsheet.words import plural

_KEEPING = {
    Depth.ACTIONS: "Every bet is typed.",
    Depth.TOTALS: "Type the cards and the folds; what each player put in is asked for.",
    Depth.SCORES: "Only cards and folds are typed; the money comes from buy-ins and cash-outs.",
}
MONEY = ("ledger", "leaderboard", "settle", "tab")
HELP = """\
In a hand
  6 A, or 74 Q5 6Q      the stack that is asked for, or a whole quarter; suits are optional
  check, bet 5, call    also raise 5, fold, all-in, all call; or x, b5, c, r5, f
  Bob folds             at any time, where bets are not being typed
  Bob buys, Bob turns 6 7   buy overtime after passing on it; turn it over
  fix Bob Q1 7 J        change an earlier stack, and keep everything since
  back, misdeal         take back one answer; throw the hand in
A hand without its cards
  scores 26 f 16        the final scores from the dealer's left, with f for a fold
  Ann wins 30           the pot, if all put in the same; or Ann +12, Bob -1, Cy -11
Between hands
  count Ann=120 Bob=80  what people have now, after other games
  cash-out Ann 135      also recount Ann 140, sit-out Cy
  dealer Cy             choose who deals this hand
  rules ante=2          also rules banker=Ann, rules gap=share; night starts a new night
  void, undo            strike out the last hand; take back the last change
At any time
  buy-in all 100        also rebuy Ann £2.50, arrive Dee 100 left of Bob, pay Eli Ann 2.50
  board, rules, ledger, leaderboard, settle, tab, quit"""


def rules(night: PlayedNight) -> list[str | Text]:
    told = (*announce(night.rules), f"{night.rate}.", _KEEPING[night.rules.money])
    return [Text(night.title, "bold"), *(f"  {line}" for line in told)]


def ledger(night: PlayedNight, width: int) -> list[str | Text]:
    paid = table(views.payments_view(night), width) if night.debts.handed_over else []
    return [
        *table(views.ledger_view(night), width),
        f"{plural(len(night.outcomes), 'hand')}. {balance_note(night)}",
        *paid,
    ]


def money(asked: str, nights: Sequence[PlayedNight], night: PlayedNight, width: int) -> list[str | Text]:
    """For one of `MONEY`."""
    if asked == "ledger":
        return ledger(night, width)
    if asked == "leaderboard":
        return table(views.leaderboard_view(nights), width)
    return [str(tab.of_night(nights, night) if asked == "settle" else tab.of_all(nights))]


def table(view: View, width: int) -> list[str | Text]:
    return ["", *tables.table_lines(views.lined_up(view), width)]
