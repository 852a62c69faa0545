"""Everything that a season needs besides the cards, as plain forms."""

import io
import zipfile

import pytest

from cardsheet.actions import pipeline
from tests.support.app import Phone, eventually, words
from tests.support.books import AWKWARD_NAMES, editing, order, scores
from tests.support.cli import as_json, ok

FOUR = "Ajax,Benfica,Celtic,Dynamo"


@pytest.fixture
def host(app):
    return app.client()


@pytest.mark.parametrize(("template", "matches"), [("league", 56), ("cup", 7), ("world-cup", 16)])
def test_a_season_is_started_from_pasted_names(app, host, template, matches):
    name = f"Pasted {template}"
    second = host.submit("/new", "/new", template=template, name=name, teams="\n".join(AWKWARD_NAMES))
    assert host.submit_from(second, "/new/make").url.path == "/play"
    fixtures = as_json("fixtures", app.folder / f"{name}.xlsx")
    assert len(fixtures) == matches
    assert {row[side] for row in fixtures for side in ("home", "away")} - {None} == set(AWKWARD_NAMES)


def test_tiers_and_rules_are_chosen_in_plain_words_and_a_form_sent_twice_counts_once(app, host):
    upload = {"file": ("teams.csv", b"Team,Tier\nAsh,1\nBirch,3\n")}
    second = host.post("/new", data={"template": "cup", "name": "Tiers"}, files=upload)
    assert "Anything but an ace, 2, queen or king" in second.text
    for _ in range(2):
        host.submit_from(second, "/new/make", penalties="seventy")
    (book,) = app.folder.glob("Tiers*.xlsx")
    assert abs(as_json("fixtures", book)[0]["handicap"]) == 2
    assert "penalties=seventy" in ok("rules", book).out


def test_a_real_competition_is_offered_by_name_and_keeps_its_pots_and_countries(app, host):
    assert all(name in host.text("/seasons") for name in ("World Cup 2026", "Champions League", "FA Cup"))
    second = host.submit("/new?template=champions-league", "/new", name="Europe")
    host.submit_from(second, "/new/make")
    teams = pipeline.read(app.folder / "Europe.xlsx").season.facts.teams.values()
    assert {(team.name, team.pot, team.country) for team in teams} > {("Celtic", 3, "SCO")}


def test_a_pyramid_needs_no_names(app, host):
    host.submit_from(host.submit("/new", "/new", template="pyramid", name="Ladder"), "/new/make")
    assert "Division 3" in host.text("/tables")


def test_a_bad_list_says_where(host):
    assert "Ash is in the list twice" in words(host.submit("/new", "/new", teams="Ash\nBirch\nAsh").text)


def test_a_correction_names_what_it_would_void_and_can_be_undone(app, host, made):
    book = app.open(made("--template", "cup", teams=FOUR))
    ok("record", book, "--from", "-", stdin="2d.....\n1-0\n3-0\n")
    eventually(lambda: "Red 2: two home goals" in host.text("/match/1"))
    asked = host.submit("/match/1", "/match/1", entry="0-1")
    assert (asked.status_code, "3-0" in asked.text, "would be voided" in asked.text) == (409, True, True)
    assert len(scores(book)) == 3
    told = host.submit_from(asked, "/match/1")
    assert scores(book) == {1: (0, 1), 2: (1, 0)} and "was voided" in told.text
    assert 'action="/undo"' not in host.submit_from(told, "/undo").text
    assert scores(book) == {1: (2, 0), 2: (1, 0), 3: (3, 0)}


def test_a_draw_is_tapped_in(app, made):
    book = app.open(made("--template", "cup", "--rule", "draw=hat", teams=FOUR))
    phone = Phone(app)
    assert "Make the draw" in phone.text
    phone.client.submit("/hat?out=4&out=2&out=1&out=3", "/hat")
    assert [(row["home"], row["away"]) for row in as_json("fixtures", book)[:2]] == [
        ("Dynamo", "Benfica"),
        ("Ajax", "Celtic"),
    ]
    assert "Dynamo" in phone.look()


def test_lots_a_deduction_a_rule_and_the_next_season(app, host, made):
    book = app.open(made("--legs", 1, teams="Ajax,Benfica"))
    phone = Phone(app).do("type", typed="0-0")
    eventually(lambda: "Draw lots" in phone.look())
    host.submit("/hat?out=2&rest", "/hat")
    assert order(book) == ["Benfica", "Ajax"]
    host.submit("/decisions", "/adjust", team="Benfica", points=2, reason="late")
    assert [(row["team"], row["points"]) for row in as_json("table", book)] == [("Ajax", 1), ("Benfica", -1)]
    host.submit("/rules", "/rules", points_for_win=2)
    assert "points-for-win=2" in ok("rules", book).out
    host.submit("/next-season", "/next-season", name="Next year")
    assert len(as_json("fixtures", app.folder / "Next year.xlsx")) == 1
    assert "Honours" in host.text("/story")


def test_a_competition_is_added_and_a_team_withdrawn(host, league):
    host.submit_from(host.submit("/new?add", "/new", template="cup", name="Plate"), "/new/make")
    assert sum(row["competition"] == "Plate" for row in as_json("fixtures", league)) == 7
    host.submit_from(host.submit("/decisions", "/withdraw", team="Genk", competition="League"), "/withdraw")
    assert as_json("table", league)[-1]["note"] == "withdrawn"


def test_downloads(app, league):
    player = Phone(app).tap("KR . . . . .").client
    workbook = player.get("/downloads/workbook").content
    assert workbook == league.read_bytes() and scores(league) == {1: (1, 0)}
    assert player.get("/downloads/wall-chart.pdf").content.startswith(b"%PDF")
    assert "KR . . . . ." in player.get("/downloads/matches.csv").text
    assert zipfile.is_zipfile(io.BytesIO(player.get("/downloads/summary.xlsx").content))


def test_the_big_screen_has_the_table_as_it_stands(app, league):
    away = as_json("fixtures", league)[0]["away"]
    Phone(app).tap("2B")
    shown = app.client("watch_url").text("/screen")
    assert "as it stands" in shown and f"1★ ● {away} 1 +2 3" in shown


def test_a_damaged_workbook_is_restored(app, host, made):
    book = app.open(made())
    ok("record", book, "3-1")
    app.open(made())
    book.write_bytes(b"PK")
    assert f"Backups of {book.name}" in host.text("/seasons")
    page = host.get("/backups", params={"name": book.name})
    host.submit_from(
        page, "/backups", ("backup", page.text.partition('name="backup" value="')[2].partition('"')[0])
    )
    assert scores(book) == {1: (3, 1)}


def test_an_older_copy_is_noticed_and_put_right(app, host, league):
    phone = Phone(app).do("type", typed="1-0")
    eventually(lambda: "Saved" in phone.look())
    older = league.read_bytes()
    phone.do("type", typed="2-0")
    assert phone.client.get("/downloads/workbook").content != older  # which waits for the save
    league.write_bytes(older)
    assert "2-0" in host.text("/workbook")
    host.submit("/workbook", "/sync", ("way", "put-back"))
    assert scores(league) == {1: (1, 0), 2: (2, 0)}


def test_a_form_that_is_changed_or_out_of_date_is_never_taken_for_the_old_one(app, host, made):
    book = app.open(made("--template", "cup", teams=FOUR))
    first = host.get("/match/1")
    host.submit_from(first, "/match/1", entry="1-0")
    assert host.submit_from(first, "/match/1", entry="0-5").status_code == 422
    host.submit("/match/2", "/match/2", entry="1-0")
    final = host.get("/match/3")
    host.submit("/match/1", "/match/1", entry="0-1")
    assert "has changed since" in host.submit_from(final, "/match/3", entry="4-0").text
    assert scores(book) == {1: (0, 1), 2: (1, 0)}


def test_a_team_with_no_matches_is_mentioned_and_is_no_problem(host, league):
    with editing(league, "Teams", "Team") as sheet:
        sheet.set(9, Team="Ipswich")
    shown = host.text("/workbook")
    assert "It has no problems" in shown and "Ipswich" in shown
