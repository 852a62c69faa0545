"""The next season of a linked workbook: a copy of the whole file, with the scores cleared."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from msgspec import structs

from cardsheet import names
from cardsheet.actions.linking.linked import Linked
from cardsheet.actions.linking.pairing import Pairing, team_ids
from cardsheet.actions.linking.theirs import SIDES, TheirSheet
from cardsheet.actions.linking.writing import UNDECIDED, blank_cells, put
from cardsheet.actions.saving.new_workbook import check_new, create
from cardsheet.importers.cells import tidy
from cardsheet.importers.fixtures.headings import Field
from cardsheet.season.corrections import settle
from cardsheet.season.facts import Facts, Match
from cardsheet.season.model import Season
from cardsheet.sheets import link as links
from cardsheet.sheets.link import Added, Link
from cardsheet.sheets.parsed import ParsedWorkbook
from cardsheet.sheets.workbook import Workbook
from cardsheet.store import disk, places
from cardsheet.words import listed
from cardsheet.xlsx.edits import Edit
from cardsheet.xlsx.package import Package

_LINK_AGAIN = (
    "so the new workbook has it as it was, and is not linked. Set out the new season there, and link it."
)


def write_next(path: Path, new_path: Path, last: Season, facts: Facts) -> tuple[Season, list[str]]:
    """The new season, and what the user should know of their sheet."""
    check_new(new_path, path.suffix.lower())
    package = Package(disk.read_workbook(path), path.name)
    book = Workbook(package, new_path.name, thorough=True)
    parsed, link = ParsedWorkbook(book), links.read(book.meta)
    book.start_afresh()
    book.history.place = places.place_of(new_path)
    edits: list[Edit] = []
    if link and (sheet := Linked(book, parsed.season, link).sheet):
        facts, edits = _carried_over(book, sheet, last, facts)
    season, notes = settle(facts), list(book.notes)
    create(new_path, package.patched(parsed.plan(season, edits)), book)
    return season, notes


def _carried_over(book: Workbook, sheet: TheirSheet, last: Season, facts: Facts) -> tuple[Facts, list[Edit]]:
    """The facts, with each league in the order of the user's sheet, and the edits that start that afresh.

    A team that comes into a division takes the rows of one that left it.
    """
    link = sheet.link
    pairing = Pairing(last, link, sheet)
    linked = {last.facts.matches[number].competition for number in pairing.rows} & last.leagues.keys()
    successors = _successors(last.facts, facts, linked)
    why = _why_not(sheet, successors)
    if why or successors is None:
        book.notes.append(f'"{link.sheet}" {why}, {_LINK_AGAIN}')
        links.write(book.meta, None)
        book.keep_out_of_sight(False)
        return facts, []
    for number, row in pairing.rows.items():
        put(
            sheet,
            row.origin,
            blank_cells(link) | ({Field.SEASON: Path(book.name).stem} if row.season else {}),
        )
        if number in link.seen and link.seen[number].added:
            put(sheet, row.origin, {Field.DATE: ""})
        if last.facts.matches[number].link and all(isinstance(side, int) for side in pairing.sides(row)):
            put(sheet, row.origin, dict.fromkeys(SIDES, UNDECIDED))
    ids = team_ids(last.facts, link)
    renamed = {
        key: pairing.names.get(successors[team], facts.teams[successors[team]].name)
        for key, team in ids.items()
        if team in successors
    }
    _replace_names(sheet, renamed)
    if successors:
        swaps = listed(
            [f"{facts.teams[new].name} for {last.facts.teams[old].name}" for old, new in successors.items()]
        )
        book.notes.append(f'"{link.sheet}" now has {swaps}. Change any other sheet of yours that names them.')
    slots = {
        number: structs.replace(seen, theirs=(), ours="", added=Added.NOTHING)
        for number, seen in link.seen.items()
        if not all(side in ids for side in seen.sides)
    }
    links.write(book.meta, structs.replace(sheet.link, seen=slots))
    return _in_their_order(last.facts, facts, linked, successors, link), sheet.canvas.edits


def _successors(last: Facts, following: Facts, leagues: set[int]) -> dict[int, int] | None:
    """By id, who takes each leaver's place. None if a league changes size."""
    found: dict[int, int] = {}
    for league in sorted(leagues):
        was, now = (_members(facts, league) for facts in (last, following))
        if len(was) != len(now):
            return None
        found |= dict(zip(sorted(was - now), sorted(now - was), strict=True))
    return found


def _members(facts: Facts, league: int) -> set[int]:
    return {
        team for m in facts.matches.values() if m.competition == league for team in (m.home, m.away) if team
    }


def _why_not(sheet: TheirSheet, successors: Mapping[int, int] | None) -> str:
    if len(sheet.seasons) > 1:
        return "holds several seasons"
    if successors is None:
        return "is for another number of teams"
    if successors and any(sheet.is_formula(row.origin, side) for row in sheet.rows for side in SIDES):
        return "gets its teams from formulas, and some teams change"
    return ""


def _replace_names(sheet: TheirSheet, by_key: Mapping[str, str]) -> None:
    """Wherever one stands alone on that sheet: in a fixture, a grid's heading, or a table beside them."""
    canvas = sheet.canvas
    for number, values in enumerate(list(canvas.rows), 1) if by_key else ():
        for column, value in enumerate(list(values), 1):
            name = by_key.get(names.key(str(tidy(value))))
            if name and number not in canvas.formulas_in(column):
                canvas.put(number, column, name)


def _in_their_order(
    last: Facts, facts: Facts, leagues: set[int], successors: Mapping[int, int], link: Link
) -> Facts:
    """Each linked league has last season's fixtures again, in place of those that were drawn for it."""
    changed: dict[int, Match | None] = {}
    free = max(facts.matches, default=0) + 1
    for league in sorted(leagues):
        old = [match for _, match in sorted(last.matches.items()) if match.competition == league]
        numbers = sorted(number for number, match in facts.matches.items() if match.competition == league)
        numbers += range(free, (free := free + max(0, len(old) - len(numbers))))
        changed |= dict.fromkeys(numbers)
        for number, match in zip(numbers, old, strict=False):
            home, away = (successors.get(team or 0, team) for team in (match.home, match.away))
            seen = link.seen.get(match.number)
            date = seen.date if seen and not seen.added else None
            changed[number] = Match(number, league, match.round, home, away, venue=match.venue, date=date)
    return facts.changed(matches=changed)
