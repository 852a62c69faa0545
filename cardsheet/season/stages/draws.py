"""Cup draws and the drawing of lots, which become stored facts."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec import structs

from cardsheet.competition.bracket import Slot, Source
from cardsheet.errors import InputError
from cardsheet.season.facts import Decision, Facts, Lineup, Match, Ruling, Team, next_key
from cardsheet.season.model import Cup, LotsDue, Round
from cardsheet.season.stages.leagues import decisions


def random_order(facts: Facts, cup: Cup, round_: Round) -> list[Team]:
    """The hat, shuffled. It follows from the cup's seed, so an undo cannot be used to fish for a new draw."""
    random = Random(f"{cup.competition.format.seed}/{round_.number}")
    teams = [facts.teams[team] for team in round_.hat or ()]
    return random.sample(teams, len(teams))


def with_draw(facts: Facts, cup: Cup, round_: Round, order: Sequence[Team]) -> Facts:
    """Pair the teams in the order that they came out of the hat, home side first."""
    hat = dict(round_.hat or {})
    if len(order) != len(hat):
        raise InputError(
            f"{round_.name} has {len(hat)} teams, and that draw names {len(order)}.",
            f"In the hat: {', '.join(facts.teams[team].name for team in hat)}.",
        )
    for at, team in enumerate(order):
        if team in order[:at]:
            raise InputError(f"{team.name} is in that draw twice.", "Name each team once.")
    for team in order:
        if team.id not in hat:
            facts = _swap_bye(facts, cup, round_, team, hat, order)
    drawn: dict[int, Match] = {}
    for at, tie in enumerate(round_.ties):
        match = facts.matches[tie.fixtures[0].number]
        home, away = order[2 * at].id, order[2 * at + 1].id
        is_the_same = not tie.fixtures[0].misplaced and tie.fixtures[0].identity[1:] == (home, away)
        if match.link is None or (match.link.drawn and is_the_same):
            continue  # this tie is not being changed, and may have been played
        shown = Lineup(None, None, match.link.shown.venue, match.link.shown.handicap)
        slots, fixed = (hat[home], hat[away]), match.link.fixed or not match.link.neutral
        link = structs.replace(match.link, slots=slots, drawn=True, shown=shown, fixed=fixed)
        entered = match.is_entered
        drawn[match.number] = structs.replace(
            match, link=link, home=home if entered else None, away=away if entered else None
        )
    return facts.changed(matches=drawn)


def _swap_bye(
    facts: Facts, cup: Cup, round_: Round, team: Team, hat: dict[int, Slot], order: Sequence[Team]
) -> Facts:
    """A team with a bye came out of the hat, so one of its own tier that stayed in gets the bye."""
    slot = Slot(Source.TEAM, team.id)
    left_in = [facts.teams[key] for key, its in hat.items() if its.source is Source.TEAM]
    spare = next((other for other in left_in if other not in order and other.tier == team.tier), None)
    for tie in (tie for later in cup.rounds if later.number > round_.number for tie in later.ties):
        match = facts.matches[tie.fixtures[0].number]
        if spare and match.link and match.link.slots and slot in match.link.slots and not match.entry:
            home, away = (hat[spare.id] if its == slot else its for its in match.link.slots)
            del hat[spare.id]
            hat[team.id] = slot
            link = structs.replace(match.link, slots=(home, away))
            return facts.changed(matches={match.number: structs.replace(match, link=link)})
    names = ", ".join(facts.teams[key].name for key in hat)
    raise InputError(f"{team.name} is not in the hat for {round_.name}.", f"In the hat: {names}.")


def with_lots(facts: Facts, due: LotsDue, order: Sequence[Team]) -> Facts:
    """Store the order, best first, in place of any lots that these teams had."""
    if sorted(team.id for team in order) != sorted(team.id for team in due.teams):
        raise InputError(f"{due}.", "Name each of them once, best first.")
    level = {team.id for team in order}
    old = {d.id: None for d in decisions(facts, due.competition, Ruling.LOTS) if d.team in level}
    drawn = {
        key: Decision(key, due.competition.id, team.id, Ruling.LOTS, due.position + at)
        for at, (key, team) in enumerate(enumerate(order, next_key(facts.decisions)))
    }
    return facts.changed(decisions={**old, **drawn})
