import tracemalloc
from collections import Counter
from random import Random

import numpy as np
import pytest
from msgspec import structs
from numpy.random import default_rng

from benchmarks.forecasting import dealt_places
from cardsheet.actions.chances import forecast
from cardsheet.season.advance import advance
from cardsheet.season.facts import Ruling
from cardsheet.season.forecast.leagues import OpenLeague, qualifiers
from cardsheet.season.setup.rollover import moves
from cardsheet.soccer.conditions import Conditions, Decider, Venue
from cardsheet.soccer.odds import odds
from tests.support.forecasts import (
    agrees,
    dealt,
    decided,
    played_out,
    season_of,
    team_id,
    with_entries,
    with_results,
)
from tests.support.unsaved import new_season

HOME_WIN, DRAW, AWAY_WIN = 0.491118, 0.238609, 0.270273
TIERED = "A:1,B:1,C:2,D:3,E:4,F:5"
RUNS = 100_000


def by_team(season, competition=None, runs=RUNS):
    return {row.team: row for row in forecast(season, runs=runs, competition=competition)}


def near(chance):
    return pytest.approx(chance, abs=4 * (chance * (1 - chance) / RUNS) ** 0.5)


def through(venue="home", handicap=0, carried=(0, 0), away_goals=False):
    return odds(Conditions(Venue(venue), handicap, decider=Decider(carried, away_goals))).home_through


def test_one_match_gives_the_published_odds():
    season = season_of("league", "A,B", "legs=1")
    home, away = (by_team(season)[name] for name in season.fixtures[0].names)
    assert (home.title, away.title) == (near(HOME_WIN + DRAW / 2), near(AWAY_WIN + DRAW / 2))
    mean = 3 * HOME_WIN + DRAW
    assert home.expected_points == pytest.approx(mean, abs=2 * home.points_margin)
    spread = (9 * HOME_WIN + DRAW - mean**2) ** 0.5
    assert home.points_margin == pytest.approx(1.96 * spread / RUNS**0.5, rel=0.01)


def test_the_stated_margin_holds_nineteen_times_in_twenty():
    season = season_of("league", "A,B")
    rows = [row for seed in range(300) for row in forecast(season, runs=400, seed=seed) if row.team == "A"]
    assert agrees(0.95, sum(abs(row.title - 0.5) <= row.margin for row in rows), 300)


def test_a_deduction_and_a_withdrawal():
    season = season_of("league", "A,B,C,D", "down=2")
    rows = by_team(decided(decided(season, "A", Ruling.POINTS, -20), "B", Ruling.WITHDRAWN))
    assert (rows["A"].positions, rows["B"].positions) == ((0, 0, 1, 0), (0, 0, 0, 1))
    assert [rows[name].relegation for name in "ABCD"] == [1, 1, 0, 0]
    two_each = 2 * (3 * HOME_WIN + 3 * AWAY_WIN + 2 * DRAW)
    assert rows["A"].expected_points == pytest.approx(two_each - 20, abs=0.05)
    assert (rows["C"].title, rows["C"].promotion, rows["B"].expected_points) == (near(0.5), None, 0)


def test_a_league_that_everyone_left():
    season = decided(decided(season_of("league", "A,B"), "A", Ruling.WITHDRAWN), "B", Ruling.WITHDRAWN)
    assert [row.positions for row in forecast(season, runs=5)] == [(1, 0), (0, 1)]


def test_level_teams_share_their_places_until_lots_are_drawn():
    season = with_results(season_of("league", "A,B"), "A 1-1 B", "B 0-0 A")
    assert [row.positions for row in forecast(season, runs=7)] == [(0.5, 0.5), (0.5, 0.5)]
    season = decided(decided(season, "A", Ruling.LOTS, 2), "B", Ruling.LOTS, 1)
    assert [(row.team, row.title, row.expected_points) for row in forecast(season)] == [
        ("B", 1, 2),
        ("A", 0, 2),
    ]


def test_a_match_with_a_problem_is_still_to_play():
    season = season_of("league", "A,B")
    assert forecast(with_entries(season, {1: "nonsense"})) == forecast(season)


def test_a_final_is_one_tie():
    assert by_team(season_of("cup", "A:1,B:3"))["A"].title == near(through(handicap=-2))
    assert by_team(season_of("cup", "A:1,B:3", "neutral=all"))["A"].title == near(through("neutral", -2))
    assert by_team(season_of("cup", "A,B", "neutral=all", "host=B"))["B"].title == near(through())


def test_the_better_seed_is_at_home_in_a_final_that_it_has_yet_to_reach():
    rows, home = by_team(season_of("cup", "A,B,C,D")), through()
    assert rows["D"].title == near((1 - home) ** 2)
    assert rows["B"].title == near(home * (home * (1 - home) + (1 - home) * home))


def test_a_table_of_thirds_is_followed():
    season = new_season("world-cup-2026")
    season = with_entries(season, {n: f"{n % 11}-{n % 7}" for n in range(1, 73)})
    assert not season.lots_due
    cup = season.cups[1]
    endings = {key: OpenLeague(season.facts, t).play(2, default_rng(1)) for key, t in season.leagues.items()}
    sent = qualifiers(season.facts, cup.competition, endings, [tie.slots for tie in cup.ties], default_rng(1))
    for tie in cup.rounds[0].ties:
        assert [sent[slot].tolist() for slot in tie.slots] == [[team.id] * 2 for team in tie.sides]


def test_a_host_is_at_home_in_a_final_that_it_has_yet_to_reach():
    rows = by_team(season_of("cup", "A,B,C,D", "neutral=all", "host=D"))
    assert rows["D"].title == near(through() ** 2)


def test_a_venue_and_a_handicap_typed_for_a_later_round_count():
    season = season_of("cup", "A,B,C")
    final = structs.replace(season.fixtures[-1].match, handicap=4, venue=Venue.NEUTRAL)
    season = advance(season.facts.changed(matches={final.number: final}))
    assert by_team(season)["A"].title == near(through("neutral", 4))


@pytest.mark.parametrize("away_goals", [False, True])
def test_a_second_leg_starts_from_the_first(away_goals):
    season = with_results(season_of("cup", "A,B", "final-legs=2", f"away-goals={away_goals}"), "B 3-2 A")
    assert by_team(season)["A"].title == near(through(carried=(2, 3), away_goals=away_goals))


def test_a_replay_is_at_the_other_ground():
    season = season_of("cup", "A,B,C,D", "replays=on")
    assert by_team(season)["A"].rounds["Final"] == near(HOME_WIN + DRAW * (1 - through()))
    assert by_team(with_results(season, "A 1-1 D"))["D"].rounds["Final"] == near(through())


def test_a_random_draw_is_not_known_before_it_is_made():
    """The cup's own seed has fixed it already, but nobody at the table knows that."""
    chances = []
    for seed in (1, 2):
        season = season_of("cup", TIERED, "draw=random")
        cup = season.facts.competitions[1]
        cup = structs.replace(cup, format=structs.replace(cup.format, seed=seed))
        chances.append(forecast(advance(season.facts.changed(competitions={1: cup}))))
    assert chances[0] == chances[1]


def test_a_finished_cup_has_its_places():
    season = season_of("cup", "A,B,C,D", "third-place=on")
    season = with_results(season, "A 0-1 D", "B 2-0 C", "A 0-3 C", "B 1-1 aet 2-4 pens D")
    found = [(row.team, row.positions.index(1), row.rounds["Final"]) for row in forecast(season, runs=3)]
    assert found == [("D", 0, 1), ("B", 1, 1), ("C", 2, 0), ("A", 3, 0)]


def test_the_champion_is_the_brackets_even_if_a_wrong_team_was_typed_in():
    season = with_results(season_of("cup", "A,B,C", "final-legs=2"), "B 1-0 C", "B 1-1 A", "A 2-0 B")
    leg = structs.replace(season.fixtures[-1].match, home=team_id(season, "C"))
    season = advance(season.facts.changed(matches={leg.number: leg}))
    assert [row.team for row in forecast(season, runs=3) if row.title] == [season.cups[1].champion.name]


def test_a_play_off_place_that_nobody_can_fill_is_a_walkover():
    season = decided(season_of("league", "A,B,C", "up=1", "play-off=2", "down=0"), "C", Ruling.WITHDRAWN)
    assert [row.promotion for row in forecast(season, competition="League")] == [1, 1, 0]


SEASONS = {
    "seeded": lambda: season_of("cup", TIERED, "neutral=semi-finals", "host=E", "third-place=on"),
    "hat": lambda: season_of("cup", TIERED, "draw=hat", "late-entry=on", "favour-stronger=jokers"),
    "replays": lambda: dealt(season_of("cup", TIERED, "draw=hat", "replays=on"), Random(1), 1),
    "two legs": lambda: dealt(season_of("cup", TIERED, "legs=2", "away-goals=on"), Random(2)),
    "walkover": lambda: decided(season_of("cup", TIERED, "legs=2"), "A", Ruling.WITHDRAWN),
    "groups": lambda: dealt(season_of("groups", 9, "groups=3", "host=T4", "neutral=all"), Random(3), 5),
    "pyramid": lambda: dealt(
        season_of("divisions", 10, "divisions=2", "legs=1", "up=1", "play-off=3", "knockout-legs=2"),
        Random(4),
        12,
    ),
}


def happenings(season):
    """What came true in a finished season, as (competition, team, what)."""
    yield from ((competition.name, team.name, "title") for competition, team in season.champions)
    for move in moves(season):
        yield move.origin.name, move.team.name, "promotion" if move.promoted else "relegation"
    for cup in season.cups.values():
        rounds = [round_ for round_ in cup.rounds if round_.name != "Third place"]
        for at, round_ in enumerate(rounds):
            for team in {team for later in rounds[at:] for tie in later.ties for team in tie.sides}:
                yield cup.competition.name, team.name, round_.name
                origins = [it for it in season.leagues.values() if it.standing_of(team) and not at]
                yield from ((league.competition.name, team.name, "through") for league in origins)


@pytest.mark.parametrize("name", SEASONS)
def test_against_dealing_the_season_through_the_engine(name):
    season, random, trials = SEASONS[name](), Random(7), 300
    seen = Counter(event for _ in range(trials) for event in happenings(played_out(season, random)))
    for row in forecast(season, runs=RUNS):
        chances = {what: getattr(row, what) for what in ("promotion", "relegation", "through")}
        chances |= (row.rounds or {}) | ({} if row.competition.startswith("Group") else {"title": row.title})
        for what, chance in chances.items():
            count = seen.pop((row.competition, row.team, what), 0)
            assert agrees(chance or 0, count, trials), (row, what, count)
    assert not seen


@pytest.mark.parametrize("name", SEASONS)
def test_every_team_has_a_place_and_every_place_a_team(name):
    rows = forecast(SEASONS[name](), runs=500)
    for competition in {row.competition for row in rows}:
        places = np.array([row.positions for row in rows if row.competition == competition])
        assert places.sum(axis=0) == pytest.approx(1)
        assert places.sum(axis=1) == pytest.approx(1)


def test_one_competition_has_the_figures_that_it_has_among_all():
    season = SEASONS["pyramid"]()
    everything = forecast(season, runs=500)
    for name in ("Division 2", "Division 2 play-offs"):
        assert forecast(season, runs=500, competition=name) == [
            r for r in everything if r.competition == name
        ]


def test_memory_stays_flat_and_progress_reaches_the_end():
    season, peaks = season_of("league", 20), []
    forecast(season, runs=1)
    for runs in (5_000, 50_000):
        shares = []
        tracemalloc.start()
        forecast(season, runs=runs, progress=shares.append)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert len(shares) > 1 and shares == sorted(shares) and shares[-1] == 1
    assert peaks[1] < 1.1 * peaks[0]


def test_the_benchmark_compares_the_same_work():
    season = decided(dealt(season_of("league", "A,B,C,D"), Random(8), 6), "A", Ruling.POINTS, -2)
    seen = dealt_places(season, season.leagues[1], 1000)
    for row in forecast(season, runs=RUNS):
        assert agrees(row.title, seen[team_id(season, row.team), 1], 1000)
