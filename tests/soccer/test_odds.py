from collections import Counter, defaultdict
from functools import cache
from random import Random

import pytest

from cardsheet.cards import CARDS, parse
from cardsheet.errors import RuleError
from cardsheet.soccer.conditions import Conditions, Decider, HouseRules, Venue
from cardsheet.soccer.dealer import deal_match
from cardsheet.soccer.entry import result_of
from cardsheet.soccer.game import Phase, play
from cardsheet.soccer.odds import odds, poisson
from cardsheet.soccer.pack import full_pack
from cardsheet.soccer.shoot_out import KickCards, home_wins
from cardsheet.soccer.values import NEEDS_COLOUR, scores_penalty
from tests.support.forecasts import agrees

CUP = Conditions(decider=Decider())
LEVEL = ". . . . . . . ."


def under(handicap=0, venue="home", rules=(), decider=None):
    return Conditions(Venue(venue), handicap, HouseRules().amended(rules), decider)


VARIED = [
    under(),
    under(0, "neutral", decider=Decider()),
    under(1, rules=["favour-stronger=jokers"], decider=Decider()),
    under(-2, "neutral", ["favour-stronger=jokers-and-red-jacks"], Decider((1, 1), away_goals=True)),
    under(
        3, rules=["balanced-jacks=on", "fifth-red-jack=opponent"], decider=Decider((2, 1), away_goals=True)
    ),
    under(-4, rules=["balanced-jacks=on", "penalties=seventy"], decider=Decider((0, 2))),
    under(7, "neutral", decider=Decider((3, 0))),
]


@pytest.mark.parametrize(
    ("conditions", "published"),
    [
        (under(), (0.491118, 0.238609, 0.270273)),
        (under(venue="neutral"), (0.347792, 0.304415, 0.347792)),
        (under(-3), (0.751236, 0.158803, 0.089960)),
    ],
)
def test_the_published_odds(conditions, published):
    found = odds(conditions)
    assert (found.home_win, found.draw, found.away_win) == pytest.approx(published, abs=5e-7)
    assert sum(found.scores.values()) == pytest.approx(1, abs=1e-12)
    assert found.home_through is None


def test_the_published_goals():
    assert odds(under()).expected_goals == pytest.approx((1.615, 1.154), abs=5e-4)
    assert odds(under(rules=["balanced-jacks=on"])).expected_goals == pytest.approx((1.56, 1.21), abs=5e-3)


def test_poisson_is_five_points_out_for_neutral_draws():
    assert poisson(odds(under(venue="neutral"))).draw == pytest.approx(0.254, abs=5e-4)


def test_poisson_keeps_the_goals_already_scored():
    exact = odds(under(), parse("2D KC"))
    rough = poisson(exact, (2, 1))
    assert min(rough.scores) == (2, 1)
    assert rough.expected_goals == pytest.approx(exact.expected_goals)
    assert poisson(odds(under(), parse("2D . . . . .")), (2, 0)).scores == {(2, 0): 1}


def plain(card):
    """Without its suit, which never matters."""
    if card.is_joker or card.marked:
        return card
    return CARDS[card.rank + card.colour] if card.rank in NEEDS_COLOUR else CARDS["."]


def brute_force(conditions, dealt):
    """Every way that the engine can go on from these cards: the score when this phase ends, and who wins.

    Deals that differ only in their order, and have come to the same score, go on as one.
    """
    pack = Counter(map(plain, full_pack(conditions.rules)))
    whole = KickCards.among(full_pack(conditions.rules), conditions)
    start = play(dealt, conditions)
    whistle = start.minute + 15 * start.cards_to_go
    scores, through = defaultdict(float), 0
    going = [(start, 1)]
    while going:
        games, chances = {}, defaultdict(float)
        for before, chance in going:
            cards = before.cards
            left = pack - Counter(map(plain, cards))
            for card, count in left.items():
                game = play((*cards, card), conditions)
                share = chance * count / left.total()
                if before.minute < game.minute == whistle:
                    scores[game.goals] += share
                key = game.goals, game.phase, *sorted(each.code for each in (*cards, card))
                games[key] = game
                chances[key] += share
        going = []
        for key, game in games.items():
            if game.complete:
                through += chances[key] * (result_of(game).lead(conditions.decider or Decider()) > 0)
            elif game.phase is not Phase.SHOOT_OUT:
                going.append((game, chances[key]))
            elif conditions.rules.favour_stronger.startswith("jokers"):  # checked kick by kick below
                kicks = whole.without(KickCards.among(game.cards, conditions))
                through += chances[key] * home_wins(kicks, conditions.handicap < 0)
            else:
                through += chances[key] / 2  # test_a_shoot_out_starts_even shows this
    return scores, through


@pytest.mark.parametrize("conditions", VARIED)
@pytest.mark.parametrize("cards", ["KH XH 2C XA . 2D AS", "XH XA XA . KS QD JH", "XH XH XA XA KD . KC ."])
def test_part_dealt_matches_against_every_way_they_can_go(conditions, cards):
    scores, through = brute_force(conditions, parse(cards))
    found = odds(conditions, parse(cards))
    assert dict(found.scores) == pytest.approx(scores, abs=1e-12)
    assert found.home_through == (pytest.approx(through, abs=1e-12) if conditions.decider else None)


@pytest.mark.parametrize(
    ("conditions", "cards"),
    [
        (CUP, "2D 2C . . ."),
        (CUP, "2D 2H 2C 2S . ."),
        (CUP, ". . . . . . XH 2D"),
        (under(2, rules=["favour-stronger=jokers"], decider=Decider((1, 0), True)), "KC . . . . ."),
        (under(3, rules=["balanced-jacks=on"], decider=Decider()), "XH MB MR XA . . ."),
        (under(), "2D 2D 2H"),
    ],
)
def test_with_jokers_still_to_come_and_in_extra_time(conditions, cards):
    scores, through = brute_force(conditions, parse(cards))
    found = odds(conditions, parse(cards))
    assert dict(found.scores) == pytest.approx(scores, abs=1e-12)
    assert found.home_through == (pytest.approx(through, abs=1e-12) if conditions.decider else None)


@pytest.mark.parametrize("conditions", VARIED)
def test_whole_matches_against_the_dealer(conditions):
    random, trials, found = Random(5), 4000, odds(conditions)
    games = [deal_match(conditions, random) for _ in range(trials)]
    seen = Counter(game.score_at(90) for game in games)
    assert seen.keys() <= found.scores.keys()
    assert all(agrees(chance, seen[score], trials) for score, chance in found.scores.items())
    if conditions.decider:
        wins = sum(result_of(game).lead(conditions.decider) > 0 for game in games)
        assert agrees(found.home_through, wins, trials)


@pytest.mark.parametrize("conditions", VARIED[1:])
def test_the_odds_now_are_the_average_of_the_odds_after_the_next_card(conditions):
    """With the brute force for the last cards, this carries exactness back to the first."""
    cards = ()
    for following in parse("XA KD KC . ."):
        pack = Counter(map(plain, full_pack(conditions.rules))) - Counter(map(plain, cards))
        after = [(odds(conditions, (*cards, card)), count / pack.total()) for card, count in pack.items()]
        now = odds(conditions, cards)
        assert now.home_through == pytest.approx(sum(o.home_through * p for o, p in after), abs=1e-12)
        assert now.draw == pytest.approx(sum(o.draw * p for o, p in after), abs=1e-12)
        cards += (following,)


def shoot_out(conditions, dealt):
    """Kick by kick through the engine, until so many have been taken that what is left hardly counts."""

    @cache
    def as_a_kick(card):
        sides = sum(scores_penalty(card, conditions, home=home) for home in (True, False))
        return CARDS[("K", "J*H", ".")[sides]]

    kinds = Counter(map(as_a_kick, full_pack(conditions.rules)))
    seen = {}

    def chance(cards):
        game = play(cards, conditions)
        score = game.penalties
        if game.complete:
            return int(score[0] > score[1])
        key = score, *sorted(as_a_kick(card).code for card in game.kicks)
        if key not in seen and len(game.kicks) < 50:
            left = kinds - Counter(map(as_a_kick, cards))
            seen[key] = sum(count / left.total() * chance((*cards, card)) for card, count in left.items())
        return seen.get(key, 0)

    return chance(dealt)


def test_a_shoot_out_starts_even():
    for cards in (LEVEL, "2D 2C KD KC QH QS XH XA . ."):
        assert shoot_out(CUP, parse(cards)) == pytest.approx(0.5, abs=1e-5)
        assert odds(CUP, parse(cards)).home_through == 0.5


@pytest.mark.parametrize("rule", ["penalties=listed", "penalties=seventy"])
@pytest.mark.parametrize(
    "kicks", [".", "K", ". K JH", "XH JS K .", ". . . . . . . . .", ". " * 10 + "K", ". K . K . K"]
)
def test_part_way_through_a_shoot_out(rule, kicks):
    conditions, cards = under(rules=[rule], decider=Decider()), parse(f"{LEVEL} {kicks}")
    found = odds(conditions, cards)
    assert found.home_through == pytest.approx(shoot_out(conditions, cards), abs=1e-5)
    assert (found.draw, found.expected_goals) == (1, (0, 0))


@pytest.mark.parametrize(("handicap", "cards"), [(-1, f"XH XA XA {LEVEL}"), (1, f"XH XA {LEVEL} . . K XA .")])
def test_a_shoot_out_that_favours_the_stronger_side(handicap, cards):
    conditions = under(handicap, rules=["favour-stronger=jokers"], decider=Decider())
    found = odds(conditions, parse(cards)).home_through
    assert found == pytest.approx(shoot_out(conditions, parse(cards)), abs=1e-5)
    assert (found > 0.5) == (handicap < 0)


def test_a_finished_match_is_certain():
    found = odds(CUP, parse("KC . . . . . 2D 2D"))
    assert (found.away_win, found.expected_goals, found.home_through) == (1, (0, 1), 0)


def test_a_lead_that_cannot_be_caught_is_certain():
    found = odds(CUP, parse("2D 2D 2H 2H KD"))
    assert (found.home_win, found.draw, found.home_through) == (1, 0, 1)


def test_cards_that_are_gone_cannot_come_again():
    assert max(away for _, away in odds(under(), parse("2C 2C 2S 2S XH XA XH XA .")).scores) == 9


@pytest.mark.parametrize("typed", ["2R KB 7 JR", "2H KS . JD", "2D KC 10S MR"])
def test_a_card_needs_no_suit(typed):
    assert odds(CUP, parse(typed)) == odds(CUP, parse("2D KC 4H JH"))


def test_a_fourth_red_jack_must_be_the_marked_one():
    balanced = under(rules=["balanced-jacks=on"])
    four, marked = odds(balanced, parse("JR JR JR JR")), odds(balanced, parse("JR JR JR MR"))
    assert (four.expected_goals[0] - 1, four.expected_goals[1]) == pytest.approx(marked.expected_goals)


def test_more_than_the_pack_holds_is_refused():
    with pytest.raises(RuleError, match="only 2 home jokers"):
        odds(under(), parse("XH XH XH"))
