"""Equip actions: reloading, changing weapon, picking up, first aid and doors."""

from librt.vecs import append
from mypy_extensions import i64

from skirmish.engine.rules.knowledge import all_look_around
from skirmish.engine.rules.presence import is_free, stand_down
from skirmish.engine.rules.throws import begin_task
from skirmish.engine.scratch.task import Task
from skirmish.engine.state.fight import SHUT, Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.vocabulary import Effect, Presence, Purpose, Skill
from skirmish.events import ChangedWeapon, GaveFirstAid, PickedUp, Reloaded, UsedDoor


def reload(fight: Fight, person: Person, arm: Arm) -> None:
    arm.fill(arm.rounds)
    # Reloading between hopeless shots changes nothing; any other reload may.
    fight.stirred = fight.stirred or not person.hopeless
    if fight.logging:
        fight.tell_action(Reloaded(person.name, arm.weapon.name))


def take_in_hand(fight: Fight, person: Person, arm: Arm) -> None:
    person.arm = arm
    stand_down(fight, person)
    fight.changes += 1
    fight.stirred = True


def change_weapon(fight: Fight, person: Person, arm: Arm) -> None:
    take_in_hand(fight, person, arm)
    if fight.logging:
        fight.tell_action(ChangedWeapon(person.name, arm.weapon.name))


def pick_up(fight: Fight, person: Person, index: i64) -> None:
    item = fight.items.pop(index)
    arm = item.arm
    fight.stirred = True
    if arm is None:
        person.carried = (*person.carried, item.name)
    else:
        person.arms = append(person.arms, arm)
        if not arm.weapon.grenade:
            take_in_hand(fight, person, arm)
    if fight.logging:
        fight.tell_action(PickedUp(person.name, item.name))


def needs_first_aid(patient: Person) -> bool:
    on_field = patient.in_action() or patient.presence == Presence.DOWN
    return on_field and patient.untreated > 0 and patient.status != Effect.KIA


def begin_first_aid(fight: Fight, person: Person) -> Task:
    skills = person.profile.skills
    better = Skill.PHYSICIAN if skills[Skill.PHYSICIAN] > skills[Skill.FIRST_AID] else Skill.FIRST_AID
    return begin_task(fight, person, better)


def give_first_aid(fight: Fight, person: Person, patient: Person) -> None:
    """It lifts the DM for wounds. A limp stays, and nobody who is INC gets up."""
    task, needs = begin_first_aid(fight, person), fight.rules.first_aid_needs
    treated = task.throw_2d6(fight.dice, person.key, Purpose.FIRST_AID, person.next_throw()) >= needs
    person.useful = True
    person.failed_aid, person.gave_aid_in = i64(0) if treated else person.failed_aid + 1, fight.round
    fight.stirred = True
    if treated:
        patient.untreated = 0
        fight.changes += 1
        if patient.in_action():
            patient.camp.untreated -= 1
    if fight.logging:
        fight.tell_action(GaveFirstAid(person.name, patient.name, task.record(needs), treated))


def is_open(fight: Fight, door: i64) -> bool:
    return fight.opened_in[door] != SHUT


def is_blocked(fight: Fight, door: i64) -> bool:
    """Whether someone stands in the doorway: on a square whose every way out is through this door."""
    for beside in fight.ground.survey.doors[door].spots:
        for step in fight.ground.junction(beside).steps:
            if step.door == door and not is_free(fight, step.to):
                ways_out = fight.ground.junction(step.to).steps
                if len(ways_out) > 1 and all([way.door == door for way in ways_out]):
                    return True
    return False


def swing_door(fight: Fight, door: i64, open: bool) -> None:
    fight.opened_in[door] = fight.round if open else SHUT
    fight.stirred = True
    all_look_around(fight)


def use_door(fight: Fight, person: Person, door: i64, open: bool) -> None:
    if fight.logging:
        fight.tell_action(UsedDoor(person.name, fight.ground.survey.doors[door].name, open))
    swing_door(fight, door, open)
