"""Arabic and Hebrew names keep to themselves, and leave the scores beside them alone."""

import re

import lxml.html
import openpyxl
import pytest
from reportlab.pdfgen.textobject import PDFTextObject

from cardsheet.season.bidi import Names
from tests.support.summaries import exported, imported, words

EGYPT, ISRAEL, UNDER_21 = "مصر", "ישראל", "מכבי (U21)"
# From Unicode's charts, left to right: a final reh, a medial sad and an initial meem.
EGYPT_AS_SEEN = "\ufeae\ufebc\ufee3"
MARKS = re.compile("[\u200e\u2066-\u2069]")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    rows = [f"1,{EGYPT},Hellas,2R . . KB KB KB", f"1,{ISRAEL},{UNDER_21},5-0", f"2,{EGYPT},{ISRAEL},1-1"]
    rows.append(f"2,Hellas,{UNDER_21},")
    return imported(tmp_path_factory.mktemp("names"), "\n".join(["Round,Home,Away,Cards", *rows]))


@pytest.mark.parametrize("ending", ["html", "md"])
def test_every_such_name_is_isolated_for_a_browser(book, ending):
    text = words(exported(book, ending))
    assert f"\u2068{EGYPT}\u2069 2-3 Hellas" in text
    assert f"\u2068{ISRAEL}\u2069 5-0 \u2068{UNDER_21}\u2069" in text
    if ending == "html":
        page = lxml.html.fromstring(exported(book, ending).read_text(encoding="utf-8"))
        assert any(EGYPT in label for label in page.xpath("//svg//text/text()"))
        text = " ".join(page.xpath("//body//text()[not(parent::title)]"))
    assert not re.search("[\u0590-\u06ff]", re.sub("\u2068[^\u2068]*?\u2069", "", text))


def test_a_sentence_in_a_cell_is_marked_and_a_name_by_itself_is_not(book):
    sheets = openpyxl.load_workbook(exported(book, "xlsx")).worksheets
    cells = {value for sheet in sheets for row in sheet.values for value in row if isinstance(value, str)}
    assert any(cell.startswith(f"\u200e{EGYPT}\u200e 2-3 Hellas") for cell in cells)
    assert {cell for cell in cells if MARKS.sub("", cell) in (EGYPT, UNDER_21)} == {EGYPT, UNDER_21}


@pytest.mark.parametrize("ending", ["json", "csv"])
def test_data_has_no_marks(book, ending):
    text = words(exported(book, ending))
    assert EGYPT in text
    assert not MARKS.search(text)


@pytest.mark.parametrize(
    ("name", "seen"),
    [
        (EGYPT, EGYPT_AS_SEEN),
        ("אבג", "גבא"),
        ("אב גד 1948", "1948 דג בא"),
        ("אב 2026-27", "2026-27 בא"),
        ("אב (U21)", "(U21) בא"),
        ("אב Real Madrid", "Real Madrid בא"),
        ("FC אב גד", "FC דג בא"),
        ("אב!", "!בא"),
        ("אב\u2067\u2069\u0378!", "!בא"),
    ],
)
def test_a_name_is_ordered_and_the_rest_of_its_sentence_is_not(name, seen):
    assert Names([name]).as_seen(f"{name} 2-3 {name}, Round 1") == f"{seen} 2-3 {seen}, Round 1"


@pytest.mark.parametrize("options", [(), ("--wall-chart",), ("--score-sheets",)])
def test_every_pdf_draws_them_in_order(tmp_path, monkeypatch, options):
    drawn = []
    monkeypatch.setattr(PDFTextObject, "textOut", lambda _, text: drawn.append(text))
    rows = f"Round,Home,Away,Cards\n1,{EGYPT},{ISRAEL},2-3\n2,{ISRAEL},{EGYPT},"
    exported(imported(tmp_path, rows), "pdf", *options)
    assert {EGYPT_AS_SEEN, ISRAEL[::-1]} <= set(drawn)
    assert [text for text in drawn if EGYPT in text or ISRAEL in text] == []
