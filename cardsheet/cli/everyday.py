"""The everyday forms of `record` and `import`, read without Typer, which is slower to load than a save."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

_VALUED = ("--match", "--home", "--away")


def run(arguments: Sequence[str]) -> bool:
    """False, having done nothing, for anything unusual: Typer reads that, and explains mistakes."""
    match arguments:
        case ["record", *rest]:
            return _record(rest)
        case ["import", book, file] if not (book.startswith("-") or file.startswith("-")):
            from cardsheet.actions.importing.fixtures import Import
            from cardsheet.cli.output.importing import import_and_tell

            import_and_tell(Path(book), Import(Path(file)))
            return True
    return False


def _record(arguments: Sequence[str]) -> bool:
    from cardsheet.cli.output.messages import record_and_tell

    words: list[str] = []
    given: dict[str, str] = {}
    rest = iter(arguments)
    for word in rest:
        if word in _VALUED:
            given[word] = next(rest, "")
        elif word == "--replace":
            given[word] = "yes"
        elif word.startswith("-"):
            return False
        else:
            words.append(word)
    number = given.get("--match", "0")
    if len(words) < 2 or not all(given.values()) or not (number.isdecimal() and len(number) < 10):
        return False
    match = int(number) if "--match" in given else None
    home, away = given.get("--home"), given.get("--away")
    book, entry = Path(words[0]), " ".join(words[1:])
    record_and_tell(book, entry, match=match, home=home, away=away, replace="--replace" in given)
    return True
