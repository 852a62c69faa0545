"""What only Windows does. `.ci/windows` runs these under Wine."""

import stat
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from cardsheet.store.lock import hidden_folder
from cardsheet.web.desktop.state import Running
from tests.support.app import PATIENCE, eventually
from tests.support.books import new_book, scores
from tests.support.cli import ok, refused

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="this needs Windows")


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    ok("new", r"~\x.xlsx", "--teams", "Ann,Bob")
    assert (tmp_path / "x.xlsx").is_file()


@pytest.mark.parametrize(("name", "words"), [("a?b", "allow ?"), ("ab:c", "allow :"), ("nul", "device")])
def test_a_name_that_no_file_can_have(tmp_path, name, words):
    assert words in refused("new", tmp_path / f"{name}.xlsx", "--teams", "Ann,Bob")
    assert list(tmp_path.iterdir()) == []


def test_a_result_waits_while_another_program_has_the_workbook_open(tmp_path):
    book = new_book(tmp_path)
    before = book.read_bytes()
    with book.open("rb"):
        assert "in use by another program" in ok("record", book, "2-1").err
    assert book.read_bytes() == before
    ok("sync", book)
    assert book.read_bytes() != before and scores(book) == {1: (2, 1)}
    assert hidden_folder(book).parent.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN


def command_of(icon):
    import pythoncom
    from win32com.shell import shell

    inside = pythoncom.CLSCTX_INPROC_SERVER
    link = pythoncom.CoCreateInstance(shell.CLSID_ShellLink, None, inside, shell.IID_IShellLink)
    link.QueryInterface(pythoncom.IID_IPersistFile).Load(str(icon))
    assert Path(link.GetIconLocation()[0]).is_file()
    return f'"{link.GetPath(0)[0]}" {link.GetArguments()}'


def test_the_icon_starts_the_app_with_no_console(tmp_path, monkeypatch):
    desktop, seasons = tmp_path / "Рабочий стол", tmp_path / "Sezony Łodzi"
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: desktop)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    ok("shortcut", seasons)
    (desktop / "cardsheet").mkdir()  # as when the project was unpacked there
    command = command_of(desktop / "cardsheet.lnk") + " --no-browser --port 0"
    assert "pythonw.exe" in command

    def click():
        return subprocess.Popen(command, cwd=desktop, creationflags=subprocess.DETACHED_PROCESS)

    app = click()
    try:
        running = eventually(Running.notes(seasons).read)
        assert click().wait(PATIENCE) == 0  # a second click hands over to the first
        address = f"http://127.0.0.1:{running.port}"
        with httpx.Client(base_url=address, follow_redirects=True, timeout=PATIENCE, trust_env=False) as host:
            assert host.get("/", params={"key": running.keys.host}).is_success
            assert "has stopped" in host.post("/quit").text
        assert app.wait(PATIENCE) == 0
    finally:
        app.kill()
