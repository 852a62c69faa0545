"""The browser edition in Chromium, at 380 matches: python -m benchmarks.edition [FOLDER_OF_PHOTOGRAPHS]

With a folder, it also reads those photographs there and here, and compares the answers.
"""

from __future__ import annotations

import argparse
import base64
import gzip
import re
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil
from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks import run
from tests.support import edition
from tests.support.browser import chromium_options
from tests.support.edition import Site, Tab
from tests.support.pages import Pages

_BARE = """
const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", import.meta.url));
(await loadPyodide()).runPython("1");
postMessage("ready");
"""
_START_BARE = (
    "() => new Promise((ready) => { new Worker('bare.js', { type: 'module' }).onmessage = () => ready(); })"
)
_TAP = """async (card) => {
    const started = performance.now();
    const answered = new Promise((done) => document.addEventListener("answered", done, { once: true }));
    document.querySelector(`button[value="card ${card}"]`).click();
    const shown = document.querySelector(".to-come > .face") ? performance.now() - started : Infinity;
    await answered;
    return [shown, performance.now() - started];
}"""
_SEND = """async ([url, bytes]) => {
    const body = new FormData();
    body.set("file", new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt())], "photo.jpg"));
    const started = performance.now(), page = await (await fetch(url, { method: "POST", body })).text();
    return [page, (performance.now() - started) / 1000];
}"""


def first_visit(site: Site) -> float:
    """In MB, as a host that compresses would send it."""
    paths = {
        path.partition("?")[0].removeprefix(f"/{edition.SUB_PATH}/") or "index.html" for path in site.asked
    }
    return sum(len(gzip.compress((site.folder / path).read_bytes(), 6)) for path in paths) / 10**6


def later_starts(device: BrowserContext, site: Site, repeats: int) -> tuple[float, float]:
    """Seconds to the keys, and to a bare Pyodide from the same cache."""
    (site.folder / "bare.js").write_text(_BARE, encoding="utf-8")
    ours, bare = [], []
    for _ in range(repeats):
        started = time.perf_counter()
        tab = Tab(device, site)
        tab.get_by_role("button", name="red 2", exact=True).wait_for()
        ours.append(time.perf_counter() - started)
        tab.shell.close()
        started = time.perf_counter()
        (page := device.new_page()).goto(f"{site.url}licences.txt")
        page.evaluate(_START_BARE)
        bare.append(time.perf_counter() - started)
        page.close()
    return statistics.median(ours), statistics.median(bare)


def taps(tab: Tab, matches: int) -> tuple[float, float, float]:
    """Milliseconds until a card shows, and until its score does between saves; and the tab's peak MB."""
    shown, scored, memory = [], [], []
    for _ in range(matches):
        for at, card in enumerate(("2R", ".", "KB", ".", "AR", ".")):
            tab.shell.wait_for_timeout(2000 if at == 0 else 400)
            face, score = tab.evaluate(_TAP, card)
            shown.append(face)
            scored.append(score)
        renderers = (p for p in psutil.Process().children(True) if "--type=renderer" in " ".join(p.cmdline()))
        memory.append(max(process.memory_full_info().pss for process in renderers) / 2**20)
    return statistics.median(shown), statistics.median(scored), max(memory)


def cards_on(page: str) -> Counter[str]:
    """The page on which a photograph is checked names each card that was read."""
    return Counter(re.findall(r"Change card \d+, ([^<]*)", page))


def read_here(book: Path, files: list[Path]) -> list[tuple[str, float]]:
    pages, answers = Pages(book), []
    for file in files:
        started = time.perf_counter()
        page = pages.client().post("/photo", files={"file": ("photo.jpg", file.read_bytes())}).text
        answers.append((page, time.perf_counter() - started))
    pages.kill()
    return answers


def compare_photographs(tab: Tab, files: list[Path], here: list[tuple[str, float]]) -> None:
    sent = ([f"{tab.site.url}app/photo", base64.b64encode(file.read_bytes()).decode()] for file in files)
    there = [tab.evaluate(_SEND, each) for each in sent]
    cards = [(cards_on(ours), cards_on(its)) for (ours, _), (its, _) in zip(here, there, strict=True)]
    same = sum((ours & its).total() for ours, its in cards)
    count = sum(max(ours.total(), its.total()) for ours, its in cards)
    slow, quick = (statistics.median(seconds for _, seconds in answers) for answers in (there, here))
    print(f"{len(files)} photographs: {same} of {count} cards agree, {same / count:.1%} (target 99%)")
    print(f"each takes {slow:.2f} s, {slow / quick:.1f} times as long as on a computer (target 4)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photographs", type=Path, nargs="?")
    parser.add_argument("--every", type=int, default=1, help="read only every so many of them")
    options = parser.parse_args()
    files = sorted(options.photographs.rglob("*.jpg"))[:: options.every] if options.photographs else []
    with tempfile.TemporaryDirectory() as scratch:
        run.prepare(folder := Path(scratch), 20)
        here = read_here(folder / "season.xlsx", files)
        with Site(edition.build(folder / "site")) as site, sync_playwright() as playwright:
            device = playwright.chromium.launch_persistent_context(folder / "profile", **chromium_options())
            tab = Tab(device, site)
            tab.bring(folder / "season.xlsx")
            print(f"first visit: {first_visit(site):.1f} MB (target 12)")
            tab.shell.close()
            ours, bare = later_starts(device, site, 7)
            print(f"later start: {ours:.2f} s, {ours / bare:.1f} times a bare Pyodide's (target 2)")
            shown, scored, memory = taps(tab := Tab(device, site), 6)
            print(f"a tap shows in {shown:.0f} ms, and its score in {scored:.0f} ms (target 50)")
            print(f"memory: {memory:.0f} MB (target 400)")
            if files:
                compare_photographs(tab, files, here)
            device.close()


if __name__ == "__main__":
    main()
