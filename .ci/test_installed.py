"""A newcomer's first evening, with the cardsheet that the Python in INSTALLED has, outside this checkout."""

import configparser
import os
import shlex
import subprocess
from pathlib import Path

from lxml import html

from tests.support import cli
from tests.support.app import App, Phone, eventually
from tests.support.books import scores
from tests.support.needs import ROOT
from tests.support.photos import photograph


def installed(*arguments):
    return subprocess.run([os.environ["INSTALLED"], *arguments], check=True, capture_output=True, text=True)


def test_from_the_icon_to_the_recap(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert ROOT not in Path(installed("-c", "import cardsheet; print(cardsheet.__file__)").stdout).parents
    installed("-m", "cardsheet", "shortcut", "~/Seasons")
    icon = configparser.ConfigParser()
    icon.read(tmp_path / "Desktop" / "cardsheet.desktop")
    *program, _, folder = shlex.split(icon["Desktop Entry"]["Exec"])
    monkeypatch.setattr(cli, "COMMAND", program)
    installed("-m", "cardsheet", "new", "Seasons/ours.xlsx", "--teams", "Mum,Dad,Gran,Sam")
    book = Path(folder, "ours.xlsx")

    with App(Path(folder)) as app:
        host = app.client()
        host.post("/seasons", data={"name": book.name})
        page = html.fromstring(host.get("/play").text)
        needed = [link for _, _, link, _ in page.iterlinks() if link.startswith("/static/")]
        assert needed and all(host.get(link).is_success for link in needed)

        phone = Phone(app).tap("2R KB . . . .")
        eventually(lambda: scores(book) == {1: (2, 1)})
        picture = {"file": ("image.jpg", photograph("KH 3D 4D 5D 6D 7D", side=900))}
        checking = phone.client.post(phone.address.replace("/play", "/photo"), files=picture)
        phone.client.submit_from(checking, "/photo/", ("do", "save"))
        assert scores(book) == {1: (2, 1), 2: (1, 0)}

    for summary, opening in (("recap.png", b"\x89PNG"), ("season.pdf", b"%PDF")):
        installed("-m", "cardsheet", "export", book, summary)
        assert Path(summary).read_bytes().startswith(opening)
