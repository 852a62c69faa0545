"""Small files that once gave a wrong table or champion, each with its right answer."""

from pathlib import Path

import pytest

import cardsheet
from cardsheet.actions.importing.fixtures import Import, preview
from cardsheet.importers.teams import read_teams
from tests.support.books import order, shown_tables, true_tables
from tests.support.cli import as_json, ok, refused

CASES = Path(__file__).parent / "cases"


def understood(name):
    return preview(None, Import(CASES / name))


def tables(season):
    return {
        league.competition.name: [(line.team.name, line.record.points) for line in league.standings]
        for league in season.leagues.values()
    }


def teams(name):
    return sorted(team.name for team in understood(name).season.facts.teams.values())


def test_part_of_a_season_has_no_champion_until_it_is_filled_in_and_played(tmp_path):
    book = tmp_path / "season.xlsx"
    ran = ok("import", book, CASES / "part-season.csv")
    assert " win " not in ran.out
    assert "9 never meet and 6 meet once. Import it again with --fill to add the 24 missing" in ran.err
    assert "no champion yet" in refused("next-season", book, tmp_path / "next.xlsx")
    assert "no champion yet" in refused("forecast", book)
    assert "and 24 missing fixtures" in ok("import", book, CASES / "part-season.csv", "--fill").out
    assert [row.round for row in cardsheet.fixtures(book)] == [n for n in range(1, 11) for _ in range(3)]
    cardsheet.undo(book)
    assert len(cardsheet.fixtures(book)) == 6
    assert not cardsheet.import_fixtures(book, CASES / "part-season.csv", fill=True, legs=1).notes
    assert "win the League!" in ok("deal", book, "--all", "--seed", 1).out
    assert len(cardsheet.fixtures(book)) == 15


def test_groups_as_rounds():
    season = understood("groups-as-rounds.json").season
    assert tables(season) == {
        "Group A": [("Ash", 6), ("Birch", 3), ("Cedar", 0)],
        "Group B": [("Dale", 6), ("Elm", 3), ("Fir", 0)],
    }
    assert [(won.name, team.name) for won, team in season.champions] == [("Shield", "Dale")]


def test_a_tournament_with_no_rounds(tmp_path):
    ran = ok("import", tmp_path / "season.xlsx", CASES / "tournament.csv")
    assert " win " not in ran.out
    assert "is not a round-robin" in ran.err
    assert "--fill" not in ran.err
    assert "no telling what is missing" in refused(
        "import", tmp_path / "b.xlsx", CASES / "tournament.csv", "--fill"
    )


def test_a_league_that_splits(tmp_path):
    book = tmp_path / "season.xlsx"
    ran = ok("import", book, CASES / "split-league.json")
    assert " win " not in ran.out
    assert "stages are added together" in ran.err
    assert order(book) == ["Ash", "Birch", "Cedar", "Dale"]
    assert shown_tables(book) == true_tables(book)
    assert "Ash win Valley!" in ok("close", book).out


def test_lots_in_an_imported_group(tmp_path):
    book = tmp_path / "season.xlsx"
    ok("import", book, CASES / "level-group.csv")
    ok("lots", book, "Cedar, Birch")
    assert [(row.position, row.team) for row in cardsheet.table(book)[:3]] == [
        (1, "Ash"),
        (2, "Cedar"),
        (3, "Birch"),
    ]


def test_a_season_cut_short(tmp_path):
    book = tmp_path / "season.xlsx"
    ok("import", book, CASES / "cut-short.csv")
    assert "Ash win the League!" in ok("close", book, "--by", "points-per-game").out
    assert [(row.team, row.note[:4]) for row in cardsheet.table(book)[:2]] == [
        ("Ash", "3.00"),
        ("Birch", "1.33"),
    ]
    cardsheet.export(book, tmp_path / "out.csv")
    assert preview(None, Import(tmp_path / "out.csv")).season.champions[0][1].name == "Ash"


def test_clubs_that_share_a_suffix():
    assert len(teams("shared-suffixes.csv")) == 12


def test_placeholders():
    assert teams("placeholders.csv") == ["Ash", "Birch", "Cedar", "Dale"]
    assert [str(fixture) for fixture in understood("placeholders.csv").season.fixtures[2:]] == [
        "1st in Group A v 2nd in Group B",
        "1st in Group B v 2nd in Group A",
        "Winner of match 3 v Winner of match 4",
    ]


def test_kick_off_times():
    assert teams("kick-off-times.txt") == ["Ash Town", "Birch Rovers", "Cedar City", "Dale Athletic"]


def test_a_grid():
    assert tables(understood("grid.csv").season) == {"League": [("Ash", 8), ("Birch", 6), ("Cedar", 2)]}


def test_a_shoot_out_with_its_winner_named():
    assert str(understood("named-winner.csv").season.fixtures[0]) == "Ash 2-2 Birch (aet 3-4 pens)"


def test_team_names_with_a_hash_or_a_colon():
    listed = read_teams(CASES / "teams-hash-colon.csv")
    assert [team.name for team in listed] == ["Leeds", "# One", "Hull", "Apollo:13", "York"]
    assert {team.tier for team in listed} == {None}


def test_the_quick_reading_of_an_imports_arguments_agrees_with_typers(tmp_path):
    file = tmp_path / "results.csv"
    file.write_text("Home,Away,Score\nAsh,Birch,2-1\nBirch,Cedar,0-0\n", encoding="utf-8")
    quick, typer = tmp_path / "quick" / "a.xlsx", tmp_path / "typer" / "a.xlsx"
    said = []
    for book, options in ((quick, []), (typer, ["--yes"])):
        book.parent.mkdir()
        said.append([text.replace(str(book), "") for text in ok("import", book, file, *options)[1:]])
    assert said[0] == said[1]
    assert as_json("fixtures", quick) == as_json("fixtures", typer)


def test_form_follows_the_dates_and_not_the_rows():
    (league,) = understood("newest-first.csv").season.leagues.values()
    form = {line.team.name: line.record.results for line in league.standings}
    assert (form["Ashford"], form["Calder"]) == ("WDL", "DDW")


@pytest.mark.parametrize(
    ("name", "columns", "played", "points"),
    [
        ("side-table.csv", {}, 6, {"Ashford": 7, "Birchley": 4}),
        (
            "side-table.csv",
            {"home": "A", "away": "B", "home-goals": "C", "away-goals": "D"},
            6,
            {"Ashford": 7},
        ),
        ("wrong-hint.csv", {}, 6, {"Amoreira": 9}),
        ("wrong-hint.csv", {"home": "B", "away": "C"}, 6, {"Amoreira": 9}),
        ("repeated-headings.csv", {}, 7, {"Ahornau": 7}),
        ("repeated-headings.csv", {"home": "B", "away": "D", "home-goals": "E", "away-goals": "G"}, 7, {}),
        ("padded-scores.csv", {}, 3, {"Ashford": 6}),
        ("h-goal.csv", {}, 3, {"Ashford": 6}),
        ("dutch.csv", {}, 3, {"Aalsdam": 6}),
    ],
)
def test_sheets_kept_by_hand(name, columns, played, points):
    season = preview(None, Import(CASES / name, columns=columns)).season
    assert len(season.played) == played
    assert points.items() <= dict(tables(season)["League"]).items()


def test_merged_rounds_and_dates_hold_for_their_rows():
    north, _ = understood("merged-rounds.xlsx").season.leagues.values()
    assert [(f.round, f.match.date.day) for f in north.fixtures] == [
        (1, 1),
        (1, 1),
        (2, 8),
        (2, 8),
        (3, 15),
        (3, 15),
    ]
