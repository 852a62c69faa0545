"""Pictures as plain shapes, so that a page and a PDF show the same thing. The origin is at the top left."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from cardsheet.season.model import Zone
from cardsheet.sheets.layout import styles

SERIES_COLOURS = (styles.PITCH, "D99A1F", "2F6FB0", "C8534A", "7B5AA6", "1F9E9A", "B5569A", "7A8B2E")
FAINT = "C3CAD0"
GILT = "B8860B"
RESULT_COLOURS = {"W": styles.WIN, "D": styles.DRAW, "L": styles.LOSS}
RESULT_TINTS = {"W": styles.GREEN, "D": "F1F2F4", "L": styles.RED}
ZONE_TINTS = {
    Zone.CHAMPION: styles.GOLD,
    Zone.PROMOTION: styles.GREEN,
    Zone.THROUGH: styles.GREEN,
    Zone.PLAY_OFF: styles.BLUE,
    Zone.MAYBE_THROUGH: styles.BLUE,
    Zone.RELEGATION: styles.RED,
}
_SMALLEST = 0.8

Point = tuple[float, float]
Measure = Callable[[str, float, bool], float]
"""The width of some text at a size, bold or not."""


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    radius: float = 0


class Line(NamedTuple):
    """`name` is what it stands for, where a reader can point at it."""

    points: Sequence[Point]
    colour: str = styles.RULE
    width: float = 0.7
    name: str = ""


class Polygon(NamedTuple):
    points: Sequence[Point]
    colour: str


class Text(NamedTuple):
    """`y` is the middle of its capitals."""

    x: float
    y: float
    text: str
    size: float
    colour: str = styles.INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"

    @property
    def baseline(self) -> float:
        return self.y + self.size * 0.34

    def fitted(self, width: float, measure: Measure) -> Text:
        """A little smaller if that makes it fit, and cut short if it still does not."""
        natural = measure(self.text, self.size, self.bold)
        if natural <= width:
            return self
        size = self.size * max(width / natural, _SMALLEST)
        if width / natural >= _SMALLEST:
            return self._replace(size=size)
        lengths = range(1, len(self.text))
        kept = bisect(lengths, width, key=lambda length: measure(f"{self.text[:length]}…", size, self.bold))
        return self._replace(text=f"{self.text[:kept].rstrip()}…", size=size)


Shape = Rect | Line | Polygon | Text


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]


def shifted(shapes: Sequence[Shape], right: float, down: float) -> list[Shape]:
    return [_shifted(shape, right, down) for shape in shapes]


def _shifted(shape: Shape, right: float, down: float) -> Shape:
    if isinstance(shape, Text):
        return Text(shape.x + right, shape.y + down, *shape[2:])
    if isinstance(shape, Rect):
        return Rect(shape.x + right, shape.y + down, *shape[2:])
    return shape._replace(points=[(x + right, y + down) for x, y in shape.points])


def estimate(text: str, size: float, bold: bool) -> float:
    """The width of text in a browser, whose font is not known. It errs on the wide side."""

    def ems(letter: str) -> float:
        if east_asian_width(letter) in "WF":
            return 1
        if letter in " .,'()ijlftrI":
            return 0.33
        if letter in "mwMW":
            return 0.9
        return 0.7 if letter.isupper() else 0.59

    return sum(map(ems, text)) * size * (1.14 if bold else 1)
