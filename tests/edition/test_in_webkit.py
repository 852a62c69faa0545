"""One whole evening of the browser edition in WebKitGTK, which has Safari's engine."""

import base64

import pytest

from tests.support import edition
from tests.support.app import eventually
from tests.support.books import scores
from tests.support.webkit import webkit as running_webkit


@pytest.fixture
def webkit(tmp_path):
    with running_webkit(tmp_path) as browser:
        yield browser


def test_an_evening(webkit, tmp_path):
    def when_there_is(selector, text, then=""):
        """By way of the shell, since the driver loses a frame that moves on by itself."""
        script = f"""const [selector, text] = arguments;
            const page = document.querySelector("iframe")?.contentDocument;
            const all = page?.readyState === "complete" ? [...page.querySelectorAll(selector)] : [];
            const it = all.find((each) => each.textContent.includes(text));
            if (it) {{ {then}; }}
            return Boolean(it);"""
        eventually(lambda: webkit.execute_script(script, selector, text))

    def having(text):
        when_there_is("main", text)

    def press(*names):
        for name in names:
            when_there_is("a, button", name, "it.click()")

    def fetched(path):
        script = """const [path, done] = arguments, reader = new FileReader();
            reader.onload = () => done(reader.result.split(",")[1]);
            fetch(path).then((answer) => answer.blob()).then((blob) => reader.readAsDataURL(blob));"""
        return base64.b64decode(webkit.execute_async_script(script, f"{site.url}app/{path}"))

    with edition.Site(edition.build(tmp_path / "site")) as site:
        webkit.get(site.url)
        press("Start a new season")
        when_there_is("textarea", "", "it.value = 'Mum\\nDad'")
        press("Next", "Kick off", "red 2", *["3 to 10"] * 5)
        having("✓ Saved")
        press("black king")
        having("Five cards to go")
        fetched("downloads/workbook")
        webkit.get(site.url)
        having("Five cards to go")
        press(*["3 to 10"] * 5)
        having("win the League")
        assert fetched("recap.png").startswith(b"\x89PNG")
        (tmp_path / "copy.xlsx").write_bytes(fetched("downloads/workbook"))
        assert scores(tmp_path / "copy.xlsx") == {1: (2, 0), 2: (0, 1)}
        press("Next season")
        when_there_is("form[action$='next-season'] button.main", "", "it.click()")
        having("The last season is still in")
        assert b"How it is worked out" in fetched("forecast")
