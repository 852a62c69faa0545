from functools import reduce

import pytest

from cardsheet.errors import InputError
from cardsheet.poker.hand import Hand
from cardsheet.poker.rules import parse_rules
from cardsheet.poker.steps import Act, Move, WantChoice, WantPutIn, WantStack
from cardsheet.poker.wording.answers import answer


def play(lines, rules="", players="ABC", chips=None):
    """Each part of `lines` is one answer at the prompt."""
    hand = Hand.deal(list(players), parse_rules("money=actions", rules), chips)
    return reduce(answer, lines.split(";") if lines else [], hand)


@pytest.mark.parametrize(
    ("lines", "rules", "question"),
    [
        ("", "", "A's 1st quarter"),
        ("A 2", "", "B's 1st quarter"),
        ("A 2", "betting=stack", "A to check, bet 1-10, fold or all-in N"),
        ("A 2; x x x", "betting=stack", "B's 1st quarter"),
        ("A 2; x f x", "betting=stack", "C's 1st quarter"),
        ("A2; K9; 45; x b4", "", "C to call 4, raise 1-10, fold or all-in N"),
        ("A2; K9; 45; x b4; raise to 6", "", "A to call 6, raise 1-10, fold or all-in N"),
        ("A2; K9; 45; b4 r1 r1", "raises=2", "A to call 2, fold or all-in N"),
        ("A2; K9; 45; f b4 c", "", "B's 2nd quarter"),
        ("A2; K9; 45; b4 f f", "", "nothing: the hand is over"),
        ("10 2", "", "B's 1st quarter"),
        ("10 2", "overtime=on", "A to buy overtime for 5, or pass"),
        ("10 2; y; K9; 45; all check; 10 3", "overtime=on", "B's 2nd quarter"),
        ("10 2; n; K9; 45; all check; 10 3", "overtime=on", "A to buy overtime for 5, or pass"),
        ("10 2; y; turn 6 7", "overtime=on", "A to check, bet 1-10, fold or all-in N"),
        ("10 2; y; A turns 6 7; all check", "overtime=on", "B's 1st quarter"),
        ("10 2; y; K9; 45; x; ot 67; x x", "overtime=on", "A to check, bet 1-10, fold or all-in N"),
        ("10 2; y; K9; ot 67; x x f", "overtime=on", "A to check, bet 1-10, fold or all-in N"),
        ("A2; fold; 45", "money=scores", "A's 2nd quarter"),
        ("A2; C folds; 45; A folds", "money=totals", "A's total put in"),
    ],
)
def test_what_comes_next(lines, rules, question):
    assert play(lines, rules).question == question


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("A2; K9; 45; B bets 5", "out of turn"),
        ("A2; fold", "out of turn"),
        ("A2; K9; 45; b5 x", "cannot check: there is 5 to call"),
        ("A2; K9; 45; call", "nobody has bet"),
        ("A2; K9; 45; bet", "needs an amount"),
        ("A2; K9; 45; bet 11", "cannot be 11"),
        ("A2; K9; 45; bet 0", "cannot be 0"),
        ("A2; K9; 45; b5 call 4", "cannot be 4"),
        ("A2; K9; 45; all-in", "49 is more than the 10 allowed"),
        ("A2; K9; 45; b1 r1 r1 r1 r1", "no more raises"),
        ("A2; K9; 45; x x b9 c r1", "calling takes every chip"),
        ("A2; K9; 45; f b1 A calls", "A has folded"),
        ("AS 2; as 3", "seen already"),
        ("2 2; 2 2; 2 3", "a fifth 2"),
        ("A2; K9; 45; 5", r"\^ next is A to check, bet 1-10 or fold"),
        ("2 3 4", "3 cards, not 2"),
        ("2 3; A turns 4 5", "no overtime stack"),
        ("2 3; Zed folds", '"Zed" is not'),
    ],
)
def test_refusals(lines, message):
    with pytest.raises(InputError, match=message):
        play(lines, chips=[50, 8, 50])


def test_asking_and_doing_agree():
    hand = play("A2; K9; 45")
    assert hand.refusal(Act(0, Move.BET, 10)) is None
    assert "cannot be 11" in str(hand.refusal(Act(0, Move.BET, 11)))


def test_a_short_call_is_all_in_and_the_cards_run_out_without_betting():
    hand = play("88; 22; b10 c; 88; 22; KK; QQ; KK; QQ", players="BA", chips=[50, 5])
    assert hand.steps[3] == Act(1, Move.ALL_IN, 4)
    assert hand.outcome().nets == (5, -5)


def test_overtime_left_to_the_showdown_starts_no_betting():
    hand = play("10 2; y; 77; x x; KK; QQ; x x; KK; QQ; x x; JJ; JJ; x x", "overtime=on", "AB")
    assert hand.want == WantStack(0, 4)
    assert answer(hand, "8 8").outcome().nets == (1, -1)


def test_overtime_needs_cards_in_the_pack_and_chips_for_the_fee():
    rules = "overtime=on stack-size=3"
    assert play("T23; n; T45", rules, "ABCD").want == WantChoice(1, 5)
    assert play("T23; y; T45", rules, "ABCD").want == WantStack(2, 0)
    for money in (" money=actions", " money=totals"):
        assert play("T23", rules + money, "AB", [6, 9]).want == WantChoice(0, 5)
        assert play("T23", rules + money, "AB", [5, 9]).want == WantStack(1, 0)


def test_totals_suggest_the_match_and_accept_a_late_fold():
    hand = play("88; 77; 88; 77; KK; QQ; KK; QQ; 20", "money=totals", "AB", [50, 50])
    assert hand.want == WantPutIn(1, 20)
    with pytest.raises(InputError, match="B is 8 short"):
        answer(hand, "12")
    assert answer(answer(hand, "fold"), "12").outcome().nets == (12, -12)


def test_stepping_back():
    hand = play("A2; K9; 45; b4 f")
    assert hand.previous.previous == play("A2; K9; 45")
    assert play("").previous is None
