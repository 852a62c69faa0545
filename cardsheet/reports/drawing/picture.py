"""A document laid out as one upright picture, for a phone's chat."""

from __future__ import annotations

from cardsheet.reports.drawing.banners import masthead
from cardsheet.reports.drawing.blocks import section_strips
from cardsheet.reports.drawing.fonts import Typeface
from cardsheet.reports.drawing.shapes import Drawing, Text, shifted
from cardsheet.reports.drawing.strips import PageArea
from cardsheet.reports.model import Document
from cardsheet.sheets.layout import styles

_WIDTH, _MARGIN, _BANNER = 360, 14, 62
"""In the units of the shapes, which are about the points of a phone's screen."""
PIXELS = 3
"""For each of those."""


def lay_out(document: Document, typeface: Typeface) -> Drawing:
    """It is as tall as the document needs, and leaves out the columns that are `minor`."""
    area = PageArea(_WIDTH - 2 * _MARGIN, float("inf"), typeface.measure)
    banner = masthead(
        document.title, document.subtitle, area._replace(width=_WIDTH), _BANNER, document.banner
    )
    shapes, y = list(banner.shapes), banner.height
    for strip in (strip for section in document.sections for strip in section_strips(section, area)):
        y += strip.space * 0.7
        shapes += shifted(strip.shapes, _MARGIN, y)
        y += strip.height
    foot = "Played with cards, and kept with cardsheet"
    shapes.append(Text(_WIDTH / 2, y + 16, foot, 7.5, styles.MUTED, anchor="middle"))
    return Drawing(_WIDTH, y + 30, shapes)
