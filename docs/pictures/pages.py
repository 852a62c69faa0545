"""Draw the demo's Table sheet as workbook.png, and the top of its summary as summary.png.

From the top of the project: python -m docs.pictures.pages (it needs the test set-up, LibreOffice, Chromium
and pdftoppm).
"""

import io
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, chromium
from tests.support.cli import ok

HERE = Path(__file__).parent
DESK, MARGIN = (1100, 900), 24


def draw_workbook(book):
    profile = f"-env:UserInstallation={(book.parent / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "pdf", book], cwd=book.parent, check=True
    )
    first_page = ["pdftoppm", "-png", "-r", "130", "-l", "1", book.with_suffix(".pdf")]
    page = Image.open(io.BytesIO(subprocess.run(first_page, check=True, capture_output=True).stdout))
    page = page.crop((0, 0, page.width, page.height * 9 // 10))  # without its footer
    table = page.crop(ImageOps.invert(page).getbbox())
    ImageOps.expand(table, MARGIN, "white").save(HERE / "workbook.png", optimize=True)


def draw_summary(summary):
    picture = Image.new("RGB", (DESK[0] + MARGIN + PHONE[0], DESK[1]), "white")
    with sync_playwright() as playwright, chromium(playwright) as browser:
        for left, width in ((0, DESK[0]), (DESK[0] + MARGIN, PHONE[0])):
            page = browser.new_page(viewport={"width": width, "height": DESK[1]})
            page.goto(summary.as_uri())
            picture.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
    picture.save(HERE / "summary.png", optimize=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        ok("demo", folder)
        draw_workbook(Path(folder, "league.xlsx"))
        draw_summary(next(Path(folder).glob("*.html")))


if __name__ == "__main__":
    main()
