"""The values in a cup match's row of the workings, while everything is as cardsheet last read it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cardsheet import names
from cardsheet.competition.bracket import Slot, Source
from cardsheet.season.facts import DrawMethod, Leg, Link
from cardsheet.season.model import Cup, Fixture, Round, Season, State, Tie
from cardsheet.season.stages.cups import TO_BE_DRAWN, absentees, is_turned, placeholder, tie_lead
from cardsheet.sheets.layout.canvas import joined
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.matches.remarks import remark
from cardsheet.sheets.workings.codes import NO_SCORE, score_code, summable
from cardsheet.sheets.workings.messages import Message
from cardsheet.sheets.workings.qualifiers import Qualifiers
from cardsheet.sheets.workings.ties.formulas import ENTRY, SETTING, SIDES, team_list
from cardsheet.sheets.workings.ties.scoring import NO_PENS, Ending
from cardsheet.soccer.conditions import spell_handicap
from cardsheet.xlsx.edits import Value

_ENDINGS = {Leg.FIRST: Ending.SECOND_LEG, Leg.REPLAYABLE: Ending.REPLAY}


class CupMatch(NamedTuple):
    cup: Cup
    round: Round
    tie: Tie
    fixture: Fixture
    link: Link

    @property
    def is_return(self) -> bool:
        """A second leg or a replay."""
        return self.fixture is not self.tie.fixtures[0]

    @property
    def draw_message(self) -> Message:
        return Message.HAT_DUE if self.cup.competition.format.draw is DrawMethod.HAT else Message.DRAW_DUE


class TieValues:
    def __init__(
        self,
        season: Season,
        qualifiers: Mapping[int, Qualifiers],
        matches: Ledger,
        rule_sets: Mapping[int, int],
    ) -> None:
        self._facts, self._qualifiers = season.facts, qualifiers
        self._matches, self._rule_sets = matches, rule_sets
        self._problems = matches.notes()
        self._ids = (
            {names.key(team.name): key for key, team in season.facts.teams.items()} if season.cups else {}
        )
        self._gone = {
            key: absentees(season.facts, cup.competition, season.leagues) for key, cup in season.cups.items()
        }
        self._teams: dict[tuple[int, Slot], int] = {
            (key, slot): team.id for key, each in qualifiers.items() for slot, team in each.known.items()
        }
        self._seeds = {key: qualifiers[key].seeds if key in qualifiers else {} for key in season.cups}
        self._deciding: dict[int, dict[int, int]] = {key: {} for key in season.cups}
        self._playing: dict[int, tuple[int, int]] = {}

    def of(self, matches: Iterable[CupMatch]) -> dict[int, dict[str, Value]]:
        """By match number. Each of `matches` must follow those that it rests on."""
        rows = {}
        for each in matches:
            row = self._setting(each) | self._line_up(each)
            row |= self._result(each) | self._status(each)
            row["Due"] = row["Order"] if row["Last due"] else ""
            row["Last entry"], row["Last setting"] = (
                "|".join(joined(row[h]) for h in hs) for hs in (ENTRY, SETTING)
            )
            rows[each.fixture.number] = row
        return rows

    def _setting(self, each: CupMatch) -> dict[str, Value]:
        fixture, link, competition = each.fixture, each.link, each.cup.competition
        first = each.tie.fixtures[0].result
        carried: Value = 0
        if link.leg is Leg.SECOND:
            carried = score_code(first.home, first.away) if first else NO_SCORE
        elif each.is_return and not (first and first.home == first.away):
            carried = NO_SCORE
        order: float = fixture.number
        if link.leg is Leg.REPLAY:  # it is numbered when it is needed, but follows its own round
            order = max(tie.fixtures[0].number for tie in each.round.ties) + each.tie.number / 1024
        venue, handicap = fixture.conditions.venue.value, spell_handicap(fixture.conditions.handicap)
        cards = self._cell(each, "Cards")
        return {
            "Match": fixture.number,
            "Order": order,
            "Rule set": self._rule_sets[competition.id],
            "Ending": _ENDINGS.get(link.leg, Ending.EXTRA_TIME).value,
            "Away goals": int(link.leg is Leg.SECOND and competition.rules.away_goals),
            "Second leg": int(link.leg is Leg.SECOND),
            "Has replay": int(len(each.tie.fixtures) > 1),
            "Drawn": int(link.drawn),
            "Opener": int(not each.is_return),
            "Fixed": int(link.fixed),
            "Neutral": int(link.neutral),
            "Hosts": team_list(competition.format.hosts),
            "Withdrawn": team_list(self._gone[competition.id]),
            **dict.fromkeys(("Venue kept", "Venue due"), venue),
            **dict.fromkeys(("Handicap kept", "Handicap due"), handicap),
            **dict.fromkeys(("Last cards", "Cards"), cards),
            **{header: self._cell(each, header) for header in ("Venue", "Handicap")},
            "Pinned": int(cards != ""),
            "Carried": carried,
            **dict.fromkeys(("Same entry", "Same", "In hat"), 1),
            **dict.fromkeys(("Bar", "Fault"), 0),
        }

    def _line_up(self, each: CupMatch) -> dict[str, Value]:
        match, link, key = each.fixture.match, each.link, each.cup.competition.id
        opener = each.tie.fixtures[0]
        drawn = opener.match.link is None or opener.match.link.drawn
        sources = [
            placeholder(s, each.cup.competition, self._facts, self._deciding[key]) if drawn else TO_BE_DRAWN
            for s in each.tie.slots
        ]
        slots = [self._team_in(key, slot) for slot in each.tie.slots]
        if each.is_return:
            sources, slots = sources[::-1], list(self._playing[opener.number])[::-1]
        kept = [team or 0 for team in (match.home, match.away)] if match.entry else [0, 0]
        seeds = {} if each.is_return else self._seeds[key]
        swapped = is_turned(link, each.cup.competition, (slots[0], slots[1]), seeds)
        if all(slots) and link.drawn and kept in (slots, slots[::-1]):
            swapped = kept != slots and not each.is_return
        values: dict[str, Value] = {"Swapped": int(swapped)}
        playing = []
        for at, side in enumerate(SIDES):
            source = 1 - at if swapped else at
            sent = slots[source] if link.drawn else 0
            due = kept[at] or sent
            name, shown = self._facts.teams[due].name if due else sources[source], self._cell(each, side)
            playing.append(due if shown in ("", name) else self._ids.get(names.key(shown), 0))
            parts: dict[str, Value] = {"from": sources[at], "kept": kept[at], "slot": slots[at], "sent": sent}
            parts |= {"seed": seeds.get(slots[at], 0), "due": due, "name": name, "id": playing[at]}
            values |= {side: shown} | {f"{side} {part}": value for part, value in parts.items()}
        self._playing[match.number] = playing[0], playing[1]
        return values

    def _result(self, each: CupMatch) -> dict[str, Value]:
        fixture, result, key = each.fixture, each.fixture.result, each.cup.competition.id
        home, away = self._playing[fixture.number]
        winner = 0
        if fixture.state is State.VOID and {home, away} & self._gone[key]:
            winner = away if home in self._gone[key] else home
        elif lead := tie_lead(fixture):
            winner = home if lead > 0 else away
        loser = home + away - winner if winner else 0
        if winner:
            self._teams.setdefault((key, Slot(Source.WINNER, each.tie.number)), winner)
            self._teams.setdefault((key, Slot(Source.LOSER, each.tie.number)), loser)
        if each.link.leg is not Leg.REPLAY:
            self._deciding[key][each.tie.number] = fixture.number
        stored: dict[str, Value] = {
            "Score": score_code(result.home, result.away) if result else NO_SCORE,
            "Extra": int(bool(result and result.extra_time)),
            "Pens": score_code(*result.penalties) if result and result.penalties else NO_PENS,
            "Winner": winner,
        }
        absent = home and away and {home, away} & self._gone[key] and not self._cell(each, "Cards")
        return {
            **stored,
            **{f"Last {header.lower()}": value for header, value in stored.items()},
            "Last awarded": int(bool(result and result.awarded)),
            "Contested": int(bool(result and not result.awarded)),
            "Home score": result.home if result else "",
            "Away score": result.away if result else "",
            "Counted goals": summable(result.home, result.away) if result else 0,
            "Walkover": int(bool(absent)),
            "Loser": loser,
        }

    def _status(self, each: CupMatch) -> dict[str, Value]:
        fixture, key = each.fixture, each.cup.competition.id
        wait = None
        if not each.link.drawn:
            hat = [self._team_in(key, slot) for tie in each.round.ties for slot in tie.slots]
            wait = each.draw_message if all(hat) else None
        elif key in self._qualifiers and not each.is_return:
            qualifiers = self._qualifiers[key]
            wait = next(
                filter(None, (qualifiers.wait(slot) for slot in each.tie.slots if slot in qualifiers)), None
            )
        problem = self._problems.get(fixture.number)
        held_up = None if all(self._playing[fixture.number]) else wait
        trouble = Message.UNSYNCED if problem else held_up
        status = problem or (held_up.value if held_up else remark(fixture))
        return {
            "Wait": wait.code if wait else 0,
            **dict.fromkeys(("Last trouble", "Trouble"), trouble.code if trouble else 0),
            **dict.fromkeys(("Last status", "Status"), status),
            "Last due": int(fixture.state is State.READY),
        }

    def _team_in(self, cup: int, slot: Slot) -> int:
        if slot.source is Source.TEAM:
            return slot.number if slot.number in self._facts.teams else 0
        return self._teams.get((cup, slot), 0)

    def _cell(self, each: CupMatch, header: str) -> str:
        return joined(self._matches.value(each.fixture.number, header))
