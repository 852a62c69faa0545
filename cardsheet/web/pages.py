"""Rendering. The app's templates draw tables, brackets and charts with the HTML summary's own macros."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from cardsheet import limits, words
from cardsheet.actions import photo
from cardsheet.cards import CARDS
from cardsheet.photo.limits import PHOTO_BYTES
from cardsheet.play.revisions import Entry, Verb
from cardsheet.play.soccer.keys import keys, spoken
from cardsheet.play.soccer.match import Snapshot
from cardsheet.play.soccer.moments import moment
from cardsheet.reports.drawing.shapes import estimate
from cardsheet.reports.formats import html
from cardsheet.season import views
from cardsheet.season.bidi import Names
from cardsheet.season.model import Zone
from cardsheet.season.stats.meetings import in_a_line
from cardsheet.web.remedies import worded
from cardsheet.web.roles import Role
from cardsheet.web.state import app_of

_ZONE_MARKS = {
    Zone.CHAMPION: "★",
    Zone.PROMOTION: "↑",
    Zone.THROUGH: "↑",
    Zone.PLAY_OFF: "◇",
    Zone.MAYBE_THROUGH: "◇",
    Zone.RELEGATION: "↓",
}
"""So that a zone is never told by its colour alone."""
_KEY_NAMES = {
    Verb.BACK: "Take back",
    Verb.UNDO: "Undo",
    Verb.TURN: "a virtual card",
    Verb.ROW: "the move to another row",
    Verb.MEND: "the change of a stack",
    Verb.OVERTIME: "overtime",
    **dict.fromkeys((Verb.USE, Verb.DROP, Verb.RETRY, Verb.DISCARD), "your answer"),
}
_MOST_DESCRIBED = 14


def render(request: Request, template: str, **context: Any) -> str:
    session = app_of(request).session
    names = Names.of(session.season, "").all if session else []
    environment = _environment(tuple(name for name in names if not name.isascii()))
    shared = {
        "role": request.state.role,
        "session": session,
        "path": request.url.path,
        "state": request.state,
    }
    return environment.get_template(template).render(shared | context)


def page(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    """A whole page, with the message of the form that led to it."""
    said = request.app.state.messages.get(request.query_params.get("said"))
    return HTMLResponse(render(request, template, said=said, **context), status)


@lru_cache(maxsize=2)
def _environment(names: tuple[str, ...]) -> Environment:
    """It keeps any of these names that is right-to-left apart from the text around it.

    A new one compiles every template again, so it is given only the names that may be.
    """
    environment = html.environment(Names(names))
    loaders = [PackageLoader("cardsheet.web"), environment.loader]
    environment.loader = ChoiceLoader([loader for loader in loaders if loader])
    environment.auto_reload = False
    environment.filters |= {
        "capitalised": words.capitalised,
        "ordinal": words.ordinal,
        "percent": words.percent,
        "plural": words.plural,
        "sentence": words.sentence,
        "listed": words.listed,
        "with_article": words.with_article,
        "with_owner": views.with_owner,
        "spoken": spoken,
        "described": _described,
        "qr_code": _qr_code,
        "width": lambda text: estimate(text, 1, True),  # in ems
        "worded": worded,
        "keys": keys,
        "moment": moment,
        "meetings_of": in_a_line,
        "ending": views.ending,
        "sides": views.sides,
        "setting": views.setting,
        "remark": views.remark,
    }
    environment.globals |= {
        "Role": Role,
        "CARDS": CARDS,
        "limits": limits,
        "photo_bytes": PHOTO_BYTES,
        "has_camera": photo.is_installed(),
        "Snapshot": Snapshot,
        "zone_marks": _ZONE_MARKS,
        "token": lambda: secrets.token_hex(8),
    }
    return environment


def _described(entries: Sequence[Entry]) -> str:
    """As the player would call them: `red king, 3 to 10, Take back`."""

    def name(entry: Entry) -> str:
        if entry.verb in (Verb.CARD, Verb.TURN) and entry.text in CARDS:
            return spoken(CARDS[entry.text])
        return _KEY_NAMES.get(entry.verb) or entry.text[:200]

    return ", ".join(words.first_few([name(entry) for entry in entries], _MOST_DESCRIBED, "and {} more"))


def _qr_code(link: str) -> Markup:
    import segno  # here, because only an invitation needs it

    code = segno.make(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
