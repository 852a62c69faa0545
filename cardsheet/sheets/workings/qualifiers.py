"""Who comes into a cup from its tables: `season.qualifying`, as formulas."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from cardsheet.competition.bracket import Slot, Source
from cardsheet.competition.thirds import groups_in, set_number, spelled
from cardsheet.season.model import Cup, Season
from cardsheet.season.stages.qualifying import facing_the_best, qualified
from cardsheet.sheets.layout.formula import Expr, F, join, look_up, total
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.panels import Panel, PanelSheet
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.workings.codes import slot, totals_of
from cardsheet.sheets.workings.messages import Message
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.sheets.workings.ordering import Lots, after_lots, ahead, level, line
from cardsheet.sheets.workings.ranking import MEASURES, Ranking
from cardsheet.xlsx.edits import Value

_HEADERS = ("Last team", "Last wait", "Team", "Wait")
_FIGURES = ("Pts", "GD", "GF", "W")
_BEST = (
    "Group",
    "Name",
    "Letter",
    "Worth",
    "Team",
    *_FIGURES,
    "Rank",
    "Lot",
    "Place",
    "Line",
    "Seeded",
    "Order",
)
_DIGITS = 3


class Qualifiers:
    """A row for each entrant, in seed order: its team's id or 0, and a `Message` if it waits for a tie-break.

    `best` ranks the thirds, if the formulas can, once a group's result has been typed on the sheet.
    """

    def __init__(self, sheet: PanelSheet, season: Season, cup: Cup, tables: Mapping[int, Ranking]) -> None:
        self._sheet, self._season, self.cup, self._tables = sheet, season, cup, tables
        entrants = cup.competition.format.qualifiers or cup.competition.seeds
        self._keys = {each: at for at, each in enumerate(entrants)}
        self._pairs = [tie.slots for round_ in cup.rounds for tie in round_.ties]
        self.groups = [t for t in tables.values() if t.league.competition.format.parent == cup.competition.id]
        self.panel = sheet.working(f"qualifiers-{cup.competition.id}", _HEADERS, len(self._keys))
        self.known = qualified(cup.competition, season.leagues, cup.best, self._pairs)
        teams = season.facts.teams
        self.known |= {
            each: teams[each.number]
            for each in entrants
            if each.source is Source.TEAM and each.number in teams
        }
        self.seeds = {
            self.known[each].id: at for at, each in enumerate(cup.competition.seeds, 1) if each in self.known
        }
        self.best_slots = [each for each in entrants if each.source is Source.BEST]
        self.best: Panel | None = None

    def __contains__(self, each: Slot) -> bool:
        """Whether the slot is filled from a table."""
        return each in self._keys and each.source is not Source.TEAM

    def seed(self, team: Expr) -> Expr:
        """From 1, or 0 for no team."""
        return F.IF(team > 0, F.IFERROR(F.MATCH(team, self.panel.cells("Team"), 0), 0), 0)

    @property
    def is_settled(self) -> Expr:
        """Whether the groups are as cardsheet last read them."""
        return _all(self.groups, "Settled")

    @property
    def best_are_known(self) -> Expr:
        return self.panel.cell(self._keys[self.best_slots[0]], "Team", elsewhere=True) > 0

    def is_through(self, team: Expr) -> Expr:
        return F.COUNTIF(self.panel.cells("Team", elsewhere=True), team) > 0

    def cell(self, each: Slot, header: str) -> Expr:
        return self.panel.cell(self._keys[each], header)

    def wait(self, each: Slot) -> Message | None:
        feeding = self._feeding(each)
        stuck = each not in self.known and feeding and all(table.league.complete for table in feeding)
        return Message.LOTS_DUE if stuck else None

    def write(self, matches: Ledger, names: TeamNames, lots: Lots) -> None:
        best = self._best_placed(matches, names, lots)
        own, teams, waits = self.panel.own, {}, {}
        records: list[dict[str, Value]] = []
        for each, key in self._keys.items():
            team, wait = self.known[each].id if each in self.known else 0, self.wait(each)
            records.append(dict(zip(_HEADERS, (team, wait.code if wait else 0) * 2, strict=True)))
            if feeding := self._feeding(each):
                settled = _all(feeding, "Settled")
                live = feeding[0].team_in(each.number) if each.source is Source.PLACE else best.get(each, 0)
                doubt = total(F.SUM(table.cells("Doubt")) for table in feeding) > 0
                stuck = F.AND(own("Team").eq(0), _all(feeding, "Complete"))
                why = F.IF(stuck, F.IF(doubt, Message.TIE_BREAK.code, Message.LOTS_DUE.code), 0)
                teams[key], waits[key] = (
                    F.IF(settled, own("Last team"), live),
                    F.IF(settled, own("Last wait"), why),
                )
        self.panel.show_records(records, {}, self._sheet.signatures, {"Team": teams, "Wait": waits})

    def _feeding(self, each: Slot) -> list[Ranking]:
        if each.source is Source.BEST:
            return self.groups
        return [self._tables[each.of]] if each.source is Source.PLACE and each.of in self._tables else []

    def _best_placed(self, matches: Ledger, names: TeamNames, lots: Lots) -> dict[Slot, Expr]:
        """The live team for each slot of the best thirds. Any that is left out waits for cardsheet."""
        wanted, facing = self.best_slots, facing_the_best(self._pairs, self._keys)
        format = self.cup.competition.format
        groups = [group for group in self.groups if wanted and _size(group) >= wanted[0].of]
        meet_each_other = any(host.source is Source.BEST for host, _ in facing)
        if not wanted or len(groups) < len(wanted) or (meet_each_other and not format.thirds):
            return {}
        self.best = panel = self._sheet.working(f"best-{self.cup.competition.id}", _BEST, len(groups))
        own, ready = panel.own, F.COUNTIF(panel.cells("Team"), ">0").eq(len(groups))
        drawn = lots.drawn_by(names.name(own("Team")), self.cup.competition, implied=False)
        shared = {
            "Rank": ahead(panel, ["Pts", *(MEASURES[each.measure] for each in format.thirds_by)]),
            "Lot": F.IF(level(panel, "Rank") > 1, drawn, 0),
            "Place": after_lots(panel),
            "Line": line(panel, "Group"),
        }
        special: dict[str, dict[int, Expr]] = defaultdict(dict)
        records: list[dict[str, Value]] = []
        for at, group in enumerate(groups):
            special["Team"][at] = F.IF(self.is_settled, "", group.team_in(wanted[0].of))
            for header, figure in self._figures(matches, group, own("Team"), min(map(_size, groups))).items():
                special[header][at] = F.IF(ready, figure, "")
            records.append({"Group": group.league.competition.id, "Name": group.league.competition.name})
            if format.thirds:
                number = [self.groups.index(group)]
                records[-1] |= {"Letter": spelled(number), "Worth": set_number(number)}
        if format.thirds:
            teams, hosts = self._by_table(panel, ready, special), []
        else:
            teams, hosts = self._by_rank(panel, ready, special, facing), [host for host, _ in facing]
        formulas = {header: F.IF(ready, formula, "") for header, formula in shared.items()}
        panel.show_records(records, formulas, self._sheet.signatures, special)
        clear_cut = F.COUNTIF(panel.cells("Place"), f"<{len(wanted)}").eq(len(wanted))
        decided = F.AND(ready, clear_cut, *(self.cell(host, "Team") > 0 for host in hosts if host in self))
        return {each: F.IF(decided, team, 0) for each, team in teams.items()}

    def _by_table(self, best: Panel, ready: Expr, special: dict[str, dict[int, Expr]]) -> dict[Slot, Expr]:
        """The set of groups that go through picks a row of the table, which has a letter for each slot."""
        table = self.cup.competition.format.thirds
        rows = self._sheet.working(f"thirds-{self.cup.competition.id}", ("Set", "Order"), len(table))
        rows.show([(set_number(groups_in(row)), row) for row in table], {}, self._sheet.signatures)
        through = F.SUMIFS(best.cells("Worth"), best.cells("Line"), f"<={len(self.best_slots)}")
        special["Order"][0] = F.IF(ready, look_up(through, rows.cells("Set"), rows.cells("Order")), "")
        letters = {each: F.MID(best.cell(0, "Order"), each.number, 1) for each in self.best_slots}
        return {each: look_up(its, best.cells("Letter"), best.cells("Team")) for each, its in letters.items()}

    def _by_rank(
        self,
        best: Panel,
        ready: Expr,
        special: dict[str, dict[int, Expr]],
        facing: Sequence[tuple[Slot, Slot]],
    ) -> dict[Slot, Expr]:
        """The order is a text of group ids, which each tie in turn amends to keep group-mates apart."""
        ranked = [each for _, each in facing]
        seeded = (_text(look_up(each.number, best.cells("Line"), best.cells("Group"))) for each in ranked)
        special["Seeded"][0], order = F.IF(ready, join("", *seeded), ""), best.cell(0, "Seeded")
        for at in range(len(facing)):
            special["Order"][at] = _kept_apart(order, at, [host.of for host, _ in facing])
            order = best.cell(at, "Order")
        teams = {
            each: look_up(each.number, best.cells("Line"), best.cells("Team")) for each in self.best_slots
        }
        for at, each in enumerate(ranked):
            teams[each] = look_up(_piece(order, at) * 1, best.cells("Group"), best.cells("Team"))
        return teams

    def _figures(self, matches: Ledger, group: Ranking, team: Expr, smallest: int) -> dict[str, Expr]:
        """A team's figures, less its results against any team below the last place of the smallest group."""
        ours = team + slot(group.league.competition.id, 0)
        figures = {header: look_up(ours, group.cells("Slot"), group.cells(header)) for header in _FIGURES}
        win, draw, _ = group.league.competition.rules.scoring
        home, away, outcome = map(matches.entire, (*col.SLOTS, col.OUTCOME))
        for extra in range(smallest + 1, _size(group) + 1):
            theirs = look_up(extra, group.cells("Line"), group.cells("Slot"))
            hosting, visiting = (home, ours, away, theirs), (home, theirs, away, ours)
            wins, draws = (
                F.COUNTIFS(*hosting, outcome, n) + F.COUNTIFS(*visiting, outcome, -n) for n in (1, 0)
            )
            here, there = (
                totals_of(F.SUMIFS(matches.entire(col.COUNTED), *pair)) for pair in (hosting, visiting)
            )
            scored, conceded = here[0] + there[1], here[1] + there[0]
            against = {"Pts": wins * win + draws * draw, "GD": scored - conceded, "GF": scored, "W": wins}
            figures = {header: figure - against[header] for header, figure in figures.items()}
        return figures


def _size(group: Ranking) -> int:
    return sum(not each.withdrawn for each in group.lines)


def _all(tables: Sequence[Ranking], state: str) -> Expr:
    return total(table.state(state) for table in tables).eq(len(tables))


def _text(group: Expr) -> Expr:
    return F.RIGHT(group + 10**_DIGITS, _DIGITS)


def _piece(order: Expr, at: int) -> Expr:
    return F.MID(order, at * _DIGITS + 1, _DIGITS)


def _kept_apart(order: Expr, at: int, hosts: Sequence[int]) -> Expr:
    """One step of `bracket.keep_apart`: if tie `at` is within a group, swap with the nearest that will do."""
    own_group = f"{hosts[at]:0{_DIGITS}}"

    def swapped(other: int) -> Expr:
        given = F.REPLACE(order, at * _DIGITS + 1, _DIGITS, _piece(order, other))
        return F.REPLACE(given, other * _DIGITS + 1, _DIGITS, own_group)

    # A group has one team in the order, so the nearest tie that another group hosts will always do.
    nearest = sorted(range(len(hosts)), key=lambda other: abs(other - at))
    other = next((other for other in nearest if hosts[other] != hosts[at]), None)
    return order if other is None else F.IF(_piece(order, at).eq(own_group), swapped(other), order)
