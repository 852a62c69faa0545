"""A linked sheet in one transaction: what was changed there is taken in, and then our results are written."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from msgspec import structs

from cardsheet import names
from cardsheet.actions.asking import Question
from cardsheet.actions.importing.merge import round_label, turned_score
from cardsheet.actions.linking.faults import LinkFault
from cardsheet.actions.linking.pairing import Pairing, renamings, team_ids
from cardsheet.actions.linking.theirs import SCORE_FIELDS, TheirSheet
from cardsheet.actions.linking.writing import Writer, mark_of
from cardsheet.actions.pipeline import Proposal
from cardsheet.errors import CardsheetError, ErrorList, InputError
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.importers.fixtures.scores import ListedScore
from cardsheet.season import mending
from cardsheet.season.corrections import settle
from cardsheet.season.facts import Match
from cardsheet.season.model import Fixture, Season, State
from cardsheet.sheets import link as links
from cardsheet.sheets.link import Link, Seen
from cardsheet.sheets.workbook import Workbook
from cardsheet.soccer.entry import is_score, read_result, read_score
from cardsheet.xlsx.edits import Edit

_STILL_SAVED = "Until that is mended, results are saved but not written on that sheet."


class Linked:
    """`season` is the one from `before` with the sheet's changes, which `taken` tells of.

    `disputed` has the sheet's entry for each match whose result has been changed both there and here.
    """

    def __init__(self, workbook: Workbook, season: Season, link: Link) -> None:
        self._workbook, self.before, self.season, self.link = workbook, season, season, link
        self.taken: list[str] = []
        self.disputed: dict[int, str] = {}
        self.sheet: TheirSheet | None = None
        self._faults: list[InputError] = []
        self._held_back: dict[int, InputError] = {}
        """Why a match's row and result differ, and neither is to be changed."""
        self._unwritten: list[InputError] = []
        try:
            self.sheet = self._read()
        except CardsheetError as error:
            self._faults = _explained(error)
            return
        self._take_names(self.sheet)
        self._take_fixtures(self.sheet)
        self._take_results(self.sheet)

    @property
    def problems(self) -> list[InputError]:
        return [*self._faults, *self._held_back.values(), *self._unwritten]

    def edits(self, season: Season, meant: Collection[int] = ()) -> list[Edit]:
        """What makes the sheet say what this season does. A result that is `meant` settles a dispute."""
        edits: list[Edit] = []
        if self.sheet:
            self._held_back = {n: error for n, error in self._held_back.items() if n not in meant}
            writer = Writer(self.sheet, self.link, season, self._pairing(season, self.sheet))
            agreed = {f.number: mark_of(f) for f in self.season.fixtures if f.number not in meant}
            self.link = writer.write(skipping=self._held_back, may_add=not self._faults, agreed=agreed)
            self._unwritten, edits = writer.problems, self.sheet.canvas.edits
            self._workbook.notes += writer.notes
        links.write(self._workbook.meta, self.link)
        return edits

    def giving_way(self, season: Season) -> Proposal:
        """Take the sheet's word for each result that is disputed, once the user has agreed."""
        fixtures = [fixture for fixture in season.fixtures if fixture.number in self.disputed]
        matches = {
            f.number: structs.replace(f.match.cleared(), entry=self.disputed[f.number]) for f in fixtures
        }
        items = [
            f"match {f.number}, {f}, would become {self.disputed[f.number] or 'unplayed'}" for f in fixtures
        ]
        question = Question(
            f'"{self.link.sheet}" and cardsheet have both been changed. If that sheet is right:', items
        )
        what = f"the results on {self.link.sheet}"
        return Proposal(season.facts.changed(matches=matches), what, matches, question=question)

    def _read(self) -> TheirSheet:
        book = self._workbook
        if book.cells is None or (name := book.their_sheet(self.link.sheet)) is None:
            what = f'the linked sheet "{self.link.sheet}" has gone.'
            raise InputError(what, "Give it that name again, or link another.", where=book.name)
        self.link = structs.replace(self.link, sheet=name)
        sheet = TheirSheet(book.cells, book.name, self.link)
        if len(sheet.seasons) != self.link.seasons:
            what = f"it now has {len(sheet.seasons)} seasons, and had {self.link.seasons} when it was linked."
            raise InputError(what, "Check its dates, or start the next season.", where=sheet.grid.place)
        self.link = sheet.link
        return sheet

    def _pairing(self, season: Season, sheet: TheirSheet) -> Pairing:
        return Pairing(season, self.link, sheet.rows, lambda row: sheet.result_of(row.origin))

    def _take_names(self, sheet: TheirSheet) -> None:
        facts = self.season.facts
        for team, name in renamings(facts, self.link, sheet.rows).items():
            old = mending.Named(mending.NameKind.TEAM, facts.teams[team].name)
            try:
                facts = mending.renamed(facts, old, names.checked(name))
                self.taken.append(f"{old.name} is now {name}")
            except InputError as error:
                self._faults.append(error.at(sheet.grid.place))
        if facts is not self.season.facts:
            self.season = settle(facts)

    def _take_fixtures(self, sheet: TheirSheet) -> None:
        """New rows become matches, and a match that is still to play goes with its row."""
        pairing, before = self._pairing(self.season, sheet), self.season
        new = [row for row in pairing.strays if not any(row.open)]
        rowless = [f for f in before.fixtures if f.number in self.link.seen and f.number not in pairing.rows]
        rowless = [
            f for f in rowless if not f.match.link and self.link.seen[f.number].row not in sheet.nameless
        ]
        gone = {f.number: f for f in rowless if not f.match.is_entered}
        lost = [fixture for fixture in rowless if fixture.number not in gone]
        self._faults += [_lost(fixture, self.link.seen[fixture.number], sheet) for fixture in lost]
        if self._faults or not (new or gone):
            return  # A row with a slip in a name must not become a second match.
        try:
            season = self._with_rows(new, pairing) if new else before
        except InputError as error:
            self._faults += _explained(error)
            return
        if len(gone) < len(season.facts.matches):
            self.season = settle(season.facts.changed(matches=dict.fromkeys(gone)))
            self.taken += [f"{fixture.label} has been removed" for fixture in gone.values()]
        for fixture in self.season.fixtures:
            was = before.facts.matches.get(fixture.number)
            if was is None or was.entry != fixture.match.entry:
                self.taken.append(f"{'new ' if was is None else ''}match {fixture.number}, {fixture}")

    def _with_rows(self, new: list[ListedMatch], pairing: Pairing) -> Season:
        from cardsheet.actions.importing.importer import Importer  # slow to load, and seldom needed
        from cardsheet.actions.importing.job import Import

        facts = self.season.facts
        ids = team_ids(facts, self.link)

        def ours(name: str) -> str:
            return facts.teams[ids[names.key(name)]].name if names.key(name) in ids else name

        rows = [structs.replace(row, home=ours(row.home), away=ours(row.away)) for row in new]
        importer = Importer(self.season, Import(Path(self.link.sheet)), rows)
        importer.spoken_for = {
            *pairing.rows,
            *(n for n, m in facts.matches.items() if n in self.link.seen and not m.link),
        }
        return settle(importer.proposal().facts)

    def _take_results(self, sheet: TheirSheet) -> None:
        pairing, changed = self._pairing(self.season, sheet), {}
        for fixture in self.season.fixtures:
            if row := pairing.rows.get(fixture.number):
                try:
                    match = self._as_the_row_has_it(sheet, fixture, row, fixture.number in pairing.turned)
                except InputError as error:
                    self._held_back[fixture.number] = error.at(
                        sheet.address(row.origin, *SCORE_FIELDS, Field.CARDS)
                    )
                    continue
                if match != fixture.match:
                    changed[fixture.number] = match
        if changed:
            before, self.season = self.season, settle(self.season.facts.changed(matches=changed))
            self.taken += [
                _told(before.fixture(f.number), f) for f in self.season.fixtures if f.number in changed
            ]

    def _as_the_row_has_it(
        self, sheet: TheirSheet, fixture: Fixture, row: ListedMatch, turned: bool
    ) -> Match:
        match = fixture.match
        seen = self.link.seen.get(fixture.number) or Seen(0, row.keys, round_label(row), row.date)
        if row.date != seen.date:
            match = structs.replace(match, date=row.date)
        if round_label(row) not in ("", seen.round) and not match.link:
            match = structs.replace(match, round=round_label(row))
        if sheet.result_of(row.origin) == seen.theirs or (sheet.without_values(row) and not row.entry):
            return match
        entry = _entry(sheet, row, seen)
        if not (entry or seen.ours) or fixture.state is State.VOID:
            return match
        if entry and fixture.state is State.WAITING:
            raise InputError(f"{fixture.label} cannot be played yet.", "Enter the matches before it first.")
        if entry and turned and not is_score(entry):
            what = f"cardsheet has this as {fixture.label}, and the side named first is red."
            raise InputError(what, "Swap the teams, or type the score.")
        entry = turned_score(entry) if entry and turned else entry
        if _says_the_same(entry, fixture):
            return match
        result = read_result(entry, fixture.conditions) if entry else None
        if mark_of(fixture) != seen.ours:
            self.disputed[fixture.number] = entry
            raise InputError(
                f"this says {result or 'nothing'}, but match {fixture.number} has been changed to {fixture}.",
                "To keep that result, type it here. To take this one, bring the workbook up to date.",
                kind=LinkFault.BOTH_CHANGED,
            )
        return structs.replace(match.cleared(), entry=result.text if result else "")


def _entry(sheet: TheirSheet, row: ListedMatch, seen: Seen) -> str:
    """Beside cards that are as they were, it is the goals that have been changed or cleared."""
    has_a_score = any(field in row.origin.columns for field in SCORE_FIELDS)
    cards = str(sheet.cell(row.origin, Field.CARDS))
    is_as_dealt = cards and not is_score(cards) and seen.ours and seen.theirs[:1] == (cards,)
    if is_as_dealt and has_a_score and not sheet.without_values(row):
        return ListedScore(row.goals).spell() if row.goals else ""
    return row.entry


def _says_the_same(entry: str, fixture: Fixture) -> bool:
    """Cards are not given up for their own score, nor a shoot-out for a sheet with no room for it."""
    ours = fixture.result
    if not (entry and ours and is_score(entry)):
        return entry == fixture.match.entry
    theirs = read_score(entry)
    return (
        (theirs.home, theirs.away) == (ours.home, ours.away)
        and theirs.penalties in (None, ours.penalties)
        and theirs.half_time in (None, ours.half_time)
    )


def _told(was: Fixture | None, now: Fixture) -> str:
    if was is None or was.match.entry == now.match.entry:
        when = f", on {now.match.date}" if now.match.date else ""
        return f"{now.label} is now in {now.round_name}{when}"
    return f"match {now.number}, {now}" + (f", which was {was.result}" if was.result else "")


def _lost(fixture: Fixture, seen: Seen, sheet: TheirSheet) -> InputError:
    return InputError(
        f"match {fixture.number}, {fixture}, is no longer on this sheet. Its result still counts.",
        "Put its row back as it was, or clear that match.",
        where=sheet.canvas.address(seen.row, min(sheet.rows[0].origin.columns.values()) + 1),
    )


def _explained(error: CardsheetError) -> list[InputError]:
    errors = error.errors if isinstance(error, ErrorList) else [error]
    return [
        InputError(
            each.what, f"{each.hint} {_STILL_SAVED}".strip(), where=each.where, kind=LinkFault.NOT_UNDERSTOOD
        )
        for each in errors
    ]
