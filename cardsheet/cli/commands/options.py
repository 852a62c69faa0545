"""The arguments and options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Book = Annotated[
    Path, Argument(metavar="BOOK", help="The workbook, such as season.xlsx.", show_default=False)
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Go ahead even if other recorded results change.")]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed gives the same shuffle.")]
Competition = Annotated[
    str | None, Option("--competition", "-c", metavar="NAME", help="Only this competition.")
]
Rules = Annotated[
    list[str] | None, Option("--rule", metavar="NAME=VALUE", help="Set a rule. Repeat for more.")
]
Neutral = Annotated[bool, Option("--neutral", help="At a neutral venue.")]
Tiers = Annotated[
    str | None, Option(metavar="HOME:AWAY", help="The two tiers, for a cup handicap. 1 is the top.")
]
Cup = Annotated[bool, Option("--cup", help="A tie that goes to extra time and penalties.")]
Tiebreak = Annotated[
    str | None,
    Option(metavar="RULES", help='goal-difference, head-to-head, uefa, or a list like "wins,difference".'),
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="How a text file is saved, such as cp1250, if it is misread.")
]
