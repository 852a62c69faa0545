"""Workbooks for tests: making them, reading their cells, and editing them as a user might."""

import contextlib
import functools
import io
import posixpath
import re
import tempfile
from pathlib import Path
from zipfile import ZIP_STORED

import openpyxl
from lxml import etree
from python_calamine import CalamineWorkbook

import cardsheet
from cardsheet.store.backups import back_up
from cardsheet.store.last_save import history_in, note_save
from tests.support import office
from tests.support.cli import as_json, ok
from tests.support.ooxml import MAIN, OFFICE
from tests.support.packages import through_libreoffice, unzipped, zipped

AWKWARD_NAMES = ["1860", "=Rovers", "A*", "Who?", "<b>&Co", "Atlético", "東京", "Ab"]
TABLE_KEYS = {
    "Pos": "position",
    "Team": "team",
    "P": "played",
    "W": "won",
    "D": "drawn",
    "L": "lost",
    "GF": "goals_for",
    "GA": "goals_against",
    "GD": "goal_difference",
    "Pts": "points",
}
_ORIGINALS = tempfile.TemporaryDirectory()
_STORED_VALUE = re.compile(rb"(</f>|<f [^>]*/>)<v(?: ?/>|(?: [^>]*)?>[^<]*</v>)")


def new_book(folder, *options, teams="A,B,C,D", name="season.xlsx"):
    """As `cardsheet new` leaves it, with its backup. Each kind is made once, so its copies share an id."""
    return copied(_made((*options, *(["--teams", teams] if teams else [])), name), folder / name)


def copied(original, path):
    """With a backup and a last save of its own, so that no other copy is searched for those."""
    with path.open("xb") as file:
        file.write(original.read_bytes())
    back_up(path, original.read_bytes())
    note_save(path, history_in(path))
    return path


@functools.cache
def _made(options, name):
    path = Path(tempfile.mkdtemp(dir=_ORIGINALS.name), name)
    ok("new", path, "--seed", 1, *options)
    return path


def numbered_teams(count):
    return ",".join(f"Team {number}" for number in range(1, count + 1))


def play(book, *results):
    """Record results written like `A 2-1 B`."""
    for result in results:
        home, score, away = result.split()
        ok("record", book, score, "--home", home, "--away", away)


def order(book, *options):
    return [row["team"] for row in as_json("table", book, *options)]


def scores(book):
    """Each played match's score, by number."""
    played = [row for row in cardsheet.fixtures(book) if row.home_goals is not None]
    return {row.match: (row.home_goals, row.away_goals) for row in played}


class Sheet:
    """Cells by header, wherever the header row is."""

    def __init__(self, sheet, header):
        self.sheet = sheet
        self.top = next(cell.row for row in sheet.iter_rows() for cell in row if cell.value == header)
        self.columns = {cell.value: cell.column for cell in sheet[self.top] if cell.value}

    def cell(self, row, header):
        """Row 1 is the first under the header."""
        return self.sheet.cell(self.top + row, self.columns[header])

    def set(self, row, **values):
        for header, value in values.items():
            self.cell(row, header.replace("_", " ")).value = value

    def records(self):
        rows = self.sheet.iter_rows(min_row=self.top + 1, values_only=True)
        return [{header: row[at - 1] for header, at in self.columns.items()} for row in rows]


@contextlib.contextmanager
def editing(path, sheet="Matches", header="Cards"):
    """An edit by another program, which also throws away every stored formula value."""
    book = openpyxl.load_workbook(path)
    yield Sheet(book[sheet], header)
    book.save(path)


def shown(path, sheet="Matches", header="Cards"):
    """The stored values, as a preview shows them."""
    return Sheet(stored_values(path, lambda tab: tab.get("name") == sheet)[sheet], header)


def stored_values(path, wanted):
    """As openpyxl reads them. It is slow, so the sheets whose tabs are not `wanted` are emptied first."""
    parts = unzipped(path.read_bytes())
    targets = {link.get("Id"): link.get("Target") for link in etree.XML(parts["xl/_rels/workbook.xml.rels"])}
    for tab in etree.XML(parts["xl/workbook.xml"]).iter(f"{MAIN}sheet"):
        if not wanted(tab):
            part = posixpath.join("/xl", targets[tab.get(f"{OFFICE}id")]).lstrip("/")
            parts[part] = etree.tostring(etree.Element(f"{MAIN}worksheet"))
            parts.pop(
                posixpath.join(posixpath.dirname(part), "_rels", f"{posixpath.basename(part)}.rels"), None
            )
    return openpyxl.load_workbook(io.BytesIO(zipped(parts, ZIP_STORED)), data_only=True)


def shown_tables(path, sheet="Table"):
    """The Table sheet's lines, under the keys of `table --json`."""
    lines = [line for line in shown(path, sheet, "Pts").records() if isinstance(line["Pts"], int | float)]
    return [{key: line[header] for header, key in TABLE_KEYS.items()} for line in lines]


def true_tables(path):
    return [{key: row[key] for key in TABLE_KEYS.values()} for row in as_json("table", path)]


def _without_values(path):
    parts = {name: _STORED_VALUE.sub(rb"\1", data) for name, data in unzipped(path.read_bytes()).items()}
    return zipped(parts, ZIP_STORED)


def recalculated(path):
    """A copy that LibreOffice has worked out from scratch, with no stored value to go on."""
    copy = path.parent / "recalculated" / path.name
    copy.parent.mkdir(exist_ok=True)
    copy.write_bytes(through_libreoffice(_without_values(path), copy.parent))
    return copy


def stale_cells(path):
    """Every cell whose stored value is not what a full recalculation gives."""
    with tempfile.TemporaryDirectory() as folder:
        bare = Path(folder, "bare.xlsx")
        bare.write_bytes(_without_values(path))
        stored, true = _by_place(_stored_rows(path)), _by_place(office.shared().values(bare))
    return [
        (*place, stored.get(place), true.get(place))
        for place in sorted(stored.keys() | true.keys())
        if stored.get(place) != true.get(place)
    ]


def _stored_rows(path):
    """openpyxl is slow. calamine would give an error as a blank, and a date by its style."""
    parts = {name: data.replace(b' t="e"', b' t="str"') for name, data in unzipped(path.read_bytes()).items()}
    del parts["xl/styles.xml"]
    with CalamineWorkbook.from_filelike(io.BytesIO(zipped(parts, ZIP_STORED))) as book:
        return {
            sheet: book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(skip_empty_area=False)
            for sheet in book.sheet_names
        }


def _by_place(sheets):
    return {
        (sheet, row, column): round(value, 9) if isinstance(value, float) else value
        for sheet, rows in sheets.items()
        for row, line in enumerate(rows, 1)
        for column, value in enumerate(line, 1)
        if value != ""
    }
