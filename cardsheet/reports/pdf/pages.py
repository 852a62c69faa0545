"""Lays strips of drawing out on numbered pages."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardsheet.reports.drawing.fonts import Typeface
from cardsheet.reports.drawing.shapes import Shape, Text, shifted
from cardsheet.reports.drawing.strips import PageArea, Strip
from cardsheet.sheets.layout import styles

MARGIN = 38.0
_FOOT = 8.0


class Page(NamedTuple):
    shapes: list[Shape]
    bookmarks: list[str]


def area_inside(size: tuple[float, float], typeface: Typeface) -> PageArea:
    return PageArea(size[0] - 2 * MARGIN, size[1] - 2 * MARGIN - _FOOT, typeface.measure)


def paginate(strips: Iterable[Strip], height: float) -> list[Page]:
    pages, y = [Page([], [])], 0.0
    for run in _runs(strips):
        whole = sum(strip.space + strip.height for strip in run)
        for at, strip in enumerate(run):
            needed = whole if at == 0 and whole <= height else strip.space + strip.height
            if y and (strip.new_page or y + needed > height):
                pages.append(Page(list(strip.header.shapes) if strip.header else [], []))
                y = strip.header.height if strip.header else 0
            y += strip.space if y else 0
            pages[-1].shapes.extend(shifted(strip.shapes, 0, y))
            pages[-1].bookmarks.extend(filter(None, [strip.bookmark]))
            y += strip.height
    return pages


def numbered(strips: Iterable[Strip], title: str, sheet: PageArea) -> list[Page]:
    pages = paginate(strips, sheet.height)
    for number, page in enumerate(pages, 1):
        foot = Text(0, sheet.height + 20, f"{title} · cardsheet", 8, styles.MUTED)
        page.shapes.append(foot.fitted(sheet.width - 60, sheet.measure))
        page.shapes.append(foot._replace(x=sheet.width, text=f"{number} of {len(pages)}", anchor="end"))
    return pages


def _runs(strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    run = []
    for strip in strips:
        run.append(strip)
        if not strip.keeps:
            yield run
            run = []
    yield run
