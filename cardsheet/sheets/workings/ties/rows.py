"""A row for each cup match, where it is scored and its winner is sent on. Matches only shows the outcome.

No formula here reads a whole column of Matches that shows anything worked out here, so the workbook has no
circular reference even for a program that follows every range.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from cardsheet.season.facts import Leg, Link
from cardsheet.season.model import Cup, Fixture, Season, Tie
from cardsheet.sheets.layout.formula import Expr, F, flag, join
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.panels import PanelSheet
from cardsheet.sheets.workings.cards import CardValues
from cardsheet.sheets.workings.codes import NO_SCORE
from cardsheet.sheets.workings.messages import Messages
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.sheets.workings.qualifiers import Qualifiers
from cardsheet.sheets.workings.ranking import Ranking
from cardsheet.sheets.workings.ties import formulas as tie_formulas
from cardsheet.sheets.workings.ties.formulas import SIDES
from cardsheet.sheets.workings.ties.values import CupMatch, TieValues
from cardsheet.xlsx.edits import Value

SHOWN = {"Home": "Home name", "Away": "Away name", "Venue": "Venue due", "Handicap": "Handicap due"}
"""The columns of Matches that a cup fills in, and where each comes from."""


class Ties:
    """`keys` gives each match's row in the panel, and `values` its values once they are written."""

    def __init__(self, sheet: PanelSheet, season: Season, tables: Mapping[int, Ranking]) -> None:
        self._sheet, self._season = sheet, season
        self.qualifiers = {
            key: Qualifiers(sheet, season, cup, tables)
            for key, cup in season.cups.items()
            if cup.competition.format.qualifiers or cup.competition.seeds
        }
        self.matches = [each for cup in season.cups.values() for each in _in_order(cup)]
        self.keys = {each.fixture.number: key for key, each in enumerate(self.matches)}
        self._ties = {(each.cup.competition.id, each.tie.number): each.tie for each in self.matches}
        self.panel = sheet.working("ties", tie_formulas.HEADERS, len(self.matches))
        self.values: dict[int, dict[str, Value]] = {}

    def cell(self, fixture: Fixture, header: str) -> Expr:
        return self.panel.cell(self.keys[fixture.number], header, elsewhere=True)

    def of_cup(self, cup: Cup, header: str) -> Expr:
        keys = [key for key, each in enumerate(self.matches) if each.cup is cup]
        return self.panel.cells(header, keys, elsewhere=True)

    def outcome(self, tie: Tie, header: str = "Winner") -> Expr:
        """The id of its Winner or its Loser, or 0."""
        first, last = tie.fixtures[0], tie.fixtures[-1]
        if first is last:
            return self.cell(first, header)
        return F.IF(self.cell(first, header) > 0, self.cell(first, header), self.cell(last, header))

    def write(
        self,
        matches: Ledger,
        names: TeamNames,
        values: CardValues,
        messages: Messages,
        rule_sets: Mapping[int, int],
    ) -> None:
        self.values = TieValues(self._season, self.qualifiers, matches, rule_sets).of(self.matches)
        own: dict[str, dict[int, Expr | None]] = defaultdict(dict)
        for key, each in enumerate(self.matches):
            sources = self._return_match(each) if each.is_return else self._opener(each)
            for header, formula in (sources | self._typed(each, matches)).items():
                own[header][key] = formula
        shared = tie_formulas.line_up(self.panel, matches, names) | tie_formulas.result(self.panel, values)
        shared |= tie_formulas.status(self.panel, matches, messages)
        self.panel.show_records(list(self.values.values()), shared, self._sheet.signatures, own)

    def _opener(self, each: CupMatch) -> dict[str, Expr | None]:
        cup, qualifiers = each.cup, self.qualifiers.get(each.cup.competition.id)
        formulas: dict[str, Expr | None] = {}
        waits = []
        for side, slot in zip(SIDES, each.tie.slots, strict=True):
            if qualifiers and cup.competition.seeds:
                formulas[f"{side} seed"] = qualifiers.seed(self.panel.own(f"{side} slot"))
            if qualifiers and slot in qualifiers:
                formulas[f"{side} slot"] = qualifiers.cell(slot, "Team")
                waits.append(qualifiers.cell(slot, "Wait"))
            elif slot.is_an_outcome and (tie := self._ties.get((cup.competition.id, slot.number))):
                formulas[f"{side} slot"] = self.outcome(tie, slot.source.capitalize())
        if each.link.drawn:
            return formulas | ({"Wait": F.MAX(*waits)} if waits else {})
        # Names typed into a round that is still to be drawn count if each is in the hat, and typed once.
        openers = sorted(self.keys[tie.fixtures[0].number] for tie in each.round.ties)

        def times(team: Expr, part: str) -> Expr:
            home, away = (F.COUNTIF(self.panel.cells(f"{side} {part}", openers), team) for side in SIDES)
            return home + away

        teams = [self.panel.own(f"{side} id") for side in SIDES]
        fair = F.AND(*(times(team, part).eq(1) for team in teams for part in ("slot", "id")))
        return formulas | {
            "Wait": F.IF(times(Expr("0"), "slot").eq(0), each.draw_message.code, 0),
            "In hat": F.IF(self.panel.own("Same").eq(1), 1, flag(fair)),
        }

    def _return_match(self, each: CupMatch) -> dict[str, Expr | None]:
        first = each.tie.fixtures[0]
        score = self.cell(first, "Score")
        level = F.AND(F.ISNUMBER(score), self.cell(first, "Home score").eq(self.cell(first, "Away score")))
        return {
            "Home slot": self.cell(first, "Away id"),
            "Away slot": self.cell(first, "Home id"),
            "Carried": score if each.link.leg is Leg.SECOND else F.IF(level, 0, NO_SCORE),
        }

    def _typed(self, each: CupMatch, matches: Ledger) -> dict[str, Expr | None]:
        """What is on Matches, which may have been typed over. After a sort, that waits for cardsheet."""
        number, match, shown = each.fixture.number, each.fixture.match, each.link.shown
        in_place = matches.cell(number, "Match", elsewhere=True).eq(number)
        formulas: dict[str, Expr | None] = {}
        for header, due in SHOWN.items():
            cell = join(matches.cell(number, header, elsewhere=True), "")
            formulas[header] = F.IFERROR(
                F.IF(in_place, cell, join(self.panel.own(due), "")), join(self.panel.own(due), "")
            )
        if match.venue is not shown.venue:
            formulas["Venue due"] = None
        if match.handicap != shown.handicap:
            formulas["Handicap due"] = None
        return formulas


def _in_order(cup: Cup) -> Iterator[CupMatch]:
    """Each after those that it rests on, with a round's opening matches together."""
    for round_ in cup.rounds:
        for leg in (0, 1):
            for tie in round_.ties:
                for fixture in tie.fixtures[leg : leg + 1]:
                    yield CupMatch(
                        cup, round_, tie, fixture, fixture.match.link or Link(tie.number, tie.round)
                    )
