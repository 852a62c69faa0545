"""The live columns of the Hands sheet, in functions that Excel 2016 has.

A row that is as cardsheet left it shows the engine's own figures. Once its cards are retyped, formulas score
them, or show ? if the text is not plainly some stacks. Its hand's result and money go blank until a sync.
"""

from __future__ import annotations

from collections.abc import Mapping

from cardsheet.cards import RANKS, Colour, Rank, Suit
from cardsheet.poker.rules import QUARTERS, PokerRules
from cardsheet.poker.scoring import Scorecard, card_value
from cardsheet.poker.stacks import BOUGHT, UNSEEN
from cardsheet.season.poker.views import PERIOD_HEADERS
from cardsheet.sheets.layout.canvas import joined
from cardsheet.sheets.layout.formula import Expr, F, cases, contains, flag, join, substituted, total
from cardsheet.sheets.layout.ledger import CHANGED, STATUS, Ledger
from cardsheet.xlsx.edits import Value

UNSURE = "?"
_STACKS = tuple(f"{header} stack" for header in PERIOD_HEADERS)
_KEPT = ("Last cards", "Last scores", "Last result", "Last net", "Last seats")
HELPERS = (*_KEPT, "Setup", "Ranks", "Shape", "Readable", *_STACKS, "Stands")
HEADERS = (*HELPERS, *PERIOD_HEADERS, "Total", "Result", "Net")
_NO_SETUP = "0--"
_WIDTH = 3
"""Of a Setup, and of each period's piece of Last scores."""
_LONGEST_QUOTE = 240
"""Excel allows 255 characters between one pair of quotes."""
_SUITS = (*Suit, *Colour, *(suit.symbol for suit in Suit))


def row_formulas(ledger: Ledger, rule_sets: Mapping[int, PokerRules]) -> dict[str, Expr]:
    own = ledger.own
    setup, ranks, shape, scores = map(own, ("Setup", "Ranks", "Shape", "Last scores"))
    untouched, readable, size = setup.eq(""), own("Readable").eq(1), F.VALUE(F.LEFT(setup, 1))
    made = {
        "Setup": _setup(ledger, rule_sets),
        "Ranks": F.IF(untouched, "", _ranks(own("Cards"), size)),
        "Shape": F.IF(untouched, "", _shape(ranks, size)),
        "Readable": F.IF(untouched, "", flag(_readable(setup, ranks, shape, size))),
    }
    for at, (header, stack) in enumerate(zip(PERIOD_HEADERS, _STACKS, strict=True)):
        cut = F.IF(F.MID(shape, at + 1, 1).eq("s"), F.MID(ranks, (size + 1) * at + 1, size), "")
        made[stack] = F.IF(readable, cut, "")
        kept = F.IFERROR(F.VALUE(F.MID(scores, _WIDTH * at + 1, 2)), "")
        live = F.IF(own(stack).eq(""), "", _points(own(stack), setup))
        made[header] = cases((untouched, kept), (readable, live), otherwise=UNSURE)
    periods, end = [*map(own, PERIOD_HEADERS)], _WIDTH * len(PERIOD_HEADERS)
    points_only = F.IF(F.AND(untouched, F.LEN(scores) > end), F.VALUE(F.MID(scores, end + 1, 3)), "")
    made["Total"] = cases(
        (periods[0].eq(UNSURE), UNSURE), (F.COUNT(*periods).eq(0), points_only), otherwise=F.SUM(*periods)
    )
    return made | _outcome(ledger)


def _outcome(ledger: Ledger) -> dict[str, Expr]:
    """A hand's result stands while it has all of its rows, and none has been edited."""
    own, hands = ledger.own, ledger.entire("Hand")
    hand, stands = own("Hand"), own("Stands").eq(1)
    edited = F.COUNTIFS(hands, hand, ledger.entire(STATUS), CHANGED)
    as_left = F.AND(F.COUNTIF(hands, hand).eq(own("Last seats")), edited.eq(0))
    return {
        "Stands": F.IF(F.ISNUMBER(hand), flag(as_left), 0),
        "Result": F.IF(stands, join(own("Last result"), ""), ""),
        "Net": F.IF(F.AND(stands, F.ISNUMBER(own("Last net"))), own("Last net"), ""),
    }


def row_values(
    ledger: Ledger, key: int, scorecard: Scorecard | None, result: str, net: int | None, seats: int
) -> tuple[Value, ...]:
    """What `HEADERS` hold in a row that has just been written. `seats` counts the rows with its Hand."""
    line = scorecard.line if scorecard else (None,) * len(PERIOD_HEADERS)
    cards = f"{joined(ledger.value(key, 'Cards'))}|{joined(ledger.value(key, 'Rules'))}"
    scores = ";".join("xx" if each is None else f"{each:02}" for each in line)
    points: Value = scorecard.total if scorecard and scorecard.periods else ""
    if scorecard and scorecard.stacks.points is not None:  # a final score, with no cards
        points, scores = scorecard.total, f"{scores};{scorecard.total}"
    shown = "" if net is None else net
    return (
        *(cards, scores, result, shown, seats),
        *[""] * (len(HELPERS) - len(_KEPT) - 1),
        int(seats > 0),
        *("" if each is None else each for each in line),
        points,
        result,
        shown,
    )


def _letter(rank: Rank) -> str:
    return "T" if rank is Rank.TEN else rank.value


def _setup(ledger: Ledger, rule_sets: Mapping[int, PokerRules]) -> Expr:
    """Empty for an untouched row, or else its rules' `_setup_code`."""
    last, number = max(rule_sets, default=0), ledger.own("Rules")
    codes = "".join(_setup_code(rule_sets[n]) if n in rule_sets else _NO_SETUP for n in range(1, last + 1))
    table = join(*(codes[at : at + _LONGEST_QUOTE] for at in range(0, len(codes) + 1, _LONGEST_QUOTE)))
    known = F.AND(F.N(number) >= 1, F.N(number) <= last, F.N(number).eq(F.INT(F.N(number))))
    untouched = F.EXACT(join(ledger.own("Cards"), "|", number), ledger.own("Last cards"))
    return cases((untouched, ""), (known, F.MID(table, number * _WIDTH - 2, _WIDTH)), otherwise=_NO_SETUP)


def _setup_code(rules: PokerRules) -> str:
    """The stack size, the overtime card, and A for ace conversion."""
    overtime = _letter(rules.overtime_card) if rules.overtime else "#"
    return f"{rules.stack_size}{overtime}{'A' if rules.ace_conversion else '-'}"


def _ranks(cards: Expr, size: Expr) -> Expr:
    """One letter a card, and a bar between stacks. With no bars typed, spaces part the stacks."""
    words = [(BOUGHT.upper(), UNSEEN), ("10", "T"), ("/", "|")]
    bare = substituted(F.UPPER(F.TRIM(cards)), [*words, *((str(suit), "") for suit in _SUITS)])
    barred = F.OR(contains(cards, "|"), contains(cards, "/"), F.LEN(bare) < size * 2)
    return F.SUBSTITUTE(F.SUBSTITUTE(bare, " ", F.IF(barred, "", "|")), UNSEEN, F.REPT(UNSEEN, size))


def _shape(ranks: Expr, size: Expr) -> Expr:
    """An s for each stack and a u for each unseen one. The ranks are in capitals, so cannot be mistaken."""
    closed = join(ranks, F.IF(F.OR(ranks.eq(""), F.RIGHT(ranks, 1).eq("|")), "", "|"))
    shape = substituted(closed, ((_letter(rank), "x") for rank in RANKS))
    for card, stack in (("x", "s"), (UNSEEN, "u")):
        shape = F.SUBSTITUTE(shape, join(F.REPT(card, size), "|"), stack)
    return shape


def _readable(setup: Expr, ranks: Expr, shape: Expr, size: Expr) -> Expr:
    overtime_offered = contains(F.LEFT(ranks, (size + 1) * QUARTERS), F.MID(setup, 2, 1))
    return F.AND(
        size > 0,
        substituted(shape, [("s", ""), ("u", "")]).eq(""),
        F.LEN(shape) <= len(PERIOD_HEADERS),
        F.ISERROR(F.FIND("us", F.LEFT(shape, QUARTERS))),
        F.OR(F.MID(shape, QUARTERS + 1, 1).ne("s"), overtime_offered),
    )


def _points(stack: Expr, setup: Expr) -> Expr:
    def count(rank: Rank) -> Expr:
        return F.LEN(stack) - F.LEN(F.SUBSTITUTE(stack, _letter(rank), ""))

    terms = []
    for rank in RANKS:
        value = card_value(rank, PokerRules(ace_conversion=True))
        if value.points:
            points = (F.MIN(count(rank), count(value.needs)) if value.needs else count(rank)) * value.points
            needs_conversion = value != card_value(rank, PokerRules())
            terms.append(points * F.RIGHT(setup, 1).eq("A") if needs_conversion else points)
    return total(terms)
