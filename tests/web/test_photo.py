"""From the camera button to the workbook."""

from playwright.sync_api import expect

from tests.support.app import Phone, eventually, words
from tests.support.books import scores
from tests.support.browser import accessibility_faults, overflows, tap, visit
from tests.support.photos import photograph

LEVEL = "3C 4C 5C 6C 7C 8C"


def send(phone, *rows, to=None):
    files = {"file": ("image.jpg", photograph(*rows, side=900))}
    return phone.client.post(to or phone.address.replace("/play", "/photo"), files=files)


def test_a_photograph_is_checked_mended_and_saved_as_one_change(app, browser, league):
    page = visit(browser, app.links["join_url"], reduced_motion="reduce")
    picture = photograph("KH 2S 6D J* 2H 5C 9S", "QS 8H", "5C 2D 7S 9H AH", "4H 3S KC 8D 6C 7D")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("link", name="Photo").click()
    chooser.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": picture})

    def press(row, name):
        once = page.locator("#live [name=once]").get_attribute("value")
        (page.get_by_role("group", name=row) if row else page).get_by_role("button", name=name).click()
        expect(page.locator("#live [name=once]")).not_to_have_attribute("value", once)

    expect(page.get_by_role("group", name="Row 3")).to_contain_text("One card is missing")
    assert not overflows(page) and accessibility_faults(page) == []
    tap(page, "Mend row 1 to save")
    expect(page.locator("#problem")).to_contain_text("Row 1")
    press("Row 1", "Home joker")
    press("Row 2", "Leave out")
    press("Row 3", "Add a card")
    press("Which card?", "3 to 10")
    press("Row 4", "Change card 3")
    press("Which card?", "red queen")
    press("Row 4", "Move up")
    assert scores(league) == {}
    tap(page, "Save 3 results")
    expect(page.get_by_role("button", name="red 2", exact=True)).to_be_visible()
    assert scores(league) == {1: (2, 3), 3: (1, 0), 4: (3, 0)}
    tap(page, "Undo")
    eventually(lambda: scores(league) == {})
    assert page.faults == []


def test_level_ties_get_their_extra_time_by_taps_or_by_another_photograph(app, cup):
    phone = Phone(app)
    checking = send(phone, LEVEL, "KH 3D 4D 5D 6D 7D", LEVEL.replace("C", "S"))
    phone.client.submit_from(checking, "/photo/", ("do", "save"))
    assert scores(cup) == {2: (1, 0)} and "no longer here" in phone.client.text(checking.url)
    assert "Extra time" in phone.look() and phone.tap("2B .").match == 3
    checking = send(phone, "KD 9H")
    phone.client.submit_from(checking, "/photo/", ("do", "save"))
    assert scores(cup) == {1: (0, 2), 2: (1, 0), 3: (1, 0)}
    assert "Not saved" not in phone.look()


def test_what_is_not_a_picture_is_refused_and_nothing_is_kept(app, league):
    phone, before = Phone(app), set(app.folder.rglob("*.jp*g"))
    answer = phone.client.post("/photo", files={"file": ("image.jpg", b"not a picture")})
    assert answer.status_code == 422 and "JPEG, PNG, WebP or HEIC" in words(answer.text)
    send(phone, LEVEL)
    assert set(app.folder.rglob("*.jp*g")) == before


def test_a_row_keeps_its_match_when_another_is_played_meanwhile(app, league):
    phone = Phone(app).tap("KR .")
    checking = send(phone, "KH 3D 4D 5D 6D 7D", "3S 4S 5S 6S 7S 2C", "2H 3H 4H 5H 6H 7H")
    other = Phone(app, 2).do("type", typed="4-4")
    eventually(lambda: "Saved" in other.look())
    checking = phone.client.submit_from(checking, "/photo/", ("do", "save"))
    assert "Row 2 is left out" in checking.text and len(scores(league)) == 1
    phone.client.submit_from(checking, "/photo/", ("do", "save"))
    assert scores(league) == {1: (1, 0), 2: (4, 4), 3: (2, 0)} and "Not saved" not in phone.look()
