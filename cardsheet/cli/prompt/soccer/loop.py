"""The prompt's main loop: asks for the next match, or for the lots or the draw that is due."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from rich.text import Text

from cardsheet.cli.prompt.prompter import misspelt
from cardsheet.cli.prompt.question import Question
from cardsheet.cli.prompt.soccer.commands import obey
from cardsheet.cli.prompt.soccer.hat import RANDOM, hat_heading, hat_prompt, hat_so_far, is_names, with_line
from cardsheet.cli.prompt.soccer.keywords import NAMES, WORDS, Command, begun, read_command
from cardsheet.cli.prompt.soccer.line import Carry, FinishedLine, MatchLine
from cardsheet.cli.prompt.soccer.live import dotted, heading, later_rows
from cardsheet.cli.prompt.soccer.session import Session
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError, InputError, WorkbookError
from cardsheet.play.soccer.hat import Hat
from cardsheet.season.entry import nothing_to_play
from cardsheet.soccer.following import PACK_SIZE
from cardsheet.words import listed, sentence

_MOVES_ON = (Command.UNDO, Command.SKIP, Command.GO, Command.FIX)


class Loop:
    def __init__(self, session: Session, *, with_odds: bool) -> None:
        self._session, self._evening, self._screen = session, session.evening, session.screen
        self._with_odds = with_odds
        self._carry: Carry | None = None
        self._level_ties: dict[int, str] = {}
        self._stopped = False

    def run(self) -> None:
        while not self._stopped:
            fixtures = self._evening.on_offer()
            if hat := self._hat_due():
                self._ask_hat(hat)
            elif fixtures:
                out = None if self._evening.fixing else self._evening.out
                self._ask_match(
                    self._carry.deal if self._carry else MatchLine(fixtures, out, self._with_odds)
                )
            else:
                self._ask_at_the_end()
        self._session.catch_up()
        self._drop_carried()
        for number, cards in self._level_ties.items():
            self._screen.note(f"Not saved: match {number} still needs its extra time after {cards}")
        if (hat := self._evening.hat) and hat.out:
            drawn = listed([team.name for team in hat.out])
            self._screen.note(f"Not saved: the draw was not finished. It had: {drawn}")

    def _turn(
        self, question: Question, act: Callable[[str], None], hat: Hat | None = None, *, keep: bool = True
    ) -> str | None:
        """Ask once. A command is obeyed, an empty line reads the workbook again, and `act` has the rest.

        With `keep`, a line that `act` refuses stays at the prompt.
        """

        def command_in(line: str) -> tuple[Command, str] | None:
            return None if hat and is_names(hat, line) else read_command(line)

        def live(line: str) -> Sequence[Text]:
            if found := command_in(line):
                return [command.summary for command in dict.fromkeys([found[0], *begun(line)])]
            return question.live(line if is_answer(line) else "")

        def is_answer(line: str) -> bool:
            remark = hat is None and line.lstrip().startswith("#")
            return bool(line.strip()) and not remark and not command_in(line)

        line = self._screen.ask(
            question._replace(
                live=live,
                check=lambda line: is_answer(line) and question.check(line),
                words=[*question.words, *NAMES],
            )
        )
        found = command_in(line or "")
        if line is None or found == (Command.QUIT, ""):
            self._stopped = True
            return None
        try:
            if found:
                self._obey(*found, hat)
            elif is_answer(line):
                act(line)
            elif self._screen.interactive:
                self._session.read_again()
        except CardsheetError as error:
            self._failed(line, error, keep=keep and not found)
        return line

    def _failed(self, line: str, error: CardsheetError, *, keep: bool) -> None:
        mendable = isinstance(error, InputError) and not isinstance(error, WorkbookError)
        if not (mendable or self._screen.interactive):
            raise  # a pipe cannot wait for a full disk to be cleared, and must not report success
        self._screen.refuse(line, error, keep=keep)
        with suppress(CardsheetError):  # whatever stops this has just been told
            self._session.read_again()

    def _obey(self, command: Command, argument: str, hat: Hat | None) -> None:
        if command is Command.UNDO and self._carry:
            self._drop_carried()
        elif command is Command.UNDO and hat and hat.out:
            self._screen.note(f"{hat.pop().name} goes back in the hat.")
        elif command is Command.SKIP and hat:
            self._evening.put_off(hat)
        else:
            if command in _MOVES_ON:
                self._drop_carried()
            obey(self._session, command, argument)

    def _ask_match(self, deal: MatchLine) -> None:
        self._introduce(deal)

        def joined(line: str) -> str | None:
            return self._carry.joined(line) if self._carry else None

        def check(line: str) -> None:
            if self._screen.interactive:
                deal.check_typed(line)
            else:
                deal.check_piped(joined(line) or line)

        def act(line: str) -> None:
            if (text := joined(line)) is None:
                self._drop_carried()
                text = line
            self._carry = Carry(deal, text) if deal.unfinished(text) else None
            if self._carry is None:
                self._save(deal.entry(text))

        teams_named = [team.name for team in self._evening.season.facts.teams.values()]
        self._turn(Question("> ", deal.live, check, deal.waits, teams_named, " ; "), act)
        if self._stopped and (left := self._screen.abandoned) and not read_command(left):
            self._screen.note(Text(f"Not saved: {left}", "bold red"))
            if whole := deal.finished(left):
                self._screen.note(f"That line had {listed(whole)}. Type it again next time.")

    def _introduce(self, deal: MatchLine) -> None:
        """Name the match. A level tie from an earlier line comes back with its cards, for its extra time."""
        fixture, screen = deal.fixtures[0], self._screen
        if not self._carry:
            title, teams = heading(self._evening.season, fixture)
            pack = "" if deal.out is None else f"{PACK_SIZE - len(deal.out)} in the pack"
            screen.gap()
            screen.note(dotted(title, pack), teams)
        level = self._level_ties.pop(fixture.number, "")
        if level and screen.interactive:
            screen.keep(f"{level} ")
        elif level:
            self._carry = Carry(deal, level)
        elif screen.interactive:
            screen.note(*later_rows(deal.fixtures, screen.width))
        if self._carry:
            screen.note(self._carry.state())

    def _save(self, line: FinishedLine) -> None:
        if line.results:
            self._session.save(line.results, line.out)
        self._level_ties |= line.waiting

    def _drop_carried(self) -> None:
        """Give up a piped match that was not finished, and say what it lacked."""
        carry, self._carry = self._carry, None
        try:
            if carry:
                carry.deal.entry(carry.text)
        except InputError as error:
            self._screen.refused += 1
            self._screen.note(f"Not saved: {error}")

    def _hat_due(self) -> Hat | None:
        shown, hat = self._evening.hat, self._evening.hat_due()
        if hat and hat is not shown:
            self._screen.note("", *hat_heading(hat))
            if not self._screen.interactive:
                self._screen.note(*hat_so_far(hat, ""))
        return hat

    def _ask_hat(self, hat: Hat) -> None:
        def act(line: str) -> None:
            after = with_line(hat, line)
            if after.empty:
                self._session.save_draw(after)
            else:
                hat.out = after.out

        def check(line: str) -> None:
            try:
                with_line(hat, line)
            except InputError as error:
                if slip := misspelt(line, WORDS):
                    error.hint = f"{error.hint} If it is a command, {slip.hint}".lstrip()
                raise

        words = [*(team.name for team in hat.left), RANDOM]
        self._turn(
            Question(hat_prompt(hat), partial(hat_so_far, hat), check, words=words, joiner=", "), act, hat
        )

    def _ask_at_the_end(self) -> None:
        """The prompt stays, because the last card of the season can be mistyped like any other."""
        evening = self._evening
        over = evening.order.left == 0
        why = InputError("every match has been played.", "Type undo or fix to change one.")
        if not over:
            why = nothing_to_play(evening.season, evening.order.competition)

        def check(line: str) -> None:
            if slip := misspelt(line, WORDS):
                raise slip

        def act(_: str) -> None:
            raise why

        self._screen.gap()
        self._screen.note(sentence(why.what) if over else worded(why))
        hint = Text("  Enter to leave. undo, fix, table and explain still work.")
        line = self._turn(Question("> ", lambda _: [hint], check), act, keep=False)
        if line == "" and self._screen.interactive:
            self._stopped = True
