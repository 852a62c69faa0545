"""Questions that change nothing: a deal's score, the fixtures, two teams' record, and the tables."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from cardsheet import names
from cardsheet.errors import InputError
from cardsheet.season import owners, past
from cardsheet.season.entry import competition_named
from cardsheet.season.model import Fixture, League, Season
from cardsheet.season.stages import leagues
from cardsheet.season.stats.meetings import Meeting, matches_between, tally, team_named
from cardsheet.soccer.conditions import MOST_TIERS, Conditions, Decider, HouseRules, Venue, handicap_for
from cardsheet.soccer.entry import is_score
from cardsheet.soccer.game import Game, read_game


def conditions(
    *,
    neutral: bool = False,
    tiers: tuple[int, int] | None = None,
    cup: bool = False,
    rules: Sequence[str] = (),
) -> Conditions:
    if tiers and not all(1 <= tier <= MOST_TIERS for tier in tiers):
        raise InputError(f"{tiers} is not a pair of tiers.", f"Each is from 1 to {MOST_TIERS}.")
    return Conditions(
        Venue.NEUTRAL if neutral else Venue.HOME,
        handicap_for(*tiers) if tiers else 0,
        HouseRules().amended(rules),
        Decider() if cup else None,
    )


def score(cards: str, under: Conditions) -> Game:
    if is_score(cards):
        raise InputError(f'"{cards.strip()[:20]}" is a score already.', "Give cards, like 2D KC J*H.")
    return read_game(cards, under)


def fixtures(
    season: Season, *, competition: str | None = None, team: str | None = None, owner: str | None = None
) -> list[Fixture]:
    """In playing order."""
    named = competition_named(season, competition)
    ids = season.family(named)
    side = names.find(team, season.facts.teams.values()) if team else None
    person = owners.find(owner, season.facts).name if owner else None
    return [
        fixture
        for fixture in season.fixtures
        if person is None or owners.involves(fixture, person)
        if fixture.match.competition in ids and (side is None or side in fixture.teams)
    ]


def meetings(season: Season, book: Path, one: str, other: str) -> tuple[list[Meeting], str]:
    """Two teams' matches in every season, oldest first, and their record in a line."""
    one, other = (team_named(season.facts, typed) for typed in (one, other))
    if one == other:
        raise InputError(f"{one} cannot meet itself.", "Name two teams.")
    found = matches_between(season, past.label_of(season.facts, book.stem), one, other)
    return found, tally(found, one, other)


def tables(
    season: Season,
    *,
    competition: str | None = None,
    side: leagues.Side = "both",
    after_round: int | None = None,
) -> list[League]:
    if side not in get_args(leagues.Side):
        raise InputError(f'"{side}" is not a side.', "Choose both, home or away.")
    named = competition_named(season, competition)
    chosen = [league for key, league in season.leagues.items() if key in season.family(named)]
    if side == "both" and after_round is None:
        return chosen
    return [
        leagues.league(season.facts, league.competition, league.fixtures, side=side, after_round=after_round)
        for league in chosen
    ]
