"""Which group's third goes into which tie, for each set of groups whose thirds go through.

A table has a row for each such set. A row has a letter for each slot, in order: A is the first group, B the
second, and so on. `HGB` gives the first slot to the eighth group's third.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from string import ascii_uppercase

from cardsheet import limits
from cardsheet.errors import InputError

ThirdsTable = tuple[str, ...]


def spelled(groups: Iterable[int]) -> str:
    """A row, from groups that count from 0."""
    return "".join(ascii_uppercase[group] for group in groups)


def groups_in(row: str) -> list[int]:
    return [ascii_uppercase.index(letter) for letter in row]


def set_number(groups: Iterable[int]) -> int:
    """One number for a set of groups: the sum of 1 for the first, 2 for the second, 4 for the third..."""
    return sum(2**group for group in groups)


@lru_cache(maxsize=8)
def by_set(table: ThirdsTable) -> Mapping[int, list[int]]:
    """Each row's groups, by their `set_number`."""
    return {set_number(groups): groups for groups in map(groups_in, table)}


def with_row(table: ThirdsTable, row: str) -> ThirdsTable:
    """With this row in place of the one for the same groups."""
    return tuple(row if sorted(old) == sorted(row) else old for old in table)


def can_be_listed(groups: int, slots: int) -> bool:
    return groups <= len(ascii_uppercase) and comb(groups, slots) <= limits.SETS_OF_THIRDS


def a_legal_table(groups: int, allowed: Sequence[Collection[int]]) -> ThirdsTable:
    """Each slot gets one of the groups that it is `allowed`, in every set where that can be done."""
    if not can_be_listed(groups, len(allowed)):
        raise InputError(
            f"{len(allowed)} thirds can come from {groups} groups in too many ways.",
            'Write those slots like "Best 3rd no. 1".',
        )
    return tuple(spelled(_matched(each, allowed)) for each in combinations(range(groups), len(allowed)))


def checked(rows: Sequence[str], groups: int, allowed: Sequence[Collection[int]]) -> ThirdsTable:
    """A table that a preset gives."""
    for row in rows:
        fits = len(set(row)) == len(row) == len(allowed) and set(row) <= set(ascii_uppercase[:groups])
        if not (fits and all(group in its for group, its in zip(groups_in(row), allowed, strict=True))):
            hint = "Give a letter for each slot of the thirds, in order, from the groups that it names."
            raise InputError(f'"{row}" does not fit the ties.', hint, where="thirds")
    if not len(rows) == len(by_set(tuple(rows))) == (needed := comb(groups, len(allowed))):
        hint = f"Give one row for each of the {needed:,} sets of groups, or leave thirds out."
        raise InputError("a set of groups is missing, or is there twice.", hint, where="thirds")
    return tuple(rows)


def _matched(through: Sequence[int], allowed: Sequence[Collection[int]]) -> list[int]:
    """A group for each slot. One slot takes a group from another only if that can have a different one."""
    holder: dict[int, int] = {}

    def fill(slot: int, tried: set[int]) -> bool:
        for group in through:
            if group in allowed[slot] and group not in tried:
                tried.add(group)
                if group not in holder or fill(holder[group], tried):
                    holder[group] = slot
                    return True
        return False

    unfilled = [slot for slot in range(len(allowed)) if not fill(slot, set())]
    holder |= zip([group for group in through if group not in holder], unfilled, strict=True)
    return sorted(holder, key=holder.__getitem__)
