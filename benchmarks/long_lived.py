"""Two more workbooks of the benchmark's season: one with a long history, and one with a linked sheet."""

from __future__ import annotations

import csv
import shutil
from pathlib import Path
from random import Random

import openpyxl

import cardsheet
from cardsheet.cards import spell
from cardsheet.soccer.conditions import Conditions
from cardsheet.soccer.dealer import deal_match

SEASONS = 30


def prepare(folder: Path) -> None:
    fixtures, random = cardsheet.fixtures(folder / "season.xlsx"), Random(1)
    with (folder / "history.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(("Season", "Round", "Home", "Away", "Cards"))
        for year in range(1990, 1990 + SEASONS):
            for match in fixtures:
                cards = spell(deal_match(Conditions(), random).cards)
                rows.writerow((year, match.round, match.home, match.away, cards))
    shutil.copyfile(folder / "season.xlsx", folder / "history.xlsx")
    cardsheet.import_fixtures(folder / "history.xlsx", folder / "history.csv", earlier=True)

    book = openpyxl.load_workbook(folder / "season.xlsx")
    sheet = book.create_sheet("Our fixtures")
    sheet.append(("Round", "Home", "HG", "AG", "Away", "Home points"))
    for row, match in enumerate(fixtures, 2):
        points = f'=IF(C{row}="","",IF(C{row}>D{row},3,IF(C{row}=D{row},1,0)))'
        sheet.append((match.round, match.home, match.home_goals, match.away_goals, match.away, points))
    book.save(folder / "linked.xlsx")
    cardsheet.link(folder / "linked.xlsx")
