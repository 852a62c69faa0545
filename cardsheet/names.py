"""Names that people type: checking new ones, and finding the one that was meant."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Protocol, TypeVar

from cardsheet import limits
from cardsheet.errors import InputError
from cardsheet.words import first_few, listed

_DEVICES = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")
"""On Windows, a file cannot have one of these names."""
_YEARS = re.compile(r"(?<![\d-])((?:19|20)\d\d)(?:([-–_ ])((?:19|20)?\d\d))?(?![\d-])")
"""A year, or a season's two, but not a date. A file's name has a space where its title had a slash."""


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


class UnknownNameError(InputError):
    """A name that fits nothing."""


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def key(name: str) -> str:
    """Two names with the same key are the same name."""
    return tidy(name).casefold()


def checked(name: str, noun: str = "team") -> str:
    """A new name, tidied."""
    name = tidy(name)
    if not name:
        raise InputError(f"a {noun} has no name.", "Give it one.")
    if len(name) > limits.NAME_LENGTH:
        raise InputError(
            f'the name "{name[:20]}..." is too long.', f"Keep it to {limits.NAME_LENGTH} characters."
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" for letter in name):
        raise InputError(f"the name {name!a} has a character that cannot be shown.", "Type it again.")
    return name


def unused(name: str, taken: Collection[str]) -> str:
    """The name, numbered if its key is among those taken."""
    numbered = (f"{name} {number}" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(free for free in numbered if key(free) not in taken)


def following(season: str) -> str:
    """The next season's name: Prem 2010-11 after Prem 2009-10, and League 2, then League 3, after League."""
    if years := _YEARS.search(season):
        first, between, second = int(years[1]) + 1, years[2], years[3]
        span = f"{first}{between}{str(first + 1)[-len(second) :]}" if second else str(first)
        return season[: years.start()] + span + season[years.end() :]
    name, _, number = season.rpartition(" ")
    return f"{name} {int(number) + 1}" if name and number.isdecimal() else f"{season} 2"


def find(typed: str, among: Iterable[N], noun: str = "team") -> N:
    """The one meant: by its whole name, then its start, a later word's start, or each word's."""
    among, wanted = list(among), _plain(typed)
    plain = [_plain(item.name) for item in among]
    for found in (
        [item for item in among if key(item.name) == key(typed)],
        [item for item, name in zip(among, plain, strict=True) if name == wanted],
        [item for item, name in zip(among, plain, strict=True) if wanted and name.startswith(wanted)],
        [item for item, name in zip(among, plain, strict=True) if wanted and f" {wanted}" in name],
        [item for item, name in zip(among, plain, strict=True) if wanted and _abbreviates(wanted, name)],
    ):
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f'"{typed}" could be {_either(found)}.', "Type more of the name.")
    raise unknown(typed, among, noun, f"Choose from {_either(among)}." if among else "")


def unknown(typed: str, among: Iterable[Named], noun: str, otherwise: str) -> UnknownNameError:
    what = f'there is no {noun} called "{typed}".'
    if near := near_miss(typed, among, 0.6):
        return UnknownNameError(what, f"Did you mean {near.name}?", guess=near.name)
    return UnknownNameError(what, otherwise)


def near_miss(typed: str, among: Iterable[N], likeness: float) -> N | None:
    by_name = {_plain(item.name): item for item in among}
    close = get_close_matches(_plain(typed), by_name, 1, likeness)
    return by_name[close[0]] if close else None


def _abbreviates(typed: str, name: str) -> bool:
    """Word by word: `man u` and `man utd` for Manchester United."""
    shorts, words = typed.replace("utd", "united").split(), name.split()
    return len(shorts) <= len(words) and all(map(str.startswith, words, shorts))


def _plain(name: str) -> str:
    """Without case or accents, so that Atlético can be typed on any keyboard."""
    return "".join(c for c in unicodedata.normalize("NFKD", key(name)) if not unicodedata.combining(c))


def _either(items: list[N]) -> str:
    return listed(first_few([item.name for item in items], 8, "{} more"), "or")


def file_name(name: str) -> str:
    """Something like this name that is one file's on any system, and never leads into another folder."""
    plain = tidy(
        "".join(" " if letter in '<>:"/\\|?*' or not letter.isprintable() else letter for letter in name)
    )
    plain = plain[-limits.NAME_LENGTH :].strip(". ~") or "season"
    return f"_{plain}" if _DEVICES.fullmatch(plain.partition(".")[0]) else plain
