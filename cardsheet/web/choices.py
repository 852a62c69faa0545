"""Formats and rules in plain words. Each answer is the value of the rule that `--rule` would set."""

from __future__ import annotations

from typing import NamedTuple


class Choice(NamedTuple):
    rule: str
    question: str
    answers: dict[str, str]

    def answered(self, value: str) -> str:
        """Such as "What is a win worth? Two points"."""
        return f"{self.question} {self.answers.get(value, value)}"


class Offer(NamedTuple):
    """A template. Each choice's first answer is the template's own. `tiers` says what a tier does.

    A real competition says which `teams` it comes with.
    """

    title: str
    about: str
    choices: tuple[Choice, ...]
    tiers: str
    teams: str = ""


def _switch(rule: str, question: str, off: str, on: str) -> Choice:
    return Choice(rule, question, {"off": off, "on": on})


MEETINGS = Choice(
    "legs", "How often does each pair meet?", {"2": "Twice, home and away", "1": "Once", "4": "Four times"}
)
WIN = Choice("points-for-win", "What is a win worth?", {"3": "Three points", "2": "Two points"})
TIEBREAK = Choice(
    "tiebreak",
    "What separates teams level on points?",
    {
        "goal-difference": "Goal difference, then goals scored",
        "head-to-head": "Their results against each other",
        "uefa": "Their results against each other, as UEFA counts them",
        "champions-league": "Goal difference, goals, away goals, wins, then away wins",
    },
)
VENUES = Choice(
    "neutral",
    "Which matches are at neutral venues, where the file does not say?",
    {"none": "None", "final": "The final", "semi-finals": "The semi-finals and the final", "all": "All"},
)
AWAY_GOALS = _switch("away-goals", "Do away goals decide a two-legged tie?", "No", "Yes")
_DRAW = Choice(
    "draw",
    "Who plays whom?",
    {"seeded": "A seeded bracket", "random": "A random draw each round", "hat": "We draw names from a hat"},
)
_TIE_LEGS = Choice("legs", "How many matches in a tie?", {"1": "One", "2": "Two, home and away"})
_REPLAYS = _switch("replays", "What follows a drawn tie?", "Extra time and penalties", "A replay")
_THIRD_PLACE = _switch("third-place", "Is there a match for third place?", "No", "Yes")
_GROUP_MEETINGS = Choice("legs", "How often does each pair meet in a group?", {"1": "Once", "2": "Twice"})

HOUSE_RULES = (
    _switch(
        "handicaps",
        "Do tiers count in leagues and groups too?",
        "No: there, all teams meet as equals",
        "Yes: the lower side starts one player short for each tier between them",
    ),
    Choice(
        "penalties",
        "Which cards score in a shoot-out?",
        {"listed": "A 3 to 10, or a black jack", "seventy": "Anything but an ace, 2, queen or king"},
    ),
    Choice(
        "favour-stronger",
        "Does the higher tier get help in a shoot-out?",
        {
            "off": "No",
            "jokers": "Its jokers score too",
            "jokers-and-red-jacks": "Its jokers and red jacks score too",
        },
    ),
    Choice(
        "fifth-red-jack",
        "What is a red jack when the home side is five short?",
        {"no-goal": "No goal", "opponent": "A goal for the away side"},
    ),
    _switch(
        "balanced-jacks",
        "Have you marked one red and one black jack?",
        "No",
        "Yes: the red one is no goal, and the black one an away goal",
    ),
)

_HANDICAP = "In a knock-out tie, the lower side starts one player short for each tier between them."
_AS_EQUALS = "all teams meet as equals, unless you let tiers count there under House rules."
OFFERS = {
    "league": Offer(
        "League", "Everyone plays everyone", (MEETINGS, WIN, TIEBREAK), f"In a league, {_AS_EQUALS}"
    ),
    "cup": Offer(
        "Cup", "A knock-out, to the final", (_DRAW, _TIE_LEGS, AWAY_GOALS, _REPLAYS, _THIRD_PLACE), _HANDICAP
    ),
    "world-cup": Offer(
        "World Cup",
        "Groups, then a knock-out",
        (_GROUP_MEETINGS, TIEBREAK),
        f"{_HANDICAP} In a group, {_AS_EQUALS}",
    ),
    "pyramid": Offer(
        "Pyramid",
        "Divisions, play-offs and a cup",
        (MEETINGS, WIN, TIEBREAK),
        "Each tier is a division. With no tiers, the list is cut into three from the top.",
    ),
    "world-cup-2026": Offer(
        "World Cup 2026",
        "The real groups and bracket",
        (),
        f"{_HANDICAP} In a group, {_AS_EQUALS}",
        "the 48 real teams",
    ),
    "champions-league": Offer(
        "Champions League",
        "A league phase, then two-legged ties",
        (AWAY_GOALS,),
        f"{_HANDICAP} In the league phase, {_AS_EQUALS}",
        "the 36 clubs of 2024-25",
    ),
    "england": Offer(
        "England",
        "Four divisions and the FA Cup",
        (MEETINGS, WIN, TIEBREAK),
        f"The top four tiers are the divisions, and any lower plays only in the FA Cup. {_HANDICAP}",
        "the 124 clubs of 2024-25",
    ),
}
