import pytest

from cardsheet.errors import InputError
from cardsheet.poker.notation import parse_hand
from cardsheet.poker.outcome import HandField, SeatRow, decide, problems
from cardsheet.poker.rules import PokerRules
from cardsheet.poker.stacks import parse_stacks

RULES = PokerRules(overtime=True)
HIGH, MIDDLE, LOW = "8 8 | 8 8 | K K | K K", "7 7 | 7 7 | Q Q | Q Q", "2 2 | 2 2 | 10 J | J J"
LEVEL = "A: 8 K|K K|K Q|Q Q, in {0}; B: 8 J|J J|J Q|9 9, in {0}; C: 8 4|4 4|4 9|9 5, in {0}"


def outcome(text, chips=None):
    return decide(parse_hand(text, RULES, chips=chips).rows, RULES)


def test_a_split_pot_is_shared_to_the_last_chip():
    assert outcome(LEVEL.format("10,100")).pots[0].shares == (10_100, 10_100, 10_100)
    assert outcome(LEVEL.format(30) + "; D: -, in 11, folded").pots[0].shares == (34, 34, 33)


def test_odd_chips_start_at_the_dealers_left():
    result = outcome(LEVEL.format(30).replace("; B", ", dealer; B") + "; D: -, in 11, folded")
    assert result.tell() == ("B, C and A tie on 8.", "Pot: 34 to B, 34 to C, 33 to A.")


def test_a_short_all_in_wins_only_the_main_pot():
    result = outcome(f"A: {HIGH}, in 20; B: {MIDDLE}, in 50; C: {LOW}, in 50; D: 3 3, in 10, folded")
    assert result.nets == (50, 10, -50, -10)
    assert result.tell() == ("A wins with 32.", "Main pot: 70 to A.", "Side pot 1: 60 to B.")


def test_an_uncalled_bet_is_returned_even_to_a_loser():
    result = outcome(f"A: {HIGH}, in 20; B: {LOW}, in 26")
    assert result.nets == (20, -20)
    assert result.results[1].returned == 6


def test_the_fee_goes_to_the_main_pot_and_is_never_an_uncalled_bet():
    result = outcome(f"A: {HIGH}, in 20; B: {MIDDLE}, in 50; C: {LOW} | 3 3, in 55")
    assert result.nets == (45, 10, -55)


def test_the_last_player_in_wins_whatever_the_scores():
    result = outcome("A: 8 8, in 1, folded; B: -, in 1")
    assert (result.winners, result.nets, result.showdown) == ((1,), (-1, 1), False)


def test_scores_alone_give_a_winner_and_move_no_chips():
    result = outcome(f"A: {MIDDLE}; B: {LOW} | 8 8; C: 6 6, folded")
    assert (result.winners, result.nets, result.pots) == ((0,), (0, 0, 0), ())


@pytest.mark.parametrize(
    ("text", "chips", "message"),
    [
        ("A: 2 3, folded; B: 4 5, folded", None, "Everyone has folded"),
        (f"A: {HIGH}; B: 4 5", None, "B's 2nd quarter is missing"),
        (f"A: {HIGH}; B: {LOW} | bought", None, "B's overtime is missing"),
        (f"A: {HIGH}, in 5; B: {LOW}", None, "B put in is missing"),
        ("A: 2 3, in 9, folded; B: 4 5, in 5", None, "more than anyone still in"),
        ("A: 2 3, in 0, folded; B: 4 5, in 5", None, "less than the ante"),
        (f"A: {HIGH}, in 5; B: {LOW} | 3 3, in 5", None, "overtime fee of 5"),
        (f"A: {HIGH}, in 50; B: {LOW}, in 50", [40, 90], "had only 40"),
        (f"A: {HIGH}, in 30; B: {LOW}, in 50", [40, 90], "A is 20 short"),
        (
            "; ".join(f"{n}: 10 {n} |||| bought, folded" for n in "234") + "; D: -; E: folded; F: folded",
            None,
            "too few",
        ),
    ],
)
def test_impossible_facts(text, chips, message):
    with pytest.raises(InputError, match=message):
        outcome(text, chips)


def test_every_problem_is_reported_with_its_row_and_column():
    stacks = parse_stacks("6H 2", RULES)
    rows = [
        SeatRow("A", stacks, 5),
        SeatRow("B", stacks, 5, folded=True),
        SeatRow("C", put_in=0, folded=True),
    ]
    assert [problem[:2] for problem in problems(rows, RULES)] == [(1, HandField.CARDS), (2, HandField.PUT_IN)]
