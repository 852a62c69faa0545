"""The Teams sheet: a name, a tier and an owner for each."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import structs

from cardsheet.errors import InputError
from cardsheet.names import checked
from cardsheet.names import key as name_key
from cardsheet.season.facts import Team
from cardsheet.season.model import Season
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.area import find_columns
from cardsheet.sheets.layout.canvas import whole_number
from cardsheet.sheets.layout.formula import Expr, F, cases, join
from cardsheet.sheets.layout.ledger import CHANGED, Ledger, LedgerSpec, alerts, status_columns
from cardsheet.sheets.layout.roster import ID, Roster
from cardsheet.sheets.layout.spec import SYNC, Column, Prompt, SheetSpec, helper
from cardsheet.sheets.workbook import READY_MADE, Workbook
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.soccer.conditions import MOST_TIERS, Handicaps
from cardsheet.xlsx.edits import Pages, Value

_COLUMNS = (
    Column("Team", 32, styles.TEXT),
    Column("Tier", 9, styles.NUMBER),
    Column("Owner", 16, styles.TEXT),
    Column("Notes", 30, styles.TEXT),
    *status_columns("teams"),
    helper(ID),
)
LEDGER = LedgerSpec(
    SheetSpec(
        "teams",
        "Teams",
        freeze="A2",
        repeat_header=True,
        text_columns=("A", "C"),
        highlights=(alerts(_COLUMNS),),
        prompts=(
            Prompt("B2:B2000", hint="1 is the top. In a cup, the lower side starts one short for each tier."),
            Prompt("C2:C2000", hint="Whose team it is, such as Gran. Leave it empty if it is nobody's."),
        ),
    ),
    _COLUMNS,
    required=("Team",),
    fields={"name": "Team", "tier": "Tier", "owner": "Owner"},
)


SPARE = helper("Spare")
WITHOUT_OWNERS = LEDGER._replace(
    sheet=LEDGER.sheet._replace(prompts=()),
    columns=tuple(SPARE if column.header == "Owner" else column for column in _COLUMNS),
)
"""For a ready-made workbook, whose formulas cannot follow owners. The column waits, hidden, for cardsheet."""
SHARED_NAME = f"Needs a name of its own, or run {SYNC}"


def roster(book: Workbook) -> Roster:
    known = book.meta.records("team", Team)
    room = whole_number(book.meta.values.get(READY_MADE, "")) or len(known)
    names = {key: team.name for key, team in known.items()}
    return Roster(book.ledger(LEDGER), "Team", names, places=room if book.is_ready_made else 0)


def read(book: Workbook, listed: Roster) -> dict[int, Team]:
    ledger, known = listed.ledger, book.meta.records("team", Team)
    teams = {}
    spellings: dict[str, str] = {}  # "gran" and "Gran" are one person
    for key, name in listed.names.items():
        last = known.get(key) or Team(key, name)
        tier, owner = last.tier, last.owner
        if key in ledger.rows and "Tier" in ledger.columns:
            tier = ledger.parsed(key, "Tier", _tier, tier)
        if key in ledger.rows and "Owner" in ledger.columns:
            owner = ledger.parsed(key, "Owner", _owner, owner)
        teams[key] = structs.replace(
            last, name=name, tier=tier, owner=spellings.setdefault(name_key(owner), owner)
        )
    return teams


def write(book: Workbook, listed: Roster, old: Mapping[int, Team], season: Season, names: TeamNames) -> None:
    ledger, new = listed.ledger, season.facts.teams
    for spare in () if ledger.new else find_columns(ledger.canvas, ledger.header_row, [SPARE]).values():
        ledger.add_column("Owner", spare)
        ledger.add_column(ID, ledger.column(ID))  # which hides it again
    if book.thorough and not ledger.new:
        ledger.column("Owner")  # format 1 had none
    ledger.write(old, new, _cells)
    listed.write_names({key: team.name for key, team in new.items()})
    names.write(ledger)
    ledger.watch(("Team", "Tier"), book.signatures, _edited(ledger, names, season))
    book.print_only(ledger.canvas, "")  # a ready-made workbook printed only its first page
    book.dress(ledger.canvas, pages=Pages(landscape=True))
    book.meta.replace_records("team", new)


def _edited(ledger: Ledger, names: TeamNames, season: Season) -> Expr:
    """An edit needs no remark if the rest of the workbook has followed it."""
    team = ledger.own(ID)
    branches = [
        (
            F.NOT(F.EXACT(F.TRIM(ledger.own("Team")), names.name(team))),
            SHARED_NAME,
        )
    ]
    if "Tier" in ledger.columns:
        tier = F.TRIM(ledger.own("Tier"))
        branches.append(
            (F.AND(tier.ne(""), tier.ne(join(names.tier(team), ""))), f"A tier is from 1 to {MOST_TIERS}")
        )
    if any(league.competition.rules.house.handicaps is Handicaps.ON for league in season.leagues.values()):
        last_tier = F.INDEX(names.panel.cells("Last tier", elsewhere=True), team)
        branches.append((names.tier(team).ne(last_tier), f"For the league's handicaps to follow, run {SYNC}"))
    return F.IFERROR(cases(*branches, otherwise=""), CHANGED)


def _cells(team: Team) -> dict[str, Value]:
    return {"Team": team.name, "Tier": team.tier or "", "Owner": team.owner, "Notes": ""}


def _owner(text: str) -> str:
    return checked(text, "person") if text else ""


def _tier(text: str) -> int | None:
    tier = whole_number(text)
    if text and not (tier and 1 <= tier <= MOST_TIERS):
        raise InputError(
            f'"{text}" is not a tier.', f"Type a number from 1 to {MOST_TIERS}, or leave it empty."
        )
    return tier
