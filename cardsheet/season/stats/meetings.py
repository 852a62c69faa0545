"""Two teams' matches against each other, and one team's finishes, in every season."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardsheet import names
from cardsheet.season import past
from cardsheet.season.facts import Facts, PastMatch, PastSeason, Team
from cardsheet.season.model import Fixture, Season
from cardsheet.season.views import View
from cardsheet.words import ordinal, plural


class Meeting(NamedTuple):
    """A match of any season. `remark` is what follows its score, and `entry` is its cards if it had any."""

    season: str
    competition: str
    home: str
    away: str
    home_goals: int
    away_goals: int
    remark: str = ""
    entry: str = ""

    @classmethod
    def of(cls, season: PastSeason, match: PastMatch) -> Meeting:
        sides = season.teams[match.home], season.teams[match.away]
        goals, competition = (match.home_goals, match.away_goals), season.competitions[match.competition]
        return cls(season.season, competition, *sides, *goals, match.remark, match.entry)

    @property
    def winner(self) -> str:
        """Empty for a draw, which is what a shoot-out follows."""
        lead = self.home_goals - self.away_goals
        return self.home if lead > 0 else self.away if lead < 0 else ""

    def __str__(self) -> str:
        remark = f" ({self.remark})" if self.remark else ""
        return f"{self.home} {self.home_goals}-{self.away_goals} {self.away}{remark}"


def team_named(facts: Facts, typed: str) -> str:
    """One that plays now, or that once did."""
    once = {names.key(name): name for season in facts.past_seasons.values() for name in season.teams}
    known = once | {names.key(team.name): team.name for team in facts.teams.values()}
    return names.find(typed, [Team(0, name) for name in known.values()]).name


def matches_between(season: Season, label: str, one: str, other: str) -> list[Meeting]:
    """Oldest first. `label` is for the season in play."""
    pair = {names.key(one), names.key(other)}
    ids = {team.id for team in season.facts.teams.values() if names.key(team.name) in pair}
    theirs = (f for f in season.fixtures if f.match.home in ids and f.match.away in ids)
    now = past.packed(Season(season.facts, tuple(theirs), {}, {}, (), ()), label)
    return [meeting for each in (*season.facts.past_seasons.values(), now) for meeting in _among(each, pair)]


def _among(season: PastSeason, pair: set[str]) -> Iterator[Meeting]:
    sides = {at for at, name in enumerate(season.teams) if names.key(name) in pair}
    return (Meeting.of(season, m) for m in season.matches if m.home in sides and m.away in sides)


def tally(found: Sequence[Meeting], one: str, other: str) -> str:
    """`Met 6 times: Leeds won 3, Hull 1, 2 drawn`."""
    if not found:
        return f"{one} and {other} have not met"
    wins = Counter(names.key(meeting.winner) for meeting in found)
    times = {1: "once", 2: "twice"}.get(len(found)) or plural(len(found), "time")
    drawn = f", {wins['']:,} drawn" if wins[""] else ""
    return f"Met {times}: {one} won {wins[names.key(one)]:,}, {other} {wins[names.key(other)]:,}{drawn}"


def in_a_line(season: Season, fixture: Fixture) -> str:
    """What to know of its teams before kick-off. It is empty for their first meeting."""
    home, away = fixture.names
    found = matches_between(season, "", home, away)
    if not found:
        return ""
    return f"Last time: {found[0]}" if len(found) == 1 else tally(found, home, away)


def meetings_view(found: Sequence[Meeting]) -> View:
    rows = [
        (m.season, m.competition, m.home, f"{m.home_goals}-{m.away_goals}", m.away, m.remark) for m in found
    ]
    return View("Meetings", ("Season", "Competition", "Home", "Score", "Away", "Note"), rows)


def seasons_view(facts: Facts, team: str) -> View:
    """How a team finished each earlier season, the latest first. A cup keeps only its finalists."""
    rows: list[tuple[str | int, ...]] = []
    for season in reversed(past.all_remembered(facts)):
        for each in (finish for finish in season.finishes if names.key(finish.team) == names.key(team)):
            if each.is_in_a_table:
                figures = each.won, each.drawn, each.lost, each.points
                rows.append((each.season, each.competition, ordinal(each.position), *figures))
            else:
                place = "Winners" if each.position == 1 else "Runners-up"
                rows.append((each.season, each.competition, place, "", "", "", ""))
    return View("Earlier seasons", ("Season", "Competition", "Finished", "W", "D", "L", "Pts"), rows)
