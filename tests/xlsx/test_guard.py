"""Files that are not sound workbooks, or are past the limits, as both `Package` and `check_zip` meet them."""

import random
import re
import struct
import subprocess
import sys
import zipfile
import zlib
from xml.etree import ElementTree

import pytest

from cardsheet.errors import WorkbookError
from cardsheet.xlsx import archive
from cardsheet.xlsx.edits import AddSheets, FitTable, Patch, SetCell, SetColumn, Style
from cardsheet.xlsx.guard import check_zip
from cardsheet.xlsx.package import Package
from tests.support.ooxml import faults
from tests.support.packages import MAIN, SHEET, altered, book, row, table, unzipped, values, zipped

GOOD = book(row(1, "a", "b") + row(2, 1, ("A2", 1)))
OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)
ENTITIES = '<!DOCTYPE x [<!ENTITY a "aaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]>'


def flipped():
    start = GOOD.index(SHEET.encode()) + len(SHEET) + 20
    return GOOD[:start] + bytes([GOOD[start] ^ 1]) + GOOD[start + 1 :]


def encrypted():
    flags = GOOD.index(b"PK\x01\x02") + 8
    return GOOD[:flags] + b"\x01" + GOOD[flags + 1 :]


def without(part):
    return zipped({name: content for name, content in unzipped(GOOD).items() if name != part})


UNSOUND = {
    "empty": (b"", "is empty"),
    "text": (b"Home,Away\n", "not an Excel workbook"),
    "cut short": (GOOD[:-30], "cut short"),
    "xls": (OLE, r"\.xls .*Save As"),
    "password": (OLE + "EncryptedPackage".encode("utf-16-le"), "remove the password"),
    "zip password": (encrypted(), "remove the password"),
    "other zip": (zipped({"a.txt": "a"}), "a zip file"),
    "ods": (zipped({"content.xml": "<a/>"}), "OpenDocument.*Save As"),
    "document": (zipped(unzipped(GOOD) | {"xl/workbook.xml": "<document/>"}), "not a workbook"),
    "strict": (
        altered(GOOD, "xl/workbook.xml", MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main"),
        "Strict",
    ),
    "flipped bit": (flipped(), "damaged.*sheet1.xml.*backup"),
    "missing sheet": (without(SHEET), 'sheet "S" is missing'),
    "missing styles": (without("xl/styles.xml"), "styles.xml is missing"),
    "broken styles": (altered(GOOD, "xl/styles.xml", "</fonts>", ""), "damaged.*styles.xml"),
    "open row": (altered(GOOD, SHEET, "</row>", ""), "damaged"),
    "bare ampersand": (altered(GOOD, SHEET, "<f>", "<f>&"), "damaged"),
    "control code": (altered(GOOD, SHEET, "<f>", "<f>\x01"), "damaged"),
    "repeated row": (book(row(1, 1) + row(1, 2)), "row 1 out of place"),
    "stray cell": (altered(GOOD, SHEET, "A1", "A5"), "cell out of place"),
    "two places": (altered(GOOD, SHEET, 'r="A1"', 'r="A1" r="XFD999999"'), "damaged"),
    "repeated attribute": (altered(GOOD, SHEET, "<f>", '<f t="a" t="a">'), "damaged"),
    "lost string": (altered(GOOD, SHEET, 'r="A2"', 'r="A2" t="s"'), "text that is missing"),
    "entities": (altered(GOOD, SHEET, "<worksheet", f"{ENTITIES}<worksheet"), "entities"),
    "hidden entities": (zipped(unzipped(GOOD) | {"a.xml": f"{ENTITIES}<a/>".encode("utf-16")}), "entities"),
}


@pytest.mark.parametrize("kind", UNSOUND)
def test_an_unsound_file_is_refused_with_its_name_and_a_way_out(kind):
    data, message = UNSOUND[kind]
    with pytest.raises(WorkbookError, match=f"^book.xlsx: .*{message}") as refusal:
        values(data)
    assert refusal.value.hint


def bomb(megabytes, claimed=None, part=SHEET):
    """A full flush makes a block that can be repeated, so this takes no time to build."""
    deflater = zlib.compressobj(9, wbits=-15)
    block = deflater.compress(b" " * 2**20) + deflater.flush(zlib.Z_FULL_FLUSH)
    entry = archive.ZipMember(
        part, zipfile.ZIP_DEFLATED, 0, claimed or megabytes << 20, block * megabytes + deflater.flush()
    )
    return archive.pack([entry, *(other for other in archive.entries(GOOD) if other.name != part)])


def ods(rows):
    return zipped({"content.xml": f'<document><table:table table:name="S">{rows}</table:table></document>'})


def ods_row(cell='office:value="1"', rows=1, columns=1, inside=""):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell {cell} table:number-columns-repeated="{columns}">{inside}</table:table-cell>'
        "</table:table-row>"
    )


def one_string_many_times():
    text = random.Random(1).randbytes(2**19).hex()
    rows = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 5000))
    return book(rows, sharedStrings=f"<si><t>{text}</t></si>")


def many_strings():
    data = book('<row r="1"><c r="A1" t="s"><v>0</v></c></row>', sharedStrings="<si><t>a</t></si>")
    return altered(data, "xl/sharedStrings.xml", "<sst", '<sst uniqueCount="4000000000"')


HOSTILE = {
    "gigabytes": (lambda: bomb(3000), "unpacks to 3,000 MB"),
    "just under the size limit": (lambda: bomb(490), "unpacks to 490 MB"),
    "lying size": (lambda: bomb(3000, claimed=500), "does not match its size"),
    "lying picture": (lambda: bomb(3000, claimed=500, part="a.png"), "does not match its size"),
    "many parts": (lambda: archive.pack(archive.deflated(f"{n}", []) for n in range(30_000)), "20,000 parts"),
    "last cell": (lambda: book(row(1, 1) + '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "XFD"),
    "last row": (lambda: book(row(1, 1) + row(1_048_576, 1)), "row 1,048,576"),
    "wide then long": (lambda: book('<row r="1"><c r="XFD1"><v>1</v></c></row>' + row(400, 1)), r"Ctrl\+End"),
    "far cell in disguise": (
        lambda: book("<row r='99999'><c t='n'\nr='XF&#68;99999'><v>1</v></c></row>"),
        "XFD",
    ),
    "one string many times": (one_string_many_times, "MB of text"),
    "deep": (lambda: book(row(1, 1), after="<a>" * 100_000 + "</a>" * 100_000), "more XML"),
    "entities": (lambda: UNSOUND["entities"][0], "entities"),
}
HOSTILE_ODS = {
    "rows": (lambda: ods(ods_row(rows=10**9)), "row 1,000,000,000"),
    "columns": (lambda: ods(ods_row(columns=10**9)), "too large"),
    "gap": (lambda: ods(ods_row("", rows=10**6) + ods_row()), "row 1,000,001"),
    "spaces": (lambda: ods(ods_row(inside='<text:s text:c="9000000000"/>')), "MB of text"),
    "sheets": (lambda: ods("<table:table/>".join([ods_row(rows=2000, columns=2000)] * 9)), "between them"),
    "entities": (lambda: zipped({"content.xml": f"{ENTITIES}<a/>"}), "entities"),
}
CAPPED = """
import sys
from cardsheet.errors import WorkbookError
from cardsheet.xlsx.guard import check_zip
from cardsheet.xlsx.package import Package

if sys.platform == "linux":  # Elsewhere these caps are missing or not enforced.
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (250 << 20, 250 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
data = sys.stdin.buffer.read()
for attempt in (lambda: check_zip(data, "f"), lambda: Package(data, "f").rows("S")):
    try:
        print(attempt())
    except WorkbookError as error:
        print(error)
"""


def under_caps(data):
    """What `check_zip` and then `Package` make of a file, in 250 MB and ten seconds."""
    done = subprocess.run([sys.executable, "-c", CAPPED], input=data, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode().splitlines()


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_file_past_a_limit_is_refused_under_caps(kind):
    make, message = HOSTILE[kind]
    assert [bool(re.search(message, line)) for line in under_caps(make())] == [True, True]


def test_a_false_count_of_strings_is_kept_from_calamine_and_costs_us_nothing():
    refusal, rows = under_caps(many_strings())
    assert ("different texts" in refusal, rows) == (True, "[['a']]")


@pytest.mark.parametrize("kind", HOSTILE_ODS)
def test_an_opendocument_file_past_a_limit_is_refused_under_caps(kind):
    make, message = HOSTILE_ODS[kind]
    assert re.search(message, under_caps(make())[0])


def test_far_away_formatting_is_no_reason_to_refuse():
    rows = row(1, 1) + '<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    assert under_caps(book(rows, before='<dimension ref="A1:XFD1048576"/>')) == ["None", "[[1.0]]"]
    assert check_zip(ods(ods_row() + ods_row("", rows=1_048_575, columns=16_384)), "f") is None


def test_the_copy_of_a_linked_workbook_is_not_taken_for_a_sheet():
    copy = '<sheetDataSet><sheetData sheetId="0"><row r="1"><cell r="A1"/></row></sheetData></sheetDataSet>'
    assert check_zip(book(externalLink=f"<externalBook>{copy}</externalBook>"), "f") is None


SEED = book(
    row(1, "a", "b")
    + '<row r="2" spans="1:3"><c r="A2" s="1" t="s"><v>0</v></c><c r="B2" s="3"><v>45000</v></c>'
    + '<c r="C2"><f t="shared" ref="C2:C3" si="0">A2&amp;"x"</f><v>1</v></c></row>'
    + '<row r="3" s="2" customFormat="1"><c r="C3"><f t="shared" si="0"/><v>1</v></c></row>',
    before='<dimension ref="A1:C3"/><cols><col min="1" max="3" width="9" style="1"/></cols>',
    after='<mergeCells><mergeCell ref="E1:F1"/></mergeCells>',
    others={"Mine": row(1, ("SUM(T[b],n,S!A2)", 1))},
    names='<definedName name="n" localSheetId="1">S!$A$1</definedName>',
    tables=[table("T", "A1:B3", "ab")],
    sharedStrings="<si><t>é</t></si>",
    calcChain='<c r="C2" i="1"/>',
)
NEW_SHEET = altered(book(row(1, "x"), tables=[table("T", "A1:A2", "x")]), "xl/workbook.xml", '"S"', '"New"')
PATCH = Patch(
    [
        *(AddSheets(NEW_SHEET), SetCell("S", 1, 2, "c"), SetCell("S", 2, 3, 5), SetColumn("S", 2, 12)),
        *(SetCell("S", 4, 1, "mark", style=Style(bold=True)), FitTable("S", "T", 1, 1, 4, 2, create=True)),
    ],
    {"S": []},
)
JUNK = [
    b"",
    b"0",
    b"-1",
    b"99999999999",
    b"A",
    b"XFD1048576",
    b"<",
    b">",
    b'"',
    b"&",
    b"/",
    b"\xff",
    b"\0",
    b":",
    b" ",
]


def mutated_xml(rng):
    parts = unzipped(SEED)
    name = rng.choice([*parts, SHEET, SHEET, SHEET])
    pattern = rng.choice([rb'(?<==")[^"]*', rb"<[^<]*", rb' [\w:]+="[^"]*"', rb"(?<=>)[^<]*", rb"."])
    found = list(re.finditer(pattern, parts[name]))
    target = rng.choice(found)
    new = rng.choice([rng.choice(JUNK), rng.choice(found)[0], target[0] * 2, b""])
    return zipped(parts | {name: parts[name][: target.start()] + new + parts[name][target.end() :]})


def mutated_zip(rng):
    data, at = bytearray(SEED), rng.randrange(len(SEED))
    data[at : at + rng.choice([1, 1, 4, 40])] = rng.choice([rng.randbytes(1), struct.pack("<i", -1), b""])
    return bytes(data)


def is_sound(data):
    try:
        return not faults(data)
    except Exception:  # The checker reads strictly, and takes for granted what the schema demands.
        return False


@pytest.mark.parametrize("mutate", [mutated_zip, mutated_xml])
def test_a_mutated_file_is_refused_or_patched_soundly(mutate):
    rng, outcomes = random.Random(1), set()
    for _ in range(400):
        data = mutate(rng)
        try:
            check_zip(data, "f")
            package = Package(data, "f")
            for sheet in package.sheet_names:
                package.rows(sheet)
            after = package.patched(PATCH)
        except WorkbookError:
            outcomes.add("refused")
            continue
        outcomes.add("patched")
        assert values(after)[3][0] == "mark"
        for content in unzipped(after).values():
            ElementTree.fromstring(content)
        # A fault that came with the file, in a place that the patch has no business with, may stay.
        assert is_sound(after) or not is_sound(data), faults(after)
    assert outcomes == {"refused", "patched"}
