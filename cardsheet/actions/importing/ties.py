"""Which of an imported cup's matches make one tie, and what its round is called."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec import structs

from cardsheet.actions.importing.merge import round_label, turned_score
from cardsheet.actions.importing.stages import TIE_WORDS
from cardsheet.competition.bracket import THIRD_PLACE, Slot, Source
from cardsheet.importers.fixtures.listed import ListedMatch, stage_and_round
from cardsheet.importers.fixtures.sides import is_unknown
from cardsheet.season.facts import Competition, Facts, Format, Leg, Link, Match
from cardsheet.season.model import League, Problem
from cardsheet.season.setup.presets import Neutral
from cardsheet.season.stages import cups
from cardsheet.season.stages.endings import is_a_final
from cardsheet.soccer.conditions import Venue
from cardsheet.soccer.entry import is_score

M = TypeVar("M", Match, ListedMatch)
_FIRST_LEG = r"(?:1st|first) leg|leg (?:1|one)|\bida\b|hinspiel|\baller\b|andata"
_SECOND_LEG = r"(?:2nd|second|return) leg|leg (?:2|two)|vuelta|rückspiel|retour|ritorno"
_REPLAY = r"replays?"
_ROUNDS_IN_ORDER = (
    r"round (?P<count>\d+)",
    r"(?:round of|last) (?P<left>\d+)",
    r"quarter.?finals?",
    r"semi.?finals?",
    THIRD_PLACE,
    r"finals?",
)
_THIRD = r"(?i)\b(?:third|3rd|bronze|tercer|troisième|terzo)\b.*(?:pl|final|medal|puesto|lugar|posto)|platz 3"


@dataclass
class ListedTie:
    """`rows` has the file's row for each of its `matches`, where there is one.

    It has no `legs` if it cannot be a tie of a bracket. `winner` is by the file's results.
    """

    matches: list[Match] = field(default_factory=list)
    rows: list[ListedMatch | None] = field(default_factory=list)
    round: str = ""
    legs: tuple[Leg, ...] = ()
    neutral: bool = False
    winner: int | None = None
    went_on: tuple[str, int] | None = None

    @property
    def teams(self) -> tuple[int | None, int | None]:
        return self.matches[0].home, self.matches[0].away

    @property
    def is_entered(self) -> bool:
        return any(match.is_entered for match in self.matches)

    def says(self, words: str) -> bool:
        return any(re.search(f"(?i){words}", match.round) for match in self.matches)


def in_order(matches: Sequence[M], label: Callable[[M], str]) -> list[M]:
    """By date, and then by round. Failing that, as they are listed, unless that starts with the final."""
    is_backwards = matches and is_a_final(label(matches[0])) and not is_a_final(label(matches[-1]))
    listed = list(matches[::-1] if is_backwards else matches)
    ranks = {label(match): _rank(label(match)) for match in matches}
    if None not in ranks.values():
        listed.sort(key=lambda match: ranks[label(match)] or ())
    return sorted(listed, key=lambda match: str(match.date)) if all(m.date for m in matches) else listed


def _rank(label: str) -> tuple[int, int, bool] | None:
    """Where a round comes in any cup, if its name says."""
    name, is_return = round_of(label), bool(re.search(f"(?i){_SECOND_LEG}|{_REPLAY}", label))
    for stage, pattern in enumerate(_ROUNDS_IN_ORDER):
        if found := re.fullmatch(f"(?i){pattern}", name):
            numbers = {part: int(number) for part, number in found.groupdict().items()}
            return stage, numbers.get("count", 0) - numbers.get("left", 0), is_return
    return None


def as_ties(matches: Sequence[Match], rows: Mapping[int, ListedMatch]) -> list[ListedTie]:
    """Matches between the same two sides are one tie, unless either has met somebody else in between."""
    ties: list[ListedTie] = []
    latest: dict[Hashable, ListedTie] = {}
    unknown: Counter[str] = Counter()

    def label(match: Match) -> str:
        return "" if (row := rows.get(match.number)) and not round_label(row) else match.round

    for match in in_order(matches, label):
        row = rows.get(match.number)
        sides: tuple[Hashable, ...] = (match.home, match.away)
        if match.link and not all(sides):
            sides = (("tie", match.link.tie),)
        elif row and any(row.open) and any(map(is_unknown, row.sides)):
            unknown[match.round] += 1  # the first of the first legs goes with the first of the second legs
            sides = ((_without_leg(match.round), unknown[match.round]),)
        elif row and any(row.open):
            sides = tuple(team or text for team, text in zip(sides, row.keys, strict=True))
        tie = latest.get(sides[0])
        if tie is None or tie is not latest.get(sides[-1]):
            ties.append(tie := ListedTie())
        tie.matches.append(match)
        tie.rows.append(row)
        latest |= dict.fromkeys(sides, tie)
    for tie in ties:
        tie.round = round_of(label(tie.matches[0]), is_double=len(tie.matches) > 1)
        last = tie.matches[-1]
        is_at_the_same_ground = len(tie.matches) == 2 and all(tie.teams) and last.home == tie.teams[0]
        if is_at_the_same_ground and tie.says(_REPLAY) and (is_score(last.entry) or not last.entry):
            # A bracket names a replay's sides the other way round.
            tie.matches[-1] = structs.replace(last.turned(), entry=last.entry and turned_score(last.entry))
    finals = [tie for tie in ties if is_a_final(tie.round)]
    if len(finals) == 2 and all(tie.rows[0] and all(map(is_unknown, tie.rows[0].sides)) for tie in finals):
        finals[0].round = THIRD_PLACE
    return ties


def round_of(label: str, *, is_double: bool = False) -> str:
    """`Semi-final` for `Finals, Semi-final 2 (1st leg)`. With two legs, a matchday is only the leg."""
    if label.isdecimal():
        return f"Round {label}"
    name = _without_leg(label)
    name = (stage_and_round(name)[0] or name) if is_double and not name.lower().startswith("round") else name
    last = re.split(r"[,:|] ?| - ", name)[-1]
    name = re.sub(r"(?i)(final[es]*|^[sq]f) ?#?\d$", r"\1", last if TIE_WORDS.search(last) else name)
    return THIRD_PLACE if re.search(_THIRD, name) else name


def settle_ties(
    ties: Sequence[ListedTie], facts: Facts, cup: Competition, tables: Sequence[League], neutral: int | None
) -> Competition:
    """Settle each tie's venue, legs and winner. Returns the cup, with the rules that this took.

    Away goals count if they decide ties that the file leaves level, just as its later rounds show.
    """
    if neutral is None:
        neutral = cup.format.neutral or _usually_neutral(ties, tables)
    cup = structs.replace(cup, format=structs.replace(cup.format, neutral=neutral))
    _settle_venues(ties, cup.format)
    counting = structs.replace(cup, rules=structs.replace(cup.rules, away_goals=True))
    _settle_legs(ties, facts, cup)
    if level := [at for at, tie in enumerate(ties) if not tie.legs and len(tie.matches) == 2]:
        _settle_legs(ties, facts, counting)
        said = [(ties[at].winner, _goes_on(ties[at], ties[at + 1 :])) for at in level if ties[at].winner]
        cup = counting if {winner == shown for winner, shown in said if shown} == {True} else cup
        _settle_legs(ties, facts, cup)
    played_on: set[int | None] = set()
    for at, tie in reversed(list(enumerate(ties))):
        if not tie.winner and tie.is_entered and (team := _goes_on(tie, ties[at + 1 :])):
            _send_on(tie, team, facts, cup)
        if not tie.winner and not played_on.isdisjoint(tie.teams):
            tie.legs = ()
        played_on |= set(tie.teams) if tie.is_entered else set()
        tie.neutral &= Leg.FIRST not in tie.legs
    return cup


def _send_on(tie: ListedTie, team: int, facts: Facts, cup: Competition) -> None:
    """Many files leave shoot-outs out. If the tie is level, the team that plays on has won it."""
    last = tie.matches[-1].entry
    options = _possible_legs(tie, among_singles=False, among_replays=False)
    if options and re.fullmatch(r"\d+-\d+[-\d() ]*(?:aet)?", last):
        tie.went_on = last, team
        if _play(tie, options[0], facts, cup) == (True, team):
            tie.legs, tie.winner = options[0], team
        else:
            tie.went_on = None


def _goes_on(tie: ListedTie, later: Sequence[ListedTie]) -> int | None:
    """The one of its teams that plays on, if just one does."""
    teams = {team for each in later if each.round != THIRD_PLACE for team in each.teams} & {*tie.teams}
    return teams.pop() if len(teams) == 1 else None


def _usually_neutral(ties: Sequence[ListedTie], tables: Sequence[League]) -> int:
    """Every round after neutral groups; or the final, where the round before it has two legs."""
    if tables and all(table.competition.format.neutral for table in tables):
        return Neutral.ALL.last_rounds
    return int(len(ties) > 2 and all(len(tie.matches) == 2 for tie in ties[-3:-1]))


def _settle_venues(ties: Sequence[ListedTie], format: Format) -> None:
    """The format's neutral rounds are so wherever the file does not say."""
    rounds = [name for name in dict.fromkeys(tie.round for tie in reversed(ties)) if name != THIRD_PLACE]
    if format.neutral < Neutral.ALL.last_rounds and not any(map(is_a_final, rounds)):
        rounds = [""] * format.neutral + rounds  # the last rounds are not in the file
    for tie in ties:
        match, row = tie.matches[0], tie.rows[0]
        is_usual = (
            len(tie.matches) == 1 and not tie.says(_FIRST_LEG) and tie.round not in rounds[format.neutral :]
        )
        if row and row.neutral is None and not match.link and is_usual and format.neutral:
            is_hosted = format.is_hosting(*tie.teams)
            tie.matches[0] = structs.replace(match, venue=Venue.HOME if is_hosted else Venue.NEUTRAL)
            tie.neutral = True
        else:
            tie.neutral = match.link.neutral if match.link else match.venue is Venue.NEUTRAL


def _settle_legs(ties: Sequence[ListedTie], facts: Facts, cup: Competition) -> None:
    """Give each tie the legs under which its results can stand, if there are any, and so its winner."""
    single = {tie.round for tie in ties if len(tie.matches) == 1 and not tie.says(_FIRST_LEG)}
    replayed = {tie.round for tie in ties if _is_a_replay(tie, tie.round in single)}
    for tie in ties:
        options = _possible_legs(tie, tie.round in single, tie.round in replayed)
        standing = [legs for legs in options if _play(tie, legs, facts, cup)[0]]
        is_to_replay = not tie.is_entered and any(row and row.withheld for row in tie.rows)
        # With its results left out, a tie of any other shape can simply be played as one match.
        tie.legs = next(iter(standing), (Leg.ONLY,) if is_to_replay else ())
        # The file's own results say who went on, even where they are not being kept.
        tie.winner = _play(tie, tie.legs, facts, cup, withheld=True)[1] if tie.legs else None


def _without_leg(label: str) -> str:
    return re.sub(rf"(?i)[\s,:(–-]*(?:{_FIRST_LEG}|{_SECOND_LEG}|{_REPLAY})\)?", "", label).strip(" ,-")


def _is_a_replay(tie: ListedTie, among_singles: bool) -> bool:
    """With no word to say so, it follows a draw, in a round where other ties are one match."""
    first = tie.matches[0].entry or (tie.rows[0].withheld if tie.rows[0] else "")
    by_shape = among_singles and bool(re.match(r"(\d+)-\1\b", first)) and not tie.says(_SECOND_LEG)
    is_stored = bool((link := tie.matches[0].link) and link.leg is Leg.REPLAYABLE)
    return is_stored or (len(tie.matches) == 2 and (tie.says(_REPLAY) or by_shape))


def _possible_legs(tie: ListedTie, among_singles: bool, among_replays: bool) -> list[tuple[Leg, ...]]:
    later = tie.matches[1:]
    if not later and tie.says(_FIRST_LEG):
        return [(Leg.FIRST, Leg.SECOND)]
    if not later:
        usual = [] if tie.says(_SECOND_LEG) else [(Leg.ONLY,)]
        return [(Leg.REPLAYABLE,), *usual] if among_replays else list(usual)
    if len(later) > 1 or (all(tie.teams) and (later[0].away, later[0].home) != tie.teams):
        return []
    return [(Leg.REPLAYABLE, Leg.REPLAY) if _is_a_replay(tie, among_singles) else (Leg.FIRST, Leg.SECOND)]


def _play(
    tie: ListedTie, legs: Sequence[Leg], facts: Facts, cup: Competition, *, withheld: bool = False
) -> tuple[bool, int | None]:
    """Whether its results stand as a cup of this one tie, and who wins that."""
    home, away = tie.teams
    if not (home and away):
        return True, None
    matches, problems = list[Match](), list[Problem]()
    for match, row, leg in zip(tie.matches, tie.rows, legs, strict=False):
        slots = None if matches else (Slot(Source.TEAM, home), Slot(Source.TEAM, away))
        entry = match.entry or (row.withheld if row and withheld else "")
        link = Link(1, 1, leg, slots, shown=match.lineup, fixed=True, went_on=tie.went_on)
        matches.append(structs.replace(match, entry=entry, link=link))
    winner = cups.cup(facts, cup, matches, {}, problems).ties[0].winner
    return all(problem.field == "number" for problem in problems), winner.id if winner else None
