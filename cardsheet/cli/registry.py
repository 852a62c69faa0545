"""The list of commands, and the Typer application made from it."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from cardsheet import __version__

COMMANDS = {
    "Start": {
        "demo": "create:demo",
        "shortcut": "serve:shortcut",
        "new": "create:new",
        "add": "create:add",
        "import": "importing:import_",
        "link": "linking:link",
        "owners": "owners:owners",
        "template": "create:template",
        "next-season": "create:next_season",
    },
    "Play": {
        "serve": "serve:serve",
        "play": "play:play",
        "record": "record:record",
        "deal": "deal:deal",
        "score": "score:score",
        "read": "photo:read",
        "poker": "poker.query:app",
    },
    "Mend": {
        "changes": "mend:changes",
        "undo": "mend:undo",
        "redo": "mend:redo",
        "clear": "mend:clear",
        "rename": "mend:rename",
        "remove": "mend:remove",
    },
    "Look": {
        "table": "query:table",
        "fixtures": "query:fixtures",
        "meetings": "query:meetings",
        "export": "export:export",
        "odds": "chances:odds",
        "forecast": "chances:forecast",
    },
    "Decide": {
        "adjust": "decide:adjust",
        "withdraw": "decide:withdraw",
        "join": "decide:join",
        "close": "decide:close",
        "lots": "decide:lots",
        "draw": "decide:draw",
        "rules": "upkeep:rules",
    },
    "Look after the workbook": {"sync": "upkeep:sync", "check": "upkeep:check", "restore": "upkeep:restore"},
}
"""By help panel, each command's `module:function` in `commands`. It may also name a Typer group."""


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _plain_switches(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _plain_switches(super().get_params(ctx))


def _plain_switches(parameters: list[Any]) -> list[Any]:
    """Help would otherwise put `<bool>` after each switch, as if something had to be typed there."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


def _version(asked: bool) -> None:
    if asked:
        print(f"cardsheet {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Score football played with real cards, and keep the season in an Excel workbook.

    New here? Try: cardsheet demo
    """


@cache
def command_line(only: str | None = None) -> Any:
    """Loading just the command that was asked for keeps each one quick to start."""
    listed = [
        (panel, name, target) for panel, commands in COMMANDS.items() for name, target in commands.items()
    ]
    wanted = [command for command in listed if command[1] == only]
    app = typer.Typer(
        name="cardsheet",
        cls=_Group,
        no_args_is_help=True,
        add_completion=not wanted,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_root)
    for panel, name, target in wanted or listed:
        module, _, attribute = target.partition(":")
        command = getattr(import_module(f"cardsheet.cli.commands.{module}"), attribute)
        if isinstance(command, typer.Typer):
            for inner in command.registered_commands:
                inner.cls = _Command
            app.add_typer(command, name=name, cls=_Group, rich_help_panel=panel)
        else:
            app.command(name, cls=_Command, rich_help_panel=panel)(command)
    return typer.main.get_command(app)
