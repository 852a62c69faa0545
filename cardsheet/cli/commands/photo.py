"""`read`, and `record --photo`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from cardsheet.actions import photo
from cardsheet.actions.record import record_shown
from cardsheet.cards import AWAY_JOKER, HOME_JOKER, parse
from cardsheet.cli.commands.options import AsJson
from cardsheet.cli.output.messages import confirmed, season_in, tell_results
from cardsheet.cli.output.printing import say, say_json, warn, working
from cardsheet.cli.remedies import worded
from cardsheet.errors import InputError
from cardsheet.photo.model import JOKER, PhotoReading
from cardsheet.play.soccer.checking import CheckedCard, PhotoCheck, RowVerdict
from cardsheet.season.entry import competition_named, nothing_to_play, read_for, upcoming
from cardsheet.soccer.entry import result_of

_HOW = (
    'To mend a row, type its number and its cards, like "2 kh.2s..as". '
    '"2 out" leaves it out, and "2 up" or "2 down" moves it to another match.'
)
_STEPS = {"up": -1, "down": 1}


def read(
    file: Annotated[Path, Argument(metavar="PHOTO", help="A JPEG, PNG, WebP or HEIC picture.")],
    as_json: AsJson = False,
) -> None:
    """Print the rows of cards in a photograph. Nothing is recorded.

    Example: cardsheet read table.jpg
    """
    reading = _read(file)
    if as_json:
        say_json({"rows": photo.as_photo(reading).rows})
        return
    for number, row in enumerate(reading.rows, 1):
        say(f"Row {number}: {' '.join(_spelled(each.card, sure=each.sure) for each in row)}")
    if not all(each.sure for row in reading.rows for each in row):
        warn("A card in brackets is not sure.")


def record_photo(book: Path, file: Path, competition: str | None, *, yes: bool) -> None:
    season = season_in(book)
    within = competition_named(season, competition)
    if not (fixtures := upcoming(season, within)):
        raise nothing_to_play(season, within)
    check = PhotoCheck(fixtures, {})
    check.add(_read(file))
    _show(check)
    if yes and (doubts := check.doubts()):
        what = "\n".join(["nothing was saved, because this needs a look:", *doubts])
        raise InputError(what, "Run it again without --yes, or take another photograph.")
    if not yes:
        _go_through(check)
    results = [(fixture, read_for(fixture, cards)) for fixture, cards in check.entries()]
    tell_results(confirmed(lambda confirm: record_shown(book, results, confirm=confirm)))


def _read(file: Path) -> PhotoReading:
    with working("Reading the photograph"):
        reading = photo.read_file(file)
    for note in reading.notes:
        warn(note)
    return reading


def _go_through(check: PhotoCheck) -> None:
    """Until every row is a whole match, and the user says yes."""
    _ask_about_jokers(check)
    while True:
        kept = [verdict for verdict in check.verdicts() if not verdict.row.left_out]
        level = next((verdict for verdict in kept if verdict.is_level), None)
        ready = bool(kept) and all(verdict.is_whole for verdict in kept)
        if level:
            answer = _ask(f"Row {level.number} is level. Type its next cards, or another photograph's name:")
        else:
            answer = _ask(f"{_HOW}\nSave? (yes/no)" if ready else _HOW)
        if ready and answer.lower() in ("y", "yes"):
            return
        try:
            _mend(check, answer, level)
        except InputError as error:
            warn(worded(error))
        else:
            _ask_about_jokers(check)
            _show(check)


def _mend(check: PhotoCheck, answer: str, level: RowVerdict | None) -> None:
    number, _, rest = answer.partition(" ")
    if level and Path(answer).suffix[1:].isalpha() and Path(answer).is_file():
        check.add(_read(Path(answer)), level.fixture.number if level.fixture else None)
    elif number.isdecimal() and len(number) < 3 and rest.strip().lower() == "out":
        check.row(int(number)).left_out = True
    elif number.isdecimal() and len(number) < 3 and rest.strip().lower() in _STEPS:
        check.move(int(number), _STEPS[rest.strip().lower()])
    elif level:
        level.row.cards += [CheckedCard(card.code) for card in parse(answer)]
    elif number.isdecimal() and len(number) < 3 and rest:
        row = check.row(int(number))
        row.cards, row.left_out = [CheckedCard(card.code) for card in parse(rest)], False
    else:
        raise InputError("that is not an answer here.", "Type no to stop.")


def _ask_about_jokers(check: PhotoCheck) -> None:
    for number, row in enumerate(check.rows, 1):
        for at, each in enumerate(row.cards):
            if each.code == JOKER and not row.left_out:
                side = _ask(
                    f"Row {number}, card {at + 1}, looks like a joker. Is it home, away or neither?"
                ).lower()
                if joker := {"h": HOME_JOKER, "a": AWAY_JOKER}.get(side[:1]):
                    check.correct(number, at, joker)
                else:
                    row.cards[at] = each._replace(code="?")


def _ask(question: str) -> str:
    warn(question)
    line = sys.stdin.readline()
    if not line or line.strip().lower() in ("n", "no", "quit"):
        raise InputError("nothing was saved.")
    return line.strip()


def _show(check: PhotoCheck) -> None:
    for verdict in check.verdicts():
        cards = " ".join(_spelled(each.code, sure=each.sure) for each in verdict.row.cards)
        warn(f"Row {verdict.number}: {cards}\n  {_meaning(verdict)}")


def _meaning(verdict: RowVerdict) -> str:
    if verdict.fixture is None:
        return verdict.problem or "Left out."
    home, away = verdict.fixture.names
    if verdict.problem or verdict.game is None:
        return f"{home} v {away}. {verdict.problem or 'Left out.'}"
    remark = result_of(verdict.game).remark if verdict.is_whole else "level"
    score = "{}-{}".format(*verdict.game.goals)
    return f"{home} {score} {away} ({remark})" if remark else f"{home} {score} {away}"


def _spelled(code: str, *, sure: bool) -> str:
    return code if sure else f"({code})"
