"""Presets that write their own rounds out."""

from random import Random

import pytest

from cardsheet.season.advance import advance
from cardsheet.season.setup import rollover
from cardsheet.season.setup.entrants import TeamChanges
from tests.support.books import numbered_teams
from tests.support.cli import refused
from tests.support.forecasts import with_results
from tests.support.unsaved import dealt, fixture_rows, new_season


def preset(folder, head, *rounds):
    tables = "".join(f"[[competition.round]]\n{round_}\n" for round_ in rounds)
    (folder / "mine.toml").write_text(f"[[competition]]\n{head}\n{tables}", encoding="utf-8")
    return folder / "mine.toml"


def written(name, *ties):
    return f'name = "{name}"\nties = {list(ties)!r}'


def test_rounds_differ_in_legs_replays_and_venue(tmp_path):
    rounds = (
        'name = "quarter-final"\nreplays = true',
        'name = "Semi-final"\nlegs = 2',
        'name = "Final"\nneutral = true',
    )
    season = dealt(new_season(preset(tmp_path, 'format = "cup"', *rounds), teams=numbered_teams(8)))
    for each in (season, advance(rollover.next_season(season, "last", Random(1)))):
        openers = [round_.ties[0].fixtures[0] for round_ in each.cups[1].rounds]
        assert [(f.leg, f.conditions.venue) for f in openers] == [
            ("replayable", "home"),
            ("first", "home"),
            ("only", "neutral"),
        ]


def test_a_page_play_off_gives_the_top_two_a_second_chance(tmp_path):
    rounds = (
        written("Qualifier", "1st v 2nd"),
        written("Eliminator", "3rd v 4th"),
        written("Second chance", "L1 v Winner of the eliminator"),
        written("Final", "W1 v W3"),
    )
    season = new_season(preset(tmp_path, 'format = "cup"', *rounds), teams="A,B,C,D")
    season = with_results(season, "A 0-1 B", "C 1-0 D", "A 2-0 C", "B 0-3 A")
    assert season.champions[0][1].name == "A"
    swapped = advance(rollover.next_season(season, "last", Random(1), TeamChanges(swaps=[("C", "Z")])))
    assert [fixture.names for fixture in swapped.ready()] == [("A", "B"), ("Z", "D")]


def test_a_round_of_names_from_the_hat_is_drawn_when_it_is_due(tmp_path):
    first = written("First", "A v B", "C v D", "E v F", "G v H")
    file = preset(
        tmp_path, 'format = "cup"', first, written("Semis", "hat v hat", "? v ?"), written("End", "? v ?")
    )
    season = new_season(file, teams="A,B,C,D,E,F,G,H")
    assert season.fixtures[4].names == ("To be drawn", "To be drawn")
    season = with_results(season, "A 1-0 B", "C 1-0 D", "E 0-1 F", "G 0-1 H")
    assert sorted(name for fixture in season.ready() for name in fixture.names) == ["A", "C", "F", "H"]


def test_thirds_with_no_table_only_ever_meet_the_groups_that_allow_them(tmp_path):
    allowed = {"1B": "ADEF", "1C": "DEF", "1F": "ABC", "1E": "ABCD"}
    ties = [f"{host} v 3{groups}" for host, groups in allowed.items()] + [
        "2A v 2B",
        "1A v 2C",
        "2D v 2E",
        "1D v 2F",
    ]
    rounds = written("Last 16", *ties), *(written(f"Last {n}", *["? v ?"] * (n // 2)) for n in (8, 4, 2))
    start = new_season(preset(tmp_path, 'format = "groups"', *rounds), teams=numbered_teams(24))
    for seed in range(6):
        rows = fixture_rows(dealt(start, seed=seed))
        group = {row.home: row.competition[-1] for row in rows[:36]}
        group |= {row.away: row.competition[-1] for row in rows[:36]}
        assert all(group[row.away] in allowed["1" + group[row.home]] for row in rows[36:40])


@pytest.mark.parametrize(
    ("semis", "final", "message"),
    [
        (("1A v 2B", "1B v 2A"), "W1 v W9", '"W9" points nowhere'),
        (("1A v 2C", "1B v 2A"), "W1 v W2", '"2C" points nowhere: there is no group "C"'),
        (("1A v 5B", "1B v 2A"), "W1 v W2", '"5B" points nowhere: Group B has 4 teams'),
        (("1A v Leeds", "1B v 2A"), "W1 v W2", '"Leeds" points nowhere'),
        (("1A v W3", "1B v 2A"), "W1 v W2", "points in a circle"),
        (("1A v 2B", "1B v 2A"), "W1 v W3", '"W3" points in a circle'),
        (("1A v 2B", "1B v 2B"), "W1 v W2", '"2B" is in the knock-out twice'),
        (("1A v 2B", "1B v 2A"), "W1 v L2", '"1B v 2A": its winner goes nowhere'),
        (("1A v 2B", "1B and 2A"), "W1 v W2", "does not name two sides"),
    ],
)
def test_a_bad_slot_is_named_and_nothing_is_written(tmp_path, semis, final, message):
    file = preset(tmp_path, 'format = "groups"', written("Semi-final", *semis), written("Final", final))
    assert message in refused("new", tmp_path / "a.xlsx", "--template", file, "--teams", numbered_teams(8))
    assert not (tmp_path / "a.xlsx").exists()


def test_settings_for_a_round_that_the_cup_lacks_are_refused(tmp_path):
    file = preset(tmp_path, 'format = "cup"', 'name = "Semis"\nlegs = 2')
    said = refused("new", tmp_path / "a.xlsx", "--template", file, "--teams", "A,B,C,D")
    assert 'no round called "Semis". With these teams it has Semi-final and Final' in said
