"""Moves a season on after a change: takes in what was typed, makes draws, and fills in the next ties."""

from __future__ import annotations

from contextlib import suppress

from msgspec import structs

from cardsheet.competition.bracket import seeds_of
from cardsheet.errors import InputError
from cardsheet.season.derive import derive
from cardsheet.season.facts import DrawMethod, Facts, Leg, Link, Match, next_key
from cardsheet.season.model import Season, State
from cardsheet.season.results import needs_old_reading
from cardsheet.season.stages.cups import LEG_SUFFIXES
from cardsheet.season.stages.draws import random_order, with_draw
from cardsheet.season.stages.handicaps import follow_tiers


def advance(facts: Facts) -> Season:
    """The season, with every fact that follows from these ones added."""
    while True:
        season = derive(facts)
        for follow in (
            _typed_draws,
            _random_draws,
            _replays,
            _lineups,
            _missing_seeds,
            _typed_goals,
            follow_tiers,
            _old_readings,
        ):
            facts = follow(season)
            if facts is not season.facts:
                break
        else:
            return season


def _typed_draws(season: Season) -> Facts:
    """Names typed into every tie of a round are its draw, if they are the right teams."""
    for cup in season.cups.values():
        for round_ in cup.rounds:
            openers = [tie.fixtures[0] for tie in round_.ties]
            retyped = any(
                f.misplaced
                and f.match.link
                and (f.match.home, f.match.away) != (f.match.link.shown.home, f.match.link.shown.away)
                for f in openers
            )
            if round_.hat and retyped:
                order = [team for fixture in openers for team in fixture.teams]
                with suppress(InputError):  # derive has already said what is wrong, by cell
                    return with_draw(season.facts, cup, round_, order)
    return season.facts


def _random_draws(season: Season) -> Facts:
    for cup in season.cups.values():
        due = cup.draw_due
        untouched = due and all(tie.fixtures[0].state is State.WAITING for tie in due.ties)
        if due and untouched and cup.competition.format.draw is not DrawMethod.HAT:
            return with_draw(season.facts, cup, due, random_order(season.facts, cup, due))
    return season.facts


def _replays(season: Season) -> Facts:
    changed: dict[int, Match | None] = {}
    number = next_key(season.facts.matches) if season.cups else 0
    for cup in season.cups.values():
        for round_ in cup.rounds:
            for tie in round_.ties:
                first, last = tie.fixtures[0], tie.fixtures[-1].match
                if tie.needs_replay and len(tie.fixtures) == 1:
                    name = round_.name + LEG_SUFFIXES[Leg.REPLAY]
                    link = Link(tie.number, tie.round, Leg.REPLAY)
                    changed[number] = Match(number, cup.competition.id, name, link=link)
                    number += 1
                elif last.link and last.link.leg is Leg.REPLAY:
                    wanted = tie.needs_replay or first.state is State.FAULTY or last.is_entered
                    changed |= {} if wanted else {last.number: None}
    return season.facts.changed(matches=changed)


def _lineups(season: Season) -> Facts:
    changed = {}
    for fixture in (fixture for cup in season.cups.values() for fixture in cup.fixtures):
        match, lineup = fixture.match, fixture.lineup
        if match.link is None or fixture.misplaced or not match.readable:
            continue
        shown = match.link.shown
        # A venue or handicap typed by hand stays different from `shown`, which is what keeps it.
        now_shown = structs.replace(
            lineup,
            venue=lineup.venue if match.venue is shown.venue else shown.venue,
            handicap=lineup.handicap if match.handicap == shown.handicap else shown.handicap,
        )
        if (lineup, now_shown) != (match.lineup, shown):
            link = structs.replace(match.link, shown=now_shown)
            changed[match.number] = structs.replace(match, link=link, **structs.asdict(lineup))
    return season.facts.changed(matches=changed)


def _missing_seeds(season: Season) -> Facts:
    """Formats 1 and 2 kept no seeds, so those are read from the bracket, once played ties have their sides.

    A tie with a handicap that was typed by hand keeps its sides, since that is meant for one of them.
    """
    for key, cup in season.cups.items():
        format = cup.competition.format
        is_seeded = format.draw.is_seeded and not (format.imported or format.is_written_out)
        if is_seeded and cup.final and not cup.competition.seeds:
            ties = {t.number: t.slots[:: -1 if t.fixtures[0].leg is Leg.FIRST else 1] for t in cup.ties}
            seeds = format.qualifiers or tuple(seeds_of(ties, cup.final.number))
            typed = {
                opener.number: structs.replace(opener, link=structs.replace(opener.link, fixed=True))
                for tie in cup.ties
                if (opener := tie.fixtures[0].match).link
                if any(f.match.link and f.match.handicap != f.match.link.shown.handicap for f in tie.fixtures)
            }
            seeded = structs.replace(cup.competition, seeds=seeds)
            return season.facts.changed(competitions={key: seeded}, matches=typed)
    return season.facts


def _typed_goals(season: Season) -> Facts:
    """Goals typed over the formulas move into Cards, so that the formulas can come back."""
    changed = {
        f.number: structs.replace(f.match, entry=f.match.entry or f.result.text, typed=None)
        for f in season.fixtures
        if f.match.typed and f.result
    }
    return season.facts.changed(matches=changed)


def _old_readings(season: Season) -> Facts:
    """A match keeps the old reading only while that makes a difference, or while it cannot be judged."""
    changed = {
        f.number: structs.replace(f.match, old_reading="")
        for f in season.fixtures
        if f.match.old_reading
        and (f.match.entry != f.match.old_reading or (f.result and not needs_old_reading(f)))
    }
    return season.facts.changed(matches=changed)
