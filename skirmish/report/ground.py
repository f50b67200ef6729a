"""The stored map, as the viewer's backdrop."""

from skirmish.batch.intervals import Json
from skirmish.ground import draw
from skirmish.ground.battlefield import Drawing
from skirmish.ground.svg import number


def backdrop(drawing: Drawing) -> Json:
    """Doors are apart from the rest, to be opened and shut, and names are left for the viewer to place."""
    left, top, right, bottom = drawing["bounds"]
    zoom = draw.pixels_per_metre(drawing) * (1 if drawing["square"] else 0.55)
    doors = [
        {"name": door["name"], "open": door["open"]}
        | {
            f"when_{state}": draw.door([part * zoom for part in door["line"]], state == "open")
            for state in ("open", "shut")
        }
        for door in drawing["doors"]
    ]
    names = [
        {
            "name": each["name"] + (f" (cover {each['cover']})" if each["cover"] else ""),
            "at": each["at"],
            "kind": "position",
        }
        for each in drawing["positions"]
    ]
    names += [
        {"name": area["name"], "at": area["at"], "kind": "area"}
        for area in sorted(drawing["areas"], key=lambda area: -area["squares"])
    ]
    # Every line of fire would be taken for a shot.
    bare: Drawing = drawing | {"doors": [], "lines": []}
    return {
        "svg": draw.ground(bare, zoom, "ground"),
        "box": " ".join(number(part * zoom) for part in (left, top, right - left, bottom - top)),
        "shape": number((right - left) / (bottom - top)),
        "doors": doors,
        "square": drawing["square"],
        "for_script": {"bounds": drawing["bounds"], "square": drawing["square"], "zoom": zoom, "names": names},
    }


def with_doors_shut(drawing: Drawing) -> Drawing:
    """As a side has the map before it has seen any of them."""
    return drawing | {"doors": [door | {"open": False} for door in drawing["doors"]]}
