"""Makes a workbook for the most teams serve any number, by putting formulas in place of its facts."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from cardsheet.season.facts import Match, Team
from cardsheet.season.model import Season
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.area import Area
from cardsheet.sheets.layout.formula import Expr, F, Term, how_many, look_up
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.panels import Panel
from cardsheet.sheets.layout.roster import ID
from cardsheet.sheets.layout.spec import Highlight
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.ready_made import plan
from cardsheet.sheets.soccer.book import Written
from cardsheet.sheets.workbook import Workbook
from cardsheet.soccer.conditions import MOST_TIERS
from cardsheet.xlsx.edits import DressSheet, SetCell, Value
from cardsheet.xlsx.refs import letters

NO_LINES = tuple((side, styles.WHITE) for side in ("left", "right", "bottom"))


def constant(area: Area, key: int, header: str, value: Value) -> None:
    area.canvas.put(area.rows[key], area.column(header), value)


def formula(area: Area, key: int, header: str, content: Expr) -> None:
    area.canvas.put(area.rows[key], area.column(header), "", content.text)


def formulas_so_far(area: Area) -> dict[tuple[int, int], Expr]:
    """By row and column, the last that was planned for each cell."""
    edits = (edit for edit in area.canvas.edits if isinstance(edit, SetCell))
    return {(edit.row, edit.column): Expr(edit.formula_text) for edit in edits if edit.formula}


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
    """`count` is how many names have been typed."""

    def __init__(self, book: Workbook, season: Season, written: Written, *, by_tier: bool) -> None:
        self.book, self.season = book, season
        self.workings, self.warnings, self.matches = written.workings, written.warnings, written.matches
        (self.competition,) = season.facts.competitions.values()
        self.room = len(season.facts.teams)
        self._empty_the_list(written.teams)
        self._seeds = self._seeding(by_tier=by_tier)
        self.count = self._seeds.cell(0, "Count", elsewhere=True)
        formula(self.workings.totals.state_panel, 0, "Edited", Expr("1"))

    def seed(self, number: Term) -> Expr:
        """The id of the team that is this far down the order."""
        return look_up(
            number, self._seeds.cells("Seed", elsewhere=True), self._seeds.cells(ID, elsewhere=True)
        )

    def every_size(self) -> dict[int, dict[int, Match]]:
        """The fixtures for each number of teams, whose ids are then their seeds."""
        sizes = range(plan.FEWEST_TEAMS, self.room + 1)
        return {
            size: plan.fixtures(self.competition, [Team(n, "") for n in range(1, size + 1)]) for size in sizes
        }

    def until_named(self, otherwise: Expr) -> Expr:
        return F.IF(self.count < plan.FEWEST_TEAMS, "Type the names on the Teams sheet", otherwise)

    def hide_spare_rows(self) -> None:
        """The rule ends when cardsheet first writes the workbook, and rubs out their hidden cells."""
        matches, top = self.matches, self.matches.header_row + 1
        home, cards, seen = (
            Expr(f"${letters(matches.columns[h])}{top}") for h in ("Home", "Cards", col.SEEN)
        )
        spare = F.AND(home.eq(""), cards.eq(""), seen.ne(""))
        cells = f"A{top}:{letters(matches.columns['Notes'])}{max(matches.rows.values())}"
        self.highlight(matches, Highlight(cells, spare.text, styles.WHITE, styles.WHITE, lines=NO_LINES))

    def highlight(self, area: Area, *highlights: Highlight) -> None:
        area.canvas.edits.append(DressSheet(area.canvas.name, highlights))

    def _empty_the_list(self, teams: Ledger) -> None:
        names = self.workings.names.panel
        for key in teams.rows:
            blank_row = re.sub(r"[^|]", "", str(teams.value(key, teams.ledger.seen)))
            for header, value in (("Team", ""), ("Tier", ""), (teams.ledger.seen, blank_row)):
                constant(teams, key, header, value)
            for header in ("Last typed", "Last name"):
                constant(names, key - 1, header, "")

    def _seeding(self, *, by_tier: bool) -> Panel:
        sheet, names = self.workings.sheet, self.workings.names
        panel = sheet.working("seeds", (ID, "Order", "Seed", "Count"), self.room)
        team, order = panel.own(ID), panel.own("Order")
        tier = F.IF(names.tier(team) > 0, names.tier(team), MOST_TIERS + 1) if by_tier else Expr("0")
        formulas = {
            "Order": F.IF(names.name(team).eq(""), 0, tier * self.room + team),
            "Seed": F.IF(
                order > 0, how_many((panel.cells("Order") > 0) * (panel.cells("Order") <= order)), 0
            ),
        }
        records = [{ID: key} for key in range(1, self.room + 1)]
        panel.show_records(records, formulas, sheet.signatures, {"Count": {0: F.MAX(panel.cells("Seed"))}})
        return panel
