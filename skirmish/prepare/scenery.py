"""Locks, light and vehicles, with their names looked up."""

from collections.abc import Iterator

from skirmish.engine.tables.scenery import Lamp, Lock, Scenery, Vehicle
from skirmish.engine.terrain.ground import Place
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import NO_HOPE, NOTHING, Light
from skirmish.errors import Location
from skirmish.prepare.conditions import Conditions, Viewpoint
from skirmish.prepare.names import Names
from skirmish.scenario.model import map as written
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import find, quoted

LIGHTS = {
    "day": Light.DAY, "lit": Light.DAY, "dusk": Light.DUSK, "dim": Light.DUSK, "night": Light.NIGHT,
    "dark": Light.NIGHT, "pitch black": Light.PITCH_BLACK,
}  # fmt: skip


def scenery_of(spec: Spec, conditions: Conditions) -> Scenery:
    ground, names = spec.map or written.Map.model_construct(), conditions.names
    lamps = [Lamp(names.place(name, ("map", "light", name)), LIGHTS[light]) for name, light in ground.light.items()]
    vehicles = [_vehicle(name, vehicle, conditions) for name, vehicle in ground.vehicles.items()]
    return Scenery(LIGHTS[spec.usual_light], lamps, list(_locks(spec, ground, names)), vehicles)


def _vehicle(name: str, vehicle: written.Vehicle, conditions: Conditions) -> Vehicle:
    names, where = conditions.names, ("map", "vehicles", name)
    if name.casefold() not in map(str.casefold, names.battlefield.place_names):
        remedy = "Add a position or an area of that name, for where it stands."
        names.refuse(where, f"The vehicle {quoted(name)} has no place on the map.", remedy)
    view = Viewpoint(NOTHING, None, f"\n{name}", personal=False)
    arrives, leaves = (
        None if when is None else conditions.build(when, view, (*where, key))
        for key, when in (("arrives", vehicle.arrives), ("leaves", vehicle.leaves))
    )
    beam = None if vehicle.headlights is None else names.place(vehicle.headlights, (*where, "headlights"))
    return Vehicle(names.find_place(name) or Place(name, [0], len(names.battlefield.names)), beam, arrives, leaves)


def _locks(spec: Spec, ground: written.Map, names: Names) -> Iterator[Lock]:
    rules, locked = spec.rules.locks, set()
    for name, lock in ground.locks.items():
        where = ("map", "locks", name)
        # The numbers by which `skirmish map` shows a file's doors will do too.
        door = find(f"door {name}", names.doors) if find(name, names.doors) is None else None
        if (door := names.index("door", name, names.doors, where) if door is None else door) == NOTHING:
            continue
        if door in locked:
            names.refuse(where, f"The door {quoted(name)} has a lock already, under another name.", "Keep one of them.")
        locked.add(door)
        barred = lock.barred is not None
        pick = _needs(lock.pick, NO_HOPE if barred else rules.pick)
        force = _needs(lock.force, rules.barred if barred else rules.force)
        inside = None if lock.barred is None else _inside(names, door, lock.barred, (*where, "barred"))
        key = "" if lock.key is None else names.thing(lock.key, (*where, "key"))
        yield Lock(door, key, pick, force, inside)


def _needs(given: int | str | None, usual: int) -> int:
    return usual if given is None else given if isinstance(given, int) else NO_HOPE


def _inside(names: Names, door: int, room: str, location: Location) -> Place:
    """The spots beside a door that can be walked to from a room, through no door or window."""
    import networkx as nx

    field, place = names.battlefield, names.place(room, location)
    steps = ((spot, way) for spot in range(len(field.names)) for way in field.ways(spot))
    floor = nx.Graph((spot, way.to) for spot, way in steps if way.door == NO_DOOR and not way.moves)
    middle = int(place.spots[0])
    beside = set(field.doors[door].spots)
    inside = beside & (nx.node_connected_component(floor, middle) if floor.has_node(middle) else {middle})
    # A square that is all doorway is on neither side.
    sides = {spot for spot in beside if floor.has_node(spot) or len(field.ways(spot)) == 1}
    if names.find_place(room) and not (sides & inside and sides - inside):
        cause = f"{quoted(room)} is not a room on one side of {quoted(field.doors[door].name)}."
        names.refuse(location, cause, "Name a square just inside the door, in a room that has no other open way out.")
    return Place(room, sorted(inside | (beside - sides)), len(field.names))
