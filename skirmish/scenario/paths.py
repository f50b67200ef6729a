"""Paths, such as `rifleman.count`, which name one value so that a variant or a study can change it."""

import re
import unicodedata
from typing import Any, get_args, get_origin

from skirmish.errors import Location, did_you_mean
from skirmish.scenario import catalogue, limits
from skirmish.scenario.model.base import branch_for, branches, is_section, item_kind
from skirmish.scenario.model.orders import Condition, Order, Verb
from skirmish.scenario.model.people import SKILLS, Side
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.shapes import entry, keys_of, kind_under, opened, path_text, spellings_of
from skirmish.scenario.spelling import fold, keyword, printable, quoted, snake_case
from skirmish.scenario.tree import Keys, options
from skirmish.scenario.values import Refusal

_NOT_VALUES = ("include", "shared", "format", "variants")
_SHORT_STARTS: tuple[Location, ...] = (
    ("sides",),
    ("weapons",),
    ("armour",),
    ("map", "positions"),
    ("templates",),
    ("rules",),
)


def locate(tree: Keys, path: str) -> Location:
    """The one value that a path names."""
    parts, search = _parts_of(path), _Search(tree)
    found = search.everywhere(parts)
    if len(found) > 1:
        raise Refusal(f"The path {quoted(path)} is ambiguous.", f"Write one of: {', '.join(map(path_text, found))}.")
    if not found:
        raise Refusal(f"The path {quoted(path)} names nothing.", search.advice(parts))
    return found[0]


def candidates(tree: Keys, path: str) -> list[Location]:
    """Every value that it could mean."""
    try:
        return _Search(tree).everywhere(_parts_of(path))
    except Refusal:
        return []


def _parts_of(path: str) -> list[str]:
    text = re.sub(r"\[(\d+)\]", r".\1", unicodedata.normalize("NFC", path).strip())
    parts = text.split(".")
    if len(parts) > limits.NESTING:
        raise Refusal(f"The path {quoted(path)} is too long.")
    return parts


class _Search:
    def __init__(self, tree: Keys) -> None:
        self.tree = tree
        self.short = False
        self.dead_ends: list[tuple[int, Location, list[str]]] = []
        """How many parts were left, where, and what could have come next."""

    def everywhere(self, parts: list[str]) -> list[Location]:
        """A full path is never taken for a short one."""
        found = self.under(self.tree, Spec, (), parts)
        if not found:
            self.short = True
            sides = [("sides", side, "members") for side in self.names(*self.at(("sides",)), ("sides",))]
            for start in (*sides, *_SHORT_STARTS):
                found += self.under(*self.at(start), start, parts)
            # A group is often named after its template or its weapon, and a bare rule after a person's key.
            found = [location for location in found if location[0] not in ("templates", "rules")] or found
        return list(dict.fromkeys(found))

    def at(self, location: Location) -> tuple[Any, Any]:
        node: Any = self.tree
        kind: Any = Spec
        for key in location:
            node, kind = opened(next(iter(options(node)), None), kind)
            node, kind = step[1] if (step := entry(node, key)) else None, kind_under(kind, key)
        return node, kind

    def names(self, node: Any, kind: Any, location: Location) -> dict[str, Any]:
        node, _ = opened(next(iter(options(node)), None), kind)
        if len(location) == 1:
            return catalogue.built_in(location[0], node)
        return node if isinstance(node, dict) else {}

    def under(self, node: Any, kind: Any, location: Location, parts: list[str]) -> list[Location]:
        if not parts:
            return [location]
        node = next(iter(options(node)), None)
        found: list[Location] = []
        for branch in branches(kind):
            value = opened(node, branch)[0] if node is None or branch_for(node, kind) == branch else None
            if is_section(branch):
                found += self.in_section(value if isinstance(value, dict) else {}, branch, location, parts)
            elif get_origin(branch) is dict:
                found += self.in_names(self.names(value, branch, location), branch, location, parts)
            elif get_origin(branch) in (tuple, list):
                items = value if isinstance(value, list) else []
                if parts[0].isdecimal() and len(parts[0]) < 9 and (index := int(parts[0])) < len(items):
                    found += self.under(items[index], kind_under(branch, index), (*location, index), parts[1:])
                self.dead_ends.append((len(parts), location, [str(index) for index in range(len(items))]))
            else:
                self.dead_ends.append((len(parts), location, []))
        return found

    def in_section(self, node: dict[str, Any], kind: Any, location: Location, parts: list[str]) -> list[Location]:
        keys = [key for key in keys_of(kind) if kind not in (Spec, Side) or key not in _NOT_VALUES]
        key = spellings_of(kind).get(fold(parts[0]))
        if kind is Order and keyword(parts[0], get_args(Verb)) and fold(parts[0]) == fold(node.get("verb")):
            key = "objects"
        if key in keys:
            if key == "readiness" and len(parts) > 1 and "background" in keys:
                return self.in_section(node, kind, location, parts[1:])
            value = node.get(key) if key in node or len(location) != 4 else self.at((*location[:2], key))[0]
            return self.under(value, keys_of(kind)[key], (*location, key), parts[1:])
        if kind is Condition and fold(parts[0]) == "when":
            return self.under(node, kind, location, parts[1:])
        self.dead_ends.append((len(parts), location, keys))
        if kind is Side:
            members = (*location, "members")
            return self.in_names(
                self.names(node.get("members"), keys_of(Side)["members"], members),
                keys_of(Side)["members"],
                members,
                parts,
                add=False,
            )
        return []

    def in_names(
        self, known: dict[str, Any], kind: Any, location: Location, parts: list[str], add: bool = True
    ) -> list[Location]:
        inner = get_args(kind)[1]
        skills = location[-1] == "skills"
        if skills:
            known = dict.fromkeys(self.skills()) | known
        found: list[Location] = []
        for length in range(1, len(parts) + 1):
            text = ".".join(parts[:length]).strip()
            for name in [text] if text in known else [name for name in known if fold(name) == fold(text)]:
                found += self.under(known[name], inner, (*location, str(name)), parts[length:])
        if found:
            return found
        self.dead_ends.append((len(parts), location, list(known)))
        # A new name must be the end of the path, or a slip in a name would quietly add a person.
        whole = any(is_section(branch) or get_origin(branch) or item_kind(branch) for branch in branches(inner))
        starts_here = self.short and (location in _SHORT_STARTS or location[-1] == "members")
        if add and not skills and not starts_here and parts[0].strip() and (len(parts) == 1 or not whole):
            return [(*location, ".".join(parts).strip())]
        return []

    def skills(self) -> list[str]:
        weapons = self.names(*self.at(("weapons",)), ("weapons",)).values()
        return [*SKILLS, *(snake_case(str(skill[1])) for weapon in weapons if (skill := entry(weapon, "skill")))]

    def advice(self, parts: list[str]) -> str:
        left = min(left for left, _, _ in self.dead_ends)
        ends = [(location, words) for count, location, words in self.dead_ends if count == left]
        if left == len(parts) and len(parts) == 1:
            holders = [
                f"{printable(name)}.{parts[0]}"
                for location, names in ends
                if location[-1:] in (("members",), ("sides",)) and fold(parts[0]) in spellings_of(Side)
                for name in names
            ]
            if holders:
                return f"Say whose: {', '.join(holders[:12])}."
        words = [printable(word) for _, names in ends for word in names]
        before = ".".join(parts[: len(parts) - left])
        if not words:
            return f"{quoted(before)} has nothing under it."
        word = parts[len(parts) - left]
        dotted = did_you_mean(".".join(parts[len(parts) - left : -1]), words)
        guess = dotted if dotted.startswith("Did") else did_you_mean(word, words)
        if guess.startswith("Did") and len(words) <= 12:
            guess += f" The choices are: {', '.join(words)}."
        if left == 1 and parts[-2:-1] == ["members"] and fold(parts[0]) != "sides":
            guess += " To add someone, begin the path with `sides.`"
        return f"There is no {quoted(word)}{f' in {quoted(before)}' if before else ''}. {guess}"
