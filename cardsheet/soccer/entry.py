"""What is typed for a match, cards or a plain score, and the result that it gives."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import product

from msgspec import Struct

from cardsheet import limits
from cardsheet.cards import spell
from cardsheet.errors import InputError, RuleError
from cardsheet.soccer.conditions import Conditions, Decider
from cardsheet.soccer.game import KICKS_EACH, Game, read_game, unfinished

Pair = tuple[int, int]

_DASH = r"\s*[-‐‑‒–—−:]\s*"
_PENS = r"(?:pens?|penalties|pso|p)\b\.?"
_SCORE = rf"""(?aix)
    (?P<home>\d{{1,2}}){_DASH}(?P<away>\d{{1,2}})(?!\d)
    (?:[\s,]*\(\s*(?:ht\s*)?(?P<home_half>\d{{1,2}}){_DASH}(?P<away_half>\d{{1,2}})\s*\)(?!\s*{_PENS}))?
    (?:[\s,]*\(?(?P<aet>a\.?e\.?t\b\.?)\)?)?
    (?:[\s,]*(?:
        \(?\s*(?P<home_pens>\d{{1,2}}){_DASH}(?P<away_pens>\d{{1,2}})\s*\)?\s*(?:on\s+)?{_PENS}(?:\s*\))?
      | \(?\s*{_PENS}\s*(?P<home_pens2>\d{{1,2}}){_DASH}(?P<away_pens2>\d{{1,2}})(?:\s*\))?
    ))?
    (?:[\s,]*\(?(?P<awarded>awarded|walkover|w/o)\)?)?
"""
DOUBLE_FORFEIT = "0-0 double forfeit"
_FORFEITED = r"(?i:(?:double|both)[ -]forfeit(?:ed)?)"
_LOOKS_LIKE_A_SCORE = re.compile(rf"-?\d+{_DASH}|{_FORFEITED}")
_TOO_MANY_GOALS = re.compile(r"[1-9][0-9]{2,}")
_LOOKS_LIKE_A_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d:\d\d:\d\d|[3-5]\d{4}|\d\d?-[A-Za-z]{3}")


class Result(Struct, frozen=True, gc=False):
    """A finished match. `text` is the entry's canonical spelling, and `game` is None for a plain score."""

    text: str
    home: int
    away: int
    half_time: Pair | None = None
    extra_time: bool = False
    penalties: Pair | None = None
    awarded: bool = False
    game: Game | None = None
    both_lose: bool = False

    @property
    def remark(self) -> str:
        """What follows the score when it is shown. Kicks are never added to the goals."""
        words = ["aet"] if self.extra_time else []
        if self.penalties:
            words.append("{}-{} pens".format(*self.penalties))
        if self.awarded:
            words.append("double forfeit" if self.both_lose else "awarded")
        return " ".join(words)

    @property
    def deciding_score(self) -> Pair:
        """The kicks scored, if there was a shoot-out, and otherwise the goals."""
        return self.penalties or (self.home, self.away)

    def __str__(self) -> str:
        return f"{self.home}-{self.away} {self.remark}".rstrip()

    def turned(self) -> Result:
        """For the sides in the other order, and so with no cards, whose colours belong to this order."""
        half_time, penalties = (pair and (pair[1], pair[0]) for pair in (self.half_time, self.penalties))
        text = f"{self.away}-{self.home}"
        return Result(text, self.away, self.home, half_time, self.extra_time, penalties, self.awarded)

    def lead(self, decider: Decider) -> int:
        """Above zero if the home side goes through, below if the away side does."""
        return decider.lead(self.home, self.away) or (
            self.penalties[0] - self.penalties[1] if self.penalties else 0
        )


def match_score(text: str, position: int = 0) -> re.Match[str] | None:
    """A plain score: `2-1`, `2-1 (1-0)` with half-time, `1-1 aet 4-2 pens` or `3-0 awarded`."""
    return re.compile(_SCORE).match(text, position)


def is_score(text: str) -> bool:
    """Whether the text is meant as a score, well formed or not."""
    return _LOOKS_LIKE_A_SCORE.match(text.strip()) is not None


def is_double_forfeit(text: str) -> bool:
    return text[-1:] in "tdTD)" and bool(re.fullmatch(rf"(?:0{_DASH}0,? )?\(?{_FORFEITED}\)?", text))


@lru_cache(maxsize=limits.MATCHES)
def read_result(text: str, conditions: Conditions) -> Result:
    """The result of a whole match."""
    text = text.strip()
    if _LOOKS_LIKE_A_DATE.fullmatch(text):
        raise InputError(
            f'"{text}" looks like a score that a spreadsheet has turned into a date or a time.',
            "Type it again with an apostrophe first, like '2-1.",
        )
    if is_score(text):
        result = read_score(text)
        _check_fits(result, conditions)
        return result
    game = read_game(text, conditions)
    if not game.complete:
        raise unfinished(text, game)
    return result_of(game)


def read_new_result(text: str, conditions: Conditions) -> Result:
    """As `read_result`, with one more check, which results that are in a workbook already are spared."""
    result = read_result(text, conditions)
    decider = conditions.decider
    if decider and result.extra_time and not result.game and not _could_have_been_level(result, decider):
        score = f"{result.home}-{result.away}"
        raise RuleError(
            f"this tie cannot have been level at 90 minutes, so {score} was not after extra time.",
            f"Check the score, or give it alone: {score}.",
        )
    return result


def result_of(game: Game) -> Result:
    return Result(spell(game.cards), *game.goals, game.half_time, game.extra_time, game.penalties, game=game)


def read_score(text: str) -> Result:
    """A plain score, without checking that it suits any particular match."""
    if is_double_forfeit(text):
        return Result(DOUBLE_FORFEIT, 0, 0, awarded=True, both_lose=True)
    found = match_score(text) if len(text) <= limits.ENTRY_LENGTH else None
    if found is None or found.end() < len(text):
        if many := _TOO_MANY_GOALS.search(text[: limits.ENTRY_LENGTH]):
            what = f"a side cannot score more than {limits.GOALS} goals."
            raise InputError(what, "check this number", text=text, span=many.span())
        start = len(text) - len(text[found.end() :].lstrip()) if found else 0
        raise InputError(
            "that is not a score.", "write 2-1, or 1-1 aet 4-2 pens", text=text, span=(start, len(text))
        )
    home, away = int(found["home"]), int(found["away"])
    half, pens = _pair(found, "half"), _pair(found, "pens") or _pair(found, "pens2")
    if half and (half[0] > home or half[1] > away):
        raise RuleError(f"{home}-{away} cannot follow {half[0]}-{half[1]} at half-time.", "Check both.")
    if pens and not _can_end_a_shoot_out(pens):
        raise RuleError(f"a shoot-out cannot end {pens[0]}-{pens[1]}.", "Check the kicks scored.")
    aet, awarded = bool(found["aet"]), bool(found["awarded"])
    remark = Result("", home, away, half, aet, pens, awarded).remark
    spelled = f"{home}-{away}{f' ({half[0]}-{half[1]})' if half else ''} {remark}".rstrip()
    return Result(spelled, home, away, half, aet, pens, awarded)


def _pair(found: re.Match[str], name: str) -> Pair | None:
    return (int(found[f"home_{name}"]), int(found[f"away_{name}"])) if found[f"home_{name}"] else None


def _can_end_a_shoot_out(pens: Pair) -> bool:
    """It stops as soon as one side cannot be caught, so 4-0, 5-2 and 7-5 never happen."""
    winner, margin = max(pens), abs(pens[0] - pens[1])
    return 1 <= margin <= (1 if winner > KICKS_EACH else 2 if winner == KICKS_EACH else 3)


def _could_have_been_level(result: Result, decider: Decider) -> bool:
    """Whether any score between the half-time and the final one leaves the tie level."""
    home, away = result.half_time or (0, 0)
    scores = product(range(home, result.home + 1), range(away, result.away + 1))
    return any(decider.lead(*score) == 0 for score in scores)


def _check_fits(result: Result, conditions: Conditions) -> None:
    score, decider = f"{result.home}-{result.away}", conditions.decider
    if result.both_lose and (decider or conditions.sequel):
        raise RuleError(
            "a cup tie needs a winner.", "Withdraw both teams, and their next opponent walks over."
        )
    if decider is None:
        if result.extra_time or result.penalties:
            rule = (
                conditions.sequel.rule if conditions.sequel else "this match has no extra time or penalties"
            )
            raise RuleError(f"{rule}.", f"Give the score alone: {score}.")
    elif decider.lead(result.home, result.away):
        if result.penalties:
            raise RuleError(f"{score} settles the tie, so there is no shoot-out.", "Check the score.")
    elif not result.penalties:
        raise RuleError(
            f"{score} leaves the tie level, and it needs a winner.",
            f'Give the score after extra time, like "{result.home + 1}-{result.away} aet" '
            f'or "{score} aet 4-2 pens".',
        )
