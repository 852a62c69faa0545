"""Results are written on the user's own sheet, as they would write them."""

import datetime as dt

import openpyxl
import pytest

import cardsheet
from tests.support.books import recalculated
from tests.support.cli import ok, refused
from tests.support.own_sheets import CARDS, TEAMS, cells, changing, in_view, league, log, matches, own


@pytest.fixture
def book(tmp_path):
    cardsheet.link(league(tmp_path / "ours.xlsx"))
    return tmp_path / "ours.xlsx"


def test_linking_says_what_it_understood_and_hides_our_sheets(tmp_path):
    said = ok("link", book := league(tmp_path / "ours.xlsx")).out
    assert 'Linked "Fixtures": 4 teams and 12 matches, 2 played' in said
    assert "round in A, date in B, home in C, home goals in D, away goals in E and away in F" in said
    assert in_view(book) == ["Fixtures", "Table"]
    cardsheet.add(book, template="cup")
    assert in_view(book) == ["Fixtures", "Table"]
    ok("link", book, "--show")
    assert {"Matches", "Table (cards)", "Bracket"} < set(in_view(book)) and "Workings" not in in_view(book)


def test_a_result_goes_in_its_row_and_their_formulas_do_the_rest(book):
    cardsheet.record(book, CARDS)
    assert cells(book, "C6:F6") == ["Cedar", 2, 1, "Ash"]
    saved = openpyxl.load_workbook(book)
    assert saved["Fixtures"]["D6"].font.bold and saved["Fixtures"]["D6"].fill.fgColor.rgb.endswith("FFF2CC")
    assert len(saved["Table"]._charts) == 1
    assert cells(recalculated(book), "B2:B5", "Table", values=True) == [3, 0, 4, 1]


def test_only_the_formulas_that_depend_on_a_score_lose_their_saved_values(tmp_path):
    with changing(book := league(tmp_path / "ours.xlsx"), "Table") as table:
        table["F1"] = "=Fixtures!C4"
    cardsheet.link(book := recalculated(book))
    assert cells(book, "B2", "Table", values=True) == 3
    cardsheet.record(book, CARDS)
    assert [cells(book, cell, "Table", values=True) for cell in ("B2", "F1")] == [None, "Ash"]


def test_undo_corrections_and_backups_cover_their_cells(book):
    cardsheet.record(book, CARDS)
    cardsheet.record(book, "0-5", match=3, replace=True)
    assert cells(book, "D6:E6") == [0, 5]
    cardsheet.undo(book)
    assert cells(book, "D6:E6") == [2, 1]
    cardsheet.clear(book, match=1)
    cardsheet.undo(book, step=cardsheet.changes(book)[1].step)
    assert cells(book, "D4:E6") == [None, None, 1, 1, None, None]
    cardsheet.restore(book, 2)
    assert cells(book, "D6:E6") == [2, 1] and cardsheet.check(book) == []


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("{}-{}", "2-1"),
        ("{} : {}", "2 : 1"),
        ("{}–{}", "2–1"),
        ("0{}:0{}", "02:01"),
        ("{}:{} (0:0)", "2:1 (1:0)"),
        (dt.time, dt.time(2, 1)),
    ],
)
def test_a_score_is_spelled_as_theirs_are(tmp_path, theirs, ours):
    spell = theirs.format if isinstance(theirs, str) else theirs
    rows = [(home, "v" if x is None else spell(x, y), away) for _, _, home, away, x, y in matches()]
    cardsheet.link(book := own(tmp_path / "ours.xlsx", [("Home", "Score", "Away"), *rows]))
    cardsheet.record(book, CARDS)
    assert cells(book, "B4") == ours and str(cardsheet.fixtures(book)[2].cards) == CARDS
    cardsheet.undo(book)
    assert cells(book, "B4") == "v"


@pytest.mark.parametrize(
    ("header", "line", "area"),
    [
        (("Heim", "Ergebnis", None, None, "Gast"), lambda h, a: (h, None, ":", None, a), "B2:D2"),
        (("Heim", "Gast", "Ergebnis"), lambda h, a: (h, a, None, ":"), "C2:E2"),
        (("Home", "G", "Away", "G"), lambda h, a: (h, None, a), "B2:D2"),
        ((), lambda h, a: (h, None, "-", None, a), "B2:D2"),
    ],
)
def test_a_season_that_has_not_begun(tmp_path, header, line, area):
    book = own(tmp_path / "ours.xlsx", [header, *(line(home, away) for _, _, home, away, _, _ in matches())])
    cardsheet.link(book)
    cardsheet.record_all(book, [CARDS])
    cardsheet.record(book, "3-3")
    assert cells(book, area)[::2] == [2, 1] and cardsheet.check(book) == []


def test_with_nowhere_for_a_result_it_asks(tmp_path):
    book = own(tmp_path / "ours.xlsx", [("Home", "Away"), *((h, a) for _, _, h, a, _, _ in matches())])
    before = book.read_bytes()
    assert "--column score=C" in refused("link", book) and book.read_bytes() == before
    ok("link", book, "--column", "score=C")
    cardsheet.record(book, "3-0")
    assert cells(book, "C2") == "3-0"


def test_cards_half_time_penalties_and_the_date(tmp_path):
    header = ("Round", "Date", "Home", "Away", "HG", "AG", "HT", "Pens", "Cards")
    ties = [("Semi-final", None, "Ash", "Birch"), ("Semi-final", None, "Cedar", "Dale")]
    book = own(
        tmp_path / "ours.xlsx",
        [header, *ties, ("Final", None, "Winner of semi-final 1", "Winner of semi-final 2")],
    )
    cardsheet.link(book)
    began = dt.date.today()
    cardsheet.record_all(book, [CARDS, "1-1 aet 3-4 pens"])
    assert cells(book, "E2:I3") == [2, 1, "1-0", None, CARDS, 1, 1, None, "3-4", None]
    assert began <= cells(book, "B2").date() <= dt.date.today()
    assert "Ash 1-0 Dale" in cardsheet.record(book, "1-0").description and cells(book, "E4:F4") == [1, 0]
    cardsheet.undo(book)
    cardsheet.undo(book)
    assert cells(book, "B2") is None and set(cells(book, "E2:I4")) == {None}


def test_a_grid(tmp_path):
    rows = [
        ("Home \\ Away", *TEAMS),
        ("Ash", "X", "2:0"),
        ("Birch", None, "X"),
        ("Cedar", None, None, "X", "1:1"),
        ("Dale",),
    ]
    book = own(tmp_path / "ours.xlsx", rows)
    assert "It is a grid" in ok("link", book).out
    cardsheet.record(book, CARDS, home="Dale", away="Birch")
    assert cells(book, "C5") == "2:1"
    with changing(book) as sheet:
        sheet["B3"] = "0:4"
    assert cardsheet.table(book)[0].points == 6


def test_two_halves_side_by_side(tmp_path):
    halves = [(h, a, None if x is None else f"{x}-{y}") for _, _, h, a, x, y in matches()]
    rows = [(*first, None, *second) for first, second in zip(halves[:6], halves[6:], strict=True)]
    cardsheet.link(book := own(tmp_path / "ours.xlsx", [("Home", "Away", "Score", None) * 2, *rows]))
    cardsheet.record(book, "4-4", home="Birch", away="Ash")
    assert cells(book, "A2:G2") == ["Ash", "Birch", "2-0", None, "Birch", "Ash", "4-4"]


def test_a_log_of_results_gains_a_row_for_each(tmp_path):
    cardsheet.link(book := log(tmp_path / "ours.xlsx"), fill=True)
    cardsheet.record(book, CARDS, home="Birch", away="Ash")
    assert cells(book, "B6:F6") == ["Birch", "Ash", 2, 1, "=D6+E6"]
    assert openpyxl.load_workbook(book)["Fixtures"].tables["Results"].ref == "A1:F6"
    cardsheet.undo(book)
    assert set(cells(book, "A6:E6")) == {None} and len(cardsheet.fixtures(book)) == 12


def test_a_formula_is_never_written_over(tmp_path):
    with changing(book := league(tmp_path / "ours.xlsx")) as sheet:
        sheet["D6"], sheet["E6"] = '=IF(H6="","",H6)', '=IF(I6="","",I6)'
    assert "Fixtures!D6: home goals comes from a formula in 1 cell" in ok("link", book).err
    assert "Fixtures!D6 has a formula" in " ".join(cardsheet.record(book, CARDS).notes)
    cardsheet.sync(book)
    assert cells(book, "D6") == '=IF(H6="","",H6)' and cardsheet.fixtures(book)[2].home_goals == 2


def test_results_that_were_recorded_before_it_was_linked_are_written(tmp_path):
    cardsheet.import_fixtures(book := league(tmp_path / "ours.xlsx"), book)
    cardsheet.record(book, CARDS)
    cardsheet.link(book)
    assert cells(book, "D6:E6") == [2, 1] and in_view(book) == ["Fixtures", "Table"]


def test_a_result_waits_in_the_queue_while_the_workbook_is_open(book):
    (lock := book.with_name("~$ours.xlsx")).touch()
    assert cardsheet.record(book, CARDS).queued and cells(book, "D6") is None
    with pytest.raises(cardsheet.CardsheetError, match="Close it first"):
        cardsheet.link(book)
    lock.unlink()
    cardsheet.sync(book)
    assert cells(book, "D6:E6") == [2, 1]


@pytest.mark.parametrize("program", ["office", "excel"])
def test_in_an_open_window(book, program, request):
    with request.getfixturevalue(program).open(book) as window:
        window.type("Fixtures", "D6", "0")
        window.type("Fixtures", "E6", "3")
        assert "Dale 2-1 Birch" in cardsheet.record(book, CARDS).description
        assert [window.value("Fixtures", cell) for cell in ("D7", "E7")] == [2, 1]
        if program == "office":
            assert window.value("Table", "B2") == 6


def test_the_link_can_be_removed(book):
    ok("link", book, "--remove")
    cardsheet.record(book, CARDS)
    assert cells(book, "D6") is None and "Matches" in in_view(book)
    assert "has no linked sheet" in refused("link", book, "--remove")


@pytest.mark.parametrize(
    "under", [["Bob owes 5 pounds"], ["Total", None, None, "=SUM(D2:D5)", "=SUM(E2:E5)"]]
)
def test_a_new_row_never_goes_over_a_note_or_a_total(tmp_path, under):
    with changing(book := log(tmp_path / "ours.xlsx")) as sheet:
        sheet.append(under)
    cardsheet.link(book, fill=True)
    assert "there is no room" in cardsheet.record(book, "7-1").problems[0]
    assert cells(book, "A6:B6") == [under[0], None]


def test_half_a_score_is_not_hidden_in_a_merged_cell_and_a_postponement_comes_back(tmp_path):
    with changing(book := league(tmp_path / "ours.xlsx")) as sheet:
        sheet["D6"], sheet["D7"], sheet["E7"] = "postponed", "P", "P"
        sheet.merge_cells("D6:E6")
    cardsheet.link(book)
    assert "Fixtures!E6: this cell is merged" in cardsheet.record(book, "3-1").problems[0]
    cardsheet.record(book, "1-0")
    cardsheet.undo(book)
    assert cells(book, "D6:E7") == ["postponed", None, "P", "P"]
