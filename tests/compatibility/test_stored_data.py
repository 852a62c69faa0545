"""Workbooks written by each released format open whole, and can be played on.

The files in the `format-` folders are never made again. Beside each is what the release that wrote it
said it held.
"""

import json
import shutil
from pathlib import Path

import msgspec
import openpyxl
import pytest

from cardsheet.season import facts
from tests.support.books import editing, scores, shown, stale_cells
from tests.support.cli import as_json, attempt, ok, refused
from tests.support.ooxml import assert_sound

FORMAT_1 = Path(__file__).parent / "format-1"
FORMAT_2 = Path(__file__).parent / "format-2"
FORMAT_3 = Path(__file__).parent / "format-3"
SOCCER = ["league", "cup", "world-cup", "pyramid"]


def opened(tmp_path, template, folder=FORMAT_1):
    for file in folder.glob(f"{template}.xlsx*"):
        shutil.copyfile(file, tmp_path / file.name)
    return tmp_path / f"{template}.xlsx"


def as_before(now, then):
    """`now` without any keys that have been added since."""
    if isinstance(then, dict):
        return {key: as_before(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_before(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_whole(book, folder=FORMAT_1):
    for command, then in json.loads((folder / f"{book.stem}.json").read_text(encoding="utf-8")).items():
        assert as_before(as_json(*command.split(), book), then) == then, command


@pytest.mark.parametrize("template", [*SOCCER, "poker-night"])
def test_it_opens_whole_and_stays_whole(tmp_path, template):
    book = opened(tmp_path, template)
    assert_whole(book)
    assert attempt("check", book).code == 0
    ok("sync", book)
    assert_whole(book)
    assert_sound(book.read_bytes())


@pytest.mark.parametrize("name", ["family", "closed", "poker-night"])
def test_format_2_opens_whole_and_can_be_undone(tmp_path, name):
    book = opened(tmp_path, name, FORMAT_2)
    assert attempt("check", book).code == 0
    ok("sync", book)
    assert_whole(book, FORMAT_2)
    assert "Undid" in ok("undo", book).out


# `queued.xlsx` is a league of A, B, C and D. A lost 3 points, Jo joined, and A beat B 2-1. Then, with the
# workbook open elsewhere, C beat D 1-0 and drew 4-4 with Jo, and the draw was undone.
def test_format_2_keeps_its_history_and_its_queue(tmp_path):
    book = opened(tmp_path, "queued", FORMAT_2)
    assert_whole(book, FORMAT_2)
    listed = as_json("changes", book)
    assert [row["what"].partition(", ")[2] for row in listed[:2]] == ["C 1-0 D", "A 2-1 B"]
    for row in listed[2:]:
        ok("undo", book, "--step", row["step"])
    assert {row["team"]: row["points"] for row in as_json("table", book)} == {"A": 3, "C": 3, "B": 0, "D": 0}
    assert format_of(book) == "3" and stale_cells(book) == []


# `upsets.xlsx` is a cup of seeds A to P, with no neutral ties, in which the worse seed won every first-round
# tie. That release put P, M, O and N at home next, against better seeds. P beat I; M's win over L is typed on
# the sheet, O's over J is in the queue, and N have yet to play K.
def test_ties_that_were_played_with_the_worse_seed_at_home_keep_their_sides(tmp_path):
    book = opened(tmp_path, "upsets", FORMAT_2)
    for _ in range(2):
        rows = [(row["home"], row["home_goals"], row["away"]) for row in as_json("fixtures", book)[8:14]]
        assert rows == [
            ("P", 2, "I"),
            ("M", 3, "L"),
            ("O", 4, "J"),
            ("K", None, "N"),
            ("M", None, "P"),
            ("O", None, None),
        ]
        ok("sync", book)
        assert "No problems" in ok("check", book).out
    assert stale_cells(book) == []


# In `mended.xlsx`, D left with its results kept and a deduction was undone. The queue has Jo's joining, a
# result of Jo's, and the undoing of both. Its poker night has a gap that two of three players share.
def test_format_3_opens_whole_and_can_be_put_back(tmp_path):
    book = opened(tmp_path, "mended", FORMAT_3)
    ok("sync", book)
    assert_whole(book, FORMAT_3)
    assert ["Jo joined" in ok("redo", book).out, "Jo 2-0" in ok("redo", book).out] == [True, True]
    assert "-3 points for A" in ok("redo", book).out


@pytest.mark.parametrize("template", SOCCER)
def test_a_season_can_go_on_or_be_undone(tmp_path, template):
    book = opened(tmp_path, template)
    before = scores(book)
    ok("record", book, "9-0")
    assert list(dict(scores(book).items() - before.items()).values()) == [(9, 0)]
    ok("deal", book, "--all", "--seed", 1)
    assert scores(book).items() > before.items()
    ok("next-season", book, tmp_path / "next.xlsx")
    while attempt("undo", book).code == 0:
        pass
    assert scores(book) == {}


def test_a_poker_night_can_go_on_or_be_undone(tmp_path):
    book = opened(tmp_path, "poker-night")
    ok("poker", "night", book, "--players", "Ann,Bob", "--rule", "money=totals", "--rule", "overtime=off")
    assert "Ann" in ok("poker", "record", book, "Ann: 6A 23 K9 78, in 11; Bob: 45, in 1, folded").out
    assert [hand["winners"] for hand in as_json("poker", "hands", book)] == [["Ann"]]
    for _ in range(3):
        ok("undo", book)
    assert as_json("poker", "hands", book) == []


@pytest.mark.parametrize("template", ["league", "pyramid", "poker-night"])
def test_its_formulas_are_true_after_a_change(tmp_path, template):
    book = opened(tmp_path, template)
    ok("undo", book)
    assert stale_cells(book) == []


def test_what_a_stored_record_means_by_leaving_a_field_out():
    competition = msgspec.json.decode('{"id": 1, "name": "League"}', type=facts.Competition)
    rules, format, house = competition.rules, competition.format, competition.rules.house
    assert (rules.points_for_win, rules.points_for_draw, rules.up, rules.down, rules.away_goals) == (
        3,
        1,
        0,
        0,
        False,
    )
    assert rules.tiebreak == ("difference", "goals", "h2h-points", "h2h-difference", "h2h-goals")
    assert msgspec.structs.astuple(house) == ("no-goal", "listed", "off", "off", "off")
    assert (format.kind, format.legs, format.final_legs, format.draw, format.neutral) == (
        "league",
        1,
        1,
        "seeded",
        0,
    )
    link = msgspec.json.decode('{"tie": 1, "round": 1}', type=facts.Link)
    assert (link.leg, link.drawn, link.neutral) == ("only", True, False)


def format_of(book):
    return shown(book, "_cardsheet", "format").sheet["B2"].value


def test_reading_leaves_format_1_and_the_first_change_makes_format_3(tmp_path):
    book = opened(tmp_path, "cup")
    ok("fixtures", book)
    assert format_of(book) == "1"
    ok("sync", book)
    assert format_of(book) == "3"


def test_a_sync_gives_it_todays_sheets_and_leaves_its_owners_choices(tmp_path):
    book = opened(tmp_path, "pyramid")
    with editing(book) as matches:
        matches.set(1, Notes="What a game")
        matches.sheet.column_dimensions["G"].width = 50
        matches.sheet.page_margins.left, matches.sheet.page_setup.orientation = 1, "portrait"
    ok("sync", book)
    workbook = openpyxl.load_workbook(book)
    sheet = workbook["Matches"]
    assert (sheet["E2"].data_type, sheet["E2"].number_format, sheet["N2"].value) == (
        "f",
        "General",
        "What a game",
    )
    assert [sheet.column_dimensions[letter].width for letter in "GH"] == [50, 7.5]
    assert sheet.page_setup.orientation == "portrait"
    assert "◀ next to play" in [row["Status"] for row in shown(book).records()]
    assert "Results" in workbook.sheetnames
    assert workbook["Bracket"]["B1"].value == "Cup"
    before = book.read_bytes()
    ok("sync", book)
    assert book.read_bytes() == before


# Format 1 made `favour-stronger.xlsx`: a cup of Leeds and Hull (tier 1), York and Bath (tier 3), under
# favour-stronger=jokers. Match 1 was recorded as "XH......", then replaced by "XA XA ......". Match 2,
# "XH KH .....", and a place in the final with it, is still in the queue.
def test_results_by_the_old_favour_stronger_stand_and_are_named_once(tmp_path):
    book = opened(tmp_path, "favour-stronger")
    assert_whole(book)
    assert attempt("check", book).code == 0
    told = ok("sync", book).err
    assert "shoot-outs only" in told and "match 1 (" in told and "match 2 (" in told
    assert not ok("sync", book).err
    assert_whole(book)
    ok("undo", book)
    ok("undo", book)
    assert scores(book) == {1: (1, 0)}
    ok("undo", book)
    assert "extra time" in refused("record", book, "XH......")


def test_a_result_by_the_old_favour_stronger_is_rescored_when_asked(tmp_path):
    book = opened(tmp_path, "favour-stronger")
    assert scores(book)[2] == (2, 0)
    ok("record", book, "XH KH .....", "--match", 2, "--replace")
    assert scores(book) == {1: (2, 0), 2: (1, 0)}
    ok("undo", book)
    assert scores(book) == {1: (2, 0), 2: (2, 0)}
