"""What the poker table shows while a hand is played: the scoreboard, the question, and each step."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from cardsheet.cli.prompt.prompter import faces
from cardsheet.errors import InputError
from cardsheet.play.poker.hand import Position
from cardsheet.play.poker.snapshot import HandSnapshot, SeatSnapshot, snapshot_of
from cardsheet.poker.betting import options
from cardsheet.poker.hand import Hand
from cardsheet.poker.ledger.money import Rate
from cardsheet.poker.rules import QUARTERS, Depth, Schedule
from cardsheet.poker.scoring import score
from cardsheet.poker.steps import Move, Show, WantAction, WantChoice, WantPutIn, WantStack
from cardsheet.poker.wording.answers import answer
from cardsheet.poker.wording.story import move_told
from cardsheet.season.poker.views import PERIOD_HEADERS
from cardsheet.words import percent

_NAME_WIDTH = 16


def board(snapshot: HandSnapshot) -> list[Text]:
    """The line score, with each player's chance of finishing top. An arrow marks whose turn it is."""
    seats = snapshot.seats
    width = min(_NAME_WIDTH, max(cell_len(seat.player) for seat in seats))
    periods = PERIOD_HEADERS if any(seat.bought_overtime for seat in seats) else PERIOD_HEADERS[:QUARTERS]
    figures = ["Total", "Chance"]
    if snapshot.pot is not None:
        figures.append("In")
    if any(seat.chips is not None for seat in seats):
        figures.append("Chips")

    def line(mark: str, name: str, cells: Mapping[str, str], note: str) -> str:
        scores = "".join(f"{cells[header]:>4}" for header in periods)
        rest = "".join(f"{cells[header]:>8}" for header in figures)
        return f"{mark} {set_cell_size(name, width)}{scores}{rest}  {note}".rstrip()

    pot = "" if snapshot.pot is None else f"Pot {snapshot.pot:,}"
    lines = [Text(line(" ", "", {header: header for header in (*periods, *figures)}, pot), "dim")]
    for at, seat in enumerate(seats):
        turn, cells = at == snapshot.turn, _cells(seat)
        note = "folded" if seat.folded else "all-in" if seat.chips == 0 else ""
        style = "dim" if seat.folded else "bold" if turn else ""
        lines.append(Text(line(">" if turn else " ", seat.player, cells, note), style))
    return lines


def prompt(hand: Hand) -> str:
    match hand.want:
        case WantStack(seat, period):
            return f"{hand.players[seat]}, {PERIOD_HEADERS[period]}> "
        case WantAction(seat) as want:
            return f"{hand.players[seat]} ({options(want)})> "
        case WantChoice(seat, fee):
            return f"{hand.players[seat]}, overtime for {fee:,} (yes or no)> "
        case WantPutIn(seat):
            return f"{hand.players[seat]} put in> "
    return "> "


def usual(hand: Hand) -> str:
    """What a bare Enter means, where there is an obvious answer."""
    match hand.want:
        case WantAction(moves=moves) if Move.CHECK in moves:
            return Move.CHECK
        case WantPutIn(likely=int(likely)):
            return str(likely)
    return ""


def needed(hand: Hand) -> str:
    """What to type, where a bare Enter means nothing."""
    match hand.want:
        case WantPutIn(seat):
            before = " before folding" if hand.rows[seat].folded else ""
            return f"Type the chips that {hand.players[seat]} put in{before}, counting the ante."
        case WantAction() as want:
            return f"Type {options(want)}."
        case WantChoice():
            return "Type yes or no."
        case WantStack(seat):
            return f"Type {hand.players[seat]}'s {hand.rules.stack_size} cards."
    return ""


def tip(hand: Hand) -> str:
    """The things that can be said now, besides the plain answer."""
    want = hand.want
    tips = [f"Enter: {usual(hand)}"] if usual(hand) else []
    if isinstance(want, WantPutIn):
        fee = " and the overtime fee" if hand.rows[want.seat].stacks.bought else ""
        tips.append(f"count the ante{fee}")
        if want.seat in hand.live and len(hand.live) > 1:
            tips.append("all CHIPS")
    elif isinstance(want, WantAction):
        tips.append("all call" if want.owed else "all check")
    elif isinstance(want, WantStack):
        tips.append("cards, like " + " ".join(("6", "K", "7")[: hand.rules.stack_size]))
        if hand.rules.money is not Depth.ACTIONS or hand.rules.betting is Schedule.QUARTER:
            tips[-1] += ", or the whole quarter"
        if hand.rules.money is not Depth.ACTIONS:
            tips.append("NAME folds")
    if hand.holders and isinstance(want, WantAction | WantStack):
        tips.append(f"{hand.players[hand.holders[0]]} turns CARDS")
    if hand.buyers:
        tips.append(f"{hand.players[hand.buyers[0]]} buys")
    return " | ".join([*tips, "back", "help"])


def commentary(before: Hand, after: Hand) -> list[Text]:
    """A line for each stack that was turned, and one for the moves between."""
    if after.steps[: len(before.steps)] != before.steps:
        changed = [new for old, new in zip(before.rows, after.rows, strict=True) if old.stacks != new.stacks]
        return [Text(f"  Fixed: {row.player} has {score(row.stacks, after.rules).total}.") for row in changed]
    lines: list[Text] = []
    moves: list[str] = []
    for step in after.steps[len(before.steps) :]:
        player = after.players[step.seat]
        if isinstance(step, Show):
            card = score(after.rows[step.seat].stacks, after.rules)
            period = card.periods[-1 if step.overtime else len(card.stacks.quarters) - 1]
            gain = f" (+{period.points})" if period.points else ""
            told = f": {period.call}{gain}. {player} has {card.total}."
            lines.append(Text.assemble("  ", faces(step.cards), told))
        elif move := move_told(step, player):
            moves.append(move)
    return [Text(f"  {', '.join(moves)}."), *lines] if moves else lines


def _cells(seat: SeatSnapshot) -> dict[str, str]:
    """One player's line of the board, by header."""
    scores = ["-" if points is None else str(points) for points in seat.quarters]
    if not seat.bought_overtime:
        scores[QUARTERS] = ""
    return dict(zip(PERIOD_HEADERS, scores, strict=True)) | {
        "Total": str(seat.total),
        "Chance": "" if seat.folded else percent(seat.chance),
        "In": f"{seat.put_in or 0:,}",
        "Chips": "" if seat.chips is None else f"{seat.chips:,}",
    }


def live(hand: Hand, rate: Rate, line: str) -> list[Text]:
    """The scoreboard as this line would leave it. A line that is half typed is no fault yet."""
    shown = hand
    with suppress(InputError):
        shown = answer(hand, line, rate)
    return [*board(snapshot_of(Position(shown))), Text(f"  {tip(hand)}", "dim")]
