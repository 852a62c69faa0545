"""Small workbooks spelt out as XML, for the cases that no library will write."""

import io
import zipfile

import openpyxl

from cardsheet.xlsx.edits import Patch
from cardsheet.xlsx.package import Package
from tests.support import office
from tests.support.ooxml import assert_sound

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
SHEET = "xl/worksheets/sheet1.xml"
TABLE = "xl/tables/table1.xml"
STYLES = (
    '<fonts count="3"><font/><font><b/></font><font><i/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>'
    '<cellXfs count="4"><xf/><xf fontId="1"/><xf fontId="2"/><xf numFmtId="15"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
)
"""Style 1 is bold, 2 is italic and 3 is a date."""


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as package:
        for name, content in parts.items():
            package.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist() if not name.endswith("/")}


def xml(data, part=SHEET):
    return unzipped(data)[part].decode()


def altered(data, part, old, new):
    text = xml(data, part)
    assert old in text
    return zipped(unzipped(data) | {part: text.replace(old, new, 1)})


def _links(targets):
    items = (
        f'<Relationship Id="rId{n}" Type="{OFFICE}/{kind}" Target="/{part}"/>'
        for n, (kind, part) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(items)}</Relationships>'


def book(rows="", *, before="", after="", others=None, settings="", names="", tables=(), **linked):
    """A workbook whose first sheet, "S", has these rows and tables. `others` holds more sheets' rows.

    Any other argument is the inside of a part that hangs from the workbook, such as `sharedStrings`.
    """
    sheets = {"S": rows} | (others or {})
    parts, kinds = {}, {}

    def add(part, kind, tag, inside):
        parts[part] = f'<{tag} xmlns="{MAIN}" xmlns:r="{OFFICE}">{inside}</{tag}>'
        kinds[part] = kind

    if tables:
        listed = "".join(f'<tablePart r:id="rId{n + 1}"/>' for n in range(len(tables)))
        after += f'<tableParts count="{len(tables)}">{listed}</tableParts>'
    for n, cells in enumerate(sheets.values(), 1):
        inside = f"<sheetData>{cells}</sheetData>" if cells else "<sheetData/>"
        add(
            f"xl/worksheets/sheet{n}.xml",
            "worksheet",
            "worksheet",
            before + inside + after if n == 1 else inside,
        )
    for kind, inside in ({"styles": STYLES} | linked).items():
        if inside:
            add(
                f"xl/{kind}.xml",
                kind,
                {"styles": "styleSheet", "sharedStrings": "sst"}.get(kind, kind),
                inside,
            )
    parts["xl/_rels/workbook.xml.rels"] = _links((kind, part) for part, kind in kinds.items())
    tabs = "".join(f'<sheet name="{s}" sheetId="{n}" r:id="rId{n}"/>' for n, s in enumerate(sheets, 1))
    names = names and f"<definedNames>{names}</definedNames>"
    add("xl/workbook.xml", "sheet.main", "workbook", f"{settings}<sheets>{tabs}</sheets>{names}")
    own = {f"xl/tables/table{n}.xml": text.replace("ID", str(n), 1) for n, text in enumerate(tables, 1)}
    if own:
        parts |= own | {"xl/worksheets/_rels/sheet1.xml.rels": _links(("table", part) for part in own)}
    kinds |= dict.fromkeys(own, "table")
    types = "".join(
        f'<Override PartName="/{p}" ContentType="{TYPE}.{kind}+xml"/>' for p, kind in kinds.items()
    )
    parts["_rels/.rels"] = _links([("officeDocument", "xl/workbook.xml")])
    parts["[Content_Types].xml"] = (
        f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{types}</Types>"
    )
    return zipped(parts)


def table(name, ref, headers, attributes="", buttons=None):
    columns = "".join(f'<tableColumn id="{n}" name="{header}"/>' for n, header in enumerate(headers, 1))
    buttons = f'<autoFilter ref="{ref}"/>' if buttons is None else buttons
    return (
        f'<table xmlns="{MAIN}" id="ID" name="{name}" displayName="{name}" ref="{ref}" {attributes}>'
        f'{buttons}<tableColumns count="{len(headers)}">{columns}</tableColumns></table>'
    )


def row(number, *values):
    """Text, numbers, None for no cell, or (formula, stored value)."""
    cells = []
    for letter, value in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", values, strict=False):
        if isinstance(value, tuple):
            formula = value[0].replace("&", "&amp;").replace("<", "&lt;")
            cells.append(f'<c r="{letter}{number}"><f>{formula}</f><v>{value[1]}</v></c>')
        elif isinstance(value, str):
            cells.append(f'<c r="{letter}{number}" t="inlineStr"><is><t>{value}</t></is></c>')
        elif value is not None:
            cells.append(f'<c r="{letter}{number}"><v>{value}</v></c>')
    return f'<row r="{number}">{"".join(cells)}</row>'


def patched(data, *edits, ours=None):
    """Every result must be sound."""
    result = Package(data, "book.xlsx").patched(Patch(edits, ours or {}))
    assert_sound(result)
    return result


def values(data, sheet="S"):
    return Package(data, "book.xlsx").rows(sheet)


def opened(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def saved(workbook):
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def through_libreoffice(data, folder):
    """The file as LibreOffice, with its default settings, opens it and saves it again."""
    (folder / "in.xlsx").write_bytes(data)
    office.shared().save_again(folder / "in.xlsx", folder / "out.xlsx")
    return (folder / "out.xlsx").read_bytes()
