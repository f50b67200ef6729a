"""Likely slips: things that the rules allow, and that nobody is likely to have meant."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from skirmish.errors import Fault, Problem
from skirmish.prepare import Prepared
from skirmish.prepare.warnings import care, ground, people, starts, triggers, weapons
from skirmish.prepare.warnings.reach import Reach
from skirmish.prepare.warnings.scene import Scene
from skirmish.scenario.roll_call import idle_defaults, unused_skills

MOST_EDITIONS = 16

Check = Callable[[Scene], Iterable[Fault]]


def warnings(prepared: Prepared) -> list[Problem]:
    editions = prepared.editions[:: -(-len(prepared.editions) // MOST_EDITIONS)]
    reaches = {tables.battlefield: Reach(tables.battlefield) for tables in editions}
    scenes = [Scene(tables, reaches[tables.battlefield]) for tables in editions]
    faults = [
        *people.slips(scenes[0]),
        *_in_all(weapons.unused, scenes),
        *_in_all(weapons.empty, scenes),
        *care.slips(scenes[0]),
        *unused_skills(prepared.spec),
        *_in_any(starts.crowded, scenes),
        *ground.locked_doors(scenes[0]),
        *_in_any(ground.cut_off, scenes),
        *_in_any(ground.out_of_reach, scenes),
        *_in_any(triggers.met_at_once, scenes),
        *_in_all(triggers.dead, scenes),
        *idle_defaults(prepared.document.tree),
    ]
    return list(dict.fromkeys(map(prepared.document.problem, faults)))


def _in_any(check: Check, scenes: Sequence[Scene]) -> list[Fault]:
    """What goes wrong in some way that the scenario's dice can fall, as the first such edition has it."""
    faults: list[Fault] = []
    for scene in scenes:
        known = {fault.location for fault in faults}
        faults += [fault for fault in check(scene) if fault.location not in known]
    return faults


def _in_all(check: Check, scenes: Sequence[Scene]) -> Iterator[Fault]:
    """What is of use in one edition is no slip."""
    faults = list(check(scenes[0]))
    for scene in scenes[1:]:
        again = {fault.location for fault in check(scene)} if faults else set()
        faults = [fault for fault in faults if fault.location in again]
    yield from faults
