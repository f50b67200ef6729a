"""The map and who stands on it, for the builder's page."""

from collections.abc import Iterator
from typing import Any

from skirmish.app.builder.forms import read, read_keys, read_list
from skirmish.app.builder.people import size_of
from skirmish.app.builder.sketch import Sketch, keys_in
from skirmish.app.scripts import digest
from skirmish.errors import BadInput, Problem
from skirmish.ground import Battlefield
from skirmish.ground.picture import field_of_fire
from skirmish.ground.vtt import portals_in
from skirmish.report.ground import backdrop
from skirmish.report.scenes import initials
from skirmish.scenario.model.map import Area, Line, Map, Path, Portal, Position, Wall
from skirmish.scenario.tree import options
from skirmish.scenario.validation import validate

Json = dict[str, Any]
IN_FORMS = "scale", "file", "size", "objects", "locks", "light", "items", "vehicles"
MOST_OF_A_GROUP = 60
"""To draw, of those who are not on the field as a fight begins."""


def plan_of(sketch: Sketch) -> Json | None:
    if not (field := sketch.field) or not field.names:
        return None
    ground, drawing = sketch.ground, field.drawing()
    kind = next((key for key in ("grid", "file", "positions") if ground.get(key)), "none")
    if not field.square:
        # Room to add positions beyond those that are there.
        left, top, right, bottom = drawing["bounds"]
        room = 0.3 * max(right - left, bottom - top)
        drawing["bounds"] = [left - room / 2, top - room, right + room / 2, bottom + room]
    picture, shown = (drawing["image"] or {}).get("uri"), backdrop(drawing)
    doors = "".join(door["when_open" if door["open"] else "when_shut"] for door in shown["doors"])
    named, place = ("positions", Position) if kind == "positions" else ("areas", Area)
    places = keys_in(sketch.whole.get("map", named))
    return dict(shown["for_script"]) | {
        "kind": kind,
        # The picture is fetched once, and not with every edit.
        "svg": (shown["svg"].replace(f'href="{picture}"', "") if picture else shown["svg"]) + doors,
        "picture": picture and digest(picture),
        "keys": read_keys(Map, {key: ground.get(key) for key in IN_FORMS}, **_least(kind)),
        "places": {name: _place(field, name) | read(place, places.get(name)) for name in (*field.place_names, *places)},
        "painted": [each for each in drawing["terrain"] if each["terrain"] == "open"],
        "doors": [door["name"] for door in drawing["doors"]],
        "portals": list(_portals(sketch)) if kind == "file" else [],
        "walls": read_list(Wall, ground.get("walls")),
        "paths": None if ground.get("paths") is None else read_list(Path, ground["paths"]),
        "lines": None if ground.get("lines") is None else read_list(Line, ground["lines"]),
    }


def _least(kind: str) -> Json:
    return {kind: "."} if kind in ("grid", "file") else {}


def _place(field: Battlefield, name: str) -> Json:
    spots = field.place(name) or ()
    return {"spots": [field.names[spot] for spot in spots], "at": _point(field, spots[0]) if spots else None}


def _point(field: Battlefield, spot: int) -> list[float]:
    return [field.x[spot] / 100, field.y[spot] / 100]


def _portals(sketch: Sketch) -> Iterator[Json]:
    assert sketch.document
    map = validate(Map, {key: sketch.ground.get(key) for key in ("file", "size", "open_portals")})
    for number, (line, usual) in enumerate(portals_in(sketch.document.attachments[(map.file or "").strip()], map), 1):
        said = read(Portal, sketch.whole.get("map", "portals", str(number))).get("value", {})
        yield {"number": number, "line": line, "usual": usual} | said


def picture_of(sketch: Sketch) -> str | None:
    """As a data URI."""
    return (sketch.field.drawing()["image"] or {}).get("uri") if sketch.field else None


def tokens_of(sketch: Sketch) -> list[Json]:
    """As the first fight begins. Whoever is not in that, if it can be played at all, is shown at their place."""
    if not (field := sketch.field):
        return []
    started, tokens = {each.who: [each.at.x, each.at.y] for each in sketch.starters}, []
    for side in sketch.sides:
        own: list[Json] = []
        for name, member in sketch.members(side).items():
            at = next(iter(options(member.get("at"))), None) or side
            spots = (field.place(at) if isinstance(at, str) else None) or ()
            size, alone = size_of(member), member.get("count") is None
            drawn = sum(f"{name} {n + 1}" in started for n in range(len(started)))
            for n in range(max(drawn, min(1 if size is None else size, MOST_OF_A_GROUP))):
                who = name if alone else f"{name} {n + 1}"
                if point := started.get(who) or (spots and _point(field, spots[n % len(spots)])):
                    unseen = bool(member.get("arrives")) or member.get("hidden") == "true"
                    own.append({"name": who, "member": name, "side": side, "at": point, "hidden": unseen})
        marks = initials([each["name"] for each in own])
        tokens += [each | {"mark": marks[each["name"]]} for each in own]
    return tokens


def fire_from(sketch: Sketch, name: str) -> Json:
    """Each spot that can be fired on from one, with its cover. Shut doors are in the way."""
    if not (field := sketch.field):
        raise BadInput(Problem("There is no map."))
    if not (spots := field.place(name)):
        return {"label": f"{name}: nobody can stand here", "standing": False}
    fire = field_of_fire(field, spots[0])
    targets = {each.name: each.cover for each in fire.targets if not each.behind_a_door}
    return {"from": name, "label": fire.name, "standing": True, "targets": targets}
