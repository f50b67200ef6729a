"""Measure whether a game master would believe the fights. The exit status is 1 if a target is missed.

To read an example, repeat the command with `--only N --write DIR`, and give the file and the example's `--seed` to
`skirmish run --explain`. The numbers depend on the seed and on the map files named.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.sense import advantages, draws, follies
from benchmarks.sense.run import Run

PARTS = {"follies": (follies, 500), "draws": (draws, 30), "advantages": (advantages, 100)}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def map_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text}")
    return Path(text)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.sense", description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    for name, (module, count) in PARTS.items():
        part = parts.add_parser(name, help=module.__doc__, description=module.__doc__)
        part.add_argument("maps", nargs="*", type=map_file, metavar="MAP", help="Universal VTT files to fight on")
        part.add_argument("--count", type=positive, default=count, help=f"fights, or placings on each map ({count})")
        part.add_argument("--seed", type=int, default=Run.seed)
        part.add_argument("--only", type=int, metavar="N", help="just this fight or placing")
        part.add_argument("--workers", type=positive, default=Run.workers)
        part.add_argument("--write", type=Path, metavar="DIR", help="save each scenario that is played")
        if module is not advantages:
            part.add_argument("--examples", type=int, default=Run.examples, metavar="N", help="how many to list")
        if module is not draws:
            part.add_argument("--doctrines", nargs="+", default=(), metavar="NAME", help="each side draws one")
    options = vars(parser.parse_args(arguments))
    missed = PARTS[options.pop("part")][0].report(Run(**options))
    print(f"Missed: {', '.join(missed)}." if missed else "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
