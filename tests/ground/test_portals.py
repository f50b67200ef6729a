"""Portals that were drawn carelessly: over a wall, twice, or with too many points."""

import pytest
from command_line import skirmish
from ground.terrain_kit import cost, cover, doors_on, imported, points, spot, tabletop, way, write_map
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.engine.terrain.survey import NO_LINE

DOOR = ((4, 2), (4, 3), True)
UNCUT = [[(4, 0), (4, 6)]]
CUT = [[(4, 0), (4, 2)], [(4, 3), (4, 6)]]


def assert_only_the_door_leads_across(ground):
    assert cost(ground, "A1", "H6") is not None
    west = [at for at, x in enumerate(ground.x) if x < 800]
    east = [at for at, x in enumerate(ground.x) if x > 800]
    assert {step.door for at in west for step in ground.ways(at) if step.to in east} == {0}
    views = map(ground.view, west)
    assert {doors_on(view, at) for view in views for at in east if view.cover[at] != NO_LINE} == {(0,)}


@pytest.mark.parametrize(
    "walls",
    [
        UNCUT,
        UNCUT * 2,
        [[(4.2, 0), (4.2, 6)]],
        [[(3.7, 0), (4.3, 6)]],
        [[(3.85, 0), (3.85, 6), (4.15, 6), (4.15, 0)]],
        [[(4, 0), (4, 2.7)], [(4.05, 2.3), (4.05, 6)]],
        [[(4, 0), (4, 2.3), (4.15, 2.35), (3.9, 2.6), (4, 2.7), (4, 6)]],
    ],
    ids=["whole", "doubled", "off the line", "slanting", "thick", "overlapping", "freehand"],
)
def test_a_door_cuts_the_wall_under_it_and_no_more(walls):
    ground = imported(tabletop(walls=walls, portals=[DOOR]))
    assert_only_the_door_leads_across(ground)
    assert cover(ground, "A3", "H3") is not None
    assert cover(ground, "A5", "H5") is None


SLIP = st.integers(-10, 10).map(lambda n: n / 100)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(SLIP, min_size=7, max_size=7), st.lists(st.tuples(SLIP, SLIP, SLIP, SLIP), min_size=1, max_size=3))
def test_nothing_slips_round_rough_copies_of_a_door_on_a_rough_wall(wall, doors):
    portals = [((4 + a, 2 + b), (4 + c, 3 + d), True) for a, b, c, d in doors]
    ground = imported(tabletop(walls=[[(4 + x, y) for y, x in enumerate(wall)]], portals=portals))
    assert len(ground.doors) == 1
    assert_only_the_door_leads_across(ground)


def test_a_window_or_a_gap_cuts_the_wall_too():
    export = tabletop(walls=UNCUT, portals=[((4, 2), (4, 3), False)])
    assert (cover(imported(export), "A3", "E3"), way(imported(export), "D3", "E3").moves) == (2, 1)
    assert cost(imported(export, portals={"1": "open"}), "D3", "E3") == 200
    assert cost(imported(export, portals={"1": "wall"}), "D3", "E3") is None


def test_a_door_leaves_the_walls_that_run_into_it_or_lie_further_off():
    ground = imported(tabletop(walls=[*UNCUT, [(4, 2.6), (8, 2.6)], [(3, 0), (3, 6)]], portals=[DOOR]))
    assert cover(ground, "H2", "H4") is cost(ground, "C3", "D3") is None


@pytest.mark.parametrize("copy", [((4, 2), (4, 3)), ((4, 3), (4, 2)), ((4.1, 3.1), (3.95, 2.1)), ((4, 2), (4, 2.5))])
def test_a_door_that_is_drawn_twice_is_one_door(copy):
    ground = imported(tabletop(walls=CUT, portals=[DOOR, (*copy, True)]))
    assert [door.name for door in ground.doors] == ["door 1"]
    assert_only_the_door_leads_across(ground)


def test_the_two_leaves_of_a_double_door_stay_two_doors():
    ground = imported(tabletop(walls=UNCUT, portals=[DOOR, ((4, 3), (4, 4), True)]))
    assert (way(ground, "D3", "E3").door, way(ground, "D4", "E4").door) == (0, 1)


def test_portals_keep_their_numbers_and_each_copy_speaks_for_the_doorway():
    export = tabletop(walls=UNCUT, portals=[DOOR, DOOR, ((4, 5), (4, 6), True)])

    def doors(**portals):
        ground = imported(export, portals={key[1:]: said for key, said in portals.items()})
        return [(door.name, door.open) for door in ground.doors]

    assert doors() == [("door 1", False), ("door 3", False)]
    assert doors(p2="gate", p3="hatch") == [("gate", False), ("hatch", False)]
    assert doors(p2="open door") == [("door 1", True), ("door 3", False)]
    assert doors(p2="wall") == doors(p1="window") == doors(p1="open", p2="open") == [("door 3", False)]
    assert doors(p1="open") == [("door 2", False), ("door 3", False)]
    ground = imported(export, portals={"1": "gate", "2": "way in"})
    assert ground.door_numbers == {"gate": 0, "way in": 0, "door 3": 1}
    assert set(ground.place("gate")) == set(ground.place("way in")) == {spot(ground, "D3"), spot(ground, "E3")}


def test_an_order_may_name_the_copy_of_a_door(empty_folder):
    write_map(empty_folder / "inn.uvtt", walls=CUT, portals=[DOOR, DOOR])
    (empty_folder / "inn.yaml").write_text(
        "map: {file: inn.uvtt}\nend: 1\n"
        "sides: {red: {members: {Ann: {at: D3, orders: [{open: door 2}]}}}, blue: {members: {Bob: {at: H6}}}}"
    )
    assert "Ann opens door 1" in skirmish("run", "inn.yaml", "--seed", 1).out.replace("the ", "")


@pytest.mark.parametrize("bounds", [[(4, 2), (4, 2.5), (4, 3)], [(4, 2), (4.1, 2.5), (4, 3), (4, 2)]])
def test_the_ends_of_a_portal_with_more_points_are_used(bounds):
    ground = imported(tabletop(walls=CUT) | {"portals": [{"bounds": points(*bounds)}]})
    assert [door["line"] for door in ground.drawing()["doors"]] == [[8, 4, 8, 6]]


def test_format_1_neither_cuts_walls_nor_merges_doors():
    ground = imported(tabletop(walls=UNCUT, portals=[DOOR, DOOR]), format=1)
    assert ([door.name for door in ground.doors], cost(ground, "D3", "E3")) == (["door 1", "door 2"], None)
