"""An icon on the desktop that starts the app, in each system's own kind of file."""

from __future__ import annotations

import plistlib
import re
import shlex
import sys
from collections.abc import Sequence
from importlib import import_module, resources
from pathlib import Path
from subprocess import list2cmdline

import platformdirs
from PIL import Image

from cardsheet.store import disk

_NAME = "cardsheet"
_ABOUT = "Play football with cards"
_ICON = Path(str(resources.files("cardsheet.web") / "static" / "icon.png"))
_MAC_SCRIPT = """#!/bin/sh
# This returns at once, since the Finder would not run it again while it was still running.
trap '' HUP
(
    why=$({command} 2>&1 >/dev/null) ||
        osascript -e 'on run why' -e 'display alert "cardsheet has stopped" message (item 1 of why)' \\
            -e 'end run' -- "$why"
) >/dev/null 2>&1 &
"""


def make_shortcut(folder: Path, platform: str = sys.platform) -> Path:
    """It takes the place of an earlier one. The folder is made if there is none."""
    folder, desktop = folder.expanduser().resolve(), platformdirs.user_desktop_path()
    with disk.explained(folder, "make"):
        folder.mkdir(parents=True, exist_ok=True)
    make = {"win32": _for_windows, "darwin": _for_macos}.get(platform, _for_linux)
    with disk.explained(desktop, "write to"):
        desktop.mkdir(parents=True, exist_ok=True)
        # Without -P, a folder called cardsheet where the icon starts would be taken for the program.
        return make(desktop, ["-P", "-m", "cardsheet", "serve", str(folder)])


def _kept_icon(name: str) -> Path:
    """A copy, because this may be running from a download that is about to be deleted."""
    icon = platformdirs.user_data_path(_NAME, appauthor=False, ensure_exists=True) / name
    Image.open(_ICON).save(icon)
    return icon


def _for_windows(desktop: Path, arguments: Sequence[str]) -> Path:
    """pythonw shows no console. pywin32 comes with xlwings."""
    com, shell = import_module("pythoncom"), import_module("win32com.shell.shell")
    icon = _kept_icon("icon.ico")
    windowless = Path(sys.executable).with_name("pythonw.exe")
    # WScript.Shell is simpler, but it cannot save a path with letters outside the system's code page.
    made = com.CoCreateInstance(shell.CLSID_ShellLink, None, com.CLSCTX_INPROC_SERVER, shell.IID_IShellLink)
    made.SetPath(str(windowless if windowless.exists() else sys.executable))
    made.SetArguments(list2cmdline(arguments))
    made.SetDescription(_ABOUT)
    made.SetIconLocation(str(icon), 0)
    link = desktop / f"{_NAME}.lnk"
    try:
        made.QueryInterface(com.IID_IPersistFile).Save(str(link), True)
    except com.com_error as error:
        raise OSError(error.hresult, (error.strerror or "it was refused").rstrip(".")) from error
    return link


def _for_macos(desktop: Path, arguments: Sequence[str]) -> Path:
    app = desktop / f"{_NAME}.app"
    script, icon = app / "Contents" / "MacOS" / _NAME, app / "Contents" / "Resources" / "icon.icns"
    for file in (script, icon):
        file.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(_MAC_SCRIPT.format(command=shlex.join([sys.executable, *arguments])), "utf-8")
    script.chmod(0o755)
    Image.open(_ICON).save(icon)
    about = {
        "CFBundleName": _NAME,
        "CFBundleExecutable": _NAME,
        "CFBundleIdentifier": f"local.{_NAME}",
        "CFBundleIconFile": icon.name,
        "CFBundlePackageType": "APPL",
        "LSUIElement": True,
        # An application that is only a script would otherwise start under Rosetta (CPython 137675).
        "LSArchitecturePriority": ["arm64", "x86_64"],
        # Without a reason to show, macOS refuses control of Excel and never asks.
        "NSAppleEventsUsageDescription": "cardsheet writes results into a workbook that is open in Excel.",
    }
    (app / "Contents" / "Info.plist").write_bytes(plistlib.dumps(about))
    return app


def _for_linux(desktop: Path, arguments: Sequence[str]) -> Path:
    entry, icon = desktop / f"{_NAME}.desktop", _kept_icon("icon.png")
    command = " ".join(map(_desktop_quoted, [sys.executable, *arguments]))
    lines = ["[Desktop Entry]", "Type=Application", f"Name={_NAME}", f"Comment={_ABOUT}", f"Exec={command}"]
    entry.write_text("\n".join([*lines, f"Icon={icon}", "Terminal=false", "Categories=Game;", ""]), "utf-8")
    entry.chmod(0o755)
    return entry


def _desktop_quoted(word: str) -> str:
    """The Desktop Entry specification escapes twice: once for an argument, and once for a string."""
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", word)
    return '"{}"'.format(quoted.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n"))
