import pytest

from cardsheet.play import session
from tests.support.session import Opened


@pytest.fixture
def open_unhurried(monkeypatch):
    """Opens a workbook that is written and looked at only when it has to be."""
    monkeypatch.setattr(session, "LULL_SECONDS", 600)
    monkeypatch.setattr(session, "LOOK_SECONDS", 600)
    opened = []

    def open_it(path):
        opened.append(Opened(path))
        return opened[-1]

    yield open_it
    for each in opened:
        each.close()
