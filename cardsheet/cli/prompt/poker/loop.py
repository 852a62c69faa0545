"""`play` at the poker table: each line is read, passed to the table, and its result printed."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import typer
from rich.text import Text

from cardsheet.actions.poker.record import NightChange, change_lines
from cardsheet.cli.output import tables
from cardsheet.cli.output.messages import asides, confirmed, queued_note, warn_of
from cardsheet.cli.output.poker import after_undo, balance_note, cautions
from cardsheet.cli.output.printing import warn
from cardsheet.cli.prompt.poker import board
from cardsheet.cli.prompt.prompter import Prompter, misspelt, prompter
from cardsheet.cli.prompt.question import Question
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError, ConfirmationError, InputError, WorkbookError
from cardsheet.play.poker.dealing import is_for_the_ledger, resting
from cardsheet.play.poker.hand import Position
from cardsheet.play.poker.snapshot import snapshot_of
from cardsheet.play.poker.table import PokerTable
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.poker.hand import Hand
from cardsheet.poker.notation import HandRecord
from cardsheet.poker.rules import Depth, announce
from cardsheet.poker.steps import Move
from cardsheet.season.poker import hands, lines, tab, views
from cardsheet.season.views import View
from cardsheet.words import listed, plural, sentence

_KEEPING = {
    Depth.ACTIONS: "Every bet is typed.",
    Depth.TOTALS: "Type the cards and the folds; what each player put in is asked for.",
    Depth.SCORES: "Only cards and folds are typed; the money comes from buy-ins and cash-outs.",
}
_HELP = """\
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


def play(workbook: OpenWorkbook) -> None:
    if workbook.queued:
        warn(queued_note(workbook.queued, workbook.path))
    warn_of(workbook.problems)
    with prompter() as asking:
        # A pipe cannot see the questions, so it gives every total at the end, in seat order.
        _PokerPrompt(PokerTable(workbook, asks_at_fold=asking.interactive), asking).run()
    if asking.refused:
        raise typer.Exit(2)


class _PokerPrompt:
    def __init__(self, table: PokerTable, asking: Prompter) -> None:
        self.table, self.asking = table, asking
        self.over = False
        self.commands: dict[str, Callable[[], None]] = {
            "back": self._back,
            "undo": self._undo,
            "misdeal": self._misdeal,
            "void": self._void,
            "board": lambda: self.asking.show(*board.board(table.snapshot())),
            "rules": self._announce_rules,
            "ledger": partial(self._look, self._ledger),
            "leaderboard": partial(self._look, self._leaderboard),
            "settle": partial(self._look, self._settle),
            "tab": partial(self._look, self._tab),
            "resume": self._resume,
            **dict.fromkeys(("help", "?"), lambda: self.asking.note(_HELP)),
            **dict.fromkeys(("quit", "exit"), self._quit),
        }

    def run(self) -> None:
        self._announce_rules()
        night = self.table.night
        if night.hands and night.ledger.present and night.night.date != dt.date.today():
            self.asking.note("This carries on a night from another day. To start a new one, type night.")
        self._start()
        while not self.over and (line := self.asking.ask(self._question())) is not None:
            try:
                self._obey(line)
            except CardsheetError as error:
                if not (self.asking.interactive or isinstance(error, InputError)):
                    raise
                self.asking.refuse(line, error, keep=self._worth_keeping(line, error))
            # After a piped line is refused, the stacks that follow it would go to the wrong players.
            if self.asking.refused:
                self.asking.note("Stopped there. Everything before this hand is saved.")
                break
        if said := self.table.said:
            self.asking.note(
                f"The last hand was not finished, so it is not saved. It had: {' / '.join(said)}",
                "It is kept for next time.",
            )
        if not self.over and self.asking.abandoned:
            self.asking.note(f"Not saved: {self.asking.abandoned}")
        self._ledger()

    def _start(self) -> None:
        """A pipe may be giving the same hand again from its start, so it has to ask to carry on."""
        left_over = self.table.left_over
        if left_over and self.table.can_resume and self.asking.interactive:
            self._resume()
            return
        if left_over:
            advice = (
                "To carry on with it, start with resume."
                if self.table.can_resume
                else "Play has moved on since."
            )
            self.asking.note(f"A hand was left unfinished: {' / '.join(left_over.said)}. {advice}")
        self._announce_deal()

    def _resume(self) -> None:
        self.table.resume()
        self._announce_deal()
        self.asking.show(f"  Carrying on from: {' / '.join(self.table.said)}. To start again, type misdeal.")

    def _worth_keeping(self, line: str, error: CardsheetError) -> bool:
        """Only a line that could not be saved stays. The next keys would garble any other."""
        unsaved = isinstance(error, WorkbookError) or not isinstance(error, InputError)
        return unsaved and line.strip().lower() not in self.commands

    def _question(self) -> Question:
        if not self.asking.interactive:
            return Question()
        words = [*self.commands, *lines.EVENTS, "dealer", "fix", "scores", *self.table.night.ledger.players]
        if self.table.hand is None:
            return Question(words=words)
        return Question(board.prompt(self.table.hand), self._live, words=words, joiner="; ")

    def _live(self, line: str) -> list[Text]:
        """The scoreboard as this line would leave it. A line that is half typed is no fault yet."""
        hand = shown = self.table.in_play().hand
        with suppress(InputError):
            shown = self.table.parse_line(line)
        return [*board.board(snapshot_of(Position(shown))), Text(f"  {board.tip(hand)}", "dim")]

    def _obey(self, line: str) -> None:
        hand = self.table.hand
        if not line.strip() and hand and self.asking.interactive:
            line = board.usual(hand)
            if not line:
                raise InputError("Enter alone is no answer here.", board.needed(hand))
        word, _, rest = line.strip().partition(" ")
        if not word or (word[0] == "#" and not word[1:2].isdigit()):  # a comment, since #2 is a seat
            return
        if not rest and word.lower() in self.commands:
            self.commands[word.lower()]()
            return
        try:
            after = self.table.parse_line(line)
        except InputError as error:
            if is_for_the_ledger(line, begun=bool(self.table.said)):
                self._record(partial(self.table.record_line, line))
            elif word.lower() == "dealer":
                self._choose_dealer(rest)
            else:
                raise self._slip(line, word) or error from None
        else:
            self._answer(line, after)

    def _slip(self, line: str, word: str) -> InputError | None:
        """The fault in a line whose first word is nearly a command, and is not the start of a name."""
        named = any(player.lower().startswith(word.lower()) for player in self.table.night.ledger.players)
        return None if named else misspelt(line, [*self.commands, *lines.EVENTS, "dealer", *Move])

    def _answer(self, line: str, after: Hand) -> None:
        before = self.table.in_play().hand
        self.asking.show(*board.commentary(before, after))
        try:
            self._record(partial(self.table.push_line, line))
        except CardsheetError:
            record = HandRecord.of(after)
            self.asking.note(f"This hand is not saved. For cardsheet poker record, it is: {record}")
            raise
        if after.want and after.quarters_done > before.quarters_done and not self.asking.interactive:
            self.asking.show(*board.board(self.table.snapshot()))

    def _record(self, act: Callable[[], NightChange | None]) -> None:
        """Do something at the table, and tell of whatever that saved."""
        was = self.table.night.night
        if (changed := act()) is None:
            return
        for stored in changed.hands:
            self._show(views.hand_view(stored))
            self.asking.show(*(stored.outcome.tell() if stored.outcome else ()))
        if not changed.hands:
            self.asking.show(*change_lines(changed))
        self.asking.note(*cautions(changed), *map(worded, changed.outcome.problems[:1]))
        if self.table.said:
            self.asking.show(f"Hand {self.table.hand_number} carries on as it was dealt.")
            return
        if self.table.night.night != was:
            self._announce_rules()
        self._announce_deal()

    def _choose_dealer(self, name: str) -> None:
        self.table.choose_dealer(name)
        self._announce_deal()

    def _back(self) -> None:
        reopening = not self.table.said
        said = self.table.pop()
        if reopening:
            self.asking.show(f"Hand {self.table.hand_number} is open again.")
        self.asking.show(f"  Took back: {said}")

    def _undo(self) -> None:
        if self.table.said:
            self._back()
            return
        outcome = confirmed(lambda confirm: self.table.undo(confirm=confirm), ask=self._agreed)
        self.asking.show(sentence(outcome.what))
        self.asking.note(*after_undo(outcome), *asides(outcome))
        if outcome.season.evenings:
            self._announce_deal()
        else:
            self._quit()

    def _agreed(self, error: ConfirmationError) -> bool:
        """A pipe is not asked, since its next line was not written as the answer."""
        if not self.asking.interactive:
            raise error
        return self.asking.confirm(error)

    def _misdeal(self) -> None:
        self.table.misdeal()
        self.asking.show("Misdeal: nothing is recorded, and every chip goes back.")
        self._announce_deal()

    def _void(self) -> None:
        if self.table.said:
            self._misdeal()
        else:
            self._record(partial(self.table.change, hands.void))

    def _announce_rules(self) -> None:
        night = self.table.night
        rules = (*announce(night.rules), f"{night.rate}.", _KEEPING[night.rules.money])
        self.asking.show(Text(night.title, "bold"), *(f"  {line}" for line in rules))

    def _announce_deal(self) -> None:
        if stalled := self.table.stalled:
            self.asking.note(worded(stalled) if stalled.kind else f"{stalled} Type help to see how.")
        else:
            self.asking.show("", Text(f"Hand {self.table.hand_number}: {self.table.dealer} deals.", "bold"))
            if left_out := resting(self.table.night, self.table.in_play()):
                self.asking.show(f"  Transaction this one out: {listed(left_out)}.")

    def _look(self, show: Callable[[], None]) -> None:
        """Money is shown as the workbook has it now, even if it was changed from elsewhere."""
        was = self.table.hand
        self.table.workbook.refresh()
        if self.table.said:
            self.asking.note(f"Hand {self.table.hand_number} is not finished, so it is left out of this.")
        try:
            show()
        finally:
            if self.table.hand != was:
                self._announce_deal()

    def _ledger(self) -> None:
        night = self.table.night
        self._show(views.ledger_view(night))
        self.asking.show(f"{plural(len(night.outcomes), 'hand')}. {balance_note(night)}")
        if night.debts.handed_over:
            self._show(views.payments_view(night))

    def _leaderboard(self) -> None:
        self._show(views.leaderboard_view(self.table.workbook.season.evenings))

    def _settle(self) -> None:
        self.asking.show(str(tab.of_night(self.table.workbook.season.evenings, self.table.night)))

    def _tab(self) -> None:
        self.asking.show(str(tab.of_all(self.table.workbook.season.evenings)))

    def _quit(self) -> None:
        self.over = True

    def _show(self, view: View) -> None:
        self.asking.show("", *tables.table_lines(views.lined_up(view), self.asking.width))
