import json
from base64 import b64encode
from xml.etree import ElementTree

import pytest
from ground.terrain_kit import field, imported, spot, tabletop

from skirmish.errors import BadInput
from skirmish.ground.draw import LOOKS, pixels_per_metre
from skirmish.ground.picture import as_png, field_of_fire, picture
from skirmish.ground.terrain import SYMBOLS, TERRAINS

HOSTILE = '</text><script>alert("&")</script>'
MAPS = {
    "positions": lambda: field(
        positions={HOSTILE: {"at": [0, 0], "cover": 2}, "b": [9, 4]},
        paths=[{"between": [HOSTILE, "b"], "fall": 3}],
        lines=[[HOSTILE, "b"]],
    ),
    "grid": lambda: field(grid="".join(SYMBOLS) + "\n" + "." * len(SYMBOLS), areas={HOSTILE: "A2"}),
    "file": lambda: imported(tabletop(portals=[((4, 1), (4, 2), True)]), portals={"1": HOSTILE}),
}


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")]


@pytest.mark.parametrize("kind", MAPS)
def test_a_stored_drawing_is_enough_to_draw_and_names_stay_text(kind):
    ground = MAPS[kind]()
    drawing = json.loads(json.dumps(ground.drawing()))
    assert drawing == ground.drawing()
    svg = picture(drawing, HOSTILE, {HOSTILE: [(1, 1)]}, field_of_fire(ground, spot(ground, HOSTILE)))
    assert words(svg).count(HOSTILE) == 3
    assert "<script" not in svg
    assert as_png(svg).startswith(b"\x89PNG")


def test_each_terrain_has_a_mark_of_its_own():
    assert set(LOOKS) == {ground.word for ground in TERRAINS.values() if ground.form not in ("door", "window")}
    assert len({mark for _, _, mark in LOOKS.values()}) == len(LOOKS)


def test_a_field_of_fire_gives_cover_and_shut_doors():
    fire = field_of_fire(field(grid="..|.+.#."), 0)
    assert [(target.name, target.cover, target.behind_a_door) for target in fire.targets] == [
        ("B1", 0, False), ("C1", 0, False), ("D1", 2, False), ("E1", 0, True), ("F1", 0, True),
    ]  # fmt: skip


def test_a_stored_image_is_drawn_only_if_it_is_embedded():
    png = as_png('<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>')
    drawing = imported(tabletop(image=b64encode(png).decode())).drawing()
    assert b64encode(png).decode() in picture(drawing, "", {}, None)
    drawing["image"]["uri"] = "secret.png"
    assert "<image" not in picture(drawing, "", {}, None)


def test_a_drawing_from_a_later_version_is_refused():
    with pytest.raises(BadInput, match="another version"):
        pixels_per_metre(field(grid=".").drawing() | {"version": 2})
