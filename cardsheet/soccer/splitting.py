"""One typed line cut into matches. A match ends where the rules end it, so no separator is needed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from cardsheet import limits
from cardsheet.cards import SEPARATORS, Card, Token, parse, scan, skip_separators, spell
from cardsheet.errors import InputError, RuleError
from cardsheet.soccer.conditions import Conditions
from cardsheet.soccer.entry import Result, is_score, match_score, read_new_result, result_of
from cardsheet.soccer.game import HALF_TIME, Game, play, read_game, unfinished

_DIVIDERS = ";|/"
_DIVIDER = re.compile(f"[{_DIVIDERS}]")
_SHORTHAND_RUN = 4
"""More cards than a half, typed with no space, are taken to be meant as a match."""


class TypedMatch(NamedTuple):
    """One match of a line. It has a `game` unless it is a plain score, and a `result` once it is over."""

    span: tuple[int, int]
    tokens: tuple[Token, ...]
    game: Game | None
    result: Result | None

    @property
    def text(self) -> str:
        """In its canonical spelling."""
        return self.result.text if self.result else spell(token.card for token in self.tokens)

    @property
    def awaits_extra_time(self) -> bool:
        return self.game is not None and self.game.awaits_extra_time


class Split(NamedTuple):
    """The matches as far as they are right, and what stopped the reading, with its span in the line.

    `faulty` is the index of the match at fault. Only the last part can be unfinished, apart from level
    cup ties in a line of rows.
    """

    line: str
    parts: tuple[TypedMatch, ...]
    fault: InputError | None = None
    faulty: int = 0

    @property
    def open_game(self) -> Game | None:
        """The match that needs more cards before the line can be saved."""
        last = self.parts[-1] if self.parts else None
        return last.game if last and last.result is None and last not in self.waiting else None

    @property
    def waiting(self) -> list[TypedMatch]:
        """In a line of several rows, the level cup ties. Their extra time follows the others' saving."""
        is_rows = len(self.parts) > 1 and _DIVIDER.search(self.line)
        return [part for part in self.parts if is_rows and part.awaits_extra_time]

    def shortfall(self) -> InputError | None:
        """The error for saving the line as it is, if its last match is unfinished."""
        return unfinished(self.line, self.open_game) if self.open_game else None


def split(line: str, matches: Sequence[Conditions]) -> Split:
    """Read a result for each of `matches` in turn, until the line runs out."""
    parts: list[TypedMatch] = []
    start = skip_separators(line, 0)
    while start < len(line):
        if len(parts) == len(matches):
            return Split(line, tuple(parts), _no_room(line, start, len(matches)), len(parts))
        at, rest = len(parts), line[start : start + limits.ENTRY_LENGTH]
        if at + 1 < len(matches):
            rest = _without_later_rows(rest, matches[at])
        part, fault = (_score if is_score(rest) else _cards)(rest, start, matches[at])
        parts += [part] if part else []
        if part is None or fault:
            return Split(line, tuple(parts), fault and _placed(fault, line, start), at)
        start = skip_separators(line, part.span[1])
        if part.result is None and not part.awaits_extra_time and start < len(line):
            what = f"one match cannot take more than {limits.ENTRY_LENGTH:,} characters."
            return Split(line, tuple(parts), InputError(what, "Take out the spaces."), at)
    if misfit := _misplaced_divider(line, parts):
        return Split(line, tuple(parts), *misfit)
    return Split(line, tuple(parts))


def _without_later_rows(rest: str, conditions: Conditions) -> str:
    """After a level tie and a divider comes its extra time, unless that is a score or a row of its own.

    Six cards or more are a row, unless they are exactly the extra time and the kicks that settle the tie.
    """
    for divider in _DIVIDER.finditer(rest if conditions.decider else ""):
        before, after = rest[: divider.start()], _DIVIDER.split(rest[divider.end() :], maxsplit=1)[0]
        with suppress(InputError):  # it is reported when the line is read in earnest
            dealt = parse(before)
            game = play(dealt, conditions)
            if game.complete:
                break
            if game.awaits_extra_time and (is_score(after) or is_a_row(parse(after), game)):
                return before
    return rest


def is_a_row(cards: Sequence[Card], tie: Game) -> bool:
    """Whether cards that follow a level tie are a match of their own, and not the rest of the tie."""
    ending = play([*tie.cards, *cards], tie.conditions)
    left_over = len(tie.cards) + len(cards) - len(ending.cards)
    return play(cards, Conditions()).complete and (left_over > 0 or not ending.complete)


def _placed(error: InputError, line: str, offset: int) -> InputError:
    start, end = error.span or (0, 1)
    return type(error)(error.what, error.hint, text=line, span=(offset + start, offset + end))


def _no_room(line: str, start: int, room: int) -> InputError:
    what = f"that is more than {'the one match' if room == 1 else 'the matches'} that can be played now."
    return RuleError(what, "leave this out, or look for an extra card", text=line, span=(start, len(line)))


def _score(rest: str, offset: int, conditions: Conditions) -> tuple[TypedMatch | None, InputError | None]:
    found = match_score(rest)
    # Without a gap, 2-12d... could be cut in two places.
    end = found.end() if found and SEPARATORS.fullmatch(rest[found.end() : found.end() + 1]) else len(rest)
    end = len(rest[:end].rstrip())
    try:
        return TypedMatch((offset, offset + end), (), None, read_new_result(rest[:end], conditions)), None
    except InputError as error:
        # A score that is refused as a whole is mended from its end: by adding the penalties, say.
        return None, type(error)(error.what, error.hint, span=error.span or (end, end + 1))


def _cards(rest: str, offset: int, conditions: Conditions) -> tuple[TypedMatch | None, InputError | None]:
    """With a fault, the part holds the cards before it, which are still worth showing."""
    tokens: list[Token] = []
    fault: InputError | None = None
    score_at: int | None = None

    def dealt() -> Iterator[Token]:
        nonlocal score_at
        for token in scan(rest):
            if tokens and token.span[0] > tokens[-1].span[1] and match_score(rest, token.span[0]):
                score_at = token.span[0]
                return
            tokens.append(token)
            yield token

    try:
        play((token.card for token in dealt()), conditions)
    except InputError as error:
        fault = error
        if error.span and tokens and match_score(rest, error.span[0]):
            score_at = error.span[0]
    try:
        game = read_game(rest[: tokens[-1].span[1]] if tokens else "", conditions)
    except InputError as error:
        fault, score_at = error, None
        tokens = [token for token in tokens if error.span and token.span[0] < error.span[0]]
        game = play([token.card for token in tokens], conditions)
    if score_at is not None:
        short = unfinished(rest, game)
        fault = RuleError(short.what, short.hint, span=(score_at - 1, score_at))
    placed = tuple(Token(card, (offset + start, offset + end)) for card, (start, end) in tokens)
    span = offset, placed[-1].span[1] if placed else offset
    return TypedMatch(span, placed, game, result_of(game) if game.complete and not fault else None), fault


def _misplaced_divider(line: str, parts: Sequence[TypedMatch]) -> tuple[InputError, int] | None:
    """A divider in mid-match is an error: without this, five cards and then seven pass for two matches."""
    if len(parts) < 2:
        return None
    divider = next((mark for mark in _DIVIDERS if mark in line), " ")
    tokens = [token for part in parts for token in part.tokens]
    gaps = [line[one.span[1] : two.span[0]] for one, two in pairwise(tokens)]
    runs = "".join(" x" if divider in gap else "x" for gap in ["", *gaps]).split()
    if len(runs) > 1 and (
        min(map(len, runs[:-1])) < _SHORTHAND_RUN if divider == " " else len(runs[0]) == len(runs[1]) == 1
    ):
        return None  # it stands between cards, not between matches
    # Enter leaves a space in the last match, where it cannot push a card into the next one.
    for index, part in enumerate(parts[:-1] if divider == " " else parts):
        for at, (one, two) in enumerate(pairwise(part.tokens)):
            start, end = one.span[1], two.span[0]
            if part.game and divider in line[start:end]:
                so_far = play([token.card for token in part.tokens[: at + 1]], part.game.conditions)
                if so_far.minute != HALF_TIME:
                    short = unfinished(line, so_far)
                    hint = f"{short.hint}, or take out this {'space' if divider == ' ' else divider}"
                    return RuleError(short.what, hint, text=line, span=(start, end)), index
    return None
