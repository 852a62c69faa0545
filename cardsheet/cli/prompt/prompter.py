"""Asking for lines at the card table, whatever the game: from a person at a terminal, or from a pipe."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TYPE_CHECKING, cast

from rich.text import Text

from cardsheet.cards import Card, Colour, Rank
from cardsheet.cli.output.printing import harmless, say, warn
from cardsheet.cli.output.tables import console
from cardsheet.cli.prompt.question import Question
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError, ConfirmationError, InputError

if TYPE_CHECKING:
    from io import BufferedIOBase

    from cardsheet.cli.prompt.editor import LineEditor

# A card brings its own white face, so red and black look the same on a light and on a dark terminal.
FACES = {Colour.RED: "red on bright_white", Colour.BLACK: "black on bright_white", None: "none"}
_PLAIN_WIDTH = 200
_LIKENESS = 0.65
_GO_AHEAD = "Go ahead? (yes/no)"


class Prompter:
    """One evening's questions and answers. Without an editor, it reads stdin and decorates nothing."""

    def __init__(self, editor: LineEditor | None = None) -> None:
        self._editor, self._piped, self._line_number = editor, _piped_lines(), 0
        self._screen = console() if editor else None
        self.interactive = editor is not None
        self.refused = 0
        """How many piped lines were turned down."""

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
            return self._editor.read(question)
        for line in self._piped:
            self._line_number += 1
            try:
                question.check(line)
            except InputError as error:
                self.refuse(line, error, keep=False)
            else:
                return line
        return None

    def refuse(self, line: str, error: CardsheetError, *, keep: bool) -> None:
        """Say why a line could not be carried out. With `keep`, the next question starts with that line.

        Keep one that is to be mended or tried again, and not one whose remedy is to type something else.
        """
        if self._editor:
            self.note(Text(worded(error), "red"))
            self.keep(line if keep else "", error.span[0] if error.span and error.text == line else None)
        else:
            self.refused += 1
            self.note(f"Line {self._line_number}: {worded(error)}")

    def keep(self, line: str, cursor: int | None = None) -> None:
        """Start the next question with this already typed. A pipe has no way to edit it, and goes without."""
        if self._editor:
            self._editor.keep(line, cursor)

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
def prompter() -> Iterator[Prompter]:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") in ("dumb", "unknown"):
        yield Prompter()
        return
    from cardsheet.cli.prompt.editor import LineEditor

    editor = LineEditor()
    with editor.keyboard():
        yield Prompter(editor)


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
