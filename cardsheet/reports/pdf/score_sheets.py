"""Score sheets: the matches still to play, in order, with boxes for their cards and their scores."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby

from cardsheet.cards import Card, Colour, Rank
from cardsheet.reports.drawing.banners import masthead
from cardsheet.reports.drawing.shapes import FAINT, Line, Rect, Shape, Text
from cardsheet.reports.drawing.strips import PageArea, Strip
from cardsheet.season import views
from cardsheet.season.facts import Leg
from cardsheet.season.model import Fixture, Season, State
from cardsheet.sheets.layout import styles
from cardsheet.soccer.conditions import BalancedJacks, Conditions, Venue, spell_handicap
from cardsheet.soccer.story import SCORING_CARDS
from cardsheet.soccer.values import DEEPEST_LEVEL, worth
from cardsheet.words import plural

_BOXES = 10  # six cards, and all four jokers
_LINE, _SCORE, _CRIB_LINE = 15.0, 22.0, 11.0
_SENDINGS_OFF = (
    "A joker sends off a player of its side and takes no time: use that side's line for the cards after it. "
    "Opposite jokers cancel, and a handicap counts in the same way."
)
_ADVICE = "Write the cards in order: a dot for any 3 to 10, 2R or KB for a colour, XH or XA for a joker."


def to_play(season: Season) -> list[Fixture]:
    return [fixture for fixture in season.fixtures if fixture.is_to_play]


def strips(season: Season, title: str, sheet: PageArea) -> Iterator[Strip]:
    fixtures = to_play(season)
    band = masthead(title, f"Score sheets · {plural(len(fixtures), 'match')} to play", sheet, 46)
    yield band._replace(new_page=True, bookmark="Score sheets")
    yield from _crib(fixtures, sheet)
    for name, in_round in groupby(fixtures, lambda f: f"{f.competition.name}, {f.round_name}"):
        words = Text(5, 7, name, 10, styles.PITCH, True).fitted(sheet.width - 10, sheet.measure)
        header = Strip(14, [Rect(0, 0, sheet.width, 14, styles.GREEN, radius=2), words], keeps=True, space=10)
        yield header
        yield from (_match(fixture, sheet)._replace(header=header) for fixture in in_round)


def _crib(fixtures: Sequence[Fixture], sheet: PageArea) -> Iterator[Strip]:
    """What each card is worth between even sides, and with either side short. What has changed is shaded."""
    rules = Counter(fixture.conditions.rules for fixture in fixtures)
    usual = rules.most_common(1)[0][0]
    venues = [Conditions(v, rules=usual) for v in Venue if any(f.conditions.venue is v for f in fixtures)]
    left = 78.0
    width = (sheet.width - left) / len(SCORING_CARDS)

    def value(card: Card, short: int) -> str:
        first, *others = dict.fromkeys("{}-{}".format(*worth(card, short, venue)) for venue in venues)
        return f"{first} ({others[0]})" if others else first

    def row(label: str, cells: Iterable[tuple[str, str]], shaded: Container[int] = ()) -> Strip:
        shapes: list[Shape] = [Text(0, _CRIB_LINE / 2, label, 8, styles.MUTED)]
        for at, (text, colour) in enumerate(cells):
            if at in shaded:
                shapes.append(Rect(left + at * width, 0, width, _CRIB_LINE, styles.GOLD))
            shapes.append(
                Text(left + (at + 0.5) * width, _CRIB_LINE / 2, text, 8, colour, at in shaded, "middle")
            )
        return Strip(_CRIB_LINE, [*shapes, Line([(0, _CRIB_LINE), (sheet.width, _CRIB_LINE)], width=0.5)])

    yield row("Home-away goals", map(_named, SCORING_CARDS))._replace(space=6)
    levels = range(1, DEEPEST_LEVEL + 1)
    for short in (0, *levels, *(-level for level in levels)):
        label = f"{'Home' if short > 0 else 'Away'} side {abs(short)} short" if short else "Even sides"
        changed = [at for at, card in enumerate(SCORING_CARDS) if value(card, short) != value(card, 0)]
        yield row(label, ((value(card, short), styles.INK) for card in SCORING_CARDS), changed)
    advice = [_SENDINGS_OFF, _ADVICE]
    if len(venues) > 1:
        advice.insert(0, "Values in brackets are for a neutral venue.")
    if len(rules) > 1 or usual.balanced_jacks is BalancedJacks.ON:
        advice.append("Your house rules change some cards: see the Rules sheet.")
    lines = sheet.wrapped(Text(0, 10, " ".join(advice), 8.5, styles.MUTED), sheet.width)
    yield Strip(4 + 10.6 * len(lines), lines)


def _named(card: Card) -> tuple[str, str]:
    rank = "2" if card.rank is Rank.TWO else card.rank.name[0]
    return (f"Red {rank}", styles.ALERT) if card.colour is Colour.RED else (f"Black {rank}", styles.INK)


def _match(fixture: Fixture, sheet: PageArea) -> Strip:
    """A tie that must have a winner gets a second row of boxes, for extra time and kicks."""
    link, conditions = fixture.match.link, fixture.conditions
    decisive = link is not None and link.leg in (Leg.ONLY, Leg.SECOND, Leg.REPLAY)
    cards_left = sheet.width * 0.42
    score_left, box = cards_left - _SCORE - 10, (sheet.width - cards_left) / _BOXES
    shapes: list[Shape] = [Text(0, 4 + _LINE, str(fixture.number), 8.5, styles.MUTED)]
    for at, (team, name) in enumerate(zip((fixture.home, fixture.away), views.sides(fixture), strict=True)):
        y = 4 + at * _LINE
        words = (
            Text(26, y + _LINE / 2, name, 10, bold=True) if team else Text(26, y + 3.5, name, 6, styles.MUTED)
        )
        shapes += [
            words.fitted(score_left - 30, sheet.measure),
            Rect(score_left, y, _SCORE, _LINE, None, styles.MUTED),
        ]
    rows = [(4.0, 2 * _LINE)] if not decisive else [(4.0, 22.0), (26.0, 22.0)]
    shapes += [
        Rect(cards_left + at * box, y, box, high, None, FAINT) for y, high in rows for at in range(_BOXES)
    ]
    carried = conditions.decider.carried if conditions.decider and link and link.leg is Leg.SECOND else None
    told = (
        "neutral" if conditions.venue is Venue.NEUTRAL else "",
        spell_handicap(conditions.handicap),
        "{}-{} from the first leg".format(*carried) if carried and fixture.state is State.READY else "",
        "extra time and penalties if level" if decisive else "",
    )
    if remark := ", ".join(filter(None, told)):
        shapes.append(Text(26, 41, remark, 7.5, styles.MUTED).fitted(cards_left - 30, sheet.measure))
    return Strip(51 if decisive else 45 if remark else 37, shapes)
