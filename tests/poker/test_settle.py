from random import Random

import pytest

from cardsheet.errors import InputError
from cardsheet.poker.ledger.currency import Currency
from cardsheet.poker.settle import chat_text, settle


def fewest(amounts):
    """Try every way of passing the first balance on to someone on the other side."""
    if not amounts:
        return 0
    first, *rest = amounts
    if not first:
        return fewest(rest)
    others = [at for at, amount in enumerate(rest) if amount * first < 0]
    return 1 + min(fewest([*rest[:at], rest[at] + first, *rest[at + 1 :]]) for at in others)


def test_five_balances_settle_in_three_payments_where_largest_first_takes_four():
    payments = settle({"A": 600, "B": 400, "C": -400, "D": -300, "E": -300})
    assert chat_text(payments, Currency("£")) == "C pays B £4.00\nD pays A £3.00\nE pays A £3.00"


def test_payments_clear_the_balances_and_are_the_fewest():
    random = Random(17)
    for _ in range(300):
        amounts = [random.randint(-9, 9) for _ in range(random.randint(0, 8))]
        amounts.append(-sum(amounts))
        left = {str(at): amount for at, amount in enumerate(amounts)}
        payments = settle(left)
        assert len(payments) == fewest(amounts)
        for payer, payee, amount in payments:
            assert left[payer] <= -amount < 0 < amount <= left[payee]
            left[payer] += amount
            left[payee] -= amount
        assert not any(left.values())


def test_what_cannot_be_settled():
    with pytest.raises(InputError, match=r"add up to \+1"):
        settle({"A": 5, "B": -4})
    with pytest.raises(InputError, match="31 balances"):
        settle({str(at): 1 for at in range(30)} | {"Z": -30})
