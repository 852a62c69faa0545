"""A match as it is being typed: who is playing, the cards so far, the score and the odds."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from cardsheet.cards import CARDS, Card, Colour
from cardsheet.cli.prompt.prompter import FACES, drawable, face, faces
from cardsheet.play.soccer.match import Snapshot
from cardsheet.play.soccer.seats import MOST_ROWS
from cardsheet.season.facts import Team
from cardsheet.season.model import Fixture, Season
from cardsheet.season.views import setting
from cardsheet.soccer import story
from cardsheet.soccer.conditions import BalancedJacks, Conditions, Sequel, Venue
from cardsheet.soccer.entry import Result
from cardsheet.soccer.game import FULL_TIME, HALF_TIME, KICKS_EACH, MINUTES_A_CARD, Game, play
from cardsheet.soccer.splitting import TypedMatch
from cardsheet.soccer.values import Worth, scores_penalty, worth
from cardsheet.words import capitalised, ordinal, percent, plural

_MOST_SHOWN = 4


def dotted(*parts: Text | str) -> Text:
    texts = [Text(part) if isinstance(part, str) else part for part in parts if part]
    return Text(drawable(" · ", " | ")).join(texts)


def heading(season: Season, fixture: Fixture) -> list[Text]:
    """Everything to know before the first card."""
    key, rules = fixture.match.competition, fixture.conditions.rules
    league = season.leagues.get(key)

    def side(colour: Colour, team: Team | None, name: str) -> Text:
        standing = league.standing_of(team) if league else None
        place = f" ({ordinal(standing.position)})" if standing and standing.record.played else ""
        owner = f", {team.owner}" if team and team.owner else ""
        return Text.assemble((f" {colour.name} ", FACES[colour]), " ", (name, "bold"), owner, place)

    told = setting(fixture)
    if fixture.conditions.venue is Venue.HOME:
        told.insert(0, f"at {fixture.names[0]}")
    if fixture.conditions.sequel is Sequel.REPLAY:
        told.append("a draw is replayed")
    decider = fixture.conditions.decider
    if decider and decider.away_goals:
        told.append("away goals count")
    title = Text(f"{fixture.competition.name}, {fixture.round_name}", "cyan")
    red, black = map(side, Colour, (fixture.home, fixture.away), fixture.names)
    return [dotted(title, f"match {fixture.number}", *told, str(rules)), Text.assemble(red, "  v  ", black)]


def later_rows(fixtures: Sequence[Fixture], width: int) -> list[Text]:
    """The matches that may follow on the same line, for someone who deals three or four at a time."""
    rows = [f"row {row}: {' v '.join(f.names)}" for row, f in enumerate(fixtures[1:MOST_ROWS], 2)]
    if not rows:
        return []
    one_line = Text(" ; ".join(["", *rows]).strip())
    return [one_line] if one_line.cell_len <= width else [Text(f"; {row}") for row in rows]


def scoreline(fixture: Fixture, result: Result) -> Text:
    """The winner stands out."""
    lead = result.home - result.away or (result.penalties[0] - result.penalties[1] if result.penalties else 0)
    return Text.assemble(
        (fixture.names[0], "bold" if lead > 0 else ""),
        (f" {result.home}-{result.away} ", "bold"),
        (fixture.names[1], "bold" if lead < 0 else ""),
        f" ({result.remark})" if result.remark else "",
    )


def line_so_far(fixtures: Sequence[Fixture], parts: Sequence[TypedMatch], *, with_odds: bool) -> list[Text]:
    """The finished matches in a line each, and the one in hand in full."""
    finished = [*zip(fixtures, parts[:-1], strict=False)]
    fixture, last = fixtures[len(finished)], parts[-1] if parts else None
    lines = [Text(f"  ({len(finished) - _MOST_SHOWN} more above)")] if len(finished) > _MOST_SHOWN else []
    lines += [_brief(*pair) for pair in finished[-_MOST_SHOWN:]]
    if finished and last and not last.result:
        colours = [Text(f" {colour.name} ", FACES[colour]) for colour in Colour]
        red, black = (Text.assemble(c, " ", name) for c, name in zip(colours, fixture.names, strict=True))
        lines.append(dotted(Text.assemble("  ", red, " v ", black), *setting(fixture)))
    if last and last.game is None:
        return [*lines, _brief(fixture, last)]
    game = last.game if last and last.game else play((), fixture.conditions)
    return [*lines, *(Text("  ") + line for line in _in_full(Snapshot(fixture, game), with_odds))]


def _brief(fixture: Fixture, part: TypedMatch) -> Text:
    line = Text.assemble("  ", scoreline(fixture, part.result) if part.result else "")
    if part.game and not part.result:
        line.append("{0} {2}-{3} {1}, extra time to come".format(*fixture.names, *part.game.goals))
    return Text.assemble(line, "   ", faces(part.game.cards)) if part.game else line


def _in_full(now: Snapshot, with_odds: bool) -> list[Text]:
    game, (home, away) = now.game, now.fixture.names
    score = Text(f"{home} {game.goals[0]}-{game.goals[1]} {away}", "bold")
    lines = [Text.assemble((f"{now.clock:>4}  ", "cyan"), score, "   ", _row(game))]
    if now.in_shoot_out:
        lines += _shoot_out(now)
    elif game.events and ((last := game.events[-1]).card.is_joker or any(last.worth[:2])):
        goal = "GOAL! " if any(last.worth[:2]) else ""
        lines.append(Text.assemble((goal, "bold green"), capitalised(last.worth.why)))
    tie = [dotted(*now.tie_notes)] if now.tie_notes else []
    if now.over:
        return [*lines, *tie]
    if not now.in_shoot_out:
        changed = Text("now ") + _valued(now.changed_values) if now.changed_values else ""
        lines += filter(None, [dotted(*story.numbers(game, now.fixture.names), changed)])
        lines += tie
    chances = ", ".join(f"{name} {percent(share)}" for name, share in now.shares) if with_odds else ""
    return [*lines, dotted(Text(now.to_come, "bold" if now.is_tense else ""), chances)]


def _row(game: Game) -> Text:
    """The cards of open play, a place for each one to come, and a bar at each break."""
    cells: list[Text] = []
    coming = [(None, game.minute + MINUTES_A_CARD * (at + 1)) for at in range(game.cards_to_go)]
    timed: list[tuple[Card | None, int]] = [*((event.card, event.minute) for event in game.events), *coming]
    for at, (card, minute) in enumerate(timed, 1):
        cells.append(face(card) if card else Text("_"))
        if minute in (HALF_TIME, FULL_TIME) and at < len(timed) and not (card and card.is_joker):
            cells.append(Text("|"))
    return Text(" ").join(cells)


def _shoot_out(now: Snapshot) -> list[Text]:
    width, lines = max(Text(name).cell_len for name in now.fixture.names), []
    for side, name in enumerate(now.fixture.names):
        kicks = now.game.scored[side::2]
        marks = [Text(drawable("●", "o"), "green") if scored else Text("x", "red") for scored in kicks]
        marks += [Text("_")] * (0 if now.over else KICKS_EACH - len(kicks))
        label = Text(name)
        label.align("left", width)
        lines.append(Text.assemble("      ", label, (f"  {sum(kicks)}  ", "bold"), Text(" ").join(marks)))
    return lines


def _valued(cards: Sequence[tuple[Card, Worth]]) -> Text:
    return Text(", ").join(
        Text.assemble(_kind(card), f" = {value.home}-{value.away}") for card, value in cards
    )


def _kind(card: Card) -> Text:
    colour = card.colour or Colour.BLACK
    return Text(f"{'marked ' if card.marked else ''}{colour.name.lower()} {card.rank}", FACES[colour])


def values(conditions: Conditions) -> list[Text]:
    """What each card is worth at the kick-off, as home goals and away goals."""
    cards = list(story.SCORING_CARDS)
    if conditions.rules.balanced_jacks is BalancedJacks.ON:
        cards += [CARDS["MR"], CARDS["MB"]]
    lines = [
        Text("  ")
        + _valued([(c, worth(c, conditions.handicap, conditions)) for c in cards if c.colour is colour])
        for colour in Colour
    ]
    lines.append(Text("  A 3 to 10 scores nothing. A joker sends a player off, and takes no time."))
    if conditions.decider:
        kicks = {"J": CARDS["JR"], "black J": CARDS["JB"]}
        jack = next(name for name, card in kicks.items() if scores_penalty(card, conditions, home=True))
        joker = ", a joker" if scores_penalty(CARDS["J*H"], conditions, home=True) else ""
        lines.append(Text(f"  In a shoot-out, a 3 to 10{joker} or a {jack} scores."))
    return lines


def pack_left(size: int, scoring: Sequence[tuple[Card, int]]) -> list[Text]:
    rows = [
        Text("  ")
        + Text(", ").join(Text(f"{n} ") + _kind(card) for card, n in scoring if card.colour is colour)
        for colour in Colour
    ]
    return [Text(f"{plural(size, 'card')} left in the pack, among them:"), *rows]
