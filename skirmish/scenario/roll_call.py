"""Checks on who is in a scenario: their names and their numbers."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from skirmish.errors import Fault, Location, did_you_mean
from skirmish.scenario import catalogue, limits
from skirmish.scenario.model.base import fields
from skirmish.scenario.model.people import SKILLS, Member, count_range
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import quoted
from skirmish.scenario.tree import options, origin_of

RESERVED = ("draw", "base", "me", "my team", "my side")


def _reserved(name: str, words: Iterable[str], location: Location) -> Iterator[Fault]:
    if name.casefold() in words:
        yield Fault(location, f"{quoted(name)} is a reserved name.", "Choose another.")


def faults_in_names(sides: dict[str, Any], variants: Collection[str]) -> Iterator[Fault]:
    """Works on the tree, so that these are reported along with any bad values."""
    if len(variants) > limits.VARIANTS:
        yield Fault(("variants",), f"There are {len(variants):,} variants.", f"The limit is {limits.VARIANTS}.")
    for name in variants:
        yield from _reserved(name, ["base"], ("variants", name))
    if not 1 <= len(sides) <= limits.SIDES:
        yield Fault(("sides",), f"There are {len(sides)} sides.", f"A scenario has from 1 to {limits.SIDES}.")
    seen: dict[str, tuple[str, str]] = {}
    for side_name, side in sides.items():
        yield from _reserved(side_name, (*RESERVED, "chance"), ("sides", side_name))
        members = side.get("members") if isinstance(side, dict) else None
        if members == {}:
            yield Fault(("sides", side_name), f"The side {quoted(side_name)} has no members.", "Add someone.")
        for name in members if isinstance(members, dict) else ():
            location = ("sides", side_name, "members", name)
            yield from _reserved(name, RESERVED, location)
            if name in seen:
                first, other_side = seen[name]
                line = f", on line {origin.line}" if (origin := origin_of(first)) and origin.line else ""
                cause = f"{quoted(name)} is also a member of {quoted(other_side)}{line}."
                yield Fault(location, cause, "Everyone needs a name of their own.")
            seen[name] = name, side_name


def most_people(spec: Spec) -> int:
    return sum(count_range(member.count)[1] for side in spec.sides.values() for member in side.members.values())


def faults_in_numbers(spec: Spec) -> Iterator[Fault]:
    members = {name: member for side in spec.sides.values() for name, member in side.members.items()}
    if (people := most_people(spec)) > limits.PEOPLE:
        yield Fault(("sides",), f"There can be {people:,} people.", f"The limit is {limits.PEOPLE:,}.")
    if spec.map and len(spec.map.positions) > limits.POSITIONS:
        cause = f"There are {len(spec.map.positions):,} positions."
        yield Fault(("map", "positions"), cause, f"The limit is {limits.POSITIONS:,}.")
    for side_name, side in spec.sides.items():
        for name in side.members:
            group, _, number = name.rpartition(" ")
            count = members[group].count if group in members else None
            if count is not None and number.isdecimal() and 1 <= int(number) <= count_range(count)[1]:
                cause = f"{quoted(name)} is also the name of one of the group {quoted(group)}."
                yield Fault(("sides", side_name, "members", name), cause, "Choose another.")


def unused_skills(spec: Spec) -> Iterator[Fault]:
    """Likely slips: a misspelt skill is allowed, as a weapon may name any, but does nothing."""
    known = [*SKILLS, *(weapon.skill for weapon in catalogue.weapons(spec).values() if weapon.skill)]
    for side_name, side in spec.sides.items():
        for name, member in side.members.items():
            for skill in (skill for skill in member.skills if skill not in known):
                location = ("sides", side_name, "members", name, "skills", skill)
                yield Fault(location, f"No rule or weapon uses the skill {quoted(skill)}.", did_you_mean(skill, known))


def idle_defaults(tree: dict[str, Any]) -> Iterator[Fault]:
    """Likely slips in the tree of a document that resolves: defaults of a side that all its members replace."""
    for name, side in _sides(tree):
        yield from filter(None, (_replaced_by_all(name, side, key) for key in side))


def idle_default(tree: dict[str, Any], location: Location) -> Fault | None:
    """The same slip, for a value that is about to be set."""
    sides = [side for name, side in _sides(tree) if location[:2] == ("sides", name) and len(location) > 2]
    return _replaced_by_all(str(location[1]), sides[0], str(location[2])) if sides else None


def _sides(tree: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for sides in options(tree["sides"]):
        yield from ((name, side) for name, written in sides.items() for side in options(written))


def _replaced_by_all(name: str, side: Any, key: str) -> Fault | None:
    members = [each for named in options(side["members"]) for one in named.values() for each in options(one)]
    if key not in fields(Member) or not all(key in member for member in members):
        return None
    cause = f"Everyone in {quoted(name)} has their own `{key}`, so the side's changes nothing."
    return Fault(("sides", name, key), cause, "Set it for each of them, or take theirs out.")
