"""A TV's browser, as a program: Qt 5.14's Chromium 77, which is older than any set that the app supports.

It runs under a Python that has PyQtWebEngine 5.14. Each line of input is JSON: `{"open": address}`
or `{"run": script}`. Each is answered with a line of JSON.
"""

import json
import os
import sys

from PyQt5.QtCore import QSocketNotifier, QUrl
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineProfile, QWebEngineView
from PyQt5.QtWidgets import QApplication


def answer(value=None):
    print(json.dumps(value), flush=True)


def obey():
    if not (line := sys.stdin.readline()):
        app.quit()
        return
    asked = json.loads(line)
    if "open" in asked:
        answer(view.load(QUrl(asked["open"])))
    else:
        view.page().runJavaScript(asked["run"], answer)


app = QApplication(["tv", "--no-sandbox", "--disable-gpu", "--no-proxy-server"])
view = QWebEngineView()
view.setPage(QWebEnginePage(QWebEngineProfile(view), view))  # a profile with no name keeps nothing on disk
view.resize(1920, 1080)
view.show()
listening = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read, activated=obey)
os._exit(app.exec())  # Qt complains if Python tidies up in another order than its own
