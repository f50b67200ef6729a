"""Remedies that can be typed as they stand, on the kind of map that the scenario has."""

import json
import re

from skirmish.engine.tables.setup import Role
from skirmish.prepare.warnings.reach import Spots
from skirmish.prepare.warnings.scene import Scene
from skirmish.scenario.spelling import printable, quoted


def as_yaml(name: str) -> str:
    return printable(name if re.fullmatch(r"\w[\w .'-]*", name) else json.dumps(name, ensure_ascii=False))


def add_order(scene: Scene, role: Role, order: str, position: str = "first") -> str:
    member, name = scene.written(role), quoted(role.group.name)
    if member.orders is not None:
        return f"Put `{order}` {position} in the `orders` of {name}"
    # Orders alone would take the place of the doctrine that they have without asking.
    doctrine = "" if member.doctrine else f" and `doctrine: {'default' if scene.fights(role) else 'bystander'}`"
    return f"Give {name} `orders: [{order}]`{doctrine}"


def join(scene: Scene, here: Spots, there: Spots) -> str:
    """How to make a way from one part of the map to another."""
    start, end = (scene.field.names[spot] for spot in scene.reach.nearest(here, there))
    if not scene.field.square:
        return f"add a path such as `[{as_yaml(start)}, {as_yaml(end)}]` to `map.paths`"
    if scene.spec.map and scene.spec.map.file:
        redraw = f"draw a door between {start} and {end}, in the app or in the program that made the map"
        walls = [str(number) for number, portal in scene.spec.map.portals.items() if portal.terrain == "wall"]
        if walls:
            return f"write `door` for any of `map.portals` that is in the way ({', '.join(walls)}), or else {redraw}"
        return redraw
    return f"redraw the grid to join {start} to {end}, with open ground (.), a door (+) or stairs (>)"


def nearest_place(scene: Scene, to: Spots, among: Spots) -> str:
    return as_yaml(scene.field.names[scene.reach.nearest(to, among)[1]])
