"""`app`: build a fight and play it at the table, in a browser."""

import sys
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode

import typer

from skirmish.cli.options import at_home
from skirmish.cli.terminal import say


def app_command(
    where: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE or FOLDER]", callback=at_home, help="A scenario to open, or a folder of them."),
    ] = None,
    port: Annotated[
        int | None, typer.Option("--port", metavar="N", min=0, max=65535, help="0 is any free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="0.0.0.0 lets phones on your network be players' screens.")
    ] = "127.0.0.1",
) -> None:
    """Build a fight, or run one at the table, in your browser."""
    import webbrowser
    from threading import Thread

    from skirmish.app.server import Server
    from skirmish.app.shelf import shelf_for

    shelf, scenario = shelf_for(where or Path())
    server = Server(shelf, host, port)
    address = f"{server.address}?{urlencode({'token': server.token} | ({'open': scenario} if scenario else {}))}"
    say(f"Skirmish is at {address}", f"Scenarios and games are saved as you go, in {shelf.folder}")
    say(*(f"Phones on this network can reach it at {each}" for each in server.for_phones), "Press Ctrl-C here to stop.")
    sys.stdout.flush()
    if not no_browser:
        # A browser that runs in the terminal would hold up the server.
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()
