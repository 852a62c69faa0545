"""Any run of commands, with the workbook open for some of them, can be undone step by step."""

from random import Random

import pytest

from cardsheet.actions import pipeline
from tests.support.books import new_book, numbered_teams
from tests.support.cli import attempt, ok
from tests.support.unsaved import fixture_rows, table_rows

FORMATS = [
    ["--template", "cup", "--rule", "replays=on", "--rule", "draw=random", "--rule", "neutral=final"],
    ["--template", "cup", "--legs", 2, "--rule", "draw=hat", "--rule", "third-place=on"],
    ["--template", "world-cup", "--rule", "host=Team 1"],
    ["--template", "pyramid", "--legs", 1],
]


def any_command(random):
    score, team = random.choice(["1-1", "2-0", "0-1", "1-1 aet 3-4 pens"]), f"Team {random.randint(1, 6)}"
    return random.choice(
        [
            *[["deal", "--round", "--seed", random.randrange(99)], ["record", score]] * 3,
            *[["record", score, "--match", random.randint(1, 9), "--replace", "--yes"]] * 3,
            ["adjust", team, "--points=-4", "--yes"],
            ["withdraw", team, "--yes"],
            ["draw", "--random"],
            ["lots", "--seed", 1],
        ]
    )


def state(book):
    """The fixtures and the tables of a workbook that has no problems."""
    reading = pipeline.read(book)
    assert reading.problems == []
    return fixture_rows(reading.season), table_rows(reading.season)


@pytest.mark.parametrize("seed", range(8))
def test_undo_retraces_every_state(tmp_path, seed):
    random, book = Random(seed), new_book(tmp_path, *FORMATS[seed % 4], teams=numbered_teams(6))
    lock, states, now = book.with_name(f".~lock.{book.name}#"), [], state(book)
    for _ in range(100):
        if len(states) == 6:
            break
        command, *options = any_command(random)
        ran = attempt(command, book, *options)
        before, now = now, state(book)
        if ran.code == 0 and now != before:
            states.append(before)
        if seed >= 4:
            lock.touch() if random.random() < 0.3 else lock.unlink(missing_ok=True)
    assert len(states) == 6
    lock.unlink(missing_ok=True)
    for earlier in reversed(states):
        later = now
        while now == later:  # a change may have left nothing to see
            ok("undo", book)
            now = state(book)
        assert now == earlier
