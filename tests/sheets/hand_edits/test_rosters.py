"""Teams that are added or renamed by hand."""

import openpyxl
import pytest

from tests.sheets.hand_edits.edited import PLAYED, still_works, two_played
from tests.support.books import (
    editing,
    new_book,
    order,
    play,
    shown,
    stale_cells,
)
from tests.support.cli import as_json, ok, refused


@pytest.fixture
def book(tmp_path):
    return two_played(tmp_path)


@pytest.mark.parametrize("sheets", [["Teams"], ["Matches"], ["Teams", "Matches"]])
def test_a_renamed_team_keeps_its_results(book, sheets):
    ok("adjust", book, "Leeds", "--points=-1")
    before = [name.replace("Leeds", "1860") for name in order(book)]
    values = openpyxl.load_workbook(book, data_only=True)
    with editing(book) as matches:
        for name in sheets:
            for cell in (cell for row in values[name] for cell in row if cell.value == "Leeds"):
                matches.sheet.parent[name][cell.coordinate] = 1860
    assert "Leeds is now called 1860" in ok("sync", book).out
    assert order(book) == before
    names = {row[side] for row in shown(book).records() for side in ("Home", "Away")}
    assert names == {row["Team"] for row in shown(book, "Teams", "Team").records()} == set(before)
    still_works(book)


def test_a_team_renamed_to_anothers_name_is_a_problem(book):
    before = order(book)
    with editing(book, "Teams", "Team") as teams:
        teams.set(1, Team="wolves")
    assert "Teams!A2" in ok("sync", book).err
    assert order(book) == before


def test_a_team_and_a_match_added_by_hand(book):
    with editing(book, "Teams", "Team") as teams:
        teams.set(5, Team="Hull")
        teams.sheet.delete_rows(2)
    with editing(book) as matches:
        matches.set(13, Home="hull", Away="Leeds", Cards="7-0")
    assert "Leeds is back" in ok("sync", book).err
    assert order(book)[0] == "Hull"
    still_works(book, PLAYED | {13: (7, 0)})
    assert openpyxl.load_workbook(book)["Matches"].tables["cardsheet_matches"].ref.endswith("14")
    assert stale_cells(book) == []


def test_more_teams_than_a_workbook_holds(book):
    with editing(book, "Teams", "Team") as teams:
        for row in range(5, 1001):
            teams.set(row, Team=f"Team {row}")
    assert "1,000 teams, and a workbook holds 999" in refused("sync", book)


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        (["Grandad", "Dad", "Mum", "Ann"], ("Grandad", "Dad")),
        (["Sam", "Dad", "Mum", "Ann"], ("Sam", "Dad")),
        (["Sam", "Mum", "Nan", "Ann"], ("Sam", "Mum")),
        (["Ann", "Dad", "Mum", "Sam"], ("Dad", "Sam")),  # sorted, leaving the hidden ids behind
        (["Gran", "Dad", "Sam", "Mum", "Ann"], ("Dad", "Sam")),  # a cell inserted at the top
    ],
)
def test_names_handed_on_from_one_team_to_another(tmp_path, typed, result):
    book = new_book(tmp_path, teams="Dad,Sam,Mum,Ann")
    play(book, "Dad 5-0 Sam")
    ok("adjust", book, "Dad", "--points=-1")
    with editing(book, "Teams", "Team") as teams:
        for row, name in enumerate(typed, 1):
            teams.set(row, Team=name)
    for _ in range(2):
        played = [row for row in as_json("fixtures", book) if row["home_goals"] == 5]
        assert [(row["home"], row["away"]) for row in played] == [result]
        assert (order(book)[0], as_json("table", book)[0]["points"]) == (result[0], 2)
        warned = [line.partition(".")[0] for line in ok("sync", book).err.splitlines()]
        assert warned == (["Gran has no matches"] if len(typed) > 4 else [])


def test_a_handed_on_name_typed_into_a_new_row_means_its_new_owner(book):
    with editing(book, "Teams", "Team") as teams:
        teams.set(1, Team="Hull")
        teams.set(2, Team="Leeds")
    with editing(book) as matches:
        matches.set(13, Home="Leeds", Away="Wolves", Cards="7-0")
    ok("sync", book)
    assert as_json("fixtures", book)[-1]["home"] == "Leeds"
