"""The values in an xlsx, xls or ods file."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import IO, NamedTuple
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from cardsheet import limits
from cardsheet.errors import InputError, WorkbookError
from cardsheet.importers.sizes import RowLimit
from cardsheet.importers.text import ZIP
from cardsheet.xlsx import archive
from cardsheet.xlsx.faults import naming
from cardsheet.xlsx.guard import check_zip
from cardsheet.xlsx.package import Package

Values = Sequence[Sequence[object]]

_ROW_END = rb"</(?:row|table:table-row)>"
_VALUE = re.compile(rb"<(?:v|t|text:p)(?: [^<>]{0,99})?>[^<]")
_WORKSHEET = r"xl/worksheets/[^/]+\.xml"
_STRINGS = "xl/sharedStrings.xml"
_STRING_CELL = re.compile(rb'(<c [^<>]{0,99}t="s"[^<>]{0,99}>\s*<v>)(\d{1,9})')
_ANY_STRING_CELL = re.compile(rb"\st\s*=\s*['\"]s['\"]")
_CHUNK = 2**20
_ROWS_KEPT = 60
"""Enough of a sheet that is too long to tell whether it is the one that is wanted."""
_CUT = "cardsheet stopped reading here"
_XLSX_CUT = f'<row><c t="inlineStr"><is><t>{_CUT}</t></is></c></row></sheetData></worksheet>'.encode()
_ODS_CUT = (
    f'<table:table-row><table:table-cell office:value-type="string"><text:p>{_CUT}</text:p>'
    "</table:table-cell></table:table-row>"
).encode()
_ODS_SHEET_END = b"</table:table>"
_OTHER_DOCUMENTS = (
    (b"word/document.xml", "a Word document"),
    ("WordDocument".encode("utf-16-le"), "a Word document"),
    (b"opendocument.text", "a word processor's document"),
    (b"Index/Document.iwa", "a Numbers or Pages document"),
)


class SheetValues(NamedTuple):
    """A sheet from cell A1. One that is `too_long` has only its first rows."""

    title: str
    rows: Values
    too_long: bool


def read_sheets(data: bytes, name: str, sheet: str | None, limit: RowLimit) -> list[SheetValues]:
    """The sheet that is named, or every visible one."""
    try:
        if data.startswith(ZIP):
            data = _abridged(data, name, limit.rows)
            check_zip(data, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            package = _package(data, name)
            sheets = {
                title: package.rows(title) if package else _values(book, title, name)
                for title in _titles(book, name, sheet)
            }
        return [
            SheetValues(title, rows[:-1], True) if _was_cut(rows) else SheetValues(title, rows, False)
            for title, rows in sheets.items()
        ]
    except (KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise InputError("it is locked with a password.", "Save a copy without one.", where=name) from error
    except BaseException as error:  # A panic in calamine's Rust is not an Exception.
        for mark, kind in _OTHER_DOCUMENTS:
            if mark in data:
                hint = "Save or export it as plain text, CSV or xlsx."
                raise InputError(f"it is {kind}, which cardsheet cannot read.", hint, where=name) from error
        if isinstance(error, InputError):
            raise
        hint = "Open it in a spreadsheet program, and save it as xlsx or CSV."
        raise InputError("it is damaged, or is not a spreadsheet.", hint, where=name) from error


def _abridged(data: bytes, name: str, most: int) -> bytes:
    """The file with each sheet of more than `most` rows cut short, since parsing one would take seconds."""
    with naming(name):
        archive.entries(data)  # checks the sizes that it claims
    with ZipFile(io.BytesIO(data)) as package:
        cut = {}
        for part in package.namelist():
            if re.fullmatch(_WORKSHEET, part):
                with package.open(part) as content:
                    if start := _start_if_long(content, most):
                        cut[part] = start + _XLSX_CUT
            elif part == "content.xml":  # an ods file keeps all of its sheets in this one part
                sheets = package.read(part).split(_ODS_SHEET_END)
                starts = [_start_if_long(io.BytesIO(sheet), most) for sheet in sheets]
                if any(starts):
                    kept = zip(starts, sheets, strict=True)
                    cut[part] = _ODS_SHEET_END.join(start + _ODS_CUT if start else xml for start, xml in kept)
        if not cut:
            return data
        if _STRINGS in package.namelist():
            cut |= _with_fewer_strings(package, cut)
        with ZipFile(shorter := io.BytesIO(), "w") as copy:
            for part in package.namelist():
                copy.writestr(part, cut.get(part) or package.read(part))
    return shorter.getvalue()


def _with_fewer_strings(package: ZipFile, cut: Mapping[str, bytes]) -> dict[str, bytes]:
    """The sheets and the table of their text, which need no longer hold that of the rows that were cut."""
    head, _, body = package.read(_STRINGS).replace(b"<si/>", b"<si></si>").partition(b"<si>")
    strings = body.split(b"<si>")
    strings[-1] = strings[-1].rpartition(b"</sst>")[0]
    kept: dict[int, int] = {}

    def renumbered(cell: re.Match[bytes]) -> bytes:
        return b"%b%d" % (cell[1], kept.setdefault(int(cell[2]), len(kept)))

    parts = (part for part in package.namelist() if re.fullmatch(_WORKSHEET, part))
    sheets = {part: _STRING_CELL.sub(renumbered, cut.get(part) or package.read(part)) for part in parts}
    if not body or any(
        len(_STRING_CELL.findall(xml)) != len(_ANY_STRING_CELL.findall(xml)) for xml in sheets.values()
    ):
        return {}
    return sheets | {_STRINGS: b"<si>".join([head, *(strings[number] for number in kept)]) + b"</sst>"}


def _start_if_long(sheet: IO[bytes], most: int) -> bytes:
    """A sheet's XML to the end of its first rows, if more than `most` rows have values; otherwise nothing."""
    first = chunk = sheet.read(_CHUNK)
    count = 0
    while chunk and count <= most:
        *rows, _unfinished = re.split(_ROW_END, chunk)
        count += sum(1 for row in rows if _VALUE.search(row))
        chunk = sheet.read(_CHUNK)
    ends = [found.end() for found in islice(re.finditer(_ROW_END, first), _ROWS_KEPT)]
    return first[: ends[-1]] if count > most and ends else b""


def _was_cut(rows: Values) -> bool:
    return bool(rows) and _CUT in rows[-1]


def _package(data: bytes, name: str) -> Package | None:
    """An xlsx file is read this way because calamine alone gives `#REF!` as a blank, and so as no result."""
    try:
        return Package(data, name) if data.startswith(ZIP) else None
    except WorkbookError:
        return None


def _titles(book: CalamineWorkbook, name: str, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    titles = [sheet.name for sheet in sheets]
    if found := [title for title in titles if title.strip().casefold() == wanted.strip().casefold()]:
        return found[:1]
    raise InputError(f'it has no sheet "{wanted}".', f"Its sheets are {', '.join(titles)}.", where=name)


def _values(book: CalamineWorkbook, title: str, name: str) -> Values:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    if sheet.end is None:
        return []
    if (sheet.end[0] + 1) * (sheet.end[1] + 1) > limits.SHEET_CELLS:
        raise InputError(
            f'sheet "{title}" spans more than {limits.SHEET_CELLS:,} cells.',
            "Copy the part that you need into a new file.",
            where=name,
        )
    return sheet.to_python(skip_empty_area=False)
