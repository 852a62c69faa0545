"""What a summary says, read from its JSON."""

import json
from random import Random

import pytest

from cardsheet.importers.fixtures.reader import read_fixtures
from cardsheet.reports.sections.goals import _MEASURES
from cardsheet.season.advance import advance
from cardsheet.season.setup.rollover import next_season
from cardsheet.soccer.entry import read_score
from tests.support import needs
from tests.support.books import new_book, numbered_teams, play
from tests.support.cli import as_json, ok
from tests.support.summaries import blocks, document, figures, imported
from tests.support.unsaved import dealt, new_season, table_rows, written

HOME_WIN, DRAW, AWAY_WIN = 0.491118, 0.238609, 0.270273


def summary_of(season, folder):
    return json.loads(written(season, folder / "summary.json").read_bytes())


def titled(summary, title):
    return next(block for block in blocks(summary) if block.get("title") == title)


@pytest.fixture(scope="module")
def summary(tmp_path_factory):
    return document(imported(tmp_path_factory.mktemp("finished")))


def test_a_finished_league(summary):
    assert summary["subtitle"] == "Season review · 4 teams · 6 matches"
    assert figures(summary)["League champions"] == ("Ash", "9 points from 3 matches, 5 clear of Cedar")
    assert figures(summary)["Goals a match"][0] == "3.20"
    grid = titled(summary, "Results")
    assert grid["names"] == ["Ash", "Cedar", "Birch", "Damson"]
    assert grid["rows"][0][1] == {"scores": ["2-1"], "outcome": "W"}
    assert (grid["rows"][3][0], grid["rows"][0][3]) == ({"scores": ["0-1"], "outcome": "L"}, None)
    ash = blocks(summary, "The teams")[0]["profiles"][0]
    assert (ash["results"], dict(ash["facts"])["Best win"]) == ("WWW", "3-2 v Birch")


def test_figures_that_need_cards_say_what_they_rest_on(summary):
    assert "3 of 5 matches" in titled(summary, "When the goals came")["note"]
    assert "3 of 5 matches" in blocks(summary, "Records")[0]["note"]


def test_luck_and_theory_come_from_the_exact_odds(summary):
    expected = 2 * (3 * HOME_WIN + DRAW) + 3 * AWAY_WIN + DRAW
    assert blocks(summary, "Luck")[0]["rows"][0] == ["Ash", 3, 9, round(expected, 1), round(9 - expected, 1)]
    season, theory, real = titled(summary, "Against theory and the real game")["rows"]
    assert season[1:] == [3.2, 2.2, 1.0, 0.6, 0.2, 0.2]
    assert theory[4:] == pytest.approx([HOME_WIN, DRAW, AWAY_WIN], abs=1e-6)
    assert (round(theory[1], 2), real[1:4]) == (2.77, [2.74, 1.54, 1.2])


def test_nobody_is_champion_before_the_end_or_until_lots_are_drawn(tmp_path):
    book = new_book(tmp_path, "--legs", 1, teams="A,B")
    assert [block["type"] for block in blocks(document(book))] == ["table", "stage"]
    ok("record", book, "1-1")
    found = figures(document(book))
    assert found["Top of League"] == ("A and B", "Level on 1 point")
    assert "League champions" not in found


def test_a_season_whose_only_result_was_awarded(tmp_path):
    book = new_book(tmp_path, "--legs", 1, teams="A,B")
    ok("record", book, "3-0 awarded")
    assert set(figures(document(book))) == {"League champions"}


def test_a_deduction_is_shown_with_its_reason(tmp_path):
    book = new_book(tmp_path)
    play(book, "A 1-0 B")
    ok("adjust", book, "A", "--points=-10", "--reason", "Fielded the dog")
    table = blocks(document(book), "League")[0]
    assert (table["rows"][-1][1], table["rows"][-1][9]) == ("A", -7)
    assert "A: -10 pts: Fielded the dog." in table["note"]


def test_promotion_and_relegation_are_what_the_next_season_does(tmp_path):
    last = dealt(new_season("pyramid"), seed=3)
    following = advance(next_season(last, "last", Random(1)))
    before, after = (
        {row.team for row in table_rows(season) if row.competition == "Division 1"}
        for season in (last, following)
    )
    found = figures(summary_of(last, tmp_path))
    for label, teams in (
        ("Promoted from Division 2", after - before),
        ("Relegated from Division 1", before - after),
    ):
        assert set(found[label][0].replace(" and ", ", ").split(", ")) == teams
    assert len(titled(summary_of(following, tmp_path), "Honours")["rows"]) == 6


def test_every_tie_of_a_large_cup_appears_once(tmp_path):
    summary = summary_of(dealt(new_season("cup", teams=numbered_teams(92))), tmp_path)
    stages = [stage for block in blocks(summary, "Cup") for stage in block.get("stages", [block])]
    assert sorted(box["number"] for stage in stages for box in stage["boxes"]) == list(range(1, 92))


def test_an_imported_tournament_has_one_winner_and_no_group_champions(tmp_path):
    matches = """Competition,Round,Home,Away,Score
Group A,1,A,B,1-0
Group B,1,C,D,2-0
Euros,Final,A,C,3-3 aet 2-4 pens
"""
    found = figures(document(imported(tmp_path, matches)))
    assert found["Euros winners"] == ("C", "Final: A 3-3 C (aet 2-4 pens)")
    assert not [label for label in found if "champions" in label]


def test_an_imported_final_over_two_legs_is_told_and_is_no_walkover(tmp_path):
    matches = """Competition,Round,Home,Away,Score
Cup,Semi-final,A,B,1-0
Cup,"Final, 1st leg",A,C,2-0
Cup,"Final, 2nd leg",C,A,1-0
"""
    summary = document(imported(tmp_path, matches))
    assert figures(summary)["Cup winners"] == ("A", "Final: A 2-0 C; C 1-0 A")
    winner = blocks(summary, "The teams")[0]["profiles"][0]
    assert (winner["name"], winner["standing"]) == ("A", "Winners")


def test_a_real_season_of_plain_scores(tmp_path):
    book = tmp_path / "real.xlsx"
    ok("import", book, needs.shared("data/seasons/premier-league-2023-24.json"))
    summary = document(book)
    found = figures(summary)
    assert (found["Goals"][0], found["Biggest win"][0]) == ("1,246", "8-0")
    assert "Sendings-off" not in found
    assert "every result is a plain score" in blocks(summary, "Records")[0]["note"]
    race = titled(summary, "Positions, round by round")
    assert [(s["values"][-1], s["name"]) for s in race["series"]] == [
        (row["position"], row["team"]) for row in as_json("table", book)
    ]


def test_the_real_games_shares_are_those_of_the_seasons_that_it_names():
    files = (needs.shared(f"data/seasons/premier-league-{name}") for name in ("2009-10.csv", "2023-24.json"))
    results = [read_score(match.entry) for file in files for match in read_fixtures(file)]
    shares = [sum(measure.of(r.home, r.away) for r in results) / len(results) for measure in _MEASURES[3:]]
    assert [measure.real for measure in _MEASURES[3:]] == shares
