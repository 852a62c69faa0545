import pytest

from cardsheet.cli.app import collect_seldom
from tests.support import office as libreoffice
from tests.support.fake_excel import FakeExcel


def pytest_sessionstart():
    collect_seldom()


def pytest_sessionfinish():
    libreoffice.stop_shared()


@pytest.fixture
def office():
    return libreoffice.shared()


@pytest.fixture
def excel(tmp_path, monkeypatch):
    with FakeExcel(tmp_path, monkeypatch) as running:
        yield running
