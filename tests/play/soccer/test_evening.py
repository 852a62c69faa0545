"""Whole evenings, with no terminal."""

import pytest

from cardsheet.actions import owners
from cardsheet.cards import CARDS, parse
from cardsheet.errors import InputError, RuleError
from cardsheet.play.soccer.evening import Evening
from cardsheet.play.soccer.match import MatchInPlay
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.season.effects import consequences
from tests.support.books import new_book, scores

CUP = ("--template", "cup", "--rule", "draw=seeded")


def evening_of(tmp_path, *options, **more):
    return Evening(OpenWorkbook(new_book(tmp_path, *options, **more)))


def dealt(evening, cards):
    match = MatchInPlay(evening.on_offer()[0], parse(cards))
    return evening.save([(match.fixture, match.result)])


def test_a_cup_tie_goes_to_penalties(tmp_path):
    evening = evening_of(tmp_path, *CUP)
    match = MatchInPlay(evening.on_offer()[0])
    home, away = match.fixture.names
    match.push(*parse("KH J*A 3C 2S"))
    now = match.snapshot()
    assert (now.game.minute, now.game.goals, now.game.short) == (45, (2, 1), -1)
    assert [(card.code, worth[:2]) for card, worth in now.changed_values] == [("2B", (1, 1))]
    match.push(*parse("KS 4C 5C"))
    assert match.snapshot().to_come == "Extra time: two cards to go"
    match.push(*parse("6C 7C 8H KD 9H QC"))
    assert (match.snapshot().kicker, match.snapshot().game.penalties, match.result) == (home, (2, 0), None)
    match.push(*parse("10H 9D"))
    assert match.pop() is CARDS["9D"]
    match.push(CARDS["AS"])
    assert match.snapshot().over and match.snapshot().shares == [(home, 1), (away, 0)]
    outcome = evening.save([(match.fixture, match.result)])
    assert str(evening.last_played().result) == "2-2 aet 3-0 pens"
    assert consequences(outcome.before, outcome.season, evening.last_played()).through.name == home


@pytest.mark.parametrize(("before", "card"), [("J*H J*H", "J*H"), ("......", "KR"), ("2R 2R 2R 2R", "2R")])
def test_a_card_that_cannot_be_dealt_changes_nothing(tmp_path, before, card):
    match = MatchInPlay(evening_of(tmp_path).on_offer()[0], parse(before))
    with pytest.raises(RuleError):
        match.push(CARDS[card])
    assert match.game.cards == parse(before)


def test_a_draw_comes_out_of_a_hat(tmp_path):
    evening = evening_of(tmp_path, "--template", "cup", "--rule", "draw=hat", teams="Ash,Birch,Cedar,Dale")
    hat = evening.hat_due()
    for name in ("d", "ash"):
        hat.push(name)
    assert hat.pop().name == "Ash"
    with pytest.raises(InputError, match="Dale is out of the hat already"):
        hat.push("Dale")
    assert evening.hat_due() is hat
    for name in ("bir", "c", "a"):
        hat.push(name)
    evening.workbook.change(hat.save)
    assert [fixture.names for fixture in evening.on_offer()] == [("Dale", "Birch"), ("Cedar", "Ash")]
    assert evening.hat_due() is None


def test_a_named_undo_leaves_other_results_alone(tmp_path):
    evening = evening_of(tmp_path)
    mine, _ = dealt(evening, "KR....."), dealt(evening, "2B.....")
    evening.undo(mine.step)
    assert scores(evening.workbook.path) == {2: (0, 2)}
    with pytest.raises(InputError, match="undone already"):
        evening.undo(mine.step)
    evening.undo()
    assert scores(evening.workbook.path) == {}


def test_a_semi_final_can_be_undone_until_the_final_is_played(tmp_path):
    evening = evening_of(tmp_path, *CUP)
    first, _ = dealt(evening, "KR....."), dealt(evening, "KR.....")
    evening.undo(first.step)
    assert evening.season.fixture(3).names == ("Winner of match 1", evening.season.fixture(2).names[0])
    again = dealt(evening, "KB.....")
    assert evening.season.fixture(3).names[0] == evening.season.fixture(1).names[1]
    dealt(evening, "2R.....")
    with pytest.raises(InputError, match="a later change rests on it: match 3"):
        evening.undo(again.step, confirm=True)
    assert (len(scores(evening.workbook.path)), evening.workbook.problems) == (3, [])


def test_a_result_that_has_been_corrected_is_not_undone(tmp_path):
    evening = evening_of(tmp_path)
    first = dealt(evening, "KR.....")
    evening.fixing = evening.last_played()
    dealt(evening, "2R.....")
    with pytest.raises(InputError, match="rests on it"):
        evening.undo(first.step)
    assert scores(evening.workbook.path) == {1: (2, 0)}


def test_only_our_own_matches_follow_on_a_line_while_the_others_are_dealt_for_us(tmp_path):
    evening = evening_of(tmp_path)
    ours = evening.on_offer()[0].names[0]
    evening.workbook.change(lambda path: owners.assign(path, [("Gran", ours)]))
    assert len(evening.on_offer()) == 12
    evening.elsewhere.on = True
    assert [ours in fixture.names for fixture in evening.on_offer()] == [True] * 6
