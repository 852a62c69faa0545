"""The formulas in a second engine, and what keeps them working in programs that we cannot run."""

import re
from graphlib import TopologicalSorter
from random import Random

import openpyxl
import pytest
from openpyxl.formula import Tokenizer
from openpyxl.worksheet.formula import ArrayFormula

from cardsheet.actions import pipeline
from cardsheet.sheets.layout.formula import Expr, F, cases, join
from cardsheet.xlsx.refs import parse_area
from tests.support import needs
from tests.support.books import Sheet, new_book, numbered_teams
from tests.support.cli import ok
from tests.support.tournaments import SHOWN, play_out, true_rows, type_in


def test_the_builder_adds_only_the_brackets_and_quotes_that_are_needed():
    a, b = Expr("A1"), Expr("B1")
    assert ((a + b) * 2 - (a - b)).text == "(A1+B1)*2-(A1-B1)"
    assert (1 - a * b > a % 2).text == "1-A1*B1>MOD(A1,2)"
    assert join('say "', a + 1, a.eq(b)).text == '"say """&A1+1&(A1=B1)'
    assert cases((a > 0, "up"), otherwise=F.MID(a, range(1, 4), 1)).text == 'IF(A1>0,"up",MID(A1,{1,2,3},1))'
    with pytest.raises(AttributeError):
        F.XLOOKUP(a, b, b)
    with pytest.raises(TypeError):
        bool(a > b)


@pytest.fixture(scope="module")
def formulas(tmp_path_factory):
    """Of a workbook with every kind of competition, by sheet, row and column."""
    book = new_book(
        tmp_path_factory.mktemp("formulas"),
        "--template",
        "world-cup",
        "--tiebreak",
        "uefa",
        teams=numbered_teams(11),
    )
    ok("add", book, "--template", "cup", "--teams", "A,B,C,D", "--rule=legs=2", "--rule=draw=hat")
    sheets = openpyxl.load_workbook(book).worksheets
    cells = (cell for sheet in sheets for row in sheet.iter_rows() for cell in row if cell.data_type == "f")
    return {(cell.parent.title, cell.row, cell.column): Tokenizer(cell.value) for cell in cells}


def test_nothing_rests_on_itself_even_through_a_whole_column(formulas):
    graph = {}
    for (sheet, row, column), formula in formulas.items():
        # ROW and COLUMN ask only where a cell is.
        tokens = Tokenizer(re.sub(r"(ROW|COLUMN)\([A-Z$0-9]+\)", "1", formula.formula)).items
        ranges = [token.value.rpartition("!") for token in tokens if token.subtype == "RANGE"]
        graph[sheet, row, column] = {(name or sheet, parse_area(cells)) for name, _, cells in ranges}
    for sheet, area in set().union(*graph.values()):
        graph[sheet, area] = [cell for cell in formulas if cell[0] == sheet and area.holds(*cell[1:])]
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_they_are_within_excels_limits_and_suit_numbers_and_google_sheets(formulas):
    for place, formula in formulas.items():
        assert len(formula.formula) < 8000, place
        calls = []
        for token in formula.items:
            if token.type == "ARRAY":
                assert "SUMPRODUCT(" in [name for name, _ in calls], place  # for Google Sheets
            if token.subtype == "OPEN":
                calls.append([token.value, 0])
            elif token.subtype == "CLOSE":
                calls.pop()
            elif token.type == "SEP":
                calls[-1][1] += 1
            elif token.subtype == "RANGE" and ":" in token.value and calls:
                name, argument = calls[-1]
                criterion = {
                    "COUNTIF(": argument % 2,
                    "COUNTIFS(": argument % 2,
                    "SUMIFS(": argument and not argument % 2,
                }
                assert not criterion.get(name), place
            assert len(calls) <= 64 and (token.subtype != "TEXT" or len(token.value) <= 255), place


@pytest.mark.parametrize(
    ("teams", "options"),
    [
        ("A:1,B:2,C:3,D:1", "--template cup --rule=legs=2 --rule=away-goals=on --rule=third-place=on"),
        ("A,B,C,D", "--template world-cup"),
    ],
)
def test_ironcalc_plays_a_tournament_as_the_engine_does(tmp_path, teams, options):
    try:
        import ironcalc
    except ImportError:
        needs.missing("IronCalc is not installed")
    book = new_book(tmp_path, *options.split(), teams=teams)
    before = pipeline.read(book).season
    season = play_out(before, Random(2))
    type_in(book, before, season)
    workbook = openpyxl.load_workbook(book)
    for cell in (
        cell for sheet in workbook for row in sheet.iter_rows() for cell in row if cell.data_type == "f"
    ):
        # IronCalc reads a whole column to its very end, and takes one value of any array that is not marked.
        bounded = re.sub(r"!(\$[A-Z]+):(\$[A-Z]+)", r"!\1$1:\2$20", cell.value)
        cell.value = (
            ArrayFormula(cell.coordinate, bounded) if "SUMPRODUCT" in bounded or "{" in bounded else bounded
        )
    for sheet in workbook:
        sheet.conditional_formatting = type(sheet.conditional_formatting)()
    workbook.save(book)
    model = ironcalc.load_from_xlsx(str(book), "en", "UTC", "en")
    matches, at = Sheet(workbook["Matches"], "Cards"), workbook.sheetnames.index("Matches")
    for cell in (cell for row in matches.sheet.iter_rows() for cell in row if cell.value is None):
        model.clear_cell_contents(at, cell.row, cell.column)  # or it takes openpyxl's empty cells for 0
    model.evaluate()
    rows = {
        number: tuple(
            model.get_formatted_cell_value(at, number + 1, matches.columns[header]) for header in SHOWN
        )
        for number in season.facts.matches
    }
    assert rows == {number: tuple(map(str, row)) for number, row in true_rows(season).items()}
