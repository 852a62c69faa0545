"""Taking a competition apart into its groups, halves, split and knock-out.

Labels say where a stage begins and ends. Who meets whom in it says what kind of stage it is.
"""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import compress

from msgspec import Struct
from msgspec.structs import replace

from cardsheet.competition.bracket import Source
from cardsheet.competition.shape import FixtureShape
from cardsheet.competition.slots import GROUP_WORD, read_slot
from cardsheet.importers.fixtures.listed import ListedMatch, stage_and_round
from cardsheet.season.facts import Kind

Rows = list[ListedMatch]
Stages = dict[str, Rows]
"""The rows under each label. Those of a stage are taken out as it is recognised."""

NAMED_GROUP = re.compile(r"(?i)\bgroup \w\w?$")
_KNOCK_OUT = "knock-out"
_SMALLEST_UNLABELLED_CUP = 8
_LARGEST_LEAGUE = 24
_POSTPONED = 0.1  # the share of matches that may be played out of turn
TIE_WORDS = re.compile(
    r"(?i)final|endspiel|round of|last \d|\bleg\b|replay|play.?(?:off|in\b)|(?:third|3rd).place|knock"
)
_EXTRA = re.compile(r"\b(aet|pens)\b")
_GROUP = re.compile(rf"(?i)\b({GROUP_WORD}) ?([a-z]\d?|\d\d?)\b")
_MAIN = re.compile(r"(?i)(?:^| )(?:regular(?: season)?|league(?: phase| stage)?|groups?(?: phase| stage)?)$")
_PHASE = re.compile(r"(?i)league (?:phase|stage)")
_HALF = re.compile(r"(?i)apertura|clausura")


class CompetitionRows(Struct, frozen=True):
    """The rows of one competition. Teams are given by their names' keys."""

    name: str
    kind: Kind
    rows: Sequence[ListedMatch]
    named: bool
    """False if neither the file nor the user gave the name, so that it is a stand-in."""
    apart: bool = False
    """It shares its teams with other stages, so only its name can find it in a workbook."""
    is_stage: bool = False
    """It is one part of a season, so one meeting for each pair may be all that there is."""
    is_group: bool = False
    sections: Sequence[set[str]] = ()
    going_on: Collection[str] = ()
    """The teams in the groups or the knock-out that follow it."""
    is_phase: bool = False
    """A league phase: not everyone meets, and a knock-out follows."""
    waiting: Sequence[ListedMatch] = ()
    """A cup's rows that have a side which is still to be decided."""
    follows: Collection[str] = ()
    """For a cup, where in the file the matches are of the leagues that come before it."""


def shape_of(rows: Sequence[ListedMatch]) -> FixtureShape[str]:
    return FixtureShape(row.keys for row in rows)


def stages_of(
    name: str, rows: Rows, group_prefix: str, waiting: Sequence[ListedMatch], *, is_group: bool
) -> Iterator[CompetitionRows]:
    """The groups that are named; then either a cup, or leagues and the ties that follow them.

    The rows that are `waiting` for their sides go with the last cup, or make one if any has a slot.
    """
    slots = [slot for row in waiting for side in compress(row.sides, row.open) if (slot := read_slot(side))]
    has_winners = any(slot.source is Source.WINNER for slot in slots)
    parts = list(
        _stages(name, rows, group_prefix, has_winners=has_winners, is_followed=bool(slots), is_group=is_group)
    )
    if parts and parts[-1].kind is Kind.CUP:
        parts[-1] = replace(parts[-1], waiting=waiting)
    elif slots:
        leagues = [row.where for part in parts if not part.is_group or part.is_phase for row in part.rows]
        title = knock_out_of(name) if leagues else name
        parts.append(CompetitionRows(title, Kind.CUP, [], bool(name), waiting=waiting, follows=set(leagues)))
    if name and [(part.name, part.is_phase) for part in parts] == [
        (name, True),
        (knock_out_of(name), False),
    ]:
        parts = [replace(parts[0], name=f"{name} league phase"), replace(parts[1], name=name)]
    yield from parts


def _stages(
    name: str, rows: Rows, group_prefix: str, *, has_winners: bool, is_followed: bool, is_group: bool
) -> Iterator[CompetitionRows]:
    stages: Stages = {}
    for row in rows:
        stages.setdefault(_stage(row), []).append(row)
    groups = {label: stages.pop(label) for label in list(stages) if _GROUP.search(label)}
    for label, listed in groups.items():
        title = _GROUP.sub(lambda found: f"{found[1].capitalize()} {found[2].upper()}", label)
        yield CompetitionRows(
            f"{group_prefix} {title}".strip(), Kind.LEAGUE, _numbered(listed), True, is_group=True
        )
    is_a_cup = _is_knock_out(stages, bool(groups) or has_winners) or (not groups and _thins_out(rows))
    if stages and is_a_cup:
        yield CompetitionRows(name, Kind.CUP, [row for its in stages.values() for row in its], bool(name))
    elif stages:
        grouped = [row for listed in groups.values() for row in listed]
        is_called_a_phase = any(map(_PHASE.search, (name, *{row.round_name for row in rows})))
        # openfootball calls the stage just League, which it does not do for a league's own matchdays.
        is_called_a_phase |= (
            rows[0].round_name.startswith("League, ") and len(shape_of(rows).teams) > _LARGEST_LEAGUE
        )
        for part in _leagues_and_ties(name, stages, grouped, rows):
            if part.kind is Kind.CUP:
                yield part
            elif is_group:
                yield replace(part, is_group=True)
            else:
                for table in _in_groups(part):
                    is_phase = _is_a_phase(table, is_called_a_phase, is_followed or bool(table.going_on))
                    yield replace(table, is_phase=True, is_group=True) if is_phase else table


def _is_a_phase(league: CompetitionRows, is_called_one: bool, is_followed: bool) -> bool:
    """Whether no pair meets twice and some never do; and it says so, or is even and leads to a cup."""
    shape = shape_of(league.rows)
    is_even = len(set(shape.games.values())) == 1
    return shape.most == 1 and shape.unmet > 0 and (is_called_one or (is_followed and is_even))


def _leagues_and_ties(name: str, stages: Stages, grouped: Rows, all_rows: Rows) -> Iterator[CompetitionRows]:
    main = _main_stage(stages)
    in_groups = any(re.match(r"(?i)group", row.round_name) for row in stages.setdefault(main, []))
    league, sections = _with_split(_numbered(stages.pop(main)), stages)
    others = [label for label, rows in stages.items() if _is_league(shape_of(rows))]
    leagues = {main: league} | {label: _numbered(stages.pop(label)) for label in others}
    league += [row for label in _more_rounds(league, stages) for row in stages.pop(label)]
    cups = _knock_outs(stages, leagues, _in_order(all_rows)) if stages else {}
    for label, rows in leagues.items():
        title = f"{name} {label}".strip()
        yield CompetitionRows(
            title,
            Kind.LEAGUE,
            rows,
            named=bool(title),
            apart=bool(label),
            is_stage=bool(others or cups or grouped or _HALF.search(title)),
            is_group=in_groups if label == main else bool(TIE_WORDS.search(label)),
            sections=sections if label == main else (),
            going_on=shape_of(cups.get(label, []) + cups.get("", []) + grouped).teams,
        )
    for label, rows in cups.items():
        title = f"{name} {label}".strip()
        # Ties across the sections of a split league are for a place, as in Europe, and not for the title.
        for_a_place = bool(sections) and not any(shape_of(rows).teams <= section for section in sections)
        before = {row.where for its in ([leagues[label]] if label else leagues.values()) for row in its}
        called = knock_out_of(title)
        yield CompetitionRows(called, Kind.CUP, rows, bool(title), is_group=for_a_place, follows=before)


def knock_out_of(league: str) -> str:
    return f"{league or 'League'} knock-out"


def is_of_a_group(row: ListedMatch) -> bool:
    return _GROUP.search(row.round_name) is not None


def unlabelled_sections(rows: Sequence[ListedMatch]) -> list[set[str]]:
    """The halves of a league whose teams all meet, and then meet again only within their half.

    Conferences also meet more often among themselves, but they go on meeting each other to the end.
    """
    shape = shape_of(rows)
    sections = shape.groups(beyond=shape.fewest) if 0 < shape.fewest < shape.most else []
    if not sections:
        return []
    after_the_split = _in_order(rows)[shape.fewest * shape.pairs :]
    across = [row for row in after_the_split if not any(its.issuperset(row.keys) for its in sections)]
    return sections if len(across) <= len(after_the_split) * _POSTPONED else []


def _in_order(rows: Sequence[ListedMatch]) -> Rows:
    """By date; or by round, if they all have one; or as they are listed."""
    by_round = sorted(rows, key=lambda row: row.round or 0) if all(row.round for row in rows) else rows
    return sorted(by_round, key=lambda row: row.date or dt.date.max)


def _stage(row: ListedMatch) -> str:
    """Empty for an ordinary round."""
    if row.round is not None:
        return ""
    if not row.round_name:
        return _KNOCK_OUT if _EXTRA.search(row.entry) else ""
    return _MAIN.sub("", stage_and_round(row.round_name)[0]).strip(" ,")


def _numbered(rows: Rows, after: int = 0) -> Rows:
    """With the stage taken out of their rounds. Numbers that start again go on from `after`."""
    staged = {row: stage_and_round(row.round_name)[1] for row in rows if row.round is None and row.round_name}
    offset = after if min(filter(None, staged.values()), default=0) <= after else 0
    rounds = {row: number and offset + number for row, number in staged.items()}
    return [replace(row, round=rounds[row], round_name="") if row in rounds else row for row in rows]


def _is_league(shape: FixtureShape[str]) -> bool:
    """Whether its teams all meet, or meet more rivals than any knock-out would let them."""
    return (len(shape.teams) > 2 and not shape.unmet) or len(shape.meetings) > 1.25 * len(shape.teams)


def _is_knock_out(stages: Stages, after_groups: bool) -> bool:
    """A knock-out has one tie fewer than it has teams; any league or set of groups has more pairings."""
    has_ties = any(map(TIE_WORDS.search, stages))
    rounds = {label: shape_of(rows) for label, rows in stages.items()}
    if not (has_ties or after_groups or any(_EXTRA.search(row.entry) for row in stages.get("", ()))):
        return False
    pairings = {
        pair for label, shape in rounds.items() if not TIE_WORDS.search(label) for pair in shape.meetings
    }
    return len(pairings) < len({team for shape in rounds.values() for team in shape.teams})


def _thins_out(rows: Rows) -> bool:
    """Whether, with no label to say so, only one side of each tie ever goes on to meet somebody else."""
    shape = shape_of(rows)
    if not _SMALLEST_UNLABELLED_CUP <= len(shape.teams) >= len(shape.meetings) > 0.6 * len(shape.teams):
        return False
    ties = shape_of(_in_order(rows)).meetings
    last_tie = {team: tie for tie in ties for team in tie}
    both_go_on = [at for at, tie in enumerate(ties) if all(last_tie[team] != tie for team in tie)]
    semi_finals_before_a_third_place = [len(ties) - 4, len(ties) - 3]
    return both_go_on == ([] if len(ties) < len(shape.teams) else semi_finals_before_a_third_place)


def _main_stage(stages: Stages) -> str:
    """The first league, or else the ordinary rounds, even if there turn out to be none."""
    if "" not in stages:
        for label, rows in stages.items():
            has_rounds = stage_and_round(rows[0].round_name)[1] is not None
            if not TIE_WORDS.search(label) and (has_rounds or _is_league(shape_of(rows))):
                return label
    return ""


def _with_split(league: Rows, stages: Stages) -> tuple[Rows, list[set[str]]]:
    """The league with the rounds after its split, if it has one, and the teams of each section."""
    if not stages or not (labels := _split(league, stages)):
        return league, []
    sections = [shape_of(stages[label]).teams for label in labels]
    rest = shape_of(league).teams.difference(*sections)
    last = max(row.round or 0 for row in league)
    later = [row for label in labels for row in _numbered(stages.pop(label), last)]
    return league + later, [*sections, rest] if rest else sections


def _split(league: Rows, stages: Stages) -> list[str]:
    """The stages in which parts of the league go on by themselves."""
    teams = shape_of(league).teams
    parts = {label: shape for label, rows in stages.items() if (shape := shape_of(rows)).teams < teams}
    leagues = [label for label, shape in parts.items() if _is_league(shape)]
    numbered = [
        label
        for label in parts
        if not TIE_WORDS.search(label) and stage_and_round(stages[label][0].round_name)[1] is not None
    ]
    for labels, must_cover in ((numbered, True), (leagues, False)):
        members = [team for label in labels for team in parts[label].teams]
        if labels and len(members) == len(set(members)) and (len(members) == len(teams) or not must_cover):
            return labels
    return []


def _more_rounds(league: Rows, stages: Stages) -> list[str]:
    """The labels, such as Boxing Day or Final round, that are the league's own rounds."""
    if not stages or (alone := shape_of(league)).groups():
        return []
    plain = [label for label in stages if not TIE_WORDS.search(label)]
    for labels in (plain, list(stages)):
        whole = shape_of(league + [row for label in labels for row in stages[label]])
        if labels and whole.is_round_robin() and not (alone.is_round_robin() and labels != plain):
            return labels
    is_followed = alone.is_round_robin() or len(plain) < len(stages)
    return [] if league and is_followed else plain


def _in_groups(part: CompetitionRows) -> Iterator[CompetitionRows]:
    """Sets of teams that never meet each other are not one table."""
    shape = shape_of(part.rows)
    circles = shape.circles() if part.is_group else shape.groups() if shape.unmet else []
    if len(circles) < 2:
        yield part
        return
    for number, circle in enumerate(circles, 1):
        rows = [row for row in part.rows if row.keys[0] in circle]
        yield CompetitionRows(f"{part.name} Group {number}".strip(), Kind.LEAGUE, rows, False, is_group=True)


def _knock_outs(stages: Stages, leagues: Stages, in_order: Rows) -> Stages:
    """The ties that follow each league: the one that their label starts with, or the latest half to begin.

    Ties after leagues that run side by side, such as East and West, belong to none, and have no label.
    """
    place = {row.where: at for at, row in enumerate(in_order)}
    starts = {label: min((place[row.where] for row in rows), default=0) for label, rows in leagues.items()}
    teams = {label: shape_of(rows).teams for label, rows in leagues.items()}
    main, *others = leagues
    side_by_side = any(teams[label].isdisjoint(teams[main]) for label in others)
    halves = sorted((label for label in leagues if teams[label] == teams[main]), key=starts.__getitem__)
    cups: Stages = {}
    for label, rows in stages.items():
        named = [its for its in leagues if its and label.startswith(its.split()[0])]
        for row in rows:
            begun = [half for half in halves if starts[half] < place[row.where]] or [main]
            cups.setdefault(named[0] if named else "" if side_by_side else begun[-1], []).append(row)
    return cups
