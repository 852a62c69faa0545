"""Builds spreadsheet formulas out of named parts, with the brackets and quotes that they need.

    margin = F.ABS(home - away)
    F.IF(margin > 2, "a rout", join(home, "-", away))

A Python string is always text, and a tuple is an array constant. `F` has only the functions that we rely on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce
from typing import TypeAlias

Term: TypeAlias = "Expr | str | float | range"

FUNCTIONS = frozenset(
    """ABS AND COLUMN COUNT COUNTA COUNTIF COUNTIFS EXACT FIND IF IFERROR INDEX INT ISERROR ISNUMBER LARGE
    LEFT LEN LOWER MATCH MAX MID MIN MOD N NOT OR REPLACE REPT RIGHT ROW SIGN SUBSTITUTE SUM SUMIFS
    SUMPRODUCT TRIM UPPER VALUE""".split()  # noqa: SIM905
)
"""All are in Excel 2007 and later, LibreOffice and Numbers."""
_COMPARISON, _JOINING, _SUM, _PRODUCT, _WHOLE = range(5)


class Expr:
    """Part of a formula. `binding` is how tightly its outermost operator holds it together."""

    __slots__ = ("binding", "text")

    def __init__(self, text: str, binding: int = _WHOLE) -> None:
        self.text, self.binding = text, binding

    def __bool__(self) -> bool:
        raise TypeError("a formula has no value until a spreadsheet works it out")

    def __add__(self, other: Term) -> Expr:
        return _operation(self, "+", other, _SUM)

    def __sub__(self, other: Term) -> Expr:
        return _operation(self, "-", other, _SUM)

    def __rsub__(self, other: Term) -> Expr:
        return _operation(other, "-", self, _SUM)

    def __mul__(self, other: Term) -> Expr:
        return _operation(self, "*", other, _PRODUCT)

    def __truediv__(self, other: Term) -> Expr:
        return _operation(self, "/", other, _PRODUCT)

    def __floordiv__(self, other: Term) -> Expr:
        return F.INT(self / other)

    def __mod__(self, other: Term) -> Expr:
        return F.MOD(self, other)

    def __lt__(self, other: Term) -> Expr:
        return _operation(self, "<", other, _COMPARISON)

    def __le__(self, other: Term) -> Expr:
        return _operation(self, "<=", other, _COMPARISON)

    def __gt__(self, other: Term) -> Expr:
        return _operation(self, ">", other, _COMPARISON)

    def __ge__(self, other: Term) -> Expr:
        return _operation(self, ">=", other, _COMPARISON)

    def eq(self, other: Term) -> Expr:
        return _operation(self, "=", other, _COMPARISON)

    def ne(self, other: Term) -> Expr:
        return _operation(self, "<>", other, _COMPARISON)


class _Functions:
    def __getattr__(self, name: str) -> Callable[..., Expr]:
        if name not in FUNCTIONS:
            raise AttributeError(name)

        def call(*arguments: Term) -> Expr:
            return Expr(f"{name}({','.join(map(spelled, arguments))})")

        setattr(self, name, call)
        return call


F = _Functions()


def spelled(term: Term) -> str:
    """As it is written in a formula."""
    if isinstance(term, Expr):
        return term.text
    if isinstance(term, str):
        return '"' + term.replace('"', '""') + '"'
    if isinstance(term, range):
        return "{" + ",".join(map(spelled, term)) + "}"
    return f"{term:.15g}"


def array(items: range) -> Expr:
    """For use inside SUMPRODUCT. Anywhere else, Google Sheets may read only the first item."""
    return Expr(spelled(items))


def join(*parts: Term) -> Expr:
    return Expr("&".join(_bracketed(part, _JOINING) for part in parts), _JOINING)


def joined_by(separator: str, parts: Iterable[Term]) -> Expr:
    return join(*[piece for part in parts for piece in (separator, part)][1:])


def total(terms: Iterable[Expr]) -> Expr:
    terms = list(terms)
    return reduce(Expr.__add__, terms) if terms else Expr("0")


def cases(*branches: tuple[Expr, Term], otherwise: Term) -> Expr:
    """The value beside the first condition that holds. Later ones are not worked out."""
    chosen = otherwise if isinstance(otherwise, Expr) else Expr(spelled(otherwise))
    for condition, value in reversed(branches):
        chosen = F.IF(condition, value, chosen)
    return chosen


def flag(condition: Expr) -> Expr:
    return F.IF(condition, 1, 0)


def whole_between(typed: Expr, least: int, most: int, otherwise: Term) -> Expr:
    """What was typed, as a number or as text, if it is a whole number from `least` to `most`."""
    number = typed * 1
    nearest = F.MAX(least, F.MIN(most, F.INT(number)))
    return F.IFERROR(F.IF(nearest.eq(number), number, otherwise), otherwise)


def contains(text: Term, *parts: Term) -> Expr:
    """Case matters, and `*` and `?` are no wildcards. With several parts, any one will do."""
    found = [F.ISNUMBER(F.FIND(part, text)) for part in parts]
    return F.OR(*found) if len(found) > 1 else found[0]


def each_in(letters: Expr, text: Term) -> Expr:
    """An array: whether each of an array of letters is in the text."""
    return F.LEN(F.SUBSTITUTE(text, letters, "")) < F.LEN(text)


def substituted(text: Expr, swaps: Iterable[tuple[str, str]]) -> Expr:
    for old, new in swaps:
        text = F.SUBSTITUTE(text, old, new)
    return text


def look_up(key: Term, keys: Expr, values: Expr) -> Expr:
    return F.INDEX(values, F.MATCH(key, keys, 0))


def how_many(condition: Expr) -> Expr:
    """Over an array or a range. Unlike COUNTIF, it reads no wildcards in a name."""
    return F.SUMPRODUCT(condition * 1)


def largest(array: Expr) -> Expr:
    """SUMPRODUCT makes older programs work out the whole array without its being entered as one."""
    return F.SUMPRODUCT(F.MAX(array))


def _operation(left: Term, operator: str, right: Term, binding: int) -> Expr:
    return Expr(f"{_bracketed(left, binding)}{operator}{_bracketed(right, binding + 1)}", binding)


def _bracketed(term: Term, binding: int) -> str:
    return f"({term.text})" if isinstance(term, Expr) and term.binding < binding else spelled(term)
