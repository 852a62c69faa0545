"""Seasons as the commands would make them, but with no workbook, whose saving costs far more."""

from cardsheet.actions.create import starting_facts
from cardsheet.actions.deal import Extent, propose_deal
from cardsheet.actions.export import ExportOptions, write
from cardsheet.actions.public import rows
from cardsheet.season.advance import advance
from cardsheet.season.setup.options import SetupOptions


def new_season(template="league", *rules, teams=None):
    return advance(starting_facts(SetupOptions(template, teams, rules=rules, seed=1)))


def dealt(season, extent="all", seed=1):
    return advance(propose_deal(season, Extent(extent), seed).facts)


def fixture_rows(season):
    return [rows.match_row(fixture) for fixture in season.fixtures]


def table_rows(season):
    return [row for league in season.leagues.values() for row in rows.table_rows(league)]


def written(season, out, **options):
    write(season, out.with_name("season.xlsx"), out, ExportOptions(**options))
    return out
