"""The rules, written once and compiled by mypyc. Internal.

Python prefers an extension to the source beside it. So the extensions are used only when they were built from these
very sources, and otherwise the sources run. The build loads this file too, for `stamp`.
"""

import os
import sys
from collections.abc import Sequence
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from pathlib import Path
from typing import Literal

FOLDER = Path(__file__).parent
STAMP = "built_from.txt"


def digest() -> str:
    """A fingerprint of the engine's sources, the same on every system."""
    sources = sorted((path.relative_to(FOLDER).as_posix(), path) for path in FOLDER.rglob("[!.]*.py"))
    text = b"\0".join(name.encode() + b"\0" + path.read_bytes().replace(b"\r\n", b"\n") for name, path in sources)
    return sha256(text).hexdigest()


def stamp() -> str:
    """What a build leaves beside its extensions."""
    return f"{digest()} {EXTENSION_SUFFIXES[0]}\n"


def built() -> Literal["compiled", "stale", "absent"]:
    if not any(FOLDER.rglob(f"*{EXTENSION_SUFFIXES[0]}")):
        return "absent"
    return "compiled" if (FOLDER / STAMP).is_file() and (FOLDER / STAMP).read_text() == stamp() else "stale"


class SourcesOnly:
    """An import hook that is blind to the engine's extensions."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not path or not name.startswith(f"{__name__}."):
            return None
        return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)


STATE = "switched off" if os.environ.get("SKIRMISH_INTERPRETED", "") not in ("", "0") else built()
COMPILED = STATE == "compiled"

if __name__ == "skirmish.engine":
    if STATE in ("stale", "switched off"):
        sys.meta_path.insert(0, SourcesOnly())
    if STATE == "stale":
        print(
            "WARNING: Skirmish's engine has changed since it was compiled, so it is running slowly from source.\n"
            "         Compile it again with `python go.py setup`.",
            file=sys.stderr,
        )
