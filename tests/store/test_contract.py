"""One suite for every back end. Set CARDSHEET_TEST_EXCEL=1 to add the Excel that is installed."""

from contextlib import contextmanager
from datetime import date, datetime
from types import SimpleNamespace

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from cardsheet.errors import InputError
from cardsheet.store.access import open_store
from cardsheet.store.backups import list_backups
from cardsheet.store.contract import ChangedMeanwhile, Held, Location
from cardsheet.xlsx.edits import AddSheets, FitTable, Patch, SetCell, SetColumn, SetResult, Style
from tests.support.stores import CARDS, rows, saved, write

PLACES = {
    "file": Location.FILE,
    "libreoffice": Location.LIBREOFFICE,
    "stand_in": Location.EXCEL,
    "real_excel": Location.EXCEL,
}
when_open = pytest.mark.parametrize("window", ["libreoffice", "stand_in", "real_excel"], indirect=True)
when_calculating = pytest.mark.parametrize("window", ["libreoffice", "real_excel"], indirect=True)
everywhere = pytest.mark.parametrize("window", PLACES, indirect=True)


@contextmanager
def closed(path):
    def type_and_save(sheet, address, text):
        workbook = openpyxl.load_workbook(path)
        workbook[sheet][address] = text
        workbook.save(path)

    yield SimpleNamespace(type=type_and_save)


@contextmanager
def real_excel(path):
    import xlwings

    with xlwings.App(visible=True, add_book=False) as app:
        workbook = app.books.open(path)
        yield SimpleNamespace(
            type=lambda sheet, address, text: setattr(workbook.sheets[sheet][address], "formula", text),
            value=lambda sheet, address: workbook.sheets[sheet][address].options(empty="").value,
            protect=lambda sheet: protect(workbook.sheets[sheet].api),
        )
        workbook.close()


def protect(sheet):
    return sheet.Protect() if hasattr(sheet, "Protect") else sheet.protect_worksheet()


@pytest.fixture
def window(request, book):
    openers = {"file": closed, "real_excel": real_excel}
    programs = {"libreoffice": "office", "stand_in": "excel"}
    opener = openers.get(request.param) or request.getfixturevalue(programs[request.param]).open
    with opener(book) as opened:
        opened.where = PLACES[request.param]
        yield opened


@everywhere
def test_reading(book, window):
    before = book.read_bytes()
    with open_store(book, write=False) as store:
        cells = store.read()
        assert (store.where, store.held) == (window.where, None)
        assert list(cells.sheet_names) == ["Games", "Sam's notes", "Blank"]
        assert [list(row[:2]) for row in cells.rows("Games")] == [
            ["Home", "Cards"],
            ["Leeds", "2D KC"],
            ["=Rovers", ""],
        ]
        notes = [list(row) for row in cells.rows("Sam's notes")]
        assert notes == [["", "", ""], ["", 5, date(2026, 12, 25)], ["", 7, True]]
        assert notes[2][2] is True
        assert not cells.rows("Blank")
        assert cells.formula_rows("Games", [1, 3, 9]) == {1: set(), 3: {3}, 9: set()}
    assert book.read_bytes() == before
    assert not (book.parent / ".cardsheet").exists()


@everywhere
@pytest.mark.parametrize("style", [None, Style(number_format="@")], ids=["general", "text"])
@pytest.mark.parametrize("copies", [1, 12], ids=["few", "many"])
def test_text_stays_text(book, window, style, copies):
    texts = ["2-1", "1860", "=Rovers", "A*", "Who?", "<b>&Co", "Atlético", "東京", "TRUE", "'tis", "'1", "+1"]
    texts += ["1E5", "007", "2:1", "50%", " padded ", "#N/A", "2026-12-25", "@home", "{=1}", "two\nlines"]
    texts *= copies
    assert (
        write(book, *(SetCell("Blank", n, 1, t, style=style) for n, t in enumerate(texts, 1))) is window.where
    )
    assert [(cell.value, cell.data_type) for cell in saved(book, "Blank")["A"]] == [(t, "s") for t in texts]
    assert saved(book, "Blank")["A1"].number_format == ("@" if style else "General")
    assert rows(book, "Blank") == [[text] for text in texts]


@everywhere
def test_values_keep_their_types(book, window):
    values = [3, -0.25, 1e-7, True, date(2026, 2, 1), datetime(2026, 2, 1, 19, 45)]
    formats = ["General"] * 4 + ["yyyy-mm-dd", "yyyy-mm-dd hh:mm"]
    styles = [Style(number_format=code) for code in formats]
    write(book, *(SetCell("Blank", 1, n + 1, value, style=styles[n]) for n, value in enumerate(values)))
    assert rows(book, "Blank") == [values]
    assert rows(book, "Blank")[0][3] is True


@everywhere
@pytest.mark.parametrize("others", [0, 300])
def test_a_cell_keeps_its_style_and_comment(book, window, others):
    more = [SetCell("Blank", n + 1, 1, n) for n in range(others)]
    write(
        book, *more, SetCell("Games", 2, 1, "York"), SetCell("Games", 2, 2, "3-1"), SetCell("Games", 2, 3, "")
    )
    sheet = saved(book)
    assert [cell.value for cell in sheet[2]] == ["York", "3-1", None]
    assert sheet["A2"].font.bold
    assert (sheet["B2"].number_format, sheet["B2"].comment.text) == ("@", "What a game")


@everywhere
@pytest.mark.parametrize("others", [0, 300])
def test_numbers_and_formulas_stay_so_in_text_cells(book, window, others):
    more = [SetCell("Blank", n + 1, 1, n) for n in range(others)]
    write(book, *more, SetCell("Games", 3, 2, 4), SetCell("Games", 4, 2, 3, "C2+1"))
    sheet = saved(book)
    assert [(c.value, c.data_type) for c in (sheet["B3"], sheet["B4"])] == [(4, "n"), ("=C2+1", "f")]


FORMULAS = {
    "SUM('Sam''s notes'!$B:$B,Games!C2)": 14,
    'COUNTIFS(Games!$A:$A,"Leeds",Games!C:C,">1")': 1,
    'IF(Games!$C$2>1.5,"a,b;c!""d""","")': 'a,b;c!"d"',
    "INDEX({1,2;3,4},2,1)": 3,
    "SUMPRODUCT(('Sam''s notes'!B2:B3>5)*10)": 10,
    'IFERROR(INDEX(Games!C:C,MATCH("Hull",Games!A:A,0)),-1)': -1,
    "COUNTA(Games!$1:$1)": 3,
    '_xlfn.UNICODE("é")': 233,
}


@everywhere
def test_formulas_are_saved_as_given(book, window):
    write(book, *(SetCell("Blank", n, 1, value, text) for n, (text, value) in enumerate(FORMULAS.items(), 1)))
    found = [cell.value.replace("_xlfn.", "") for cell in saved(book, "Blank")["A"]]
    assert found == ["=" + text.replace("_xlfn.", "") for text in FORMULAS]


@when_calculating
def test_formulas_are_worked_out_by_the_program(book, window):
    edits = [SetCell("Blank", n, 1, "stale", text) for n, text in enumerate(FORMULAS, 1)]
    write(book, *edits)
    assert rows(book, "Blank") == [[value] for value in FORMULAS.values()]
    write(book, SetCell("Games", 2, 3, 40), SetResult("Games", 3, 3, 99))
    assert window.value("Games", "C3") == 41
    assert (
        CalamineWorkbook.from_path(book).get_sheet_by_name("Games", load_merged_cells=False).to_python()[2][2]
        == 41
    )


@everywhere
def test_styles(book, window):
    look = Style(
        True, True, 14, "FFFFFF", "1B5E20", "+0;-0;0", "left", 1, True, left="FF0000", bottom="0000FF"
    )
    block = [SetCell("Blank", row, column, 1, style=look) for row in (2, 3) for column in (2, 3)]
    write(book, *block, SetCell("Games", 2, 1, "Leeds", style=Style()))
    for cell in (cell for row in saved(book, "Blank")["B2:C3"] for cell in row):
        font, alignment, border = cell.font, cell.alignment, cell.border
        assert (font.name, font.bold, font.italic, font.size) == ("Calibri", True, True, 14)
        assert (alignment.horizontal, alignment.indent, alignment.wrap_text) == ("left", 1, True)
        assert cell.number_format.replace("\\", "") == "+0;-0;0"
        colours = (font.color, cell.fill.fgColor, border.left.color, border.bottom.color)
        assert [colour.rgb[2:] for colour in colours] == ["FFFFFF", "1B5E20", "FF0000", "0000FF"]
        assert (border.left.style, border.bottom.style) == ("thin", "thin")
    assert not saved(book)["A2"].font.bold


@everywhere
def test_columns(book, window):
    write(book, SetColumn("Games", 1, 30), SetColumn("Games", 3, 12, hidden=True))
    columns = saved(book).column_dimensions
    assert (columns["A"].width, columns["A"].hidden) == (pytest.approx(30, abs=1), False)
    assert columns["C"].hidden


@everywhere
@pytest.mark.parametrize("name", ["Played", "Renamed"])
def test_a_table_grows_and_keeps_the_users_columns(book, window, name):
    write(book, SetCell("Games", 4, 1, "Hull"), FitTable("Games", name, 1, 1, 4, 2, create=True))
    assert saved(book).tables.items() == [("Played", "A1:C4")]


@everywhere
def test_a_table_is_made_only_on_request(book, window):
    cells = [SetCell("Blank", 1, 1, "Team"), SetCell("Blank", 2, 1, "Hull")]
    write(book, *cells, FitTable("Blank", "Teams", 1, 1, 2, 1))
    assert not saved(book, "Blank").tables
    write(book, FitTable("Blank", "Teams", 1, 1, 2, 1, create=True))
    assert saved(book, "Blank").tables.items() == [("Teams", "A1:A2")]
    assert saved(book, "Blank").tables["Teams"].autoFilter.ref == "A1:A2"


@everywhere
def test_thousands_of_edits(book, window):
    wanted = [[f"{n}-1", n, f"=B{n}*2"] for n in range(1, 1001)]
    edits = [SetCell("Blank", n, 1, f"{n}-1") for n in range(1, 1001)]
    edits += [SetCell("Blank", n, 2, n) for n in range(1, 1001)]
    edits += [SetCell("Blank", n, 3, n * 2, f"B{n}*2") for n in range(1, 1001)]
    write(book, *edits)
    assert [list(row) for row in saved(book, "Blank").values] == wanted


@everywhere
@pytest.mark.parametrize("address", ["B3", "A2", "E9"], ids=["the same cell", "another", "beyond the end"])
def test_a_change_since_the_read_is_not_overwritten(book, window, address):
    with open_store(book, write=True) as store:
        store.read().rows("Games")
        window.type("Games", address, "KS")
        with pytest.raises(ChangedMeanwhile):
            store.apply(Patch([CARDS]))
        seen = [cell for row in store.read().rows("Games") for cell in row]
        assert "KS" in seen
        assert CARDS.value not in seen
        store.apply(Patch([SetCell("Games", 4, 2, "QH")]))
    assert (saved(book)[address].value, saved(book)["B4"].value) == ("KS", "QH")


@everywhere
def test_the_old_file_is_backed_up(book, window):
    before = book.read_bytes()
    write(book, CARDS)
    assert [backup.path.read_bytes() for backup in list_backups(book)] == [before]


@when_open
def test_unsaved_edits_are_read_and_kept(book, window):
    window.type("Games", "C3", "9")
    window.type("Games", "D2", "=C2*2")
    with open_store(book, write=True) as store:
        cells = store.read()
        assert cells.rows("Games")[2][2] == 9
        assert cells.formula_rows("Games", [3, 4]) == {3: set(), 4: {2}}
        store.apply(Patch([CARDS]))
    assert window.value("Games", "B3") == "AH 7S"
    assert [saved(book)[address].value for address in ("B3", "C3", "D2")] == ["AH 7S", 9, "=C2*2"]


@when_open
def test_an_empty_patch_saves_what_was_read(book, window):
    window.type("Games", "B3", "KS")
    write(book)
    assert saved(book)["B3"].value == "KS"


@when_open
def test_a_typed_date_is_read_as_a_date(book, window):
    window.type("Blank", "A1", "2026-02-01")
    assert rows(book, "Blank") == [[date(2026, 2, 1)]]


@when_open
def test_typing_on_a_sheet_that_was_not_consulted_is_no_conflict(book, window):
    with open_store(book, write=True) as store:
        store.read().rows("Games")
        window.type("Blank", "A1", "mine")
        store.apply(Patch([CARDS]))
    assert (saved(book)["B3"].value, saved(book, "Blank")["A1"].value) == ("AH 7S", "mine")


@when_open
@pytest.mark.parametrize("count", [2, 300])
def test_a_patch_that_is_refused_halfway_is_taken_back(book, window, count):
    window.protect("Games")
    before = book.read_bytes()
    with pytest.raises(Held, match="unprotect the sheet"):
        write(book, *(SetCell("Sam's notes", 2, n + 1, "landed") for n in range(count)), CARDS)
    assert [window.value("Sam's notes", address) for address in ("A2", "B2")] == ["", 5]
    assert book.read_bytes() == before


@when_calculating
def test_an_error_is_read_as_its_text(book, window):
    window.type("Blank", "A1", "=1/0")
    assert rows(book, "Blank") == [["#DIV/0!"]]


@pytest.fixture
def with_totals(book):
    workbook = openpyxl.load_workbook(book)
    table = workbook["Games"].tables["Played"]
    table.totalsRowCount, table.autoFilter = 1, None
    workbook.save(book)


@when_open
def test_a_totals_row_is_not_written_over(with_totals, book, window):
    with pytest.raises(Held, match="totals row on Games"):
        write(book, SetCell("Games", 3, 1, "Hull"), FitTable("Games", "Played", 1, 1, 3, 3))
    assert window.value("Games", "A3") == "=Rovers"


@when_open
def test_sheets_are_not_added_while_it_is_open(book, window):
    with pytest.raises(InputError, match="Close it"):
        write(book, CARDS, AddSheets(book.read_bytes()))
    assert window.value("Games", "B3") == ""
