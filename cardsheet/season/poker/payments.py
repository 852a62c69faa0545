"""Real money: payments made, who keeps the bank, and who bears a gap in the chips."""

from __future__ import annotations

from contextlib import suppress

from msgspec import structs

from cardsheet import names
from cardsheet.errors import InputError, RuleError
from cardsheet.poker.ledger.money import parse_money
from cardsheet.poker.settle import Payment
from cardsheet.season.facts import Happening, Player
from cardsheet.season.poker import tab
from cardsheet.season.poker.derive import evenings
from cardsheet.season.poker.entry import Edit, NightEditor
from cardsheet.season.poker.views import owing

SHARE, NOBODY = "share", "none"


def pay(
    editor: NightEditor,
    payer: str,
    payee: str,
    amount: str,
    *,
    on_tab: bool | None = None,
    only_if_owed: bool = False,
) -> None:
    """`amount` is money, even with no sign. Unless `on_tab` says, the debts tell what it is for."""
    giver, taker = editor.player(payer), editor.player(payee)
    if giver == taker:
        raise RuleError(f"{giver.name}'s payment has to be to another player.", "Say who was paid.")
    currency = editor.rate_for(amount).currency
    payment = Payment(giver.name, taker.name, parse_money(amount, currency))
    if not payment.amount:
        raise RuleError(f"{giver.name}'s payment has to be more than nothing.", "Give the amount paid.")
    on_tab = _is_for_the_tab(editor, payment) if on_tab is None else on_tab
    if only_if_owed and payment not in _asked_for(editor, on_tab=on_tab):
        raise RuleError("that payment is not owed any more.", "Look again at what is.")
    what = Happening.PAYS_TAB if on_tab else Happening.PAYS
    editor.move(giver, what, to=taker.id, money=currency.plain(payment.amount))
    towards = " on the tab" if on_tab else ""
    editor.tell(giver, f"has paid {taker.name} {currency.format(payment.amount)}{towards}")
    due = tab.due(evenings(editor.facts, [])) if on_tab else editor.evening.debts.due
    if due.get(giver.name, 0) > 0 and giver.name != editor.evening.debts.banker:
        now = owing(due[giver.name], currency)
        editor.warnings.append(InputError(f"that is more than was owed, so {giver.name} {now}."))


def choose_banker(editor: NightEditor, name: str) -> None:
    banker = None if _is_word(editor, name, NOBODY) else _at_the_table(editor, name)
    editor.store(structs.replace(editor.night, banker=banker.id if banker else None))


def bear_gap(editor: NightEditor, choice: str) -> None:
    """`share`, a player, or `none` to leave any gap open."""
    shared = _is_word(editor, choice, SHARE)
    bearer = None if shared or _is_word(editor, choice, NOBODY) else _at_the_table(editor, choice)
    editor.store(structs.replace(editor.night, gap_shared=shared, gap_borne_by=bearer.id if bearer else None))


def settle_gaps(editor: NightEditor, choice: str, *, every_night: bool = False) -> None:
    """Store who bears the night's gap, or that of every night whose gap is still open."""
    own = editor.number
    open_gaps = [n.number for n in evenings(editor.facts, []) if n.ledger.gap and not n.debts.bearers]
    for number in open_gaps if every_night else [own]:
        editor.store(editor.facts.nights[number])
        if editor.readable_evening().ledger.gap:
            bear_gap(editor, choice)
            editor.edits.append(Edit(f"the choice of who bears night {number}'s gap", is_clause=False))
    editor.store(editor.facts.nights[own])


def _asked_for(editor: NightEditor, *, on_tab: bool) -> tuple[Payment, ...]:
    return tab.of_all(evenings(editor.facts, [])).payments if on_tab else editor.evening.payments()


def _is_for_the_tab(editor: NightEditor, payment: Payment) -> bool:
    """It is, if it is one that settling the tab asks for, or if only other nights' debts explain it."""
    nights, night = evenings(editor.facts, []), editor.evening
    if night.on_tab:
        return True
    with suppress(InputError):  # a night that does not balance asks for no payments
        if payment in _asked_for(editor, on_tab=False):
            return False
        if payment in _asked_for(editor, on_tab=True):
            return True
    owed_tonight = -night.debts.due.get(payment.payer, 0)
    return owed_tonight < payment.amount and -tab.due(nights)[payment.payer] > max(owed_tonight, 0)


def _is_word(editor: NightEditor, typed: str, word: str) -> bool:
    """A player of that name comes first."""
    return names.key(typed) == word and word not in map(names.key, editor.evening.ledger.players)


def _at_the_table(editor: NightEditor, name: str) -> Player:
    player = editor.player(name)
    editor.evening.ledger.account(player.name)
    return player
