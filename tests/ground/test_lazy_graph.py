"""The graphs that a scenario hands out behave as ordinary networkx graphs do."""

import copy
import pickle
from random import Random

import networkx as nx
import pytest
from ground.terrain_kit import field

from skirmish.ground.graphs import lines_of, paths_of

ROOMS = "..#..\n-.+..\n..#.4"


def edges(graph):
    found = {(a, b): dict(facts) for a, b, facts in graph.edges(data=True)}
    assert found == {(a, b): facts for a, b, facts in graph.in_edges(data=True)}
    assert len(found) == graph.number_of_edges()
    return found


def any_edit(random, names):
    a, b, value = random.choice(names), random.choice(names), random.randrange(4)
    return random.choice(
        [
            lambda graph: graph.remove_edge(a, b),
            lambda graph: graph.remove_edges_from(list(graph.in_edges([a]))),
            lambda graph: graph.add_edge(a, b, cover=value),
            lambda graph: graph.add_edges_from([(a, b), (b, a)]),
            lambda graph: graph[a][b].update(cover=value),
            lambda graph: graph.pred[a][b].pop("metres"),
            lambda graph: nx.set_edge_attributes(graph, {(a, b): value}, "cover"),
            lambda graph: graph.remove_node(a),
            lambda graph: graph.remove_nodes_from([a, "nowhere"]),
            lambda graph: graph.add_node(a, cover=value),
            lambda graph: graph.clear_edges() if value == 0 else None,
        ]
    )


def refusal(edit, graph):
    try:
        edit(graph)
    except (KeyError, nx.NetworkXError) as error:
        return type(error)


@pytest.mark.parametrize("kind", ["paths", "lines"])
@pytest.mark.parametrize("seed", range(15))
def test_any_edits_end_as_they_do_on_a_plain_graph_and_leave_copies_alone(kind, seed):
    random, graph = Random(seed), {"paths": paths_of, "lines": lines_of}[kind](field(grid=ROOMS))
    plain, names = nx.DiGraph(graph), [*graph, "new"]
    for _ in range(25):
        duplicate = random.choice([type(graph).copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
        old, before = graph, edges(plain)
        graph, edit = duplicate(old), any_edit(random, names)
        assert refusal(edit, graph) == refusal(edit, plain)
        assert (edges(graph), dict(graph.nodes), edges(old)) == (edges(plain), dict(plain.nodes), before)


def test_an_edge_has_one_set_of_attributes_until_it_is_removed():
    lines = lines_of(field(grid=ROOMS))
    first, second, stale = lines["A1"]["B1"], lines.pred["B1"]["A1"], lines["B1"]["A1"]
    first["cover"] = 3
    lines.remove_edge("B1", "A1")
    stale["cover"] = 2
    assert (second["cover"], lines.has_edge("B1", "A1")) == (3, False)


@pytest.mark.parametrize(
    "question",
    [
        lambda graph: dict(nx.all_pairs_dijkstra_path_length(graph, weight="metres")),
        lambda graph: sorted(map(sorted, nx.strongly_connected_components(graph))),
        lambda graph: nx.to_numpy_array(graph, weight="metres").tolist(),
        lambda graph: edges(graph.reverse()),
        lambda graph: edges(graph.reverse(copy=False)),
        lambda graph: edges(graph.subgraph(["A1", "B2", "E3"]).copy()),
        lambda graph: edges(nx.ego_graph(graph, "A1")),
        lambda graph: edges(nx.relabel_nodes(graph, {"A1": "corner"}, copy=False)),
        lambda graph: sorted(graph.to_undirected().edges),
        lambda graph: list(nx.generate_graphml(graph)),
        lambda graph: nx.minimum_cut_value(graph, "A1", "E1", capacity="metres"),
        lambda graph: graph.clear() or (len(graph), graph.size()),
        nx.degree_centrality,
        nx.to_dict_of_dicts,
    ],
)
def test_networkx_gives_the_answers_that_it_does_for_a_plain_graph(question):
    ground = field(grid=ROOMS)
    for graph in (paths_of(ground), lines_of(ground)):
        plain = nx.DiGraph(graph)
        assert question(graph) == question(plain)
