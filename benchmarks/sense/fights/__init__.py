"""Seeded fights of the kinds that people write. The same seed, number and map files always give the same one."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.sense.fights.forces import forces, members
from benchmarks.sense.fights.placing import block_at, starts
from benchmarks.sense.fights.sites import KINDS, Site, site_of


@dataclass(frozen=True)
class Fight:
    site: Site
    scenario: dict
    seed: int
    """For its dice."""
    spare: dict[str, str]
    """Where one more person of each side could start."""


def generate(seed: int, number: int, maps: Sequence[Path] = (), doctrines: Sequence[str] = ()) -> Fight:
    """The kinds of map take turns. Each side draws one of the doctrines, if there are any."""
    kinds = (*KINDS, *maps)
    rng = Random(f"fight {seed} {number}")
    fight = meeting(rng, site_of(kinds[number % len(kinds)], seed, number))
    if rng.random() < 0.2:
        trigger = {"when": "enemy seen"} if rng.random() < 0.3 else {}
        fight.scenario["surprise"] = {"by": rng.choice(["red", "blue"]), **trigger}
    if fight.site.name == "field" and rng.random() < 0.4:
        _lay_mines(fight)
    for side, enemy in (("red", "blue"), ("blue", "red")) if doctrines else ():
        orders = fight.scenario["sides"][side]
        orders["doctrine"] = rng.choice(doctrines)
        if orders["doctrine"] == "patrol":
            orders["route"] = [fight.spare[enemy]]
    return fight


def meeting(rng: Random, site: Site) -> Fight:
    """Two sides with no orders, each together or scattered."""
    people = forces(rng)
    together = [rng.random() < 0.65 for _ in people]
    placed = starts(rng, site.battlefield, [len(each) + 1 for each in people.values()], together)
    places = dict(zip(people, placed, strict=True))
    scenario = {
        "map": site.map,
        "sides": {side: {"members": members(side, people[side], places[side][1:])} for side in people},
    }
    if rng.random() < 0.15:
        scenario["darkness"] = True
    if rng.random() < 0.4:
        scenario["rules"] = {"morale": True}
    return Fight(site, scenario, rng.randrange(100_000), {side: places[side][0] for side in people})


def _lay_mines(fight: Fight) -> None:
    """Half way between the sides, unless someone starts there."""
    ground = fight.site.battlefield
    red, blue = (ground.place(place)[0] for place in fight.spare.values())
    x, y = (ground.x[red] + ground.x[blue]) / 2, (ground.y[red] + ground.y[blue]) / 2
    middle = min(range(len(ground.names)), key=lambda spot: abs(ground.x[spot] - x) + abs(ground.y[spot] - y))
    block = block_at(ground, middle, 4, 4)
    places = [member["at"] for side in fight.scenario["sides"].values() for member in side["members"].values()]
    taken = {spot for place in (*places, *fight.spare.values()) for spot in ground.place(place)}
    if (spots := ground.place(block)) and taken.isdisjoint(spots):
        fight.scenario["map"] = fight.site.map | {"mines": [{"at": block, "laid_by": "blue"}]}
