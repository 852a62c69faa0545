"""The draw for a league phase, as in the Champions League.

Each team meets two from every pot, one at home and one away. It meets nobody from its own country, and no
more than two from any other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from random import Random

from cardsheet.competition.completion import Pair, into_rounds
from cardsheet.errors import InputError
from cardsheet.words import listed, plural

SMALLEST_POT = 3
_MOST_FROM_A_COUNTRY = 2
_SWAPS = 60_000
_DRAWS = 12
_WANDER = 0.004
"""How often a swap that makes things worse is kept, so that the search can leave a dead end."""
_LOOSEN = "Change the pots, or leave some countries out."


def draw_league_phase(
    pots: Sequence[Sequence[int]], countries: Mapping[int, str], random: Random
) -> list[list[Pair]]:
    """Matchdays of (home, away). `countries` leaves out any team that has none."""
    _check_possible(pots, countries)
    teams = sum(map(len, pots))
    matchdays = 2 * len(pots) + teams % 2  # with an odd number, one team rests on each
    swaps = _SWAPS
    for _ in range(_DRAWS):
        draw = _Draw(pots, countries, random)
        swaps -= draw.mend(swaps)
        if draw.faults:
            break
        matches = random.sample(draw.matches, len(draw.matches))
        days = into_rounds(matches, ())
        if max(days) <= matchdays:
            by_day = list(zip(days, matches, strict=True))
            return [[match for its, match in by_day if its == day] for day in range(1, max(days) + 1)]
    raise InputError("no draw was found that keeps the countries apart and fits the matchdays.", _LOOSEN)


def _check_possible(pots: Sequence[Sequence[int]], countries: Mapping[int, str]) -> None:
    size = len(pots[0])
    if size < SMALLEST_POT or any(len(pot) != size for pot in pots):
        raise InputError(
            f"there is no draw with pots of {listed([str(len(pot)) for pot in pots])} teams.",
            f"Each team meets two from every pot, so pots must be equal, with at least {SMALLEST_POT} each.",
        )
    clubs = Counter(countries.get(team) for pot in pots for team in pot)
    stateless = clubs.pop(None, 0)
    for country, count in clubs.most_common():
        # Its clubs have 2 x `count` matches against each pot, and no opponent may take more than two.
        for number, pot in enumerate(pots, 1):
            if (others := sum(countries.get(team) != country for team in pot)) < count:
                raise InputError(
                    f"there is no draw: the {plural(count, 'club')} from {country} need {count} opponents in "
                    f"pot {number}, and it has {others} from elsewhere.",
                    _LOOSEN,
                )
        rivals = stateless + sum(min(_MOST_FROM_A_COUNTRY, n) for its, n in clubs.items() if its != country)
        if rivals < 2 * len(pots):
            raise InputError(
                f"there is no draw: a club from {country} needs {2 * len(pots)} opponents, and with at most "
                f"two from each other country it can have {rivals}.",
                _LOOSEN,
            )


class _Draw:
    """Everyone hosts one team from each pot. Two hosts swap their guests until no rule is broken."""

    def __init__(self, pots: Sequence[Sequence[int]], countries: Mapping[int, str], random: Random) -> None:
        self._random, self._size = random, len(pots[0])
        self._country = {team: countries.get(team, team) for pot in pots for team in pot}
        self._met: Counter[tuple[int, int | str]] = Counter()
        """How often a team meets another, and how often it meets each country."""
        self.faults = 0
        self.matches: list[Pair] = []
        for hosts, guests in product(pots, repeat=2):
            self.matches += zip(hosts, random.sample(guests, self._size), strict=True)
        for match in self.matches:
            self._count(match, 1)

    def mend(self, most: int) -> int:
        """Returns how many swaps it tried."""
        tried = 0
        while self.faults and tried < most:
            for one in [at for at, match in enumerate(self.matches) if self._is_faulty(match)]:
                for other in self._random.sample(range(self._size), self._size):
                    if not self._is_faulty(self.matches[one]):
                        break
                    self._try_swap(one, one - one % self._size + other)
                    tried += 1
        return tried

    def _try_swap(self, one: int, other: int) -> None:
        before = self.faults
        if one != other:
            self._swap(one, other)
            if self.faults > before and self._random.random() > _WANDER:
                self._swap(one, other)

    def _swap(self, one: int, other: int) -> None:
        (host, guest), (second_host, second_guest) = self.matches[one], self.matches[other]
        for at, match in ((one, (host, second_guest)), (other, (second_host, guest))):
            self._count(self.matches[at], -1)
            self.matches[at] = match
            self._count(match, 1)

    def _limits(self, match: Pair) -> list[tuple[tuple[int, int | str], int]]:
        """Each count in `_met` that the match adds to, with the most that it may be."""
        home, away = match
        ours, theirs = self._country[home], self._country[away]
        limits: list[tuple[tuple[int, int | str], int]] = [((min(match), max(match)), int(ours != theirs))]
        for team, country in ((home, theirs), (away, ours)):
            if isinstance(country, str):
                limits.append(((team, country), _MOST_FROM_A_COUNTRY))
        return limits

    def _count(self, match: Pair, step: int) -> None:
        for key, most in self._limits(match):
            before = self._met[key]
            self._met[key] = before + step
            self.faults += step * (max(before, before + step) > most)

    def _is_faulty(self, match: Pair) -> bool:
        return any(self._met[key] > most for key, most in self._limits(match))
