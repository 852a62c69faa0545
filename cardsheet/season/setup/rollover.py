"""The next season: promotion and relegation, the same formats drawn again, and the record of the last."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from statistics import mode
from typing import NamedTuple

from msgspec import structs

from cardsheet.competition.bracket import Pairing, Slot, Source
from cardsheet.errors import InputError
from cardsheet.season import past
from cardsheet.season.facts import Competition, Facts, Format, Kind, RoundPlan, Team
from cardsheet.season.model import League, Season, Zone
from cardsheet.season.setup.draft import Draft
from cardsheet.season.setup.entrants import SAME_TEAMS, Entrants, TeamChanges, cup_entrants
from cardsheet.season.setup.faults import SetupFault
from cardsheet.season.setup.formats import Entrant
from cardsheet.season.setup.tournaments import into_groups
from cardsheet.words import plural


class DivisionMove(NamedTuple):
    team: Team
    origin: Competition
    destination: Competition

    @property
    def promoted(self) -> bool:
        return (self.destination.format.tier or 0) < (self.origin.format.tier or 0)


def moves(season: Season) -> list[DivisionMove]:
    """Who changes division. Each division exchanges with the nearest one before it of a higher tier."""
    divisions = [league for league in season.leagues.values() if league.competition.format.tier]
    found = []
    for at, lower in enumerate(divisions):
        tier = lower.competition.format.tier or 0
        upper = next((d for d in reversed(divisions[:at]) if (d.competition.format.tier or 0) < tier), None)
        if upper is None:
            continue
        rising = [line.team for line in lower.standings[: lower.competition.rules.up]]
        rising += [team for team in season.play_off_winners(lower) if team not in rising]
        falling = [line.team for line in upper.standings[::-1][: upper.competition.rules.down]]
        if len(rising) != len(falling):
            raise InputError(
                f"{len(rising)} would go up from {lower.competition.name}, "
                f"but {len(falling)} would come down from {upper.competition.name}.",
                "Make Up and Down agree on the Competitions sheet.",
            )
        found += [DivisionMove(team, lower.competition, upper.competition) for team in rising]
        found += [DivisionMove(team, upper.competition, lower.competition) for team in falling]
    if len({move.team for move in found}) < len(found):
        raise InputError("a team would go both up and down.", "Lower Up or Down on the Competitions sheet.")
    return found


def moves_made(last: Season, following: Facts) -> list[DivisionMove]:
    """Those of `moves` that happened. A team may have left instead, or been kept up to fill a place."""
    playing = {(match.competition, team) for match in following.matches.values() for team in match.entrants}
    return [move for move in moves(last) if (move.destination.id, move.team.id) in playing]


def reprieved(last: League, following: League) -> list[Team]:
    """The teams that finished in the relegation places and are still there, having no division to go to."""
    staying = {line.team.id for line in following.standings}
    return [line.team for line in last.standings if line.zone is Zone.RELEGATION and line.team.id in staying]


def next_season(season: Season, label: str, random: Random, changes: TeamChanges = SAME_TEAMS) -> Facts:
    """Competitions keep their ids, so that every format still points at the right leagues."""
    _check_finished(season)
    moved, last_facts = moves(season), season.facts
    teams = {**last_facts.teams, **_repotted(season)}
    facts = Facts(
        teams,
        finishes=last_facts.finishes,
        owner_finishes=last_facts.owner_finishes,
        past_seasons=last_facts.past_seasons,
    ).changed(
        teams={m.team.id: structs.replace(teams[m.team.id], tier=m.destination.format.tier) for m in moved}
    )
    facts = past.with_seasons(facts, [past.remembered(season, label)] if season.fixtures else [], latest=True)
    members = {key: [line.team.id for line in league.standings] for key, league in season.leagues.items()}
    for move in moved:
        members[move.origin.id].remove(move.team.id)
        members[move.destination.id].append(move.team.id)
    for key, cup in season.cups.items():
        members |= {key: cup_entrants(season, cup)} | _redrawn_groups(season, key, random)
    entrants = Entrants(season, facts, members)
    entrants.change(changes)
    entrants.reprieve(sorted((m for m in reversed(moved) if not m.promoted), key=lambda m: m.origin.id))
    facts, members = entrants.facts, entrants.members
    draft = Draft(facts, random)
    for key, last in sorted(season.facts.competitions.items()):
        format = structs.replace(
            _next_format(last.format, season.facts, facts, members[key]), seed=random.getrandbits(31)
        )
        _check_places(season, last, len(members[key]))
        competition = draft.store(last.afresh(format))
        if format.kind is Kind.LEAGUE:
            draft.league(competition, [facts.teams[team] for team in members[key]])
        elif format.qualifiers:
            draft.play_off(competition)
        else:
            draft.cup(competition, [facts.teams[team] for team in members[key]])
    return draft.finish()


def _next_format(format: Format, last: Facts, facts: Facts, members: Sequence[int]) -> Format:
    """The same format, for next season's teams."""
    rounds = _rounds_for(format.rounds, members)
    return structs.replace(
        format.with_hosts([host for host in format.hosts if host in facts.teams]),
        rounds=rounds,
        unfinished=format.unfinished and any(plan.ties for plan in rounds),
        enters=_entry_rounds(dict(format.enters), last, [facts.teams[team] for team in members]),
    )


def _rounds_for(rounds: tuple[RoundPlan, ...], members: Sequence[int]) -> tuple[RoundPlan, ...]:
    """Newcomers take the ties of those that left. If their numbers differ, the bracket is seeded instead."""
    slots = [slot for plan in rounds for tie in plan.ties for slot in tie.slots]
    named = [slot.number for slot in slots if slot.source is Source.TEAM]
    if not named or (any(slot.source is Source.PLACE for slot in slots) and set(named) <= set(members)):
        return rounds
    if len(named) != len(members):
        return tuple(structs.replace(plan, ties=()) for plan in rounds)
    left, new = (
        [team for team in named if team not in members],
        [team for team in members if team not in named],
    )
    swaps = {Slot(Source.TEAM, old): Slot(Source.TEAM, team) for old, team in zip(left, new, strict=True)}

    def swapped(tie: Pairing) -> Pairing:
        return Pairing(tie.tie, *(swaps.get(slot, slot) for slot in tie.slots))

    return tuple(structs.replace(plan, ties=tuple(map(swapped, plan.ties))) for plan in rounds)


def _entry_rounds(entered: dict[int, int], last: Facts, teams: Sequence[Team]) -> tuple[tuple[int, int], ...]:
    """A team that is new to its tier enters a cup when most of that tier did."""

    def enters(team: Team) -> int:
        peers = [other.id for other in last.teams.values() if other.tier == team.tier]
        return (
            entered.get(team.id, 1)
            if team.id in peers
            else mode([entered.get(peer, 1) for peer in peers] or [1])
        )

    return tuple((team.id, round_) for team in teams if entered and (round_ := enters(team)) > 1)


def _check_places(season: Season, league: Competition, teams: int) -> None:
    """A league that has lost teams must still fill the places that lead somewhere."""
    if league.id in season.leagues and teams < len(season.leagues[league.id].standings):
        slots = (slot for cup in season.cups.values() for slot in cup.competition.format.qualifiers)
        places = [slot.number for slot in slots if slot.source is Source.PLACE and slot.of == league.id]
        if teams < (needed := max([2, league.rules.up + league.rules.down, *places])):
            what = f"{league.name} would have {plural(teams, 'team')}, and it needs {needed}."
            raise InputError(what, "Add a team, or swap one in.")


def _check_finished(season: Season) -> None:
    if season.doubts:
        raise season.doubts[0]
    if season.lots_due:
        raise InputError(f"{season.lots_due[0]}.", "Draw lots first.", kind=SetupFault.LAST_SEASON_NEEDS_LOTS)
    left = [fixture for fixture in season.fixtures if not fixture.is_over]
    if left:
        raise InputError(
            f"the season is not over: {len(left)} match{'es are' if len(left) > 1 else ' is'} still to play, "
            f"starting with {left[0].label} ({left[0].competition.name}).",
            "Record them, or have them dealt.",
            kind=SetupFault.LAST_SEASON_UNFINISHED,
        )


def _repotted(season: Season) -> dict[int, Team]:
    groups = [league for league in season.leagues.values() if league.competition.format.parent]
    groups = [
        group for group in groups if not group.competition.format.games
    ]  # a league phase keeps its pots
    places = [(line.team, at) for group in groups for at, line in enumerate(group.standings, 1)]
    return {team.id: structs.replace(team, pot=at) for team, at in places}


def _redrawn_groups(season: Season, cup: int, random: Random) -> dict[int, list[int]]:
    """Last time's group places make the pots."""
    groups = [league for league in season.leagues.values() if league.competition.format.parent == cup]
    if not groups:
        return {}
    field = [Entrant(line.team, at) for group in groups for at, line in enumerate(group.standings, 1)]
    drawn = into_groups(field, len(groups), groups[0].competition.format.hosts, random).values()
    return {g.competition.id: [team.id for team in teams] for g, teams in zip(groups, drawn, strict=True)}
