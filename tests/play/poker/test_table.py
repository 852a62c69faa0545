"""The poker table, driven as a web page would drive it: no terminal, and nothing printed."""

from random import Random

import msgspec
import pytest

import cardsheet
from cardsheet.errors import InputError
from cardsheet.play.poker.hand import Push, PushKind
from cardsheet.play.poker.keys import keypad
from cardsheet.play.poker.snapshot import Wanted
from cardsheet.play.poker.table import PokerTable
from cardsheet.play.workbook import OpenWorkbook
from tests.support.poker import ANN_WINS, poker_book


def seated(tmp_path, *rules, players="Ann,Bob,Cy"):
    return PokerTable(OpenWorkbook(poker_book(tmp_path, *rules, players=players)))


def tap(table, ranks, overtime_of=None):
    if overtime_of is not None:
        table.push(Push(PushKind.OVERTIME, seat=overtime_of))
    return [table.push(Push(PushKind.CARD, rank)) for rank in ranks.split()][-1]


def say(table, lines):
    return [table.push_line(line) for line in lines.split(" / ")][-1]


def ranks_left(table):
    return [key.label for key in keypad(table.in_play().now).small if key.live]


def balances(book):
    return OpenWorkbook(book).season.evenings[0].ledger.balances()


def test_a_whole_hand_by_taps(tmp_path, capsys):
    table = seated(tmp_path, "money=actions", "overtime=on", "buy-in=30")
    assert (table.hand_number, table.dealer, table.said) == (1, "Cy", [])
    tap(table, "6 7 10 8")
    offer = table.snapshot()
    assert (offer.turn, offer.wanted, table.hand.want.fee) == (1, Wanted.OVERTIME, 5)
    say(table, "yes")
    tap(table, "4 5")
    say(table, "bet 4")

    now = table.snapshot()
    assert now == table.snapshot() and msgspec.json.decode(msgspec.json.encode(now))["pot"] == 3 + 5 + 4
    assert [(seat.quarters[0], seat.chips) for seat in now.seats] == [(13, 25), (8, 24), (0, 29)]
    assert [(m.seat, m.move, m.least, m.most) for m in now.moves] == [
        (1, "call", 4, 4),
        (1, "raise", 1, 10),
        (1, "fold", 0, 0),
    ]
    assert now.may_turn_overtime == (1,) and now.seats[0].chance > now.seats[2].chance

    say(table, "call / fold")
    tap(table, "8 8", overtime_of=1)
    say(table, "x x")
    for quarter in ("K K Q Q", "K K Q Q", "2 J J J"):
        tap(table, quarter)
        saved = say(table, "all check")
    assert str(saved.hands[0]) == "hand 1: Bob wins with 24."
    assert balances(table.workbook.path) == {"Ann": -5, "Bob": 6, "Cy": -1}
    assert (table.hand_number, table.dealer, table.said) == (2, "Ann", [])
    assert capsys.readouterr() == ("", "")


def test_pop_takes_back_one_push_at_a_time_and_reaches_into_the_saved_hand(tmp_path):
    table = seated(tmp_path, players="Ann,Bob")
    seen = [table.snapshot()]
    for enter, text in ((tap, "6"), (tap, "6"), (say, "Bob folds"), (say, "3")):
        enter(table, text)
        seen.append(table.snapshot())
    assert seen[1].turning == "6" and say(table, "2").hands[0].number == 1
    for said in ("2", "3", "Bob folds", "6", "6"):
        assert (table.pop(), table.snapshot(), table.dealer) == (said, seen.pop(), "Bob")
    assert balances(table.workbook.path) == {"Ann": 0, "Bob": 0}
    with pytest.raises(InputError, match="Nothing has been entered"):
        table.pop()


def test_a_refusal_or_a_failed_save_changes_nothing_and_a_misdeal_keeps_the_dealer(tmp_path):
    table = seated(tmp_path)
    table.choose_dealer("a")
    tap(table, "2 2 2 2 3")
    before = table.snapshot()
    assert "2" not in ranks_left(table)
    for refused, message in (
        (lambda: tap(table, "2"), "a fifth 2"),
        (lambda: say(table, "#1 folds"), "part of Ann's stack"),
        (lambda: table.record_line("leave Ann"), "until this hand is over"),
    ):
        with pytest.raises(InputError, match=message):
            refused()
    assert table.snapshot() == before
    table.misdeal()
    assert (table.dealer, table.said) == ("Ann", [])

    say(table, "f / f / 1 / 1")
    book, before = table.workbook.path, table.snapshot()
    away = book.rename(book.with_suffix(".away"))
    with pytest.raises(InputError):
        table.push_line("1")
    assert table.snapshot() == before
    away.rename(book)
    table.push_line("1")
    assert balances(book) == {"Ann": 2, "Bob": -1, "Cy": -1}


def test_it_follows_changes_from_outside_and_never_takes_back_someone_elses(tmp_path):
    table = seated(tmp_path)
    book = table.workbook.path
    say(table, "f / f / 1 / 1 / 1")
    cardsheet.poker_record(book, ANN_WINS)
    with pytest.raises(InputError, match="Nothing has been entered"):
        table.pop()
    assert (table.hand_number, table.dealer) == (3, "Ann")

    say(table, "f / f / 1 / 1")
    cardsheet.poker_record(book, "night")
    table.workbook.refresh()
    assert table.push_line("1").hands[0].seats[0].night == 1
    assert table.night.number == 2


def test_it_stalls_when_everyone_has_left_or_the_poker_is_undone(tmp_path):
    cardsheet.new(book := tmp_path / "both.xlsx", teams="Ann,Bob")
    cardsheet.add(book, template="poker-night")
    table = PokerTable(OpenWorkbook(book))
    table.record_line("leave all")
    assert table.hand is None and table.stalled.kind == "all-left"
    table.undo()
    assert table.snapshot().question == "Ann's 1st quarter"
    table.undo()
    with pytest.raises(InputError, match="has no poker"):
        table.snapshot()


@pytest.mark.parametrize("money", ["actions", "scores"])
def test_whatever_a_snapshot_offers_is_accepted(tmp_path, money):
    table, random = seated(tmp_path, f"money={money}", "overtime=on", "buy-in=300"), Random(4)
    while table.hand_number <= 3:
        now = table.snapshot()
        if now.wanted is Wanted.OVERTIME:
            say(table, "yes")
        elif now.may_turn_overtime and random.random() < 0.3:
            table.push(Push(PushKind.OVERTIME, seat=now.may_turn_overtime[0]))
            tap(table, random.choice(ranks_left(table)))
        elif now.moves and (now.wanted is Wanted.MOVE or random.random() < 0.1):
            move = random.choice(now.moves)
            say(table, f"#{move.seat + 1} {move.move} {random.randint(move.least, move.most) or ''}")
        else:
            tap(table, random.choice(ranks_left(table)))
    assert len(table.night.outcomes) == 3 and cardsheet.check(table.workbook.path) == []


def test_a_count_made_elsewhere_before_a_hand_stays_before_it(tmp_path):
    table = seated(tmp_path, "buy-in=10", players="Ann,Bob")
    cardsheet.poker_record(table.workbook.path, "count Ann=15 Bob=5")
    say(table, "66 / f / 2 / 2")
    assert balances(table.workbook.path) == {"Ann": 7, "Bob": -7}
