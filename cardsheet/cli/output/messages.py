"""Running a change, and telling the user what came of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from cardsheet.actions import pipeline
from cardsheet.actions.asking import Consent
from cardsheet.actions.pipeline import Outcome
from cardsheet.cli.output.printing import at_a_terminal, say, warn, working
from cardsheet.cli.output.rollback import settled_at_the_terminal
from cardsheet.cli.remedies import worded
from cardsheet.errors import ConfirmationError, InputError
from cardsheet.season import effects
from cardsheet.season.model import Fixture, Season
from cardsheet.season.views import result_line, setting, victory, whose
from cardsheet.words import first_few, ordinal, plural, sentence

T = TypeVar("T")
_SAFE_IN_THE_QUEUE = (
    "That is safe in a queue beside the workbook. It counts, and will be written at the next chance."
)
_FEW = 3
_MANY = 20


def ask_at_the_terminal(error: ConfirmationError) -> bool:
    """With nobody there to ask, the error stands."""
    if not at_a_terminal():
        raise error
    warn(worded(error))
    return typer.confirm("Go ahead?", err=True)


def confirmed(
    act: Callable[[Consent], T],
    yes: bool = False,
    ask: Callable[[ConfirmationError], bool] = ask_at_the_terminal,
) -> T:
    """Run `act(confirm)`. If it has a question, `ask`; and ask again if that has changed meanwhile."""
    consent: Consent = yes
    while True:
        try:
            with working("Saving"):
                return act(consent)
        except ConfirmationError as error:
            if not ask(error):
                raise InputError("nothing was changed.") from None
            consent = error.question
        except InputError as error:
            if not (ask is ask_at_the_terminal and settled_at_the_terminal(error)):
                raise


def season_in(book: Path) -> Season:
    return read_and_warn(book).season


def read_and_warn(book: Path) -> pipeline.Snapshot:
    """Read a workbook, with a warning about anything that its figures leave out or add."""
    with working("Reading"):
        snapshot = pipeline.read(book)
    if snapshot.queued:
        warn(queued_note(snapshot.queued, book))
    warn_of(snapshot.problems)
    for doubt in snapshot.season.doubts[:_FEW]:
        warn(worded(doubt))
    return snapshot


def queued_note(count: int, book: Path) -> str:
    return f"This counts {plural(count, 'queued change')} that {book.name} does not have yet."


def problem_lines(problems: Sequence[InputError], most: int = _FEW) -> list[str]:
    lines = [worded(problem) for problem in problems[:most]]
    if len(problems) > most:
        lines.append(
            f"...and {plural(len(problems) - most, 'more problem')}: cardsheet check lists them all."
        )
    return lines


def warn_of_guess(encoding: str | None, *sources: str | Path | None) -> None:
    """Show the accented words of each file or pipe whose encoding has to be guessed."""
    from cardsheet.importers.text import encoding_warning

    for source in sources:
        if source and not encoding and (warning := encoding_warning(Path(source))):
            warn(worded(warning))


def warn_of(problems: Sequence[InputError], most: int = _FEW) -> None:
    for line in problem_lines(problems, most):
        warn(line)


def asides(outcome: Outcome, *, typed: bool = True) -> list[str]:
    """Everything that happened besides the change that was asked for, problems apart."""
    held, lines = outcome.is_queued, []
    if typed and not held:
        taken = [f"Taken in from the sheet: {line}" for line in outcome.typed]
        lines += first_few(taken, _MANY, "...and {} more.")
    lines += first_few([sentence(each.as_news()) for each in outcome.altered], _MANY, "...and {} more.")
    lines += outcome.notes
    if outcome.held:
        lines.append(worded(outcome.held))
    if held and outcome.season.facts is not outcome.before.facts:
        lines.append(_SAFE_IN_THE_QUEUE)
    return lines


def tell(outcome: Outcome, *lines: str) -> None:
    """The lines, or else what the change was called; then any champion; then the asides."""
    for line in (*(lines or [sentence(outcome.what)]), *milestones(outcome.before, outcome.season)):
        say(line)
    for line in asides(outcome):
        warn(line)
    warn_of(outcome.problems)


def milestones(before: Season, season: Season) -> list[str]:
    titles, lots, draws = effects.milestones(before, season)
    return [
        *(f"{victory(competition, team)}!" for competition, team in titles),
        *(f"{due}: run cardsheet lots." for due in lots),
        *(f"{cup.name}: {round_.name} is ready to draw. Run cardsheet draw." for cup, round_ in draws),
    ]


def consequences(before: Season, season: Season, fixture: Fixture) -> list[str]:
    """The two teams' new places, or who goes through."""
    moves, through, replay = effects.consequences(before, season, fixture)
    if through:
        return [f"{through.name} go through"]
    return ["To a replay"] if replay else [_moved(move) for move in moves]


def _moved(move: effects.TableMove) -> str:
    told = [ordinal(move.position), plural(move.points, "point")]
    if move.rise:
        told.insert(1, f"{'up' if move.rise > 0 else 'down'} {abs(move.rise)}")
    return f"{move.team.name}: {', '.join(told)}"


def next_up(season: Season) -> list[str]:
    fixture = next(iter(season.ready()), None)
    return [f"Next: {'; '.join([fixture.label, *whose(fixture), *setting(fixture)])}"] if fixture else []


def replacing(before: Season, fixture: Fixture) -> str:
    """`, replacing 2-1`, or nothing if the match had no result."""
    was = before.fixture(fixture.number)
    return f", replacing {was.result}" if was and was.result else ""


def tell_results(outcome: Outcome) -> None:
    """One result in full, a few by their scores, or many by their number."""
    meant = set(outcome.meant)
    played = [fixture for fixture in outcome.season.fixtures if fixture.number in meant]
    lines = [f"Match {fixture.number}: {result_line(fixture)}" for fixture in played]
    if len(played) == 1:
        fixture = played[0]
        lines[0] += replacing(outcome.before, fixture)
        if fixture.match.virtual:
            lines.append(f"  {fixture.match.entry}")
        lines += [f"  {line}" for line in consequences(outcome.before, outcome.season, fixture)]
    elif len(played) > _MANY or not played:
        lines = [sentence(f"recorded {outcome.what}")]
    tell(outcome, *lines)
    for line in next_up(outcome.season):
        warn(line)
