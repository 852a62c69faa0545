from tests.support.books import editing, new_book, order, scores, shown
from tests.support.cli import as_json, ok, refused


def league(tmp_path, results, *options):
    """A single round robin, each result entered whichever way round its fixture is."""
    book = new_book(tmp_path, "--legs", 1, *options)
    fixtures = {(row["home"], row["away"]): row["match"] for row in as_json("fixtures", book)}
    lines = ["Match,Score"]
    for one, score, other in map(str.split, results.split(", ")):
        match, score = (
            (fixtures[one, other], score) if (one, other) in fixtures else (fixtures[other, one], score[::-1])
        )
        lines.append(f"{match},{score}")
    ok("record", book, "--from", "-", stdin="\n".join(lines))
    return book


def test_the_table_says_which_rule_split_a_tie(tmp_path):
    book = league(tmp_path, "A 2-1 B, B 1-0 C, C 2-1 A, A 1-0 D, B 1-0 D, C 5-0 D", "--tiebreak", "uefa")
    assert order(book) == ["A", "B", "C", "D"]
    assert "ahead on head-to-head goals scored" in ok("table", book).out
    ok("rules", book, "--rule", "tiebreak=goal-difference")
    assert order(book) == ["C", "A", "B", "D"]
    assert shown(book, "Table", "Pts").cell(1, "Note").value == "ahead on goal difference"


def test_a_deduction_can_go_below_zero(tmp_path):
    book = league(tmp_path, "A 2-0 B")
    ok("adjust", book, "a", "--points=-10", "--reason", "=ineligible player")
    last = as_json("table", book)[-1]
    assert (last["team"], last["points"], last["goals_for"], last["goal_difference"]) == ("A", -7, 2, 2)
    assert "=ineligible player" in ok("table", book).out
    assert shown(book, "Table", "Pts").cell(4, "Note").value == "-10 pts: =ineligible player"


def test_a_withdrawal_strikes_out_results_and_fixtures(tmp_path):
    book = league(tmp_path, "A 1-0 D, B 1-1 A, B 2-0 C, A 1-0 C")
    ok("withdraw", book, "D")
    top = [(row["team"], row["points"], row["goal_difference"]) for row in as_json("table", book)[:2]]
    assert top == [("B", 4, 2), ("A", 4, 1)]
    assert [row["status"] for row in as_json("fixtures", book) if "D" in (row["home"], row["away"])] == [
        "void"
    ] * 3
    assert as_json("fixtures", book, "--unplayed") == []
    assert "every match has been played" in refused("record", book, "1-0").lower()


def test_a_withdrawal_can_keep_results_and_award_the_rest(tmp_path):
    book = league(tmp_path, "D 1-0 A")
    ok("withdraw", book, "D", "--keep-results")
    line = next(row for row in as_json("table", book) if row["team"] == "D")
    assert (line["played"], line["won"], line["goals_against"]) == (3, 1, 6)
    assert sum(row["awarded"] for row in as_json("fixtures", book)) == 2


def test_lots_are_asked_for_and_survive_a_renaming(tmp_path):
    results = "A 1-0 B, A 1-0 C, A 1-0 D, B 0-0 C, B 1-0 D, C 1-0 D"
    book = league(tmp_path, results, "--template", "world-cup")
    assert [row["position"] for row in as_json("table", book)] == [1, 2, 2, 4]
    assert "cardsheet lots" in refused("record", book, "1-0")
    assert "no team" in refused("lots", book, "A,B")
    ok("lots", book, "c, b")
    with editing(book, "Teams", "Team") as teams:
        teams.set(3, Team="Zebras")
    assert order(book) == ["A", "Zebras", "B", "D"]
    final = as_json("fixtures", book)[-1]
    assert (final["home"], final["away"]) == ("A", "Zebras")


def test_a_shared_place_that_does_not_matter_stays_shared(tmp_path):
    book = league(tmp_path, "A 1-0 B, A 1-0 C, A 1-0 D, B 0-0 C, B 1-0 D, C 1-0 D")
    assert [row["position"] for row in as_json("table", book)] == [1, 2, 2, 4]
    assert "no lots" in refused("lots", book).lower()


def test_home_away_and_earlier_tables(tmp_path):
    book = new_book(tmp_path, teams="A,B")
    ok("record", book, "--from", "-", stdin="3-0\n1-1\n")
    host = as_json("fixtures", book)[0]["home"]

    def totals(*options):
        line = next(row for row in as_json("table", book, *options) if row["team"] == host)
        return line["played"], line["goals_for"], line["points"]

    assert [totals(), totals("--home"), totals("--away")] == [(2, 4, 4), (1, 3, 3), (1, 1, 1)]
    assert totals("--after-round", 1) == (1, 3, 3)


def test_a_rule_that_would_change_results_names_them_first(tmp_path):
    book = new_book(tmp_path)
    ok("record", book, "--from", "-", stdin="MR.....\nKH.....\n")
    message = refused("rules", book, "--rule", "balanced-jacks=on")
    assert "match 1," in message
    assert "would become 0-0" in message
    assert "match 2," not in message
    ok("rules", book, "--rule", "balanced-jacks=on", "--yes")
    assert scores(book) == {1: (0, 0), 2: (1, 0)}


def test_tiers_give_no_handicap_in_a_league(tmp_path):
    assert {row["handicap"] for row in as_json("fixtures", new_book(tmp_path, teams="A:1,B:4"))} == {0}
