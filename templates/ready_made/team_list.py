"""The Teams sheet of a ready-made workbook: how many teams there are, and a place for each name."""

from __future__ import annotations

import re

from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import Expr, F, cases, how_many, whole_between
from cardsheet.sheets.layout.ledger import STATUS, Ledger
from cardsheet.sheets.layout.roster import ID
from cardsheet.sheets.soccer.book import Written
from cardsheet.sheets.soccer.ready_made import FEWEST_TEAMS, HOW_MANY, stand_in
from cardsheet.sheets.soccer.teams import SPARE
from cardsheet.xlsx.edits import DressSheet, Guard, Highlight, SetColumn
from cardsheet.xlsx.refs import letters
from templates.ready_made.cells import constant, formula, formulas_so_far

_ASKED = styles.NUMBER._replace(bold=True, fill=styles.GOLD)
_REMARK = styles.LABEL._replace(colour=styles.ALERT, bold=True)
_NO_PLACE = "Past the last place: no matches"
_ONE_TOO_MANY = "A name on Teams is past the last place, and has no matches"
_ROWS_WATCHED = 500


def show_places(teams: Ledger) -> None:
    """A hidden column is left behind when only the cells on show are sorted, so the ids are on show."""
    column = teams.columns[ID]
    teams.canvas.put(teams.header_row, column, ID, style=styles.heading(styles.QUIET))
    for key, row in teams.rows.items():
        teams.canvas.put(row, column, key, style=styles.QUIET)
    teams.canvas.edits.append(SetColumn(teams.canvas.name, column, 6))


def flag_extra_names(teams: Ledger) -> None:
    """For a fixed number of teams. The remark ends when cardsheet gives the spare column its header."""
    is_ours_still = teams.cell_at(teams.header_row, teams.columns[SPARE.header]).eq(SPARE.header)
    too_many = F.AND(is_ours_still, F.COUNTA(teams.entire("Team")) - 1 > len(teams.rows))
    remark = F.IF(too_many, _ONE_TOO_MANY, "")
    teams.canvas.put(teams.header_row, max(teams.columns.values()) + 2, "", remark.text, _REMARK)


class TeamList:
    """`count` is the number of teams, or 0 until it is typed. `warning` is what is wrong with the list."""

    def __init__(self, written: Written, room: int) -> None:
        self._teams, self._names, self._room = written.teams, written.workings.names.panel, room
        self._row, self._left = self._teams.header_row, max(self._teams.columns.values()) + 2
        panel = written.workings.sheet.working("size", ("Count", "Warning"), 1)
        self.count, self.warning = (panel.cell(0, header, elsewhere=True) for header in panel.spec)
        typed = self._teams.cell_at(self._row, self._left + 1, elsewhere=True)
        count = whole_between(typed, FEWEST_TEAMS, room, 0)
        panel.show(
            [(0, "")],
            {"Count": count, "Warning": self._warning(panel.own("Count"))},
            written.workings.sheet.signatures,
        )
        self._empty()
        self._ask_how_many(written.matches)
        self._mark_places()

    def _warning(self, count: Expr) -> Expr:
        placed = how_many(self._names.cells("Typed").ne("") * (self._names.cells(ID) <= count))
        return cases(
            (count.eq(0), f"On Teams, type the number of teams, from {FEWEST_TEAMS} to {self._room}"),
            (
                F.COUNTA(self._teams.entire("Team")) - 1 > placed,
                _ONE_TOO_MANY,
            ),
            otherwise="",
        )

    def _empty(self) -> None:
        teams = self._teams
        for key in teams.rows:
            blank_row = re.sub(r"[^|]", "", str(teams.value(key, teams.ledger.seen)))
            for header, value in (("Team", ""), ("Tier", ""), (teams.ledger.seen, blank_row)):
                constant(teams, key, header, value)
            constant(self._names, key - 1, "Last typed", "")
            constant(self._names, key - 1, "Last name", stand_in(key))

    def _ask_how_many(self, matches: Ledger) -> None:
        """It goes beside the header, where no sort or filter moves it."""
        canvas, row, left = self._teams.canvas, self._row, self._left
        number, cards_typed = (self._teams.cell_at(row, left + along) for along in (1, 3))
        remark = cases(
            (self.count.eq(0), f"◀ Start here: from {FEWEST_TEAMS} to {self._room}"),
            otherwise=self.warning,
        )
        canvas.put(row, left, HOW_MANY, style=styles.STRONG_LABEL)
        canvas.put(row, left + 1, "", style=_ASKED)
        canvas.put(row, left + 2, "", remark.text, _REMARK)
        canvas.put(row, left + 3, 0, (F.COUNTA(matches.entire("Cards")) - 1).text)
        widths = zip(range(left - 1, left + 4), (2, 18, 7, 58, 8), strict=True)
        canvas.edits += [SetColumn(canvas.name, at, width, hidden=at == left + 3) for at, width in widths]
        in_range = F.AND(number.eq(F.INT(number)), number >= FEWEST_TEAMS, number <= self._room)
        tiers = self._teams.cells("Tier").text.replace("$", "")
        guards = [
            Guard(
                f"{letters(left + 1)}{row}",
                F.AND(cards_typed < 1, in_range).text,
                f"Type a number from {FEWEST_TEAMS} to {self._room}, before any cards. After that it "
                "is fixed, since another number would give their results to other teams.",
            ),
            Guard(
                tiers,
                (cards_typed < 1).text,
                "Tiers are fixed once cards are typed, since they change scores.",
            ),
        ]
        canvas.edits.append(DressSheet(canvas.name, guards=guards))

    def _mark_places(self) -> None:
        teams, ordinary = self._teams, formulas_so_far(self._teams)
        for key, row in teams.rows.items():
            is_named, has_a_place = F.TRIM(teams.own("Team")).ne(""), teams.own(ID) <= self.count
            status = cases(
                (F.AND(is_named, self.count > 0, F.NOT(has_a_place)), _NO_PLACE),
                (is_named, ordinary[row, teams.columns[STATUS]]),
                (has_a_place, "Type its name"),
                otherwise="",
            )
            formula(teams, key, STATUS, status)
        top, below = min(teams.rows.values()), max(teams.rows.values()) + 1
        name, status_column = (letters(teams.columns[header]) for header in ("Team", STATUS))
        label = teams.cell_at(self._row, self._left).text  # cardsheet rubs it out, which ends the rule
        highlights = [
            Highlight(
                f"{name}{top}:{status_column}{below - 1}", f'${status_column}{top}="{_NO_PLACE}"', styles.RED
            ),
            Highlight(
                f"{name}{below}:{name}{_ROWS_WATCHED}", f'AND({name}{below}<>"",{label}<>"")', styles.RED
            ),
        ]
        teams.canvas.edits.append(DressSheet(teams.canvas.name, highlights))
