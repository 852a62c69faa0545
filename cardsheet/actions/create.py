"""Starting competitions: in a new workbook, in an existing one, or as the next season."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from random import Random
from typing import Any

from msgspec import structs

from cardsheet import limits, names
from cardsheet.actions import pipeline
from cardsheet.actions.asking import Question
from cardsheet.actions.importing import earlier
from cardsheet.actions.linking.next_season import write_next
from cardsheet.actions.pipeline import Outcome, Proposal, Transaction
from cardsheet.actions.poker.create import started, starting_rate
from cardsheet.actions.saving.new_workbook import check_new, write_new
from cardsheet.errors import CardsheetError, InputError
from cardsheet.importers.teams import ListedTeam, pasted_teams, read_teams
from cardsheet.importers.text import decode, name_of, read_bytes
from cardsheet.season import past
from cardsheet.season.facts import Facts
from cardsheet.season.model import Season
from cardsheet.season.poker.nights import carried_over, setting
from cardsheet.season.setup import build, presets, rollover
from cardsheet.season.setup.draft import check_room
from cardsheet.season.setup.entrants import SAME_TEAMS, TeamChanges
from cardsheet.season.setup.faults import SetupFault
from cardsheet.season.setup.formats import Entrant
from cardsheet.season.setup.options import PastedTeams, SetupOptions, Teams


def create_workbook(path: Path, options: SetupOptions) -> Season:
    check_new(path)
    return write_new(path, starting_facts(options))


def starting_facts(options: SetupOptions) -> Facts:
    """What a new workbook would hold."""
    return _with_competitions(Facts(), options, _team_list(options.teams, options.encoding))


def doubts_about(options: SetupOptions) -> list[Question]:
    """What to ask before starting a poker night: whether a very small buy-in was meant as money."""
    if (amount := setting(options.rules, "buy-in")) is None:
        return []
    table = template_table(options.template, options.encoding)
    rate = starting_rate(table, options) if "poker" in table else None
    return [Question(doubt)] if rate and (doubt := rate.doubt_about(amount, None)) else []


def add_competitions(path: Path, options: SetupOptions) -> Outcome:
    """With no teams given, the workbook's own take part, or the template's if it has none."""
    listed = _team_list(options.teams, options.encoding)

    def propose(transaction: Transaction) -> Proposal:
        if transaction.held:
            raise CardsheetError(
                f"{path.name} is open, and adding a competition may add sheets.", "Close it first."
            )
        old = transaction.season.facts
        facts = _with_competitions(old, options, listed)
        added = [
            c.name
            for key, c in facts.competitions.items()
            if key not in old.competitions and not c.format.parent
        ]
        return Proposal(facts, f"adding {', '.join(added) or 'poker night'}")

    return pipeline.change(path, propose, adopt=True)


def create_next_season(
    path: Path, new_path: Path, *, seed: int | None = None, changes: TeamChanges = SAME_TEAMS
) -> tuple[Season, Season, list[str]]:
    """The finished season, which is only read; the new one; and any notes on a linked sheet."""
    last = pipeline.read(path)
    if last.problems:
        raise InputError(
            f"{path.name} has problems, which could change who goes up or down.\n{last.problems[0]}"
        )
    if not (last.season.fixtures or last.season.evenings):
        what = f"{path.name} has no soccer season to carry on."
        raise InputError(what, "Start a new workbook instead.", kind=SetupFault.NO_LAST_SEASON)
    facts = rollover.next_season(
        last.season, past.label_of(last.season.facts, path.stem), Random(seed), changes
    )
    facts = past.with_seasons(facts, list(earlier.beside(path, facts)))
    if last.season.evenings:
        facts = carried_over(last.season, facts)
    if last.linked_sheet:
        return last.season, *write_next(path, new_path, last.season, facts)
    return last.season, write_new(new_path, facts), []


def teams_for(options: SetupOptions) -> list[ListedTeam]:
    """The teams that a new workbook would have, once it is known that they suit its template."""
    listed = _team_list(options.teams, options.encoding)
    facts = _with_competitions(Facts(), options, listed)
    return listed or (_teams_of(_preset(options), options) if facts.teams else [])


def template_table(template: str | Path, encoding: str | None = None) -> dict[str, Any]:
    """One of our presets by name, or the user's own file."""
    files = resources.files("cardsheet.templates").iterdir()
    ours = {file.name.removesuffix(".toml"): file for file in files if file.name.endswith(".toml")}
    if isinstance(template, str) and template.lower() in ours:
        return presets.read_toml(ours[template.lower()].read_text(encoding="utf-8"))
    if not Path(template).suffix and not Path(template).is_file():
        raise InputError(
            f'there is no template called "{template}".',
            f"Choose {', '.join(sorted(ours))}, or give a .toml file.",
        )
    text = _preset_text(Path(template), encoding)
    try:
        return presets.read_toml(text)
    except InputError as error:
        raise error.at(str(template)) from None


def template_text(name: str) -> str:
    """A preset as it is written, for a user to copy and change."""
    template_table(name)
    file = resources.files("cardsheet.templates") / f"{name.lower()}.toml"
    return file.read_text(encoding="utf-8") if file.is_file() else _preset_text(Path(name), None)


def _preset_text(path: Path, encoding: str | None) -> str:
    return decode(read_bytes(path, limits.PRESET_BYTES), name_of(path), encoding)


def _team_list(teams: Teams, encoding: str | None) -> list[ListedTeam] | None:
    if teams is None:
        return None
    if isinstance(teams, PastedTeams):
        return pasted_teams(teams.text)
    return read_teams(teams, encoding) if isinstance(teams, str | Path) else _teams_named(teams, "teams")


def _teams_named(texts: Sequence[str], where: str) -> list[ListedTeam]:
    check_room(teams=len(texts))
    listed = []
    for at, text in enumerate(texts, 1):
        name, _, tier = text.rpartition(":")
        tiered = bool(name) and tier.isascii() and tier.isdecimal() and len(tier) < 3
        listed.append(
            ListedTeam(
                f"{where}, name {at}", name if tiered else text, int(tier) if tiered else None, None, None
            )
        )
    return listed


def _with_competitions(facts: Facts, options: SetupOptions, listed: list[ListedTeam] | None) -> Facts:
    table = template_table(options.template, options.encoding)
    if "poker" in table:
        return started(facts, table, options, listed)
    preset = _preset(options)
    usual = _teams_of(preset, options)
    if listed is None and facts.teams and not preset.own_teams:
        entrants = [Entrant(team) for team in facts.teams.values()]
    else:
        facts, entrants = build.enrol(facts, usual if listed is None else listed)
    absent = {names.key(line.name) for line in usual} - {names.key(each.team.name) for each in entrants}
    # A host goes with the rest of the preset's teams, when a list takes their place.
    blueprints = (
        structs.replace(each, host=tuple(host for host in each.hosts if names.key(host) not in absent))
        for each in preset.competition
    )
    return build.set_up(
        facts, presets.adjusted(blueprints, options.all_rules), entrants, Random(options.seed)
    )


def _preset(options: SetupOptions) -> presets.Preset:
    table = template_table(options.template, options.encoding)
    try:
        return presets.convert(table, presets.Preset)
    except InputError as error:
        raise error.at(str(options.template)) from None


def _teams_of(preset: presets.Preset, options: SetupOptions) -> list[ListedTeam]:
    if isinstance(preset.teams, str):
        return pasted_teams(preset.teams)
    return _teams_named(preset.teams, str(options.template))
