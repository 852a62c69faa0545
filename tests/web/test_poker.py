"""Poker night in the table app: taps, their guarantees, the money, and the real pages."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.app import App, Phone, eventually
from tests.support.browser import (
    PHONE,
    SMALL_PHONE,
    TV,
    accessibility_faults,
    go,
    overflows,
    tap,
    touch,
    visit,
)
from tests.support.cli import ok
from tests.support.poker import ANN_WINS, look, nets

RULES = ("--template", "poker-night", "--rule", "buy-in=100", "--rule", "rate=100 chips = £5")
LONG = "Llanfairpwllgwyngyll Wanderers Athletic and Social Club 1899"


@pytest.fixture
def book(app, made):
    return app.open(made(*RULES, teams="Ann,Bob,Cy"))


def press(phone, *keys):
    for key in keys:
        assert not phone.do(key).refused, phone.refused
    return phone


def fold_to_ann(phone):
    """Ann wins 5 from Bob and 1 from Cy, who deals."""
    return press(
        phone, "line Cy folds", "digit 1", "line all 1", "line Bob folds", "line all 5", "line all 5"
    )


def test_a_tap_sent_twice_counts_once_and_one_that_missed_a_card_is_refused(app, book):
    one, other = Phone(app), Phone(app)
    message = one.message("card 6")
    one.send(message).send(message).tap("7")
    assert "13 6 7" in one.text and "Bob's 1st quarter" in one.text
    assert "changed this just before" in other.do("card 7").refused
    assert "16 8 8" in other.press("drop").tap("8 8").text


def test_the_next_hand_is_dealt_while_the_last_is_saved_and_undo_opens_it_again(app, book):
    phone = fold_to_ann(Phone(app))
    assert "Hand 2" in phone.text and "106 chips" in phone.text
    eventually(lambda: "✓ Saved" in phone.look())
    assert nets(book) == {"Ann": 6, "Bob": -5, "Cy": -1}
    assert "What did Ann put in?" in press(phone, "undo").text and look("hands", book) == []


def test_a_typed_line_is_not_called_saved_once_it_is_undone(app, book):
    phone = Phone(app).do("type", typed="rebuy Bob 100")
    assert "✓ Saved Bob buys 100 chips" in phone.text
    ok("undo", book)
    eventually(lambda: "Bob buys" not in phone.look())


def test_a_half_played_hand_and_one_that_could_not_be_saved_outlast_a_kill(made, tmp_path):
    book = shutil.copy(made(*RULES, teams="Ann,Bob,Cy"), tmp_path / "poker.xlsx")
    with App(book) as app:
        phone = Phone(app)
        away = book.rename(book.with_suffix(".away"))
        fold_to_ann(phone).tap("8 8")
        phone.send(last := phone.message("card 3"))
        eventually(lambda: "Not saved" in phone.look())
    away.rename(book)
    with App(book) as app:
        phone = Phone(app).send(last)
        assert "16 8 8" in phone.text and "3 3 K" in phone.tap("K").text
        eventually(lambda: "✓ Saved" in phone.look())
    assert len(look("hands", book)) == 1


def test_a_hand_from_the_terminal_and_a_rebuy_do_not_disturb_the_hand_in_play(app, book):
    phone = Phone(app).tap("6 6")
    ok("poker", "record", book, ANN_WINS)
    page = phone.client.submit("/poker/me?player=2", "/poker/players", ("do", "buy"))
    assert "Bob buys 100 chips (£5.00)." in page.text and "carries on as it was dealt" in page.text
    assert "until this hand is over" in phone.client.post("/poker/count", data={"chips-1": 5}).text
    assert "Hand 1 has been recorded elsewhere" in phone.look() and "Carry on as hand 2" in phone.text
    fold_to_ann(phone.press("retry"))
    eventually(lambda: nets(book) == {"Ann": 18, "Bob": -6, "Cy": -12})
    assert "Bob owes £0.30" in eventually(lambda: "194" in (mine := phone.client.text("/poker/me")) and mine)


def test_a_hand_is_saved_once_if_a_player_is_renamed_during_it(app, book):
    phone = Phone(app).tap("6 6")
    ok("poker", "rename", book, "Cy", "Cyril")
    fold_to_ann(phone)
    eventually(lambda: "✓ Saved" in phone.look())
    assert "Hand 2" in phone.text and nets(book) == {"Ann": 6, "Bob": -5, "Cyril": -1}


def test_settling_up_and_a_payment_that_two_phones_tick_off(app, book):
    phone, other = Phone(app), app.client("join_url")
    assert "Ann wins." in phone.do("type", typed="Ann wins 30").text
    assert "nly the host" in phone.do("type", typed="rules ante=5").refused
    phone.client.submit("/poker/players", "/poker/count", chips_1="118")
    assert "2 too few" in other.text("/poker/money")
    assert "Ann takes the gap" in other.submit("/poker/money", "/poker/gap", bearer="1").text
    stale = other.get("/poker/money")
    assert "Bob has paid Ann £0.50." in phone.client.submit("/poker/money", "/poker/pay").text
    assert "not owed any more" in other.submit_from(stale, "/poker/pay").text
    assert [row["payer"] for row in look("settle", book)] == ["Cy"]
    assert "after a payment" in other.submit("/poker/hand/1", "/poker/hand/1", typed="Cy wins 30").text
    assert other.get("/poker/rules-card").content.startswith(b"%PDF")
    assert other.get("/poker/night").status_code == 403


def test_only_legal_moves_have_keys(app, made):
    app.open(made(*RULES[:2], "--rule", "buy-in=8", "--rule", "money=actions", teams="Ann,Bob"))
    phone = Phone(app).tap("2 2 2 2")

    def keys():
        return [key.get("value") for key in phone.board.xpath(".//*[@role='group']//button[not(@disabled)]")]

    assert keys() == [
        f"line {line}"
        for line in (*(f"bet {n}" for n in range(1, 8)), "fold", "check", "all check", "all-in")
    ]
    press(phone, "line bet 7")
    assert keys() == ["line fold", "line call", "line all call", "line all-in"]
    press(phone, "line call")
    assert len(keys()) == 12 and "card 2" not in keys()


def test_six_players_take_one_tap_a_card_from_an_empty_page_with_a_screen_watching(app, browser):
    host = visit(browser, app.links["url"])
    go(host, "/poker/night?new")
    host.get_by_label("Its name").fill("Six")
    host.get_by_label("The players").fill("Ann\nBob\nCy\nDee\nEli\nFay")
    host.get_by_label("What each buys").fill("100")
    tap(host, "Deal", "king", "king")
    screen = visit(browser, app.links["watch_url"], TV)
    expect(screen.get_by_text("Bob's 1st quarter")).to_be_visible()
    tap(host, "0 K K: change Ann's Q1", "8", "8")
    # Ann has every 8, and Bob and Cy share the 2s.
    stacks = ["2 2", "2 2", "4 4", "4 4", "5 5", "8 8", "5 5", "9 9", "9 9", "10 10", "10 10"]
    stacks += [f"{rank} {rank}" for rank in ("jack", "queen", "king", "ace", "3", "6") for _ in range(2)]
    tap(host, *" ".join(stacks).split())
    expect(host.get_by_text("What did Ann put in?").first).to_be_visible()
    tap(host, "7", "Each put in 7")
    for page in (host, screen):
        expect(page.get_by_text("Ann wins with 32.").first).to_be_visible()
    expect(host.get_by_text("✓ Saved").first).to_be_visible()
    assert nets(app.folder / "Six.xlsx") == {"Ann": 35} | dict.fromkeys(
        ("Bob", "Cy", "Dee", "Eli", "Fay"), -7
    )
    assert host.faults == screen.faults == []


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (SMALL_PHONE, "dark")])
def test_the_pages_fit_and_pass_axe(app, browser, made, size, scheme):
    names = f"<img src=x onerror=alert(1)>,東京,الأهلي,{LONG},Eli,Fay,Gus"
    app.open(made(*RULES, "--rule", "overtime=on", teams=names))
    phone = Phone(app)
    for typed in ("Eli wins 30", "10 8", "no", "66 77"):
        assert not phone.do("type", typed=typed).refused
    page = visit(browser, app.links["url"], size, color_scheme=scheme, reduced_motion="reduce")
    assert not overflows(page, downwards=True)
    faults = accessibility_faults(page)
    for path in ("me?player=4", "players", "money", "hand/1", "night"):
        go(page, f"/poker/{path}")
        faults += accessibility_faults(page)
        assert not overflows(page), path
    screen = visit(browser, app.links["watch_url"], TV, color_scheme=scheme, reduced_motion="reduce")
    assert not overflows(screen, downwards=True)
    assert faults + accessibility_faults(screen) + page.faults == []


def test_a_double_tap_does_not_land_on_the_key_that_has_taken_its_place(app, browser, made):
    app.open(made(*RULES, "--rule", "money=actions", teams="Ann,Bob"))
    page = visit(browser, app.links["join_url"])
    tap(page, "2", "3", "4")
    touch(page, "queen")
    expect(page.get_by_role("button", name="Fold")).to_be_visible()
    touch(page, None, apart=150)
    expect(page.get_by_text("The keys changed under a double tap")).to_be_visible()
    expect(page.locator(".question")).to_contain_text("Ann to check")


def test_two_quick_digits_are_both_counted(app, browser, book):
    page = visit(browser, app.links["join_url"])
    tap(page, "Fold Bob")
    touch(page, "1", "1", apart=200)
    expect(page.get_by_role("button", name="Put in 11")).to_be_visible()
