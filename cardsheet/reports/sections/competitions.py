"""A section for each competition: its tables, its bracket, its results and the race for the top."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from cardsheet.competition.bracket import THIRD_PLACE, Source
from cardsheet.reports.model import (
    Block,
    Box,
    Bracket,
    ColumnKind,
    Grid,
    Lines,
    Meeting,
    Section,
    Series,
    Side,
    Stage,
    Table,
    TableColumn,
)
from cardsheet.season import views
from cardsheet.season.facts import Team
from cardsheet.season.model import Cup, Fixture, League, Round, Season, Standing, State, Tie
from cardsheet.season.stats.progress import progress
from cardsheet.soccer.conditions import Venue
from cardsheet.words import capitalised, plural

TABLE_COLUMNS = (
    TableColumn("Team", ColumnKind.NAME),
    TableColumn("Owner", ColumnKind.REMARK),
    TableColumn("GF", minor=True),
    TableColumn("GA", minor=True),
    TableColumn("GD", ColumnKind.SIGNED),
    TableColumn("Pts", ColumnKind.TOTAL),
    TableColumn("Form", ColumnKind.RESULTS, minor=True),
)
TREE_ROUNDS = 4
"""As many as fit across a page. Earlier rounds are listed."""
_MOST_LINES, _LINES_IN_A_CROWD = 24, 8


def sections(season: Season, *, brief: bool = False) -> Iterator[Section]:
    """A league's play-offs go with it, and a cup's groups with the cup.

    If they are to be `brief`, several leagues have only their tables, and a cup only its latest rounds.
    """
    tables_only = brief and sum(not league.competition.is_group for league in season.leagues.values()) > 1
    play_offs: defaultdict[int, list[Cup]] = defaultdict(list)
    for cup in season.cups.values():
        if (league_id := cup.competition.format.promotes_from) is not None:
            play_offs[league_id].append(cup)
    groups = [league for league in season.leagues.values() if league.competition.is_group]
    if loose := [group for group in groups if group.competition.format.parent not in season.cups]:
        yield Section("Groups", tuple(block for group in loose for block in _group(group)))
    for key, league in season.leagues.items():
        if league.standings and not league.competition.is_group:
            table, *rest = islice(_league(league), 1 if tables_only else None)
            after = [
                block for cup in play_offs.pop(key, ()) for block in knock_out(cup, cup.competition.name)
            ]
            yield Section(
                league.competition.name,
                (table, *after, *rest),
                _state(league.fixtures, is_whole=not league.doubt),
            )
    unplaced = {cup.competition.id for cups in play_offs.values() for cup in cups}
    for key, cup in season.cups.items():
        if key in unplaced or not cup.competition.format.promotes:
            yield from _cup(cup, [group for group in groups if group.competition.format.parent == key], brief)


def standings_table(title: str, standings: Sequence[Standing]) -> Table:
    """What would fill a Note column goes underneath, which leaves a phone room for the names."""
    view = views.standings_view(title, standings)
    # A tie-break is worth a word only where it separates two zones.
    parting = {line.team for line, below in pairwise(standings) if line.zone is not below.zone}
    notes = [
        f"{line.team.name}: {told}."
        for line in standings
        if (told := line.note if line.team in parting else line.sanctions)
    ]
    bare = view._replace(headers=view.headers[:-1], rows=[row[:-1] for row in view.rows])
    crowded_out = [TableColumn(header, minor=True) for header in "WDL" if "Owner" in view.headers]
    return Table.of(bare, *TABLE_COLUMNS, *crowded_out, note=" ".join(notes))


def knock_out(cup: Cup, title: str) -> list[Stage | Bracket]:
    """From the first round to the final."""
    stages = [stage_of(round_) for round_ in cup.main_rounds]
    listed = by_round(fixture for fixture in cup.fixtures if fixture.match.link is None)
    tree = [Bracket(title, tuple(stages[-TREE_ROUNDS:]), third_place(cup))] if stages else []
    return [*listed, *stages[:-TREE_ROUNDS], *tree]


def by_round(fixtures: Iterable[Fixture]) -> list[Stage]:
    """Match by match, so that each leg of a tie has its own box and number."""
    rounds: defaultdict[str, list[Box]] = defaultdict(list)
    for fixture in fixtures:
        rounds[fixture.round_name].append(match_box(fixture))
    return [Stage(name, tuple(boxes)) for name, boxes in rounds.items()]


def third_place(cup: Cup) -> Stage | None:
    return next((stage_of(round_) for round_ in cup.rounds if round_.name == THIRD_PLACE), None)


def stage_of(round_: Round) -> Stage:
    return Stage(round_.name, tuple(_tie_box(tie, round_.drawn) for tie in round_.ties))


def match_box(fixture: Fixture, tie: Tie | None = None) -> Box:
    """The side that won the match is marked; but in a `tie`'s last match, the side that goes through."""
    result, winner = fixture.result if fixture.state is State.PLAYED else None, _victor(fixture)
    if tie:
        winner = tie.winner if fixture.number == tie.fixtures[-1].number else None
    scores = ["", ""]
    if result:
        kicks = [f" ({scored})" for scored in result.penalties] if result.penalties else ["", ""]
        scores = [f"{result.home}{kicks[0]}", f"{result.away}{kicks[1]}"]
    home, away = (
        _side(team, name, score, winner)
        for name, score, team in zip(fixture.names, scores, (fixture.home, fixture.away), strict=True)
    )
    told = (
        f"Match {fixture.number}",
        views.off_remark(fixture) if fixture.state is State.VOID else "",
        "aet" if result and result.extra_time else "",
        "pens" if result and result.penalties else "",
        ("double forfeit" if result.both_lose else "awarded") if result and result.awarded else "",
    )
    return Box(fixture.number, ", ".join(filter(None, told)), (home, away))


def _victor(fixture: Fixture) -> Team | None:
    if fixture.result is None or fixture.state is not State.PLAYED:
        return None
    home, away = fixture.result.deciding_score
    return fixture.home if home > away else fixture.away if away > home else None


def _side(team: Team | None, name: str, score: str, winner: Team | None) -> Side:
    if team is None:
        return Side(name, score, known=False)
    return Side(name, score, won=team == winner, owner=team.owner)


def _state(fixtures: Sequence[Fixture], *, is_whole: bool = True) -> str:
    played = sum(fixture.state is State.PLAYED for fixture in fixtures)
    due = sum(fixture.state is not State.VOID for fixture in fixtures)
    told = f"All {plural(due, 'match')} played" if played == due > 1 else f"{played:,} of {due:,} played"
    if not is_whole:
        told = f"{plural(played, 'match')} so far"
    if due < len(fixtures) and all(fixture.competition.closed for fixture in fixtures):
        told = f"Closed after {plural(played, 'match')}"
    virtual = sum(fixture.match.virtual and fixture.state is State.PLAYED for fixture in fixtures)
    return (
        f"{told}, {'all' if virtual == played else f'{virtual:,}'} by the virtual pack" if virtual else told
    )


def _league(league: League) -> Iterator[Block]:
    yield standings_table("", league.standings)
    if played := [fixture for fixture in league.fixtures if fixture.state is State.PLAYED]:
        yield from _race(league)
        # In a league phase most pairs never meet, so a grid would be nearly empty.
        yield from by_round(played) if league.competition.format.games else [_grid(league)]
    if ready := [fixture for fixture in league.fixtures if fixture.state is State.READY]:
        coming = [match_box(fixture) for fixture in ready if fixture.round == ready[0].round]
        yield Stage(f"Coming up: {ready[0].round_name}", tuple(coming))


def _group(group: League) -> Iterator[Block]:
    if group.competition.format.games:
        yield from _league(group)
        return
    yield standings_table(group.competition.name, group.standings)
    yield Stage("", tuple(map(match_box, group.fixtures)))


def _latest_rounds(cup: Cup) -> list[Stage | Bracket]:
    """The tree, and before it only a round that is still being played."""
    early = cup.main_rounds[:-TREE_ROUNDS]
    under_way = next((round_.name for round_ in early if not all(tie.winner for tie in round_.ties)), None)
    passed_over = {round_.name for round_ in early} - {under_way}
    return [block for block in knock_out(cup, "") if block.title not in passed_over]


def _cup(cup: Cup, groups: Sequence[League], brief: bool) -> Iterator[Section]:
    """The stage that is under way comes first."""
    name, found = cup.competition.name, []
    if ties := tuple(_latest_rounds(cup) if brief and not groups else knock_out(cup, "")):
        if all(tie.winner for round_ in cup.rounds[: -TREE_ROUNDS - 1] for tie in round_.ties):
            ties = ties[::-1]
        found.append(Section("Knock-out" if groups else name, ties, _state(cup.fixtures)))
    if groups:
        blocks = [block for group in groups for block in _group(group)]
        blocks += [standings_table(capitalised(views.best_placed_name(cup)), cup.best)] if cup.best else []
        section = Section(
            "League phase" if groups[0].competition.format.games else "Groups",
            tuple(blocks),
            _state([f for group in groups for f in group.fixtures]),
        )
        found.insert(len(found) if all(group.complete for group in groups) else 0, section)
        found = [Section(f"{name}: {s.title.lower()}", s.blocks, s.subtitle) for s in found]
    yield from found


def _tie_box(tie: Tie, drawn: bool) -> Box:
    first, second = (
        _side(team, name, views.tie_score(tie, team), tie.winner)
        for team, name in zip(tie.sides, tie.names, strict=True)
    )
    feeders = tuple(slot.number for slot in tie.slots if drawn and slot.source is Source.WINNER)
    return Box(tie.number, views.tie_caption(tie), (first, second), feeders)


def _race(league: League) -> Iterator[Lines]:
    rounds, positions = progress(league)
    if len(rounds) < 2:
        return
    lines = [line for line in league.standings if not line.withdrawn]
    crowded = len(lines) > _MOST_LINES
    series = tuple(
        Series(line.team.name, tuple(positions[line.team.id]))
        for line in (lines[:_LINES_IN_A_CROWD] if crowded else lines)
    )
    notes = [f"Only the top {_LINES_IN_A_CROWD} are drawn."] if crowded else []
    if any(line.adjustments for line in lines):
        notes.append("Points added or taken away count from the first round.")
    yield Lines("Positions, round by round", "Round", rounds, series, len(lines), " ".join(notes))


def _grid(league: League) -> Grid:
    """At neutral venues nobody is at home, so each match is shown from both sides."""
    neutral = all(fixture.conditions.venue is Venue.NEUTRAL for fixture in league.fixtures)
    met: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for fixture in league.fixtures:
        if fixture.home and fixture.away and fixture.state is not State.VOID:
            result = fixture.result if fixture.state is State.PLAYED else None
            scores = [(result.home, result.away)] if result else []
            met.setdefault((fixture.home.id, fixture.away.id), []).extend(scores)
            if neutral:
                met.setdefault((fixture.away.id, fixture.home.id), []).extend(s[::-1] for s in scores)
    teams = [line.team for line in league.standings if not line.withdrawn]
    rows = tuple(tuple(_meeting(met.get((home.id, away.id))) for away in teams) for home in teams)
    note = "Read across: each side's own goals come first." if neutral else "The home side is on the left."
    return Grid("Results", tuple(team.name for team in teams), rows, note)


def _meeting(scores: list[tuple[int, int]] | None) -> Meeting | None:
    if scores is None:
        return None
    outcomes = {"W" if ours > theirs else "L" if ours < theirs else "D" for ours, theirs in scores}
    spelled = tuple(f"{ours}-{theirs}" for ours, theirs in scores)
    return Meeting(spelled, outcomes.pop() if len(outcomes) == 1 else "")
