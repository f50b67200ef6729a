"""Equip actions: reloading, changing weapon, picking up, first aid and doors."""

from librt.vecs import append
from mypy_extensions import i64

from skirmish.engine.rules import dying, locks, noise
from skirmish.engine.rules.knowledge import all_look_around
from skirmish.engine.rules.loads import is_carried_off
from skirmish.engine.rules.presence import is_free, stand_down
from skirmish.engine.rules.throws import begin_task, throw_task
from skirmish.engine.scratch.task import Task
from skirmish.engine.state.fight import SHUT, Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.vocabulary import Presence, Purpose, Skill
from skirmish.events import ChangedWeapon, DoorOpened, GaveFirstAid, PickedUp, Reloaded, UsedDoor, WorkedOnLock


def reload(fight: Fight, person: Person, arm: Arm) -> None:
    arm.fill(arm.rounds)
    if fight.logging:
        fight.tell_action(Reloaded(person.name, arm.weapon.name))


def take_in_hand(fight: Fight, person: Person, arm: Arm) -> None:
    person.arm = arm
    stand_down(fight, person)
    fight.aim_changed()


def change_weapon(fight: Fight, person: Person, arm: Arm) -> None:
    take_in_hand(fight, person, arm)
    if fight.logging:
        fight.tell_action(ChangedWeapon(person.name, arm.weapon.name))


def pick_up(fight: Fight, person: Person, index: i64) -> None:
    item = fight.items.pop(index)
    arm = item.arm
    if arm is None:
        person.carried = (*person.carried, item.name)
    else:
        person.arms = append(person.arms, arm)
        if not arm.weapon.grenade:
            take_in_hand(fight, person, arm)
    if fight.logging:
        fight.tell_action(PickedUp(person.name, item.name))


def needs_first_aid(fight: Fight, patient: Person) -> bool:
    on_field = patient.in_action() or (patient.presence == Presence.DOWN and not is_carried_off(fight, patient))
    return on_field and patient.untreated > 0 and not dying.is_dead(fight, patient)


def begin_first_aid(fight: Fight, person: Person) -> Task:
    skills = person.profile.skills
    better = Skill.PHYSICIAN if skills[Skill.PHYSICIAN] > skills[Skill.FIRST_AID] else Skill.FIRST_AID
    return begin_task(fight, person, better)


def give_first_aid(fight: Fight, person: Person, patient: Person) -> None:
    """It lifts the DM for wounds, and keeps the dying alive. A limp stays, and nobody who is down gets up."""
    task, needs = begin_first_aid(fight, person), fight.rules.first_aid_needs
    treated = throw_task(fight, person, Purpose.FIRST_AID, person.next_throw(), needs) >= needs
    person.useful = True
    person.memory.gave_aid(fight.round, treated)
    person.camp.memory.gave_aid_in = fight.round
    if treated:
        patient.untreated = 0
        dying.keep_alive(fight, patient)
        fight.aim_changed()
        if patient.in_action():
            patient.camp.untreated -= 1
    if fight.logging:
        fight.tell_action(GaveFirstAid(person.name, patient.name, task.record(needs), treated))


def is_open(fight: Fight, door: i64) -> bool:
    return fight.opened_in[door] != SHUT


def is_blocked(fight: Fight, door: i64) -> bool:
    """Whether someone stands in the doorway: on a square whose every way out is through this door."""
    for beside in fight.ground.survey.doors[door].spots:
        for hop in fight.ground.junction(beside).hops:
            if hop.door == door and not is_free(fight, hop.to):
                ways_out = fight.ground.junction(hop.to).hops
                if len(ways_out) > 1 and all([way.door == door for way in ways_out]):
                    return True
    return False


def swing_door(fight: Fight, door: i64, open: bool) -> None:
    fight.opened_in[door] = fight.round if open else SHUT
    if open and len(fight.around.locked) > 0:
        locks.unlock(fight, door)
    all_look_around(fight)


def use_door(fight: Fight, person: Person, door: i64, open: bool) -> None:
    if fight.logging:
        fight.tell_action(UsedDoor(person.name, fight.ground.survey.doors[door].name, open))
    swing_door(fight, door, open)


def work_on_lock(fight: Fight, person: Person, door: i64, by_force: bool) -> None:
    """A lock that is picked leaves the door shut. One that is forced bursts it open, and every try is heard."""
    needs, task = locks.needs(fight, door, by_force), locks.begin(fight, person, by_force)
    gives = throw_task(fight, person, Purpose.LOCK, person.next_throw(), needs) >= needs
    person.camp.memory.tried_a_lock_in = fight.round
    if fight.logging:
        name = fight.ground.survey.doors[door].name
        fight.tell_action(WorkedOnLock(person.name, name, by_force, task.record(needs), gives))
    if by_force and fight.setup.guarded:
        noise.make(fight, "a door being forced", person, fight.rules.forcing_noise)
    if gives and by_force:
        if fight.logging:
            fight.tell(DoorOpened(person.name, fight.ground.survey.doors[door].name))
        swing_door(fight, door, True)
    elif gives:
        locks.unlock(fight, door)
