"""Our results, written into the user's own rows."""

from __future__ import annotations

import datetime as dt
from collections.abc import Container, Mapping

from msgspec import structs

from cardsheet import names
from cardsheet.actions.importing.merge import round_label
from cardsheet.actions.linking import spelling
from cardsheet.actions.linking.pairing import Pairing
from cardsheet.actions.linking.reading import mark_of
from cardsheet.actions.linking.theirs import RESULT_CELLS, SCORE_FIELDS, SIDES, TheirSheet, no_saved_value
from cardsheet.errors import InputError
from cardsheet.importers.cells import tidy
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.fixtures.listed import ListedMatch, Origin
from cardsheet.importers.fixtures.sides import is_unknown
from cardsheet.season.model import Fixture, Season, State
from cardsheet.sheets.link import Added, Link, Seen
from cardsheet.soccer.entry import is_score
from cardsheet.xlsx.edits import FitTable, Value

UNDECIDED = "TBC"
_LABELS = (Field.COMPETITION, Field.GROUP, Field.SEASON)


class Writer:
    """It edits the sheet's canvas. `problems` are the results that had nowhere to go."""

    def __init__(self, sheet: TheirSheet, link: Link, season: Season) -> None:
        self._sheet, self._link, self._season = sheet, link, season
        self._pairing = Pairing(season, link, sheet)
        self._names = dict(self._pairing.names)
        self._last = max(sheet.rows, key=lambda row: row.origin.row).origin
        self.problems: list[InputError] = []
        self.notes: list[str] = []

    def clear(self, rows: Mapping[int, ListedMatch]) -> None:
        """The rows of matches that have gone."""
        for number, row in rows.items():
            is_ours = self._link.seen[number].added is Added.ROW
            self._put(
                row.origin, dict.fromkeys(row.origin.columns, "") if is_ours else blank_cells(self._link)
            )

    def write(self, *, skipping: Container[int], may_add: bool, agreed: Mapping[int, str]) -> Link:
        """Returns the link as it then stands. `agreed` are our results once the sheet's were taken in."""
        seen: dict[int, Seen | None] = {}
        for fixture in self._season.fixtures:
            number, was = fixture.number, self._link.seen.get(fixture.number)
            if number in skipping or fixture.state is State.FAULTY:
                seen[number] = was
            elif row := self._pairing.rows.get(number):
                seen[number] = self._in_its_row(fixture, row, was, agreed.get(number))
            elif was and (not fixture.match.link or was.row in self._sheet.nameless):
                seen[number] = was
                if mark_of(fixture) != was.ours and was.row in self._sheet.nameless:
                    self.problems.append(no_saved_value(self._sheet.nameless[was.row]))
            elif fixture.result and may_add:
                seen[number] = self._in_a_new_row(fixture)
        teams = {names.key(name): team for team, name in self._names.items()}
        return structs.replace(self._link, teams=teams, seen={n: each for n, each in seen.items() if each})

    def _in_its_row(
        self, fixture: Fixture, row: ListedMatch, was: Seen | None, agreed: str | None
    ) -> Seen | None:
        origin, ours, added = row.origin, mark_of(fixture), was.added if was else Added.NOTHING
        if self._pairing.names_other_teams(fixture) or (ours and any(map(is_unknown, row.sides))):
            row = self._put_sides(fixture, row)
        if not self._needs_writing(row, ours, was, agreed):
            return self._seen(row, ours, added, was.unplayed if was else ())
        if ours and (covered := [field for field in SCORE_FIELDS if self._sheet.is_covered(origin, field)]):
            what = f"this cell is merged into another, so {fixture} has not been written."
            self.problems.append(InputError(what, "Unmerge it.", where=self._sheet.address(origin, *covered)))
            return was
        unplayed = (was.unplayed if was else ()) if row.entry else self._sheet.result_of(origin)
        self._put_result(fixture, origin)
        fields = [field for field in RESULT_CELLS if field in origin.columns]
        if not ours and len(unplayed) == len(fields):
            self._put(origin, dict(zip(fields, unplayed, strict=True)))
        if not ours and added is Added.ROW:
            self._put(origin, dict.fromkeys(origin.columns, ""))
            return None
        if not ours and added is Added.DATE:
            self._put(origin, {Field.DATE: ""})
            return self._seen(structs.replace(row, date=None), ours, Added.NOTHING)
        is_undated = ours and not row.date and self._sheet.cell(origin, Field.DATE) == ""
        if is_undated and (date := self._put_date(fixture, origin)):
            row, added = structs.replace(row, date=date), Added.DATE
        return self._seen(row, ours, added, unplayed if ours and any(unplayed) else ())

    def _needs_writing(self, row: ListedMatch, ours: str, was: Seen | None, agreed: str | None) -> bool:
        """A score that the user has just typed is left as it is. Cards are given their score."""
        if was and self._sheet.result_of(row.origin) == was.theirs:
            return ours != was.ours
        return ours != agreed or bool(row.entry) != bool(ours) or bool(row.entry and not is_score(row.entry))

    def _seen(self, row: ListedMatch, ours: str, added: Added, unplayed: tuple[str, ...] = ()) -> Seen:
        theirs = self._sheet.result_of(row.origin)
        return Seen(row.origin.row, row.keys, round_label(row), row.date, theirs, ours, added, unplayed)

    def _in_a_new_row(self, fixture: Fixture) -> Seen | None:
        """Under the last, if the sheet has other matches of that competition."""
        sheet, origin = self._sheet, Origin(self._last.row + 1, self._last.columns)
        its = (
            self._pairing.rows.get(f.number)
            for f in self._season.fixtures
            if f.competition == fixture.competition
        )
        if (like := next(filter(None, its), None)) is None:
            return None
        needed = [field for field in (*SIDES, *SCORE_FIELDS) if field in origin.columns]
        is_free = all(self._is_free(origin, field) for field in origin.columns)
        if Field.HOME not in needed or not is_free or any(sheet.is_formula(origin, side) for side in SIDES):
            what = (
                f"match {fixture.number}, {fixture}, has no row on this sheet, and there is no room for one."
            )
            self.problems.append(
                InputError(what, "Add a row with its teams.", where=sheet.address(origin, *needed))
            )
            return None
        self._last, label = origin, fixture.match.round
        self._put(origin, {field: str(sheet.cell(like.origin, field)) for field in _LABELS})
        self._put(origin, {Field.ROUND: int(label) if label.isdecimal() else label})
        row = self._put_sides(fixture, structs.replace(like, origin=origin))
        self._put_result(fixture, origin)
        date = self._put_date(fixture, origin)
        self._grow_table(origin)
        seen = self._seen(structs.replace(row, date=date), mark_of(fixture), Added.ROW)
        return structs.replace(seen, round=label) if Field.ROUND in origin.columns else seen

    def _is_free(self, origin: Origin, field: Field) -> bool:
        """Empty, or with a formula that runs down the column, unlike a total."""
        if self._sheet.is_formula(origin, field):
            return self._sheet.is_formula(self._last, field)
        return self._sheet.cell(origin, field) == "" and not self._sheet.is_covered(origin, field)

    def _put_result(self, fixture: Fixture, origin: Origin) -> None:
        result = fixture.result
        if result and fixture.number in self._pairing.turned:
            result = result.turned()
        cells = (
            spelling.cells_for(result, self._link.spelling, origin.columns)
            if result
            else blank_cells(self._link)
        )
        self._put(origin, cells)
        given = [field for field in SCORE_FIELDS if field in origin.columns]
        if (
            given
            and all(self._sheet.is_formula(origin, field) for field in given)
            and Field.CARDS not in origin.columns
        ):
            where = self._sheet.address(origin, *given)
            self.notes.append(f"{where} has a formula, so match {fixture.number} was not written there.")

    def _put_sides(self, fixture: Fixture, row: ListedMatch) -> ListedMatch:
        teams = (fixture.home, fixture.away)
        home, away = (self._names.setdefault(team.id, team.name) if team else UNDECIDED for team in teams)
        self._put(row.origin, dict(zip(SIDES, (home, away), strict=True)))
        home, away = (str(self._sheet.cell(row.origin, side)) for side in SIDES)  # a formula keeps its own
        return structs.replace(row, home=home, away=away)

    def _put_date(self, fixture: Fixture, origin: Origin) -> dt.date | None:
        if Field.DATE not in origin.columns or self._sheet.is_formula(origin, Field.DATE):
            return None
        day = fixture.match.date or dt.date.today()
        dated = [(row, self._sheet.cell(row.origin, Field.DATE)) for row in self._sheet.rows]
        value = spelling.date_like(day, dated)
        self._put(origin, {Field.DATE: value})
        return day if value else None

    def _put(self, origin: Origin, cells: Mapping[Field, Value]) -> None:
        put(self._sheet, origin, cells)

    def _grow_table(self, origin: Origin) -> None:
        """If the rows are in one of Excel's tables, it takes in the new one, with its calculated columns."""
        layouts = self._sheet.arrangement
        if isinstance(layouts, list) and (header := layouts[0].header):
            ours = tuple(
                at + 1 for field, at in origin.columns.items() if self._sheet.cell(origin, field) != ""
            )
            canvas = self._sheet.canvas
            canvas.edits = [edit for edit in canvas.edits if not isinstance(edit, FitTable)]
            canvas.edits.append(
                FitTable(canvas.name, "", header.number, min(ours), origin.row, max(ours), ours=ours)
            )


def blank_cells(link: Link) -> dict[Field, Value]:
    return {field: link.blank if field is Field.SCORE else "" for field in RESULT_CELLS}


def put(sheet: TheirSheet, origin: Origin, cells: Mapping[Field, Value]) -> None:
    """Into those of the fields that the row has, in its own formats, and never over a formula."""
    for field, value in cells.items():
        if (
            field in origin.columns
            and not sheet.is_formula(origin, field)
            and sheet.cell(origin, field) != tidy(value)
        ):
            sheet.canvas.put(origin.row, origin.columns[field] + 1, value)
