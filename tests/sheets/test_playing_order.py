"""After `join`, matches are played by round and not by number, and the sheets must agree."""

import cardsheet
from tests.support.books import editing, new_book, recalculated, shown, stale_cells
from tests.support.cli import as_json


def next_on_the_sheet(book):
    return [row["Match"] for row in shown(book).records() if row["Status"] == "◀ next to play"]


def forms(book):
    lines = shown(book, "Table", "Pts").sheet.iter_rows(min_row=4, max_row=8, values_only=True)
    return {line[1]: "".join(filter(None, line[10:15])) for line in lines}


def test_the_next_match_and_the_form_follow_the_rounds(tmp_path):
    book = new_book(tmp_path, "--legs", 2)
    cardsheet.record(book, "1-0")
    cardsheet.join(book, "Jo")
    order = [row["match"] for row in as_json("fixtures", book) if row["home_goals"] is None]
    assert order != sorted(order)
    for number in order[:4]:
        assert next_on_the_sheet(book) == [number]
        cardsheet.record(book, "0-1")
    assert stale_cells(book) == []
    with editing(book) as matches:
        for number in order[4:-3]:
            matches.set(number, Cards=f"{number % 3}-1")
    live = recalculated(book)
    cardsheet.sync(book)
    assert next_on_the_sheet(live) == next_on_the_sheet(book) == [order[-3]]
    assert forms(live) == forms(book)
