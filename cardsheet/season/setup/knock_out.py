"""Lays out a knock-out. Whether it is seeded, drawn or written out, it is rounds of ties between slots."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from msgspec import structs

from cardsheet import names
from cardsheet.competition.bracket import (
    THIRD_PLACE,
    Pairing,
    Slot,
    Source,
    keep_apart,
    round_names,
    seeded_bracket,
)
from cardsheet.errors import InputError
from cardsheet.season.facts import Competition, DrawMethod, Format, Leg, Link, Match, RoundPlan
from cardsheet.season.stages.cups import LEG_SUFFIXES
from cardsheet.words import listed

PLAY_OFF, PRELIMINARY = "Play-off", "Preliminary round"


def seeded_rounds(
    format: Format, seeds: Sequence[Slot], joining: Sequence[int], opening: str = ""
) -> list[RoundPlan]:
    """The bracket for a format that does not write its own out. `opening` names an extra first round."""
    if format.draw is DrawMethod.PAIRS:
        seeds = _shuffled_in_pairs(seeds, Random(format.seed))
    bracket = seeded_bracket(seeds, joining)
    apart = keep_apart(
        [tie.slots for tie in bracket[0]], lambda slot: slot.of if slot.source is Source.PLACE else slot
    )
    bracket[0] = [Pairing(tie.tie, *pair) for tie, pair in zip(bracket[0], apart, strict=True)]
    sizes = [len(ties) for ties in bracket]
    called = [opening, *round_names(sizes[1:])] if opening else round_names(sizes)
    rounds = [RoundPlan(name, tuple(ties)) for name, ties in zip(called, bracket, strict=True)]
    if format.third_place and sizes[-2:] == [2, 1]:
        losers = (Slot(Source.LOSER, tie.tie) for tie in bracket[-2])
        rounds.insert(-1, RoundPlan(THIRD_PLACE, (Pairing(bracket[-1][0].tie + 1, *losers),)))
    by_name = {names.key(plan.name): plan for plan in format.rounds}
    return [
        structs.replace(by_name.get(names.key(plan.name), plan), name=plan.name, ties=plan.ties)
        for plan in rounds
    ]


def check_round_names(cup: Competition, matches: Iterable[Match]) -> None:
    """A preset's settings for a round that the cup does not have would do nothing, unnoticed."""
    ours = (match for match in matches if match.competition == cup.id)
    has = [match.round.removesuffix(LEG_SUFFIXES.get(match.link.leg, "")) for match in ours if match.link]
    for plan in cup.format.rounds:
        if names.key(plan.name) not in map(names.key, has):
            what = f'{cup.name} has no round called "{plan.name}".'
            raise InputError(what, f"With these teams it has {listed(list(dict.fromkeys(has)))}.")


def matches_for(cup: Competition, rounds: Sequence[RoundPlan]) -> list[list[Match]]:
    """The matches of each round, or of each leg of a round."""
    format, main = cup.format, [plan for plan in rounds if plan.name != THIRD_PLACE]
    laid_out = []
    for number, plan in enumerate(rounds, 1):
        from_end = max(1, len(main) - number + 1)
        neutral = from_end <= format.neutral if plan.neutral is None else plan.neutral
        legs = _legs(format, plan, from_end == 1, neutral)
        # The first round after groups is never drawn: its pairings are what keeps group-mates apart.
        after_groups = number == 1 and bool(format.qualifiers)
        drawn = (format.draw.is_seeded or from_end == 1 or after_groups) and plan.drawn is not False
        # A seeded bracket has the better seed first in each tie, and it is at home in the second leg.
        step = -1 if len(legs) == 2 and not format.is_written_out else 1
        for leg in legs:
            link = Link(0, number, leg, neutral=neutral and len(legs) == 1)
            if leg is not Leg.SECOND:
                link = structs.replace(link, drawn=drawn, fixed=format.is_written_out and drawn)
            name, matches = plan.name + LEG_SUFFIXES.get(leg, ""), []
            for tie in plan.ties:
                slots = None if leg is Leg.SECOND else tie.slots[::step]
                matches.append(Match(0, cup.id, name, link=structs.replace(link, tie=tie.tie, slots=slots)))
            laid_out.append(matches)
    return laid_out


def _legs(format: Format, plan: RoundPlan, is_last: bool, neutral: bool) -> tuple[Leg, ...]:
    usual = 1 if plan.name == THIRD_PLACE or plan.replays else format.final_legs if is_last else format.legs
    if (plan.legs or usual) == 2:
        return Leg.FIRST, Leg.SECOND
    replays = format.replays and not (is_last or neutral) if plan.replays is None else plan.replays
    return (Leg.REPLAYABLE if replays else Leg.ONLY,)


def _shuffled_in_pairs(seeds: Sequence[Slot], random: Random) -> list[Slot]:
    """With an odd number, the top seed is on its own, so that no pair is split by the byes."""
    alone = len(seeds) % 2
    pairs = (seeds[at : at + 2] for at in range(alone, len(seeds), 2))
    return [*seeds[:alone], *(slot for pair in pairs for slot in random.sample(pair, 2))]
