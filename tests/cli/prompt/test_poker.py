from cardsheet.actions import pipeline
from tests.support.cli import attempt, ok
from tests.support.poker import ANN_WINS, look, nets, poker_book
from tests.support.terminal import CTRL_C, terminal

FIVE = "Ann,Bob,Cy,Dee,Eli"


def piped(book, script, run=ok):
    return run("play", book, stdin=script.replace(" / ", "\n"))


def test_five_players_with_a_fold_an_overtime_an_all_in_and_a_tie(tmp_path):
    book = poker_book(tmp_path, "money=actions", "overtime=on", "buy-in=30", players=FIVE)
    first = (
        "6h as / 10 8 / yes / 4 5 / 7 7 / k 3 / check / bet 10 / fold / all call / "
        "2 3 / 6d 4 / j q / 9 9 / Bob turns 3 2 / bet 10 / c / c / f / all check / "
        "q 4 / 5 5 / k j / all-in / all-in / call / 8 6 / k 9 / 8 2"
    )
    second = (
        "7 4 / 3 3 / 2 2 / 9 9 / 8 K / 6 Q / Cy folds / Dee folds / Eli folds / 5 5 / J J / Q 9 / 4 4 / 2 3"
    )
    said = piped(
        book, f"{first} / rebuy Bob / rebuy Dee 30 / rules money=totals / {second} / 20 / 5 / 1 / 1 / 20"
    )
    assert "Hand 1: Eli deals." in said.out and "Hand 2: Ann deals." in said.out
    assert "Bob and Ann tie on 13." in said.out and "Chance" in said.out
    assert "not dealt in until a rebuy: Bob and Dee" in said.err
    assert nets(book) == {"Ann": 72 + 3, "Bob": -30 + 4, "Cy": -1 - 5, "Dee": -30 - 1, "Eli": -11 - 1}


def test_with_only_scores_a_folded_players_cards_are_not_asked_for(tmp_path):
    book = poker_book(tmp_path, "money=scores", "buy-in=50")
    hand = "66 / 22 / 33 / Bob folds / KK / 44 / QQ / 55 / JJ / 99"
    said = piped(book, f"{hand} / cash-out Ann 70 / cash-out Bob 45 / cash-out Cy 35 / settle")
    assert "Ann wins with 12." in said.out and "Cy pays Ann 0.15" in said.out


def test_all_in_is_an_answer_to_what_was_put_in(tmp_path):
    book = poker_book(tmp_path, players="Ann,Bob")
    piped(book, "buy-in Ann 8 / buy-in Bob 50 / 66 / 22 / KK / 44 / QQ / 55 / JJ / 99 / all-in / 10")
    assert nets(book) == {"Ann": 8, "Bob": -8}


def test_back_reaches_into_the_hand_just_saved_and_a_misdeal_leaves_nothing(tmp_path):
    book = poker_book(tmp_path, players="Ann,Bob")
    piped(book, "77 / misdeal / 88 / back / 66 / fold / 3 / 1 / back / 2")
    (hand,) = look("hands", book)
    assert (hand["seats"][0]["cards"], nets(book)) == ("6 6", {"Ann": 2, "Bob": -2})


def test_a_chosen_dealer_outlasts_a_buy_in_and_then_the_deal_moves_on(tmp_path):
    said = piped(poker_book(tmp_path), "dealer Ann / buy-in all 9 / f / f / 1 / 1 / 1").out
    assert said.count("Hand 1: Ann deals.") == 2 and "Hand 2: Bob deals." in said


def test_a_refused_line_stops_a_pipe_so_that_no_stack_goes_to_the_wrong_player(tmp_path):
    book = poker_book(tmp_path)
    ran = piped(book, f"{ANN_WINS} / 6h 2 / 6h 3 / f / f / 1 / 1 / 1", attempt)
    assert ran.code == 2 and "Line 3" in ran.err and "seen already" in ran.err
    assert "not saved. It had: 6h 2" in ran.err
    assert len(look("hands", book)) == 1


def test_a_rebuy_or_an_arrival_during_a_hand_counts_from_the_next(tmp_path):
    book = poker_book(tmp_path, "buy-in=10", players="Ann,Bob")
    ran = piped(book, "66 / rebuy Ann 50 / arrive Dee 20 / Bob folds / 11", attempt)
    assert "Ann put in 11 but had only 10" in ran.err
    assert "until this hand is over" in piped(book, "resume / count Ann=5", attempt).err
    said = piped(book, "resume / 10 / 4 / 22 33 88").out
    assert "Hand 2: Dee deals." in said and "Dee has 16" in said
    assert nets(book) == {"Ann": 4, "Bob": -4, "Dee": 0}
    moves = pipeline.read(book).season.facts.movements.values()
    assert [move.after for move in moves] == [0, 0, 1, 1]


def test_a_half_played_hand_survives_a_restart_and_a_fold_is_asked_about_at_once(tmp_path):
    book = poker_book(tmp_path)
    with terminal("play", book) as screen:
        screen.see("Ann, Q1>")
        screen.type("66 22 33\rBob folds\r")
        screen.see("Bob put in>")
        screen.type("2\r")
        screen.until(lambda: "Bob put in> 2" in screen.text and screen.line.startswith("Ann, Q2>"))
    with terminal("play", book) as screen:
        screen.see("Carrying on from: 66 22 33 / Bob folds / 2", "Ann, Q2>")
        screen.type("KK QQ\rfix Cy Q1 88\rJJ 99\r44 55\rall 7\r")
        screen.see("Cy wins with 16.")
    assert nets(book) == {"Ann": -7, "Bob": -2, "Cy": 9}


def test_a_table_that_the_pack_cannot_serve_waits_for_someone_to_sit_out(tmp_path):
    book = poker_book(tmp_path, "stack-size=3", players="A,B,C,D")
    said = piped(book, "arrive E / sit-out A / 6 6 6")
    assert "need 60 cards" in said.err and "B has 18" in said.out


def test_in_a_terminal_the_board_is_live_and_a_refused_line_is_simply_typed_again(tmp_path):
    book = poker_book(tmp_path, "money=actions", "buy-in=50", players="Ann,Bob")
    with terminal("poker", "play", book) as screen:
        screen.see("Ann, Q1>", "Stacks of 2 cards")
        screen.type("8h 7")
        screen.see_live("15", "%")
        screen.enter()
        screen.see("Bob, Q1>")
        screen.enter("8h 2")
        screen.see("has been seen already")
        screen.enter("3 2")
        screen.see("Ann (check, bet 1-10 or fold)>")
        screen.enter()
        screen.see("Ann checks.")
        screen.enter("bet 4, fold")
        screen.see("Bob wins as the last player in.", "Hand 2: Ann deals.", "Bob, Q1>")
        screen.type(CTRL_C)
        assert screen.finish() == 0
    assert nets(book) == {"Ann": -1, "Bob": 1}


def test_a_line_that_is_refused_for_no_slip_makes_way_for_the_remedy(tmp_path):
    book = poker_book(tmp_path, "buy-in=100", players="Ann,Bob")
    with terminal("play", book) as screen:
        screen.see("Ann, Q1>")
        screen.type("66\rcash-out Ann 5\r")
        screen.see("until this hand is over")
        screen.type("misdeal\rcash-out Ann 90\r66\rcash-out Bob\rsettle\r")
        screen.see("10 too few")
        screen.type("recount Ann 100\r")
        screen.see("Ann left with 100 chips")
        screen.enter("setle")
        screen.see("did you mean settle?")


def test_enter_alone_says_what_is_wanted(tmp_path):
    with terminal("play", poker_book(tmp_path, players="Ann,Bob")) as screen:
        screen.see("Ann, Q1>")
        screen.enter()
        screen.see("Type Ann's 2 cards.")
        screen.type("66\rfold\r\r")
        screen.see("Type the chips that Bob put in before folding")


def test_looking_at_the_money_during_a_hand_says_that_it_is_left_out(tmp_path):
    said = piped(poker_book(tmp_path), "settle / 66 / settle / ledger / leaderboard")
    assert said.err.count("Hand 1 is not finished, so it is left out") == 3


def test_the_dealer_who_was_announced_keeps_the_pack(tmp_path):
    book = poker_book(tmp_path)
    nameless = "66, in 1, folded; 22, in 1, folded; 33, in 1, folded; 77 | 88, in 1"
    said = piped(book, f"{ANN_WINS} / arrive Eli £5 / {nameless} / undo")
    assert said.out.count("Hand 2: Ann deals.") == 3 and "Eli deals" not in said.out
    assert "Ann wins as the last player in." in said.out


def test_a_bet_may_be_money_and_cards_typed_too_soon_are_called_cards(tmp_path):
    book = poker_book(tmp_path, "money=actions", "rate=10 chips = $1", players="Ann,Bob")
    ran = piped(book, "66 / Bob Q1 22 / bet $0.50 / call / 88 / 33 / Bob Q1 7J", attempt)
    assert "Ann bets 5." in ran.out and "Those are cards, but the betting is not over" in ran.err
