"""The derived poker sheets: the leaderboard and its chart, each night's ledger, and the house rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardsheet.poker.ledger.currency import Currency
from cardsheet.poker.rules import PokerRules
from cardsheet.poker.wording import crib
from cardsheet.season.poker import tab, views
from cardsheet.season.poker.model import PlayedNight
from cardsheet.sheets.alerts import ALERT
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import F
from cardsheet.sheets.layout.panels import Panel, PanelSheet
from cardsheet.sheets.layout.spec import (
    CHECK,
    Chart,
    Column,
    Formula,
    Highlight,
    SheetSpec,
    helper,
    width_for,
)
from cardsheet.sheets.poker.columns import CHIPS, NET, RULE_HEADERS
from cardsheet.sheets.poker.writing import rule_cells
from cardsheet.sheets.workbook import Workbook
from cardsheet.xlsx.edits import SetColumn, Style, Value
from cardsheet.xlsx.refs import letters

CHARTED_PLAYERS = 12
_CHARTED_POINTS = 200
_SETTLING_WIDTH, _WIDEST_SETTLING, _NOTE_WIDTH = 36, 120, 28
_CHART_COLUMNS = [Column(f"{axis} {n + 1}") for axis in ("Hands", "Winnings") for n in range(CHARTED_PLAYERS)]
WORKINGS = SheetSpec("poker-workings", "Poker workings", hidden=True)
WORKINGS_MARK = len(_CHART_COLUMNS) + 1


def _losses(cells: str) -> Highlight:
    corner = cells.partition(":")[0]
    return Highlight(cells, f"AND(ISNUMBER({corner}),{corner}<0)", colour=styles.ALERT)


_LEADERBOARD = SheetSpec(
    "leaderboard",
    "Leaderboard",
    optional=True,
    landscape=True,
    highlights=(ALERT, _losses("G1:H2000"), Highlight("A1:H2000", "AND($A1=1,N($H1)>0)", fill=styles.GOLD)),
)
_LEDGER = SheetSpec(
    "poker-ledger",
    "Ledger",
    optional=True,
    landscape=True,
    highlights=(
        ALERT,
        Highlight("A1:A20000", 'AND($K1="",ISNUMBER(FIND("Gap: ",A1)))', colour=styles.ALERT, bold=True),
        _losses("G1:H20000"),
        Highlight("A1:J20000", '$K1="total"', fill=styles.BAND, bold=True),
    ),
)
_RULES = SheetSpec("house-rules", "House rules", optional=True, landscape=True)
_HOW_TO_PLAY = (
    *crib.HOW_TO_PLAY,
    *crib.OVERTIME,
    "On the Hands sheet, type each player's stacks like 6 A | 2 3 | K 9 | 7 8. Suits are optional.",
    crib.SOURCE,
)


def leaderboard(
    book: Workbook, workings: PanelSheet, evenings: Sequence[PlayedNight], warning: Formula
) -> None:
    leaders, currency = views.leaders(evenings), views.currency_of_all(evenings)
    chart = _chart(workings, evenings)
    if not book.wants(_LEADERBOARD):
        return
    view, money = views.leaderboard_view(evenings), _money(currency)
    special = {
        "Pos": Column("Pos", 6, styles.NUMBER),
        "Player": Column("Player", width_for([line.player for line in leaders]), styles.STRONG_LABEL),
        "Best night": Column("Best night", 12, money._replace(bold=False)),
        "Winnings": Column("Winnings", 12, money),
    }
    columns = [
        special.get(header) or Column(header, len(header) + 3, styles.NUMBER) for header in view.headers
    ]
    sheet = book.panels(_LEADERBOARD._replace(charts=(chart,)), len(columns) + 1)
    panel = sheet.panel("table", columns, len(leaders), captions=2)
    rows = [(*line[:-2], currency.major(line.best_night), currency.major(line.winnings)) for line in leaders]
    _show(sheet, panel, rows, view.title, _unless(warning, views.season_note(evenings)), currency)


def ledgers(book: Workbook, evenings: Sequence[PlayedNight], warning: Formula) -> None:
    if not book.wants(_LEDGER):
        return
    width = width_for([player for evening in evenings for player in evening.ledger.players])
    columns = [
        Column("Player", width, styles.STRONG_LABEL),
        *(Column(header, 8, styles.NUMBER) for header in ("Hands", "Won")),
        *(Column(header, 11.5, CHIPS) for header in ("Bought", "Cashed out", "In front")),
        Column("Net", 10, NET),
        Column("Money", 12, _money(views.currency_of_all(evenings))),
        Column("Settling up", _SETTLING_WIDTH, styles.LABEL),
        Column("Note", _NOTE_WIDTH, styles.REMARK),
        helper("Kind"),
    ]
    sheet = book.panels(_LEDGER, len(columns) + 1)
    if tab.is_kept(evenings):
        _tab(sheet, evenings, columns)
    for evening in evenings:
        pence, debts = evening.pence, views.settling_up(evening)
        rows: list[Sequence[Value]] = [
            (
                *line[:-2],
                evening.rate.currency.major(pence[player]) if player in pence else "",
                debts.get(player, ""),
                line[-1],
                "player",
            )
            for player, line in zip(evening.ledger.players, views.ledger_view(evening).rows, strict=True)
        ]
        panel = sheet.panel(str(evening.number), columns, len(rows) + 1, captions=2)
        note = _unless(warning, f"{evening.rate}. {views.balance_note(evening, f'run {CHECK}')}")
        _show(sheet, panel, [*rows, _totals(evening)], evening.title, note, views.currency_of_all(evenings))
    _make_room_to_settle(sheet)


def _make_room_to_settle(sheet: PanelSheet) -> None:
    """A long text can run on under Note, unless there is a note."""
    nights = [panel for panel in sheet.panels if "Settling up" in panel.columns]
    needed = [
        len(str(panel.value(key, "Settling up"))) - (0 if panel.value(key, "Note") else _NOTE_WIDTH)
        for panel in nights
        for key in panel.rows
    ]
    width = min(max([_SETTLING_WIDTH, *needed]), _WIDEST_SETTLING)
    # A sheet that has been laid out afresh has its first widths again, so where the nights start counts too.
    if width > _SETTLING_WIDTH and sheet.signatures.differs("poker settling", (width, nights[0].header_row)):
        sheet.canvas.edits.append(SetColumn(sheet.canvas.name, nights[0].columns["Settling up"], width))


def _tab(sheet: PanelSheet, evenings: Sequence[PlayedNight], columns: Sequence[Column]) -> None:
    """At the top, where new nights do not bury it. What is owed runs across three of the nights' columns."""
    currency = views.currency_of_all(evenings)
    rows = [(player, views.owing(amount, currency), "", "") for player, amount in tab.due(evenings).items()]
    player, first, *rest = columns[:4]
    headed = [player, Column("Now", first.width, styles.LABEL)]
    headed += [column._replace(under="Now") for column in rest]
    sheet.arrange(len(rows))
    _plain(sheet, "tab", "The tab", "What is still owed, over all of the nights.", headed, rows)


def house_rules(book: Workbook, rule_sets: Mapping[int, str], evenings: Sequence[PlayedNight]) -> None:
    if not book.wants(_RULES):
        return
    columns = [Column("Rules", 12, styles.STRONG), *(Column(h, 14, styles.NUMBER) for h in RULE_HEADERS)]
    sheet = book.panels(_RULES, len(columns) + 1)
    values = crib.card_values(PokerRules(ace_conversion=True))
    strong = styles.STRONG._replace(number_format="@")
    cards = [
        Column("Card", 12, strong),
        Column("Points", 14, styles.NUMBER),
        Column("Play", 14, styles.PROSE),
    ]
    _plain(sheet, "values", "Card values", "No other card scores.", cards, values)
    prose = [(line,) for line in _HOW_TO_PLAY]
    _plain(
        sheet,
        "prose",
        "How to play",
        "Poker's betting, and football's scores.",
        [Column("In short", 12, styles.PROSE)],
        prose,
    )
    note = "A hand keeps the rules that it was played by. Change the next hand's on the Nights sheet."
    sets: list[tuple[Value, str]] = [
        *sorted(rule_sets.items()),
        *(("Next hand", evening.night.rules) for evening in evenings[-1:]),
    ]
    rows = [(label, *rule_cells(rules).values()) for label, rules in sets]
    _plain(sheet, "sets", "House rules", note, columns, rows)


def _plain(
    sheet: PanelSheet,
    name: str,
    title: str,
    note: str,
    columns: list[Column],
    rows: Sequence[Sequence[Value]],
) -> None:
    _show(sheet, sheet.panel(name, columns, len(rows), captions=2), rows, title, note)


def _show(
    sheet: PanelSheet,
    panel: Panel,
    rows: Sequence[Sequence[Value]],
    title: str,
    note: str | Formula,
    currency: Currency | None = None,
) -> None:
    if currency is not None and sheet.signatures.differs(f"{panel.name} currency", currency.sign):
        panel.fresh_rows.update(panel.rows.values())  # the sign is part of the cells' format
    panel.caption([(title, styles.TITLE), (note, styles.SUBTITLE)], sheet.signatures)
    panel.show(rows, {}, sheet.signatures)


def _totals(evening: PlayedNight) -> tuple[Value, ...]:
    accounts, gap = evening.ledger.accounts, evening.ledger.gap
    sums = sum(a.bought for a in accounts), sum(a.cashed for a in accounts)
    if gap is None:
        return ("Total", "", "", *sums, "", "", "", "", "", "total")
    in_front = sum(account.stakes or 0 for account in accounts) or ""
    money = evening.rate.currency.major(sum(evening.pence.values()))
    return ("Total", "", "", *sums, in_front, gap, money, "", "the gap" if gap else "", "total")


def _money(currency: Currency) -> Style:
    amount = f"#,##{0:.{currency.decimals}f}"
    amount = f'"{currency.prefix}"{amount}' if currency.sign else amount
    return styles.STRONG._replace(number_format=f"+{amount};-{amount};{amount}")


def _unless(warning: Formula, text: str) -> Formula:
    """A caption that shows `text`, or else the warning that the sheet is out of date."""
    text = text[:250]  # the most that Excel allows between quotes
    return Formula(F.IF(warning.expr.eq(""), text, warning.expr).text, warning.value or text)


def _chart(workings: PanelSheet, evenings: Sequence[PlayedNight]) -> Chart:
    """A chart's ranges are fixed, so it has room to spare, and the columns that it does not need hide."""
    leaders = views.leaders(evenings)
    busiest = {line.player for line in sorted(leaders, key=lambda line: -line.hands)[:CHARTED_PLAYERS]}
    arrivals = dict.fromkeys(player for evening in evenings for player in evening.ledger.players)
    players = [player for player in arrivals if player in busiest]
    points, currency = views.running_winnings(evenings), views.currency_of_all(evenings)
    last, steps = len(points) - 1, min(len(points), _CHARTED_POINTS) - 1
    spare = [""] * (CHARTED_PLAYERS - len(players))
    rows: list[Sequence[Value]] = [(*[""] * CHARTED_PLAYERS, *players, *spare)]
    for at in (step * last // max(steps, 1) for step in range(steps + 1)):
        rows.append(
            (
                *[at] * len(players),
                *spare,
                *(currency.major(points[at][player]) for player in players),
                *spare,
            )
        )
    panel = workings.panel("chart", _CHART_COLUMNS, len(rows), captions=0)
    panel.show(rows, {}, workings.signatures)
    numbers = [panel.column(column.header) for column in _CHART_COLUMNS]
    hands, lines = numbers[:CHARTED_PLAYERS], numbers[CHARTED_PLAYERS:]
    if workings.signatures.changed("poker chart lines", len(players)):
        for at, number in enumerate(numbers):
            unused = at % CHARTED_PLAYERS >= len(players)
            workings.canvas.edits.append(SetColumn(workings.canvas.name, number, 10, hidden=unused))
    top, bottom = panel.rows[0], panel.rows[0] + _CHARTED_POINTS
    return Chart(
        "scatter",
        "Running winnings, hand by hand",
        f"{letters(hands[0])}{top + 1}:{letters(hands[-1])}{bottom}",
        f"{letters(lines[0])}{top}:{letters(lines[-1])}{bottom}",
        "J1",
        (14, 9),
        sheet=workings.canvas.name,
    )
