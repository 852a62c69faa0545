"""Every match on a row of its own, under the headings that `import` reads."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from cardsheet.season.facts import Kind
from cardsheet.season.model import Fixture, Season
from cardsheet.season.setup import rule_columns
from cardsheet.season.views import Cell, View
from cardsheet.soccer.conditions import spell_handicap

HEADERS = (
    *("Match", "Competition", "Round", "Date", "Home", "Away", "Cards", "Home goals", "Away goals"),
    *("Half-time home goals", "Half-time away goals", "Extra time", "Home penalties", "Away penalties"),
    *("Awarded", "Venue", "Handicap"),
)
_UNKNOWN = "TBC"
_BLANK = ("", "")


def matches_view(season: Season) -> View:
    """Rules and Decisions are added only for a season whose tables cannot be had from the results alone."""
    known: defaultdict[int, list[Fixture]] = defaultdict(list)
    for fixture in season.fixtures:
        if fixture.home and fixture.away:
            known[fixture.competition.id].append(fixture)
    rules = {fixtures[0].number: told for fixtures in known.values() if (told := _rules(fixtures))}
    extras = {
        name: by_match for name, by_match in (("Rules", rules), ("Decisions", _decisions(season))) if by_match
    }
    rows = [(*_row(f), *(extra.get(f.number, "") for extra in extras.values())) for f in season.fixtures]
    return View("Matches", (*HEADERS, *extras), rows)


def _rules(fixtures: Sequence[Fixture]) -> str:
    competition = fixtures[0].competition
    kind, rounds = competition.format.kind, {fixture.match.round for fixture in fixtures}
    plain = "Final" in rounds if kind is Kind.CUP else all(map(str.isdecimal, rounds))
    assumed = rule_columns.assumed_rules(kind, len({name for fixture in fixtures for name in fixture.names}))
    told = rule_columns.spell_rules(competition.rules, assumed, None if plain else kind)
    return f"{told}; closed={competition.closed}".lstrip("; ") if competition.closed else told


def _decisions(season: Season) -> dict[int, str]:
    """Each stands on its team's first match in the league."""
    told: defaultdict[int, list[str]] = defaultdict(list)
    for decision in season.facts.decisions.values():
        league, team = season.leagues.get(decision.competition), season.facts.teams.get(decision.team)
        if first := league and next((f for f in league.fixtures if team in f.teams), None):
            told[first.number].append(rule_columns.spell_decision(decision, first.away == team))
    return {number: "; ".join(lines) for number, lines in told.items()}


def _row(fixture: Fixture) -> tuple[Cell, ...]:
    match, result = fixture.match, fixture.result
    outcome: tuple[Cell, ...] = ("",) * 9
    if result:
        outcome = (
            result.text if result.game or result.both_lose else "",
            result.home,
            result.away,
            *(result.half_time or _BLANK),
            "yes" if result.extra_time else "",
            *(result.penalties or _BLANK),
            "yes" if result.awarded else "",
        )
    return (
        match.number,
        fixture.competition.name,
        fixture.round if match.round == str(fixture.round) else match.round,
        match.date.isoformat() if match.date else "",
        *(team.name if team else _UNKNOWN for team in (fixture.home, fixture.away)),
        *outcome,
        fixture.conditions.venue.value,
        spell_handicap(fixture.conditions.handicap),
    )
