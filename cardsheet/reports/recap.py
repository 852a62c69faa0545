"""An evening's recap: its results with their cards, its best match, the tables and the family standings.

It is for a phone's chat, which shrinks a very tall picture until nobody can read it. So a long evening
shows the matches that matter most, and a large table the lines that do.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from cardsheet.reports.model import (
    Block,
    Bracket,
    Cell,
    ColumnKind,
    Document,
    Figure,
    Figures,
    Matches,
    Note,
    Section,
    Stage,
    Table,
    TableColumn,
)
from cardsheet.reports.occasion import Scope, choose
from cardsheet.reports.part import fixtures_asked
from cardsheet.reports.sections import competitions, deals, family, headlines
from cardsheet.season import effects, owners
from cardsheet.season.derive import derive
from cardsheet.season.facts import Kind
from cardsheet.season.model import Cup, Fixture, League, Season, State
from cardsheet.season.stats.all_time import all_time_records
from cardsheet.season.stats.drama import best_matches
from cardsheet.season.stats.statistics import contested
from cardsheet.season.steps import Step
from cardsheet.words import plural

_MOST_RESULTS = 10
_MOST_LINES, _MOST_OF_SEVERAL, _FEWEST_LINES, _MOST_TABLES = 24, 16, 4, 6
_LONGEST_OWNER = 14
_MOST_CUPS, _MOST_TIES, _TREE_ROUNDS = 2, 8, 3
_COLUMNS = (
    TableColumn("Pos"),
    TableColumn("", ColumnKind.MOVE),
    TableColumn("Team", ColumnKind.NAME),
    TableColumn("Owner", ColumnKind.REMARK),
    TableColumn("P"),
    TableColumn("GD", ColumnKind.SIGNED),
    TableColumn("Pts", ColumnKind.TOTAL),
)
_OPTIONAL = (ColumnKind.MOVE, ColumnKind.REMARK)


def recap(
    season: Season, title: str, scope: Scope, steps: Iterable[Step], *, whole: bool = False
) -> Document:
    """`steps` are the workbook's history, newest first. Everything is shown as it stood at the time.

    Unless it is to be `whole`, it is cut to fit a picture.
    """
    name, fixtures, later = choose(season, scope, steps)
    then = _without(season, later)
    before = _without(then, fixtures)
    ranked = sorted(fixtures, key=_interest)[::-1]
    shown = fixtures if whole else [fixture for fixture in fixtures if fixture in ranked[:_MOST_RESULTS]]
    sections = [
        *_titles(before, then),
        *_records_broken(before, then),
        *_results(fixtures, shown),
        *family.for_recap(before, then),
        *(_whole_tables(then, fixtures) if whole else _tables(before, then, ranked)),
        *_cups(then, ranked),
    ]
    count = f" · {plural(len(fixtures), 'match')}" if len(fixtures) > 1 else ""
    return Document(title, name + count, tuple(sections))


def report(season: Season, title: str, scope: Scope, steps: Sequence[Step]) -> Document:
    """A round, a day or a match as a page: its whole recap, and whatever of it is still to play."""
    fixtures = fixtures_asked(season, scope, steps)
    boxes = tuple(competitions.match_box(fixture) for fixture in fixtures if fixture.is_to_play)
    coming = (Section("Still to play", (Stage("", boxes),)),) if boxes else ()
    if not any(fixture.state is State.PLAYED for fixture in fixtures):
        return Document(title, fixtures[0].round_name, coming)
    played = recap(season, title, scope, steps, whole=True)
    return structs.replace(played, sections=played.sections + coming)


def _without(season: Season, fixtures: Sequence[Fixture]) -> Season:
    cleared = {f.number: f.match.cleared() for f in fixtures}
    return derive(season.facts.changed(matches=cleared)) if cleared else season


def _interest(fixture: Fixture) -> tuple[bool, bool]:
    return not fixture.match.virtual, owners.is_owned(fixture)


def _titles(before: Season, then: Season) -> Iterator[Section]:
    earlier = headlines.honours(before)
    if won := tuple(figure for figure in headlines.honours(then) if figure not in earlier):
        yield Section("", (Figures("", won, honours=True),))


def _records_broken(before: Season, then: Season) -> Iterator[Section]:
    stood = {record.label: record.best.size for record in all_time_records(before)}
    broken = [r for r in all_time_records(then) if r.beaten and r.best.size > stood.get(r.label, ())]
    if figures := tuple(Figure(record.label, record.best.value, record.detail) for record in broken):
        yield Section("All-time records", (Figures("", figures),))


def _results(fixtures: Sequence[Fixture], shown: Sequence[Fixture]) -> Iterator[Section]:
    if len(fixtures) == 1:
        yield Section("", (deals.in_full([(f, f.result) for f in fixtures if f.result]),))
        return
    by_title: dict[str, list[Fixture]] = {}
    for fixture in sorted(shown, key=lambda f: f.competition.format.kind is Kind.CUP):
        is_headed = fixture.competition.format.kind is Kind.CUP or len(shown) > _MOST_RESULTS
        by_title.setdefault(fixture.competition.name if is_headed else "", []).append(fixture)
    blocks: list[Block] = [
        Matches(
            title if len(by_title) > 1 else "", tuple(deals.deal_of(f, f.result) for f in listed if f.result)
        )
        for title, listed in by_title.items()
    ]
    if len(shown) < len(fixtures):
        blocks.append(Note(f"And {len(fixtures) - len(shown):,} more."))
    virtual = sum(fixture.match.virtual for fixture in fixtures)
    yield Section("Results", tuple(blocks), f"{virtual:,} from the virtual pack" if virtual else "")
    if best := best_matches(contested(fixtures), 1):
        yield Section("The best match", (deals.in_full(best),))


def _whole_tables(then: Season, fixtures: Sequence[Fixture]) -> Iterator[Section]:
    ids = {fixture.match.competition for fixture in fixtures}
    leagues = [league for key, league in then.leagues.items() if key in ids]
    if leagues:
        tables = (competitions.standings_table(each.competition.name, each.standings) for each in leagues)
        yield Section("The tables" if len(leagues) > 1 else "The table", tuple(tables))


def _tables(before: Season, then: Season, ranked: Sequence[Fixture]) -> Iterator[Section]:
    """Leagues with only virtual matches between unowned teams are left out, unless that is all of them."""
    in_leagues = [fixture for fixture in ranked if fixture.match.competition in then.leagues]
    ours = [fixture for fixture in in_leagues if any(_interest(fixture))]
    keys = sorted(list(dict.fromkeys(f.match.competition for f in ours or in_leagues))[:_MOST_TABLES])
    teams = [team.id for fixture in ours for team in fixture.teams]
    leagues = [then.leagues[key] for key in keys]
    most = _MOST_LINES if len(keys) < 2 else max(_FEWEST_LINES, _MOST_OF_SEVERAL // len(keys))
    tables = [_table(before.leagues[league.competition.id], league, teams, most) for league in leagues]
    if len(tables) == 1:
        title = tables[0].title if len(then.leagues) > 1 else "The table"
        yield Section(title, (structs.replace(tables[0], title=""),))
    elif tables:
        yield Section("The tables", tuple(tables))


def _table(before: League, league: League, teams: Sequence[int], most: int) -> Table:
    """An excerpt has the leaders, the family's teams, those who played, and then the rest from the top."""
    lines = league.standings
    wanted = [lines[0].team.id, *(line.team.id for line in lines if line.team.owner), *teams]
    members = {line.team.id for line in lines}
    kept = list(dict.fromkeys([*filter(members.__contains__, wanted), *(s.team.id for s in lines)]))[:most]
    rises = {move.team.id: move.rise for move in effects.table_moves(before, league)}
    shown = [line for line in lines if line.team.id in kept]
    rows: list[tuple[Cell, ...]] = [
        (
            *(s.position, rises[s.team.id], s.team.name, _shortened(s.team.owner)),
            *(s.record.played, s.record.difference, s.record.points),
        )
        for s in shown
    ]
    filled = [any(cells) for cells in zip(*rows, strict=True)]
    columns = tuple(
        structs.replace(column, minor=column.kind in _OPTIONAL and not is_filled)
        for column, is_filled in zip(_COLUMNS, filled, strict=True)
    )
    title = league.competition.name
    if len(shown) < len(lines):
        title += f", {len(shown)} of {len(lines)} teams"
    return Table(title, columns, tuple(rows), tuple(line.zone for line in shown))


def _shortened(owner: str) -> str:
    return owner if len(owner) <= _LONGEST_OWNER else f"{owner[: _LONGEST_OWNER - 1].rstrip()}…"


def _cups(then: Season, ranked: Sequence[Fixture]) -> Iterator[Section]:
    keys = dict.fromkeys(f.match.competition for f in ranked if f.match.competition in then.cups)
    for key in list(keys)[:_MOST_CUPS]:
        cup = then.cups[key]
        reached = max(fixture.round for fixture in ranked if fixture.match.competition == key)
        if block := _bracket(cup, reached):
            alone = all(league.competition.is_group for league in then.leagues.values()) and len(keys) == 1
            yield Section("The bracket" if alone else cup.competition.name, (block,))


def _bracket(cup: Cup, reached: int) -> Block | None:
    """The last rounds as a tree, once the cup is near them. Until then, the ties that come next."""
    stages = {round_.number: competitions.stage_of(round_) for round_ in cup.main_rounds}
    if not stages:
        return None
    tree = list(stages)[-_TREE_ROUNDS:]
    if reached + 1 >= tree[0]:
        return Bracket("", tuple(stages[number] for number in tree), competitions.third_place(cup))
    unfinished = (r.number for r in cup.rounds if not all(tie.winner for tie in r.ties))
    coming = stages.get(next(unfinished, 0))
    if coming is None:
        return None
    known = [box for box in coming.boxes if all(side.known for side in box.sides)]
    known.sort(key=lambda box: not any(side.owner for side in box.sides))
    title = coming.title
    if len(coming.boxes) > _MOST_TIES:
        title += f", {len(known[:_MOST_TIES])} of {len(coming.boxes)} ties"
    return Stage(title, tuple(known[:_MOST_TIES])) if known else None
