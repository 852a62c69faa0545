"""The big screen in a Chromium that is older than a TV's from 2021, joined by its short address and code."""

import json
import os
import platform
import re
import subprocess

import pytest

from tests.support import needs
from tests.support.app import Phone, eventually
from tests.support.browser import REAL_NAMES
from tests.support.poker import ANN_WINS, enter, poker_book

PYTHON = needs.ROOT / ".ci" / "old-tv" / "bin" / "python"


@pytest.fixture
def tv(tmp_path):
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        pytest.skip("the old browser is for Linux on x86-64")
    if not PYTHON.exists():
        needs.missing("the old browser is not installed: .ci/run installs it")
    settings = {
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "XDG_RUNTIME_DIR": str(tmp_path),
    }
    command = [PYTHON, needs.ROOT / "tests" / "support" / "old_tv.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | settings, **pipes) as program:

        def ask(**what):
            print(json.dumps(what), file=program.stdin, flush=True)
            return json.loads(program.stdout.readline())

        yield ask
        program.kill()


def test_it_joins_by_its_code_fills_the_screen_and_follows_both_games(app, made, tv, tmp_path):
    def shows(selector, text):
        eventually(
            lambda: text in (tv(run=f"(document.querySelector('{selector}') || {{}}).innerText") or "")
        )

    app.open(made(teams=REAL_NAMES))
    tv(open=app.origin)
    shows("form", "To watch on a TV")
    assert "Chrome/77." in tv(run="navigator.userAgent")
    code = json.loads(app.client().post("/again").text)["tv_code"]
    tv(run=f"document.getElementById('code').value = '{code}'; document.forms[0].submit()")
    shows(".score", "0–0")
    assert re.fullmatch(r"\d{6}", code) and tv(run="location.pathname + location.search") == "/screen"
    assert tv(run="document.getElementById('live').offsetHeight") == 1080
    assert tv(run="parseFloat(getComputedStyle(document.querySelector('.score strong')).fontSize)") > 90
    Phone(app).tap("2R")
    shows(".score", "2–0")
    poker = app.open(poker_book(tmp_path))
    shows(".standing", "Tonight")
    enter(poker, ANN_WINS)
    shows("header", "Hand 2")
