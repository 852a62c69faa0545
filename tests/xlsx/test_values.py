"""What we read from a sheet, against what calamine and openpyxl do."""

import io
from datetime import date, datetime, time, timedelta
from random import Random

import pytest
from python_calamine import CalamineWorkbook

from cardsheet.xlsx.package import Package
from tests.support import needs
from tests.support.packages import book, row, values


def by_calamine(data, sheet="S"):
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        return workbook.get_sheet_by_name(sheet, load_merged_cells=False).to_python(skip_empty_area=False)


def filled(rows):
    """With each value's type, since True equals 1.0."""
    cells = {(y, x): value for y, line in enumerate(rows) for x, value in enumerate(line)}
    return {place: (type(value), value) for place, value in cells.items() if value != ""}


def shown_as(code, days, settings=""):
    custom = (
        f'<numFmts><numFmt numFmtId="164" formatCode="{code}"/></numFmts>' if isinstance(code, str) else ""
    )
    styles = f'{custom}<cellXfs><xf/><xf numFmtId="{164 if custom else code}"/></cellXfs>'
    return book(f'<row r="1"><c r="A1" s="1"><v>{days}</v></c></row>', styles=styles, settings=settings)


@pytest.mark.parametrize(
    ("code", "days", "expected"),
    [
        (14, 45000, date(2023, 3, 15)),
        (22, 45000.75, datetime(2023, 3, 15, 18)),
        ("d\\-mmm", 46024, date(2026, 1, 2)),
        ("[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", 45000, date(2023, 3, 15)),
        ("DD/MM/YYYY;@", 45000, date(2023, 3, 15)),
        (14, 1, date(1900, 1, 1)),
        (14, 61, date(1900, 3, 1)),
        (20, 0.08402777777777777, time(2, 1)),
        ("h:mm AM/PM", 0.5, time(12)),
        (46, 1.5, timedelta(hours=36)),
        ("[hh]:mm:ss", 0.08402777777777777, timedelta(hours=2, minutes=1)),
        (14, 1e9, 1e9),
        (2, 45000, 45000.0),
        ("General", 3, 3.0),
        ("0 &quot;days&quot;", 3, 3.0),
        ("[Red]0;[Magenta]\\-0", 3, 3.0),
        ("0\\s", 3, 3.0),
        ("_-[$kr-414]* #,##0.00_-", 3, 3.0),
        ("0.00E+00", 3, 3.0),
    ],
)
def test_a_number_is_a_date_only_if_its_format_shows_one(code, days, expected):
    data = shown_as(code, days)
    assert filled(values(data)) == filled([[expected]]) == filled(by_calamine(data))


def test_the_calendar_of_1904():
    assert values(shown_as(14, 43538, '<workbookPr date1904="1"/>')) == [[date(2023, 3, 15)]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2023-03-15", date(2023, 3, 15)),
        ("2023-03-15T18:00:00Z", datetime(2023, 3, 15, 18)),
        ("02:01:00", time(2, 1)),
        ("soon", "soon"),
    ],
)
def test_a_date_that_is_stored_as_text(text, expected):
    assert values(book(f'<row r="1"><c r="A1" t="d"><v>{text}</v></c></row>')) == [[expected]]


CELLS = [
    "><v>{n}.5</v></c>",
    ' s="3"><v>4{n:04}</v></c>',
    ' s="1"/>',
    ' t="b"><v>1</v></c>',
    ' t="s"><v>{odd}</v></c>',
    ' t="str"><f>A{n}&amp;"&lt;v>"</f><v>a > "{n}" &amp; é</v></c>',
    ' t="str"><f>""</f><v></v></c>',
    '><f t="shared" si="0"/><v>{n}</v></c>',
    "><f>A{n}</f></c>",
    "><f>A{n}</f><v/></c>",
    ' t="inlineStr"><is><t>r="{n}" _x000A_.</t></is></c>',
    ' t="inlineStr"><is><t xml:space="preserve"> {n} </t></is></c>',
    ' t="inlineStr"><is><r><t>rich</t></r><r><rPr><b/></rPr><t>{n}</t></r></is></c>',
    ' t="inlineStr"><is><t>東{n}</t><rPh sb="0" eb="1"><t>ヒガシ</t></rPh></is></c>',
    None,
]


@pytest.mark.parametrize("seed", range(12))
def test_rows_of_a_common_shape_and_the_odd_ones_among_them(seed):
    random, rows = Random(seed), []
    common = [random.choices(CELLS, k=4) for _ in range(3)]
    for n in range(1, 400):
        kinds = list(random.choice(common))
        if random.random() < 0.2:
            kinds[random.randrange(4)] = random.choice(CELLS)
        if random.random() < 0.1:
            kinds = [*kinds, random.choice(CELLS)][: random.randrange(6)]
        cells = (f'<c r="{x}{n}"{kind}' for x, kind in zip("ABCDE", kinds, strict=False) if kind)
        rows.append(f'<row r="{n}">{"".join(cells).format(n=n, odd=n % 2)}</row>')
    data = book("".join(rows), sharedStrings="<si><t>even</t></si><si><r><t>o</t></r><r><t>dd</t></r></si>")
    package = Package(data, "a.xlsx")
    assert filled(package.rows("S")) == filled(by_calamine(data))
    assert package.formula_rows("S", range(1, 6)) == {
        x: {n for n, xml in enumerate(rows, 1) if "<f" in xml.partition(f'"{name}{n}"')[2].split("<c ")[0]}
        for x, name in enumerate("ABCDE", 1)
    }


def test_a_long_run_of_empty_rows_does_not_hide_the_next():
    data = book("".join(f'<row r="{n}"/>' for n in range(1, 100)) + row(100, "here"))
    assert values(data) == [[""]] * 99 + [["here"]]


@pytest.mark.parametrize("name", ["Cf_examples", "charts", "dynamic_array01", "pivot_notes", "table_slicer"])
def test_workbooks_that_excel_made(name):
    data = needs.shared(f"data/workbooks/{name}.xlsx").read_bytes()
    package = Package(data, name)
    for sheet in package.sheet_names:
        assert filled(package.rows(sheet)) == filled(by_calamine(data, sheet))
