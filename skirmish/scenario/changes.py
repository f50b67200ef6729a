"""Putting a new value into a scenario's tree."""

from typing import Any

from skirmish.errors import BadInput, Location, Problem
from skirmish.scenario.catalogue import built_in
from skirmish.scenario.model.base import branch_for, branches, fields, is_section
from skirmish.scenario.model.kit import Armour
from skirmish.scenario.model.people import READINESS_PARTS, Member, Side
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.reader import parse_yaml, tree_from_data
from skirmish.scenario.shapes import entry, keys_of, kind_under, opened
from skirmish.scenario.spelling import quoted
from skirmish.scenario.text import tidy
from skirmish.scenario.tree import Items, Keys, Origin, each_option, listed, origin_of, overlaid, scalar, without
from skirmish.scenario.validation import validate
from skirmish.scenario.values import Refusal


def parse_setting(setting: str) -> tuple[str, str]:
    """`PATH=VALUE` from the command line, as the path and the text of the value."""
    try:
        path, equals, value = tidy(setting, "--set").partition("=")
    except BadInput as error:
        raise BadInput(Problem(error.problems[0].cause, "Take it out.", "--set")) from None
    if not equals or not path.strip():
        raise BadInput(Problem(f"{quoted(setting)} is not PATH=VALUE.", "Write it as rifleman.count=4.", "--set"))
    # Windows' command prompt hands single quotes on to the program.
    if path[0] + value[-1:] in ("''", "\u2018\u2019", "\u201c\u201d"):
        path, value = path[1:], value[:-1]
    return path.strip(), value.strip()


def value_tree(value: Any, origin: Origin) -> Any:
    """Text that starts with a bracket, a brace or a quotation mark is YAML. Any other is one value."""
    if isinstance(value, str) and value.strip() in ("", "~", "null"):
        return None
    if isinstance(value, str) and value.lstrip()[0] in "[{\"'\u2018\u201c":
        value = parse_yaml(value, origin.file, numbered=False)
    return tree_from_data(value, origin)


class Change:
    """One value to put in. What the path passes through is first copied from wherever it was inherited."""

    def __init__(self, worked: Keys, location: Location, value: Any, origin: Origin) -> None:
        self.worked, self.location, self.value, self.origin = worked, location, value, origin

    def put(self, node: Any, kind: Any, depth: int = 0) -> Any:
        if depth == len(self.location):
            return self.value
        return each_option(node, lambda option: self._put_in(option, kind, depth))

    def _put_in(self, node: Any, kind: Any, depth: int) -> Any:
        key, last = self.location[depth], depth == len(self.location) - 1
        if isinstance(key, str) and len(branches(kind)) > 1 and not isinstance(node, dict):
            kind = branch_for({}, kind)
            node = self._as_keys(node, kind)
        node, kind = opened(node, kind)
        if isinstance(key, int) and isinstance(node, list) and key < len(node):
            item = self.put(node[key], kind_under(kind, key), depth + 1)
            return Items(origin_of(node), [*node[:key], *([] if item is None else [item]), *node[key + 1 :]])
        if not isinstance(node, dict) or isinstance(key, int):
            raise Refusal(f"{quoted(key)} cannot be set in {quoted(node)}.", "Set the whole value instead.")
        if last and self.value is None and not is_section(kind):
            return without(node, key)
        if kind in (Member, Side) and key in READINESS_PARTS:
            node = without(node, "readiness")  # Or the number would hide the change.
        inner = node.get(key) if key in node or last else self._inherited(kind, depth)
        own = next(own for own in node if own == key) if key in node and not last else scalar(key, self.origin)
        return overlaid(node, {own: self.put(inner, kind_under(kind, key), depth + 1)})

    def _inherited(self, kind: Any, depth: int) -> Any:
        key = self.location[depth]
        if depth == 1:
            return built_in(self.location[0]).get(key)
        if kind not in (Member, Side) or self.location[0] != "sides":
            return None
        side = _get(self.worked, self.location[:2])
        own = _get(side, self.location[2:depth])
        if isinstance(own, dict) and key in own:
            return None if key == "skills" else own[key]  # A template's skills merge of themselves.
        return _get(side, (key,))

    def _as_keys(self, node: Any, kind: Any) -> Any:
        """Armour worn as pieces becomes ratings, so that one of them can change."""
        if kind is not Armour or node is None:
            return node
        own, _ = opened(self.worked.get("armour"), keys_of(Spec)["armour"])
        known = built_in("armour", own)
        pieces = []
        for name in listed(node):
            if (piece := entry(known, name) if isinstance(name, str) else None) is None:
                raise Refusal(f"{quoted(name)} is not a known piece of armour.", "Set the whole value instead.")
            pieces.append(validate(Armour, piece[1]))
        best = {region: max((getattr(piece, region) for piece in pieces), default=0) for region in fields(Armour)}
        return tree_from_data(best, self.origin)


def _get(node: Any, location: Location) -> Any:
    for key in location:
        node = node.get(key) if isinstance(node, dict) else None
    return node
