"""People who go from one fight to another: kept as a party, or brought in from a party or a sheet."""

from collections.abc import Collection, Iterator
from typing import Any

from skirmish.app.builder import edits
from skirmish.app.builder.people import free_name, names_in_use, start_for
from skirmish.app.builder.sketch import Sketch, keys_in
from skirmish.scenario import catalogue
from skirmish.scenario.editing import Written
from skirmish.scenario.model.scenario import FORMAT
from skirmish.scenario.shapes import entry
from skirmish.scenario.spelling import fold, quoted
from skirmish.scenario.tree import each_option, listed, options, plain, without

Json = dict[str, Any]
OF_ONE_FIGHT = (
    "at",
    "route",
    "exit",
    "orders",
    "doctrine",
    "arrives",
    "hidden",
    "pinned",
    "alertness",
    "unaware",
    "asleep",
    "captive",
    "carries",
)
_KIT = "weapons", "armour"


def bring(written: Written, sketch: Sketch, edit: edits.Bring) -> list[str]:
    """Those of a roster with one side join the side that was chosen. Returns what had to be renamed."""
    sides, taken, starts = keys_in(edit.roster.get("sides")), names_in_use(sketch), list[str]()
    kit = dict(bring_kit(written, sketch, edit.roster))
    renamed = list(kit.items())
    for name, keys in sides.items():
        side = next((own for own in sketch.sides if fold(own) == fold(name)), name) if len(sides) > 1 else edit.side
        start = start_for(sketch, side, starts)
        starts += start.values()
        for given, member in keys_in(keys_in(keys).get("members")).items():
            member = with_kit_renamed(keys_in(member), {fold(old): new for old, new in kit.items()})
            known = isinstance(at := member.get("at"), str) and sketch.field and sketch.field.place(at)
            taken.add(fold(called := free_name(given, taken)))
            renamed += [(given, called)] * (called != given)
            written.put(("sides", side, "members", called), member if known else start | without(member, "at"))
    return [f"This fight has another {quoted(old)}, so theirs is called {quoted(new)}." for old, new in renamed]


def bring_kit(written: Written, sketch: Sketch, roster: Json) -> Iterator[tuple[str, str]]:
    """A piece that differs from this fight's of the same name is renamed, so that neither changes."""
    for section in _KIT:
        here = catalogue.built_in(section, sketch.whole.get(section))
        for name, figures in keys_in(roster.get(section)).items():
            if (found := entry(here, name)) and plain(found[1]) == figures:
                continue
            if (called := free_name(name, set(map(fold, here)))) != name:
                yield name, called
            written.put((section, called), figures)


def with_kit_renamed(member: Json, names: dict[str, str]) -> Json:
    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {names.get(fold(key), key): part for key, part in value.items()}
        return list(map(renamed, value)) if isinstance(value, list) else names.get(fold(value), value)

    return member | {key: each_option(member[key], renamed) for key in (*_KIT, "ammunition") if key in member}


def roster_of(sketch: Sketch, sides: Collection[str]) -> Json:
    """Their people as they are, with any kit of the scenario's own, and nothing that belongs to this one fight."""
    people = {
        side: {name: plain(without(member, *OF_ONE_FIGHT)) for name, member in sketch.members(side).items()}
        for side in sides
    }
    roster: Json = {"format": FORMAT}
    for section in _KIT:
        carried = (each.get(section) for members in people.values() for each in members.values())
        used = {fold(name) for value in carried for option in options(value) for name in listed(option)}
        if own := {name: each for name, each in keys_in(sketch.whole.get(section)).items() if fold(name) in used}:
            roster[section] = own
    return roster | {"sides": {side: {"members": members} for side, members in people.items()}}
