"""The list of commands."""

from importlib import import_module
from typing import Annotated

import typer

from skirmish.cli.notice import say_once_if_interpreted
from skirmish.cli.terminal import say
from skirmish.version import VERSION

COMMANDS: dict[str, str] = {
    # The name of each command, in the order of --help, and its module in this package.
    "app": "serving",
    "run": "fight",
    "replay": "fight",
    "batch": "studies",
    "compare": "studies",
    "sweep": "studies",
    "sensitivity": "studies",
    "solve": "studies",
    "plan": "plans",
    "campaign": "campaign",
    "turning-points": "studies",
    "what-if": "studies",
    "study": "studies",
    "report": "report",
    "check": "scenarios",
    "map": "maps",
    "list": "scenarios",
    "new": "scenarios",
    "odds": "odds",
    "chart": "odds",
    "schema": "scenarios",
}

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "token_normalize_func": lambda word: word.lower().replace("_", "-"),
    },
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from skirmish.engine import COMPILED

        say(f"skirmish {VERSION} ({'compiled' if COMPILED else 'interpreted'} engine)")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and stop.")
    ] = False,
) -> None:
    """Replay a tabletop skirmish throw by throw, or get its odds from many fights.

    Start with `skirmish app`, or `skirmish replay pub-brawl`.
    """
    say_once_if_interpreted()


# `turning-points` is the function `turning_points_command`.
for _name, _module in COMMANDS.items():
    _command = getattr(import_module(f"skirmish.cli.{_module}"), f"{_name.replace('-', '_')}_command")
    # In `skirmish odds -2`, that is a DM and not an option.
    app.command(_name, context_settings={"ignore_unknown_options": _name == "odds"})(_command)
