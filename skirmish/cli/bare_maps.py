"""A tabletop's map file that has no scenario yet."""

from collections import Counter
from pathlib import Path

from skirmish.errors import BadInput, Fault, Problem
from skirmish.ground import Battlefield, survey
from skirmish.scenario import limits
from skirmish.scenario.model.map import Map
from skirmish.scenario.model.rules import Rules
from skirmish.scenario.spelling import printable
from skirmish.scenario.text import read_bytes
from skirmish.scenario.writer import one_line


def read_bare_map(path: Path) -> Battlefield:
    movement, content = Rules().movement, read_bytes(path, limits.MAP_FILE_BYTES)
    try:
        return survey(Map(file=path.name), [], movement.waypoints, movement.metres, {path.name: content})
    except Fault as fault:
        raise BadInput(Problem(fault.cause, fault.remedy, printable(str(path)))) from None


def how_to_go_on(path: Path, field: Battlefield) -> list[str]:
    """A scenario that works as it stands, with its two sides able to reach each other."""
    # The largest region may be solid rock, but the one with most doors is not.
    sizes = Counter(map(field.region, range(len(field.names))))
    doors = Counter(field.region(spot) for door in field.doors for spot in door.spots)
    main = max(sizes, key=lambda region: (doors[region], sizes[region]))
    squares = [name for spot, name in enumerate(field.names) if field.region(spot) == main]
    return [
        "",
        "The picture names the squares, and has the number of each door and window in a ring.",
        f"To fight on this map, save these lines beside it as {path.stem}.yaml, and change the squares and people:",
        "",
        f"map: {one_line({'file': path.name})}",
        "sides:",
        f"  red: {{members: {{raider: {{at: {squares[0]}, count: 2, weapons: [rifle]}}}}}}",
        f"  blue: {{members: {{guard: {{at: {squares[-1]}, count: 2, weapons: [rifle]}}}}}}",
        "",
        "Then give that file to `skirmish map` to see where they start, and to `skirmish run` to play the fight.",
    ]
