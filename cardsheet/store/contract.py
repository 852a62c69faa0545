"""What every back end offers, wherever the workbook is at the moment."""

from __future__ import annotations

from enum import Enum
from typing import Protocol

from cardsheet.errors import CardsheetError
from cardsheet.xlsx.edits import Cells, Patch


class Location(Enum):
    FILE = "file"
    EXCEL = "Excel"
    LIBREOFFICE = "LibreOffice"
    HELD = "held"
    """Open in a program that cannot be reached."""

    @property
    def is_a_window(self) -> bool:
        return self in (Location.EXCEL, Location.LIBREOFFICE)


class ChangedMeanwhile(Exception):
    """Since `read`, the workbook changed or its program stopped answering. Nothing was written."""


class Held(CardsheetError):
    """The workbook cannot be written for now: it is open, locked, busy or hung, as its `kind` says.

    A program that stops answering may still have taken the edits, so repeating them must be harmless.
    """

    def after(self, opening: str) -> Held:
        """The same error, with a sentence in front."""
        return Held(f"{opening} {self.what}", self.hint, kind=self.kind, details=self.details)


class Store(Protocol):
    where: Location
    held: Held | None
    """Why, if `where` is HELD."""

    def read(self) -> Cells:
        """What the user sees, unsaved edits included. For HELD, the saved file."""

    def apply(self, patch: Patch) -> None:
        """Edit what was last read, durably. Raises ChangedMeanwhile or Held."""
