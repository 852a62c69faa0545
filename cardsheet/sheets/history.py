"""The steps that `undo` can take back, the last few that it has, and the ids of recent saves.

They live on the hidden sheet, so they travel with the workbook.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import msgspec

from cardsheet.season.steps import Step
from cardsheet.sheets.meta import Meta, damaged, pieces

_REMEMBERED = 100
_UNDOINGS_REMEMBERED = 20


class History:
    def __init__(self, meta: Meta) -> None:
        self._values = meta.values
        self._done, self._undone = _StepList(meta, "step"), _StepList(meta, "undone")

    def newest_first(self) -> Iterator[Step]:
        return self._done.newest_first()

    def undone(self) -> Iterator[Step]:
        """The steps that were taken back lately, the latest first."""
        return self._undone.newest_first()

    def add(self, step: Step) -> None:
        """Record a step. An undo is not recorded: the steps that it takes back move to `undone`."""
        if not step.undoes:
            self._done.append(step)
            if step.redoes:
                self._undone.remove(step.redoes)
            return
        for each in reversed(step.undone_ids):
            if (removed := self._done.remove(each)) and step.changes:
                self._undone.append(removed)
        self._undone.keep_last(max(_UNDOINGS_REMEMBERED, len(step.undone_ids)))

    @property
    def book(self) -> str:
        """What tells this workbook from another of the same name."""
        return self._values.get("id", "")

    @property
    def place(self) -> str:
        """Stands for where it was last changed. See `store.places`."""
        return self._values.get("place", "")

    @place.setter
    def place(self, place: str) -> None:
        self._values["place"] = place

    @property
    def landed(self) -> set[str]:
        """The ids that recent saves took in. A step still in the queue after that must not be repeated."""
        return set(self._landed)

    @property
    def last_save(self) -> str:
        """The id of the last save that changed a fact, or "" for a new workbook."""
        return self._landed[-1] if self._landed else ""

    def includes(self, save: str) -> bool:
        """Whether the workbook has been through this save. An older copy of it has not."""
        opening = f'{{"id":"{save}"'
        return not save or save in self._landed or any(t.startswith(opening) for t in self._values.values())

    def land(self, ids: Sequence[str]) -> None:
        """Note the ids of the steps that a save takes in or takes back. The last one names the save."""
        earlier = [each for each in self._landed if each not in ids][-_REMEMBERED:]
        self._values["landed"] = " ".join([*earlier, *ids])

    @property
    def _landed(self) -> list[str]:
        return self._values.get("landed", "").split()


class _StepList:
    """A step is stored as `SECTION NUMBER.PIECE`, and read only when it is wanted."""

    def __init__(self, meta: Meta, section: str) -> None:
        self._values, self._section = meta.values, section
        numbers = (key.partition(".")[0] for key in meta.section(section))
        self._numbers = sorted({int(number) for number in numbers if number.isdecimal()})

    def newest_first(self) -> Iterator[Step]:
        return map(self._step, reversed(self._numbers))

    def append(self, step: Step) -> None:
        number = self._numbers[-1] + 1 if self._numbers else 1
        self._numbers.append(number)
        for at, piece in enumerate(pieces(msgspec.json.encode(step).decode())):
            self._values[f"{self._section} {number}.{at}"] = piece

    def remove(self, step_id: str) -> Step | None:
        for number in reversed(self._numbers):
            if (step := self._step(number)).id == step_id:
                self._delete(number)
                return step
        return None

    def keep_last(self, count: int) -> None:
        for number in self._numbers[:-count]:
            self._delete(number)

    def _delete(self, number: int) -> None:
        for key in self._keys(number):
            del self._values[key]
        self._numbers.remove(number)

    def _step(self, number: int) -> Step:
        try:
            return msgspec.json.decode("".join(self._values[key] for key in self._keys(number)), type=Step)
        except msgspec.MsgspecError:
            raise damaged("the record of a change has been altered, so it cannot be undone.") from None

    def _keys(self, number: int) -> list[str]:
        keys: list[str] = []
        while (key := f"{self._section} {number}.{len(keys)}") in self._values:
            keys.append(key)
        return keys
