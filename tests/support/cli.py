"""Running the command line: in this process, which is quick, or as a process of its own."""

import contextlib
import io
import json
import os
import subprocess
import sys
from typing import NamedTuple
from unittest import mock

from cardsheet.cli.app import run
from cardsheet.cli.registry import command_line

COMMAND = [sys.executable, "-m", "cardsheet"]


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def attempt(*arguments, stdin=""):
    """Run a command, whatever comes of it. A fault that we did not expect is raised, not reported."""
    out, err = io.StringIO(), io.StringIO()
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch.object(sys, "stdin", typed),
        mock.patch.dict(os.environ, CARDSHEET_DEBUG="1"),
    ):
        code = run([str(argument) for argument in arguments])
    return Ran(code, out.getvalue(), err.getvalue())


def ok(*arguments, stdin=""):
    ran = attempt(*arguments, stdin=stdin)
    assert ran.code == 0, ran.err + ran.out
    return ran


def refused(command, book, *arguments, stdin=""):
    """The message, having checked for exit 2, no result, and a workbook that is byte for byte as it was."""
    before = book.read_bytes() if book.is_file() else None
    ran = attempt(command, book, *arguments, stdin=stdin)
    assert (ran.code, ran.out) == (2, ""), ran.err
    assert (book.read_bytes() if book.is_file() else None) == before
    return ran.err


def as_json(*arguments):
    return json.loads(ok(*arguments, "--json").out)


def spawn(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **(pipes | options))


def commands(group=None, path=()):
    """Every command, with the words that lead to it."""
    for name, command in (group or command_line()).commands.items():
        yield from (
            commands(command, (*path, name)) if hasattr(command, "commands") else [((*path, name), command)]
        )
