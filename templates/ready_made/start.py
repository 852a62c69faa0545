"""The first sheet of a ready-made workbook, which says how to play."""

from __future__ import annotations

from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.properties import PageSetupProperties

from cardsheet.sheets.layout import styles

_TITLES = {
    "league": "A league",
    "cup": "A cup",
    "world-cup": "A World Cup",
    "world-cup-2026": "The 2026 World Cup",
}
_FIRST = {
    "league": (
        "On Teams, type the number of teams, up to 24, and their names. The fixtures appear on Matches. The"
        " number is fixed once you type cards, but a name can be retyped at any time."
    ),
    "cup": (
        "On Teams, type the number of teams, up to 64, and their names, best first: the top seeds get any"
        " byes. Tiers are optional. The lower side starts a player short for each tier between them."
    ),
    "world-cup": (
        "On Teams, type your own names over the 32 that are there, or keep them. Each shows everywhere at"
        " once."
    ),
    "world-cup-2026": (
        "The real teams, groups and match numbers are here already. Mexico, Canada and the USA are hosts. To"
        " play with other teams, type their names over these on Teams."
    ),
}
_PLAY = (
    (
        "Shuffle two packs with four jokers, two marked for the home side and two for the away side. Red "
        "is the home side, or the one named first. Deal until six cards that are not jokers have come."
    ),
    (
        "On Matches, find the gold row, and type its cards under Cards, like 2D KC 7S XH 9H AH 4C. A dot "
        "will do for any 3 to 10, XH and XA are the jokers, and a score such as 2-1 will do too."
    ),
    (
        "Status says what is wrong or what comes next. If the rest of another row's cards appears as you "
        "type, press Delete before Enter. Cards that are just like another row's are queried."
    ),
)
_TIES = (
    "A level cup tie gets two more cards, then a card for each penalty: go on typing in the same "
    "cell. A 3 to 10 or a black jack scores a penalty."
)
_LOTS = (
    "If teams are level on everything, draw lots. On Decisions, give each a row with its Competition, Team, "
    "the Decision lots and the Place that it drew."
)
_LAST = {
    "league": ("Table, Results and Summary keep themselves up to date.",),
    "cup": (f"{_TIES} Winners move on by themselves, here and on Bracket.",),
    "world-cup": (f"Finished groups fill in the Bracket. {_TIES}", _LOTS),
    "world-cup-2026": (f"Finished groups fill in Thirds, and the Bracket by FIFA's table. {_TIES}", _LOTS),
}
_GOALS = (
    "Goals, in short: a 2 is two goals for its colour, and a king or a queen is one. At home, a red "
    "ace or jack is a home goal, and a black ace a goal each. Rules has every card, for every venue "
    "and sending-off."
)
_PRINTING = (
    "Each sheet prints on one page, which holds 31 matches, or a bracket of 16 teams. If you have more, "
    "select them all and choose Selection in the Print dialog."
)
_FOOT = (
    "There are no macros. If the workbook opens read-only, choose Enable Editing. cardsheet can take "
    "the season on at any point, and from then on it is the one that adds teams."
)


def start_sheet(preset: str) -> bytes:
    book = Workbook()
    book.properties.creator = "cardsheet"
    sheet = book.worksheets[0]
    sheet.title, sheet.sheet_view.showGridLines = "Start", False
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.orientation, sheet.page_setup.paperSize = "landscape", sheet.PAPERSIZE_A4
    for letter, width in zip("ABC", (2, 5, 100), strict=True):
        sheet.column_dimensions[letter].width = width
    title = sheet.cell(2, 2, f"{_TITLES[preset]}, played with two packs of cards")
    title.font = Font(name="Calibri", size=18, bold=True, color=styles.PITCH)
    steps = (_FIRST[preset], *_PLAY, *_LAST[preset])
    notes = (_GOALS, _FOOT) if preset.startswith("world-cup") else (_GOALS, _PRINTING, _FOOT)
    for row, text in enumerate((*steps, *notes), 4):
        is_step = row - 3 <= len(steps)
        sheet.row_dimensions[row].height = 38
        cell = sheet.cell(row, 3, text)
        cell.font = Font(name="Calibri", size=11, color=styles.INK if is_step else styles.MUTED)
        cell.alignment = Alignment(horizontal="left", vertical="center", wrap_text=True, indent=1)
        if is_step:
            number = sheet.cell(row, 2, row - 3)
            number.font = Font(name="Calibri", size=14, bold=True, color=styles.PITCH)
            number.fill = PatternFill("solid", styles.GREEN)
            number.alignment = Alignment(horizontal="center", vertical="center")
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()
