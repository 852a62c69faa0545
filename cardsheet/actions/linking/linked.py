"""A linked sheet in one transaction: what was changed there is taken in, and then our results are written."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec import structs

from cardsheet import names
from cardsheet.actions.asking import Question
from cardsheet.actions.linking.faults import LinkFault
from cardsheet.actions.linking.pairing import Pairing, first_seen, renamings, team_ids
from cardsheet.actions.linking.reading import as_its_row_has_it, mark_of
from cardsheet.actions.linking.theirs import SCORE_FIELDS, SIDES, TheirSheet
from cardsheet.actions.linking.writing import Writer
from cardsheet.actions.pipeline import Proposal
from cardsheet.errors import CardsheetError, ErrorList, InputError
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.season import mending
from cardsheet.season.corrections import settle
from cardsheet.season.model import Fixture, Season
from cardsheet.sheets import link as links
from cardsheet.sheets.link import Added, Link
from cardsheet.sheets.workbook import Workbook
from cardsheet.xlsx.edits import Edit

_STILL_SAVED = "Until that is mended, results are saved but may not be written on that sheet."


class Linked:
    """`season` is the one that it was given, with the sheet's changes, which `taken` tells of.

    There is no `sheet` if it cannot be read.
    """

    def __init__(self, workbook: Workbook, season: Season, link: Link) -> None:
        self._workbook, self.season, self.link = workbook, season, link
        self.taken: list[str] = []
        self.sheet: TheirSheet | None = None
        self._faults: list[InputError] = []
        self._held_back: dict[int, InputError] = {}
        """Why a match's row and result differ, and neither is to be changed."""
        self._unwritten: list[InputError] = []
        try:
            self.sheet = sheet = self._read()
            self._take_names(sheet)
            self._take_results(sheet)  # first, since a cup's results make its next ties
            self._take_fixtures(sheet)
        except CardsheetError as error:
            errors = error.errors if isinstance(error, ErrorList) else [error]
            self._faults += [InputError(e.what, f"{e.hint} {_STILL_SAVED}", where=e.where) for e in errors]

    @property
    def problems(self) -> list[InputError]:
        return [*self._faults, *self._held_back.values(), *self._unwritten]

    def check_rows_are_kept(self, before: Season, after: Season) -> None:
        """A match that has a row of the user's would only come back, without its cards."""
        going = before.facts.matches.keys() - after.facts.matches.keys()
        if not (going and self.sheet):
            return
        for number, row in Pairing(before, self.link, self.sheet).rows.items():
            match, seen = before.facts.matches[number], self.link.seen.get(number)
            is_a_replay = match.link and match.competition in after.facts.competitions
            if number in going and not is_a_replay and not (seen and seen.added is Added.ROW):
                raise InputError(
                    f"that would remove match {number}, which has a row on your own sheet.",
                    "Delete that row instead, or remove the link first.",
                    where=self.sheet.address(row.origin, *SIDES, Field.SCORE),
                )

    def edits(self, season: Season, meant: Collection[int] = ()) -> list[Edit]:
        """What makes the sheet say what this season does. A result that is `meant` settles a dispute."""
        edits: list[Edit] = []
        if self.sheet:
            self._held_back = {n: error for n, error in self._held_back.items() if n not in meant}
            writer = Writer(self.sheet, self.link, season)
            if gone := self.link.seen.keys() & self.season.facts.matches.keys() - season.facts.matches.keys():
                rows = Pairing(self.season, self.link, self.sheet).rows
                writer.clear({number: rows[number] for number in gone & rows.keys()})
            agreed = {f.number: mark_of(f) for f in self.season.fixtures if f.number not in meant}
            self.link = writer.write(skipping=self._held_back, may_add=not self._faults, agreed=agreed)
            self._unwritten, edits = writer.problems, self.sheet.canvas.edits
            self._workbook.notes += [*writer.notes, *self._names_left(season)]
        links.write(self._workbook.meta, self.link)
        return edits

    def giving_way(self, season: Season) -> Proposal | None:
        """To take the sheet's word for each result that was changed both there and here, if there is any."""
        theirs = {
            n: str(e.details["entry"]) for n, e in self._held_back.items() if e.kind is LinkFault.BOTH_CHANGED
        }
        if not (fixtures := [fixture for fixture in season.fixtures if fixture.number in theirs]):
            return None
        matches = {f.number: structs.replace(f.match.cleared(), entry=theirs[f.number]) for f in fixtures}
        items = [f"match {f.number}, {f}, would become {theirs[f.number] or 'unplayed'}" for f in fixtures]
        heading = f'"{self.link.sheet}" and cardsheet have both been changed. If that sheet is right:'
        what = f"the results on {self.link.sheet}"
        return Proposal(
            season.facts.changed(matches=matches), what, matches, question=Question(heading, items)
        )

    def _names_left(self, season: Season) -> Iterator[str]:
        """The user's formulas may go by a name, so it is for them to change."""
        for key, was in self.season.facts.teams.items():
            now = season.facts.teams.get(key, was)
            if now.name != was.name and names.key(was.name) in self.link.teams:
                yield f'"{self.link.sheet}" still says {was.name}. Replace it there if you wish.'

    def _read(self) -> TheirSheet:
        book, name = self._workbook, self._workbook.their_sheet(self.link.sheet)
        sheet = (
            TheirSheet(book.cells, book.name, structs.replace(self.link, sheet=name))
            if book.cells and name
            else None
        )
        if sheet is None or (name != self.link.sheet and not self._is_as_last_seen(sheet)):
            what = f'the linked sheet "{self.link.sheet}" has gone.'
            raise InputError(what, "Give it that name again, or link another.", where=book.name)
        if len(sheet.seasons) != self.link.seasons:
            what = f"it now has {len(sheet.seasons)} seasons, and had {self.link.seasons} when it was linked."
            raise InputError(what, "Check its dates, or start the next season.", where=sheet.grid.place)
        self.link = sheet.link
        return sheet

    def _is_as_last_seen(self, sheet: TheirSheet) -> bool:
        """Whether a sheet of a new name is the same one, going by most of its results."""
        seen = {n: each for n, each in self.link.seen.items() if each.ours} or self.link.seen
        rows = Pairing(self.season, self.link, sheet).rows
        return 2 * sum(n in rows and sheet.result_of(rows[n].origin) == seen[n].theirs for n in seen) >= len(
            seen
        )

    def _take_names(self, sheet: TheirSheet) -> None:
        facts = self.season.facts
        for team, name in renamings(facts, self.link, sheet.rows).items():
            old = mending.Named(mending.NameKind.TEAM, facts.teams[team].name)
            try:
                facts = mending.renamed(facts, old, names.checked(name)) if name != old.name else facts
                self.taken.append(f"{old.name} is now {name}")
            except InputError as error:
                self._faults.append(error.at(sheet.grid.place))
        if facts is not self.season.facts:
            self.season = settle(facts)

    def _take_results(self, sheet: TheirSheet) -> None:
        """Each pass may bring a cup on to another round, whose rows the next can then read."""
        done: set[int] = set()
        while True:
            pairing, changed, self._held_back = Pairing(self.season, self.link, sheet), {}, {}
            for fixture in (
                f for f in self.season.fixtures if f.number in pairing.rows and f.number not in done
            ):
                row = pairing.rows[fixture.number]
                seen = self.link.seen.get(fixture.number) or first_seen(row)
                try:
                    if (match := as_its_row_has_it(fixture, sheet, pairing, seen)) != fixture.match:
                        changed[fixture.number] = match
                except InputError as error:
                    self._held_back[fixture.number] = error.at(
                        sheet.address(row.origin, *SCORE_FIELDS, Field.CARDS)
                    )
            if not changed:
                return
            done |= changed.keys()
            before, self.season = self.season, settle(self.season.facts.changed(matches=changed))
            self.taken += [
                _told(before.fixture(f.number), f) for f in self.season.fixtures if f.number in changed
            ]

    def _take_fixtures(self, sheet: TheirSheet) -> None:
        """New rows become matches, and a match that is still to play goes with its row."""
        pairing, before, seen = Pairing(self.season, self.link, sheet), self.season, self.link.seen
        new = [row for row in pairing.strays if not any(row.open)]
        rowless = [f for f in before.fixtures if f.number in seen and f.number not in pairing.rows]
        rowless = [f for f in rowless if not f.match.link and seen[f.number].row not in sheet.nameless]
        gone = {f.number: f for f in rowless if not f.match.is_entered}
        self._faults += [_lost(f, seen[f.number].row, sheet) for f in rowless if f.number not in gone]
        if self._faults or not (new or gone):
            return  # A row with a slip in a name must not become a second match.
        season = self._with_rows(new, pairing) if new else before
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
        listed = (
            number for number, match in facts.matches.items() if number in self.link.seen and not match.link
        )
        importer.spoken_for = {*pairing.rows, *listed}
        facts = importer.proposal().facts
        self.link = self.link.covering(
            facts.matches[n].competition for n in importer.sources.keys() & facts.matches
        )
        return settle(facts)


def _told(was: Fixture | None, now: Fixture) -> str:
    if was is None or was.match.entry == now.match.entry:
        when = f", on {now.match.date}" if now.match.date else ""
        return f"{now.label} is now in {now.round_name}{when}"
    if not now.match.entry:
        return f"{now.label} is unplayed again, and was {was.result}"
    return f"match {now.number}, {now}" + (f", which was {was.result}" if was.result else "")


def _lost(fixture: Fixture, row: int, sheet: TheirSheet) -> InputError:
    return InputError(
        f"match {fixture.number}, {fixture}, is no longer on this sheet. Its result still counts.",
        "Put its row back as it was, or clear that match.",
        where=sheet.canvas.address(row, min(sheet.rows[0].origin.columns.values()) + 1),
    )
