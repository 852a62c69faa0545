"""`play` with piped input."""

import errno
import os
import re
from random import Random
from subprocess import PIPE

import pytest

from benchmarks.prompt import shorthand
from cardsheet.actions import pipeline
from cardsheet.cards import parse
from cardsheet.cli.prompt.soccer.keywords import Command
from cardsheet.errors import CardError
from cardsheet.season.entry import upcoming
from cardsheet.soccer.dealer import deal_match
from cardsheet.words import with_article
from tests.support.books import AWKWARD_NAMES, editing, new_book, order, scores
from tests.support.cli import as_json, attempt, ok, refused, spawn


def play(book, *lines, options=()):
    return ok("play", book, *options, stdin="".join(f"{line}\n" for line in lines))


def stopped(book, *lines, options=()):
    ran = attempt("play", book, *options, stdin="".join(f"{line}\n" for line in lines))
    assert ran.code == 2, ran.err
    return ran


def cup(folder, *rules, teams="Ajax,Benfica,Celtic,Dynamo"):
    return new_book(folder, "--template", "cup", *(f"--rule={rule}" for rule in rules), teams=teams)


def pairs(book):
    return [(row["home"], row["away"]) for row in as_json("fixtures", book)]


@pytest.fixture
def book(tmp_path):
    return new_book(tmp_path, teams="Ajax,Benfica,Celtic,Dynamo")


@pytest.mark.parametrize("spelling", [spelling for command in Command for spelling in command.spellings])
def test_no_command_reads_as_cards(spelling):
    with pytest.raises(CardError):
        parse(spelling)


def test_results_go_to_stdout_undecorated(book):
    (home, away), *_ = pairs(book)
    ran = play(book, "# Friday", "", ".2d..ah.")
    assert ran.out.splitlines()[0] == f"Match 1: {home} 3-0 {away}"
    assert re.search(f"RED +{home} +v +BLACK +{away}", ran.err)
    assert "\x1b" not in ran.out + ran.err


@pytest.mark.parametrize(
    "bad", ["2d kc 1h...", "2d.......", "2-1 aet", "1-0 kh..zz..", "q", "undo 3", "go 99", "\x1b[2J"]
)
def test_a_bad_line_stops_a_pipe_so_that_no_later_result_shifts(book, bad):
    ran = stopped(book, "1-1", bad, "4-0")
    assert scores(book) == {1: (1, 1)}
    assert "Line 2: " in ran.err
    assert "Stopped there" in ran.err and "1 result saved" in ran.err
    assert "\x1b" not in ran.err


def test_cards_may_come_one_to_a_line(book):
    ran = play(book, "2d", "xh", "kc", "table", "7 8", "t", "2h")
    assert scores(book) == {1: (3, 2)}
    assert "2-1 after 30 minutes" in ran.err


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["2d....", "kc.....", "1-0"], "the one before it is not finished"),
        (["kh....", "3-3"], "the one before it is not finished"),
        (["kh....", "kh...."], "more cards than this match needs"),
        (["kh.."], "add 3 more"),
    ],
)
def test_a_short_line_never_borrows_from_the_next_match(book, lines, words):
    ran = stopped(book, "0-1", *lines)
    assert scores(book) == {1: (0, 1)}
    assert ran.err.count("too few cards") == 1 and words in ran.err


def test_a_level_tie_asks_for_extra_time_and_then_each_kick(tmp_path):
    book = cup(tmp_path)
    (home, away), *_ = pairs(book)
    ran = stopped(book, "......", "qhqc", "7", "kh", "7", "kh", "7", "ks", "1-1")
    play(book, "1-1 aet 4-2 pens")
    assert "two cards to go in extra time" in ran.err
    assert f"1-0 on penalties, {away} to kick" in ran.err
    assert f"{home} go through" in ran.out
    assert [row["penalties"] for row in as_json("fixtures", book)] == [[3, 0], [4, 2], None]


def test_a_second_leg_starts_from_the_first(tmp_path):
    book = new_book(tmp_path, "--template", "cup", "--legs", 2, teams="A,B,C,D")
    ran = play(book, "2-1 0-0", "kh.....", "kc.")
    assert "1-2 from the first leg" in ran.err
    assert "1-1" in ran.out and "(aet)" in ran.out


def test_a_replay_comes_before_the_next_round(tmp_path):
    book = cup(tmp_path, "replays=true", "neutral=none", teams="A,B,C,D,E,F,G,H")
    ran = play(book, "0-0 1-0 1-0 1-0", "2-0")
    assert "To a replay" in ran.out
    assert scores(book)[8] == (2, 0)


def test_skip_go_and_undo(book):
    play(book, "skip", "2-0", "go 7", "7-0", "8-0 9-0", "u", "0-8", "go", "1-0", "3-0")
    assert scores(book) == {1: (1, 0), 2: (2, 0), 3: (3, 0), 7: (7, 0), 8: (0, 8)}


def test_a_skipped_match_comes_back_at_the_end(tmp_path):
    book = new_book(tmp_path, "--legs", 1, teams="A,B,C")
    play(book, "s", "2-0", "3-0", "1-0")
    assert scores(book) == {1: (1, 0), 2: (2, 0), 3: (3, 0)}


def test_go_finds_a_match_by_its_teams(book):
    play(book, "go dyn v aj", "5-0")
    assert [pairs(book)[number - 1] for number in scores(book)] == [("Dynamo", "Ajax")]


def test_fix_replaces_a_result_and_returns_to_the_next_match(book):
    ran = play(book, "1-0 2-0", "fix 1", "0-1", "fix", "skip", "3-0")
    assert scores(book) == {1: (0, 1), 2: (2, 0), 3: (3, 0)}
    assert "type fix 1" in stopped(book, "go 1").err
    assert "replacing 1-0" in ran.out


@pytest.mark.parametrize(
    ("answer", "left"), [("no", {1: (2, 1), 2: (1, 0), 3: (1, 0)}), ("yes", {1: (1, 2), 2: (1, 0)})]
)
def test_a_fix_that_would_void_the_final_asks_first(tmp_path, answer, left):
    book = cup(tmp_path)
    ran = (play if answer == "yes" else stopped)(book, "2-1 1-0", "1-0", "fix 1", "1-2", answer)
    assert "would be voided" in ran.err
    assert scores(book) == left


def test_the_table_after_a_round_says_who_moved(book):
    first = pairs(book)
    play(book, "1-0 1-0")
    was = order(book)
    last = first[1][1]
    ran = play(
        book, *("9-0" if home == last else "0-9" if away == last else "0-0" for home, away in first[2:4])
    )
    assert last in was[2:]
    assert "League, after Round 2" in ran.out
    assert re.search(rf"{last} +(▲|up ){3 - (order(book).index(last) + 1)}", ran.out)


def test_looking_changes_nothing(book):
    play(book, "2d.xa....")
    before = book.read_bytes()
    ran = play(book, "explain", "l", "f", "v", "?", "quit", "1-0")
    for words in ("away player sent off", "Pts", "Round 2", "black A = 1-1", "take back"):
        assert words in ran.out
    assert book.read_bytes() == before


def test_following_the_pack(book):
    following = ["--follow-pack"]
    assert "Line 2" in stopped(book, "2h2h....", "2h.....", options=following).err
    ok("undo", book)
    lines = "2h2h....", "!2h.....", "2h.....", "undo", "2h.....", "pack", "shuffle", "2h2h....", "2h....."
    ran = stopped(book, *lines, options=following)
    assert re.findall(r"Line (\d+)", ran.err) == ["9"]
    assert "96 cards left" in ran.out
    assert list(scores(book).values()) == [(4, 0), (2, 0), (2, 0), (4, 0)]


def test_lots_are_asked_for_and_make_a_champion(tmp_path):
    book = new_book(tmp_path, "--legs", 1, teams="Ajax,Benfica,Skip")
    assert "out of the hat already" in stopped(book, "0-0 0-0 0-0", "Skip", "skip").err
    ran = play(book, "ben", "undo", "Skip", "b, a")
    assert "level on everything" in ran.err
    assert order(book) == ["Skip", "Benfica", "Ajax"]
    assert "Skip win the League!" in ran.out


def test_a_draw_from_a_hat(tmp_path):
    book = cup(tmp_path, "draw=hat")
    assert "nobody" in stopped(book, "d v b", "nobody").err
    play(book, "d v b", "c", "a", "1-0 0-1")
    assert pairs(book)[:2] == [("Dynamo", "Benfica"), ("Celtic", "Ajax")]
    assert scores(book) == {1: (1, 0), 2: (0, 1)}


def test_a_team_with_a_bye_may_come_out_of_the_hat(tmp_path):
    for first, second in ("AB", "BC", "CA"):
        book = new_book(tmp_path, "--template", "cup", "--rule=draw=hat", teams="A,B,C", name=f"{first}.xlsx")
        play(book, first, second)
        assert pairs(book)[0] == (first, second)


def test_awkward_names_stay_text(tmp_path):
    book = new_book(tmp_path, teams=",".join([*AWKWARD_NAMES[:-1], "[red]x"]))
    ran = play(book, "1-0 1-0 1-0 1-0", "go 1860", "9-9")
    assert all(name in ran.out for name in (*AWKWARD_NAMES[:-1], "[red]x"))
    assert "1860" in pairs(book)[max(scores(book)) - 1]


def test_a_problem_in_the_workbook_is_told_once(book):
    with editing(book) as sheet:
        sheet.set(1, Cards="2D oops")
    assert play(book, "1-0", "2-0").err.count("is not a card") == 1
    assert scores(book) == {2: (1, 0), 3: (2, 0)}


def test_results_queue_while_the_workbook_is_held(book):
    (book.parent / f"~${book.name}").write_bytes(b"")
    before = book.read_bytes()
    ran = play(book, "1-0", "2-0")
    assert (book.read_bytes(), scores(book)) == (before, {1: (1, 0), 2: (2, 0)})
    assert ran.err.count("safe in a queue") == 1


def test_one_competition_at_a_time(tmp_path):
    book = new_book(tmp_path, "--template", "pyramid", teams=None)
    play(book, "1-0 " * 7, options=["-c", "Division 2"])
    played = [row["competition"] for row in as_json("fixtures", book) if row["home_goals"] is not None]
    assert played == ["Division 2"] * 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_any_editor_can_be_piped_in(book, encoding):
    with spawn("play", book, stdin=PIPE, encoding=None) as process:
        process.communicate("2–1\r\nkh…..\r\n".encode(encoding))
    assert scores(book) == {1: (2, 1), 2: (1, 0)}


def test_a_missing_workbook_is_refused(tmp_path):
    assert "none.xlsx" in refused("play", tmp_path / "none.xlsx")


@pytest.mark.parametrize(
    ("template", "titles"), [("league", 1), ("cup", 1), ("world-cup", 1), ("pyramid", 6)]
)
def test_each_preset_plays_to_its_champion(tmp_path, template, titles):
    book, random, said = new_book(tmp_path, "--template", template, teams=None), Random(5), ""
    while not (season := pipeline.read(book).season).complete:
        dealt = " ".join(shorthand(deal_match(f.conditions, random).cards) for f in upcoming(season))
        ran = attempt("play", book, stdin="random" if season.lots_due else dealt)
        assert "refused" not in ran.err and ran.out, ran.err
        said += ran.out
    assert len(season.champions) == titles
    for competition, team in season.champions:
        assert said.count(f"{team.name} win {with_article(competition.name)}!") == 1


def test_a_failure_to_save_ends_a_piped_run_as_a_failure(book, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    ran = attempt("play", book, stdin="1-0\n2-0\n")
    assert (ran.code, ran.out, scores(book)) == (1, "", {})


@pytest.mark.parametrize("template", [("league",), ("cup", "--rule=draw=hat")])
def test_a_mistyped_command_gets_a_suggestion(tmp_path, template):
    slips = {
        "tabel": "table",
        "tabel league": "table",
        "udno": "undo",
        "qiut": "quit",
        "fixtrues": "fixtures",
    }
    book = new_book(tmp_path, "--template", *template, teams="Ajax,Benfica,Celtic,Dynamo")
    said = "".join(stopped(book, slip).err for slip in slips)
    assert re.findall(r"did you mean (\w+)\?", said) == list(slips.values())


EIGHT = "Ajax,Benfica,Celtic,Dynamo,Eupen,Feyenoord,Genk,Hearts"


@pytest.mark.parametrize(
    ("line", "saved", "endings", "settled"),
    [
        ("kh.ks... ; qh..... ; .qs.... ; ..kd...", {2: (1, 0), 3: (0, 1), 4: (1, 0)}, ["2d."], {1: (3, 1)}),
        ("qh..... ; kh.ks...", {1: (1, 0)}, [".kc"], {2: (1, 2)}),
        ("...... ; ...... ; 2-0", {3: (2, 0)}, ["kh.", "ks."], {1: (1, 0), 2: (0, 1)}),
        ("...... / 2-0", {2: (2, 0)}, ["..", ".kh.kd.ks"], {1: (0, 0)}),
    ],
)
def test_a_level_row_waits_for_its_extra_time_while_the_others_are_saved(
    tmp_path, line, saved, endings, settled
):
    book = cup(tmp_path, teams=EIGHT)
    assert "extra time" in stopped(book, line).err
    assert scores(book) == saved
    ok("undo", book)
    play(book, line, *endings)
    assert scores(book) == saved | settled


@pytest.mark.parametrize(("line", "score"), [("...... ; kh.", (1, 0)), ("...... | .. .kh.kd.ks", (0, 0))])
def test_cards_that_settle_a_level_tie_are_its_own_even_after_a_divider(tmp_path, line, score):
    book = cup(tmp_path, teams=EIGHT)
    play(book, line)
    assert scores(book) == {1: score}


def test_the_prompt_says_that_a_draw_is_replayed(tmp_path):
    book = cup(tmp_path, "replays=on", teams=EIGHT)
    assert "a draw is replayed" in play(book).err and "a level tie is replayed" in ok("rules", book).out
