"""Every format holds the season, and keeps users' text as text."""

import re

import lxml.html
import openpyxl
import pytest

from cardsheet.reports.formats import markdown, tabular
from cardsheet.reports.pdf.paper import Paper
from cardsheet.season.bidi import Names
from tests.support import needs, ooxml
from tests.support.books import AWKWARD_NAMES, new_book, numbered_teams
from tests.support.cli import as_json, ok
from tests.support.summaries import exported, imported, pdf_pages, words
from tests.support.unsaved import dealt, new_season, table_rows, written

ENDINGS = ("html", "pdf", "xlsx", "csv", "json", "md")
MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    names = ",".join([*AWKWARD_NAMES, MARKUP, "{{ 7*7 }}", "a|b"])
    book = new_book(tmp_path_factory.mktemp("awkward"), "--name", "=It's [A/B] <i>", teams=names)
    ok("deal", book, "--all", "--seed", 1)
    return book


@pytest.mark.parametrize("template", ["league", "cup", "world-cup", "pyramid"])
@pytest.mark.parametrize("deal", [None, "round", "all"])
def test_every_team_is_in_every_format_at_every_stage(tmp_path, template, deal):
    season = dealt(new_season(template), deal) if deal else new_season(template)
    teams = {row.team for row in table_rows(season)} if template != "cup" else {season.fixtures[0].home.name}
    files = [written(season, tmp_path / f"summary.{ending}") for ending in ENDINGS]
    for file in (*files, written(season, tmp_path / "chart.pdf", wall_chart=True, paper=Paper.LETTER)):
        text = words(file)
        assert [team for team in teams if team not in text] == [], file.name


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_poker_night(tmp_path, ending):
    book = new_book(tmp_path, "--template", "poker-night", teams="Ann,Bob,Cy,Dee")
    assert exported(book, ending).stat().st_size
    ok("poker", "record", book, "--from", needs.ROOT / "samples/poker-night.txt")
    text = words(exported(book, ending))
    assert [player for player in ("Ann", "Bob", "Cy", "Dee", "Eli") if player not in text] == []
    assert "Home goals" not in text


def test_the_page_has_names_as_text_and_needs_no_network(awkward):
    out = exported(awkward, "html")
    page = lxml.html.fromstring(out.read_text(encoding="utf-8"))
    assert {cell.text for cell in page.xpath("//td[@class='name']")} >= {*AWKWARD_NAMES, MARKUP, "{{ 7*7 }}"}
    assert page.findtext(".//h1") == "=It's [A/B] <i>"
    assert page.xpath("//script | //img | //iframe | //svg//b") == []
    assert [link for *_, link, _ in page.iterlinks() if not link.startswith(("#", "data:"))] == []
    assert len(page.xpath("//svg[@class='wide']//polyline[title]")) == 11


def test_the_spreadsheet_has_text_numbers_and_charts_but_no_formula(awkward):
    out = exported(awkward, "xlsx")
    book = openpyxl.load_workbook(out)
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    lines = [row for row in book.worksheets[1].values if isinstance(row[0], int)]
    assert [(row[1], row[9]) for row in lines] == [
        (r["team"], r["points"]) for r in as_json("table", awkward)
    ]
    assert sum(len(sheet._charts) for sheet in book) == 3
    ooxml.assert_sound(out.read_bytes())
    assert ooxml.sdk_errors(out) == []


def test_markdown_shows_names_as_they_are(awkward):
    from markdown_it import MarkdownIt  # Rich's own parser, so it is always installed

    html = (
        MarkdownIt("commonmark").enable("table").render(exported(awkward, "md").read_text(encoding="utf-8"))
    )
    page = lxml.html.fromstring(html)
    shown = [row[1].text_content() for row in page.find(".//tbody")]
    assert shown == [row["team"] for row in as_json("table", awkward)]
    assert page.xpath("//script | //b | //i | //em | //a") == []


def test_a_name_does_not_start_a_list_in_markdown():
    assert markdown._paragraph("1. FC Köln: -3 pts", Names()) == r"1\. FC Köln: -3 pts"


def test_the_pdf_has_names_as_text(awkward):
    text = words(exported(awkward, "pdf"))
    assert [name for name in (*AWKWARD_NAMES, MARKUP) if name not in text and name != "東京"] == []


def test_a_long_table_and_a_wide_grid_lose_nothing_in_print(tmp_path):
    season = dealt(new_season("league", "legs=1", teams=numbered_teams(62)))
    pages = pdf_pages(written(season, tmp_path / "summary.pdf"))
    assert all(page.count("Pts") for page in pages[:2])
    grid = "\n".join(pages).partition("Results\n")[2].partition("The home side is on the left")[0]
    assert len(re.findall(r"\d+-\d+", grid)) == 62 * 61 // 2
    page = lxml.html.fromstring(written(season, tmp_path / "summary.html").read_text(encoding="utf-8"))
    assert len(page.xpath("//div[@class='block grid']//td[contains(., '-')]")) == 62 * 61 // 2


def test_grid_headings_always_tell_the_teams_apart():
    assert tabular.headings(["Manchester City", "Manchester United", "AFC Hull"])[1][:2] == ["MCI", "MUN"]
    assert tabular.headings(["Team 1", "Team 2"]) == (["1. Team 1", "2. Team 2"], ["1", "2"])


def test_score_sheets_have_only_the_matches_to_play_and_the_wall_chart_has_all(tmp_path):
    book = imported(tmp_path, "Round,Home,Away,Score\n1,Ash,Birch,17-16\n1,Cedar,Damson,\n")
    sheets = words(exported(book, "pdf", "--score-sheets"))
    assert ("Cedar" in sheets, "Ash" in sheets) == (True, False)
    assert re.search(
        r"17\s*Ash\s*16\s*Birch\s*2\s*Cedar\s*Damson", words(exported(book, "pdf", "--wall-chart"))
    )
