"""A knock-out that a preset or a fixture list writes out: checked, and put into rounds."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardsheet import names
from cardsheet.competition.bracket import THIRD_PLACE, Pairing, Slot, Source, round_names
from cardsheet.competition.slots import GROUP_WORD, Mention
from cardsheet.errors import InputError
from cardsheet.words import first_few, listed, plural

Side = Slot | Mention | None
"""None is a name from the hat. A slot gives a winner or a loser by its tie's place in the list, from 1."""

_SHORT_ROUNDS = {"sf": "semifinal", "semi": "semifinal", "qf": "quarterfinal", "quarter": "quarterfinal"}


class WrittenTie(NamedTuple):
    """Other ties may call it by any of its matches' `numbers`. Its `round` is empty if that is not given."""

    where: str
    round: str
    numbers: tuple[int, ...]
    sides: tuple[Side, Side]


class Table(NamedTuple):
    """A league or a group that sides may come from."""

    id: int
    name: str
    size: int

    @property
    def label(self) -> str:
        return group_label(self.name)

    def is_called(self, key: str) -> bool:
        return key in (names.key(self.label), names.key(self.name))


class WrittenRound(NamedTuple):
    """`listed` has each tie's place in the list, from 1. Until it is `drawn`, the ties are only its hat."""

    name: str
    ties: list[Pairing]
    listed: list[int]
    drawn: bool


class Written(NamedTuple):
    """Ties count from 1, round by round. One whose sides nothing in the list decides is in no round.

    `allowed` has, for each slot of the best thirds, the tables that it may come from, if it names them.
    """

    rounds: list[WrittenRound]
    allowed: list[list[Table]]


def group_label(name: str) -> str:
    """`A` for `World Cup Group A`. Any other name is its own label."""
    found = re.search(rf"(?i)(?:{GROUP_WORD}) ?(\w+)$", name)
    return found[1] if found else name


def is_one_tree(ties: Sequence[Pairing]) -> bool:
    """Whether every winner but one goes on to another of these ties."""
    return sum(slot.source is Source.WINNER for tie in ties for slot in tie.slots) == len(ties) - 1


def resolved(ties: Sequence[WrittenTie], tables: Sequence[Table]) -> Written:
    """A slot that points nowhere, in a circle, or where another does, is an error that names it."""
    pointer = _Pointer(ties, tables)
    sides = {at: pointer.both(tie) for at, tie in enumerate(ties, 1)}
    rounds: list[WrittenRound] = []
    left_out: set[int] = set()
    for batch in _in_rounds(ties, sides):
        name = ties[batch[0] - 1].round
        unknown = sum(side is None for at in batch for side in sides[at])
        hat = _left_over(rounds, name, pointer.taken)
        left_out |= {at for at in batch if None in sides[at] and unknown != len(hat)}
        left_out |= {at for at in batch if _feeders(sides[at]) & left_out}
        kept = [at for at in batch if at not in left_out]
        pairs = [Pairing(at, sides[at][0] or hat.pop(0), sides[at][1] or hat.pop(0)) for at in kept]
        pointer.taken.update(slot for pair in pairs for slot in pair.slots)
        if pairs:
            rounds.append(WrittenRound(name, pairs, kept, len(pairs) == 1 or unknown < 2 * len(pairs)))
    return Written(_renumbered(_named(rounds)), pointer.allowed)


class _Pointer:
    """Finds what each mention points to."""

    def __init__(self, ties: Sequence[WrittenTie], tables: Sequence[Table]) -> None:
        self._ties, self._tables = ties, tables
        self._by_number = {number: at for at, tie in enumerate(ties, 1) for number in tie.numbers}
        self.taken: set[Slot] = set()
        self.allowed: list[list[Table]] = []

    def both(self, tie: WrittenTie) -> list[Slot | None]:
        slots = []
        for side in tie.sides:
            try:
                slot = self._slot(side) if isinstance(side, Mention) else side
            except InputError as error:
                what = f"{_quoted(side)} points nowhere: {error.what}"
                raise InputError(what, "Correct it, or name the team.", where=tie.where) from None
            if slot in self.taken:
                hint = "Correct one of them."
                raise InputError(f"{_quoted(side)} is in the knock-out twice.", hint, where=tie.where)
            self.taken.update(filter(None, [slot]))
            slots.append(slot)
        return slots

    def _slot(self, mention: Mention) -> Slot:
        if mention.source in (Source.WINNER, Source.LOSER):
            return Slot(mention.source, self._tie(mention))
        tables = [self._table(name) for name in mention.named] or list(self._tables)
        if not tables or (len(tables) > 1 and mention.source is Source.PLACE):
            raise InputError("it does not say which group." if tables else "no table comes before it.")
        if short := next((table for table in tables if not 0 < mention.number <= table.size), None):
            raise InputError(f"{short.name} has {plural(short.size, 'team')}.")
        if mention.source is Source.PLACE:
            return Slot(Source.PLACE, mention.number, tables[0].id)
        self.allowed.append(tables if mention.named else [])
        others = {slot.of for slot in self.taken if slot.source is Source.BEST}
        if max(len(self.allowed), mention.rank) > len(self._tables) or others - {mention.number}:
            raise InputError("there are not that many groups, or another slot takes a different place.")
        return Slot(Source.BEST, mention.rank or len(self.allowed), mention.number)

    def _table(self, name: str) -> Table:
        for table in self._tables:
            if table.is_called(name):
                return table
        known = (
            listed(first_few([table.name for table in self._tables], 4, "{} more")) if self._tables else ""
        )
        raise InputError(f'there is no group "{name.upper()}"' + (f", only {known}." if known else "."))

    def _tie(self, mention: Mention) -> int:
        if not mention.named:
            if mention.number not in self._by_number:
                raise InputError(f"the knock-out has no match {mention.number}.")
            return self._by_number[mention.number]
        wanted = _round_key(mention.named[0])
        among = [at for at, tie in enumerate(self._ties, 1) if _round_key(tie.round) == wanted]
        if not among:
            raise InputError(f'there is no round called "{mention.named[0]}".')
        if not 0 < (mention.number or len(among) == 1) <= len(among):
            raise InputError(f"{self._ties[among[0] - 1].round} has {plural(len(among), 'tie')}.")
        return among[max(mention.number, 1) - 1]


def _round_key(name: str) -> str:
    """The same for `Semi-finals`, `semifinal` and `SF`, and for `Round of 16` and `R16`."""
    plain = re.sub(r"[\W_]", "", name.casefold())
    plain = re.sub(r"^(?:roundof|round|last)(?=\d)", "r", re.sub(r"(?<=final)(?:es|e|i)$|s$", "", plain))
    return _SHORT_ROUNDS.get(plain, plain)


def _quoted(side: Side) -> str:
    return f'"{side.text}"' if isinstance(side, Mention) else "one of its teams"


def _feeders(sides: Sequence[Slot | None]) -> set[int]:
    return {slot.number for slot in sides if slot and slot.is_an_outcome}


def _in_rounds(ties: Sequence[WrittenTie], sides: Mapping[int, Sequence[Slot | None]]) -> list[list[int]]:
    """In the order of the list, but each after those that feed it. A round that feeds itself is split."""
    waiting = {at: _feeders(pair) for at, pair in sides.items()}
    batches = []
    while waiting:
        ready: dict[str, list[int]] = {}
        held_up = set()
        for at, feeders in waiting.items():
            if waiting.keys().isdisjoint(feeders):
                ready.setdefault(ties[at - 1].round, []).append(at)
            else:
                held_up.add(ties[at - 1].round)
        if not ready:
            raise _circle(ties, sides, waiting)
        batches.append(ready[min(ready, key=held_up.__contains__)])
        waiting = {at: feeders for at, feeders in waiting.items() if at not in batches[-1]}
    return batches


def _circle(
    ties: Sequence[WrittenTie], sides: Mapping[int, Sequence[Slot | None]], stuck: Mapping[int, set[int]]
) -> InputError:
    at = min(stuck)
    for _ in stuck:  # after this many steps back, it must be on the circle itself
        at = min(stuck[at] & stuck.keys())
    tie = ties[at - 1]
    side = next(side for side, slot in zip(tie.sides, sides[at], strict=True) if _feeders([slot]) & {*stuck})
    what = f"{_quoted(side)} points in a circle: that tie cannot be played before this one."
    return InputError(what, "Correct it, or name the team.", where=tie.where)


def _left_over(rounds: Sequence[WrittenRound], name: str, taken: set[Slot]) -> list[Slot]:
    """The hat for the next round: those from the round before whom no tie names."""
    last = next((round_ for round_ in reversed(rounds) if round_.name != THIRD_PLACE), None)
    if name == THIRD_PLACE and last and len(last.ties) == 1 and len(rounds) > 1:  # listed after the final
        last = rounds[-2]
    source = Source.LOSER if name == THIRD_PLACE else Source.WINNER
    return [slot for tie in (last.ties if last else ()) if (slot := Slot(source, tie.tie)) not in taken]


def _named(rounds: list[WrittenRound]) -> list[WrittenRound]:
    """Each with a name of its own. A match of beaten semi-finalists is for third place, before the final."""
    third = [round_ for round_ in rounds if _is_for_third_place(round_, rounds)][:1]
    main = [round_ for round_ in rounds if round_ not in third]
    taken = {names.key(THIRD_PLACE)}
    numbered = [f"Round {at}" for at in range(1, len(main) + 1)]
    is_whole = is_one_tree([tie for round_ in main for tie in round_.ties])
    for at, usual in enumerate(round_names([len(round_.ties) for round_ in main]) if is_whole else numbered):
        main[at] = main[at]._replace(name=names.unused(main[at].name or usual, taken))
        taken.add(names.key(main[at].name))
    for round_ in third:
        has_no_final = _feeders(round_.ties[0].slots) & {*main[-1].listed}
        main.insert(len(main) if has_no_final else -1, round_._replace(name=THIRD_PLACE))
    return main


def _is_for_third_place(round_: WrittenRound, rounds: Sequence[WrittenRound]) -> bool:
    """Whether it is one tie between two losers: called that, or beside a last tie of those who beat them."""
    (tie, *others), ends = round_.ties, [each.ties for each in rounds[-2:]]
    if others or any(slot.source is not Source.LOSER for slot in tie.slots):
        return False
    if any(tie.tie in _feeders(later.slots) for each in rounds for later in each.ties):
        return False
    winners = {Slot(Source.WINNER, slot.number) for slot in tie.slots}
    return round_.name == THIRD_PLACE or any([{*end.slots} for end in ties] == [winners] for ties in ends)


def _renumbered(rounds: list[WrittenRound]) -> list[WrittenRound]:
    numbers = {at: tie for tie, at in enumerate((at for round_ in rounds for at in round_.listed), 1)}

    def moved(slot: Slot) -> Slot:
        return Slot(slot.source, numbers[slot.number]) if slot.is_an_outcome else slot

    return [
        round_._replace(ties=[Pairing(numbers[tie.tie], *map(moved, tie.slots)) for tie in round_.ties])
        for round_ in rounds
    ]
