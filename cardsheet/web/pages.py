"""Rendering. The app's templates draw tables, brackets and charts with the HTML summary's own macros."""

from __future__ import annotations

import secrets
from functools import lru_cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader
from starlette.requests import Request
from starlette.responses import HTMLResponse

from cardsheet import limits, words
from cardsheet.actions import photo
from cardsheet.cards import CARDS
from cardsheet.photo.limits import PHOTO_BYTES
from cardsheet.play.soccer.keys import keys, spoken
from cardsheet.play.soccer.match import Snapshot
from cardsheet.play.soccer.moments import moment
from cardsheet.reports.drawing.shapes import estimate
from cardsheet.reports.formats import html
from cardsheet.season import views
from cardsheet.season.bidi import Names
from cardsheet.season.model import Zone
from cardsheet.web.keys import Role
from cardsheet.web.party import party_of
from cardsheet.web.remedies import worded

_ZONE_MARKS = {
    Zone.CHAMPION: "★",
    Zone.PROMOTION: "↑",
    Zone.THROUGH: "↑",
    Zone.PLAY_OFF: "◇",
    Zone.MAYBE_THROUGH: "◇",
    Zone.RELEGATION: "↓",
}
"""So that a zone is never told by its colour alone."""


def render(request: Request, template: str, **context: Any) -> str:
    party = party_of(request)
    names = Names.of(party.hosted.season, "").all if party.hosted else []
    environment = _environment(tuple(name for name in names if not name.isascii()))
    shared = {"role": request.state.role, "hosted": party.hosted, "path": request.url.path}
    return environment.get_template(template).render(shared | context)


def page(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    """A whole page, with the message of the form that led to it."""
    key = request.query_params.get("said")
    said = request.app.state.said.get(key)
    return HTMLResponse(render(request, template, said=said, said_key=key, **context), status)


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
        "width": lambda text: estimate(text, 1, True),  # in ems
        "worded": worded,
        "keys": keys,
        "moment": moment,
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
