"""Giving a file's results to the fixtures that a workbook already has."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import structs

from cardsheet.actions.importing import merge
from cardsheet.actions.importing.job import ImportState
from cardsheet.actions.importing.merge import round_label
from cardsheet.actions.importing.redraw import with_league_phase_drawn, with_lots_to_fit, with_ties_drawn
from cardsheet.actions.importing.stages import CompetitionRows
from cardsheet.actions.importing.ties import in_order, round_of
from cardsheet.errors import CardsheetError, InputError
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.season.advance import advance
from cardsheet.season.facts import Competition, Kind
from cardsheet.season.model import Cup, Season, State
from cardsheet.season.stages import scheduling
from cardsheet.season.stages.endings import is_a_final
from cardsheet.words import plural


def fill_in(state: ImportState, competition: Competition, part: CompetitionRows) -> list[ListedMatch]:
    """Give results to the fixtures that exist. Returns the rows that are new fixtures."""
    if competition.format.kind is Kind.CUP:
        return _fill_in_cup(state, competition, part)
    if competition.format.games and not competition.format.imported:
        season = advance(state.facts)
        state.facts = with_league_phase_drawn(
            season.facts, season.leagues[competition.id], part.rows, state.sides
        )
        state.redrawn += [] if state.facts is season.facts else [competition.name]
    left = _pair_off(state, competition, part.rows)
    if left and was_filled(competition):
        matches = scheduling.matches_of(state.facts, competition)
        turned = merge.turned_round(matches, left, state.sides)
        state.facts = state.facts.changed(
            matches={m.number: m for m in turned if m.number not in state.sources}
        )
        return _pair_off(state, competition, left) if turned else left
    return left


def _fill_in_cup(state: ImportState, competition: Competition, part: CompetitionRows) -> list[ListedMatch]:
    left, cup = _round_by_round(state, competition, in_order(part.rows, round_label))
    has_its_final = cup.final and is_a_final(cup.rounds[-1].name)
    is_its_second_leg = cup.final and left and all({*state.sides(row)} == {*cup.final.sides} for row in left)
    if not cup.rounds or (competition.format.imported and (is_its_second_leg or not has_its_final)):
        rounds = {round_.name for round_ in cup.rounds}
        return [*left, *(row for row in part.waiting if round_of(round_label(row)) not in rounds)]
    hint = "Check the date and the teams, home side first, or name another competition."
    missing = InputError(f"{competition.name} has no such tie.", hint, kind=ImportFault.NO_SUCH_TIE)
    is_early = any(fixture.state is State.WAITING for fixture in cup.fixtures)
    strays = [row for row in merge.next_for_both(left, state.sides) if row.entry or not is_early]
    state.faults += [missing.at(row.where) for row in strays]
    if left:
        what = f"left out {plural(len(left), 'tie')} that {competition.name} has not come to yet."
        state.assumed.append(CardsheetError(what, where=left[0].where))
    return []


def _round_by_round(
    state: ImportState, competition: Competition, rows: list[ListedMatch]
) -> tuple[list[ListedMatch], Cup]:
    """Each round's results make the next one's ties. Returns the rows that have none, and the cup by then."""
    while True:
        due, season = merge.next_for_both(rows, state.sides), advance(state.facts)
        pairs = [state.sides(row) for row in due]
        season = _without_overtaken_ties(season, competition) if state.job.replace else season
        season, drawn = with_lots_to_fit(season, competition, pairs)
        state.assumed += [
            InputError(f"{each}, so lots have been entered to fit the file's ties.") for each in drawn
        ]
        cup = season.cups[competition.id]
        state.facts, redrawn = with_ties_drawn(season.facts, cup, pairs)
        state.redrawn += [redrawn.name] if redrawn else []
        paired = set(due).difference(_pair_off(state, competition, due))
        if not paired:  # the rows may be in no order
            paired = set(rows).difference(_pair_off(state, competition, rows))
        if not paired:
            return rows, cup
        rows = [row for row in rows if row not in paired]


def _without_overtaken_ties(season: Season, cup: Competition) -> Season:
    """With no result for a tie that replaced results have given to other teams. Voiding it is asked about."""
    while fallen := [f.match for f in season.cups[cup.id].fixtures if f.misplaced and f.match.is_entered]:
        season = advance(season.facts.changed(matches={match.number: match.cleared() for match in fallen}))
    return season


def _pair_off(state: ImportState, competition: Competition, rows: Sequence[ListedMatch]) -> list[ListedMatch]:
    """Merge each row into its fixture as the season stands. Returns the rows that have none."""
    season = advance(state.facts)
    taken_up = {*state.sources, *state.spoken_for}
    free = [f for f in season.fixtures if f.match.competition == competition.id and f.number not in taken_up]
    pairs = merge.paired(rows, free, state.sides, our_rounds=was_filled(competition))
    taken_up = {fixture.number for fixture in pairs.values()}
    either_way = [f for f in free if f.number not in taken_up and merge.has_no_home_side(f)]
    left = [row for row in rows if row not in pairs]
    reversed_ = merge.paired(left, either_way, lambda row: state.sides(row)[::-1], our_rounds=False)
    filled = {}
    for row, fixture in (*pairs.items(), *reversed_.items()):
        taken = structs.replace(row, date=None) if fixture.number in state.dated_in_words else row
        try:
            if row in reversed_:
                fixture, taken = merge.lined_up(fixture, taken)
            state.sources[fixture.number] = taken
            filled[fixture.number] = merge.merged(season, fixture, taken, replace=state.job.replace)
        except InputError as error:
            state.faults.append(error.at(row.where))
    state.facts = season.facts.changed(matches=filled)
    return [row for row in left if row not in reversed_]


def was_filled(league: Competition) -> bool:
    """Whether cardsheet added the fixtures that its first file lacked."""
    return league.format.imported and league.rescheduled
