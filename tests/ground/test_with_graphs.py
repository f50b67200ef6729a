"""Fights on graphs that a user has edited."""

import pickle
from random import Random

import networkx as nx
import pytest
from command_line import python
from drivers import invariants
from drivers.random_scenarios import Builder
from ground.terrain_kit import doors_on

import skirmish
from skirmish import events as ev
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.ground.grid import GridField
from skirmish.scenario import limits
from skirmish.scenario.document import document_from_data

POSTS = {"positions": {"a": [0, 0], "b": {"at": [20, 0], "cover": 1}, "c": [20, 3]}, "paths": []}


def duel(map, here="a", there="b", **red):
    red = {"at": here, "weapons": "machine gun", "readiness": 2, "orders": ["attack", "hold"]} | red
    sides = {"red": {"members": {"Ann": red}}, "blue": {"members": {"Bob": {"at": there, "orders": "hold"}}}}
    return skirmish.Scenario(document_from_data({"map": map, "sides": sides, "end": {"rounds": 6}}))


def open_grid(side):
    return duel({"grid": "\n".join(["." * side] * side)}, "A1", "H1")


def happened(scenario, *kinds):
    return [event for event in scenario.run(seed=1).events if isinstance(event, kinds)]


def edits(scenario):
    return scenario._document.data["map"]["edits"]


def test_with_every_line_cleared_nobody_fires_on_another_position_and_the_first_scenario_is_as_it_was():
    squads = skirmish.load("squads", {"west.doctrine": "hold", "east.doctrine": "hold"})
    before, lines = squads.run(seed=1).events, squads.lines
    for graph in (lines, squads.paths, squads.simulation().lines, squads.simulation().paths):
        graph.clear_edges()
    blind = squads.with_graphs(lines=lines)
    assert edits(blind) == {"lines": [{"remove": "true"}]}
    assert happened(squads, ev.Suppressed)
    assert happened(blind, ev.Attacked, ev.FiredOn, ev.Suppressed) == []
    assert squads.run(seed=1).events == before
    assert squads.lines.size() > 0 < squads.paths.size()


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(("map", "ends"), [(POSTS, ("a", "b")), ({"grid": "." * 8}, ("A1", "H1"))])
def test_removing_either_direction_stops_the_fire(map, ends, backwards):
    scenario = duel(map, *ends)
    lines = scenario.lines
    lines.remove_edge(*(ends[::-1] if backwards else ends))
    assert happened(scenario, ev.Attacked)
    for graph in (lines, nx.DiGraph(lines)):
        assert happened(scenario.with_graphs(lines=graph), ev.Attacked, ev.Suppressed) == []


def test_fire_on_a_neighbouring_spot_suppresses_only_along_a_line():
    scenario = duel(POSTS, orders={"suppress": "c"})
    lines = scenario.lines
    lines.remove_edge("a", "b")
    screened = scenario.with_graphs(lines=lines)
    assert happened(scenario, ev.Suppressed)
    assert {type(event) for event in happened(screened, ev.FiredOn, ev.Suppressed)} == {ev.FiredOn}


def test_an_added_line_gets_its_reverse_and_goes_through_a_wall():
    scenario = duel({"grid": "_.#.."}, "A1", "E1")
    lines = scenario.lines
    lines.add_edge("A1", "E1", cover=3)
    loophole = scenario.with_graphs(lines=lines)
    assert (loophole.lines["A1"]["E1"]["cover"], loophole.lines["E1"]["A1"]["cover"]) == (3, 2)
    assert (bool(happened(scenario, ev.Attacked)), bool(happened(loophole, ev.Attacked))) == (False, True)


def test_one_direction_added_after_clearing_is_a_line():
    scenario = duel(POSTS)
    lines = scenario.lines
    lines.clear_edges()
    lines.add_edge("a", "b")
    assert list(scenario.with_graphs(lines=lines).lines.edges(data="cover")) == [("a", "b", 1), ("b", "a", 0)]


def test_a_nodes_cover_holds_on_every_line_but_those_changed_with_it():
    scenario = duel(POSTS)
    lines = scenario.lines
    lines.nodes["b"].update(cover=3, concealment=4)
    lines["c"]["b"]["cover"] = 0
    first = scenario.with_graphs(lines=lines)
    assert list(first.lines.in_edges("b", data="cover")) == [("a", "b", 3), ("c", "b", 0)]
    paths = first.paths
    paths.nodes["b"]["cover"] = 2
    second = first.with_graphs(paths=paths).lines
    assert list(second.in_edges("b", data="cover")) == [("a", "b", 2), ("c", "b", 2)]
    assert second.nodes["b"]["concealment"] == 4


def test_a_graph_means_the_same_to_every_scenario_on_its_map():
    scenario = duel(POSTS)
    lines = scenario.lines
    lines.remove_edge("a", "b")
    edited = scenario.with_graphs(lines=lines)
    assert edited.with_graphs(lines=lines) is edited
    assert edits(scenario.change({"Ann.readiness": 1}).with_graphs(lines=edited.lines)) == edits(edited)
    assert edited.with_graphs(lines=scenario.lines).lines.has_edge("a", "b")
    assert scenario.with_graphs(nx.DiGraph(scenario.paths), nx.DiGraph(scenario.lines)) is scenario


@pytest.mark.parametrize(
    ("given", "moves"), [({}, 2), ({"metres": 4}, 1), ({"metres": 35}, 4), ({"moves": 3}, 3), ({"fall": 1}, 1)]
)
def test_a_new_step_takes_the_moves_that_it_should_and_goes_one_way(given, moves):
    scenario = duel(POSTS, there="c", orders=[{"move": "b"}, "hold"])
    paths = scenario.paths
    paths.add_edge("a", "b", **given)
    bridged = scenario.with_graphs(paths=paths)
    assert (len(happened(scenario, ev.Moved)), len(happened(bridged, ev.Moved))) == (0, moves)
    assert list(bridged.paths.edges) == [("a", "b")]


def test_routes_go_round_a_removed_square_and_a_slow_step():
    scenario = duel({"grid": "....#.\n....#."}, "A1", "F1", orders=[{"move": "C1"}, "hold"])
    without, slow = scenario.paths, scenario.paths
    without.remove_node("B1")
    slow["A1"]["B1"]["metres"] = 9
    ways = [scenario, scenario.with_graphs(without), scenario.with_graphs(slow)]
    assert [happened(each, ev.Moved)[0].through[1].name for each in ways] == ["B1", "B2", "B2"]


def test_a_step_that_is_put_back_has_its_door():
    scenario = duel({"grid": ".+."}, "A1", "C1")
    paths = scenario.paths
    paths.clear_edges()
    shut = scenario.with_graphs(paths)
    paths.add_edges_from(scenario.paths.edges)
    for restored in (scenario.with_graphs(paths), shut.with_graphs(nx.DiGraph(scenario.paths))):
        assert nx.to_dict_of_dicts(restored.paths) == nx.to_dict_of_dicts(scenario.paths)
    assert (shut.paths.size(), scenario.paths.size()) == (0, 4)


@pytest.mark.parametrize(
    ("kind", "edit", "words"),
    [
        ("lines", lambda graph: graph.add_edge("a", "bb"), "no such spot.*Did you mean 'b'"),
        ("paths", lambda graph: graph.add_node(7), "node 7"),
        ("lines", lambda graph: graph.add_edge("a", "a"), "to itself"),
        ("paths", lambda graph: graph.add_edge("a", "a"), "to itself"),
        *(
            ("lines", lambda graph, value=value: graph.add_edge("a", "b", cover=value), "whole number from 0 to 3")
            for value in (4, -1, 1.5, "2", None, True, float("nan"))
        ),
        ("lines", lambda graph: graph.add_edge("a", "b", metres=5), "Range is the distance"),
        ("lines", lambda graph: graph.add_edge("a", "b", covr=1), "'covr', which means nothing"),
        ("lines", lambda graph: graph.add_node("a", x=9), "'x' of lines.nodes"),
        ("paths", lambda graph: graph.add_node("a", concealment=11), "0 to 10"),
        ("paths", lambda graph: graph.add_edge("a", "b", metres=0), "from 0.01"),
        ("paths", lambda graph: graph.add_edge("a", "b", door="gate"), "Doors are drawn"),
        ("paths", lambda graph: graph.add_edge("a", "b", fall=3, moves=2), "one move"),
    ],
)
def test_what_cannot_be_honoured_is_refused(kind, edit, words):
    scenario = duel(POSTS)
    edit(graph := getattr(scenario, kind))
    for given in (graph, nx.DiGraph(graph)):
        with pytest.raises(skirmish.BadInput, match=words) as caught:
            scenario.with_graphs(**{kind: given})
        assert caught.value.problems[0].remedy


def test_the_wrong_graph_graphs_that_disagree_and_too_many_edits_are_refused(monkeypatch):
    scenario = duel(POSTS)
    paths, lines = scenario.paths, scenario.lines
    paths.nodes["a"]["cover"], lines.nodes["a"]["cover"] = 1, 2
    monkeypatch.setattr(limits, "EDIT_BYTES", 50)
    for arguments, words in [
        ([{}], "not a dict"),
        ([nx.MultiGraph()], "not a MultiGraph"),
        ([lines], "means nothing"),
        ([paths, lines], "different values"),
        ([paths], "too many ways"),
    ]:
        with pytest.raises(skirmish.BadInput, match=words):
            scenario.with_graphs(*arguments)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"spots": {"at": "nowhere", "cover": 1}}, "edits name 'nowhere'"),
        ({"lines": {"from": "A1"}}, "both `from` and `to`"),
        ({"lines": {"remove": True, "cover": 1}}, "cannot have `cover`"),
        ({"lines": {"from": "A1:C1", "to": "C1:D1"}}, "to itself"),
        ({"paths": {"from": "A1:BH30", "to": "A31:BH60"}}, "too many edits"),
    ],
)
def test_bad_edits_in_a_file_are_refused(written, words):
    with pytest.raises(skirmish.BadInput, match=words):
        open_grid(60).change({"map.edits": written})


def test_a_large_grid_is_edited_without_working_out_its_lines(monkeypatch):
    asked, view = [], GridField._unedited_view
    monkeypatch.setattr(GridField, "_unedited_view", lambda field, spot: asked.append(spot) or view(field, spot))
    scenario = open_grid(60)
    lines = scenario.lines.copy()
    lines.remove_node("Z9")
    lines.remove_edges_from([(other, "A1") for other, line in lines["A1"].items() if line["metres"] > 10])
    lines.remove_edges_from(list(lines.in_edges("K20")))
    edited = scenario.with_graphs(lines=lines.copy())
    assert set(edited.lines["A1"]) == set(lines.pred["A1"]) != set()
    assert len(edited.lines["K20"]) == len(edited.lines["Z9"]) == 0
    assert len(repr(edits(edited))) < 300
    lines.clear_edges()
    assert edits(edited.with_graphs(lines=lines)) == {"lines": [{"remove": "true"}]}
    assert edits(scenario.with_graphs(lines=nx.Graph())) == {"lines": [{"remove": "true"}]}
    assert len(asked) < 12


def test_an_edited_scenario_is_like_any_other(tmp_path):
    squads = skirmish.load("squads", {"end.rounds": 8})
    paths, lines = squads.paths, squads.lines
    lines.remove_node("west wall")
    paths.remove_node("yard")
    edited = squads.with_graphs(paths, lines)
    edited.save(tmp_path / "edited.yaml")
    copies = pickle.loads(pickle.dumps(edited)), skirmish.load(tmp_path / "edited.yaml"), edited.change({"title": "x"})
    assert [copy.run(2).events[1:] for copy in copies] == [edited.run(2).events[1:]] * 3
    assert edited.run(2).events != squads.run(2).events
    drawing = edited._prepared.battlefield.drawing()
    assert [-20, 0] not in [line[end] for line in drawing["lines"] for end in ("from", "to")]
    assert [0, 0] not in [path[end] for path in drawing["paths"] for end in ("from", "to")]
    assert len(drawing["lines"]) == 13


def test_a_fight_on_an_edited_grid_does_not_import_networkx(tmp_path):
    open_grid(9).change({"map.edits": {"lines": {"remove": True, "from": "A1"}}}).save(tmp_path / "grid.yaml")
    code = "import sys, skirmish; skirmish.load(sys.argv[1]).run(1); print('networkx' in sys.modules)"
    assert python("-c", code, tmp_path / "grid.yaml").out.strip() == "False"


def edit_at_random(random, paths, lines):
    """Returns the cover that each line should then have."""
    names, shelter = list(lines), dict(lines.nodes(data="cover"))
    before = {(a, b): cover for a, b, cover in lines.edges(data="cover")}
    present, stated, new_cover = set(before), {}, {}
    for _ in range(random.choice((1, 5, 40))):
        (a, b), cover = random.sample(names, 2), random.randrange(4)
        match random.randrange(12):
            case 0 | 1 if lines.has_edge(a, b):
                lines.remove_edge(a, b)
                present -= {(a, b), (b, a)}
                stated.pop((a, b), None)
            case 2 | 3 if (a, b) in present or not lines.has_edge(a, b):
                lines.add_edge(a, b, cover=cover)
                present |= {(a, b), (b, a)}
                stated[a, b] = cover
            case 4 if a in lines and cover != shelter[a]:
                lines.nodes[a].update(cover=cover, concealment=cover)
                new_cover[a] = cover
            case 5 if a not in new_cover:
                lines.remove_nodes_from([a]) if cover else lines.clear_edges()
                present = {pair for pair in present if cover and a not in pair}
                stated = {pair: value for pair, value in stated.items() if cover and a not in pair}
            case 6:
                paths.remove_nodes_from([a])
            case 7 | 8 if paths.size():
                paths.remove_edge(*random.choice(list(paths.edges)))
            case 9 | 10 | 11:
                ends = random.choice([(a, b), random.choice([*paths.edges, (a, b)])])
                change = random.choice([{}, {"metres": 0.5}, {"metres": 27}, {"moves": 2}, {"fall": 4}, {"cost": 1}])
                paths.add_edge(*ends)
                paths.edges[ends].clear()
                paths.edges[ends].update(change)
    stated = {pair: cover for pair, cover in stated.items() if cover != before.get(pair)}
    return {(a, b): stated.get((a, b), new_cover.get(b, before.get((a, b), shelter[b]))) for a, b in present}


def check_random_edits(number):
    random = Random(number)
    scenario = skirmish.Scenario(document_from_data(Builder(random).scenario()))
    first, log = scenario, scenario.run(number).events
    for _ in range(3):
        paths, lines = scenario.paths, scenario.lines
        covers = edit_at_random(random, paths, lines)
        scenario = scenario.with_graphs(random.choice([paths, nx.DiGraph(paths)]), lines)
        assert {(a, b): cover for a, b, cover in scenario.lines.edges(data="cover")} == covers
        assert set(scenario.paths.edges) == set(paths.edges)
        ground = scenario._prepared.battlefield
        views = [ground.view(spot) for spot in range(len(ground.names))]
        for a, view in enumerate(views):
            assert view.cover == bytes(other.own_cover[a] for other in views)
            assert all(doors_on(view, b) == doors_on(views[b], a) for b, at in enumerate(view.cover) if at != NO_LINE)
        assert ground.one_way or list(ground.costs_from(0)) == [ground.costs_from(b)[0] for b in range(len(views))]
        record = invariants.check_drivers(scenario._prepared, number, 0)
    assert pickle.loads(pickle.dumps(scenario)).run(number).events == record.events
    assert first.run(number).events == log
    invariants.check_saved(record)
    scenario.warnings()


@pytest.mark.parametrize("number", range(25))
def test_random_edits_are_honoured_and_their_fights_keep_the_rules(number):
    check_random_edits(number)
