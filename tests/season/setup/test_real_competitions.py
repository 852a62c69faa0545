"""The three real competitions, against their published rules and results."""

import csv
import json
from collections import Counter
from random import Random

import pytest

from cardsheet.actions.create import starting_facts
from cardsheet.actions.importing.fixtures import Import, preview
from cardsheet.season.advance import advance
from cardsheet.season.setup import rollover
from cardsheet.season.setup.entrants import TeamChanges
from cardsheet.season.setup.options import PastedTeams, SetupOptions
from tests.support import needs
from tests.support.books import numbered_teams
from tests.support.refusals import refusal
from tests.support.unsaved import dealt, fixture_rows, new_season, table_rows


def real(name):
    return needs.shared(f"data/competitions/{name}")


def the_cup(season, name=None):
    return next(cup for cup in season.cups.values() if name in (None, cup.competition.name))


def with_the_real_groups(tmp_path, season):
    matches = json.loads(real("world-cup-2026.json").read_text(encoding="utf-8"))["matches"]
    (tmp_path / "groups.json").write_text(json.dumps({"matches": matches[:72]}))
    return preview(season, Import(tmp_path / "groups.json")).season, matches


def test_the_real_group_results_give_the_real_last_32_and_then_spain(tmp_path):
    season, matches = with_the_real_groups(tmp_path, new_season("world-cup-2026"))
    assert [(f.number, *f.names) for f in season.ready()] == [
        (match["num"], match["team1"], match["team2"]) for match in matches[72:88]
    ]
    thirds = Counter(row.zone for row in table_rows(season) if row.position == 3)
    assert thirds == {"through": 8, None: 4}
    season = preview(season, Import(real("world-cup-2026.json"))).season
    assert (len(season.fixtures), season.champions[0][1].name) == (104, "Spain")


def test_the_table_of_thirds_is_fifas_in_every_row():
    cup = the_cup(season := new_season("world-cup-2026"))
    hosts = [
        "1" + season.facts.competitions[tie.slots[0].of].name[-1]
        for tie in cup.ties
        if tie.slots[1].source == "best"
    ]
    with real("world-cup-2026-thirds.csv").open(encoding="utf-8") as file:
        assert set(cup.competition.format.thirds) == {
            "".join(map(row.get, hosts)) for row in csv.DictReader(file)
        }


def test_the_three_hosts_are_at_home_in_their_groups():
    rows = fixture_rows(new_season("world-cup-2026"))[:72]
    assert Counter(row.home for row in rows if row.venue == "home") == {"Mexico": 3, "Canada": 3, "USA": 3}
    assert [(row.home, row.away) for row in rows[:2]] == [
        ("Mexico", "South Africa"),
        ("South Korea", "Czech Republic"),
    ]


def test_each_host_rule_adds_one_and_two_hosts_meet_as_equals():
    rows = fixture_rows(new_season("world-cup", "host=A", "host=B", "groups=1", teams="A,B,C,D"))[:6]
    at_home = sorted(row.home + row.away for row in rows if row.venue == "home")
    assert at_home == ["AC", "AD", "BC", "BD"]


def test_a_list_of_48_takes_the_real_teams_places_and_any_other_number_is_refused():
    season = dealt(new_season("world-cup-2026", teams=numbered_teams(48)))
    assert (len(season.played), {row.venue for row in fixture_rows(season)}) == (104, {"neutral"})
    for count in (32, 47, 52):
        with refusal(f"do not fit {count} teams.*world-cup template"):
            new_season("world-cup-2026", teams=numbered_teams(count))


@pytest.mark.parametrize("seed", range(3))
def test_the_champions_league_follows_its_bracket(seed):
    season = dealt(advance(starting_facts(SetupOptions("champions-league", seed=seed))), seed=seed)
    (table,) = season.leagues.values()
    for fixture in table.fixtures:
        assert fixture.home.country != fixture.away.country
    assert [line.zone for line in table.standings] == ["through"] * 8 + ["play-off"] * 16 + [None] * 12
    place = {line.team: line.position for line in table.standings}
    play_off, last_16, quarters, semis, final = the_cup(season).rounds
    line, half = {}, {}
    for tie in play_off.ties:
        better, worse = sorted((place[team] + 1) // 2 for team in tie.sides)
        assert (better + worse, better > 4) == (17, True)
        line[tie.winner] = 9 - better
    for tie in last_16.ties:
        seeded, other = sorted(tie.sides, key=place.get)
        assert (place[seeded] + 1) // 2 == line[other]
        line[tie.winner] = line[other]
    for tie in quarters.ties:
        assert sum(map(line.get, tie.sides)) == 5
        half[tie.winner] = min(map(line.get, tie.sides))
    assert all({half[team] for team in tie.sides} == {1, 2} for tie in semis.ties)
    for tie in play_off.ties + last_16.ties:
        assert place[tie.fixtures[1].home] < place[tie.fixtures[1].away]
    assert [fixture.conditions.venue for fixture in final.ties[0].fixtures] == ["neutral"]
    assert [won.name for won, _ in season.champions] == ["Champions League"]
    assert len(rollover.next_season(season, "last", Random(1)).matches) == 189


def test_the_real_champions_league_goes_into_the_preset():
    season = preview(new_season("champions-league"), Import(real("champions-league-2024-25.txt"))).season
    assert [(row.team, row.note) for row in table_rows(season)[10:12]] == [
        ("Real Madrid", "ahead on away wins"),
        ("Bayern München", "ahead on goal difference"),
    ]
    assert (len(season.played), len(season.fixtures)) == (189, 189)
    assert season.champions[0][1].name == "Paris Saint-Germain"


@pytest.mark.parametrize(("teams", "games", "ties"), [(6, 4, 1), (12, 8, 5), (18, 6, 11), (32, 8, 23)])
def test_a_league_phase_suits_the_list(teams, games, ties):
    season = dealt(new_season("champions-league", teams=numbered_teams(teams)))
    assert ({row.played for row in table_rows(season)}, len(the_cup(season).ties)) == ({games}, ties)


def entries(season):
    """By round, the tiers of the teams that start the FA Cup in it."""
    cup, teams = the_cup(season, "FA Cup"), season.facts.teams
    named = {r.name: [s.number for t in r.ties for s in t.slots if s.source == "team"] for r in cup.rounds}
    return {name: Counter(teams[team].tier for team in its) for name, its in named.items() if its}


def test_england_rolls_over_season_after_season():
    season = new_season("england")
    for year in range(2):
        assert entries(season) == {"Round 1": {3: 24, 4: 24, 5: 15, 6: 17}, "Round 3": {1: 20, 2: 24}}
        assert [len(r.ties) for r in the_cup(season, "FA Cup").rounds] == [40, 20, 32, 16, 8, 4, 2, 1]
        season = dealt(season, seed=year)
        ties = the_cup(season, "FA Cup").fixtures
        assert [f.conditions.venue for f in ties] == ["home"] * 120 + ["neutral"] * 3
        assert all(f.conditions.handicap == f.home.tier - f.away.tier for f in ties)
        moves = Counter(
            (move.origin.format.tier, move.destination.format.tier) for move in rollover.moves(season)
        )
        assert moves == {(1, 2): 3, (2, 1): 3, (2, 3): 3, (3, 2): 3, (3, 4): 4, (4, 3): 4}
        last, season = season, advance(rollover.next_season(season, str(year), Random(year)))
        assert [len(league.standings) for league in season.leagues.values()] == [20, 24, 24, 24]
    fewer = advance(rollover.next_season(last, "2", Random(1), TeamChanges(drops=["Worthing"])))
    assert [sum(tiers.values()) for tiers in entries(fewer).values()] == [78, 1, 44]


def test_the_real_fa_cup_goes_into_england():
    season = preview(new_season("england"), Import(real("fa-cup-2024-25.txt"))).season
    assert (len(season.played), len(season.fixtures)) == (123, 2174)
    assert [(won.name, team.name) for won, team in season.champions] == [("FA Cup", "Crystal Palace")]


def test_the_round_that_a_team_enters_is_apart_from_its_tier():
    teams = PastedTeams("Team,Tier,Enters\nA,1,1\nB,1,1\nC,2,1\nD,2,1\nE,3,Round 2\nF,1,2\n")
    rows = fixture_rows(new_season("cup", teams=teams))
    assert {(row.round, row.home, row.away) for row in rows[:4]} == {
        (1, "A", "D"),
        (1, "B", "C"),
        (2, "F", None),
        (2, "E", None),
    }


def test_a_league_phase_keeps_its_rules_when_its_teams_change():
    season = dealt(new_season("champions-league"))
    changed = rollover.next_season(
        season, "last", Random(1), TeamChanges(drops=["Celtic"], additions=[("Rangers", "")])
    )
    assert next(team.pot for team in changed.teams.values() if team.name == "Rangers") == 3
    assert all(f.home.country != f.away.country for f in advance(changed).ready())
    with refusal("pots of 9, 9, 9 and 10 teams"):
        rollover.next_season(season, "last", Random(1), TeamChanges(additions=[("Rangers", "")]))
    with refusal("37 teams cannot be cut into equal pots"):
        new_season("champions-league", teams=numbered_teams(37))
