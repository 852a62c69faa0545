"""A wall chart uses its pages, and leaves room for a pen."""

import pytest

from cardsheet.reports.drawing.shapes import Rect, Text, estimate
from cardsheet.reports.drawing.strips import PageArea
from cardsheet.reports.pdf import pages, wall_chart
from cardsheet.sheets.layout import styles
from tests.support.books import numbered_teams
from tests.support.unsaved import new_season

A4 = PageArea(766, 511, estimate)
MILLIMETRE = 72 / 25.4


def chart(teams, template):
    season = new_season(template, teams=numbered_teams(teams))
    return [page.shapes for page in pages.paginate(wall_chart.strips(season, "Chart", A4), A4.height)]


@pytest.mark.parametrize(
    ("teams", "template", "count", "millimetres"),
    [
        (13, "world-cup", 2, 6),
        (20, "league", 5, 5.5),
        (6, "league", 1, 6),
        (29, "cup", 1, 6),
        (64, "cup", 2, 4),
    ],
)
def test_every_page_is_well_filled_with_boxes_to_write_in(teams, template, count, millimetres):
    drawn = chart(teams, template)
    assert len(drawn) == count
    for shapes in drawn:
        assert max(s.y for s in shapes if isinstance(s, Text | Rect)) > A4.height * 0.75
    boxes = [s for s in drawn[0] if isinstance(s, Rect) and s.stroke == styles.DRAW]
    assert min(min(box.width, box.height) for box in boxes) >= millimetres * MILLIMETRE


def test_the_thirds_have_a_table_with_goals_scored_and_ties_have_their_match_numbers():
    texts = [shape.text for shape in chart(48, "world-cup-2026")[-1] if isinstance(shape, Text)]
    assert {"The best thirds: 8 go through", "GF", "73", "88", "3rd in A/B/C/D/F"} <= set(texts)
