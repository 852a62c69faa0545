import json
import subprocess
import sys

import pytest

from tests.support.books import new_book, scores
from tests.support.cli import attempt, ok
from tests.support.poker import ANN_WINS, BOB_WINS, SAMPLE, enter, look, nets, poker_book, turned_down


@pytest.fixture
def book(tmp_path):
    return poker_book(tmp_path, "buy-in=100", "rate=100 chips = £5")


def test_score_gives_quarters_and_total():
    plain, converted = (
        json.loads(ok("poker", "score", "6 A | 2 3 | K 9 | 7 8", "--json", *option).out)
        for option in ([], ["--ace-conversion"])
    )
    assert (plain["quarters"], plain["total"]) == ([6, 5, 0, 15], 26)
    assert (converted["quarters"], converted["total"]) == ([7, 5, 0, 15], 27)
    assert "safety, field goal" in ok("poker", "score", "6A", "23").out
    assert attempt("poker", "score", "6 XH | 2 3").code == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--teams", "A,B,C,D,E", "--rule", "stack-size=3"], "need 60 cards"),
        (["--rule", "ace-conversion=on", "--rule", "overtime-card=A"], "cannot both"),
        (["--teams", "Ann,ann"], "named twice"),
        (["--teams", "Ann,"], "at least 2"),
        (["--rule", "antes=2"], "did you mean ante?"),
        (["--legs", "2"], "no legs"),
    ],
)
def test_a_table_that_cannot_be_played_makes_no_workbook(tmp_path, options, message):
    ran = attempt("new", tmp_path / "p.xlsx", "--template", "poker-night", *options)
    assert ran.code == 2 and message in ran.err
    assert not (tmp_path / "p.xlsx").exists()


def test_a_copied_template_can_be_changed(tmp_path):
    text = ok("template", "poker-night").out.replace("ante = 1", "ante = 4").replace("North", "Zed")
    (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
    ok("new", tmp_path / "p.xlsx", "--template", tmp_path / "ours.toml")
    assert "ante=4" in ok("poker", "rules", tmp_path / "p.xlsx").out
    assert next(iter(nets(tmp_path / "p.xlsx"))) == "Zed"


def test_a_hand_is_recorded_settled_and_undone(book):
    assert "Ann wins with 26." in ok("poker", "record", book, ANN_WINS).out
    assert nets(book) == {"Ann": 12, "Bob": -1, "Cy": -11}
    assert ok("poker", "settle", book).out.splitlines()[1:] == ["Bob pays Ann £0.05", "Cy pays Ann £0.55"]
    assert ok("undo", book).out == "Undid hand 1.\n"
    assert set(nets(book).values()) == {0}


def test_odd_chips_go_from_the_dealers_left(tmp_path):
    book = poker_book(tmp_path, players="A,B,C,D")
    tie = "C: 8K QQ JJ 99, in 33; A: 62 KK 44 55, in 33; D: 77, in 2, folded; B: 8A 45 9J QA, in 33"
    enter(book, tie)
    assert nets(book) == {"C": 1, "A": 1, "B": 0, "D": -2}


def test_an_all_in_makes_a_side_pot(tmp_path):
    book = poker_book(tmp_path, players="A,B,C,D")
    hand = "A: 88 KK QQ JJ, in 20; B: 77 44 55 99, in 50; C: 22 KK QQ JJ, in 50; D: 33, in 10, folded"
    enter(book, "buy-in A 20", "buy-in B 90", "buy-in C 90", "buy-in D 90", hand)
    assert nets(book) == {"A": 50, "B": 10, "C": -50, "D": -10}


def test_settling_takes_the_fewest_payments(tmp_path):
    book = poker_book(tmp_path, "money=scores", "buy-in=10", players="A,B,C,D,E")
    enter(book, "cash-out A 16", "cash-out B 14", "cash-out C 6", "cash-out D 7", "cash-out E 7")
    assert [tuple(row.values()) for row in look("settle", book)] == [
        ("C", "B", 4),
        ("D", "A", 3),
        ("E", "A", 3),
    ]


def test_a_gap_is_shown_and_stops_settling_until_a_recount(book):
    enter(book, ANN_WINS, "cash-out Ann £5.60", "cash-out Bob 4,95", "cash-out Cy 80")
    assert look("ledger", book)["gap"] == -9
    assert "Gap: 9 chips (£0.45) fewer" in ok("poker", "ledger", book).out
    assert "9 too few" in turned_down("settle", book)
    assert "recount" in turned_down("cash-out", book, "Cy", 89)
    ok("poker", "recount", book, "Cy", 89)
    assert look("ledger", book)["gap"] == 0


def test_with_only_scores_the_money_waits_for_the_cash_outs(tmp_path):
    book = poker_book(tmp_path, "money=scores", "buy-in=50", players="Ann,Bob")
    enter(book, "66 KK QQ JJ; 22 44 55 99")
    assert nets(book) == {"Ann": None, "Bob": None}
    assert "needs a count" in turned_down("cash-out", book, "Ann")
    enter(book, "cash-out Ann 80", "cash-out Bob 20")
    assert nets(book) == {"Ann": 30, "Bob": -30}


def test_unnamed_hands_follow_the_deal_and_a_void_one_is_dealt_again(book):
    unnamed = "88 KK QQ JJ, in 2; 22 44 55 99, in 2; 33, in 1, folded"
    enter(book, unnamed, unnamed)
    ok("poker", "void", book)
    enter(book, unnamed, "sit-out Cy", "arrive Dee 50 left of Ann", unnamed)
    hands = look("hands", book)
    assert [hand["status"] for hand in hands] == ["played", "void", "played", "played"]
    orders = [[seat["player"] for seat in hand["seats"]] for hand in hands]
    assert orders == [["Ann", "Bob", "Cy"], [], ["Bob", "Cy", "Ann"], ["Bob", "Ann", "Dee"]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (ANN_WINS.replace("7 7", "6 6 6"), "3 cards, not 2"),
        (ANN_WINS.replace("4 5", "9 9"), "a fifth 9"),
        (ANN_WINS.replace("in 11", "in 101"), "had only 100"),
        (ANN_WINS.replace("Bob: 4 5, in 1, folded; ", ""), "leaves out Bob"),
        (ANN_WINS.replace("Bob", "Rob"), "Did you mean Bob?"),
        ("Ann: 66; Bob: 22; Cy: 33; betting: Bob bets 5", "out of turn"),
        ("buy-in Dee 100", "has to arrive first"),
        ("buy-in Ann £0.02", "not a whole number of chips"),
        ("buy-in Ann -5", "not an amount"),
        ("arrive Ann", "at the table already"),
        ("night 2026-02-30", "not a date"),
        ("rules ante=lots", "cannot be"),
        ("rebuy", "needs a few words"),
    ],
)
def test_a_file_with_a_bad_line_records_nothing(book, line, message):
    said = turned_down("record", book, "--from", "-", stdin=f"# Friday\nrules raises=2\n{line}\n{BOB_WINS}")
    assert "line 3" in said and message in said


def test_a_hand_keeps_the_rules_that_it_was_played_by(book):
    enter(book, ANN_WINS, "rules ace-conversion=on, ante=1", ANN_WINS, "rules ante=5, stack-size=3")
    assert [hand["seats"][0]["total"] for hand in look("hands", book)] == [26, 27]
    ok("poker", "record", book, ANN_WINS.replace("7 7", "7 8").replace("Q J", "6 A"), "--replace", 1)
    assert [seat["total"] for seat in look("hands", book, 1)[0]["seats"]] == [26, 0, 23]


def test_a_hand_of_another_depth_is_taken_with_a_warning(book):
    assert "gives only scores" in enter(book, "66 KK QQ JJ; 22 44 55 99; 33, folded").err


def test_nights_add_up_in_money_whatever_their_rates(book):
    enter(book, ANN_WINS)
    ok("poker", "night", book, "--players", "Bob,Cy,Ann", "--rule", "rate=10p", "--date", "2027-01-01")
    enter(book, BOB_WINS)
    lines = [(row["player"], row["pence"], row["nights"]) for row in look("leaderboard", book)]
    assert lines == [("Bob", -5 + 70, 2), ("Ann", 60 - 10, 2), ("Cy", -55 - 60, 2)]
    assert nets(book, "--night", 1)["Ann"] == 12
    assert "played for £" in turned_down("night", book, "--rule", "rate=$1")


def test_the_sample_replays(tmp_path):
    book = poker_book(tmp_path, players="Ann,Bob,Cy,Dee")
    ok("poker", "record", book, "--from", SAMPLE)
    winners = [hand["winners"] for hand in look("hands", book, "--night", 1)]
    assert winners == [["Ann"], ["Bob", "Cy"], ["Dee"], ["Ann"], ["Eli"], ["Cy"]]
    assert nets(book) == {"Ann": -30, "Bob": 60, "Cy": -40, "Dee": 40, "Eli": -30}
    ok("undo", book)
    assert look("hands", book) == [] and "Eli" not in nets(book)
    ok("check", book)


def test_hands_wait_in_the_queue_while_the_workbook_is_open(book):
    lock, before = book.with_name("~$" + book.name), book.read_bytes()
    lock.write_bytes(b"")
    assert "queue" in enter(book, ANN_WINS).err
    enter(book, "night 2027-01-01", "arrive Dee", "sit-out Dee", BOB_WINS)
    assert book.read_bytes() == before and nets(book)["Bob"] == 7
    lock.unlink()
    ok("sync", book)
    assert (nets(book, "--night", 1)["Ann"], nets(book)["Bob"]) == (12, 7)
    assert "queued" not in ok("poker", "ledger", book).err


def test_poker_and_soccer_share_a_workbook(tmp_path):
    book = new_book(tmp_path, teams="Ann,Bob,Cy")
    assert "has no poker" in turned_down("ledger", book)
    ok("add", book, "--template", "poker-night")
    enter(book, ANN_WINS)
    ok("record", book, "2-1")
    assert (scores(book), nets(book)["Ann"]) == ({1: (2, 1)}, 12)
    assert "has poker already" in attempt("add", book, "--template", "poker-night").err
    for _ in range(3):
        ok("undo", book)
    assert "has no poker" in turned_down("ledger", book)
    ok("add", book, "--template", "poker-night", "--teams", "X,Y")
    assert list(nets(book)) == ["X", "Y"]


def test_soccer_can_be_added_to_a_poker_workbook(book):
    enter(book, ANN_WINS)
    ok("add", book, "--teams", "A,B")
    ok("record", book, "0-3")
    assert (scores(book), nets(book)["Ann"]) == ({1: (0, 3)}, 12)


def test_a_soccer_result_does_not_load_the_poker_rules(tmp_path):
    script = "import sys; from cardsheet.cli.app import run; run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "record", new_book(tmp_path), "2-1"]
    printed = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert "cardsheet.sheets.parsed" in printed and "poker" not in printed


def test_a_new_night_says_when_nobody_has_chips(book):
    assert "record buy-in all 100" in ok("poker", "night", book).err
    assert ok("poker", "night", book, "--rule", "buy-in=50").err == ""
    assert [row["bought"] for row in look("ledger", book)["players"]] == [50, 50, 50]
    assert enter(book, "night", "buy-in all 20").err == ""


def test_the_first_currency_that_is_typed_is_kept(tmp_path):
    book = poker_book(tmp_path, "buy-in=£5")
    assert look("ledger", book)["rate"] == "100 chips = £1.00"
    ok("poker", "rules", book, "--rule", "rate=100 = 2.00")
    assert look("ledger", book)["rate"] == "100 chips = £2.00"
    assert "another currency" in turned_down("rebuy", book, "Ann", "€5")
    book.unlink()
    assert "250 chips (€2.50)" in enter(poker_book(tmp_path), "buy-in Ann €2,50").out


def test_a_hands_betting_is_told_with_names(tmp_path):
    book = poker_book(tmp_path, "money=actions")
    enter(book, "Ann: 6 A | 2 3; Bob: 4 5; Cy: 7 7 | Q J; betting: bet 5, fold, call / bet 10, fold")
    told = "  Q1: Ann bets 5, Bob folds, Cy calls 5.\n  Q2: Ann bets 10, Cy folds.\n"
    assert told in ok("poker", "hands", book, 1).out
