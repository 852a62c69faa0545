"""Poker workbooks for tests, and hands whose results were worked out from the rules."""

import json

from tests.support.books import new_book
from tests.support.cli import attempt, ok
from tests.support.needs import ROOT

SAMPLE = ROOT / "samples" / "poker-night.txt"
# Ann has 26 and Cy 16. The pot is 23.
ANN_WINS = "Ann: 6 A | 2 3 | K 9 | 7 8, in 11; Bob: 4 5, in 1, folded; Cy: 7 7 | Q J | 2 4 | 9 9, in 11"
# Bob has 14 and Cy 3. The pot is 13.
BOB_WINS = "Bob: 8 6 | K K | Q Q | J J, in 6; Cy: 3 4 | 5 5 | 9 9 | A A, in 6; Ann: 2 2, in 1, folded"


def poker_book(folder, *rules, players="Ann,Bob,Cy"):
    options = (f"--rule={rule}" for rule in rules)
    return new_book(folder, "--template", "poker-night", *options, teams=players, name="poker.xlsx")


def enter(book, *lines):
    return ok("poker", "record", book, "--from", "-", stdin="\n".join(lines))


def look(command, book, *options):
    return json.loads(ok("poker", command, book, *options, "--json").out)


def nets(book, *options):
    return {row["player"]: row["net"] for row in look("ledger", book, *options)["players"]}


def turned_down(command, book, *arguments, stdin=""):
    """The message, having checked for exit 2 and a workbook that is byte for byte as it was."""
    before = book.read_bytes()
    ran = attempt("poker", command, book, *arguments, stdin=stdin)
    assert (ran.code, ran.out) == (2, ""), ran.err
    assert book.read_bytes() == before
    return ran.err
