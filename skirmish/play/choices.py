"""An action that is asked for by name, as a script, a player or a Python tactic asks, put to the rules."""

from collections.abc import Sequence

from skirmish.engine.actions import going, table
from skirmish.engine.actions.action import Target
from skirmish.engine.rules import presence, routing, sight, targets, watching
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.tactics import firing, travel
from skirmish.engine.vocabulary import EVERYWHERE, NOTHING, NOWHERE, TOWARD, Act
from skirmish.prepare.names import Names
from skirmish.prepare.script import action_called
from skirmish.scenario.spelling import find, fold, quoted


class Objection(Exception):
    """Why the rules do not allow it."""

    def __init__(self, why: str, remedy: str = "") -> None:
        super().__init__(why)
        self.remedy = remedy


def choose(
    fight: Fight, names: Names, person: Person, verb: str, target: str, weapon: str | None, free: bool,
    via: Sequence[str] = (),
) -> None:  # fmt: skip
    """Fill in `fight.choice`, or raise Objection. `verb` is the name of an action, or `toward`."""
    choice, action = fight.choice, action_called(verb)
    choice.act, choice.target, choice.place = action.act, NOTHING, None
    if objection := table.objection_to_kind(fight, person, action, free):
        raise Objection(objection)
    choice.arm = _arm(person, action.act, target if action.target == Target.WEAPON else weapon)
    if action.target == Target.PERSON:
        choice.target = _found("person", target, find(target, names.people))
    elif action.target == Target.DOOR:
        choice.target = _found("door", target, find(target, names.doors))
    elif action.target == Target.ITEM:
        choice.target = _item(fight, person, target)
    elif via:
        _go_via(fight, names, person, verb, target, via)
    elif action.target == Target.SPOT or (action.target == Target.PLACE and fold(target) != EVERYWHERE):
        _aim(fight, names, person, verb, target)
    objection = action.objection(fight, person)
    if not objection and verb == "move":
        objection = going.to_stopping_short(fight, person, choice.target)
    if objection:
        raise Objection(objection)


def _found(kind: str, name: str, index: int | None) -> int:
    if index is None:
        raise Objection(f"there is no {kind} called {quoted(name)}")
    return index


def _arm(person: Person, act: int, name: str | None) -> Arm:
    carried = [person.arm, *person.arms, person.fists]
    if name is not None:
        arms = [arm for arm in carried if fold(arm.weapon.name) == fold(name)]
        if not arms:
            raise Objection(f"{person.name} has no {name}")
    else:
        calls = act == Act.CALL_FIRE
        bombs = [arm for arm in carried if arm.weapon.grenade and arm.weapon.indirect == calls]
        if not (arms := bombs if calls or act == Act.THROW else [person.arm]):
            raise Objection(f"{person.name} has {'no indirect fire to call on' if calls else 'nothing to throw'}")
    if act == Act.READY:
        return max(arms, key=lambda arm: (arm is not person.arm, arm.is_loaded(), arm.rounds > 0))
    return max(arms, key=lambda arm: arm.rounds > 0)


def _item(fight: Fight, person: Person, name: str) -> int:
    """Of the things with this name, the one that is most to hand."""
    costs = fight.ground.routes_from(person.spot).costs

    def handiness(index: int) -> tuple[bool, bool, bool, int]:
        item = fight.items[index]
        usable = item.arm is None or targets.can_attack_with(item.arm)
        return (
            watching.knows_of(person, item),
            sight.within_reach(fight, person.spot, item.spot),
            usable,
            -costs[item.spot],
        )

    named = [index for index, item in enumerate(fight.items) if fold(item.name) == fold(name)]
    if not named:
        raise Objection(f"no {name} is lying anywhere")
    return max(named, key=handiness)


def _go_via(fight: Fight, names: Names, person: Person, verb: str, name: str, via: Sequence[str]) -> None:
    """A move a step at a time. With `move`, the last step may be left out."""
    place, trail, called = names.find_place(name), fight.scratch.own_trail, fight.ground.survey.names
    spots = [each.spots[0] for each in map(names.find_place, via) if each is not None]
    assert place is not None
    target = spots[-1] if place.holds[spots[-1]] else travel.spot_in(fight, person, place)
    here, left = person.spot, routing.stride(fight, person)
    trail.begin(left)
    for spot in spots if verb == TOWARD or spots[-1] == target else [*spots, target]:
        steps = [step for step in fight.ground.junction(here).hops if step.to == spot]
        if not steps:
            raise Objection(f"{quoted(called[spot])} is not one step from {quoted(called[here])}")
        step = min(steps, key=lambda step: step.cost)
        if not routing.fits(trail, step, left):
            raise Objection(f"one move takes {person.name} only as far as {quoted(called[here])}")
        if not routing.can_add(fight, person, trail, trail.size, step):
            raise Objection(f"an enemy bars the way to {quoted(called[spot])}")
        trail.add(step)
        here, left = spot, left - step.length
    if not presence.is_free(fight, here):
        raise Objection(f"someone is standing on {quoted(called[here])}")
    fight.choice.trail, fight.choice.target = trail, target


def _aim(fight: Fight, names: Names, person: Person, verb: str, name: str) -> None:
    choice, place = fight.choice, names.find_place(name)
    if place is None:
        raise Objection(f"there is no place called {quoted(name)}")
    if choice.act == Act.OVERWATCH:
        choice.place = place
    elif choice.act == Act.MOVE:
        choice.target = travel.spot_in(fight, person, place)
        if choice.target == person.spot:
            raise Objection(f"{person.name} is at {quoted(name)} already")
        if verb == TOWARD or not routing.plan_jump(fight, person, choice.target):
            routing.plan(fight, person, choice.target)
    else:
        spot = firing.aim_into(fight, person, choice.arm.weapon, place)
        choice.target = place.spots[0] if spot == NOWHERE else spot
