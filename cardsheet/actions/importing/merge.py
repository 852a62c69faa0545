"""Which of a workbook's fixtures an imported row is, and what the row changes in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import structs

from cardsheet.actions.importing.rounds import infer_rounds
from cardsheet.actions.importing.rules import Sides
from cardsheet.errors import InputError
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.listed import ListedMatch, round_key
from cardsheet.importers.fixtures.scores import ListedScore
from cardsheet.season.facts import Competition, Facts, Leg, Match, Team
from cardsheet.season.model import Fixture, Season
from cardsheet.season.results import judge
from cardsheet.season.stages import scheduling
from cardsheet.season.stages.leagues import listed_fixtures
from cardsheet.soccer.conditions import Venue, parse_handicap, spell_handicap
from cardsheet.soccer.entry import Result, is_score, read_result, read_score

_REPLACE = "To take the file's word, let the import replace recorded results."


def round_label(row: ListedMatch) -> str:
    return row.round_name if row.round is None else str(row.round)


def paired(
    rows: Sequence[ListedMatch], fixtures: Iterable[Fixture], sides: Sides, *, our_rounds: bool
) -> dict[ListedMatch, Fixture]:
    """The surest pairs are made first, so that no row takes a fixture that a later one names exactly.

    With `our_rounds`, cardsheet gave the undated fixtures their rounds, so a file's are no evidence.
    """
    waiting: dict[tuple[Team | None, Team | None], list[Fixture]] = {}
    groups: set[int] = set()  # those that cardsheet drew, which have every meeting that there will be
    for fixture in fixtures:
        format = fixture.competition.format
        groups |= {fixture.competition.id} if format.parent and not format.imported else set()
        waiting.setdefault((fixture.home, fixture.away), []).append(fixture)
    tests: tuple[Callable[[ListedMatch, Match], bool | None], ...] = (
        lambda row, match: _same_date(row, match) and _same_round(row, match),
        _same_date,
        lambda row, match: _same_round(row, match) and _could_be(row, match),
        _could_be,
        lambda _, match: (our_rounds and not match.date) or match.competition in groups,
    )
    pairs: dict[ListedMatch, Fixture] = {}
    for test in tests:
        for row in rows:
            options = [] if row in pairs else waiting.get(sides(row), [])
            at = next((at for at, fixture in enumerate(options) if test(row, fixture.match)), None)
            if at is not None:
                pairs[row] = options.pop(at)
    return pairs


def next_for_both(rows: Sequence[ListedMatch], sides: Sides) -> list[ListedMatch]:
    """Of rows in playing order, those that are the first for both of their teams."""
    first = {team: row for row in reversed(rows) for team in sides(row)}
    return [row for row in rows if all(first[team] is row for team in sides(row))]


def lined_up(fixture: Fixture, row: ListedMatch) -> tuple[Fixture, ListedMatch]:
    """For a row that names a fixture's sides the other way round: both, with one of them turned.

    It is the fixture where the row has cards, since those belong to the order that they were dealt in.
    """
    match = fixture.match
    if not row.entry or is_score(row.entry) or match.is_entered:
        return fixture, _turned(row, fixture)
    return structs.replace(fixture, match=structs.replace(match.turned(), venue=Venue.NEUTRAL)), row


def _turned(row: ListedMatch, fixture: Fixture) -> ListedMatch:
    """The row with its sides the other way round. Cards, which have colours, give way to their score."""
    entry = row.entry
    if entry:
        conditions = structs.replace(
            fixture.conditions, venue=Venue.NEUTRAL, handicap=-fixture.conditions.handicap
        )
        entry = _turned_result(read_result(entry, conditions) if not is_score(entry) else read_score(entry))
    handicap = (spell_handicap(-parse_handicap(row.handicap)) or "0") if row.handicap else ""
    goals = row.goals and (row.goals[1], row.goals[0])
    return structs.replace(row, home=row.away, away=row.home, entry=entry, handicap=handicap, goals=goals)


def turned_score(entry: str) -> str:
    """`1-2 (0-1)` for `2-1 (1-0)`."""
    return _turned_result(read_score(entry))


def _turned_result(result: Result) -> str:
    new = result.turned()
    score = ListedScore((new.home, new.away), new.half_time, new.extra_time, new.penalties, new.awarded)
    return result.text if result.both_lose else score.spell()


def has_no_home_side(fixture: Fixture) -> bool:
    """Whether either order of its sides is the same match. A host is at home, whichever is named first."""
    link = fixture.match.link
    is_neutral = link.neutral if link else bool(fixture.competition.format.neutral)
    return is_neutral or fixture.leg is Leg.REPLAY or fixture.conditions.venue is Venue.NEUTRAL


def turned_round(matches: Sequence[Match], rows: Sequence[ListedMatch], sides: Sides) -> list[Match]:
    """The filled-in fixtures that have these rows' teams the other way round, as only a guess put them."""
    wanted = {(away.id, home.id) for home, away in map(sides, rows)}
    hosted = Counter((match.home, match.away) for match in matches)
    odd_ones = {
        (match.home, match.away): match
        for match in matches
        if (match.home, match.away) in wanted and scheduling.is_open(match) and not match.date
        if hosted[match.home, match.away] > hosted[match.away, match.home]
    }
    return [structs.replace(match, home=match.away, away=match.home) for match in odd_ones.values()]


def with_rounds_renewed(facts: Facts, league: Competition, sources: Mapping[int, ListedMatch]) -> Facts:
    """The file's matches keep the rounds in which they were played, and the filled-in ones go round them."""
    matches = scheduling.matches_of(facts, league)
    listed = [match for match in matches if match.number in sources]
    moving = [m.number for m in matches if m.number not in sources and scheduling.is_open(m) and not m.date]
    rows = [sources[match.number] for match in listed]
    if not any(map(round_label, rows)):
        if len(listed) + len(moving) < len(matches):  # The file is not the whole season so far.
            return facts
        rounds = zip(listed, infer_rounds(rows), strict=True)
        facts = facts.changed(matches={m.number: structs.replace(m, round=str(n)) for m, n in rounds})
    return scheduling.rescheduled(facts, league, (), moving)


def _same_date(row: ListedMatch, match: Match) -> bool | None:
    return row.date == match.date if row.date and match.date else None


def _same_round(row: ListedMatch, match: Match) -> bool | None:
    """None if there is no telling: a bracket names its own rounds, and "Final" may well be round 3."""
    theirs = round_label(row)
    if match.link or not theirs or not match.round or theirs.isdecimal() != match.round.isdecimal():
        return None
    return round_key(theirs) == round_key(match.round)


def _could_be(row: ListedMatch, match: Match) -> bool:
    """A match still to be played may have been moved. One that was played at another time is another."""
    return not match.is_entered or False not in (_same_date(row, match), _same_round(row, match))


def merged(season: Season, fixture: Fixture, row: ListedMatch, *, replace: bool) -> Match:
    """A recorded result is never changed unasked, and cards are not given up for the same score."""
    was = fixture.match
    match = structs.replace(
        was,
        date=row.date or was.date,
        venue=was.venue if row.neutral is None else Venue.NEUTRAL if row.neutral else Venue.HOME,
        handicap=parse_handicap(row.handicap) if row.handicap or row.exported else was.handicap,
    )
    if not was.is_entered:
        # It takes the file's date and round, which is how the same file finds it again once it is played.
        label = round_label(row) if _same_round(row, was) is False else was.round
        return structs.replace(match, round=label, entry=row.entry, virtual=was.virtual and not row.entry)
    ours = (
        fixture.result
        if match.lineup == was.lineup or is_score(was.entry)
        else _result(season, fixture, match)
    )
    if row.entry not in ("", was.entry):
        listed = structs.replace(match, entry=row.entry, typed=None, virtual=False)
        theirs = _result(season, fixture, listed)
        if theirs is None or str(theirs) != str(ours):
            if replace:
                return listed
            what = f"this says {theirs or row.entry}, but match {fixture.number} is recorded as {fixture}."
            if was.link or _same_date(row, was):
                raise InputError(what, _REPLACE, kind=ImportFault.DIFFERENT_RESULT)
            hint = f"{_REPLACE} If it is another meeting, give it a round of its own."
            raise InputError(what, hint, kind=ImportFault.DIFFERENT_RESULT_OR_MEETING)
    if str(ours) != str(fixture.result) and not replace:
        raise InputError(
            f"this says {_setting(match)}, but match {fixture.number}, {fixture}, had {_setting(was)}.",
            f"That changes its result. {_REPLACE}",
            kind=ImportFault.DIFFERENT_CONDITIONS,
        )
    return match


def _setting(match: Match) -> str:
    return f"a {match.venue} venue and {spell_handicap(match.handicap) or 'no handicap'}"


def _result(season: Season, fixture: Fixture, match: Match) -> Result | None:
    """What the fixture's result would be if its row held this."""
    if match.link:
        conditions = structs.replace(fixture.conditions, venue=match.venue, handicap=match.handicap)
        return judge(match, conditions, [])[1]
    (changed,) = listed_fixtures(Facts(teams=season.facts.teams), fixture.competition, [match], [])
    return changed.result
