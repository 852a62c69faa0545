"""Nothing is covered, cut short or too small to tap, on a small phone or a TV."""

import pytest
from playwright.sync_api import expect

from tests.support.app import Phone, eventually
from tests.support.browser import LAYOUT_FAULTS, PHONE, REAL_NAMES, SMALL_PHONE, TV, go, tap, touch, visit
from tests.support.cli import ok
from tests.support.poker import poker_book


@pytest.fixture
def family(app, made):
    book = app.open(made(teams=REAL_NAMES))
    ok("owners", book, "--draw", "Grandma,Sam,Christopher")
    eventually(lambda: "Christopher" in app.client().text("/screen"))
    return book


@pytest.mark.parametrize(
    ("size", "rows"), [(SMALL_PHONE, "1 row"), (SMALL_PHONE, "4 rows"), (PHONE, "2 rows")]
)
def test_notices_cover_nothing_and_never_move_the_keys(app, browser, family, size, rows):
    page = visit(browser, app.links["join_url"], size, reduced_motion="reduce")
    go(page, "/play/layout")
    tap(page, rows, "red 2")
    keys = page.locator(".keys").bounding_box()
    touch(page, "Take back", None, apart=100)
    expect(page.locator("#refused")).to_contain_text("counts once")
    assert page.evaluate(LAYOUT_FAULTS) == []
    touch(page, "red king")
    touch(page, None, apart=60)
    expect(page.locator(".refusal")).to_contain_text("Were there two?")
    assert page.evaluate(LAYOUT_FAULTS) == []
    page.context.set_offline(True)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    assert page.evaluate(LAYOUT_FAULTS) == []
    assert page.locator(".keys").bounding_box() == keys


def test_six_at_poker_fit_a_small_phone_with_a_line_refused(app, browser, tmp_path):
    app.open(poker_book(tmp_path, players="Ann,Bob,Christopher,Dee,Ed,Flo"))
    page = visit(browser, app.links["join_url"], SMALL_PHONE, reduced_motion="reduce")
    expect(page.get_by_text("Flo")).to_be_in_viewport(ratio=1)
    page.keyboard.type("zz\n")
    expect(page.locator(".refusal")).to_contain_text("is not a card")
    assert page.evaluate(LAYOUT_FAULTS) == []


def test_real_names_are_whole_and_the_points_are_in_sight(app, browser, family):
    page = visit(browser, app.links["url"], SMALL_PHONE)
    for path in ("/matches", "/play/layout", "/owners", "/team/2", "/tables"):
        go(page, path)
        assert page.evaluate(LAYOUT_FAULTS) == [], path
    expect(page.get_by_role("columnheader", name="Pts").first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("matches", [1, 4])
def test_real_names_are_whole_on_the_big_screen(app, browser, family, matches):
    for match in range(1, matches + 1):
        Phone(app, match).tap("2R")
    screen = visit(browser, app.links["watch_url"], TV, reduced_motion="reduce")
    expect(screen.locator(".match")).to_have_count(matches)
    assert screen.evaluate(LAYOUT_FAULTS) == []
