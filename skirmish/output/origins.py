"""Which rules in force are not the game's own, worked out from the origin marks of the settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from skirmish.scenario import catalogue
from skirmish.scenario.model.base import Section
from skirmish.scenario.model.map import Map
from skirmish.scenario.model.rules import Regions, Rules
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import find

_MARK = re.compile(r"\[([CYRH])\] ?")
_ESTIMATED = re.compile(r"([a-z ]+) are estimates")


@dataclass(frozen=True)
class Setting:
    path: str
    value: str | float | bool
    usual: str | float | bool
    origin: str
    """Where the usual value comes from: `C`, `Y`, `R`, `H` or `estimate`."""
    meaning: str


def changed_rules(rules: Rules) -> tuple[Setting, ...]:
    """What the scenario sets differently."""
    return tuple(setting for setting in _settings(rules, Rules()) if setting.value != setting.usual)


def estimates(rules: Rules) -> tuple[Setting, ...]:
    """Our estimates, where the scenario has not put its own figures in their place."""
    return tuple(s for s in _settings(rules, Rules()) if s.origin == "estimate" and s.value == s.usual)


def house_rules(spec: Spec) -> tuple[Setting, ...]:
    """The house rules, leaving out those of any system that the scenario has switched off."""
    graded = spec.rules.surprise.system == "graded"
    ground, members = spec.map or Map.model_construct(), [member for _, _, member in spec.members()]
    lights, weapons = {spec.usual_light, *ground.light.values()}, catalogue.weapons(spec)
    guarded = any(member.unaware or member.asleep for member in members)
    shelling = any(each.indirect for member in members for name in member.weapons if (each := find(name, weapons)))
    # An order or a condition can be in any of many places.
    written = spec.model_dump_json(include={"sides", "doctrines", "surprise", "end", "script"}, exclude_defaults=True)
    in_use = {
        "rules.surprise.graded.": graded,
        "rules.surprise.alertness.": not graded and spec.surprise is not None,
        "rules.morale.": spec.rules.morale.enabled,
        "rules.care.": any(side.care for side in spec.sides.values()),
        "rules.wounds.add_up": spec.rules.wounds.add_up > 0,
        "rules.darkness.": spec.usual_light not in ("day", "lit") or bool(ground.light),
        "rules.darkness.dusk_": not lights.isdisjoint(("dusk", "dim")),
        "rules.darkness.black_": "pitch black" in lights,
        "rules.noise.": guarded,
        "rules.guards.": guarded,
        "rules.locks.": bool(ground.locks),
        "rules.carrying.": '"carry"' in written or any(each.fetch for each in spec.end.objectives),
        "rules.blast.call": shelling,
        "rules.blast.well_called": shelling,
        "rules.round.lull": '"after' in written,
    }
    unused = tuple(prefix for prefix, used in in_use.items() if not used)
    return tuple(s for s in _settings(spec.rules, Rules()) if s.origin == "H" and not s.path.startswith(unused))


def _settings(section: Section, usual: Section, path: str = "rules", inherited: str = "") -> Iterator[Setting]:
    for key, field in type(section).model_fields.items():
        value, default = getattr(section, key), getattr(usual, key)
        text = " ".join((inherited or field.description or type(section).__doc__ or "").split())
        if isinstance(value, Section):
            yield from _settings(value, default, f"{path}.{key}", text if isinstance(value, Regions) else "")
            continue
        origin, meaning = _origin(key, value, text), _MARK.sub("", text)
        if _ESTIMATED.search(text):
            meaning = f"The percentage of {key.removesuffix('s')} wounds that are {path.rpartition('.')[2]}."
        yield Setting(f"{path}.{key}", value, default, origin, meaning)


def _origin(key: str, value: object, text: str) -> str:
    if (estimated := _ESTIMATED.search(text)) and key in estimated[1].split():
        return "estimate"
    # A choice can have a mark of its own: "[Y] `graded`", or "`exact` is [H]".
    if own := re.search(rf"\[(\w)\] `{value}`|`{value}` is \[(\w)\]", text):
        return own[1] or own[2]
    return mark[1] if (mark := _MARK.search(text)) else "H"
