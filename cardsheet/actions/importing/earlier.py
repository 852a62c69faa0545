"""Earlier seasons from a file: a list of results, final tables, or one of our own workbooks."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from cardsheet import names
from cardsheet.actions import pipeline
from cardsheet.actions.importing.importer import Importer
from cardsheet.actions.importing.job import Import
from cardsheet.actions.importing.teams import alias
from cardsheet.errors import CardsheetError, InputError
from cardsheet.importers.fixtures.listed import ListedMatch, Warn
from cardsheet.importers.tables import TableLine
from cardsheet.season import past
from cardsheet.season.advance import advance
from cardsheet.season.corrections import settle
from cardsheet.season.facts import Facts, Finish, Kind
from cardsheet.season.model import Season
from cardsheet.season.past import Remembered
from cardsheet.sheets.faults import SheetFault


def from_results(
    label: str, rows: Sequence[ListedMatch], job: Import, facts: Facts, warn: Warn
) -> Remembered:
    """As if they were imported into a workbook of their own, and its next season begun."""
    alone = dataclasses.replace(job, same=(), new_teams=True, fill=False, fixtures_only=False)
    season = settle(Importer(advance(Facts()), alone, rows).proposal().facts)
    if (league := _only_league(facts)) and not (job.competition or any(row.competition for row in rows)):
        unnamed = [each for each in season.facts.competitions.values() if each.name == "League"]
        season = settle(
            season.facts.changed(competitions={c.id: structs.replace(c, name=league) for c in unnamed})
        )
    if not season.complete:
        what = f"{label} is not complete, so its matches are kept, but no table that was left unfinished."
        warn(CardsheetError(what, "Import its final table to add that."))
    return _with_our_names(past.remembered(season, label), job, facts)


def from_tables(lines: Sequence[TableLine], job: Import, facts: Facts) -> list[Remembered]:
    seasons: dict[str, list[Finish]] = {}
    for line in lines:
        label = line.season or job.label
        competition = job.competition or line.competition or _only_league(facts) or "League"
        finish = Finish(0, label, competition, names.checked(line.team), line.position, *line.figures)
        if any((f.competition, f.team) == (competition, finish.team) for f in seasons.get(label, ())):
            what = f"{finish.team} is in the table of {label} twice."
            raise InputError(
                what, "Give each table its season, in a column or above it.", where=job.file.name
            )
        seasons.setdefault(label, []).append(finish)
    return [_with_our_names(Remembered(label, its), job, facts) for label, its in seasons.items()]


def season_in(file: Path) -> Season | None:
    """None if the file is no workbook of ours."""
    if file.suffix.lower() not in (".xlsx", ".xlsm") or not file.is_file():
        return None
    try:
        return pipeline.read(file).season
    except CardsheetError as error:
        if error.kind is SheetFault.NOT_OURS:
            return None
        raise


def from_workbook(season: Season, job: Import, facts: Facts) -> list[Remembered]:
    """Its own season, after any that only it remembers."""
    if season.facts.matches == facts.matches:
        raise InputError(
            f"{job.file.name} is the season in play, and no earlier one.", "Choose another file."
        )
    known = {each.label: each for each in past.all_remembered(facts)}
    tables = past.unlabelled(past.finishes(season, ""))
    tabled_as = (label for label, its in known.items() if tables and past.unlabelled(its.finishes) == tables)
    own = past.remembered(season, job.season or next(tabled_as, past.label_of(season.facts, job.file.stem)))
    before = [
        each._replace(finishes=() if each.label in known else each.finishes)
        for each in past.all_remembered(season.facts)
        if each.label not in known or not known[each.label].matches
    ]
    return [_with_our_names(each, job, facts) for each in (*before, own)]


def against_what_is_known(seasons: Sequence[Remembered], facts: Facts) -> tuple[list[Remembered], list[str]]:
    """The seasons that have something new, and each known result that they would take the place of."""
    known = {each.label: each for each in past.all_remembered(facts)}
    news, lost = [], []
    for season in seasons:
        competitions = {names.key(name) for part in season.matches for name in part.competitions}
        ours = past.results_of(known[season.label].matches if season.label in known else (), competitions)
        theirs = past.results_of(season.matches)
        if theirs and theirs <= ours:  # What is known may have more matches, and their cards.
            continue
        news.append(season)
        lost += [f"{season.label}: {result}" for result in (ours - theirs).elements()]
    return news, lost


def beside(path: Path, facts: Facts) -> Iterator[Remembered]:
    """The matches of seasons that have only their tables, from workbooks of their names in this folder."""
    files = {file.stem: file for file in path.parent.glob("*.xls[xm]")}
    for known in past.all_remembered(facts):
        if not known.matches and known.label in files:
            with suppress(CardsheetError):  # it is no workbook of ours
                found = past.remembered(pipeline.read(files[known.label]).season, known.label)
                if renames := _same_tables(found.finishes, known.finishes):
                    yield _renamed(found, renames)._replace(finishes=())


def _same_tables(old: Sequence[Finish], ours: Sequence[Finish]) -> dict[str, str]:
    """What each team is called now, if these are the same tables."""

    def figures(finishes: Sequence[Finish]) -> list[Finish]:
        return [structs.replace(finish, id=0, team="", competition="") for finish in finishes]

    if figures(old) != figures(ours):
        return {}
    return {names.key(then.team): now.team for then, now in zip(old, ours, strict=True)}


def _only_league(facts: Facts) -> str:
    leagues = [each.name for each in facts.competitions.values() if each.format.kind is Kind.LEAGUE]
    return leagues[0] if len(leagues) == 1 else ""


def _with_our_names(season: Remembered, job: Import, facts: Facts) -> Remembered:
    ours = {names.key(team.name): team.name for team in facts.teams.values()}
    ours |= {theirs: names.find(name, facts.teams.values()).name for theirs, name in map(alias, job.same)}
    return _renamed(season, ours)


def _renamed(season: Remembered, by_key: Mapping[str, str]) -> Remembered:
    def name_for(name: str) -> str:
        return by_key.get(names.key(name), name)

    return season._replace(
        finishes=[structs.replace(finish, team=name_for(finish.team)) for finish in season.finishes],
        matches=past.renamed(season.matches, "teams", name_for),
    )
