"""Formulas that read and score typed cards, built from the engine's own card values.

The text is boiled down to one lower-case letter for each card. It is first made upper case, so whatever is
not a card stays behind as something that is not one of those letters.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product

from cardsheet.cards import AWAY_JOKER, CARDS, HOME_JOKER, PACK, RANKS, Card, Colour, Rank, Suit
from cardsheet.sheets.layout.area import Area
from cardsheet.sheets.layout.formula import (
    Expr,
    F,
    Term,
    cases,
    contains,
    each_in,
    how_many,
    join,
    largest,
    look_up,
    substituted,
)
from cardsheet.sheets.layout.panels import PanelSheet
from cardsheet.sheets.workings.codes import score_code
from cardsheet.sheets.workings.messages import Message, cards_to_go
from cardsheet.soccer.conditions import MOST_TIERS, Conditions, HouseRules, Venue, spell_handicap
from cardsheet.soccer.game import END_OF_EXTRA_TIME, FULL_TIME, MINUTES_A_CARD
from cardsheet.soccer.pack import supplies
from cardsheet.soccer.story import SCORING_CARDS
from cardsheet.soccer.values import NEEDS_COLOUR, scores_penalty, worth

TIDIED, COLOURS, SYMBOLS, WRONG, TALLY = STEPS = ("Tidied", "Colours", "Symbols", "Wrong card", "Tally")
NINETY_MINUTES, WITH_EXTRA_TIME = (minutes // MINUTES_A_CARD for minutes in (FULL_TIME, END_OF_EXTRA_TIME))
"""In cards, not counting jokers."""

_HOME_JOKER, _AWAY_JOKER, _BLANK = "h", "x", "z"
_NO_SUIT, _NO_COLOUR, BARE_JACK = "y", "w", "v"
"""A 3 to 10 that runs on into something else; a bare 2, Q, K or A; and a bare J."""
_COLOURED = dict(zip("abcdefgijklm", (*SCORING_CARDS, CARDS["MR"], CARDS["MB"]), strict=True))
_SYMBOLS = {
    _BLANK: CARDS["."],
    _HOME_JOKER: HOME_JOKER,
    _AWAY_JOKER: AWAY_JOKER,
    **_COLOURED,
    _NO_SUIT: CARDS["."],
    _NO_COLOUR: CARDS["K"],
    BARE_JACK: CARDS["J"],
}
_ALPHABET = "".join(_SYMBOLS)
_JOKERS_EACH = supplies(HOME_JOKER)[0].held
_DIGITS = 3
LONG_ENTRY = 17
"""A shorter entry, such as `KH . . . . .` or `1-1 aet 4-2 pens`, may well come twice by chance."""
SHORTEST_SCORE = 3
"""Nobody stops halfway through `2-1`, so that is never queried."""


class CardValues:
    """The card values for every rule set, venue and handicap, and what the pack holds."""

    def __init__(self, sheet: PanelSheet, rule_sets: Sequence[HouseRules]) -> None:
        keys = list(product(enumerate(rule_sets or [HouseRules()]), Venue, range(1 - MOST_TIERS, MOST_TIERS)))
        self._values = sheet.working("values", ("Key", "Values", "Home kicks", "Away kicks"), len(keys))
        if sheet.signatures.changed("card values", list(map(str, rule_sets))) or self._values.fresh_rows:
            rows = [
                (f"{number}/{venue}/{spell_handicap(handicap)}", *_values(Conditions(venue, handicap, rules)))
                for (number, rules), venue, handicap in keys
            ]
            self._values.show(rows, {}, sheet.signatures)
        held = _pack()
        self._pack = sheet.working("pack", ("Code", "Letters"), len(held))
        self._pack.show([(code, count * len(code)) for code, count in held], {}, sheet.signatures)

    def find(self, header: str, rule_set: Expr, venue: Expr, handicap: Expr) -> Expr:
        key = join(rule_set, "/", F.IF(venue.eq(""), Venue.HOME.value, venue), "/", handicap)
        return look_up(key, *(self._values.cells(name, elsewhere=True) for name in ("Key", header)))

    def overdrawn(self, tidied: Expr, colours: Expr) -> Expr:
        """Exact cards are counted in the tidied text, and colours and ranks in a lower-case copy."""
        dealt = join(tidied, " ", F.SUBSTITUTE(F.LOWER(colours), "m", "j"))
        codes, letters = (self._pack.cells(header, elsewhere=True) for header in ("Code", "Letters"))
        return (
            how_many(F.LEN(tidied) + F.LEN(colours) + 1 - F.LEN(F.SUBSTITUTE(dealt, codes, "")) > letters) > 0
        )


def _short(code: str) -> str:
    return code.replace("10", "T")


def _pack() -> list[tuple[str, int]]:
    held = [(_short(card.code), supplies(card)[0].held) for card in (*PACK, CARDS["MR"], CARDS["MB"])]
    held += [("XH", _JOKERS_EACH), ("XA", _JOKERS_EACH), *((f"M{suit}", 0) for suit in Suit)]
    for code in (*(rank + colour for rank, colour in product(RANKS, Colour)), *RANKS):
        copies = 2 if _short(code).isdigit() else 1  # a digit has no case, so it is counted in both texts
        held.append((_short(code).lower(), copies * supplies(CARDS[code])[0].held))
    return held


@cache
def _values(conditions: Conditions) -> tuple[str, str, str]:
    """A score code for each symbol at each net count that jokers can bring; and each side's scoring kicks.

    The kicks end with `?` where a jack's colour matters.
    """
    counts = range(conditions.handicap - _JOKERS_EACH, conditions.handicap + _JOKERS_EACH + 1)
    values = (worth(card, short, conditions) for short in counts for card in _SYMBOLS.values())

    def kicks(*, home: bool) -> str:
        def scores(card: Card) -> bool:
            return scores_penalty(card, conditions, home=home)

        scoring = "".join(symbol for symbol, card in _SYMBOLS.items() if scores(card))
        return scoring if scores(CARDS["JR"]) == scores(CARDS["JB"]) else scoring + "?"

    codes = "".join(f"{score_code(value.home, value.away):0{_DIGITS}}" for value in values)
    return "#" + codes, kicks(home=True), kicks(home=False)


def timed(symbols: Expr) -> Expr:
    """How many of these cards take time, which is all but the jokers."""
    return F.LEN(substituted(symbols, ((_HOME_JOKER, ""), (_AWAY_JOKER, ""))))


def repeated(cards: Expr, matches: Area, row: Expr) -> Expr:
    """Whether to query an entry: office programs complete a half-typed cell from another in its column.

    No file can stop them. Of two short entries only the lower is queried, and a note beside it answers that.
    """
    column = matches.entire("Cards")
    is_a_twin = cases(
        (F.LEN(cards) >= LONG_ENTRY, F.COUNTIF(column, cards) > 1),
        (
            F.LEN(F.SUBSTITUTE(cards, " ", "")) > SHORTEST_SCORE,
            F.IFERROR(F.MATCH(cards, column, 0), row) < row,
        ),
        otherwise=0,
    )
    return (
        F.IF(F.INDEX(matches.entire("Notes"), row).eq(""), is_a_twin, 0)
        if "Notes" in matches.columns
        else is_a_twin
    )


class DealFormulas:
    """The cards of one row, in an area that has the columns of `STEPS`. Open play lasts `longest` at most."""

    def __init__(self, area: Area, values: CardValues, longest: int) -> None:
        self.tidied, self.colours, self.symbols, self.wrong, self.tally = map(area.own, STEPS)
        self.is_score = contains(self.tidied, "-")
        self.count = timed(self.symbols)
        self._values = values
        self._most = longest + 2 * _JOKERS_EACH
        self._before = F.LEFT(self.symbols, range(self._most))
        """An array: the cards that came before the first, before the second, and so on."""

    def once_typed(self, formula: Term) -> Expr:
        return F.IF(self.tidied.eq(""), "", formula)

    def steps(self, cards: Expr, wanted: Expr, kicks: int = 0) -> dict[str, Expr]:
        """All but `TALLY`. They are empty unless `wanted`."""
        tidy = [("J*", "X"), ("10", "T"), ("…", "..."), ("–", "-"), *((mark, " ") for mark in ",;/|")]
        tidy += [(suit.symbol, suit.value) for suit in Suit]
        colours = [
            ("XH", _HOME_JOKER),
            ("XA", _AWAY_JOKER),
            *((suit.value, suit.colour.value) for suit in Suit),
        ]
        symbols = [(_short(rank), _NO_SUIT) for rank in RANKS if rank not in NEEDS_COLOUR]
        symbols += [(_NO_SUIT + after, _BLANK) for after in (*Colour, " ")]
        symbols += [(Rank.ANY.value, _BLANK), *((card.code, symbol) for symbol, card in _COLOURED.items())]
        symbols += [
            (rank.value, BARE_JACK if rank is Rank.JACK else _NO_COLOUR) for rank in sorted(NEEDS_COLOUR)
        ]
        last = self._most + kicks
        strange = 1 - each_in(F.MID(join(self.symbols, _BLANK * last), range(1, last + 1), 1), _ALPHABET)
        return {
            TIDIED: F.IF(wanted, substituted(F.UPPER(cards), tidy), ""),
            COLOURS: self.once_typed(substituted(self.tidied, colours)),
            SYMBOLS: self.once_typed(substituted(self.colours, [*symbols, (" ", "")])),
            WRONG: self.once_typed((last + 1 - largest(strange * range(last, 0, -1))) % (last + 1)),
        }

    def goals(self, values: Expr, weight: Term = 1) -> Expr:
        """The sum of each card's score code, times its `weight`. `values` is a row of `CardValues`."""
        card = F.MID(join(self.symbols, _BLANK * self._most), range(1, self._most + 1), 1)
        home_short = F.LEN(F.SUBSTITUTE(self._before, _AWAY_JOKER, ""))
        home_short -= F.LEN(F.SUBSTITUTE(self._before, _HOME_JOKER, ""))
        entry = (home_short + _JOKERS_EACH) * len(_SYMBOLS) + F.FIND(card, _ALPHABET)
        return F.SUMPRODUCT(F.MID(values, entry * _DIGITS - 1, _DIGITS) * weight)

    def within(self, length: Term) -> Expr:
        """An array: whether each card was dealt before this many had taken their time."""
        return timed(self._before) < length

    def faults(self, open_play: Expr) -> list[tuple[Expr, Term]]:
        """What can be wrong up to the 90th minute, as branches for `cases`. `open_play` is its symbols."""
        bare = F.MIN(*(F.FIND(symbol, join(open_play, symbol)) for symbol in (_NO_COLOUR, BARE_JACK)))
        # In KZ or 7Z the fault is the whole of it, though it starts like a card.
        half_read = contains(
            F.MID(join(_BLANK, self.symbols), self.wrong, 1), _NO_SUIT, _NO_COLOUR, BARE_JACK
        )
        return [
            (contains(self.tidied, "OF", "RED", "BLACK", "HOME", "AWAY"), Message.IN_WORDS.code),
            (contains(self.colours, "X", "JOKER"), Message.JOKER.code),
            (self.wrong > 0, Message.NOT_A_CARD.numbered(self.wrong - half_read)),
            (bare <= F.LEN(open_play), Message.NO_COLOUR.numbered(bare)),
            (self._values.overdrawn(self.tidied, self.colours), Message.OVERDRAWN.code),
            (self.count < NINETY_MINUTES, cards_to_go(NINETY_MINUTES - self.count)),
            (self.tally.eq(""), Message.SETTING.code),
        ]
