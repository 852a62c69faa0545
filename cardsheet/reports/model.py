"""A season summary as a document of tables, figures and charts. Every format is drawn from this.

All text is plain text, and each format escapes it. The names of these fields are the keys of the JSON export.
"""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct

from cardsheet.season.model import Zone
from cardsheet.season.views import View

Cell = str | int | float
Number = int | float
UP, DOWN = "▲", "▼"


class Node(Struct, frozen=True):
    pass


class Tagged(Struct, frozen=True, tag=str.lower):
    pass


class Figure(Node, frozen=True):
    """A headline, such as `Biggest win`, `6-0`, `Leeds v Hull, Round 3`. Keep the value short."""

    label: str
    value: str
    detail: str = ""


class Figures(Tagged, frozen=True):
    """Headlines side by side. `honours` are set in gold."""

    title: str
    figures: tuple[Figure, ...]
    note: str = ""
    honours: bool = False


class ColumnKind(StrEnum):
    """How a column is set."""

    NAME = "name"  # bold, on the left
    TEXT = "text"
    REMARK = "remark"  # small and grey
    NUMBER = "number"  # centred; it may hold short text, such as a score or a sum of money
    TOTAL = "total"  # a bold number
    SIGNED = "signed"  # +3, 0, -2
    PERCENT = "percent"  # 0.25 is shown as 25%
    RESULTS = "results"  # WWDLW, as coloured marks
    MOVE = "move"  # places gained or lost, as an arrow and a number

    @property
    def is_on_the_left(self) -> bool:
        return self in (ColumnKind.NAME, ColumnKind.TEXT, ColumnKind.REMARK, ColumnKind.RESULTS)


class TableColumn(Node, frozen=True):
    """A `minor` column is left out on a phone."""

    header: str
    kind: ColumnKind = ColumnKind.NUMBER
    decimals: int = 0
    minor: bool = False

    def show(self, cell: Cell) -> str:
        if isinstance(cell, str):
            return cell
        if self.kind is ColumnKind.MOVE:
            return f"{UP if cell > 0 else DOWN}{abs(cell)}" if cell else ""
        if self.kind is ColumnKind.PERCENT:
            return f"{cell:.{self.decimals}%}"
        rounded = round(cell, self.decimals) or 0
        sign = "+" if self.kind is ColumnKind.SIGNED and rounded > 0 else ""
        return f"{sign}{rounded:,.{self.decimals}f}"


class Table(Tagged, frozen=True):
    """`zones` colour the rows: one for each, or none at all."""

    title: str
    columns: tuple[TableColumn, ...]
    rows: tuple[tuple[Cell, ...], ...]
    zones: tuple[Zone | None, ...] = ()
    note: str = ""

    @classmethod
    def of(cls, view: View, *columns: TableColumn, note: str = "") -> Table:
        """A column that is not among `columns` is set by what it holds, and left out if it holds nothing."""
        given = {column.header: column for column in columns}
        kept = [at for at in range(len(view.headers)) if any(row[at] != "" for row in view.rows)]

        def guess(at: int) -> TableColumn:
            wordy = any(isinstance(row[at], str) and row[at] for row in view.rows)
            return TableColumn(view.headers[at], ColumnKind.TEXT if wordy else ColumnKind.NUMBER)

        chosen = tuple(given.get(view.headers[at]) or guess(at) for at in kept)
        rows = tuple(tuple(row[at] for at in kept) for row in view.rows)
        return cls(view.title, chosen, rows, tuple(view.zones), note)

    def without_minor_columns(self) -> Table:
        kept = [at for at, column in enumerate(self.columns) if not column.minor]
        rows = tuple(tuple(row[at] for at in kept) for row in self.rows)
        return Table(self.title, tuple(self.columns[at] for at in kept), rows, self.zones, self.note)


class Meeting(Node, frozen=True):
    """One square of a results grid. `outcome` is W, D or L for the row's side, or empty if they differ."""

    scores: tuple[str, ...] = ()
    outcome: str = ""


class Grid(Tagged, frozen=True):
    """`rows[i][j]` is side i against side j, or None where they do not meet."""

    title: str
    names: tuple[str, ...]
    rows: tuple[tuple[Meeting | None, ...], ...]
    note: str = ""


class Side(Node, frozen=True):
    """A side that is not `known` is named for where it will come from."""

    name: str
    score: str = ""
    won: bool = False
    known: bool = True
    owner: str = ""


class Box(Node, frozen=True):
    """One tie. `feeders` are the numbers of the ties whose winners it takes."""

    number: int
    caption: str
    sides: tuple[Side, Side]
    feeders: tuple[int, ...] = ()


class Stage(Tagged, frozen=True):
    """Ties side by side: one round of a bracket, or a block of its own."""

    title: str
    boxes: tuple[Box, ...]


class Bracket(Tagged, frozen=True):
    """`stages` run from the first round to the final. `aside` is a third-place match."""

    title: str
    stages: tuple[Stage, ...]
    aside: Stage | None = None
    note: str = ""


class Turn(Node, frozen=True):
    """One card of a match. `card` is its code, `when` a minute or `pen`, and `score` how it then stood.

    It `counts` if it brought a goal or a sending-off, or scored a kick.
    """

    card: str
    when: str
    score: str
    counts: bool
    what: str


class Deal(Node, frozen=True):
    """One result with its cards, if they are known. `story` says what was special about it."""

    number: int
    caption: str
    sides: tuple[Side, Side]
    turns: tuple[Turn, ...] = ()
    kicks: tuple[Turn, ...] = ()
    story: str = ""


class Matches(Tagged, frozen=True):
    """Results with their cards: a line for each, or `in_full`, with the minute and score of every card."""

    title: str
    deals: tuple[Deal, ...]
    in_full: bool = False
    note: str = ""


class Series(Node, frozen=True):
    """One value for each category; None leaves a gap."""

    name: str
    values: tuple[Number | None, ...]


class Bars(Tagged, frozen=True):
    """Upright bars, one for each series in each category. With `percent`, 0.25 is shown as 25%."""

    title: str
    axis: str
    categories: tuple[str, ...]
    series: tuple[Series, ...]
    percent: bool = False
    decimals: int = 0
    note: str = ""


class Lines(Tagged, frozen=True):
    """Each line is named at its end. With `places`, the values are positions, from 1 at the top to this."""

    title: str
    axis: str
    categories: tuple[str, ...]
    series: tuple[Series, ...]
    places: int = 0
    note: str = ""


class Profile(Node, frozen=True):
    """One competitor's season. `results` are W, D and L, oldest first."""

    name: str
    standing: str
    results: str
    facts: tuple[tuple[str, str], ...]


class Profiles(Tagged, frozen=True):
    title: str
    profiles: tuple[Profile, ...]
    note: str = ""


class Note(Tagged, frozen=True):
    text: str


Block = Figures | Table | Grid | Stage | Bracket | Matches | Bars | Lines | Profiles | Note


class Section(Node, frozen=True):
    """A heading in the page, and a sheet in a spreadsheet. A block's title may be empty."""

    title: str
    blocks: tuple[Block, ...]
    subtitle: str = ""


class Banner(StrEnum):
    """What is drawn behind the title."""

    PITCH = "pitch"
    CARD_TABLE = "card-table"


class Document(Node, frozen=True):
    title: str
    subtitle: str
    sections: tuple[Section, ...]
    banner: Banner = Banner.PITCH
