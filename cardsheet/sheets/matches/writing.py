"""The Matches sheet, brought up to date: changed facts, and the names, venues and handicaps that follow."""

from __future__ import annotations

from collections.abc import Mapping
from operator import itemgetter

from cardsheet.season.facts import Match
from cardsheet.season.model import Fixture, Season
from cardsheet.sheets.layout.formula import Expr
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.matches import derived, looks, owners
from cardsheet.sheets.matches.changes import remember_rows
from cardsheet.sheets.matches.line_ups import remember_line_ups
from cardsheet.sheets.workbook import READY_MADE, Workbook
from cardsheet.sheets.workings.owners import Owners
from cardsheet.sheets.workings.sheet import Workings
from cardsheet.sheets.workings.ties.rows import SHOWN
from cardsheet.soccer.conditions import spell_handicap
from cardsheet.xlsx.edits import Value

_SIDES = ("Home", "Away")
_SETTING = ("Venue", "Handicap")


def write(
    book: Workbook,
    old: Mapping[int, Match],
    season: Season,
    workings: Workings,
    decisions: Ledger,
    people: Owners | None,
) -> Ledger:
    ledger, new = book.ledger(col.LEDGER), season.facts.matches
    for header in () if ledger.new else (*_SETTING, *col.STORED, *col.WORKED_OUT):
        ledger.column(header)
    owners.take_on(ledger, people)
    ledger.write(old, new, _cells)
    for key, match in new.items() if READY_MADE in book.meta.values else ():
        ledger.put_value(key, "Round", _cells(match)["Round"])
    fixtures = {fixture.match.number: fixture for fixture in season.fixtures}
    _write_headings(ledger, new, fixtures)
    _write_names(book, ledger, new, fixtures, workings)
    _write_settings(book, ledger, workings)
    ledger.restored.clear()  # a name that was typed has been taken in, not lost
    workings.write_competitions(ledger, decisions)
    derived.write(book, ledger, old, season, fixtures, workings)
    owners.write(book, ledger, fixtures, people, workings.ties)
    looks.fit(book, ledger, old, season)
    remember_line_ups(book, new)
    remember_rows(book, new)
    return ledger


def _cells(match: Match) -> dict[str, Value]:
    setting: dict[str, Value] = {"Venue": match.venue.value, "Handicap": spell_handicap(match.handicap)}
    return {
        "Round": int(match.round) if match.round.isdecimal() and len(match.round) < 7 else match.round,
        "Date": match.date or "",
        "Cards": match.entry,
        **{header: value for header, value in setting.items() if not _follows_the_cup(match, header)},
        "Dealt": col.VIRTUAL if match.virtual else "",
        "Notes": "",
    }


def _follows_the_cup(match: Match, header: str) -> bool:
    """Whether this cell of a cup match is as cardsheet filled it in, rather than typed."""
    field = header.lower()
    return match.link is not None and getattr(match, field) == getattr(match.link.shown, field)


def _is_formula(ledger: Ledger, match: Match, header: str) -> bool:
    if not match.readable:  # what was typed stays for the user to correct
        column = ledger.columns[header]
        return ledger.rows[match.number] in ledger.canvas.formulas_in(column)
    return _follows_the_cup(match, header)


def _write_headings(ledger: Ledger, matches: Mapping[int, Match], fixtures: Mapping[int, Fixture]) -> None:
    headings = itemgetter(ledger.column("Match") - 1, ledger.column("Competition") - 1)
    for key, match in matches.items():
        fixture, row = fixtures.get(key), ledger.rows[key]
        competition = fixture.competition.name if fixture and match.readable else None
        if row in ledger.fresh_rows or headings(ledger.canvas.rows[row - 1]) != (key, competition):
            ledger.put(key, "Match", key)
            if competition:
                ledger.put(key, "Competition", competition)


def _write_names(
    book: Workbook,
    ledger: Ledger,
    matches: Mapping[int, Match],
    fixtures: Mapping[int, Fixture],
    workings: Workings,
) -> None:
    """Formulas, so that they follow Teams and the cups. A name that does not fit stays as it was typed."""
    homes: dict[int, Expr | None] = {}
    aways: dict[int, Expr | None] = {}
    kept: dict[int, list[str]] = {}
    names: dict[int, tuple[Value, ...]] = {}
    teams = workings.names.teams
    for key, match in matches.items():
        fixture = fixtures.get(key)  # there is none if its competition is not known
        names[key] = (
            fixture.names if fixture else tuple(teams[t].name if t else "" for t in (match.home, match.away))
        )
        for header, formulas, team in (("Home", homes, match.home), ("Away", aways, match.away)):
            if fixture and match.link and _is_formula(ledger, match, header):
                formulas[key] = workings.ties.cell(fixture, SHOWN[header])
            elif team is None:
                kept.setdefault(key, []).append(header)
            else:
                formulas[key] = None if match.link else workings.names.of(team)
    for key in (key for key in ledger.rows if key < 0):  # a copied row, whose formulas nothing keeps true
        for header in _SIDES:
            if (name := ledger.value(key, header)) != "":
                ledger.put_value(key, header, name)
    ledger.fill(_SIDES, names, {}, book.signatures, kept, own={"Home": homes, "Away": aways}, part=" names")


def _write_settings(book: Workbook, ledger: Ledger, workings: Workings) -> None:
    own: dict[str, dict[int, Expr | None]] = {header: {} for header in _SETTING}
    rows: dict[int, tuple[Value, ...]] = {}
    for each in workings.ties.matches:
        fixture, values = each.fixture, []
        due = fixture.conditions.venue.value, spell_handicap(fixture.conditions.handicap)
        for header, value in zip(_SETTING, due, strict=True):
            follows = _is_formula(ledger, fixture.match, header)
            own[header][fixture.number] = workings.ties.cell(fixture, SHOWN[header]) if follows else None
            values.append(value if follows else ledger.value(fixture.number, header))
        rows[fixture.number] = tuple(values)
    ledger.fill(_SETTING, rows, {}, book.signatures, own=own, part=col.LINE_UPS)
