"""The Results sheet: each league's home-and-away grid, as it is kept on paper."""

from __future__ import annotations

from collections import defaultdict

from cardsheet.season.model import Fixture, State
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import Expr, F, joined_by, look_up
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.layout.panels import PanelSheet
from cardsheet.sheets.layout.printing import AROUND_A_PANEL, page_breaks, pages_for
from cardsheet.sheets.layout.spec import Column, Highlight, SheetSpec, width_for
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.sheets.workings.ranking import Ranking
from cardsheet.sheets.workings.sheet import Workings
from cardsheet.xlsx.edits import Value

MOST_TEAMS = 26
"""A larger grid could be read neither on a screen nor on a page."""
ITSELF = "•"
_MARK_COLUMN = 1
_SCORE = styles.NUMBER._replace(left=styles.RULE, right=styles.RULE)
_SCORE_WIDTH = 5
SHEET = SheetSpec(
    "results",
    "Results",
    optional=True,
    extra=True,
    highlights=(Highlight("D1:AZ5000", f'D1="{ITSELF}"', fill=styles.RULE, colour=styles.RULE),),
)


def write(book: Workbook, matches: Ledger, workings: Workings) -> None:
    tables = [ranking for ranking in workings.rankings.tables.values() if len(ranking.lines) <= MOST_TEAMS]
    if not book.wants(SHEET, needed=bool(tables)):
        return
    meetings = [_meetings(ranking) for ranking in tables]
    most = max((len(fixtures) for pairs in meetings for fixtures in pairs.values()), default=1)
    names = width_for([line.team.name for ranking in tables for line in ranking.lines])
    widest = max((len(ranking.lines) for ranking in tables), default=0)
    columns = [Column("No.", 5, styles.QUIET), Column("Home side", names, styles.STRONG_LABEL)]
    columns += [Column(str(number), _SCORE_WIDTH * most, _SCORE) for number in range(1, widest + 1)]
    pages = pages_for(
        sum(column.width for column in columns), sum(len(each.lines) + AROUND_A_PANEL for each in tables)
    )
    breaks = page_breaks([len(ranking.lines) for ranking in tables], landscape=pages.landscape)
    sheet = book.panels(SHEET._replace(page_breaks=() if pages.down else breaks), _MARK_COLUMN)
    for ranking, pairs in zip(tables, meetings, strict=True):
        _grid(sheet, columns[: 2 + len(ranking.lines)], ranking, pairs, matches, workings.names)
    book.dress(sheet.canvas, pages=pages)


def _meetings(ranking: Ranking) -> dict[tuple[int, int], list[Fixture]]:
    pairs = defaultdict(list)
    for fixture in ranking.league.fixtures:
        if fixture.home and fixture.away:
            pairs[fixture.home.id, fixture.away.id].append(fixture)
    return pairs


def _grid(
    sheet: PanelSheet,
    columns: list[Column],
    ranking: Ranking,
    pairs: dict[tuple[int, int], list[Fixture]],
    matches: Ledger,
    names: TeamNames,
) -> None:
    competition, teams = ranking.league.competition, [line.team for line in ranking.lines]
    panel = sheet.panel(str(competition.id), columns, len(teams), captions=2)
    note = "Each row is a team's home matches. The numbers along the top are its visitors."
    panel.caption([(competition.name, styles.TITLE), (note, styles.SUBTITLE)], sheet.signatures)
    # Each formula is the same but for its match's number, so it is built once.
    pattern = _result(matches, Expr("{0}")).text
    own: dict[str, dict[int, Expr]] = defaultdict(dict)
    rows: list[list[Value]] = []
    for at, home in enumerate(teams):
        own["Home side"][at] = names.of(home.id)
        rows.append([at + 1, home.name])
        for column, away in zip(columns[2:], teams, strict=True):
            fixtures = pairs.get((home.id, away.id), ())
            scores = (
                f"{f.result.home}-{f.result.away}" for f in fixtures if f.result and f.state is State.PLAYED
            )
            rows[-1].append(ITSELF if home is away else " ".join(scores))
            if fixtures:
                results = [Expr(pattern.replace("{0}", str(fixture.number))) for fixture in fixtures]
                own[column.header][at] = F.TRIM(joined_by(" ", results)) if results[1:] else results[0]
    panel.show(rows, {}, sheet.signatures, own)


def _result(matches: Ledger, number: Expr) -> Expr:
    def of_match(header: str) -> Expr:
        return look_up(number, matches.entire("Match"), matches.entire(header))

    return F.IF(F.ISNUMBER(of_match(col.OUTCOME)), joined_by("-", map(of_match, col.GOALS)), "")
