"""Matching the names in an imported file to teams, without ever making two teams out of one."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from msgspec.structs import replace

from cardsheet import names
from cardsheet.errors import CardsheetError, InputError, together
from cardsheet.importers import cells
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.listed import ListedMatch, Warn
from cardsheet.season.facts import Facts, Team, next_key
from cardsheet.season.setup.draft import check_room
from cardsheet.words import first_few

_LIKENESS = 0.78
_WORD_LIKENESS = 0.75
_TAG = r"(?: ?(?:\([^()]{1,12}\)|\[[^][]{1,12}\]|[*†‡]+))+$|^\(\d+\) "
_SHORT_FORMS = {"utd": "united", "man": "manchester", "weds": "wednesday", "st": "saint", "&": "and"}
_INITIALS = {"fc", "afc", "cf", "sc"}


def enrol(
    facts: Facts, rows: Sequence[ListedMatch], aliases: Sequence[str], new_teams: bool
) -> tuple[Facts, dict[str, Team]]:
    """The facts with the file's new teams, and the team for each name's key."""
    teams = {names.key(team.name): team for team in facts.teams.values()}
    same = dict(map(alias, aliases))
    appearances = Counter(key for row in rows for key in row.keys)
    teams |= _by_country(appearances, facts)
    check_room(teams=len(appearances))
    met = {frozenset(row.keys) for row in rows}
    rounds: defaultdict[str, set[tuple[str, int]]] = defaultdict(set)
    first: dict[str, tuple[str, str]] = {}
    for row in rows:
        for key, name in zip(row.keys, row.sides, strict=True):
            first.setdefault(key, (name, row.where))
            if row.round:
                rounds[key].add((row.competition, row.round))
    known, faults, free = set(teams), [], next_key(facts.teams)
    # Commonest first, so that it is the slip that is queried and not the right spelling.
    for key, count in appearances.most_common():
        if key in teams or key in same:
            continue
        name, where = first[key]
        try:
            rivals = [
                team
                for other, team in teams.items()
                if frozenset((key, other)) not in met
                and (appearances[other] > 2 * count or (other in known and not appearances[other]))
                and rounds[key].isdisjoint(rounds[other])  # nobody plays twice in a round
            ]
            if not new_teams and (near := _near(name, rivals)):
                raise InputError(
                    f'"{name}" is very like {near.name}.',
                    "Say whether they are one team or two.",
                    kind=ImportFault.SIMILAR_NAME,
                    details={"theirs": name, "ours": near.name},
                )
            teams[key] = Team(free, names.checked(name))
            free += 1
        except InputError as error:
            faults.append(error.at(where))
    if faults:
        raise together(faults)
    facts = facts.changed(teams={team.id: team for key, team in teams.items() if key not in known})
    check_room(teams=len(facts.teams))
    return facts, teams | {theirs: names.find(ours, facts.teams.values()) for theirs, ours in same.items()}


def _by_country(keys: Collection[str], facts: Facts) -> dict[str, Team]:
    """`Real Madrid CF (ESP)` is our Real Madrid, of ESP, if no other name or team could be meant.

    If every name in the file is one of ours, the countries need not agree: Monaco play in France.
    """
    ours = [team for team in facts.teams.values() if team.country and names.key(team.name) not in keys]
    tagged = {key: _words(key[:-6]) for key in keys if re.fullmatch(r".+ \([a-z]{3}\)", key)}
    fits = [(key, t) for key, words in tagged.items() for t in ours if set() < _words(t.name) <= words]
    uses = Counter(each for fit in fits for each in fit)
    sure = {key: team for key, team in fits if uses[key] == uses[team] == 1}
    return {key: t for key, t in sure.items() if len(sure) == len(keys) or key[-4:-1] == names.key(t.country)}


def without_tags(rows: Sequence[ListedMatch], warn: Warn) -> Sequence[ListedMatch]:
    """Leeds (C) and Leeds (3) are Leeds, if the file spells it more than one way and those never meet.

    Tags that all name countries, as in Liverpool (ENG) and Liverpool (URU), tell two clubs apart.
    """
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for side in dict.fromkeys(side for row in rows for side in row.sides):
        spellings[re.sub(_TAG, "", side)].append(side)
    plain = {
        side: bare
        for bare, sides in spellings.items()
        if bare and len(sides) > 1
        if bare in sides or all(re.search(r"\((?:\d+\w*|[CRPQHN])\)|[]*†‡]", side) for side in sides)
        if not any(row.home in sides and row.away in sides for row in rows)
        for side in sides
        if side != bare
    }
    if not plain:
        return rows
    warn(CardsheetError(f"read without their tags: {', '.join(first_few(list(plain), 4))}."))
    return [
        replace(row, home=plain.get(row.home, row.home), away=plain.get(row.away, row.away)) for row in rows
    ]


def check_teams(name: str, rows: Sequence[ListedMatch]) -> None:
    """Refuse a league whose names cannot all be teams, whatever it is that has got into them."""
    homes, aways = {row.home for row in rows}, {row.away for row in rows}
    teams, rounds = len(homes | aways), len({row.round or row.date for row in rows})
    if homes.isdisjoint(aways) and len(rows) > max(len(homes), len(aways)) > 2:
        what = (
            f'no team in {name} plays both at home, like "{rows[0].home}", and away, like "{rows[0].away}".'
        )
    elif teams > max(12, 1.25 * len(rows)) and rounds > max(5, len(rows) / 4):
        what = f"{name} would have {teams:,} teams, which is too many for {len(rows):,} matches."
    else:
        return
    hint = (
        "Remove whatever stands beside the names; or, if they are right, say that they are different teams."
    )
    raise InputError(what, hint, kind=ImportFault.ODD_TEAMS)


def as_exported(rows: Sequence[ListedMatch]) -> bool:
    """Whether the file is our own export, whose similar names (Austria, Australia) are different teams.

    It is not trusted if a name is in just one league match, since that may be a typing slip.
    """
    in_leagues = Counter(name for row in rows if not row.round_name for name in (row.home, row.away))
    return all(row.exported for row in rows) and 1 not in in_leagues.values()


def alias(text: str) -> tuple[str, str]:
    theirs, _, ours = text.partition("=")
    if not (theirs.strip() and ours.strip()):
        raise InputError(f'"{text}" does not pair two names.', 'Write it like "Man Utd=Man United".')
    return names.key(theirs), ours


def _near(name: str, teams: Sequence[Team]) -> Team | None:
    """Spelt almost alike, or a short form: Leeds for Leeds United. Team 1 and Team 11 are plainly two."""
    teams = [team for team in teams if not _only_numbers_differ(name, team.name)]
    words = _words(name)
    short = (
        team for team in teams if words and (words <= _words(team.name) or set() < _words(team.name) <= words)
    )
    slips = (team for team in teams if _differ_by_a_slip(words, _words(team.name)))
    return next(short, None) or names.near_miss(name, slips, _LIKENESS)


def _differ_by_a_slip(one: frozenset[str], other: frozenset[str]) -> bool:
    """Judging by the words that they do not share, so that City FC is no likeness."""
    short, long = sorted(("".join(sorted(one - other)), "".join(sorted(other - one))), key=len)
    if short == long or sorted(short) == sorted(long):
        return True
    letters = iter(long)
    if short[:2] == long[:2] and all(letter in letters for letter in short):  # Nottm for Nottingham
        return True
    return len(long) - len(short) <= 2 and SequenceMatcher(None, short, long).ratio() >= _WORD_LIKENESS


@lru_cache(maxsize=2_000)
def _words(name: str) -> frozenset[str]:
    words = (cells.key(word) or word for word in re.findall(r"\w+|&", re.sub(r"[.'’]", "", names.key(name))))
    return frozenset(_SHORT_FORMS.get(word, word) for word in words) - _INITIALS


def _only_numbers_differ(one: str, other: str) -> bool:
    return re.sub(r"\d+", "0", names.key(one)) == re.sub(r"\d+", "0", names.key(other))
