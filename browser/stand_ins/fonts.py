"""The browser sets the text of pictures and pages in its own fonts, which have every script."""

from __future__ import annotations

from pathlib import Path

from cardsheet.errors import CardsheetError
from cardsheet.reports.drawing.shapes import estimate
from cardsheet.season.bidi import Names


class Typeface:
    def __init__(self, names: Names, _extra: Path | None = None) -> None:
        self.names, self.measure = names, estimate

    def warnings(self, _instead: str) -> list[CardsheetError]:
        return []
