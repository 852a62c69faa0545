"""Whatever the competition and however long its names, nothing is drawn off the paper."""

import pytest

from cardsheet.reports.drawing.shapes import Line, Polygon, Text
from cardsheet.reports.pdf import pages
from cardsheet.reports.pdf.paper import Paper
from tests.support.unsaved import dealt, new_season, written

SHAPES = [
    (2, "league legs=1"),
    (3, "league legs=6"),
    (25, "league legs=1 neutral=all"),
    (2, "cup"),
    (5, "cup legs=2 third-place=true"),
    (37, "cup replays=true draw=random"),
    (9, "cup draw=hat"),
    (24, "world-cup"),
    (18, "world-cup groups=2"),
]


@pytest.fixture
def strays(monkeypatch):
    """Every shape that is outside the margins, in any PDF made meanwhile."""
    found, numbered = [], pages.numbered

    def checking(strips, title, sheet):
        strips = list(strips)
        for shape in (shape for page in pages.paginate(strips, sheet.height) for shape in page.shapes):
            if isinstance(shape, Line | Polygon):
                points = shape.points
            elif isinstance(shape, Text):
                width = sheet.measure(shape.text, shape.size, shape.bold)
                left = shape.x - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
                points = [(left, shape.y), (left + width, shape.y)]
            else:
                points = [(shape.x, shape.y), (shape.x + shape.width, shape.y + shape.height)]
            if not all(-1 <= x <= sheet.width + 1 and -1 <= y <= sheet.height + 1 for x, y in points):
                found.append(shape)
        return numbered(strips, title, sheet)

    monkeypatch.setattr(pages, "numbered", checking)
    return found


@pytest.mark.parametrize(("count", "options"), SHAPES)
def test_nothing_is_outside_the_margins(tmp_path, strays, count, options):
    names = [f"{n} {'W' * 56}" if n % 2 else f"{n} Wolverhampton Wanderers Reserves" for n in range(count)]
    start, out = new_season(*options.split(), f"name={'M' * 50}", teams=names), tmp_path / "summary.pdf"
    written(start, out, score_sheets=True)
    for season in (start, dealt(start)):
        for paper in (Paper.A4, Paper.LETTER):
            written(season, out, paper=paper)
            written(season, out, paper=paper, wall_chart=True)
    assert strays == []
