"""The matches that none of us is in, dealt by the virtual pack as the evening reaches them."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from random import Random

from cardsheet.actions.deal import Extent, is_unowned_due, propose_deal, propose_unowned
from cardsheet.actions.pipeline import Outcome, Proposal
from cardsheet.errors import CardsheetError, InputError
from cardsheet.season import owners
from cardsheet.season.facts import Competition
from cardsheet.season.model import Fixture, Season


def was_auto_dealt(fixture: Fixture) -> bool:
    return fixture.match.virtual and not owners.is_owned(fixture)


class AutoDeal:
    """`latest` are the results of its last deal, and `trouble` is why a deal failed.

    It keeps to one seed, so an undone result comes out the same again.
    """

    def __init__(self) -> None:
        self.on = False
        self.latest: list[Fixture] = []
        self.trouble: CardsheetError | None = None
        self.on_deal: Callable[[Outcome], None] = lambda _: None
        self._dealt: set[int] = set()
        self._seed = Random().getrandbits(64)

    def left_to_it(self, season: Season) -> set[int]:
        """The matches that need not be offered to anyone."""
        if not (self.on and owners.everyone(season.facts)):
            return set()
        return {fixture.number for fixture in season.ready() if not owners.is_owned(fixture)}

    def due(
        self, season: Season, competition: Competition | None, spare: Collection[int]
    ) -> Callable[[Season], Proposal] | None:
        """The deal to make now, if there is one. `spare` are the matches that it must leave alone."""
        if not is_unowned_due(season, competition, spare):
            return None
        name = competition.name if competition else None
        return partial(propose_unowned, extent=Extent.MATCH, seed=self._seed, competition=name, spare=spare)

    def remember_deal(self, outcome: Outcome) -> None:
        meant = set(outcome.meant)
        self.latest = [fixture for fixture in outcome.season.played if fixture.number in meant]
        self._dealt |= meant
        self.on_deal(outcome)

    def follow(self, season: Season) -> None:
        """Follow any correction to the latest results, and forget those that were undone."""
        numbers = {fixture.number for fixture in self.latest}
        self.latest = [fixture for fixture in season.played if fixture.number in numbers]

    def was_undone_by(self, undoing: Outcome) -> bool:
        """Whether all that the undo took back were results that this had dealt."""
        undone = [undoing.before.fixture(number) for number in undoing.meant]
        return bool(undone) and all(f and f.number in self._dealt and was_auto_dealt(f) for f in undone)


def propose_round(season: Season, within: Competition | None, first: int, begun: Collection[int]) -> Proposal:
    """Deal what is left of a round, if match `first` is still the next, and none of it has real cards."""
    if [fixture.number for fixture in season.ready(within)[:1]] != [first]:
        raise InputError("play has moved on since this page was shown.", "Reload it.")
    proposal = propose_deal(season, Extent.ROUND, Random().getrandbits(64), within.name if within else None)
    for fixture in map(season.fixture, begun):
        if fixture and fixture.number in proposal.meant:
            raise InputError(f"{fixture.label} is being dealt.", "Finish it, or take its cards back.")
    return proposal
