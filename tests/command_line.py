"""Running the `skirmish` command in a test."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from skirmish.cli import main

TOP = Path(__file__).parent.parent


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def skirmish(*arguments, together=False):
    """Run a command in this process. With `together`, `out` has both streams, as a terminal would."""
    out = io.StringIO()
    err = out if together else io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main(list(map(str, arguments)))
        except SystemExit as stop:
            return Done(stop.code, out.getvalue(), err.getvalue())


def environment(**variables):
    """For a new process that must import this checkout."""
    return os.environ | {"PYTHONPATH": str(TOP)} | variables


def python(*arguments, **variables):
    done = subprocess.run([sys.executable, *map(str, arguments)], env=environment(**variables), capture_output=True)
    return Done(done.returncode, *(stream.decode("utf-8", "replace") for stream in (done.stdout, done.stderr)))
