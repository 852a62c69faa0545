"""Right-to-left (bidi) names, such as Arabic and Hebrew ones, inside English text.

Left alone, such a name pulls the numbers and names beside it into its own direction, so that a score of 2-3
reads as 3-2. Browsers, spreadsheets and PDFs each need it isolated in a different way.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from cardsheet.season.model import Season

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}\u200f\u202b\u202e\u2067]")
_WORDS = f"[{_LETTERS}]+(?:[ \u200c\u200d]+[{_LETTERS}]+)*…?"
_ISOLATE, _END_ISOLATE, _LEFT_TO_RIGHT = "\u2068", "\u2069", "\u200e"


class Names:
    """Finds a season's right-to-left names in any text, as well as parts of them that were cut short."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.all = list(dict.fromkeys(names))
        self.right_to_left = tuple(sorted(filter(_RIGHT_TO_LEFT.search, self.all), key=len, reverse=True))
        self._found = re.compile(
            "|".join([*(rf"(?<!\w){re.escape(name)}(?!\w)" for name in self.right_to_left), _WORDS])
        )

    @classmethod
    def of(cls, season: Season, title: str) -> Names:
        facts = season.facts
        named = (facts.teams, facts.competitions, facts.players, facts.nights)
        owners = [team.owner for team in facts.teams.values() if team.owner]
        return cls([*(each.name for table in named for each in table.values()), *owners, title])

    def isolated(self, text: str) -> str:
        """For a browser: each name between Unicode's isolate marks."""
        return self._each(text, lambda name: f"{_ISOLATE}{name}{_END_ISOLATE}")

    def fenced(self, text: str) -> str:
        """For a cell: each name between left-to-right marks. A name by itself stays as it is."""
        if self._found.fullmatch(text):
            return text
        return self._each(text, lambda name: f"{_LEFT_TO_RIGHT}{name}{_LEFT_TO_RIGHT}")

    def as_seen(self, text: str) -> str:
        """For a PDF or a picture, drawn from the left: each name shaped and put in visual order."""
        return self._each(text, lambda name: _in_visual_order(joined(name)))

    def _each(self, text: str, change: Callable[[str], str]) -> str:
        if text.isascii() or not _RIGHT_TO_LEFT.search(text):
            return text
        return self._found.sub(lambda found: change(found[0]), text)


def joined(text: str) -> str:
    """Each Arabic letter in the form that it takes beside its neighbours."""
    return _joined(text) if not text.isascii() and _RIGHT_TO_LEFT.search(text) else text


@lru_cache(maxsize=4096)
def _joined(text: str) -> str:
    return _reshaper()(text)


@cache
def _reshaper() -> Callable[[str], str]:
    from arabic_reshaper import ArabicReshaper

    # Many fonts lack that ligature, and the word is right without it.
    reshape: Callable[[str], str] = ArabicReshaper(
        {"delete_harakat": False, "ARABIC LIGATURE ALLAH": False}
    ).reshape
    return reshape


@lru_cache(maxsize=4096)
def _in_visual_order(name: str) -> str:
    # The package's faster `bidi.get_display` does not mirror brackets.
    from bidi.algorithm import get_display  # type: ignore[import-untyped]

    # Its algorithm predates Unicode's isolates, and fails on them and on unassigned characters.
    known = (c for c in name if not "\u2066" <= c <= "\u2069" and unicodedata.category(c) != "Cn")
    return str(get_display("".join(known)))
