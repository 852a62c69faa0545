"""All of the soccer sheets together."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import structs

from cardsheet.competition.bracket import Source
from cardsheet.errors import InputError
from cardsheet.season.facts import Facts, OwnerFinish
from cardsheet.season.model import Season
from cardsheet.season.setup.draft import check_room
from cardsheet.sheets.alerts import Warnings
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.roster import Roster
from cardsheet.sheets.matches import changes, old_reading, reading, writing
from cardsheet.sheets.matches.columns import LEDGER as MATCHES
from cardsheet.sheets.soccer import (
    archive,
    bracket,
    competitions,
    crib,
    decisions,
    family,
    past_matches,
    ready_made,
    results,
    summary,
    table,
    teams,
    thirds,
)
from cardsheet.sheets.workbook import READY_MADE, Workbook
from cardsheet.sheets.workings.owners import Owners
from cardsheet.sheets.workings.sheet import Workings
from cardsheet.xlsx.edits import Pages


class Written(NamedTuple):
    """What a ready-made workbook builds on."""

    workings: Workings
    warnings: Warnings
    teams: Ledger
    matches: Ledger


class SoccerSheets:
    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self.facts = Facts()
        self.deletions: list[InputError] = []
        """Rows that have gone from Matches. They stop being problems once `hand_edits` has told of them."""
        self._rosters: tuple[Roster, Roster] | None = None
        if workbook.existing(MATCHES):
            self._read()

    def hand_edits(self, season: Season) -> list[str]:
        """What was typed on the sheets since cardsheet last wrote them. `season` is these facts, settled."""
        if self._rosters is None:
            return []
        self.deletions = []
        book, renamed = self.workbook, [line for roster in self._rosters for line in roster.renamed()]
        return [
            *renamed,
            *changes.edits(book, book.ledger(MATCHES), self.facts.matches, season, self._rosters[0]),
        ]

    def queries(self) -> list[InputError]:
        """What counts, but may not be what was meant."""
        return (
            list(changes.queries(self.workbook.ledger(MATCHES), self.facts.matches)) if self._rosters else []
        )

    def write(self, season: Season) -> None:
        if self._rosters or season.facts.competitions:
            self.write_sheets(season)
            self.workbook.meta.values.pop(READY_MADE, None)

    def write_sheets(self, season: Season, *, live_only: bool = False) -> Written:
        book, old, new = self.workbook, self.facts, season.facts
        team_list, competition_list = self._rosters or (teams.roster(book), competitions.roster(book))
        workings = Workings(book, season)
        teams.write(book, team_list, old.teams, season, workings.names)
        competitions.write(book, competition_list, old.competitions, new.competitions)
        ruled = decisions.write(book, old.decisions, new)
        people = Owners(season, workings) if any(team.owner for team in new.teams.values()) else None
        matches = writing.write(book, old.matches, season, workings, ruled, people)
        if people:
            people.write(team_list.ledger)
        warnings = Warnings(workings.sheet, matches, team_list.ledger, competition_list.ledger, ruled)
        table.write(book, season, workings, warnings)
        thirds.write(book, season, workings)
        bracket.write(book, season, workings, warnings)
        results.write(book, matches, workings)
        if book.wants(crib.SHEET):
            rules = book.panels(crib.SHEET, crib.MARK_COLUMN)
            crib.write(rules, list(new.competitions.values()))
            book.dress(rules.canvas, pages=Pages(landscape=False))
        summary.write(book, season, workings, warnings.everywhere, live_only=live_only)
        family.write(book, season, people, workings.names, warnings.everywhere)
        archive.write(book, old.finishes, new.finishes)
        past_matches.write(book, new.past_seasons)
        book.meta.replace_records(family.FINISHES, new.owner_finishes)
        old_reading.write(book, season)
        return Written(workings, warnings, team_list.ledger, matches)

    def _read(self) -> None:
        book = self.workbook
        self._rosters = team_list, competition_list = teams.roster(book), competitions.roster(book)
        check_room(teams=max(team_list.names, default=0), competitions=len(competition_list.names))
        listed = competitions.read(book, competition_list)
        planned = {}
        if READY_MADE in book.meta.values:
            typed = sorted(teams.read(book, team_list).values(), key=lambda team: team.id)
            is_begun = len(book.ledger(MATCHES).column_values("Cards")) > 1
            planned = ready_made.as_typed(book, listed[min(listed)], team_list, typed, is_begun=is_begun)
        matches = reading.read(book, team_list, competition_list, planned)
        self.deletions = list(changes.deletions(book, book.ledger(MATCHES)))
        facts = Facts(teams.read(book, team_list), listed, matches)
        facts = structs.replace(
            facts,
            decisions=decisions.read(book, facts, team_list, competition_list),
            finishes=archive.read(book, team_list),
            owner_finishes=book.meta.records(family.FINISHES, OwnerFinish),
            past_seasons=past_matches.read(book, team_list),
        )
        # A row deleted from a roster comes back if anything still needs it.
        gone = [roster.names.keys() - roster.ledger.rows.keys() for roster in self._rosters]
        if any(gone):
            slots = [
                s.number
                for m in matches.values()
                if m.link
                for s in m.link.slots or ()
                if s.source is Source.TEAM
            ]
            playing = {*slots, *(team for match in matches.values() for team in (match.home, match.away))}
            running = {match.competition for match in matches.values()}
            facts = facts.changed(
                teams=dict.fromkeys(gone[0] - playing), competitions=dict.fromkeys(gone[1] - running)
            )
            for roster, keys in zip(self._rosters, (gone[0] & playing, gone[1] & running), strict=True):
                sheet = roster.ledger.canvas.name
                book.notes += [
                    f"{roster.names[key]} is back on {sheet}, because it has matches." for key in keys
                ]
        self.facts = old_reading.marked(book, facts)
