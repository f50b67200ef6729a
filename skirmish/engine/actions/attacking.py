"""Actions with a weapon."""

from mypy_extensions import i64

from skirmish.engine.actions.action import Action
from skirmish.engine.actions.wording import metres, spot_name, why_out
from skirmish.engine.rules import attacks, blasts, graded, overwatch, shelling, sight
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person


class Attack(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        if objection := to_weapon(fight, person, False):
            return objection
        target = fight.people[fight.choice.target]
        if not target.in_action():
            return why_out(target)
        if target is person:
            return f"{person.name} is both attacker and target"
        if target.hidden:
            return f"{target.name} is hidden"
        if objection := to_aiming(fight, person, target.spot):
            return objection
        if not sight.sees(fight, fight.ground.lines(person.spot), target.spot):
            return f"{person.name} cannot see {target.name} for smoke or darkness"
        if graded.caught_out(fight, person, target):
            return f"{target.name} has surprised {person.name} for this round"
        return ""

    def needs(self, fight: Fight, person: Person) -> i64:
        attacks.add_up(fight, person, fight.people[fight.choice.target], fight.choice.arm.weapon)
        return fight.rules.attack_needs

    def goes_ahead(self, fight: Fight, person: Person) -> bool:
        return survives_overwatch(fight, person) and fight.people[fight.choice.target].in_action()

    def perform(self, fight: Fight, person: Person) -> None:
        attacks.attack(fight, person, fight.people[fight.choice.target], fight.choice.arm, False)
        overwatch.on_showing(fight, person)


class Suppress(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        return to_weapon(fight, person, False) or to_firing(fight, person)

    def goes_ahead(self, fight: Fight, person: Person) -> bool:
        return survives_overwatch(fight, person)

    def perform(self, fight: Fight, person: Person) -> None:
        attacks.suppress(fight, person, fight.choice.target, fight.choice.arm)
        overwatch.on_showing(fight, person)


class ThrowGrenade(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        return to_weapon(fight, person, True) or to_firing(fight, person)

    def needs(self, fight: Fight, person: Person) -> i64:
        blasts.begin_throw(fight, person, fight.choice.arm.weapon, fight.choice.target)
        return fight.rules.throw_needs

    def goes_ahead(self, fight: Fight, person: Person) -> bool:
        return survives_overwatch(fight, person)

    def perform(self, fight: Fight, person: Person) -> None:
        blasts.throw(fight, person, fight.choice.target, fight.choice.arm)
        overwatch.on_showing(fight, person)


class CallFire(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        arm, spot = fight.choice.arm, fight.choice.target
        if not arm.weapon.indirect:
            return f"the {arm.weapon.name} does not fire from off the map"
        if arm.rounds == 0:
            return f"{person.name}'s {arm.weapon.name} has nothing left"
        if not sight.sees(fight, fight.ground.lines(person.spot), spot):
            return f"{person.name} cannot see {spot_name(fight, spot)}"
        return to_aiming(fight, person, spot)

    def needs(self, fight: Fight, person: Person) -> i64:
        shelling.begin_call(fight, person, fight.choice.arm.weapon)
        return fight.rules.call_needs

    def perform(self, fight: Fight, person: Person) -> None:
        shelling.call(fight, person, fight.choice.target, fight.choice.arm)


class KeepOverwatch(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        if fight.choice.arm is not person.arm:
            return "overwatch is kept with the weapon in hand"
        return to_weapon(fight, person, False)

    def perform(self, fight: Fight, person: Person) -> None:
        overwatch.set_on(fight, person, fight.choice.place)


def survives_overwatch(fight: Fight, person: Person) -> bool:
    overwatch.before_attack(fight, person)
    return person.in_action()


def to_weapon(fight: Fight, person: Person, thrown: bool) -> str:
    arm = fight.choice.arm
    weapon = arm.weapon
    if weapon.indirect:
        return f"the {weapon.name} is off the map, and takes `call_fire`"
    if weapon.grenade != thrown:
        return f"the {weapon.name} {'can only be' if weapon.grenade else 'is not a grenade, and cannot be'} thrown"
    if not arm.is_loaded():
        return f"{person.name}'s {weapon.name} {'needs reloading' if arm.rounds > 0 else 'has nothing left'}"
    return ""


def to_firing(fight: Fight, person: Person) -> str:
    weapon = fight.choice.arm.weapon
    return to_aiming(fight, person, fight.choice.target) if weapon.fires else f"the {weapon.name} cannot fire"


def to_aiming(fight: Fight, person: Person, spot: i64) -> str:
    weapon = fight.choice.arm.weapon
    if attacks.can_aim(fight, person, weapon, spot):
        return ""
    if not sight.has_line(fight, fight.ground.lines(person.spot), spot):
        return f"there is no line of fire from {spot_name(fight, person.spot)} to {spot_name(fight, spot)}"
    away, reach = metres(fight.ground.gap2(person.spot, spot)), metres(weapon.longest2)
    return f"{spot_name(fight, spot)} is {away} away, and the reach of '{weapon.name}' is {reach}"
