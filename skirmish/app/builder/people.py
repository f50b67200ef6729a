"""Edits to who fights: ready types, their values, and where they start."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import count
from math import hypot
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from skirmish.app.builder import edits
from skirmish.app.builder.sketch import Sketch
from skirmish.errors import BadInput, Location, Problem
from skirmish.ground.squares import column_name
from skirmish.scenario.editing import Written
from skirmish.scenario.reader import read_yaml
from skirmish.scenario.spelling import fold, quoted
from skirmish.scenario.tree import options, plain, without
from skirmish.scenario.values import is_whole, parse_whole
from skirmish.studies.planning.saving import add_plans

Json = dict[str, Any]
BYSTANDERS = "bystanders"


@cache
def types() -> Json:
    return dict(plain(read_yaml(Path(__file__).parents[2] / "data" / "types.yaml"))["types"])


def find_member(sketch: Sketch, name: str) -> tuple[Location, Json]:
    for side in sketch.sides:
        if name in (members := sketch.members(side)):
            return ("sides", side, "members", name), members[name]
    raise BadInput(Problem(f"There is nobody called {quoted(name)}."))


def names_in_use(sketch: Sketch) -> set[str]:
    return {fold(name) for side in sketch.sides for name in (side, *sketch.members(side))}


def free_name(name: str, taken: Collection[str]) -> str:
    """By letter, since numbers are for those of a group."""
    stem = name[:-2] if name[-2:-1] == " " and name[-1] in ascii_uppercase else name
    return next(each for n in count() if fold(each := f"{stem} {column_name(n)}" if n else name) not in taken)


def size_of(member: Json) -> int | None:
    """None if it is left to dice."""
    return parse_whole(number) if is_whole(number := member.get("count") or "1") else None


def put(written: Written, sketch: Sketch, changes: Iterable[tuple[Sequence[str | int], Any]]) -> None:
    """To clear what a member has only by their side or a template, taking it out is not enough."""
    for location, value in ((tuple(where), value) for where, value in changes):
        match location:
            case ("sides", str(side), "members", str(name), str(key)) if value is None and key in sketch.members(
                side
            ).get(name, ()):
                inherited = key in sketch.sides[side] or not written.has(*location)
            case _:
                inherited = False
        if inherited:
            written.blank(location)
        else:
            written.put(location, value)


def adopt(written: Written, sketch: Sketch, edit: edits.Adopt) -> list[str]:
    if not (document := sketch.document):
        raise BadInput(*sketch.problems)
    if edit.as_variant:
        name = add_plans(written, document, [{"set": edit.changes}], {})
        return [f"It is kept as {quoted(each)}, under The fight." for each in name]
    put(written, sketch, [(document.locate(path), value) for path, value in edit.changes.items()])
    return []


def add_side(written: Written, sketch: Sketch, edit: edits.AddSide) -> None:
    if not edit.name.strip() or fold(edit.name) in names_in_use(sketch):
        raise BadInput(
            Problem(f"{quoted(edit.name)} cannot be the name of a new side.", "Choose one that is not in use.")
        )
    written.put(("sides", edit.name), {"members": {}})


def add_type(written: Written, sketch: Sketch, edit: edits.AddType) -> None:
    """With no place given, one more joins the side's group of that type."""
    if (ready := types().get(edit.type)) is None:
        raise BadInput(Problem(f"There is no type called {quoted(edit.type)}."))
    side = edit.side
    if ready.get("neutral"):
        side = next((name for name, keys in sketch.sides.items() if keys.get("neutral") == "true"), BYSTANDERS)
        if side not in sketch.sides:
            written.put(("sides", side), {"neutral": True})
    members = sketch.members(side)
    alike = [name for name in members if edit.type in (name, name.rpartition(" ")[0]) and size_of(members[name])]
    if alike and not edit.at:
        written.put(("sides", side, "members", alike[-1], "count"), (size_of(members[alike[-1]]) or 0) + 1)
        return
    start = {"at": _standable(sketch, edit.at)} if edit.at else start_for(sketch, side)
    written.put(("sides", side, "members", free_name(edit.type, names_in_use(sketch))), start | ready["member"])


def place(written: Written, sketch: Sketch, edit: edits.Place) -> str:
    """Returns the name of anyone who has left their group."""
    (location, member), at = find_member(sketch, edit.name), _standable(sketch, edit.at)
    size = size_of(member) or 0
    if not edit.only_one or size < 2:
        written.put((*location, "at"), at)
        return ""
    own = written.get(*location) or member
    written.put((*location, "count"), size - 1 if size > 2 or not written.has(*location, "count") else None)
    name = free_name(edit.name, names_in_use(sketch))
    written.put((*location[:-1], name), {"at": at} | without(own, "at", "count"))
    return name


def _standable(sketch: Sketch, at: str) -> str:
    if not (sketch.field and sketch.field.place(at)):
        raise BadInput(Problem(f"Nobody can stand at {quoted(at)}.", "Choose open ground."))
    return at


def start_for(sketch: Sketch, side: str, others: Collection[str] = ()) -> Json:
    """With the last of their side, or else well away from everyone, and from the `others`, on the main ground."""
    field = sketch.field
    if not sketch.ground or not field or not field.names or sketch.sides.get(side, {}).get("at"):
        return {}

    def places(name: str) -> list[str]:
        written = (at for member in sketch.members(name).values() for at in options(member.get("at")))
        return [at for at in written if isinstance(at, str) and field.place(at)]

    if own := places(side):
        return {"at": own[-1]}
    starts = (*others, *(at for name in sketch.sides for at in places(name)))
    taken = [found[0] for at in starts if (found := field.place(at))]
    spots = range(len(field.names)) if field.square else [each[0] for each in field.places.values()]
    main = field.region(taken[0]) if taken else Counter(map(field.region, spots)).most_common(1)[0][0]
    left, right, middle = min(field.x), max(field.x), (min(field.y) + max(field.y)) / 2
    marks = [left + (right - left) * share for share in (0.08, 0.92, 0.5, 0.3, 0.7)]
    across = max(marks, key=lambda x: min((abs(x - field.x[spot]) for spot in taken), default=0))
    free = [spot for spot in spots if field.region(spot) == main and spot not in taken] or list(spots)
    return {"at": field.names[min(free, key=lambda spot: hypot(field.x[spot] - across, field.y[spot] - middle))]}
