"""The pages work where there are no threads, sockets or processes, as in a browser."""

import subprocess
import sys

from tests.support.books import new_book, scores
from tests.support.cli import ok
from tests.support.needs import ROOT
from tests.support.poker import nets

SCRIPT = """
import _thread, asyncio, socket, subprocess, sys, threading
from pathlib import Path

from tests.support.pages import Device, Pages

def missing(*_, **__):
    raise SystemExit("this does not exist in a browser")

(loop := asyncio.Runner()).get_loop()  # a browser brings its own
sys.modules["psutil"] = None
threading.Thread.start = _thread.start_new_thread = missing
socket.socket.__init__ = subprocess.Popen.__init__ = missing

pages = Pages(Path(sys.argv[1]), loop)
phone = Device(pages).tap("KR . . . . .").press("undo").tap("2B")
host, poker = phone.client, Device(pages)
poker.address = "/poker"
assert not poker.come_back().do("type", typed="Ajax +2, Celtic -2").refused
for path in "/static/main.js /tables /story /forecast /screen /recap.png /downloads/summary.html".split():
    assert host.get(path).is_success, path
listed = "home,away\\nAjax,Celtic\\n" + ("," * 900 + "\\n") * 1500
assert "Celtic" in host.post("/import/check", files={"file": ("large.csv", listed.encode())}).text
pages.wait(pages.state.session.close())
"""


def test_both_games_and_every_slow_page(tmp_path):
    book = new_book(tmp_path, teams="Ajax,Celtic")
    ok("add", book, "--template", "poker-night", "--teams", "Ajax,Celtic")
    ran = subprocess.run(
        [sys.executable, "-c", SCRIPT, book], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stderr
    assert (scores(book), nets(book)) == ({1: (1, 2)}, {"Ajax": 2, "Celtic": -2})
