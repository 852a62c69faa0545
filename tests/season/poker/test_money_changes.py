"""Money never changes without a word."""

import shutil

import pytest

from cardsheet.actions import pipeline
from cardsheet.actions.pipeline import Proposal
from cardsheet.season.facts import Happening, Movement
from tests.support.books import editing, shown
from tests.support.cli import attempt, ok
from tests.support.poker import enter, look, nets, poker_book, turned_down

# Bob has 18 and Ann 17, and the pot is 31.
HAND = "Ann: 67 K4 22 QJ, in 15; Bob: 76 Q9 23 55, in 15; Cy: 99, in 1, folded"
NO_AMOUNTS = "Ann: 88 K4 22 QJ; Bob: 76 Q9 23 55; Cy: 99, folded"
BETTING = "bet 5, fold, call / bet 10, fold"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = poker_book(tmp_path_factory.mktemp("played"), "buy-in=20")
    enter(path, HAND)
    return path


@pytest.fixture
def book(played, tmp_path):
    return shutil.copy(played, tmp_path / played.name)


def cashed(book):
    ledger = look("ledger", book)
    return ledger["players"][1]["cashed_out"], ledger["gap"]


def leave_as_format_1_did(book):
    move = Movement(4, 1, 1, 2, Happening.CASH_OUT)
    pipeline.change(
        book, lambda transaction: Proposal(transaction.season.facts.changed(movements={4: move}), "Bob")
    )


def test_chips_that_left_the_table_stay_as_they_were_and_the_gap_is_told(book):
    ok("poker", "leave", book, "Bob")
    assert shown(book, "Buy-ins", "Chips").records()[3]["Chips"] == 36
    said = ok("poker", "void", book, 1).err
    assert "36 chips by Bob stands, though the hands now say 20" in said and "gap: 16 chips" in said
    assert cashed(book) == (36, 16)
    assert "16 too many" in turned_down("settle", book)
    said = ok("poker", "record", book, HAND.replace("67", "88"), "--replace", 1).err
    assert "was void, and counts again" in said and "the hands now say 5" in said
    assert cashed(book) == (36, 31)


def test_a_cash_out_stored_with_no_count_is_kept_too_and_can_still_be_undone(book):
    leave_as_format_1_did(book)
    ok("sync", book)
    enter(book, "night")
    assert "Night 1 now has a gap" in ok("poker", "void", book, 1).err
    for _ in range(2):
        ok("undo", book)
    assert cashed(book) == (36, 0)
    ok("undo", book)
    assert cashed(book) == (0, 0)


def test_a_hand_voided_on_the_sheet_under_such_a_cash_out_is_told(book):
    leave_as_format_1_did(book)
    with editing(book, "Hands") as sheet:
        sheet.set(1, Void="yes")
    assert "Bob's cash-out has no count, so it follows the hands and is now 20" in ok("sync", book).out


def test_a_cash_out_typed_with_no_count_is_filled_in(book):
    with editing(book, "Buy-ins", "Chips") as sheet:
        sheet.set(4, Player="Bob", What="leave")
    ok("sync", book)
    with editing(book, "Hands") as sheet:
        sheet.set(1, Void="yes")
    assert "Gap: 16 chips" in ok("sync", book).out
    assert cashed(book) == (36, 16)


def test_a_hand_deleted_from_the_sheet_is_told(book):
    with editing(book, "Hands") as sheet:
        for row in (1, 2, 3):
            for header in sheet.columns:
                sheet.cell(row, header).value = None
    checked = attempt("check", book)
    assert checked.code == 2 and "Hands: 3 rows have been deleted" in checked.out
    assert "3 rows have been deleted" in ok("poker", "settle", book).err
    assert "Ann from -0.15 to 0.00, Bob from +0.16 to 0.00, Cy from -0.01 to 0.00" in ok("sync", book).out
    assert "up to date" in ok("sync", book).out
    with editing(book, "Buy-ins", "Chips") as sheet:
        for header in sheet.columns:
            sheet.cell(3, header).value = None
    assert "Buy-ins: 1 row has been deleted" in ok("poker", "ledger", book).err
    assert "on Buy-ins, 1 row has been deleted" in ok("poker", "rebuy", book, "Ann").err
    ok("check", book)


def test_a_count_is_never_taken_from_hands_that_do_not_add_up(book):
    enter(book, "Bob: 22, in 5, folded; Cy: 33, in 1, folded; Ann: 88, in 5")
    enter(book, "rebuy Cy 20", "Cy: 88, in 25; Ann: 22, in 1, folded; Bob: 33, in 25, folded")
    assert "Bob has lost 10 chips more than they had" in ok("poker", "void", book, 1).err
    assert "the hands say -10" in turned_down("leave", book, "Bob")
    with editing(book, "Hands") as sheet:
        sheet.set(4, Cards="6 Z")
    assert "rows have problems" in turned_down("leave", book, "Ann")


def test_on_account(tmp_path):
    book = poker_book(tmp_path)
    assert "Ann has 5 chips" in enter(book, HAND, "leave Bob", "buy-in Ann 20").err
    assert "Bob, who has left, goes from +16 to 0" in ok("poker", "void", book).err
    assert "it moves no chips" in enter(book, "sit-out Ann", "arrive Bob", "Bob: 88; Cy: 99, folded").err


def test_a_hand_with_no_amounts_says_what_it_blanks_and_how_to_mend_it(book):
    said = enter(book, NO_AMOUNTS).err
    assert "no balance for Ann (was -15), Bob (was +16) and Cy (was -1)" in said
    assert "--replace 2" in said and "keeps" not in said
    assert "no amounts for hand 2" in ok("poker", "ledger", book).out
    ok("poker", "record", book, HAND.replace("15", "2"), "--replace", 2)
    assert nets(book) == {"Ann": -17, "Bob": 19, "Cy": -2}
    assert "balances are blank" in enter(book, "rules money=scores").err


def test_a_correction_of_the_cards_keeps_the_amounts_while_they_fit(book):
    assert "keeps what each player put in" in ok("poker", "record", book, NO_AMOUNTS, "--replace", 1).err
    assert nets(book) == {"Ann": 16, "Bob": -15, "Cy": -1}
    both_fold = "Ann: 88, folded; Bob: 76, folded; Cy: 99"
    assert "no longer fit: Ann in 15" in turned_down("record", book, both_fold, "--replace", 1)
    two = HAND.rpartition(";")[0]
    assert "now leaves out Cy" in ok("poker", "record", book, two, "--replace", 1).err


def test_a_correction_keeps_the_betting_while_it_fits_and_quotes_it_when_not(tmp_path):
    book = poker_book(tmp_path, "money=actions")
    enter(book, f"Ann: 6A 23; Bob: 45; Cy: 77 QJ; betting: {BETTING}")
    for text in (
        "Ann: 6A 88; Bob: 45; Cy: 77 QJ",
        "6A 33; 45, folded; 77 QJ, folded",
        "Ann: 6A 22, in 16; Bob: 45, in 1, folded; Cy: 77 QJ, in 6, folded",
    ):
        assert "keeps its betting" in ok("poker", "record", book, text, "--replace", 1).err
        assert look("hands", book)[0]["betting"] == BETTING
    said = ok("poker", "record", book, text.replace("in 6", "in 7"), "--replace", 1).err
    assert f'loses its betting, which no longer fits. It was "{BETTING}"' in said and "keeps" not in said
    assert nets(book) == {"Ann": 8, "Bob": -1, "Cy": -7}
