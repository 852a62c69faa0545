"""Lays out new competitions: their fixtures, and one playing order for them all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec import structs

from cardsheet import limits, names
from cardsheet.competition.bracket import Slot, Source, joining_by_round, joining_by_tier, plays_early
from cardsheet.competition.league_phase import draw_league_phase
from cardsheet.competition.schedule import round_robin
from cardsheet.errors import InputError
from cardsheet.season.facts import (
    Competition,
    DrawMethod,
    Facts,
    Format,
    Lineup,
    Match,
    Rules,
    Team,
    next_key,
)
from cardsheet.season.setup.knock_out import PLAY_OFF, PRELIMINARY, matches_for, seeded_rounds
from cardsheet.words import plural


def check_room(teams: int = 0, competitions: int = 0, matches: int = 0) -> None:
    """Refuse totals that are past what one workbook holds."""
    for count, most, noun in (
        (teams, limits.TEAMS_IN_WORKBOOK, "teams"),
        (competitions, limits.COMPETITIONS, "competitions and groups"),
        (matches, limits.MATCHES, "matches"),
    ):
        if count > most:
            raise InputError(
                f"that makes {count:,} {noun}, and a workbook holds {most:,}.",
                "Spread them over two workbooks.",
            )


def check_field(name: str, teams: int) -> None:
    if not 2 <= teams <= limits.TEAMS:
        raise InputError(f"{name} would have {plural(teams, 'team')}.", f"It takes from 2 to {limits.TEAMS}.")


class Draft:
    """Rounds are placed by how far through the season they fall, so divisions and cups run side by side."""

    def __init__(self, facts: Facts, random: Random) -> None:
        self.facts, self.random = facts, random
        self._rounds: list[tuple[float, list[Match]]] = []

    def competition(self, name: str, format: Format, rules: Rules) -> Competition:
        """Add a competition, numbering its name if that is taken."""
        name = names.checked(name, "competition")
        taken = {names.key(other.name) for other in self.facts.competitions.values()}
        free = names.unused(name, taken)
        format = structs.replace(format, seed=self.random.getrandbits(31))
        return self.store(Competition(next_key(self.facts.competitions), free, format, rules))

    def store(self, competition: Competition) -> Competition:
        self.facts = self.facts.changed(competitions={competition.id: competition})
        check_room(competitions=len(self.facts.competitions))
        return competition

    def league(self, competition: Competition, teams: Sequence[Team]) -> None:
        format = competition.format
        check_field(competition.name, len(teams))
        check_room(matches=self._count() + len(teams) * (len(teams) - 1) // 2 * format.legs)
        if format.games and any(team.pot for team in teams):
            teams = _all_in_pots(teams)
            self.facts = self.facts.changed(teams={team.id: team for team in teams})
            pots = [
                [team.id for team in teams if team.pot == pot] for pot in sorted({t.pot or 0 for t in teams})
            ]
            countries = {team.id: team.country.upper() for team in teams if team.country}
            rounds = draw_league_phase(pots, countries, self.random)
        else:
            rounds = round_robin(self.random.sample([team.id for team in teams], len(teams)), format.legs)
            if format.games and len(teams) % 2:
                what = f"{competition.name} would have {len(teams)} teams, and they must pair off."
                raise InputError(what, "Add or drop one more.")
            rounds = rounds[: format.games or None]
        for number, pairs in enumerate(rounds, 1):
            self._rounds.append(
                (number / len(rounds), [_meeting(competition, number, pair) for pair in pairs])
            )

    def listed(self, fixtures: Sequence[tuple[Competition, Team, Team]]) -> None:
        """League or group matches, to be played in just this order."""
        games: Counter[Team] = Counter()
        for at, (competition, home, away) in enumerate(fixtures, 1):
            games[home] = games[away] = max(games[home], games[away]) + 1
            self._rounds.append(
                (at / len(fixtures), [_meeting(competition, games[home], (home.id, away.id))])
            )

    def cup(self, competition: Competition, teams: Sequence[Team]) -> None:
        """Seeds go by the round that they enter, tier, and the order given; a drawn cup's byes go by lot."""
        format, enters = competition.format, dict(competition.format.enters)
        check_field(competition.name, len(teams))
        if not format.draw.is_seeded:
            teams = self.random.sample(teams, len(teams))
        seeds = sorted(teams, key=lambda team: (-enters.get(team.id, 1), team.tier or len(teams) + 99))
        waves = list(Counter(team.tier for team in seeds).values()) if format.late_entry else [len(seeds)]
        starts = [enters.get(team.id, 1) for team in seeds]
        joining = joining_by_round(starts) if enters else joining_by_tier(waves)
        is_early = bool(enters) and plays_early(starts) > 0
        slots = [Slot(Source.TEAM, team.id) for team in seeds]
        rounds = self._knock_out(competition, slots, joining, PRELIMINARY if is_early else "")
        self._rounds += [((at - 0.5) / len(rounds), matches) for at, matches in enumerate(rounds, 1)]

    def play_off(self, competition: Competition) -> None:
        """A cup among the teams that finish in its qualifying places."""
        slots = competition.format.qualifiers
        check_field(competition.name, len(slots))
        joining = joining_by_tier([len(slots)])
        has_play_off = competition.format.draw is DrawMethod.PAIRS and joining[-1] < len(slots)
        self._rounds += enumerate(
            self._knock_out(competition, slots, joining, PLAY_OFF if has_play_off else ""), 2
        )

    def _knock_out(
        self, cup: Competition, seeds: Sequence[Slot], joining: Sequence[int], opening: str
    ) -> list[list[Match]]:
        if cup.format.is_written_out:
            return matches_for(cup, cup.format.rounds)
        if cup.format.draw.is_seeded:
            self.store(structs.replace(cup, seeds=tuple(seeds)))
        return matches_for(cup, seeded_rounds(cup.format, seeds, joining, opening))

    def finish(self) -> Facts:
        check_room(matches=self._count())
        ordered = (
            match for _, matches in sorted(self._rounds, key=lambda timed: timed[0]) for match in matches
        )
        numbered = enumerate(ordered, next_key(self.facts.matches))
        return self.facts.changed(matches={n: structs.replace(match, number=n) for n, match in numbered})

    def _count(self) -> int:
        return len(self.facts.matches) + sum(len(matches) for _, matches in self._rounds)


def _all_in_pots(teams: Sequence[Team]) -> list[Team]:
    """A newcomer goes into the smallest pot."""
    potted = [team for team in teams if team.pot]
    for team in (team for team in teams if not team.pot):
        sizes = Counter(each.pot or 0 for each in potted)
        potted.append(structs.replace(team, pot=min(sizes, key=lambda pot: (sizes[pot], -pot))))
    return potted


def _meeting(league: Competition, round_: int, pair: tuple[int, int]) -> Match:
    lineup = league.format.on_neutral_ground(*pair) if league.format.neutral else Lineup(*pair)
    return Match(0, league.id, str(round_), lineup.home, lineup.away, venue=lineup.venue)
