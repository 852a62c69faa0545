"""Results, rules and decisions that are typed on the sheets."""

import datetime as dt

import openpyxl
import pytest

from tests.sheets.hand_edits.edited import PLAYED, still_works, two_played
from tests.support.books import (
    editing,
    scores,
    shown,
    stale_cells,
)
from tests.support.cli import as_json, attempt, ok, refused
from tests.support.packages import through_libreoffice


@pytest.fixture
def book(tmp_path):
    return two_played(tmp_path)


def test_cards_typed_in_are_taken_in_and_reported(book):
    with editing(book) as matches:
        matches.set(1, Cards=None)
        matches.set(2, Cards="1-2")
        matches.set(3, Cards="two of hearts .....")
    out = ok("sync", book).out
    assert "cleared (it was KH . . . . .)" in out
    assert "(it was 0-2)" in out
    assert "Match 3:" in out
    assert ok("sync", book).out == "season.xlsx is up to date.\n"
    still_works(book, {2: (1, 2), 3: (2, 0)})


def test_a_sync_with_nothing_to_do_leaves_the_file_alone(book):
    before = book.read_bytes()
    ok("sync", book)
    assert book.read_bytes() == before


def test_goals_typed_into_an_empty_row_become_its_result(book):
    with editing(book) as matches:
        matches.set(3, Home_goals=4, Away_goals="0")
        matches.set(1, Home_goals=1)
    ok("sync", book)
    assert shown(book).cell(3, "Cards").value == "4-0"
    assert openpyxl.load_workbook(book)["Matches"]["H4"].data_type == "f"
    still_works(book, PLAYED | {3: (4, 0)})


def test_goals_that_disagree_with_the_cards_are_reported_and_kept(book):
    with editing(book) as matches:
        matches.set(1, Home_goals=3)
    checked = attempt("check", book)
    assert checked.code == 2
    assert "Matches!H2" in checked.out
    assert "Cards gives 1-0, but the goals typed here say 3-0" in checked.out
    ok("record", book, "1-1")
    ok("sync", book)
    assert (shown(book).cell(1, "Home goals").value, shown(book).cell(1, "Cards").value) == (
        3,
        "KH . . . . .",
    )
    assert scores(book) == {2: (0, 2), 3: (1, 1)}
    ok("record", book, "2-2", "--match", 1, "--replace")
    assert scores(book)[1] == (2, 2)
    ok("undo", book)
    assert "say 3-0" in attempt("check", book).out


def test_check_lists_every_problem_and_none_blocks_the_other_rows(book):
    with editing(book) as matches:
        matches.set(3, Cards="2D 1H")
        matches.set(4, Cards=dt.datetime(2026, 2, 1))
        matches.set(5, Home="Evertn")
        matches.set(6, Venue="Wembley")
        matches.set(7, Home_goals=2)
        matches.set(8, Home_goals="two", Away_goals=1)
        matches.set(9, Handicap="lots")
        matches.set(10, Competition="Leauge")
        matches.set(13, Match=1, Competition="League", Home="Leeds", Away="Wolves", Cards="9-9")

    def entered():
        return [list(row[:7]) for row in openpyxl.load_workbook(book)["Matches"].values][1:]

    typed = entered()
    listed = attempt("check", book).out
    cells = [line.split()[0].rstrip(":") for line in listed.splitlines() if line.startswith("Matches!")]
    assert cells == [f"Matches!{cell}" for cell in ("G4", "G5", "E6", "K7", "H8", "H9", "L10", "B11", "A14")]
    assert "turned into a date" in listed
    assert "Did you mean Everton?" in listed
    assert "Match 11:" in ok("record", book, "1-1").out
    typed[10][6] = "1-1"
    assert entered() == typed
    assert attempt("check", book).out == listed
    assert stale_cells(book) == []


def test_a_typed_rule_that_would_alter_results_waits_for_a_yes(book):
    ok("record", book, "MR.....")
    with editing(book, "Competitions", "Win") as competitions:
        competitions.set(1, House_rules="balanced-jacks = on")
    assert "Competitions!I2" in ok("record", book, "0-0").err
    assert scores(book)[3] == (1, 0)
    assert "match 3," in refused("sync", book)
    ok("sync", book, "--yes")
    still_works(book, PLAYED | {3: (0, 0), 4: (0, 0)})


def test_a_typed_rule_that_alters_nothing_just_applies(book):
    with editing(book, "Competitions", "Win") as competitions:
        competitions.set(1, Win=2, Competition="Premier", Down="many")
    assert (as_json("table", book)[0]["points"], as_json("table", book)[0]["competition"]) == (2, "Premier")
    assert "Competitions!G2" in ok("sync", book).err
    assert shown(book).cell(1, "Competition").value == "Premier"


def test_every_edit_that_changes_a_result_or_a_fixture_is_told(book):
    ok("record", book, "AH.....")
    fourth = as_json("fixtures", book)[3]
    with editing(book) as matches:
        matches.set(3, Venue="neutral")
        matches.set(4, Home=fourth["away"], Away=fourth["home"])
        matches.sheet.delete_rows(2)
    told = ok("sync", book).out.splitlines()
    assert told[0].startswith("Match 3:") and told[0].endswith("(it was 1-0).")
    assert told[1].endswith(f"(it was {fourth['home']} v {fourth['away']}).")
    assert told[2].startswith("Match 1: its row is gone")
    assert len(ok("sync", book).out.splitlines()) == 1


def test_goals_given_by_the_users_own_formulas_are_a_result(book, tmp_path):
    with editing(book) as matches:
        matches.set(3, Home_goals="=1+1", Away_goals="=0+1")
    book.write_bytes(through_libreoffice(book.read_bytes(), tmp_path))
    still_works(book, PLAYED | {3: (2, 1)})
    assert stale_cells(book) == []


def test_a_deduction_in_the_wrong_table_is_a_problem(book):
    ok("add", book, "--teams", "Hull,York", "--name", "North")
    with editing(book, "Decisions", "Points") as decisions:
        decisions.set(1, Competition="North", Team="Leeds", Points=-9)
    assert "Decisions!B2: Leeds has no place" in attempt("check", book).out
