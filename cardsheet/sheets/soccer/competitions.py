"""The Competitions sheet: the rules that can be changed during a season."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial

from msgspec import structs

from cardsheet.competition.tiebreak import PRESETS, spell_tiebreak
from cardsheet.season.facts import Competition, DrawMethod, Kind, Rules
from cardsheet.season.setup.presets import amended
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.canvas import text_of
from cardsheet.sheets.layout.ledger import Ledger, LedgerSpec, alerts, status_columns
from cardsheet.sheets.layout.roster import ID, Roster
from cardsheet.sheets.layout.spec import Column, Prompt, SheetSpec, helper
from cardsheet.sheets.workbook import Workbook
from cardsheet.soccer.conditions import HouseRules
from cardsheet.words import plural
from cardsheet.xlsx.edits import Pages, Value

_RULES = {
    "Win": "points-for-win",
    "Draw": "points-for-draw",
    "Tie-breaks": "tiebreak",
    "Up": "up",
    "Down": "down",
    "Away goals": "away-goals",
}
_HOUSE = "House rules"
_COLUMNS = (
    Column("Competition", 22, styles.TEXT),
    Column("Format", 27, styles.REMARK),
    Column("Win", 7, styles.NUMBER),
    Column("Draw", 8, styles.NUMBER),
    Column("Tie-breaks", 17, styles.TEXT),
    Column("Up", 6, styles.NUMBER),
    Column("Down", 8, styles.NUMBER),
    Column("Away goals", 13, styles.NUMBER),
    Column(_HOUSE, 22, styles.TEXT),
    *status_columns("competitions", 26),
    helper(ID),
)
LEDGER = LedgerSpec(
    SheetSpec(
        "competitions",
        "Competitions",
        freeze="B2",
        landscape=True,
        repeat_header=True,
        highlights=(alerts(_COLUMNS),),
        prompts=(
            Prompt("C2:D500", hint="Points for a win and for a draw."),
            Prompt("E2:E500", tuple(PRESETS)),
            Prompt("H2:H500", ("yes", "no")),
            Prompt(
                "I2:I500", hint="Such as: penalties=seventy, balanced-jacks=on. The Rules sheet lists them."
            ),
        ),
    ),
    _COLUMNS,
    required=("Competition",),
    fields={"name": "Competition", "asked": _HOUSE},
)


def roster(book: Workbook) -> Roster:
    known = {
        key: competition.name for key, competition in book.meta.records("competition", Competition).items()
    }
    return Roster(book.ledger(LEDGER), "Competition", known)


def read(book: Workbook, listed: Roster) -> dict[int, Competition]:
    """The rules in force are on the hidden sheet; this one shows them, and is where a change is asked for."""
    known = book.meta.records("competition", Competition)
    competitions = {}
    for key, name in listed.names.items():
        stored = known.get(key) or Competition(key, name)
        typed = _typed_rules(listed.ledger, key, stored.rules) if key in listed.ledger.rows else stored.rules
        competitions[key] = structs.replace(stored, name=name, asked=typed if typed != stored.rules else None)
    return competitions


def write(
    book: Workbook, listed: Roster, old: Mapping[int, Competition], new: Mapping[int, Competition]
) -> None:
    ledger = listed.ledger
    ledger.write(old, new, _cells)
    listed.write_names({key: competition.name for key, competition in new.items()})
    ledger.watch(("Competition", *_RULES, _HOUSE), book.signatures)
    book.dress(ledger.canvas, pages=Pages(landscape=True))
    book.meta.replace_records("competition", {key: structs.replace(c, asked=None) for key, c in new.items()})


def _typed_rules(ledger: Ledger, key: int, rules: Rules) -> Rules:
    shown = _rule_cells(rules)
    for header, name in _RULES.items():
        if text_of(ledger.value(key, header)) not in ("", text_of(shown[header])):
            rules = ledger.parsed(key, header, partial(_with_rule, rules, name), rules)
    if _HOUSE in ledger.columns:
        rules = structs.replace(rules, house=ledger.parsed(key, _HOUSE, _house_rules, rules.house))
    return rules


def _with_rule(rules: Rules, name: str, text: str) -> Rules:
    return amended(rules, [f"{name}={text}"])


def _house_rules(text: str) -> HouseRules:
    return HouseRules().amended(filter(None, re.split(r"[,;\s]+", re.sub(r"\s*=\s*", "=", text))))


def _rule_cells(rules: Rules) -> dict[str, Value]:
    return {
        "Win": rules.points_for_win,
        "Draw": rules.points_for_draw,
        "Tie-breaks": spell_tiebreak(rules.tiebreak),
        "Up": rules.up,
        "Down": rules.down,
        "Away goals": "yes" if rules.away_goals else "no",
        _HOUSE: str(rules.house),
    }


def _cells(competition: Competition) -> dict[str, Value]:
    format = competition.format
    if format.kind is Kind.LEAGUE:
        unused = ["Away goals"] if format.parent is None else ["Away goals", "Up", "Down"]
    else:
        unused = ["Win", "Draw", "Tie-breaks", "Up", "Down"]
        if 2 not in (format.legs, format.final_legs, *(plan.legs for plan in format.rounds)):
            unused.append("Away goals")
    closed = f", closed by {competition.closed}" if competition.closed else ""
    rules = _rule_cells(competition.asked or competition.rules) | dict.fromkeys(unused, "")
    return {"Competition": competition.name, "Format": _described(competition) + closed, **rules}


def _described(competition: Competition) -> str:
    format = competition.format
    if format.kind is Kind.LEAGUE:
        if format.games:
            return f"League phase, {plural(format.games, 'match')} each"
        meetings = {1: "once", 2: "home and away"}.get(format.legs, f"{format.legs} times")
        return f"{'Group' if format.parent else 'League'}, {meetings}"
    draws = {DrawMethod.RANDOM: "drawn", DrawMethod.HAT: "drawn from a hat"}
    drawn = draws.get(format.draw, "fixed" if format.imported or format.is_written_out else "seeded")
    features = {drawn: True, "two legs": format.legs == 2, "replays": format.replays}
    return ", ".join(["Knock-out", *(feature for feature, applies in features.items() if applies)])
