"""The API for starting a season: making a workbook, adding to one, importing, and rolling over."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import structs

from cardsheet.actions.create import add_competitions, create_next_season, create_workbook
from cardsheet.actions.importing.fixtures import Import, import_file
from cardsheet.actions.linking import linking
from cardsheet.actions.public import rows
from cardsheet.actions.public.arguments import File, Rules, as_names, as_teams, as_template, spelled
from cardsheet.actions.public.remedies import with_remedies, worded
from cardsheet.actions.public.rows import Receipt
from cardsheet.season.setup.entrants import TeamChanges
from cardsheet.season.setup.options import SetupOptions


@with_remedies
def new(
    book: File,
    *,
    template: File = "league",
    teams: File | Sequence[str] | None = None,
    name: str | None = None,
    legs: int | None = None,
    tiebreak: str | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    encoding: str | None = None,
) -> None:
    """Make a workbook. It never overwrites a file."""
    create_workbook(
        Path(book),
        SetupOptions(
            as_template(template), as_teams(teams), name, legs, tiebreak, spelled(rules), seed, encoding
        ),
    )


@with_remedies
def add(
    book: File,
    *,
    template: File = "league",
    teams: File | Sequence[str] | None = None,
    name: str | None = None,
    legs: int | None = None,
    tiebreak: str | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    encoding: str | None = None,
) -> Receipt:
    """Put one more competition in any workbook."""
    options = SetupOptions(
        as_template(template), as_teams(teams), name, legs, tiebreak, spelled(rules), seed, encoding
    )
    return rows.receipt(add_competitions(Path(book), options))


@with_remedies
def import_fixtures(
    book: File,
    file: File,
    *,
    tiebreak: str | None = None,
    fixtures_only: bool = False,
    competition: str | None = None,
    columns: Mapping[str, str] | None = None,
    day_first: bool | None = None,
    same: Mapping[str, str] | None = None,
    new_teams: bool = False,
    replace: bool = False,
    confirm: bool = False,
    fill: bool = False,
    legs: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    earlier: bool = False,
    season: str | None = None,
) -> Receipt:
    """Bring in fixtures, making the workbook if there is none. `same` maps the file's names to ours.

    With `earlier`, the file is history: results, or an older workbook. `season` names its season.
    """
    job = Import(
        Path(file),
        competition,
        tiebreak,
        fixtures_only=fixtures_only,
        columns=columns or {},
        day_first=day_first,
        same=spelled(same),
        new_teams=new_teams,
        replace=replace,
        fill=fill,
        legs=legs,
        sheet=sheet,
        encoding=encoding,
        earlier=earlier,
        season=season,
    )
    what, imported, warnings, outcome, _ = import_file(Path(book), job, confirm=confirm)
    made = Receipt(what, tuple(map(rows.match_row, imported.played)), False, (), ())
    receipt = rows.receipt(outcome) if outcome else made
    return structs.replace(receipt, notes=(*receipt.notes, *map(worded, warnings)))


@with_remedies
def link(
    book: File,
    *,
    sheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    show: bool = False,
    competition: str | None = None,
    day_first: bool | None = None,
    same: Mapping[str, str] | None = None,
    new_teams: bool = False,
    replace: bool = False,
    fill: bool = False,
    confirm: bool = False,
) -> Receipt:
    """Write every result on a sheet of your own from now on. Ours are hidden, unless you `show` them."""
    job = Import(
        Path(book),
        competition,
        columns=columns or {},
        day_first=day_first,
        sheet=sheet,
        same=spelled(same),
        new_teams=new_teams,
        replace=replace,
        fill=fill,
    )
    outcome, warnings = linking.link(job, show=show, confirm=confirm)
    receipt = rows.receipt(outcome)
    return structs.replace(receipt, notes=(*receipt.notes, *map(worded, warnings)))


@with_remedies
def unlink(book: File) -> Receipt:
    """Stop writing on the linked sheet, and show ours."""
    return rows.receipt(linking.unlink(Path(book)))


@with_remedies
def next_season(
    book: File,
    new_book: File,
    *,
    swap: Mapping[str, str] | None = None,
    drop: Sequence[str] = (),
    add: Sequence[str] | Mapping[str, str] = (),
    seed: int | None = None,
) -> None:
    """Promote and relegate into a new workbook. `swap` gives teams' places to others.

    `add` is new teams for the lowest division, or a mapping of each to its competition.
    """
    additions = list(add.items()) if isinstance(add, Mapping) else [(team, "") for team in as_names(add)]
    changes = TeamChanges(list((swap or {}).items()), as_names(drop), additions)
    create_next_season(Path(book), Path(new_book), seed=seed, changes=changes)
