"""What the prompt says about results that were written after it had come back."""

import asyncio

import pytest

from cardsheet.cli.prompt.prompter import Prompter
from cardsheet.cli.prompt.soccer.line import MatchLine
from cardsheet.cli.prompt.soccer.seat import PromptSeat
from cardsheet.play import session
from cardsheet.play.soccer.table import SoccerTable
from tests.support.books import new_book
from tests.support.session import inline


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A prompt whose first result could not be written, and the lock file that was in the way."""
    monkeypatch.setattr(session, "LULL_SECONDS", 600)
    with asyncio.Runner() as loop:
        screen, opened = Prompter(loop), loop.run(session.Session.open(new_book(tmp_path), inline))
        screen.interactive = True
        prompt, lock = PromptSeat(SoccerTable(opened, None), screen), tmp_path / "~$season.xlsx"
        save(prompt, "1-0")
        lock.write_bytes(b"")
        loop.run(opened.flush())
        yield prompt, lock


def save(prompt, entry):
    prompt.save(MatchLine(prompt.on_offer()).entry(entry))


def test_the_reason_is_given_once_and_the_farewell_says_what_is_still_queued(held, capsys):
    prompt, _ = held
    save(prompt, "2-0")
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == len(set(lines)) and any("safe in a queue" in line for line in lines)
    assert "season.xlsx still has 2 changes waiting" in prompt.farewell()


def test_a_result_that_has_been_written_since_is_not_left_sounding_queued(held, capsys):
    prompt, lock = held
    lock.unlink()
    save(prompt, "2-0")
    assert capsys.readouterr().err.splitlines()[-1].startswith("Written from the queue: match 1")
    assert prompt.farewell().startswith("2 results saved in season.xlsx.")
