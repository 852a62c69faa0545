"""A cup's ties. Who advances is worked out from the results, but a played match keeps its own line-up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby

from cardsheet.competition.bracket import Slot, Source
from cardsheet.competition.thirds import groups_in
from cardsheet.competition.written_bracket import group_label
from cardsheet.errors import InputError
from cardsheet.season.facts import Competition, Facts, Leg, Lineup, Link, Match, Team
from cardsheet.season.model import Cup, Fixture, League, Problem, Round, State, Tie
from cardsheet.season.results import judge
from cardsheet.season.stages.leagues import listed_fixtures, withdrawn
from cardsheet.season.stages.qualifying import best_placed, qualified
from cardsheet.soccer.conditions import Conditions, Decider, Sequel, Venue, handicap_for
from cardsheet.soccer.entry import read_score
from cardsheet.words import ordinal

TO_BE_DRAWN = "To be drawn"
LEG_SUFFIXES = {Leg.FIRST: ", 1st leg", Leg.SECOND: ", 2nd leg", Leg.REPLAY: ", replay"}
_SEQUELS = {Leg.FIRST: Sequel.SECOND_LEG, Leg.REPLAYABLE: Sequel.REPLAY}

Sides = tuple[Team | None, Team | None]
Ids = tuple[int, int]
"""Of two teams, with 0 for one that is not known."""
Linked = tuple[Match, Link]


def cup(
    facts: Facts,
    competition: Competition,
    matches: Sequence[Match],
    leagues: Mapping[int, League],
    problems: list[Problem],
) -> Cup:
    linked = sorted(
        ((match, match.link) for match in matches if match.link),
        key=lambda pair: (pair[1].round, pair[1].tie, pair[1].slots is None),
    )
    best = best_placed(facts, competition, leagues)
    pairs = [link.slots for _, link in linked if link.slots]
    known, gone = qualified(competition, leagues, best, pairs), absentees(facts, competition, leagues)
    bracket = _Bracket(facts, competition, known, gone, problems)
    rounds = tuple(bracket.round(list(rows)) for _, rows in groupby(linked, lambda pair: pair[1].round))
    fixtures = [fixture for round_ in rounds for tie in round_.ties for fixture in tie.fixtures]
    fixtures += listed_fixtures(facts, competition, [match for match in matches if not match.link], problems)
    return Cup(competition, rounds, tuple(fixtures), best)


def absentees(facts: Facts, competition: Competition, leagues: Mapping[int, League]) -> set[int]:
    """The teams that have withdrawn from a cup, or from a table that feeds it."""
    feeding = {
        slot.of for slot in competition.format.qualifiers if slot.source is Source.PLACE
    } & leagues.keys()
    lines = (line for key in feeding for line in leagues[key].standings)
    return withdrawn(facts, competition) | {line.team.id for line in lines if line.withdrawn}


def due_lineup(match: Match, link: Link, competition: Competition, sides: Sides) -> Lineup:
    """The venue and the handicap for these teams, unless others were typed by hand."""
    home, away = sides
    hosting = competition.format.is_hosting(*_ids(sides))
    venue = Venue.NEUTRAL if link.neutral and not hosting else Venue.HOME
    handicap = handicap_for(home.tier, away.tier) if home and away else 0
    return Lineup(
        venue=venue if match.venue is link.shown.venue else match.venue,
        handicap=handicap if match.handicap == link.shown.handicap else match.handicap,
    )


def is_turned(link: Link, competition: Competition, teams: Ids, seeds: Mapping[int, int]) -> bool:
    """Whether a tie's first match names its second slot first. `seeds` has each team's, from 1.

    A host is named first. Where there is a home side, that is the better seed, or it is in the second leg.
    """
    first, second = teams
    if link.fixed or not link.drawn:
        return False
    if link.neutral:
        return competition.format.is_hosting(second, first)
    if first in seeds and second in seeds:
        return (seeds[second] < seeds[first]) != (link.leg is Leg.FIRST)
    return False


def tie_lead(fixture: Fixture) -> int:
    """Above zero if this match sends its home side through, below if the away side, and otherwise 0."""
    link = fixture.match.link
    if not (link and fixture.result and fixture.home) or link.leg is Leg.FIRST:
        return 0
    lead = fixture.result.lead(fixture.conditions.decider or Decider())
    if not lead and link.went_on and fixture.conditions.decider:
        return 1 if link.went_on[1] == fixture.home.id else -1
    return lead


def _ids(sides: Sides) -> Ids:
    first, second = (team.id if team else 0 for team in sides)
    return first, second


def placeholder(slot: Slot, cup: Competition, facts: Facts, deciding_match: Mapping[int, int]) -> str:
    """What stands for a slot's team until that is known. `deciding_match` is each tie's, by its number."""
    if slot.source is Source.BEST and (table := cup.format.thirds):
        groups = [each.name for _, each in sorted(facts.competitions.items()) if each.format.parent == cup.id]
        column = groups_in("".join(sorted({row[slot.number - 1] for row in table})))
        return f"{ordinal(slot.of)} in {'/'.join(group_label(groups[at]) for at in column)}"
    if slot.source is Source.BEST:
        return f"Best {ordinal(slot.of)} no. {slot.number}"
    if slot.source is Source.PLACE and slot.of in facts.competitions:
        return f"{ordinal(slot.number)} in {facts.competitions[slot.of].name}"
    if slot.is_an_outcome and slot.number in deciding_match:
        return f"{slot.source.capitalize()} of match {deciding_match[slot.number]}"
    return "?"


class _Bracket:
    """Walks the rounds in order, learning who fills each slot as it goes."""

    def __init__(
        self,
        facts: Facts,
        competition: Competition,
        known: dict[Slot, Team],
        gone: set[int],
        problems: list[Problem],
    ) -> None:
        self.facts, self.competition, self.known, self.problems = facts, competition, known, problems
        self.gone = gone
        self.deciding_match: dict[int, int] = {}
        self.seeds = {
            team.id: at for at, slot in enumerate(competition.seeds, 1) if (team := self.team(slot))
        }

    def round(self, rows: list[Linked]) -> Round:
        ties = tuple(self.tie(list(legs)) for _, legs in groupby(rows, lambda pair: pair[1].tie))
        slots = [slot for tie in ties for slot in tie.slots]
        hat = {team.id: slot for slot in slots if (team := self.team(slot))}
        match, link = rows[0]
        name = match.round.removesuffix(LEG_SUFFIXES.get(link.leg, ""))
        return Round(link.round, name, ties, link.drawn, hat if len(hat) == len(slots) else None)

    def tie(self, legs: list[Linked]) -> Tie:
        match, link = legs[0]
        slots = link.slots or (Slot(Source.TEAM, 0), Slot(Source.TEAM, 0))
        sides: Sides = (self.team(slots[0]), self.team(slots[1])) if link.drawn else (None, None)
        names = (self.name(slots[0]), self.name(slots[1])) if link.drawn else (TO_BE_DRAWN, TO_BE_DRAWN)
        sent, called = (sides[::-1], names[::-1]) if self.turns(match, link, _ids(sides)) else (sides, names)
        opener = self.fixture(match, link, sent, called, Decider() if link.leg is Leg.ONLY else None)
        fixtures = [opener, *(self.return_match(*leg, opener) for leg in legs[1:2])]
        self.deciding_match[link.tie] = fixtures[-1 if link.leg is Leg.FIRST else 0].number
        if link.slots is None or (link.leg is Leg.FIRST and len(legs) < 2):
            self.report(match, "number", "the other match of this tie is missing.", "Put its row back.")
        winner, loser = self.outcome(fixtures)
        if winner and loser:
            self.known |= {Slot(Source.WINNER, link.tie): winner, Slot(Source.LOSER, link.tie): loser}
        if opener.misplaced and opener.result:
            sides, names = (opener.home, opener.away), opener.names
        drawn = opener.result is not None and opener.result.home == opener.result.away
        replay = link.leg is Leg.REPLAYABLE and drawn
        return Tie(link.tie, link.round, slots, sides, names, tuple(fixtures), winner, loser, replay)

    def turns(self, match: Match, link: Link, teams: Ids) -> bool:
        """As `is_turned`, except that a match with a result keeps the order that it was played in."""
        played = match.home or link.shown.home, match.away or link.shown.away
        if match.is_entered and played in (teams, teams[::-1]):
            return played != teams
        return is_turned(link, self.competition, teams, self.seeds)

    def return_match(self, match: Match, link: Link, opener: Fixture) -> Fixture:
        first, wait = opener.result, ""
        decider = Decider()
        if first is None:
            wait = f"match {opener.number} comes first, and it has no result."
        elif link.leg is Leg.SECOND:
            decider = Decider((first.away, first.home), self.competition.rules.away_goals)
        elif first.home != first.away:
            wait = f"match {opener.number} was not a draw, so there is no replay."
        return self.fixture(match, link, (opener.away, opener.home), opener.names[::-1], decider, wait)

    def fixture(
        self,
        match: Match,
        link: Link,
        sent: Sides,
        names: tuple[str, str],
        decider: Decider | None,
        wait: str = "",
    ) -> Fixture:
        entered = match.is_entered
        home, away = (
            self.facts.teams.get(stored) if stored and (entered or stored != shown) else expected
            for stored, shown, expected in zip(
                (match.home, match.away), (link.shown.home, link.shown.away), sent, strict=True
            )
        )
        misplaced = (home, away) != sent
        if misplaced:
            self.report(match, "home" if home != sent[0] else "away", *_out_of_place(names, entered, link))
        names = (home.name if home else names[0], away.name if away else names[1])
        lineup = self.lineup(match, link, (home, away), entered)
        house = self.competition.rules.house
        conditions = Conditions(lineup.venue, lineup.handicap, house, decider, _SEQUELS.get(link.leg))
        if home and away and not wait:
            is_left_level = (
                link.went_on in ((match.entry, home.id), (match.entry, away.id)) and not match.typed
            )
            is_left_level &= decider is not None
            state, result = (
                (State.PLAYED, read_score(match.entry))
                if is_left_level
                else judge(match, conditions, self.problems)
            )
        else:
            state, result = (State.FAULTY if entered or not match.readable else State.WAITING), None
            if entered:
                self.report(match, "entry", wait or "its teams are not known yet.", "Clear this for now.")
        if misplaced and not entered:
            state = State.FAULTY
        elif state in (State.READY, State.WAITING) and home and away and {home.id, away.id} & self.gone:
            state = State.VOID
        return Fixture(
            match, self.competition, link.round, home, away, names, conditions, state, result, misplaced
        )

    def lineup(self, match: Match, link: Link, sides: Sides, entered: bool) -> Lineup:
        """A match that has been played keeps its venue and its handicap."""
        shown, teams = (link.shown.home, link.shown.away), _ids(sides)
        if (
            entered
            and all(shown)
            and shown != teams[::-1]
            and (shown == teams or (match.home and match.away))
        ):
            return match.lineup
        return due_lineup(match, link, self.competition, sides)

    def outcome(self, fixtures: list[Fixture]) -> Sides:
        """The winner and the loser."""
        for fixture in fixtures:
            sides = fixture.home, fixture.away
            if fixture.state is State.VOID:
                return sides[::-1] if fixture.home and fixture.home.id in self.gone else sides
            if fixture.result is None:
                break
            if lead := tie_lead(fixture):
                return sides if lead > 0 else sides[::-1]
        return None, None

    def team(self, slot: Slot) -> Team | None:
        return self.facts.teams.get(slot.number) if slot.source is Source.TEAM else self.known.get(slot)

    def name(self, slot: Slot) -> str:
        team = self.team(slot)
        return team.name if team else placeholder(slot, self.competition, self.facts, self.deciding_match)

    def report(self, match: Match, field: str, what: str, hint: str) -> None:
        self.problems.append(Problem("matches", match.number, field, InputError(what, hint)))


def _out_of_place(sent: tuple[str, str], entered: bool, link: Link) -> tuple[str, str]:
    if not link.drawn:
        return "this round's draw is not complete.", "Type every tie of the round, with each team once."
    what = f"the bracket makes this {sent[0]} v {sent[1]}."
    if entered:
        return what, "Correct the earlier result, or clear this one so that it can be played again."
    return what, "Clear the name, or type every tie of the round to make a draw of your own."
