"""Each team's season."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from cardsheet.competition.bracket import THIRD_PLACE
from cardsheet.reports.model import Profile, Profiles, Section
from cardsheet.reports.sections import luck
from cardsheet.season.facts import Team
from cardsheet.season.model import Cup, League, Season
from cardsheet.season.stats.expected import Luck
from cardsheet.season.stats.records import results_by_team
from cardsheet.season.stats.statistics import Played
from cardsheet.words import ordinal, plural


class _Outing(NamedTuple):
    scored: int
    conceded: int
    opponent: str

    def __str__(self) -> str:
        return f"{self.scored}-{self.conceded} v {self.opponent}"


def sections(
    season: Season, played: list[Played], *, every_figure: bool = False, only: Container[Team] | None = None
) -> Iterator[Section]:
    fortunes = luck.against_the_pack(season, played, every_figure=every_figure)
    outings: defaultdict[str, list[_Outing]] = defaultdict(list)
    for fixture, result in played:
        home, away = fixture.names
        outings[home].append(_Outing(result.home, result.away, away))
        outings[away].append(_Outing(result.away, result.home, home))
    results, by_team = results_by_team(played), {line.team: line for line in fortunes}
    profiles = tuple(
        Profile(
            team.name,
            f"{team.owner} · {standing}" if team.owner else standing,
            results[team.name],
            _facts(outings[team.name], by_team.get(team)),
        )
        for team, standing in how_far(season).items()
        if team.name in results and (only is None or team in only)
    )
    note = "Results run from the oldest to the latest."
    if any(result.penalties for _, result in played):
        note += " A tie that went to penalties counts as a draw."
    if profiles:
        yield Section("The teams", (Profiles("", profiles, note),))


def _facts(outings: list[_Outing], fortune: Luck | None) -> tuple[tuple[str, str], ...]:
    best = max(outings, key=lambda outing: (outing.scored - outing.conceded, outing.scored))
    worst = max(outings, key=lambda outing: (outing.conceded - outing.scored, outing.conceded))
    scored, conceded = sum(o.scored for o in outings), sum(o.conceded for o in outings)
    facts = (
        ("Goals", f"{scored:,} for, {conceded:,} against"),
        ("Clean sheets", f"{sum(not outing.conceded for outing in outings):,} in {len(outings):,}"),
        ("Best win", str(best) if best.scored > best.conceded else "None"),
        ("Worst defeat", str(worst) if worst.scored < worst.conceded else "None"),
    )
    return (*facts, ("Luck", f"{luck.COLUMN.show(fortune.luck)} points")) if fortune else facts


def how_far(season: Season) -> dict[Team, str]:
    """How far each team got: by league place, and otherwise by how long it lasted in a cup."""
    only_one = sum(c.format.parent is None for c in season.facts.competitions.values()) == 1
    leagues = [league for league in season.leagues.values() if not league.competition.is_group]
    groups = [league for league in season.leagues.values() if league.competition.is_group]
    runs = [
        (team, run if only_one else f"{cup.competition.name}: {run}")
        for cup in season.cups.values()
        for team, run in _cup_runs(cup)
    ]
    told: defaultdict[Team, list[str]] = defaultdict(list)
    for team, line in (*_places(leagues), *runs, *_places(groups)):
        told[team].append(line)
    return {team: " · ".join(lines) for team, lines in told.items()}


def _places(leagues: Iterable[League]) -> Iterator[tuple[Team, str]]:
    for league in leagues:
        has_begun = any(line.record.played for line in league.standings)
        for line in league.standings:
            place = f"{ordinal(line.position)} in" if has_begun else "In"
            place = "Withdrew from" if line.withdrawn else place
            yield line.team, f"{place} {league.competition.name}, {plural(line.record.points, 'pt')}"


def _cup_runs(cup: Cup) -> Iterator[tuple[Team, str]]:
    """The furthest first."""
    runs: dict[Team, str] = {}
    for round_ in reversed(cup.rounds):  # a team is in a tie before its opponent is known
        for team in filter(None, (side for tie in round_.ties for side in tie.sides)):
            runs.setdefault(team, round_.name)
    for fixture in reversed(cup.fixtures):
        for team in fixture.teams:
            runs.setdefault(team, fixture.round_name.partition(",")[0])
    winner, loser = (cup.final.winner, cup.final.loser) if cup.final else (cup.champion, None)
    placed = [(winner, "Winners"), (loser, "Runners-up")]
    for tie in (round_.ties[0] for round_ in cup.rounds if round_.name == THIRD_PLACE):
        placed += [(tie.winner, "Third"), (tie.loser, "Fourth")]
    honoured = {team: place for team, place in placed if team}
    yield from honoured.items()
    yield from ((team, run) for team, run in runs.items() if team not in honoured)
