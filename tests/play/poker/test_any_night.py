"""Whatever several phones, the terminal and a restart do, no chip or penny is made or lost."""

import re
import shutil
from dataclasses import dataclass, field
from itertools import count

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import cardsheet
from tests.support.cli import ok
from tests.support.machines import run_machine
from tests.support.pages import Device, Pages
from tests.support.poker import look, poker_book

PLAYERS = ("Ann", "Bob", "Cy")
PENCE_A_CHIP = 5
phones, players, amounts = st.integers(0, 1), st.sampled_from(PLAYERS), st.integers(1, 4)


@dataclass(eq=False)
class Hand:
    """All but the winner fold. `answers` are a player with None for a fold, or with what they put in."""

    number: int
    seats: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    nets: dict | None = None

    def settle(self):
        put_in = [(player, chips) for player, chips in self.answers if chips]
        if len(put_in) == len(self.seats):
            *losers, (winner, _) = put_in
            self.nets = {player: -chips for player, chips in losers} | {winner: sum(c for _, c in losers)}


class Night(RuleBasedStateMachine):
    """`events` are the model: each hand, and each ("buy" or "count", player, chips), in their true order."""

    def __init__(self, book):
        super().__init__()
        self.book, self.pages = book, Pages(book)
        self.phones = [Device(self.pages) for _ in range(2)]
        self.events = [("buy", player, 100) for player in PLAYERS]
        self.away, self.owed, self.night = set(), set(), 1

    def teardown(self):
        self.pages.kill()

    @property
    def hands(self):
        return [event for event in self.events if isinstance(event, Hand)]

    @property
    def in_play(self):
        return next((hand for hand in self.hands if hand.nets is None), None)

    def chips(self, before=None):
        held = dict.fromkeys(PLAYERS, 0)
        for event in self.events[: self.events.index(before) if before else None]:
            if isinstance(event, Hand):
                held = {player: chips + (event.nets or {}).get(player, 0) for player, chips in held.items()}
            else:
                what, player, chips = event
                held[player] = chips + (held[player] if what == "buy" else 0)
        return held

    def seen(self, which):
        """A phone that is up to date, and has answered every refusal."""
        phone = self.phones[which].come_back()
        while phone.buttons("drop"):
            phone.press("drop")
        self.owed.discard(phone)
        return phone

    def hand_on(self, phone):
        number = int(re.search(r"Hand (\d+)", phone.text)[1])
        if self.in_play is None:
            seats = [name.strip("▶\ufe0e") for name in phone.board.xpath(".//tbody//th/span/text()")]
            self.events.append(Hand(number, seats))
        assert self.in_play.number == number
        return self.in_play

    def answer_once(self, phone, amount, all_in):
        hand = self.hand_on(phone)
        if asked := re.search(r"What did (\w+) put in", phone.text):
            player, is_winner = asked[1], (asked[1], None) not in hand.answers
            chips = max(chips or 0 for _, chips in hand.answers) if is_winner else amount
            if is_winner and all_in:
                chips = self.chips(before=hand)[player]
            do = "line all-in" if is_winner and all_in else f"line {chips}"
        else:
            do = (folds := phone.buttons("line #"))[amount % len(folds)]
            player, chips = hand.seats[int(do.removeprefix("line #")[0]) - 1], None
        assert not phone.do(do).refused, phone.refused
        hand.answers.append((player, chips))
        hand.settle()

    @rule(which=phones, answers=st.integers(1, 5), amount=amounts, all_in=st.booleans())
    def play(self, which, answers, amount, all_in):
        phone = self.seen(which)
        for _ in range(answers):
            self.answer_once(phone, amount, all_in)
            self.pages.settle()
            phone.look()

    @rule(which=phones, amount=amounts)
    def finish_the_hand(self, which, amount):
        self.answer_once(phone := self.seen(which), amount, all_in=False)
        while self.in_play:
            self.answer_once(phone, amount, all_in=False)

    @rule(which=phones, amount=amounts)
    def both_phones_answer_at_once(self, which, amount):
        first, second = self.seen(which), self.seen(1 - which)
        late = second.message(next(iter(second.buttons("line #")), "line 2"))
        self.answer_once(first, amount, all_in=False)
        assert second.send(late).refused
        self.owed.add(second)

    @precondition(lambda self: not self.in_play and not self.away)
    @rule(which=phones, looks=st.booleans())
    def both_phones_type_a_whole_hand(self, which, looks):
        first, second, line = self.seen(which), self.seen(1 - which), "Ann +5, Bob -2, Cy -3"
        self.hand_on(first).nets = {"Ann": 5, "Bob": -2, "Cy": -3}
        assert not first.do("type", typed=line).refused
        if looks:
            second.look()
        assert second.do("type", typed=line).refused
        self.owed.add(second)

    @precondition(lambda self: self.in_play and len(self.in_play.answers) > 1)
    @rule(which=phones)
    def take_back(self, which):
        assert not self.seen(which).do("back").refused
        self.in_play.answers.pop()

    @rule(which=phones)
    def undo(self, which):
        if "undo" in (phone := self.seen(which)).buttons("undo"):
            assert self.hands, "Undo is offered for a night that is over"
            assert not phone.do("undo").refused, phone.refused
            self.hands[-1].nets = None
            self.in_play.answers.pop()

    @rule(which=phones, player=players, killed=st.booleans())
    def rebuy_twice_by_mistake(self, which, player, killed):
        """It is sent again, perhaps to an app that has forgotten it. Then the one that counted is undone."""
        if player not in self.away:
            phone = self.seen(which)
            phone.author = "one typist"
            assert not phone.send(message := phone.message("type", typed=f"rebuy {player} 20")).refused
            if killed:
                self.restart(written=False)
                self.events.append(("buy", player, 20))
                assert phone.send(message | {"tap": message["tap"][::-1]}).refused
            else:
                assert not phone.send(message).press("undo ").refused

    @rule(which=phones, player=players, at_the_terminal=st.booleans())
    def rebuy(self, which, player, at_the_terminal):
        if player not in self.away:
            self.record(which, f"rebuy {player} 20", at_the_terminal)
            self.events.append(("buy", player, 20))

    @precondition(lambda self: not self.in_play and not self.away)
    @rule(which=phones, moved=st.integers(0, 3), at_the_terminal=st.booleans())
    def count_the_chips(self, which, moved, at_the_terminal):
        held = self.chips()
        counts = held | {"Ann": held["Ann"] + moved, "Bob": held["Bob"] - moved}
        self.record(
            which, "count " + " ".join(f"{p}={chips}" for p, chips in counts.items()), at_the_terminal
        )
        self.events += [("count", player, chips) for player, chips in counts.items()]

    @precondition(lambda self: not self.in_play)
    @rule(which=phones, player=players)
    def sit_out_or_in(self, which, player):
        player = next(iter(self.away), player)
        self.record(which, f"sit-{'in' if self.away else 'out'} {player}")
        self.away ^= {player}

    def record(self, which, line, at_the_terminal=False):
        if at_the_terminal:
            cardsheet.poker_record(self.book, line)
            self.pages.notice()
        else:
            phone = self.seen(which)
            phone.author = "one typist"  # so that the same line twice is meant twice
            assert not phone.do("type", typed=line).refused, phone.refused

    @precondition(lambda self: any(hand.nets and len(hand.nets) == 3 for hand in self.hands))
    @rule(amount=amounts, noticed=st.booleans())
    def correct_an_earlier_hand(self, amount, noticed):
        """If a count followed, the chips that it gave stand."""
        hand = next(hand for hand in self.hands if hand.nets and len(hand.nets) == 3)
        hand.nets, hand.answers = {"Ann": -amount, "Bob": -4, "Cy": amount + 4}, []
        line = ", ".join(f"{player} {net:+}" for player, net in hand.nets.items())
        if noticed:
            assert self.pages.client().post(f"/poker/hand/{hand.number}", data={"typed": line}).is_success
        else:
            ok("poker", "record", self.book, line, "--replace", hand.number)
        self.pages.notice()

    @precondition(lambda self: not self.away and (not self.in_play or self.in_play is self.events[-1]))
    @rule(which=phones, is_the_same=st.booleans())
    def the_terminal_records_a_hand(self, which, is_the_same):
        """One that is under way has lost its number, and is saved only if someone says that it is another."""
        ours, receipt = self.in_play, cardsheet.poker_record(self.book, "Bob +2, Ann -1, Cy -1")
        self.pages.notice()
        theirs = Hand(receipt.hands[0].hand, nets={"Ann": -1, "Bob": 2, "Cy": -1})
        self.events = [*(event for event in self.events if event is not ours), theirs]
        if ours and is_the_same:
            self.seen(which).press("discard")
        elif ours:
            self.seen(which).press("retry")
            ours.number += 1
            self.events.append(ours)

    @precondition(lambda self: not self.in_play and not self.away)
    @rule(which=phones)
    def start_another_night(self, which):
        self.record(which, "night")
        self.record(which, "buy-in all 100")
        self.events, self.night = [("buy", player, 100) for player in PLAYERS], self.night + 1

    @rule(written=st.booleans())
    def restart(self, written):
        if written:
            self.pages.notice()
        could_undo = "undo" in self.phones[0].come_back().buttons("undo")
        self.pages.restart()
        assert all(phone.come_back().buttons("undo") or not could_undo for phone in self.phones)

    @invariant()
    def the_workbook_has_each_hand_once_and_every_chip(self):
        self.pages.settle()
        stored = look("hands", self.book)
        nets = {
            h["hand"]: {s["player"]: s["net"] for s in h["seats"]} for h in stored if h["night"] == self.night
        }
        assert nets == {hand.number: hand.nets for hand in self.hands if hand.nets}
        put_in = {h["hand"]: {s["player"]: s["put_in"] for s in h["seats"]} for h in stored}
        for hand in self.hands:
            if hand.nets and hand.answers:
                assert put_in[hand.number] == {player: chips for player, chips in hand.answers if chips}
        accounts = look("ledger", self.book)["players"]
        held = self.chips()
        assert {row["player"]: row["bought"] + row["net"] for row in accounts} == held
        assert [row["pence"] for row in accounts] == [row["net"] * PENCE_A_CHIP for row in accounts]

    @invariant()
    def a_refusal_is_said_until_it_is_answered(self):
        for phone in self.owed:
            assert "Not counted" in phone.client.text(phone.address)


def test_no_chip_or_penny_is_made_or_lost(tmp_path, monkeypatch):
    made, numbers = poker_book(tmp_path, "buy-in=100", "rate=100 chips = £5"), count()

    def night():
        (folder := tmp_path / str(next(numbers))).mkdir()
        return Night(shutil.copy(made, folder / "poker.xlsx"))

    run_machine(night, monkeypatch, runs=8, steps=40)
