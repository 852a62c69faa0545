"""How a competition ends other than by its last fixture: closed early, or in a final that has no bracket."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from msgspec import structs

from cardsheet.competition.bracket import Source
from cardsheet.season.facts import Team
from cardsheet.season.model import Cup, Fixture, League, State
from cardsheet.soccer.conditions import Decider

_FINAL = (
    r"(?i)(?:.*[,:|—–] ?|.* - |play-?offs? |grand )?(?:final|finale|finals)(?:,? \(?(?P<leg>.*leg.*|replay))?"
)


def is_a_final(round_name: str) -> bool:
    return re.fullmatch(_FINAL, round_name) is not None


def ended(cup: Cup, leagues: Mapping[int, League]) -> Cup:
    if not cup.final:
        cup = structs.replace(cup, winner=_listed_winner(cup))
    if not cup.competition.closed:
        return cup
    rounds = tuple(
        structs.replace(
            round_,
            hat=None,
            ties=tuple(structs.replace(t, fixtures=tuple(map(_called_off, t.fixtures))) for t in round_.ties),
        )
        for round_ in cup.rounds
    )
    winner = _best_left(cup, leagues) if cup.competition.format.promotes else cup.winner
    return structs.replace(cup, rounds=rounds, fixtures=tuple(map(_called_off, cup.fixtures)), winner=winner)


def _best_left(cup: Cup, leagues: Mapping[int, League]) -> Team | None:
    """Somebody has to go up from a play-off: the best-placed team that has not been knocked out."""
    out = {tie.loser for tie in cup.ties}
    places = [s for s in cup.competition.format.qualifiers if s.source is Source.PLACE and s.of in leagues]
    teams = (leagues[slot.of].in_place(slot.number) for slot in sorted(places, key=lambda slot: slot.number))
    return next((team for team in teams if team is None or team not in out), None)


def final_of(cup: Cup) -> Sequence[Fixture]:
    """The matches of the final, in order. With no bracket, that is the one tie that is called the final."""
    if cup.final:
        return cup.final.fixtures
    named = [fixture for fixture in cup.fixtures if is_a_final(fixture.match.round)]
    if len(named) == 2 and _count_ties(named) == 2:  # some publishers call the third-place match a final too
        named = [fixture for fixture in named if not _has_a_beaten_side(fixture, cup)]
    if _count_ties(named) > 1:
        return ()
    return sorted(named, key=_when)


def _when(fixture: Fixture) -> tuple[str, int]:
    return str(fixture.match.date or ""), fixture.number


def _count_ties(fixtures: Sequence[Fixture]) -> int:
    return len({frozenset(fixture.teams) for fixture in fixtures})


def _has_a_beaten_side(fixture: Fixture, cup: Cup) -> bool:
    """Whether one of its teams lost the tie before, which was a single match."""
    for team in fixture.teams:
        earlier = [other for other in cup.fixtures if team in other.teams and other is not fixture]
        last = max(earlier, key=_when, default=None)
        if last and last.result and sum({*other.teams} == {*last.teams} for other in earlier) == 1:
            lead = last.result.lead(Decider())
            if lead and team == (last.away if lead > 0 else last.home):
                return True
    return False


def _called_off(fixture: Fixture) -> Fixture:
    return structs.replace(fixture, state=State.VOID) if fixture.is_to_play else fixture


def _listed_winner(cup: Cup) -> Team | None:
    """The winner of a final that has no bracket, over however many matches it took."""
    final = final_of(cup)
    if not final or any(fixture.state is not State.PLAYED for fixture in final):
        return None
    *earlier, last = final
    label = re.fullmatch(_FINAL, last.match.round)
    if last.result is None or (label and label["leg"] and not earlier):
        return None
    goals = {last.home: 0, last.away: 0}
    for fixture in earlier:
        if fixture.result:
            goals[fixture.home] += fixture.result.home
            goals[fixture.away] += fixture.result.away
    away_goals = cup.competition.rules.away_goals and len(earlier) == 1
    lead = last.result.lead(Decider((goals[last.home], goals[last.away]), away_goals))
    return last.home if lead > 0 else last.away if lead < 0 else None
