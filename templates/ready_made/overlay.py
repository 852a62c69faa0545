"""Makes a workbook for the most teams serve any number, by putting formulas in place of its facts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardsheet.season.facts import Match, Team
from cardsheet.season.model import Season
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.area import Area
from cardsheet.sheets.layout.formula import Expr, F
from cardsheet.sheets.layout.spec import Highlight
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.soccer import ready_made
from cardsheet.sheets.soccer.book import Written
from cardsheet.sheets.workbook import Workbook
from cardsheet.xlsx.edits import DressSheet, Pages
from cardsheet.xlsx.refs import letters
from templates.ready_made.cells import formula, formulas_so_far
from templates.ready_made.team_list import TeamList

_ROWS_A_PAGE = 31
NO_LINES = tuple((side, styles.WHITE) for side in ("left", "right", "bottom"))


class Plans:
    """A text for each number of teams, with a record of fixed `widths` for each match."""

    def __init__(
        self,
        overlay: Overlay,
        name: str,
        widths: Mapping[str, int],
        texts: Mapping[int, Sequence[Sequence[object]]],
    ) -> None:
        self._widths = widths
        sheet = overlay.workings.sheet
        panel = sheet.working(name, ["Plan"], overlay.room + 2)
        rows = [
            (
                "#"
                + "".join(
                    f"{part:>{width}}"
                    for record in texts.get(count, ())
                    for part, width in zip(record, widths.values(), strict=True)
                ),
            )
            for count in range(overlay.room + 2)
        ]
        panel.show(rows, {}, sheet.signatures)
        last = overlay.room + 1
        formula(panel, last, "Plan", F.INDEX(panel.cells("Plan", range(last)), overlay.count + 1))
        self._chosen = panel.cell(last, "Plan", elsewhere=True)

    def text(self, record: int, field: str) -> Expr:
        """Records count from 1. One past the end is empty."""
        widths = list(self._widths.values())
        start = 2 + (record - 1) * sum(widths) + sum(widths[: list(self._widths).index(field)])
        return F.TRIM(F.MID(self._chosen, start, self._widths[field]))

    def number(self, record: int, field: str) -> Expr:
        return F.IFERROR(self.text(record, field) * 1, 0)


class Overlay:
    """`count` is the number of teams. Each one's id is its place in the list, and its seed."""

    def __init__(self, book: Workbook, season: Season, written: Written) -> None:
        self.book, self.season = book, season
        self.workings, self.warnings, self.matches = written.workings, written.warnings, written.matches
        (self.competition,) = season.facts.competitions.values()
        self.room = len(season.facts.teams)
        self._list = TeamList(written, self.room)
        self.count = self._list.count
        formula(self.workings.totals.state_panel, 0, "Edited", Expr("1"))
        self.print_only(written.teams, "Status", min(self.room, _ROWS_A_PAGE))
        self.print_only(self.matches, "Status", _ROWS_A_PAGE)

    def every_size(self) -> dict[int, dict[int, Match]]:
        """The fixtures for each number of teams, whose ids are then their seeds."""
        sizes = range(ready_made.FEWEST_TEAMS, self.room + 1)
        return {
            size: ready_made.fixtures(self.competition, [Team(n, "") for n in range(1, size + 1)])
            for size in sizes
        }

    def unless_warned(self, otherwise: Expr) -> Expr:
        return F.IF(self._list.warning.eq(""), otherwise, self._list.warning)

    def print_only(self, area: Area, last_header: str, rows: int) -> None:
        """One page. A print area cannot follow the number of teams, and the spare rows would print blank."""
        corner = f"${letters(area.columns[last_header])}${area.header_row + rows}"
        self.book.print_only(area.canvas, f"$A$1:{corner}")
        self.book.dress(area.canvas, pages=Pages(landscape=True, down=1))

    def hide_spare_rows(self) -> None:
        """The rule ends when cardsheet first writes the workbook, and rubs out their hidden cells."""
        matches, top = self.matches, self.matches.header_row + 1
        ordinary = formulas_so_far(matches)
        is_astray = F.AND(matches.own("Home").eq(""), matches.own("Cards").ne(""))
        for key, row in matches.rows.items():
            status = ordinary[row, matches.columns["Status"]]
            formula(matches, key, "Status", F.IF(is_astray, "there is no match in this row", status))
        home, cards, seen = (
            Expr(f"${letters(matches.columns[h])}{top}") for h in ("Home", "Cards", col.SEEN)
        )
        spare = F.AND(home.eq(""), cards.eq(""), seen.ne(""))
        cells = f"A{top}:{letters(matches.columns['Notes'])}{max(matches.rows.values())}"
        self.highlight(matches, Highlight(cells, spare.text, styles.WHITE, styles.WHITE, lines=NO_LINES))

    def highlight(self, area: Area, *highlights: Highlight) -> None:
        area.canvas.edits.append(DressSheet(area.canvas.name, highlights))
