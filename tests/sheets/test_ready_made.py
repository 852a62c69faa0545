"""The workbooks in `templates`, for someone with no Python."""

import re
import shutil
from io import BytesIO
from random import Random

import openpyxl
import pytest

import cardsheet
from cardsheet.actions import pipeline
from cardsheet.season.facts import Competition, Format, Kind, Team
from cardsheet.sheets.soccer import ready_made
from templates.ready_made.__main__ import without_values
from tests.support.books import (
    Sheet,
    editing,
    recalculated,
    scores,
    shown,
    shown_tables,
    stale_cells,
    true_tables,
)
from tests.support.cli import as_json, ok, refused
from tests.support.needs import ROOT
from tests.support.ooxml import assert_sound
from tests.support.summaries import pdf_pages
from tests.support.tournaments import play_out, shown_rows, true_rows, type_in, visible, worked_out

TEMPLATES = ROOT / "templates"
TYPED = {
    "league": ("league", ["Gran", "A*", None, "1860", "Sam", "Dad"]),
    "pair": ("cup", ["Gran", "Sam"]),
    "byes": ("cup", [(f"Team {number}", number % 4 or None) for number in range(11)]),
    "world-cup": ("world-cup", ["Gran", "Argentina"]),
    "2026": ("world-cup-2026", []),
}


def with_names(folder, preset, names, name="mine", source=TEMPLATES):
    book = shutil.copyfile(source / f"{preset}.xlsx", folder / f"{name}.xlsx")
    with editing(book, "Teams", "Team") as teams:
        if at := teams.columns.get("Number of teams"):
            teams.sheet.cell(teams.top, at + 1).value = len(names)
        for row, line in enumerate(names, 1):
            teams.set(
                row, **dict(zip(("Team", "Tier"), line if isinstance(line, tuple) else (line,), strict=False))
            )
    return book


def contents(file):
    book = openpyxl.load_workbook(file)
    return {sheet.title: (list(sheet.values), len(sheet.conditional_formatting)) for sheet in book.worksheets}


@pytest.mark.parametrize("preset", ["league", "cup", "world-cup", "world-cup-2026"])
def test_it_is_what_the_code_makes_today(preset):
    made = without_values(preset)
    same = contents(BytesIO(made)) == contents(TEMPLATES / f"{preset}.xlsx")
    assert same, "run python -m templates.ready_made"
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
        ([], "no number from 2 to 64"),
        (["A", "B", "a"], "Teams!A4"),
        (["A", *[None] * 63, "B"], "no number from 2 to 64"),
    ],
)
def test_a_list_that_makes_no_fixtures_is_refused(tmp_path, names, message):
    assert message in refused("sync", with_names(tmp_path, "cup", names))


def test_the_fixtures_of_copies_already_sent_out_never_change():
    teams = [Team(number, "") for number in range(1, 6)]
    league = ready_made.fixtures(Competition(1, "League"), teams[:4]).values()
    assert [(m.home, m.away) for m in league] == [(2, 3), (1, 4), (4, 2), (3, 1), (1, 2), (3, 4)]
    cup = ready_made.fixtures(Competition(1, "Cup", Format(Kind.CUP)), teams).values()
    sides = [tuple(f"{slot.source[0]}{slot.number}" for slot in m.link.slots) for m in cup]
    assert sides == [("t4", "t5"), ("t1", "w1"), ("t2", "t3"), ("w2", "w3")]


_TO_PDF = "book.storeToURL(target, (PropertyValue('FilterName', 0, 'calc_pdf_Export', 0),))"
FOUR = ["Leeds", "Everton", "Wolves", "Fulham"]
EARLIER = ROOT / "tests" / "compatibility" / "ready-made"


def begun(folder, preset, source=TEMPLATES):
    book = with_names(folder, preset, FOUR, source=source)
    with editing(book) as matches:
        matches.set(1, Cards="3 - 1")
    return book


def first_match(book):
    """As the sheet shows it, having checked that cardsheet reads the same, and writes the same."""
    live = recalculated(book)
    on_the_sheet = shown_rows(worked_out(book))[1][:4]
    for copy in (book, live):
        ok("sync", copy)
        row = as_json("fixtures", copy)[0]
        assert (row["home"], row["away"], row["home_goals"], row["away_goals"]) == on_the_sheet
    return on_the_sheet


def sort_teams(book, count):
    """From A to Z, as a spreadsheet sorts a table: with its hidden columns."""
    with editing(book, "Teams", "Team") as teams:
        lines = sorted(
            (teams.cell(row, "Team").value, teams.cell(row, "Id").value) for row in range(1, count + 1)
        )
        for row, (name, key) in enumerate(lines, 1):
            teams.set(row, Team=name, Id=key)


@pytest.mark.parametrize(
    ("preset", "sides"), [("league", ("Everton", "Wolves")), ("cup", ("Leeds", "Fulham"))]
)
def test_a_fifth_name_and_a_cleared_one_move_no_result(tmp_path, preset, sides):
    book = begun(tmp_path, preset)
    with editing(book, "Teams", "Team") as teams:
        teams.set(5, Team="Hull")
        teams.set(1 if preset == "league" else 2, Team=None)
    statuses = [row["Status"] for row in Sheet(worked_out(book)["Teams"], "Team").records()]
    assert statuses[4] == "Past the last place: no matches"
    assert "Hull has no matches" in ok("check", book).err
    assert first_match(book) == (*sides, 3, 1)
    assert any("Team " in row["home"] + row["away"] for row in as_json("fixtures", book) if row["home"])


@pytest.mark.parametrize("source", [TEMPLATES, EARLIER], ids=["today's", "earlier"])
@pytest.mark.parametrize(
    ("preset", "sides"), [("league", ("Everton", "Wolves")), ("cup", ("Leeds", "Fulham"))]
)
def test_sorting_the_teams_moves_no_result(tmp_path, preset, sides, source):
    book = begun(tmp_path, preset, source)
    with editing(book) as matches:
        matches.set(1, Cards="3-1")
    sort_teams(book, 4)
    assert first_match(book) == (*sides, 3, 1)


def test_an_earlier_world_cup_with_its_own_names_can_be_sorted(tmp_path):
    book = with_names(tmp_path, "world-cup", [], source=EARLIER)
    with editing(book, "Teams", "Team") as teams:
        names = [teams.cell(row, "Team").value for row in range(1, 33)]
        for row, name in enumerate([*names[1:], "Gran"], 1):
            teams.set(row, Team=name)
    with editing(book) as matches:
        matches.set(1, Cards="3-1")
    before = shown_rows(worked_out(book))[1][:4]
    sort_teams(book, 32)
    assert first_match(book) == before


def test_an_earlier_cup_is_still_seeded_by_tier(tmp_path):
    book = with_names(tmp_path, "cup", [("A", 2), ("B", 2), ("C", 1)], source=EARLIER)
    assert shown_rows(worked_out(book))[1][:2] == ("A", "B")
    assert [(row["home"], row["away"]) for row in as_json("fixtures", book)] == [("A", "B"), ("C", None)]


def test_the_number_of_teams_is_guarded_and_needed(tmp_path):
    book = begun(tmp_path, "league")
    with editing(book, "Teams", "Team") as teams:
        number = teams.sheet.cell(teams.top, teams.columns["Number of teams"] + 1)
        (guard,) = [
            rule for rule in teams.sheet.data_validations.dataValidation if number.coordinate in rule.sqref
        ]
        teams.sheet["Z1"] = f"={guard.formula1}"
    assert (guard.showErrorMessage, guard.errorStyle) == (True, None)  # so it stops the entry
    assert not worked_out(book)["Teams"]["Z1"].value
    with editing(book) as matches:
        matches.set(1, Cards=None)
    assert worked_out(book)["Teams"]["Z1"].value
    with editing(book, "Teams", "Team") as teams:
        teams.sheet[number.coordinate] = None
        teams.sheet.parent["Matches"]["G2"] = "3-1"
    assert f"Teams!{number.coordinate}" in refused("table", book)


@pytest.mark.parametrize("preset", ["league", "cup", "world-cup"])
def test_it_never_asks_for_cardsheet(preset):
    book = openpyxl.load_workbook(TEMPLATES / f"{preset}.xlsx")
    texts = {cell for sheet in book for row in sheet.values for cell in row if isinstance(cell, str)}
    assert [text for text in texts if re.search("cardsheet (sync|check|export)", text, re.IGNORECASE)] == []
    assert "Owner" not in Sheet(book["Teams"], "Team").columns
    assert len(book["Summary"]._charts) == 1


def test_a_completed_entry_is_queried_until_it_is_answered(tmp_path):
    book = with_names(tmp_path, "league", FOUR)
    with editing(book) as matches:
        for row, cards in enumerate([".....kr", ".....kr", ".....kr", "2-1", "2-1"], 1):
            matches.set(row, Cards=cards, Notes="ok" if row == 3 else None)
    queried = [
        row["Match"]
        for row in Sheet(worked_out(book)["Matches"], "Cards").records()
        if "auto" in str(row["Status"])
    ]
    assert queried == [2]
    assert re.findall(r"match (\d+) has just the same cards as match 1", ok("check", book).err) == ["2"]


@pytest.mark.parametrize("preset", ["league", "cup"])
def test_four_teams_print_one_page_of_each_sheet(tmp_path, office, preset):
    book, pdf = begun(tmp_path, preset), tmp_path / "printed.pdf"
    with office.open(book) as window:
        window.run(_TO_PDF, target=pdf.as_uri())
    printed = [re.findall(r"(\w+), page \d", page) for page in pdf_pages(pdf)[1:]]
    assert len(printed) == len({name for (name,) in printed}) <= 7


def test_a_name_or_cards_with_no_place_are_flagged(tmp_path):
    book = with_names(tmp_path, "world-cup", [*(f"Team {n}" for n in range(33))])
    assert any("past the last place" in str(cell.value) for cell in worked_out(book)["Teams"][1])
    book = with_names(tmp_path, "league", FOUR, "league")
    with editing(book) as matches:
        matches.set(19, Cards="1-0")
    assert (
        Sheet(worked_out(book)["Matches"], "Cards").cell(19, "Status").value
        == "there is no match in this row"
    )


def test_a_bracket_names_its_rounds(tmp_path):
    book = with_names(tmp_path, "cup", list("ABCDEFGH"))
    headers = [cell.value for cell in worked_out(book)["Bracket"][3] if cell.value and ":" not in cell.value]
    assert headers == ["Quarter-final", "Semi-final", "Final"]


@pytest.mark.parametrize("preset", ["league", "cup"])
def test_cardsheet_leaves_nothing_of_the_ready_made_workbook_behind(tmp_path, preset):
    book = begun(tmp_path, preset)
    ok("owners", book, "Gran=Leeds")
    ours = openpyxl.load_workbook(book)
    assert [row["Owner"] for row in shown(book, "Teams", "Team").records()[:2]] == ["Gran", None]
    assert "Number of teams" not in Sheet(ours["Teams"], "Team").columns
    assert not any(row.hidden for row in ours["Summary"].row_dimensions.values())
    assert (ours["Matches"].page_setup.fitToHeight, ours["Teams"].print_area) == (0, "")
    assert stale_cells(book) == []
    assert_sound(book.read_bytes())
