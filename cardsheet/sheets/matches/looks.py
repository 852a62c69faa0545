"""How Matches looks: columns that fit a laptop and a page, colours, and the hint where people type."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from cardsheet.season.facts import Match
from cardsheet.season.model import Season
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import Expr, F
from cardsheet.sheets.layout.ledger import STATUS, Ledger
from cardsheet.sheets.layout.printing import page_width
from cardsheet.sheets.layout.spec import Highlight, Prompt, width_for
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.matches.owners import COLUMN as OWNERS
from cardsheet.sheets.workbook import Workbook
from cardsheet.sheets.workings.messages import NEXT, Message
from cardsheet.soccer.conditions import Venue
from cardsheet.xlsx.edits import DressSheet, Pages, SetColumn
from cardsheet.xlsx.refs import LAST_ROW, letters

_EXTRAS: dict[str, Callable[[Match], object]] = {
    "Date": lambda match: match.date,
    "Venue": lambda match: match.venue is Venue.NEUTRAL or match.link,
    "Handicap": lambda match: match.handicap or match.link,
    "Dealt": lambda match: match.virtual,
}
_FORMAT_1_WIDTHS = {"Match": 9, "Date": 13, "Cards": 28, "Venue": 10, "Handicap": 12, "Dealt": 9, "Notes": 20}
_FORMAT_1_WIDTHS |= dict.fromkeys(col.GOALS, 13)
_WIDEST = {"Competition": 18, "Round": 20, "Home": 24, "Away": 24}
_NEED_NOT_PRINT = ("Venue", "Handicap", "Dealt", "Notes", OWNERS.header)
_TWO_LINES = 32
_HINT = (
    "Cards, like 2D KC 7S XH 9H AH 4C, or a score, like 2-1. "
    "If the rest of another row's cards appears as you type, press Delete before Enter."
)


def fit(book: Workbook, ledger: Ledger, old: Mapping[int, Match], season: Season) -> None:
    """The name columns are sized when a competition is added, and each extra column is hidden until used."""
    new, canvas = season.facts.matches, ledger.canvas
    changed = [match for key, match in new.items() if match is not old.get(key)]
    for header, used in _EXTRAS.items():
        wanted = any(map(used, changed))
        if header in ledger.columns and (ledger.new or (wanted and not any(map(used, old.values())))):
            canvas.edits.append(
                SetColumn(canvas.name, ledger.columns[header], ledger.spec[header].width, not wanted)
            )
    widths = _name_widths(season)
    if not {match.competition for match in changed} <= {match.competition for match in old.values()}:
        canvas.edits += [
            SetColumn(canvas.name, ledger.columns[header], width) for header, width in widths.items()
        ]
    if book.is_file and not book.has_dressed(canvas):
        _narrow(ledger, season, widths)
    unused = {header for header, used in _EXTRAS.items() if not any(map(used, new.values()))}
    shown = {h: widths.get(h, c.width) for h, c in ledger.spec.items() if not c.hidden and h not in unused}
    _fit_to_page(book, ledger, shown)


def _name_widths(season: Season) -> dict[str, float]:
    texts = {
        "Competition": [competition.name for competition in season.facts.competitions.values()],
        "Round": list({match.round for match in season.facts.matches.values()}),
        "Home": [team.name for team in season.facts.teams.values()],
    }
    if season.cups:
        texts["Home"].append("Winner of match 9")
    widths = {header: width_for(names, len(header) + 6) - 4 for header, names in texts.items()}
    widths["Home"] = widths["Away"] = max(widths["Home"], 15)
    return {header: min(width, _WIDEST[header]) for header, width in widths.items()}


def _narrow(ledger: Ledger, season: Season, widths: Mapping[str, float]) -> None:
    """Once: columns that still have format 1's widths get today's, and the goals' headers take two lines."""
    sides = width_for(list({name for fixture in season.fixtures for name in fixture.names}))
    competitions = width_for([competition.name for competition in season.facts.competitions.values()])
    before = _FORMAT_1_WIDTHS | {"Competition": competitions, "Home": sides, "Away": sides}
    resized = {
        ledger.columns[header]: (width, widths.get(header, ledger.spec[header].width))
        for header, width in before.items()
        if header in ledger.columns and not ledger.new
    }
    for header in col.GOALS:
        style = styles.heading(ledger.spec[header].style)._replace(wrap=True)
        ledger.canvas.put(ledger.header_row, ledger.columns[header], header, style=style)
    ledger.canvas.edits.append(
        DressSheet(ledger.canvas.name, widths=resized, heights={ledger.header_row: _TWO_LINES})
    )


def _fit_to_page(book: Workbook, ledger: Ledger, shown: dict[str, float]) -> None:
    """If the columns are too wide to read on one page, the last of them are left off it."""
    room, printed = page_width(landscape=True), list(shown)
    while sum(shown[header] for header in printed) > room and printed[-1] in _NEED_NOT_PRINT:
        printed.pop()
    numbers = [ledger.columns[header] for header in printed if header in ledger.columns]
    area = f"$A$1:${letters(max(numbers))}${ledger.canvas.last_used_row()}"
    book.print_only(ledger.canvas, "" if len(printed) == len(shown) else area)
    book.dress(
        ledger.canvas,
        highlights=_highlights(ledger),
        prompts=[Prompt(_down(ledger, "Cards", "Cards"), hint=_HINT)],
        pages=Pages(landscape=True),
        formula_columns=[ledger.columns[header] for header in ("Home", "Away", "Handicap")],
    )


def _down(ledger: Ledger, *headers: str) -> str:
    numbers = [ledger.columns[header] for header in headers]
    return f"{letters(min(numbers))}{ledger.header_row + 1}:{letters(max(numbers))}{LAST_ROW}"


def _highlights(ledger: Ledger) -> list[Highlight]:
    """Gold for the next match, and red for a Status that asks for something."""
    status, cards, goals = (
        Expr(f"${letters(ledger.columns[header])}{ledger.header_row + 1}")
        for header in (STATUS, "Cards", col.GOALS[0])
    )
    asking = (Message.REPEATED, Message.MISPLACED, Message.IN_CARDS, Message.GOALS_TYPED, Message.LOTS_DUE)
    unscored = F.AND(cards.ne(""), F.NOT(F.ISNUMBER(goals)))
    alarm = F.OR(
        unscored, *(status.eq(message.value) for message in (*asking, Message.HAT_DUE, Message.NOT_IN_HAT))
    )
    return [
        Highlight(
            _down(ledger, "Match", "Cards", STATUS), status.eq(NEXT).text, styles.GOLD, styles.INK, bold=True
        ),
        Highlight(_down(ledger, STATUS), alarm.text, colour=styles.ALERT, bold=True),
    ]
