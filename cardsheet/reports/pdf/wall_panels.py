"""The panels of a wall chart: matches with boxes for their scores, and tables to fill in, at any size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardsheet.reports.drawing.shapes import FAINT, Line, Measure, Rect, Shape, Text, shifted
from cardsheet.reports.model import Box
from cardsheet.season.model import Standing
from cardsheet.sheets.layout import styles

_LARGEST = 16
_TOTALS = ("W", "D", "L", "GF", "GD", "Pts")


class Scale(NamedTuple):
    """A panel's width, and the height of each of its lines."""

    width: float
    row: float
    measure: Measure

    @property
    def size(self) -> float:
        """The type size of the names: two of them and two boxes must fit across."""
        return min(self.row * 0.62, self.width / 20, _LARGEST)


class WallPanel(NamedTuple):
    """Under its title, some matches and some `places` of a table, which has `standings` once it is over."""

    title: str
    boxes: Sequence[Box] = ()
    standings: Sequence[Standing] = ()
    places: range = range(0)

    @property
    def lines(self) -> int:
        table = len(self.places) + 1 if self.places else 0
        return 1 + len(self.boxes) + table

    def shapes(self, scale: Scale) -> list[Shape]:
        width, row, measure = scale
        title = Text(5, row * 0.44, self.title, scale.size * 1.1, styles.PITCH, True).fitted(
            width - 10, measure
        )
        shapes: list[Shape] = [Rect(0, 0, width, row * 0.88, styles.GREEN, radius=2), title]
        for line, box in enumerate(self.boxes, 1):
            shapes += _match(box, (line + 0.5) * row, scale)
        if self.places:
            shapes += shifted(
                list(_table(self.standings, self.places, scale)), 0, (len(self.boxes) + 1) * row
            )
        return shapes


def _match(box: Box, y: float, scale: Scale) -> Iterator[Shape]:
    size, high, wide = scale.size, scale.row * 0.88, min(scale.row * 1.1, scale.width * 0.095)
    reach = (scale.width - size * 1.4) / 2
    middle = scale.width - reach
    yield Text(0, y, str(box.number), size * 0.62, styles.MUTED)
    for side, way in zip(box.sides, (-1, 1), strict=True):
        centre, edge = middle + way * (wide / 2 + 1), middle + way * (wide + 4)
        yield Rect(centre - wide / 2, y - high / 2, wide, high, None, styles.DRAW, 1.5)
        fits = min(1, (wide - 1) / (scale.measure(side.score, size * 1.1, True) or 1))
        yield Text(centre, y, side.score, size * 1.1 * fits, bold=True, anchor="middle")
        name = Text(edge, y, side.name, size, anchor="end" if way < 0 else "start")
        if not side.known:
            name = name._replace(y=y - high / 3, size=size * 0.55, colour=styles.MUTED)
            yield Line([(edge, y + high / 2), (middle + way * reach, y + high / 2)], FAINT, 0.5)
        room = reach - wide - 4
        if scale.measure(name.text, name.size * 0.8, False) > room:  # better small than cut short
            name = name._replace(size=name.size * 0.85)
        yield name.fitted(room, scale.measure)


def _table(standings: Sequence[Standing], places: range, scale: Scale) -> Iterator[Shape]:
    """Blank until the league is over: figures printed midway would be in the pen's way."""
    size, row, column = scale.size, scale.row, scale.size * 1.75
    left, indent = scale.width - len(_TOTALS) * column, size * 1.8
    for at, header in enumerate(_TOTALS):
        x = left + at * column
        yield Text(x + column / 2, row * 0.65, header, size * 0.82, styles.MUTED, True, "middle")
        yield Line([(x, row), (x, (len(places) + 1) * row)], FAINT, 0.5)
    for number, place in enumerate(places, 1):
        y = (number + 0.5) * row
        yield Text(1, y, str(place + 1), size * 0.94, styles.MUTED)
        yield Line([(0, y + row / 2), (scale.width, y + row / 2)], FAINT, 0.5)
        if standings:
            line, record = standings[place], standings[place].record
            totals = record.wins, record.draws, record.losses, record.goals, record.difference, record.points
            yield Text(indent, y, line.team.name, size, bold=True).fitted(left - indent - 2, scale.measure)
            for at, total in enumerate(totals):
                yield Text(left + (at + 0.5) * column, y, str(total), size, anchor="middle")
