"""The standard streams that a command is started with."""

import os
import subprocess
import sys

import pytest

from tests.support.books import new_book, scores
from tests.support.cli import COMMAND

TEAMS = ["Łódź", "Київ", "Köln"]
# Windows chooses a code page by itself. Elsewhere this is the way to an encoding that lacks letters.
NARROW = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
NO_CONSOLE = """
import sys
from cardsheet.cli import app
app.warn_in_a_box = lambda text: print(text, file=sys.__stdout__)
sys.stdin = sys.stdout = sys.stderr = None
app.main()
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return new_book(tmp_path_factory.mktemp("letters"), teams=",".join(TEAMS))


def piped(*arguments, **environment):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, env=os.environ | NARROW | environment)


def test_piped_results_and_messages_keep_their_letters(book):
    table = piped("table", book).stdout.decode("utf-8")
    assert [team for team in TEAMS if team in table] == TEAMS
    assert "Łódź" in piped("record", book, "1-0", "--home", "Lodzz", "--away", "Koln").stderr.decode("utf-8")


def test_an_encoding_that_is_asked_for_is_used(book):
    table = piped("table", book, PYTHONIOENCODING="cp1252").stdout.decode("cp1252")
    assert "Köln" in table and "?ód?" in table


@pytest.mark.parametrize(("command", "shown"), [("serve", True), ("table", False)])
def test_with_no_console_only_the_app_says_in_a_box_why_it_failed(tmp_path, command, shown):
    arguments = [sys.executable, "-c", NO_CONSOLE, command, tmp_path / "moved"]
    ran = subprocess.run(arguments, capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stderr) == (2, "")
    assert ("there is no such" in ran.stdout) is shown


@pytest.mark.skipif(os.name == "nt", reason="Windows gives another error for a closed pipe")
def test_output_that_nobody_reads_is_no_fault_and_the_result_is_saved(tmp_path):
    book, (reading, writing) = new_book(tmp_path), os.pipe()
    os.close(reading)
    ran = subprocess.run([*COMMAND, "record", book, "2-1"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.stderr, scores(book)) == (b"", {1: (2, 1)})
