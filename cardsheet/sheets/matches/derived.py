"""The goals, the Status and the hidden columns of Matches, each formula with its true value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from cardsheet.season.facts import Match
from cardsheet.season.model import Fixture, Season, State
from cardsheet.sheets.layout.canvas import joined
from cardsheet.sheets.layout.formula import Expr, flag
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.matches.formulas import UNCOUNTED, cup_row, league_row, marks
from cardsheet.sheets.matches.remarks import remark
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.codes import NO_SCORE, score_code, slot, summable
from cardsheet.sheets.workings.messages import NEXT
from cardsheet.sheets.workings.sheet import Workings
from cardsheet.sheets.workings.ties.rows import SHOWN
from cardsheet.xlsx.edits import Value

_READ = ("Match", "Competition", "Home", "Away", "Cards", "Venue", "Handicap")
_UNSCORED = ("",) * len(col.STEPS)


def write(
    book: Workbook,
    ledger: Ledger,
    old: Mapping[int, Match],
    season: Season,
    fixtures: Mapping[int, Fixture],
    workings: Workings,
) -> None:
    new = season.facts.matches
    kept: dict[int, Sequence[str]] = {
        key: [header for header, typed in zip(col.GOALS, match.typed, strict=True) if typed]
        for key, match in new.items()
        if match.typed
    }
    kept |= {key: col.GOALS for key in ledger.rows if key < 0 and _has_typed_goals(ledger, key)}
    _write_typed_goals(ledger, old, new)
    turns = _turns(season)
    own = _own_formulas(ledger, workings, turns)
    values = _Values(ledger, season, workings, own, turns)
    keys, rows = {row: key for key, row in ledger.rows.items()}, {}
    for row, cells in ledger.cells_under(*_READ):
        if (key := keys.get(row)) is not None:
            texts = [cell if isinstance(cell, str) else joined(cell) for cell in cells]
            typed = {header: ledger.value(key, header) for header in kept[key]} if key in kept else {}
            rows[key] = values.of(key, fixtures.get(key), texts, typed)
    ledger.fill(
        (*col.STORED, *col.WORKED_OUT), rows, league_row(ledger, workings), book.signatures, kept, own=own
    )
    for key in [key for key, match in old.items() if match.typed]:  # taken in or replaced, not lost
        for header in col.GOALS:
            ledger.restored.pop(ledger.address(key, header), None)
    workings.totals.write(season, ledger, workings.ties, values.following)


def _turns(season: Season) -> dict[int, int]:
    """For each league match that is played out of its numbered order, the number whose turn it takes."""
    listed = [fixture.match.number for fixture in season.fixtures if not fixture.match.link]
    return {number: turn for number, turn in zip(listed, sorted(listed), strict=True) if number != turn}


def _own_formulas(
    ledger: Ledger, workings: Workings, turns: Mapping[int, int]
) -> dict[str, dict[int, Expr | None]]:
    """Formulas that differ only in a number or a cell are built once, with `{}` in its place."""
    own: dict[str, dict[int, Expr | None]] = defaultdict(dict)
    for header, mark in marks(ledger, workings, Expr("{}")).items() if turns else ():
        pieces = mark.text.split("{}")
        own[header] = {number: Expr(str(turn).join(pieces)) for number, turn in turns.items()}
    for ranking in workings.rankings.tables.values():
        for header, standing in zip(col.AMONG, ranking.standings_so_far(), strict=False):
            level = flag(Expr("{}").eq(Expr("{}"))).text
            own[header] |= {
                f.number: Expr(level.format(standing[f.home.id].text, standing[f.away.id].text))
                for f in ranking.league.fixtures
                if f.home and f.away
            }
    for each in workings.ties.matches:
        formulas = cup_row(ledger, workings, each.fixture)
        for header in col.WORKED_OUT:
            own[header][each.fixture.number] = formulas.get(header)
    return own


def _has_typed_goals(ledger: Ledger, key: int) -> bool:
    formulas = ledger.canvas.formula_rows([ledger.column(header) for header in col.GOALS])
    return any(
        ledger.rows[key] not in formulas[ledger.columns[h]] and ledger.value(key, h) != "" for h in col.GOALS
    )


def _write_typed_goals(ledger: Ledger, old: Mapping[int, Match], new: Mapping[int, Match]) -> None:
    """Undoing a replacement brings back the conflict that it settled."""
    for key, match in new.items():
        if match.typed and match.typed != (old[key].typed if key in old else None):
            for header, typed in zip(col.GOALS, match.typed, strict=True):
                if typed:
                    value = int(typed) if typed.isdecimal() and len(typed) < 7 else typed
                    ledger.canvas.put(ledger.rows[key], ledger.column(header), value)


class _Values:
    """Those of `STORED` and `WORKED_OUT`, for a row that is as cardsheet last read it."""

    def __init__(
        self,
        ledger: Ledger,
        season: Season,
        workings: Workings,
        own: Mapping[str, Mapping[int, object]],
        turns: Mapping[int, int],
    ) -> None:
        self._turns = turns
        self._problems, self._rule_sets, self._ties = ledger.notes(), workings.rule_sets, workings.ties.values
        self._among = [own.get(header, {}) for header in col.AMONG]
        ready = (f.number for f in season.fixtures if f.state is State.READY)
        blank = (number for number in ready if ledger.value(number, "Cards") == "")
        dues = [tie["Due"] for tie in self._ties.values() if tie["Due"] != ""]
        league = next((turns.get(key, key) for key in blank if key not in self._ties), col.MARKS_A_SLOT)
        self.following = min([league, *(due for due in dues if isinstance(due, int | float))])

    def of(
        self, key: int, fixture: Fixture | None, texts: Sequence[str], typed: Mapping[str, Value]
    ) -> tuple[Value, ...]:
        number, competition, home_name, away_name, cards, venue, handicap = texts
        result = fixture.result if fixture else None
        home: Value = result.home if result else ""
        away: Value = result.away if result else ""
        code = score_code(result.home, result.away) if result else NO_SCORE
        goals = f"{home}|{away}"
        if typed:
            goals = "|".join(
                joined(typed.get(h, shown)) for h, shown in zip(col.GOALS, (home, away), strict=True)
            )
        seen = (
            f"{number}|{cards}|{venue}|{handicap}",
            f"{number}|{competition}|{home_name}|{away_name}",
            code,
            goals,
        )
        note = self._problems.get(key) or (remark(fixture) if fixture else "")
        if tie := self._ties.get(key):
            status = NEXT if tie["Due"] == self.following else tie["Status"]
            line_up = f"|{'|'.join(joined(tie[header]) for header in SHOWN.values())}|"
            unranked = "", "", "", 0, "", ""  # the Outcome, the marks, the counted goals and `AMONG`
            return *seen, note, 0, 0, 0, home, away, status, 0, *_UNSCORED, 0, code, *unranked, line_up
        slots, counting = _counting(fixture, self._turns.get(key, key), blank=not cards and goals == "|")
        rules = self._rule_sets[fixture.match.competition] if fixture else 0
        status = NEXT if counting[1] == self.following else note
        among = (1 if key in self._among[0] else ""), (1 if key in self._among[1] else "")
        return *seen, note, *slots, rules, home, away, status, 0, *_UNSCORED, 0, code, *counting, *among, ""


def _counting(
    fixture: Fixture | None, turn: int, *, blank: bool
) -> tuple[tuple[int, int], tuple[Value, Value, Value, int]]:
    """The slots; then the Outcome, the marks and the counted goals."""
    key = fixture.match.competition if fixture else 0
    if not (fixture and fixture.home and fixture.away and fixture.match.readable):
        return (-slot(key, 0),) * 2, (f"{UNCOUNTED}{key}", "", "", 0)
    home, away, result = slot(key, fixture.home.id), slot(key, fixture.away.id), fixture.result
    if fixture.state is State.VOID:
        return (-home, -away), ("", "", "", 0)
    if result is None:
        return (home, away), ("", turn, "", 0) if blank else (f"{UNCOUNTED}{key}", "", "", 0)
    order = turn * col.MARKS_A_MATCH + 2
    home_mark, away_mark = home * col.MARKS_A_SLOT + order, away * col.MARKS_A_SLOT + order
    if result.both_lose:
        return (home, away), (col.BOTH_LOSE, home_mark - 1, away_mark - 1, summable(0, 0))
    lead = max(-1, min(result.home - result.away, 1))
    return (home, away), (lead, home_mark + lead, away_mark - lead, summable(result.home, result.away))
