"""A document's picture, painted as a PNG."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from io import BytesIO
from math import ceil
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from cardsheet.errors import CardsheetError
from cardsheet.reports.drawing.fonts import Typeface
from cardsheet.reports.drawing.picture import PIXELS, lay_out
from cardsheet.reports.drawing.shapes import Line, Polygon, Rect, Shape, Text
from cardsheet.reports.model import Document
from cardsheet.season.bidi import Names
from cardsheet.sheets.layout import styles

_OVERSAMPLING = 2
"""Pillow does not smooth the edges of shapes, so the picture is drawn larger and then reduced."""
_SCALE = PIXELS * _OVERSAMPLING
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}

Fonts = Callable[[float, bool], ImageFont.FreeTypeFont]


def render(document: Document, names: Names, font: Path | None = None) -> tuple[bytes, list[CardsheetError]]:
    """The picture, and what to tell the user about any names that it could not draw."""
    typeface = Typeface(names, font)
    drawing = lay_out(document, typeface)
    shapes = [s._replace(text=names.as_seen(s.text)) if isinstance(s, Text) else s for s in drawing.shapes]
    image = Image.new(
        "RGB", (ceil(drawing.width) * _SCALE, ceil(drawing.height) * _SCALE), f"#{styles.WHITE}"
    )
    pen, fonts = ImageDraw.Draw(image), _fonts(typeface, shapes)
    for shape in shapes:
        _draw(pen, shape, fonts)
    saved = BytesIO()
    image.reduce(_OVERSAMPLING).save(saved, "PNG", compress_level=3)
    return saved.getvalue(), typeface.warnings("export to HTML instead")


def _fonts(typeface: Typeface, shapes: Sequence[Shape]) -> Fonts:
    texts = [shape for shape in shapes if isinstance(shape, Text)]
    files = {
        bold: typeface.embeddable("".join(text.text for text in texts if text.bold == bold), bold, "Recap")
        for bold in (False, True)
    }

    @cache
    def font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
        # The basic layout draws letters in the order given; right-to-left names are in visual order already.
        return ImageFont.truetype(BytesIO(files[bold]), size * _SCALE, layout_engine=ImageFont.Layout.BASIC)

    return font


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, fonts: Fonts) -> None:
    match shape:
        case Text() if shape.text:
            place, font = (shape.x * _SCALE, shape.baseline * _SCALE), fonts(shape.size, shape.bold)
            pen.text(place, shape.text, f"#{shape.colour}", font, _ANCHORS[shape.anchor])
        case Rect():
            corners = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
            fill, stroke = (f"#{colour}" if colour else None for colour in (shape.fill, shape.stroke))
            box = [round(edge * _SCALE) for edge in corners]
            pen.rounded_rectangle(box, int(shape.radius * _SCALE), fill, stroke, round(0.6 * _SCALE))
        case Line() | Polygon():
            points = [(x * _SCALE, y * _SCALE) for x, y in shape.points]
            if isinstance(shape, Polygon):
                pen.polygon(points, f"#{shape.colour}")
            else:
                pen.line(points, f"#{shape.colour}", max(1, round(shape.width * _SCALE)), "curve")
