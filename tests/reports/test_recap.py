"""What a recap shows, read from its document, and the picture that is made of it."""

import datetime as dt
from random import Random

import pytest
from msgspec import structs
from PIL import Image

import cardsheet
from cardsheet.actions import pipeline
from cardsheet.errors import InputError
from cardsheet.reports import poker_night
from cardsheet.reports.drawing.fonts import Typeface
from cardsheet.reports.drawing.picture import lay_out
from cardsheet.reports.drawing.shapes import Text
from cardsheet.reports.formats import png
from cardsheet.reports.model import Banner, Document
from cardsheet.reports.occasion import Scope
from cardsheet.reports.recap import recap
from cardsheet.season.advance import advance
from cardsheet.season.bidi import Names
from cardsheet.season.facts import Competition, Facts, Match, Team
from cardsheet.season.setup import build, presets
from cardsheet.season.steps import Step, changes_between
from tests.support.books import new_book
from tests.support.cli import ok, refused
from tests.support.poker import ANN_WINS, BOB_WINS, enter, poker_book

COMEBACK, GOALLESS, HOME_WIN, AWAY_WIN = "2B . . KR KR KR", ". . . . . .", "KR . . . . .", ". KB . . . ."


class Diary:
    """A season with the history that a workbook would keep of it."""

    def __init__(self, facts):
        self.season, self.steps = advance(facts), []

    def record(self, when, entries):
        old = self.season.facts
        matches = {n: structs.replace(old.matches[n], entry=entry) for n, entry in entries.items()}
        self.season = advance(old.changed(matches=matches))
        if when:
            self.steps.insert(0, Step("id", when, "", changes_between(old, self.season.facts)))
        return self

    def recap(self, **scope):
        return recap(self.season, "Ours", Scope(**scope), self.steps)


def four_teams():
    teams = [Team(1, "Ash", owner="Gran"), Team(2, "Birch", owner="Sam"), Team(3, "Cedar"), Team(4, "Damson")]
    pairs = [(1, 2), (3, 4), (1, 3), (2, 4), (4, 1), (2, 3)]
    matches = {n: Match(n, 1, str((n + 1) // 2), *pair) for n, pair in enumerate(pairs, 1)}
    return Diary(Facts({team.id: team for team in teams}, {1: Competition(1, "League")}, matches))


def two_evenings():
    diary = four_teams().record("2020-12-25 20:00:00", {1: COMEBACK, 2: GOALLESS})
    return diary.record("2020-12-26 23:50:00", {3: AWAY_WIN}).record("2020-12-27 00:10:00", {4: "2-0"})


def set_up(shape, count, name="Team {}"):
    teams = {n: Team(n, name.format(n), (n - 1) // 23 + 1) for n in range(1, count + 1)}
    entrants = [build.Entrant(team) for team in teams.values()]
    return Diary(build.set_up(Facts(teams), [presets.Blueprint(shape)], entrants, Random(1)))


def block(document, title):
    return next(section.blocks[0] for section in document.sections if section.title == title)


def shown(document):
    return [deal.number for deal in block(document, "Results").deals]


def test_the_latest_evening_runs_past_midnight_and_shows_what_it_changed():
    document = two_evenings().recap()
    assert (document.subtitle, shown(document)) == ("Saturday 26 December 2020 · 2 matches", [3, 4])
    # After round 1 it was Ash, then Cedar and Damson level, then Birch.
    assert [row[:3] for row in block(document, "The table").rows] == [
        (1, 1, "Cedar"),
        (2, 2, "Birch"),
        (3, -2, "Ash"),
        (4, -2, "Damson"),
    ]
    assert block(document, "The family").rows == ((1, 0, "Gran", 2, 0, 3), (1, 1, "Sam", 2, 3, 3))


def test_a_correction_stays_in_its_own_evening():
    assert shown(two_evenings().record("2020-12-30 10:00:00", {1: HOME_WIN}).recap()) == [3, 4]


def test_results_typed_on_the_sheet_since_are_the_latest():
    assert shown(two_evenings().record(None, {5: "1-0", 6: "0-0"}).recap()) == [5, 6]
    assert shown(four_teams().record(None, dict.fromkeys(range(1, 5), "1-0")).recap()) == [3, 4]


@pytest.mark.parametrize("scope", [{"day": "2020-12-25"}, {"round": "1"}, {"round": "round 1"}])
def test_an_earlier_day_or_round_is_shown_as_it_stood_then(scope):
    document = two_evenings().recap(**scope)
    assert shown(document) == [1, 2]
    assert [row[4] for row in block(document, "The table").rows] == [1, 1, 1, 1]
    (best,) = block(document, "The best match").deals
    assert [turn.score for turn in best.turns] == ["0-2", "0-2", "0-2", "1-2", "2-2", "3-2"]
    assert best.story.startswith("Ash came from two goals down, and won with the last card.")


def test_one_match_is_told_in_full_with_its_owners():
    (deal,) = block(two_evenings().recap(match=1), "").deals
    assert [(side.name, side.owner, side.score) for side in deal.sides] == [
        ("Ash", "Gran", "3"),
        ("Birch", "Sam", "2"),
    ]


@pytest.mark.parametrize(
    ("scope", "message"),
    [
        ({"day": "2020-12-24"}, "Choose 2020-12-26 or 2020-12-25."),
        ({"day": "Boxing Day"}, "is not a day"),
        ({"round": "3"}, "The latest is Round 2."),
        ({"match": 5}, "has not been played"),
        ({"match": 0}, "there is no match 0"),
        ({"match": 1, "round": "1"}, "Choose one"),
    ],
)
def test_what_has_no_results_is_refused(scope, message):
    with pytest.raises(InputError) as refusal:
        two_evenings().recap(**scope)
    assert message.lower() in str(refusal.value).lower()


def test_a_final_brings_its_winner_its_kicks_and_the_bracket():
    diary = set_up(presets.Shape.CUP, 4).record("2020-12-25 20:00:00", {1: HOME_WIN, 2: HOME_WIN})
    document = diary.record("2020-12-26 20:00:00", {3: ". . . . . . . . 7 KR 7 KR 7 KR"}).recap()
    honours, told, bracket = (section.blocks[0] for section in document.sections)
    assert honours.figures[0].value == "Team 1"
    assert [kick.counts for kick in told.deals[0].kicks] == [True, False] * 3
    assert [stage.title for stage in bracket.stages] == ["Semi-final", "Final"]


def test_ninety_two_long_names_stay_inside_a_picture_that_a_phone_can_read():
    diary = set_up(presets.Shape.DIVISIONS, 92, "Borussia Mönchengladbach Amateurs and Old Boys Reserves {}")
    document = diary.record("2020-12-25 20:00:00", dict.fromkeys(range(1, 200), COMEBACK)).recap()
    typeface = Typeface(Names())
    drawing = lay_out(document, typeface)
    assert drawing.height < 5 * drawing.width
    for text in (shape for shape in drawing.shapes if isinstance(shape, Text)):
        width = typeface.measure(text.text, text.size, text.bold)
        left = text.x - {"start": 0, "middle": width / 2, "end": width}[text.anchor]
        assert 0 <= left <= drawing.width - width, text


def test_the_picture_from_the_command_line_and_from_python(tmp_path):
    book, out = new_book(tmp_path, teams="Leeds,الأهلي,Спартак,D"), tmp_path / "recap.png"
    assert "cardsheet play" in refused("export", book, out)
    assert "leave out --wall-chart" in refused("export", book, out, "--wall-chart")
    cardsheet.record_all(book, [COMEBACK, "1-1"])
    ok("export", book, out)
    with Image.open(out) as tonight:
        assert (tonight.format, tonight.width, tonight.getpixel((5, 5))) == ("PNG", 1080, (0x1E, 0x5B, 0x3E))
    whole = out.read_bytes()
    cardsheet.export(book, out, day=(dt.datetime.now() - dt.timedelta(hours=5)).date())
    assert out.read_bytes() == whole
    cardsheet.export(book, out, match=1)
    assert out.read_bytes() != whole


def test_a_card_table_is_not_a_pitch(tmp_path):
    data, _ = png.render(Document("Poker", "", (), Banner.CARD_TABLE), Names())
    (tmp_path / "poker.png").write_bytes(data)
    with Image.open(tmp_path / "poker.png") as picture:
        red, green, _ = picture.getpixel((5, 5))
    assert red > green


def test_a_replay_counts_and_comes_before_the_final(tmp_path):
    book = new_book(tmp_path, "--template", "cup", "--rule", "replays=on", "--rule", "neutral=none")
    cardsheet.record_all(book, ["1-1", "2-0", "3-0", "4-0"])
    snapshot = pipeline.read(book)
    document = recap(snapshot.season, "Cup", Scope(), snapshot.history.newest_first())
    (results,) = next(section for section in document.sections if section.title == "Results").blocks
    assert document.subtitle.endswith("4 matches")
    assert [deal.sides[0].score for deal in results.deals] == ["1", "2", "3", "4"]


def test_a_night_on_the_tab_is_pictured_with_the_tabs_payments(tmp_path):
    book = poker_book(tmp_path)
    enter(book, ANN_WINS, "night", BOB_WINS)
    ok("poker", "pay", book, "Cy", "Ann", "0.11", "--all")
    nights = pipeline.read(book).season.evenings
    (tab,) = next(
        s for s in poker_night.recap(nights[-1], "Poker", nights).sections if s.title == "The tab"
    ).blocks
    assert tab.rows == (("Cy", "Bob", "0.06"),)
