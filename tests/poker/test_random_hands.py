"""Seeded random play, and seeded damage to what it writes."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

from cardsheet.actions import pipeline
from cardsheet.actions.poker.record import change_night
from cardsheet.cards import CARDS, PACK, RANKS
from cardsheet.errors import InputError
from cardsheet.poker.hand import Hand
from cardsheet.poker.ledger.money import Rate, parse_chips, parse_money, parse_rate
from cardsheet.poker.notation import HandRecord, parse_hand
from cardsheet.poker.rules import Depth, PokerRules, Schedule, parse_rules, spell_rules
from cardsheet.poker.scoring import score_text
from cardsheet.poker.stacks import parse_stacks, parse_stored
from cardsheet.poker.steps import Act, Choose, Move, PutIn, Show, WantAction, WantChoice, WantStack
from cardsheet.poker.wording.answers import answer
from cardsheet.poker.wording.replay import replay
from cardsheet.season.poker import hands, seating
from tests.support.books import stale_cells
from tests.support.poker import poker_book

NAMES = [
    "1860",
    "=Rovers",
    "A*",
    "Who?",
    "<b>&Co",
    "東京",
    "all",
    "call",
    "call,",
    "#2",
    "bets",
    'x"; y:',
    "C",
]
HANDS = 300


def random_step(hand, pack, random):
    want, size = hand.want, hand.rules.stack_size
    holders = [seat for seat in hand.live if hand.rows[seat].stacks.overtime == ()]
    if isinstance(want, WantChoice):
        return Choose(want.seat, random.random() < 0.7)
    if hand.buyers and hand.quarters_done < 3 and random.random() < 0.1:
        return Choose(random.choice(hand.buyers), buy=True)
    if holders and random.random() < 0.08:
        return Show(random.choice(holders), tuple(pack.pop() for _ in range(size)), overtime=True)
    if isinstance(want, WantStack):
        assert not hand.rows[want.seat].folded
        return Show(want.seat, tuple(pack.pop() for _ in range(size)))
    weights = {Move.FOLD: 1, Move.ALL_IN: 1, Move.CHECK: 20, Move.CALL: 10, Move.BET: 4, Move.RAISE: 2}
    (move,) = random.choices(want.moves, [weights[move] for move in want.moves])
    if move in (Move.BET, Move.RAISE):
        return Act(want.seat, move, random.randint(1, want.most))
    if move is Move.ALL_IN and want.behind is None:
        return Act(want.seat, move, random.randint(1, want.owed + want.most))
    return Act(want.seat, move)


@cache
def random_hand(seed):
    """A finished hand with every action, and the chips that it began with."""
    random = Random(seed)
    rules = PokerRules(
        stack_size=random.choice((2, 3)),
        betting=random.choice(list(Schedule)),
        ace_conversion=random.random() < 0.5,
        overtime=random.random() < 0.8,
        overtime_card=random.choice(RANKS[:-1]),
        ante=random.randint(0, 4),
        max_raise=random.randint(1, 12),
        raises=random.randint(0, 3),
        money=Depth.ACTIONS,
    )
    players = random.sample(NAMES, random.randint(2, 13 // rules.stack_size))
    chips = [random.choice((None, random.randint(1, 12), random.randint(1, 90))) for _ in players]
    pack = [random.choice((card, CARDS[card.rank])) for card in random.sample(PACK, 52)]
    hand = Hand.deal(players, rules, chips)
    while hand.want:
        hand = hand.after(random_step(hand, pack, random))
    return hand, chips


@cache
def random_record(seed):
    return HandRecord.of(random_hand(seed)[0])


def test_the_random_hands_reach_the_awkward_cases():
    met = Counter()
    for seed in range(HANDS):
        hand, _ = random_hand(seed)
        outcome, betting = hand.outcome(), random_record(seed).betting
        words = ("has", "passes", "turns,", "turns before", "buys before", "all-in")
        met.update(word for word in words if word in betting)
        met.update(tie=len(outcome.winners) > 1, side=len(outcome.pots) > 1, last=not outcome.showdown)
    assert len(+met) == 9, met


def test_chips_are_conserved_and_no_folded_player_wins():
    for seed in range(HANDS):
        hand, chips = random_hand(seed)
        outcome = hand.outcome()
        assert sum(outcome.nets) == 0
        for seat, (result, held) in enumerate(zip(outcome.results, chips, strict=True)):
            assert held is None or result.net >= -held
            if result.row.folded:
                assert seat not in outcome.winners
                assert result.net == -result.row.put_in


def test_pots_agree_with_sharing_out_one_layer_of_chips_at_a_time():
    for seed in range(HANDS):
        hand, _ = random_hand(seed)
        outcome = hand.outcome()
        fees = [hand.rules.fee * row.stacks.bought for row in hand.rows]
        stakes = [row.put_in - fee for row, fee in zip(hand.rows, fees, strict=True)]
        due = Counter()
        for layer in range(max(stakes) + 1):
            scores = {s: outcome.results[s].scorecard.total for s in hand.live if stakes[s] >= layer}
            best = [seat for seat in scores if scores[seat] == max(scores.values())]
            chips = sum(stake >= layer for stake in stakes) if layer else sum(fees)
            due.update(dict.fromkeys(best, Fraction(chips, len(best))))
        splits = sum(len(pot.winners) > 1 for pot in outcome.pots)
        for seat, result in enumerate(outcome.results):
            assert abs(result.won + result.returned - due[seat]) < max(splits, 0.01)


def test_notation_round_trips_at_every_depth():
    for seed in range(HANDS):
        hand, chips = random_hand(seed)
        record = random_record(seed)
        assert parse_hand(str(record), hand.rules) == record
        assert replay(record.rows, record.betting, hand.rules, chips).rows == hand.rows
        for rows in (record.rows, tuple(replace(row, put_in=None) for row in record.rows)):
            assert parse_hand(str(HandRecord(rows)), hand.rules, hand.players, chips) == HandRecord(rows)


def test_the_shallower_depths_reach_the_same_result():
    for seed in range(HANDS // 3):
        full, _ = random_hand(seed)
        for depth in (Depth.TOTALS, Depth.SCORES):
            hand = Hand.deal(full.players, replace(full.rules, money=depth))
            for step in full.steps:
                # With no chips counted, overtime is also offered to those who could not pay for it.
                answered = isinstance(step, Choose) and hand.want and step.seat == hand.want.seat
                if isinstance(hand.want, WantChoice) and not answered:
                    hand = hand.after(Choose(hand.want.seat, buy=False))
                if hand.want and (not isinstance(step, Act) or step.move is Move.FOLD):
                    hand = hand.after(step)
            while isinstance(hand.want, WantChoice):
                hand = hand.after(Choose(hand.want.seat, buy=False))
            while hand.want:
                hand = hand.after(PutIn(hand.want.seat, full.rows[hand.want.seat].put_in))
            assert [row.stacks for row in hand.rows] == [row.stacks for row in full.rows]
            if depth is Depth.TOTALS:
                assert hand.outcome() == full.outcome()


def test_exactly_the_listed_moves_are_allowed():
    for seed in range(30):
        hand, _ = random_hand(seed)
        while hand.steps:
            want = (hand := hand.previous).want
            if isinstance(want, WantAction):
                acts = [Act(want.seat, move, amount) for move in Move for amount in (None, 1)]
                assert {act.move for act in acts if not hand.refusal(act)} == set(want.moves)


def damage(text, random):
    bits = [
        *' |/;:,."“”#-=£09TAx\n\x00²٣İſ…',
        "in ",
        "all ",
        "turns before ",
        "has ",
        "to ",
        "9" * 5000,
        "bought",
    ]
    for _ in range(random.randint(1, 3)):
        at = random.randint(0, len(text))
        text = text[:at] + random.choice(["", random.choice(bits)]) + text[at + random.choice((0, 1, 1, 6)) :]
    return text


def test_damaged_text_is_read_or_refused_as_input():
    random, refused = Random(7), Counter()
    for seed in range(HANDS):
        hand, _ = random_hand(seed % 40)
        record, rules, earlier = random_record(seed % 40), hand.rules, hand
        for _ in range(random.randint(1, len(hand.steps))):
            earlier = earlier.previous
        cases = [
            (parse_hand, str(record), rules),
            (parse_hand, str(HandRecord(record.rows)), rules, hand.players),
            (score_text, str(hand.rows[0].stacks)),
            (parse_rules, spell_rules(rules)),
            (
                lambda text, at: answer(at, text),
                random.choice(["raise to 5", "#1 turns 6 7", "all call"]),
                earlier,
            ),
            *((read, "£1,000.50") for read in (parse_money, parse_chips, Rate().read)),
            (parse_rate, "100 chips = £5"),
        ]
        for at, (read, text, *rest) in enumerate(cases):
            try:
                read(damage(text, random), *rest)
            except InputError as error:
                assert str(error) and error.hint
                assert error.span is None or 0 <= error.span[0] <= error.span[1] <= len(error.text)
                refused[at] += 1
    assert len(refused) == len(cases)


def test_a_hand_read_back_from_a_workbook_has_the_result_that_it_had_at_the_table(tmp_path):
    book, played = poker_book(tmp_path, players="X,Y"), [random_hand(seed)[0] for seed in range(100)]

    def act(table):
        for name in NAMES:
            seating.arrive(table, name)
        for hand in played:
            hands.add(table, HandRecord.of(hand), hand.rules)

    change_night(book, act)
    assert [deal.outcome for deal in pipeline.read(book).season.evenings[0].hands] == [
        hand.outcome() for hand in played
    ]
    assert stale_cells(book) == []


def test_stored_stacks_are_read_or_refused_just_as_typed_ones_are():
    def read(parse, text, rules):
        try:
            return parse(text, rules)
        except InputError as error:
            return str(error)

    random = Random(3)
    odd = ["", "9 9 | 9 9 | 9 2", "6 7 | 2", "2 3 | 4 5 | 6 7 | 8 9 | J Q"]
    cases = [(text, PokerRules()) for text in odd]
    for hand, _ in map(random_hand, range(60)):
        for row in hand.rows:
            ranks = " | ".join(" ".join(card.rank for card in stack) for stack in row.stacks.quarters)
            cases += [(text, hand.rules) for text in (str(row.stacks), ranks, damage(ranks, random))]
    assert [read(parse_stored, *case) for case in cases] == [read(parse_stacks, *case) for case in cases]
