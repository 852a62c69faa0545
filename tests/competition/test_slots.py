import pytest

from cardsheet.competition.slots import read_slot


@pytest.mark.parametrize(
    ("spellings", "meaning"),
    [
        ("2A;2 a;A2;Runner-up Group A;2nd in Group A;Group A runner-up;2º Grupo A", ("place", 2, ("a",))),
        ("1B;Winner Group B;Winners of Group B;Sieger Gruppe B;Winner B", ("place", 1, ("b",))),
        ("17th;17th place", ("place", 17, ())),
        ("3A/B/C;3ABC;3(A/B/C);3rd Group A/B/C;3rd in A/B/C;Best 3rd A/B/C", ("best", 3, ("a", "b", "c"))),
        (
            "W74;w 74;Winner Match 74;Winner of match 74;Match 74 winner;Ganador partido 74",
            ("winner", 74, ()),
        ),
        ("L101;RU101;Loser of game 101;Runner-up match 101", ("loser", 101, ())),
        ("Winner of semi-final 1;Semi-final 1 winner;Winner Semi-final A", ("winner", 1, ("semi-final",))),
        ("Ganador Semifinal 2", ("winner", 2, ("semifinal",))),
        ("WSF2;Winner SF2;Winner SF 2", ("winner", 2, ("sf",))),
    ],
)
def test_a_slot_in_its_many_spellings(spellings, meaning):
    for text in spellings.split(";"):
        assert read_slot(text)[1:4] == meaning, text


def test_l1_is_a_loser_unless_there_is_a_group_l():
    assert (read_slot("L1").source, read_slot("L1", {"l"}).source) == ("loser", "place")


@pytest.mark.parametrize(
    "name", ["1. FC Köln", "1860", "Winners FC", "1st Avenue", "Wolves", "Schalke 04", "Lazio"]
)
def test_a_teams_name_is_no_slot(name):
    assert read_slot(name) is None
