from cardsheet.season.stats.records import records
from cardsheet.season.stats.statistics import contested, count_goals
from tests.support.summaries import imported, season_of


def marks(book):
    return {mark.label: (mark.value, mark.detail) for mark in records(contested(season_of(book).fixtures))}


def test_every_record_of_a_small_league(tmp_path):
    assert marks(imported(tmp_path)) == {
        "Biggest win": ("5-0", "Cedar 5-0 Damson, Round 1"),
        "Highest score": ("5 goals", "Ash 3-2 Birch, Round 1, and 1 more"),
        "Longest winning run": ("3 matches", "Ash"),
        "Longest unbeaten run": ("3 matches", "Ash"),
        "Longest losing run": ("2 matches", "Damson"),
        "Longest wait for a win": ("2 matches", "Birch, Cedar and Damson"),
        "Biggest comeback": ("2 goals down", "Ash 3-2 Birch, Round 1"),
        "Last-15-minute winners": ("2", "Most: 2, by Ash"),
        "Sendings-off": ("1", "By Ash"),
        "Giant-killings": ("", ""),
        "Shoot-outs": ("", ""),
    }


def test_an_away_side_sets_records_too(tmp_path):
    found = marks(imported(tmp_path, "Home,Away,Cards\nA,B,KR XA . . . . 2B\nC,D,KR XA XH . . . . 2B\n"))
    assert found["Biggest comeback"] == ("1 goal down", "C 1-2 D, Round 1")  # B's 2 is 1-1, a player short
    assert found["Last-15-minute winners"] == ("1", "By D")
    assert found["Sendings-off"] == ("3", "By B, C and D")


def test_kicks_are_never_goals_and_only_the_underdog_kills_a_giant(tmp_path):
    ties = """Round,Home,Away,Score,Handicap
Semi-final,Minnows,Giants,3-3 aet 4-2 pens,home -2
Semi-final,Titans,Sprats,1-0,away -3
Final,Titans,Minnows,0-1,away -1
"""
    found = marks(imported(tmp_path, ties))
    tie = "Minnows 3-3 Giants (aet 4-2 pens), Cup semi-final"
    assert found["Highest score"] == ("6 goals", tie)
    assert found["Biggest win"][0] == "1-0"
    assert found["Giant-killings"] == ("2", f"The biggest, across two tiers: {tie}")
    assert found["Shoot-outs"] == ("1", tie)


def test_goals_are_counted_by_period_from_the_cards_alone(tmp_path):
    goals = count_goals(contested(season_of(imported(tmp_path)).fixtures))
    assert (goals.matches, goals.dealt, goals.total) == (5, 3, 16)
    assert (goals.home_by_period, goals.away_by_period) == ((3, 2, 0, 1, 1, 3), (3, 0, 0, 0, 0, 0))
    assert goals.by_count == (0, 1, 1, 1, 0, 2, 0)
    assert goals.basis.startswith("from 3 of 5 matches")


def test_a_joker_takes_no_time_and_extra_time_has_its_own_period(tmp_path):
    ties = "Round,Home,Away,Cards,Handicap\nFinal,A,B,XA KR . . . . KB . KR,away -1\n"
    book = imported(tmp_path, ties)
    goals = count_goals(contested(season_of(book).fixtures))
    assert (goals.by_period, goals.in_extra_time) == ((1, 0, 0, 0, 0, 1), 1)
