"""Equip actions: handling weapons, things, wounds and doors."""

from mypy_extensions import i64

from skirmish.engine.actions.action import Action
from skirmish.engine.actions.wording import spot_name
from skirmish.engine.rules import equipping, locks, sight, watching
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NO_HOPE, Act


class Reload(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        arm = fight.choice.arm
        return "" if arm.can_reload() else f"{person.name}'s {arm.weapon.name} is as full as it can be"

    def perform(self, fight: Fight, person: Person) -> None:
        equipping.reload(fight, person, fight.choice.arm)


class Ready(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        arm = fight.choice.arm
        if arm is person.arm:
            return f"the {arm.weapon.name} is in {person.name}'s hand already"
        return f"the {arm.weapon.name} can be used without changing weapon" if arm.weapon.grenade else ""

    def perform(self, fight: Fight, person: Person) -> None:
        equipping.change_weapon(fight, person, fight.choice.arm)


class PickUp(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        item = fight.items[fight.choice.target]
        if not watching.knows_of(person, item):
            return f"{person.name} has not found the {item.name}"
        if not sight.within_reach(fight, person.spot, item.spot):
            return f"the {item.name} is at {spot_name(fight, item.spot)}, out of {person.name}'s reach"
        return ""

    def perform(self, fight: Fight, person: Person) -> None:
        equipping.pick_up(fight, person, fight.choice.target)


class Treat(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        patient = fight.people[fight.choice.target]
        if not equipping.needs_first_aid(fight, patient):
            return f"{patient.name} has no wound that first aid can help"
        if not sight.within_reach(fight, person.spot, patient.spot):
            return f"{patient.name} is out of {person.name}'s reach"
        return ""

    def needs(self, fight: Fight, person: Person) -> i64:
        equipping.begin_first_aid(fight, person)
        return fight.rules.first_aid_needs

    def perform(self, fight: Fight, person: Person) -> None:
        equipping.give_first_aid(fight, person, fight.people[fight.choice.target])


class UseDoor(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        door = fight.ground.survey.doors[fight.choice.target]
        if person.spot not in door.spots:
            return f"{person.name} is not beside {door.name}"
        if self.act == Act.OPEN and locks.keeps_out(fight, person, person.spot, fight.choice.target):
            return f"{door.name} is locked against {person.name}"
        return to_swinging(fight, fight.choice.target, self.act == Act.OPEN)

    def perform(self, fight: Fight, person: Person) -> None:
        equipping.use_door(fight, person, fight.choice.target, self.act == Act.OPEN)


class WorkOnLock(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        door, by_force = fight.ground.survey.doors[fight.choice.target], self.act == Act.FORCE
        if person.spot not in door.spots:
            return f"{person.name} is not beside {door.name}"
        if not locks.keeps_out(fight, person, person.spot, fight.choice.target):
            return f"{door.name} is not locked against {person.name}"
        if locks.needs(fight, fight.choice.target, by_force) == NO_HOPE:
            return f"{door.name} cannot be {'forced' if by_force else 'picked'}"
        return "" if by_force or locks.can_pick(person) else f"{person.name} has no Lockpicking"

    def needs(self, fight: Fight, person: Person) -> i64:
        locks.begin(fight, person, self.act == Act.FORCE)
        return locks.needs(fight, fight.choice.target, self.act == Act.FORCE)

    def perform(self, fight: Fight, person: Person) -> None:
        equipping.work_on_lock(fight, person, fight.choice.target, self.act == Act.FORCE)


def to_swinging(fight: Fight, door: i64, open: bool) -> str:
    name = fight.ground.survey.doors[door].name
    if equipping.is_open(fight, door) == open:
        return f"{name} is already {'open' if open else 'closed'}"
    return f"someone is standing in {name}" if not open and equipping.is_blocked(fight, door) else ""
