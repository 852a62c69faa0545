"""The table app's pages in Chromium, from an origin that is not a secure context, as on a real phone."""

import socket
import time

from playwright.sync_api import expect

from tests.support import needs

PHONE, SMALL_PHONE, TABLET, TV = (390, 664), (320, 548), (820, 1106), (1920, 1080)
REAL_NAMES = (
    "Wolverhampton Wanderers,Borussia Mönchengladbach,Manchester United,Manchester City,"
    "Nottingham Forest,Middlesbrough,Sheffield Wednesday,Brighton & Hove Albion"
)
HOST_NAME = socket.gethostname().lower().removesuffix(".local") + ".local"
_AXE = needs.ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
_FLAGS = (
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
)
expect.set_options(timeout=30_000)


def chromium(playwright):
    return playwright.chromium.launch(**chromium_options())


def chromium_options():
    return {"executable_path": needs.chromium(), "args": _FLAGS}


def visit(browser, link, size=PHONE, **options):
    """A page in a browser of its own. `page.faults` gathers its script errors and refusals by the policy."""
    viewport = {"width": size[0], "height": size[1]}
    page = browser.new_context(viewport=viewport, has_touch=size[0] < 1000, **options).new_page()
    page.faults, page.clock_at, page.devtools = [], time.time() + 60, page.context.new_cdp_session(page)
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda said: "Content Security" in said.text and page.faults.append(said.text))
    page.goto(link.replace("127.0.0.1", HOST_NAME))
    return page


def go(page, path):
    page.goto(page.evaluate("document.querySelector('link[rel=home]').href") + path[1:])


def tap(page, *keys):
    for key in keys:
        page.get_by_role("button", name=key, exact=True).click()


def touch(page, *keys, apart=1000):
    """Touch these keys, so many milliseconds apart by the page's clock. None is wherever the finger was."""
    for key in keys:
        if key:
            box = page.get_by_role("button", name=key, exact=True).bounding_box()
            page.finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        page.clock_at += apart / 1000
        for kind, points in (("touchStart", [page.finger]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": page.clock_at}
            page.devtools.send("Input.dispatchTouchEvent", event)


def accessibility_faults(page):
    if not _AXE.exists():
        needs.missing("axe is not installed: run npm install --prefix .ci")
    page.evaluate(_AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    return [(page.url, rule["id"], node["target"]) for rule in found for node in rule["nodes"][:3]]


def overflows(page, *, downwards=False):
    """Whether it would have to be scrolled sideways, or with `downwards`, at all."""
    wide, tall = page.evaluate(
        """() => {
            const parts = [...document.querySelectorAll("#live > *")];
            const edges = parts.map((part) => part.getBoundingClientRect().bottom);
            return [document.documentElement.scrollWidth > innerWidth, Math.max(...edges) > innerHeight + 1];
        }"""
    )
    return wide or (downwards and tall)


LAYOUT_FAULTS = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.offsetHeight);
    const meet = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1
        && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1;
    const box = (it) => it.getBoundingClientRect();
    const faults = [];
    for (const part of shown(".pitch .scoreboard, .question, .keys button, .rows button, .tools > *")) {
        const covers = shown(".alerts, #refused, #connection, #typing, .said, #problem");
        if (covers.some((it) => meet(box(it), box(part)))) faults.push(`covered: ${part.textContent.trim()}`);
        if (box(part).bottom > innerHeight + 1) faults.push(`out of sight: ${part.textContent.trim()}`);
    }
    for (const key of shown(".keys button, .rows button")) {
        if (Math.min(box(key).width, box(key).height) < 43.5) faults.push(`small: ${key.textContent.trim()}`);
    }
    for (const name of shown(".standing .name span")) {
        if (name.scrollWidth > name.clientWidth) faults.push(`cut short: ${name.textContent}`);
    }
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest("svg, .unseen")) continue;
        for (const word of text.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((line) => Math.round(line.top)));
            if (lines.size > 1) faults.push(`broken: ${word[0]}`);
        }
    }
    return faults;
}"""
"""A script that lists what is covered, too small to tap, cut short, or broken in mid-word."""
