"""How fixture lists and presets write a side that is not known yet: `2A`, `W74`, `Winner of semi-final 1`."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from cardsheet.competition.bracket import Source

GROUP_WORD = "group|gruppe|grupo|groupe|groep|girone|pool"
_WINNER = "winners?|ganadora?|vencedora?|sieger|gewinner|vainqueur|vincente|vincitore|winnaar"
_LOSER = "losers?|runners?.?up|perdedora?|verlierer|zweiter|perdant|perdente|verliezer"
_OUTCOME = rf"(?:(?P<winner>{_WINNER})|{_LOSER})"
_OF = r"(?:of|from|in|de|del|della|du|da|do|van)(?: the| la)?"
_TH = "(?:st|nd|rd|th)(?:[ -]placed?)?"
_LETTERS = r"\(?(?P<groups>[a-l](?: ?/ ?[a-l]|[a-l])*)\)?"

_PLACES = (
    rf"(?P<place>[1-9])[º°]? ?{_LETTERS}",
    r"(?P<groups>[a-l])(?P<place>[1-4])",
    rf"(?:best )?(?P<place>\d{{1,3}})(?:{_TH}|[.º°e]) (?:{_OF} )?(?:{GROUP_WORD})s? (?P<named>.+)",
    rf"(?:best )?(?P<place>\d{{1,3}}){_TH}(?: {_LETTERS}| in (?P<named>.+))?",
)
_RANKED = r"best (?P<place>\d)(?:st|nd|rd|th) no\. ?(?P<rank>\d\d?)"
_OUTCOMES = (
    r"(?:(?P<winner>w)|l|ru)[ -]?(?P<what>(?:[sq]f ?)?\d{1,3})",
    rf"{_OUTCOME} {_OF} (?P<what>.+)",
    rf"{_OUTCOME} (?P<what>.*(?:\d|\b\w|finale?))",
    rf"(?P<what>.+) {_OUTCOME}(?P<which> \w)?",
)
_A_MATCH = r"(?:(?:match|game|tie|m|partido|spiel|jogo|partita|wedstrijd) ?)?(?:no\.? ?|#)?(\d{1,4})"


class Mention(NamedTuple):
    """A slot as it is written, before anything has checked what it points to.

    A winner or loser is of match `number`, or of tie `number` in the round that is `named`. A place is in
    the table that is named, or is the best of several: `3A/B/C` names three. `rank` is for `Best 3rd no. 2`.
    """

    text: str
    source: Source
    number: int
    named: tuple[str, ...] = ()
    rank: int = 0


def read_slot(text: str, groups: Container[str] = ()) -> Mention | None:
    """None for what is not a slot. `L1` is the loser of match 1, unless `l` is one of the `groups`."""
    plain = " ".join(text.casefold().split())
    is_a_loser = plain.startswith("l") and "l" not in groups
    if found := re.fullmatch(_RANKED, plain):
        return Mention(text, Source.BEST, int(found["place"]), rank=int(found["rank"]))
    if not is_a_loser and (parts := _first_fit(_PLACES, plain)):
        named = re.findall("[a-l]", parts["groups"]) if "groups" in parts else _split(parts.get("named", ""))
        source = Source.BEST if len(named) > 1 else Source.PLACE
        return Mention(text, source, int(parts["place"]), tuple(named))
    if parts := _first_fit(_OUTCOMES, plain):
        return _outcome(text, parts["what"] + parts.get("which", ""), won="winner" in parts)
    return None


def _first_fit(patterns: tuple[str, ...], text: str) -> dict[str, str] | None:
    found = next(filter(None, (re.fullmatch(pattern, text) for pattern in patterns)), None)
    return {name: part for name, part in found.groupdict().items() if part} if found else None


def _split(tables: str) -> list[str]:
    return re.split(" ?/ ?", tables) if re.fullmatch(r"\w(?: ?/ ?\w)+", tables) else [tables][: bool(tables)]


def _outcome(text: str, what: str, *, won: bool) -> Mention:
    if group := re.fullmatch(rf"(?:{GROUP_WORD}) ?(\w+)|([a-z])", what):
        return Mention(text, Source.PLACE, 1 if won else 2, (group[1] or group[2],))
    source = Source.WINNER if won else Source.LOSER
    if match := re.fullmatch(_A_MATCH, what):
        return Mention(text, source, int(match[1]))
    if tie := re.fullmatch(r"(.+?)[ ,#-]+(?:(?:match|tie) )?(\d{1,3}|[a-h])|(\D+)(\d\d?)", what):
        which = tie[2] or tie[4]
        number = int(which) if which.isdecimal() else ord(which) - ord("a") + 1
        return Mention(text, source, number, (tie[1] or tie[3],))
    return Mention(text, source, 0, (what,))
