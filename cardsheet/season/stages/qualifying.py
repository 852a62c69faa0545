"""Who comes into a cup from league places."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec import structs

from cardsheet.competition.bracket import Slot, Source, keep_apart
from cardsheet.competition.standings import Record, rank, tally
from cardsheet.competition.thirds import by_set, set_number
from cardsheet.season.facts import Competition, Facts, Team
from cardsheet.season.model import Cup, League, Standing, Zone
from cardsheet.season.stages.leagues import lots, scores_of


def best_placed(facts: Facts, cup: Competition, leagues: Mapping[int, League]) -> tuple[Standing, ...]:
    """The groups' thirds (or whichever place the cup takes the best of), ranked once every group is settled.

    Where groups are uneven, results against the extra, lowest teams of the larger ones are left out.
    """
    wanted = [slot for slot in cup.format.qualifiers if slot.source is Source.BEST]
    if not wanted:
        return ()
    place = wanted[0].of
    sizes = {
        group.competition.id: sum(not line.withdrawn for line in group.standings)
        for group in leagues.values()
        if group.competition.format.parent == cup.id
    }
    groups = [leagues[group] for group, size in sizes.items() if size >= place]
    records: dict[int, Record] = {}
    for group in groups:
        if (team := group.in_place(place)) is None:
            return ()
        kept = {line.team.id for line in group.standings[: min(sizes[g.competition.id] for g in groups)]}
        scores = [score for score in scores_of(group.fixtures) if {score.home, score.away} <= kept]
        records |= tally([team.id], scores, group.competition.rules.scoring)
        records[team.id].points += sum(d.amount for d in group.standings[place - 1].adjustments)
    places = rank(records, [], cup.rules.scoring._replace(tiebreak=cup.format.thirds_by), lots(facts, cup))
    return tuple(
        Standing(
            p.position,
            facts.teams[p.team],
            p.record,
            Zone.THROUGH if at < len(wanted) else None,
            p.split_by,
        )
        for at, p in enumerate(places)
    )


def best_through(best: Sequence[Standing]) -> list[Team]:
    """Those of `best_placed` that go through, or none while lots are needed for the last place."""
    through = [line for line in best if line.zone]
    is_clear = through and all(line.position != through[-1].position for line in best[len(through) :])
    return [line.team for line in through] if is_clear else []


def with_destinations(league: League, cup: Cup) -> League:
    """A group, with its zones as the knock-out has them: a third that is through or out, and any play-off."""
    through = best_through(cup.best)
    later = {slot for round_ in cup.rounds[1:] for tie in round_.ties for slot in tie.slots}
    has_play_off = league.competition.format.games and any(slot.source is Source.PLACE for slot in later)
    lines = []
    for place, line in enumerate(league.standings, 1):
        zone = line.zone
        if zone is Zone.MAYBE_THROUGH and through:
            zone = Zone.THROUGH if line.team in through else None
        elif zone and has_play_off and Slot(Source.PLACE, place, league.competition.id) not in later:
            zone = Zone.PLAY_OFF
        lines.append(structs.replace(line, zone=zone))
    return structs.replace(league, standings=tuple(lines))


def qualified(
    cup: Competition,
    leagues: Mapping[int, League],
    best: Sequence[Standing],
    pairs: Sequence[tuple[Slot, Slot]],
) -> dict[Slot, Team]:
    """The teams known so far for the cup's qualifying slots. No best third meets its own group in `pairs`."""
    teams: dict[Slot, Team] = {}
    for slot in cup.format.qualifiers:
        league = leagues.get(slot.of) if slot.source is Source.PLACE else None
        if league and (team := league.in_place(slot.number) or _withdrawn_from(league, slot.number)):
            teams[slot] = team
    if not (through := best_through(best)):
        return teams
    groups = [group for group in leagues.values() if group.competition.format.parent == cup.id]
    slots = [slot for slot in cup.format.qualifiers if slot.source is Source.BEST]
    group_of = {line.team.id: at for at, group in enumerate(groups) for line in group.standings}
    by_group = {group_of[team.id]: team for team in through}
    if row := by_set(cup.format.thirds).get(set_number(by_group)):
        return teams | {slot: by_group[row[slot.number - 1]] for slot in slots}
    absent = filter(None, (_withdrawn_from(group, slots[0].of) for group in groups))
    teams |= zip(slots, (*through, *absent), strict=False)
    facing = facing_the_best(pairs, teams)
    apart = keep_apart(
        [(teams[home], teams[away]) for home, away in facing], lambda team: group_of.get(team.id)
    )
    return teams | {tie[1]: pair[1] for tie, pair in zip(facing, apart, strict=True)}


def facing_the_best(pairs: Iterable[tuple[Slot, Slot]], known: Container[Slot]) -> list[tuple[Slot, Slot]]:
    """The known ties that have a best third, with it named second: in a first leg it is the one at home."""
    turned = (pair[::-1] if pair[0].source is Source.BEST else pair for pair in pairs)
    return [
        pair for pair in turned if pair[1].source is Source.BEST and pair[0] in known and pair[1] in known
    ]


def _withdrawn_from(league: League, place: int) -> Team | None:
    """With nobody else to fill a place, a withdrawn team holds it, and its opponent walks over."""
    lines = (line for line in league.standings if line.withdrawn and line.position == place)
    return next((line.team for line in lines), None) if league.complete else None
