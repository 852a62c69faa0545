"""A sweepstake: the teams shared out by lot, with the strong and the weak spread evenly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from random import Random

from cardsheet.errors import InputError
from cardsheet.season.facts import Competition, Team
from cardsheet.season.model import Season
from cardsheet.words import plural

_UNRANKED = 10**6


def pots(season: Season, competition: Competition | None = None) -> list[list[Team]]:
    """The teams that take part, by tier and then by the pot that they were drawn into a group from."""
    ids = season.family(competition)
    matches = (match for match in season.facts.matches.values() if match.competition in ids)
    playing = {team for match in matches for team in match.entrants}
    teams = [team for key, team in sorted(season.facts.teams.items()) if key in playing]
    groups = sum(season.facts.competitions[key].format.parent is not None for key in ids)
    potted = any(team.pot for team in teams)
    # Without pots of its own, a list was cut into them from the top, with one team for each group.
    pot_of = {team: team.pot if potted or not groups else at // groups + 1 for at, team in enumerate(teams)}

    def rank(team: Team) -> tuple[int, int]:
        return team.tier or _UNRANKED, pot_of[team] or _UNRANKED

    return [list(pot) for _, pot in groupby(sorted(teams, key=rank), rank)]


def share_out(
    in_pots: Sequence[Sequence[Team]],
    people: Sequence[str],
    random: Random,
    *,
    each: int | None = None,
    promised: Mapping[Team, str] | None = None,
) -> dict[Team, str]:
    """Nobody gets two more than another, in all or from one tier. With `each`, the other teams stay unowned.

    Teams that are `promised` already count towards their owners' shares.
    """
    owned = dict(promised or {})
    count = sum(map(len, in_pots))
    if len(people) * (each or 1) > count:
        what = f"{plural(count, 'team')} will not go round {len(people)} people"
        raise InputError(f"{what}, {each} each." if each else f"{what}.", "Share out fewer, or add teams.")
    shuffled = [random.sample(pot, len(pot)) for pot in in_pots]
    pot_of = {team: at for at, pot in enumerate(shuffled) for team in pot}
    hat = [team for pot in shuffled for team in pot if team not in owned]
    held = Counter(owned.values())
    if each:
        wanted = sum(max(0, each - held[person]) for person in people)
        hat = sorted(_spread(hat, pot_of, len(people))[:wanted], key=pot_of.__getitem__)
    of_tier = Counter((person, team.tier) for team, person in owned.items())
    of_pot = Counter((person, pot_of.get(team)) for team, person in owned.items())
    for team in hat:
        waiting = [person for person in people if not each or held[person] < each]
        shares = {p: (of_tier[p, team.tier], held[p], of_pot[p, pot_of[team]]) for p in waiting}
        person = owned[team] = random.choice([p for p in waiting if shares[p] == min(shares.values())])
        held[person] += 1
        of_tier[person, team.tier] += 1
        of_pot[person, pot_of[team]] += 1
    return owned


def _spread(hat: Sequence[Team], pot_of: Mapping[Team, int], people: int) -> list[Team]:
    """One each from the top pot, then one each from the next, and round again. Odd teams come last."""
    turns: list[tuple[int, Team]] = []
    for _, its_teams in groupby(hat, pot_of.__getitem__):
        pot = list(its_teams)
        whole = len(pot) - len(pot) % people
        turns += [(at // people if at < whole else _UNRANKED, team) for at, team in enumerate(pot)]
    return [team for _, team in sorted(turns, key=lambda turn: turn[0])]
