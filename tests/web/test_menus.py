"""More and Download offer what applies, and nothing that they offer ends in an error."""

import pytest
from lxml import html

import cardsheet
from tests.support.books import new_book
from tests.support.cli import ok
from tests.support.poker import ANN_WINS, enter, poker_book


def finished(folder, name="season.xlsx"):
    book = new_book(folder, teams="A,B", name=name)
    cardsheet.record(book, "2-0")
    cardsheet.record(book, "0-1")
    return book


def poker(folder):
    enter(book := poker_book(folder), ANN_WINS)
    return book


@pytest.fixture
def host(pages_on):
    return lambda book: pages_on(book).client()


def offered(client, path):
    return html.fromstring(client.get(path).text).xpath("//ul[@class='menu']//a/@href")


@pytest.mark.parametrize(
    ("make", "has", "lacks"),
    [
        (new_book, ["/forecast", "/downloads/score-sheets.pdf"], ["/recap", "/next-season"]),
        (
            finished,
            ["/next-season", "/downloads/wall-chart.pdf"],
            ["/forecast", "/downloads/score-sheets.pdf"],
        ),
        (
            poker,
            ["/recap", "/next-season"],
            ["/forecast", "/rules", "/decisions", "/downloads/wall-chart.pdf"],
        ),
    ],
)
def test_every_entry_works(host, tmp_path, make, has, lacks):
    client = host(make(tmp_path))
    links = [*offered(client, "/more"), *offered(client, "/downloads")]
    assert set(has) <= set(links) and not set(lacks) & set(links)
    assert [link for link in links if link != "/invite" and not client.get(link).is_success] == []


def test_a_round_that_is_over_has_no_score_sheets(host, tmp_path):
    cardsheet.record(book := new_book(tmp_path, teams="A,B"), "1-0")
    client = host(book)
    played, to_play = (" ".join(offered(client, f"/downloads?round=Round {n}")) for n in (1, 2))
    assert ("score-sheets" in played, "/recap" in played) == (False, True)
    assert ("score-sheets" in to_play, "/recap" in to_play) == (True, False)


def test_a_cup_has_no_points_to_deduct(host, tmp_path):
    decisions = host(new_book(tmp_path, "--template", "cup")).text("/decisions")
    assert "Withdraw a team" in decisions and "points" not in decisions.lower()


def test_saved_rules_are_told_in_the_words_that_they_were_chosen_in(host, tmp_path):
    client = host(new_book(tmp_path))
    said = client.submit("/rules", "/rules", points_for_win="2").text
    assert "What is a win worth? Two points." in said and "points-for-win=" not in said


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("Sunday League", "Sunday League 2"),
        ("Sunday League 2", "Sunday League 3"),
        ("Sunday League 9", "Sunday League 10"),
        ("Prem 2009-10", "Prem 2010-11"),
        ("1998-99 Division 1", "1999-00 Division 1"),
        ("Prem 1999-2000", "Prem 2000-2001"),
        ("Prem 2009 10", "Prem 2010 11"),
        ("Prem_2009-10", "Prem_2010-11"),
        ("Poker 2026-12-31", "Poker 2026-12-31 2"),
        ("Under 11-12", "Under 11-12 2"),
        ("Season 99", "Season 100"),
        ("2026 Family Cup", "2027 Family Cup"),
    ],
)
def test_the_next_season_is_named_after_the_last(host, tmp_path, name, following):
    page = host(finished(tmp_path, name=f"{name}.xlsx")).get("/next-season").text
    assert html.fromstring(page).xpath("//input[@name='name']/@value") == [following]


@pytest.mark.parametrize(
    ("workbook", "competition", "title"),
    [
        ("Prem 2009-10", "", "Prem 2009-10"),
        ("Prem 2009-10", "E0", "Prem 2009-10"),
        ("Sunday League 3", "Sunday League", "Sunday League 3"),
        ("2026", "Kitchen League", "Kitchen League"),
    ],
)
def test_a_season_has_whichever_title_says_more(host, tmp_path, workbook, competition, title):
    (file := tmp_path / "results.csv").write_text(
        f"Div,Home,Away,Score\n{competition},A,B,1-0\n{competition},B,A,\n"
    )
    ok("import", book := tmp_path / f"{workbook}.xlsx", file)
    assert html.fromstring(host(book).get("/screen").text).xpath("string(//h1)") == title
