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


def test_a_level_tie_is_won_by_the_side_that_plays_on_and_can_be_corrected(tmp_path):
    book, file = tmp_path / "a.xlsx", tmp_path / "cup.csv"
    file.write_text(f"Round,Home,Away,Score\nSemi-final,A,B,1-1\n{SEMIS[1]}\nFinal,B,D,\n")
    assert "no shoot-out for A v B" in ok("import", book, file).err
    assert (ties(book)[2], stale_cells(book)) == (("B", "D"), [])
    ok("record", book, "1-1 aet 4-2 pens", "--match", 1, "--replace")
    assert ties(book)[2] == ("A", "D")


def test_a_tie_that_nothing_decides_joins_the_bracket_once_it_is_mended(read):
    imported = read([*SEMIS, "Final,A,D,1-1"])
    assert ("A v D could not go in" in imported.warnings[-1].what, champions(imported.season)) == (True, [])
    (cup,) = read([*SEMIS, "Final,A,D,1-1 aet 2-4 pens"], imported.season, replace=True).season.cups.values()
    assert cup.final.winner.name == "D"


def test_a_winner_that_goes_no_further_is_told(read):
    assert "winners of A v B are in no later round" in read([*SEMIS, "Final,B,D,1-0"]).warnings[0].what


def test_a_replay_at_the_same_ground_is_still_a_replay(read):
    rows = [*SEMIS, "Final,A,D,1-1", "Final replay,A,D,0-2"]
    season = read(rows).season
    assert (champions(season), read(rows, season).what[:27]) == (["D"], "0 new fixtures and 0 result")
    again = with_results(read(rows, fixtures_only=True).season, "A 0-1 B", "C 1-0 D")
    assert [fixture.names for fixture in again.ready()] == [("B", "C")]


@pytest.mark.parametrize("final", ["A or B,C/D", "Winner of A v B,Winner C/D", ",,,3"])
def test_a_final_may_name_its_semi_finals_or_be_blank(read, final):
    assert read([*SEMIS, f"Final,{final}"], header="Round,Home,Away,Score,Pitch").season.ready()[0].names == (
        "A",
        "D",
    )


QUARTERS = [f"{home},{away},1-0" for home, away in ("AB", "CD", "EF", "GH")]


@pytest.mark.parametrize("labels", [("Round 1,", "Semi-final,", "Final,"), (",", ",", ",")])
@pytest.mark.parametrize("name", [None, "Cup"])
def test_a_cup_that_starts_as_one_round_grows_to_its_final(read, labels, name):
    rounds, rows, season = (QUARTERS, ["A,C,1-0", "E,G,0-1"], ["A,G,0-2"]), [], None
    for label, ties_ in zip(labels, rounds, strict=True):
        rows += [label + tie for tie in ties_]
        season = read(rows, season, competition=name).season
    assert (len(season.fixtures), [(won.name, team.name) for won, team in season.champions]) == (
        7,
        [("Cup", "G")],
    )


def test_a_cup_that_stops_short_can_be_filled_and_played_on(read):
    rows = [f"Quarter-final,{tie}" for tie in QUARTERS]
    imported = read(rows)
    assert imported.warnings[0].kind == "no-final"
    season = dealt(read(rows, imported.season, fill=True).season)
    assert (len(season.played), champions(season)[0] in "ACEG") == (7, True)


def test_a_final_gains_its_second_leg(read):
    rows = [*SEMIS, "Final,A,D,1-0"]
    assert champions(read([*rows, "Final,D,A,3-0"], read(rows).season).season) == ["D"]


def test_a_handicap_stays_with_a_tie_that_is_still_to_play(read):
    rows = [f"{row}," for row in SEMIS] + ["Final,A,D,,away -2"]
    assert read(rows, header="Round,Home,Away,Score,Handicap").season.ready()[0].conditions.handicap == -2


def test_a_league_phase_grows_into_its_knock_out(tmp_path):
    text = needs.shared("data/competitions/champions-league-2024-25.txt").read_text(encoding="utf-8")
    season = None
    for stop in ("» Playoffs, Matchday 1", "» Playoffs, Matchday 2", "» Finals, Semi", "the end"):
        assert season is None or champions(season) == []
        (tmp_path / "part.txt").write_text(text.partition(stop)[0], encoding="utf-8")
        season = preview(season, Import(tmp_path / "part.txt")).season
    assert (len(season.fixtures), len(season.facts.competitions)) == (189, 2)
    assert champions(season) == ["Paris Saint-Germain FC (FRA)"]


def test_lots_are_entered_to_fit_the_files_ties(read):
    start = new_season("world-cup", "groups=1", "third-place=off", teams="A,B,C")
    rows = ["1,A,B,0-0", "2,B,C,0-0", "3,C,A,0-0", "Final,C,B,1-0"]
    imported = read(rows, start)
    assert ("lots have been entered" in imported.warnings[0].what, champions(imported.season)) == (
        True,
        ["C"],
    )


def test_the_real_results_can_replace_a_tournament_that_was_dealt():
    imported = real("world-cup-2026.json", dealt(new_season("world-cup-2026")), replace=True)
    assert (len(imported.season.played), champions(imported.season)) == (104, ["Spain"])


@pytest.mark.parametrize(
    ("score", "read_as"),
    [("2-1 (agg 3-1)", "2-1"), ("1-1 (4-3 tab)", "1-1 4-3 pens"), ("1 (3) - 1 (4)", "1-1 3-4 pens")],
)
def test_other_spellings_of_a_ties_score(read, score, read_as):
    assert read([f"Final,A,B,{score}"]).season.fixtures[0].match.entry == read_as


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
