"""A graph that a user hands in: checking it, and finding where it may differ from the map."""

from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from numbers import Real
from typing import Any, Final, Generic, TypeVar

import networkx as nx

from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.ground.battlefield import Battlefield
from skirmish.ground.graphs import Answers, node_facts
from skirmish.ground.lazy_graph import Edges, Facts, LazyGraph
from skirmish.scenario import limits

Kind = TypeVar("Kind", bound=Answers)

_BOUNDS: Final = {
    "cover": (0, 3),
    "concealment": (0, 10),
    "metres": (0.01, limits.METRES),
    "moves": (0, 100),
    "fall": (0, 1000),
    "cost": (1, 100 * limits.METRES),
}
_IN_METRES: Final = ("metres", "fall")
_WHY_FIXED: Final = {
    "metres": "Range is the distance between the two spots.",
    "door": "Doors are drawn on the map.",
    "doors": "Doors are drawn on the map.",
}


class GivenGraph(Generic[Kind]):
    """`answers` are those that it is compared with: the ones that it was filled from, if they are of this map."""

    def __init__(self, graph: Any, kind: type[Kind], fields: Sequence[Battlefield]) -> None:
        self.name = kind.__name__.lower()
        if not isinstance(graph, nx.Graph) or graph.is_multigraph():
            cause = f"`{self.name}` must be a networkx DiGraph or Graph, not a {type(graph).__name__}."
            raise BadInput(Problem(cause, f"Edit the graph that `scenario.{self.name}` gives."))
        store = graph.store if isinstance(graph, LazyGraph) else None
        source = store and store.source
        self.store: Edges | None = None
        """What was done to it, if that is known. Otherwise every edge is compared."""
        if isinstance(source, kind) and any(source.field.made_from == field.made_from for field in fields):
            self.answers, self.store = source, store
        else:
            self.answers = kind(fields[0])
        self.field = self.answers.field
        self.graph: nx.DiGraph[str] = graph.to_directed(as_view=True)
        for node in graph:
            if node not in self.field.numbers:
                remedy = f"{did_you_mean(str(node), self.field.names)} A new place must be added to the map itself."
                raise BadInput(Problem(f"`{self.name}` has a node {node!r}, and the map has no such spot.", remedy))

    def node_changes(self) -> Iterator[tuple[str, int, int]]:
        """Each attribute that is changed, with its spot and its value."""
        for node, given in self.graph.nodes(data=True):
            spot = self.field.numbers[node]
            if not _same_dict(given, usual := node_facts(self.field, spot)):
                changes = _changes(given, usual, ("cover", "concealment"), f"{self.name}.nodes[{node!r}]")
                yield from ((key, spot, value) for key, value in changes.items() if value != usual[key])

    def has(self, a: int, b: int) -> bool:
        return self.graph.has_edge(self.field.names[a], self.field.names[b])

    def values(self, a: int, b: int, editable: Sequence[str], usual: Facts) -> Facts:
        """The checked values of an edge's `editable` attributes. Any others must be as they usually are."""
        start, end = self.field.names[a], self.field.names[b]
        where = f"{self.name}[{start!r}][{end!r}]"
        if a == b:
            raise BadInput(Problem(f"{where} joins a spot to itself.", "Remove it."))
        return _changes(self.graph[start][end], usual, editable, where)

    def bare(self) -> set[int]:
        """The spots that keep none of the map's edges. They have only those that the graph was given since."""
        numbers = self.field.numbers
        if self.store is None:
            edges = self.graph.succ, self.graph.pred
            return {spot for name, spot in numbers.items() if not any(rows.get(name) for rows in edges)}
        if self.store.cleared:
            return set(numbers.values())
        return {numbers[node] for node in self.store.cut_off if node in numbers}

    def suspects(self, spot: int, outward: bool) -> set[int]:
        """The other ends of the edges from or to a spot that may differ from the map's."""
        numbers, name = self.field.numbers, self.field.names[spot]
        if self.store is not None:
            return {numbers[end] for end in (self.store.outward if outward else self.store.inward).get(name, ())}
        ends = (self.graph.succ if outward else self.graph.pred).get(name, ())
        return {*(numbers[end] for end in ends), *self.answers.neighbours(spot, outward)}


def _same_dict(given: Mapping[str, Any], usual: Facts) -> bool:
    return all(key in usual and type(value) is type(usual[key]) and value == usual[key] for key, value in given.items())


def _changes(given: Mapping[str, Any], usual: Facts, editable: Sequence[str], where: str) -> Facts:
    values = {}
    for key, value in given.items():
        if key not in usual:
            remedy = f"Delete it, or use one that can be changed: {', '.join(editable)}."
            raise BadInput(Problem(f"{where} has {key!r}, which means nothing in a fight.", remedy))
        if key in editable:
            as_it_was = value is not None and type(value) is type(usual[key]) and value == usual[key]
            values[key] = value if as_it_was else _number(key, value, where)
        elif not _matches(value, usual[key]):
            remedy = f"{_WHY_FIXED.get(key, 'Spots are placed by the map.')} Leave it out, or as {usual[key]!r}."
            raise BadInput(Problem(f"The {key!r} of {where} cannot be changed to {value!r}.", remedy))
    return values


def _matches(value: object, usual: object) -> bool:
    if isinstance(value, Real) and isinstance(usual, Real):
        return isclose(value, usual, abs_tol=0.01)
    return isinstance(value, str) and value == usual


def _number(key: str, value: Any, where: str) -> float:
    (low, high), whole = _BOUNDS[key], key not in _IN_METRES
    number: Any = value
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= number <= high or (whole and number % 1):
        remedy = f"It must be a {'whole ' * whole}number from {low:,} to {high:,}."
        raise BadInput(Problem(f"The {key!r} of {where} cannot be {value!r}.", remedy))
    return int(number) if whole else round(float(number), 2)
