"""Every format takes a competition and a round, and a large season is cut to a length that people read."""

import csv
import io
import json

import openpyxl
import pytest
from pypdf import PdfReader

import cardsheet
from tests.support.cli import ok, refused

NORTH, SOUTH = ["Alnwick", "Berwick", "Consett", "Durham"], ["Exeter", "Frome", "Gosport", "Hove"]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Two divisions, with the first round played in each."""
    path = tmp_path_factory.mktemp("parts") / "season.xlsx"
    cardsheet.new(path, teams=NORTH, name="North", seed=1)
    cardsheet.add(path, teams=SOUTH, name="South", seed=1)
    for competition in ("North", "South"):
        cardsheet.record_all(path, ["3-0", "1-1"], competition=competition)
    return path


def text_of(file):
    if file.suffix == ".xlsx":
        return " ".join(str(row) for sheet in openpyxl.load_workbook(file) for row in sheet.values)
    if file.suffix == ".pdf":
        return " ".join(page.extract_text() for page in PdfReader(file).pages)
    return file.read_text(encoding="utf-8")


@pytest.mark.parametrize("part", [(), ("--round", 1), ("--round", 2)])
@pytest.mark.parametrize(
    "out",
    ["a.html", "a.md", "a.json", "a.csv", "a.xlsx", "a.pdf", "a.pdf --wall-chart", "a.pdf --score-sheets"],
)
def test_one_division(book, tmp_path, out, part):
    name, *more = out.split()
    command = ("export", book, tmp_path / name, "--competition", "south", *part, *more)
    if "--score-sheets" in more and 1 in part:
        assert "no matches left to play" in refused(*command)
        return
    ok(*command)
    text = text_of(tmp_path / name)
    assert all(team in text for team in SOUTH) and not any(team in text for team in NORTH)


def test_one_round_of_every_division(book, tmp_path):
    cardsheet.export(book, out := tmp_path / "round.csv", round=2)
    rows = list(csv.DictReader(io.StringIO(out.read_text(encoding="utf-8-sig"))))
    assert (
        sorted((row["Competition"], row["Round"]) for row in rows)
        == [("North", "2")] * 2 + [("South", "2")] * 2
    )
    cardsheet.export(book, out := tmp_path / "round.json", round=1)
    sections = {
        section["title"]: section for section in json.loads(out.read_text(encoding="utf-8"))["sections"]
    }
    assert sum(len(block["deals"]) for block in sections["Results"]["blocks"]) == 4
    assert [len(table["rows"]) for table in sections["The tables"]["blocks"]] == [4, 4]
    assert "Round 9 has no matches" in refused("export", book, tmp_path / "a.md", "--round", 9)


def test_a_crowd_of_teams_is_cut_short_unless_it_is_asked_for_in_full(tmp_path):
    cardsheet.new(
        book := tmp_path / "cup.xlsx", template="cup", teams=[f"Team {n}" for n in range(64)], seed=1
    )
    cardsheet.set_owners(book, {"Gran": "Team 7"})
    cardsheet.deal(book, "all", seed=1)
    cardsheet.export(book, short := tmp_path / "short.md")
    cardsheet.export(book, full := tmp_path / "full.md", full=True)
    assert [text_of(file).count(" against |") for file in (short, full)] == [1, 64]
    assert "A full summary has them all" in text_of(short)
