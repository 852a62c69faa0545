"""A knock-out on the user's own sheet, whose later rows depend on earlier results."""

import pytest

import cardsheet
from tests.support.own_sheets import cells, changing, own


@pytest.fixture
def book(tmp_path):
    ties = [("Semi-final", "Ash", "Birch"), ("Semi-final", "Cedar", "Dale"), ("Final", "TBC", "TBC")]
    cardsheet.link(book := own(tmp_path / "cup.xlsx", [("Round", "Home", "Away", "Score"), *ties]))
    return book


def ties(book):
    return [(m.home, m.home_goals, m.away_goals, m.away) for m in cardsheet.fixtures(book)]


def test_several_rounds_typed_in_one_sitting(book):
    with changing(book) as sheet:
        sheet["D2"], sheet["D3"], sheet["B4"], sheet["C4"], sheet["D4"] = "1-0", "0-1", "Ash", "Dale", "2-0"
    cardsheet.sync(book)
    assert ties(book) == [("Ash", 1, 0, "Birch"), ("Cedar", 0, 1, "Dale"), ("Ash", 2, 0, "Dale")]


def test_a_correction_gives_the_final_its_new_team_and_no_score(book):
    for score in ("1-0", "0-1", "2-0"):
        cardsheet.record(book, score)
    cardsheet.record(book, "0-1", match=1, replace=True, confirm=True)
    assert cells(book, "B4:D4") == ["Birch", "Dale", None]
    cardsheet.undo(book)
    assert cells(book, "B4:D4") == ["Ash", "Dale", "2-0"]
    assert len(ties(book)) == 3 and cardsheet.check(book) == []


def test_slots_stay_as_they_are_next_season(tmp_path):
    final = ["Winner of semi-final 1", "Winner of semi-final 2"]
    rows = [("Semi-final", "Ash", "Birch"), ("Semi-final", "Cedar", "Dale"), ("Final", *final)]
    cardsheet.link(last := own(tmp_path / "a.xlsx", [("Round", "Home", "Away", "Score"), *rows]))
    cardsheet.deal(last, "all", seed=1)
    cardsheet.next_season(last, book := tmp_path / "b.xlsx")
    for score in ("1-0", "1-0", "4-0"):
        cardsheet.record(book, score)
    assert cells(book, "B4:D4") == [*final, "4-0"]
