from cardsheet.reports.sections.teams import how_far
from tests.support.cli import ok
from tests.support.summaries import exported, imported, words
from tests.support.unsaved import dealt, new_season


def told(season):
    return {team.name: line for team, line in how_far(season).items()}


def test_before_kick_off_nobody_is_first():
    assert set(told(new_season(teams="A,B,C")).values()) == {"In League, 0 pts"}


def test_a_team_with_a_bye_or_a_win_is_in_the_round_that_it_waits_for():
    season = new_season("cup", teams="A,B,C,D,E,F,G,H")
    first = dealt(season, "match")
    assert sorted(told(first).values()).count("Semi-final") == 1
    assert told(new_season("cup", teams="A,B,C"))["A"] == "Final"


def test_a_closed_season_does_not_say_that_all_its_matches_were_played(tmp_path):
    book = imported(tmp_path, "Home,Away,Score\nA,B,1-0\nB,C,2-0\nA,C,\n")
    ok("close", book)
    assert "Closed after 2 matches" in words(exported(book, "md"))
