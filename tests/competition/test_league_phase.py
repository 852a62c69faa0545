from collections import Counter
from random import Random

import pytest

from cardsheet.competition.league_phase import draw_league_phase
from tests.support.refusals import refusal


def pots_of(count, size):
    return [list(range(start, start + size)) for start in range(1, count * size, size)]


def assert_fair(days, pots, countries):
    teams = [team for pot in pots for team in pot]
    assert len(days) == 2 * len(pots) + len(teams) % 2
    assert all(set(Counter(team for match in day for team in match).values()) == {1} for day in days)
    matches = [match for day in days for match in day]
    assert len(set(map(frozenset, matches))) == len(matches)
    for team in teams:
        guests = [away for home, away in matches if home == team]
        hosts = [home for home, away in matches if away == team]
        assert all(len({*guests} & {*pot}) == len({*hosts} & {*pot}) == 1 for pot in pots)
        met = Counter(countries[rival] for rival in guests + hosts if rival in countries)
        assert countries.get(team) not in met
        assert max(met.values(), default=0) <= 2


@pytest.mark.parametrize(("count", "size"), [(1, 4), (1, 6), (2, 3), (4, 3), (4, 4), (3, 9), (6, 6), (4, 50)])
def test_any_fair_number_of_teams_and_pots(count, size):
    for seed in range(3):
        assert_fair(draw_league_phase(pots_of(count, size), {}, Random(seed)), pots_of(count, size), {})


@pytest.mark.parametrize("nations", [6, 7, 9])
def test_countries_are_kept_apart_even_where_there_is_little_room(nations):
    countries = {team: f"C{team % nations}" for team in range(1, 37)}
    assert_fair(draw_league_phase(pots_of(4, 9), countries, Random(nations)), pots_of(4, 9), countries)


@pytest.mark.parametrize(
    ("pots", "countries", "reason"),
    [
        ([[1, 2, 3], [4, 5, 6, 7]], {}, "pots of 3 and 4 teams"),
        (pots_of(4, 2), {}, "at least 3 each"),
        (
            pots_of(4, 9),
            dict.fromkeys(range(1, 6), "ENG"),
            "5 clubs from ENG need 5 opponents in pot 1, and it has 4",
        ),
        (pots_of(4, 16), {team: "ABCD"[team % 4] for team in range(1, 65)}, "there is no draw"),
    ],
)
def test_a_draw_that_cannot_be_is_refused_with_the_reason(pots, countries, reason):
    with refusal(f"(?i){reason}"):
        draw_league_phase(pots, countries, Random(1))
