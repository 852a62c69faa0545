"""Running an import, and telling the user what came of it."""

from __future__ import annotations

from pathlib import Path

from cardsheet.actions.importing.fixtures import Import, import_file
from cardsheet.cli.output.made import tell_made
from cardsheet.cli.output.messages import confirmed, tell, warn_of_guess
from cardsheet.cli.output.printing import say, warn
from cardsheet.cli.remedies import worded
from cardsheet.words import first_few

_MOST_WARNINGS = 8


def import_and_tell(book: Path, job: Import, *, yes: bool = False) -> None:
    warn_of_guess(job.encoding, job.file)
    imported = confirmed(lambda confirm: import_file(book, job, confirm=confirm), yes)
    if imported.outcome:
        tell(imported.outcome, f"Imported {imported.what}.")
    else:
        say(f"Imported {imported.what}.")
        tell_made(book, imported.season)
    for line in first_few(list(map(worded, imported.warnings)), _MOST_WARNINGS, "...and {} more."):
        warn(line)
