"""The line being typed at a terminal, and the live lines under it."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import takewhile

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_done
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from cardsheet.cli.output.printing import harmless
from cardsheet.cli.prompt.question import Question
from cardsheet.errors import InputError
from cardsheet.words import capitalised


class LineEditor:
    """The live lines sit right under the line, where the eyes are, and go when it is accepted."""

    _question: Question

    def __init__(self) -> None:
        self._kept = Document()
        self._refusal: tuple[str, InputError] | None = None
        self._drawn: tuple[object, ANSI] | None = None
        self._buffer = Buffer(multiline=False, history=InMemoryHistory())
        prompt = BeforeInput(lambda: harmless(self._question.prompt), "bold")
        line = Window(BufferControl(self._buffer, [prompt]), wrap_lines=True, dont_extend_height=True)
        live = Window(FormattedTextControl(self._live), dont_extend_height=True)
        layout = Layout(HSplit([line, ConditionalContainer(live, ~is_done)]))
        self._app: Application[str | None] = Application(layout, key_bindings=self._keys())
        if isinstance(self._app.output, Vt100_Output):
            # Nothing here needs the cursor's row, and waiting to be told it would slow every prompt.
            self._app.output.enable_cpr = False

    def keyboard(self) -> AbstractContextManager[None]:
        """Held all evening, so that keys pressed during a save, Ctrl-C too, wait for the next prompt."""
        return self._app.input.raw_mode()

    @property
    def abandoned(self) -> str:
        """What stood at the prompt when someone left it."""
        return self._buffer.text.strip()

    @property
    def has_kept(self) -> bool:
        return bool(self._kept.text)

    def keep(self, line: str, cursor: int | None) -> None:
        self._kept = Document(line, None if cursor is None else min(cursor, len(line)))

    async def read(self, question: Question) -> str | None:
        self._question, self._refusal, self._drawn = question, None, None
        self._buffer.reset(self._kept)
        self._kept = Document()
        try:
            return await self._app.run_async()
        except EOFError:
            return None

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("enter")(self._enter)
        keys.add("c-c")(self._leave)
        keys.add("c-d")(self._delete_or_leave)
        keys.add("tab")(self._complete)
        keys.add("c-u")(lambda _: self._buffer.reset())
        keys.add(Keys.BracketedPaste)(self._paste)
        return keys

    def _enter(self, _: KeyPressEvent) -> None:
        line = self._buffer.text
        if self._question.unfinished(line):
            # Enter after each card reads as the space between them.
            self._buffer.document = Document(line.rstrip() + " ")
            return
        try:
            self._question.check(line)
        except InputError as error:
            self._refusal = line, error
            if error.span and error.text == line:
                self._buffer.cursor_position = min(error.span[0], len(line))
        else:
            self._buffer.append_to_history()
            self._app.exit(result=line)

    def _leave(self, _: KeyPressEvent) -> None:
        self._app.exit(result=None)

    def _delete_or_leave(self, event: KeyPressEvent) -> None:
        if self._buffer.document.text_after_cursor:
            self._buffer.delete()
        else:
            self._leave(event)

    def _paste(self, event: KeyPressEvent) -> None:
        lines = [line.replace("\t", " ") for line in event.data.splitlines() if line.strip()]
        self._buffer.insert_text(self._question.joiner.join(lines))

    def _complete(self, _: KeyPressEvent) -> None:
        """The longest end of the line that starts some word is taken as far as those words agree."""
        before = self._buffer.document.text_before_cursor
        for found in re.finditer(r"(?<![^\s,;])\S", before):
            begun = before[found.start() :]
            if words := [word for word in self._question.words if word.lower().startswith(begun.lower())]:
                letters = zip(*(word.lower() for word in words), strict=False)
                shared = len(list(takewhile(lambda column: len(set(column)) == 1, letters)))
                self._buffer.delete_before_cursor(len(begun))
                self._buffer.insert_text(words[0][:shared])
                return

    def _live(self) -> ANSI:
        line, width = self._buffer.text, self._app.output.get_size().columns
        refusal = self._refusal[1] if self._refusal and self._refusal[0] == line else None
        state = line, width, refusal
        if self._drawn is None or self._drawn[0] != state:
            try:
                lines = (
                    self._fault(line, refusal, width, "bold red") if refusal else self._question.live(line)
                )
            except InputError as error:
                lines = self._fault(line, error, width, "red")
            self._drawn = state, _as_ansi(lines, width)
        return self._drawn[1]

    def _fault(self, line: str, error: InputError, width: int, style: str) -> list[Text]:
        what = f"{error.where}: {error.what}" if error.where else capitalised(error.what)
        lines = [Text(what, style)]
        if error.hint:
            lines.append(Text(capitalised(error.hint)))
        before = cell_len(self._question.prompt)
        if error.span and error.text == line and before + cell_len(line) + 2 < width:
            start, end = error.span
            marks = "^" * max(1, cell_len(line[start:end]))
            lines.insert(0, Text(" " * (before + cell_len(line[:start])) + marks, style))
        return lines


def _as_ansi(lines: Sequence[Text], width: int) -> ANSI:
    text = Text("\n").join(lines)
    text.plain = harmless(text.plain)
    drawn = io.StringIO()
    Console(
        file=drawn,
        force_terminal=True,
        color_system="standard",
        legacy_windows=False,
        width=max(1, width - 1),
    ).print(text, end="")
    return ANSI(drawn.getvalue())
