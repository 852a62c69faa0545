"""The workings of a live league table: each team's totals, and its rank.

While a table's matches are as cardsheet last read them it is `Settled`, and shows the stored order. After
that the formulas rank it themselves, and raise `Doubt` wherever a tie-break is beyond them.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from cardsheet.competition.tiebreak import Criterion, Tiebreak
from cardsheet.season import views
from cardsheet.season.facts import Closing
from cardsheet.season.model import League, State
from cardsheet.season.stages.doubts import doubt_about
from cardsheet.season.stages.leagues import section_numbers
from cardsheet.sheets.layout.formula import Expr, F, Term, cases, flag, how_many, join, look_up
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.panels import Panel, PanelSheet
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.workings.codes import TEAMS_A_TABLE, slot
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.sheets.workings.ordering import GoalRanges, Lots, after_lots, ahead, level, line, outcomes
from cardsheet.xlsx.edits import Value

_STORED = ("Slot", "Adjusted", "In", "Sanctions", "Last P", "Last line", "Last pos", "Last form", "Last note")
_TOTALS = (*views.TOTALS, "Away GF", "Away W", "Defence")
_PASSES = ("Mini", "Again")
"""The head-to-head mini-league, and the one that `h2h-again` holds among those still level."""
_MINI = ("Pts", "GF", "GD", "Away GF", "above")
_RANKS = ("Above", *(f"{name} {part}" for name in _PASSES for part in _MINI), "Rank", "Lot", "Place", "Doubt")
_HEADERS = (*_STORED, "Team", *_TOTALS, *_RANKS, "Line", "Pos", "Later", "Form", "Note")
_PROGRESS = ("Due", "Last complete", "Settled", "Played", "Complete", "Champion")
MEASURES = {
    "points": "Pts",
    "difference": "GD",
    "goals": "GF",
    "wins": "W",
    "away_goals": "Away GF",
    "away_wins": "Away W",
    "defence": "Defence",
}


class _Stages(NamedTuple):
    """A tie-break as the formulas take it: overall figures, head-to-head, and overall figures again."""

    before: Tiebreak
    head_to_head: Tiebreak
    after: Tiebreak
    passes: int
    whole: bool

    @classmethod
    def of(cls, criteria: Tiebreak) -> _Stages:
        before = tuple(takewhile(lambda each: not each.is_head_to_head, criteria))
        run = tuple(takewhile(lambda each: each.is_head_to_head, criteria[len(before) :]))
        after = tuple(takewhile(lambda each: not each.is_head_to_head, criteria[len(before + run) :]))
        measured = tuple(each for each in run if each is not Criterion.H2H_AGAIN)
        passes = 0 if not measured else 1 if measured == run else 2
        return cls(before, measured, after, passes, before + run + after == criteria)


class Ranking:
    """One league's panel, with a row for each team in the order of their ids, and its row of `progress`."""

    def __init__(self, sheet: PanelSheet, league: League, progress: Panel, at: int) -> None:
        self.league, self._progress, self._at = league, progress, at
        self.lines = sorted(league.standings, key=lambda line: line.team.id)
        self.keys = {line.team.id: key for key, line in enumerate(self.lines)}
        self.panel = sheet.working(f"table-{league.competition.id}", _HEADERS, len(self.lines))
        self.due = sum(fixture.state is not State.VOID for fixture in league.fixtures)
        self.played = sum(line.record.played for line in self.lines) // 2
        self._stages = _Stages.of(league.competition.rules.tiebreak)

    def state(self, header: str) -> Expr:
        """One of its figures in the `progress` panel."""
        return self._progress.cell(self._at, header, elsewhere=True)

    def cells(self, header: str) -> Expr:
        return self.panel.cells(header, elsewhere=True)

    def team_in(self, place: int) -> Expr:
        """The id of the one team that finished there, or 0."""
        decided = F.AND(self.state("Complete").eq(1), F.COUNTIF(self.cells("Pos"), place).eq(1))
        return F.IF(decided, look_up(place, self.cells("Pos"), self.cells("Slot")) % TEAMS_A_TABLE, 0)

    def standings_so_far(self) -> list[dict[int, Expr]]:
        """For each head-to-head pass, the cell by team id that is equal for teams which it is to separate."""
        return [
            {team: self.panel.cell(key, header, elsewhere=True) for team, key in self.keys.items()}
            for header in ("Above", "Mini above")[: self._stages.passes]
        ]

    def progress(self, matches: Ledger, lots: Lots) -> tuple[dict[str, Value], dict[str, Expr]]:
        league, key, own = self.league, self.league.competition.id, self._progress.own
        slots = matches.entire(col.SLOTS[0])
        edited = F.COUNTIFS(
            slots, f">{slot(key, 0)}", slots, f"<{slot(key + 1, 0)}", matches.entire(col.CHANGED), ">0"
        )
        recounted = how_many(self.cells("P").ne(self.cells("Last P")))
        values: dict[str, Value] = {
            "Due": self.due,
            "Last complete": int(league.complete),
            "Settled": 1,
            "Played": self.played,
            "Complete": int(league.complete),
            "Champion": league.champion.id if league.champion else 0,
        }
        is_whole = doubt_about(league.competition, league.fixtures, league.departed) is None
        is_over = flag(own("Played").eq(own("Due"))) if is_whole else 0
        return values, {
            "Settled": flag((edited + recounted + lots.edited).eq(0)),
            "Played": F.SUM(self.cells("P")) / 2,
            "Complete": F.IF(own("Settled").eq(1), own("Last complete"), is_over),
            "Champion": self.team_in(1),
        }

    def write(self, sheet: PanelSheet, matches: Ledger, names: TeamNames, lots: Lots) -> None:
        places = {line.team.id: at for at, line in enumerate(self.league.standings, 1)}
        sections = section_numbers(self.league.competition)
        rows: list[tuple[Value, ...]] = []
        for each in self.lines:
            at, form, record = places[each.team.id], views.form(each.record), each.record
            adjusted = sum(decision.amount for decision in each.adjustments)
            team = slot(self.league.competition.id, each.team.id)
            stored = team, adjusted, -at if each.withdrawn else -sections.get(each.team.id, 0), each.sanctions
            last = record.played, at, each.position, form, each.note
            totals = *views.totals(record), record.away_goals, record.away_wins, record.defence
            shown = at, each.position, 0, form, each.note
            rows.append((*stored, *last, each.team.name, *totals, *[0] * len(_RANKS), *shown))
        settled = self.state("Settled").eq(1)
        formulas = {"Team": names.name(self.panel.own("Slot") % TEAMS_A_TABLE), **self._totals(matches)}
        formulas |= {header: F.IF(settled, 0, live) for header, live in self._ranks(matches, lots).items()}
        formulas |= {header: F.IF(settled, *choice) for header, choice in self._shown(matches).items()}
        self.panel.show(rows, formulas, sheet.signatures)

    def _totals(self, matches: Ledger) -> dict[str, Expr]:
        own, (win, draw, _) = self.panel.own, self.league.competition.rules.scoring
        goals = GoalRanges.of(matches, own("Slot"))
        results = {header: outcomes(matches, own("Slot"), 1 - at) for at, header in enumerate("WDL")}
        if any(fixture.result and fixture.result.both_lose for fixture in self.league.fixtures):
            for side in map(matches.entire, col.SLOTS):
                results["L"] += F.COUNTIFS(side, own("Slot"), matches.entire(col.OUTCOME), col.BOTH_LOSE)
        return {
            "P": own("W") + own("D") + own("L"),
            **results,
            "GF": goals.scored,
            "GA": goals.conceded,
            "GD": own("GF") - own("GA"),
            "Pts": own("W") * win + own("D") * draw + own("Adjusted"),
            "Away GF": goals.scored_away,
            "Away W": F.COUNTIFS(matches.entire(col.SLOTS[1]), own("Slot"), matches.entire(col.OUTCOME), -1),
            "Defence": 0 - own("GA"),
        }

    def _ranks(self, matches: Ledger, lots: Lots) -> dict[str, Expr]:
        panel, stages = self.panel, self._stages
        merit: str | tuple[Expr, Expr] = "Pts"
        if self.league.competition.closed is Closing.POINTS_PER_GAME:
            merit = (
                _per_game(panel.cells("Pts"), panel.cells("P")),
                _per_game(panel.own("Pts"), panel.own("P")),
            )
        ranks = {"Above": ahead(panel, ["In", merit, *(MEASURES[each.measure] for each in stages.before)])}
        so_far = "Above"
        for name, among in zip(_PASSES[: stages.passes], col.AMONG, strict=False):
            alone = level(panel, so_far).eq(1)
            figures = self._mini_league(matches, matches.entire(among))
            measures = [MEASURES[each.measure] for each in stages.head_to_head]
            ranks |= {f"{name} {measure}": F.IF(alone, 0, figures[measure]) for measure in measures}
            ranks[f"{name} above"] = ahead(panel, [f"{name} {measure}" for measure in measures], so_far)
            so_far = f"{name} above"
        tied = level(panel, "Rank") > 1
        ranks["Rank"] = ahead(panel, [MEASURES[each.measure] for each in stages.after], so_far)
        ranks["Lot"] = F.IF(tied, lots.drawn_by(panel.own("Team"), self.league.competition, implied=True), 0)
        ranks["Place"] = after_lots(panel)
        doubts = [] if stages.whole else [tied]
        if stages.passes > 1:  # the second pass split a level and left a smaller one, which needs a third
            doubts.append(F.AND(level(panel, so_far) > 1, level(panel, so_far) < level(panel, "Mini above")))
        return ranks | ({"Doubt": flag(F.OR(*doubts))} if doubts else {})

    def _mini_league(self, matches: Ledger, among: Expr) -> dict[str, Expr]:
        team, (win, draw, _) = self.panel.own("Slot"), self.league.competition.rules.scoring
        goals = GoalRanges.of(matches, team, among, 1)
        return {
            "Pts": outcomes(matches, team, 1, among, 1) * win + outcomes(matches, team, 0, among, 1) * draw,
            "GF": goals.scored,
            "GD": goals.scored - goals.conceded,
            "Away GF": goals.scored_away,
        }

    def _shown(self, matches: Ledger) -> dict[str, tuple[Term, Term]]:
        """Each column's stored value, and its live one."""
        own, marks = self.panel.own, matches.entire(*col.MARKS)
        recent = (
            F.IF(
                own("P") < back, "", F.MID("LDW", F.LARGE(marks, own("Later") + back) % col.MARKS_A_MATCH, 1)
            )
            for back in range(views.FORM_LENGTH, 0, -1)
        )
        return {
            "Line": (own("Last line"), line(self.panel, "Slot")),
            "Pos": (own("Last pos"), cases((own("Doubt").eq(1), "?"), otherwise=own("Place") + 1)),
            "Later": (0, F.COUNTIF(marks, join(">=", (own("Slot") + 1) * col.MARKS_A_SLOT))),
            "Form": (join(own("Last form"), ""), join(*recent)),
            "Note": (join(own("Last note"), ""), join(own("Sanctions"), "")),
        }


def _per_game(points: Expr, played: Expr) -> Expr:
    """0 for a team that has not played. It has no IF, which would not work on a whole column."""
    return points * (played > 0) / (played + played.eq(0))


class Rankings:
    """Every league's `Ranking`, by its id."""

    def __init__(self, sheet: PanelSheet, leagues: Mapping[int, League]) -> None:
        listed = {key: league for key, league in leagues.items() if league.standings}
        self._sheet = sheet
        self.progress = sheet.working("progress", _PROGRESS, len(listed))
        self.tables = {
            key: Ranking(sheet, league, self.progress, at) for at, (key, league) in enumerate(listed.items())
        }

    def write(self, matches: Ledger, names: TeamNames, lots: Lots) -> None:
        rows = [ranking.progress(matches, lots) for ranking in self.tables.values()]
        own = {header: {at: row[1][header] for at, row in enumerate(rows)} for header in _PROGRESS[2:]}
        self.progress.show_records([values for values, _ in rows], {}, self._sheet.signatures, own)
        for ranking in self.tables.values():
            ranking.write(self._sheet, matches, names, lots)
