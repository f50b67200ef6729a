"""Rulings that are steps of their own. Each is put in the log in words, and then made."""

from collections.abc import Callable
from math import ceil

from skirmish.engine.actions.handling import to_swinging
from skirmish.engine.actions.wording import why_out
from skirmish.engine.rules import guards, knowledge, rulings
from skirmish.engine.sequence import turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.vocabulary import NOBODY, Effect, Location, Presence, Stage
from skirmish.events import Ruled
from skirmish.play.choices import Objection
from skirmish.play.script_order import members
from skirmish.prepare import Tables
from skirmish.prepare.weapons import armour_ratings, new_arm
from skirmish.scenario.model.script import ChosenWound, Kit, Step
from skirmish.scenario.spelling import find, fold
from skirmish.scenario.values import duration

WAYS_OUT = {"surrendered": Presence.SURRENDERED, "fled": Presence.FLED, "removed": Presence.WITHDREW}

Ruling = tuple[str, Callable[[], None]]
"""Its words, and what makes it so."""


def make(fight: Fight, tables: Tables, step: Step) -> None:
    """Raises Objection if it can apply to nobody. Of a group, those to whom it cannot apply are passed over."""
    if step.job == "note":
        about = find(step.who or "", tables.names.people)
        fight.tell(Ruled("" if about is None else fight.name_of(about), step.note))
        return
    if step.who is None:
        _carry_out(fight, step, "", {"add": _adding, "wait": _waiting}.get(step.job, _on_a_door)(fight, tables, step))
    else:
        people, objections = [fight.people[each] for each in members(tables.names, step.who)], []
        for person in people:
            try:
                _carry_out(fight, step, person.name, ON_PEOPLE[step.job](fight, tables, step, person))
            except Objection as objection:
                objections.append(str(objection))
        if len(objections) == len(people):
            raise Objection(objections[0] if objections else f"there is nobody in {step.who}")
    if fight.stage != Stage.OVER:
        turns.take_stock_of_ruling(fight)


def _carry_out(fight: Fight, step: Step, who: str, ruling: Ruling) -> None:
    words, make_it_so = ruling
    fight.tell(Ruled(who, "; ".join(filter(None, (step.note, words)))))
    make_it_so()


def _adding(fight: Fight, tables: Tables, step: Step) -> Ruling:
    def add() -> None:
        for each in tables.names.groups[step.add or ""]:
            rulings.add(fight, fight.people[each])

    return f"adds {step.add}", add


def _waiting(fight: Fight, tables: Tables, step: Step) -> Ruling:
    def wait() -> None:
        fight.around.wait += ceil(step.wait or 0)

    return f"{duration(step.wait or 0)} will pass when this round ends", wait


def _on_a_door(fight: Fight, tables: Tables, step: Step) -> Ruling:
    door, opens = find(step.action[1], tables.names.doors), step.job == "open"
    assert door is not None
    if objection := to_swinging(fight, door, opens):
        raise Objection(objection)
    return f"{step.job}s {tables.battlefield.doors[door].name}", lambda: rulings.swing_door(fight, door, opens)


def _require(person: Person, *presences: int) -> None:
    if person.presence not in presences:
        raise Objection(why_out(person))


def _wound(fight: Fight, tables: Tables, step: Step, person: Person) -> Ruling:
    assert isinstance(step.wound, ChosenWound)
    _require(person, Presence.IN_ACTION, Presence.DOWN)
    where, effect = step.wound.location.replace("_", " "), step.wound.effect
    location = Location.NAMES.index(where)
    return f"{effect} in the {where}", lambda: rulings.wound(fight, person, location, Effect.NAMES.index(effect))


def _heal(fight: Fight, tables: Tables, step: Step, person: Person) -> Ruling:
    if person.status == Effect.UNHURT and all(victim != person.index for victim, _, _ in fight.pending):
        raise Objection(f"{person.name} has no wound to heal")
    return "healed", lambda: rulings.heal(fight, person)


def _rally(fight: Fight, tables: Tables, step: Step, person: Person) -> Ruling:
    _require(person, Presence.IN_ACTION, Presence.SURRENDERED)
    if person.can_fight():
        raise Objection(f"{person.name} has neither broken nor surrendered")
    return "rallied", lambda: rulings.rally(fight, person)


def _put(fight: Fight, tables: Tables, step: Step, person: Person) -> Ruling:
    place = tables.names.find_place(step.put or "")
    assert place is not None
    # Naming a group moves those who are fighting, and brings nobody back.
    if find(step.who or "", tables.names.people) is None or (person.entered < 0 and person.role.group.added):
        _require(person, Presence.IN_ACTION)
    return f"put at {step.put}", lambda: rulings.put(fight, person, place)


def _out(fight: Fight, tables: Tables, step: Step, person: Person) -> Ruling:
    _require(person, Presence.IN_ACTION, *[Presence.AWAITED] * (step.out == "removed"))
    return str(step.out), lambda: rulings.take_out(fight, person, WAYS_OUT[str(step.out)])


def _reveal(fight: Fight, tables: Tables, step: Step, person: Person) -> Ruling:
    _require(person, Presence.IN_ACTION)
    if not person.hidden:
        raise Objection(f"{person.name} is not hidden")
    return "revealed", lambda: knowledge.reveal(fight, person, "ruling", NOBODY)


def _rouse(fight: Fight, tables: Tables, step: Step, person: Person) -> Ruling:
    _require(person, Presence.IN_ACTION)
    if person.is_aware():
        raise Objection(f"{person.name} is neither unaware nor asleep")
    return "roused", lambda: guards.rouse(fight, person, "ruling", "")


def _interrupt(fight: Fight, tables: Tables, step: Step, person: Person) -> Ruling:
    _require(person, Presence.IN_ACTION)
    return "interrupted, and so loses a turn", lambda: rulings.interrupt(fight, person)


def _kit(fight: Fight, tables: Tables, step: Step, person: Person) -> Ruling:
    kit, words = step.kit, []
    assert kit is not None
    _require(person, Presence.IN_ACTION)
    arms = _arms(fight, tables, kit, person)
    ratings = None if kit.armour is None else armour_ratings(kit.armour, tables.edition.spec, tables.names, ())
    if arms is not None:
        carried = [arm.weapon.name + (f" ({arm.rounds})" if arm.counted() else "") for arm in arms]
        words.append(f"carries {', '.join(carried) or 'no weapon'}")
    if ratings is not None:
        head, torso, limbs = (ratings[each] for each in (Location.HEAD, Location.TORSO, Location.LEFT_LEG))
        words.append(f"armour is {head} on the head, {torso} on the torso and {limbs} on the limbs")

    def change() -> None:
        if arms is not None:
            rulings.rearm(fight, person, arms)
        if ratings is not None:
            rulings.give_armour(person, ratings)

    return "; ".join(words), change


def _arms(fight: Fight, tables: Tables, kit: Kit, person: Person) -> list[Arm] | None:
    """A weapon that they keep stays as it is, unless its ammunition is given."""
    if kit.weapons is None and kit.ammunition is None:
        return None
    arms = had = sorted(person.arms, key=lambda arm: arm is not person.arm)
    if kit.weapons is not None:
        arms = []
        for weapon in (fight.setup.weapons[find(name, tables.names.weapons) or 0] for name in kit.weapons):
            kept = (arm for arm in had if arm.weapon is weapon and arm.rounds > 0 and arm not in arms)
            arms.append(next(kept, None) or new_arm(weapon, None))
    if isinstance(kit.ammunition, dict):
        rounds = {fold(name): count for name, count in kit.ammunition.items()}
    else:
        guns = [arm.weapon for arm in arms if arm.weapon.fires and not arm.weapon.grenade]
        rounds = {} if kit.ammunition is None else {fold(gun.name): kit.ammunition for gun in guns}
    firing = {fold(arm.weapon.name) for arm in arms if arm.weapon.fires}
    if kit.ammunition is not None and (not rounds or rounds.keys() - firing):
        raise Objection(f"{person.name} has no weapon for that ammunition")
    return [new_arm(arm.weapon, rounds[name]) if (name := fold(arm.weapon.name)) in rounds else arm for arm in arms]


ON_PEOPLE: dict[str, Callable[[Fight, Tables, Step, Person], Ruling]] = {
    "wound": _wound,
    "heal": _heal,
    "rally": _rally,
    "put": _put,
    "out": _out,
    "kit": _kit,
    "reveal": _reveal,
    "interrupt": _interrupt,
    "rouse": _rouse,
}
