import functools

import pytest

from tests.support import needs
from tests.support.app import App
from tests.support.books import copied, new_book
from tests.support.pages import Pages

TEAMS = "Ajax,Benfica,Celtic,Dynamo,Eupen,Feyenoord,Genk,Hearts"


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """One server for many tests, each of which opens a workbook of its own."""
    with App(tmp_path_factory.mktemp("seasons")) as running:
        yield running


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    """A workbook with these options, made once. Copy it before changing it."""

    @functools.cache
    def make(*options, teams=TEAMS):
        return new_book(tmp_path_factory.mktemp("made"), *options, teams=teams)

    return make


@pytest.fixture
def league(app, made):
    return app.open(made())


@pytest.fixture
def cup(app, made):
    return app.open(made("--template", "cup"))


@pytest.fixture(scope="module")
def shared_browser():
    from playwright.sync_api import sync_playwright

    from tests.support.browser import chromium

    needs.chromium()  # skip before Playwright's driver starts, which it cannot do under Wine
    with sync_playwright() as playwright, chromium(playwright) as running:
        yield running


@pytest.fixture
def browser(shared_browser):
    """Each test's pages are closed, or they would go on drawing."""
    yield shared_browser
    for context in shared_browser.contexts:
        context.close()


@pytest.fixture
def pages_on():
    """The pages, in this process, on this workbook."""
    started = []

    def start(book):
        started.append(Pages(book))
        return started[-1]

    yield start
    for pages in started:
        pages.kill()


@pytest.fixture
def pages_for(tmp_path, made, pages_on):
    """The same, on a copy of a workbook with these options."""
    return lambda *options, **more: pages_on(copied(made(*options, **more), tmp_path / "season.xlsx"))
