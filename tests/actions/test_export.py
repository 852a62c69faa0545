import os
import shutil

import pytest

from cardsheet import export
from cardsheet.actions.demo import demo
from tests.support.books import editing, new_book
from tests.support.cli import ok, refused
from tests.support.summaries import exported, imported, words


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("finished"))


def test_no_workbook_is_ever_written_over(tmp_path):
    book, other = new_book(tmp_path), new_book(tmp_path, name="other.xlsx")
    os.link(book, tmp_path / "link.csv")
    shutil.copy(other, tmp_path / "renamed.pdf")
    (tmp_path / "damaged.xlsx").write_bytes(other.read_bytes()[:-200])
    for name, why in {
        "season.xlsx": "the workbook itself",
        "link.csv": "the workbook itself",
        "other.xlsx": "a cardsheet workbook",
        "renamed.pdf": "a cardsheet workbook",
        "damaged.xlsx": "damaged",
    }.items():
        before = (tmp_path / name).read_bytes()
        assert why in refused("export", book, tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_an_earlier_export_is_replaced(tmp_path):
    book = new_book(tmp_path, "--name", "_cardsheet")
    exported(book, "xlsx")
    assert "Second thoughts" in words(exported(book, "xlsx", "--title", "Second thoughts"))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.docx", (), ".html, .pdf"),
        ("out", (), ".html, .pdf"),
        ("out.html", ("--wall-chart",), "only for PDF"),
        ("out.pdf", ("--template", "x.html"), "only for HTML"),
        ("out.pdf", ("--paper", "b5"), "a4, letter or a3"),
        ("out.pdf", ("--wall-chart", "--score-sheets"), "two files"),
        ("out.pdf", ("--score-sheets",), "no matches left"),
        ("out.html", ("--template", "none.html"), "no such template"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, finished, name, options, message):
    assert message in refused("export", finished, tmp_path / name, *options)
    assert not (tmp_path / name).exists()


def test_a_template_of_ones_own(tmp_path):
    book, template = new_book(tmp_path, "--name", "<b>&Co"), tmp_path / "mine.html"
    template.write_text("<h1>{{ document.title }}</h1>", encoding="utf-8")
    assert exported(book, "html", "--template", template).read_bytes() == b"<h1>&lt;b&gt;&amp;Co</h1>"
    template.write_text(
        '{% extends "summary.html" %}{% block footer %}Love, Gran{% endblock %}', encoding="utf-8"
    )
    ok("deal", book, "--all")
    text = words(exported(book, "html", "--template", template))
    assert ("Love, Gran" in text, "Biggest win" in text) == (True, True)
    assert "the template" in refused("export", book, template, "--template", template)


@pytest.mark.parametrize(
    "fault", ["{{ document.titel }}", "{% if %}", "{{ 1 / 0 }}", "{{ document.__class__ }}"]
)
def test_a_faulty_template_is_reported_by_line_and_the_last_export_stays(tmp_path, fault):
    book, template = new_book(tmp_path), tmp_path / "mine.html"
    out = exported(book, "html")
    before = out.read_bytes()
    template.write_text(f"<html>\n{fault}", encoding="utf-8")
    assert "mine.html, line 2" in refused("export", book, out, "--template", template)
    assert out.read_bytes() == before


def test_the_function_returns_the_workbooks_problems(tmp_path):
    book = new_book(tmp_path)
    with editing(book) as matches:
        matches.set(1, Cards="1H")
    (warning,) = export(str(book), str(tmp_path / "OUT.MD"), title="Ours")
    assert "is not a card" in warning
    assert (tmp_path / "OUT.MD").read_text(encoding="utf-8").startswith("# Ours\n")


def test_the_demo_has_a_summary_and_replaces_nobodys_page(tmp_path):
    (tmp_path / "league.html").write_text("mine", encoding="utf-8")
    book, _ = demo(tmp_path)
    assert "Kitchen Table League" in words(book.with_suffix(".html"))
    assert (tmp_path / "league.html").read_text(encoding="utf-8") == "mine"
