"""The poker sheets, as someone with a spreadsheet program would use them."""

import re
import shutil
import zipfile
from pathlib import Path
from random import Random

import openpyxl
import pytest

from cardsheet.cards import PACK
from cardsheet.poker.rules import parse_rules
from cardsheet.poker.scoring import score
from cardsheet.poker.stacks import parse_stacks
from cardsheet.poker.wording.names import quote
from tests.support.books import AWKWARD_NAMES, editing, recalculated, shown, stale_cells
from tests.support.cli import attempt, ok
from tests.support.ooxml import assert_sound
from tests.support.poker import ANN_WINS, BOB_WINS, SAMPLE, enter, look, nets, poker_book, turned_down

PERIODS = ("Q1", "Q2", "Q3", "Q4", "OT")
BOTH = {"Ann": 11, "Bob": 6, "Cy": -17}
# It respells the print area as $A:$O, which openpyxl cannot read.
_SAVED_BY_LIBREOFFICE = pytest.mark.filterwarnings("ignore:Print area cannot be set")


@pytest.fixture(scope="module")
def two_hands(tmp_path_factory):
    path = poker_book(tmp_path_factory.mktemp("poker"), "buy-in=100")
    enter(path, ANN_WINS, BOB_WINS)
    return path


@pytest.fixture
def book(tmp_path, two_hands):
    return Path(shutil.copy(two_hands, tmp_path))


def hands(path):
    return [row for row in shown(path, "Hands").records() if row["Player"]]


def test_the_sample_is_sound_and_every_stored_value_is_true(tmp_path):
    book = poker_book(tmp_path, players="Ann,Bob,Cy,Dee")
    assert stale_cells(book) == []
    ok("poker", "record", book, "--from", SAMPLE)
    ok("poker", "void", book)
    assert_sound(book.read_bytes())
    assert stale_cells(book) == []


def test_the_sheets_show_the_hands_the_ledger_and_the_leaderboard(book):
    enter(book, "cash-out Cy 80")
    first = hands(book)[0]
    assert [first[header] for header in (*PERIODS[:4], "Total", "Result", "Net")] == [
        6,
        5,
        0,
        15,
        26,
        "won",
        12,
    ]
    ledger = shown(book, "Ledger", "Bought")
    assert [(row["Player"], row["Net"]) for row in ledger.records()] == [
        ("Ann", 11),
        ("Bob", 6),
        ("Cy", -20),
        ("Total", -3),
    ]
    assert "Gap: 3 chips" in ledger.sheet["A2"].value
    leaders = shown(book, "Leaderboard", "Winnings").records()
    assert [(row["Player"], row["Winnings"]) for row in leaders] == [
        ("Ann", 0.11),
        ("Bob", 0.06),
        ("Cy", -0.2),
    ]


def test_the_chart_follows_the_winnings_and_gains_a_line_for_a_new_player(book):
    enter(book, "arrive Dee")
    with zipfile.ZipFile(book) as parts:
        (chart,) = [
            parts.read(name).decode()
            for name in parts.namelist()
            if re.search(r"charts/chart\w*\.xml$", name)
        ]
    cells = openpyxl.load_workbook(book, data_only=True)["Poker workings"]
    hidden = {
        at for its in cells.column_dimensions.values() if its.hidden for at in range(its.min, its.max + 1)
    }
    lines = {}
    for series in re.findall(r"<(?:c:)?ser>.*?</(?:c:)?ser>", chart, re.DOTALL):
        name, _, values = (cells[ref.replace("$", "")] for ref in re.findall(r"!([$A-Z0-9:]+)<", series))
        if name.column not in hidden:
            lines[name.value] = [row[0].value for row in values if row[0].value is not None]
    assert lines == {
        "Ann": [0, 0.12, 0.11],
        "Bob": [0, -0.01, 0.06],
        "Cy": [0, -0.11, -0.17],
        "Dee": [0, 0, 0],
    }


def random_stacks(random, rules):
    """Stacks that the rules allow, in one of the ways that people type them."""
    size, offer = rules.stack_size, next(card for card in PACK if card.rank is rules.overtime_card)
    pack = [card for card in random.sample(PACK, 52) if card is not offer]
    quarters = random.randint(1, 4)
    stacks = [[pack.pop() for _ in range(size)] for _ in range(quarters)]
    if rules.overtime and random.random() < 0.6:
        stacks[0][0] = offer
        stacks += ["-"] * (4 - quarters) + [random.choice(("bought", [pack.pop() for _ in range(size)]))]
    spell = random.choice((lambda c: c.code, lambda c: c.rank.value, lambda c: c.rank + c.suit.symbol))
    gap, bar = random.choice([(" ", " | "), ("", "|"), (" ", "/"), *[("", " ")] * (len(stacks) == quarters)])
    text = bar.join(stack if isinstance(stack, str) else gap.join(map(spell, stack)) for stack in stacks)
    return random.choice((text, text.lower(), text.replace("10", "T")))


@_SAVED_BY_LIBREOFFICE
def test_retyped_cards_are_scored_by_the_formulas_as_the_engine_scores_them(tmp_path):
    book, random = poker_book(tmp_path, "money=scores", players="A,B"), Random(7)
    sets = [
        f"stack-size={size}, ace-conversion={ace}, overtime={overtime}, overtime-card={card}"
        for size in (2, 3)
        for ace, overtime, card in (("on", "on", "10"), ("off", "on", "A"), ("on", "off", "K"))
    ]
    enter(book, *(line for rules in sets for line in (f"rules {rules}", *["-, folded; -"] * 30)))
    expected = []
    with editing(book, "Hands") as sheet:
        for row in range(1, 361):
            rules = parse_rules(sets[(row - 1) // 60])
            sheet.set(row, Cards=(text := random_stacks(random, rules)))
            card = score(parse_stacks(text, rules), rules)
            expected.append((text, *card.line, card.total, "Changed: run cardsheet sync"))
    headers = ("Cards", *PERIODS, "Total", "Status")
    got = [tuple(None if row[h] == "" else row[h] for h in headers) for row in hands(recalculated(book))]
    assert got == expected


@_SAVED_BY_LIBREOFFICE
def test_what_the_formulas_cannot_read_gives_no_number_and_names_sync(tmp_path):
    odd = [
        "6",
        "6 6 6 | 2",
        "six of hearts, 2",
        "6 A | | 7 7",
        "- | 7 7",
        "66|22|33|77|88",
        "6 1",
        "6 *",
        "6 x",
        "61 0",
    ]
    book = poker_book(tmp_path, players="A,B")
    enter(book, *["88, in 1; 22, in 1, folded"] * (len(odd) + 2))
    with editing(book, "Hands") as sheet:
        for at, text in enumerate(odd):
            sheet.set(2 * at + 1, Cards=text)
        sheet.set(2 * len(odd) + 1, Rules=9)
    live = recalculated(book)
    rows = hands(live)
    for edited, other in zip(rows[:-2:2], rows[1:-2:2], strict=True):
        assert {edited[header] for header in (*PERIODS, "Total")} == {"?"}, edited["Cards"]
        assert "cardsheet sync" in edited["Status"]
        assert other["Total"] == 4 and not (edited["Net"] or other["Net"] or other["Result"])
    assert (rows[-2]["Net"], rows[-2]["Result"]) == (1, "won")
    for sheet in ("Leaderboard", "Ledger"):
        assert "run cardsheet sync" in shown(live, sheet, "Player").sheet["A2"].value


def test_a_correction_on_the_sheet_is_taken_in_and_told(book):
    with editing(book, "Hands") as sheet:
        sheet.set(1, Cards="six of hearts, ace | 4 5 | K 9 | Q Q")
    assert "Hand 1: Cy wins with 16." in ok("sync", book).out
    assert nets(book) == {"Ann": -12, "Bob": 6, "Cy": 6}
    assert hands(book)[0]["Total"] == 6 and stale_cells(book) == []


def test_sorting_changes_nothing(book):
    enter(book, "rebuy Ann 5", "cash-out Ann", "Bob: 88, in 3; Cy: 22, in 3, folded")
    before = look("hands", book), look("ledger", book)
    for name, header in (("Hands", "Cards"), ("Buy-ins", "Chips"), ("Players", "Player")):
        with editing(book, name, header) as sheet:
            typed = [{h: v for h, v in row.items() if not str(v).startswith("=")} for row in sheet.records()]
            for at, row in enumerate(reversed(typed), 1):
                for column, value in row.items():
                    sheet.cell(at, column).value = value
    assert ok("sync", book).out == "poker.xlsx is up to date.\n"
    assert (look("hands", book), look("ledger", book)) == before
    assert stale_cells(book) == []


def test_a_hand_and_a_cash_out_can_be_typed_with_only_the_essentials(book):
    with editing(book, "Hands") as sheet:
        sheet.set(7, Player="cy", Cards="88", Put_in=4)
        sheet.set(8, Player="Ann", Cards="22", Put_in=4, Folded="x")
    with editing(book, "Buy-ins", "Chips") as sheet:
        sheet.set(4, Player="Cy", What="cash out", Chips=87)
    assert "Hand 3: Cy wins as the last player in." in ok("sync", book).out
    assert (nets(book), look("ledger", book)["gap"]) == ({"Ann": 7, "Bob": 6, "Cy": -13}, 0)
    assert [hands(book)[7][header] for header in ("Hand", "Night", "Seat", "Rules", "Net")] == [
        3,
        1,
        2,
        1,
        -4,
    ]
    assert stale_cells(book) == []


@pytest.mark.parametrize(
    ("row", "typed", "cell", "message"),
    [
        (1, {"Cards": "6 Z"}, "E2", "not a card"),
        (3, {"Cards": "7 7 | Q J"}, "E4", "3rd quarter is missing"),
        (2, {"Player": "Rob"}, "D3", "Did you mean Bob?"),
        (2, {"Put_in": 2.5}, "L3", "whole number"),
        (2, {"Put_in": 50}, "L3", "more than anyone still in"),
        (2, {"Folded": "maybe"}, "M3", "neither yes nor no"),
        (2, {"Seat": 1}, "C3", "not a free seat"),
        (2, {"Seat": 5}, "C4", "seat 2 is missing"),
        (2, {"Night": 4}, "B3", "no night 4"),
        (2, {"Rules": 4}, "Q3", "no rules numbered"),
        (1, {"Betting": "all check"}, "R2", "Bob's 2nd quarter is missing"),
    ],
)
def test_a_bad_cell_is_named_and_kept_and_blocks_no_other_hand(book, row, typed, cell, message):
    with editing(book, "Hands") as sheet:
        sheet.set(row, **typed)
    checked = attempt("check", book)
    assert checked.code == 2 and re.search(rf"Hands!{cell}\b.*{re.escape(message)}", checked.out, re.DOTALL)
    enter(book, BOB_WINS)
    assert nets(book) == {"Ann": -2, "Bob": 14, "Cy": -12}
    ((header, value),) = typed.items()
    assert hands(book)[row - 1][header.replace("_", " ")] == value
    assert "cardsheet check" in turned_down("settle", book)


def test_stored_values_stay_true_among_bad_rows(book):
    with editing(book, "Hands") as sheet:
        sheet.set(1, Cards="6 Z")
        sheet.set(4, Hand="*")
        sheet.set(5, Hand="2", Player="Nobody")
        for row in range(7, 18):
            sheet.set(row, Hand=9, Player="Ann")
    with editing(book, "Buy-ins", "Chips") as sheet:
        sheet.set(4, Player="Ann", What="dance")
    ok("sync", book)
    assert stale_cells(book) == []


def test_a_deleted_row_is_noticed(book):
    with editing(book, "Hands") as sheet:
        for header in sheet.columns:
            sheet.cell(6, header).value = None
    assert "Hand 2: Bob wins with 14." in ok("sync", book).out


def test_rules_typed_on_the_nights_sheet_apply_from_the_next_hand(book):
    with editing(book, "Nights", "Ante") as sheet:
        sheet.set(1, Ace_conversion="on")
    enter(book, ANN_WINS)
    assert [row["Total"] for row in hands(book) if row["Cards"].startswith("6 A")] == [26, 27]
    with editing(book, "Nights", "Ante") as sheet:
        sheet.set(1, Ante="lots")
    assert "Nights!K2" in attempt("check", book).out
    assert "Nights sheet has a problem" in turned_down("record", book, ANN_WINS)
    assert nets(book)["Ann"] == 23


def test_a_player_is_renamed_everywhere_and_cannot_be_deleted_from_under_their_hands(book):
    with editing(book, "Players", "Player") as sheet:
        sheet.set(1, Player="Annie")
        sheet.set(2, Player=None, Id=None)
    synced = ok("sync", book)
    assert "Ann is now called Annie." in synced.out and "Bob is back on Players" in synced.err
    ok("poker", "rename", book, "Cy", "Cyril")
    assert nets(book) == dict(zip(("Annie", "Bob", "Cyril"), BOTH.values(), strict=True))
    assert {row["Player"] for row in hands(book)} == {"Annie", "Bob", "Cyril"}


def test_awkward_names_stay_text_and_count(tmp_path):
    names = [*AWKWARD_NAMES, "Total", 'x": y;', "all", "rebuy"]
    book = poker_book(tmp_path, players=",".join(names[:2]))
    enter(book, *(f"sit-out {name}" for name in names[:2]))
    for winner, loser in zip(names[::2], names[1::2], strict=True):
        first, second = quote(winner), quote(loser)
        hand = f"{first}: 88, in 3; {second}: 22, in 3, folded"
        enter(book, f"arrive {first} 10", f"arrive {second} 10", hand, f"leave {first}", f"leave {second}")
    expected = {name: -3 if at % 2 else 3 for at, name in enumerate(names)}
    assert nets(book) == expected
    assert {row["Player"]: row["Net"] for row in hands(book)} == expected
    leaders = shown(book, "Leaderboard", "Winnings").records()
    assert {row["Player"]: round(100 * row["Winnings"]) for row in leaders} == expected
    assert stale_cells(book) == []


def test_replacing_a_hand_mends_cells_that_could_not_be_read(book):
    with editing(book, "Hands") as sheet:
        sheet.set(1, Folded="maybe")
    ok("poker", "record", book, ANN_WINS, "--replace", 1)
    ok("check", book)
    assert nets(book) == BOTH


def test_a_night_that_is_set_up_again_keeps_nothing_of_the_old_seating(tmp_path):
    book = poker_book(tmp_path)
    enter(book, "arrive Dee left of Ann")
    ok("poker", "night", book, "--players", "Ann,Bob,Cy,Dee")
    assert list(nets(book)) == ["Ann", "Bob", "Cy", "Dee"]


def test_live_in_libreoffice(book, office):
    with office.open(book) as window:
        window.type("Hands", "E2", "45 45 k9 qq")
        assert window.rows("Hands", "F2:K2") == [[0, 0, 0, 0, "", 0]]
        assert "hand 1: Cy wins with 16" in ok("poker", "rebuy", book, "Ann").err
        enter(book, "arrive 1860 9", "sit-out 1860", "rules ace-conversion=on", ANN_WINS)
        assert window.rows("Hands", "F8:O8") == [[7, 5, 0, 15, "", 27, 11, "", "won", 12]]
        window.type("Hands", "E8", "6a 6a 23 78")
        assert window.value("Hands", "K8") == 34
        ok("sync", book)
        assert window.value("Leaderboard", "A2") == "3 hands over 1 night"
    assert nets(book) == {"Ann": 0, "Bob": 5, "Cy": -5, "1860": 0}
    assert stale_cells(book) == []
