import json
from itertools import combinations, product
from math import dist

import networkx as nx
import pytest
from ground.terrain_kit import assert_consistent, cost, cover, field
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.errors import Fault
from skirmish.ground import survey
from skirmish.ground.graphs import lines_of, paths_of
from skirmish.scenario import limits
from skirmish.scenario.model.map import Map

FARM = {"yard": [0, 0], "barn": {"at": [20, 0], "cover": 2}, "pond": [0, 20], "hill": [40, 40]}


@pytest.mark.parametrize("sides", [["red", "blue"], ["red", "blue", "green"]])
def test_with_no_map_the_sides_start_twenty_metres_apart(sides):
    ground = survey(None, sides, 5, 10, {})
    for a, b in combinations([ground.place(side)[0] for side in sides], 2):
        assert 1998 < dist((ground.x[a], ground.y[a]), (ground.x[b], ground.y[b])) <= 2000
        assert ground.view(a).cover[b] == 0


def test_waypoints_are_evenly_spaced_and_named_from_either_end():
    ground = field(positions={"yard": [0, 0], "barn": [22, 0]}, paths=[["yard", "barn"]])
    assert sorted(ground.x) == [0, 440, 880, 1320, 1760, 2200]
    assert ground.x[ground.place("yard to barn 2/5")[0]] == 880
    assert ground.place("Barn to Yard 3/5") == ground.place("yard to barn 2/5")
    assert nx.shortest_path_length(paths_of(ground), "yard", "barn", weight="metres") == pytest.approx(22)


def test_a_waypoint_sees_its_own_path_and_what_its_nearer_end_sees():
    ground = field(positions=FARM, paths=[["yard", "barn"]], lines=[["yard", "pond"], ["barn", "hill"]])
    sees = {
        step: {name for name in FARM if cover(ground, f"yard to barn {step}/4", name) is not None} for step in (1, 2, 3)
    }
    assert sees == {1: {"yard", "barn", "pond"}, 2: set(FARM), 3: {"yard", "barn", "hill"}}
    assert cover(ground, "yard", "barn") is None


def test_cover_depends_on_the_line_and_waypoints_have_none():
    lines = [{"between": ["yard", "barn"], "cover": {"barn": 3}}, {"between": ["pond", "barn"], "cover": {"barn": 1}}]
    ground = field(positions=FARM, paths=[["yard", "pond"]], lines=[*lines, ["hill", "barn"]])
    assert [cover(ground, name, "barn") for name in FARM] == [3, 0, 1, 2]
    assert [cover(ground, f"yard to pond {step}/4", "barn") for step in (1, 2, 3)] == [3, 1, 1]
    assert cover(ground, "barn", "yard to pond 1/4") == 0
    assert lines_of(ground)["yard"]["barn"]["cover"] == ground.shelter[ground.place("barn")[0]] == 3


def test_a_vault_has_no_waypoints_and_a_fall_goes_one_way():
    paths = [{"between": ["yard", "barn"], "moves": 3}, {"between": ["hill", "pond"], "fall": 4, "surface": "soft"}]
    ground = field(positions=FARM, paths=paths)
    assert len(ground.names) == 4
    assert cost(ground, "barn", "yard") == 3000
    (jump,) = ground.ways(ground.place("hill")[0])
    assert (jump.moves, jump.fall, jump.surface) == (1, 400, -1)
    assert cost(ground, "pond", "hill") is None
    assert ground.costs_to(ground.place("pond")[0])[ground.place("hill")[0]] == jump.cost > 5000


def test_wide_open_ground_keeps_routes_nearly_straight_with_few_waypoints():
    points = {f"{x} {y}": [x * 20, y * 20] for x, y in product(range(7), repeat=2)}
    ground = field(positions=points)
    assert len(ground.names) < 1000
    for name, at in points.items():
        assert cost(ground, "0 0", name) <= dist((0, 0), at) * 110


def test_every_fault_is_reported_at_once():
    with pytest.raises(ExceptionGroup) as caught:
        field(
            positions=FARM,
            paths=[["yard", "bran"], ["yard", "yard"], ["yard", "pond"], ["pond", "yard"]],
            lines=[{"between": ["yard", "barn"], "cover": {"hill": 1}}],
        )
    faults = caught.value.exceptions
    assert [fault.location[1:3] for fault in faults] == [("paths", 0), ("paths", 1), ("paths", 3), ("lines", 0)]
    assert faults[0].remedy == "Did you mean 'barn'?"


def test_too_many_waypoints_are_refused():
    with pytest.raises(Fault, match="40,000 waypoints"):
        survey(Map.model_validate({"positions": {"a": {"at": [0, 0]}, "b": {"at": [900, 0]}}}), [], 0.01, 10, {})


def test_open_ground_with_too_many_positions_is_refused():
    with pytest.raises(Fault, match="Open ground can have 400"):
        field(positions={f"post {n}": [n, 0] for n in range(401)})


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"positions": FARM, "grid": "."}, "both `positions` and `grid`"),
        ({"grid": ".", "paths": []}, "`paths` belongs to a map that has `positions`"),
        ({"areas": {"barn": "A1"}}, "`areas` belongs to a map that has `grid` or `file`"),
    ],
)
def test_keys_of_another_kind_of_map_are_refused(keys, cause):
    with pytest.raises(ValueError, match=cause):
        field(**keys)


PAIRS = st.lists(st.sampled_from(list(combinations("abcde", 2))), unique=True)
POINTS = st.lists(st.tuples(st.integers(-150, 150), st.integers(-150, 150)), min_size=5, max_size=5, unique=True)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(POINTS, PAIRS, PAIRS)
def test_sight_is_mutual_and_neither_file_order_nor_a_mirror_matters(points, paths, lines):
    positions = {"abcde"[i]: {"at": [x / 10, y / 10], "cover": i % 4} for i, (x, y) in enumerate(points)}
    ground = field(positions=positions, paths=paths, lines=lines)
    assert_consistent(ground)

    shuffled = field(positions=dict(reversed(positions.items())), paths=paths[::-1], lines=lines[::-1])
    assert shuffled.names == ground.names
    assert json.dumps(shuffled.drawing()) == json.dumps(ground.drawing())

    flipped = {name: {"at": [-position["at"][0], position["at"][1]]} for name, position in positions.items()}
    mirror = field(positions=flipped, paths=paths)
    for spot, name in enumerate(ground.names):
        assert mirror.x[mirror.place(name)[0]] == -ground.x[spot]


def test_looking_for_misspelt_ends_stops_once_there_are_more_than_will_be_shown():
    with pytest.raises(ExceptionGroup) as refusal:
        field(positions=FARM, paths=[["yard", f"barm {number}"] for number in range(500)])
    assert len(refusal.value.exceptions) == limits.PROBLEMS + 1
