"""Which match each phone is shown, and what Take back and Undo reach."""

import errno
from pathlib import Path

import pytest

from cardsheet.play import table
from tests.support.books import scores
from tests.support.cli import as_json, ok
from tests.support.pages import Device

HOME_WIN, LEVEL = "KR . . . . .", ". . . . . ."


@pytest.fixture
def pages(pages_for):
    return pages_for()


def saved(pages):
    pages.settle()
    return scores(pages.book)


@pytest.mark.parametrize("host_stays", [False, True])
def test_a_page_that_only_looks_on_keeps_no_match_from_a_phone_with_four_rows(pages, host_stays):
    host = Device(pages)
    if not host_stays:
        host.leave()
    phone = Device(pages).choose(size=4)
    for _ in range(4):
        phone.tap(HOME_WIN)
    assert (phone.rows, host.come_back().match) == ([5, 6, 7, 8], 5)


def test_two_phones_that_share_four_rows_share_the_next_four(pages):
    one, two = Device(pages), Device(pages)
    one.choose(size=4)
    two.choose(size=4).do("row 1")
    for _ in range(4):
        one.tap(HOME_WIN)
    assert one.rows == two.come_back().rows == [5, 6, 7, 8]


def test_a_match_that_another_phone_walks_away_from_comes_next(pages):
    one, two = Device(pages), Device(pages, 2)
    assert one.tap(HOME_WIN).match == 3
    two.leave()
    assert one.tap(HOME_WIN).match == 2


@pytest.mark.parametrize("has_seen_the_next", [False, True])
def test_the_second_of_two_phones_to_type_a_score_is_refused_and_it_is_kept(pages, has_seen_the_next):
    one, two = Device(pages), Device(pages)
    one.do("type", typed="2-1")
    if has_seen_the_next:
        two.look()
    assert two.do("type", typed="2-1").refused and saved(pages) == {1: (2, 1)}
    pages.restart()
    assert "Not counted: 2-1" in two.come_back().text
    two.press("use")
    assert saved(pages) == {1: (2, 1), 2: (2, 1)}


def test_the_same_score_counts_once_there_has_been_time_to_see_the_next_match(pages, monkeypatch):
    monkeypatch.setattr(table, "ECHO_SECONDS", 0)
    one, two = Device(pages), Device(pages)
    one.do("type", typed="2-1")
    assert not two.come_back().do("type", typed="2-1").refused
    assert saved(pages) == {1: (2, 1), 2: (2, 1)}


def test_a_line_of_rows_is_refused_whole_if_one_of_its_matches_has_gone(pages):
    phone, other = Device(pages), Device(pages, 2)
    other.do("type", typed="4-4")
    assert "Match 2 was over already" in phone.do("type", typed="1-0; 2-0; 3-0").refused
    assert saved(pages) == {2: (4, 4)}


def test_an_entry_for_a_tie_whose_teams_have_changed_is_refused(pages_for):
    pages = pages_for("--template", "cup", teams="Ajax,Benfica,Celtic,Dynamo")
    phone = Device(pages).do("type", typed="1-0; 1-0")
    ok("record", pages.book, "0-1", "--match", 1, "--replace")
    pages.restart()
    assert "Match 3 has changed" in phone.do("type", typed="5-0").refused and 3 not in saved(pages)


@pytest.mark.parametrize(("answer", "score"), [("use", (2, 1)), ("drop", (1, 1))])
def test_later_taps_wait_until_a_doubled_card_has_been_answered(pages, answer, score):
    phone = Device(pages).tap("KR")
    phone.do("card KR", doubled="yes")
    for card in (".", ".", "QB"):
        phone.do(f"card {card}")
    assert phone.cards == ["KR"] and "Waiting for your answer: 3 to 10, 3 to 10, black queen" in phone.text
    phone.press(answer).tap("." if answer == "use" else ". .")
    assert saved(pages) == {1: score}


def test_take_back_reaches_a_card_that_is_waiting_before_one_that_is_down(pages):
    phone = Device(pages).tap("KR").do("card KR", doubled="yes").do("card .")
    assert ("Not counted" in phone.do("back").text, "Waiting" in phone.text) == (True, False)
    assert ("Not counted" in phone.do("back").text, phone.cards) == (False, ["KR"])


def test_a_refusal_outlasts_later_taps_and_a_reload(pages):
    phone = Device(pages).tap("J*A J*A").do("card J*A").tap(". .")
    assert "Not counted: away joker" in phone.come_back().text
    assert "Not counted" not in phone.press("drop").text


def test_take_back_after_a_rows_last_card_takes_that_card(pages):
    phone = Device(pages).choose(size=2).do("row 2").tap("QB QB").do("row 1").tap(". . . . . KR")
    assert (phone.match, saved(pages)) == (2, {1: (1, 0)})
    assert (phone.do("back").match, phone.cards, saved(pages)) == (1, ["."] * 5, {})
    assert phone.do("row 2").cards == ["QB", "QB"]


def test_take_back_after_a_row_has_ended_level_takes_that_rows_card(pages_for):
    phone = Device(pages_for("--template", "cup")).choose(size=2).do("row 2").tap("QB").do("row 1").tap(LEVEL)
    assert (phone.match, phone.do("back").match, phone.cards) == (2, 1, ["."] * 5)


@pytest.mark.parametrize("next_is_begun", [False, True])
def test_two_phones_that_shared_a_match_stay_together_through_an_undo(pages, next_is_begun):
    one, two = Device(pages), Device(pages)
    one.tap(HOME_WIN + " QB" * next_is_begun)
    two.come_back().press("undo")
    assert (one.come_back().match, two.match) == (1, 1)
    two.tap("KB")
    assert (one.come_back().match, two.match, one.cards) == (2, 2, ["QB"] * next_is_begun)


def test_a_match_is_virtual_only_while_it_has_a_virtual_card(pages):
    phone = Device(pages).tap("KR").do("turn").do("back").tap(". . . . .")
    phone.tap(". . . . .").do("turn 7H")
    pages.settle()
    assert [row["virtual"] for row in as_json("fixtures", pages.book)[:2]] == [False, True]
    phone.press("undo").tap(".")
    pages.settle()
    assert not as_json("fixtures", pages.book)[1]["virtual"]


def test_undo_outlasts_a_reload_and_a_restart(pages):
    phone = Device(pages).tap(HOME_WIN)
    pages.settle()
    pages.restart()
    assert (phone.come_back().press("undo").cards, saved(pages)) == (HOME_WIN.split()[:-1], {})


@pytest.mark.parametrize("is_running", [False, True])
def test_half_dealt_cards_follow_a_renamed_workbook(pages, is_running):
    Device(pages).tap("KR 2B")
    pages.book = pages.book.rename(pages.book.with_name("ours.xlsx"))
    if is_running:
        pages.client().post("/seasons", data={"name": "ours.xlsx"})
    else:
        pages.restart()
    assert Device(pages).cards == ["KR", "2B"]


def test_a_new_workbook_is_not_dealt_the_cards_of_an_old_one_of_its_name(pages):
    Device(pages).tap("KR 2B")
    teams = ",".join(row["team"] for row in as_json("table", pages.book))
    pages.book.unlink()
    ok("new", pages.book, "--teams", teams)
    pages.restart()
    assert (Device(pages).cards, pages.state.tables.unsaved()) == ([], [])


def test_leaving_a_season_on_a_full_disk_says_which_cards_would_be_lost(pages, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "")

    phone, leave = Device(pages), {"name": pages.book.name}
    with monkeypatch.context() as disk:
        disk.setattr(Path, "write_bytes", full)
        assert "would not outlast a restart" in phone.tap("KR 2B").text
        asked = pages.client().post("/seasons", data=leave)
        assert asked.status_code == 409 and "KR 2B" in asked.text and "the disk is full" in asked.text
    assert pages.client().post("/seasons", data=leave).is_success
    pages.restart()
    assert phone.come_back().cards == ["KR", "2B"]


@pytest.mark.parametrize("corrections", [["5-5"], ["5-5", "2-1"]])
def test_undo_never_takes_back_a_correction_made_elsewhere(pages, corrections):
    phone = Device(pages).do("type", typed="2-1")
    pages.notice()
    for score in corrections:
        ok("record", pages.book, score, "--match", 1, "--replace")
    assert "a later change rests on it" in phone.press("undo").refused
    assert "{}-{}".format(*saved(pages)[1]) == corrections[-1]


def test_undoing_a_line_leaves_the_extra_time_that_has_been_tapped_since(pages_for):
    pages = pages_for("--template", "cup")
    Device(pages).do("type", typed=f"{HOME_WIN} ; {LEVEL}").tap("KR").press("undo")
    assert (saved(pages), pages.rows()) == ({}, {2: f"{LEVEL} KR"})


def test_a_question_about_one_row_holds_up_no_other_and_takes_none_of_its_cards(pages):
    phone = Device(pages).choose(size=4).tap("KR").do("card KR", doubled="yes")
    phone.do("row 2").tap("QB AB").do("row 1").press("use")
    assert pages.rows() == {1: "KR KR", 2: "QB AB"}


def test_taps_that_waited_stay_with_their_own_match_whoever_answers(pages):
    one, two = Device(pages).tap("KR KR"), Device(pages)
    ok("record", pages.book, "1-0", "--match", 1)
    pages.notice()
    assert two.choose(match=7).do("card QB").refused
    one.come_back().press("use")
    assert pages.rows() == {2: "KR KR", 7: "QB"}


def test_a_question_that_holds_up_taps_comes_before_an_older_notice(pages):
    phone = Device(pages).do("back").tap("KR").do("card KR", doubled="yes").do("card QB")
    assert "Were there two?" in phone.text and "Waiting for your answer" in phone.text


def test_refusals_left_by_a_phone_that_has_gone_hold_up_nobody(pages, monkeypatch):
    monkeypatch.setattr("cardsheet.play.refusals._MOST_KEPT", 3)
    Device(pages).do("back").do("back").do("back").leave()
    Device(pages).tap("KR")
    assert pages.rows() == {1: "KR"}


def test_a_tap_that_is_sent_again_counts_once_however_many_others_came_between(pages):
    sleeper, other = Device(pages), Device(pages, 5)
    sleeper.send(tap := sleeper.message("card KR"))
    for _ in range(160):
        other.tap("QB").do("back")
    sleeper.send(tap)
    assert pages.rows() == {1: "KR"}


def test_two_phones_that_ask_for_a_virtual_round_at_once_get_one(pages):
    pages.at_once(*((f"/play/round?seat={seat}", {"first": "1"}) for seat in "ab"))
    assert sorted(saved(pages)) == [1, 2, 3, 4]


def test_damaged_notes_do_not_keep_the_workbook_from_opening(pages):
    Device(pages).tap("KR")
    (note,) = pages.book.parent.rglob("soccer table.json")
    note.write_text(note.read_text().replace('"auto_deal"', '"other"'))
    pages.restart()
    assert Device(pages).match == 1


def test_a_second_phone_that_chooses_rows_gets_its_own(pages):
    one, two = Device(pages), Device(pages)
    assert "2 phones" in one.look()
    assert (one.choose(size=2).rows, two.choose(size=2).rows) == ([1, 2], [3, 4])
    assert "2 phones" not in one.look()


def test_cards_tapped_offline_for_two_rows_are_offered_separately(pages):
    phone = Device(pages).choose(size=4)
    taps = [*(f"card {card}" for card in f"{HOME_WIN} KB .".split()), "row 4", "card 2R"]
    for message in [phone.message(do) for do in taps]:
        phone.send(message)
    phone.do("row 2").press("use").do("row 4").press("use")
    assert (saved(pages), pages.rows()) == ({1: (1, 0)}, {2: "KB .", 4: "2R"})


def test_a_last_card_can_be_taken_back_and_replaced_offline(pages):
    phone = Device(pages).tap("KR . . . .")
    for message in [phone.message(do) for do in ("card .", "back", "card KR")]:
        assert not phone.send(message).refused
    assert saved(pages) == {1: (2, 0)}


def test_the_finals_cards_can_wait_while_a_semi_final_is_mended(pages_for):
    pages = pages_for("--template", "cup", teams="A,B,C,D")
    phone = Device(pages).tap(HOME_WIN).tap(HOME_WIN).tap("QB AB").press("undo").tap("KR")
    phone.press("use")
    assert (saved(pages), pages.rows()) == ({1: (1, 0), 2: (2, 0)}, {3: "QB AB"})
