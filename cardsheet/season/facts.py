"""What a workbook stores. Everything else is derived from these.

The names and defaults of these fields, and the values of their enums, are part of the workbook format: the
hidden sheet and the queue hold them as JSON, leaving defaults out. Never change one. An older release drops a
field that it does not know, so adding one takes a new format number.
"""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct, structs

from cardsheet.competition.bracket import Pairing, Slot, Source
from cardsheet.competition.standings import Scoring
from cardsheet.competition.thirds import ThirdsTable
from cardsheet.competition.tiebreak import ACROSS_GROUPS, DEFAULT, Tiebreak
from cardsheet.soccer.conditions import HouseRules, Venue


class Fact(Struct, frozen=True, omit_defaults=True, gc=False):
    """A stored record."""


class Team(Fact, frozen=True):
    """`owner` is the person whose team it is. `pot` and `country` are what a draw goes by."""

    id: int
    name: str
    tier: int | None = None
    owner: str = ""
    pot: int | None = None
    country: str = ""


class Kind(StrEnum):
    LEAGUE = "league"
    CUP = "cup"


class DrawMethod(StrEnum):
    """PAIRS is seeded, but lots decide which of seeds 1 and 2 takes which place, and so on down."""

    SEEDED = "seeded"
    RANDOM = "random"
    HAT = "hat"
    PAIRS = "pairs"

    @property
    def is_seeded(self) -> bool:
        return self in (DrawMethod.SEEDED, DrawMethod.PAIRS)


class Rules(Fact, frozen=True):
    """The part of a competition that can change once it has begun."""

    points_for_win: int = 3
    points_for_draw: int = 1
    tiebreak: Tiebreak = DEFAULT
    up: int = 0
    down: int = 0
    away_goals: bool = False
    house: HouseRules = HouseRules()

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.points_for_win, self.points_for_draw, self.tiebreak)


class RoundPlan(Fact, frozen=True):
    """One round of a knock-out. Whatever is None is as the rest of the cup has it.

    With no `ties`, it only changes how the round of that name is played. Unless it is `drawn` already, its
    ties go into a hat.
    """

    name: str
    ties: tuple[Pairing, ...] = ()
    legs: int | None = None
    replays: bool | None = None
    neutral: bool | None = None
    drawn: bool | None = None


class Format(Fact, frozen=True):
    """The part that its fixtures were made from, kept so that the next season can be made the same way.

    A group is a league whose `parent` is the cup that it feeds. A cup with `qualifiers` takes its entrants
    from league places; it `promotes` if it is a play-off. `neutral` counts a cup's last rounds that are at
    neutral venues; for a league, anything but 0 means every round.
    """

    kind: Kind = Kind.LEAGUE
    legs: int = 1
    seed: int = 0
    tier: int | None = None
    parent: int | None = None
    neutral: int = 0
    host: int | None = None
    draw: DrawMethod = DrawMethod.SEEDED
    replays: bool = False
    final_legs: int = 1
    third_place: bool = False
    late_entry: bool = False
    qualifiers: tuple[Slot, ...] = ()
    promotes: bool = False
    imported: bool = False
    """A file gave its fixtures, so they may not make a whole round robin."""
    preliminary: bool = False
    """A later stage decides the title."""
    cohosts: tuple[int, ...] = ()
    games: int = 0
    """In a league phase, where not everyone meets, how many matches each team has."""
    rounds: tuple[RoundPlan, ...] = ()
    enters: tuple[tuple[int, int], ...] = ()
    """The round that a team starts a cup in, by its id, where that is not the first."""
    thirds: ThirdsTable = ()
    thirds_by: Tiebreak = ACROSS_GROUPS
    unfinished: bool = False
    """A file gave this knock-out's first rounds, and not its final."""

    @property
    def hosts(self) -> tuple[int, ...]:
        return (self.host, *self.cohosts) if self.host else ()

    def with_hosts(self, hosts: Sequence[int]) -> Format:
        return structs.replace(self, host=hosts[0] if hosts else None, cohosts=tuple(hosts[1:]))

    def is_hosting(self, team: int | None, opponent: int | None) -> bool:
        """Whether the team is at home where others are at a neutral venue. Two hosts meet as equals."""
        return team in self.hosts and opponent not in self.hosts

    def on_neutral_ground(self, first: int, second: int) -> Lineup:
        home, away = (second, first) if self.is_hosting(second, first) else (first, second)
        return Lineup(home, away, Venue.HOME if self.is_hosting(home, away) else Venue.NEUTRAL)

    @property
    def is_written_out(self) -> bool:
        return any(plan.ties for plan in self.rounds)

    @property
    def promotes_from(self) -> int | None:
        """For a play-off, the id of its league."""
        return self.qualifiers[0].of if self.promotes else None


class Closing(StrEnum):
    """What orders a table that was ended early."""

    POINTS = "points"
    POINTS_PER_GAME = "points-per-game"


class TiersApplied(Fact, frozen=True):
    """The tiers, by team, that a league's handicaps were filled in from, in matches up to `last_match`.

    This is how a handicap that was typed by hand is told from one that is out of date.
    """

    tiers: tuple[tuple[int, int], ...] = ()
    last_match: int = 0


class Competition(Fact, frozen=True):
    """`rules` are in force. `asked` are rules typed on the sheet that have not been put in force yet.

    A league that splits has `sections` of teams, top first, and no team passes one in a higher section.
    One that is `rescheduled` is played in the order of its rounds, whatever the matches' numbers.
    A cup's `seeds` are its entrants, best first, if the better one is at home.
    """

    id: int
    name: str
    format: Format = Format()
    rules: Rules = Rules()
    asked: Rules | None = None
    tiers_applied: TiersApplied = TiersApplied()
    closed: Closing | None = None
    sections: tuple[tuple[int, ...], ...] = ()
    rescheduled: bool = False
    seeds: tuple[Slot, ...] = ()
    season: str = ""
    """What the file that it came from calls this season."""

    def afresh(self, format: Format) -> Competition:
        """The same competition, without what happened to it in one season."""
        return structs.replace(
            self,
            format=format,
            asked=None,
            closed=None,
            sections=(),
            rescheduled=False,
            seeds=(),
            season="",
            tiers_applied=TiersApplied(),
        )

    def is_rival_of(self, other: Competition) -> bool:
        """Whether no team can be in both: a team has one division, and one group in a tournament."""
        same_cup = self.format.parent is not None and self.format.parent == other.format.parent
        return self.id == other.id or same_cup or bool(self.format.tier and other.format.tier)

    @property
    def is_group(self) -> bool:
        """An imported tournament's groups are known only by their names."""
        named = self.format.kind is Kind.LEAGUE and re.search(r"(?i)\bgroup \w\w?$", self.name)
        return self.format.parent is not None or self.format.preliminary or bool(named)


class Leg(StrEnum):
    ONLY = "only"
    FIRST = "first"
    SECOND = "second"
    REPLAYABLE = "replayable"
    REPLAY = "replay"


class Lineup(Fact, frozen=True, array_like=True):
    home: int | None = None
    away: int | None = None
    venue: Venue = Venue.HOME
    handicap: int = 0

    def turned(self) -> Lineup:
        return Lineup(self.away, self.home, self.venue, -self.handicap)


class Link(Fact, frozen=True):
    """A match's place in a bracket. Only the match that opens a tie has `slots`.

    Until a round is `drawn`, its slots are merely the contents of the hat. `shown` is the line-up that
    cardsheet last filled in, which is how one typed by hand is told from one that is out of date.
    The sides of a `fixed` tie stay in the order of its slots, whichever is a host or the better seed.
    `went_on` is a level score, and the team that an imported file sent on from it with no shoot-out.
    """

    tie: int
    round: int
    leg: Leg = Leg.ONLY
    slots: tuple[Slot, Slot] | None = None
    drawn: bool = True
    neutral: bool = False
    shown: Lineup = Lineup()
    fixed: bool = False
    went_on: tuple[str, int] | None = None


class Match(Fact, frozen=True):
    """One row of Matches. `entry` is as it was typed, and `typed` is what was typed over the goals.

    A row with a cell that could not be understood is not `readable`, and does not count until it is.

    While `entry` is the text in `old_reading`, it is scored by format 1's reading of favour-stronger.
    """

    number: int
    competition: int
    round: str
    home: int | None = None
    away: int | None = None
    entry: str = ""
    venue: Venue = Venue.HOME
    handicap: int = 0
    virtual: bool = False
    date: dt.date | None = None
    link: Link | None = None
    typed: tuple[str, str] | None = None
    readable: bool = True
    old_reading: str = ""

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.home, self.away, self.venue, self.handicap)

    @property
    def is_entered(self) -> bool:
        """Whether anything has been typed for its result, rightly or not."""
        return bool(self.entry or self.typed)

    def cleared(self) -> Match:
        return structs.replace(self, entry="", typed=None, virtual=False)

    def turned(self) -> Match:
        """With the other side named first."""
        link = self.link and structs.replace(self.link, shown=self.link.shown.turned())
        return structs.replace(self, link=link, **structs.asdict(self.lineup.turned()))

    @property
    def entrants(self) -> set[int | None]:
        """The ids of its teams, and of those that its place in a bracket names outright."""
        slots = self.link.slots if self.link and self.link.slots else ()
        return {self.home, self.away, *(slot.number for slot in slots if slot.source is Source.TEAM)}


class Ruling(StrEnum):
    """A team that is WITHDRAWN has its results struck out. One that has LEFT keeps them."""

    POINTS = "points"
    WITHDRAWN = "withdrawn"
    LEFT = "left"
    LOTS = "lots"


class Decision(Fact, frozen=True):
    """Something decided off the pitch. `amount` is the points added, or the place in a drawing of lots."""

    id: int
    competition: int
    team: int
    ruling: Ruling
    amount: int = 0
    reason: str = ""


class Finish(Fact, frozen=True):
    """How a team finished a competition in an earlier season. For a cup, only the finalists are kept."""

    id: int
    season: str
    competition: str
    team: str
    position: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    goals_for: int = 0
    goals_against: int = 0
    points: int = 0

    @property
    def is_in_a_table(self) -> bool:
        return bool(self.won or self.drawn or self.lost or self.points)


class PastMatch(Fact, frozen=True, array_like=True):
    """Its competition and teams are places in its season's lists. `entry` is its cards, or its score."""

    competition: int
    round: str
    home: int
    away: int
    home_goals: int
    away_goals: int
    entry: str
    date: dt.date | None = None
    remark: str = ""


class PastSeason(Fact, frozen=True):
    """The matches of an earlier season, in playing order."""

    id: int
    season: str
    competitions: tuple[str, ...]
    teams: tuple[str, ...]
    matches: tuple[PastMatch, ...]


class OwnerFinish(Fact, frozen=True):
    """How one person finished an earlier season in the family standings."""

    id: int
    season: str
    owner: str
    position: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    trophies: int = 0


class Player(Fact, frozen=True):
    id: int
    name: str


class PokerNight(Fact, frozen=True):
    """`rules` are those that its next hand is dealt by. They and the chips' `rate` are canonical text.

    The `banker` is the player who sells the chips. Any gap in them is shared by everyone, or
    `gap_borne_by` one player, or `gap_shared_by` several.
    """

    number: int
    rules: str
    rate: str
    date: dt.date | None = None
    name: str = ""
    readable: bool = True
    banker: int | None = None
    gap_shared: bool = False
    gap_borne_by: int | None = None
    gap_shared_by: tuple[int, ...] = ()

    @property
    def gap_bearers(self) -> tuple[int, ...]:
        """The players who were named to bear it."""
        return (self.gap_borne_by,) if self.gap_borne_by else self.gap_shared_by

    def with_gap(self, bearers: Sequence[int] = (), *, shared: bool = False) -> PokerNight:
        one, several = (bearers[0], ()) if len(bearers) == 1 else (None, tuple(bearers))
        return structs.replace(self, gap_shared=shared, gap_borne_by=one, gap_shared_by=several)


class Seat(Fact, frozen=True, cache_hash=True):
    """One player's part in one poker hand. Seats count from 1, at the dealer's left.

    Every seat has the `rules` that its hand was played by. One seat holds the whole hand's `betting`, and
    any one can make it `void`.
    """

    hand: int
    seat: int
    night: int
    player: int
    rules: str
    cards: str = ""
    put_in: int | None = None
    folded: bool = False
    betting: str = ""
    void: bool = False
    readable: bool = True

    @property
    def key(self) -> int:
        return self.hand * SEATS + self.seat


SEATS = 10
"""More than a table can have, so that a hand and a seat make one number."""


class Happening(StrEnum):
    BUY_IN = "buy-in"
    CASH_OUT = "cash-out"
    SIT_OUT = "sit out"
    SIT_IN = "sit in"
    COUNT = "count"
    PAYS = "pays"
    PAYS_TAB = "pays tab"
    CARRIED = "carried over"


class Movement(Fact, frozen=True):
    """A poker player or their chips coming or going, `after` the hand of that number.

    A cash-out with no `chips` takes what the hands say. An arrival sits on the left of `beside`.

    `money` is a plain number in the night's currency, such as `2.5`. It is paid `to` another player, or is
    what the player was due from the last season, which is below zero for a debt.
    """

    id: int
    night: int
    after: int
    player: int
    what: Happening
    chips: int | None = None
    beside: int | None = None
    readable: bool = True
    to: int | None = None
    money: str = ""


class Facts(Struct, frozen=True):
    """Each table of facts, by id or number. Treat them as read-only, and use `changed`."""

    teams: Mapping[int, Team] = {}
    competitions: Mapping[int, Competition] = {}
    matches: Mapping[int, Match] = {}
    decisions: Mapping[int, Decision] = {}
    finishes: Mapping[int, Finish] = {}
    players: Mapping[int, Player] = {}
    nights: Mapping[int, PokerNight] = {}
    seats: Mapping[int, Seat] = {}
    movements: Mapping[int, Movement] = {}
    owner_finishes: Mapping[int, OwnerFinish] = {}
    past_seasons: Mapping[int, PastSeason] = {}

    @property
    def entrants(self) -> list[Team]:
        """The teams that play in something."""
        playing = {team for match in self.matches.values() for team in match.entrants}
        return [team for team in self.teams.values() if team.id in playing]

    def changed(self, **tables: Mapping[int, Any]) -> Facts:
        """These facts with some records added or replaced, or removed where the record is None."""
        merged = {name: {**getattr(self, name), **records} for name, records in tables.items() if records}
        for name, table in merged.items():
            for key in [key for key, record in tables[name].items() if record is None]:
                del table[key]
        return structs.replace(self, **merged) if merged else self


def next_key(table: Mapping[int, object]) -> int:
    return max(max(table, default=0), 0) + 1
