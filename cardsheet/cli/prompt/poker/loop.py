"""`play` at the poker table: each line is read, passed to the table, and its result printed."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import structs
from rich.text import Text

from cardsheet.actions.pipeline import Outcome
from cardsheet.actions.poker.record import NightChange, change_lines
from cardsheet.actions.undo import undo_step
from cardsheet.cli.output import tables
from cardsheet.cli.output.messages import confirmed
from cardsheet.cli.output.poker import after_undo, balance_note, cautions
from cardsheet.cli.output.printing import working
from cardsheet.cli.prompt.poker import board
from cardsheet.cli.prompt.prompter import Prompter, misspelt
from cardsheet.cli.prompt.question import Question
from cardsheet.cli.prompt.writes import Writes
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError, ConfirmationError, InputError, WorkbookError
from cardsheet.play.poker.hand import HandInPlay, Position, Push
from cardsheet.play.poker.snapshot import snapshot_of
from cardsheet.play.poker.table import PokerTable
from cardsheet.play.revisions import Entry, Verb
from cardsheet.play.session import Session
from cardsheet.poker.hand import Hand
from cardsheet.poker.ledger.money import Rate
from cardsheet.poker.notation import HandRecord
from cardsheet.poker.rules import Depth, announce
from cardsheet.poker.steps import Move
from cardsheet.poker.wording.answers import answer
from cardsheet.season.facts import PokerNight
from cardsheet.season.poker import hands, lines, tab, views
from cardsheet.season.poker.lookup import night_numbered
from cardsheet.season.poker.model import PlayedNight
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


_NAME = "prompt"


def play(screen: Prompter, session: Session) -> None:
    night_numbered(session.season.facts, None)
    # A pipe cannot see the questions, so it gives every total at the end, in seat order.
    _PokerPrompt(PokerTable(session, "poker prompt", asks_at_fold=screen.interactive), screen).run()


class _PokerPrompt:
    """`_shown` is an entry for the hand as it stood at the last question."""

    def __init__(self, table: PokerTable, asking: Prompter) -> None:
        self.table, self.asking = table, asking
        self.writes = Writes(asking, table.session)
        self.over = False
        self._night = table.season.evenings[-1]
        self._left_over: HandInPlay | None = None
        self._shown = Entry(Verb.LINE)
        self.commands: dict[str, Callable[[], None]] = {
            "back": self._back,
            "undo": self._undo,
            "misdeal": self._misdeal,
            "void": self._void,
            "board": lambda: self.asking.show(*self._board()),
            "rules": self._announce_rules,
            "ledger": partial(self._look, self._ledger),
            "leaderboard": partial(self._look, self._leaderboard),
            "settle": partial(self._look, self._settle),
            "tab": partial(self._look, self._tab),
            "resume": self._resume,
            **dict.fromkeys(("help", "?"), lambda: self.asking.note(_HELP)),
            **dict.fromkeys(("quit", "exit"), self._quit),
        }

    @property
    def night(self) -> PlayedNight:
        """The last that there was, if an undo has taken the poker out."""
        self._night = self.table.night or self._night
        return self._night

    @property
    def said(self) -> list[str]:
        return self.table.current.said if self.table.current else []

    def run(self) -> None:
        self._announce_rules()
        night = self.night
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
        if self.asking.has_refused:
            self.asking.note("Stopped there. Everything before this hand is saved.")
        self.writes.finish()
        if self.said:
            self.asking.note(
                f"The last hand was not finished, so it is not saved. It had: {' / '.join(self.said)}"
            )
            self.asking.note(*([] if self.table.note_trouble else ["It is kept for next time."]))
        if not self.over and self.asking.abandoned:
            self.asking.note(f"Not saved: {self.asking.abandoned}")
        self._ledger()

    def _start(self) -> None:
        """A pipe may be giving the same hand again from its start, so it has to ask to carry on."""
        hand = self.table.current
        if hand and hand.begun and self.asking.interactive and not hand.is_overtaken:
            self._announce_resumed()
            return
        if hand and hand.begun:
            advice = "To carry on with it, start with resume."
            if hand.is_overtaken:
                advice = "Play has moved on since. If it was another hand, start with resume."
            self.asking.note(f"A hand was left unfinished: {' / '.join(hand.said)}. {advice}")
            self._left_over = self.table.put_aside(hand)
        self._announce_deal()

    def _resume(self) -> None:
        hand = self.table.failed or (None if self.table.begun else self._left_over)
        if hand is None:
            raise InputError("there is no half-played hand to carry on with.", "Start the next.")
        self._left_over = None
        self.table.take_up(hand)
        self._announce_resumed()

    def _announce_resumed(self) -> None:
        self._announce_deal()
        self.asking.show(f"  Carrying on from: {' / '.join(self.said)}. To start again, type misdeal.")

    def _worth_keeping(self, line: str, error: CardsheetError) -> bool:
        """Only a line that could not be saved stays. The next keys would garble any other."""
        unsaved = isinstance(error, WorkbookError) or not isinstance(error, InputError)
        return unsaved and line.strip().lower() not in self.commands

    def _question(self) -> Question:
        table = self.table
        for answers, why in table.take_refusals():
            self.asking.note(f"{why} They were: {answers}")
        if self._shown.target not in ("", table.target_at(_NAME)):
            self._announce_deal()
        self._shown = Entry(Verb.LINE, "", table.target_at(_NAME), _NAME, _NAME, table.session.revision)
        if not self.asking.interactive:
            return Question()
        words = [*self.commands, *lines.EVENTS, "dealer", "fix", "scores", *self.night.ledger.players]
        if table.current is None:
            return Question(words=words)
        live = partial(_live, table.current.hand, table.current.rate)
        return Question(board.prompt(table.current.hand), live, words=words, joiner="; ")

    def _enter(self, verb: Verb, text: str = "") -> None:
        """For the hand that was asked about, whatever has happened to the workbook since."""
        with working("Saving"):
            self.asking.wait(self.table.obey(structs.replace(self._shown, verb=verb, text=text)))
            self.table.changed()
            self.asking.wait(self.table.session.save_finished())

    def _board(self) -> list[Text]:
        return board.board(snapshot_of(self.table.in_play().now))

    def _obey(self, line: str) -> None:
        hand = self.table.current.hand if self.table.current else None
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
            after = self.table.in_play().after(Push(Verb.LINE, line)).hand
        except InputError as error:
            if self.table.is_for_the_ledger(line):
                was = self.night.night
                self._enter(Verb.TYPE, line)
                self._tell(self.table.change, was)
            elif word.lower() == "dealer":
                self._choose_dealer(rest)
            else:
                raise self._slip(line, word) or error from None
        else:
            self._answer(line, after)

    def _slip(self, line: str, word: str) -> InputError | None:
        """The fault in a line whose first word is nearly a command, and is not the start of a name."""
        named = any(player.lower().startswith(word.lower()) for player in self.night.ledger.players)
        return None if named else misspelt(line, [*self.commands, *lines.EVENTS, "dealer", *Move])

    def _answer(self, line: str, after: Hand) -> None:
        """A hand that cannot be saved is left as it was before this answer."""
        table, played, was = self.table, self.table.in_play(), self.night.night
        before = played.hand
        self._enter(Verb.LINE, line)
        self.asking.show(*board.commentary(before, after))
        if played.is_over and (error := played.trouble):
            self.asking.note(
                f"This hand is not saved. For cardsheet poker record, it is: {HandRecord.of(after)}"
            )
            table.reopen(played, _NAME)
            raise error
        self._tell(table.change, was)
        if after.want and after.quarters_done > before.quarters_done and not self.asking.interactive:
            self.asking.show(*self._board())

    def _tell(self, changed: NightChange | None, was: PokerNight) -> None:
        """What a line has saved, if anything. `was` is the night before it."""
        if changed is None:
            return
        for stored in changed.hands:
            self._show(views.hand_view(stored))
            self.asking.show(*(stored.outcome.tell() if stored.outcome else ()))
        if not changed.hands:
            self.asking.show(*change_lines(changed))
        self.asking.note(*cautions(changed))
        self.writes.after(changed.outcome)
        if self.table.begun:
            self.asking.show(f"Hand {self.table.in_play().kept.number} carries on as it was dealt.")
            return
        if self.night.night != was:
            self._announce_rules()
        self._announce_deal()

    def _choose_dealer(self, name: str) -> None:
        self.table.choose_dealer(name)
        self._announce_deal()

    def _back(self) -> None:
        """Between hands, this opens the one that has just been saved."""
        reopened = None if self.table.begun else self.table.last
        said = (reopened.said if reopened else self.said)[-1:]
        self._enter(Verb.UNDO if reopened else Verb.BACK)
        self._shown = Entry(Verb.LINE)
        if reopened:
            self.asking.show(f"Hand {reopened.kept.number} is open again.")
        self.asking.show(f"  Took back: {said[0]}")

    def _undo(self) -> None:
        if self.table.begun:
            self._back()
            return

        def undo(confirm: bool) -> Outcome:
            return self.asking.wait(self.table.session.change(partial(undo_step, confirm=confirm)))

        outcome = confirmed(undo, ask=self._agreed)
        self.asking.show(sentence(outcome.what))
        self.asking.note(*after_undo(outcome))
        self.writes.after(outcome)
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
        self.table.throw_in(self.table.in_play())
        self.asking.show("Misdeal: nothing is recorded, and every chip goes back.")
        if self.table.is_revisiting:
            self.asking.note(
                "This hand keeps its place in the night. If it was never played, type misdeal again."
            )
        self._announce_deal()

    def _void(self) -> None:
        if self.table.begun:
            self._misdeal()
        else:
            self._tell(self.asking.wait(self.table.edit(hands.void)), self.night.night)

    def _announce_rules(self) -> None:
        night = self.night
        rules = (*announce(night.rules), f"{night.rate}.", _KEEPING[night.rules.money])
        self.asking.show(Text(night.title, "bold"), *(f"  {line}" for line in rules))

    def _announce_deal(self) -> None:
        self._shown = Entry(Verb.LINE)
        if stalled := self.table.stalled:
            self.asking.note(worded(stalled) if stalled.kind else f"{stalled} Type help to see how.")
            return
        hand = self.table.in_play()
        self.asking.show("", Text(f"Hand {hand.kept.number}: {hand.dealer} deals.", "bold"))
        if self.table.resting:
            self.asking.show(f"  Sitting this one out: {listed(self.table.resting)}.")

    def _look(self, show: Callable[[], None]) -> None:
        """Money is shown as the workbook has it now, even if it was changed from elsewhere."""
        self.writes.read_again()
        if self.table.begun:
            number = self.table.in_play().kept.number
            self.asking.note(f"Hand {number} is not finished, so it is left out of this.")
        show()

    def _ledger(self) -> None:
        night = self.night
        self._show(views.ledger_view(night))
        self.asking.show(f"{plural(len(night.outcomes), 'hand')}. {balance_note(night)}")
        if night.debts.handed_over:
            self._show(views.payments_view(night))

    def _leaderboard(self) -> None:
        self._show(views.leaderboard_view(self.table.season.evenings))

    def _settle(self) -> None:
        self.asking.show(str(tab.of_night(self.table.season.evenings, self.night)))

    def _tab(self) -> None:
        self.asking.show(str(tab.of_all(self.table.season.evenings)))

    def _quit(self) -> None:
        self.over = True

    def _show(self, view: View) -> None:
        self.asking.show("", *tables.table_lines(views.lined_up(view), self.asking.width))


def _live(hand: Hand, rate: Rate, line: str) -> list[Text]:
    """The scoreboard as this line would leave it. A line that is half typed is no fault yet."""
    shown = hand
    with suppress(InputError):
        shown = answer(hand, line, rate)
    return [*board.board(snapshot_of(Position(shown))), Text(f"  {board.tip(hand)}", "dim")]
