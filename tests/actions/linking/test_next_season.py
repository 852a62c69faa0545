"""The next season brings the user's own sheets along."""

import cardsheet
from tests.support.books import recalculated
from tests.support.cli import ok
from tests.support.own_sheets import CARDS, FIXTURES, cells, in_view, league, own


def finished(book):
    cardsheet.link(book)
    cardsheet.deal(book, "all", seed=1)
    return book


def test_with_the_scores_cleared_and_the_history_kept(tmp_path):
    last = finished(league(tmp_path / "2026.xlsx"))
    before = last.read_bytes()
    cardsheet.next_season(last, book := tmp_path / "2027.xlsx")
    assert last.read_bytes() == before and in_view(book) == ["Fixtures", "Table"]
    assert set(cells(book, "D4:E15")) == {None} and cardsheet.changes(book) == []
    assert [(match.home, match.away) for match in cardsheet.fixtures(book)] == FIXTURES
    assert cardsheet.record(book, CARDS).notes == ()
    assert cells(recalculated(book), "B2:B5", "Table", values=True) == [3, 0, 0, 0]
    assert [met.season for met in cardsheet.meetings(book, "Ash", "Birch")] == ["2026", "2026", "2027"]


def test_a_new_team_takes_the_rows_of_the_one_that_left(tmp_path):
    last = finished(league(tmp_path / "2026.xlsx"))
    book = tmp_path / "2027.xlsx"
    assert "now has Elm for Birch" in ok("next-season", last, book, "--swap", "Birch=Elm").err
    cardsheet.record(book, CARDS)
    assert cells(book, "C4:F4") == ["Ash", 2, 1, "Elm"] and cardsheet.check(book) == []


def test_a_league_of_another_size_has_to_be_linked_again(tmp_path):
    last = finished(league(tmp_path / "2026.xlsx"))
    assert "is not linked" in ok("next-season", last, book := tmp_path / "2027.xlsx", "--add", "Elm").err
    assert {"Fixtures", "Matches"} < set(in_view(book)) and len(cardsheet.fixtures(book)) == 20


def test_a_cup_is_drawn_again_and_its_rows_are_filled_in_as_it_is_played(tmp_path):
    ties = [
        ("Semi-final", "Ash", "Birch", "1-0"),
        ("Semi-final", "Cedar", "Dale", "0-1"),
        ("Final", "Ash", "Dale", "2-0"),
    ]
    cardsheet.link(last := own(tmp_path / "2026.xlsx", [("Round", "Home", "Away", "Score"), *ties]))
    cardsheet.next_season(last, book := tmp_path / "2027.xlsx", seed=1)
    for _ in range(3):
        cardsheet.record(book, "3-0")
    assert cells(book, "B2:D4") == [
        cell for m in cardsheet.fixtures(book) for cell in (m.home, m.away, "3-0")
    ]
    assert cardsheet.check(book) == []
