"""The browser edition, built and served on loopback under a sub-path, as a static host would."""

import functools
import http.server
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.support import needs
from tests.support.browser import PHONE

SUB_PATH = "someone/cardsheet"


def build(folder):
    needs.program("npm")
    subprocess.run([sys.executable, needs.ROOT / "browser" / "build.py", folder / SUB_PATH], check=True)
    return folder


class Site(http.server.ThreadingHTTPServer):
    """`asked` has every path that it was asked for. With `is_up` false it answers nothing."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(_Handler, directory=folder))
        self.folder, self.asked, self.is_up = folder / SUB_PATH, [], True
        self.url = f"http://localhost:{self.server_port}/{SUB_PATH}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        super().__exit__(*exception)


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_up:
            self.server.asked.append(self.path)
            super().do_GET()

    def log_message(self, *_):
        pass


def new_device(browser, size=PHONE, **options):
    viewport = {"width": size[0], "height": size[1]}
    return browser.new_context(viewport=viewport, has_touch=size[0] < 1000, **options)


class Tab:
    """A tab of the edition. It stands for the app's frame, and `shell` is the page around that."""

    def __init__(self, device, site, query="", *, wait=True):
        self.site, self.shell, self.faults, self.clock_at = site, device.new_page(), [], time.time() + 60
        self.keyboard, self.devtools = self.shell.keyboard, device.new_cdp_session(self.shell)
        self.shell.on("pageerror", lambda error: self.faults.append(str(error)))
        self.shell.on(
            "console", lambda said: "Content Security" in said.text and self.faults.append(said.text)
        )
        self.shell.goto(site.url + query)
        if wait:
            self.wait()

    def __getattr__(self, name):
        return getattr(self.frame, name)

    def wait(self):
        self.frame = self.shell.wait_for_selector("iframe", timeout=120_000).content_frame()
        is_told = "() => !notice.hidden || Object.values(localStorage).includes('told')"
        self.shell.wait_for_function(is_told)
        self.shell.evaluate("document.querySelector('#notice button')?.click()")
        self.shell.evaluate("document.querySelector('iframe').focus()")

    def reload(self):
        self.frame.goto(self.frame.url)

    def bring(self, book):
        self.frame.goto(self.site.url + "app/copies")
        self.get_by_label("The workbook").set_input_files(book)
        self.get_by_role("button", name="Bring it back").click()
        self.get_by_text("Brought in").wait_for()

    def save_a_copy(self, path):
        with self.shell.expect_download() as download:
            self.get_by_role("link", name="Save a copy").click()
        download.value.save_as(path)
        return path

    def workbook(self):
        fetch = "async (url) => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]"
        return bytes(self.shell.evaluate(fetch, "app/downloads/workbook"))


class BookInTab:
    """A path which, whenever it is used, has the workbook as the tab has it."""

    def __init__(self, original, path):
        self.original, self._path, self.tab = original, path, None

    def __fspath__(self):
        self._path.write_bytes(self.tab.workbook() if self.tab else Path(self.original).read_bytes())
        return str(self._path)
