"""A match's exact odds, and a season's forecast. Fields may be added here, but never renamed or removed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import sqrt

from msgspec import Struct, structs

from cardsheet import limits
from cardsheet.actions import query
from cardsheet.cards import spell
from cardsheet.errors import InputError
from cardsheet.season.entry import competition_named
from cardsheet.season.model import Season
from cardsheet.soccer import odds as exact
from cardsheet.soccer import story
from cardsheet.soccer.conditions import Decider
from cardsheet.soccer.game import END_OF_EXTRA_TIME, FULL_TIME

RUNS = 10_000
SEED = 1
_ERRORS_IN_95 = 1.96


class Odds(Struct, frozen=True):
    """The match after `minutes`: 90, or 120 once extra time is certain. `scores[h][a]` is the chance of h-a.

    `home_through` is for a cup tie, with extra time and penalties. `poisson` is there when it is asked for.
    """

    home_win: float
    draw: float
    away_win: float
    expected_goals: tuple[float, float]
    scores: tuple[tuple[float, ...], ...]
    home_through: float | None
    minutes: int
    cards: str
    summary: str
    poisson: Odds | None = None


class ForecastRow(Struct, frozen=True):
    """One team in one competition. A chance is None where the competition has no such thing.

    `title` is first place, or lifting a cup. `through` is reaching the knock-out or play-off that a table
    feeds, and `promotion` counts winning that play-off. A cup has `rounds`, each with the chance of getting
    that far, and no points; teams that go out together share their `positions` equally.

    Nineteen times in twenty, a chance is within `margin` of the truth, and the points within `points_margin`.
    """

    team: str
    title: float
    expected_points: float
    positions: tuple[float, ...]
    competition: str
    promotion: float | None
    relegation: float | None
    through: float | None
    rounds: dict[str, float] | None
    runs: int
    seed: int
    margin: float
    points_margin: float


def odds(
    cards: str = "",
    *,
    neutral: bool = False,
    tiers: tuple[int, int] | None = None,
    cup: bool = False,
    rules: Sequence[str] = (),
    first_leg: tuple[int, int] | None = None,
    away_goals: bool = False,
    poisson: bool = False,
) -> Odds:
    """The exact chances after these cards. `first_leg` is its goals, with today's home side's first."""
    conditions = query.conditions(neutral=neutral, tiers=tiers, cup=cup, rules=rules)
    if first_leg:
        if not all(0 <= goals <= limits.GOALS for goals in first_leg):
            raise InputError("that is not a first leg's score.", f"Goals run from 0 to {limits.GOALS}.")
        conditions = structs.replace(conditions, decider=Decider((first_leg[0], first_leg[1]), away_goals))
    elif away_goals:
        raise InputError("away goals only count in a second leg.", "Give the first leg's score too.")
    game = query.score(cards, conditions)

    def row(chances: exact.Chances) -> Odds:
        home, away = (range(max(goals) + 1) for goals in zip(*chances.scores, strict=True))
        return Odds(
            chances.home_win,
            chances.draw,
            chances.away_win,
            chances.expected_goals,
            tuple(tuple(chances.scores.get((h, a), 0.0) for a in away) for h in home),
            chances.home_through,
            END_OF_EXTRA_TIME if game.extra_time else FULL_TIME,
            spell(game.cards),
            story.state(game),
        )

    chances = exact.odds(conditions, game.cards)
    return structs.replace(row(chances), poisson=row(exact.poisson(chances, game.goals)) if poisson else None)


def can_forecast(season: Season) -> bool:
    """Whether a table or a bracket is still to be decided."""
    tables = any(league.standings and not league.doubt for league in season.leagues.values())
    return not season.complete and (tables or any(cup.final for cup in season.cups.values()))


def forecast(
    season: Season,
    *,
    runs: int = RUNS,
    seed: int = SEED,
    competition: str | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> list[ForecastRow]:
    """Each competition's teams, the best placed first. `progress` is told what share of the work is done."""
    if not 1 <= runs <= limits.FORECAST_RUNS:
        raise InputError(
            f"a forecast cannot have {runs:,} runs.",
            f"Ask for 1 to {limits.FORECAST_RUNS:,}; {RUNS:,} is plenty.",
        )
    named = competition_named(season, competition)
    # Imported here, so that `odds` loads neither NumPy nor the sheets.
    from cardsheet.season.forecast import simulate
    from cardsheet.sheets.faults import SheetFault

    wanted = season.family(named)
    doubts = {key: its.doubt for key, its in season.leagues.items() if key in wanted and its.doubt}
    prospects = simulate.forecast(season, wanted - doubts.keys(), runs, seed, progress)
    if doubts and not prospects:
        raise next(iter(doubts.values()))
    if not prospects:
        raise InputError(
            f"{named.name if named else 'this workbook'} has no league or cup bracket to forecast.",
            "Add a competition first.",
            kind=SheetFault.NO_COMPETITION,
        )
    order = list(dict.fromkeys(prospect.competition.id for prospect in prospects))

    def standing(prospect: simulate.Prospect) -> tuple[int, float, float]:
        mean_place = sum(place * chance for place, chance in enumerate(prospect.positions))
        return (
            order.index(prospect.competition.id),
            -prospect.positions[0] if prospect.rounds else 0,
            mean_place,
        )

    return [
        ForecastRow(
            prospect.team.name,
            prospect.positions[0],
            prospect.points,
            prospect.positions,
            prospect.competition.name,
            prospect.promotion,
            prospect.relegation,
            prospect.through,
            dict(prospect.rounds) if prospect.rounds else None,
            runs,
            seed,
            _ERRORS_IN_95 * 0.5 / sqrt(runs),  # an even chance is the hardest to pin down
            _ERRORS_IN_95 * prospect.points_error,
        )
        for prospect in sorted(prospects, key=standing)
    ]
