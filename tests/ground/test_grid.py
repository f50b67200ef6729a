import random
import subprocess
import sys
from fractions import Fraction
from itertools import product

import networkx as nx
import pytest
from ground.terrain_kit import assert_consistent, cost, cover, doors_on, field, spot, way
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.engine.terrain.shadows import Shadows
from skirmish.engine.terrain.survey import NO_LINE, NO_ROUTE
from skirmish.errors import Fault
from skirmish.ground.barriers import NEXT_TO
from skirmish.ground.floor_plan import SKY
from skirmish.ground.graphs import lines_of, paths_of
from skirmish.ground.terrain import SYMBOLS, TERRAINS
from skirmish.scenario.model.map import TerrainWord

HOUSE = """
    ...........
    .####=####.
    .#..#....#.
    .+..+....#.
    .#..#....#.
    .#########.
    ...........
"""
quick = settings(max_examples=20, derandomize=True, deadline=None)


def grids(symbols, side=6):
    row = st.text(st.sampled_from(symbols), min_size=side, max_size=side)
    return st.lists(row, min_size=side - 1, max_size=side - 1).map(lambda rows: [*rows, "." * side])


def test_squares_are_named_as_in_a_spreadsheet_and_are_two_metres_wide():
    ground = field(grid="\n".join(["." * 28] * 2))
    assert (ground.x[spot(ground, "ab2")], ground.y[spot(ground, "AB2")]) == (5500, 300)
    assert [ground.names[at] for at in ground.place("C1:A1")] == ["B1", "C1", "A1"]
    assert ground.place("AC1") is None
    assert field(grid="..", scale="5 ft").square == 152


def test_the_legend_and_areas_name_places_and_alter_ground():
    legend = {"B": "barn", "h": "Low Wall", "-": {"cover": 3}, "b": {"name": "barn", "concealment": 1}}
    ground = field(grid="BBb.h.-.&", legend=legend, areas={"loft": {"squares": "A1", "cover": 1}})
    assert [ground.names[at] for at in ground.place("Barn")] == ["B1", "C1", "A1"]
    assert [ground.label(at) for at in (0, 1, 3, 8)] == ["loft (A1)", "barn (B1)", "D1", "trees (I1)"]
    assert [cover(ground, "B1", target) for target in ("A1", "F1", "H1")] == [1, 2, 3]
    assert ground.concealment[2] == 1
    assert ground.place_names == ("barn", "loft")


def test_every_terrain_word_has_a_symbol():
    assert set(TERRAINS) == set(TerrainWord.__args__)


def test_the_smaller_of_two_areas_lies_on_top_whatever_their_order():
    areas = {"pit": {"squares": "B1", "cover": 3}, "field": {"squares": "A1:C1", "cover": 1}}
    for order in (areas, dict(reversed(areas.items()))):
        assert field(grid="...", areas=order).shelter == [1, 3, 1]


@pytest.mark.parametrize("grid", ["..#\r\n...\r\n", "\n  . . #\n  . . .\n", "  #\n..\xa0", "..#\n\u2026"])
def test_a_grid_may_be_spaced_out_or_pasted(grid):
    assert field(grid=grid).names == ["A1", "B1", "A2", "B2", "C2"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"grid": "...\n..\n..."}, "Row 2 of the grid has 2 squares"),
        ({"grid": "..\n.Q"}, "'Q' at B2"),
        ({"grid": "..# ... #.."}, "run together"),
        ({"grid": "\n"}, "empty"),
        ({"grid": "##"}, "nowhere to stand"),
        ({"grid": "..", "legend": {"ab": "wall"}}, "not one character"),
        ({"grid": "..", "areas": {"barn": "A1:C1"}}, "'A1:C1' is not on the map"),
        ({"grid": "..", "areas": {"B1": "A1"}}, "already the name of a square"),
        ({"grid": "\n".join(["." * 201] * 200)}, "201 by 200 squares. The largest has 40,000"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(keys, cause):
    with pytest.raises(Fault) as caught:
        field(**keys)
    assert cause in caught.value.cause


def test_a_low_wall_covers_only_those_close_behind_it():
    ground = field(grid="....|...\n....|...\n........")
    assert [cover(ground, "A1", target) for target in ("D1", "E1", "F1", "G1")] == [0, 0, 2, 0]
    assert cover(ground, "H1", "F1") == cover(ground, "F3", "F1") == cover(ground, "E1", "F1") == 0
    assert [ground.shelter[spot(ground, name)] for name in ("F1", "E1", "H1")] == [2, 0, 0]
    assert (way(ground, "D1", "E1").moves, way(ground, "E1", "F1").moves) == (1, 0)


def test_a_window_covers_against_the_outside_only_and_takes_a_move_to_climb():
    ground = field(grid=HOUSE)
    assert cover(ground, "F4", "F2") == 0
    assert cover(field(grid="..........." + HOUSE.replace(" ", "")), "F1", "F3") == 2
    assert (way(ground, "F3", "F2").moves, way(ground, "F2", "F1").moves) == (0, 1)


def test_a_corner_gives_cover_to_someone_close_behind_it():
    grid = "........\n........\n......#."
    assert [cover(field(grid=grid), shooter, "H2") for shooter in ("A2", "A3", "F3")] == [0, 1, None]
    assert cover(field(grid=grid), "H2", "A3") == cover(field(grid=grid, corner_cover=0), "A3", "H2") == 0


def test_lines_and_steps_name_the_doors_that_they_pass():
    ground = field(grid=HOUSE.replace("+", "F", 1), legend={"F": {"terrain": "open door", "name": "front door"}})
    assert [(door.name, door.open) for door in ground.doors] == [("front door", True), ("door at E4", False)]
    view = ground.view(spot(ground, "A4"))
    assert [doors_on(view, spot(ground, name)) for name in ("A1", "C4", "H4")] == [(), (0,), (0, 1)]
    assert way(ground, "A4", "B4").door == 0
    assert {ground.names[at] for at in ground.doors[0].spots} == {"A4", "B4"}
    assert lines_of(ground, spot(ground, "A4"))["A4"]["H4"]["doors"] == "front door, door at E4"


def test_steps_cut_no_corners_and_slow_ground_takes_longer():
    ground = field(grid=".#..~~\n..@...")
    assert way(ground, "A1", "B2") is None
    assert cost(ground, "A1", "C1") is None
    assert [way(ground, *ends).length for ends in (("C1", "D1"), ("E1", "F1"), ("D1", "E2"))] == [200, 400, 283]


def test_water_is_seen_across_but_not_walked():
    ground = field(grid=".@.")
    assert (cover(ground, "A1", "C1"), cost(ground, "A1", "C1")) == (0, None)


def test_a_rise_hides_dead_ground_and_gives_cover_to_those_on_it():
    ground = field(grid="....121....")
    assert cover(ground, "A1", "K1") is None
    assert (cover(ground, "A1", "F1"), cover(ground, "F1", "A1")) == (1, 0)


def test_a_tower_looks_over_walls_and_down_behind_low_ones():
    ground = field(grid="9..|..#.......")
    assert [cover(ground, "A1", target) for target in ("E1", "H1", "N1")] == [0, None, 0]


def test_heights_are_stepped_climbed_or_dropped_from_unless_there_are_stairs():
    ground = field(grid="013*6>.")
    assert (way(ground, "A1", "B1").moves, way(ground, "B1", "C1").moves) == (0, 1)
    assert (way(ground, "C1", "D1").fall, way(ground, "C1", "D1").surface) == (300, -1)
    assert way(ground, "D1", "C1") is None
    assert (way(ground, "F1", "E1").moves, way(ground, "E1", "F1").fall) == (1, 0)
    assert ground.one_way
    assert ground.costs_to(spot(ground, "D1"))[0] == cost(ground, "A1", "D1")


@quick
@given(grids("......#+/=-^_&~@>123"))
def test_sight_is_mutual_and_routes_agree_with_networkx(rows):
    ground = field(grid="\n".join(rows))
    assert_consistent(ground)
    expected = nx.single_source_dijkstra_path_length(paths_of(ground), ground.names[0], weight="cost")
    assert list(ground.costs_from(0)) == [expected.get(name, NO_ROUTE) for name in ground.names]


@quick
@given(grids("......#+=-^_~@>13"))
def test_a_mirrored_grid_has_mirrored_lines_cover_and_routes(rows):
    ground, mirror = field(grid="\n".join(rows)), field(grid="\n".join(row[::-1] for row in rows))
    twins = [spot(mirror, "FEDCBA"["ABCDEF".index(name[0])] + name[1]) for name in ground.names]
    for origin, twin in enumerate(twins):
        view, costs = mirror.view(twin), mirror.costs_from(twin)
        assert list(ground.view(origin).cover) == [view.cover[at] for at in twins]
        assert list(ground.costs_from(origin)) == [costs[at] for at in twins]
        assert ground.shelter[origin] == mirror.shelter[twin]


def meets(start, end, square):
    """Whether a line between the middles of two squares touches a third, by clipping it in exact fractions."""
    low, high = Fraction(0), Fraction(1)
    for a, b, middle in zip(start, end, square, strict=True):
        if a == b and a != middle:
            return False
        if a != b:
            enters, leaves = sorted(Fraction(2 * (middle - a) + side, 2 * (b - a)) for side in (-1, 1))
            low, high = max(low, enters), min(high, leaves)
    return low <= high


@settings(quick, max_examples=10)
@given(grids("...#"))
def test_a_line_is_blocked_exactly_when_it_touches_a_wall(rows):
    ground = field(grid="\n".join(rows))
    walls = [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "#"]
    squares = [(x // 200, y // 200) for x, y in zip(ground.x, ground.y, strict=True)]
    for origin, start in enumerate(squares):
        blocked = [any(meets(start, end, wall) for wall in walls) for end in squares]
        assert [value == NO_LINE for value in ground.view(origin).cover] == blocked


@quick
@given(st.lists(st.integers(-1, 1), min_size=7, max_size=7))
def test_nothing_leaks_through_a_wall_that_is_joined_only_at_corners(bends):
    columns = [8 + sum(bends[:row]) for row in range(8)]
    ground = field(
        grid="\n".join("w" * at + "#" + "e" * (16 - at) for at in columns), legend={"w": "west", "e": "east"}
    )
    for origin in ground.place("west"):
        view, costs = ground.view(origin), ground.costs_from(origin)
        assert {(view.cover[at], costs[at]) for at in ground.place("east")} == {(NO_LINE, NO_ROUTE)}


@pytest.mark.parametrize("symbols", ["#+-=", "#+-=12345"])
def test_skipping_what_is_hidden_loses_no_line_and_no_barrier(symbols):
    dice = random.Random(3)
    ground = field(grid="\n".join("".join(dice.choices("." * 24 + symbols, k=40)) for _ in range(30)))
    tiles, seen = ground._sight, 0
    pieces = {piece.number: piece for tile in tiles.tiles for piece in tile.pieces}
    for origin in range(0, len(ground.names), 90):
        view, eye = ground.view(origin), tiles.eyes[origin]
        # With eyes as high as the sky, no wall is sure to hide anything, so every line is tried against every one.
        every = Shadows(tiles.x[origin], tiles.y[origin], eye, 2, tiles.lowest_eye, 2 * SKY)
        for piece in pieces.values():
            every.add(piece)
        for at in set(range(len(ground.names))) - {origin}:
            clear = every.follow(tiles.x[at] - every.x, tiles.y[at] - every.y, tiles.eyes[at] - eye, NEXT_TO)
            assert clear == (view.cover[at] != NO_LINE)
            if clear:
                seen += 1
                assert view.cover[at] >= every.cover
                assert view.own_cover[at] >= every.own_cover
                assert doors_on(view, at) == every.door_sets[every.doors]
    assert seen > 500


def test_any_text_is_a_map_or_a_clear_refusal():
    dice, outcomes = random.Random(1), set()
    for width, height, _ in product(range(1, 5), range(1, 5), range(12)):
        symbols = dice.sample([*SYMBOLS, *"\t\r\x00\u2028é😀x"], 3)
        grid = "\n".join("".join(dice.choices(symbols, k=width)) for _ in range(height))
        area = {"squares": dice.choice(["A1", "b2:a1", "A1-C3", "A0", ":"]), "terrain": dice.choice([*TERRAINS])}
        try:
            ground = field(grid=grid, legend={"x": "spot"}, areas={"area": area} if dice.random() < 0.3 else {})
        except* Fault:
            outcomes.add("refused")
        else:
            assert_consistent(ground)
            assert ground.drawing()["square"] == 2
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


def test_a_map_of_positions_needs_no_numpy():
    code = "import sys; from skirmish.ground import survey; survey(None, 'ab', 5, 10, {}).costs_to(0)"
    assert subprocess.run([sys.executable, "-c", f"{code}; sys.exit('numpy' in sys.modules)"]).returncode == 0


@quick
@given(grids("....#-^+1239"))
def test_routes_are_the_cheapest_both_ways(rows):
    ground = field(grid="\n".join(rows))
    spots = range(len(ground.names))
    graph = nx.DiGraph([(start, step.to, {"weight": step.cost}) for start in spots for step in ground.ways(start)])
    graph.add_nodes_from(spots)
    for found, steps in ((ground.costs_from(0), graph), (ground.costs_to(0), graph.reverse())):
        least = nx.single_source_dijkstra_path_length(steps, 0)
        assert list(found) == [least.get(at, NO_ROUTE) for at in spots]
