"""All of the panels together. They refer to one another, so each is given its rows before any is filled."""

from __future__ import annotations

from cardsheet.season.model import Season
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.spec import SheetSpec
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.cards import CardValues
from cardsheet.sheets.workings.messages import Messages
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.sheets.workings.ordering import Lots
from cardsheet.sheets.workings.ranking import Rankings
from cardsheet.sheets.workings.ties.rows import Ties
from cardsheet.sheets.workings.totals import Totals

SHEET = SheetSpec("workings", "Workings", hidden=True)
_MARK_COLUMN = 1


class Workings:
    def __init__(self, book: Workbook, season: Season) -> None:
        self.sheet = sheet = book.panels(SHEET, _MARK_COLUMN)
        houses = {key: competition.rules.house for key, competition in season.facts.competitions.items()}
        rule_sets = list(dict.fromkeys(houses.values()))
        self.rule_sets = {key: rule_sets.index(house) for key, house in houses.items()}
        """By competition."""
        self.has_forfeits = any(fixture.result and fixture.result.both_lose for fixture in season.fixtures)
        self.messages = Messages(sheet)
        self.totals = Totals(sheet)
        self.values = CardValues(sheet, rule_sets)
        self.names = TeamNames(sheet, season.facts.teams)
        self.rankings = Rankings(sheet, season.leagues)
        self.ties = Ties(sheet, season, self.rankings.tables)

    def write_competitions(self, matches: Ledger, decisions: Ledger) -> None:
        """Matches must have its rows, and the names, venues and handicaps in them."""
        lots = Lots(decisions)
        self.rankings.write(matches, self.names, lots)
        for qualifiers in self.ties.qualifiers.values():
            qualifiers.write(matches, self.names, lots)
        if self.ties.matches:
            self.ties.write(matches, self.names, self.values, self.messages, self.rule_sets)
