"""WebKitGTK, which has Safari's engine, driven by Selenium on a virtual screen."""

import contextlib
import os
import subprocess
from pathlib import Path

from tests.support import needs
from tests.support.app import eventually


@contextlib.contextmanager
def webkit(home):
    driver, xvfb = needs.program("WebKitWebDriver"), needs.program("Xvfb")
    from selenium import webdriver

    reading, writing = os.pipe()
    command = [xvfb, "-displayfd", str(writing), "-nolisten", "tcp", "-screen", "0", "2000x1400x24"]
    with subprocess.Popen(command, pass_fds=[writing]) as screen:
        options = webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        plain = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        settings = {"DISPLAY": f":{int(os.read(reading, 16))}", "HOME": str(home)}
        service = webdriver.WebKitGTKService(driver, env=plain | settings)
        try:
            with webdriver.WebKitGTK(options, service) as browser:
                browser.set_script_timeout(120)
                yield browser
        finally:
            screen.terminate()


class Page:
    """Elements are found and used in one script, since the live page may replace them between two.

    `document` is a script that gives the page, for one that is in a frame.
    """

    def __init__(self, browser, document="document"):
        self.browser, self.open, self.run = browser, browser.get, browser.execute_script
        self._document = document

    def when_there_is(self, selector, text, then=""):
        script = f"""const [selector, text] = arguments, page = {self._document};
            const all = page?.readyState === "complete" ? [...page.querySelectorAll(selector)] : [];
            const it = all.find((each) => each.textContent.includes(text));
            if (it) {{ {then}; }}
            return Boolean(it);"""
        eventually(lambda: self.run(script, selector, text))

    def shows(self, text, within="main"):
        self.when_there_is(within, text)

    def press(self, *names):
        for name in names:
            self.when_there_is("a, button", name, "it.click()")
