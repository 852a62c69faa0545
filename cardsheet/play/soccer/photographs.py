"""A photograph and the table: which matches its rows are for, and saving them once they are checked."""

from __future__ import annotations

from collections.abc import Sequence

from cardsheet.photo.model import PhotoReading
from cardsheet.play.revisions import Entry, Verb, number_in
from cardsheet.play.soccer.checking import PhotoCheck
from cardsheet.play.soccer.rows import target
from cardsheet.play.soccer.table import SoccerTable
from cardsheet.season.entry import nothing_to_play


def check_photograph(
    table: SoccerTable, name: str, shown: Sequence[str], reading: PhotoReading
) -> PhotoCheck:
    """Its rows, each beside one of the matches that were `shown`, or with none, that are on offer now."""
    seat = table.seats.named(name)
    shown = shown or list(map(target, table.seats.on_offer(seat)))
    fixtures = {each: fixture for each in shown if (fixture := table.season.fixture(number_in(each)))}
    if not fixtures:
        raise nothing_to_play(table.season)
    own = {number: row.match.game for number, row in table.rows.begun().items() if number in seat.rows}
    level = {number: game.cards for number, game in own.items() if game.extra_time}
    saved = [kept.entry for kept in seat.last.finished] if seat.last else []
    check = PhotoCheck(list(fixtures.values()), level, saved)
    check.add(reading, seat.active)
    for each, fixture in fixtures.items():
        if not (table.rows.needs_cards(fixture.number) and target(fixture) == each):
            check.give_up(fixture, table.rows.why_gone(each))
    return check


async def save_photograph(table: SoccerTable, name: str, check: PhotoCheck) -> bool:
    """False if a match has been played meanwhile, so that the rows have to be looked at again."""
    await table.session.save_finished()
    if check.follow(table.season):
        return False
    entry = Entry(Verb.TYPE, seat=name, author=f"{name}'s camera", seen=check.revision)
    await table.save_rows(entry, check.entries(), [row.fixture.number for row in check.rows if row.fixture])
    return True
