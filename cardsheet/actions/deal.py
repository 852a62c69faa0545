"""A virtual pack, for the matches that nobody wants to deal by hand."""

from __future__ import annotations

from collections.abc import Collection
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from random import Random

from msgspec import structs

from cardsheet.actions.pipeline import Outcome, Proposal, change
from cardsheet.actions.record import Entered, described
from cardsheet.season import entry, owners
from cardsheet.season.facts import Competition, Facts
from cardsheet.season.model import Fixture, Season
from cardsheet.season.stages import draws
from cardsheet.soccer.dealer import deal_match
from cardsheet.soccer.entry import Result, result_of
from cardsheet.words import plural


class Extent(StrEnum):
    MATCH = "match"
    ROUND = "round"
    ALL = "all"


def deal_matches(
    path: Path, extent: Extent, *, competition: str | None = None, seed: int | None = None
) -> Outcome:
    seed = Random().getrandbits(64) if seed is None else seed
    return change(path, lambda transaction: propose_deal(transaction.season, extent, seed, competition))


def propose_deal(season: Season, extent: Extent, seed: int, competition: str | None = None) -> Proposal:
    """Each match has a fresh shuffle, from the seed and its own number, however many are dealt at a time."""
    within = entry.competition_named(season, competition)
    run = entry.Run(season, within)
    first: Entered | None = None
    while True:
        for fixture in run:
            if first and not _within(extent, first[0], fixture):
                break
            result = _dealt(fixture, seed)
            run.enter(fixture, result, virtual=True)
            first = first or (fixture, result)
        if extent is not Extent.ALL or (facts := _unblocked(run.season, within, seed)) is None:
            break
        run.move_on(facts)
    if first is None and run.season is season:
        raise entry.nothing_to_play(season, within)
    what = described(*first) if first and len(run.entered) == 1 else _counted(run)
    return Proposal(run.facts, what, run.entered)


def deal_unowned(
    path: Path, extent: Extent = Extent.MATCH, *, competition: str | None = None, seed: int | None = None
) -> Outcome:
    seed = Random().getrandbits(64) if seed is None else seed
    return change(path, lambda transaction: propose_unowned(transaction.season, extent, seed, competition))


def propose_unowned(
    season: Season, extent: Extent, seed: int, competition: str | None = None, spare: Collection[int] = ()
) -> Proposal:
    """Deal the matches of unowned teams: up to an owner's next match, the next round's, or all of them.

    Lots and draws are made too, unless an owned team is in them. Matches in `spare` are passed over.
    """
    owners.check_any(season.facts)
    within = entry.competition_named(season, competition)
    run = entry.Run(season, within)
    while True:
        if batch := _unowned_next(run.season, within, extent, spare):
            for fixture in batch:
                run.enter(fixture, _dealt(fixture, seed), virtual=True)
            run.move_on(run.facts)
        elif facts := _unblocked(run.season, within, seed, spare_owned=True):
            run.move_on(facts)
        else:
            break
        if extent is Extent.ROUND:
            break
    if run.season is not season:
        return Proposal(run.season.facts, _counted(run), run.entered)
    if not season.ready(within):
        raise entry.nothing_to_play(season, within)
    return Proposal(season.facts, "nothing")


def is_unowned_due(season: Season, competition: Competition | None, spare: Collection[int] = ()) -> bool:
    """Whether the next match is between unowned teams. That is never so if no team has an owner."""
    return bool(owners.everyone(season.facts) and _unowned_next(season, competition, Extent.MATCH, spare))


def _unowned_next(
    season: Season, competition: Competition | None, extent: Extent, spare: Collection[int]
) -> list[Fixture]:
    """As many as can be dealt before the season has to move on."""
    if extent is Extent.MATCH:
        rest = tuple(fixture for fixture in season.fixtures if fixture.number not in spare)
        upcoming = entry.upcoming(structs.replace(season, fixtures=rest), competition)
        return list(takewhile(lambda fixture: not owners.is_owned(fixture), upcoming))
    ready = [fixture for fixture in season.ready(competition) if fixture.number not in spare]
    return [f for f in ready if _within(extent, ready[0], f) and not owners.is_owned(f)]


def _dealt(fixture: Fixture, seed: int) -> Result:
    return result_of(deal_match(fixture.conditions, Random(f"{seed}/{fixture.number}")))


def _counted(run: entry.Run) -> str:
    return plural(len(run.entered), "virtual result") if run.entered else "the draw"


def _within(extent: Extent, first: Fixture, fixture: Fixture) -> bool:
    """Whether a deal that began with `first` takes in this fixture. Groups share their rounds."""
    if extent is not Extent.ROUND:
        return extent is Extent.ALL
    ours, its = first.competition, fixture.competition
    together = its.format.parent == ours.format.parent if ours.format.parent else its.id == ours.id
    return together and fixture.match.round == first.match.round


def _unblocked(
    season: Season, competition: Competition | None, seed: int, *, spare_owned: bool = False
) -> Facts | None:
    """The facts with the next lots or draw made by chance, if one is holding things up."""
    ids = season.family(competition)
    owned = {key for key, team in season.facts.teams.items() if team.owner and spare_owned}
    for due in season.lots_due:
        if due.competition.id in ids and owned.isdisjoint(team.id for team in due.teams):
            random = Random(f"{seed}/lots/{due.competition.id}/{due.position}")
            return draws.with_lots(season.facts, due, random.sample(due.teams, len(due.teams)))
    for key, cup in season.cups.items():
        if (
            key in ids
            and (round_ := cup.draw_due)
            and owned.isdisjoint(round_.hat or ())
            and not any(tie.fixtures[0].misplaced for tie in round_.ties)
        ):
            return draws.with_draw(season.facts, cup, round_, draws.random_order(season.facts, cup, round_))
    return None
