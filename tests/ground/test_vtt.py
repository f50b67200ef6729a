import json
import random
from base64 import b64encode

import pytest
from ground.terrain_kit import assert_consistent, cost, cover, doors_on, field, imported, spot, tabletop, way
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.engine.terrain.survey import NO_LINE, NO_ROUTE
from skirmish.errors import Fault

PARTITION = {
    "walls": [[(4, -3), (4, 1)], [(4, 2), (4, 4)], [(4, 5), (4, 40)]],
    "portals": [((4, 1), (4, 2), True), ((4, 4), (4, 5), False)],
}
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def test_the_origin_is_subtracted_and_sizes_may_be_fractional():
    ground = imported(tabletop(size=(4.0, 2.7), origin=(10, 20), walls=[[(12, 0), (12, 99)]]), scale="5 ft")
    assert len(ground.names) == 12
    assert (cover(ground, "A1", "B3"), cover(ground, "B1", "C1"), cost(ground, "B1", "C1")) == (0, None, None)


def test_a_closed_portal_is_a_door_and_an_open_one_a_window():
    ground = imported(tabletop(**PARTITION))
    assert [(door.name, door.open) for door in ground.doors] == [("door 1", False)]
    assert doors_on(ground.view(spot(ground, "A2")), spot(ground, "H2")) == (0,)
    assert way(ground, "D2", "E2").door == 0
    assert (cover(ground, "A5", "E5"), cover(ground, "A5", "H5"), way(ground, "D5", "E5").moves) == (2, 0, 1)


def test_the_scenario_says_what_portals_are():
    ground = imported(tabletop(**PARTITION), portals={"1": "wall", "2": {"name": "hatch"}}, open_portals="open door")
    assert [(door.name, door.open) for door in ground.doors] == [("hatch", True)]
    assert {ground.names[at] for at in ground.place("hatch")} == {"D5", "E5"}
    assert cover(ground, "A2", "H2") is None
    with pytest.raises(Fault, match="no portal '3'"):
        imported(tabletop(**PARTITION), portals={"3": "window"})


@pytest.mark.parametrize(("top", "bottom"), [(1.5, 2.5), (1.6, 1.9), (2.55, 2.95)])
def test_a_door_can_be_used_however_it_lies_on_the_grid(top, bottom):
    walls = [[(4, 0), (4, top)], [(4, bottom), (4, 6)]]
    ground = imported(tabletop(walls=walls, portals=[((4, top), (4, bottom), True)]))
    assert cost(ground, "A1", "H6") is not None
    crossings = [w for at, x in enumerate(ground.x) for w in ground.ways(at) if x < 800 < ground.x[w.to]]
    assert {crossing.door for crossing in crossings} == {0}


def test_a_hairline_crack_between_walls_is_sealed():
    ground = imported(tabletop(walls=[[(4, 0), (4, 2.48)], [(4, 2.52), (4, 6)]]))
    assert (cover(ground, "A3", "H3"), cost(ground, "A3", "H3")) == (None, None)


def test_a_corridor_whose_walls_run_through_the_middles_of_squares_can_be_walked():
    ground = imported(tabletop(walls=[[(0, 1.5), (8, 1.5)], [(0, 2.5), (8, 2.5)]]))
    assert cost(ground, "A2", "H2") == 1400
    assert cost(ground, "A2", "A1") is cost(ground, "A2", "A3") is None


def test_an_outline_that_does_not_repeat_its_first_point_is_closed():
    export = tabletop(objects=[[(3, 2), (4, 2), (4, 3), (3, 3)]])
    assert imported(export).place("D3") is None
    assert cover(imported(export, objects="low wall"), "H3", "C3") == 2
    assert cover(imported(export), "H3", "C3") is None
    assert cover(imported(export, objects="open"), "H3", "D3") == 0


def test_only_the_resolution_is_required():
    export = {"resolution": {"map_size": {"x": 2, "y": 1}}, "portals": None}
    assert imported(b"\xef\xbb\xbf" + json.dumps(export).encode()).names == ["A1", "B1"]


@pytest.mark.parametrize(
    ("image", "kind"),
    [
        (b64encode(PNG).decode(), "png"),
        ("data:image/png;base64," + b64encode(b"RIFF....WEBPVP8 ").decode(), "webp"),
        (b64encode(b"\xff\xd8\xff\xe0").decode(), "jpeg"),
        (b64encode(b"<svg onload='alert(1)'/>").decode(), None),
        ("../secret.png", None),
        ("", None),
        (7, None),
    ],
)
def test_only_a_real_picture_is_kept(image, kind):
    kept = imported(tabletop(image=image)).drawing()["image"]
    assert (kept and (kept["uri"].split(";")[0], kept["box"])) == (kind and (f"data:image/{kind}", [0, 0, 16, 12]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"resolution": {', "line 1, column 17"),
        (PNG, "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not a JSON object"),
        ({}, "resolution: field required"),
        (tabletop(size=(0, 5)), "no room"),
        (tabletop(size=(300, 300)), "The largest has 40,000"),
        (tabletop(walls=[[(0, 0), (float("nan"), 1)]]), "line_of_sight.0.1.x"),
        (tabletop(walls=[[(-1999, 1), (1999, 1)]] * 20), "squares' length"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Fault) as caught:
        imported(content)
    assert cause in caught.value.cause
    assert caught.value.location == ("map", "file")


def test_a_missing_file_is_refused():
    with pytest.raises(Fault, match="did not come with the scenario"):
        field(file="inn.uvtt")


QUARTERS = st.integers(-2, 22).map(lambda n: n / 4)
POINT = st.tuples(QUARTERS, QUARTERS)
quick = settings(max_examples=20, derandomize=True, deadline=None)


@quick
@given(st.lists(st.lists(POINT, max_size=3), max_size=3), st.lists(st.tuples(POINT, POINT, st.booleans()), max_size=3))
def test_sight_is_mutual_among_any_walls_and_portals(walls, portals):
    assert_consistent(imported(tabletop(size=(5, 5), walls=walls, portals=portals)))


@quick
@given(st.lists(st.integers(4, 28), min_size=13, max_size=13))
def test_nothing_leaks_through_a_jagged_wall(quarters):
    ground = imported(tabletop(walls=[[(x / 4, y / 2) for y, x in enumerate(quarters)]]))

    def is_west(at):
        row, part = divmod(ground.y[at], 100)
        return ground.x[at] * 2 < quarters[row] * (100 - part) + quarters[row + 1] * part

    east = [at for at in range(len(ground.names)) if not is_west(at)]
    for origin in filter(is_west, range(len(ground.names))):
        view, costs = ground.view(origin), ground.costs_from(origin)
        assert {(view.cover[at], costs[at]) for at in east} == {(NO_LINE, NO_ROUTE)}


def test_a_damaged_file_is_a_map_or_a_clear_refusal():
    dice, outcomes = random.Random(1), set()
    junk = [None, [], {}, "x", "3", -1, 0, 2.5, 4, 1999, 1e300, 10**30, float("inf"), True, [[]], [{"x": 1}]]
    for _ in range(200):
        export = node = tabletop(objects=[[(1, 1), (2, 1), (2, 2)]], image="AAAA", **PARTITION)
        while True:
            key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not isinstance(node[key], dict | list) or dice.random() < 0.15:
                break
            node = node[key]
        node[key] = dice.choice(junk)
        try:
            ground = imported(export)
        except Fault:
            outcomes.add("refused")
        else:
            assert len(ground.view(0).cover) == len(ground.names)
            json.dumps(ground.drawing(), allow_nan=False)
            outcomes.add("read")
    assert outcomes == {"read", "refused"}
