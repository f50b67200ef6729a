"""The positions and paths that a scenario leaves out."""

from collections.abc import Sequence
from itertools import combinations, groupby
from math import cos, dist, inf, pi, sin, trunc
from typing import Final

import networkx as nx

from skirmish.errors import Fault
from skirmish.scenario.model.map import Position

APART: Final = 2000
MOST_DIRECT_STEPS: Final = 1500
"""With more steps than this in paths between all pairs, the paths are thinned."""
MOST_OPEN_POSITIONS: Final = 400
DETOUR: Final = 1.1
"""Thinning makes no route longer than this many times the straight line."""


def starting_positions(sides: Sequence[str]) -> dict[str, Position]:
    """A position for each side, at the corners of a regular polygon with edges of 20 m."""
    radius = APART / 2 / sin(pi / len(sides)) if len(sides) > 1 else 0
    positions = {}
    for index, side in enumerate(sorted(sides)):
        angle = pi + 2 * pi * index / len(sides)
        # Rounding inwards keeps neighbours within a range of 20 m.
        x, y = (trunc(round(radius * part(angle), 6)) / 100 for part in (cos, sin))
        positions[side] = Position(at=(x, y))
    return positions


def open_paths(points: Sequence[tuple[int, int]], gap: int) -> list[tuple[int, int]]:
    """Which points to join: all pairs, or a greedy spanner when that would take too many waypoints."""
    if len(points) > MOST_OPEN_POSITIONS:
        cause = f"Open ground can have {MOST_OPEN_POSITIONS} positions, and this has {len(points):,}."
        raise Fault(("map", "positions"), cause, "List its `paths`, or draw it as a `grid`.")
    pairs = sorted((round(dist(points[a], points[b])), a, b) for a, b in combinations(range(len(points)), 2))
    if sum(length // gap + 1 for length, _, _ in pairs) <= MOST_DIRECT_STEPS:
        return [(a, b) for _, a, b in pairs]

    graph: nx.Graph[int] = nx.empty_graph(len(points))
    known: list[dict[int, float]] = [{} for _ in points]

    def served(a: int, b: int, limit: float) -> bool:
        if min(known[a].get(b, inf), known[b].get(a, inf)) > limit:
            known[a] = nx.single_source_dijkstra_path_length(graph, a, cutoff=3 * limit)
        return min(known[a].get(b, inf), known[b].get(a, inf)) <= limit

    # Pairs of equal length are judged together, so that a mirrored map gets mirrored paths.
    for length, equals in groupby(pairs, key=lambda pair: pair[0]):
        graph.add_edges_from([(a, b) for _, a, b in equals if not served(a, b, length * DETOUR)], weight=length)
    return list(graph.edges)
