"""People whom a script's rulings add. They are members of their sides like any others, who wait to be called."""

from typing import Any

from skirmish.errors import Location, did_you_mean
from skirmish.scenario.model.people import Member, Side
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.shapes import entry, keys_of, opened, refused
from skirmish.scenario.spelling import fold, printable, quoted
from skirmish.scenario.tree import Keys, each_option, listed, origin_of, overlaid


def with_added(written: Keys) -> Keys:
    """A step that cannot be read is left for validation to find."""
    for step in listed(written.get("script")):
        name, side, member = ((entry(step, key) or (key, None))[1] for key in ("add", "side", "as"))
        if isinstance(name, str) and isinstance(side, str) and "sides" in written:
            written = overlaid(written, {"sides": _add(written["sides"], side, name, member or Keys(origin_of(step)))})
    return written


def _add(all_sides: Any, side_name: str, name: str, member: Any) -> Any:
    if found := entry(opened(member, Member)[0], "arrives"):
        raise refused(found[0], f"{quoted(name)} comes in at this step.", "Take out `arrives`.")

    def to_sides(sides: Any) -> Any:
        sides, _ = opened(sides, keys_of(Spec)["sides"])
        if not isinstance(sides, dict):
            return sides
        if (found := entry(sides, side_name)) is None:
            remedy = did_you_mean(side_name, map(printable, sides))
            raise refused(side_name, f"There is no side called {quoted(side_name)}.", remedy)
        return overlaid(sides, {found[0]: each_option(found[1], to_side)})

    def to_side(side: Any) -> Any:
        side, _ = opened(side, Side)
        if not isinstance(side, dict):
            return side
        return overlaid(side, {"members": each_option(side.get("members"), to_members)})

    def to_members(members: Any) -> Any:
        members, _ = opened(members, keys_of(Side)["members"])
        if not isinstance(members, dict):
            return members
        if fold(name) in map(fold, members):
            raise refused(name, f"There is already someone called {quoted(name)}.", "Choose another name.")
        return overlaid(members, {name: member})

    return each_option(all_sides, to_sides)


def where_written(tree: Keys, location: Location) -> Location:
    """A value of someone who is added is in their step."""
    if len(location) > 4 and location[0] == "sides" and location[2] == "members":
        for index, step in enumerate(listed(tree.get("script"))):
            if (entry(step, "add") or ("add", None))[1] == location[3]:
                return ("script", index, "as", *location[4:])
    return location
