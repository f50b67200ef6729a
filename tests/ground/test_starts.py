"""A starting place that lies on both sides of a wall."""

import pytest
from command_line import skirmish

CAVE = """\
map:
  grid: |
    ...#....
    ...#....
    ...{gap}....
sides:
  red: {{members: {{raider: {{count: 3, at: "{red}"}}}}}}
  blue: {{members: {{guard: {{count: 3, at: "{blue}"}}}}}}
"""


@pytest.fixture
def columns(empty_folder):
    def of_the_raiders(red, blue, gap="#", more=""):
        (empty_folder / "cave.yaml").write_text(CAVE.format(red=red, blue=blue, gap=gap) + more)
        starts = skirmish("map", "cave.yaml", "--json").json["starts"]
        return {square[0] for who, square in starts.items() if who.startswith("raider")}

    return of_the_raiders


def test_people_start_in_the_part_from_which_they_can_reach_the_enemy(columns):
    assert columns("A1:E3", "H1:H3") == {"E"}
    assert columns("C1:H3", "A1:A3") == {"C"}


def test_sides_whose_places_are_both_split_choose_the_same_part(columns):
    assert columns("A1:E3", "C1:H3") == {"E"}
    assert columns("C1:F3", "B1:E3") == {"C"}


def test_a_door_joins_the_parts(columns):
    assert columns("C1:E1", "H1:H3", gap="+") >= {"C", "E"}


def test_a_script_of_format_1_starts_where_it_did(columns):
    script = "script: [{round: 1}]\n"
    assert columns("A1:E3", "H1:H3", more=script) <= set("ABC")
    assert columns("A1:E3", "H1:H3", more=script + "format: 2\n") == {"E"}
