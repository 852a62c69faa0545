"""The CSV opens cleanly in a spreadsheet, and `import` reads it back."""

import csv

import openpyxl
import pytest

from cardsheet.actions.importing.fixtures import Import, preview
from cardsheet.importers.cells import tidy
from cardsheet.reports.formats.csv import guarded
from tests.support.books import AWKWARD_NAMES, new_book, numbered_teams, play
from tests.support.cli import as_json, attempt, ok
from tests.support.summaries import exported, imported, season_of
from tests.support.unsaved import dealt, new_season, written

AT_RISK = ["1860", "=Rovers", "+44", "-ish", "@home", "2-1", "1/2", "3 May", "Mar-04", "1e5", "50%", "(3)"]
AT_RISK += ["£5", "10 pm", "12:30", "TRUE", ".5", "'1860", '="x"', "March 3, 2020"]
HARMLESS = ["1860 Munich", "96 Rovers", "Marseille", "May", "1. FC Köln", "Truro", "7 8 9 2D KC AH", ". . ."]


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_back(book):
    copy = book.parent / "copy.xlsx"
    ok("import", copy, exported(book, "csv"))
    return copy


def results_and_tables(season):
    results = [(f.competition.name, f.names, str(f.result)) for f in season.fixtures if f.home and f.away]
    return results, {
        league.competition.name: sorted(
            (line.position, line.team.name, line.record.points, line.sanctions) for line in league.standings
        )
        for league in season.leagues.values()
    }


def assert_the_same(book, copy):
    assert results_and_tables(season_of(copy)) == results_and_tables(season_of(book))


def test_the_columns(tmp_path):
    ties = "Date,Round,Home,Away,Score,Venue,Handicap\n"
    ties += "2024-05-25,Final,A,B,1-1 (0-1) aet 4-2 pens,neutral,home -2\n"
    assert exported(imported(tmp_path, ties), "csv").read_bytes() == (
        b"\xef\xbb\xbfMatch,Competition,Round,Date,Home,Away,Cards,Home goals,Away goals,"
        b"Half-time home goals,"
        b"Half-time away goals,Extra time,Home penalties,Away penalties,Awarded,Venue,Handicap\r\n"
        b"1,Cup,Final,2024-05-25,A,B,,1,1,0,1,yes,4,2,,neutral,home -2\r\n"
    )


def test_only_text_at_risk_is_guarded_and_the_guard_comes_off():
    assert [guarded(text) for text in AT_RISK] == [f"'{text}" for text in AT_RISK]
    assert [guarded(text) for text in HARMLESS] == HARMLESS
    names = [*AT_RISK, *HARMLESS, "'s-Hertogenbosch", "'96 Rovers", "#1 Fans"]
    assert [tidy(guarded(name)) for name in names] == names


@pytest.mark.parametrize("template", ["league", "cup", "world-cup", "pyramid"])
@pytest.mark.parametrize("deal", [None, "round", "all"])
def test_each_template_reads_back(tmp_path, template, deal):
    season = dealt(new_season(template), deal, seed=2) if deal else new_season(template)
    copy = preview(None, Import(written(season, tmp_path / "summary.csv"))).season
    assert results_and_tables(copy) == results_and_tables(season)


def test_awkward_names_read_back(tmp_path):
    names = list(dict.fromkeys([*AWKWARD_NAMES, *AT_RISK, 'The "Blues"; Ltd']))
    names.remove("12:30")  # a team list reads that as a tier
    (tmp_path / "teams.csv").write_text(
        "Team\n" + "\n".join('"{}"'.format(guarded(name).replace('"', '""')) for name in names),
        encoding="utf-8",
    )
    book = new_book(tmp_path, "--legs", 1, teams=tmp_path / "teams.csv")
    ok("deal", book, "--all", "--seed", 1)
    copy = read_back(book)
    assert {row["team"] for row in as_json("table", copy)} == set(names)
    assert_the_same(book, copy)


def test_rules_deductions_and_withdrawals_read_back(tmp_path):
    rules = ("--rule", "points-for-win=2", "--rule", "balanced-jacks=on", "--tiebreak", "wins,h2h-points")
    book = new_book(tmp_path, *rules, teams=numbered_teams(8))
    ok("deal", book, "--all", "--seed", 1)
    ok("adjust", book, "Team 1", "--points=-9", "--reason", 'Said "no"; away withdrawn')
    ok("adjust", book, "Team 1", "--points=2", "--reason", "Appeal")
    ok("withdraw", book, "Team 2", "--competition", "League", "--yes")
    copy = read_back(book)
    assert_the_same(book, copy)
    assert [c.rules for c in season_of(copy).facts.competitions.values()] == [
        c.rules for c in season_of(book).facts.competitions.values()
    ]
    ok("import", copy, exported(book, "csv"))  # a second time deducts nothing more
    assert_the_same(book, copy)
    ok("import", tmp_path / "replay.xlsx", exported(book, "csv"), "--fixtures-only")
    assert {row["points"] for row in as_json("table", tmp_path / "replay.xlsx")} == {0}


def test_lots_read_back(tmp_path):
    book = new_book(tmp_path, teams="A,B")
    play(book, "A 1-1 B", "B 1-1 A")
    ok("lots", book, "B", "A")
    assert [(row["position"], row["team"]) for row in as_json("table", read_back(book))] == [
        (1, "B"),
        (2, "A"),
    ]


def test_a_second_leg_keeps_its_shoot_out(tmp_path):
    book = new_book(tmp_path, "--template", "cup", "--legs", 2, "--rule", "neutral=none")
    ok("record", book, "1-0")
    ok("record", book, "2-0")
    ok("record", book, "KR . . . . . . . 7 KR 8 KB 9 QR")
    assert str(season_of(book).fixtures[2].result) == "1-0 aet 3-0 pens"
    assert_the_same(book, read_back(book))


def test_names_that_are_alike_read_back_but_a_slip_is_still_queried(tmp_path):
    book = new_book(tmp_path, "--template", "cup", teams="Austria,B,C,Australia,E,F,G,H")
    for _ in range(7):
        fixture = next(row for row in as_json("fixtures", book) if row["home_goals"] is None)
        ok("record", book, "0-1" if fixture["away"] == "Austria" or fixture["home"] == "Australia" else "1-0")
    assert_the_same(book, read_back(book))
    out = exported(new_book(tmp_path, teams="Everton,B,C,D", name="league.xlsx"), "csv")
    out.write_bytes(out.read_bytes().replace(b"Everton", b"Evertom", 1))
    assert "is very like Everton" in attempt("import", tmp_path / "slip.xlsx", out).err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b"-3 points", b"three off", "not a decision"), (b"-win=2", b"-wim=2", "not a rule")],
)
def test_a_spoiled_rule_or_decision_is_placed_and_nothing_is_made(tmp_path, old, new, message):
    book = new_book(tmp_path, "--rule", "points-for-win=2")
    ok("adjust", book, as_json("fixtures", book)[0]["home"], "--points=-3", "--reason", "Late")
    out = exported(book, "csv")
    out.write_bytes(out.read_bytes().replace(old, new))
    ran = attempt("import", tmp_path / "copy.xlsx", out)
    assert (ran.code, (tmp_path / "copy.xlsx").exists()) == (2, False)
    assert "row 2" in ran.err
    assert message in ran.err


def test_a_spreadsheet_makes_no_date_number_or_formula_of_any_text(tmp_path, office):
    book = new_book(tmp_path, teams="1860,=Rovers,2-1,3 May")
    ok("record", book, "2-1")
    # Commas, UTF-8 and British English, with dates and other special numbers detected.
    as_csv = {"FilterName": "Text - txt - csv (StarCalc)", "FilterOptions": "44,34,76,1,,2057,false,true"}
    office.save_again(exported(book, "csv"), tmp_path / "summary.xlsx", **as_csv)
    sheet = openpyxl.load_workbook(tmp_path / "summary.xlsx").active
    assert {cell.data_type for column in sheet["E:F"] for cell in column} == {"s"}
    assert [cell.value for cell in sheet[2][6:9]] == [None, 2, 1]
    ok("import", tmp_path / "copy.xlsx", tmp_path / "summary.xlsx")
    assert_the_same(book, tmp_path / "copy.xlsx")


def test_an_undecided_tie_names_no_team(tmp_path):
    final = rows(exported(new_book(tmp_path, "--template", "cup"), "csv"))[-1]
    assert (final["Round"], final["Home"], final["Away"]) == ("Final", "TBC", "TBC")
