"""A summary as one web page that needs no network, from our template or the user's own."""

from __future__ import annotations

import traceback
from functools import lru_cache
from importlib import resources
from pathlib import Path

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from cardsheet import limits
from cardsheet.cards import CARDS
from cardsheet.errors import InputError
from cardsheet.reports.drawing import brackets, charts
from cardsheet.reports.drawing.cards import index_of
from cardsheet.reports.drawing.shapes import estimate
from cardsheet.reports.drawing.svg import svg
from cardsheet.reports.faults import ExportFault
from cardsheet.reports.formats import tabular
from cardsheet.reports.model import Bars, Bracket, Document, Lines
from cardsheet.season.bidi import Names

_PAGE = "summary.html"
_OURS = (_PAGE, "blocks.html", "blocks.css", "summary.css")
_THEIRS = "<template>"  # what Jinja calls one that has no file
_WIDE, _HALF, _PHONE = 880, 420, 340


def render(document: Document, names: Names, template: Path | None = None) -> bytes:
    if template is None:
        return _page(names.right_to_left).render(document=document).encode()
    source = _read(template)
    try:
        # A template may have come from a friend, so it gets the document and no way into Python.
        return environment(names, SandboxedEnvironment).from_string(source).render(document=document).encode()
    except Exception as error:  # a template's own expressions can raise anything
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _THEIRS
        ]
        line = error.lineno if isinstance(error, TemplateSyntaxError) else next(reversed(lines), None)
        raise InputError(
            f"this template does not work ({error}).",
            "Correct it, or export without it.",
            where=f"{template}, line {line}" if line else str(template),
            kind=ExportFault.BROKEN_TEMPLATE,
        ) from None


@lru_cache(maxsize=4)
def _page(right_to_left: tuple[str, ...]) -> Template:
    """Compiling it takes longer than filling it in, and no other names make a difference to it."""
    return environment(Names(right_to_left)).get_template(_PAGE)


def picture(block: Bars | Lines | Bracket, names: Names) -> Markup:
    """Lines are drawn twice, because labels that suit a desk are too small on a phone."""
    if isinstance(block, Bracket):
        return svg(
            brackets.bracket(block, _WIDE, brackets.Pen(14, estimate)),
            block.title or "Bracket",
            names,
            "tree",
        )
    if isinstance(block, Bars):
        return svg(charts.bars(block, _HALF, 13, estimate), block.title, names)
    wide, narrow = charts.lines(block, _WIDE, 13, estimate), charts.lines(block, _PHONE, 10.5, estimate)
    return svg(wide, block.title, names, "wide") + svg(narrow, block.title, names, "narrow")


def environment(names: Names, kind: type[Environment] = Environment) -> Environment:
    """Jinja, with the macros in blocks.html and the filters that they use."""

    def shown(value: object) -> object:
        """Markup is made of values that have been through here already."""
        return names.isolated(value) if isinstance(value, str) and not isinstance(value, Markup) else value

    jinja = kind(
        loader=FunctionLoader(packaged),
        autoescape=True,
        finalize=shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {
        "picture": lambda block: picture(block, names),
        "kind": lambda block: type(block).__name__.lower(),
        "card": CARDS.get,
        "index": index_of,
        "headings": tabular.headings,
        "tiles": tabular.tiles,
        "zone_key": tabular.zone_key,
        "zone_name": tabular.ZONE_NAMES.get,
        "zip": zip,
    }
    return jinja


def packaged(name: str) -> str | None:
    return (resources.files("cardsheet.templates") / name).read_text("utf-8") if name in _OURS else None


def _read(template: Path) -> str:
    if not template.is_file():
        raise InputError("there is no such template.", "Check the name.", where=str(template))
    try:
        if template.stat().st_size > limits.IMPORT_BYTES:
            raise InputError("this is too large to be a template.", "Check the name.", where=str(template))
        return template.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text.", "Save it as UTF-8.", where=str(template)) from None
    except OSError as error:
        raise InputError(
            f"cannot read it: {error.strerror}.", "Check the file.", where=str(template)
        ) from None
