"""Who pays whom, in the fewest payments.

A set of payments links the players into groups whose balances each sum to zero, and a group of k needs
at least k - 1 payments. So the fewest payments come from the most groups, which are found by full search.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cardsheet import limits
from cardsheet.errors import InputError, RuleError
from cardsheet.poker.ledger.currency import Currency


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int


def settle(balances: Mapping[str, int], *, search_up_to: int | None = None) -> tuple[Payment, ...]:
    """Clear `balances`, which are positive for winners. Nobody both pays and is paid.

    With more than `search_up_to` of them, the payments are few, but may not be the fewest.
    """
    if gap := sum(balances.values()):
        raise RuleError(f"the balances add up to {gap:+,}, not to zero.", "Check the buy-ins and cash-outs.")
    groups: list[list[str]] = []
    rest: list[str] = []
    for name in filter(balances.get, balances):
        # Some best answer always has a pair of opposites settle between themselves.
        opposite = next((other for other in rest if balances[other] == -balances[name]), None)
        if opposite is None:
            rest.append(name)
        else:
            rest.remove(opposite)
            groups.append([opposite, name])
    if search_up_to is not None and len(rest) > search_up_to:
        groups, rest = [*groups, rest], []
    if len(rest) > limits.SETTLING_PLAYERS:
        raise InputError(
            f"there are {len(rest)} balances to settle, and the most is {limits.SETTLING_PLAYERS}.",
            "Settle one night at a time.",
        )
    groups += [[rest[at] for at in group] for group in _most_groups([balances[name] for name in rest])]
    payments = [payment for group in groups for payment in _pay({name: balances[name] for name in group})]
    return tuple(sorted(payments, key=lambda payment: (payment.payer.casefold(), -payment.amount)))


def through(banker: str, balances: Mapping[str, int]) -> tuple[Payment, ...]:
    """Clear `balances` with every payment made to or by the banker."""
    others = {name: balance for name, balance in balances.items() if name != banker}
    paid_in = [Payment(name, banker, -balance) for name, balance in others.items() if balance < 0]
    paid_out = [Payment(banker, name, balance) for name, balance in others.items() if balance > 0]
    return (*paid_in, *paid_out)


def chat_text(payments: Iterable[Payment], currency: Currency) -> str:
    """Payments in pence, one a line."""
    lines = [f"{payer} pays {payee} {currency.format(amount)}" for payer, payee, amount in payments]
    return "\n".join(lines) or "Nobody owes anything."


def _most_groups(amounts: list[int]) -> list[list[int]]:
    sums = [0]
    for amount in amounts:
        sums += [total + amount for total in sums]
    bits = [1 << at for at in range(len(amounts))]
    # most[subset]: how often the running total can touch zero, over every order of that subset.
    most = [0] * len(sums)
    for subset in range(1, len(sums)):
        before = max([most[subset ^ bit] for bit in bits if subset & bit])
        most[subset] = before if sums[subset] else before + 1
    groups: list[list[int]] = []
    subset = len(sums) - 1
    while subset:
        if sums[subset] == 0:
            groups.append([])
        _, last = max((most[subset ^ bit], at) for at, bit in enumerate(bits) if subset & bit)
        groups[-1].append(last)
        subset ^= bits[last]
    return groups


def _pay(left: dict[str, int]) -> Iterable[Payment]:
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        yield Payment(payer, payee, amount)
