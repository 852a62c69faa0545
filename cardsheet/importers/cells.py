"""Tidying a cell's value, and recognising what a spreadsheet did to it (dates, errors, apostrophes)."""

from __future__ import annotations

import datetime as dt
import re
import unicodedata
from functools import lru_cache

from cardsheet.errors import InputError

Cell = str | dt.date | dt.time | dt.timedelta
"""Numbers are text as well. Only what a spreadsheet holds as a date or a time keeps its type."""

DASHES = "-‐‑‒–—―−"
BLANKS = frozenset(("", "na", "nan", "null", "none"))
"""What programs write for no value, as `key` reduces it."""
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\u202a\u202b\u202c\u202d\u202e"))
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
# The leading apostrophe that makes a spreadsheet keep a value as text, but not that of
# 's-Hertogenbosch or '96 Rovers.
_GUARD = (
    rf"(?i)'(?=\s*[-=+@'.(#$£€]|(?!\d\d (?!{_MONTH}(?!\w))[^\W\d]{{3}})\d|{_MONTH}[-/ ]*\d|(?:true|false)$)"
)
_WAS_A_SCORE = rf"""(?ix)
      \d\d?[-/. ]+[^\W\d]{{3}}\.?(?:[-/ ]\d{{2,4}})?(?<!aet)(?<!pen) | {_MONTH}[-/ ]\d\d?
    | \d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?:[ T][\d:]+)?
    | \d\d?:0\d | 0\d:\d\d | \d\d?:\d\d(?::\d\d)?\ ?[ap]m | \d\d?:\d\d:\d\d | [34]\d{{4}} | 0[.,]\d{{4,}}
"""
_TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?:?|sum|average")
_ERROR = r"#(?:N/A|NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d"


def tidy(value: object) -> Cell:
    """Text is NFC with its white space folded, and the number 1860 is "1860"."""
    if isinstance(value, str):
        return _tidy_text(value) if value else ""
    if isinstance(value, dt.date | dt.time | dt.timedelta):
        return value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _tidy_text(text: str) -> str:
    if not text.isprintable():
        text = re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]", "", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    text = " ".join(text.split())
    if text.startswith('="') and text.endswith('"') and len(text) > 2:
        return text[2:-1].replace('""', '"').strip()
    return text[1:].strip() if text.startswith("'") and re.match(_GUARD, text) else text


@lru_cache(maxsize=1024)
def key(cell: Cell) -> str:
    """A heading reduced to its letters and digits: `Home Team`, `home_team` and `HomeTeam` are one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(cell)[:80]).casefold()))


def shown(cell: Cell) -> str:
    """A cell quoted for a message."""
    text = "".join(c if c.isprintable() else " " for c in str(cell)[:41])
    return f'"{text[:40]}..."' if len(text) > 40 else f'"{text}"'


def is_error(cell: Cell) -> bool:
    return isinstance(cell, str) and cell[:1] in ("#", "E") and bool(re.fullmatch(_ERROR, cell))


def is_blank_mark(text: str) -> bool:
    """What R, pandas, a database or a typist leaves for a blank. Nan, with a capital, is somebody's gran."""
    return text in ("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "\\N", "--", *DASHES)


def is_comment(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.startswith("#") and not is_error(cell)


@lru_cache(maxsize=1024)
def text_of(cell: Cell, what: str) -> str:
    """The text of a cell that should hold `what`, such as "a team's name"."""
    if not isinstance(cell, str):
        raise InputError(
            f"a spreadsheet has turned {what} into a date or a time ({cell}).",
            "Format the column as Text, and type it again.",
        )
    if is_error(cell):
        raise InputError(
            f"{cell} is a spreadsheet's error, not {what}.", "Mend the formula, or type the value."
        )
    return cell


@lru_cache(maxsize=1024)
def entry_of(cell: Cell) -> str:
    """The text of a cell of cards or a score. 2-1 and 1-2 can become the same date, so none is guessed at."""
    text = text_of(cell, "a score")
    if text[:1].isalnum() and len(text) < 25 and re.fullmatch(_WAS_A_SCORE, text) and not _is_cards(text):
        raise InputError(
            f"{shown(text)} looks like a score that a spreadsheet has turned into a date or a time.",
            "Format the column as Text, and type the score again.",
        )
    return text


def _is_cards(text: str) -> bool:
    """`7.8.9` and `3 ace` have the shape of dates."""
    return bool(re.fullmatch(r"(?i)(?:[3-9]|10)\.(?:[3-9]|10)\.(?:[3-9]|10)+|\d+ (?:ace|two|six|ten)", text))


def whole_number(text: str) -> int | None:
    """`2`, or the `2.0`, `2,00` and `2E+00` that some programs write for it."""
    if not re.fullmatch(r"\+?\d{1,6}(?:[.,]\d{0,9})?(?:[eE]\+?0?[0-3])?", text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else None


def is_total(cell: Cell) -> bool:
    return bool(_TOTAL.fullmatch(str(cell)))
