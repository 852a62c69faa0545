from random import Random

import pytest

from cardsheet.competition.bracket import (
    Slot,
    Source,
    joining_by_round,
    joining_by_tier,
    round_names,
    seeded_bracket,
    seeds_of,
)


def bracket(count, waves=()):
    return seeded_bracket(
        [Slot(Source.TEAM, seed) for seed in range(1, count + 1)], joining_by_tier(waves or [count])
    )


def entrants(ties):
    return [slot.number for tie in ties for slot in tie[1:] if slot.source is Source.TEAM]


@pytest.mark.parametrize(("count", "byes", "first_round"), [(9, 7, 1), (92, 36, 28), (16, 0, 8), (3, 1, 1)])
def test_the_top_seeds_get_the_byes(count, byes, first_round):
    rounds = bracket(count)
    assert len(rounds[0]) == first_round
    assert sorted(entrants(rounds[1])) == list(range(1, byes + 1))
    assert sum(map(len, rounds)) == count - 1


def test_higher_tiers_enter_later():
    assert [len(entrants(ties)) for ties in bracket(92, [20, 24, 24, 24])] == [48, 24, 0, 20, 0, 0, 0, 0]


def test_any_bracket_is_a_tree_that_the_top_two_seeds_can_only_meet_at_the_end_of():
    random = Random(1)
    for _ in range(200):
        waves = [random.randint(1, 30) for _ in range(random.randint(2, 5))]
        rounds = bracket(sum(waves), random.choice([waves, ()]))
        assert sorted(seed for ties in rounds for seed in entrants(ties)) == list(range(1, sum(waves) + 1))
        best = {}
        for ties in rounds:
            sides = {
                t.tie: [s.number if s.source is Source.TEAM else best.pop(s.number) for s in t[1:]]
                for t in ties
            }
            assert not best
            best = {tie: min(seeds) for tie, seeds in sides.items()}
        assert list(sides.values()) == [[1, 2]]


def test_round_names():
    assert round_names([8, 4, 2, 1]) == ["Round of 16", "Quarter-final", "Semi-final", "Final"]
    assert round_names([1, 4, 2, 1]) == ["Round 1", "Quarter-final", "Semi-final", "Final"]
    assert round_names([1, 1]) == ["Round 1", "Final"]


def test_the_seeds_can_be_read_back_from_a_bracket():
    for count, waves in ((2, ()), (11, ()), (16, ()), (92, (20, 24, 24, 24))):
        ties = {tie.tie: tie.slots for ties in bracket(count, waves) for tie in ties}
        assert [slot.number for slot in seeds_of(ties, count - 1)] == list(range(1, count + 1))


@pytest.mark.parametrize(
    ("first", "third", "joining"),
    [
        (80, 44, [80, 0, 44, 0, 0, 0, 0, 0]),
        (79, 44, [78, 1, 44, 0, 0, 0, 0, 0]),
        (48, 44, [16, 32, 44, 0, 0, 0, 0, 0]),
        (81, 44, [2, 79, 0, 44, 0, 0, 0, 0, 0]),
    ],
)
def test_the_first_starters_make_up_the_numbers_for_those_that_enter_late(first, third, joining):
    assert joining_by_round([1] * first + [3] * third)[::-1] == joining


def test_any_entry_rounds_leave_one_winner():
    random = Random(2)
    for _ in range(300):
        starts = [random.randint(1, random.choice([2, 4, 12])) for _ in range(random.randint(2, 40))]
        playing = 0
        for joins in reversed(joining_by_round(starts)):
            assert (playing + joins) % 2 == 0 < playing + joins, starts
            playing = (playing + joins) // 2
        assert (playing, sum(joining_by_round(starts))) == (1, len(starts)), starts
