"""The browser edition: the app's own browser tests where they apply, and then what is particular to it."""

import io
import shutil
import types

import pytest
from PIL import Image
from playwright.sync_api import expect

import cardsheet
from tests.support import edition
from tests.support.app import eventually
from tests.support.books import copied, scores
from tests.support.browser import PHONE, accessibility_faults, go, overflows, tap
from tests.support.edition import BookInTab, Tab, new_device
from tests.support.own_sheets import league as own_league
from tests.support.photos import scene
from tests.web import test_browser as of_the_app
from tests.web.conftest import browser, made, shared_browser  # noqa: F401

TWO_NIL = ["red 2", *["3 to 10"] * 5]
DEMO_MATCH = 71


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return edition.build(tmp_path_factory.mktemp("site"))


@pytest.fixture
def site(built):
    with edition.Site(built) as serving:
        yield serving


@pytest.fixture
def device(browser):  # noqa: F811
    return new_device(browser)


@pytest.fixture
def demo(device, site):
    return Tab(device, site, "?demo")


@pytest.fixture
def app(site, tmp_path, monkeypatch):
    """What the app's tests take for a server. Visiting it brings in the workbook that was opened last."""
    opened = []

    def open_book(book):
        opened.append(BookInTab(book, tmp_path / "now.xlsx"))
        return opened[-1]

    def visit(in_browser, _link, size=PHONE, **options):
        opened[-1].tab = tab = Tab(new_device(in_browser, size, **options), site)
        tab.bring(opened[-1].original)
        go(tab, "/play")
        return tab

    monkeypatch.setattr(of_the_app, "visit", visit)
    return types.SimpleNamespace(open=open_book, links={"url": "", "join_url": ""})


@pytest.fixture
def league(app, made):  # noqa: F811
    return app.open(made())


# These need only one phone, and no command beside it.
test_by_keyboard = of_the_app.test_it_is_played_by_keyboard_and_told_to_a_screen_reader
test_thirteen_large_keys = of_the_app.test_play_fits_one_screen_with_thirteen_large_keys
test_double_taps = of_the_app.test_a_double_tap_counts_once_and_quick_taps_leave_no_card_behind
test_a_quick_pair = of_the_app.test_a_pair_of_cards_a_quarter_of_a_second_apart_is_two_cards
test_take_back = of_the_app.test_a_double_tap_on_take_back_takes_one_card_and_says_so_until_that_is_seen


def play_a_match(tab):
    tap(tab, *TWO_NIL)
    expect(tab.get_by_text("✓ Saved").first).to_be_visible()


def cards_dealt(tab):
    return tab.locator(".pitch .row li[id]")


def test_an_evening_offline_with_nothing_sent_anywhere(device, site, tmp_path):
    Tab(device, site).shell.close()
    assert not [path for path in site.asked if "/later/" in path]
    site.is_up, requests = False, []
    device.on("request", lambda request: requests.append(request.url))
    tab = Tab(device, site)
    tab.get_by_role("link", name="Start a new season").click()
    tab.get_by_label("Its name").fill("Kitchen")
    tab.get_by_label("The teams").fill('Mum\nDad\n<img src=x href="/x">')
    tap(tab, "Next", "Kick off")
    play_a_match(tab)
    copy = tab.save_a_copy(tmp_path / "copy.xlsx")
    assert scores(copy) == {1: (2, 0)} and '<img src=x href="/x">' in {
        row.team for row in cardsheet.table(copy)
    }
    exported = tab.shell.evaluate("fetch('app/downloads/summary.json').then((answer) => answer.json())")
    assert 'href="/x"' in str(exported) and site.url not in str(exported) and "app/x" not in str(exported)
    go(tab, "/forecast")
    expect(tab.get_by_text("Try again when you are online")).to_be_visible()
    site.is_up = True
    go(tab, "/forecast")
    expect(tab.get_by_role("cell", name="%").first).to_be_visible()
    assert all(url.startswith((site.url, "blob:", "data:")) for url in requests) and tab.faults == []
    assert not [path for path in site.asked if "/app/" in path and "/static/" not in path]


def test_a_killed_browser_keeps_what_was_saved_and_the_half_dealt_cards(browser, site, tmp_path):  # noqa: F811
    device = new_device(browser)
    tab = Tab(device, site, "?demo")
    play_a_match(tab)
    tab.shell.close()  # with the result still in the queue, as likely as not
    tab = Tab(device, site)
    tap(tab, "black king", "red ace")
    expect(tab.get_by_text("Four cards to go")).to_be_visible()
    tab.workbook()
    tab.shell.close()
    tab = Tab(device, site)
    expect(cards_dealt(tab)).to_have_count(2)
    assert scores(tab.save_a_copy(tmp_path / "copy.xlsx"))[DEMO_MATCH] == (2, 0)


def test_taps_made_while_python_is_busy_outlast_a_closed_tab(demo, device, site):
    demo.shell.workers[0].evaluate("() => { setTimeout(() => { for (;;); }); }")
    tap(demo, "black king", "red ace")
    demo.shell.close()
    expect(cards_dealt(Tab(device, site))).to_have_count(2)


def test_only_one_tab_plays(demo, device, site):
    tap(demo, "black king")
    demo.workbook()
    second = Tab(device, site, wait=False)
    tap(second.shell, "Use it here")
    second.wait()
    expect(cards_dealt(second)).to_have_count(1)
    expect(demo.shell.get_by_text("open in another tab")).to_be_visible()
    assert demo.shell.locator("iframe").count() == 0


def test_with_a_full_store_nothing_is_called_saved_and_nothing_is_lost(demo, tmp_path):
    demo.shell.workers[0].evaluate(
        """() => {
            self.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); };
        }"""
    )
    tap(demo, *TWO_NIL)
    expect(demo.get_by_text("the browser would not store that").first).to_be_visible()
    assert demo.get_by_text("✓ Saved").count() == 0
    assert DEMO_MATCH not in scores(demo.save_a_copy(tmp_path / "full.xlsx"))
    demo.shell.workers[0].evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    tap(demo, "Try again")
    expect(demo.get_by_text("✓ Saved").first).to_be_visible()
    assert scores(demo.save_a_copy(tmp_path / "copy.xlsx"))[DEMO_MATCH] == (2, 0)


def test_a_store_that_is_erased_under_an_open_tab_is_filled_again(demo, device, site, tmp_path):
    origin = demo.shell.evaluate("location.origin")
    demo.devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    play_a_match(demo)
    demo.shell.close()
    assert len(scores(Tab(device, site).save_a_copy(tmp_path / "copy.xlsx"))) == DEMO_MATCH


def test_copies_go_to_a_computer_and_back_and_an_older_one_is_noticed(demo, tmp_path):
    older = copied(demo.save_a_copy(tmp_path / "first.xlsx"), tmp_path / "older.xlsx")
    cardsheet.record(tmp_path / "first.xlsx", "9-0")
    demo.bring(tmp_path / "first.xlsx")
    play_a_match(demo)
    go(demo, "/recap")
    expect(demo.get_by_text("the season has changed since")).to_be_visible()
    assert list(scores(demo.save_a_copy(tmp_path / "second.xlsx")).values())[-2:] == [(9, 0), (2, 0)]
    expect(demo.get_by_text("Finished for tonight?")).to_have_count(0)
    demo.bring(older)
    tap(demo, "Put it back")
    expect(demo.get_by_text("It has no problems")).to_be_visible()
    go(demo, "/play")
    assert scores(demo.save_a_copy(tmp_path / "third.xlsx")) == scores(tmp_path / "second.xlsx")


def test_a_real_folder_is_kept_up_to_date_and_its_changes_are_taken_in(demo, tmp_path):
    """The browser's private file system stands in for a folder that the user would pick."""
    file = "(await (await navigator.storage.getDirectory()).getFileHandle('Demo league.xlsx'))"

    def in_the_folder():
        read = f"async () => [...new Uint8Array(await (await {file}.getFile()).arrayBuffer())]"
        (tmp_path / "real.xlsx").write_bytes(bytes(demo.shell.evaluate(f"({read})().catch(() => [])")))
        return scores(tmp_path / "real.xlsx") if (tmp_path / "real.xlsx").stat().st_size else {}

    demo.shell.evaluate("() => { window.showDirectoryPicker = () => navigator.storage.getDirectory(); }")
    go(demo, "/copies")
    tap(demo, "Choose a folder")
    go(demo, "/play")
    play_a_match(demo)
    eventually(lambda: DEMO_MATCH in in_the_folder())
    cardsheet.record(tmp_path / "real.xlsx", "9-0")
    write = f"""async (bytes) => {{
        const writer = await {file}.createWritable();
        await writer.write(new Uint8Array(bytes));
        await writer.close();
    }}"""
    demo.shell.evaluate(write, list((tmp_path / "real.xlsx").read_bytes()))
    demo.evaluate("dispatchEvent(new Event('focus'))")
    ours = BookInTab(None, tmp_path / "ours.xlsx")
    ours.tab = demo
    eventually(lambda: scores(ours).get(DEMO_MATCH + 1) == (9, 0))


def test_the_recap_is_shared_and_a_wall_chart_is_printed(demo):
    demo.shell.add_init_script(
        "navigator.canShare = () => true; navigator.share = async ({files}) => { top.shared = files[0]; };"
    )
    go(demo, "/recap")
    demo.get_by_role("link", name="Share the picture").click()
    eventually(lambda: demo.shell.evaluate("Boolean(window.shared)"))
    data = demo.shell.evaluate("async () => [...new Uint8Array(await shared.arrayBuffer())]")
    with Image.open(io.BytesIO(bytes(data))) as picture:
        assert (picture.format, picture.width) == ("PNG", 1080) and len(picture.getcolors(2**24)) > 100
    go(demo, "/downloads")
    demo.shell.evaluate("() => { window.print = () => { window.printed = paper.textContent; }; }")
    demo.get_by_role("link", name="Wall chart").click()
    eventually(lambda: "Round 18" in demo.shell.evaluate("window.printed ?? ''"))


def test_poker_in_a_currency_and_an_own_spreadsheet(device, site, tmp_path):
    tab = Tab(device, site)
    cardsheet.new(
        night := tmp_path / "night.xlsx",
        template="poker-night",
        teams=["Ann", "Bob"],
        rules={"rate": "100 chips = 5 zł", "buy-in": "100"},
    )
    tab.bring(night)
    go(tab, "/poker/money")
    expect(tab.get_by_text("zł").first).to_be_visible()
    go(tab, "/link")
    tab.get_by_label("Or send one").set_input_files(own_league(tmp_path / "sunday.xlsx"))
    tap(tab, "Link it")
    expect(tab.get_by_text("4 teams and 12 matches")).to_be_visible()


def test_a_photograph_is_read_as_on_a_computer(demo, tmp_path):
    scene("2D KC 7S 9H AH 4C").save(photo := tmp_path / "table.jpg")
    demo.locator("#camera").set_input_files(photo)
    expect(demo.get_by_role("heading", name="Check the cards")).to_be_visible(timeout=120_000)
    demo.get_by_role("button", name="Save").first.click()
    expect(demo.get_by_text("Saved").first).to_be_visible()
    saved = cardsheet.fixtures(demo.save_a_copy(tmp_path / "copy.xlsx"))[DEMO_MATCH - 1]
    assert saved.cards == "2D KC 7S 9H AH 4C"


def test_every_page_fits_and_offers_only_what_can_work(demo, site):
    seen, waiting = set(), ["/more", "/play", "/seasons", "/tables", "/next-season"]
    while waiting:
        go(demo, path := waiting.pop())
        assert not demo.locator("#problem").count() and not overflows(demo), path
        addresses = demo.locator("a[href], form[action]").evaluate_all(
            "(all) => all.map((each) => new URL(each.getAttribute('href') ?? each.action, location).href)"
        )
        assert all(address.startswith(f"{site.url}app/") for address in addresses), path
        links = demo.locator(".menu a, .bar a").evaluate_all("(all) => all.map((link) => link.href)")
        new = {link.removeprefix(f"{site.url}app") for link in links if "/downloads/" not in link} - seen
        seen |= new
        waiting += new
    assert {"/copies", "/names", "/forecast"} < seen and not {"/invite", "/screen"} & seen
    go(demo, "/copies")
    assert accessibility_faults(demo) == demo.faults == []


def test_a_new_version_waits_until_the_match_has_been_left(browser, built, tmp_path):  # noqa: F811
    with edition.Site(shutil.copytree(built, tmp_path / "site")) as site:
        tab = Tab(device := new_device(browser), site, "?demo")
        tap(tab, "red 2")
        worker = site.folder / "service-worker.js"
        worker.write_text(worker.read_text("utf-8").replace('"version": "', '"version": "new'), "utf-8")
        tab.shell.evaluate(
            "navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})"
        )
        waiting = "navigator.serviceWorker.ready.then((registration) => Boolean(registration.waiting))"
        eventually(lambda: tab.shell.evaluate(waiting))
        tap(tab, *TWO_NIL[1:])
        expect(tab.get_by_text("✓ Saved").first).to_be_visible()
        tab.shell.close()
        site.is_up = False
        caches = Tab(device, site).shell.evaluate("caches.keys()")
        assert [name.rpartition(" ")[2][:3] for name in caches] == ["new"]


@pytest.mark.parametrize(
    ("lacking", "message"),
    [
        ("delete Navigator.prototype.locks", "too old"),
        ("delete Navigator.prototype.serviceWorker", "private"),
    ],
)
def test_a_browser_that_cannot_run_it_says_so(device, site, lacking, message):
    device.add_init_script(lacking)
    expect(Tab(device, site, wait=False).shell.get_by_role("status").first).to_contain_text(message)
