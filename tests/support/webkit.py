"""WebKitGTK, which has Safari's engine, driven by Selenium on a virtual screen."""

import contextlib
import os
import subprocess
from pathlib import Path

from tests.support import needs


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
