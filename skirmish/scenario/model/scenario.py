"""A whole scenario."""

from typing import Any, Literal

from skirmish.scenario.model.base import Section
from skirmish.scenario.model.kit import Armour, Weapon
from skirmish.scenario.model.map import Map
from skirmish.scenario.model.orders import Condition, Order, Who
from skirmish.scenario.model.people import Side
from skirmish.scenario.model.rules import Rules
from skirmish.scenario.model.script import Step
from skirmish.scenario.values import Flag, Name, Text, Whole

FORMAT = 1


class Surprise(Section):
    by: Name
    """The side that ambushes, or `chance`."""
    method: Literal["sneak", "tactics"] = "sneak"
    dm: dict[Name, Whole] = {}
    """DMs by side."""
    when: Condition | None = None
    """The ambushers lie hidden, and hold their fire, until this holds."""


class Objective(Section):
    """A way for a side to win: one of `reach`, `hold`, `escape`, `protect` or `when`."""

    side: Name
    reach: Name | None = None
    """Get to this place."""
    hold: Name | None = None
    """Have someone at this place, and no enemy, when round `until` ends."""
    escape: Name | None = None
    """Leave the field by this place."""
    protect: Who | None = None
    """The side loses if any of them is down or taken, and wins if none is when round `until` ends."""
    when: Condition | None = None
    who: Who | None = None
    """Who must reach or escape, if not anyone on the side."""
    count: Whole = 1
    """How many of them."""
    until: Whole | None = None


class End(Section):
    rounds: Whole = 100
    """The fight is a draw after this many."""
    objectives: tuple[Objective, ...] = ()


class Figure(Section):
    """Something that was recorded of a real fight."""

    measure: Literal["killed", "wounded", "casualties", "captured", "fled", "shots", "seconds"]
    """`wounded` counts WIA and INC."""
    side: Name | None = None
    """Left out, all sides together."""
    value: Whole
    about: Flag = False
    """The record is only approximate."""


class History(Section):
    source: Text = ""
    winner: Name | None = None
    figures: tuple[Figure, ...] = ()


class Spec(Section):
    """A scenario with its includes, templates and side defaults worked in, and nothing left to chance but `count`."""

    format: Whole = FORMAT
    title: Text = ""
    description: Text = ""
    seed: Whole | None = None
    """The seed of whatever dice the script leaves out."""
    run: Whole = 0
    """Which fight of that seed the script is."""
    rules: Rules = Rules()
    darkness: Flag = False
    weapons: dict[Name, Weapon] = {}
    """Added to the catalogue, or in place of its entries."""
    armour: dict[Name, Armour] = {}
    doctrines: dict[Name, tuple[Order, ...]] = {}
    map: Map | None = None
    sides: dict[Name, Side]
    surprise: Surprise | None = None
    end: End = End()
    history: History | None = None
    variants: dict[Name, dict[str, Any]] = {}
    script: tuple[Step, ...] = ()
