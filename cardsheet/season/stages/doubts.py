"""Whether an imported league's matches are the kind that decide a title."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence, Set

from cardsheet.competition.shape import FixtureShape
from cardsheet.errors import InputError
from cardsheet.season.facts import Competition
from cardsheet.season.faults import SeasonFault
from cardsheet.season.model import Fixture
from cardsheet.words import listed, plural

_FEWEST_ROUNDS = 3


def doubt_about(
    competition: Competition, fixtures: Sequence[Fixture], departed: Set[int]
) -> InputError | None:
    """Why playing all of an imported league's fixtures would not decide it. Closing it settles the doubt."""
    if competition.closed or competition.format.games or not competition.format.imported:
        return None
    name, legs = competition.name, competition.format.legs
    pairs = ((f.home.id, f.away.id) for f in fixtures if f.home and f.away)
    shape = FixtureShape(pair for pair in pairs if departed.isdisjoint(pair))
    if _starts_again(fixtures) and not competition.rescheduled:
        return InputError(
            f"{name} has every round number twice. Both halves are added into one table, which names no "
            "champion, since each half may be a championship of its own.",
            'To keep them apart, name them in the Round column, like "Spring, Round 1", and import it '
            "afresh. If the table is right as it is, close the season.",
            kind=SeasonFault.TWO_HALVES,
        )
    if shape.is_round_robin(legs) or not shape.matches:
        return None
    if competition.sections:
        sizes = listed([str(len(section)) for section in competition.sections])
        return InputError(
            f"{name} splits into sections of {sizes} teams. Their stages are added together, with every "
            "point carried over; some leagues halve them, so no champion is named yet.",
            "Adjust any points that were not carried over, and close the season.",
            kind=SeasonFault.SPLIT_LEAGUE,
        )
    if shape.is_under_way and not competition.format.preliminary:
        missing = sum(max(0, legs - times) for times in shape.meetings.values()) + shape.unmet * legs
        return InputError(
            f"{name} is under way, with no champion yet: {shape}.",
            "Import it again with the missing fixtures filled in, or close the season where it stands.",
            kind=SeasonFault.FIXTURES_MISSING,
            details={"missing": plural(missing, "missing fixture") if missing else "missing fixtures"},
        )
    return InputError(
        f"{name} is not a round-robin, so its table names no champion: {shape}.",
        "If it has groups or play-offs, name them in a Round column and import it afresh. "
        "If the table is right as it is, close the season.",
        kind=SeasonFault.NOT_A_ROUND_ROBIN,
    )


def _starts_again(fixtures: Sequence[Fixture]) -> bool:
    """Whether every team plays twice under each round's number."""
    numbered = [fixture for fixture in fixtures if fixture.match.round.isdecimal()]
    turns = Counter((fixture.round, name) for fixture in numbered for name in fixture.names)
    return len({number for number, _ in turns}) >= _FEWEST_ROUNDS and set(turns.values()) == {2}
