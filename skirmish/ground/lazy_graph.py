"""A networkx graph that asks for its edges as they are read, and keeps only what is changed."""

from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self
from weakref import WeakValueDictionary

import networkx as nx

Facts = dict[str, Any]
Rows = dict[str, dict[str, Facts | None]]

if TYPE_CHECKING:
    DiGraph = nx.DiGraph[str]
else:
    DiGraph = nx.DiGraph


class Source(Protocol):
    """Edges that never change. It may be asked about nodes that it does not know."""

    def ends(self, node: str, outward: bool) -> Sequence[str]: ...

    def has(self, start: str, end: str) -> bool: ...

    def facts(self, start: str, end: str) -> Facts: ...


class Edges:
    """A source's edges, with what has been done to them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.cleared = False
        self.cut_off: set[str] = set()
        """Nodes that have been removed. Their edges do not come back with them."""
        self.outward: Rows = {}
        """Each edge that was added or written to, and None for each that was removed."""
        self.inward: Rows = {}
        self.added: set[tuple[str, str]] = set()
        """Edges that were added, where the reverse has not been removed since."""
        self._lent: WeakValueDictionary[tuple[str, str], _Lent] = WeakValueDictionary()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lent": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lent=WeakValueDictionary())

    def copy(self) -> "Edges":
        copy = Edges(self.source)
        copy.cleared, copy.cut_off, copy.added = self.cleared, set(self.cut_off), set(self.added)
        for start, row in self.outward.items():
            for end, facts in row.items():
                copy._note(start, end, None if facts is None else dict(facts))
        return copy

    def _note(self, start: str, end: str, facts: Facts | None) -> None:
        self.outward.setdefault(start, {})[end] = self.inward.setdefault(end, {})[start] = facts

    def _inherits(self, start: str, end: str) -> bool:
        return not (self.cleared or start in self.cut_off or end in self.cut_off) and self.source.has(start, end)

    def ends(self, node: str, outward: bool) -> Sequence[str]:
        ends = () if self.cleared or node in self.cut_off else self.source.ends(node, outward)
        changed = (self.outward if outward else self.inward).get(node, {})
        if not changed and not self.cut_off:
            return ends
        merged = dict.fromkeys((end for end in ends if end not in self.cut_off), True) | changed
        return [end for end, facts in merged.items() if facts is not None]

    def has(self, start: str, end: str) -> bool:
        row = self.outward.get(start, {})
        return row[end] is not None if end in row else self._inherits(start, end)

    def get(self, start: str, end: str) -> Facts | None:
        row = self.outward.get(start, {})
        if end in row or not self._inherits(start, end):
            return row.get(end)
        if (facts := self._lent.get((start, end))) is None:
            facts = self._lent[start, end] = _Lent(self.source.facts(start, end))
            facts.home = self, start, end
        return facts

    def keep(self, start: str, end: str, facts: Facts) -> None:
        """Unless its edge has been removed since it was read."""
        if self._lent.get((start, end)) is facts and self.get(start, end) is facts:
            self._note(start, end, facts)

    def put(self, start: str, end: str, facts: Facts) -> None:
        if not self.has(start, end):
            self.added.add((start, end))
        self._note(start, end, facts)

    def remove(self, start: str, end: str) -> None:
        self.added -= {(start, end), (end, start)}
        self._note(start, end, None)

    def remove_node(self, node: str) -> None:
        self.cut_off.add(node)
        for rows, others in ((self.outward, self.inward), (self.inward, self.outward)):
            for other in rows.pop(node, ()):
                del others[other][node]
                self.added -= {(node, other), (other, node)}

    def clear(self) -> None:
        self.cleared, self.outward, self.inward, self.added = True, {}, {}, set()


def _keeping(write: Callable[..., Any]) -> Any:
    def method(self: "_Lent", /, *arguments: Any, **keywords: Any) -> Any:
        edges, start, end = self.home
        edges.keep(start, end, self)
        return write(self, *arguments, **keywords)

    return method


class _Lent(dict[str, Any]):
    """An edge's attributes, which the graph keeps only once they are written to."""

    __slots__ = ("__weakref__", "home")
    home: tuple[Edges, str, str]

    __setitem__ = _keeping(dict.__setitem__)
    __delitem__ = _keeping(dict.__delitem__)
    __ior__ = _keeping(dict.__ior__)
    clear = _keeping(dict.clear)
    pop = _keeping(dict.pop)
    popitem = _keeping(dict.popitem)
    setdefault = _keeping(dict.setdefault)
    update = _keeping(dict.update)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class _Row(MutableMapping[str, Facts]):
    """One node's successors or predecessors."""

    def __init__(self, edges: Edges, node: str, outward: bool) -> None:
        self._edges, self._node, self._outward = edges, node, outward

    def _pair(self, other: Any) -> tuple[str, str]:
        return (self._node, other) if self._outward else (other, self._node)

    def __iter__(self) -> Iterator[str]:
        return iter(self._edges.ends(self._node, self._outward))

    def __len__(self) -> int:
        return len(self._edges.ends(self._node, self._outward))

    def __contains__(self, other: object) -> bool:
        return self._edges.has(*self._pair(other))

    def __getitem__(self, other: str) -> Facts:
        if (facts := self._edges.get(*self._pair(other))) is None:
            raise KeyError(other)
        return facts

    def __setitem__(self, other: str, facts: Facts) -> None:
        self._edges.put(*self._pair(other), facts)

    def __delitem__(self, other: str) -> None:
        # networkx deletes an edge from the successors, and then again from the predecessors.
        if self._outward and other not in self:
            raise KeyError(other)
        self._edges.remove(*self._pair(other))

    def __repr__(self) -> str:
        return repr(self.copy())

    def copy(self) -> dict[str, Facts]:
        return dict(self)


class _Adjacency(MutableMapping[str, _Row]):
    """A row for each of the graph's nodes, so there is nothing to do when one comes or goes."""

    def __init__(self, edges: Edges, nodes: dict[str, Facts], outward: bool) -> None:
        self._edges, self._nodes, self._outward = edges, nodes, outward

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, node: str) -> _Row:
        if node not in self._nodes:
            raise KeyError(node)
        return _Row(self._edges, node, self._outward)

    def __setitem__(self, node: str, row: object) -> None:
        pass

    def __delitem__(self, node: str) -> None:
        pass

    def __repr__(self) -> str:
        return repr(dict(self))


class LazyGraph(DiGraph):
    """networkx makes views and copies by calling the class, and what it gets then is an ordinary DiGraph."""

    store: Edges | None = None
    _node: dict[str, Facts]

    @classmethod
    def over(cls, nodes: dict[str, Facts], edges: Edges) -> Self:
        graph = cls()
        graph.store, graph._node = edges, nodes
        for name, outward in (("_adj", True), ("_pred", False)):
            setattr(graph, name, _Adjacency(edges, nodes, outward))
        return graph

    def copy(self, as_view: bool = False) -> Any:
        if self.store is None or as_view:
            return super().copy(as_view)
        copy = self.over({node: facts.copy() for node, facts in self._node.items()}, self.store.copy())
        copy.graph.update(self.graph)
        return copy

    def remove_node(self, n: str) -> None:
        if self.store is None or n not in self._node:
            return super().remove_node(n)
        self.store.remove_node(n)
        del self._node[n]
        self._drop_cache()

    def remove_nodes_from(self, nodes: Iterable[str]) -> None:
        for node in list(nodes):
            if node in self._node:
                self.remove_node(node)

    def clear_edges(self) -> None:
        if self.store is None:
            return super().clear_edges()
        self.store.clear()
        self._drop_cache()

    def clear(self) -> None:
        self.clear_edges()
        self._node.clear()
        super().clear()

    def _drop_cache(self) -> None:
        """Of the copies that networkx has made for its backends."""
        getattr(self, "__networkx_cache__", {}).clear()
