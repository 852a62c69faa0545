"""Whole random tournaments, typed into the sheet and played by its formulas alone, against the engine."""

import shutil
from random import Random
from typing import NamedTuple

import openpyxl
import pytest

from cardsheet.actions import pipeline
from tests.support.books import new_book, numbered_teams, stale_cells
from tests.support.cli import ok
from tests.support.tournaments import (
    play_out,
    shown_rows,
    true_rows,
    type_in,
    visible,
    visible_sheets,
    worked_out,
)


class Tournament(NamedTuple):
    template: str
    teams: str
    rules: str = ""
    scores: tuple = ()
    first: tuple = ()
    """Commands that come before the typing."""


def tiered(count, tiers):
    return ",".join(f"Team {number}:{number % tiers + 1}" for number in range(count))


CLOSE = ("1-0", "0-1", "1-1", "0-0")
TOURNAMENTS = {
    "cup": Tournament(
        "cup", tiered(27, 7), "third-place=on favour-stronger=jokers-and-red-jacks neutral=final"
    ),
    "hosted": Tournament("cup", "A*:2,=B,1860:1,Who?:3,E:2,F", "neutral=all host=Who? penalties=seventy"),
    "legs": Tournament("cup", tiered(16, 3), "legs=2 final-legs=2 away-goals=on balanced-jacks=on"),
    "hat": Tournament("cup", tiered(8, 2), "draw=hat legs=2 favour-stronger=jokers fifth-red-jack=opponent"),
    "thirds": Tournament("world-cup", tiered(24, 3), "tiebreak=uefa", CLOSE),
    "uneven": Tournament("world-cup", numbered_teams(22), "knockout-legs=2", first=(("withdraw", "Team 1"),)),
    "2026": Tournament("world-cup-2026", "", scores=CLOSE),
    "phase": Tournament("champions-league", numbered_teams(16), "pots=2 tiebreak=conceded,away-wins", CLOSE),
    "hosts": Tournament("world-cup", "A,B,C,D,E,F,G,H", "host=A host=B host=C host=D host=E"),
    "play-offs": Tournament(
        "league", tiered(6, 2), "play-off=4 tiebreak=head-to-head", CLOSE, (("deal", "--round"),)
    ),
}


class Played(NamedTuple):
    season: object
    live: openpyxl.Workbook
    synced: object


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder, seasons = tmp_path_factory.mktemp("tournaments"), {}
    for name, each in TOURNAMENTS.items():
        rules = [f"--rule={rule}" for rule in each.rules.split()]
        book = new_book(folder, "--template", each.template, *rules, teams=each.teams, name=f"{name}.xlsx")
        for command, *arguments in each.first:
            ok(command, book, *arguments, *(["--seed", 1] if command == "deal" else []))
        before = pipeline.read(book).season
        seasons[name] = play_out(before, Random(name), each.scores)
        type_in(book, before, seasons[name])
        assert not ok("sync", shutil.copy(book, folder / f"{name} synced.xlsx")).err
    return {
        name: Played(season, worked_out(folder / f"{name}.xlsx"), folder / f"{name} synced.xlsx")
        for name, season in seasons.items()
    }


def test_the_tournaments_cover_what_they_are_for(played):
    results = [f.result for each in played.values() for f in each.season.fixtures if f.result]
    assert sum(bool(result.penalties and result.game) for result in results) > 15
    assert any(result.penalties and not result.game for result in results)
    assert any(result.game and len(result.game.kicks) > 10 for result in results)
    assert played["thirds"].season.facts.decisions
    assert all(each.season.complete for each in played.values())


@pytest.mark.parametrize("name", TOURNAMENTS)
def test_the_formulas_play_it_as_the_engine_does(played, name):
    season, live, synced = played[name]
    assert shown_rows(live) == true_rows(season)
    stored = visible_sheets(synced)
    for sheet in {"Bracket", "Results", "Thirds"} & set(live.sheetnames):
        assert visible(live[sheet]) == visible(stored[sheet])
    if "Table" in live.sheetnames:
        assert [row[:10] for row in live["Table"].values] == [row[:10] for row in stored["Table"].values]
        assert [row[17] for row in live["Table"].values] == [row[17] for row in stored["Table"].values]
    for cell in ("B4", "C4", "B5", "C5", "B6", "B7", *(f"B{row}" for row in range(21, 28))):
        assert live["Summary"][cell].value == stored["Summary"][cell].value, cell
    assert f"{season.champions[-1][1].name} won" in live["Summary"]["C4"].value


@pytest.mark.parametrize("name", TOURNAMENTS)
def test_cardsheet_reads_the_same_season_and_stores_true_values(played, name):
    season, _, synced = played[name]
    assert true_rows(pipeline.read(synced).season) == true_rows(season)
    assert stale_cells(synced) == []
