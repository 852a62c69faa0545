"""A sheet of named things, such as teams, where typing over a name renames it everywhere."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardsheet import names
from cardsheet.errors import InputError
from cardsheet.sheets.layout.canvas import text_of, whole_number
from cardsheet.sheets.layout.ledger import Ledger

ID = "Id"


class _Listed(NamedTuple):
    name: str


class _Line(NamedTuple):
    """A row's name, the id that had that name when cardsheet last looked, and the id hidden beside it."""

    text: str
    named: int | None
    hidden: int | None


class Roster:
    """`names` are by id. One whose row has gone keeps its last name, and has no row in the ledger.

    A ready-made workbook has ids from 1 to `places`. Its formulas go by those, wherever names are sorted to.
    """

    def __init__(self, ledger: Ledger, header: str, known: Mapping[int, str], places: int = 0) -> None:
        self.ledger, self.header, self.known, self._places = ledger, header, known, places
        self.names = dict(known)
        self._faulty: set[int] = set()
        self.reordered = False
        """Whether names were sorted or moved without their hidden ids."""
        self._claim_rows()
        self._read_names()
        self._current = {names.key(name): key for key, name in self.names.items()}
        self._ids = self._current | {names.key(name): key for key, name in known.items()}
        self._ids |= {name: self._ids[names.key(name)] for name in self.names.values()}
        self.handed_on = any(self._ids[name] != key for name, key in self._current.items())
        """Whether a name has passed from one row to another."""

    def current_name(self, name: str) -> str:
        """The same name, unless it has been changed on the sheet since cardsheet last looked."""
        return self.names.get(self.id_of(name) or 0, name)

    def id_of(self, text: str, *, just_typed: bool = False) -> int | None:
        """By its name, or by the one that it had when cardsheet last looked.

        A name that has been handed on means its old owner, except in a cell that was `just_typed`.
        """
        if just_typed and names.key(text) in self._current:
            return self._current[names.key(text)]
        return self._ids.get(text) or self._ids.get(names.key(text))

    def find(self, text: str) -> int:
        """The id for a name typed on another sheet."""
        if key := self.id_of(text):
            return key
        noun, sheet = self.header.lower(), self.ledger.canvas.name
        if not text:
            raise InputError(f"the {noun} is missing.", f"Type a name from the {sheet} sheet.")
        listed = [_Listed(name) for name in self.names.values()]
        raise names.unknown(text, listed, noun, f"Add or rename it on the {sheet} sheet.")

    def rename(self, key: int, name: str) -> None:
        self.names[key] = name
        self._ids[names.key(name)] = key

    def renamed(self) -> list[str]:
        told = [
            f"{old} is now called {self.names[key]}."
            for key, old in self.known.items()
            if old != self.names[key]
        ]
        if self.reordered:
            told.append(f"the names on {self.ledger.canvas.name} were reordered, and each keeps its results.")
        return told

    def write_names(self, current: Mapping[int, str]) -> None:
        for key, name in current.items():
            self.ledger.put(key, ID, key)
            if key not in self._faulty and self.ledger.rows[key] not in self.ledger.fresh_rows:
                self.ledger.put(key, self.header, name)

    def _claim_rows(self) -> None:
        by_name = {names.key(name): key for key, name in self.known.items()}
        ids = {*self.known, *range(1, self._places + 1)}
        rows = {
            row: _Line(text, by_name.get(text), hidden if hidden in ids else None)
            for row, cell in self.ledger.lines()
            for text, hidden in [(names.key(text_of(cell(self.header))), whole_number(cell(ID)))]
            if text or hidden in self.known
        }
        by_names = [(row, line.named) for row, line in rows.items()]
        by_ids = [(row, line.hidden) for row, line in rows.items()]
        agreeing = [(row, line.named) for row, line in rows.items() if line.named == line.hidden]
        has_new_names = any(line.hidden and line.text and not line.named for line in rows.values())
        retyped = (self._places and has_new_names) or _retyped(list(rows.values()))
        claimed: dict[int, int] = {}
        for row, key in (*agreeing, *(by_ids if retyped else by_names), *by_names, *by_ids):
            if row in rows and key and key not in claimed:
                claimed[key] = row
                self.reordered |= rows.pop(row).hidden not in (key, None)
        claimed |= dict(enumerate(rows, max(ids, default=0) + 1))
        self.ledger.rows = dict(sorted(claimed.items()))

    def _read_names(self) -> None:
        noun, typed = self.header.lower(), {}
        for key in list(self.ledger.rows):
            try:
                typed[key] = names.checked(text_of(self.ledger.value(key, self.header)), noun)
            except InputError as error:
                self._refuse(key, error)
        # A refused name goes back to what it was, which may clash in its turn.
        while clash := self._clash(typed):
            what = f"there is already a {noun} called {typed.pop(clash)}."
            self._refuse(clash, InputError(what, "Give each a name of its own."))
        self.names |= typed

    def _clash(self, typed: Mapping[int, str]) -> int | None:
        """The last row whose name has been changed to one that another has."""
        uses = Counter(map(names.key, {**self.known, **typed}.values()))
        changed = (key for key in reversed(list(typed)) if typed[key] != self.known.get(key))
        return next((key for key in changed if uses[names.key(typed[key])] > 1), None)

    def _refuse(self, key: int, error: InputError) -> None:
        if key not in self.known:
            key = self.ledger.set_aside(key)
        self.ledger.report(key, self.header, error)
        self._faulty.add(key)


def _retyped(lines: Sequence[_Line]) -> bool:
    """Whether names that stand beside another's id were typed there, rather than sorted or moved.

    Sorting only the visible cells leaves the ids behind, and so does inserting or deleting a cell. Typing
    shows as a swap of two names, or as names handed on with a new one at the end of the chain.
    """
    moved = [line for line in lines if line.named and line.named != line.hidden]
    if not all(line.hidden for line in moved) or not all(line.text for line in lines):
        return False
    order = [line.text for line in lines if line.named]
    alphabetical = len(order) > 2 and order in (sorted(order), sorted(order, reverse=True))
    if any(line.hidden and not line.named for line in lines):
        return not (alphabetical and len(moved) > 2)
    return len(moved) == 2 and not alphabetical
