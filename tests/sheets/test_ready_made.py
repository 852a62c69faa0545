"""The workbooks in `templates`, for someone with no Python."""

import runpy
import shutil
from io import BytesIO
from random import Random

import openpyxl
import pytest

import cardsheet
from cardsheet.actions import pipeline
from cardsheet.season.facts import Competition, Format, Kind, Team
from cardsheet.sheets.ready_made import plan
from tests.support.books import Sheet, editing, scores, shown_tables, stale_cells, true_tables
from tests.support.cli import as_json, ok, refused
from tests.support.needs import ROOT
from tests.support.ooxml import assert_sound
from tests.support.tournaments import play_out, shown_rows, true_rows, type_in, visible, worked_out

TEMPLATES = ROOT / "templates"
TYPED = {
    "league": ("league", ["Gran", "A*", None, "1860", "Sam", "Dad"]),
    "pair": ("cup", ["Gran", "Sam"]),
    "byes": ("cup", [(f"Team {number}", number % 4 or None) for number in range(11)]),
    "world-cup": ("world-cup", ["Gran", "Argentina"]),
}


def with_names(folder, preset, names, name="mine"):
    book = shutil.copyfile(TEMPLATES / f"{preset}.xlsx", folder / f"{name}.xlsx")
    with editing(book, "Teams", "Team") as teams:
        for row, line in enumerate(names, 1):
            teams.set(
                row, **dict(zip(("Team", "Tier"), line if isinstance(line, tuple) else (line,), strict=False))
            )
    return book


def contents(file):
    book = openpyxl.load_workbook(file)
    return {sheet.title: (list(sheet.values), len(sheet.conditional_formatting)) for sheet in book.worksheets}


@pytest.mark.parametrize("preset", ["league", "cup", "world-cup"])
def test_it_is_what_the_code_makes_today(preset):
    made = runpy.run_path(str(TEMPLATES / "make.py"))["without_values"](preset)
    same = contents(BytesIO(made)) == contents(TEMPLATES / f"{preset}.xlsx")
    assert same, "run python templates/make.py"
    assert_sound((TEMPLATES / f"{preset}.xlsx").read_bytes())


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder, seasons = tmp_path_factory.mktemp("ready-made"), {}
    for name, (preset, names) in TYPED.items():
        book = with_names(folder, preset, names, name)
        before = pipeline.read(book).season
        seasons[name] = play_out(before, Random(name))
        type_in(book, before, seasons[name])
    for name in ("league", "byes"):
        assert not ok("sync", shutil.copy(folder / f"{name}.xlsx", folder / f"{name} synced.xlsx")).err
    return folder, seasons, {book.name: worked_out(book) for book in folder.glob("*.xlsx")}


@pytest.mark.parametrize("name", TYPED)
def test_names_and_cards_are_all_that_it_needs(played, name):
    folder, seasons, fresh = played
    live, (_, champion) = fresh[f"{name}.xlsx"], seasons[name].champions[-1]
    assert live.sheetnames[0] == "Start"
    assert shown_rows(live) == true_rows(seasons[name])
    assert live["Summary"]["C4"].value.startswith(f"{champion.name} won")
    assert live["Summary"]["B4"].value == "{0} of {0}".format(len(seasons[name].fixtures))
    if name == "league":
        assert shown_tables(folder / "recalculated" / "league.xlsx") == true_tables(folder / "league.xlsx")
        grid, stored = (visible(fresh[file]["Results"]) for file in ("league.xlsx", "league synced.xlsx"))
        assert stored.items() <= grid.items()
    else:
        assert live["Bracket"]["B2"].value == f"Won by {champion.name}"
    assert not [
        value
        for sheet in live
        for value in visible(sheet).values()
        if str(value).startswith("#") and sheet.sheet_state == "visible"
    ]
    # As LibreOffice saved it, with the values that its formulas showed.
    assert true_rows(pipeline.read(folder / "recalculated" / f"{name}.xlsx").season) == true_rows(
        seasons[name]
    )


@pytest.mark.parametrize("name", ["league", "byes"])
def test_cardsheet_makes_an_ordinary_workbook_of_it(played, name):
    folder, seasons, fresh = played
    book = folder / f"{name} synced.xlsx"
    assert stale_cells(book) == []
    numbers = [row["Match"] for row in Sheet(fresh[book.name]["Matches"], "Cards").records() if row["Match"]]
    assert numbers == sorted(seasons[name].facts.matches)
    assert ok("check", book).out.startswith("No problems")


def test_a_part_played_cup_goes_on_in_cardsheet(tmp_path):
    book = with_names(tmp_path, "cup", ["A", "B", "C"])
    with editing(book) as matches:
        matches.set(1, Cards="1-1 aet 3-4 pens")
    assert cardsheet.record(book, "2-0")
    assert [(row["home"], row["away"]) for row in as_json("fixtures", book)] == [("B", "C"), ("A", "C")]
    ok("undo", book)
    assert scores(book) == {1: (1, 1)}


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([], "Type the teams' names"),
        (["A", "B", "a"], "Teams!A4"),
        (["A", *[None] * 63, "B"], "up to 64 names"),
    ],
)
def test_a_list_that_makes_no_fixtures_is_refused(tmp_path, names, message):
    assert message in refused("sync", with_names(tmp_path, "cup", names))


def test_the_fixtures_of_copies_already_sent_out_never_change():
    teams = [Team(number, "") for number in range(1, 6)]
    league = plan.fixtures(Competition(1, "League"), teams[:4]).values()
    assert [(m.home, m.away) for m in league] == [(2, 3), (1, 4), (4, 2), (3, 1), (1, 2), (3, 4)]
    cup = plan.fixtures(Competition(1, "Cup", Format(Kind.CUP)), teams).values()
    sides = [tuple(f"{slot.source[0]}{slot.number}" for slot in m.link.slots) for m in cup]
    assert sides == [("t4", "t5"), ("t1", "w1"), ("t2", "t3"), ("w2", "w3")]
