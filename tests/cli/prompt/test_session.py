"""What the prompt says about results that were written after it had come back."""

import pytest

from cardsheet.cli.prompt.prompter import Prompter
from cardsheet.cli.prompt.soccer.session import Session
from cardsheet.play import backlog
from cardsheet.play.soccer.evening import Evening
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.season.entry import read_for
from tests.support.books import new_book


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A session whose first result could not be written, and the lock file that was in the way."""
    monkeypatch.setattr(backlog, "_LULL_SECONDS", 600)
    screen = Prompter()
    screen.interactive = True
    session, lock = Session(Evening(OpenWorkbook(new_book(tmp_path))), screen), tmp_path / "~$season.xlsx"
    save(session, "1-0")
    lock.write_bytes(b"")
    session.evening.workbook.catch_up()
    return session, lock


def save(session, entry):
    fixture = session.evening.on_offer()[0]
    session.save([(fixture, read_for(fixture, entry))], [])


def test_the_reason_is_given_once_and_the_farewell_says_what_is_still_queued(held, capsys):
    session, _ = held
    save(session, "2-0")
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == len(set(lines)) and any("safe in a queue" in line for line in lines)
    assert "season.xlsx still has 2 changes waiting" in session.farewell()


def test_a_result_that_has_been_written_since_is_not_left_sounding_queued(held, capsys):
    session, lock = held
    lock.unlink()
    save(session, "2-0")
    assert capsys.readouterr().err.splitlines()[-1].startswith("Written from the queue: match 1")
    assert session.farewell().startswith("2 results saved in season.xlsx.")
