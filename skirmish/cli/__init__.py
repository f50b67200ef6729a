"""The command line. Internal.

A command is a plain function, listed in `app.py`. It imports its work when it runs, so that the others start fast.
"""

from skirmish.cli.exits import main

__all__ = ["main"]
