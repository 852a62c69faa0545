"""Earlier seasons: carried on, brought in, and asked about."""

import shutil
from itertools import pairwise
from pathlib import Path

import openpyxl
import pytest

import cardsheet
from cardsheet import limits
from cardsheet.actions import pipeline
from cardsheet.season import past, views
from cardsheet.season.stats.all_time import all_time_records
from tests.support.cli import as_json, ok, refused

THREE_SEASONS = Path(__file__).parent / "importing" / "cases" / "three-seasons.csv"
CARDS = "2D KC 7S 9H AH 4C"


def facts(book):
    return pipeline.read(book).season.facts


def winners(book):
    return [
        (season, winner) for season, _, winner, _ in views.honours_view(facts(book).finishes.values()).rows
    ]


def met(book, one="Ashford", other="Birchley"):
    return [(m.season, m.home, m.home_goals, m.away_goals) for m in cardsheet.meetings(book, one, other)]


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture
def book(tmp_path):
    cardsheet.import_fixtures(tmp_path / "league.xlsx", THREE_SEASONS, competition="League")
    return tmp_path / "league.xlsx"


@pytest.fixture
def chain(tmp_path):
    """Two finished seasons of two teams, and a third to play."""
    books = [tmp_path / f"{year}.xlsx" for year in (2024, 2025, 2026)]
    cardsheet.new(books[0], teams=["Ashford", "Birchley"])
    for last, following in pairwise(books):
        cardsheet.record(last, CARDS, home="Ashford", away="Birchley")
        cardsheet.record(last, "0-2")
        cardsheet.next_season(last, following)
    return books


def test_a_file_of_three_seasons(book):
    assert winners(book) == [("1991-92", "Ashford"), ("1992-93", "Birchley")]
    assert cardsheet.table(book)[0].team == "Calder"
    keys = ("season", "competition", "home", "away", "home_goals", "away_goals")
    assert as_json("meetings", book, "ash", "birch") == [
        dict(zip(keys, row, strict=True))
        for row in [
            ("1991-92", "League", "Ashford", "Birchley", 2, 0),
            ("1992-93", "League", "Birchley", "Ashford", 6, 0),
            ("1993-94", "League", "Ashford", "Birchley", 1, 1),
        ]
    ]
    assert (
        "Met 3 times: Ashford won 1, Birchley 1, 1 drawn." in ok("meetings", book, "Ashford", "Birchley").out
    )


def test_importing_it_again_changes_nothing_even_after_the_next_season(book, tmp_path):
    cardsheet.next_season(book, following := tmp_path / "next.xlsx")
    for each in (book, following):
        before = facts(each)
        cardsheet.import_fixtures(each, THREE_SEASONS, competition="League")
        assert facts(each) == before
    assert winners(following)[-1] == ("1993-94", "Calder")


def test_dates_alone_can_part_the_seasons(tmp_path):
    rows = [
        f"{y}-09-01,Ashford,Birchley,{y - 2020}-0\n{y + 1}-05-01,Birchley,Ashford,0-0" for y in (2021, 2022)
    ]
    file = write(tmp_path / "all.csv", "\n".join(["Date,Home,Away,Score", *rows]))
    assert "dates make 2 seasons" in ok("import", tmp_path / "two.xlsx", file).err
    assert [season for season, *_ in met(tmp_path / "two.xlsx")] == ["2021-22"] * 2 + ["2022-23"] * 2
    ok("import", tmp_path / "one.xlsx", file, "--column", "season=none")
    assert len(cardsheet.fixtures(tmp_path / "one.xlsx")) == 4


def test_the_newest_workbook_alone_has_every_match_with_its_cards(chain):
    for old in chain[:2]:
        old.unlink()
    assert [season for season, *_ in met(chain[2])] == ["2024", "2024", "2025", "2025"]
    assert [[m.entry for m in s.matches].count(CARDS) for s in facts(chain[2]).past_seasons.values()] == [
        1,
        1,
    ]


def without_matches(book):
    """As an earlier release left it."""
    pipeline.change(
        book, lambda t: pipeline.Proposal(t.season.facts.changed(past_seasons={1: None}), "forget")
    )


def test_a_chain_that_kept_only_tables_is_picked_up_from_its_folder(chain, tmp_path):
    without_matches(chain[1])
    cardsheet.rename(chain[1], "Ashford", "Ashby")
    cardsheet.next_season(chain[1], newest := tmp_path / "again.xlsx")
    assert [season for season, *_ in met(newest, "Ashby")] == ["2024", "2024", "2025", "2025"]


def test_an_older_workbook_is_brought_in_under_the_name_that_its_tables_have(chain, tmp_path):
    without_matches(chain[2])
    before = winners(chain[2])
    ok("import", chain[2], shutil.copy(chain[0], tmp_path / "old copy.xlsx"), "--earlier")
    assert [season for season, *_ in met(chain[2])] == ["2024", "2024", "2025", "2025"]
    assert winners(chain[2]) == before
    assert "is the season in play" in refused("import", chain[2], chain[2], "--earlier")


def test_a_correction_to_an_old_season_reaches_the_newest(chain):
    receipt = cardsheet.record(chain[1], "9-0", home="Birchley", away="Ashford", replace=True, confirm=True)
    assert "import 2025.xlsx into it as an earlier season" in " ".join(receipt.notes)
    with pytest.raises(cardsheet.ConfirmationError, match="2025: Birchley 0-2 Ashford"):
        cardsheet.import_fixtures(chain[2], chain[1], earlier=True)
    cardsheet.import_fixtures(chain[2], chain[1], earlier=True, confirm=True)
    assert ("2025", "Birchley", 9, 0) in met(chain[2]) and len(met(chain[2])) == 4


@pytest.mark.parametrize(
    "text",
    [
        "Season,Pos,Team,P,W,D,L,GF,GA,Pts\n1989,1,Calder,1,1,0,0,3,1,2\n1989,2,Elm,1,0,0,1,1,3,0\n",
        "Final table 1989\nPlatz;Verein;S;U;N;Tore;Punkte\n1.;Calder;1;0;0;3:1;2\n2.;Elm;0;0;1;1:3;0\n",
        "1989\nClub,W,D,L,F,A,W,D,L,F,A,Pts\nCALDER (C),1,0,0,3,1,0,0,0,0,0,2\nElm,0,0,0,0,0,0,0,1,1,3,0\n",
    ],
)
def test_an_old_final_table_takes_its_place_by_year_and_can_be_undone(book, tmp_path, text):
    before, file = facts(book), write(tmp_path / "old.csv", text)
    assert "1 earlier season (1989)" in ok("import", book, file).out
    assert winners(book) == [("1989", "Calder"), ("1991-92", "Ashford"), ("1992-93", "Birchley")]
    first = facts(book).finishes[1]
    assert (first.won, first.goals_for, first.goals_against, first.points) == (1, 3, 1, 2)
    cardsheet.undo(book)
    assert facts(book) == before
    assert "need a season in play" in refused("import", tmp_path / "new.xlsx", file)


def test_a_season_that_was_never_finished_crowns_nobody(book, tmp_path):
    file = write(tmp_path / "war.csv", "Home,Away,Score\nAshford,Birchley,1-0\nBirchley,Ashford,\n")
    assert "1939-40 is not complete" in ok("import", book, file, "--earlier", "--season", "1939-40").err
    assert met(book)[0] == ("1939-40", "Ashford", 1, 0)
    assert [season for season, _ in winners(book)] == ["1991-92", "1992-93"]


def test_a_later_season_is_not_merged_into_the_one_in_play(book, tmp_path):
    file = write(tmp_path / "more.csv", "Season,Home,Away,Score\n1994-95,Birchley,Ashford,1-0\n")
    assert "has 1994-95, and this workbook is playing 1993-94" in refused("import", book, file)


@pytest.mark.parametrize("by_hand", [False, True])
def test_history_follows_a_new_name(book, by_hand):
    if by_hand:
        sheets = openpyxl.load_workbook(book)
        next(c for row in sheets["Teams"].iter_rows() for c in row if c.value == "Ashford").value = "Ashby"
        sheets.save(book)
        cardsheet.sync(book)
    else:
        cardsheet.rename(book, "Ashford", "Ashby")
    assert met(book, "Ashby")[0] == ("1991-92", "Ashby", 2, 0)


def test_all_time_records_say_when_one_is_broken(book, tmp_path):
    def biggest_win():
        return next(r for r in all_time_records(pipeline.read(book).season) if r.label == "Biggest win")

    assert biggest_win().detail == "Birchley 6-0 Ashford, 1992-93"
    cardsheet.record(book, "6-0", home="Calder", away="Ashford", replace=True, confirm=True)
    assert biggest_win().beaten is None
    cardsheet.record(book, "7-0", home="Calder", away="Ashford", replace=True, confirm=True)
    cardsheet.export(book, out := tmp_path / "summary.json")
    assert "New record: Calder 7-0 Ashford. It was 6-0: Birchley 6-0 Ashford, 1992-93" in out.read_text()
    assert "Broken this season: biggest win" in out.read_text()


def test_the_limit(book, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EARLIER_MATCHES", 8)
    assert "this would make 3 and 9" in refused("next-season", book, tmp_path / "next.xlsx")


@pytest.mark.parametrize(
    ("label", "year"),
    [("1991-92", 1991), ("99/00", 1999), ("Cup 2004", 2004), ("10-12", None), ("Spring", None)],
)
def test_the_year_of_a_season(label, year):
    assert past.year_of(label) == year


def test_a_part_of_a_remembered_season_takes_nothing_from_it(book, tmp_path):
    before = facts(book)
    ok("import", book, write(tmp_path / "part.csv", "Season,Home,Away,Score\n1991-92,Ashford,Birchley,2-0\n"))
    ok("import", book, THREE_SEASONS, "--earlier")
    assert facts(book) == before


def test_seasons_that_are_numbered_and_listed_newest_first(tmp_path):
    rows = [f"Season {n},Ashford,Birchley,{n}-0" for n in (10, 2, 1)]
    ok(
        "import",
        book := tmp_path / "a.xlsx",
        write(tmp_path / "a.csv", "\n".join(["Season,Home,Away,Score", *rows])),
    )
    assert [season for season, *_ in met(book)] == ["Season 1", "Season 2", "Season 10"]


def test_two_teams_that_once_met_cannot_be_given_one_name(book, tmp_path):
    ok(
        "import",
        book,
        write(tmp_path / "1950.csv", "Home,Away,Score\nAshford,Elm,1-0\nElm,Ashford,\n"),
        "--earlier",
    )
    assert "were both in 1950" in refused("rename", book, "Ashford", "Elm")
