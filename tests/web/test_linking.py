"""A spreadsheet of the host's own, and earlier seasons, in the app."""

import cardsheet
from tests.actions.importing.test_cases import CASES
from tests.support.app import Phone, words
from tests.support.own_sheets import cells, league


def test_a_workbook_in_the_folder_is_linked_played_and_let_go(app):
    host, book = app.client(), league(app.folder / "sunday.xlsx")
    assert "A spreadsheet of your own: link it" in host.text("/seasons")
    assert "4 teams and 12 matches" in words(host.post("/link", data={"name": book.name}).text)
    phone = Phone(app)
    for card in ("AH", "7S", "4D", "7C", "5H", "AS"):
        phone.tap(card)
    assert "no longer linked" in words(host.submit("/workbook", "/unlink").text)
    assert cells(book, "C6:F6") == ["Cedar", 2, 1, "Ash"]


def test_one_that_is_sent_is_kept_only_if_it_can_be_linked(app, tmp_path):
    host, before = app.client(), set(app.folder.glob("*.xlsx"))
    data = league(tmp_path / "sent.xlsx").read_bytes()
    refused = host.post("/link", data={"sheet": "Table"}, files={"file": ("sent.xlsx", data)})
    assert "not a list of matches" in words(refused.text) and set(app.folder.glob("*.xlsx")) == before
    assert "in sent.xlsx" in words(host.post("/link", files={"file": ("sent.xlsx", data)}).text)
    assert len(cardsheet.fixtures(app.folder / "sent.xlsx")) == 12


def test_earlier_meetings_show_before_kick_off_and_a_team_has_its_seasons(app, tmp_path):
    cardsheet.import_fixtures(book := tmp_path / "long.xlsx", CASES / "three-seasons.csv", fill=True)
    app.open(book)
    assert "Met 3 times" in Phone(app).text
    assert "1991-92League1st" in app.client().text("/team/1")


def test_downloads_can_be_of_one_round(app, tmp_path):
    cardsheet.link(book := league(tmp_path / "part.xlsx"))
    app.open(book)
    assert "/downloads/matches.csv?round=Round+2" in app.client().get("/downloads?round=Round 2").text
    assert len(app.client().get("/downloads/matches.csv?round=Round+2").text.splitlines()) == 3


def test_the_workbook_is_downloaded_with_whatever_is_still_queued(app, tmp_path):
    cardsheet.link(original := league(tmp_path / "open.xlsx"))
    book = app.open(original)
    book.with_name(f"~${book.name}").touch()
    assert cardsheet.record(book, "7-0").queued
    (copy := tmp_path / "copy.xlsx").write_bytes(app.client().get("/downloads/workbook").content)
    assert cells(book, "D6") is None and cells(copy, "D6") == cardsheet.fixtures(copy)[2].home_goals == 7
