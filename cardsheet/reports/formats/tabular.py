"""Any block as a plain table, for the formats that have no pictures; and grids cut to fit a page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from cardsheet.reports.model import (
    Bars,
    Block,
    Bracket,
    Cell,
    ColumnKind,
    Deal,
    Figures,
    Grid,
    Lines,
    Matches,
    Note,
    Profiles,
    Stage,
    Table,
    TableColumn,
)
from cardsheet.season.model import Zone
from cardsheet.season.views import even_runs

ZONE_NAMES = {
    Zone.CHAMPION: "Top",
    Zone.PROMOTION: "Promotion",
    Zone.PLAY_OFF: "Play-offs",
    Zone.THROUGH: "Through",
    Zone.MAYBE_THROUGH: "May go through",
    Zone.RELEGATION: "Relegation",
}
_TILE = 24
_TIE_COLUMNS = (
    TableColumn("Tie", ColumnKind.REMARK),
    TableColumn("Team", ColumnKind.NAME),
    TableColumn("Score"),
    TableColumn("Against", ColumnKind.NAME),
    TableColumn("Winner", ColumnKind.TEXT),
)


def tables(block: Block) -> list[Table]:
    match block:
        case Table():
            return [block]
        case Figures():
            columns = (
                TableColumn("What", ColumnKind.TEXT),
                TableColumn("Figure", ColumnKind.NAME),
                TableColumn("Detail", ColumnKind.REMARK),
            )
            rows = tuple((figure.label, figure.value, figure.detail) for figure in block.figures)
            return [Table(block.title, columns, rows, note=block.note)]
        case Grid():
            return [_grid(block)]
        case Stage():
            return [_stage(block, block.title)]
        case Bracket():
            stages = [block.stages[-1], *filter(None, [block.aside]), *block.stages[-2::-1]]
            return [_stage(stage, ": ".join(filter(None, (block.title, stage.title)))) for stage in stages]
        case Matches(in_full=False):
            return [_results(block)]
        case Matches():
            return [_card_by_card(deal, block.title) for deal in block.deals]
        case Bars() | Lines():
            return [_chart(block)]
        case Profiles():
            return [_profiles(block)]
        case Note():
            return []


def _results(block: Matches) -> Table:
    columns = (
        *(TableColumn("Home", ColumnKind.NAME), TableColumn("Score"), TableColumn("Away", ColumnKind.NAME)),
        TableColumn("Cards", ColumnKind.REMARK),
    )
    rows = [
        (home.name, f"{home.score} – {away.score}", away.name, " ".join(turn.card for turn in deal.turns))
        for deal in block.deals
        for home, away in [deal.sides]
    ]
    return Table(block.title, columns, tuple(rows), note=block.note)


def headings(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """A grid's row and column headings: three letters where those tell the names apart, or else numbers."""
    options = [_abbreviations(name) for name in names]
    uses = Counter(option for own in options for option in set(own))
    firsts = Counter(own[0] for own in options)
    short = [
        own[0] if firsts[own[0]] == 1 else next((option for option in own if uses[option] == 1), "")
        for own in options
    ]
    if all(short) and len(set(short)) == len(short) and len(names) <= _TILE:
        return list(names), short
    return [f"{at}. {name}" for at, name in enumerate(names, 1)], [str(at + 1) for at in range(len(names))]


def tiles(grid: Grid) -> list[range]:
    """The grid's columns, in equal runs that each fit across a page."""
    return even_runs(len(grid.names), _TILE)


def zone_key(table: Table) -> list[Zone]:
    return list(dict.fromkeys(filter(None, table.zones)))


def _abbreviations(name: str) -> list[str]:
    words = "".join(c if c.isalnum() else " " for c in name.upper()).split() or [name]
    words = [word for word in words if len(word) > 2 and word != "AFC"] or ["".join(words)]
    first, last = words[0], words[-1]
    if any(ord(letter) > 0x2E80 for letter in first):  # these are twice as wide
        return [first[:2], last[-2:]]
    initials = ["".join(word[0] for word in words)] if len(words) == 3 else []
    pairs = [first[0] + last[:2], first[:2] + last[0]]
    if first[1:2] not in "AEIOU":  # Sh and Br stay together: Sheffield United is SHU, and SUN is Sunderland
        pairs.reverse()
    return [first[:3], *initials, *pairs, first[:2] + first[-1]]


def _grid(grid: Grid) -> Table:
    names, short = headings(grid.names)
    rows = tuple(
        (name, *(", ".join(meeting.scores) if meeting else "·" for meeting in row))
        for name, row in zip(names, grid.rows, strict=True)
    )
    return Table(
        grid.title, (TableColumn("Team", ColumnKind.NAME), *map(TableColumn, short)), rows, note=grid.note
    )


def _stage(stage: Stage, title: str) -> Table:
    rows = []
    for box in stage.boxes:
        first, second = box.sides
        score = f"{first.score} – {second.score}" if first.score or second.score else "v"
        winner = next((side.name for side in box.sides if side.won), "")
        rows.append((box.caption, first.name, score, second.name, winner))
    return Table(title, _TIE_COLUMNS, tuple(rows))


def _card_by_card(deal: Deal, title: str) -> Table:
    home, away = deal.sides
    columns = (*map(TableColumn, ("Minute", "Card", "Score")), TableColumn("What happened", ColumnKind.TEXT))
    rows = tuple((turn.when, turn.card, turn.score, turn.what) for turn in (*deal.turns, *deal.kicks))
    result = f"{home.name} {home.score} – {away.score} {away.name}"
    note = f"{deal.caption}. {deal.story}".rstrip()
    return Table(f"{title}: {result}" if title else result, columns, rows, note=note)


def _chart(chart: Bars | Lines) -> Table:
    kind = ColumnKind.PERCENT if isinstance(chart, Bars) and chart.percent else ColumnKind.NUMBER
    values = [value for series in chart.series for value in series.values if value is not None]
    needed = 2 if any(value % 1 for value in values) else 0
    decimals = chart.decimals if isinstance(chart, Bars) else needed
    columns = (
        TableColumn(chart.axis, ColumnKind.TEXT),
        *(TableColumn(s.name, kind, decimals) for s in chart.series),
    )
    rows = tuple(
        (category, *("" if (value := series.values[at]) is None else value for series in chart.series))
        for at, category in enumerate(chart.categories)
    )
    return Table(chart.title, columns, rows, note=chart.note)


def _profiles(block: Profiles) -> Table:
    labels = list(dict.fromkeys(label for profile in block.profiles for label, _ in profile.facts))
    columns = (
        *(TableColumn("Name", ColumnKind.NAME), TableColumn("Standing", ColumnKind.TEXT)),
        *map(TableColumn, "WDL"),
        *(TableColumn(label, ColumnKind.TEXT) for label in labels),
    )
    rows: list[tuple[Cell, ...]] = [
        (
            p.name,
            p.standing,
            *map(p.results.count, "WDL"),
            *(dict(p.facts).get(label, "") for label in labels),
        )
        for p in block.profiles
    ]
    return Table(block.title, columns, tuple(rows), note=block.note)
