"""Where a linked sheet's columns are: found once as `import` finds them, and followed when they move."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from msgspec import structs

from cardsheet.actions.linking.faults import LinkFault
from cardsheet.errors import InputError
from cardsheet.importers.cells import key
from cardsheet.importers.fixtures.columns import Choices, Layout, exactly, find_layouts, read_choices
from cardsheet.importers.fixtures.contents import Contents
from cardsheet.importers.fixtures.crosstable import Crosstable
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.fixtures.reader import Arrangement, find_matches
from cardsheet.importers.fixtures.scores import is_nothing
from cardsheet.importers.grid import HEADER_SEARCH, CellGrid
from cardsheet.sheets.link import Link
from cardsheet.xlsx.refs import letters


def arrangement_of(grid: CellGrid, link: Link) -> Arrangement:
    known = {Field(field): at for field, at in link.columns.items()}
    unread = {field: "" for field, heading in read_choices(link.choices).items() if not heading}
    if (moved := _followed(grid, link.header, known)) and (
        found := find_layouts(grid, unread | exactly(moved))
    ):
        return found
    _, fresh = find_matches([grid], grid.name, choices_on(grid, link.choices))
    if isinstance(fresh, Crosstable):
        fresh.meet_once = link.meet_once
        return fresh
    if known and not link.header and fresh[0].sides == [known.get(Field.HOME), known.get(Field.AWAY)]:
        fresh = [fresh[0]._replace(columns=known | dict(fresh[0].columns))]
    return list(map(_with_room_for_results, fresh))


def choices_on(grid: CellGrid, columns: Mapping[str, str]) -> Choices:
    """A letter may be that of a column which is still empty."""
    headings = {key(cell) for row in grid.rows[:HEADER_SEARCH] for cell in row.cells}
    return {
        field: f"${text}" if text.isalpha() and len(text) < 3 and key(text) not in headings else text
        for field, text in read_choices(columns).items()
    }


def remembering(link: Link, arrangement: Arrangement) -> Link:
    """Lists side by side, and a grid, are found afresh each time."""
    if isinstance(arrangement, Crosstable):
        return structs.replace(link, meet_once=arrangement.meet_once, header=(), columns={})
    if len(arrangement) > 1:
        return structs.replace(link, header=(), columns={})
    (layout,) = arrangement
    header = tuple(map(str, layout.header.cells)) if layout.header else ()
    return structs.replace(link, header=header, columns={str(f): at for f, at in layout.columns.items()})


def _followed(grid: CellGrid, header: Sequence[str], columns: Mapping[Field, int]) -> dict[Field, int]:
    """Where the columns are now, going by the row that is most like the header. Empty if any is lost."""
    if not header or not grid.rows:
        return {}
    width = max(len(header), max(columns.values()) + 1)
    was = [*header, *[""] * (width - len(header))]
    rows = ([str(cell) for cell in row.cells] for row in grid.rows[:HEADER_SEARCH])
    now = max(rows, key=lambda cells: len({*cells} & {*header} - {""}))
    if 2 * len({*now} & {*header} - {""}) < len({*header} - {""}):
        return {}
    places: dict[int, int] = {}
    matcher = SequenceMatcher(None, was, now + [""] * (width - len(header)), autojunk=False)
    for _, start, stop, new_start, new_stop in matcher.get_opcodes():
        if stop - start == new_stop - new_start:  # the same headings, or others in their place
            places |= {at: new_start + at - start for at in range(start, stop)}
    places |= {
        at: now.index(text) for at, text in enumerate(was) if text and was.count(text) == now.count(text) == 1
    }
    moved = {field: places[at] for field, at in columns.items() if at in places}
    return moved if len(set(moved.values())) == len(columns) else {}


def _with_room_for_results(layout: Layout) -> Layout:
    """A season that has not begun has no results to show where they go, but its empty columns may."""
    columns, body = dict(layout.columns), Contents(layout.body)
    score = columns.get(Field.SCORE)
    if Field.HOME_GOALS in columns or (score is not None and body.holds_scores(score)):
        return layout
    if goals := _empty_pair(layout, body):
        columns.pop(Field.SCORE, None)
        return layout._replace(columns=columns | {Field.HOME_GOALS: goals[0], Field.AWAY_GOALS: goals[1]})
    if score is not None or Field.CARDS in columns:
        return layout
    after = letters(max(columns.values()) + 2)
    raise InputError(
        "cardsheet cannot tell where results go.",
        "Head a column Score, or two Home goals and Away goals; or type in one result.",
        where=layout.grid.place,
        kind=LinkFault.NOWHERE_FOR_RESULTS,
        details={"column": after},
    )


def _empty_pair(layout: Layout, body: Contents) -> tuple[int, int] | None:
    """Two empty columns between the teams, round a mark such as `:`, or headed alike beside each team."""
    if len(layout.sides) < 2:
        return None
    left, right = sorted(layout.sides)
    used = {at for field, at in layout.columns.items() if field is not Field.SCORE}
    headings = layout.header.cells if layout.header else ()
    empty = [
        at
        for at in range(max(len(body.columns) + 1, len(headings)))
        if at not in used and not body.values(at)
    ]
    marks = [
        at for at in body.columns if body.values(at) and all(is_nothing(str(v)) for v in body.values(at))
    ]
    between = [at for at in empty if left < at < right]
    pairs = [(between[0], between[1])] if len(between) == 2 else []
    pairs += [(at - 1, at + 1) for at in marks if {at - 1, at + 1} <= {*empty}]
    if right + 1 < len(headings) and headings[left + 1] == headings[right + 1] != "":
        pairs += [(left + 1, right + 1)] if {left + 1, right + 1} <= {*empty} else []
    if not pairs:
        return None
    return pairs[0] if layout.sides[0] == left else (pairs[0][1], pairs[0][0])
