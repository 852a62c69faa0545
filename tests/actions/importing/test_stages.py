"""Made-up seasons in the shapes of real ones. In every match the team earlier in the alphabet wins."""

import datetime as dt
import itertools
from collections import Counter

import pytest

from cardsheet.actions.importing.fixtures import Import, preview
from cardsheet.competition.schedule import round_robin
from tests.support import needs
from tests.support.cli import as_json, ok
from tests.support.refusals import refusal

TREES = "Ash Birch Cedar Dale Elm Fir Gorse Holly Ivy Juniper Kapok Larch".split()  # noqa: SIM905


def league(teams, label="{}", legs=1, first=1):
    rounds = enumerate(round_robin(teams, legs), first)
    return [
        tie(label.format(n), *pair, "1-0" if pair[0] < pair[1] else "0-1")
        for n, pairs in rounds
        for pair in pairs
    ]


def tie(label, home, away, score="0-1"):
    return f"{label};{home};{away};{score}"


@pytest.fixture
def read(tmp_path):
    def understand(rows, into=None, header="Round;Home;Away;Score", **options):
        (tmp_path / "file.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return preview(into, Import(tmp_path / "file.csv", **options))

    return understand


def sizes(imported):
    return dict(Counter(fixture.competition.name for fixture in imported.season.fixtures))


def champions(imported):
    return [(won.name, team.name) for won, team in imported.season.champions]


@pytest.mark.parametrize("label", ["Playoffs, Matchday 1", "Liguilla", "Barrage", "Promotion, Round 1", "SF"])
def test_play_offs_under_any_label_stay_out_of_the_table(read, label):
    imported = read(
        [*league(TREES[:6], "Matchday {}", 2), tie(label, "Birch", "Elm"), tie(label, "Cedar", "Dale")]
    )
    assert sizes(imported) == {"League": 30, "League knock-out": 2}
    assert champions(imported) == [("League", "Ash")]


def test_a_table_whose_leaders_go_on_to_a_final_has_no_champion(read):
    final = [tie("Final, 1st leg", "Birch", "Ash", "2-0"), tie("Final, 2nd leg", "Ash", "Birch", "1-0")]
    assert champions(read([*league(TREES[:4]), *final])) == [("League knock-out", "Birch")]
    assert champions(read([*league(TREES[:4]), final[0]])) == []


def test_play_offs_that_are_numbered_like_rounds_are_noticed(read):
    imported = read([*league(TREES[:6], legs=2), tie(11, "Birch", "Cedar")])
    assert champions(imported) == []
    assert "not a round-robin, so its table names no champion" in imported.warnings[0].what


def test_rounds_may_have_names_of_their_own(read):
    days = ["Christmas Eve", "Christmas Day", "Final round"]
    rows = [days[int(row[0]) - 1] + row[1:] for row in league(TREES[:4])]
    assert (sizes(read(rows)), champions(read(rows))) == ({"League": 6}, [("League", "Ash")])


def test_a_cup_is_known_by_its_shape(read):
    first = [tie(1, *TREES[at : at + 2]) for at in range(0, 8, 2)]
    assert sizes(read([*first, tie(2, "Birch", "Dale"), tie(2, "Fir", "Holly")])) == {"Cup": 6}
    assert sizes(read([*first, tie(2, "Birch", "Dale"), tie(2, "Ash", "Holly")])) == {"League": 6}


def test_a_league_phase_that_led_to_a_knock_out_is_not_filled_in(read):
    rows = [*league(TREES[:8])[:16], tie("Final", "Ash", "Birch")]
    assert champions(read(rows)) == [("League knock-out", "Birch")]
    with refusal("no telling what is missing"):
        read(rows, fill=True)


def test_round_numbers_that_start_again_name_no_champion(read):
    imported = read(league(TREES[:4]) + league(TREES[3::-1]))
    assert "every round number twice" in imported.warnings[0].what
    assert (imported.season.champions, imported.season.complete) == ([], False)


def test_a_third_place_match_that_is_also_called_a_final_decides_nothing(read):
    semis = [tie("Semi Finals", "Ash", "Birch"), tie("Semi Finals", "Cedar", "Dale", "1-1")]
    finals = [tie("Finals", "Ash", "Cedar"), tie("Finals", "Birch", "Dale")]
    for order in (finals, finals[::-1]):
        assert champions(read([*semis, *order])) == [("Cup", "Dale")]
    level = [tie("Semi Finals", "Ash", "Birch", "1-1"), semis[1]]
    assert champions(read([*level, *finals])) == []


def test_two_halves_and_their_play_offs(read):
    first = [*league(TREES[:4], "Apertura, Matchday {}"), tie("Apertura Playoffs, Final", "Ash", "Birch")]
    both = [*first, *league(TREES[:4], "Clausura, Matchday {}")]
    for imported in (read(both), read(both, read(first).season)):
        assert sizes(imported) == {"Apertura": 6, "Apertura knock-out": 1, "Clausura": 6}
        assert champions(imported) == [("Clausura", "Ash"), ("Apertura knock-out", "Birch")]


def test_play_offs_that_name_no_half_go_with_the_one_before_them(read):
    halves = [league(TREES[:4], half + ", Matchday {}") for half in ("Spring", "Autumn")]
    rows = [*halves[0], tie("Final", "Ash", "Birch"), *halves[1], tie("Final", "Ash", "Cedar")]
    assert champions(read(rows)) == [("Spring knock-out", "Birch"), ("Autumn knock-out", "Cedar")]


def test_conferences_that_meet_in_a_final_have_no_champions_of_their_own(read):
    rows = [*league(TREES[:4], "East"), *league(TREES[4:8], "West"), tie("Final", "Ash", "Elm")]
    assert champions(read(rows)) == [("League knock-out", "Elm")]


def test_a_league_whose_leader_goes_out_in_the_groups_after_it_has_no_champion(read):
    groups = [*league(TREES[:3], "Playoffs, Group A"), *league(TREES[3:6], "Playoffs, Group B")]
    rows = [*league(TREES[:8]), *groups, tie("Final", "Birch", "Dale")]
    assert champions(read(rows)) == [("League knock-out", "Dale")]


def test_a_group_in_a_later_round_is_no_title(read):
    rows = league(TREES[:4], "Group 1;Second round")
    assert champions(read(rows, header="Group;Round;Home;Away;Score")) == []


def test_a_play_off_across_the_halves_of_a_split_is_no_title(read):
    split = league(TREES[:3], "Top, Round {}") + league(TREES[3:6], "Bottom, Round {}")
    imported = read([*league(TREES[:6]), *split, tie("Europe, Final", "Cedar", "Dale")])
    assert (sizes(imported), champions(imported)) == ({"League": 21, "League knock-out": 1}, [])


def test_conferences_that_meet_each_other_to_the_end_are_no_split(read):
    rows = league(TREES[:3], legs=2) + league(TREES[3:6], legs=2) + league(TREES[:6], first=7)
    imported = read(rows)
    (table,) = imported.season.leagues.values()
    assert [line.team.name for line in table.standings[2:4]] == ["Dale", "Cedar"]
    assert imported.warnings[0].kind == "not-a-round-robin"


@pytest.mark.parametrize(("stage", "fixtures"), [("Grunddurchgang", 132), ("Apertura", 66)])
def test_a_first_stage_on_its_own_is_home_and_away_unless_it_is_a_half(read, stage, fixtures):
    assert sizes(read(league(TREES, stage + ", Round {}")[:30], fill=True)) == {stage: fixtures}


def test_a_stage_and_a_week_in_columns_of_their_own(read):
    rows = [*league(TREES[:4], "Regular season;{}"), tie("Grand Final;", "Ash", "Birch")]
    imported = read(rows, header="Round;Wk;Home;Away;Score")
    assert [fixture.match.round for fixture in imported.season.fixtures] == [*"112233", "Grand Final"]
    assert champions(imported) == [("League knock-out", "Birch")]


@pytest.mark.parametrize(
    "labels",
    [
        ("Championship, Matchday {}", "Relegation, Matchday {}"),
        ("Title play-offs, {}", "Play-out, {}"),
        ("{}", "{}"),
    ],
)
def test_nobody_passes_a_team_in_the_half_above(read, labels):
    rows = league(TREES[:6]) + league(TREES[3:6], labels[1], 4, 6) + league(TREES[:3], labels[0], 4, 6)
    imported = read(rows)
    (table,) = imported.season.leagues.values()
    assert [(line.team.name, line.record.points) for line in table.standings[2:4]] == [
        ("Cedar", 9),
        ("Dale", 30),
    ]
    assert (champions(imported), imported.warnings[0].kind) == ([], "split-league")


@pytest.mark.parametrize(
    ("labels", "options", "names"),
    [
        (("GroupA", "GroupB"), {}, ["Group A", "Group B", "Cup"]),
        (
            ("Group A - {}", "Group B - {}"),
            {"competition": "Shield"},
            ["Shield Group A", "Shield Group B", "Shield"],
        ),
        (("Group stage", "Group stage"), {}, ["Group 1", "Group 2", "League knock-out"]),
        (("Matchday {}", "Matchday {}"), {}, ["Group 1", "Group 2", "League knock-out"]),
    ],
)
def test_groups_are_never_one_table(read, labels, options, names):
    rows = [*league(TREES[:4], labels[0]), *league(TREES[4:8], labels[1]), tie("Final", "Ash", "Elm")]
    imported = read(rows, **options)
    assert (sizes(imported), champions(imported)) == (
        dict(zip(names, (6, 6, 1), strict=True)),
        [(names[2], "Elm")],
    )
    assert read(rows, imported.season, **options).what.startswith("0 new fixtures and 0 results")


def test_a_group_column_beside_a_competition_column(read):
    rows = [
        *league(TREES[:3], "Shield;A"),
        *league(TREES[3:6], "Shield;B"),
        tie("Shield;NA", "Ash", "Dale", "1-0 aet"),
    ]
    imported = read(rows, header="Tournament;Group;Home;Away;Score")
    assert sizes(imported) == {"Shield Group A": 3, "Shield Group B": 3, "Shield": 1}


def test_a_real_league_at_its_winter_break_is_half_played(read):
    saturdays = [dt.date(2025, 8, 16) + dt.timedelta(weeks=week) for week in range(12)]
    rows = [f"{saturdays[int(row.split(';')[0])]};{row}" for row in league(TREES)]
    header = "Date;Round;Home;Away;Score"
    assert champions(read(rows, header=header)) == []
    assert sizes(read(rows, header=header, fill=True)) == {"League": 132}
    assert champions(read(rows, header=header, legs=1)) == [("League", "Ash")]


@pytest.mark.parametrize("legs", [1, 2])
def test_later_imports_fill_in_the_fixtures_that_were_added(read, legs):
    rows = league(TREES[7::-1], legs=legs)
    season = read(rows[:6], fill=True, legs=legs).season
    for played in (13, len(rows)):
        season = read(rows[:played], season).season
        assert (len(season.fixtures), len(season.played)) == (len(rows), played)
        assert set(Counter((f.round, name) for f in season.fixtures for name in f.names).values()) == {1}
    assert season.champions[0][1].name == "Ash"


def test_a_hundred_real_results_are_filled_out_to_38_rounds_and_then_replaced(read):
    header, *rows = needs.shared("data/seasons/premier-league-2009-10.csv").read_text().splitlines()
    assert champions(read(rows[:100], header=header)) == []
    season = read(rows[:100], header=header, fill=True).season
    assert (len({f.names for f in season.fixtures}), len(season.ready())) == (380, 280)
    assert max(f.round for f in season.fixtures) == 38
    imported = read(rows, season, header=header)
    assert (sizes(imported), champions(imported)) == ({"League": 380}, [("League", "Chelsea")])


@pytest.mark.parametrize("tags", [("", " (C)"), (" (3)", " (1)"), ("", "[a]"), ("*", "")])
def test_a_tag_never_makes_one_club_two(read, tags):
    imported = read([tie(1, f"Ash{tags[0]}", "Birch"), tie(2, "Cedar", f"Ash{tags[1]}")])
    assert sorted(team.name for team in imported.season.facts.teams.values()) == ["Ash", "Birch", "Cedar"]


def test_tags_that_tell_clubs_apart_are_kept(read):
    rows = [tie(1, "Ash (ENG)", "Dad (1)"), tie(1, "Ash (URU)", "Dad (2)"), tie(2, "Dad (1)", "Dad (2)")]
    assert len(read(rows).season.facts.teams) == 4


def test_names_that_cannot_all_be_teams_are_refused(read):
    rows = [row.split(";") for row in league(TREES[:6], legs=2)]
    with refusal("No team in League plays both at home.*--new-teams"):
        read([tie(n, f"{home} at home", f"{away} away") for n, home, away, _ in rows])
    with refusal("60 teams, which is too many for 30 matches"):
        read([tie(n, f"{home} {at}", f"{away} {at}") for at, (n, home, away, _) in enumerate(rows)])


@pytest.mark.parametrize(
    ("known", "typed", "queried"),
    [
        ("Manchester City FC", "Chester City FC", False),
        ("Wycombe Wanderers", "Bolton Wanderers", False),
        ("Manchester City FC", "Manchestr City FC", True),
        ("Nottingham Forest", "Nott'm Forest", True),
        ("Atlético Madrid", "Atletico Madrid", True),
        ("Hull City", "Hull Ciyt", True),
    ],
)
def test_a_near_miss_is_judged_by_the_words_that_differ(read, known, typed, queried):
    season = read([tie(1, known, "Ash")]).season
    if queried:
        with refusal("is very like"):
            read([tie(2, typed, "Ash")], season)
    else:
        assert len(read([tie(2, typed, "Ash")], season).season.facts.teams) == 3


def test_one_meeting_each_with_no_dates_is_said_to_be_assumed_and_can_be_filled(tmp_path):
    rows = (f"Team {home},Team {away},{home}-0\n" for home, away in itertools.combinations(range(12), 2))
    (listed := tmp_path / "half.csv").write_text("Home,Away,Score\n" + "".join(rows))
    assert "assumed that this is the whole season" in ok("import", tmp_path / "plain.xlsx", listed).err
    for book in ("plain.xlsx", "filled.xlsx"):
        assert "win the" not in ok("import", tmp_path / book, listed, "--fill").out
        assert len(as_json("fixtures", tmp_path / book)) == 132
