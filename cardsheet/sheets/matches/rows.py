"""One row of Matches, read into a match."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Callable
from typing import TypeVar, cast

from msgspec import Struct, structs

from cardsheet.errors import InputError
from cardsheet.season.facts import Link, Match
from cardsheet.sheets.layout.canvas import text_of
from cardsheet.sheets.layout.ledger import STATUS
from cardsheet.sheets.layout.roster import Roster
from cardsheet.sheets.matches.changes import last_seen, played_numbers
from cardsheet.sheets.matches.columns import GOALS, LEDGER, LINE_UPS, VIRTUAL
from cardsheet.sheets.matches.line_ups import LineUps, following, marked_as_typed
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.codes import goals_of
from cardsheet.soccer.conditions import Venue, parse_handicap
from cardsheet.xlsx.edits import Value

T = TypeVar("T")
PLACEHOLDER = re.compile(r"\??|To be drawn|(Winner|Loser) of match \d+|\d+\w\w in .*|Best \d+\w\w no\. \d+")


_FORMULAS = ("Home", "Away", "Venue", "Handicap", *GOALS, STATUS)


class MatchCells(Struct, frozen=True, gc=False):
    number: Value
    competition: Value
    round: Value
    home: Value
    away: Value
    cards: Value
    date: Value
    venue: Value
    handicap: Value
    dealt: Value
    home_goals: Value
    away_goals: Value
    seen: Value
    home_slot: Value
    away_slot: Value
    changed: Value
    score: Value
    line_up: Value


class MatchReader:
    def __init__(self, book: Workbook, teams: Roster, competitions: Roster, line_ups: LineUps) -> None:
        self.ledger = ledger = book.ledger(LEDGER)
        self.teams, self.competitions, self.line_ups = teams, competitions, line_ups
        found = ledger.canvas.formula_rows([ledger.columns[h] for h in _FORMULAS if h in ledger.columns])
        self.formulas = {h: found[ledger.columns[h]] if h in ledger.columns else () for h in _FORMULAS}
        # If a column has been deleted, what it held is still in the hidden record of the row.
        self.lost = not {"Venue", "Handicap"} <= ledger.columns.keys()
        self.seen = last_seen(ledger) if self.lost or teams.handed_on or line_ups.ties else {}
        self.played = played_numbers(book) if line_ups.ties else set()
        self.has_line_up_formulas = ledger.name + LINE_UPS in book.signatures.stored
        self.memo: dict[tuple[str, Value], object] = {}
        self.key = self.at = 0

    def match(self, key: int, row: MatchCells) -> Match:
        self.key, self.at = key, self.ledger.rows[key]
        faults, tie = len(self.ledger.problems), self.line_ups.ties.get(key)
        competition = self.cell("Competition", row.competition, self.competition, 0)
        if tie and competition not in (0, tie.competition):
            error = InputError("a cup tie cannot move to another competition.", "Put its own name back.")
            self.ledger.report(key, "Competition", error)
        if self.lost and (was := self.seen.get(key)):
            row = row if "Venue" in self.ledger.columns else structs.replace(row, venue=was.venue)
            row = row if "Handicap" in self.ledger.columns else structs.replace(row, handicap=was.handicap)
        typed, entry = self.typed_goals(row, in_a_cup=tie is not None), text_of(row.cards)
        if tie and tie.link:
            link, (home, away, venue, handicap) = self.cup_line_up(row, tie.link, bool(entry or any(typed)))
        else:
            link, home, away = None, self.listed_team("Home", row.home), self.listed_team("Away", row.away)
            if home and home == away:
                self.ledger.report(
                    key, "Away", InputError("a team cannot play itself.", "Change one of the names.")
                )
            venue = self.cell("Venue", row.venue, _venue, Venue.HOME)
            handicap = self.cell("Handicap", row.handicap, parse_handicap, 0)
        return Match(
            key,
            tie.competition if tie else competition,
            self.cell("Round", row.round, str, ""),
            home,
            away,
            entry,
            venue,
            handicap,
            row.dealt != "" and text_of(row.dealt).lower() == VIRTUAL,
            _date(row.date) if row.date != "" else None,
            link,
            typed if typed[0] or typed[1] else None,
            len(self.ledger.problems) == faults,
        )

    def typed_goals(self, row: MatchCells, *, in_a_cup: bool) -> tuple[str, str]:
        """What is not ours in the goals cells: a value, or a formula that does not follow the score."""
        ours = [self.at in self.formulas[GOALS[0]], self.at in self.formulas[GOALS[1]]]
        # A program that does not calculate gives 0 for a formula, and that must never become a 0-0.
        if row.score != "" and (row.home_goals or row.away_goals) and not (in_a_cup and self.is_astray()):
            shown = goals_of(int(row.score)) if isinstance(row.score, int | float) else ("", "")
            for side, goals in enumerate((row.home_goals, row.away_goals)):
                ours[side] &= goals == shown[side] or isinstance(goals, str)
        if row.changed or not all(ours):
            self.ledger.suspect_rows.add(self.at)
        return "" if ours[0] else text_of(row.home_goals), "" if ours[1] else text_of(row.away_goals)

    def is_astray(self) -> bool:
        """Whether a sort has parted this row from its hidden cells."""
        return self.key not in self.seen or self.seen[self.key].row != self.at

    def cup_line_up(
        self, row: MatchCells, link: Link, entered: bool
    ) -> tuple[Link, tuple[int | None, int | None, Venue, int]]:
        was = self.seen.get(self.key)
        same_cards = was is None or was.entry == text_of(row.cards)
        link, due = following(link, entered=entered, played=self.key in self.played, same_cards=same_cards)
        home, away = (
            team if self.is_ours(header, value, row) else self.team(header, value, placeholders=True)
            for header, value, team in (("Home", row.home, due.home), ("Away", row.away, due.away))
        )
        venue = handicap = None
        if not self.is_ours("Venue", row.venue, row):
            venue = self.cell("Venue", row.venue, _venue, Venue.HOME)
        if not self.is_ours("Handicap", row.handicap, row):
            handicap = self.cell("Handicap", row.handicap, parse_handicap, 0)
        # A file that was saved as values has lost every formula, and nothing in it was typed.
        if self.has_line_up_formulas and not self.lost and self.at in self.formulas[STATUS]:
            link = marked_as_typed(link, venue, handicap)
        return link, (home, away, venue or due.venue, due.handicap if handicap is None else handicap)

    def is_ours(self, header: str, value: Value, row: MatchCells) -> bool:
        """Whether a cup match's cell has its own formula. One pasted from another row is as good as typed."""
        if self.at not in self.formulas[header]:
            return False
        due = text_of(row.line_up)
        return not due.startswith("|") or self.is_astray() or not value or f"|{text_of(value)}|" in due

    def listed_team(self, header: str, value: Value) -> int | None:
        """A formula may have no value, or one from before its team was renamed."""
        if not self.teams.handed_on and (known := self.memo.get((header, value))):
            return cast(int, known)
        text = text_of(value)
        if self.at in self.formulas[header] and (self.teams.handed_on or not self.teams.id_of(text)):
            home, away = self.line_ups.pairs.get(self.key, (None, None))
            team = home if header == "Home" else away
            named = {self.teams.id_of(text), self.teams.id_of(text, just_typed=True)}
            if team in self.teams.names and (team in named or named == {None}):
                return team
        return self.team(header, value, placeholders=False)

    def cell(self, header: str, value: Value, parse: Callable[[str], T], otherwise: T) -> T:
        """The same few values fill these columns, so each is parsed once."""
        try:
            return self.memo[header, value]  # type: ignore[return-value]
        except KeyError:
            pass
        try:
            parsed = self.memo[header, value] = parse(text_of(value))
        except InputError as error:
            self.ledger.report(self.key, header, error)
            return otherwise
        return parsed

    def team(self, header: str, value: Value, *, placeholders: bool) -> int | None:
        if placeholders and not self.teams.id_of(text_of(value)) and PLACEHOLDER.fullmatch(text_of(value)):
            return None
        if self.teams.handed_on and (
            team := self.teams.id_of(text_of(value), just_typed=self.is_new(header, value))
        ):
            return team
        return self.cell(header, value, self.teams.find, None)

    def is_new(self, header: str, value: Value) -> bool:
        """Whether this name has been typed since cardsheet last wrote the row."""
        was = self.seen.get(self.key)
        before = dict(zip(("Home", "Away"), was.teams, strict=False)) if was else {}
        return text_of(value) != before.get(header)

    def competition(self, text: str) -> int:
        only = list(self.competitions.names)
        return only[0] if not text and len(only) == 1 else self.competitions.find(text)


def _venue(text: str) -> Venue:
    if text.lower() not in ("", *Venue):
        raise InputError(f'"{text}" is not a venue.', "Type home or neutral.")
    return Venue(text.lower() or Venue.HOME)


def _date(value: Value) -> dt.date | None:
    """Dates change no result, so words such as "Boxing Day" are simply left as they are."""
    if isinstance(value, dt.datetime):
        return value.date()
    return value if isinstance(value, dt.date) else None
