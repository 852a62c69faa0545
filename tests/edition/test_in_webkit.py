"""One whole evening of the browser edition in WebKitGTK, which has Safari's engine."""

import base64

import pytest

from tests.support import edition
from tests.support.books import scores
from tests.support.webkit import Page
from tests.support.webkit import webkit as running_webkit


@pytest.fixture
def webkit(tmp_path):
    with running_webkit(tmp_path) as browser:
        yield browser


def test_an_evening(webkit, tmp_path):
    # By way of the shell, since the driver loses a frame that moves on by itself.
    page = Page(webkit, 'document.querySelector("iframe")?.contentDocument')

    def fetched(path):
        script = """const [path, done] = arguments, reader = new FileReader();
            reader.onload = () => done(reader.result.split(",")[1]);
            fetch(path).then((answer) => answer.blob()).then((blob) => reader.readAsDataURL(blob));"""
        return base64.b64decode(webkit.execute_async_script(script, f"{site.url}app/{path}"))

    with edition.Site(edition.build(tmp_path / "site")) as site:
        webkit.get(site.url)
        page.press("Start a new season")
        page.when_there_is("textarea", "", "it.value = 'Mum\\nDad'")
        page.press("Next", "Kick off", "red 2", *["3 to 10"] * 5)
        page.shows("✓ Saved")
        page.press("black king")
        page.shows("Five cards to go")
        fetched("downloads/workbook")
        webkit.get(site.url)
        page.shows("Five cards to go")
        page.press(*["3 to 10"] * 5)
        page.shows("win the League")
        assert fetched("recap.png").startswith(b"\x89PNG")
        (tmp_path / "copy.xlsx").write_bytes(fetched("downloads/workbook"))
        assert scores(tmp_path / "copy.xlsx") == {1: (2, 0), 2: (0, 1)}
        page.press("Next season")
        page.when_there_is("form[action$='next-season'] button.main", "", "it.click()")
        page.shows("The last season is still in")
        assert b"How it is worked out" in fetched("forecast")
