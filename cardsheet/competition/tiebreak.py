"""The ordered list of rules that separates teams level on points."""

from __future__ import annotations

import re
from enum import StrEnum

from cardsheet.errors import InputError


class Criterion(StrEnum):
    DIFFERENCE = "difference"
    GOALS = "goals"
    WINS = "wins"
    AWAY_GOALS = "away-goals"
    AWAY_WINS = "away-wins"
    CONCEDED = "conceded"
    H2H_POINTS = "h2h-points"
    H2H_DIFFERENCE = "h2h-difference"
    H2H_GOALS = "h2h-goals"
    H2H_AWAY_GOALS = "h2h-away-goals"
    H2H_AGAIN = "h2h-again"
    LOTS = "lots"

    @property
    def is_head_to_head(self) -> bool:
        return self.startswith("h2h-")

    @property
    def measure(self) -> str:
        """The attribute of a `Record` that is compared. More is better."""
        return "defence" if self is Criterion.CONCEDED else self.removeprefix("h2h-").replace("-", "_")

    @property
    def label(self) -> str:
        spelled = {"difference": "goal difference", "goals": "goals scored", "defence": "goals conceded"}
        plain = spelled.get(self.measure, self.measure).replace("_", " ")
        return f"head-to-head {plain}" if self.is_head_to_head else plain


Tiebreak = tuple[Criterion, ...]

_OVERALL = (Criterion.DIFFERENCE, Criterion.GOALS)
_MINI_LEAGUE = (Criterion.H2H_POINTS, Criterion.H2H_DIFFERENCE, Criterion.H2H_GOALS)
PRESETS: dict[str, Tiebreak] = {
    "goal-difference": (*_OVERALL, *_MINI_LEAGUE),
    "head-to-head": (*_MINI_LEAGUE[:2], *_OVERALL),
    "uefa": (*_MINI_LEAGUE, Criterion.H2H_AGAIN, *_OVERALL),
    "champions-league": (*_OVERALL, Criterion.AWAY_GOALS, Criterion.WINS, Criterion.AWAY_WINS),
}
DEFAULT = PRESETS["goal-difference"]
ACROSS_GROUPS: Tiebreak = (*_OVERALL, Criterion.WINS)
"""Those that can rank the thirds of different groups, in their usual order."""
_IN_A_LIST: dict[str, Tiebreak] = {
    **{criterion.value: (criterion,) for criterion in Criterion},
    **dict.fromkeys(("goal-difference", "gd"), (Criterion.DIFFERENCE,)),
    **dict.fromkeys(("goals-scored", "goals-for", "gf"), (Criterion.GOALS,)),
    **dict.fromkeys(("goals-conceded", "goals-against", "ga"), (Criterion.CONCEDED,)),
    **dict.fromkeys(("head-to-head", "h2h"), _MINI_LEAGUE),
    "h2h-goal-difference": (Criterion.H2H_DIFFERENCE,),
    # Points always come first and lots always last, so naming them changes nothing.
    "points": (),
    "lots": (),
}


def parse_tiebreak(text: str) -> Tiebreak:
    """A preset's name, or criteria separated by commas."""
    names = [re.sub(r"[\s_]+", "-", name.strip()) for name in re.split("[,;]", text.lower()) if name.strip()]
    if len(names) == 1 and names[0] in PRESETS:
        return PRESETS[names[0]]
    criteria: list[Criterion] = []
    for name in names or [""]:
        known = _IN_A_LIST.get(name.replace("head-to-head-", "h2h-"))
        if known is None:
            listed = ", ".join(criterion for criterion in Criterion if criterion is not Criterion.LOTS)
            raise InputError(
                f'"{name}" is not a tie-break.',
                f"Choose one of {', '.join(PRESETS)}, or list any of {listed}.",
            )
        criteria += known
    return tuple(dict.fromkeys(criteria))


def spell_tiebreak(tiebreak: Tiebreak) -> str:
    preset = next((name for name, criteria in PRESETS.items() if criteria == tiebreak), None)
    return preset or ", ".join(tiebreak) or "lots"
