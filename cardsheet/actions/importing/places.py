"""Which place in which table each team of an imported knock-out came from."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from importlib import resources

from cardsheet import names
from cardsheet.actions.importing.leagues import with_format
from cardsheet.actions.importing.ties import ListedTie
from cardsheet.competition import thirds
from cardsheet.competition.bracket import Slot, Source
from cardsheet.competition.slots import Mention
from cardsheet.competition.written_bracket import Side, Table, Written
from cardsheet.season.facts import Competition, Decision, Facts, Ruling, next_key
from cardsheet.season.model import League, Season
from cardsheet.season.setup import presets
from cardsheet.season.setup.preset_bracket import known_thirds, thirds_of
from cardsheet.season.stages.leagues import level_teams


def feeding(season: Season, cup: int, ties: Sequence[ListedTie], after: Collection[int]) -> list[League]:
    """The tables that a cup's sides may come from: each team's last, of those `after` and imported groups."""
    name, named = season.facts.competitions[cup].name, {team for tie in ties for team in tie.teams}
    groups = [
        league
        for league in season.leagues.values()
        if league.competition.is_group and league.competition.format.imported
        if league.competition.format.parent in (None, cup)
    ]
    groups = [group for group in groups if group.competition.name.startswith(name)] or groups
    leagues = [league for key, league in season.leagues.items() if key in after or league in groups]
    tables: list[League] = []
    seen: set[int] = set()
    for league in sorted(leagues, key=lambda each: -min((f.number for f in each.fixtures), default=0)):
        members = {line.team.id for line in league.standings}
        if (members - seen) & named or (None in named and members and seen.isdisjoint(members)):
            tables.append(league)
        seen |= members
    return sorted(tables, key=lambda league: league.competition.id)


def as_feeders(facts: Facts, leagues: Sequence[League], cup: Competition) -> dict[int, Competition]:
    """The groups that a cup takes teams from become its own. A league whose leader it takes has no title."""
    changed, slots = {}, cup.format.qualifiers
    for table in (facts.competitions[league.competition.id] for league in leagues):
        if table.is_group and any(slot.source is Source.BEST or slot.of == table.id for slot in slots):
            changed[table.id] = with_format(table, parent=cup.id)
        elif Slot(Source.PLACE, 1, table.id) in slots:
            changed[table.id] = with_format(table, preliminary=True)
    return changed


def from_tables(
    sides: Sequence[Sequence[Side]], leagues: Sequence[League], tables: Sequence[Table]
) -> tuple[list[list[Side]], dict[int, Slot]]:
    """The sides, with places for the teams that they name; and those places, by team."""
    flat = [side for pair in sides for side in pair if side]
    taken = {
        Slot(Source.PLACE, side.number, table.id)
        for side in flat
        for table in tables
        if isinstance(side, Mention) and side.source is Source.PLACE and all(map(table.is_called, side.named))
    }
    places = _places_of([side.number for side in flat if side.source is Source.TEAM], leagues, taken)

    def placed(side: Side) -> Side:
        return places.get(side.number, side) if side and side.source is Source.TEAM else side

    return [list(map(placed, pair)) for pair in sides], places


def _places_of(
    entrants: Collection[int], leagues: Sequence[League], taken: Collection[Slot]
) -> dict[int, Slot]:
    """By team, unless one of them has no place. Of teams level on everything, those that went on come first.

    A table that is not over gives its teams the highest places that are left, if other slots are `taken`.
    """
    places: dict[int, Slot] = {}
    for league in leagues:
        key = league.competition.id
        lines = sorted(league.standings, key=lambda line: (line.position, line.team.id not in entrants))
        slots = [Slot(Source.PLACE, place, key) for place in range(1, len(lines) + 1)]
        if not league.complete:
            lines = [line for line in lines if line.team.id in entrants and taken]
            slots = [slot for slot in slots if slot not in taken]
        places |= {line.team.id: slot for line, slot in zip(lines, slots, strict=False)}
    return {team: places[team] for team in entrants} if places.keys() >= set(entrants) else {}


def with_lots(facts: Facts, leagues: Sequence[League], places: Mapping[int, Slot]) -> Facts:
    """Teams level on everything are put in the order that `from_tables` gave them."""
    decisions, key = {}, next_key(facts.decisions)
    for league in (league for league in leagues if league.complete):
        for level in level_teams(league.competition, league.standings):
            order = sorted(level.teams, key=lambda team: team.id not in places)
            for place, team in enumerate(order if order[0].id in places else (), level.position):
                decisions[key] = Decision(key, league.competition.id, team.id, Ruling.LOTS, place)
                key += 1
    return facts.changed(decisions=decisions)


def with_thirds(
    sides: Sequence[Sequence[Side]], tables: Sequence[Table]
) -> tuple[list[list[Side]], list[int]]:
    """A third that the file names could have been that of any group but its opponent's.

    Returns the sides, and the id of the group that each of those thirds did come from.
    """
    place, real = _partly_taken([side for pair in sides for side in pair if side], len(tables)), []

    def opened(side: Side, opponent: Side) -> Side:
        if not (isinstance(side, Slot) and side.source is Source.PLACE and side.number == place):
            return side
        real.append(side.of)
        own = opponent.of if isinstance(opponent, Slot) else 0
        others = tuple(names.key(table.name) for table in tables if table.id != own)
        return Mention("a third-placed team", Source.BEST, place, others)

    return [[opened(home, away), opened(away, home)] for home, away in sides], real


def _partly_taken(sides: Sequence[Slot | Mention], groups: int) -> int:
    """The place, such as third, that goes on from some groups when those above it go on from all; or 0."""
    if best := [side for side in sides if isinstance(side, Mention) and side.source is Source.BEST]:
        return best[0].number
    numbers = [side.number for side in sides if side.source is Source.PLACE]
    last = max(numbers, default=0)
    is_whole_above = all(numbers.count(place) == groups for place in range(1, last))
    can_be_listed = thirds.can_be_listed(groups, numbers.count(last))
    return last if last > 1 and is_whole_above and numbers.count(last) < groups and can_be_listed else 0


def table_of_thirds(
    written: Written, tables: Sequence[Table], real: Sequence[int]
) -> tuple[thirds.ThirdsTable, bool]:
    """A preset's table if the bracket is the same, and otherwise a legal one; and whether it is made up.

    `real` has the group that each slot did take, by its id, where the file names them all.
    """
    if not any(written.allowed):
        return (), False
    ids = [table.id for table in tables]
    row = thirds.spelled(map(ids.index, real)) if len(real) == len(written.allowed) else ""
    for blueprint in _presets_with_thirds():
        if (known := known_thirds(blueprint, written, tables)) and (not row or row in known):
            return known, False
    return thirds.with_row(thirds_of(written, tables), row), True


def _presets_with_thirds() -> list[presets.Blueprint]:
    files = (file for file in resources.files("cardsheet.templates").iterdir() if file.name.endswith(".toml"))
    tables = [presets.read_toml(file.read_text(encoding="utf-8")) for file in files]
    soccer = [presets.convert(table, presets.Preset) for table in tables if "competition" in table]
    return [blueprint for preset in soccer for blueprint in preset.competition if blueprint.thirds]
