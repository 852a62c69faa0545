"""Running a command: the one place where an error becomes a message and an exit code."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence

from cardsheet.cli.output.printing import keep_letters, warn, warn_in_a_box
from cardsheet.cli.registry import command_line
from cardsheet.cli.remedies import worded
from cardsheet.errors import CardsheetError, ConfirmationError, InputError


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        _dispatch(arguments)
    except SystemExit as ended:
        return ended.code if isinstance(ended.code, int) else 0
    except CardsheetError as error:
        warn(worded(error))
        if isinstance(error, ConfirmationError):
            warn("Nothing was changed. To go ahead, run it again with --yes.")
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # whatever was reading the output, such as `head`, has had enough
        sys.stdout = io.StringIO()
        return 1
    except Exception as error:
        if os.environ.get("CARDSHEET_DEBUG"):
            raise
        warn(f"cardsheet met a fault that it did not expect ({type(error).__name__}: {error}).")
        warn(
            "A workbook is only ever replaced whole. To report this, run it again with CARDSHEET_DEBUG=1 set."
        )
        return 1
    return 0


def _dispatch(arguments: Sequence[str]) -> None:
    # Windows' shells leave ~ to the program.
    arguments = [os.path.expanduser(a) if a.startswith(("~/", "~\\")) else a for a in arguments]  # noqa: PTH111
    # On Windows, Typer would otherwise expand J*H as a file pattern.
    command_line(next(iter(arguments), None)).main(list(arguments), "cardsheet", windows_expand_args=False)


def _run_with_no_console(arguments: Sequence[str]) -> int:
    """As the desktop icon does on Windows. If the app cannot start, a message box says why."""
    messages = io.StringIO()
    sys.stdin, sys.stdout, sys.stderr = io.TextIOWrapper(io.BytesIO()), io.StringIO(), messages
    code = run(arguments)
    # The box waits for a click, so no command that a script might run shows one.
    if code and "serve" in arguments[:1]:
        warn_in_a_box(messages.getvalue())
    return code


def main() -> None:
    keep_letters()
    # A season is many small objects that live to the end, so frequent collections only cost time.
    gc.set_threshold(1_000_000, 50, 50)
    code = _run_with_no_console(sys.argv[1:]) if sys.stderr is None else run(sys.argv[1:])
    gc.freeze()  # or Python would search them all for cycles once more on its way out
    sys.exit(code)
