"""The line of cards at the prompt: what it says so far, what is wrong with it, and whether it is whole."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text

from cardsheet.cards import Card
from cardsheet.cli.prompt.prompter import misspelt
from cardsheet.cli.prompt.soccer import keywords
from cardsheet.cli.prompt.soccer.live import line_so_far, scoreline
from cardsheet.errors import CardError, InputError
from cardsheet.season.model import Fixture
from cardsheet.soccer import story
from cardsheet.soccer.entry import is_score
from cardsheet.soccer.following import SHUFFLE, since_shuffle
from cardsheet.soccer.game import Phase
from cardsheet.soccer.splitting import Split, split
from cardsheet.soccer.values import NEEDS_COLOUR
from cardsheet.words import capitalised, listed, plural

_MOST_NAMED = 2
_NOT_COMMANDS = {
    "q": "A queen needs its colour. To leave, type quit.",
    "t": "T is a ten. For the table, type l.",
}


class FinishedLine(NamedTuple):
    """A line that is ready to save, and the cards that are out of the pack after it.

    `rows` are each match's part of it. A level cup tie among them still needs its extra time.
    """

    rows: list[tuple[Fixture, str]]
    out: list[Card]


@dataclass(frozen=True)
class MatchLine:
    """The fixtures on offer. `out` is the cards dealt since the shuffle, or None if nobody is following."""

    fixtures: Sequence[Fixture]
    out: Sequence[Card] | None = None
    with_odds: bool = True

    def read(self, line: str) -> Split:
        read = split(line.replace(SHUFFLE, " "), [fixture.conditions for fixture in self.fixtures])
        fault, faulty = read.fault, read.faulty
        if self.out is not None:
            try:
                self._out_after(line, read)
            except InputError as error:
                fault, start = error, error.span[0] if error.span else 0
                faulty = sum(part.span[1] <= start for part in read.parts)
        return Split(line, read.parts, fault and self._placed(fault, line, faulty), faulty)

    def entry(self, line: str) -> FinishedLine:
        """Raises the line's first fault, if it has one."""
        read = self.read(line)
        if read.fault:
            raise read.fault
        if short := read.shortfall():
            raise self._placed(short, line, len(read.parts) - 1)
        parts = zip(self.fixtures, read.parts, strict=False)
        rows = [(fixture, part.text) for fixture, part in parts]
        saved = read._replace(parts=tuple(part for part in read.parts if part.result))
        return FinishedLine(rows, self._out_after(line, saved) if self.out is not None else [])

    def unfinished(self, line: str) -> bool:
        read = self.read(line)
        return read.fault is None and read.open_game is not None

    def finished(self, line: str) -> list[str]:
        """The whole matches in a line, as `Leeds 2-1 Hull`."""
        parts = zip(self.fixtures, self.read(line).parts, strict=False)
        return [scoreline(fixture, part.result).plain for fixture, part in parts if part.result]

    def waits(self, line: str) -> bool:
        """Whether Enter may pass without a word, which it must not while a whole match is unsaved."""
        return self.unfinished(line) and not self.finished(line)

    def check_typed(self, line: str) -> None:
        """Like `entry`, for a line that stays at the prompt. It says so if a whole match is held up."""
        read, count = self.read(line), len(self.finished(line))
        if count and self.unfinished(line):
            home, away = self.fixtures[count].names
            extra = line[read.parts[-1].span[0] :].strip()
            raise InputError(
                f"not saved yet: {self._held_up(line)}. The line runs on into {home} v {away}.",
                f'Delete "{extra}" and press Enter, or type the rest of that match.',
            )
        try:
            self.entry(line)
        except InputError as error:
            if count:
                error.hint = f"{error.hint}\nNot saved yet: {self._held_up(line)}.".lstrip()
            raise

    def check_piped(self, line: str) -> None:
        """Like `entry`, but one match may be unfinished. Seven cards are more likely a slip than two."""
        read = self.read(line)
        game = read.open_game
        if read.fault or game is None or not (len(read.parts) == 1 or game.extra_time):
            self.entry(line)

    def _held_up(self, line: str) -> str:
        whole = self.finished(line)
        return listed(whole) if len(whole) <= _MOST_NAMED else plural(len(whole), "finished match")

    def live(self, line: str) -> list[Text]:
        read, typed = self.read(line), line.strip().lower()
        if (fault := read.fault) and typed not in _NOT_COMMANDS and (commands := keywords.begun(line)):
            return [command.summary for command in commands]
        if fault and not _still_typing(line, fault):
            raise fault
        lines = line_so_far(self.fixtures, read.parts, with_odds=self.with_odds)
        if fault or typed in _NOT_COMMANDS:
            hint = _NOT_COMMANDS.get(typed) or (fault.hint if fault else "")
            hint = f"{fault.what} {hint}" if fault and fault.span == (len(line), len(line) + 1) else hint
            lines.append(Text(f"  {capitalised(hint)}", "italic"))
        elif read.waiting and not read.open_game:
            whole = len(read.parts) - len(read.waiting)
            saving = f"to save {plural(whole, 'match')}, then " if whole else ""
            lines.append(Text(f"  Enter {saving}for extra time", "green"))
        elif read.parts and not read.open_game:
            count = f" {plural(len(read.parts), 'match')}" if len(read.parts) > 1 else ""
            lines.append(Text(f"  Enter to save{count}", "green"))
        elif len(read.parts) > 1:
            lines.append(Text("  Nothing on this line is saved until this match is finished too", "yellow"))
        return lines

    def _out_after(self, line: str, read: Split) -> list[Card]:
        return since_shuffle(self.out or (), line, [token for part in read.parts for token in part.tokens])

    def _placed(self, error: InputError, line: str, index: int) -> InputError:
        slip = misspelt(line, keywords.WORDS)
        if slip and slip.span and error.span and error.span[0] < slip.span[1]:
            return type(error)(slip.what, slip.hint, text=line, span=slip.span)
        where = capitalised(self.fixtures[index].label) if index < len(self.fixtures) else ""
        hint = _NOT_COMMANDS.get(line.strip().lower(), error.hint)
        if error.span and (word := line[error.span[0] :].strip()).isalpha() and len(word) > 3:
            alone = "a command needs a line of its own; Ctrl-U clears this one"
            hint = alone if keywords.read_command(word) else "type ? for the cards and the commands"
        return type(error)(error.what, hint, where=where, text=line, span=error.span)


def _still_typing(line: str, fault: InputError) -> bool:
    """A fault that one more key could mend, such as a K with no colour yet, is not worth a red line."""
    start, end = fault.span or (0, 0)
    rest = line[start:]
    half_a_card = isinstance(fault, CardError) and (len(rest) <= 2 or rest.isalpha())
    no_colour = rest.upper() in NEEDS_COLOUR
    return end >= len(line.rstrip()) and (not rest or half_a_card or no_colour or is_score(rest))


class Carry(NamedTuple):
    """A pipe cannot leave a line standing at the prompt, so an unfinished match waits here for the rest."""

    deal: MatchLine
    text: str

    def shortfall(self) -> InputError:
        read = self.deal.read(self.text)
        where = capitalised(self.deal.fixtures[len(read.parts) - 1].label)
        return (read.shortfall() or InputError("it is not finished.")).at(where)

    def joined(self, line: str) -> str:
        """The waiting cards with this line, which may neither start afresh nor run on."""
        before, alone = self.deal.read(self.text), self.deal.read(line)
        game = before.open_game
        whole = alone.parts and alone.parts[0].result
        if game is None or is_score(line) or (whole and game.phase is Phase.NORMAL_TIME):
            raise InputError("this is another match, and the one before it is not finished.")
        text = f"{self.text} {line.strip()}"
        if len(parts := self.deal.read(text).parts) > len(before.parts):
            what = "that is more cards than this match needs."
            raise InputError(what, "leave these out", text=text, span=parts[len(before.parts)].span)
        return text

    def state(self) -> str:
        read = self.deal.read(self.text)
        fixture = self.deal.fixtures[len(read.parts) - 1]
        return f"{story.state(read.open_game, fixture.names)}." if read.open_game else ""
