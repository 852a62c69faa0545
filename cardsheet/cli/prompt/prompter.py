"""Asking for lines at the card table, whatever the game: from a person at a terminal, or from a pipe."""

from __future__ import annotations

import asyncio
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, cast

import typer
from rich.text import Text

from cardsheet.cards import Card, Colour, Rank
from cardsheet.cli.output.printing import harmless, say, warn, working
from cardsheet.cli.output.rollback import settled_at_the_terminal
from cardsheet.cli.output.tables import console
from cardsheet.cli.prompt.question import Question
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError, ConfirmationError, InputError
from cardsheet.play.session import Session

if TYPE_CHECKING:
    from io import BufferedIOBase

    from cardsheet.cli.prompt.editor import LineEditor

# A card brings its own white face, so red and black look the same on a light and on a dark terminal.
FACES = {Colour.RED: "red on bright_white", Colour.BLACK: "black on bright_white", None: "none"}
_PLAIN_WIDTH = 200
_LIKENESS = 0.65
_GO_AHEAD = "Go ahead? (yes/no)"


class Prompter:
    """One evening's questions and answers. Without an editor, it reads stdin and decorates nothing.

    Its event loop, and so the session's saving, runs whenever it waits for a key or for `wait`.
    """

    def __init__(self, loop: asyncio.Runner, editor: LineEditor | None = None) -> None:
        self._editor, self._piped, self._line_number = editor, _piped_lines(), 0
        self._screen = console() if editor else None
        # Not `loop.run`, which on Python 3.11 spells out its result, though that is a whole season.
        self.wait = loop.get_loop().run_until_complete
        self.interactive = editor is not None
        self.has_refused = False
        """A piped line was refused. The next would go to the wrong match or player, so none is read."""

    @property
    def width(self) -> int:
        return self._screen.width if self._screen else _PLAIN_WIDTH

    @property
    def abandoned(self) -> str:
        """What had been typed when `ask` gave None."""
        return self._editor.abandoned if self._editor else ""

    def ask(self, question: Question) -> str | None:
        """A line that has passed the check, which may be empty. None is Ctrl-C, Ctrl-D or the pipe's end."""
        if self._editor:
            return self.wait(self._editor.read(question))
        line = None if self.has_refused else next(self._piped, None)
        self._line_number += 1
        try:
            if line is not None:
                question.check(line)
        except InputError as error:
            self.refuse(line or "", error, keep=False)
            return None
        return line

    def refuse(self, line: str, error: CardsheetError, *, keep: bool) -> None:
        """Say why a line could not be carried out. With `keep`, the next question starts with that line.

        Keep one that is to be mended or tried again, and not one whose remedy is to type something else.
        """
        if self._editor:
            self.note(Text(worded(error), "red"))
            self.keep(line if keep else "", error.span[0] if error.span and error.text == line else None)
        else:
            self.has_refused = True
            self.note(f"Line {self._line_number}: {worded(error)}")

    def keep(self, line: str, cursor: int | None = None) -> None:
        """Start the next question with this already typed. A pipe has no way to edit it, and goes without."""
        if self._editor:
            self._editor.keep(line, cursor)

    def offer(self, line: str) -> None:
        """As `keep`, unless a line is being kept already."""
        if self._editor and not self._editor.has_kept:
            self.keep(line)

    def confirm(self, error: ConfirmationError) -> bool:
        """The prompt's way to ask, for `messages.confirmed`. Only a yes is a yes."""
        self.note(worded(error))
        if not self.interactive:
            self.note(_GO_AHEAD)
        return (self.ask(Question(f"{_GO_AHEAD} ")) or "").strip().lower() in ("y", "yes")

    def show(self, *lines: Text | str) -> None:
        """Results. A pipe gets them on stdout."""
        self._print(lines, say)

    def note(self, *lines: Text | str) -> None:
        """Messages and questions. A pipe gets them on stderr."""
        self._print(lines, warn)

    def gap(self) -> None:
        """An empty line at a terminal."""
        if self.interactive:
            self.note("")

    def _print(self, lines: Sequence[Text | str], plainly: Callable[[str], None]) -> None:
        texts = [_cleaned(line) for line in lines]
        if texts and self._screen:
            self._screen.print(Text("\n").join(texts), soft_wrap=False)
        elif texts:
            plainly("\n".join(text.plain for text in texts))


@contextmanager
def prompter(book: Path) -> Iterator[tuple[Prompter, Session]]:
    """A screen to ask at, and the workbook, open. A refused line in a pipe ends it with exit code 2."""
    with asyncio.Runner() as loop, ExitStack() as stack:
        with working("Reading"):
            session = loop.run(Session.open(book, asyncio.to_thread))
        stack.callback(lambda: loop.run(session.close()))
        if any(map(settled_at_the_terminal, session.problems)):
            loop.run(session.refresh())
        editor = None
        if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
            from cardsheet.cli.prompt.editor import LineEditor

            editor = LineEditor()
            stack.enter_context(editor.keyboard())
        screen = Prompter(loop, editor)
        yield screen, session
    if screen.has_refused:
        raise typer.Exit(2)


def misspelt(line: str, commands: Iterable[str]) -> InputError | None:
    """The fault in a line whose first word is nearly one of these commands."""
    found = re.match(r"\s*([a-z][a-z-]{2,})(?!\S)", line, re.IGNORECASE)
    close = get_close_matches(found[1].lower(), list(commands), 1, _LIKENESS) if found else []
    if not (found and close) or close[0] == found[1].lower():
        return None
    return InputError(
        f'"{found[1]}" is not a command.', f"did you mean {close[0]}?", text=line, span=found.span(1)
    )


def _cleaned(line: Text | str) -> Text:
    text = Text(line) if isinstance(line, str) else line.copy()
    text.plain = harmless(text.plain)
    return text


def drawable(fancy: str, plain: str) -> str:
    """`fancy`, if the console's encoding has it."""
    try:
        fancy.encode(sys.stdout.encoding or "ascii")
    except (UnicodeError, LookupError):
        return plain
    return fancy


def face(card: Card) -> Text:
    """A card in its colour, with its suit symbol where the console has one."""
    if card.suit:
        shown = drawable(card.rank + card.suit.symbol, card.code)
    else:
        shown = drawable("·", ".") if card.rank is Rank.ANY else card.code
    return Text(shown, FACES[card.colour])


def faces(cards: Sequence[Card]) -> Text:
    return Text(" ").join(face(card) for card in cards)


def _piped_lines() -> Iterator[str]:
    from cardsheet.importers.text import piped_lines

    yield from piped_lines(cast("BufferedIOBase", sys.stdin.buffer))
