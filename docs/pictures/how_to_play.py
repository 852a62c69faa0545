"""Draw values.png and match.png from the rules, and print how-to-play.md on one page as a PDF.

From the top of the project: python -m docs.pictures.how_to_play (it needs the test set-up and Chromium).
"""

import base64
import re
from pathlib import Path

from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

import cardsheet
from cardsheet.cards import CARDS
from tests.support.browser import chromium

HERE = Path(__file__).parent
MATCH = ["KH", "2S", "6D", "J*H", "2H", "5C", "9S"]
GROUPS = [["2H"], ["KH", "QD", "JH", "AD"], ["2S"], ["KS", "QC"], ["AS"], ["JC", "7H", "10S"]]
FELT = """<style>
body { margin: 0; font: 17px/1.3 sans-serif; }
main { display: flex; gap: 14px; justify-content: space-around; width: 860px; padding: 22px 18px 16px;
  border-radius: 14px; background: #17492f; color: #fff; text-align: center; }
p { display: flex; gap: 3px; justify-content: center; margin: 6px 0; }
span { display: grid; place-content: center; width: 54px; height: 76px; border-radius: 6px;
  background: #fffdf7; color: #16191d; font: bold 25px/1.1 serif; }
.red { color: #c0231b; }
.joker { background: #ffe9a8; font-size: 15px; }
b { display: block; color: #ffd666; font-size: 26px; }
</style>"""
PAPER = """<style>
body { font: 10pt/1.35 sans-serif; }
h1, h2 { margin: .6em 0 .3em; color: #1e5b3e; }
p, ol { margin: .5em 0; }
img { width: 100%; }
a { color: inherit; text-decoration: none; }
body > p:last-child { display: none; }
</style>"""


def face(code):
    card = CARDS[code]
    if card.is_joker:
        return '<span class="red joker">★<br>home</span>'
    return f'<span class="{"red" if card.colour == "R" else ""}">{card.rank}<br>{card.suit.symbol}</span>'


def goals(cards):
    score = cardsheet.score(" ".join(cards))
    return score.home_goals, score.away_goals


def minutes(cards):
    return 15 * sum("*" not in code for code in cards)


def values():
    for group in GROUPS:
        ((home, away),) = {goals([code]) for code in group}
        under = f"<b>{home}–{away}</b>" if home or away else "<b>No goal</b>black jack, any 3 to 10"
        yield f"<div><p>{''.join(map(face, group))}</p>{under}</div>"


def match():
    for count, code in enumerate(MATCH, 1):
        when = "sent off" if "*" in code else f"{minutes(MATCH[:count])} min"
        yield "<div>{}<p>{}</p><b>{}–{}</b></div>".format(when, face(code), *goals(MATCH[:count]))


def inlined(found):
    return "data:image/png;base64," + base64.b64encode((HERE / found[1]).read_bytes()).decode()


def main():
    with sync_playwright() as playwright, chromium(playwright) as browser:
        page = browser.new_page(device_scale_factor=1.5)
        for name, parts in (("values", values()), ("match", match())):
            page.set_content(f"{FELT}<main>{''.join(parts)}</main>")
            page.locator("main").screenshot(path=HERE / f"{name}.png", omit_background=True)
        text = MarkdownIt().render((HERE.parent / "how-to-play.md").read_text("utf-8"))
        text = re.sub(r' href="[^"]*"', "", re.sub(r"pictures/(\w+\.png)", inlined, text))
        page.set_content(f"<title>How to play</title>{PAPER}{text}")
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "16mm")
        page.pdf(path=HERE.parent / "how-to-play.pdf", format="A4", margin=margin)


if __name__ == "__main__":
    main()
