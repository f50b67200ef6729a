"""A scenario's values as the builder's forms want them.

Each is given as it is `written`, to be sent back untouched, and as its `text`. If it is valid and is not left to
chance, its `value` is there too, in the long form.
"""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from skirmish.app.builder.people import types
from skirmish.app.builder.sketch import Sketch, keys_in
from skirmish.errors import BadInput
from skirmish.report.sides import looks
from skirmish.scenario import catalogue
from skirmish.scenario.model.base import fields
from skirmish.scenario.model.kit import Weapon
from skirmish.scenario.model.orders import Order
from skirmish.scenario.model.people import SKILLS, Member, Side
from skirmish.scenario.model.rules import Rules
from skirmish.scenario.model.scenario import End, Objective, Spec, Surprise
from skirmish.scenario.phrasing import change_in_words
from skirmish.scenario.tree import is_choice, listed, plain
from skirmish.scenario.validation import validate
from skirmish.scenario.writer import one_line

Json = dict[str, Any]


def read(model: type[BaseModel], written: Any) -> Json:
    shown = {"written": plain(written), "text": one_line(written)}
    with suppress(BadInput):
        return shown | {"value": validate(model, written).model_dump(mode="json", by_alias=True, exclude_unset=True)}
    return shown


def read_keys(model: type[BaseModel], keys: Json, **required: Any) -> Json:
    """Each by itself, so that one slip does not hide the rest."""
    found = {}
    for key, written in keys.items():
        if key in fields(model) and written is not None:
            valid = read(model, required | {key: written}).get("value", {})
            found[key] = {"written": plain(written), "text": one_line(written)}
            found[key] |= {"value": valid[key]} if key in valid else {}
    return found


def read_list(model: type[BaseModel], written: Any) -> list[Json] | None:
    """None if the whole list is left to chance."""
    return None if is_choice(written) else [read(model, each) for each in listed(written)]


def _person(keys: Json, own: Any) -> Json:
    return {"keys": read_keys(Member, keys), "orders": read_list(Order, keys.get("orders")), "own": list(keys_in(own))}


def sides_of(sketch: Sketch) -> list[Json]:
    written, styles = sketch.written(), looks(sketch.sides)
    return [
        _person(keys, written.get("sides", side))
        | {
            "name": side,
            "look": styles[side],
            "standing": read_keys(
                Side, {key: keys.get(key) for key in ("allies", "neutral", "care", "help")}, members={}
            ),
            "members": [
                {"name": name} | _person(member, written.get("sides", side, "members", name))
                for name, member in sketch.members(side).items()
            ],
        }
        for side, keys in sketch.sides.items()
    ]


def fight_of(sketch: Sketch) -> Json:
    whole, document = sketch.whole, sketch.document
    end, surprise = keys_in(whole.get("end"), End), whole.get("surprise")
    rules = read(Rules, whole.get("rules")).get("value", {})
    variants = {
        name: [
            {"path": path, "value": value, "words": change_in_words(document, path, value) if document else path}
            for path, value in keys_in(changes).items()
        ]
        for name, changes in keys_in(whole.get("variants")).items()
    }
    return {
        "keys": read_keys(
            Spec, {key: whole.get(key) for key in ("title", "description", "darkness", "light")}, sides={}
        ),
        "morale": rules.get("morale", {}).get("enabled", False),
        "end": read_keys(End, {"rounds": end.get("rounds")}),
        "objectives": read_list(Objective, end.get("objectives")),
        "surprise": surprise and read_keys(Surprise, keys_in(surprise, Surprise), by="chance"),
        "variants": variants,
        "steps": len(listed(whole.get("script"))),
    }


def words_of(sketch: Sketch) -> Json:
    """What the menus offer."""

    def named(section: str) -> Json:
        return catalogue.built_in(section, sketch.whole.get(section))

    weapons = {name: read(Weapon, figures).get("value", {}) for name, figures in named("weapons").items()}
    skills = (*SKILLS, *(figures["skill"] for figures in weapons.values() if figures.get("skill")))
    return {
        "weapons": weapons,
        "armour": list(named("armour")),
        "doctrines": list(keys_in(sketch.whole.get("doctrines"))),
        "skills": list(dict.fromkeys(skills)),
        "things": list(sketch.scenario._prepared.editions[0].names.things.values()) if sketch.scenario else [],
        "types": {name: ready["about"] for name, ready in types().items()},
    }
