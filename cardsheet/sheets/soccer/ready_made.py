"""The fixtures that a ready-made workbook shows for what has been typed on its Teams sheet.

Its formulas are made from these functions, and a copy may be played for years before cardsheet sees it, so
what they give for a number of teams is part of the workbook format.

Since format 3 the number of teams is stated, and each has the place in the list that its Id gives.
Before that the names were counted, and a cup was seeded by tier.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec import structs

from cardsheet.competition.schedule import round_robin
from cardsheet.errors import WorkbookError
from cardsheet.season.facts import Competition, Facts, Kind, Match, Team
from cardsheet.season.setup.draft import Draft
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.canvas import text_of, whole_number
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.roster import ID, Roster
from cardsheet.sheets.workbook import READY_MADE, Workbook

FEWEST_TEAMS = 2
HOW_MANY = "Number of teams"
BESIDE_HOW_MANY = 3
"""The cells to the right of that: the number, a remark, and a hidden count of the cards that are typed."""
_FIRST_TO_STATE_IT = 3


def fixtures(competition: Competition, teams: Sequence[Team]) -> dict[int, Match]:
    """A league's follow the order of the list, and a cup is seeded by tier and then by that order."""
    if competition.format.kind is Kind.CUP:
        draft = Draft(Facts(), Random(0))
        draft.cup(competition, teams)
        return dict(draft.finish().matches)
    rounds = enumerate(round_robin([team.id for team in teams], competition.format.legs), 1)
    pairs = [(str(number), pair) for number, pairs in rounds for pair in pairs]
    return {key: Match(key, competition.id, round_, *pair) for key, (round_, pair) in enumerate(pairs, 1)}


def stand_in(place: int) -> str:
    """What a team is called until its name is typed."""
    return f"Team {place}"


def as_typed(
    book: Workbook, competition: Competition, listed: Roster, teams: Sequence[Team], *, is_begun: bool
) -> dict[int, Match]:
    """Every fixture rests on the list, so any doubt about that stops the whole workbook."""
    ledger, room = listed.ledger, whole_number(book.meta.values[READY_MADE]) or 0
    if ledger.problems:
        fault = ledger.problems[0].error
        raise WorkbookError(fault.what, fault.hint, where=fault.where)
    if book.meta.format >= _FIRST_TO_STATE_IT:
        count = _stated(ledger, room, unless_blank=None if is_begun else _filled_places(teams, room))
        by_place = {team.id: structs.replace(team, tier=None) for team in teams}
        teams = [by_place.get(place) or _unnamed(listed, place) for place in range(1, count + 1)]
    elif strays := [key for key in ledger.rows if ledger.value(key, ID) == ""]:
        hint = f"Type up to {room} names, in the rows that are marked out."
        raise WorkbookError("this name has no fixtures.", hint, where=ledger.address(strays[0], "Team"))
    if len(teams) < FEWEST_TEAMS:
        raise WorkbookError(
            "it has no fixtures yet.", "Type the teams' names here.", where=ledger.canvas.name
        )
    return fixtures(competition, teams)


def _unnamed(listed: Roster, place: int) -> Team:
    """A place with no name keeps its fixtures and its results, under the name that the sheets show."""
    if listed.id_of(name := stand_in(place)):
        what = f'place {place} has no name, and another team is called "{name}".'
        raise WorkbookError(what, "Type its name.", where=listed.ledger.canvas.name)
    listed.rename(place, name)
    for row, cell in listed.ledger.lines():
        if whole_number(cell(ID)) == place:
            listed.ledger.rows[place] = row
    return Team(place, name)


def _filled_places(teams: Sequence[Team], room: int) -> int:
    return max((team.id for team in teams if team.id <= room), default=0)


def _stated(ledger: Ledger, room: int, unless_blank: int | None) -> int:
    """The number of teams. Its cells have then done their job, and are rubbed out by the next change."""
    canvas = ledger.canvas
    cells = ((row, at) for row, line in enumerate(canvas.rows, 1) for at, _ in enumerate(line, 1))
    row, at = next((cell for cell in cells if text_of(canvas.value(*cell)) == HOW_MANY), (0, 0))
    typed = text_of(canvas.value(row, at + 1)) if row else ""
    for column in range(at, at + BESIDE_HOW_MANY + 1) if row else ():
        canvas.put(row, column, "", style=styles.PLAIN)
    if not typed and unless_blank is not None:
        return unless_blank
    if not FEWEST_TEAMS <= (count := whole_number(typed) or 0) <= room:
        raise WorkbookError(
            f'the fixtures follow from the cell beside "{HOW_MANY}", and it has no number from 2 to {room}.',
            "Type there the number that you began with.",
            where=canvas.address(row, at + 1) if row else canvas.name,
        )
    return count
