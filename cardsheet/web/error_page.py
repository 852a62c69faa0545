"""A page that turns a request down. It needs nothing else from the app, since its reader may have no key."""

from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

STYLE = (
    "body{font:1.2rem/1.5 system-ui,sans-serif;max-width:28em;margin:15vh auto;padding:0 1em}"
    "input,button{font:inherit;padding:.4em}"
)
_PAGE = Markup(
    '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><title>cardsheet</title>'
    '<style>{}</style><main id="problem"><h1>{}</h1><p>{}</p>{}</main></html>'
)
_HEADERS = {413: {"connection": "close"}, 429: {"retry-after": "1"}, 503: {"retry-after": "1"}}


def error_page(status: int, what: str, hint: str, form: str = "") -> Response:
    return HTMLResponse(_PAGE.format(STYLE, what, hint, form), status, _HEADERS.get(status))
