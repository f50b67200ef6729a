"""Walls drawn on a picture or on a file's map, and patches of ground."""

import pytest
from resvg_py import svg_to_bytes

from skirmish import BadInput, load

PICTURE = bytes(svg_to_bytes('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"/>'))
SIDES = "sides: {red: {members: {Ann: {at: A2}}}, blue: {members: {Bob: {at: H2}}}}"
WALL = "[[4, 0], [4, 4]]"


def traced(folder, keys="", content=PICTURE):
    (folder / "hall.png").write_bytes(content)
    (folder / "hall.yaml").write_text(f"map: {{file: hall.png, {keys}}}\n{SIDES}", "utf-8")
    return load(folder / "hall.yaml")


def with_walls(folder, *walls):
    return traced(folder, f"size: [8, 4], walls: [{', '.join(walls)}]")


def test_a_wall_on_a_picture_stops_steps_and_shots(tmp_path):
    bare, walled = with_walls(tmp_path), with_walls(tmp_path, WALL)
    assert [(each.paths.has_edge("D2", "E2"), each.lines.has_edge("A2", "H2")) for each in (bare, walled)] == [
        (True, True),
        (False, False),
    ]


@pytest.mark.parametrize("terrain", ["door", "window", "open"])
def test_an_opening_cuts_the_wall_under_it(tmp_path, terrain):
    scenario = with_walls(tmp_path, WALL, f"{{along: [[4, 1], [4, 2]], terrain: {terrain}}}")
    assert (scenario.paths.has_edge("D2", "E2"), scenario.paths.has_edge("D4", "E4")) == (True, False)


def test_a_traced_door_is_opened_by_its_name_and_a_stored_copy_keeps_the_picture(tmp_path):
    scenario = with_walls(tmp_path, WALL, "{along: [[4, 1], [4, 2]], terrain: door, name: hatch}")
    (tmp_path / "away").mkdir()
    scenario.run(1).as_script().save(tmp_path / "away" / "copy.yaml")
    assert "hatch" in load(tmp_path / "away" / "copy.yaml").replay().story()
    assert (tmp_path / "away" / "hall.png").read_bytes() == PICTURE


def test_a_low_wall_gives_its_cover_to_whoever_is_close_behind(tmp_path):
    lines = with_walls(tmp_path, f"{{along: {WALL}, terrain: low wall, cover: 3}}").lines
    assert (lines["A2"]["E2"]["cover"], lines["A2"]["H2"]["cover"]) == (3, 0)


def test_walls_are_added_to_those_of_a_tabletops_file():
    plain = load("coaching-inn")
    walled = plain.change({"map.walls": [[[1, 0], [1, 2]]]})
    assert (plain.paths.has_edge("A1", "B1"), walled.paths.has_edge("A1", "B1")) == (True, False)


def test_a_patch_changes_the_ground_and_is_no_place(tmp_path):
    keys = "size: [8, 4], areas: {yard: {squares: 'G1:H4', cover: 1}}, patches: [{squares: H2, cover: 3}]"
    scenario = traced(tmp_path, keys)
    assert [scenario.lines["A2"][square]["cover"] for square in ("F2", "G2", "H2")] == [0, 1, 3]
    assert scenario._prepared.battlefield.place_names == ("yard",)


@pytest.mark.parametrize(
    ("keys", "content", "words"),
    [
        ("", PICTURE, "Add a size"),
        ("size: [8, 4]", b"GIF89a", "not a PNG, JPEG or WebP"),
        ("size: [8, 4], walls: [[[1, 1]]]", PICTURE, "two corners"),
        ("size: [8, 4], walls: [{along: [[1, 1], [2, 1], [2, 2]], terrain: door}]", PICTURE, "just two ends"),
        ("size: [8, 4], patches: [{squares: Z9, cover: 1}]", PICTURE, "'Z9' is not on the map"),
    ],
)
def test_a_slip_is_told_with_its_line(tmp_path, keys, content, words):
    with pytest.raises(BadInput, match=f"line 1: .*{words}"):
        traced(tmp_path, keys, content)
