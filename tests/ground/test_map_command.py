from xml.etree import ElementTree

import networkx as nx
import pytest
from command_line import skirmish
from ground.terrain_kit import write_map

FARM = """\
title: The farm
map:
  grid: |
    ......####
    ..|...+BB#
    ......####
  legend: {B: barn}
  areas: {lane: "A1:A3"}
sides:
  red: {members: {raider: {at: lane, count: 3, readiness: 1}}}
  blue: {members: {farmer: {at: barn, readiness: 1}}}
"""


@pytest.fixture
def farm(empty_folder):
    (empty_folder / "farm.yaml").write_text(FARM)
    return empty_folder


def test_the_usual_picture_is_an_svg_that_is_drawn_afresh(farm):
    assert skirmish("map", "farm.yaml").status == 0
    assert "Wrote results/farm-map.svg" in skirmish("map", "farm.yaml", "--set", "title=The ranch").out
    words = {node.text for node in ElementTree.parse(farm / "results" / "farm-map.svg").iter()}
    assert {"The ranch", "barn", "lane", "red", "blue", "J", "3"} <= words


def test_people_start_in_squares_of_their_own(farm):
    starts = skirmish("map", "farm.yaml", "--json").json["starts"]
    assert {starts[f"raider {n}"] for n in (1, 2, 3)} == {"A1", "A2", "A3"}


def test_it_says_what_a_square_or_a_person_can_fire_on(farm):
    assert "2 of 2 squares, once a door is open" in skirmish("map", "farm.yaml", "--from", "a2").out
    targets = skirmish("map", "farm.yaml", "--from", "Farmer", "--json").json["targets"]
    assert {target["name"]: target["cover"] for target in targets}["B2"] == 2


def test_it_writes_png_and_graphml(farm):
    assert skirmish("map", "farm.yaml", "--out", "farm.PNG", "--out", "paths.graphml").status == 0
    assert (farm / "farm.PNG").read_bytes().startswith(b"\x89PNG")
    assert nx.read_graphml(farm / "paths.graphml")["F2"]["G2"]["door"] == "door at G2"
    assert skirmish("map", "farm.yaml", "--out", "lines.graphml", "--lines").status == 0
    assert nx.read_graphml(farm / "lines.graphml")["A2"]["D2"]["cover"] == 2


def test_a_tabletop_file_is_read_from_beside_the_scenario(farm):
    write_map(farm / "inn.uvtt", walls=[[(4, 0), (4, 6)]])
    scenario = "map: {file: inn.uvtt, areas: {lane: 'A1:A3', barn: H1}}\n" + FARM[FARM.index("sides") :]
    (farm / "inn.yaml").write_text(scenario)
    assert len(skirmish("map", "inn.yaml", "--from", "lane", "--json").json["targets"]) == 4 * 6 - 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--from", "bran"], "Did you mean 'barn'?"),
        (["--from", "J1"], "one that can be stood in"),
        (["--out", "farm.jpg"], ".svg, .png or .graphml"),
        (["--out", "kept.svg"], "already exists"),
        (["--lines"], "--lines is for GraphML"),
        (["--set", "map.areas.lane=A1:A9"], "'A1:A9' is not on the map"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(farm, options, message):
    (farm / "kept.svg").write_text("mine")
    done = skirmish("map", "farm.yaml", *options)
    assert done.status == 2
    assert message in done.err
    assert sorted(path.name for path in farm.iterdir()) == ["farm.yaml", "kept.svg"]
    assert (farm / "kept.svg").read_text() == "mine"


def test_a_fault_in_the_grid_names_its_line(farm):
    (farm / "farm.yaml").write_text(FARM.replace("..|", "..?"))
    assert "farm.yaml, line 3: The grid has '?' at C2" in skirmish("map", "farm.yaml").err


def test_a_map_file_alone_is_drawn_with_names_and_a_scenario_that_works(farm):
    write_map(farm / "inn #2.DD2VTT", walls=[[(4, 0), (4, 6)], [(7, 0), (7, 6)]], portals=[((4, 2), (4, 3), True)] * 11)
    done = skirmish("map", "inn #2.DD2VTT")
    picture = ElementTree.parse(farm / "results" / "inn #2-map.svg")
    assert {f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 7)} <= {node.text for node in picture.iter()}
    assert [node.text for node in picture.iter() if node.get("font-weight")] == ["inn #2.DD2VTT", "1"]
    (farm / "inn.yaml").write_text(done.out.split("\n\n")[2])
    assert skirmish("map", "inn.yaml", "--json").json["starts"]["guard 1"] == "G6"
    assert len(skirmish("map", "inn #2.DD2VTT", "--from", "H1", "--json").json["targets"]) == 5


@pytest.mark.parametrize("command", ["run", "check", "batch", "replay", "study", "odds --scenario"])
def test_other_commands_send_a_map_file_to_this_one(farm, command):
    write_map(farm / "inn.uvtt")
    done = skirmish(*command.split(), "inn.uvtt")
    assert (done.status, "inn.uvtt: This is only a map" in done.err, "`skirmish map`" in done.err) == (2, True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cut.uvtt", "cut.uvtt: 'cut.uvtt' is not a Universal VTT map"),
        ("inn.uvtt --set map.scale=1", "this is only a map"),
        ("inn.uvt", "Did you mean 'inn.uvtt'?"),
    ],
)
def test_a_map_file_that_cannot_be_drawn_says_why(farm, arguments, message):
    write_map(farm / "inn.uvtt")
    (farm / "cut.uvtt").write_text('{"resolution": ')
    done = skirmish("map", *arguments.split())
    assert (done.status, message in done.err) == (2, True), done.err
