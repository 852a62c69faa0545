"""Whatever phones, the terminal and a restart do, every card is on the match that its screen showed."""

import shutil
from itertools import count, cycle
from unittest import mock

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from lxml import html

import cardsheet
from cardsheet.actions import photo
from tests.support.books import new_book
from tests.support.machines import run_machine
from tests.support.pages import Device, Pages
from tests.support.readings import reading

CARDS = [rank + suit for suit in "HCDS" for rank in ("3", "K", "4", "5", "6", "2", "7", "8", "9", "10")]
HOME_WINS = ["KH 3D 4D 5D 6D 7D", "2H 3C 4C 5C 6C 7C", "QD 3S 4S 5S 6S 7S"]
phones = st.integers(0, 2)


def cards_on(board):
    return [
        part.text_content()
        for part in board.xpath(".//div[contains(@class, 'pitch')]/*[position() > last() - 3]")
    ]


class Evening(RuleBasedStateMachine):
    """`down` is the model: what has been put down for each match, whether or not it is saved yet.

    `owed` is the refusal that each phone has yet to answer, and `passed` the matches
    that each has asked to go past.
    """

    def __init__(self, book, in_order):
        super().__init__()
        self.book, self.in_order, self.pages = book, in_order, Pages(book)
        self.down, self.owed, self.last_author = {}, {}, None
        self.cards, self.scores = cycle(CARDS), (f"{goals}-0" for goals in count(1))

    @initialize(size=st.sampled_from([1, 4]))
    def sit_down(self, size):
        self.phones = [Device(self.pages) for _ in range(3)]
        self.phones[0].choose(size=size)
        self.passed = {phone: set() for phone in self.phones}
        self.last_card = {}

    def teardown(self):
        self.pages.kill()

    def at(self, which):
        phone = self.phones[which]
        return phone if phone.is_here else phone.come_back()

    def played(self):
        rows = (row for row in cardsheet.fixtures(self.book) if row.home_goals is not None)
        return {row.match: row.cards or f"{row.home_goals}-{row.away_goals}" for row in rows}

    def really_down(self):
        self.pages.settle()
        return {number: text.split() for number, text in (self.pages.rows() | self.played()).items()}

    def send(self, phone, message, shown, text):
        """It counts for the match that was shown, or is refused. If nothing is in its way, it counts."""
        before, cards = phone.match, self.down.get(shown, [])
        now = html.fromstring(phone.client.get(phone.address).text).get_element_by_id("live")
        is_current = now.fields["for"].split()[:1] == message["for"].split()[:1]
        is_in_the_way = "Not counted" in now.text_content() or (
            cards if "typed" in message else text in cards
        )
        has_seen_it_all = cards_on(phone.board) == cards_on(now)
        if phone.send(message).refused:
            if is_current and has_seen_it_all and not is_in_the_way:
                assert "nother phone has just" in phone.refused or "omeone else changed" in phone.refused
                assert self.last_author is not phone
            self.note_refusal(phone)
            return
        assert is_current and has_seen_it_all
        self.last_author = phone
        if "typed" in message:
            self.owed.pop(phone, None)  # a slip comes back to its box, so the next line answers it
        self.down.setdefault(shown, []).append(text)
        self.last_card[phone] = shown
        if phone.match != before == shown:
            self.check_nothing_passed_over(phone)

    def note_refusal(self, phone):
        (self.owed[phone],) = (do.split()[1] for do in phone.buttons("drop"))

    def press_answer(self, phone, verb):
        """Any phone may answer for one that has left."""
        answered = phone.buttons(verb)[0].split()[1]
        self.owed = {each: refusal for each, refusal in self.owed.items() if refusal != answered}
        return phone.press(verb)

    def check_nothing_passed_over(self, phone):
        if not self.in_order or phone.match is None or (len(phone.rows) > 1 and phone.rows[0] in self.down):
            return
        others = [other for other in self.phones if other is not phone and other.is_here]
        theirs = {number for other in others for number in self.rows_now(other)}
        skipped = set(range(1, phone.match)) - self.down.keys() - self.passed[phone] - theirs
        assert not skipped - {*phone.rows}

    def rows_now(self, phone):
        """Without its holder seeing them."""
        stale = phone.board
        phone.look()
        rows, phone.board = phone.rows, stale
        return rows

    def accept_losses(self, may_change):
        """After a change to the workbook: other cards leave the table only with a word to someone."""
        now = self.really_down()
        for number in self.down.keys() - now.keys() - set(may_change):
            self.check_said(number)
        assert all(now[n] == self.down.get(n) for n in now.keys() - set(may_change))
        self.down = now

    def check_said(self, number):
        told = [phone for phone in self.phones if f"atch {number}," in self.all_said_to(phone)]
        assert told, f"the cards of match {number} went without a word"

    def all_said_to(self, phone):
        """Answering each refusal in turn, by throwing it away."""
        said = phone.come_back().text
        while phone.buttons("drop"):
            said += self.press_answer(phone, "drop").text
            self.down = self.really_down()
        return said

    @rule(which=phones, taps=st.integers(1, 8), ahead=st.booleans(), twice=st.booleans())
    def tap(self, which, taps, ahead, twice):
        """`ahead` makes them all before any is answered, and `twice` sends each again."""
        phone = self.at(which)
        made = lambda: (card := next(self.cards), phone.match, phone.message(f"card {card}"))  # noqa: E731
        for card, shown, message in [made() for _ in range(taps)] if ahead else (made() for _ in range(taps)):
            if shown:
                self.send(phone, message, shown, card)
                if twice:
                    phone.send(message)

    @rule(which=phones)
    def type_a_score(self, which):
        phone, score = self.at(which), next(self.scores)
        if phone.match:
            self.send(phone, phone.message("type", typed=score), phone.match, score)

    @rule(one=phones, other=phones, looks=st.booleans())
    def two_phones_type_the_same_score(self, one, other, looks):
        first, second, score = self.at(one).come_back(), self.at(other).come_back(), next(self.scores)
        if first is not second and (number := first.match) and number == second.match:
            self.send(first, first.message("type", typed=score), number, score)
            if looks:
                second.look()
            if not first.refused:
                assert second.do("type", typed=score).refused
                self.note_refusal(second)

    def fresh(self, which):
        """A phone, once all have answered everything, if its match has no cards yet."""
        for each in self.phones:
            if each.is_here or each is self.phones[which]:
                self.all_said_to(each)
        phone = self.phones[which].come_back()
        return phone if phone.match and phone.match not in self.down else None

    def finish_answering(self, phone, use, doubted, waited):
        """The doubted cards count only if asked for, and those that waited come after them."""
        number = phone.match
        assert self.really_down() == self.down
        self.press_answer(phone, "use" if use else "drop")
        if cards := [*doubted * use, *waited]:
            self.down.setdefault(number, []).extend(cards)
            self.last_card[phone] = number

    @rule(which=phones, more=st.integers(0, 3), use=st.booleans(), restarts=st.booleans())
    def double_tap(self, which, more, use, restarts):
        if phone := self.fresh(which):
            first, *waited = (next(self.cards) for _ in range(1 + more))
            self.send(phone, phone.message(f"card {first}"), phone.match, first)
            if not phone.refused:
                assert phone.do("card .", doubled="yes").refused
                assert all(phone.do(f"card {card}").refused for card in waited)
                if restarts:
                    self.pages.restart()
                self.finish_answering(phone.come_back(), use, ["."], waited)

    @rule(one=phones, other=phones, more=st.integers(0, 2), use=st.booleans())
    def tap_a_match_that_has_just_ended(self, one, other, more, use):
        self.fresh(other)
        first, second, score = self.fresh(one), self.fresh(other), next(self.scores)
        if first and second and first is not second and first.match == second.match:
            late, waited = [next(self.cards) for _ in range(2)], [next(self.cards) for _ in range(more)]
            messages = [second.message(f"card {card}") for card in late]
            self.send(first, first.message("type", typed=score), first.match, score)
            assert all(second.send(message).refused for message in messages)
            self.note_refusal(second)
            if second.match and second.match not in self.down:
                assert all(second.do(f"card {card}").refused for card in waited)
                self.finish_answering(second, use, late, waited)

    @rule(one=phones, other=phones)
    def two_phones_tap_at_once(self, one, other):
        self.fresh(other)
        both = self.fresh(one), self.fresh(other)
        if all(both) and one != other:
            cards = [next(self.cards) for _ in both]
            posts = [(p.address, p.message(f"card {card}")) for p, card in zip(both, cards, strict=True)]
            refused = [answer.json()["refused"] for answer in self.pages.at_once(*posts)]
            assert sum(map(bool, refused)) == (both[0].match == both[1].match)
            for phone, card, why in zip(both, cards, refused, strict=True):
                if not why:
                    self.down[phone.match], self.last_card[phone] = [card], phone.match
                phone.look()
            self.last_author = None

    @rule(which=phones, at=st.integers(0, 3))
    def move_to_a_row(self, which, at):
        phone = self.at(which).come_back()
        if phone.buttons("row ") and (rows := self.open(phone)):
            assert phone.do(f"row {rows[at % len(rows)]}").match == rows[at % len(rows)]

    @rule(which=phones)
    def take_back(self, which):
        phone = self.at(which)
        if "Not counted" in phone.client.text(phone.address) or not (shown := phone.match):
            return
        if phone.do("back").refused:
            self.note_refusal(phone)
            return
        now = self.really_down()
        changed = [number for number, cards in self.down.items() if now.get(number, []) == cards[:-1]]
        assert phone.match in changed and phone.match in (shown, self.last_card.get(phone))
        if self.in_order and not phone.cards and shown == phone.match:
            assert phone.match not in now
        self.accept_losses([phone.match])

    @rule(which=phones)
    def undo(self, which):
        phone = self.at(which).come_back()
        for do in phone.buttons("undo "):
            number = int(do.split()[1])
            sharing = [
                p for p in self.phones if p.buttons(do) and p.is_here and self.rows_now(p) == phone.rows
            ]
            if phone.do(do).refused:
                assert not self.in_order, phone.refused  # in a cup, a later tie may rest on it
                self.note_refusal(phone)
                return
            assert number not in self.played() and number in phone.rows
            assert all(number in self.rows_now(other) for other in sharing)
            self.accept_losses(phone.rows)

    @rule(which=phones, use=st.booleans())
    def answer(self, which, use):
        """Cards go to the match on the screen, and only if they are asked for or were waiting."""
        phone = self.at(which).come_back()
        if verb := "use" if use and phone.buttons("use") else "drop" if phone.buttons("drop") else "":
            shown, may_grow = phone.match, verb == "use" or "Waiting" in phone.text
            self.press_answer(phone, verb)
            if may_grow and shown:
                was, now = self.down.get(shown, []), self.really_down().get(shown, [])
                assert now[: len(was)] == was
                self.down |= {shown: now} if now else {}
                self.last_card[phone] = shown

    @rule(which=phones, rows=st.integers(1, 3), leave_out=st.integers(0, 3))
    def photograph(self, which, rows, leave_out):
        """Each row goes to the match that was beside it at first, and the first to the screen's."""
        phone = self.at(which).come_back()
        if not phone.match or any(len(self.down.get(number, ())) >= 6 > 0 for number in self.open(phone)):
            return
        (link,) = phone.board.xpath(".//a[@data-camera]/@href")
        with mock.patch.object(photo, "read_data", return_value=reading(*HOME_WINS[:rows])):
            page = phone.client.post(link, files={"file": ("table.jpg", b"")})
        about = [" ".join(p.text_content().split()) for p in html.fromstring(page.text).find_class("about")]
        numbers = [int(line.split()[1]) if line.startswith("Match") else None for line in about]
        assert numbers[0] == self.open(phone)[0]
        if None in numbers or (rows, leave_out) == (1, 1):
            return
        if 0 < leave_out <= rows:
            page = phone.client.submit_from(page, "/photo/", ("do", f"out {leave_out}"))
        own = phone.rows
        assert phone.client.submit_from(page, "/photo/", ("do", "save")).is_success
        saved = {n: HOME_WINS[at].split() for at, n in enumerate(numbers) if at + 1 != leave_out}
        for number in saved.keys() & self.down.keys() - {*own}:
            self.check_said(number)
        self.down |= saved
        phone.look()

    def open(self, phone):
        played = self.played()
        return [number for number in phone.rows if number not in played]

    @rule(which=phones, at=st.integers(0, 5))
    def go_to_a_match(self, which, at):
        phone, played = self.at(which), self.played()
        page = html.fromstring(phone.client.get(phone.address.replace("/play", "/play/layout")).text)
        if ready := [int(number) for number in page.xpath("//button[@name='match']/@value")]:
            number = ready[at % len(ready)]
            assert phone.choose(match=number).match == number
            for each in self.phones:  # those that share a match with it later go along with it
                self.passed[each] |= set(range(1, number)) - played.keys()

    @rule(which=phones)
    def leave(self, which):
        self.phones[which].leave()

    @rule(which=phones)
    def reload(self, which):
        self.phones[which].come_back()

    @rule(written=st.booleans())
    def restart(self, written):
        if written:
            self.pages.notice()
        here = [phone for phone in self.phones if phone.is_here]
        was = [(phone.come_back().match, phone.buttons("undo")) for phone in here]
        self.pages.restart()
        assert [(phone.come_back().match, phone.buttons("undo")) for phone in here] == was

    @rule(which=phones, races=st.booleans())
    def the_terminal_records_a_phones_match(self, which, races):
        """With `races`, the phone enters its own score before the app has noticed."""
        phone, score = self.at(which).come_back(), next(self.scores)
        if number := phone.match:
            cardsheet.record(self.book, score, match=number)
            if races:
                self.owed.pop(phone, None)
                if not phone.do("type", typed=(late := next(self.scores))).refused:
                    self.down[number] = [late]
            self.pages.notice()
            if number in self.down:
                self.check_said(number)
            self.down[number] = [score]

    @precondition(lambda self: self.played())
    @rule()
    def the_terminal_undoes(self):
        before = self.played()
        cardsheet.undo(self.book, confirm=True)
        undone = before.keys() - self.played().keys()
        self.pages.notice()
        self.accept_losses(undone)

    @invariant()
    def every_card_is_where_the_model_has_it(self):
        assert self.really_down() == self.down

    @invariant()
    def a_refusal_is_said_until_it_is_answered(self):
        for phone in self.owed:
            assert "Not counted" in phone.client.text(phone.address)


@pytest.mark.parametrize("template", ["league", "cup"])
def test_every_card_is_on_the_match_that_its_screen_showed(tmp_path, monkeypatch, template):
    options = ("--legs", 1) if template == "league" else ("--template", "cup")
    made, numbers = new_book(tmp_path, *options, teams="A,B,C,D,E,F,G,H"), count()

    def evening():
        (folder := tmp_path / str(next(numbers))).mkdir()
        return Evening(shutil.copy(made, folder / "season.xlsx"), in_order=template == "league")

    run_machine(evening, monkeypatch, runs=8, steps=40)
