"""Rows meeting the fixtures that a workbook already has."""

import pytest

from tests.support.books import editing, new_book, scores, shown
from tests.support.cli import as_json, attempt, ok, refused

AUGUST = "Date,Round,Home,Away,Score\n2024-08-01,1,A,B,1-0\n2024-08-01,1,C,D,1-1\n2024-08-08,2,A,C,\n"
HOME_ONLY = "JH . . . . ."
"""A red jack is a goal for the home side, and only at its own ground."""
LEVELLER = "KR . . . . . . . 7 KR 8 KB 9 QR"
"""1-0 after 90 minutes and after 120, then three kicks scored and three missed."""


def listing(book, text):
    path = book.with_name("rows.csv")
    path.write_text(text, encoding="utf-8")
    return path


def bring(book, text, *options):
    """Import, and check that doing so again changes nothing."""
    said = ok("import", book, listing(book, text), *options).out
    before = book.read_bytes()
    assert "0 new fixtures and 0 results from rows.csv." in ok("import", book, listing(book, text)).out
    assert book.read_bytes() == before
    return said


def meetings(book, *keys, home="A", away="B"):
    rows = [row for row in as_json("fixtures", book) if (row["home"], row["away"]) == (home, away)]
    return [tuple(row[key] for key in keys) for row in rows]


@pytest.fixture
def book(tmp_path):
    return tmp_path / "season.xlsx"


@pytest.mark.parametrize("options", [(), ("--replace",)])
@pytest.mark.parametrize("goals", [(1, 0), (0, 4)])
@pytest.mark.parametrize(("header", "when"), [("Date", "2025-02-01"), ("Round", "7")])
def test_a_match_at_another_time_is_another_meeting(book, header, when, goals, options):
    bring(book, AUGUST)
    later = f"{header},Home,Away,Score\n{when},A,B,{goals[0]}-{goals[1]}\n"
    assert "1 new fixture and 1 result" in bring(book, later, *options)
    assert meetings(book, "home_goals", "away_goals") == [(1, 0), goals]


def test_the_same_date_is_the_same_meeting_whatever_its_round(book):
    bring(book, AUGUST)
    assert "0 new fixtures" in bring(book, "Date,Round,Home,Away,Score\n2024-08-01,9,A,B,1-0\n")


@pytest.mark.parametrize(
    ("header", "when", "expected"),
    [("Date", "2024-11-05", ("2024-11-05", 2, 2)), ("Round", "7", ("2024-08-08", 7, 2))],
)
def test_a_rescheduled_fixture_is_found_and_moved(book, header, when, expected):
    bring(book, AUGUST)
    assert "0 new fixtures and 1 result" in bring(book, f"{header},Home,Away,Score\n{when},A,C,2-2\n")
    assert meetings(book, "date", "round", "home_goals", away="C") == [expected]


def test_moving_a_fixture_is_reported(book):
    bring(book, AUGUST)
    assert "and 1 updated fixture" in bring(book, "Date,Home,Away\n2024-11-05,A,C\n")


def test_a_row_does_not_take_the_fixture_that_a_later_row_names(book):
    bring(book, AUGUST)
    bring(book, "Date,Home,Away,Score\n2025-02-01,A,C,0-4\n2024-08-08,A,C,2-2\n")
    assert meetings(book, "date", "home_goals", away="C") == [("2024-08-08", 2), ("2025-02-01", 0)]


def test_a_later_meeting_fills_the_fixture_that_is_left(book):
    bring(book, "Round,Home,Away,Score\n1,A,B,1-0\n2,B,A,\n3,A,B,\n")
    bring(book, "Round,Home,Away,Score\n5,A,B,1-0\n")
    assert meetings(book, "round", "home_goals") == [(1, 1), (5, 1)]


@pytest.mark.parametrize("template", ["league", "cup"])
def test_a_row_brings_its_venue_and_handicap(tmp_path, template):
    book = new_book(tmp_path, "--template", template)
    rows = "Home,Away,Cards,Venue,Handicap\nA,D,AH KH . . . .,neutral,away -1\n"
    bring(book, rows)
    bring(tmp_path / "fresh.xlsx", rows)
    keys = ("venue", "handicap", "home_goals", "away_goals")
    assert meetings(book, *keys, away="D") == meetings(tmp_path / "fresh.xlsx", *keys, away="D")
    assert meetings(book, "venue", away="D") == [("neutral",)]


@pytest.mark.parametrize(
    ("said", "venue", "handicap"),
    [(",", "neutral", "home -1"), ("Wembley,", "neutral", "home -1"), ("home,none", "home", None)],
)
def test_only_what_a_row_states_is_taken(book, said, venue, handicap):
    bring(book, "Home,Away,Venue,Handicap\nA,B,neutral,home -1\n")
    bring(book, f"Home,Away,Score,Venue,Handicap\nA,B,1-0,{said}\n")
    assert (shown(book).cell(1, "Venue").value, shown(book).cell(1, "Handicap").value) == (venue, handicap)


def test_a_venue_that_rescores_recorded_cards_is_not_taken_unasked(book):
    bring(book, f"Home,Away,Cards\nA,B,{HOME_ONLY}\n")
    moved = listing(book, f"Home,Away,Cards,Venue\nA,B,{HOME_ONLY},neutral\n")
    assert "row 2: this says a neutral venue" in refused("import", book, moved)
    assert scores(book) == {1: (1, 0)}
    ok("import", book, moved, "--replace", "--yes")
    assert scores(book) == {1: (0, 0)}


def test_a_date_in_words_is_kept(tmp_path):
    book = new_book(tmp_path, teams="A,B")
    with editing(book) as sheet:
        sheet.set(1, Date="Boxing Day")
    bring(book, "Date,Home,Away,Score\n2024-12-26,A,B,1-0\n2024-12-26,B,A,2-0\n")
    dates = [str(shown(book).cell(row, "Date").value)[:10] for row in (1, 2)]
    assert (dates, len(scores(book))) == (["Boxing Day", "2024-12-26"], 2)


def two_legs(first, cards, goals):
    header = "Round,Home,Away,Cards,Home goals,Away goals"
    return f"{header}\nFinal leg 1,B,A,{first},,\nFinal leg 2,A,B,{cards},{goals}\n"


@pytest.mark.parametrize("goals", ["1,0", ","])
def test_a_second_leg_keeps_its_kicks(book, goals):
    bring(book, two_legs("1-0", LEVELLER, goals))
    assert shown(book).cell(2, "Cards").value == LEVELLER
    assert as_json("fixtures", book)[1]["penalties"] == [3, 0]


def test_a_second_leg_may_be_settled_by_away_goals_in_extra_time(book):
    rows = two_legs("1-0", "KR . . . . . KR KB", "2,1")
    assert "row 3" in refused("import", book, listing(book, rows))
    bring(book, rows, "--rule", "away-goals=on")
    assert (scores(book)[2], "B won the Cup" in ok("table", book).out) == ((2, 1), True)


@pytest.mark.parametrize(
    ("first", "cards", "goals", "message"),
    [
        ("1-0", "2D KC 7S 9H 4C", "2,1", "too few cards"),
        ("1-0", "2D 1H . . . .", "2,1", "not a card"),
        ("3-0", LEVELLER, "1,0", "one too many"),
        ("", LEVELLER, "1,0", "one too many"),
        ("1-0", LEVELLER, "2,0", "the goals say 2-0"),
    ],
)
def test_a_slip_in_a_tie_is_not_taken_for_extra_time(book, first, cards, goals, message):
    said = refused("import", book, listing(book, two_legs(first, cards, goals)))
    assert "row 3" in said
    assert message in said


@pytest.mark.parametrize("cards", ["MR . . . . .", "mr....."])
def test_a_rule_that_rescores_a_listed_match_is_confirmed(book, cards):
    rows = f"Home,Away,Cards\nA,B,{cards}\nB,A,. . . . . .\n"
    bring(book, rows)
    was, rule = book.read_bytes(), ("--rule", "balanced-jacks=on")
    ran = attempt("import", book, listing(book, rows), *rule)
    assert "would change results that are already recorded" in ran.err
    assert (bool(ran.code), book.read_bytes()) == (True, was)
    assert "is now" in ok("import", book, listing(book, rows), *rule, "--yes").err


@pytest.mark.parametrize(
    "rows",
    [
        "Home,Away,Score\nA,D,2-1\nB,C,1-0\nA,B,3-0\n",
        "Home,Away,Score\nA,D,2-1 aet\nB,C,1-0\nA,B,3-0\n",
        "Round,Home,Away,Score\nSemi-final,A,D,2-1\nSemi-final,B,C,1-0\nFinal,A,B,3-0\n",
    ],
)
def test_unnamed_ties_fill_the_cup(tmp_path, rows):
    book = new_book(tmp_path, "--template", "cup")
    assert "A win the Cup!" in bring(book, rows)
    assert len(as_json("fixtures", book)) == 3


def test_a_tie_the_wrong_way_round_is_reported(tmp_path):
    book = new_book(tmp_path, "--template", "cup", "--rule=neutral=none")
    assert "Cup has no such tie" in refused("import", book, listing(book, "Home,Away,Score\nD,A,1-0\n"))


def test_a_league_of_a_cups_teams_is_still_a_league(tmp_path):
    book = new_book(tmp_path, "--template", "cup")
    assert "6 new fixtures" in bring(book, "Home,Away\nA,D\nB,C\nA,B\nC,D\nA,C\nB,D\n")


def test_an_imported_cup_takes_its_later_rounds(book):
    bring(book, "Round,Home,Away,Score\nSemi-final,A,D,2-1\nSemi-final,B,C,1-0\n")
    bring(book, "Round,Home,Away,Score\nSemi-finals,A,D,2-1\nFinal,A,B,3-0\n")
    assert [row["competition"] for row in as_json("fixtures", book)] == ["Cup"] * 3


def test_a_league_keeps_unnamed_results_that_could_be_a_cups(tmp_path):
    book = new_book(tmp_path)
    ok("add", book, "--template", "cup", "--teams", "A,B,C,D")
    bring(book, "Home,Away,Score\nA,D,2-1\n")
    assert meetings(book, "competition", "home_goals", away="D") == [("League", 2), ("Cup", None)]


def test_unnamed_results_go_each_to_its_own_group(tmp_path):
    source, book = (new_book(tmp_path, "--template", "world-cup", teams=None, name=f"{n}.xlsx") for n in "ab")
    ok("deal", source, "--all", "--seed", 2)
    lines = [
        f"{row['home']},{row['away']},{row['cards']}"
        for row in as_json("fixtures", source)
        if row["competition"].startswith("Group")
    ]
    assert "0 new fixtures" in bring(book, "\n".join(["Home,Away,Cards", *lines]))
    assert list(scores(book).items()) == list(scores(source).items())[: len(lines)]


@pytest.mark.parametrize("flag", ["--name", "--competition"])
def test_the_competition_can_be_named(book, flag):
    assert "A win Big Prize!" in bring(book, "Home,Away,Score\nA,B,1-0\n", flag, "Big Prize")
