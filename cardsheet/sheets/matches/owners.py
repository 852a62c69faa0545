"""The column of Matches that says whose teams are playing. It is added when the first team gets an owner."""

from __future__ import annotations

from collections.abc import Mapping

from cardsheet.season.model import Fixture
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.area import find_columns
from cardsheet.sheets.layout.formula import Expr, F, join
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.spec import Column
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.codes import TEAMS_A_TABLE
from cardsheet.sheets.workings.owners import NOBODY, Owners
from cardsheet.sheets.workings.ties.rows import Ties
from cardsheet.xlsx.edits import Value

COLUMN = Column("Whose teams", 20, styles.LABEL)
_NEITHER = f"{NOBODY} v {NOBODY}"
_PART = " owners"


def take_on(ledger: Ledger, people: Owners | None) -> None:
    """Make the column one of the ledger's own, if it is there or is needed."""
    found = {} if ledger.new else find_columns(ledger.canvas, ledger.header_row, [COLUMN])
    if found or people:
        ledger.spec[COLUMN.header] = COLUMN
        ledger.columns |= found


def write(
    book: Workbook, ledger: Ledger, fixtures: Mapping[int, Fixture], people: Owners | None, ties: Ties
) -> None:
    if COLUMN.header not in ledger.spec:
        return
    rows: dict[int, tuple[Value, ...]] = {key: (_shown(fixtures.get(key)),) for key in ledger.rows}
    if people is None:
        plain: dict[int, Expr | None] = dict.fromkeys(rows)
        ledger.fill([COLUMN.header], rows, {}, book.signatures, own={COLUMN.header: plain}, part=_PART)
        return

    def formula(home: Expr, away: Expr) -> Expr:
        return F.SUBSTITUTE(join(people.of(home), " v ", people.of(away)), _NEITHER, "")

    in_a_league = formula(*(F.ABS(ledger.own(slot)) % TEAMS_A_TABLE for slot in col.SLOTS))
    in_cups = {
        each.fixture.number: formula(ties.cell(each.fixture, "Home id"), ties.cell(each.fixture, "Away id"))
        for each in ties.matches
    }
    shared, own = {COLUMN.header: in_a_league}, {COLUMN.header: in_cups}
    ledger.fill([COLUMN.header], rows, shared, book.signatures, own=own, part=_PART)


def _shown(fixture: Fixture | None) -> str:
    """A league's row that could not be read has no teams, as far as its formulas know."""
    if fixture is None or not (
        fixture.match.link or (fixture.home and fixture.away and fixture.match.readable)
    ):
        return ""
    home, away = (team.owner if team and team.owner else NOBODY for team in (fixture.home, fixture.away))
    return f"{home} v {away}".replace(_NEITHER, "")
