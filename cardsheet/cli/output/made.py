"""Telling what a new workbook or competition holds, and what to type next."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

from cardsheet.cli.output.messages import milestones, next_up
from cardsheet.cli.output.printing import say, warn
from cardsheet.season.advance import advance
from cardsheet.season.facts import Facts
from cardsheet.season.model import Season
from cardsheet.season.stages.handicaps import unevenly_matched
from cardsheet.words import first_few, listed, plural


def tell_made(book: Path, season: Season) -> None:
    nothing = advance(Facts())
    say("\n".join([f"Made {book}:", *contents(season, nothing), *milestones(nothing, season)]))
    mention_handicaps(book, season, nothing)
    for line in next_up(season):
        warn(f"{line}\nDeal it, and type the cards into: cardsheet play {as_argument(str(book))}")
    if season.evenings and not season.fixtures:
        warn(f"Deal the first hand, and type the cards into: cardsheet play {as_argument(str(book))}")


def mention_handicaps(book: Path, season: Season, before: Season) -> None:
    mixed = [each.name for each in unevenly_matched(season) if each.id not in before.facts.competitions]
    if mixed:
        warn(
            f"Teams of different tiers meet as equals in {listed(first_few(mixed, 3, '{} more'))}. "
            f"To start the lower side short: cardsheet rules {as_argument(str(book))} --rule handicaps=on"
        )


def contents(season: Season, before: Season) -> list[str]:
    lines = []
    for key, competition in season.facts.competitions.items():
        if key not in before.facts.competitions and competition.format.parent is None:
            ids = season.family(competition)
            matches = [fixture for fixture in season.fixtures if fixture.match.competition in ids]
            teams = len({team for fixture in matches for team in fixture.teams})
            if len(ids) == 1 and key in season.cups and (ties := season.cups[key].ties):
                slots = (slot for tie in ties for slot in tie.slots)
                teams = sum(not slot.is_an_outcome for slot in slots)
            groups = f" in {plural(len(ids) - 1, 'group')}" if len(ids) > 2 else ""
            lines.append(
                f"  {competition.name}: {plural(teams, 'team')}{groups}, {plural(len(matches), 'match')}"
            )
    for evening in season.evenings[len(before.evenings) :]:
        lines.append(f"  Poker, {evening.title}: {listed(evening.ledger.players)}; {evening.rate}")
    return lines


def program_name() -> str:
    """How this user has to spell the command: it may be in an environment that is not on the path."""
    called = Path(sys.argv[0])
    return (
        "cardsheet" if shutil.which("cardsheet") or called.stem != "cardsheet" else as_argument(str(called))
    )


def as_argument(text: str) -> str:
    return f'"{text}"' if any(not (letter.isalnum() or letter in "/\\.-_:") for letter in text) else text
