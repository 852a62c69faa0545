"""`read` and `record --photo`. Most use a reading made by hand, so that they test the checking alone."""

import pytest

import cardsheet
from cardsheet.actions import photo
from tests.support.books import new_book, scores
from tests.support.cli import as_json, attempt, ok, refused
from tests.support.photos import photograph, saved, scene
from tests.support.readings import reading

ROWS = ["5C 2D 7S 9H AH 4C", "4H JS KC 8D 6C QD"]  # the article's first two games: 3-0 and 1-1


@pytest.fixture
def book(tmp_path):
    return new_book(tmp_path)


@pytest.fixture
def seen(monkeypatch):
    """Have the next photographs read as these rows."""

    def pretend(*pictures):
        readings = iter(pictures)
        monkeypatch.setattr(photo, "read_file", lambda _: reading(*next(readings)))

    return pretend


def test_a_real_picture_is_read_and_saved_as_one_change(book, tmp_path):
    (picture := tmp_path / "table.jpg").write_bytes(photograph(*ROWS))
    rows = as_json("read", picture)["rows"]
    assert [[each["card"][:-1] for each in row] for row in rows] == [
        [c[:-1] for c in row.split()] for row in ROWS
    ]
    assert [
        [{"card": c.card, "sure": c.sure} for c in row] for row in cardsheet.read_photo(picture).rows
    ] == rows
    ran = ok("record", book, "--photo", picture, stdin="yes\n")
    assert "3-0" in ran.err and scores(book) == {1: (3, 0), 2: (1, 1)}
    ok("undo", book)
    assert scores(book) == {}


@pytest.mark.parametrize("answer", ["", "no\n", "maybe\n"])
def test_nothing_is_saved_without_a_yes(book, seen, answer):
    seen(ROWS)
    assert "nothing was saved" in refused("record", book, "--photo", "x.jpg", stdin=answer).lower()


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("5C 2D~ 7S 9H AH 4C", "not sure of card 2"),
        ("5C 2D 7S 9H AH", "One card is missing"),
        ("5C 2D 7S 9H AH 4C 3C", "one too many"),
        ("5C J* 2D 7S 9H AH 4C", "is a joker"),
        ("5C ? 7S 9H AH 4C", "could not be read"),
    ],
)
def test_yes_answers_only_for_whole_rows_of_sure_cards(book, seen, row, words):
    seen([ROWS[1], row], ROWS)
    assert words in refused("record", book, "--photo", "x.jpg", "--yes").partition("needs a look")[2]
    ok("record", book, "--photo", "x.jpg", "--yes")
    assert scores(book) == {1: (3, 0), 2: (1, 1)}


def test_yes_does_not_answer_for_a_picture_whose_top_row_is_cut_off(book, tmp_path):
    whole = scene("KH 3D 4D 5D 6D 7D", *ROWS)
    top = min(y for card in photo.read_data(saved(whole), "").rows[0] for _, y in card.corners)
    (picture := tmp_path / "table.jpg").write_bytes(
        saved(whole.crop((0, int((top + 0.1) * whole.height), whole.width, whole.height)))
    )
    assert "cut off" in refused("record", book, "--photo", picture, "--yes")
    ok("record", book, "--photo", picture, stdin="yes\n")
    assert scores(book) == {2: (3, 0), 3: (1, 1)}


def test_a_joker_is_asked_about_and_rows_are_mended_or_left_out(book, seen):
    seen(["QS", "KH 2S 6D J* 2H 5C 9S", "? 3C"])
    ok("record", book, "--photo", "x.jpg", stdin="home\nyes\n1 out\n3 2s.....\nyes\n")
    assert scores(book) == {2: (2, 3), 3: (0, 2)}


def test_a_level_tie_asks_for_its_extra_time(tmp_path, seen):
    book, level = new_book(tmp_path, "--template", "cup"), "3C 4C 5C 6C 7C 8C"
    (more := tmp_path / "more.jpg").touch()
    seen([level], [level, level.replace("C", "H")], ["KS 9D"])
    assert "needs extra time" in refused("record", book, "--photo", "x.jpg", "--yes")
    ok("record", book, "--photo", "x.jpg", stdin=f"2d.\n{more}\nyes\n")
    assert scores(book) == {1: (2, 0), 2: (0, 1)}


def test_without_the_extra_it_says_how_to_add_it(monkeypatch):
    monkeypatch.setattr(photo, "find_spec", lambda _: None)
    ran = attempt("read", "x.jpg")
    assert ran.code == 1 and 'pip install --prefer-binary ".[photo]"' in ran.err


def test_a_jack_is_never_sure_where_it_may_be_the_marked_one(tmp_path, seen):
    book = new_book(tmp_path, "--rule", "balanced-jacks=on")
    seen(["JH 5C 7S 9H 4C 3D"])
    assert "not sure of card 1" in refused("record", book, "--photo", "x.jpg", "--yes")
