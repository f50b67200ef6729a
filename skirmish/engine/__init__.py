"""The rules, written once and compiled by mypyc. Internal.

Python prefers an extension to the source beside it. So the extensions are used only when they were built from these
very sources and can be loaded, and otherwise the sources run. The build loads this file too, for `stamp`.
"""

import os
import sys
from collections.abc import Sequence
from hashlib import sha256
from importlib import import_module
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


def _fault_in_loading() -> str:
    """Extensions refuse a `librt` other than the one that they were built for, or may be damaged."""
    try:
        import_module(f"{__name__}.tables.settings")
    except (ImportError, ValueError) as error:
        for name in [name for name in sys.modules if name.startswith(f"{__name__}.")]:
            del sys.modules[name]
        return str(error)
    return ""


STATE: str = "switched off" if os.environ.get("SKIRMISH_INTERPRETED", "") not in ("", "0") else built()
BEING_COMPILED = "SKIRMISH_COMPILING" in os.environ
"""go.py is seeing to it meanwhile, and says so itself."""

if __name__ == "skirmish.engine":
    _trouble = "has changed since it was compiled" if STATE == "stale" else ""
    if STATE == "compiled" and (_fault := _fault_in_loading()):
        STATE, _trouble = "unloadable", f"cannot be loaded as compiled ({_fault})"
    # Even with none there now, since a build may finish while this runs, and the two kinds do not mix.
    if STATE != "compiled":
        sys.meta_path.insert(0, SourcesOnly())
    if _trouble and not BEING_COMPILED:
        print(
            f"WARNING: Skirmish's engine {_trouble}, so it is running slowly from source.\n"
            "         Run `python go.py setup` in a checkout, or else pip install it again with --force-reinstall.",
            file=sys.stderr,
        )

COMPILED = STATE == "compiled"
