"""Taking a file's word for a draw that cardsheet has made or guessed, while nothing in it has been played."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

from msgspec import structs

from cardsheet.actions.importing.merge import round_label
from cardsheet.actions.importing.rules import Sides
from cardsheet.competition.bracket import Source
from cardsheet.errors import InputError
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.season.advance import advance
from cardsheet.season.facts import Competition, DrawMethod, Facts, Team
from cardsheet.season.model import Cup, League, LotsDue, Round, Season
from cardsheet.season.stages.draws import with_draw, with_lots

Pair = tuple[Team, Team]
_MOST_LEVEL = 4
"""Teams whose every order is worth trying."""


def with_ties_drawn(facts: Facts, cup: Cup, pairs: Sequence[Pair]) -> tuple[Facts, Round | None]:
    """With the first round that these pairs would change drawn as they have it, and that round.

    A bracket that is seeded, or that a preset writes out, has no draw to change.
    """
    format = cup.competition.format
    if format.draw is DrawMethod.SEEDED and not format.imported:
        return facts, None
    for round_ in cup.rounds:
        if round_.hat and (order := _order(round_, pairs)):
            return with_draw(facts, cup, round_, order), round_
    return facts, None


def _order(round_: Round, pairs: Sequence[Pair]) -> list[Team]:
    """The round's teams, two by two, once each pair has been swapped together. Empty if nothing changes."""
    hat = round_.hat or {}
    begun = {team for tie in round_.ties for f in tie.fixtures if f.match.is_entered for team in f.teams}
    wanted = [pair for pair in pairs if all(team.id in hat and team not in begun for team in pair)]
    if not round_.drawn:
        return [team for pair in wanted for team in pair] if len(wanted) == len(round_.ties) else []
    before = [team for tie in round_.ties for team in tie.fixtures[0].teams]
    order = list(before)
    for pair in wanted:
        # It is the third that moves, so that the other team keeps its path through the bracket.
        stays, moves = pair[::-1] if hat[pair[0].id].source is Source.BEST else pair
        at, other = order.index(stays), order.index(moves)
        order[at ^ 1], order[other] = moves, order[at ^ 1]
        if not ((link := round_.ties[at // 2].fixtures[0].match.link) and link.neutral):
            order[at // 2 * 2 : at // 2 * 2 + 2] = pair
    return order if order != before else []


def with_lots_to_fit(season: Season, cup: Competition, pairs: Sequence[Pair]) -> tuple[Season, list[LotsDue]]:
    """Level teams that hold up a cup are put in whichever order gives it most of these ties.

    Returns the season, and the lots that were entered. None are, unless they give it more of the ties.
    """
    wanted = set(map(frozenset, pairs))
    feeding = season.family(cup) | {slot.of for slot in cup.format.qualifiers if slot.source is Source.PLACE}

    def next_due(now: Season) -> LotsDue | None:
        return next((due for due in now.lots_due if due.competition.id in feeding), None)

    def fit(now: Season) -> int:
        return sum(frozenset(tie.sides) in wanted for tie in now.cups[cup.id].ties)

    def fit_in_the_end(now: Season) -> int:
        while due := next_due(now):
            now = advance(with_lots(now.facts, due, due.teams))
        return fit(now)

    settled, entered = season, []
    while wanted and (due := next_due(settled)) and len(due.teams) <= _MOST_LEVEL:
        orders = [advance(with_lots(settled.facts, due, order)) for order in permutations(due.teams)]
        settled = max(orders, key=fit_in_the_end)
        entered.append(due)
    return (settled, entered) if fit(settled) > fit(season) else (season, [])


def with_league_phase_drawn(facts: Facts, league: League, rows: Sequence[ListedMatch], sides: Sides) -> Facts:
    """The file's matches take the place of those that were drawn, unless they are among them."""
    ours = {(fixture.home, fixture.away) for fixture in league.fixtures}
    stray = next((row for row in rows if sides(row) not in ours), None)
    if stray is None:
        return facts
    if len(rows) != len(league.fixtures) or any(fixture.match.is_entered for fixture in league.fixtures):
        raise InputError(
            f"{stray.home} v {stray.away} is not in the draw for {league.competition.name}.",
            f"To use the file's draw, import all {len(league.fixtures)} fixtures before any is played.",
            where=stray.where,
        )
    matches = {
        fixture.number: structs.replace(
            fixture.match, home=home.id, away=away.id, round=round_label(row) or fixture.match.round
        )
        for fixture, row in zip(league.fixtures, rows, strict=True)
        for home, away in [sides(row)]
    }
    return facts.changed(matches=matches)
