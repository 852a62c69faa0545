"""`play` in a real pseudo-terminal."""

import re

import pytest

from benchmarks.prompt import measure
from tests.support.books import editing, new_book, numbered_teams, scores
from tests.support.cli import as_json, ok
from tests.support.terminal import CTRL_C, CTRL_D, CTRL_U, DELETE, TAB, UP, terminal

READY = "Six cards to go"


@pytest.fixture
def book(tmp_path):
    return new_book(tmp_path, teams="Ajax,Benfica,Celtic,Dynamo")


def sides(book, number=1):
    row = as_json("fixtures", book)[number - 1]
    return row["home"], row["away"]


def test_a_match_is_watched_card_by_card(book):
    home, away = sides(book)
    with terminal("play", book) as screen:
        screen.see_live(READY, f"{home} 49%, draw 24%, {away} 27%")
        assert re.search(f"RED +{home} +v +BLACK +{away}", screen.text)
        screen.enter("2d")
        screen.see_live("15'", f"{home} 2-0 {away}", "GOAL!", "Five cards to go")
        screen.enter("xh")
        screen.see_live(f"{home} down to ten", "red 2 = 1-1")
        screen.type("kc...")
        screen.see_live("75'", f"{home} 2-1 {away}", "Last card!")
        assert (screen.colour_of("2♦"), screen.colour_of("K♣")) == ("red", "black")
        screen.type("2h")
        screen.see_live("FT", "Enter to save")
        assert scores(book) == {}
        screen.enter()
        screen.see(f"✓ {home} 3-2 {away}", "match 2")
    assert scores(book) == {1: (3, 2)}


def test_a_faulty_line_stays_with_the_cursor_at_the_fault(book):
    with terminal("play", book) as screen:
        screen.see_live(READY)
        screen.enter("2-1 kh..1h.. 0-0")
        screen.until(lambda: screen.at_cursor == "1h.. 0-0")
        screen.see_live("Match 2", "is not a card")
        assert scores(book) == {}
        screen.enter(DELETE + "a")
        screen.see("match 4")
        screen.enter("u")
        screen.see("Undid")
        assert scores(book) == {}
        screen.enter(UP + UP)
        screen.until(lambda: screen.text.count("✓") == 6)
    assert scores(book) == {1: (2, 1), 2: (2, 0), 3: (0, 0)}


@pytest.mark.parametrize("stop", [CTRL_C, CTRL_D, "quit\r", None])
def test_stopping_loses_nothing_and_the_next_play_resumes(book, stop):
    with terminal("play", book) as screen:
        screen.see_live(READY)
        if stop:
            screen.type("1-0\r2-0\r" + stop)  # all at once, so the keys arrive during a save
            assert screen.finish() == 0
            assert "2 results saved" in screen.text
        else:
            screen.type("1-0\r2-0\r")
            screen.until(lambda: screen.text.count("✓") == 2)
            screen.kill()
    with terminal("play", book) as screen:
        screen.see("2 of 12 played", "match 3")
    assert scores(book) == {1: (1, 0), 2: (2, 0)}


def test_a_match_filled_in_meanwhile_is_kept_and_so_is_the_line(book):
    with terminal("play", book) as screen:
        screen.see_live(READY)
        ok("record", book, "5-5")
        screen.enter("kh.....")
        screen.see("has been filled in", "match 2")
        screen.see_live("Enter to save")
        assert (screen.line, scores(book)) == ("> kh.....", {1: (5, 5)})
        with editing(book) as sheet:
            sheet.set(3, Cards="3-3")
        screen.enter()
        screen.see("match 4")
    assert scores(book) == {1: (5, 5), 2: (1, 0), 3: (3, 3)}


def test_a_cup_from_the_hat_to_its_champion(tmp_path):
    book = new_book(tmp_path, "--template", "cup", "--rule=draw=hat", teams="Ajax,Benfica,Celtic,Dynamo")
    with terminal("play", book) as screen:
        screen.see_live("In the hat: Ajax, Benfica, Celtic, Dynamo")
        screen.enter("ce" + TAB)
        screen.see("> Celtic")
        screen.enter("a, b v d")
        screen.see_live("Celtic 50%, Ajax 50%")
        screen.enter("......")
        screen.see_live("Extra time: two cards to go")
        screen.enter("..")
        screen.see_live("Penalties: Celtic to kick")
        screen.enter("kh")
        screen.see_live("Ajax to kick")
        screen.type("7kh7ks7")
        screen.see_live("Ajax win 3-0 on penalties", "Enter to save")
        screen.enter()
        screen.enter("1-1")
        screen.see_live("leaves the tie level")
        screen.enter(" aet 4-2 pens")
        screen.see("Benfica go through")
        screen.enter("2-0")
        screen.see(f"{sides(book, 3)[0]} win the Cup!", "Every match has been played.")
        screen.enter()
        assert screen.finish() == 0


def test_a_paste_is_one_line_that_waits_for_enter(book):
    with terminal("play", book) as screen:
        screen.see_live(READY)
        screen.paste("KH 3 4 5 6\r\nKC 3 4 5 6 7 8\r\n")
        screen.see_live("5 of the 6")
        screen.type(CTRL_U)
        screen.paste("2-1\r\nKC 3 4 5 6 7\r\n")
        screen.see_live("Enter to save 2 matches")
    assert scores(book) == {}


def test_no_colour_no_suit_symbols_and_long_names(tmp_path):
    book = new_book(tmp_path, teams=",".join(f"Wolverhampton Wanderers {n}" for n in "ABCD"))
    with terminal("play", book, NO_COLOR="1", PYTHONIOENCODING="ascii") as screen:
        screen.see_live(READY, "27%")
        screen.type("2dkc")
        screen.see_live("2D KC")
        screen.enter(".... 1-0")
        screen.see("Saved: ", "after Round 1")
        assert "?" not in screen.text.replace("? for help", "")
    styles = {code for codes in re.findall(rb"\x1b\[([\d;]*)m", screen.raw) for code in codes.split(b";")}
    assert styles <= {b"", b"0", b"1", b"3", b"4", b"7"}


def test_the_benchmark_times_saved_results(tmp_path):
    pytest.importorskip("pty", reason="Windows has no pseudo-terminals")
    book = new_book(tmp_path, teams=numbered_teams(6))
    assert len(measure(book, 4, 0)) == len(scores(book)) == 4


def test_a_half_typed_card_is_no_fault_but_one_that_has_run_out_is(book):
    with terminal("play", book, "--follow-pack") as screen:
        screen.see_live(READY)
        screen.enter("2h2h....")
        screen.see("102 in the pack")
        screen.type("2")
        screen.see_live(READY, "Type 2R or 2B")
        screen.type("h")
        screen.see_live("cannot still be in the pack")


def test_the_line_is_kept_while_the_workbook_is_missing(book):
    with terminal("play", book) as screen:
        screen.see_live(READY)
        moved = book.rename(book.with_name("elsewhere.xlsx"))
        screen.enter("4-0")
        screen.until(lambda: screen.text.count("> 4-0") == 2)
        moved.rename(book)
        screen.enter()
        screen.see("match 2")
    assert scores(book) == {1: (4, 0)}


def test_one_card_too_many_holds_up_a_finished_tie_and_says_so(tmp_path):
    book = new_book(tmp_path, "--template", "cup", teams="Ajax,Benfica,Celtic,Dynamo")
    home, away = sides(book)
    line = "...... .. kh 7 kh 7 ks 7 7d"
    with terminal("play", book) as screen:
        screen.see_live(READY)
        screen.type(line)
        screen.see_live("Nothing on this line is saved")
        screen.enter()
        screen.see_live(f"Not saved yet: {home} 0-0 {away}", 'Delete "7d"')
        screen.type(CTRL_C)
        assert screen.finish() == 0
        assert f"Not saved: {line}\nThat line had {home} 0-0 {away}" in screen.text
    assert scores(book) == {}


def test_a_held_up_match_is_saved_once_the_line_is_finished(book):
    with terminal("play", book) as screen:
        screen.see_live(READY)
        screen.enter("2-1 zz")
        screen.see_live("is not a card", "Not saved yet")
        screen.enter(CTRL_U + "2-1 kh")
        screen.see_live("Not saved yet", "runs on into")
        screen.enter(".....")
        screen.see("match 3")
    assert scores(book) == {1: (2, 1), 2: (1, 0)}


def test_cards_typed_after_the_last_match_make_way_for_a_command(tmp_path):
    book = new_book(tmp_path, "--legs", 1, teams="Ajax,Benfica")
    ok("record", book, "1-0")
    with terminal("play", book) as screen:
        screen.see_live("Enter to leave")
        screen.enter("udno")
        screen.see_live("Did you mean undo?")
        screen.enter(CTRL_U + "2-1")
        screen.see("Type undo or fix")
        screen.enter("undo")
        screen.see("Undid")


def test_leaving_in_the_middle_of_a_draw_says_who_was_out(tmp_path):
    book = new_book(tmp_path, "--template", "cup", "--rule=draw=hat", teams="Ajax,Benfica,Celtic,Dynamo")
    with terminal("play", book) as screen:
        screen.see_live("In the hat")
        screen.type("celtic\r" + CTRL_C)
        assert screen.finish() == 0
        assert "Not saved: the draw was not finished. It had: Celtic" in screen.text


def test_the_rows_are_named_and_a_level_one_comes_back_for_its_extra_time(tmp_path):
    book = new_book(tmp_path, "--template", "cup", teams=numbered_teams(8))
    with terminal("play", book) as screen:
        screen.see(*(f"row {row}: {' v '.join(sides(book, row))}" for row in (2, 3, 4)))
        screen.type("kh.ks... ; qh..... ; .qs....")
        screen.see_live("extra time to come", "Enter to save 2 matches, then for extra time")
        screen.enter()
        screen.see_live("Extra time: two cards to go")
        assert scores(book) == {2: (1, 0), 3: (0, 1)}
        screen.enter("2s.")
        screen.see("match 4")
    assert scores(book)[1] == (1, 3)


@pytest.mark.parametrize(
    ("line", "told"), [("...... ; kh.....", "Undid"), ("...... ; ......", "Took back 2")]
)
def test_undo_takes_back_a_lines_level_ties_with_its_results(tmp_path, line, told):
    book = new_book(tmp_path, "--template", "cup", teams=numbered_teams(8))
    with terminal("play", book) as screen:
        screen.see("match 1")
        screen.enter(line)
        screen.see_live("Extra time: two cards to go")
        screen.enter(f"{CTRL_U}undo")
        screen.see(told)
        screen.enter("qh..... ; ks.....")
        screen.see("match 3")
    assert scores(book) == {1: (1, 0), 2: (0, 1)}
