"""Play a match in the table app, and draw a phone beside the big screen as app.png.

From the top of the project: python -m docs.pictures.app (it needs the test set-up and Chromium).
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.app import App
from tests.support.books import new_book
from tests.support.browser import PHONE, chromium, tap, visit
from tests.support.cli import ok

SCREEN, MARGIN = (1180, PHONE[1]), 24
TEAMS = "Arsenal,Burnley,Chelsea,Everton,Fulham,Leeds,Spurs,Wolves"


def main():
    with tempfile.TemporaryDirectory() as folder:
        book = new_book(Path(folder), "--name", "Kitchen Table League", teams=TEAMS)
        for _ in range(5):
            ok("deal", book, "--round", "--seed", 1)
        with App(book) as app, sync_playwright() as playwright, chromium(playwright) as browser:
            phone = visit(browser, app.links["join_url"], reduced_motion="reduce")
            screen = visit(browser, app.links["watch_url"], SCREEN, reduced_motion="reduce")
            tap(phone, "black 2", "3 to 10", "away joker", "3 to 10", "3 to 10", "red king")
            shots = []
            for page in (phone, screen):
                page.get_by_text("Last card!").wait_for()
                shots.append(Image.open(io.BytesIO(page.screenshot())))
    picture = Image.new("RGB", (PHONE[0] + MARGIN + SCREEN[0], PHONE[1]), "white")
    picture.paste(shots[0], (0, 0))
    picture.paste(shots[1], (PHONE[0] + MARGIN, 0))
    picture.save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
