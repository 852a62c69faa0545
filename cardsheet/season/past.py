"""Earlier seasons: their matches and final tables, kept in the order in which they were played."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple, TypeVar

from msgspec import structs

from cardsheet import limits, names
from cardsheet.errors import InputError
from cardsheet.season import owners
from cardsheet.season.facts import Facts, Finish, OwnerFinish, PastMatch, PastSeason
from cardsheet.season.model import Season

Kept = TypeVar("Kept", Finish, OwnerFinish, PastSeason)


class Remembered(NamedTuple):
    """What is known of one season. Any part may be missing."""

    label: str
    finishes: Sequence[Finish] = ()
    matches: Sequence[PastSeason] = ()
    owner_finishes: Sequence[OwnerFinish] = ()


def label_of(facts: Facts, otherwise: str) -> str:
    """What the season in play is called. It is `otherwise`, the workbook's name, unless a file said."""
    label = next((each.season for each in facts.competitions.values() if each.season), otherwise)
    used = labels(facts)
    return f"{label} ({len(used) + 1})" if label in used else label


def labelled(facts: Facts, label: str) -> Facts:
    """With a name for the season in play, unless it has one."""
    if any(each.season for each in facts.competitions.values()):
        return facts
    return facts.changed(
        competitions={c.id: structs.replace(c, season=label) for c in facts.competitions.values()}
    )


def labels(facts: Facts) -> list[str]:
    """Of the earlier seasons, oldest first."""
    tabled = dict.fromkeys(finish.season for finish in _by_id(facts.finishes.values()))
    return _merged(list(tabled), [season.season for season in _by_id(facts.past_seasons.values())])


def year_of(label: str) -> int | None:
    """1991 for `1991-92`, `91/92` and `League 1991`."""
    if found := re.search(r"(?<!\d)(?:18|19|20)\d\d(?!\d)", label):
        return int(found[0])
    found = re.search(r"(?<!\d)(\d\d)[-/–](\d\d)(?!\d)", label)
    if not found or (int(found[1]) + 1) % 100 != int(found[2]):
        return None
    return int(found[1]) + (2000 if int(found[1]) < 50 else 1900)


def remembered(season: Season, label: str) -> Remembered:
    """Its results, and the tables and finals that are decided."""
    by_owners = owners.finishes(season, label) if season.complete else ()
    return Remembered(
        label, finishes(season, label), [packed(season, label)] if season.played else (), by_owners
    )


def finishes(season: Season, label: str) -> list[Finish]:
    kept = []
    for league in season.leagues.values():
        if league.competition.format.parent is None and league.complete:
            for line in league.standings:
                its = line.record
                totals = its.wins, its.draws, its.losses, its.goals, its.conceded, its.points
                kept.append(Finish(0, label, league.competition.name, line.team.name, line.position, *totals))
    for cup in season.cups.values():
        finalists = (cup.final.winner, cup.final.loser) if cup.final else ()
        kept += [Finish(0, label, cup.competition.name, t.name, at) for at, t in enumerate(finalists, 1) if t]
    return kept


def unlabelled(finishes: Iterable[Finish]) -> set[Finish]:
    """To tell whether two tables are one, whatever their season is called."""
    return {structs.replace(finish, id=0, season="") for finish in finishes}


def packed(season: Season, label: str) -> PastSeason:
    competitions: dict[str, int] = {}
    teams: dict[str, int] = {}
    matches = []
    for fixture in season.played:
        if result := fixture.result:
            competition = competitions.setdefault(fixture.competition.name, len(competitions))
            home, away = (teams.setdefault(name, len(teams)) for name in fixture.names)
            details = result.text, fixture.match.date, result.remark
            matches.append(
                PastMatch(competition, fixture.match.round, home, away, result.home, result.away, *details)
            )
    return PastSeason(0, label, tuple(competitions), tuple(teams), tuple(matches))


def all_remembered(facts: Facts) -> list[Remembered]:
    """Oldest first."""
    return [
        Remembered(
            label,
            [each for each in facts.finishes.values() if each.season == label],
            [each for each in facts.past_seasons.values() if each.season == label],
            [each for each in facts.owner_finishes.values() if each.season == label],
        )
        for label in labels(facts)
    ]


def with_seasons(facts: Facts, more: Sequence[Remembered], *, latest: bool = False) -> Facts:
    """What is given of a competition replaces what was known of it in that season.

    A season that is new to the facts goes by its year. Without one it is the oldest, unless it is `latest`.
    """
    seasons = {each.label: each for each in all_remembered(facts)}
    given = [each.label for each in more]
    order = list(dict.fromkeys([*seasons, *given])) if latest else _merged(list(seasons), given)
    for new in more:
        old = seasons.get(new.label, Remembered(new.label))
        retabled = {names.key(finish.competition) for finish in new.finishes}
        replayed = {names.key(name) for part in new.matches for name in part.competitions}
        seasons[new.label] = Remembered(
            new.label,
            [*(f for f in old.finishes if names.key(f.competition) not in retabled), *new.finishes],
            [*(part for each in old.matches if (part := _without(each, replayed)).matches), *new.matches],
            new.owner_finishes or old.owner_finishes,
        )
    in_order = [seasons[label] for label in order]
    _check_size(in_order)
    return structs.replace(
        facts,
        finishes=_numbered(finish for each in in_order for finish in each.finishes),
        past_seasons=_numbered(part for each in in_order for part in each.matches),
        owner_finishes=_numbered(finish for each in in_order for finish in each.owner_finishes),
    )


def results_of(seasons: Iterable[PastSeason], competitions: Container[str] | None = None) -> Counter[str]:
    """Each as `Leeds 2-1 Hull`, to tell whether two records of a season agree. Competitions are by key."""
    return Counter(
        f"{season.teams[m.home]} {m.home_goals}-{m.away_goals} {season.teams[m.away]}"
        for season in seasons
        for m in season.matches
        if competitions is None or names.key(season.competitions[m.competition]) in competitions
    )


def renamed(seasons: Iterable[PastSeason], field: str, name_for: Callable[[str], str]) -> list[PastSeason]:
    """With each of their `teams` or `competitions` called as `name_for` says."""
    return [structs.replace(s, **{field: tuple(map(name_for, getattr(s, field)))}) for s in seasons]


def _without(season: PastSeason, competitions: set[str]) -> PastSeason:
    going = {at for at, name in enumerate(season.competitions) if names.key(name) in competitions}
    return structs.replace(season, matches=tuple(m for m in season.matches if m.competition not in going))


def _merged(known: list[str], others: Sequence[str]) -> list[str]:
    """Each of the `others` goes among the known by its year, or else just after the one before it."""
    merged, at = list(known), 0
    for label in others:
        if label not in merged:
            if year := year_of(label):
                older = (n for n, other in enumerate(merged, 1) if (year_of(other) or year + 1) <= year)
                at = max(older, default=0)
            merged.insert(at, label)
        at = merged.index(label) + 1
    return merged


def _by_id(records: Iterable[Kept]) -> list[Kept]:
    return sorted(records, key=lambda record: record.id)


def _numbered(records: Iterable[Kept]) -> dict[int, Kept]:
    return {key: structs.replace(record, id=key) for key, record in enumerate(records, 1)}


def _check_size(seasons: Sequence[Remembered]) -> None:
    matches = sum(len(part.matches) for season in seasons for part in season.matches)
    if len(seasons) > limits.EARLIER_SEASONS or matches > limits.EARLIER_MATCHES:
        raise InputError(
            f"a workbook remembers at most {limits.EARLIER_SEASONS} seasons and {limits.EARLIER_MATCHES:,} "
            f"of their matches, and this would make {len(seasons):,} and {matches:,}.",
            "Start a new workbook.",
        )
