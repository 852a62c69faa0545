"""The command line's words for what to do about each kind of error."""

from cardsheet.errors import CardsheetError


def worded(error: CardsheetError) -> str:
    """The error's message, ending with the command or flag that mends it."""
    from cardsheet.cli.remedies.table import REMEDIES  # here, because it names every package

    return str(error.reworded(REMEDIES.get))
