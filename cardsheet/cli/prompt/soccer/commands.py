"""Carrying out the commands that are typed at the prompt."""

from __future__ import annotations

from collections.abc import Callable

from rich.text import Text

from cardsheet.cli.output.story import told
from cardsheet.cli.prompt.soccer import live, news
from cardsheet.cli.prompt.soccer.keywords import Command, help_lines
from cardsheet.cli.prompt.soccer.seat import PromptSeat
from cardsheet.errors import InputError
from cardsheet.season.entry import competition_named
from cardsheet.season.model import Fixture
from cardsheet.soccer.following import PACK_SIZE, SHUFFLE, scoring_cards_left

_FIXTURES_LISTED = 12


def obey(prompt: PromptSeat, command: Command, argument: str) -> None:
    """Any command but `skip` and `quit`. Each sees the workbook as it is now."""
    if command is Command.UNDO and argument.lower() in ("", "--skip"):
        prompt.undo(skip=bool(argument))
        return
    if argument and not command.argument:
        raise InputError(f"{command.spellings[0]} takes nothing after it.", "Type ? to see the commands.")
    prompt.writes.read_again()
    _ACTIONS[command](prompt, argument)


def _go(prompt: PromptSeat, wanted: str) -> None:
    seats, seat = prompt.table.seats, prompt.seat
    if wanted:
        seats.go_to(seat, prompt.order.find(wanted).number)
    else:
        seats.keep_to(seat, seat.competition)
    prompt.fixing = None


def _played(prompt: PromptSeat, wanted: str) -> Fixture:
    return prompt.order.find(wanted, played=True) if wanted else prompt.last_played()


def _fix(prompt: PromptSeat, wanted: str) -> None:
    fixture = _played(prompt, wanted)
    prompt.fixing = fixture.number
    prompt.screen.note(f"Changing {fixture}. To keep it as it is, clear the line and type skip.")
    prompt.screen.keep(fixture.result.text if fixture.result else "")


def _explain(prompt: PromptSeat, wanted: str) -> None:
    fixture = _played(prompt, wanted)
    game = fixture.result.game if fixture.result else None
    story = told(game, fixture.names) if game else ["It was entered as a score, so it has no cards."]
    prompt.screen.show("", Text(f"Match {fixture.number}: {fixture}", "bold"), *story)


def _table(prompt: PromptSeat, name: str) -> None:
    season = prompt.season
    current = [fixture.competition for fixture in prompt.on_offer()[:1]]
    titles = [each for each in season.facts.competitions.values() if each.format.parent is None]
    chosen = [named] if (named := competition_named(season, name)) else current or titles
    shown = [view for competition in chosen for view in news.standing(season, competition)]
    prompt.screen.show(*news.tables(shown, prompt.screen.width))


def _fixtures(prompt: PromptSeat, _: str) -> None:
    ready, batch = prompt.order.ready(), prompt.order.upcoming()
    at = ready.index(batch[0]) if batch else 0
    listed = [*ready[at:], *ready[:at]]
    more = len(listed) - _FIXTURES_LISTED
    lines = news.tables(news.rounds(listed[:_FIXTURES_LISTED]), prompt.screen.width)
    prompt.screen.show(*lines or [Text("No match is ready to play.")])
    if more > 0:
        prompt.screen.show(f"...and {more:,} more.")


def _values(prompt: PromptSeat, _: str) -> None:
    fixture = next(iter(prompt.on_offer()), None) or prompt.last_played()
    prompt.screen.show(f"In {fixture.label}:", *live.values(fixture.conditions))


def _pack(prompt: PromptSeat, switch: str) -> None:
    if switch.lower() not in ("", "on", "off"):
        raise InputError(f'the pack cannot be "{switch}".', "Type pack on, or pack off.")
    if switch.lower() == "off":
        prompt.out = None
        prompt.screen.note("The pack is not being followed.")
    elif prompt.out is None:
        prompt.shuffle()
        prompt.screen.note(f"Following the pack from here. Type {SHUFFLE} whenever you shuffle.")
    else:
        prompt.screen.show(*live.pack_left(PACK_SIZE - len(prompt.out), scoring_cards_left(prompt.out)))


def _shuffle(prompt: PromptSeat, _: str) -> None:
    if prompt.out is None:
        prompt.screen.note("The pack is not being followed. Type pack to start.")
    else:
        prompt.shuffle()
        prompt.screen.note(f"Shuffled: all {PACK_SIZE} cards are in the pack.")


_ACTIONS: dict[Command, Callable[[PromptSeat, str], None]] = {
    Command.GO: _go,
    Command.FIX: _fix,
    Command.EXPLAIN: _explain,
    Command.TABLE: _table,
    Command.FIXTURES: _fixtures,
    Command.VALUES: _values,
    Command.PACK: _pack,
    Command.SHUFFLE: _shuffle,
    Command.HELP: lambda prompt, _: prompt.screen.show(*help_lines()),
}
