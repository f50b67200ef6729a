"""From a user's graphs to the `map.edits` that give them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from skirmish.engine.terrain.survey import NO_LINE
from skirmish.errors import BadInput, Problem
from skirmish.ground.battlefield import Battlefield
from skirmish.ground.given_graph import GivenGraph
from skirmish.ground.graphs import Lines, Paths, lines_of, paths_of
from skirmish.scenario import limits
from skirmish.scenario.model.edits import EdgeEdit
from skirmish.scenario.tree import size

Written = dict[str, Any]
STEP_KEYS = ("metres", "moves", "fall", "cost")
FEW_VIEWS = 100
"""With more spots than this, it is quicker to remove their lines than to ask whether they have any."""
INDENT = 12
"""The most that YAML adds to a value, in bytes."""


def edits_for(fields: Sequence[Battlefield], paths: object, lines: object) -> Written | None:
    """`fields` has the battlefield of each edition. None if the graphs ask for the edits that these already have."""
    own = fields[0]
    if any(field.edits != own.edits for field in fields):
        cause = "This scenario's `map.edits` are left to chance, so there is no one map to edit."
        raise BadInput(Problem(cause, "Settle them first with `change`."))
    walks = GivenGraph(paths_of(own) if paths is None else paths, Paths, fields)
    sight = GivenGraph(lines_of(own) if lines is None else lines, Lines, fields)
    spots = _spot_values(own, [walks, sight])
    before = sight.field.spot_edits["cover"]
    new_cover = {spot: level for spot, level in spots["cover"].items() if before.get(spot) != level}
    edits = {
        "spots": list(_spot_edits(own, spots)),
        "lines": _after(sight.field.edits.lines, _LineDifferences(sight, new_cover).edits()),
        "paths": _after(walks.field.edits.paths, _path_edits(walks)),
    }
    if spots == own.spot_edits and all(edits[key] == _after(getattr(own.edits, key), ()) for key in ("lines", "paths")):
        return None
    if len(repr(edits)) + INDENT * size(edits, limits.EDIT_BYTES) > limits.EDIT_BYTES:
        cause = "These graphs differ from the map in too many ways to keep in a scenario."
        raise BadInput(Problem(cause, "Make the larger changes in the map itself, or remove whole nodes."))
    return {key: value for key, value in edits.items() if value}


def _after(earlier: Sequence[EdgeEdit], later: Iterable[Written]) -> list[Written]:
    edits = [edit.model_dump(mode="json", by_alias=True, exclude_defaults=True) for edit in earlier]
    for edit in later:
        if edit == {"remove": True}:
            edits.clear()
        edits.append(edit)
    return edits


def _spot_values(own: Battlefield, graphs: Sequence[GivenGraph[Any]]) -> dict[str, dict[int, int]]:
    """The two graphs have the same nodes, and a change to either counts."""
    values: dict[str, dict[int, int]] = {key: {} for key in own.spot_edits}
    for field in (own, *(graph.field for graph in graphs if graph.field is not own)):
        for key, row in field.spot_edits.items():
            values[key].update(row)
    changed: dict[tuple[str, int], int] = {}
    for graph in graphs:
        for key, spot, value in graph.node_changes():
            if changed.setdefault((key, spot), value) != value:
                cause = f"`paths` and `lines` change the {key!r} of {graph.field.names[spot]!r} to different values."
                raise BadInput(Problem(cause, "Change it in just one of them."))
            values[key][spot] = value
    return values


def _spot_edits(field: Battlefield, values: Mapping[str, Mapping[int, int]]) -> Iterator[Written]:
    for key, row in values.items():
        for value in sorted(set(row.values())):
            yield {"at": field.shorthand(spot for spot in row if row[spot] == value), key: value}


def _removals(field: Battlefield, spots: set[int], *ends: str) -> list[Written]:
    """Of every edge of these spots."""
    if len(spots) == len(field.names):
        return [{"remove": True}]
    return [{"remove": True, end: field.shorthand(spots)} for end in ends if spots]


def _path_edits(given: GivenGraph[Paths]) -> Iterator[Written]:
    field, answers, bare = given.field, given.answers, given.bare()
    unedited = Paths(field.unedited)
    if any(answers.neighbours(spot, True) or answers.neighbours(spot, False) for spot in bare):
        yield from _removals(field, bare, "from", "to")
    for a, name in enumerate(field.names):
        alike: dict[tuple[tuple[str, Any], ...], list[int]] = defaultdict(list)
        for b in sorted(given.suspects(a, True)):
            kept = answers.joins(a, b) and a not in bare and b not in bare
            if given.has(a, b):
                # A step that is put back starts as the map has it.
                source = answers if kept else unedited
                usual = source.describe(a, b) if source.joins(a, b) else dict.fromkeys(STEP_KEYS) | {"door": ""}
                values = given.values(a, b, STEP_KEYS, usual)
                changes = {key: value for key, value in values.items() if value != usual[key]}
                if changes or not kept:
                    alike[tuple(changes.items())].append(b)
            elif kept:
                alike[(("remove", True),)].append(b)
        for pairs, ends in alike.items():
            yield {"from": [name], "to": field.shorthand(ends), **dict(pairs)}


class _LineDifferences:
    def __init__(self, given: GivenGraph[Lines], new_cover: Mapping[int, int]) -> None:
        self.given, self.field, self.new_cover = given, given.field, new_cover
        self.bare = given.bare()

    def edits(self) -> Iterator[Written]:
        field, blind, done = self.field, set(self.bare), set[int]()
        removed: list[Written] = []
        lines: list[Written] = []
        for a in self._origins():
            others = (self.given.suspects(a, True) | self.given.suspects(a, False) | self._stated(a)) - done
            done.add(a)
            if not others:
                continue
            alike = self._changes(a, others)
            seen, lost = self.given.answers.view(a).cover, alike.pop((NO_LINE, NO_LINE), [])
            if lost and all(self._covers(a, b) is None for b in self.given.answers.neighbours(a, True)):
                blind.add(a)
            elif lost:
                ends = field.shorthand(lost, {b for b, cover in enumerate(seen) if cover == NO_LINE}.__contains__)
                removed.append({"remove": True, "from": [field.names[a]], "to": ends})
            for (cover, back), spots in alike.items():
                lines.append(
                    {"from": [field.names[a]], "to": field.shorthand(spots), "cover": cover, "cover_back": back}
                )
        if len(blind) > FEW_VIEWS or any(self.given.answers.neighbours(spot, True) for spot in blind):
            yield from _removals(field, blind, "from")
        # A removal may take in squares that had no line, so it goes before whatever gives them one.
        yield from removed + lines

    def _origins(self) -> list[int]:
        """A line is judged from one end, and each end takes a view. So those with most changes go first."""
        numbers, store = self.field.numbers, self.given.store
        if store is None:
            return [spot for spot in numbers.values() if spot not in self.bare]
        counts = dict.fromkeys(self.new_cover, 0)
        for rows in (store.outward, store.inward):
            for name, row in rows.items():
                if row:
                    counts[numbers[name]] = counts.get(numbers[name], 0) + len(row)
        return sorted(counts, key=lambda spot: (spot not in self.new_cover, -counts[spot], spot))

    def _stated(self, spot: int) -> set[int]:
        """The lines whose earlier edits would hide a spot's new cover."""
        edits = self.field.line_edits
        return edits.stated(spot) if edits and spot in self.new_cover else set()

    def _changes(self, a: int, others: set[int]) -> dict[tuple[int, int], list[int]]:
        """The other ends of the lines that need an edit, by the cover at each end."""
        view, edits = self.given.answers.view(a), self.field.line_edits
        stated = edits.stated(a) if edits else set()
        alike: dict[tuple[int, int], list[int]] = defaultdict(list)
        for b in sorted(others):
            if view.cover[b] == NO_LINE or a in self.bare or b in self.bare:
                unless_edited = NO_LINE, NO_LINE
            elif b in stated:
                unless_edited = view.cover[b], view.own_cover[b]
            else:
                unless_edited = self.new_cover.get(b, view.cover[b]), self.new_cover.get(a, view.own_cover[b])
            covers = self._covers(a, b) or (NO_LINE, NO_LINE)
            if covers != unless_edited and a != b:
                alike[covers].append(b)
        return alike

    def _covers(self, a: int, b: int) -> tuple[int, int] | None:
        """At `b` and at `a`, if they are to have a line. One direction alone is enough only if it was added."""
        given, names = self.given, self.field.names
        there, back = given.has(a, b), given.has(b, a)
        if not there and not back:
            return None
        covers = self._cover(a, b, there), self._cover(b, a, back)
        if there and back:
            return covers
        if given.store is None:
            return None if given.answers.joins(a, b) else covers
        return covers if ((names[a], names[b]) if there else (names[b], names[a])) in given.store.added else None

    def _cover(self, shooter: int, target: int, in_graph: bool) -> int:
        usual = self.given.answers.describe(shooter, target)
        was = usual["cover"] = None if usual["cover"] == NO_LINE else usual["cover"]
        values = self.given.values(shooter, target, ("cover",), usual) if in_graph else {}
        if values.get("cover", was) != was:
            return int(values["cover"])
        return self.new_cover.get(target, self.field.shelter[target] if was is None else was)
