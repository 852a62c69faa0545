"""Which match each photographed row goes to. The readings are made by hand, so this tests only that."""

from dataclasses import replace
from unittest import mock

import pytest

from cardsheet.actions import photo
from tests.support.app import words
from tests.support.books import scores
from tests.support.pages import Device
from tests.support.readings import reading

ONE, TWO, THREE = "KH 3D 4D 5D 6D 7D", "2H 3H 4H 5H 6H 7H", "2D QD 8D 9D 8H 9H"
LEVEL, ALSO_LEVEL = "3C 4C 5C 6C 7C 8C", "3S 4S 5S 6S 7S 8S"


def photograph(phone, *rows, link=None, **more):
    link = link or phone.board.xpath(".//a[@data-camera]/@href")[0]
    with mock.patch.object(photo, "read_data", return_value=replace(reading(*rows), **more)):
        return phone.client.post(link, files={"file": ("table.jpg", b"")})


def press(phone, page, *buttons):
    for do in buttons:
        page = phone.client.submit_from(page, "/photo/", ("do", do))
    phone.look()
    return page


@pytest.fixture
def league(pages_for):
    return pages_for()


@pytest.fixture
def cup(pages_for):
    return pages_for("--template", "cup")


@pytest.mark.parametrize(
    ("buttons", "saved", "following"),
    [
        (["out 2"], {1: (1, 0), 3: (3, 0)}, 2),
        (["down 1"], {2: (1, 0), 3: (2, 0), 4: (3, 0)}, 1),
        (["out 1", "up 2", "up 3"], {1: (2, 0), 2: (3, 0)}, 3),
    ],
)
def test_a_row_keeps_its_match_until_it_is_moved(league, buttons, saved, following):
    phone = Device(league)
    press(phone, photograph(phone, ONE, TWO, THREE), *buttons, "save")
    assert (scores(league.book), phone.match) == (saved, following)


def test_a_top_row_that_is_cut_off_keeps_its_match(league):
    phone = Device(league)
    page = photograph(phone, TWO, THREE, lacks_top_row=True)
    assert "cut off at the top" in page.text
    press(phone, page, "save")
    assert (scores(league.book), phone.match) == ({2: (2, 0), 3: (3, 0)}, 1)


def test_a_match_that_is_played_while_the_camera_is_open_is_not_passed_on(league):
    phone = Device(league)
    Device(league).do("type", typed="4-4")
    page = photograph(phone, ONE, TWO)
    assert "Row 1 is left out" in page.text
    press(phone, page, "save")
    assert scores(league.book) == {1: (4, 4), 2: (2, 0)}


def test_after_undo_the_retake_goes_to_the_same_matches(cup):
    phone = Device(cup).choose(match=2)
    press(phone, photograph(phone, ONE, LEVEL, TWO), "save")
    cup.restart()
    phone.come_back().press("undo")
    assert (scores(cup.book), cup.rows(), phone.rows) == ({}, {}, [2, 3, 4])
    press(phone, photograph(phone, ONE, THREE, TWO), "save")
    assert scores(cup.book) == {2: (1, 0), 3: (3, 0), 4: (2, 0)}


@pytest.mark.parametrize(
    ("on_screen", "rows", "buttons", "saved"),
    [
        (1, ["KH 9D", "2S 9H"], [], {1: (1, 0), 3: (0, 2)}),
        (3, ["KH 9D", "2S 9H"], [], {1: (1, 0), 3: (0, 2)}),
        (3, ["2S 9H"], [], {3: (0, 2)}),
        (1, ["2S 9H"], ["down 1"], {3: (0, 2)}),
        (1, [f"{ALSO_LEVEL} 2S 9H"], [], {3: (0, 2)}),
        (1, [f"{LEVEL} KH 9D", ONE, f"{ALSO_LEVEL} 2S 9H"], [], {1: (1, 0), 3: (0, 2)}),
        (1, [THREE], [], {4: (3, 0)}),
    ],
)
def test_extra_time_goes_to_the_right_one_of_two_level_ties(cup, on_screen, rows, buttons, saved):
    phone = Device(cup)
    press(phone, photograph(phone, LEVEL, ONE, ALSO_LEVEL), "save")
    press(phone, photograph(phone.do(f"row {on_screen}"), *rows), *buttons, "save")
    assert scores(cup.book) == {2: (1, 0)} | saved


def test_the_link_under_a_level_tie_photographs_that_ties_extra_time(cup):
    phone = Device(cup)
    page = photograph(phone, LEVEL, ALSO_LEVEL)
    assert "&amp;tie=2" in page.text
    press(phone, photograph(phone, "2S 9H", link=f"{page.url}&tie=2"), "save")
    assert (scores(cup.book), cup.rows()) == ({2: (0, 2)}, {1: LEVEL})


@pytest.mark.parametrize("button", ["save", "cancel", "out 1"])
def test_after_a_restart_the_checking_page_leads_back_to_play(league, button):
    phone = Device(league)
    page = photograph(phone, ONE)
    league.restart()
    back = press(phone, page, button)
    assert (back.url.path, scores(league.book)) == ("/play", {}) and "take it again" in words(back.text)


def test_tapped_cards_that_a_photograph_does_not_start_with_are_set_aside(league):
    phone, other = Device(league).choose(size=2).tap("KR"), Device(league, 2).tap("AB")
    press(phone, photograph(phone, ONE, TWO), "save")
    assert scores(league.book) == {1: (1, 0), 2: (2, 0)}
    assert "Not counted: black ace." in other.look() and "Not counted" not in phone.text


def test_a_retake_after_a_row_was_left_out_finds_the_matches_in_the_same_order(league):
    phone = Device(league)
    press(phone, photograph(phone, ONE, TWO, THREE), "out 2", "save")
    press(phone, photograph(phone.press("undo"), ONE, TWO, THREE), "save")
    assert scores(league.book) == {1: (1, 0), 2: (2, 0), 3: (3, 0)}
