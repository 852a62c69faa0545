"""One match, card by card: ninety minutes, extra time and the shoot-out."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from cardsheet import cards as codes
from cardsheet.cards import CARDS, Card, Rank
from cardsheet.errors import RuleError
from cardsheet.soccer.conditions import Conditions, Sequel
from cardsheet.soccer.pack import overdrawn
from cardsheet.soccer.values import NEEDS_COLOUR, Worth, scores_penalty, sent_off, worth

MINUTES_A_CARD = 15
HALF_TIME, FULL_TIME, END_OF_EXTRA_TIME = 45, 90, 120
KICKS_EACH = 5


class Phase(StrEnum):
    NORMAL_TIME = "normal time"
    EXTRA_TIME = "extra time"
    SHOOT_OUT = "shoot-out"
    OVER = "over"


class Event(Struct, frozen=True, gc=False):
    """A card in open play, with the clock, the score and the net count against the home side after it."""

    card: Card
    worth: Worth
    minute: int
    home_goals: int
    away_goals: int
    short: int


class Game(Struct, frozen=True, gc=False):
    """A match as far as it has been dealt. `kicks` are the shoot-out's cards; the home side kicks first."""

    conditions: Conditions
    events: tuple[Event, ...]
    kicks: tuple[Card, ...]
    phase: Phase

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*[event.card for event in self.events], *self.kicks)

    @property
    def complete(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def minute(self) -> int:
        return self.events[-1].minute if self.events else 0

    @property
    def goals(self) -> tuple[int, int]:
        return (self.events[-1].home_goals, self.events[-1].away_goals) if self.events else (0, 0)

    @property
    def short(self) -> int:
        return self.events[-1].short if self.events else self.conditions.handicap

    @property
    def half_time(self) -> tuple[int, int] | None:
        return self.score_at(HALF_TIME)

    @property
    def extra_time(self) -> bool:
        return self.minute > FULL_TIME or self.phase is Phase.EXTRA_TIME

    @property
    def awaits_extra_time(self) -> bool:
        """Level after ninety minutes, with nothing dealt since."""
        return (
            self.phase is Phase.EXTRA_TIME and self.minute == FULL_TIME and not self.events[-1].card.is_joker
        )

    def is_start_of(self, other: Game) -> bool:
        """Whether the other began as this one did. Cards that are worth the same count as the same."""
        ours = [event.worth for event in self.events]
        same_play = ours == [event.worth for event in other.events[: len(ours)]]
        return same_play and self.scored == other.scored[: len(self.scored)]

    @property
    def penalties(self) -> tuple[int, int] | None:
        scored = self.scored
        return (sum(scored[::2]), sum(scored[1::2])) if scored else None

    @property
    def cards_to_go(self) -> int:
        """Non-jokers still to come in normal or extra time."""
        end = {Phase.NORMAL_TIME: FULL_TIME, Phase.EXTRA_TIME: END_OF_EXTRA_TIME}.get(self.phase, self.minute)
        return (end - self.minute) // MINUTES_A_CARD

    @property
    def home_kicks_next(self) -> bool:
        return len(self.kicks) % 2 == 0

    @property
    def scored(self) -> tuple[bool, ...]:
        """Whether each kick so far scored."""
        kicks = enumerate(self.kicks)
        return tuple([scores_penalty(card, self.conditions, home=at % 2 == 0) for at, card in kicks])

    def score_at(self, minute: int) -> tuple[int, int] | None:
        for event in self.events:
            if event.minute == minute:
                return event.home_goals, event.away_goals
        return None


def play(cards: Iterable[Card], conditions: Conditions) -> Game:
    """Deal until the match is over or the cards run out. No card after the last is taken from `cards`."""
    pack = iter(cards)
    events = []
    minute = home = away = 0
    short = conditions.handicap
    for card in pack:
        value = worth(card, short, conditions)
        home += value.home
        away += value.away
        if card.rank is Rank.JOKER:
            short += sent_off(card)
            events.append(Event(card, value, minute, home, away, short))
            continue
        minute += MINUTES_A_CARD
        events.append(Event(card, value, minute, home, away, short))
        if minute in (FULL_TIME, END_OF_EXTRA_TIME):
            if conditions.decider is None or conditions.decider.lead(home, away):
                return Game(conditions, tuple(events), (), Phase.OVER)
            if minute == END_OF_EXTRA_TIME:
                return _shoot_out(pack, conditions, tuple(events))
    return Game(conditions, tuple(events), (), Phase.EXTRA_TIME if minute >= FULL_TIME else Phase.NORMAL_TIME)


def read_game(text: str, conditions: Conditions) -> Game:
    """Play typed cards, which may be an unfinished deal, refusing any that cannot be right."""
    cards = codes.parse(text)
    game = play(cards, conditions)
    used = len(game.events) + len(game.kicks)
    for index, card in enumerate(cards[:used]):
        if card.colour is None and _colour_matters(card, index - len(game.events), conditions):
            hint = f"type {card}R or {card}B, or its suit"
            raise codes.fault(text, index, "needs its colour.", hint)
    if len(set(cards)) < len(cards) and (shortage := overdrawn(cards[:used])):
        index, supply = shortage
        what = f"is one too many: the pack has only {supply.held} {supply.name}."
        raise codes.fault(text, index, what, "check this card and the ones like it")
    if used < len(cards):
        raise _after_the_end(text, used, cards[used], game)
    return game


def unfinished(text: str, game: Game) -> RuleError:
    """The error for recording a deal that stops early."""
    home, away = game.goals
    if game.phase is Phase.SHOOT_OUT:
        what = f"it is {home}-{away} after extra time, and the shoot-out is not decided."
        hint = f"add a card for each kick; the {'home' if game.home_kicks_next else 'away'} side is next"
    else:
        hint = f"add {game.cards_to_go} more, not counting jokers"
        what = f"too few cards: that is {game.minute // MINUTES_A_CARD} of the 6 that make a match."
        if game.phase is Phase.EXTRA_TIME:
            what = "the tie is level after 90 minutes, so it goes to extra time."
    end = len(text.rstrip())
    return RuleError(what, hint, text=text, span=(end + 1, end + 2))


def _shoot_out(pack: Iterable[Card], conditions: Conditions, events: tuple[Event, ...]) -> Game:
    kicks: tuple[Card, ...] = ()
    home = away = 0
    for card in pack:
        if len(kicks) % 2 == 0:
            home += scores_penalty(card, conditions, home=True)
        else:
            away += scores_penalty(card, conditions, home=False)
        kicks += (card,)
        home_taken, away_taken = (len(kicks) + 1) // 2, len(kicks) // 2
        each = max(KICKS_EACH, home_taken)  # sudden death adds one pair at a time
        if home > away + each - away_taken or away > home + each - home_taken:
            return Game(conditions, events, kicks, Phase.OVER)
    return Game(conditions, events, kicks, Phase.SHOOT_OUT)


def _colour_matters(card: Card, kick: int, conditions: Conditions) -> bool:
    """`kick` counts from 0, and is negative in open play."""
    if kick < 0:
        return card.rank in NEEDS_COLOUR
    red, black = (scores_penalty(CARDS[jack], conditions, home=kick % 2 == 0) for jack in ("JR", "JB"))
    return card.rank is Rank.JACK and red != black


def _after_the_end(text: str, index: int, card: Card, game: Game) -> RuleError:
    if game.kicks:
        return codes.fault(text, index, "comes after the shoot-out was decided.", "leave it out")
    if game.conditions.sequel is Sequel.REPLAY and game.goals[0] == game.goals[1]:
        what = f"comes after the match ended {game.goals[0]}-{game.goals[1]}, and the tie is replayed."
        return codes.fault(text, index, what, "leave it out: only the replay has extra time")
    if card.is_joker:
        what = "is a joker after the last card."
        return codes.fault(text, index, what, "dealing stops at the final whistle, so leave it out")
    what = f"is one too many: the match ended {game.goals[0]}-{game.goals[1]} after {game.minute} minutes."
    if game.conditions.sequel is Sequel.SECOND_LEG:
        return codes.fault(text, index, what, f"leave it out: {Sequel.SECOND_LEG.rule}")
    return codes.fault(text, index, what, "leave it out, or look for an extra card before it")
