"""The people to whom a plan gives tasks: each member of a side, or each half of a large group."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from skirmish.errors import BadInput, Problem, concerning, did_you_mean
from skirmish.prepare import Prepared
from skirmish.prepare.objectives import SOURCE
from skirmish.prepare.people import doctrine_of
from skirmish.scenario import catalogue
from skirmish.scenario.model.people import Member, count_range
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import find, fold, quoted
from skirmish.scenario.tree import is_choice, listed, plain

_NAME_NOBODY = ("title", "description", "history", "variants", "map", "weapons", "armour")


@dataclass(frozen=True)
class Unit:
    side: str
    name: str
    member: Member
    size: int
    written: dict[str, Any]
    """The member's own keys."""
    orders: list[Any]
    doctrine: str | None
    automatic: bool
    may_leave_team: bool
    varies: bool
    """Something is left to chance, so `member` is only one way that they may be."""
    detached_as: str = ""
    """If it is the second half of the unit before it: its name, when the two have different tasks."""

    @property
    def path(self) -> str:
        return f"sides.{self.side}.members.{self.name}"


def units_of(prepared: Prepared, sides: Sequence[str], fixed: Iterable[str], named: Iterable[str]) -> list[Unit]:
    """`named` is people whom the question speaks of. Like those whom the scenario does, they keep their names."""
    spec, document = prepared.spec, prepared.document
    held = _held(prepared, sides, fixed)
    mentions = [*named, *_mentions({key: value for key, value in document.data.items() if key not in _NAME_NOBODY})]
    mentioned = {fold(re.sub(r" \d+$", "", name)) for name in mentions} | set(map(fold, mentions))
    taken = {fold(name) for name in prepared.editions[0].names.party_names()}
    strength = sum(prepared.cast.sides[side] in sides for side in prepared.cast.side_of)
    units = []
    for side, name, member in spec.members():
        size = count_range(member.count)[1]
        if side not in sides or name in held or name in spec.added or not size:
            continue
        defaults = _under(document.tree, "sides", side)
        written = _under(defaults, "members", name)
        orders = written.get("orders", defaults.get("orders"))
        # Orders that are left to chance cannot be copied under new ones.
        known = not is_choice(orders) and (orders is not None or not member.orders)
        unit = Unit(
            side,
            name,
            member,
            size,
            plain(written),
            plain(listed(orders)) if known and member.orders else [],
            _doctrine(member, spec) if known else member.doctrine or "default",
            has_automatic(member, spec),
            member.team is None or fold(member.team) not in mentioned,
            len(prepared.editions) > 1 or name in prepared.editions[0].edition.draws,
        )
        half = f"{name.replace('.', '')} B"
        large = isinstance(member.count, int) and size > 1 and 3 * size >= strength
        if large and written and fold(name) not in mentioned and fold(half) not in taken:
            units += [replace(unit, size=size - size // 2), replace(unit, size=size // 2, detached_as=half)]
        else:
            units.append(unit)
    return units


def _doctrine(member: Member, spec: Spec) -> str | None:
    """Someone with none plays to the objectives, and must go on doing so under a new order."""
    doctrine = doctrine_of(member, False)
    return SOURCE if doctrine == "default" and not member.doctrine and spec.end.objectives else doctrine


def has_automatic(member: Member, spec: Spec) -> bool:
    weapons = catalogue.weapons(spec)
    return any(weapon.automatic for name in member.weapons if (weapon := find(name, weapons)))


def _mentions(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        for key, value in node.items():
            if key not in ("team", "weapons"):
                yield from _mentions(value)
    elif isinstance(node, list):
        for item in node:
            yield from _mentions(item)
    elif isinstance(node, str):
        yield node


def _under(node: Any, *keys: str) -> dict[str, Any]:
    """Nothing, if the way there is left to chance."""
    for key in keys:
        node = node.get(key) if isinstance(node, dict) and not is_choice(node) else None
    return node if isinstance(node, dict) and not is_choice(node) else {}


@concerning("fixed")
def _held(prepared: Prepared, sides: Sequence[str], fixed: Iterable[str]) -> set[str]:
    """A group shares one list of orders, so to fix one of its people is to fix them all."""
    names, cast = prepared.editions[0].names, prepared.cast
    held: set[str] = set()
    for name in fixed:
        if (party := names.find_party(name, names.sides[sides[0]])) is None:
            cause = f"There is no person, group or team called {quoted(name)}."
            raise BadInput(Problem(cause, did_you_mean(name, names.party_names()), "--fixed"))
        held.update(member for person, member in enumerate(cast.member_of) if party.holds[person])
    return held
