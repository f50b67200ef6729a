"""A minimal fight with forced dice, for testing one rule.

    fight = replay(RED_FIRST, "who: Ann, attack: Bob, dice: [5, 5], wound: [3, 1]", Bob="readiness: 1")

Each step, person and section is the inside of a YAML flow mapping. Ann (red, at `west`) and Bob (blue, at `east`, 20 m
away) are always there, with Readiness 2 and a `gun` that never needs reloading. The others come in when they are given.
`positions` adds to the map, and `map` gives its other keys, or replaces it if it has a grid.
"""

import pytest
import yaml

from skirmish import events as ev
from skirmish.errors import BadInput, Disagreement
from skirmish.play import Simulation, Start
from skirmish.prepare import prepare
from skirmish.scenario.document import document_from_data

SIDES = {"red": ("Ann", "Cal", "Eli"), "blue": ("Bob", "Dee", "Fay"), "green": ("Gus",), "crowd": ("Hal", "Ivy")}
GUN = {"attack": "fire", "harm": "bullet", "rating": 2, "range": 100}
RED_FIRST = "round: 1, initiative: {red: 6, blue: 1}"
BLUE_FIRST = "round: 1, initiative: {red: 1, blue: 6}"
MISS = "dice: [1, 1]"
KILL = "dice: [6, 6], wound: [1, 1]"
DISABLE = "dice: [6, 6], wound: [2, 6]"
GRAZE = "dice: [6, 6], wound: [3, 1]"
"""A WIA in the torso."""
LAME = "dice: [6, 6], wound: [5, 4]"


def keys(text):
    return yaml.load(f"{{{text}}}", yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader)


def scenario(*steps, positions="", map="", weapons="", darkness=False, format=2, **others):
    sides = {}
    for side, names in SIDES.items():
        usual = {"at": "west" if side == "red" else "east", "readiness": 2, "weapons": ["gun"]}
        members = {name: usual | keys(others.pop(name, "")) for name in names if name in (*others, "Ann", "Bob")}
        if members:
            sides[side] = {"members": members, "neutral": side == "crowd", **keys(others.pop(side, ""))}
    ground = keys(map)
    if "grid" not in ground:
        ground["positions"] = {"west": [0, 0], "east": [20, 0], **keys(positions)}
    data = {
        "format": format,
        "sides": sides,
        "map": ground,
        "weapons": {"gun": GUN, **keys(weapons)},
        "darkness": darkness,
    }
    sections = {name: keys(text) for name, text in others.items()}
    return document_from_data({**data, **sections, "script": [keys(step) for step in steps]})


class Played:
    """A fight's record, with ways to pick through its log."""

    def __init__(self, record):
        self.record = record

    def __getattr__(self, name):
        return getattr(self.record, name)

    def all(self, kind, **values):
        return [
            event
            for event in self.record.events
            if isinstance(event, kind) and all(getattr(event, name) == value for name, value in values.items())
        ]

    def one(self, kind, **values):
        (event,) = self.all(kind, **values)
        return event

    def readiness(self, who):
        """Round by round."""
        return [event.readiness for event in self.all(ev.Readied, who=who)]

    def initiative(self, who):
        return [event.initiative for event in self.all(ev.Readied, who=who)]

    def actors(self, kind=ev.Action, **values):
        return [event.who for event in self.all(kind, **values)]

    def suppressed(self):
        return [who for event in self.all(ev.Suppressed) for who in event.who]

    def dms(self, kind=ev.Attacked, **values):
        """The modifiers that counted in the last such throw."""
        return {each.name: each.value for each in self.all(kind, **values)[-1].throw.modifiers if not each.waived}


def replay(*steps, **parts):
    return Played(Simulation.of_script(prepare(scenario(*steps, **parts))).finish())


def play(*steps, seed=0, **parts):
    """Play any steps, and then go on by orders to the end."""
    return Played(Simulation(prepare(scenario(*steps, **parts)), seed, start=Start(len(steps))).finish())


def objection(*steps, **parts):
    """What the rules say against the last step."""
    with pytest.raises(Disagreement) as raised:
        replay(*steps, **parts)
    assert f"Step {len(steps)} disagrees" in str(raised.value)
    return str(raised.value)


def refusal(*steps, **parts):
    """The message for a scenario or script that cannot be used."""
    with pytest.raises(BadInput) as raised:
        replay(*steps, **parts) if steps else prepare(scenario(**parts))
    return str(raised.value)
