import pytest

from cardsheet.cli.output.messages import milestones
from tests.support.books import editing, new_book, numbered_teams, recalculated, scores, shown
from tests.support.cli import as_json, ok, refused
from tests.support.forecasts import with_entries, with_results
from tests.support.unsaved import dealt, fixture_rows, new_season, table_rows


def cup(tmp_path, *rules, teams="A,B,C,D", template="cup"):
    return new_book(tmp_path, "--template", template, *(f"--rule={rule}" for rule in rules), teams=teams)


def ties(book):
    return [f"{row['home'] or '?'} v {row['away'] or '?'}" for row in as_json("fixtures", book)]


def record(book, *entries):
    return ok("record", book, "--from", "-", stdin="\n".join(entries)).out


def test_winners_move_on_and_losers_play_for_third(tmp_path):
    book = cup(tmp_path, "third-place=on")
    assert ties(book) == ["A v D", "B v C", "? v ?", "? v ?"]
    assert "cannot be played yet" in refused("record", book, "1-0", "--match", 4)
    record(book, "0-1", "2-0")
    assert ties(book)[2:] == ["A v C", "D v B"]
    assert "B win the Cup!" in record(book, "1-0", "0-1")


def test_penalties_are_never_counted_as_goals(tmp_path):
    book = cup(tmp_path, teams="A,B")
    out = record(book, "3-3 aet 4-2 pens")
    (final,) = as_json("fixtures", book)
    assert (final["home_goals"], final["away_goals"], final["penalties"]) == (3, 3, [4, 2])
    assert "A 3-3 B (aet 4-2 pens)" in out
    assert shown(book).cell(1, "Home goals").value == 3
    assert {"3 (4)", "3 (2)"} <= {cell.value for row in shown(book, "Bracket", "Final").sheet for cell in row}


def test_handicaps_come_from_the_team_list(tmp_path):
    book = cup(tmp_path, "neutral=none", teams="A:2,B:4")
    record(book, "6H 9C 4D J*A 7S 2C 10H")
    assert scores(book) == {1: (2, 0)}


def test_a_played_tie_keeps_its_handicap_and_an_unplayed_one_follows_the_tiers(tmp_path):
    book = cup(tmp_path, teams="A:1,B:1,C:2,D:3")
    record(book, "2H.....")
    with editing(book, "Teams", "Team") as teams:
        teams.set(3, Tier=5)
        teams.set(4, Tier=1)
    ok("sync", book)
    assert [row["handicap"] for row in as_json("fixtures", book)[:2]] == [-2, -4]


def test_a_handicap_typed_by_hand_is_kept(tmp_path):
    book = cup(tmp_path, teams="A:1,B:2")
    with editing(book) as matches:
        matches.set(1, Handicap="home -3", Venue="home")
    ok("sync", book)
    record(book, "2H.....")
    assert scores(book) == {1: (0, 2)}


@pytest.mark.parametrize(("away_goals", "second_leg", "winner"), [("off", "1-1", "B"), ("on", "1-0", "A")])
def test_two_legs_that_need_no_extra_time(tmp_path, away_goals, second_leg, winner):
    book = cup(tmp_path, "final-legs=2", f"away-goals={away_goals}", teams="A,B")
    assert ties(book) == ["B v A", "A v B"]
    assert f"{winner} win" in record(book, "2-1", second_leg)


def test_a_second_leg_level_on_aggregate_goes_to_extra_time(tmp_path):
    book = cup(tmp_path, "final-legs=2", teams="A,B")
    record(book, "2-1")
    assert "extra time" in refused("record", book, "KH.....")
    assert "B win" in record(book, "KH..... .KS")


def test_extra_time_that_no_tie_needed_is_refused_but_one_in_the_workbook_stands(tmp_path):
    book = cup(tmp_path, "final-legs=2", teams="A,B")
    record(book, "3-0")
    assert "cannot have been level" in refused("record", book, "1-1 aet")
    with editing(book) as matches:
        matches.set(2, Cards="1-1 aet")
    assert "No problems" in ok("check", book).out
    assert scores(book) == {1: (3, 0), 2: (1, 1)}
    assert "recorded already" in refused("record", book, "--from", "-", stdin="Match,Score\n2,1-1 aet")


def test_a_replay_comes_next_and_goes_when_it_is_not_needed(tmp_path):
    book = cup(tmp_path, "replays=on", "neutral=none")
    record(book, "1-1", "1-0")
    assert ties(book) == ["A v D", "B v C", "D v A", "? v B"]
    assert "needs a winner" in refused("record", book, "0-0")
    ok("record", book, "2-1", "--match", 1, "--replace")
    assert ties(book) == ["A v D", "B v C", "A v B"]
    ok("undo", book)
    assert "B win" in record(book, "1-0", "1-0")
    assert ties(book)[-1] == "B v D"


def test_correcting_a_semi_final(tmp_path):
    book = cup(tmp_path)
    record(book, "2-1", "1-0")
    ok("record", book, "1-2", "--match", 1, "--replace")
    assert ties(book)[2] == "D v B"
    record(book, "4-0")
    ok("record", book, "1-3", "--match", 1, "--replace")
    assert "the final, D 4-0 B (match 3), would be voided" in refused(
        "record", book, "2-1", "--match", 1, "--replace"
    )
    ok("record", book, "2-1", "--match", 1, "--replace", "--yes")
    assert (ties(book)[2], scores(book)) == ("A v B", {1: (2, 1), 2: (1, 0)})
    ok("undo", book)
    assert (ties(book)[2], scores(book)[3]) == ("D v B", (4, 0))


def test_a_semi_final_changed_by_hand_never_rewrites_the_final(tmp_path):
    book = cup(tmp_path)
    record(book, "2-1", "1-0", "4-0")
    with editing(book) as matches:
        matches.set(1, Cards="1-2")
    assert "Matches!E4" in ok("sync", book).err
    assert (ties(book)[2], scores(book)[3]) == ("A v B", (4, 0))


def test_a_whole_cup_typed_into_the_sheet(tmp_path):
    book = cup(tmp_path)
    with editing(book) as matches:
        for row, entry in enumerate(["0-1", "...... KH.", "1-1 aet 2-4 pens"], 1):
            matches.set(row, Cards=entry)
    ok("sync", book)
    assert shown(book).cell(3, "Home").value == "D"
    assert "B won the Cup" in ok("table", book).out


def test_a_draw_from_a_hat(tmp_path):
    book = cup(tmp_path, "draw=hat", teams="A,B,C,D,E")
    assert "cardsheet draw" in refused("record", book, "1-0")
    assert "names 3" in refused("draw", book, "A v B, C")
    ok("draw", book, "b v a")
    record(book, "1-0")
    assert "A is not in the hat" in refused("draw", book, "A v C, D v E")
    assert "twice" in refused("draw", book, "B v C, D v C")
    ok("draw", book, "E v B, C v D")
    assert ties(book) == ["B v A", "E v B", "C v D", "? v ?"]


def test_a_draw_typed_into_the_sheet(tmp_path):
    book = cup(tmp_path, "draw=hat")
    with editing(book) as matches:
        matches.set(1, Home="c", Away="A", Cards="2-0")
    assert "draw is not complete" in ok("sync", book).err
    with editing(book) as matches:
        matches.set(2, Home="D", Away="B")
    assert not ok("sync", book).err
    assert ties(book) == ["C v A", "D v B", "C v ?"]


def test_a_random_draw_is_made_when_its_round_is_due_and_an_undo_cannot_change_it(tmp_path):
    book = cup(tmp_path, "draw=random", teams=numbered_teams(8))
    record(book, "1-0", "1-0", "1-0")
    assert ties(book)[4:6] == ["? v ?"] * 2
    record(book, "1-0")
    drawn = ties(book)
    assert {team for tie in drawn[4:6] for team in tie.split(" v ")} == {
        tie.split(" v ")[0] for tie in drawn[:4]
    }
    ok("undo", book)
    record(book, "1-0")
    assert ties(book) == drawn


def test_a_withdrawal_is_a_walkover(tmp_path):
    book = cup(tmp_path)
    ok("withdraw", book, "A")
    record(book, "1-0")
    assert ties(book) == ["A v D", "B v C", "D v B"]


@pytest.mark.parametrize(
    ("count", "sizes", "through"),
    [
        (14, [4, 4, 3, 3], 8),
        (16, [4] * 4, 8),
        (24, [4] * 6, 16),
        (32, [4] * 8, 16),
        (48, [4] * 12, 32),
        (11, [4, 4, 3], 8),
    ],
)
def test_groups_feed_a_knock_out_that_keeps_group_mates_apart(count, sizes, through):
    start = new_season("world-cup", teams=numbered_teams(count))
    for seed in range(3):
        season = dealt(start, seed=seed)
        assert "win the World Cup!" in milestones(start, season)[0]
        table = {row.team: row for row in table_rows(season)}
        groups = [row.competition for row in table.values()]
        assert [groups.count(group) for group in dict.fromkeys(groups)] == sizes
        opening = [row for row in fixture_rows(season) if (row.competition, row.round) == ("World Cup", 1)]
        assert all(table[row.home].competition != table[row.away].competition for row in opening)
        qualified = {team for row in opening for team in (row.home, row.away)}
        assert len(qualified) == through
        assert qualified >= {team for team, row in table.items() if row.position <= 2}
        thirds = {team: (row.points, row.goal_difference) for team, row in table.items() if row.position == 3}
        if len(set(sizes)) == 1:
            assert all(
                thirds[a] >= thirds[b] for a in thirds.keys() & qualified for b in thirds.keys() - qualified
            )


def test_only_the_host_plays_at_home():
    season = new_season("world-cup", "host=Team 7", teams=numbered_teams(8))
    while ready := season.ready():
        season = with_entries(season, {ready[0].number: f"{ready[0].number + 1}-0"})
    for row in fixture_rows(season):
        assert row.away != "Team 7"
        assert (row.venue == "home") == (row.home == "Team 7")
    assert row.home == "Team 7"


@pytest.mark.parametrize("seed", range(4))
def test_best_thirds_avoid_their_group_over_two_legs_too(seed):
    season = dealt(new_season("world-cup", "knockout-legs=2", teams=numbered_teams(12)), seed=seed)
    group = {row.team: row.competition for row in table_rows(season)}
    opening = [row for row in fixture_rows(season) if row.round_name.startswith("Quarter-final")]
    assert [group[row.home] != group[row.away] for row in opening] == [True] * 8


def test_a_place_that_withdrawals_leave_empty_is_a_walkover(tmp_path):
    book = cup(tmp_path, template="world-cup", teams=numbered_teams(6))
    for row in as_json("table", book, "--competition", "Group A")[:2]:
        ok("withdraw", book, row["team"])
    assert "win the World Cup!" in ok("deal", book, "--all", "--seed", 1).out
    assert sorted(row["status"] for row in as_json("fixtures", book)[-4:-2]) == ["played", "void"]


def test_an_unknown_name_typed_into_a_tie_is_left_for_the_user_to_correct(tmp_path):
    book = cup(tmp_path)
    with editing(book) as matches:
        matches.set(1, Home="Zed", Cards="1-0")
    assert "Matches!E2" in ok("sync", book).err
    assert (shown(book).cell(1, "Home").value, scores(book)) == ("Zed", {})


def test_swapping_one_tie_leaves_a_played_one_as_it_was(tmp_path):
    book = cup(tmp_path, "neutral=none", teams="A:1,B:1,C:1,D:1")
    record(book, "2D KC ....")
    with editing(book, "Teams", "Team") as teams:
        teams.set(1, Tier=2)
    with editing(book) as matches:
        matches.set(2, Home="C", Away="B")
    assert "Match 2: C v B (it was B v C)" in ok("sync", book).out
    assert (scores(book), ties(book)) == ({1: (2, 1)}, ["A v D", "C v B", "A v ?"])


def test_a_result_typed_with_the_host_named_second_is_not_turned_round(tmp_path):
    book = cup(tmp_path, "host=A", "draw=hat")
    with editing(book) as matches:
        matches.set(1, Home="B", Away="A", Cards="3-0")
        matches.set(2, Home="C", Away="D")
    assert not ok("sync", book).err
    assert (scores(book), ties(book)) == ({1: (3, 0)}, ["B v A", "C v D", "B v ?"])


@pytest.mark.parametrize("row", [2, 3, 4])
def test_a_deleted_row_of_a_bracket_comes_back(tmp_path, row):
    book = cup(tmp_path)
    with editing(book) as matches:
        matches.sheet.delete_rows(row)
    ran = ok("record", book, "1-0")
    assert (f"Match {row - 1} is back" in ran.err, "win" in ran.out) == (True, False)
    assert "B win the Cup!" in record(book, "1-0", "0-1")


def test_a_tie_with_a_mistyped_competition_blocks_no_other(tmp_path):
    book = cup(tmp_path)
    with editing(book) as matches:
        matches.set(1, Competition="Cupp")
    ran = ok("record", book, "1-0")
    assert ("Match 2:" in ran.out, "Matches!B2" in ran.err) == (True, True)
    assert shown(book).cell(1, "Competition").value == "Cupp"


def test_a_note_outlives_a_replay_that_is_no_longer_needed(tmp_path):
    book = cup(tmp_path, "replays=on", "neutral=none")
    record(book, "1-1")
    with editing(book) as matches:
        matches.set(4, Notes="At Gran's")
    ok("record", book, "2-1", "--match", 1, "--replace")
    assert (len(ties(book)), shown(book).cell(4, "Notes").value) == (3, "At Gran's")


def test_after_an_upset_the_better_seed_is_at_home():
    season = new_season("cup", "neutral=none", teams="A,B,C,D,E,F,G,H")
    season = with_results(season, "A 0-1 H", "D 1-0 E", "B 0-1 G", "C 0-1 F")
    assert [fixture.names for fixture in season.ready()] == [("D", "H"), ("F", "G")]


def test_after_an_upset_the_better_seed_is_at_home_in_the_second_leg():
    season = new_season("cup", "legs=2", "final-legs=2", teams="A,B,C,D")
    season = with_results(season, "D 3-0 A", "C 0-3 B", "A 0-0 D", "B 0-0 C")
    assert [fixture.names for fixture in season.fixtures[4:]] == [("D", "B"), ("B", "D")]


def test_a_played_tie_keeps_its_sides_when_its_cards_are_retyped(tmp_path):
    book = cup(tmp_path, "neutral=none")
    record(book, "0-1", "1-0")
    with editing(book) as matches:
        matches.set(3, Home="D", Away="B", Cards="2-0")
    assert not ok("sync", book).err
    with editing(book) as matches:
        matches.set(3, Cards="3-0")
    assert shown(recalculated(book)).cell(3, "Home").value == "D"
    assert "D won the Cup" in ok("table", book).out
