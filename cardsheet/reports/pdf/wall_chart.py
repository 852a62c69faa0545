"""A wall chart: every fixture with boxes for its score, and tables and brackets to fill in by hand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cardsheet.competition.bracket import Source
from cardsheet.reports.drawing import brackets
from cardsheet.reports.drawing.banners import masthead
from cardsheet.reports.drawing.shapes import GILT, Rect, Shape, Text, shifted
from cardsheet.reports.drawing.strips import PageArea, Strip, side_by_side
from cardsheet.reports.model import Box, Bracket
from cardsheet.reports.pdf.pages import paginate
from cardsheet.reports.pdf.wall_panels import Scale, WallPanel
from cardsheet.reports.sections.competitions import TREE_ROUNDS, by_round, knock_out, match_box
from cardsheet.season.model import Cup, League, Season, Standing, State
from cardsheet.season.views import best_placed_name, even_runs
from cardsheet.sheets.layout import styles
from cardsheet.words import capitalised

_GAP, _BAND = 10.0, 46.0
_NARROWEST, _BESIDE_A_TREE = 180, 215
_ROWS = tuple(tenths / 10 for tenths in range(400, 134, -5))
"""The heights that a line may have, from the roomiest to the least that a pen can use."""
_LONGEST_PANEL = 26


def strips(season: Season, title: str, sheet: PageArea) -> Iterator[Strip]:
    """Each competition starts a page, so that they can be pinned up apart."""
    room = sheet._replace(height=sheet.height - _BAND)

    def part(name: str, body: Sequence[Strip]) -> Iterator[Strip]:
        band = masthead(name, "Wall chart" if name == title else f"{title} · wall chart", sheet, _BAND)
        yield band._replace(new_page=True, bookmark=name)
        yield from (strip._replace(header=band) for strip in body)

    groups: defaultdict[int | None, list[WallPanel]] = defaultdict(list)
    for league in season.leagues.values():
        if league.competition.format.games:
            parent = season.cups.get(league.competition.format.parent or 0)
            called = f"{parent.competition.name}: league phase" if parent else league.competition.name
            yield from part(called, _filling(_league(league), room))
        elif league.competition.is_group:
            groups[league.competition.format.parent].extend(_group(league))
        elif league.fixtures:
            yield from part(league.competition.name, _filling(_league(league), room))
    for key, panels in groups.items():
        parent = season.cups.get(key or 0)
        yield from part(f"{parent.competition.name}: groups" if parent else "Groups", _filling(panels, room))
    for cup in season.cups.values():
        thirds = _thirds(cup, len(season.family(cup.competition)) - 1)
        if body := _cup(cup, thirds, room):
            yield from part(cup.competition.name, body)


def _league(league: League) -> list[WallPanel]:
    due = (fixture for fixture in league.fixtures if fixture.state is not State.VOID)
    rounds = by_round(sorted(due, key=lambda fixture: fixture.round))
    most = min(max((len(round_.boxes) for round_ in rounds), default=0) + 2, _LONGEST_PANEL)
    return [
        *(panel for round_ in rounds for panel in _matches(round_.title, round_.boxes)),
        *(
            WallPanel("Final table", (), _final(league), run)
            for run in even_runs(len(league.standings), most)
        ),
    ]


def _group(group: League) -> list[WallPanel]:
    name, count = group.competition.name, len(group.standings)
    boxes = [match_box(fixture) for fixture in group.fixtures if fixture.state is not State.VOID]
    if len(boxes) + count < _LONGEST_PANEL:
        return [WallPanel(name, boxes, _final(group), range(count))]
    return [
        *_matches(name, boxes),
        *(WallPanel(name, (), _final(group), run) for run in even_runs(count, _LONGEST_PANEL)),
    ]


def _final(league: League) -> Sequence[Standing]:
    return league.standings if league.complete else ()


def _thirds(cup: Cup, groups: int) -> list[WallPanel]:
    if not (through := sum(slot.source is Source.BEST for slot in cup.competition.format.qualifiers)):
        return []
    title = f"{capitalised(best_placed_name(cup))}: {through} go through"
    return [WallPanel(title, (), cup.best, range(len(cup.best) or groups))]


def _cup(cup: Cup, thirds: list[WallPanel], room: PageArea) -> list[Strip]:
    """The `thirds` and the rounds before the tree go beside it, if one column holds them."""
    earlier = [round_.number for round_ in cup.main_rounds[:-TREE_ROUNDS]]
    listed = [f for f in cup.fixtures if f.match.link is None or f.round in earlier]
    stages = by_round(listed)
    tree = next((block for block in knock_out(cup, "") if isinstance(block, Bracket)), None)
    column = [*thirds, *(WallPanel(stage.title, stage.boxes) for stage in stages)]
    row = (room.height - _GAP * (len(column) + 1)) / max(sum(panel.lines for panel in column), 1)
    if tree is None or not column or row < _ROWS[-1]:
        early = [panel for stage in stages for panel in _matches(stage.title, stage.boxes, 8)]
        return [*_filling([*thirds, *early], room), *([_tree(tree, cup, room)] if tree else [])]
    scale, left = Scale(_BESIDE_A_TREE, min(row, _ROWS[0] * 0.7), room.measure), _BESIDE_A_TREE + 2 * _GAP
    drawn = _tree(tree, cup, room._replace(width=room.width - left))
    shapes, y = shifted(drawn.shapes, left, 0), 0.0
    for panel in column:
        shapes += shifted(panel.shapes(scale), 0, y)
        y += panel.lines * scale.row + _GAP
    return [Strip(max(drawn.height, y - _GAP), shapes, space=_GAP)]


def _matches(title: str, boxes: Sequence[Box], most: int = _LONGEST_PANEL) -> list[WallPanel]:
    return [WallPanel(title, boxes[run.start : run.stop]) for run in even_runs(len(boxes), most)]


def _filling(panels: Sequence[WallPanel], room: PageArea) -> list[Strip]:
    """As few pages as the smallest panels need, and then the largest panels that keep to those pages."""

    def rows(across: int, scale: Scale, *, drawn: bool = False) -> list[Strip]:
        cells = [Strip(p.lines * scale.row, p.shapes(scale) if drawn else [], space=_GAP) for p in panels]
        return list(side_by_side(cells, across, scale.width, _GAP))

    def pages(across: int, scale: Scale) -> float:
        strips = rows(across, scale)
        if any(strip.space + strip.height > room.height for strip in strips):
            return float("inf")
        band = Strip(_BAND, [])
        return len(paginate([band, *(s._replace(header=band) for s in strips)], room.height + _BAND))

    layouts = [
        (across, Scale((room.width + _GAP) / across - _GAP, row, room.measure))
        for across in range(1, int(room.width // _NARROWEST) + 1)
        for row in _ROWS
    ]
    fewest = pages(*layouts[-1])
    layouts.sort(key=lambda layout: (layout[1].size, layout[1].row), reverse=True)
    return rows(*next(layout for layout in layouts if pages(*layout) <= fewest), drawn=True)


def _tree(block: Bracket, cup: Cup, room: PageArea) -> Strip:
    """As large as the page allows. A small one gets deeper boxes, as larger type would not fit across."""
    height = room.height - _GAP - 2
    small = brackets.Pen(10, room.measure, blanks=True, leading=2)
    pen = small._replace(size=min(15, 10 * height / (brackets.bracket(block, room.width, small).height + 1)))
    deeper = (_crowned(block, cup, room, pen._replace(leading=tenths / 10)) for tenths in range(36, 20, -1))
    return next((tree for tree in deeper if tree.height <= height), None) or _crowned(block, cup, room, pen)


def _crowned(block: Bracket, cup: Cup, room: PageArea, pen: brackets.Pen) -> Strip:
    """With a place for the winners, above the final if there is room."""
    drawing = brackets.bracket(block, room.width, pen)
    shapes: list[Shape] = list(drawing.shapes)
    final = min((s for s in shapes if isinstance(s, Rect) and s.stroke == GILT), key=lambda s: s.y)
    top = final.y - pen.size * 7 if final.y > pen.size * 10 else drawing.height + pen.size
    name = Text(
        final.x + final.width / 2, top + pen.size * 2.6, "", pen.size * 1.4, bold=True, anchor="middle"
    )
    shapes += [
        Rect(final.x, top, final.width, pen.size * 4.4, styles.GOLD, GILT, 4),
        name._replace(y=top + pen.size * 0.9, text="WINNERS", size=pen.size * 0.75, colour=GILT),
        name._replace(text=cup.champion.name if cup.champion else "").fitted(final.width - 8, room.measure),
    ]
    height = max(drawing.height, top + pen.size * 4.4)
    return Strip(height, shifted(shapes, (room.width - drawing.width) / 2, 0), space=_GAP)
