"""Making a bracket of an imported cup's matches: where each side comes from, and where its winner goes."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count

from msgspec import structs

from cardsheet import names
from cardsheet.actions.importing import places
from cardsheet.actions.importing.ties import ListedTie, as_ties, settle_ties
from cardsheet.competition.bracket import THIRD_PLACE, Slot, Source, round_names
from cardsheet.competition.slots import read_slot
from cardsheet.competition.written_bracket import (
    Side,
    Table,
    Written,
    WrittenRound,
    WrittenTie,
    is_one_tree,
    resolved,
)
from cardsheet.errors import InputError
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.season.advance import advance
from cardsheet.season.facts import Competition, Facts, Leg, Lineup, Link, Match, RoundPlan, next_key
from cardsheet.season.setup.preset_bracket import qualifiers_of
from cardsheet.season.stages.cups import LEG_SUFFIXES
from cardsheet.season.stages.endings import is_a_final
from cardsheet.soccer.conditions import Venue
from cardsheet.words import first_few, listed


class ImportedBracket:
    """For cup `key`, which may follow the leagues in `after`. `rows` are the file's, by match number.

    `neutral` counts the last rounds that are at neutral venues, if the user has said.
    """

    def __init__(
        self,
        facts: Facts,
        key: int,
        rows: Mapping[int, ListedMatch],
        after: Collection[int],
        neutral: int | None,
    ) -> None:
        self._facts, self._rows = facts, rows
        self._is_replayed = any(row.withheld for row in rows.values())
        self._listed = as_ties([m for _, m in sorted(facts.matches.items()) if m.competition == key], rows)
        self._leagues = places.feeding(advance(self._with_results(facts, key)), key, self._listed, after)
        self._tables = [Table(t.competition.id, t.competition.name, len(t.standings)) for t in self._leagues]
        self._cup = settle_ties(self._listed, facts, facts.competitions[key], self._leagues, neutral)
        self._ties = [tie for tie in self._listed if tie.legs]
        self._came_from: dict[int, Slot] = {}
        self._ties_to_come = 0
        self.notes: list[InputError] = []
        """What had to be assumed."""

    def facts(self, *, fill: bool) -> Facts:
        """Thirds are taken to be the best ones, unless that would send on other teams than the file does.

        A row whose sides nothing decides is left out. `fill` adds the last rounds that a cup lacks.
        """
        facts = self._linked(best_thirds=True)
        if fill and self._ties_to_come:
            self._add_last_rounds(count(next_key(facts.matches)))
            facts = self._linked(best_thirds=True)
        with_results = places.with_lots(
            self._with_results(facts, self._cup.id), self._leagues, self._came_from
        )
        cup = advance(with_results).cups[self._cup.id]
        if cup.best and not {team.id for tie in cup.ties for team in tie.sides if team} >= {*self._came_from}:
            facts = self._linked(best_thirds=False)
        if not self._is_replayed:
            facts = places.with_lots(facts, self._leagues, self._came_from)
        if facts.decisions != self._facts.decisions:
            what = "some teams that went on are level on everything, so lots have been entered for them."
            self.notes.append(InputError(what, "Check their order, or name the tie-break that was used."))
        return facts

    def _linked(self, *, best_thirds: bool) -> Facts:
        sides = list(self._sides())
        sides, self._came_from = places.from_tables(sides, self._leagues, self._tables)
        sides, real = places.with_thirds(sides, self._tables) if best_thirds else (sides, [])
        written = resolved([_written(*each) for each in zip(self._ties, sides, strict=True)], self._tables)
        table, is_made_up = places.table_of_thirds(written, self._tables, real)
        self._ties_to_come = _ties_to_come(written)
        self.notes = list(self._assumed(written, is_made_up=is_made_up))
        format = structs.replace(self._cup.format, thirds=table or self._cup.format.thirds)
        cup = self._shaped(structs.replace(self._cup, format=format), written)
        fed = places.as_feeders(self._facts, self._leagues, cup)
        return self._facts.changed(matches=self._matches(written), competitions={**fed, cup.id: cup})

    def _add_last_rounds(self, numbers: Iterator[int]) -> None:
        sizes = [2**power for power in reversed(range(self._ties_to_come.bit_length()))]
        for size, name in zip(sizes, round_names(sizes), strict=True):
            for _ in range(size):
                tie = ListedTie([Match(next(numbers), self._cup.id, name)], [None], name, (Leg.ONLY,))
                tie.neutral = size.bit_length() <= self._cup.format.neutral
                self._listed.append(tie)
                self._ties.append(tie)

    def _with_results(self, facts: Facts, cup: int) -> Facts:
        """With the tables as the file has them, though its results may not be wanted."""
        matches = {
            number: structs.replace(match, entry=row.withheld)
            for number, row in self._rows.items()
            if row.withheld and (match := facts.matches.get(number)) and match.competition != cup
        }
        return facts.changed(matches=matches)

    def _sides(self) -> Iterator[list[Side]]:
        """A team comes from the last tie that it was in. One that has been in none is left as itself."""
        labels = {names.key(table.label) for table in self._tables}
        stored = {link.tie: at for at, tie in enumerate(self._ties, 1) if (link := tie.matches[0].link)}
        last_tie: dict[int, int] = {}

        def side(tie: ListedTie, at: int) -> Side:
            team, row = tie.teams[at], tie.rows[0]
            if team not in last_tie:
                return Slot(Source.TEAM, team) if team else read_slot(row.sides[at], labels) if row else None
            winner = self._ties[last_tie[team] - 1].winner
            has_won = team == winner if winner else tie.round != THIRD_PLACE
            return Slot(Source.WINNER if has_won else Source.LOSER, last_tie[team])

        for number, tie in enumerate(self._ties, 1):
            slots = (link.slots if (link := tie.matches[0].link) else None) or ()
            if slots and all(slot.number in stored for slot in slots if slot.is_an_outcome):
                yield [Slot(s.source, stored[s.number]) if s.is_an_outcome else s for s in slots]
            else:
                yield [side(tie, 0), side(tie, 1)]
            last_tie |= {team: number for team in tie.teams if team}

    def _shaped(self, cup: Competition, written: Written) -> Competition:
        """With the format that makes the same kind of cup next season."""
        plans = [self._plan(round_) for round_ in written.rounds]
        main = [plan for plan in plans if plan.name != THIRD_PLACE]
        qualifiers = qualifiers_of(written)
        starts = ((slot, at) for at, plan in enumerate(main, 1) for tie in plan.ties for slot in tie.slots)
        format = structs.replace(
            cup.format,
            imported=True,
            qualifiers=qualifiers,
            rounds=tuple(plans) if qualifiers else (),
            enters=tuple((slot.number, at) for slot, at in starts if slot.source is Source.TEAM and at > 1),
            legs=max((plan.legs or 1 for plan in main[:-1]), default=1),
            final_legs=main[-1].legs or 1 if main else 1,
            third_place=len(main) < len(plans),
            unfinished=not _ends_in_a_final(main),
        )
        return structs.replace(cup, format=format)

    def _plan(self, round_: WrittenRound) -> RoundPlan:
        tie = self._ties[round_.listed[0] - 1]
        legs, drawn = 2 if tie.legs[0] is Leg.FIRST else 1, None if round_.drawn else False
        return RoundPlan(
            round_.name, tuple(round_.ties), legs, tie.legs[0] is Leg.REPLAYABLE, tie.neutral, drawn
        )

    def _matches(self, written: Written) -> dict[int, Match | None]:
        matches: dict[int, Match | None] = {
            match.number: structs.replace(match, link=None) if not tie.legs and all(tie.teams) else None
            for tie in self._listed
            for match in tie.matches
        }
        spare = count(next_key({**self._facts.matches, **matches}))
        for number, round_ in enumerate(written.rounds, 1):
            for pairing, at in zip(round_.ties, round_.listed, strict=True):
                tie = self._ties[at - 1]
                is_open = self._is_replayed and any(slot.source is not Source.TEAM for slot in pairing.slots)
                if len(tie.matches) < len(tie.legs):  # the file stops at the first leg
                    tie.matches.append(Match(next(spare), self._cup.id, ""))
                for match, leg in zip(tie.matches, tie.legs, strict=False):
                    link = Link(
                        pairing.tie, number, leg, went_on=tie.went_on if leg is tie.legs[-1] else None
                    )
                    if match is tie.matches[0]:
                        link = structs.replace(
                            link, slots=pairing.slots, drawn=round_.drawn, neutral=tie.neutral
                        )
                    matches[match.number] = _in_bracket(match, round_, link, is_open=is_open)
        return matches

    def _assumed(self, written: Written, *, is_made_up: bool) -> Iterator[InputError]:
        name = self._cup.name
        if self._cup.rules.away_goals and not self._facts.competitions[self._cup.id].rules.away_goals:
            yield InputError(f"away goals count in {name}, since they explain who went on from level ties.")
        if is_made_up:
            yield InputError(
                f"{name} allows several thirds in a tie. With no table for that, cardsheet has chosen.",
                "If the real ties turn out differently, import them before you play them.",
            )
        if hats := [round_.name for round_ in written.rounds if not round_.drawn]:
            what = f"the file does not say who meets whom in {listed(hats)}, so there will be a draw."
            yield InputError(what, "To follow a bracket, write the sides like W74.")
        if self._ties_to_come and not self._tables:
            yield InputError(
                f"{name} stops at {written.rounds[-1].name}, so nobody can win it yet.",
                "Import it again with its later rounds, or with the missing fixtures filled in.",
                kind=ImportFault.NO_FINAL,
            )
        if level := [tie for tie in self._ties if tie.went_on]:
            what = f"the file has no shoot-out for {self._spelled(level)}, so the side that plays on has won."
            yield InputError(what)
        if loose := [tie for tie in self._listed if not tie.legs and all(tie.teams)]:
            yield InputError(
                f"{self._spelled(loose)} could not go in the bracket of {name}, so it has no winner.",
                "A tie is one match, two legs, or a match and its replay, and needs a winner. Write a "
                'shoot-out like "1-1 aet 4-2 pens", and import it again, replacing the result.',
            )
        main = [round_ for round_ in written.rounds if round_.name != THIRD_PLACE]
        ties = [pair for round_ in main for pair in zip(round_.ties, round_.listed, strict=True)]
        fed = {slot for tie, _ in ties for slot in tie.slots}
        has_a_final = bool(written.rounds) and is_a_final(written.rounds[-1].name)
        stopped = [self._ties[at - 1] for tie, at in ties if Slot(Source.WINNER, tie.tie) not in fed]
        if has_a_final and (stopped := [tie for tie in stopped[:-1] if all(tie.teams)]):
            what = f"the winners of {self._spelled(stopped)} are in no later round."
            yield InputError(what, "Check the scores, and how the names are spelled.")

    def _spelled(self, ties: Sequence[ListedTie]) -> str:
        told = [" v ".join(self._facts.teams[team or 0].name for team in tie.teams) for tie in ties]
        return listed(first_few(told, 3, "{} more"))


def _written(tie: ListedTie, sides: Sequence[Side]) -> WrittenTie:
    """Some publishers call the match for third place a final too."""
    rows = [row for row in tie.rows if row]
    are_beaten = all(side and side.source is Source.LOSER for side in sides)
    name = THIRD_PLACE if are_beaten and (is_a_final(tie.round) or not tie.round) else tie.round
    where = rows[0].where if rows else f"match {tie.matches[0].number}"
    return WrittenTie(
        where, name, tuple(row.number for row in rows) or (tie.matches[0].number,), (sides[0], sides[1])
    )


def _ties_to_come(written: Written) -> int:
    """How many more would take the last round's winners to a final, if they are 2, 4, 8... Otherwise 0."""
    last = written.rounds[-1] if written.rounds else None
    winners = len(last.ties) if last and not is_a_final(last.name) else 0
    return winners - 1 if winners.bit_count() == 1 else 0


def _ends_in_a_final(rounds: Sequence[RoundPlan]) -> bool:
    """One tie that is called the final; or, where rounds are only numbered, that every other leads to."""
    if not rounds or len(rounds[-1].ties) > 1:
        return False
    ties = [tie for plan in rounds for tie in plan.ties]
    is_numbered = rounds[-1].name.removeprefix("Round ").isdecimal()
    return is_a_final(rounds[-1].name) or (is_numbered and len(ties) > 2 and is_one_tree(ties))


def _in_bracket(match: Match, round_: WrittenRound, link: Link, *, is_open: bool) -> Match:
    """A played match keeps its line-up. One that `is_open` to other teams loses the file's handicap."""
    name = round_.name + LEG_SUFFIXES.get(link.leg, "")
    if match.link:  # it was in the bracket before this import
        return structs.replace(match, round=name, link=structs.replace(link, shown=match.link.shown))
    if match.is_entered:
        return structs.replace(match, round=name, link=structs.replace(link, shown=match.lineup))
    venue = Venue.HOME if link.neutral else match.venue
    lineup = Lineup(venue=venue, handicap=0 if is_open else match.handicap)
    return structs.replace(match, round=name, link=link, **structs.asdict(lineup))
