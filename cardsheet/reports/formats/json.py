"""A summary as JSON, for other programs: the document as it is, and every match."""

from __future__ import annotations

import re

import msgspec

from cardsheet.reports.model import Document
from cardsheet.season.views import View

FORMAT = 1


def render(document: Document, matches: View) -> bytes:
    keys = [re.sub(r"\W+", "_", header.lower()) for header in matches.headers]
    rows = [
        {key: None if cell == "" else cell for key, cell in zip(keys, row, strict=True)}
        for row in matches.rows
    ]
    whole = {"format": FORMAT, **msgspec.structs.asdict(document), "matches": rows}
    return msgspec.json.format(msgspec.json.encode(whole), indent=1) + b"\n"
