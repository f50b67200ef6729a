"""The word of warning that an interpreted engine gets, once for each installation."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from skirmish.cli.terminal import complain
from skirmish.version import VERSION

COMPILERS = {"win32": "Microsoft's C++ Build Tools", "darwin": "xcode-select --install"}
USUAL_COMPILER = "gcc and Python's headers; on Debian or Ubuntu, apt install gcc python3-dev"


def say_once_if_interpreted() -> None:
    from skirmish import engine

    if engine.STATE != "absent" or engine.BEING_COMPILED:
        return
    with suppress(OSError, RuntimeError):
        marker = _state_folder() / f"interpreted-{VERSION}-{crc32(os.fsencode(engine.__file__)):08x}"
        if marker.exists():
            return
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()
    complain(
        "Skirmish's engine is not compiled. Results are the same, but batches will be slow.",
        f"To fix that, get a C compiler ({COMPILERS.get(sys.platform, USUAL_COMPILER)}),",
        "then run `python go.py setup` in a checkout, or pip install again with --force-reinstall --no-cache-dir.",
        "",
    )


def _state_folder() -> Path:
    chosen = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(chosen) if chosen else Path.home() / ".cache") / "skirmish"
