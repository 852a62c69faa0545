"""`serve` and `shortcut`."""

from __future__ import annotations

import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import msgspec
from typer import Argument, Option

from cardsheet.cli.output.printing import say, warn

if TYPE_CHECKING:
    from cardsheet.web.desktop.state import Started


def serve(
    target: Annotated[
        Path, Argument(metavar="[BOOK | FOLDER]", help="A workbook, or a folder of them.", show_default=False)
    ] = Path(),
    phones: Annotated[bool, Option("--phones", help="Let phones on the home network join at once.")] = False,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="The port to try first. 0 takes any.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the browser.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print the three links as one line of JSON.")] = False,
) -> None:
    """Play in a browser: on this computer, on phones, and on a big screen.

    Example: cardsheet serve season.xlsx --phones
    """
    from cardsheet.web.desktop import server

    def ready(started: Started) -> None:
        if as_json:
            say(msgspec.json.encode(started.links).decode())
        else:
            _announce(started)
        if started.warning:
            warn(started.warning)
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(
                target=webbrowser.open, args=[started.links.url], daemon=not started.already
            ).start()

    server.serve(target, port, phones=phones, ready=ready)


def _announce(started: Started) -> None:
    links = started.links
    say(f"The table app is {'running already' if started.already else 'ready'}: {links.url}")
    if started.invited:
        say(f"Phones join at {links.join_url}\nA screen watches at {links.watch_url}")
        say(f"On a TV, go to {urlsplit(links.watch_url).netloc} and type the code {started.tv_code}.")
        say("This is for a home network. Anyone on it who has a link can use it.")
        if sys.stdout.isatty() and (sys.stdout.encoding or "").lower().startswith("utf"):
            import segno

            segno.make(links.join_url).terminal(compact=True)
    else:
        say("Only this computer can reach it, until you press Invite phones.")
    if not started.already:
        say("To stop, press Quit on its page, or Ctrl-C here.")


def shortcut(
    folder: Annotated[
        Path, Argument(metavar="[FOLDER]", help="Where the seasons are kept.", show_default=False)
    ] = Path(),
) -> None:
    """Put an icon on the desktop that starts the table app.

    Example: cardsheet shortcut Seasons
    """
    from cardsheet.web.desktop.shortcut import make_shortcut

    made = make_shortcut(folder)
    say(f"Made {made}. It opens the seasons in {folder.expanduser().resolve()}.")
