"""The Bracket sheet: each cup drawn as a tree that fills in as ties are decided."""

from __future__ import annotations

from cardsheet.competition.bracket import THIRD_PLACE, Source
from cardsheet.season.model import Cup, Season, Tie
from cardsheet.season.stages.tree import lay_out
from cardsheet.sheets import alerts
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import Expr, F, join, largest
from cardsheet.sheets.layout.panels import Panel, PanelSheet
from cardsheet.sheets.layout.printing import AROUND_A_PANEL, page_breaks, page_width, pages_for
from cardsheet.sheets.layout.spec import Column, Formula, Highlight, SheetSpec, width_for
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.sheet import Workings
from cardsheet.sheets.workings.ties import boxes as tie_boxes
from cardsheet.xlsx.edits import Style, Value
from cardsheet.xlsx.refs import LAST_ROW

_MARK_COLUMN = 1
ROWS_A_TIE = 3
COLUMNS_A_ROUND = 3
LINE = styles.DRAW
CAPTION = Style(colour=styles.MUTED, align="left", indent=1)
JOIN = Style(number_format=";;;")  # hides the word that makes a winner bold
_NAME = styles.LABEL._replace(fill=styles.BAND, left=LINE, top=LINE, bottom=LINE)
_SCORE = styles.NUMBER._replace(fill=styles.BAND, right=LINE, top=LINE, bottom=LINE)
NARROWEST_NAME, _WIDEST_NAME, _SCORE_WIDTH, _JOIN_WIDTH = 17.5, 26, 6, 2
_SQUEEZED_NAME = 15

SHEET = SheetSpec(
    "bracket",
    "Bracket",
    optional=True,
    highlights=(
        alerts.ALERT,
        Highlight(
            "B1:CZ5000", f'OR(C1="{tie_boxes.WON}",D1="{tie_boxes.WON}")', colour=styles.PITCH, bold=True
        ),
    ),
)

Drawing = dict[tuple[int, int], tuple[str | Formula, Style]]
"""Each cell's content and style, by row and column from the top left."""


def write(book: Workbook, season: Season, workings: Workings, warnings: alerts.Warnings) -> None:
    """Cups that can start at once come before play-offs, which wait for their leagues."""
    cups = [cup for cup in season.cups.values() if cup.main_rounds]
    if not book.wants(SHEET, needed=bool(cups)):
        return
    cups.sort(key=lambda cup: bool(cup.competition.format.qualifiers))
    longest = width_for([team.name for team in season.facts.teams.values()], NARROWEST_NAME)
    a_round = page_width(landscape=True) / max((len(cup.main_rounds) for cup in cups), default=1)
    room = int(a_round - _SCORE_WIDTH - _JOIN_WIDTH)
    # Names are squeezed to fit one page across, but not for a cup that needs two anyway.
    width = max(NARROWEST_NAME, min(longest, _WIDEST_NAME, room if room >= _SQUEEZED_NAME else _WIDEST_NAME))
    drawings = [_drawing(cup, workings) for cup in cups]
    heights = [max(row for row, _ in drawing) + 1 for drawing in drawings]
    layouts = [columns([round_.name for round_ in cup.main_rounds], width) for cup in cups]
    across = max((sum(column.width for column in layout) for layout in layouts), default=1)
    pages = pages_for(across, sum(height + AROUND_A_PANEL for height in heights))
    breaks = () if pages.down else page_breaks(heights, landscape=pages.landscape)
    sheet = book.panels(SHEET._replace(page_breaks=breaks), _MARK_COLUMN)
    sheet.arrange([cup.competition.id for cup in cups])
    for cup, drawing, height, layout in zip(cups, drawings, heights, layouts, strict=True):
        panel = sheet.panel(str(cup.competition.id), layout, height, captions=2)
        draw(sheet, panel, drawing)
        told = subtitle(cup, champion(cup, workings), workings, warnings)
        panel.caption([(cup.competition.name, styles.TITLE), (told, styles.SUBTITLE)], sheet.signatures)
    book.print_only(sheet.canvas, "")  # a ready-made workbook printed only its first page
    book.dress(sheet.canvas, highlights=[alerts.POINTER], pages=pages)


def draw(sheet: PanelSheet, panel: Panel, drawing: Drawing) -> None:
    headers = list(panel.spec)
    rows: list[list[Value]] = [[""] * len(headers) for _ in panel.rows]
    own: dict[str, dict[int, Expr]] = {header: {} for header in headers}
    for (row, at), (content, _) in drawing.items():
        rows[row][at] = content.value if isinstance(content, Formula) else content
        if isinstance(content, Formula):
            own[headers[at]][row] = content.expr
    panel.show(rows, {}, sheet.signatures, own)
    looks = {place: style for place, (_, style) in drawing.items()}
    if sheet.signatures.differs(f"{panel.name} lines", looks) or panel.fresh_rows:
        for key, row in panel.rows.items():
            for at, header in enumerate(headers):
                if header in panel.columns:
                    formula = own[header][key].text if key in own[header] else None
                    style = looks.get((key, at), styles.PLAIN)
                    sheet.canvas.put(row, panel.columns[header], rows[key][at], formula, style)


def champion(cup: Cup, workings: Workings) -> Formula:
    """The winner's name, or nothing."""
    winner = workings.ties.outcome(cup.final) if cup.final else Expr("0")
    name = cup.champion.name if cup.champion else ""
    return Formula(F.IF(winner > 0, workings.names.name(winner), "" if cup.final else name).text, name)


def subtitle(cup: Cup, winner: Formula, workings: Workings, warnings: alerts.Warnings) -> Formula:
    waiting = "Fills in as ties are decided"
    formula = F.IF(winner.expr.eq(""), waiting, join("Won by ", winner.expr))
    progress = Formula(formula.text, f"Won by {winner.value}" if winner.value else waiting)
    return warnings.subtitle(cup.competition.id, _held_up(cup, workings), progress)


def _held_up(cup: Cup, workings: Workings) -> tuple[Expr, Formula]:
    """The first match that needs something before the cup can go on."""
    ties = workings.ties
    troubles = ties.of_cup(cup, "Trouble")
    back = largest((troubles > 0) * (LAST_ROW - F.ROW(troubles)))
    first = LAST_ROW + 1 - back - F.ROW(F.INDEX(troubles, 1))
    live = alerts.pointer(*(F.INDEX(ties.of_cup(cup, header), first) for header in ("Match", "Status")))
    rows = (ties.values[each.fixture.number] for each in ties.matches if each.cup is cup)
    value = next(
        (alerts.pointing(str(row["Match"]), str(row["Status"])) for row in rows if row["Trouble"]), ""
    )
    return F.MAX(troubles) > 0, Formula(live.text, value)


def columns(rounds: list[str], width: float) -> list[Column]:
    """A name, a score and a joining line for each round."""
    listed = []
    for at, round_ in enumerate(rounds):
        name = (f"{round_} {at + 1}" if round_ in rounds[:at] else round_) or f"Round {at + 1}"
        listed += [
            Column(name, width, styles.LABEL),
            Column(f"score {at}", _SCORE_WIDTH, styles.NUMBER, under=name),
            Column(f"join {at}", _JOIN_WIDTH, styles.PLAIN, under=name),
        ]
    return listed


def _drawing(cup: Cup, workings: Workings) -> Drawing:
    rounds, seeded = cup.main_rounds, cup.competition.format.draw.is_seeded
    feeders = {
        tie.number: [slot.number for slot in tie.slots if slot.source is Source.WINNER]
        for round_ in rounds
        for tie in round_.ties
    }
    seeded &= all(round_.drawn for round_ in rounds)
    numbers = [[tie.number for tie in round_.ties] for round_ in rounds]
    tops, joined = lay_out(numbers, feeders if seeded else {}, ROWS_A_TIE)
    cells: Drawing = {}
    for at, round_ in enumerate(rounds):
        for tie in round_.ties:
            cells |= _box(workings, tie, tops[tie.number], at * COLUMNS_A_ROUND)
            for feeder in feeders[tie.number] if joined and at else ():
                _join(cells, tops[feeder], tops[tie.number], at * COLUMNS_A_ROUND - 1)
    below, last = tops[rounds[-1].ties[0].number] + ROWS_A_TIE + 1, (len(rounds) - 1) * COLUMNS_A_ROUND
    if cup.final:
        cells[below, last] = "Winners", CAPTION
        cells[below + 1, last] = champion(cup, workings), _NAME._replace(bold=True, fill=styles.GOLD)
        cells[below + 1, last + 1] = "", _SCORE._replace(fill=styles.GOLD)
    for round_ in cup.rounds:
        if round_.name == THIRD_PLACE:
            cells[below + 3, last] = THIRD_PLACE, CAPTION._replace(bold=True)
            cells |= _box(workings, round_.ties[0], below + 4, last)
    return cells


def _box(workings: Workings, tie: Tie, top: int, left: int) -> Drawing:
    caption, sides = tie_boxes.box(workings.ties, tie)
    cells: Drawing = {(top, left): (caption, CAPTION)}
    for row, side in enumerate(sides, top + 1):
        cells |= {
            (row, left + at): look for at, look in enumerate(zip(side, (_NAME, _SCORE, JOIN), strict=True))
        }
    return cells


def _join(cells: Drawing, start: int, end: int, column: int) -> None:
    """A line out from the middle of one box, then up or down to the middle of the next."""
    for row in (start + 1, *range(min(start, end) + 2, max(start, end) + 2)):
        text, style = cells.get((row, column), ("", JOIN))
        if row == start + 1:
            style = style._replace(bottom=LINE)
        if min(start, end) + 2 <= row < max(start, end) + 2:
            style = style._replace(right=LINE)
        cells[row, column] = (text, style)
