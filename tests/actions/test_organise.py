from collections import Counter

import pytest

import cardsheet
from tests.support.books import (
    editing,
    new_book,
    numbered_teams,
    order,
    play,
    scores,
    shown_tables,
    true_tables,
)
from tests.support.cli import as_json, attempt, ok, refused


@pytest.mark.parametrize(("size", "legs"), [(6, 2), (5, 2), (4, 1)])
def test_a_cousin_joins_in_round_three(tmp_path, size, legs):
    book = new_book(tmp_path, "--legs", legs, teams=numbered_teams(size))
    cardsheet.record_all(book, ["2-1"] * (size // 2 * 2))
    before = cardsheet.fixtures(book)
    assert f"Jo joined League, with {size * legs} new fixtures" in ok("join", book, "Jo").out
    after = cardsheet.fixtures(book)
    kept = {row.match: (row.home, row.away, row.home_goals) for row in after}
    assert all(kept[row.match] == (row.home, row.away, row.home_goals) for row in before)
    meetings = Counter(frozenset((row.home, row.away)) for row in after)
    assert (len(meetings), set(meetings.values())) == (size * (size + 1) // 2, {legs})
    assert sum(row.home == "Jo" for row in after) == size * legs // 2
    assert set(Counter((row.round, team) for row in after for team in (row.home, row.away)).values()) == {1}
    to_come = [row for row in after if row.status == "ready"]
    assert [row.round for row in to_come] == sorted(row.round for row in to_come)
    assert any("Jo" in (row.home, row.away) for row in to_come[:3])
    assert shown_tables(book) == true_tables(book)
    cardsheet.undo(book)
    assert (cardsheet.fixtures(book), cardsheet.check(book)) == (before, [])


def test_a_team_typed_onto_teams_is_told_how_to_get_fixtures(tmp_path):
    book = new_book(tmp_path)
    with editing(book, "Teams", "Team") as teams:
        teams.set(5, Team="Jo")
    assert "Jo has no matches. Give it some with cardsheet join" in attempt("sync", book).err
    cardsheet.join(book, "jo")
    assert (len(cardsheet.fixtures(book, team="Jo")), cardsheet.check(book)) == (8, [])
    assert "Jo is in League already" in refused("join", book, "Jo")


def test_only_one_league_can_be_joined(tmp_path):
    book = new_book(tmp_path, "--template", "world-cup", teams=numbered_teams(8))
    assert "Say which with --competition" in refused("join", book, "Jo")
    ok("join", book, "Jo", "--competition", "Group B")
    assert "in Group B already" in refused("join", book, "Jo", "--competition", "Group A")
    ok("deal", book, "--all", "--seed", 1)
    assert {row["status"] for row in as_json("fixtures", book)} == {"played"}
    assert "only a league" in refused("join", new_book(tmp_path, "--template", "cup", name="cup.xlsx"), "Jo")


def test_closing_by_points_and_by_points_per_game(tmp_path):
    book = new_book(tmp_path)
    assert "no results yet" in refused("close", book)
    play(book, "A 1-0 B", "B 1-0 C", "B 1-1 D")
    assert "B win the League!" in ok("close", book).out
    assert "League is closed" in refused("record", book, "1-0", "--home", "C", "--away", "D")
    assert "A win the League!" in ok("close", book, "--by", "points-per-game").out
    notes = [(row.team, row.note) for row in cardsheet.table(book)]
    assert notes == [("A", "3.00 a game"), ("B", "1.33 a game"), ("D", "1.00 a game"), ("C", "0.00 a game")]
    assert shown_tables(book) == true_tables(book)
    assert [(row.team, row.title) for row in cardsheet.forecast(book, runs=5)][:2] == [("A", 1), ("B", 0)]
    cardsheet.next_season(book, tmp_path / "next.xlsx")
    assert {row.status for row in cardsheet.fixtures(tmp_path / "next.xlsx")} == {"ready"}
    cardsheet.undo(book)
    assert order(book)[0] == "B"
    ok("close", book, "--reopen")
    play(book, "C 1-0 D")
    assert len(scores(book)) == 4


def test_a_closed_pyramid_promotes_the_best_placed_team_of_its_play_off(tmp_path):
    book = new_book(
        tmp_path, "--template", "pyramid", teams=",".join(f"T{n}:{1 + n // 12}" for n in range(24))
    )
    cardsheet.record_all(book, [f"{n}-0" for n in range(1, 25)])
    cardsheet.close(book)
    table = cardsheet.table(book)
    lower = [row for row in table if row.competition != table[0].competition]
    rising = [row.team for row in lower if row.zone in ("champion", "promotion")]
    rising.append(next(row.team for row in lower if row.zone == "play-off"))
    cardsheet.next_season(book, tmp_path / "next.xlsx")
    top = {row.team for row in cardsheet.table(tmp_path / "next.xlsx")[:12]}
    assert top & {row.team for row in lower} == set(rising)


def test_a_closed_cup_has_no_winner(tmp_path):
    book = new_book(tmp_path, "--template", "cup", "--rule", "draw=hat")
    ok("draw", book, "A v B, C v D")
    ok("record", book, "1-0")
    assert " win " not in ok("close", book).out
    assert [row.status for row in cardsheet.fixtures(book)] == ["played", "void", "void"]
    assert "over already" in refused("close", book)
    with pytest.raises(cardsheet.InputError, match="points or points-per-game"):
        cardsheet.close(book, "goals")


def test_a_double_forfeit_is_a_loss_for_each(tmp_path):
    book = new_book(tmp_path, teams="A,B")
    assert "(double forfeit)" in ok("record", book, "both forfeit").out
    ok("record", book, "1-1")
    expected = [(2, 0, 1, 1, 1, "LD")] * 2
    cardsheet.export(book, tmp_path / "out.csv")
    cardsheet.import_fixtures(tmp_path / "copy.xlsx", tmp_path / "out.csv")
    for path in (book, tmp_path / "copy.xlsx"):
        assert [
            (r.played, r.won, r.drawn, r.lost, r.points, r.form) for r in cardsheet.table(path)
        ] == expected
    assert [row.expected_points for row in cardsheet.forecast(book, runs=5)] == [1, 1]
    cup = new_book(tmp_path, "--template", "cup", name="cup.xlsx")
    assert "Withdraw both teams" in refused("record", cup, "double forfeit")


def test_two_teams_that_leave_both_lose_their_matches_against_each_other(tmp_path):
    book = new_book(tmp_path)
    ok("withdraw", book, "A", "--keep-results")
    assert "both sides now forfeit" in ok("withdraw", book, "B", "--keep-results").out
    assert [(row.team, row.won, row.lost) for row in cardsheet.table(book)[2:]] == [("A", 0, 6), ("B", 0, 6)]
    assert sum(row.double_forfeit for row in cardsheet.fixtures(book)) == 2


def test_a_spare_team_does_not_hold_up_the_next_season(tmp_path):
    book = new_book(tmp_path, "--rule", "tier=1", "--legs", 1, teams="A:1,B:1,C:2")
    ok("record", book, "1-0")
    assert "C has no matches" in ok("check", book).err
    ok("next-season", book, tmp_path / "next.xlsx")
