"""Pages of shapes, written as a PDF. No text is ever read as markup."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from itertools import groupby

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from cardsheet.reports.drawing.fonts import Typeface
from cardsheet.reports.drawing.shapes import Line, Polygon, Rect, Text
from cardsheet.reports.pdf.pages import MARGIN, Page
from cardsheet.season.bidi import Names

_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}

rl_config.useA85 = False  # Spelling the pages out in ASCII is slow, and makes the file a quarter larger.


def write(pages: Sequence[Page], title: str, size: tuple[float, float], typeface: Typeface) -> bytes:
    texts = [shape for page in pages for shape in page.shapes if isinstance(shape, Text)]
    fonts = {bold: _register(typeface, texts, bold) for bold in (False, True)}
    saved = BytesIO()
    # Its stub takes the font's name for a number. Without it, each page would also call for Helvetica.
    canvas = Canvas(saved, size, pageCompression=1, initialFontName=fonts[False], lang="en")  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("cardsheet")
    for number, page in enumerate(pages):
        canvas.translate(MARGIN, size[1] - MARGIN)
        canvas.setLineJoin(1)
        canvas.setLineCap(1)
        for at, bookmark in enumerate(page.bookmarks):
            canvas.bookmarkPage(f"{number}.{at}")
            canvas.addOutlineEntry(bookmark, f"{number}.{at}")
        _draw(canvas, [shape for shape in page.shapes if not isinstance(shape, Text)])
        _print(canvas, [shape for shape in page.shapes if isinstance(shape, Text)], fonts, typeface.names)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def _register(typeface: Typeface, texts: Iterable[Text], bold: bool) -> str:
    """ReportLab remembers a font by its name for good, so each one needs a name of its own."""
    name = f"Summary{'Bold' if bold else ''}-{os.urandom(4).hex()}"
    letters = "".join(map(typeface.names.as_seen, {text.text for text in texts if text.bold == bold}))
    pdfmetrics.registerFont(TTFont(name, BytesIO(typeface.embeddable(letters, bold, name))))
    return name


def _print(canvas: Canvas, texts: Iterable[Text], fonts: Mapping[bool, str], names: Names) -> None:
    """A page's words go over its other shapes, in one run that sets a font or a colour only as it changes."""
    pen = canvas.beginText()
    for (bold, size, colour), alike in groupby(texts, lambda text: (text.bold, text.size, text.colour)):
        pen.setFont(fonts[bold], size)
        pen.setFillColorRGB(*_rgb(colour))
        for text in alike:
            if seen := names.as_seen(text.text):
                left = text.x - canvas.stringWidth(seen, fonts[bold], size) * _BEFORE_ANCHOR[text.anchor]
                pen.setTextOrigin(left, -text.baseline)
                pen.textOut(seen)
    canvas.drawText(pen)


def _draw(canvas: Canvas, shapes: Iterable[Rect | Line | Polygon]) -> None:
    for (fill, stroke, width), alike in groupby(shapes, _paint):
        if fill:
            canvas.setFillColorRGB(*_rgb(fill))
        if stroke:
            canvas.setStrokeColorRGB(*_rgb(stroke))
            canvas.setLineWidth(width)
        for shape in alike:
            canvas.drawPath(_outline(canvas, shape), bool(stroke), bool(fill))


def _paint(shape: Rect | Line | Polygon) -> tuple[str | None, str | None, float]:
    """The colours of its inside and of its outline, and the outline's width."""
    if isinstance(shape, Rect):
        return shape.fill, shape.stroke, 0.6
    return (shape.colour, None, 0) if isinstance(shape, Polygon) else (None, shape.colour, shape.width)


def _outline(canvas: Canvas, shape: Rect | Line | Polygon) -> PDFPathObject:
    path = canvas.beginPath()
    if not isinstance(shape, Rect):
        for at, (x, y) in enumerate(shape.points):
            (path.lineTo if at else path.moveTo)(x, -y)
    elif shape.radius:
        path.roundRect(shape.x, -shape.y - shape.height, shape.width, shape.height, shape.radius)
    else:
        path.rect(shape.x, -shape.y - shape.height, shape.width, shape.height)
    return path


def _rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(colour)
    return red / 255, green / 255, blue / 255
