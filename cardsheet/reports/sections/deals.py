"""Matches told card by card: the finals, and the best of the rest."""

from __future__ import annotations

from collections.abc import Iterator

from cardsheet.cards import Colour
from cardsheet.reports.model import Deal, Matches, Section, Turn
from cardsheet.reports.sections.competitions import match_box
from cardsheet.season import views
from cardsheet.season.model import Fixture, Season
from cardsheet.season.stages.endings import final_of
from cardsheet.season.stats.drama import best_matches, story
from cardsheet.season.stats.statistics import Played
from cardsheet.soccer.entry import Result
from cardsheet.soccer.game import Event, Game
from cardsheet.words import capitalised, in_words

_BEST = 4


def sections(season: Season, played: list[Played]) -> Iterator[Section]:
    dealt = [match for match in played if match[1].game]
    cups = sorted(season.cups.values(), key=lambda cup: cup.competition.format.promotes)
    finals = [(f, f.result) for cup in cups for f in final_of(cup) if f.result and f.result.game]
    if finals:
        title = "The final" if len(finals) == 1 else "The finals"
        yield Section(title, (in_full(finals),), "Card by card")
    told = {fixture.number for fixture, _ in finals}
    if best := best_matches([match for match in dealt if match[0].number not in told], _BEST):
        title = "The best match" if len(best) == 1 else "The best matches"
        yield Section(title, (in_full(best),), "Card by card")


def in_full(played: list[Played]) -> Matches:
    return Matches("", tuple(deal_of(*match) for match in played), in_full=True)


def deal_of(fixture: Fixture, result: Result) -> Deal:
    told = [f"{fixture.competition.name}, {fixture.round_name}", *views.setting(fixture)]
    if fixture.match.virtual:
        told.append("virtual pack")
    sides, game = match_box(fixture).sides, result.game
    if game is None:
        caption = ", ".join(filter(None, (told[0], result.remark)))
        return Deal(fixture.number, caption, sides, story=story(fixture, result))
    turns = tuple(_turn(event, fixture) for event in game.events)
    kicks = tuple(_kicks(game, fixture))
    return Deal(fixture.number, " · ".join(told), sides, turns, kicks, story(fixture, result))


def _turn(event: Event, fixture: Fixture) -> Turn:
    score, (home, away, _) = f"{event.home_goals}-{event.away_goals}", event.worth
    if event.card.is_joker:
        side = fixture.name_of(home=event.card.colour is Colour.RED)
        return Turn(event.card.code, "", score, True, f"{side} have a player sent off")
    what = "A goal each" if home and away else ""
    if bool(home) != bool(away):
        goals = "goal" if home + away == 1 else f"{in_words(home + away)} goals"
        what = f"{capitalised(goals)} for {fixture.name_of(home=home > 0)}"
    return Turn(event.card.code, f"{event.minute}′", score, bool(what), what)


def _kicks(game: Game, fixture: Fixture) -> Iterator[Turn]:
    totals = [0, 0]
    for at, (card, scored) in enumerate(zip(game.kicks, game.scored, strict=True)):
        totals[at % 2] += scored
        what = f"{fixture.names[at % 2]} {'score' if scored else 'miss'}"
        yield Turn(card.code, "pen", "{}-{}".format(*totals), scored, what)
