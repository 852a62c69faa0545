"""The main things that a phone does, in WebKitGTK, which has Safari's engine."""

import pytest
from selenium.webdriver import Keys

import cardsheet
from tests.support.app import Phone, eventually
from tests.support.books import scores
from tests.support.browser import LAYOUT_FAULTS, REAL_NAMES
from tests.support.cli import as_json
from tests.support.poker import nets, poker_book
from tests.support.webkit import Page, webkit

BLANKS = ["3 to 10"] * 5


class TablePage(Page):
    def type(self, line):
        self.press("Type")
        self.browser.find_element("id", "typed").send_keys(line + Keys.ENTER)

    def layout_faults(self):
        return self.run(f"return ({LAYOUT_FAULTS})()")


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("webkit")) as browser:
        browser.set_window_size(390, 640)
        yield TablePage(browser)


def test_an_evening_from_an_empty_page(app, page):
    page.open(app.links["url"].replace("/?", "/new?"))
    page.when_there_is("input[name=name]", "", "it.value = 'Porch'")
    page.when_there_is("textarea", "", "it.value = 'Mum\\nDad\\nMum'")
    page.press("Next")
    page.shows("Mum is in the list twice")
    page.when_there_is("textarea", "", "it.value = 'Mum\\nDad\\nGran'")
    page.press("Next", "Kick off", "black king", *BLANKS[:4], "red 2")
    page.shows("✓ Saved")
    assert scores(app.folder / "Porch.xlsx") == {1: (2, 1)}
    page.press("Undo")
    page.shows("Last card!")
    page.press("red king")
    eventually(lambda: scores(app.folder / "Porch.xlsx") == {1: (1, 1)})


def test_taps_outlast_a_lost_connection_and_a_reload(app, page, league):
    page.open(app.links["join_url"])
    page.run("window.fetch = () => Promise.reject(new TypeError('Load failed'))")
    page.press("red king", "red 2", "black queen")
    page.shows("3 taps are kept", "#connection")
    page.browser.refresh()
    page.press(*BLANKS[:3])
    eventually(lambda: scores(league))
    assert as_json("fixtures", league)[0]["cards"] == "KR 2R QB . . ."


def test_a_typed_slip_comes_back_and_covers_nothing(app, page, made):
    book = app.open(made(teams=REAL_NAMES))
    page.open(app.links["join_url"])
    page.type("kc..1h")
    page.when_there_is(".refusal", "Did you mean 10H or AH?")
    assert page.browser.find_element("id", "typed").get_property("value") == "kc..1h"
    assert page.layout_faults() == []
    page.browser.find_element("id", "typed").clear()
    page.type("0-3")
    eventually(lambda: scores(book) == {1: (0, 3)})


def test_a_screen_follows_a_phone_and_the_terminal(app, page, league):
    page.open(app.links["watch_url"])
    cardsheet.record(league, "4-1")
    page.when_there_is(".latest", "4-1")
    Phone(app).tap("2B")
    page.when_there_is(".score", "0–2")


def test_a_poker_hand(app, page, tmp_path):
    book = app.open(poker_book(tmp_path))
    page.open(app.links["join_url"])
    assert page.layout_faults() == []
    page.type("Ann wins 30")
    page.shows("✓ Saved")
    assert nets(book)["Ann"] > 0
