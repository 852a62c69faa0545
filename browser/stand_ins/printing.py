"""What is a PDF on a computer: here it is a drawing of each page, for the browser to print."""

from __future__ import annotations

from collections.abc import Sequence

from cardsheet.reports.drawing.fonts import Typeface
from cardsheet.reports.drawing.shapes import Drawing, shifted
from cardsheet.reports.drawing.svg import svg
from cardsheet.reports.pdf.pages import MARGIN, Page


def write(pages: Sequence[Page], title: str, size: tuple[float, float], typeface: Typeface) -> bytes:
    way = "landscape" if size[0] > size[1] else "portrait"
    drawings = (Drawing(*size, list(shifted(page.shapes, MARGIN, MARGIN))) for page in pages)
    return "".join(svg(drawing, title, typeface.names, way) for drawing in drawings).encode()
