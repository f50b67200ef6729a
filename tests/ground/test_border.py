"""Where one can walk off the map."""

import pytest
from ground.terrain_kit import field, imported, tabletop


def edge(ground):
    return [name for name, is_edge in zip(ground.names, ground.edge, strict=True) if is_edge]


def test_the_outermost_squares_of_a_grid_are_its_edge():
    assert edge(field(grid="##.#\n#..+\n@...\n####")) == ["C1", "D2", "D3"]


@pytest.mark.parametrize("out", [-0.2, 0, 0.3])
def test_a_wall_round_a_tabletop_map_shuts_it_in_except_at_a_door(out):
    near, far = -out, 3 + out
    walls = [[(near, near), (far, near), (far, far), (near, far), (near, near)]]
    assert edge(imported(tabletop(size=(3, 3), walls=walls))) == []
    assert edge(imported(tabletop(size=(3, 3), walls=walls, portals=[((far, 1), (far, 2), True)]))) == ["C2"]


def test_a_corner_needs_only_one_open_side():
    ground = imported(tabletop(size=(3, 3), walls=[[(0, 0), (3, 0)]]))
    assert edge(ground) == ["A1", "C1", "A2", "C2", "A3", "B3", "C3"]


def test_a_map_of_positions_has_no_edge():
    ground = field(positions={"lane": {"at": [0, 0]}, "barn": {"at": [20, 0]}})
    assert list(ground.edge) == [False] * 5
