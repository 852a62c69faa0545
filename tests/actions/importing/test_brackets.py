"""An imported knock-out is a knock-out."""

import json
from pathlib import Path
from random import Random

import pytest

import cardsheet
from cardsheet.actions.importing.fixtures import Import, preview
from cardsheet.season.setup import rollover
from tests.support import needs
from tests.support.books import stale_cells
from tests.support.cli import as_json, ok, refused
from tests.support.forecasts import with_results
from tests.support.refusals import refusal
from tests.support.unsaved import dealt, new_season, table_rows, written

CASES = Path(__file__).parent / "cases"
SEMIS = ["Semi-final,A,B,2-0", "Semi-final,C,D,0-1"]


@pytest.fixture
def read(tmp_path):
    def understand(rows, into=None, header="Round,Home,Away,Score", **options):
        (tmp_path / "file.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return preview(into, Import(tmp_path / "file.csv", **options))

    return understand


def champions(season):
    return [team.name for _, team in season.champions]


def ties(book):
    return [(row["home"], row["away"]) for row in as_json("fixtures", book)]


def real(name, into=None, **options):
    return preview(into, Import(needs.shared(f"data/competitions/{name}"), **options))


def test_an_open_final_needs_a_winner(tmp_path):
    ok("import", book := tmp_path / "a.xlsx", CASES / "open-final.csv")
    assert "needs a winner" in refused("record", book, "1-1")
    assert "Ashford win" in ok("record", book, "1-1 aet 4-3 pens").out
    assert stale_cells(book) == []


def test_a_different_result_sends_a_different_team_on(tmp_path):
    ok("import", book := tmp_path / "a.xlsx", CASES / "replay-cup.csv", "--fixtures-only")
    cardsheet.record_all(book, ["0-1", "1-0", "1-0"])
    assert ties(book)[2] == ("Birchley", "Calder")


def test_either_order_is_the_same_match_at_a_neutral_venue(tmp_path):
    book = tmp_path / "a.xlsx"
    ok("new", book, "--template", "world-cup", "--teams", CASES / "neutral-teams.csv", "--seed", 1)
    ok("import", book, CASES / "neutral-results.csv")
    assert (len(ties(book)), ties(book)[6:8]) == (10, [("Ashford", "Elmsby"), ("Dunmow", "Birchley")])
    assert "0 new fixtures and 0 results" in ok("import", book, CASES / "neutral-results.csv").out


def test_cards_keep_the_order_that_they_were_dealt_in(read):
    start = new_season("cup", teams="A,B,C,D")
    season = read(["Semi-final,D,A,KH KH . . . KS"], start).season
    assert (str(season.fixtures[0]), season.fixtures[2].names[0]) == ("D 2-1 A", "D")
    assert read(["Semi-final,A,D,1-2"], season).what.startswith("0 new fixtures and 0 results")


def test_slots_in_spanish():
    season = preview(None, Import(CASES / "placeholders-es.csv")).season
    assert (len(season.facts.teams), season.ready()[0].names) == (4, ("Almendro", "Duna"))


def test_a_league_phase_has_no_champion_or_relegation_and_keeps_its_size():
    season = preview(None, Import(CASES / "league-phase.csv")).season
    assert [row.zone for row in table_rows(season)] == ["through"] * 2 + [None] * 6
    assert champions(season) == ["Ashford"]
    assert len(rollover.next_season(season, "last", Random(1)).matches) == 9


def test_the_published_fixture_list_gives_the_real_last_32(tmp_path):
    listed = real("world-cup-2026-fixtures.json")
    assert (listed.warnings, {f.conditions.venue for f in listed.season.fixtures}) == ([], {"neutral"})
    assert len(dealt(listed.season).played) == 104
    imported = real("world-cup-2026.json", listed.season)
    assert imported.what == "0 new fixtures and 104 results from world-cup-2026.json"
    assert champions(imported.season) == ["Spain"]


def test_the_real_results_show_the_published_bracket():
    slots = [
        [[tie.slots for tie in cup.ties], cup.competition.format.thirds]
        for name in ("world-cup-2026.json", "world-cup-2026-fixtures.json")
        for cup in real(name, fixtures_only=True).season.cups.values()
    ]
    assert slots[0] == slots[1]


def test_a_part_played_world_cup_is_dealt_out_to_a_winner(tmp_path):
    matches = json.loads(needs.shared("data/competitions/world-cup-2026.json").read_text(encoding="utf-8"))[
        "matches"
    ]
    for match in matches[80:]:
        del match["score"]
    (tmp_path / "part.json").write_text(json.dumps({"name": "Cup", "matches": matches}))
    (cup,) = dealt(preview(None, Import(tmp_path / "part.json")).season).cups.values()
    assert all(tie.winner for tie in cup.ties)
    assert set(cup.final.sides) == {tie.winner for tie in cup.main_rounds[-2].ties}


def test_the_real_champions_league_has_two_legged_ties_and_a_neutral_final():
    imported = real("champions-league-2024-25.txt")
    (cup,) = imported.season.cups.values()
    assert [len(tie.fixtures) for tie in cup.ties] == [2] * 22 + [1]
    assert (imported.warnings, cup.final.fixtures[0].conditions.venue) == ([], "neutral")
    assert [row.team[:7] for row in table_rows(imported.season)[10:12]] == ["Real Ma", "FC Baye"]
    assert len(rollover.next_season(imported.season, "last", Random(1)).matches) == 189


def test_the_real_fa_cup_can_be_played_again():
    (cup,) = dealt(real("fa-cup-2024-25.txt", fixtures_only=True).season).cups.values()
    assert [len(round_.ties) for round_ in cup.rounds] == [40, 20, 32, 16, 8, 4, 2, 1]
    assert len({tie.loser for tie in cup.ties} | {cup.champion}) == 124


def three_groups():
    """Each group's third lost by 1-0 twice, except C's, which lost more heavily."""
    pairs = [(g, a, b) for g in "ABC" for a, b in (("x", "y"), ("x", "z"), ("y", "z"))]
    return [f"{g},,{g}{a}{a},{g}{b}{b},{5 if g == 'C' else 1}-0" for g, a, b in pairs]


def test_a_guess_at_the_thirds_is_told_and_a_later_import_corrects_it(read):
    header = "Group,Round,Home,Away,Score"
    slots = ["1A v 3A/B/C", "1C v 3A/B/C", "1B v 2C", "2A v 2B"]
    later = [f",Quarter-final,{tie.replace(' v ', ',')}," for tie in slots]
    imported = read([*three_groups(), *later], header=header, new_teams=True)
    assert "cardsheet has chosen" in imported.warnings[0].what
    guessed = [fixture.names for fixture in imported.season.ready()[:2]]
    other_way = f",Quarter-final,{guessed[0][0]},{guessed[1][1]},1-0"
    corrected = read([other_way], imported.season, header=header)
    assert "0 new fixtures and 1 result" in corrected.what
    assert corrected.season.ready()[0].names == (guessed[1][0], guessed[0][1])


@pytest.mark.parametrize(
    ("final", "message"),
    [
        ("W1,W7", 'row 4: "W7" points nowhere'),
        ("W1,Winner of quarter-final 2", "there is no round called"),
        ("W1,Winner of semi-final 3", "Semi-final has 2 ties"),
        ("W1,1A", '"1A" points nowhere'),
        ("W1,W3", 'row 4: "W3" points in a circle'),
        ("W1,Winner match 1", "is in the knock-out twice"),
    ],
)
def test_a_bad_slot_is_named(read, final, message):
    with refusal(message):
        read([*SEMIS, f"Final,{final},"])


def test_slots_follow_the_files_own_match_numbers(read):
    rows = ["52,Final,W51,W50,", "50,Semi-final,A,B,2-0", "51,Semi-final,C,D,0-1"]
    assert read(rows, header="Match,Round,Home,Away,Score").season.ready()[0].names == ("D", "A")


def test_a_cup_is_read_whatever_order_its_rounds_are_listed_in(read):
    rows = ["Semi-final,C,D,0-1", "Final,A,D,", "Third place,B,C,", "Semi-final,A,B,2-0"]
    season = with_results(read(rows, fixtures_only=True).season, "A 0-1 B", "C 1-0 D")
    assert {f.round_name: f.names for f in season.ready()} == {"Final": ("B", "C"), "Third place": ("A", "D")}


def test_a_cup_grows_with_each_import(read):
    rows = ["Semi-final 1st leg,A,B,2-0", "Semi-final 1st leg,C,D,1-1"]
    season = read(rows).season
    assert [fixture.names for fixture in season.ready()] == [("B", "A"), ("D", "C")]
    rows += ["Semi-final 2nd leg,B,A,1-0", "Semi-final 2nd leg,D,C,0-0 aet 4-2 pens"]
    season = read(rows, season).season
    assert (len(season.played), champions(season)) == (4, [])
    season = read([*rows, "Final,A,D,0-2"], season).season
    assert (len(season.fixtures), len(season.cups), champions(season)) == (5, 1, ["D"])


def test_a_replay_is_part_of_its_tie(read):
    rows = ["Semi-final,A,B,1-1", "Semi-final,C,D,0-1", "Semi-final replay,B,A,2-0", "Final,B,D,1-0"]
    assert champions(read(rows).season) == ["B"]
    again = with_results(read(rows, fixtures_only=True).season, "A 1-0 B", "C 0-0 D")
    assert [fixture.names for fixture in again.ready()] == [("D", "C")]


def test_away_goals_count_only_where_the_next_round_shows_that_they_did(read):
    level = ["Semi-final,A,B,2-1", "Semi-final,B,A,1-0", "Semi-final,C,D,1-0", "Semi-final,D,C,0-0"]
    for finalist, counted in (("B", True), ("A", False)):
        (cup,) = read([*level, f"Final,{finalist},C,1-0"]).season.cups.values()
        assert (cup.competition.rules.away_goals, cup.champion.name) == (counted, finalist)


def test_a_level_tie_with_no_shoot_out_is_kept_and_told(read):
    imported = read(["Semi-final,A,B,1-1", SEMIS[1], "Final,A,D,1-0"])
    assert "A v B cannot go in the bracket" in imported.warnings[0].what
    assert (len(imported.season.played), champions(imported.season)) == (3, ["A"])


def test_groups_keep_their_names_and_are_neutral_unless_the_user_says(read):
    rows = ["Pool A,A,B,1-0", "North,C,D,1-0", ",Winner Pool A,1st in North,"]
    for rules, venue in (((), "neutral"), (["neutral=none"], "home")):
        season = read(rows, header="Group,Home,Away,Score", rules=rules).season
        assert [league.competition.name for league in season.leagues.values()] == ["Pool A", "North"]
        assert [(f.names, f.conditions.venue) for f in season.ready()] == [(("A", "C"), venue)]


@pytest.mark.parametrize("template", ["world-cup-2026", "champions-league"])
def test_an_export_comes_back_as_a_bracket(tmp_path, template):
    season = dealt(new_season(template))
    back = preview(None, Import(written(season, tmp_path / "all.csv"))).season
    assert [(str(f), f.leg) for f in back.fixtures] == [(str(f), f.leg) for f in season.fixtures]
    assert champions(back) == champions(season)
