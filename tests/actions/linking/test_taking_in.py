"""What the user changes on their own sheet."""

import datetime as dt

import pytest

import cardsheet
from tests.support.books import editing, recalculated
from tests.support.cli import ok, refused
from tests.support.own_sheets import CARDS, TEAMS, cells, changing, league, matches, own


@pytest.fixture
def book(tmp_path):
    cardsheet.link(book := league(tmp_path / "ours.xlsx"))
    cardsheet.record(book, CARDS)
    return book


def played(book):
    return [
        f"{m.home} {m.home_goals}-{m.away_goals} {m.away}"
        for m in cardsheet.fixtures(book)
        if m.home_goals is not None
    ]


SO_FAR = ["Ash 2-0 Birch", "Cedar 1-1 Dale", "Cedar 2-1 Ash"]


def test_a_score_that_is_typed_changed_or_cleared(book):
    with changing(book) as sheet:
        sheet["D4"], sheet["D5"], sheet["E5"], sheet["D9"], sheet["E9"] = 3, None, None, 0, 0
    assert played(book) == ["Ash 3-0 Birch", "Cedar 2-1 Ash", "Birch 0-0 Cedar"]
    said = ok("sync", book).out
    assert "Match 1, Ash 3-0 Birch, which was 2-0" in said and cardsheet.fixtures(book)[2].cards == CARDS
    assert "Match" not in ok("sync", book).out


def test_cards_that_a_typed_score_overruled_can_be_had_back(book):
    with changing(book) as sheet:
        sheet["D6"] = 9
    cardsheet.sync(book)
    cardsheet.undo(book)
    assert cardsheet.fixtures(book)[2].cards == CARDS and cells(book, "D6") == 2


def test_sorting_inserting_moving_and_renaming_change_nothing(book):
    with changing(book) as sheet:
        rows = sorted(
            sheet.iter_rows(min_row=4, values_only=True), key=lambda row: (row[2], row[5]), reverse=True
        )
        for number, row in enumerate(rows, 4):
            for column, value in enumerate(row, 1):
                sheet.cell(number, column).value = value
        sheet.insert_rows(1, 2)
        sheet.insert_cols(3)
        sheet["C5"], sheet["A5"] = "Pitch", "Matchday"
        sheet.title = "2026"
    assert cardsheet.record(book, "5-4").notes == ()
    assert cells(book, "D7:G7", "2026") == ["Dale", 5, 4, "Birch"]
    assert played(book) == [*SO_FAR, "Dale 5-4 Birch"] and cardsheet.check(book) == []


def test_teams_that_meet_twice_at_one_ground_keep_their_own_results_through_a_sort(tmp_path):
    rows = [("Round", "Home", "Away", "Score"), (1, "Ash", "Birch"), (2, "Ash", "Birch"), (3, "Birch", "Ash")]
    cardsheet.link(book := own(tmp_path / "ours.xlsx", rows))
    with changing(book) as sheet:
        sheet["A2"], sheet["A3"] = 2, 1
    cardsheet.record(book, CARDS)
    assert cells(book, "D2:D3") == [None, "2-1"]


def test_a_new_fixture_a_new_date_and_a_row_that_is_deleted(book):
    with changing(book) as sheet:
        sheet["B7"] = dt.date(2026, 9, 13)
        sheet.delete_rows(15)
        for column, value in enumerate((7, dt.date(2026, 11, 1), "Ash", 1, 0, "Birch"), 1):
            sheet.cell(15, column).value = value
    assert "Cedar v Birch has been removed" in ok("sync", book).out
    fixtures = cardsheet.fixtures(book)
    assert played(book) == [*SO_FAR, "Ash 1-0 Birch"] and len(fixtures) == 12
    assert str(fixtures[3].date) == "2026-09-13"


def test_a_result_outlasts_its_row(book):
    with changing(book) as sheet:
        sheet.delete_rows(6)
    assert played(book) == SO_FAR and "Cedar 2-1 Ash, is no longer on this sheet" in str(
        cardsheet.check(book)[0]
    )
    cardsheet.clear(book, match=3)
    cardsheet.sync(book)
    assert cardsheet.check(book) == [] and len(cardsheet.fixtures(book)) == 11


@pytest.mark.parametrize("row", [6, 7])
def test_a_slip_in_a_name_makes_no_new_team(book, row):
    with changing(book) as sheet:
        sheet.cell(row, 3).value += "e"
    cardsheet.sync(book)
    assert [line.team for line in cardsheet.table(book)] == ["Cedar", "Ash", "Dale", "Birch"]
    assert played(book) == SO_FAR and len(cardsheet.fixtures(book)) == 12 and cardsheet.check(book)


def test_a_team_is_renamed_on_either_side(book):
    with changing(book) as sheet:
        for cell in (cell for row in sheet for cell in row if cell.value == "Cedar"):
            cell.value = "Larch"
    cardsheet.rename(book, "Birch", "Beech")
    cardsheet.record(book, "1-0")
    assert played(book) == ["Ash 2-0 Beech", "Larch 1-1 Dale", "Larch 2-1 Ash", "Dale 1-0 Beech"]
    assert cells(book, "C7:F7") == ["Dale", 1, 0, "Birch"] and cardsheet.check(book) == []


@pytest.fixture
def disputed(book):
    with editing(book) as ours:
        ours.set(1, Cards="7-7")
    with changing(book) as sheet:
        sheet["D4"] = 4
    return book


def test_where_both_have_changed_it_asks(disputed):
    cardsheet.record(disputed, "1-0")
    assert "Fixtures!D4: this says 4-0, but match 1 has been changed to Ash 7-7 Birch" in str(
        cardsheet.check(disputed)[0]
    )
    with pytest.raises(cardsheet.ConfirmationError, match="Ash 7-7 Birch, would become 4-0"):
        cardsheet.sync(disputed)
    assert cells(disputed, "D4") == 4 and played(disputed)[0] == "Ash 7-7 Birch"
    cardsheet.sync(disputed, confirm=True)
    assert played(disputed)[0] == "Ash 4-0 Birch" and cardsheet.check(disputed) == []


def test_recording_it_again_settles_it_our_way(disputed):
    cardsheet.record(disputed, "7-7", match=1, replace=True)
    assert cells(disputed, "D4:E4") == [7, 7] and cardsheet.check(disputed) == []


@pytest.mark.parametrize(("cell", "slip"), [("D5", "one"), ("E9", 2)])
def test_a_sheet_that_cannot_be_understood_loses_no_result(book, cell, slip):
    with changing(book) as sheet:
        was, sheet[cell] = sheet[cell].value, slip
    told = ok("record", book, "3-0").err
    assert ("cell D5" if cell == "D5" else "row 9") in told and cells(book, "D7") is None
    with changing(book) as sheet:
        sheet[cell] = was
    cardsheet.sync(book)
    assert cells(book, "D7:E7") == [3, 0] and played(book) == [*SO_FAR, "Dale 3-0 Birch"]


def test_a_sheet_that_has_gone(book):
    with changing(book) as sheet:
        sheet.parent.remove(sheet)
    assert 'the linked sheet "Fixtures" has gone' in ok("record", book, "3-0").err and len(played(book)) == 4


def test_names_from_formulas_are_read_from_saved_values_and_never_guessed(tmp_path):
    names = {team: f"=Teams!A{row}" for row, team in enumerate(TEAMS, 1)}
    rows = [(names[home], names[away], x, y) for _, _, home, away, x, y in matches()]
    with changing(book := own(tmp_path / "ours.xlsx", [("Home", "Away", "HG", "AG"), *rows])) as sheet:
        listed = sheet.parent.create_sheet("Teams")
        for team in TEAMS:
            listed.append([team])
    assert "Fixtures!A2: a formula gives the team here" in refused("link", book)
    cardsheet.link(book := recalculated(book))
    cardsheet.record_all(book, [CARDS])
    cardsheet.record(book, "1-0")
    assert cells(book, "A5:D5", values=True) == ["Dale", "Birch", 1, 0]
    with changing(book, "Teams") as listed:  # openpyxl saves no values
        listed["A1"] = "Aspen"
    assert "has no value saved" in ok("record", book, "6-0").err and len(cardsheet.fixtures(book)) == 12
    cardsheet.sync(book := recalculated(book))
    assert (
        cells(book, "A6:D6", values=True) == ["Aspen", "Dale", 6, 0] and played(book)[0] == "Aspen 2-0 Birch"
    )


def test_a_match_that_has_a_row_is_not_removed_from_under_it(book):
    cardsheet.add(book, template="cup")
    assert "which has a row on your own sheet" in refused("remove", book, "League", "--yes")
    cardsheet.remove(book, "Cup", confirm=True)
    assert played(book) == SO_FAR


def test_a_score_for_a_match_that_is_off_is_queried_and_kept(book):
    cardsheet.withdraw(book, "Dale")
    with changing(book) as sheet:
        sheet["D7"], sheet["E7"] = 5, 5
    assert "Fixtures!D7: match 4, Dale v Birch is off" in ok("sync", book).err and cells(book, "D7") == 5


@pytest.mark.parametrize("option", ["--remove", "--show"])
def test_what_is_taken_in_as_the_link_changes_can_be_undone(book, option):
    with changing(book) as sheet:
        sheet["D6"] = 9
    assert "which was 2-1" in ok("link", book, option).err
    cardsheet.undo(book)
    assert cardsheet.fixtures(book)[2].cards == CARDS


def test_another_sheet_is_not_taken_for_the_one_that_has_gone(book):
    with changing(book) as sheet:
        other = sheet.parent.copy_worksheet(sheet)
        sheet.parent.remove(sheet)
        for row in other["D4:E15"]:
            row[0].value, row[1].value = 8, 8
    assert played(book) == SO_FAR and "has gone" in str(cardsheet.check(book)[0])
