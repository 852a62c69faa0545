"""A sheet's values, by calamine.

calamine allocates whatever a file asks for, and a failed allocation ends the process. So it is never shown
the user's file, only a small workbook made of some rows that have been measured. Leaving the formulas out of
that also makes it faster.
"""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from python_calamine import CalamineWorkbook

from cardsheet import limits
from cardsheet.xlsx import archive
from cardsheet.xlsx.edits import Value
from cardsheet.xlsx.faults import damaged, too_large
from cardsheet.xlsx.markup import MAIN
from cardsheet.xlsx.parts import CONTENT_TYPES, OFFICE
from cardsheet.xlsx.refs import column_number, letters
from cardsheet.xlsx.threads import in_batches
from cardsheet.xlsx.worksheet.cells import Strings
from cardsheet.xlsx.worksheet.grid import RowRun, SheetXml

_NARROW = column_number("CZ")
_PAST_NARROW = re.compile(rb'<c r="(?:[D-Z]|[A-C][A-Z])[A-Z]')
_FILLED = re.compile(rb'<c r="([A-Z]++)([0-9]++)"[^>]*+>(?:<f/>)?(?:<is|<v)')
_SHARED = re.compile(rb' t="s"[^>]*+>(?:<f/>)?<v[^>]*+>([^<]*+)')
_LINK = '<Relationships><Relationship Id="a" Type="' + OFFICE + '/{}" Target="{}"/></Relationships>'


class _Batch(NamedTuple):
    """Some rows' values, the counts of rows above and columns before them, and how much text they share."""

    rows: list[list[Value]]
    above: int
    before: int
    text: int


def check_extent(sheet: str, rows: int, columns: int) -> None:
    if rows > limits.SHEET_ROWS or rows * columns > limits.SHEET_CELLS:
        raise too_large(
            f'sheet "{sheet}" reaches row {rows:,} and column {letters(columns)}, and cardsheet reads '
            f"at most {limits.SHEET_ROWS:,} rows or {limits.SHEET_CELLS:,} cells",
            "press Ctrl+End on that sheet, and delete anything that has strayed far from the rest.",
        )


def check_text(sheet: str, size: int) -> None:
    if size > limits.SHEET_TEXT_BYTES:
        raise too_large(f'sheet "{sheet}" holds more than {limits.SHEET_TEXT_BYTES >> 20} MB of text')


def check_size(sheet: str, grid: SheetXml, strings: Strings) -> None:
    """Refuse a sheet unless it is safe to hold as a rectangle of values."""
    _measured(sheet, grid.runs, strings)


def read(
    sheet: str, grid: SheetXml, strings: Strings, styles: bytes, date1904: bool
) -> Sequence[Sequence[Value]]:
    def read_batch(runs: Sequence[RowRun]) -> _Batch:
        body, text = _measured(sheet, runs, strings)
        return _Batch(*_parsed(sheet, _one_sheet(body, strings, styles, date1904)), text)

    check_string_count(strings.data)
    rows: list[list[Value]] = []
    width = text = 0
    for batch in in_batches(read_batch, grid.runs):
        if batch.rows:
            width, text = max(width, batch.before + len(batch.rows[0])), text + batch.text
            check_extent(sheet, batch.above + len(batch.rows), width)
            check_text(sheet, text)
            rows += [[] for _ in range(batch.above - len(rows))]
            rows += [[*repeat("", batch.before), *row] for row in batch.rows] if batch.before else batch.rows
    return [row if len(row) == width else [*row, *repeat("", width - len(row))] for row in rows]


def _measured(sheet: str, runs: Sequence[RowRun], strings: Strings) -> tuple[bytes, int]:
    """The rows without their formulas, and the size of their shared strings: each cell gets a copy."""
    body = b"".join([run.without_formulas() for run in runs])
    if runs[-1].last * _NARROW > limits.SHEET_CELLS or _PAST_NARROW.search(body):
        width = 1
        for cell in _FILLED.finditer(body):
            width = max(width, column_number(cell[1].decode()))
            check_extent(sheet, int(cell[2]), width)
    shared = _SHARED.findall(body) if strings.items else []
    text = sum(map(strings.sizes.get, shared, repeat(strings.longest))) if shared else 0
    check_text(sheet, text)
    return body, text


def _parsed(sheet: str, package: bytes) -> tuple[list[list[Value]], int, int]:
    """The values, and how far down and across the first one is."""
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(package)) as workbook:
            cells = workbook.get_sheet_by_index(0)
        return cells.to_python(), *(cells.start or (0, 0))
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # A panic in Rust is not an Exception, and its class cannot be imported.
        raise damaged(f'sheet "{sheet}" cannot be read: {error}') from error


def _one_sheet(body: bytes, strings: Strings, styles: bytes, date1904: bool) -> bytes:
    # calamine gives an error cell as an empty one, which would pass for a match not yet played.
    body = re.sub(rb'"e"(?<= t="e")(?=[^<>]*+>)', b'"str"', body) if b"#" in body else body
    workbook = (
        f'<workbook xmlns="{MAIN}" xmlns:r="{OFFICE}"><workbookPr date1904="{date1904:d}"/>'
        '<sheets><sheet name="a" sheetId="1" r:id="a"/></sheets></workbook>'
    )
    contents = {
        CONTENT_TYPES: b"<Types/>",
        "_rels/.rels": _LINK.format("officeDocument", "xl/workbook.xml").encode(),
        "xl/workbook.xml": workbook.encode(),
        "xl/_rels/workbook.xml.rels": _LINK.format("worksheet", "worksheets/a.xml").encode(),
        "xl/worksheets/a.xml": b"<worksheet><sheetData>%b</sheetData></worksheet>" % body,
        "xl/styles.xml": styles,
        "xl/sharedStrings.xml": strings.data if strings.items and b' t="s"' in body else b"",
    }
    return archive.pack(archive.stored(name, content) for name, content in contents.items() if content)


def check_string_count(shared_strings: bytes) -> None:
    """calamine makes room for as many strings as the part claims to have."""
    for claim in re.findall(rb"""uniqueCount\s*=\s*["']([^"']*)""", shared_strings):
        if not re.fullmatch(rb"[0-9]{0,10}", claim) or int(claim or 0) > limits.SHEET_CELLS:
            raise too_large(f"it claims to hold more than {limits.SHEET_CELLS:,} different texts")
