"""Each team's name and tier as the Teams sheet has them now. Every other sheet takes its names from here."""

from __future__ import annotations

import re
from collections.abc import Mapping
from enum import IntEnum

from cardsheet.season.facts import Team
from cardsheet.sheets.layout.canvas import joined
from cardsheet.sheets.layout.formula import Expr, F, cases, how_many, join, largest, look_up, whole_between
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.panels import PanelSheet
from cardsheet.sheets.layout.roster import ID
from cardsheet.soccer.conditions import MOST_TIERS

_HEADERS = (ID, "Last typed", "Last name", "Last tier", "Typed", "Edit", "Name", "Tier")


class _Edit(IntEnum):
    NONE = 0
    ANOTHERS_NAME = 1
    NEW_NAME = 2


class TeamNames:
    """Team N is in the panel's Nth row."""

    def __init__(self, sheet: PanelSheet, teams: Mapping[int, Team]) -> None:
        self.teams, self._sheet = teams, sheet
        self.panel = sheet.working("names", _HEADERS, max(teams, default=1))
        self._cells = {key: self.panel.cell(key - 1, "Name", elsewhere=True) for key in teams}
        self._columns = {header: self.panel.cells(header, elsewhere=True) for header in (ID, "Name", "Tier")}

    def of(self, team: int) -> Expr:
        return self._cells[team]

    def name(self, team: Expr) -> Expr:
        return F.INDEX(self._columns["Name"], team)

    def tier(self, team: Expr) -> Expr:
        """0 for none."""
        return F.INDEX(self._columns["Tier"], team)

    def id_of(self, name: Expr) -> Expr:
        """0 for a name that is nobody's."""
        return largest(self._columns["Name"].eq(F.TRIM(name)) * self._columns[ID])

    def in_text(self, text: str) -> Expr:
        """The text, with any team's name in it following that team."""
        ids = {team.name: key for key, team in self.teams.items() if team.name in text}
        if not ids:
            return join(text)
        pattern = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
        pieces = enumerate(re.split(rf"(?<![\w-])({pattern})(?![\w-])", text))
        return join(*(self.of(ids[piece]) if at % 2 else piece for at, piece in pieces if piece))

    def write(self, listed: Ledger) -> None:
        rows = []
        for key in range(1, len(self.panel.rows) + 1):
            team = self.teams.get(key) or Team(key, "")
            typed = joined(listed.value(key, "Team")) if key in listed.rows else ""
            typed = re.sub(" +", " ", typed).strip(" ")
            rows.append((key, typed, team.name, team.tier or 0, typed, 0, team.name, team.tier or 0))
        self.panel.show(rows, self._formulas(listed), self._sheet.signatures)

    def _formulas(self, listed: Ledger) -> dict[str, Expr]:
        own, every = self.panel.own, self.panel.cells
        typed, edit = own("Typed"), own("Edit")

        def on_teams(header: str) -> Expr:
            return F.TRIM(F.IFERROR(join(look_up(own(ID), listed.entire(ID), listed.entire(header)), ""), ""))

        def edits(kind: _Edit) -> Expr:
            return F.COUNTIF(every("Edit"), kind)

        # As `Roster` does: three or more names that have changed places were sorted without their ids.
        reordered = F.AND(edits(_Edit.NEW_NAME).eq(0), edits(_Edit.ANOTHERS_NAME) > 2)
        had_it_first = every("Edit").eq(_Edit.NONE) + (every(ID) < own(ID))
        taken = F.SUMPRODUCT(every("Typed").eq(typed) * had_it_first) > 0
        tier = own("Last tier")
        if "Tier" in listed.columns:
            number = whole_between(on_teams("Tier"), 1, MOST_TIERS, tier)
            tier = cases((reordered, tier), (on_teams("Tier").eq(""), 0), otherwise=number)
        return {
            "Typed": on_teams("Team"),
            "Edit": cases(
                (F.EXACT(typed, own("Last typed")), _Edit.NONE),
                (how_many(every("Last typed").eq(typed)) > 0, _Edit.ANOTHERS_NAME),
                otherwise=_Edit.NEW_NAME,
            ),
            "Name": cases(
                (edit.eq(_Edit.NONE), join(own("Last name"), "")),
                (F.OR(typed.eq(""), reordered, taken), join(own("Last name"), "")),
                otherwise=typed,
            ),
            "Tier": tier,
        }
