from random import Random

import pytest

from cardsheet.errors import InputError
from cardsheet.soccer.conditions import Conditions, Decider, HouseRules, Sequel
from cardsheet.soccer.dealer import deal_match
from cardsheet.soccer.entry import read_new_result, read_result, result_of

LEAGUE, CUP = Conditions(), Conditions(decider=Decider())
GOALLESS = "3C 4C 5C 6C 7C 8C 9C 10C"


@pytest.mark.parametrize(
    ("typed", "conditions", "canonical"),
    [
        ("2-1", LEAGUE, "2-1"),
        (" 2 – 1 ", LEAGUE, "2-1"),
        ("10:0", LEAGUE, "10-0"),
        ("2-1 (1-0)", LEAGUE, "2-1 (1-0)"),
        ("3-0 Awarded", LEAGUE, "3-0 awarded"),
        ("2-1 a.e.t.", CUP, "2-1 aet"),
        ("1-1 aet 4-2 pens", CUP, "1-1 aet 4-2 pens"),
        ("1-1 (aet) (4-2 pens)", CUP, "1-1 aet 4-2 pens"),
        ("1-1, pens 5:6", CUP, "1-1 5-6 pens"),
        ("0-0 (0-0) aet 3-0p", CUP, "0-0 (0-0) aet 3-0 pens"),
        (".2d..ah.", LEAGUE, ". 2D . . AH ."),
        (f"{GOALLESS} 3 K 4 Q 5 A", CUP, f"{GOALLESS} 3 K 4 Q 5 A"),
    ],
)
def test_canonical_spelling(typed, conditions, canonical):
    assert read_result(typed, conditions).text == canonical


@pytest.mark.parametrize(
    ("typed", "conditions", "message"),
    [
        ("2D KC 7S", LEAGUE, "too few cards"),
        ("2D KC 7S 9H AH 4C 5C", LEAGUE, 'card 7, "5C", is one too many'),
        ("2D KC 7S 9H AH 4C XH", LEAGUE, 'card 7, "XH", is a joker after the last card'),
        ("2D 2D 2D 9H AH 4C", LEAGUE, 'card 3, "2D", is one too many: the pack has only 2 of 2D'),
        ("KR KH KD KR KH 4C", LEAGUE, "only 4 red kings"),
        ("XH XH XH ......", LEAGUE, "only 2 home jokers"),
        ("MR MR ....", LEAGUE, "only 1 marked red jack"),
        ("2D K 7S 9H AH 4C", LEAGUE, 'card 2, "K", needs its colour'),
        ("......", CUP, "extra time"),
        ("........", CUP, "shoot-out is not decided"),
        ("KH.......", CUP, "card 7"),
        (f"{GOALLESS} 3 K 4 Q 5 A 6", CUP, "after the shoot-out was decided"),
        (f"{GOALLESS} J", CUP, "needs its colour"),
        ("1-1", CUP, "needs a winner"),
        ("2-1 aet 4-2 pens", CUP, "no shoot-out"),
        ("1-1 aet 4-4 pens", CUP, "cannot end 4-4"),
        ("1-1 aet 7-5 pens", CUP, "cannot end 7-5"),
        ("1-1 aet 4-2 pens", LEAGUE, "no extra time"),
        ("1-0 (1-1)", LEAGUE, "half-time"),
        ("2-", LEAGUE, "not a score"),
        ("-1-0", LEAGUE, "not a score"),
        ("100-0", LEAGUE, "more than 99 goals"),
        ("0-100 aet", CUP, "more than 99 goals"),
        ("KH KC . . . . 2D", Conditions(sequel=Sequel.REPLAY), "the tie is replayed"),
        ("...... XH", Conditions(sequel=Sequel.REPLAY), "the tie is replayed"),
        ("KH . . . . . 2D", Conditions(sequel=Sequel.REPLAY), "one too many"),
        ("1-1 aet 4-2 pens", Conditions(sequel=Sequel.REPLAY), "a level tie is replayed"),
        ("2-1 aet", Conditions(sequel=Sequel.SECOND_LEG), "a first leg has no extra time"),
        ("2-1 (1-0) (2-0)", LEAGUE, "not a score"),
        ("2026-02-01", LEAGUE, "turned into a date"),
        ("46054", LEAGUE, "turned into a date"),
        ("02:01:00", LEAGUE, "turned into a date"),
    ],
)
def test_refusals(typed, conditions, message):
    with pytest.raises(InputError) as caught:
        read_result(typed, conditions)
    assert message in caught.value.what


def test_away_goals_settle_a_second_leg_after_extra_time():
    second_leg = Conditions(decider=Decider((1, 1), away_goals=True))
    result = read_result("KH KC .... KH KC", second_leg)
    assert (str(result), result.lead(second_leg.decider)) == ("2-2 aet", -1)


@pytest.mark.parametrize("house", [(), ("balanced-jacks=on", "penalties=seventy", "favour-stronger=jokers")])
def test_every_real_deal_is_accepted_and_so_is_its_score(house):
    random = Random(1)
    for _ in range(400):
        conditions = Conditions(
            handicap=random.randint(-5, 5), rules=HouseRules().amended(house), decider=Decider()
        )
        dealt = result_of(deal_match(conditions, random))
        assert read_result(dealt.text.lower().replace(" ", ""), conditions) == dealt
        assert str(read_result(str(dealt), conditions)) == str(dealt)


def test_any_text_is_a_result_or_an_input_error():
    random, pieces = Random(2), [*"0123456789-:() .,", "aet", "pens", "KH", "XA", "2D", "٣", "²", "awarded"]
    accepted = 0
    for _ in range(5000):
        text = random.choice(["", "1-1", "2-1 "]) + "".join(random.choices(pieces, k=random.randint(0, 8)))
        try:
            result = read_result(text, CUP)
        except InputError:
            continue
        accepted += 1
        assert read_result(result.text, CUP) == result
    assert accepted > 50


@pytest.mark.parametrize(
    ("typed", "decider", "possible"),
    [
        ("1-1 aet", Decider((3, 0)), False),
        ("1-1 aet", Decider((1, 0)), True),  # 0-1 at 90 minutes
        ("0-4 aet", Decider((3, 0)), True),
        ("2-0 (1-0) aet", Decider(), False),
        ("2-1 (1-0) aet", Decider(), True),
        ("2-0 aet", Decider((1, 2)), True),  # 1-0 at 90 minutes...
        ("2-0 aet", Decider((1, 2), away_goals=True), False),  # ...which wins on the away goal
    ],
)
def test_extra_time_needs_a_tie_that_could_have_been_level(typed, decider, possible):
    conditions = Conditions(decider=decider)
    assert read_result(typed, conditions).text == typed
    if possible:
        assert read_new_result(typed, conditions).text == typed
    else:
        with pytest.raises(InputError, match="cannot have been level"):
            read_new_result(typed, conditions)
