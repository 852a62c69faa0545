"""A document's picture, painted by the browser."""

from __future__ import annotations

from pathlib import Path

from edition import device

from cardsheet.errors import CardsheetError
from cardsheet.reports.drawing.fonts import Typeface
from cardsheet.reports.drawing.picture import PIXELS, lay_out
from cardsheet.reports.drawing.svg import svg
from cardsheet.reports.model import Document
from cardsheet.season.bidi import Names


def render(document: Document, names: Names, _font: Path | None = None) -> tuple[bytes, list[CardsheetError]]:
    drawing = svg(lay_out(document, Typeface(names)), document.title, names)
    return device.ask(f"jobs/paint?scale={PIXELS}", drawing.encode()), []
