"""Collects the bad rows of a file, to report them all at once."""

from __future__ import annotations

from cardsheet.errors import ErrorList, InputError

_MOST = 100


class Problems:
    def __init__(self, name: str) -> None:
        self._name = name
        self._errors: list[InputError] = []

    def add(self, error: InputError, where: str) -> None:
        """An error that already names its cell keeps it. With very many, reading on would only be slow."""
        self._errors.append(error if error.where else error.at(where))
        if len(self._errors) == _MOST:
            self.raise_any()

    def raise_any(self) -> None:
        if len(self._errors) == 1:
            raise self._errors[0]
        if self._errors:
            rows = f"{_MOST} rows or more" if len(self._errors) == _MOST else f"{len(self._errors)} rows"
            raise ErrorList(f"{rows} cannot be read.", self._errors, where=self._name, indent="  ")
