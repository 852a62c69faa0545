"""The real pages, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import cardsheet
from tests.support.app import eventually
from tests.support.books import scores
from tests.support.browser import (
    PHONE,
    SMALL_PHONE,
    TABLET,
    TV,
    accessibility_faults,
    go,
    overflows,
    tap,
    touch,
    visit,
)
from tests.support.cli import as_json, ok
from tests.support.poker import ANN_WINS, enter, poker_book

KEYS = [f"{colour} {rank}" for colour in ("red", "black") for rank in ("2", "jack", "queen", "king", "ace")]
KEYS += ["3 to 10", "home joker", "away joker"]
BLANKS = ["3 to 10"] * 5
LONG = "Llanfairpwllgwyngyll Wanderers Athletic and Social Club 1899"
AWKWARD = f"<img src=x onerror=alert(1)>,東京ヴェルディ,الأهلي,{LONG}"


def test_an_evening_from_an_empty_page_with_a_screen_watching(app, browser):
    host = visit(browser, app.links["url"])
    assert not host.evaluate("isSecureContext") and "key" not in host.url
    go(host, "/new")
    host.get_by_label("Its name").fill("Kitchen")
    host.get_by_label("The teams").fill("Mum\nDad\nMum")
    tap(host, "Next")
    expect(host.get_by_role("alert").last).to_contain_text("Mum is in the list twice")
    host.get_by_label("The teams").fill("Mum\nDad\nGran")
    tap(host, "Next", "Kick off", "black king")
    screen = visit(browser, app.links["watch_url"], TV)
    tap(host, *BLANKS[:4])
    for page in (host, screen):
        expect(page.get_by_text("Last card!")).to_be_visible()
    tap(host, "red 2")
    expect(host.get_by_text("✓ Saved").first).to_be_visible()
    assert scores(app.folder / "Kitchen.xlsx") == {1: (2, 1)}
    expect(screen.get_by_role("list", name="Latest results")).to_contain_text("2-1")
    tap(host, "Undo")
    expect(host.get_by_text("Last card!")).to_be_visible()  # a tap before this would be for the next match
    tap(host, "red king")
    eventually(lambda: scores(app.folder / "Kitchen.xlsx") == {1: (1, 1)})
    assert host.faults == screen.faults == []


def test_taps_outlast_a_lost_connection_a_lost_answer_and_a_reload(app, browser, league):
    phone = visit(browser, app.links["join_url"])
    tap(phone, "red king")
    expect(phone.get_by_text("Five cards to go")).to_be_visible()

    def lose_the_answer(route):
        if route.request.method == "POST":
            app.client("join_url").post(
                route.request.url.partition(f":{app.port}")[2], data=route.request.post_data_json
            )
        route.abort()

    phone.route("**/play?*", lose_the_answer)
    tap(phone, "red 2", "black queen")
    expect(phone.get_by_role("alert").first).to_contain_text("Connection lost")
    expect(phone.locator(".to-come .face").last).to_contain_text("Q")
    phone.unroute("**/play?*")
    phone.reload()
    tap(phone, *BLANKS[:3])
    eventually(lambda: scores(league))
    assert as_json("fixtures", league)[0]["cards"] == "KR 2R QB . . ."
    expect(phone.get_by_role("alert").first).to_be_empty()


def test_a_phone_that_loses_its_stream_says_so_and_catches_up(app, browser, league):
    phone = visit(browser, app.links["join_url"])
    phone.context.set_offline(True)
    expect(phone.get_by_text("Connection lost")).to_be_visible()
    ok("record", league, "1-0")
    phone.context.set_offline(False)
    expect(phone.locator(".side.red")).to_contain_text(as_json("fixtures", league)[1]["home"])
    expect(phone.get_by_text("Connection lost")).to_be_hidden()


def test_it_is_played_by_keyboard_and_told_to_a_screen_reader(app, browser, league):
    page = visit(browser, app.links["join_url"], TABLET)
    page.get_by_role("button", name="red 2", exact=True).focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Two goals!")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    page.keyboard.press("Backspace")
    page.keyboard.type("kc..1h\n")
    expect(page.locator(".refusal")).to_contain_text("Did you mean 10H or AH?")
    expect(page.get_by_label("A score like")).to_have_value("kc..1h")
    page.get_by_label("A score like").fill("kc....")
    page.keyboard.type("\n0")
    expect(page.get_by_text("✓ Saved").first).to_be_visible()
    expect(page.locator(".refusal")).to_have_count(0)
    page.keyboard.type("-3\n")
    eventually(lambda: scores(league) == {1: (2, 1), 2: (0, 3)})


@pytest.mark.parametrize(
    ("size", "scheme"), [(SMALL_PHONE, "light"), (PHONE, "dark"), ((844, 340), "light"), (TABLET, "light")]
)
def test_play_fits_one_screen_with_thirteen_large_keys(app, browser, made, size, scheme):
    app.open(made("--template", "cup", teams=AWKWARD))
    page = visit(browser, app.links["join_url"], size, color_scheme=scheme, reduced_motion="reduce")
    tap(page, "home joker", "away joker", "home joker", "red 2", "red 2")
    expect(page.get_by_role("button", name="red 2", exact=True)).to_have_accessible_description("now 1–1")
    for key in KEYS:
        box = page.get_by_role("button", name=key, exact=True).bounding_box()
        assert min(box["width"], box["height"]) >= 44
    assert not overflows(page, downwards=True)
    assert accessibility_faults(page) == page.faults == []


@pytest.mark.parametrize(
    ("size", "scheme", "paths"),
    [
        (PHONE, "dark", ["/tables", "/matches", "/match/1", "/team/1", "/new", "/decisions", "/screen"]),
        (PHONE, "light", ["/story", "/forecast", "/more", "/play/layout", "/rules", "/invite", "/workbook"]),
        (TV, "light", ["/screen", "/tables"]),
    ],
)
def test_pages_fit_and_pass_axe_with_awkward_names(app, browser, made, size, scheme, paths):
    book = app.open(made(teams=AWKWARD))
    ok("record", book, "--from", "-", stdin="2d.xh.ks..\n0-1\n1-1\n")
    eventually(lambda: "3 of 12" in app.client().text("/screen"))
    page = visit(browser, app.links["url"], size, color_scheme=scheme, reduced_motion="reduce")
    for path in paths:
        go(page, path)
        assert not overflows(page, downwards=size == TV and path == "/screen"), path
        assert not page.locator("img[src=x]").count()
        assert accessibility_faults(page) == page.faults == []


def test_long_names_are_shortened_and_never_the_result(app, browser, made):
    app.open(made("--template", "cup", teams=AWKWARD))
    page = visit(browser, app.links["join_url"], SMALL_PHONE)
    page.keyboard.type(
        "kr kb . . . . . . . kr . kr . kr\n"
    )  # level, then three kicks scored and three missed
    expect(page.locator("#live > .last")).to_contain_text("aet 3-0 pens")
    lines = ".last p > *, .latest li > *, .full-time .commentary > *"
    cut_off = (
        "(all) => all.filter((line) => line.scrollWidth > line.clientWidth).map((line) => line.innerText)"
    )
    assert page.locator(lines).evaluate_all(cut_off) == []
    page.set_viewport_size({"width": TV[0], "height": TV[1]})
    go(page, "/screen")
    expect(page.locator(".latest")).to_contain_text("aet 3-0 pens")
    assert page.locator(lines).evaluate_all(cut_off) == []


def test_a_double_tap_counts_once_and_quick_taps_leave_no_card_behind(app, browser, league):
    page = visit(browser, app.links["join_url"])
    page.evaluate(
        """() => {
            const click = (value, detail) => document.querySelector(`button[value="card ${value}"]`)
                .dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail }));
            for (const value of ".....") click(value, 1);
            click("KR", 1);
            click("KR", 2);
        }"""
    )
    expect(page.get_by_text("✓ Saved").first).to_be_visible()
    expect(page.get_by_text("Were there two?")).to_be_visible()
    tap(page, "No, one")
    expect(page.locator(".pitch .row .face")).to_have_count(0)
    assert scores(league) == {1: (1, 0)}
    page.reload()
    assert page.locator(".full-time").evaluate("(old) => getComputedStyle(old).visibility") == "hidden"


def test_taps_that_could_not_count_are_named_even_after_a_reload(app, browser, league, made):
    phone = visit(browser, app.links["join_url"])
    phone.context.set_offline(True)
    tap(phone, "red queen", "black 2")
    old_season = phone.locator("body").get_attribute("data-book")
    app.open(made())
    phone.context.set_offline(False)
    # The page moves to the new season by itself, which would cut a reload short.
    expect(phone.locator(f"body[data-book]:not([data-book='{old_season}'])")).to_be_visible()
    phone.wait_for_load_state()
    expect(phone.locator("#refused")).to_contain_text("Not counted: red queen, black 2")
    phone.reload()
    expect(phone.locator("#refused")).to_contain_text("another season")


def test_a_pair_of_cards_a_quarter_of_a_second_apart_is_two_cards(app, browser, league):
    page = visit(browser, app.links["join_url"])
    touch(page, "red king", "red king", apart=250)
    touch(page, "3 to 10", "3 to 10", "black queen", "3 to 10", apart=250)
    eventually(lambda: scores(league) == {1: (2, 1)})


def test_a_double_tap_on_take_back_takes_one_card_and_says_so_until_that_is_seen(app, browser, league):
    page = visit(browser, app.links["join_url"])
    tap(page, "red king", "red 2", "black 2")
    touch(page, "Take back", "Take back", apart=150)
    tap(page, "red ace")
    expect(page.locator(".pitch .row li[id]")).to_have_text([re.compile(card) for card in ("K", "2", "A")])
    page.get_by_text("A double tap counts once").click()
    expect(page.locator("#refused")).to_be_empty()


def test_a_line_is_for_the_match_that_was_shown_when_it_was_begun(app, browser, league):
    one, two = (visit(browser, app.links["join_url"]) for _ in range(2))
    tap(one, "red king")
    one.keyboard.type("x")
    one.keyboard.press("Backspace")
    one.keyboard.press("Backspace")  # in an empty box, where it must not take the king
    one.keyboard.type(".....")
    expect(two.get_by_text("Five cards to go")).to_be_visible()
    two.keyboard.type("qb....")
    one.keyboard.press("Enter")
    expect(two.get_by_text("✓ Saved").first).to_be_visible()
    two.keyboard.press("Enter")
    expect(two.locator(".refusal")).to_contain_text("Not counted: qb.....")
    assert scores(league) == {1: (1, 0)}


def test_go_ahead_is_for_what_the_box_says_now(app, browser, made):
    book = app.open(made("--template", "cup"))
    cardsheet.record_all(book, ["1-0"] * 6)
    cardsheet.set_owners(book, {"Gran": "Ajax"})
    page = visit(browser, app.links["url"], SMALL_PHONE)
    go(page, "/workbook")
    go(page, "/match/1")
    box, question = page.get_by_label("Cards, or a score"), page.locator("#problem")
    box.fill("0-2")
    tap(page, "Save")
    page.get_by_role("link", name="Cancel").click()
    expect(question).to_have_count(0)
    tap(page, "Save")
    expect(question).to_contain_text("The semi-final")
    box.fill("0-1")
    cardsheet.record(book, "1-0")
    tap(page, "Go ahead")
    expect(question).to_contain_text("Ajax (Gran) would lose the Cup")
    assert len(scores(book)) == 7
    tap(page, "Go ahead")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert scores(book)[1] == (0, 1)
    tap(page, "Clear the result")
    expect(page.get_by_role("status")).to_contain_text("cleared match 1")
    for path in ("/changes", "/names"):
        go(page, path)
        assert not overflows(page) and accessibility_faults(page) == []
    assert page.faults == []


@pytest.mark.parametrize("size", [TV, (1280, 720)])
def test_two_matches_on_the_big_screen_show_their_whole_scores(app, browser, league, size):
    phone = visit(browser, app.links["join_url"])
    go(phone, "/play/layout?" + phone.url.partition("?")[2])
    tap(phone, "2 rows", "red king")
    screen = visit(browser, app.links["watch_url"], size)
    expect(screen.locator(".count-2 .scoreboard")).to_have_count(2)
    # A new score swells for a moment, which is no crop.
    screen.locator(".count-2 .score strong").evaluate_all(
        "(scores) => Promise.all(scores.flatMap((score) => score.getAnimations().map((a) => a.finished)))"
    )
    cut_off = "(boards) => boards.map((board) => board.scrollHeight - board.clientHeight)"
    assert screen.locator(".count-2 .scoreboard").evaluate_all(cut_off) == [0, 0]


def test_a_double_tap_on_undo_takes_back_one_change(app, browser, league):
    for goals in range(6):
        cardsheet.record(league, f"{goals}-0")
    page = visit(browser, app.links["join_url"])
    go(page, "/changes")
    box = page.get_by_role("button", name="Undo: Match 4").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    expect(page.get_by_role("status")).to_contain_text("Undid match 4")
    page.clock.set_fixed_time(page.evaluate("JSON.parse(sessionStorage.pressed).time") / 1000 + 0.4)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).textContent", spot) == "Undo"
    page.touchscreen.tap(*spot)
    page.wait_for_load_state("networkidle")
    assert sorted(scores(league)) == [1, 2, 3, 5, 6]


def test_a_payment_is_for_the_night_that_the_page_has_moved_on_to(app, browser, tmp_path):
    book = app.open(poker_book(tmp_path, "buy-in=100"))
    page = visit(browser, app.links["join_url"])
    go(page, "/poker/money")
    page.get_by_text("Another payment").click()
    enter(book, "night", ANN_WINS)
    expect(page.get_by_role("heading", name="Night 2")).to_be_visible()
    page.get_by_label("From").select_option(label="Cy")
    page.get_by_label("How much money").fill("0.05")
    tap(page, "Record it")
    expect(page.get_by_role("status")).to_contain_text("has paid")
    assert "Paid already" in ok("poker", "settle", book, "--night", 2).out
