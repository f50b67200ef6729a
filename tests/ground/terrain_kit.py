"""Small maps, and questions about them by name."""

import json

from skirmish.engine.terrain.survey import NO_LINE, NO_ROUTE
from skirmish.ground import survey
from skirmish.scenario.model.map import Map
from skirmish.scenario.model.scenario import FORMAT


def field(attachments=None, format=FORMAT, **keys):
    return survey(Map.model_validate(keys), ["red", "blue"], 5, 10, attachments or {}, format)


def points(*corners):
    return [{"x": x, "y": y} for x, y in corners]


def tabletop(size=(8, 6), origin=(0, 0), walls=(), objects=(), portals=(), **more):
    """A Universal VTT file. A portal is its two ends and whether it is closed."""
    return {
        "resolution": {"map_origin": points(origin)[0], "map_size": points(size)[0], "pixels_per_grid": 16},
        "line_of_sight": [points(*wall) for wall in walls],
        "objects_line_of_sight": [points(*outline) for outline in objects],
        "portals": [{"bounds": points(a, b), "closed": closed} for a, b, closed in portals],
        **more,
    }


def write_map(path, **keys):
    path.write_text(json.dumps(tabletop(**keys)))


def imported(export, **keys):
    content = export if isinstance(export, bytes) else json.dumps(export).encode()
    return field({"map.uvtt": content}, file="map.uvtt", **keys)


def spot(ground, name):
    return ground.place(name)[0]


def cover(ground, shooter, target):
    """None where there is no line of fire."""
    found = ground.view(spot(ground, shooter)).cover[spot(ground, target)]
    return None if found == NO_LINE else found


def cost(ground, start, end):
    found = ground.costs_from(spot(ground, start))[spot(ground, end)]
    return None if found == NO_ROUTE else found


def way(ground, start, end):
    return next((way for way in ground.ways(spot(ground, start)) if way.to == spot(ground, end)), None)


def doors_on(view, target):
    return () if view.doors is None else tuple(view.door_sets[view.doors[target]])


def assert_consistent(ground):
    """Sight, doors and level steps are the same from either end, and every spot's name finds it."""
    views = [ground.view(origin) for origin in range(len(ground.names))]
    for a, view in enumerate(views):
        assert ground.place(ground.names[a]) == (a,)
        assert view.cover == bytes(other.own_cover[a] for other in views)
        assert [value == NO_LINE for value in view.cover] == [value == NO_LINE for value in view.own_cover]
        assert [doors_on(view, b) for b in range(len(views))] == [doors_on(other, a) for other in views]
        for step in ground.ways(a):
            assert step.cost > 0
            assert step.fall or (a, step.cost, step.door) in [(b.to, b.cost, b.door) for b in ground.ways(step.to)]
