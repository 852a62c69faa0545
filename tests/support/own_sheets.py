"""Workbooks as people keep their own: a list with a table of formulas, a German plan, a grid and a log."""

import datetime as dt
from contextlib import contextmanager

import openpyxl
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.table import Table

TEAMS = ["Ash", "Birch", "Cedar", "Dale"]
FIRST_HALF = [(0, 1), (2, 3), (2, 0), (3, 1), (0, 3), (1, 2)]
FIXTURES = [(TEAMS[a], TEAMS[b]) for a, b in FIRST_HALF + [(b, a) for a, b in FIRST_HALF]]
PLAYED = [(2, 0), (1, 1)]
CARDS = "AH 7S 4D 7C 5H AS"
"""A red ace is a home goal, and a black one a goal each: 1-0 at half-time, and 2-1 at the end."""


def own(path, rows, title="Fixtures"):
    book = openpyxl.Workbook()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def matches(played=PLAYED):
    """Each as its round, its date, its teams and its goals."""
    for at, (home, away) in enumerate(FIXTURES):
        goals = played[at] if at < len(played) else (None, None)
        yield at // 2 + 1, dt.date(2026, 9, 5) + dt.timedelta(7 * (at // 2)), home, away, *goals


def league(path):
    """Matches in rows 4 to 15, with goals in D and E, and a sheet that counts points and charts them."""
    rows = [(r, day, home, x, y, away) for r, day, home, away, x, y in matches()]
    own(path, [["Sunday league 2026"], [], ["Week", "Date", "Home", None, None, "Away"], *rows])
    with changing(path) as sheet:
        for row in sheet["D4:E15"]:
            for cell in row:
                cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="FFF2CC")
        table = sheet.parent.create_sheet("Table")
        table.append(["Team", "Pts"])
        home, x, y, away = (f"Fixtures!${column}$4:${column}$15" for column in "CDEF")
        for row, team in enumerate(TEAMS, 2):
            wins = f"({home}=A{row})*({x}>{y})+({away}=A{row})*({y}>{x})"
            draws = f'(({home}=A{row})+({away}=A{row}))*({x}={y})*({x}<>"")'
            table.append([team, f"=3*SUMPRODUCT({wins})+SUMPRODUCT({draws})"])
        chart = BarChart()
        chart.add_data(Reference(table, 2, 1, 2, 5), titles_from_data=True)
        table.add_chart(chart, "D2")
    return path


def log(path):
    """One of Excel's tables, with only what has been played, and a calculated column."""
    rows = [
        (day, home, away, x, y, f"=D{n}+E{n}")
        for n, (_, day, home, away, x, y) in enumerate(matches([(1, 0)] * 4), 2)
    ]
    own(path, [["Date", "Home", "Away", "HG", "AG", "Goals"], *rows[:4]])
    with changing(path) as sheet:
        sheet.add_table(Table(displayName="Results", ref="A1:F5"))
    return path


@contextmanager
def changing(path, title="Fixtures"):
    book = openpyxl.load_workbook(path)
    yield book[title]
    book.save(path)


def cells(path, area, title="Fixtures", *, values=False):
    found = openpyxl.load_workbook(path, data_only=values)[title][area]
    return [cell.value for row in found for cell in row] if ":" in area else found.value


def in_view(path):
    return [sheet.title for sheet in openpyxl.load_workbook(path) if sheet.sheet_state == "visible"]
