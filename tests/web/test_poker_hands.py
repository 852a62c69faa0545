"""A poker hand is saved once, in its own place, from the chips that its players really had."""

from unittest import mock

import pytest

from tests.support.books import editing
from tests.support.cli import ok
from tests.support.pages import Device
from tests.support.poker import enter, look, nets


@pytest.fixture
def night(pages_for):
    def start(*rules):
        options = (f"--rule={rule}" for rule in ("buy-in=100", *rules))
        pages = pages_for("--template", "poker-night", *options, teams="Ann,Bob,Cy")
        return pages, Device(pages)

    return start


def say(phone, *lines):
    for line in lines:
        assert not phone.do(f"line {line}").refused, phone.refused
    return phone


def ann_wins_forty(phone):
    return say(phone, "Bob folds", "20", "Cy folds", "20", "20")


def chips(pages):
    pages.settle()
    return [row["bought"] + row["net"] for row in look("ledger", pages.book)["players"]]


@pytest.mark.parametrize(
    "since", ["count Ann=140 Bob=80 Cy=80", "cash-out Bob", "sit-out Cy", "pay Bob Ann 0.20"]
)
def test_a_reopened_hand_is_billed_once_whatever_came_after_it(night, since):
    pages, phone = night()
    ann_wins_forty(phone)
    pages.settle()
    enter(pages.book, since)
    pages.restart()
    say(phone.come_back().press("undo"), "20")
    assert (chips(pages), [hand["hand"] for hand in look("hands", pages.book)]) == ([140, 80, 80], [1])
    assert "Not saved" not in phone.look()


def test_undo_does_not_reach_into_the_last_night(night):
    pages, phone = night()
    ann_wins_forty(phone)
    pages.client().submit("/poker/night", "/poker/night")
    assert phone.come_back().buttons("undo") == [] and phone.do("undo").refused
    assert nets(pages.book, "--night", 1) == {"Ann": 40, "Bob": -20, "Cy": -20}


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_correction_reaches_the_hand_that_is_under_way(night, is_noticed):
    pages, phone = night()
    enter(pages.book, "Bob +20, Ann -10, Cy -10", "Cy +2, Ann -1, Bob -1")
    pages.notice()
    say(phone.come_back(), "Bob folds", "5", "Cy folds", "5")
    ok("poker", "record", pages.book, "Ann +20, Bob -10, Cy -10", "--replace", 1)
    if is_noticed:
        pages.notice()
        assert "All-in 119" in phone.look()
    say(phone, "all-in")
    pages.settle()
    if not is_noticed:  # the all-in was for the wrong amount, so it is asked for again
        assert "Give these again" in phone.look() and len(look("hands", pages.book)) == 2
        say(phone.press("drop"), "all-in")
    assert chips(pages) == [129, 84, 87]
    assert {seat["player"]: seat["put_in"] for seat in look("hands", pages.book)[2]["seats"]}["Ann"] == 119


def test_bets_are_played_again_from_corrected_chips_as_far_as_they_fit(night):
    pages, phone = night("money=actions", "max-raise=100")
    enter(pages.book, "Bob +20, Ann -10, Cy -10")
    pages.notice()
    say(phone.come_back(), "66 77 88", "bet 100", "fold")
    ok("poker", "record", pages.book, "Ann +60, Bob -50, Cy -10", "--replace", 1)
    pages.notice()
    assert "Not counted: bet 100, fold" in phone.look() and "All-in 49" in phone.text


def test_a_hand_whose_number_is_taken_is_not_saved_unasked(night):
    pages, phone = night()
    say(phone, "Bob folds", "20", "Cy folds", "20")
    enter(pages.book, "Ann +40, Bob -20, Cy -20")
    say(phone, "20")
    assert chips(pages) == [140, 80, 80] and "Hand 1 has been recorded elsewhere" in phone.look()
    assert "Hand 2" in phone.press("discard").text and chips(pages) == [140, 80, 80]


def test_a_player_may_be_given_any_name_during_a_hand(night):
    pages, phone = night()
    say(phone, "Bob folds", "20")
    ok("poker", "rename", pages.book, "Bob", "Zed")
    pages.notice()
    say(phone.come_back(), "Cy folds", "20", "20")
    pages.settle()
    assert nets(pages.book) == {"Ann": 40, "Zed": -20, "Cy": -20}


def test_undo_never_takes_back_a_hand_that_was_recorded_elsewhere(night):
    pages, phone = night()
    ann_wins_forty(phone)
    pages.notice()
    ok("undo", pages.book)
    enter(pages.book, "Bob +9, Ann -4, Cy -5")
    assert phone.press("undo").refused and chips(pages) == [96, 109, 95]


def test_a_rebuy_counts_once_if_the_app_is_killed_before_it_can_note_it(night):
    pages, phone = night()
    with mock.patch("cardsheet.store.notes.NoteFile.write"):
        phone.send(rebuy := phone.message("type", typed="rebuy Ann 20"))
        pages.kill()
    pages.start()
    assert "Is this more?" in phone.send(rebuy).refused and chips(pages) == [120, 100, 100]
    phone.press("use")
    assert chips(pages) == [140, 100, 100]


def test_a_rebuy_or_a_count_for_one_night_does_not_land_on_the_next(night):
    pages, phone = night()
    rebuy, page = phone.message("type", typed="rebuy Ann 20"), phone.client.get("/poker/players")
    enter(pages.book, "night", "buy-in all 100")
    pages.notice()
    counted = phone.client.submit_from(page, "/poker/count", ("chips-1", "140"))
    assert "night 1, which is over" in phone.send(rebuy).refused and "night 1, which is over" in counted.text
    assert chips(pages) == [100, 100, 100]


def test_the_table_still_opens_after_its_night_is_deleted_from_the_sheet(night):
    pages, phone = night()
    ann_wins_forty(phone)
    pages.notice()
    with editing(pages.book, "Nights", "Rate") as nights:
        nights.sheet.delete_rows(nights.top + 1)
    pages.restart()
    assert "there is no night 1" in str(pages.state.session.problems[0])


@pytest.mark.parametrize(("misdeals", "after"), [(1, [140, 80, 80]), (2, [180, 60, 60])])
def test_a_reopened_hand_keeps_its_place_after_one_misdeal_and_is_dropped_by_a_second(night, misdeals, after):
    pages, phone = night()
    ann_wins_forty(phone)
    pages.settle()
    enter(pages.book, "count Ann=140 Bob=80 Cy=80")
    pages.notice()
    phone.come_back().press("undo")
    for _ in range(misdeals):
        target = phone.board.fields["for"].split()[0]
        phone.client.post("/poker/misdeal", data={"hand": target})
    assert ("call a misdeal again" in phone.look()) == (misdeals == 1)
    ann_wins_forty(phone)
    assert chips(pages) == after


def test_a_count_that_was_filled_in_before_the_last_hand_is_refused(night):
    pages, phone = night()
    page = phone.client.get("/poker/players")
    ann_wins_forty(phone)
    assert (
        "a hand has been played since"
        in phone.client.submit_from(page, "/poker/count", ("chips-1", "100")).text.lower()
    )
    assert chips(pages) == [140, 80, 80]


@pytest.mark.parametrize("line", ["Ann wins 30", "count Ann=140 Bob=80 Cy=80", "rebuy Bob"])
def test_a_typed_line_has_an_undo(night, line):
    pages, phone = night()
    assert not phone.do("type", typed=line).press("undo").refused
    assert chips(pages) == [100, 100, 100]


def test_a_word_before_an_amount_is_no_currency(night):
    _, phone = night("buy-in=1000")
    assert "is not an amount" in say(phone, "Bob folds").do("type", typed="Bob wins 6").refused
